"""One sweep of the whole network, planned once and used for any evidence.

Evidence does not change the steps: it only zeroes the other states in one table that holds the observed node. The small
results of the forward pass with nothing observed are kept, and run again only if a question's evidence reaches them.
"""

import contextlib
import functools
import math
from collections.abc import Container, Iterable, Mapping

import numpy as np

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.engine.effort import Effort
from bayeshall.bayes.engine.elimination import eliminate
from bayeshall.bayes.engine.factors import EVERY_STATE
from bayeshall.bayes.engine.ordering import SMALL_BLOCK, Ranks, search
from bayeshall.bayes.engine.pairing import STEP_COST
from bayeshall.bayes.engine.prepared import Prepared, once_per_network, prepared
from bayeshall.bayes.engine.program import Program, Tables
from bayeshall.bayes.engine.schedule import Schedule
from bayeshall.bayes.engine.scopes import Scope, node_of
from bayeshall.bayes.engine.sweep import Posteriors, Sweep
from bayeshall.bayes.engine.wide import aligned
from bayeshall.bayes.network import Array, Network
from bayeshall.limits import Price

# With larger cliques, the few CPTs that one target needs are quicker.
_MOST_CELLS_A_NODE = 300
_MOST_CELLS_OF_ANY_NETWORK = 60_000
# Room for the results of the forward pass.
_KEPT_CELLS = 16_000
_KEPT_CELLS_A_NODE = 60
# The search for an order may take a fraction of the time of so many sweeps.
_EXPECTED_USES = 20


class Compiled:
    """Shared by threads, so nothing in it changes once it is built."""

    def __init__(self, ready: Prepared, ranks: Ranks, effort: Effort) -> None:
        effort.spend(STEP_COST * len(ready.cpts))
        scopes, sources = _products_by_block(ready, ranks)
        self.schedule = schedule = Schedule(scopes, ready.sizes, effort, is_kept=True)
        constants = eliminate(schedule, range(len(scopes)), ranks)
        # Multiplying the parts of the network together makes every belief sum to the probability of all the evidence.
        root = schedule.contract(constants, "") if constants[1:] else constants[0]
        forward = schedule.all_results()
        self._used_by = {table: result for result in forward for table in schedule.step_of(result)[0]}
        self._known = _early_tables(schedule, sources, _KEPT_CELLS + _KEPT_CELLS_A_NODE * len(ready.cpts))
        self.sweep = Sweep(schedule, [root], ready.sizes)
        self._backward = range(forward.stop, len(schedule.scopes))
        self._known += [None] * len(self._backward)
        self._unknown = {result for result in forward if self._known[result] is None}
        # The copies that take the evidence, at most one of each source, are not the program's to count.
        price = self.sweep.program.price
        self.price = Price(price.cost, price.peak_bytes + sum(source.nbytes for source in sources))
        # Each node's axis in a belief, and in the smallest source that holds it.
        self.belief_of = _axes(schedule, self.sweep.beliefs)
        self._source_of = _axes(schedule, sorted(range(len(scopes)), key=lambda source: -sources[source].size))

    def _observed(self, evidence: Mapping[int, int]) -> Tables:
        """The known tables, with zeros where the sources that take the evidence disagree with it."""
        tables = self._known.copy()
        places: dict[int, list[int | slice]] = {}
        for node, state in evidence.items():
            if node in self._source_of:
                source, axis = self._source_of[node]
                if source not in places:
                    places[source] = [EVERY_STATE] * tables[source].ndim
                places[source][axis] = state
        for source, index in places.items():
            place, whole = tuple(index), tables[source]
            tables[source] = table = np.zeros(whole.shape)
            table[place] = whole[place]
        return tables

    def stale(self, evidence: Mapping[int, int]) -> set[int]:
        """The forward steps that must run: those not kept, and those that the evidence reaches."""
        stale, used_by = self._unknown.copy(), self._used_by.get
        for node in evidence:
            if node in self._source_of:
                table = used_by(self._source_of[node][0])
                while table is not None and table not in stale:
                    stale.add(table)
                    table = used_by(table)
        return stale

    def steps_towards(self, node: int, stale: Container[int]) -> tuple[list[int], int]:
        """The backward steps and the `stale` forward ones that give the belief with `node`, and their cost."""
        steps, first, backward = self.schedule.steps, self.schedule.first_result, self._backward.start
        needed, cost = [self.belief_of[node][0]], 0
        for result in needed:
            step = steps[result - first]
            cost += step[-1]
            for table in step[0]:
                if table >= backward or table in stale:
                    needed.append(table)
        needed.sort()
        return needed, cost

    def run_steps(self, steps: Iterable[int], evidence: Mapping[int, int]) -> Tables:
        tables = self._observed(evidence)
        self.sweep.program.run_steps(tables, steps)
        return tables

    def run_plain(self, conditions: Conditions) -> Posteriors | None:
        tables = self.run_steps([*sorted(self.stale(conditions.evidence)), *self._backward], conditions.evidence)
        return self.sweep.read([tables[table] for table in self.sweep.program.results], conditions.evidence)

    def sources(self, conditions: Conditions) -> list[Array]:
        return self._observed(conditions.evidence)[: self.schedule.first_result]


def can_compile(network: Network, ready: Prepared) -> bool:
    return bool(ready.order and ready.sizes) and len(ready.cpts) == len(network)


@once_per_network
def compiled_if_small(network: Network, effort: Effort) -> Compiled | None:
    """The network's sweep, if that is the quickest way to a single target too."""
    ready = prepared(network, effort.limits)
    return compiled(network, effort.limits) if can_compile(network, ready) and _is_small(ready) else None


@once_per_network
def compiled(network: Network, effort: Effort) -> Compiled:
    ready = prepared(network, effort.limits)
    order = ready.order
    if not _is_small(ready):
        scopes = [scope for scope, _ in ready.cpts.values()]
        order = search(scopes, ready.sizes, effort, known=order, cell_cost=_EXPECTED_USES)
    assert order, "can_compile comes first"
    return Compiled(ready, order.by_block, effort)


def _is_small(ready: Prepared) -> bool:
    most_cells = max(_MOST_CELLS_OF_ANY_NETWORK, _MOST_CELLS_A_NODE * len(ready.cpts))
    return ready.order is not None and ready.order.cells <= most_cells


def _early_tables(schedule: Schedule, sources: list[Array], room: int) -> Tables:
    """The tables of a run with nothing observed, as far as the steps are small and there is `room` for their cells."""
    tables: Tables = [*sources, *[None] * len(schedule.steps)]
    program = Program(schedule, list(range(len(tables))))
    for result, (inputs, _, _, cells, cost) in enumerate(schedule.steps, len(sources)):
        size = schedule.size(schedule.scopes[result])
        if size <= room and cells <= _MOST_CELLS_OF_ANY_NETWORK and all(tables[table] is not None for table in inputs):
            schedule.effort.spend(cost)
            program.run_steps(tables, [result])
            room -= size
    return tables


def _axes(schedule: Schedule, tables: list[int]) -> dict[int, tuple[int, int]]:
    """For each node, the last of `tables` that holds it, and its axis there."""
    return {node_of(symbol): (table, axis) for table in tables for axis, symbol in enumerate(schedule.scopes[table])}


def _products_by_block(ready: Prepared, ranks: Ranks) -> tuple[list[Scope], list[Array]]:
    """The CPTs, with those of a block multiplied together where that is small and loses nothing."""
    blocks: dict[int, list[tuple[Scope, Array]]] = {}
    for scope, table in ready.cpts.values():
        # The CPT of a node with one state is all ones.
        if scope:
            blocks.setdefault(min(map(ranks.__getitem__, scope)), []).append((scope, table))
    sources = []
    with np.errstate(under="raise"):
        for block in blocks.values():
            nodes = "".join(sorted(dict.fromkeys("".join([scope for scope, _ in block])), key=ranks.__getitem__))
            if math.prod(map(ready.sizes.__getitem__, nodes)) <= max(SMALL_BLOCK, *[table.size for _, table in block]):
                with contextlib.suppress(FloatingPointError):
                    product = functools.reduce(np.multiply, [aligned(table, scope, nodes) for scope, table in block])
                    block[:] = [(nodes, np.ascontiguousarray(product))]
            sources += block
    return [scope for scope, _ in sources], [table for _, table in sources]
