"""Every node's posterior at once: variable elimination, and then the same steps backwards.

Going back, each table is sent the product of all the *other* tables, summed down to its own nodes. A step's inputs
times that message are the posterior of the nodes that it summed out: a belief. Nothing is divided, so zeros need no
care.
"""

import functools
import itertools
import math
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from bayeshall.bayes.engine.pairing import STEP_COST
from bayeshall.bayes.engine.program import SAFE, Program
from bayeshall.bayes.engine.schedule import Schedule
from bayeshall.bayes.engine.scopes import Symbol, node_of
from bayeshall.bayes.engine.wide import Wide, log_product
from bayeshall.bayes.network import Array

_MOST_SUMMING_CELLS = 8_192


@dataclass(slots=True, eq=False)
class Posteriors:
    tables: dict[int, Array]
    log_evidence: float


class Sweep:
    """Adds the backward pass for the `wanted` nodes to a schedule that has summed everything down to `constants`."""

    __slots__ = ("_sizes", "_slices", "_starts", "beliefs", "constants", "program")

    def __init__(self, schedule: Schedule, constants: list[int], wanted: Container[Symbol]) -> None:
        self.constants = constants
        self.beliefs = _backward_pass(schedule, wanted)
        self.program = Program(schedule, constants + self.beliefs)
        symbols = "".join([schedule.scopes[belief] for belief in self.beliefs])
        sizes = [schedule.sizes[symbol] for symbol in symbols]
        starts = [0, *itertools.accumulate(sizes)]
        self._sizes, self._starts = np.array(sizes), np.array(starts[:-1])
        self._slices = dict(zip(map(node_of, symbols), map(slice, starts, starts[1:]), strict=True))

    def read(self, results: Sequence[Array], observed: Iterable[int] = ()) -> Posteriors | None:
        """The posteriors in the program's `results`, or None if they may have underflowed."""
        constants = list(map(float, results[: len(self.constants)]))
        least = min(constants, default=1.0)
        if least < SAFE:
            return None
        sums = _sums(results[len(constants) :])
        values = sums.tolist()
        # The zeros of an observed node are true ones, and so no cause for doubt.
        for node in observed:
            if place := self._slices.get(node):
                values[place] = [least] * (place.stop - place.start)
        if values and not self.program.is_precise(values, least):
            return None
        return Posteriors(self._by_node(sums), math.fsum(map(math.log, constants)))

    def read_wide(self, results: Sequence[Wide]) -> Posteriors | None:
        """The same from a run in wide numbers, or None if the evidence is impossible."""
        log_evidence = log_product(results[: len(self.constants)])
        if log_evidence == -math.inf:
            return None
        sums = _sums([belief.scaled()[0] for belief in results[len(self.constants) :]])
        return Posteriors(self._by_node(sums), log_evidence)

    def _by_node(self, sums: Array) -> dict[int, Array]:
        if self.beliefs:
            sums /= np.add.reduceat(sums, self._starts).repeat(self._sizes)
        return {node: sums[place] for node, place in self._slices.items()}


def _backward_pass(schedule: Schedule, wanted: Container[Symbol]) -> list[int]:
    scopes = schedule.scopes
    summed_by: dict[int, list[Symbol]] = {}  # each step that is, or comes after, one that sums out a wanted node
    for result, (inputs, _, nodes, _, _) in enumerate(schedule.steps, schedule.first_result):
        summed = [node for node in nodes if node in wanted and node not in scopes[result]]
        if summed or not summed_by.keys().isdisjoint(inputs):
            summed_by[result] = summed
    schedule.effort.spend(3 * STEP_COST * len(summed_by))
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


def _sums(beliefs: Sequence[Array]) -> Array:
    return np.concatenate([_sums_by_axis(belief) for belief in beliefs]) if beliefs else np.empty(0)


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
