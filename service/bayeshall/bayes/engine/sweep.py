"""Every node's posterior at once: variable elimination, and then the same steps backwards.

Going back, each table is sent the product of all the *other* tables, summed down to its own nodes. A step's inputs
times that message are the posterior of the nodes that it summed out: a belief. Nothing is divided, so zeros need no
care.
"""

import functools
import itertools
import math
from collections.abc import Container, Sequence
from dataclasses import dataclass

import numpy as np

from bayeshall.bayes.engine import wide
from bayeshall.bayes.engine.running import SAFE, is_precise, run_wide
from bayeshall.bayes.engine.schedule import STEP_COST, Schedule
from bayeshall.bayes.engine.scopes import Symbol, node_of
from bayeshall.bayes.engine.wide import Wide
from bayeshall.bayes.network import Array
from bayeshall.limits import Limits

_MOST_SUMMING_CELLS = 8_192


@dataclass(slots=True, eq=False)
class Posteriors:
    tables: dict[int, Array]
    log_evidence: float


class Sweep:
    """Adds the backward pass for the `wanted` nodes to a schedule that has summed everything down to `constants`."""

    __slots__ = ("_nodes", "_sizes", "_slices", "_starts", "beliefs", "constants", "results", "schedule")

    def __init__(self, schedule: Schedule, constants: list[int], wanted: Container[Symbol]) -> None:
        self.schedule, self.constants = schedule, constants
        self.beliefs = _backward_pass(schedule, wanted)
        self.results = constants + self.beliefs
        symbols = "".join([schedule.scopes[belief] for belief in self.beliefs])
        sizes = [schedule.sizes[symbol] for symbol in symbols]
        starts = [0, *itertools.accumulate(sizes)]
        self._nodes = list(map(node_of, symbols))
        self._sizes, self._starts = np.array(sizes), np.array(starts[:-1])
        self._slices = list(map(slice, starts, starts[1:]))

    def read(self, results: Sequence[Array]) -> Posteriors | None:
        """The posteriors in the tables numbered `self.results`, or None if they may have underflowed."""
        constants = list(map(float, results[: len(self.constants)]))
        least = min(constants, default=1.0)
        if least < SAFE:
            return None
        tables = {}
        if self.beliefs:
            sums = np.concatenate([sums_by_axis(belief) for belief in results[len(constants) :]])
            if not is_precise(sums.tolist(), least, self.schedule):
                return None
            sums /= np.add.reduceat(sums, self._starts).repeat(self._sizes)
            tables = dict(zip(self._nodes, map(sums.__getitem__, self._slices), strict=True))
        return Posteriors(tables, math.fsum(map(math.log, constants)))

    def run_wide(
        self, sources: Sequence[Array], wanted: Container[int], limits: Limits
    ) -> tuple[dict[int, Wide], float]:
        """The posterior of each wanted node, and the log of the evidence. No posteriors if that is impossible."""
        schedule = self.schedule
        limits.require("max_query_cost", wide.CALL_COST * len(self._nodes), "The cost of this query")
        results = run_wide(schedule, sources, self.results, limits)
        log_evidence = wide.log_product(results[: len(self.constants)])
        tables = {}
        for belief, table in zip(self.beliefs, results[len(self.constants) :], strict=True):
            for symbol in schedule.scopes[belief]:
                if node_of(symbol) in wanted and log_evidence > -math.inf:
                    sums = wide.contract([table], [schedule.scopes[belief]], symbol, schedule.sizes, np.add)
                    tables[node_of(symbol)] = sums.normalised()[0]
        return tables, log_evidence


def _backward_pass(schedule: Schedule, wanted: Container[Symbol]) -> list[int]:
    scopes = schedule.scopes
    summed_by: dict[int, list[Symbol]] = {}  # each step that is, or comes after, one that sums out a wanted node
    for result, (inputs, _, nodes, _, _) in enumerate(schedule.steps, schedule.first_result):
        summed = [node for node in nodes if node in wanted and node not in scopes[result]]
        if summed or not summed_by.keys().isdisjoint(inputs):
            summed_by[result] = summed
    schedule.effort.spend(2 * STEP_COST * len(summed_by))
    beliefs = []
    messages: dict[int, list[int]] = {}
    for result, summed in reversed(summed_by.items()):
        inputs, how, _, _, _ = schedule.step_of(result)
        around = [*inputs, *messages.get(result, ())]
        # Both inputs of a matrix product hold all that it sums out, so the smaller one gives the belief cheaply.
        by_smaller = summed and not isinstance(how, str)
        for table in inputs:
            if table in summed_by or (by_smaller and table == inputs[0]):
                others = [other for other in around if other != table]
                is_ready = not others or (len(others) == 1 and set(scopes[table]).issuperset(scopes[others[0]]))
                messages[table] = others if is_ready else [schedule.contract(others, scopes[table])]
        if summed:
            beliefs.append(schedule.contract([inputs[0], *messages[inputs[0]]] if by_smaller else around, summed))
    return beliefs


def sums_by_axis(table: Array) -> Array:
    """The table summed down to its first axis, then to its second, and so on, end to end."""
    if table.ndim == 1:
        return table
    if table.size * sum(table.shape) <= _MOST_SUMMING_CELLS:
        sums: Array = table.ravel().dot(_summing_matrix(table.shape))
        return sums
    half = table.ndim // 2
    matrix = table.reshape(math.prod(table.shape[:half]), -1)
    halves = matrix.sum(axis=1).reshape(table.shape[:half]), matrix.sum(axis=0).reshape(table.shape[half:])
    return np.concatenate([sums_by_axis(part) for part in halves])


@functools.lru_cache(maxsize=512)
def _summing_matrix(shape: tuple[int, ...]) -> Array:
    states = np.indices(shape).reshape(len(shape), -1, 1)
    return np.hstack([state == np.arange(size) for state, size in zip(states, shape, strict=True)], dtype=np.float64)
