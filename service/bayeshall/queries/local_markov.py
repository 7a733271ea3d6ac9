"""`local_markov`: the independencies that are equivalent to the factorization."""

from collections.abc import Iterator

from pydantic import Field

from bayeshall.bayes import graph
from bayeshall.display.blocks import Block, Rows, Table
from bayeshall.queries.answer import Answer, Json
from bayeshall.queries.fields import IndependenceStatement, named, statement_text
from bayeshall.queries.kind import Priced, Terms, kind
from bayeshall.queries.pricing import affordable, all_name_characters, price_of_result, price_of_walks

_ADVICE = "Ask for the `relations` of one node: it is independent of its non-descendants given its parents."


class LocalMarkov(Answer):
    statements: list[IndependenceStatement] = Field(
        description="One for each node that has a non-descendant besides its parents."
    )

    listed = "statements"

    def show(self) -> Iterator[Block]:
        rows = Rows(self.result["statements"], lambda statement: [statement_text(statement)])
        yield Table((), rows) if rows else "There are none: no node has a non-descendant besides its parents."


@kind("Local Markov statements")
def local_markov(terms: Terms) -> Priced[LocalMarkov]:
    """For each node: it is independent of its non-descendants given its parents."""
    network, limits = terms.network, terms.limits
    count = len(network)
    # A statement names each node once at most, and on average at least half of them.
    result = price_of_result(limits, count, count * (all_name_characters(network) + 24), _ADVICE)

    def run() -> Json:
        statements = [
            {"x": [name], "y": others, "given": named(network, sorted(network.parents[node]))}
            for node, name in enumerate(network.names)
            if (others := graph.other_non_descendants(network, node, network.names))
        ]
        return {"statements": statements}

    return Priced(affordable(price_of_walks(network, count // 8 + 1) + result, limits, _ADVICE), run)
