"""`local_markov`: the independencies that are equivalent to the factorization."""

from typing import Literal

from pydantic import Field

from bayeshall.bayes import graph
from bayeshall.queries.fields import IndependenceStatement, named_statement
from bayeshall.queries.kind import Json, Kind, Prepared, Query, Result, Setting
from bayeshall.queries.pricing import affordable, name_characters, price_of_result, price_of_walks

_ADVICE = "Ask for the `relations` of one node: it is independent of its non-descendants given its parents."


class LocalMarkovQuery(Query):
    """For each node: it is independent of its non-descendants given its parents."""

    kind: Literal["local_markov"]


class LocalMarkovResult(Result):
    statements: list[IndependenceStatement] = Field(
        description="One for each node that has a non-descendant besides its parents."
    )


def _prepare(query: LocalMarkovQuery, setting: Setting) -> Prepared:
    network, limits = setting.network, setting.limits
    count = len(network)
    # A statement names each node once at most, and on average at least half of them.
    result = price_of_result(limits, count, count * (name_characters(network, range(count)) + 24), _ADVICE)

    def run() -> Json:
        return {"statements": [named_statement(network, statement) for statement in graph.local_markov(network)]}

    return Prepared(affordable(price_of_walks(network, count) + result, limits, _ADVICE), run)


KIND = Kind(LocalMarkovQuery, LocalMarkovResult, _prepare)
