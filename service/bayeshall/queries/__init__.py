"""Every kind of question: `parse` checks one, `prepare` prices it, and `Prepared.run` answers it. No I/O."""

from bayeshall.bayes.network import Network
from bayeshall.errors import InvalidRequest, listed, quoted
from bayeshall.limits import DEFAULT_LIMITS, Limits
from bayeshall.queries import (
    equivalence,
    factorizes,
    independence,
    independencies,
    joint,
    local_markov,
    marginal,
    marginals,
    most_probable,
    relations,
    sample,
    separator,
    structure,
)
from bayeshall.queries.kind import Json, Kind, Prepared, Query, Setting
from bayeshall.validation import validated

__all__ = ["KINDS", "Kind", "Prepared", "Query", "for_replay", "parse", "prepare"]

KINDS: dict[str, Kind] = {
    "joint": joint.KIND,
    "marginal": marginal.KIND,
    "marginals": marginals.KIND,
    "independence": independence.KIND,
    "relations": relations.KIND,
    "structure": structure.KIND,
    "local_markov": local_markov.KIND,
    "independencies": independencies.KIND,
    "separator": separator.KIND,
    "equivalence": equivalence.KIND,
    "factorizes": factorizes.KIND,
    "map": most_probable.KIND,
    "sample": sample.KIND,
}


def parse(raw: object) -> Query:
    if not isinstance(raw, dict):
        raise InvalidRequest('A query is an object, such as {"kind": "marginal", "variables": ["Rain"]}.')
    kind = raw.get("kind")
    if not isinstance(kind, str):
        raise InvalidRequest(f"A query needs the field 'kind', which is one of {listed(KINDS)}.")
    if kind not in KINDS:
        raise InvalidRequest(f"There is no kind of query {quoted(kind)}. The kinds are {listed(KINDS)}.")
    return validated(KINDS[kind].request, raw)


def prepare(
    query: Query,
    network: Network,
    limits: Limits = DEFAULT_LIMITS,
    *,
    other: Network | None = None,
    degrade: bool = True,
) -> Prepared:
    """Price the query, or refuse it having done no more work than `limits` allow.

    `other` is the second network of an `equivalence`. With `degrade`, an `independence` whose numbers cost too much
    answers from the graph alone; without, it is refused. No other answer depends on the limit on cost.
    """
    return KINDS[query.kind].prepare(query, Setting(network, limits, other, degrade))


def for_replay(request: Json, result: Json) -> Json:
    """The request that gives `result` again: a sample that drew its own seed must now be told it."""
    if request.get("kind") == "sample" and "seed" in result:
        return request | {"seed": result["seed"]}
    return request
