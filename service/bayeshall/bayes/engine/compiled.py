"""One sweep of the whole network, planned once and used for any evidence.

Evidence does not change the steps: it only zeroes the other states in one table that holds the observed node. A small
network also keeps its forward pass with nothing observed, so a question runs only the steps that its evidence reaches.
"""

import contextlib
import functools
import math
from collections.abc import Mapping

import numpy as np

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.engine.effort import Effort
from bayeshall.bayes.engine.elimination import eliminate
from bayeshall.bayes.engine.factors import EVERY_STATE
from bayeshall.bayes.engine.ordering import SMALL_BLOCK, Ranks, search
from bayeshall.bayes.engine.prepared import Prepared, once_per_network, prepared
from bayeshall.bayes.engine.running import run_again, run_plain
from bayeshall.bayes.engine.schedule import STEP_COST, Schedule
from bayeshall.bayes.engine.scopes import Scope, node_of
from bayeshall.bayes.engine.sweep import Posteriors, Sweep
from bayeshall.bayes.engine.wide import aligned
from bayeshall.bayes.network import Array, Network
from bayeshall.limits import Price

# With larger cliques, the few CPTs that one target needs are quicker, and the forward pass is too large to keep.
_MOST_CELLS_A_NODE = 300
_MOST_CELLS_OF_ANY_NETWORK = 60_000
# The search for an order may take a fraction of the time of so many sweeps.
_EXPECTED_USES = 20


class Compiled:
    def __init__(self, ready: Prepared, ranks: Ranks, is_small: bool, effort: Effort) -> None:
        effort.spend(STEP_COST * len(ready.cpts))
        scopes, self._sources = _products_by_block(ready, ranks)
        self.schedule = schedule = Schedule(scopes, ready.sizes, effort, is_kept=True)
        constants = eliminate(schedule, range(len(scopes)), ranks)
        # Multiplying the parts of the network together makes every belief sum to the probability of all the evidence.
        root = schedule.contract(constants, "") if constants[1:] else constants[0]
        self._first_backward = len(schedule.scopes)
        self._used_by = {
            table: result for result in range(len(scopes), root + 1) for table in schedule.step_of(result)[0]
        }
        self._known = list(self._sources)
        if is_small:
            effort.spend(schedule.cost)
            self._known = run_plain(schedule, self._sources, range(root + 1))
        self.sweep = Sweep(schedule, [root], ready.sizes)
        # The copies that take the evidence, at most one of each source, are not the schedule's to count.
        price = schedule.price(range(len(schedule.scopes)) if is_small else self.sweep.results)
        self.price = Price(price.cost, price.peak_bytes + sum(source.nbytes for source in self._sources))
        self.is_small = is_small
        # Each node's axis in a belief, and in the smallest source that holds it.
        self.belief_of = _axes(schedule, self.sweep.beliefs)
        self._source_of = _axes(schedule, sorted(range(len(scopes)), key=lambda source: -self._sources[source].size))

    def _observed(self, evidence: Mapping[int, int]) -> dict[int, Array]:
        """Copies of the sources that take the evidence, with zeros where they disagree with it."""
        places: dict[int, list[int | slice]] = {}
        for node, state in evidence.items():
            if node in self._source_of:
                source, axis = self._source_of[node]
                if source not in places:
                    places[source] = [EVERY_STATE] * self._sources[source].ndim
                places[source][axis] = state
        tables = {}
        for source, index in places.items():
            place, whole = tuple(index), self._sources[source]
            tables[source] = table = np.zeros(whole.shape)
            table[place] = whole[place]
        return tables

    def sources(self, conditions: Conditions) -> list[Array]:
        observed = self._observed(conditions.evidence)
        return [observed.get(source, table) for source, table in enumerate(self._sources)]

    def _reached_by(self, evidence: Mapping[int, int]) -> set[int]:
        """The forward steps whose results the evidence changes."""
        reached: set[int] = set()
        for node in evidence:
            if node in self._source_of:
                table = self._used_by.get(self._source_of[node][0])
                while table is not None and table not in reached:
                    reached.add(table)
                    table = self._used_by.get(table)
        return reached

    def steps_towards(self, node: int, evidence: Mapping[int, int]) -> tuple[list[int], int]:
        """The steps of a small network that give the belief with `node`, which is the last, and their cost."""
        reached, steps, first = self._reached_by(evidence), self.schedule.steps, self.schedule.first_result
        needed, cost = [self.belief_of[node][0]], 0
        for result in needed:
            step = steps[result - first]
            cost += step[-1]
            for table in step[0]:
                if table >= self._first_backward or table in reached:
                    needed.append(table)
        return needed[::-1], cost

    def run_steps(self, results: list[int], evidence: Mapping[int, int]) -> dict[int, Array]:
        tables = self._observed(evidence)
        run_again(self.schedule, tables, self._known, results)
        return tables

    def run_plain(self, conditions: Conditions) -> Posteriors | None:
        evidence = conditions.evidence
        if not self.is_small:
            return self.sweep.read(run_plain(self.schedule, self.sources(conditions), self.sweep.results))
        steps = [*sorted(self._reached_by(evidence)), *range(self._first_backward, len(self.schedule.scopes))]
        tables = self.run_steps(steps, evidence)
        return self.sweep.read(
            [tables[table] if table in tables else self._known[table] for table in self.sweep.results]
        )


def can_compile(network: Network, ready: Prepared, conditions: Conditions) -> bool:
    return (
        bool(ready.order and ready.sizes)
        and len(ready.cpts) == len(network)
        and not (conditions.do or conditions.likelihood)
    )


def is_small(network: Network, ready: Prepared) -> bool:
    return ready.order is not None and ready.order.cells <= max(
        _MOST_CELLS_OF_ANY_NETWORK, _MOST_CELLS_A_NODE * len(network)
    )


@once_per_network
def compiled(network: Network, effort: Effort) -> Compiled:
    ready = prepared(network, effort.limits)
    scopes = [scope for scope, _ in ready.cpts.values()]
    order = search(scopes, ready.sizes, effort, known=ready.order, uses=_EXPECTED_USES)
    assert order, "can_compile comes first"
    return Compiled(ready, order.by_block, is_small(network, ready), effort)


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
