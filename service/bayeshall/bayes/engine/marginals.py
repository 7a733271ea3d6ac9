"""Every node's posterior at once: variable elimination, and then the same steps backwards.

Going back, each table is sent the product of all the *other* tables, summed down to its own nodes. A table times that
message is the posterior of its nodes. Nothing is divided, so zeros need no care.
"""

import functools
import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.engine import wide
from bayeshall.bayes.engine.effort import ADVICE, Effort
from bayeshall.bayes.engine.elimination import cheapest_elimination
from bayeshall.bayes.engine.factors import Factors, ancestors
from bayeshall.bayes.engine.precision import SAFE, is_precise, log_product, require_wide
from bayeshall.bayes.engine.prepared import Factorization, Prepared, prepared
from bayeshall.bayes.engine.schedule import Schedule
from bayeshall.bayes.engine.scopes import Symbol, node_of, symbol_of
from bayeshall.bayes.network import Array, Network
from bayeshall.errors import TooExpensive
from bayeshall.limits import DEFAULT_LIMITS, Limits, Price

MarginalsStrategy = Literal["cliques", "tree", "pruned"]

_STEP_COST = 6_000
_NODE_COST = 1_500
_STATE_COST = 100
_NODE_BYTES = 400
_STATE_BYTES = 96
_MOST_SUMMING_CELLS = 8_192


@dataclass(slots=True, eq=False)
class Posteriors:
    tables: dict[int, Array]
    log_evidence: float


class _Sweep:
    """One elimination and its backward pass, which give the posteriors of `targets`."""

    __slots__ = ("beliefs", "constants", "factors", "price", "schedule")

    def __init__(
        self,
        network: Network,
        ready: Prepared,
        source: Factorization,
        targets: Sequence[int],
        conditions: Conditions,
        effort: Effort,
    ) -> None:
        self.factors = Factors(network, source, targets, conditions, effort)
        self.schedule, self.constants = cheapest_elimination(self.factors.scopes, ready.sizes, ready.order, (), effort)
        effort.spend(_STEP_COST * len(self.schedule.steps))
        self.beliefs = _backward_pass(self.schedule, set(map(symbol_of, targets)))
        self.price = self.schedule.price(self.constants + self.beliefs)

    def run(self, limits: Limits) -> Posteriors:
        sources, log_scale = self.factors.at_most_one()
        results = self.schedule.run(sources, self.constants + self.beliefs)
        constants = list(map(float, results[: len(self.constants)]))
        least = min(constants, default=1.0)
        if least < SAFE:
            return self._run_wide(limits)
        tables = {}
        if self.beliefs:
            sums = np.concatenate([_sums_by_axis(belief) for belief in results[len(constants) :]])
            if not is_precise(sums.tolist(), least, self.schedule.cells):
                return self._run_wide(limits)
            nodes = [node_of(node) for belief in self.beliefs for node in self.schedule.scopes[belief]]
            sizes = [self.factors.network.sizes[node] for node in nodes]
            starts = [0, *itertools.accumulate(sizes)]
            sums /= np.add.reduceat(sums, starts[:-1]).repeat(sizes)
            tables = {node: sums[start:end] for node, start, end in zip(nodes, starts, starts[1:], strict=False)}
        return Posteriors(tables, log_scale + math.fsum(map(math.log, constants)))

    def _run_wide(self, limits: Limits) -> Posteriors:
        schedule = self.schedule
        require_wide(limits, schedule.wide_cost())
        results = schedule.run_wide(self.factors.tables, self.constants + self.beliefs)
        log_evidence = log_product(results[: len(self.constants)], self.factors)
        tables = {}
        for belief, table in zip(self.beliefs, results[len(self.constants) :], strict=True):
            scope = schedule.scopes[belief]
            for node in scope:
                tables[node_of(node)] = (
                    wide.contract([table], [scope], node, schedule.sizes, np.add).normalised()[0].floats()
                )
        return Posteriors(tables, log_evidence)


def _backward_pass(schedule: Schedule, wanted: set[Symbol]) -> list[int]:
    """Add the steps that give each wanted node's posterior, where it was summed out. Returns the tables that hold them."""
    scopes, first = schedule.scopes, schedule.first_result
    forward = []
    leads_to_wanted = set()
    for result, (inputs, nodes, _, how) in enumerate(schedule.steps, first):
        summed = [node for node in nodes if node in wanted and node not in scopes[result]]
        if summed or not leads_to_wanted.isdisjoint(inputs):
            leads_to_wanted.add(result)
            forward.append((result, inputs, summed, isinstance(how, str)))
    beliefs = []
    messages: dict[int, list[int]] = {}
    for result, inputs, summed, is_small in reversed(forward):
        around = [*inputs, *messages.get(result, ())]
        for table in inputs:
            if table in leads_to_wanted or (summed and not is_small and table == inputs[0]):
                others = [other for other in around if other != table]
                # With nothing to sum out, a table is its own message.
                is_ready = len(others) < 2 and all(node in scopes[table] for other in others for node in scopes[other])
                messages[table] = others if is_ready else [schedule.contract(others, scopes[table])]
        if summed:
            beliefs.append(schedule.contract(around if is_small else [inputs[0], *messages[inputs[0]]], summed))
    return beliefs


def _sums_by_axis(table: Array) -> Array:
    """The table summed down to its first axis, then to its second, and so on, end to end."""
    if table.ndim == 1:
        return table
    if table.size * sum(table.shape) <= _MOST_SUMMING_CELLS:
        sums: Array = table.ravel().dot(_summing_matrix(table.shape))
        return sums
    half = table.ndim // 2
    matrix = table.reshape(math.prod(table.shape[:half]), -1)
    halves = matrix.sum(axis=1).reshape(table.shape[:half]), matrix.sum(axis=0).reshape(table.shape[half:])
    return np.concatenate([_sums_by_axis(part) for part in halves])


@functools.lru_cache(maxsize=512)
def _summing_matrix(shape: tuple[int, ...]) -> Array:
    states = np.indices(shape).reshape(len(shape), -1, 1)
    return np.hstack([state == np.arange(size) for state, size in zip(states, shape, strict=True)], dtype=np.float64)


class MarginalsPlan:
    """`strategy` is what the price chose.

    `cliques`: one sweep over the network's clique tree. `tree`: one sweep over the CPTs. `pruned`: a sweep for each
    leaf, over its ancestors and those of the evidence, so that the parents of different leaves never share a table.
    """

    __slots__ = ("_conditions", "_limits", "_network", "_sweeps", "_targets", "price", "strategy")

    def __init__(
        self,
        network: Network,
        targets: Sequence[int] | None,
        conditions: Conditions,
        limits: Limits = DEFAULT_LIMITS,
        strategy: MarginalsStrategy | None = None,
    ) -> None:
        self._network, self._conditions, self._limits = network, conditions, limits
        self._targets = range(len(network)) if targets is None else targets
        effort = Effort(limits)
        effort.spend(_NODE_COST * len(self._targets))
        self.strategy, self._sweeps = self._choose(prepared(network, effort), strategy, effort)
        count, states = len(self._targets), sum(map(network.sizes.__getitem__, self._targets))
        self.price = Price(
            sum([sweep.price.cost for sweep in self._sweeps]) + _NODE_COST * count + _STATE_COST * states,
            max([sweep.price.peak_bytes for sweep in self._sweeps]) + _NODE_BYTES * count + _STATE_BYTES * states,
        )
        limits.require_price(self.price, ADVICE)

    def _choose(
        self, ready: Prepared, forced: MarginalsStrategy | None, effort: Effort
    ) -> tuple[MarginalsStrategy, list[_Sweep]]:
        network, targets, conditions = self._network, self._targets, self._conditions
        if forced in (None, "cliques") and ready.cliques and not conditions.do:
            return "cliques", [_Sweep(network, ready, ready.cliques, targets, conditions, effort)]
        if forced == "cliques":
            raise TooExpensive("Only a small network has a clique tree, and do changes it. Choose another strategy.")
        if forced == "pruned":
            return "pruned", self._pruned(ready, effort, math.inf)
        tree = _Sweep(network, ready, ready.cpts, targets, conditions, effort)
        if not forced and tree.price.cost > 60_000 * len(tree.factors.nodes):
            pruned = self._pruned(ready, effort, tree.price.cost)
            if pruned:
                return "pruned", pruned
        return "tree", [tree]

    def _pruned(self, ready: Prepared, effort: Effort, most_cost: float) -> list[_Sweep]:
        """No sweeps if they would cost more than `most_cost`."""
        network, conditions = self._network, self._conditions
        waiting = set(self._targets).difference(conditions.evidence, conditions.do)
        sweeps, cost = [], 0
        for leaf in reversed(network.topological_order):
            if leaf in waiting:
                reached = ancestors(
                    network.parents, [leaf, *conditions.evidence, *conditions.likelihood], conditions.do
                )
                targets = [node for node in reached if node in waiting]
                waiting.difference_update(targets)
                sweeps.append(_Sweep(network, ready, ready.cpts, targets, conditions, effort))
                cost += sweeps[-1].price.cost
                if cost > most_cost:
                    return []
        return sweeps or [_Sweep(network, ready, ready.cpts, (), conditions, effort)]

    def run(self) -> Posteriors:
        found: dict[int, Array] = {}
        for sweep in self._sweeps:
            posteriors = sweep.run(self._limits)
            found |= posteriors.tables
        fixed, sizes = self._sweeps[0].factors.fixed, self._network.sizes
        tables = {
            node: found[node] if node in found else _certain(sizes[node], fixed.get(node, 0)) for node in self._targets
        }
        is_given = self._conditions.evidence or self._conditions.likelihood
        return Posteriors(tables, posteriors.log_evidence if is_given else 0.0)


def _certain(size: int, state: int) -> Array:
    table = np.zeros(size)
    table[state] = 1
    return table
