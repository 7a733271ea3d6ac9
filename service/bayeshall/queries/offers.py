"""When an exact probability costs too much, its refusal offers an estimate. Only the user can take the offer up."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, Concatenate

from bayeshall.bayes.graph import cell_count
from bayeshall.bayes.network import Network
from bayeshall.errors import TooExpensive
from bayeshall.queries.answer import Json
from bayeshall.queries.kind import A, P, Priced, Terms

# Sampling tells little about each row of a larger table.
_MOST_ROWS = 1_000


def offering_an_estimate(
    prepare: Callable[Concatenate[Terms, P], Priced[A]],
) -> Callable[Concatenate[Terms, P], Priced[A]]:
    @wraps(prepare)
    def offering(terms: Terms, /, *arguments: P.args, **fields: P.kwargs) -> Priced[A]:
        try:
            priced = prepare(terms, *arguments, **fields)
        except TooExpensive as refusal:
            raise _with_an_offer(refusal, terms, prepare.__name__, fields) from None

        def run_or_offer() -> Json:
            try:
                return priced.run()
            except TooExpensive as refusal:
                raise _with_an_offer(refusal, terms, prepare.__name__, fields) from None

        return Priced(priced.price, run_or_offer)

    return offering


def _with_an_offer(refusal: TooExpensive, terms: Terms, kind: str, fields: Mapping[str, Any]) -> TooExpensive:
    if refusal.extra.get("limit") not in ("max_query_cost", "max_query_bytes"):
        return refusal
    offer = _estimate_for(terms.network, kind, {**fields, "version": terms.version})
    about, extra = ("", {"estimate": offer}) if offer else (" about one node at a time", {})
    advice = f"Or ask an `estimate` query{about}, which samples, and says how far off it may be."
    return TooExpensive(f"{refusal.detail} {advice}", **refusal.extra, **extra)


def _estimate_for(network: Network, kind: str, fields: Mapping[str, Any]) -> Json | None:
    """The query whose table holds what was asked, if there is one."""
    variables = [name for field in ("given", "variables", "assignment") for name in fields.get(field) or ()]
    rows = cell_count(network.sizes[network.node_index(name)] for name in variables)
    if not variables or rows > _MOST_ROWS or (kind == "marginals" and len(variables) > 1):
        return None
    kept = {field: fields[field] for field in ("evidence", "likelihood", "do", "version") if fields.get(field)}
    return {"kind": "estimate", "variables": list(dict.fromkeys(variables)), **kept}
