"""A schedule is a list of steps, written before any number is touched.

The size of a factor follows from its scope, so a schedule's time and memory are known in advance, and a question that
is too large can be refused at once. Every strategy is a way of writing a schedule.
"""

import math
from collections.abc import Collection, Iterable, Sequence

from bayeshall.bayes.engine import costs
from bayeshall.bayes.engine.factors import Scope, Sizes, Symbol
from bayeshall.bayes.engine.steps import LABELS, Step, in_pairs

_FORMULA_CHARACTERS = ",->" + LABELS
_MOST_INPUTS = 8  # of one einsum call
_MOST_PAIRED = 24  # pairing takes quadratic time


class Schedule:
    def __init__(self, scopes: Sequence[Scope], sizes: Sizes, budget: costs.Budget, is_reused: bool = False) -> None:
        self.scopes, self.sizes, self.budget = list(scopes), sizes, budget
        self.first_result = len(scopes)
        self.remaining: Sequence[int] = range(len(scopes))  # the factors that elimination has not used up
        self.steps: list[Step] = []
        self.cost = self.cells = 0  # of all the steps
        self._einsum_work = costs.EINSUM_WORK if is_reused else costs.EINSUM_WORK_ONCE

    def size(self, scope: Iterable[Symbol]) -> int:
        return math.prod(map(self.sizes.__getitem__, scope))

    def contract(self, inputs: Sequence[int], kept: Iterable[Symbol] | None = None) -> int:
        """Add steps that multiply `inputs` and sum out all but `kept`, if given. Returns the number of the result."""
        scopes = list(map(self.scopes.__getitem__, inputs))
        nodes = "".join(dict.fromkeys("".join(scopes)))
        return self.add(inputs, scopes, nodes, nodes if kept is None else "".join(filter(nodes.__contains__, kept)))

    def add(self, inputs: Sequence[int], scopes: Sequence[Scope], nodes: Scope, kept: Scope) -> int:
        """`contract`, for a caller that has the inputs' `scopes` and all their `nodes` at hand."""
        count = len(inputs)
        if count > _MOST_INPUTS and len(fewer := self._fewer(inputs)) < count:
            return self.contract(fewer, kept)
        # The punctuation maps to itself, since `translate` is slow on a character that is not in its table.
        symbols, labels = ",->" + nodes, _FORMULA_CHARACTERS[: 3 + len(nodes)]
        formula = f"{','.join(scopes)}->{kept}".translate(str.maketrans(symbols, labels))
        result, cells = len(self.scopes), math.prod(map(self.sizes.__getitem__, nodes))
        if count == 1 or (cells * count <= self._einsum_work and count <= _MOST_INPUTS):
            self._append(Step(inputs, result, formula, nodes, kept, cells, costs.STEP + 2 * cells * count))
            return result
        self.budget.spend(costs.PLAN_PAIR * count * (count + len(nodes)))
        numbers, back = list(inputs), str.maketrans(labels, symbols)
        for step in in_pairs(formula, tuple(map(self.sizes.__getitem__, nodes))):
            pair, nodes, kept = (
                [numbers[at] for at in step.inputs],
                step.nodes.translate(back),
                step.scope.translate(back),
            )
            numbers.append(len(self.scopes))
            self._append(Step(pair, numbers[-1], step.method, nodes, kept, step.cells, step.cost))
        return numbers[-1]

    def _append(self, step: Step) -> None:
        self.steps.append(step)
        self.scopes.append(step.scope)
        self.cost += step.cost
        self.cells += step.cells

    def _fewer(self, inputs: Sequence[int]) -> list[int]:
        """Multiply factors of one scope, or else any, so that a node with thousands of children takes linear time."""
        alike: dict[Scope, list[int]] = {}
        for factor in inputs:
            alike.setdefault(self.scopes[factor], []).append(factor)
        runs = list(alike.values())
        if len(runs) == len(inputs) > _MOST_PAIRED:
            runs = [sorted(inputs, key=self.scopes.__getitem__)]
        groups = [run[start : start + _MOST_INPUTS] for run in runs for start in range(0, len(run), _MOST_INPUTS)]
        self.budget.spend(costs.STEP * len(groups))
        return [self.contract(group) if group[1:] else group[0] for group in groups]

    def overhead(self) -> int:
        """The bytes of a run besides the cells of its factors."""
        return costs.FACTOR_BYTES * len(self.scopes) + 8 * costs.CELL_BYTES * min(costs.SLICE_CELLS, self.cells)

    def finish(self, results: Collection[int]) -> int:
        """Have large steps free the factors that are no longer needed. Returns the most bytes of a run, wide or not."""
        cell_work = self.cost - costs.STEP * len(self.steps)
        overhead = self.overhead()
        if cell_work <= costs.WORTH_TRACKING_MEMORY:
            # Each cell that a step reads or writes adds at least 1 to its cost.
            return overhead + 2 * costs.CELL_BYTES * cell_work
        needed = set(results)
        for step in reversed(self.steps):
            if step.cells > costs.WORTH_FREEING:
                step.frees = [factor for factor in step.inputs if factor not in needed]
            needed.update(step.inputs)
        cells = list(map(self.size, self.scopes))
        live = sum(cells[: self.first_result])
        peak = 2 * live
        for step in self.steps:
            live += cells[step.result]
            if step.cells > costs.WORTH_FREEING:
                # A matrix product copies its inputs, in plain floats, which are half the size.
                peak = max(peak, live + cells[step.result] + sum(map(cells.__getitem__, step.inputs)) // 2)
                live -= sum(map(cells.__getitem__, step.frees))
        return overhead + costs.CELL_BYTES * max(peak, live)
