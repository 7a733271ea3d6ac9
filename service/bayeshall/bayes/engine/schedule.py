"""A list of steps, each of which multiplies a few tables and sums some nodes out, and its price.

Tables are numbered: first those that the schedule starts from, then the result of each step. Writing a schedule
looks at scopes and sizes alone.
"""

import bisect
import math
import string
from collections.abc import Collection, Iterable, Sequence

from bayeshall.bayes.engine import wide
from bayeshall.bayes.engine.effort import Effort
from bayeshall.bayes.engine.matrices import MatrixProduct, matrix_product
from bayeshall.bayes.engine.scopes import Scope, Sizes, Symbol
from bayeshall.limits import Price

# The inputs; an einsum formula or a matrix product; all the inputs' nodes; the cells of their product; the cost.
Step = tuple[Sequence[int], str | MatrixProduct, Scope, int, int]

# einsum is the quickest to plan and the slowest for each cell, so it takes the small steps: up to so many cells times
# inputs in a schedule that runs once, and in one that is kept.
_MOST_EINSUM_WORK = 16_000
_MOST_EINSUM_WORK_IF_KEPT = 2_000
_MOST_INPUTS = 8
_MOST_PARTNERS = 12
_LABELS = string.ascii_letters

STEP_COST = 5_000
_PAIRING_COST = 1_500
_WIDE_CELL_COST = 12

_CELL_BYTES = 16  # of a wide number, the larger kind
_TABLE_BYTES = 1_500
_SLICE_BYTES = 8 * _CELL_BYTES * wide.SLICE_CELLS
_WORTH_FREEING = 2**16


class Schedule:
    __slots__ = ("_most_einsum_work", "cells", "cost", "effort", "first_result", "scopes", "sizes", "steps")

    def __init__(self, scopes: Sequence[Scope], sizes: Sizes, effort: Effort, is_kept: bool = False) -> None:
        self.scopes = list(scopes)
        self.first_result = len(scopes)
        self.sizes = sizes
        self.effort = effort
        self.steps: list[Step] = []
        self.cost = 0
        self.cells = 0  # in the products of all the steps
        self._most_einsum_work = _MOST_EINSUM_WORK_IF_KEPT if is_kept else _MOST_EINSUM_WORK

    def size(self, scope: Iterable[Symbol]) -> int:
        return math.prod(map(self.sizes.__getitem__, scope))

    def step_of(self, result: int) -> Step:
        return self.steps[result - self.first_result]

    def contract(self, inputs: Sequence[int], kept: Collection[Symbol]) -> int:
        """Add steps that multiply `inputs` and sum out every node not in `kept`. Returns the number of the result."""
        scopes = [self.scopes[table] for table in inputs]
        nodes = "".join(dict.fromkeys("".join(scopes)))
        return self.add(inputs, scopes, nodes, "".join([node for node in kept if node in nodes]))

    def add(self, inputs: Sequence[int], scopes: Sequence[Scope], nodes: Scope, kept: Scope) -> int:
        """`contract`, for a caller that has the inputs' `scopes` and all their `nodes` at hand."""
        cells = math.prod(map(self.sizes.__getitem__, nodes))
        work = cells * len(inputs)
        if len(inputs) > _MOST_INPUTS:
            return self._in_pairs(self._merge_alike(inputs), kept)
        if work > self._most_einsum_work and len(inputs) > 1:
            return self._in_pairs(inputs, kept)
        # A step with more nodes than there are labels is past any price that can be paid.
        formula = f"{','.join(scopes)}->{kept}".translate(str.maketrans(nodes[:52], _LABELS[: len(nodes)]))
        cost = STEP_COST + 2 * work
        self.steps.append((inputs, formula, nodes, cells, cost))
        self.scopes.append(kept)
        self.cost += cost
        self.cells += cells
        return len(self.scopes) - 1

    def _merge_alike(self, inputs: Sequence[int]) -> list[int]:
        """One table for each scope, so that the thousands of tables around a hub are cheap to pair up."""
        alike: dict[Scope, list[int]] = {}
        for table in inputs:
            alike.setdefault(self.scopes[table], []).append(table)
        for scope, tables in alike.items():
            while len(tables) > 1:
                self.effort.spend(STEP_COST * len(tables) // _MOST_INPUTS)
                groups = [tables[start : start + _MOST_INPUTS] for start in range(0, len(tables), _MOST_INPUTS)]
                tables[:] = [self.contract(group, scope) if group[1:] else group[0] for group in groups]
        return [tables[0] for tables in alike.values()]

    def _in_pairs(self, inputs: Sequence[int], kept: Scope) -> int:
        """Multiply the smallest table into the partner that grows least, until one is left."""
        scopes, size = self.scopes, self.size
        holders = dict.fromkeys(kept, 1)
        for table in inputs:
            for node in scopes[table]:
                holders[node] = holders.get(node, 0) + 1
        waiting = []
        for table in inputs:
            needed = [node for node in scopes[table] if holders[node] > 1]
            reduced = table if len(needed) == len(scopes[table]) else self.contract([table], needed)
            waiting.append((size(needed), reduced))
        waiting.sort()
        while len(waiting) > 1:
            small = waiting.pop(0)[1]
            own = scopes[small]
            options = []
            for place, (cells, large) in enumerate(waiting[:_MOST_PARTNERS]):
                other = scopes[large]
                nodes = "".join([node for node in own if node not in other]) + other
                scope = "".join([node for node in nodes if holders[node] > 2 or node not in own or node not in other])
                options.append((size(scope) - cells, place, nodes, scope))
            self.effort.spend(STEP_COST + _PAIRING_COST * len(options))
            growth, place, nodes, scope = min(options)
            cells, large = waiting.pop(place)
            for node in own:
                holders[node] -= node in scopes[large]
            bisect.insort(waiting, (cells + growth, self._pair(small, large, nodes, scope)))
        return waiting[0][1]

    def _pair(self, small: int, large: int, nodes: Scope, kept: Scope) -> int:
        scopes = self.scopes[small], self.scopes[large]
        cells = self.size(nodes)
        if 2 * cells <= min(self._most_einsum_work, _MOST_EINSUM_WORK // 3):
            return self.add((small, large), scopes, nodes, kept)
        product, scope = matrix_product(*scopes, kept, self.sizes)
        cost = 2 * STEP_COST + product.cost
        self.steps.append(((small, large), product, nodes, cells, cost))
        self.scopes.append(scope)
        self.cost += cost
        self.cells += cells
        return len(self.scopes) - 1

    def price(self, results: Collection[int]) -> Price:
        """The cost of a run that keeps `results`, and its memory in plain or wide numbers, whichever is more."""
        overhead = _TABLE_BYTES * len(self.scopes)
        if self.cells <= _WORTH_FREEING:
            # Each input of a step is at most as large as the step's product, and so is its result.
            return Price(self.cost, overhead + (_MOST_INPUTS + 8) * _CELL_BYTES * self.cells)
        cells = [self.size(scope) for scope in self.scopes]
        live = sum(cells[: self.first_result])
        peak = 2 * live
        for result, spent in enumerate(self.spent_after_each_step(results), self.first_result):
            live += cells[result]
            # A matrix product copies its inputs, in plain numbers.
            peak = max(peak, live + cells[result] + sum([cells[table] for table in self.step_of(result)[0]]) // 2)
            live -= sum([cells[table] for table in spent])
        return Price(self.cost, overhead + _SLICE_BYTES + _CELL_BYTES * peak)

    def wide_cost(self) -> int:
        return wide.CALL_COST * len(self.steps) + STEP_COST * self.first_result + _WIDE_CELL_COST * self.cells

    def spent_after_each_step(self, results: Collection[int]) -> list[list[int]]:
        """The tables that can be freed. A small schedule frees none: they are not worth the looking for."""
        if self.cells <= _WORTH_FREEING:
            return [[]] * len(self.steps)
        last_use = {table: place for place, step in enumerate(self.steps) for table in step[0]}
        for table in results:
            last_use.pop(table, None)
        spent: list[list[int]] = [[] for _ in self.steps]
        for table, place in last_use.items():
            spent[place].append(table)
        return spent
