"""A list of steps, each of which multiplies a few tables and sums some nodes out, and its price.

Tables are numbered: first those that the schedule starts from, then the result of each step. Writing a schedule
looks at scopes and sizes alone.
"""

import math
from collections.abc import Collection, Iterable, Sequence

from bayeshall.bayes.engine import wide
from bayeshall.bayes.engine.effort import Effort
from bayeshall.bayes.engine.matrices import MatrixProduct
from bayeshall.bayes.engine.pairing import MOST_EINSUM_WORK, STEP_COST, in_pairs
from bayeshall.bayes.engine.scopes import LABELS, Scope, Sizes, Symbol
from bayeshall.limits import Price

# The inputs; an einsum formula or a matrix product; all the inputs' nodes; the cells of their product; the cost.
Step = tuple[Sequence[int], str | MatrixProduct, Scope, int, int]
Spent = dict[int, list[int]]

# Small steps go to einsum whole. In a schedule that runs only once, so do those whose pairing would not repay itself.
_MOST_EINSUM_WORK_ONCE = 20_000
_MOST_INPUTS = 8
_MOST_PAIRED = 24

_PAIRING_COST = 700

_CELL_BYTES = 16  # of a wide number, the larger kind
_TABLE_BYTES = 1_500
_SLICE_BYTES = 8 * _CELL_BYTES * wide.SLICE_CELLS
_WORTH_FREEING = 2**12
# A schedule that reads and writes no more cells than this is not worth a closer look at its memory.
_FEW_CELLS = 250_000


class Schedule:
    __slots__ = ("_is_kept", "_most_einsum_work", "cells", "cost", "effort", "first_result", "scopes", "sizes", "steps")

    def __init__(self, scopes: Sequence[Scope], sizes: Sizes, effort: Effort, is_kept: bool = False) -> None:
        self.scopes = list(scopes)
        self.first_result = len(scopes)
        self.sizes = sizes
        self.effort = effort
        self.steps: list[Step] = []
        self.cost = 0
        self.cells = 0  # in the products of all the steps
        self._is_kept = is_kept
        self._most_einsum_work = MOST_EINSUM_WORK if is_kept else _MOST_EINSUM_WORK_ONCE

    def size(self, scope: Iterable[Symbol]) -> int:
        return math.prod(map(self.sizes.__getitem__, scope))

    def all_results(self) -> range:
        return range(self.first_result, len(self.scopes))

    def step_of(self, result: int) -> Step:
        return self.steps[result - self.first_result]

    def contract(self, inputs: Sequence[int], kept: Collection[Symbol]) -> int:
        """Add steps that multiply `inputs` and sum out every node not in `kept`. Returns the number of the result."""
        scopes = [self.scopes[table] for table in inputs]
        nodes = "".join(dict.fromkeys("".join(scopes)))
        return self.add(inputs, scopes, nodes, "".join([node for node in kept if node in nodes]))

    def add(self, inputs: Sequence[int], scopes: Sequence[Scope], nodes: Scope, kept: Scope) -> int:
        """`contract`, for a caller that has the inputs' `scopes` and all their `nodes` at hand."""
        if len(inputs) > _MOST_INPUTS and len(fewer := self._fewer(inputs)) < len(inputs):
            return self.contract(fewer, kept)
        shape = tuple(map(self.sizes.__getitem__, nodes))
        cells = math.prod(shape)
        work = cells * len(inputs)
        labels = LABELS[: len(nodes)]
        formula = f"{','.join(scopes)}->{kept}".translate(str.maketrans(nodes, labels))
        if len(inputs) == 1 or (work <= self._most_einsum_work and len(inputs) <= _MOST_INPUTS):
            cost = STEP_COST + 2 * work
            self.steps.append((inputs, formula, nodes, cells, cost))
            self.scopes.append(kept)
            self.cost += cost
            self.cells += cells
        else:
            self.effort.spend(_PAIRING_COST * len(inputs) * (len(inputs) + len(nodes)))
            numbers, symbols = list(inputs), str.maketrans(labels, nodes)
            for pair, how, its_nodes, cells, cost, scope in in_pairs(formula, shape):
                self.steps.append(([numbers[table] for table in pair], how, its_nodes.translate(symbols), cells, cost))
                numbers.append(len(self.scopes))
                self.scopes.append(scope.translate(symbols))
                self.cost += cost
                self.cells += cells
        return len(self.scopes) - 1

    def _fewer(self, inputs: Sequence[int]) -> list[int]:
        """Multiply tables of the same scope, or else any, so that the thousands around a hub take linear time."""
        alike: dict[Scope, list[int]] = {}
        for table in inputs:
            alike.setdefault(self.scopes[table], []).append(table)
        runs = list(alike.values())
        if len(runs) == len(inputs) > _MOST_PAIRED:
            runs = [sorted(inputs, key=self.scopes.__getitem__)]
        groups = [run[start : start + _MOST_INPUTS] for run in runs for start in range(0, len(run), _MOST_INPUTS)]
        self.effort.spend(STEP_COST * len(groups))
        return [self._product(group) if group[1:] else group[0] for group in groups]

    def _product(self, inputs: Sequence[int]) -> int:
        return self.contract(inputs, dict.fromkeys("".join([self.scopes[table] for table in inputs])))

    def price(self, spent: Spent) -> Price:
        """The cost of a run, and its memory in plain or wide numbers, whichever is more."""
        overhead = _TABLE_BYTES * len(self.scopes) + min(_SLICE_BYTES, 8 * _CELL_BYTES * self.cells)
        if not self._is_kept and (cell_cost := self._cell_cost()) <= _FEW_CELLS:
            # Each cell that a step reads or writes adds at least 1 to its cost.
            return Price(self.cost, overhead + 2 * _CELL_BYTES * cell_cost)
        size_of = self.sizes.__getitem__
        cells = [math.prod(map(size_of, scope)) for scope in self.scopes]
        cells_of = cells.__getitem__
        live = sum(cells[: self.first_result])
        peak = 2 * live
        for result, step in enumerate(self.steps, self.first_result):
            live += cells[result]
            if step[3] > _WORTH_FREEING:
                # A matrix product copies its inputs, in plain numbers.
                peak = max(peak, live + cells[result] + sum(map(cells_of, step[0])) // 2)
                live -= sum(map(cells_of, spent.get(result, ())))
        return Price(self.cost, overhead + _CELL_BYTES * max(peak, live))

    def _cell_cost(self) -> int:
        return self.cost - STEP_COST * len(self.steps)

    def spent(self, kept: Collection[int]) -> Spent:
        """The inputs of large steps that can be freed after them, by the number of the step's result."""
        spent: Spent = {}
        if self._cell_cost() > _FEW_CELLS:
            needed = set(kept)
            for result in reversed(self.all_results()):
                inputs, _, _, cells, _ = self.steps[result - self.first_result]
                if cells > _WORTH_FREEING:
                    spent[result] = [table for table in inputs if table not in needed]
                needed.update(inputs)
        return spent
