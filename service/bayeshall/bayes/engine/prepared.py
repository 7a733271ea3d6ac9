"""What is worked out once for a network: its CPTs as tables with an axis for each node, and an elimination order."""

import dataclasses
import functools
from collections.abc import Callable
from typing import Any, TypeVar

from bayeshall.bayes.engine.effort import Effort
from bayeshall.bayes.engine.ordering import Order, greedy_order, order_of, quick_cliques
from bayeshall.bayes.engine.scopes import Scope, Sizes, symbol_of
from bayeshall.bayes.network import Array, Network
from bayeshall.errors import TooExpensive
from bayeshall.limits import DEFAULT_LIMITS, Limits

T = TypeVar("T")

_NODE_COST = 3_000
_EDGE_COST = 200
# With cliques this small, a better order would save next to nothing.
_FEW_CELLS_A_NODE = 200


def once_per_network(build: Callable[[Network, Effort], T]) -> Callable[[Network, Limits], T | None]:
    """Keep what `build` returns with the network, or None if it takes more than the default limits allow.

    Under smaller limits it may raise TooExpensive, and then nothing is kept.
    """

    @functools.wraps(build)
    def kept(network: Network, limits: Limits) -> T | None:
        built = network.derived(_shelf)
        if build not in built:
            is_small = limits.max_query_cost < DEFAULT_LIMITS.max_query_cost
            try:
                built[build] = build(network, Effort(limits if is_small else DEFAULT_LIMITS))
            except TooExpensive:
                if is_small:
                    raise
                built[build] = None
        result: T | None = built[build]
        return result

    return kept


def _shelf(_: Network) -> dict[object, Any]:
    return {}


@dataclasses.dataclass(frozen=True, slots=True)
class Prepared:
    sizes: Sizes
    cpts: dict[int, tuple[Scope, Array]]  # of the nodes that have one
    order: Order | None  # with none, each question orders the nodes that it needs


def prepared(network: Network, limits: Limits) -> Prepared:
    return _with_order(network, limits) or unordered(network, limits)


def unordered(network: Network, limits: Limits) -> Prepared:
    """The tables alone, which take a fraction of the time of the order."""
    return _within_limits(network, limits) or network.derived(_tables)


@once_per_network
def _within_limits(network: Network, effort: Effort) -> Prepared:
    effort.spend(_NODE_COST * len(network) + _EDGE_COST * network.edge_count)
    return network.derived(_tables)


@once_per_network
def _with_order(network: Network, effort: Effort) -> Prepared:
    ready = unordered(network, effort.limits)
    scopes = [scope for scope, _ in ready.cpts.values()]
    cliques = quick_cliques(scopes, ready.sizes, effort)
    if cliques and sum([cells for _, _, cells in cliques]) <= _FEW_CELLS_A_NODE * len(cliques):
        return Prepared(ready.sizes, ready.cpts, order_of(cliques, ready.sizes))
    return Prepared(ready.sizes, ready.cpts, greedy_order(scopes, ready.sizes, effort))


def _tables(network: Network) -> Prepared:
    symbols = [symbol_of(node) if size > 1 else "" for node, size in enumerate(network.sizes)]
    sizes = {symbol: size for symbol, size in zip(symbols, network.sizes, strict=True) if symbol}
    cpts = {}
    for node, parents in enumerate(network.parents):
        if network.nodes[node].cpt is not None:
            scope = "".join(map(symbols.__getitem__, parents)) + symbols[node]
            cpts[node] = scope, network.conditional(node).reshape(tuple(map(sizes.__getitem__, scope)))
    return Prepared(sizes, cpts, None)
