"""`equivalence`: two graphs have the same independencies exactly when they share their skeleton and v-structures."""

import itertools
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field

from bayeshall.bayes import graph
from bayeshall.bayes.network import Network
from bayeshall.display.blocks import Block, Table, Verdict
from bayeshall.limits import Price
from bayeshall.queries.answer import Answer, Json, Part
from bayeshall.queries.edge_comparison import EdgeComparison, Edges, compare_edges, edges_of, lone_edges
from bayeshall.queries.inputs import NETWORK
from bayeshall.queries.kind import Control, Priced, Terms, kind
from bayeshall.queries.pricing import affordable, name_characters, price_of_result, price_of_walks

MOST_DIFFERENCES = 1_000

_ADVICE = "Compare smaller networks."
_COST_OF_PAIR = 500
_COST_OF_DIFFERENCE = 2_000
_CHARACTERS_OF_EDGE = 50


class GraphDifference(Part):
    type: Literal["node", "edge", "v_structure"] = Field(description="What one graph has and the other lacks.")
    nodes: list[str] = Field(description="[node], [from, to] or [a, collider, b].")
    only_in: Literal["this", "other"] = Field(description="The network that has it.")
    sentence: str = Field(description="The same in words.")


class Equivalence(Answer):
    equivalent: bool = Field(description="Whether the graphs have the same nodes, skeleton and v-structures.")
    differences: list[GraphDifference] = Field(description=f"The first {MOST_DIFFERENCES:,} reasons why not.")
    truncated: bool = Field(description="Whether there are more differences than are listed.")
    comparison: EdgeComparison | None = Field(None, description="With `by_edge`: the graphs, edge by edge.")

    listed = "differences"

    def __bool__(self) -> bool:
        return self.equivalent

    def table(self) -> Table:
        return self.comparison.table() if self.comparison else super().table()

    def show(self) -> Iterator[Block]:
        yield Verdict("Markov equivalent." if self else "Not Markov equivalent.", self.equivalent)
        if self.comparison:
            yield from self.comparison.show()
        if self.differences:
            yield Table((), [[difference.sentence] for difference in self.differences])
        if self.truncated:
            yield "There are more differences than these."


@kind("Markov equivalence with another network")
def equivalence(
    terms: Terms,
    other: Annotated[Any, NETWORK, "Other network", "On a server, owner/name."],
    *,
    by_edge: Annotated[
        bool, Control("flag", bool), "Edge by edge", "Also list each edge as the same, reversed, missing or extra."
    ] = False,
) -> Priced[Equivalence]:
    """Whether another network's graph is Markov equivalent to this one's."""
    network, limits = terms.network, terms.limits
    price = affordable(price_of_walks(network, 5) + price_of_walks(other, 5), limits, _ADVICE)
    ours, theirs = edges_of(network), edges_of(other)
    equivalent = set(network.names) == set(other.names) and _same_essential_graph(ours, theirs)
    most, edges = min(MOST_DIFFERENCES, limits.max_result_rows), len(ours) + len(theirs)
    if not equivalent:
        pairs = graph.parent_pair_count(network) + graph.parent_pair_count(other)
        possible = pairs + len(network) + len(other) + edges
        price += Price(_COST_OF_PAIR * pairs + _COST_OF_DIFFERENCE * min(most, possible))
    if by_edge:
        characters = _CHARACTERS_OF_EDGE * edges + network.derived(_ends) + other.derived(_ends)
        price += price_of_result(limits, edges, characters, _ADVICE)

    def run() -> Json:
        found = [] if equivalent else list(itertools.islice(_differences(network, ours, other, theirs), most + 1))
        result = {"equivalent": equivalent, "differences": found[:most], "truncated": len(found) > most}
        return result | {"comparison": compare_edges(ours, theirs)} if by_edge else result

    return Priced(affordable(price, limits, _ADVICE), run)


def _ends(network: Network) -> int:
    """The characters in the names at both ends of every edge."""
    return name_characters(network, [end for b, its in enumerate(network.parents) for a in its for end in (a, b)])


def _same_essential_graph(ours: Edges, theirs: Edges) -> bool:
    """Unlike the v-structures, that is never larger than the graph."""
    return len(ours) == len(theirs) and all(
        theirs.get(edge) is is_compelled or (not is_compelled and theirs.get(edge[::-1]) is False)
        for edge, is_compelled in ours.items()
    )


def _differences(network: Network, ours: Edges, other: Network, theirs: Edges) -> Iterator[Json]:
    def difference(shape: str, nodes: list[str], side: str, description: str) -> Json:
        owner = "this network" if side == "this" else "the other network"
        return {"type": shape, "nodes": nodes, "only_in": side, "sentence": f"Only {owner} has {description}."}

    for side, has, lacks in ("this", network, other), ("other", other, network):
        for name in itertools.filterfalse(set(lacks.names).__contains__, has.names):
            yield difference("node", [name], side, f"the node {name}")
    sides = ("this", network, ours, theirs), ("other", other, theirs, ours)
    for side, _, own, others in sides:
        for a, b in lone_edges(own, others):
            yield difference("edge", [a, b], side, f"an edge between {a} and {b}")
    for side, has, _, others in sides:
        for a, collider, b in _lone_v_structures(has, others):
            yield difference("v_structure", [a, collider, b], side, f"the v-structure {a} → {collider} ← {b}")


def _lone_v_structures(network: Network, others: Edges) -> Iterator[tuple[str, str, str]]:
    names = network.names
    for triple in graph.v_structures(network):
        a, collider, b = names[triple[0]], names[triple[1]], names[triple[2]]
        if (a, collider) not in others or (b, collider) not in others or (a, b) in others or (b, a) in others:
            yield a, collider, b
