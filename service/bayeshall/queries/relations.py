"""`relations`: the sets of nodes that the lectures define around one node."""

from typing import Literal

from pydantic import Field

from bayeshall.bayes import graph
from bayeshall.queries.fields import Text, named
from bayeshall.queries.kind import Json, Kind, Prepared, Query, Result, Setting
from bayeshall.queries.pricing import affordable, name_characters, price_of_result, price_of_walks

_ADVICE = "Ask about a smaller network."


class RelationsQuery(Query):
    """A node's parents, children, ancestors, descendants, non-descendants and Markov blanket."""

    kind: Literal["relations"]
    node: Text = Field(description="The node to ask about.")


class RelationsResult(Result):
    node: str = Field(description="The node, as the network spells it.")
    parents: list[str] = Field(description="The nodes with an edge to it.")
    children: list[str] = Field(description="The nodes with an edge from it.")
    ancestors: list[str] = Field(description="The nodes with a directed path to it.")
    descendants: list[str] = Field(description="The nodes with a directed path from it.")
    non_descendants: list[str] = Field(description="All the other nodes but its descendants. Parents are included.")
    markov_blanket: list[str] = Field(description="Its parents, its children, and its children's other parents.")


def _prepare(query: RelationsQuery, setting: Setting) -> Prepared:
    network, limits = setting.network, setting.limits
    node = network.node_index(query.node)
    walks = affordable(price_of_walks(network, 3), limits, _ADVICE)
    # A parent is in four of the lists, and no node is in more.
    result = price_of_result(limits, len(network), 4 * name_characters(network, range(len(network))), _ADVICE)

    def run() -> Json:
        return {
            "node": network.names[node],
            "parents": named(network, sorted(network.parents[node])),
            "children": named(network, network.children[node]),
            "ancestors": named(network, graph.ancestors(network, node)),
            "descendants": named(network, graph.descendants(network, node)),
            "non_descendants": named(network, graph.non_descendants(network, node)),
            "markov_blanket": named(network, graph.markov_blanket(network, node)),
        }

    return Prepared(affordable(walks + result, limits, _ADVICE), run)


KIND = Kind(RelationsQuery, RelationsResult, _prepare)
