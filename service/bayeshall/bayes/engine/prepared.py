"""What is worked out once for a network: its CPTs as tables with an axis for each node, and an elimination order."""

import dataclasses
import functools
from collections.abc import Callable
from typing import Any, TypeVar

from bayeshall.bayes.engine.effort import Effort
from bayeshall.bayes.engine.ordering import Order, greedy_order
from bayeshall.bayes.engine.scopes import Scope, Sizes, symbol_of
from bayeshall.bayes.network import Array, Network
from bayeshall.errors import TooExpensive
from bayeshall.limits import DEFAULT_LIMITS, Limits

T = TypeVar("T")

_NODE_COST = 3_000
_EDGE_COST = 200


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
    order: Order | None  # with none, each question searches among the nodes that it needs


def prepared(network: Network, limits: Limits) -> Prepared:
    return _with_order(network, limits) or network.derived(_without_order)


@once_per_network
def _with_order(network: Network, effort: Effort) -> Prepared:
    effort.spend(_NODE_COST * len(network) + _EDGE_COST * network.edge_count)
    ready = network.derived(_without_order)
    scopes = [scope for scope, _ in ready.cpts.values()]
    return dataclasses.replace(ready, order=greedy_order(scopes, ready.sizes, effort))


def _without_order(network: Network) -> Prepared:
    cpts = {}
    for node, parents in enumerate(network.parents):
        if network.nodes[node].cpt is not None:
            family = [member for member in (*parents, node) if network.sizes[member] > 1]
            table = network.conditional(node).reshape([network.sizes[member] for member in family])
            cpts[node] = "".join(map(symbol_of, family)), table
    return Prepared({symbol_of(node): size for node, size in enumerate(network.sizes) if size > 1}, cpts, None)
