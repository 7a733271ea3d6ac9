"""One node's posterior from a small junction tree, visiting only the cliques between it and the evidence.

Pass the messages towards the root once, with nothing observed, and divide each clique's product by the message that it
sends. What is left is p(the clique's own nodes | those that it shares with the clique above), so the tree is now a
Bayesian network of cliques. As in any such network, a branch with nothing observed sums to 1, and can be left out.

Each node hangs from its clique as a leaf. Messages go up from the findings until they meet the path from the root to
the target, and then down that path.
"""

import contextlib
import functools
import inspect
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayeshall.bayes.engine import costs
from bayeshall.bayes.engine.computation import Computation, Tables
from bayeshall.bayes.engine.factors import Cpt, Cpts, Scope, Sizes, certain, node_of
from bayeshall.bayes.engine.ordering import Blocks, improved, network_order
from bayeshall.bayes.engine.prepared import once_per_network
from bayeshall.bayes.engine.schedule import Schedule
from bayeshall.bayes.engine.steps import Step
from bayeshall.bayes.engine.wide import product_of
from bayeshall.bayes.network import Array, Network

_bincount = inspect.unwrap(np.bincount)


class _Clique(NamedTuple):
    own: Scope
    shared: Scope
    above: int  # a later clique's number, or the root's own
    cells: int


@dataclass(slots=True, eq=False)
class _Link:
    """How a clique or a node hangs from a clique: the message between them, and the steps that pass it either way."""

    above: "_Link | None"  # None at the root
    message: int
    upward: list[Step]
    downward: list[Step]  # the last first
    cost: int


class _NoRoom(Exception):
    pass


class _Layouts(dict[tuple[tuple[int, ...], ...], NDArray[np.intp]]):
    """By a table's shape and some of its axes: for each of its cells, the cell of a table over those axes."""

    def __init__(self, room: int) -> None:
        self._room = room

    def __missing__(self, key: tuple[tuple[int, ...], ...]) -> NDArray[np.intp]:
        shape, axes = key
        self._room -= math.prod(shape)
        if self._room < 0:
            raise _NoRoom
        states, cells = np.indices(shape, sparse=True), np.zeros(shape, np.intp)
        for axis in axes:
            cells = cells * shape[axis] + states[axis]
        return self.setdefault(key, cells.ravel())


class CalibratedTree:
    """Threads share it, so nothing in it changes once it is built.

    Its tables are flat, and a step looks up which cell of a message goes with each cell of a clique. On small tables,
    that starts several times sooner than numpy's loops over many axes. Its steps run only in plain floats.
    """

    def __init__(self, cliques: Sequence[_Clique], tables: Tables, sizes: Sizes, budget: costs.Budget) -> None:
        self._tables = tables
        self._schedule = schedule = Schedule([each.own + each.shared for each in cliques], sizes, budget)
        self._layouts = _Layouts(costs.LAYOUT_CELLS + costs.LAYOUT_CELLS_PER_NODE * len(sizes))
        self._leaves: dict[int, tuple[_Link, Array]] = {}
        links: dict[int, _Link | None] = {len(cliques) - 1: None}
        for number, (own, shared, above, _) in reversed(list(enumerate(cliques))):
            if number != above:
                links[number] = self._link(links[above], shared, above, number)
            for node in own:
                self._leaves[node_of(node)] = self._link(links[number], node, number), _identity(sizes[node])
        self._bytes = schedule.overhead() + costs.CELL_BYTES * sum([each.cells for each in cliques])

    def given(self, evidence: Mapping[int, int], target: int) -> Computation:
        # The steps are listed from the last to the first.
        tables, steps, cost = self._tables.copy(), [], 0
        link: _Link | None = self._leaves[target][0]
        reached: set[_Link | None] = set()
        while link:
            steps += link.downward
            cost += link.cost
            reached.add(link := link.above)
        for node, state in evidence.items():
            if node in self._leaves:
                (link, identity), climb = self._leaves[node], []
                tables[link.message] = identity[state]
                while link and link not in reached:
                    reached.add(link)
                    climb += link.upward
                    cost += link.cost
                    link = link.above
                steps += climb[::-1]
        return Computation(self._schedule, tables, steps[::-1], [steps[0].result], cost, self._bytes)

    def _link(self, above: _Link | None, shared: Scope, upper: int, lower: int | None = None) -> _Link:
        message = len(self._tables)
        self._tables.append(None)
        self._schedule.scopes.append(shared)
        multiply, send = self._steps_between(message, upper)
        upward, downward = [multiply], [send]
        if lower is not None:
            multiply, send = self._steps_between(message, lower)
            upward, downward = [send, *upward], [multiply, *downward]
        self._schedule.cells += 2 * sum([step.cells for step in upward])
        return _Link(above, message, upward, downward, sum([step.cost for step in upward]))

    def _steps_between(self, message: int, clique: int) -> tuple[Step, Step]:
        """Multiplying the message into the clique, and summing the clique down to the message."""
        shared, nodes = self._schedule.scopes[message], self._schedule.scopes[clique]
        layout = self._layouts[tuple(map(self._schedule.sizes.__getitem__, nodes)), tuple(map(nodes.index, shared))]
        size = layout.size, costs.LOOKUP_STEP + 2 * layout.size
        return (
            Step((clique, message), clique, lambda table, values: table * values[layout], nodes, nodes, *size),
            Step((clique,), message, functools.partial(_bincount, layout), nodes, shared, *size),
        )


@once_per_network
def calibrated_tree(network: Network, budget: costs.Budget) -> CalibratedTree | None:
    """None if a CPT is missing, a product underflows, or the cliques are so large that elimination is quicker."""
    order, cpts = network_order(network, budget.limits), network.derived(Cpts)
    if not (order and order.ranks and len(cpts) == len(network) and order.makes_a_small_tree(network)):
        return None
    cliques, most = _cliques(order, cpts.sizes), costs.LOOKUPS_PER_NODE * len(network)
    if _looked_up(cliques) > most:
        # A search takes longer than all the rest, and gains little on a tree that is small enough already.
        cliques = _cliques(Blocks(improved(order, cpts, budget, costs.CALIBRATED_RUNS), cpts.sizes), cpts.sizes)
    if (looked_up := _looked_up(cliques)) <= most:
        budget.spend(costs.PLAN_CALIBRATION * len(network) + looked_up)
        with np.errstate(under="raise"), contextlib.suppress(FloatingPointError, _NoRoom):
            return CalibratedTree(cliques, _conditional_tables(cliques, cpts), cpts.sizes, budget)
    return None


def _cliques(order: Blocks, sizes: Sizes) -> list[_Clique]:
    number_of = {block: number for number, block in enumerate(sorted(order.tree))}
    cliques = []
    for block in number_of:
        nodes, following = order.tree[block]
        own = "".join([node for node in nodes if order.ranks[node] == block])
        # The network's separate parts hang from the root too, by a message over no node.
        above = len(number_of) - 1 if following is None else number_of[following]
        cliques.append(
            _Clique(own, "".join(sorted(nodes[len(own) :])), above, math.prod(map(sizes.__getitem__, nodes)))
        )
    return cliques


def _looked_up(cliques: Sequence[_Clique]) -> int:
    """The cells of all the steps towards the root."""
    return sum([(len(each.own) + 1) * each.cells + cliques[each.above].cells for each in cliques])


def _conditional_tables(cliques: Sequence[_Clique], cpts: Cpts) -> Tables:
    home_of = {node: number for number, clique in enumerate(cliques) for node in clique.own}
    inputs: list[list[Cpt]] = [[] for _ in cliques]
    for scope, table in map(cpts.__getitem__, range(len(cpts))):
        if scope:
            inputs[min(map(home_of.__getitem__, scope))].append((scope, table))
    tables = []
    for (own, shared, above, _), factors in zip(cliques, inputs, strict=True):
        product = product_of(factors, own + shared)
        message = np.asarray(product.sum(axis=tuple(range(len(own)))))
        inputs[above].append((shared, message))
        tables.append((product / np.where(message, message, 1)).ravel())
    return tables


@functools.lru_cache(maxsize=64)
def _identity(size: int) -> Array:
    """As windows on one row, since a node may have thousands of states."""
    return np.lib.stride_tricks.sliding_window_view(certain(2 * size - 1, size - 1), size)[::-1]
