"""`separator`: the fewest nodes to observe so that x and y are d-separated."""

from typing import Literal

from pydantic import Field

from bayeshall.bayes.separator import size_bound, smallest_separator
from bayeshall.limits import Price
from bayeshall.queries.fields import SomeTexts, named, node_set, require_disjoint
from bayeshall.queries.kind import Json, Kind, Prepared, Query, Result, Setting
from bayeshall.queries.pricing import affordable, price_of_walks

_ADVICE = "Ask about fewer nodes, or nodes with fewer neighbours."


class SeparatorQuery(Query):
    """A smallest set of nodes that d-separates x from y."""

    kind: Literal["separator"]
    x: SomeTexts = Field(description="One side.")
    y: SomeTexts = Field(description="The other side.")


class SeparatorResult(Result):
    separator: list[str] | None = Field(description="Empty if none is needed, and null if no set separates them.")


def _prepare(query: SeparatorQuery, setting: Setting) -> Prepared:
    network, limits = setting.network, setting.limits
    x, y = node_set(network, query.x), node_set(network, query.y)
    require_disjoint(network, x, y)
    setting_up = affordable(price_of_walks(network, 12), limits, _ADVICE)
    # Each member of the separator takes one search of a flow network several times the size of the graph.
    most = size_bound(network, x, y)
    searches = Price(price_of_walks(network, 3 * (most + 1)).cost, 4 * setting_up.peak_bytes)

    def run() -> Json:
        separator = smallest_separator(network, x, y)
        if separator is None:
            return {"separator": None}
        limits.require("max_result_rows", len(separator), "The number of nodes in the separator", _ADVICE)
        return {"separator": named(network, separator)}

    return Prepared(affordable(setting_up + searches, limits, _ADVICE), run)


KIND = Kind(SeparatorQuery, SeparatorResult, _prepare)
