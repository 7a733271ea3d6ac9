"""What is worked out once for a network: its CPTs as tables, an elimination order and, if small, a clique tree."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bayeshall.bayes.engine.effort import Effort
from bayeshall.bayes.engine.ordering import Order, better_order, greedy_order
from bayeshall.bayes.engine.scopes import Scope, Sizes, node_of, symbol_of
from bayeshall.bayes.engine.wide import aligned
from bayeshall.bayes.network import Array, Network

_NODE_COST = 4_000
_COMPILING_COST = 8_000
# Past this, a network has no order of its own, and each question searches among the nodes that it needs.
_LONGEST_FIRST_SEARCH = 250_000_000
# Larger cliques are slower to pass through than the few CPTs that a question needs.
_MOST_CLIQUE_CELLS_A_NODE = 250


@dataclass(frozen=True, slots=True)
class Factorization:
    """The joint distribution as a product of conditional tables, each filed under a node.

    A question about a node needs the node's table, if it has one, and all that the nodes in `needs[node]` need.
    """

    tables: dict[int, tuple[Scope, Array]]
    needs: Sequence[Sequence[int]]


@dataclass(frozen=True, slots=True)
class Prepared:
    sizes: Sizes
    cpts: Factorization
    order: Order | None
    cliques: Factorization | None


def prepared(network: Network, effort: Effort) -> Prepared:
    """The network's preparation. The first question pays for it, and one that cannot leaves nothing half done."""
    slot = network.derived(_empty_slot)
    if not slot:
        slot.append(_prepare(network, effort))
    return slot[0]


def _empty_slot(_: Network) -> list[Prepared]:
    return []


def _prepare(network: Network, effort: Effort) -> Prepared:
    effort.spend(_NODE_COST * len(network))
    sizes = {symbol_of(node): size for node, size in enumerate(network.sizes) if size > 1}
    tables = {}
    for node, parents in enumerate(network.parents):
        if network.nodes[node].cpt is not None:
            family = [member for member in (*parents, node) if network.sizes[member] > 1]
            table = network.conditional(node).reshape([network.sizes[member] for member in family])
            tables[node] = "".join(map(symbol_of, family)), table
    cpts = Factorization(tables, network.parents)
    scopes = [scope for scope, _ in tables.values()]
    order = greedy_order(scopes, sizes, effort, most_work=_LONGEST_FIRST_SEARCH)
    if order is not None and order.cells > 100_000 * 1:
        order = better_order(order, order.cells * 2, scopes, sizes, effort)
    cliques = None
    if order is not None and len(tables) == len(network) and order.cells <= _MOST_CLIQUE_CELLS_A_NODE * len(network):
        effort.spend(_COMPILING_COST * len(network))
        cliques = _clique_tree(cpts, order)
    return Prepared(sizes, cpts, order, cliques)


def _clique_tree(cpts: Factorization, order: Order) -> Factorization | None:
    """The same distribution as a tree of tables p(block | the nodes it shares with later blocks).

    Eliminating a block divides its product into that table and a message for a later block. A question then needs
    only the tables between its own nodes and the root. None if a product underflows.
    """
    ranks = order.by_block
    filed_under = {rank: node_of(symbol) for symbol, rank in ranks.items()}
    needs: list[Sequence[int]] = [()] * len(cpts.needs)
    for symbol, rank in ranks.items():
        needs[node_of(symbol)] = (filed_under[rank],)
    buckets: dict[int, list[tuple[Scope, Array]]] = {rank: [] for rank in sorted(filed_under)}
    for scope, table in cpts.tables.values():
        if scope:
            buckets[min(map(ranks.__getitem__, scope))].append((scope, table))
    tables = {}
    try:
        with np.errstate(under="raise"):
            for rank, bucket in buckets.items():
                clique = "".join(sorted({node for scope, _ in bucket for node in scope}))
                product = math.prod([aligned(table, scope, clique) for scope, table in bucket], start=np.ones(()))
                own = tuple(axis for axis, node in enumerate(clique) if ranks[node] == rank)
                message = product.sum(axis=own, keepdims=True)
                tables[filed_under[rank]] = clique, np.ascontiguousarray(product / np.where(message, message, 1))
                if shared := "".join([node for node in clique if ranks[node] != rank]):
                    following = min(map(ranks.__getitem__, shared))
                    buckets[following].append((shared, message.squeeze(own)))
                    needs[filed_under[rank]] = (filed_under[following],)
    except FloatingPointError:
        return None
    return Factorization(tables, needs)
