"""A list of steps, each of which multiplies a few tables and sums some nodes out; its price; and how it runs.

Tables are numbered: first those that the schedule starts from, then the result of each step. Writing a schedule
looks at scopes and sizes alone.
"""

import bisect
import math
import string
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from bayeshall.bayes.engine import wide
from bayeshall.bayes.engine.effort import Effort
from bayeshall.bayes.engine.matrices import MatrixProduct, matrix_product
from bayeshall.bayes.engine.scopes import Scope, Sizes
from bayeshall.bayes.engine.wide import Wide
from bayeshall.bayes.network import Array
from bayeshall.limits import Price

# The inputs; all their nodes; the cells of their product; an einsum formula or a matrix product.
Step = tuple[Sequence[int], Scope, int, str | MatrixProduct]

# einsum is the quickest to set up and the slowest for each cell, so it takes the small steps.
_MOST_EINSUM_CELLS = 1_500
_MOST_INPUTS = 8
_LABELS = string.ascii_letters

_STEP_COST = 5_000
_PAIRING_COST = 2_000
_WIDE_STEP_COST = 40_000
_WIDE_CELL_COST = 12

_CELL_BYTES = 16  # of a wide number, the larger kind
_TABLE_BYTES = 1_200
_SLICE_BYTES = 8 * _CELL_BYTES * wide.SLICE_CELLS
_WORTH_FREEING = 2**16


class Schedule:
    __slots__ = ("cells", "cost", "effort", "first_result", "scopes", "sizes", "steps")

    def __init__(self, scopes: Sequence[Scope], sizes: Sizes, effort: Effort) -> None:
        self.scopes = list(scopes)
        self.first_result = len(scopes)
        self.sizes = sizes
        self.effort = effort
        self.steps: list[Step] = []
        self.cost = 0
        self.cells = 0  # in the products of all the steps

    def size(self, scope: Collection[str]) -> int:
        return math.prod(map(self.sizes.__getitem__, scope))

    def contract(self, inputs: Sequence[int], kept: Collection[str]) -> int:
        """Add steps that multiply `inputs` and sum out every node not in `kept`. Returns the number of the result."""
        scopes = [self.scopes[table] for table in inputs]
        nodes = "".join(sorted(set("".join(scopes)))) if len(scopes) > 1 else scopes[0]
        cells = math.prod(map(self.sizes.__getitem__, nodes))
        if len(inputs) > _MOST_INPUTS or (cells > _MOST_EINSUM_CELLS and len(inputs) > 1):
            return self._in_pairs(self._merge_alike(inputs), kept)
        scope = "".join([node for node in nodes if node in kept])
        formula = f"{','.join(scopes)}->{scope}"
        # A step with more nodes than there are labels is past any price that can be paid.
        formula = formula.translate(str.maketrans(nodes[:52], _LABELS[: len(nodes)]))
        self.steps.append((inputs, nodes, cells, formula))
        self.scopes.append(scope)
        self.cost += _STEP_COST + 2 * cells * len(inputs)
        self.cells += cells
        return len(self.scopes) - 1

    def _merge_alike(self, inputs: Sequence[int]) -> list[int]:
        """One table for each scope, so that the thousands of tables around a hub are cheap to pair up."""
        alike: dict[Scope, list[int]] = {}
        for table in inputs:
            alike.setdefault(self.scopes[table], []).append(table)
        for scope, tables in alike.items():
            while len(tables) > 1 and self.size(scope) <= _MOST_EINSUM_CELLS:
                self.effort.spend(_STEP_COST * len(tables) // _MOST_INPUTS)
                starts = range(0, len(tables), _MOST_INPUTS)
                tables[:] = [self.contract(tables[start : start + _MOST_INPUTS], scope) for start in starts]
        return [table for tables in alike.values() for table in tables]

    def _in_pairs(self, inputs: Sequence[int], kept: Collection[str]) -> int:
        """Multiply the smallest table into the partner that grows least, until one is left."""
        scopes, size = self.scopes, self.size
        holders: dict[str, int] = {}
        for table in inputs:
            for node in scopes[table]:
                holders[node] = holders.get(node, 0) + 1
        waiting = []
        for table in inputs:
            needed = [node for node in scopes[table] if holders[node] > 1 or node in kept]
            waiting.append(
                (size(needed), table if len(needed) == len(scopes[table]) else self.contract([table], needed))
            )
        waiting.sort()
        while len(waiting) > 1:
            _, small = waiting.pop(0)
            candidates = waiting[: 2 * _MOST_INPUTS]
            self.effort.spend(_STEP_COST + _PAIRING_COST * len(candidates))
            options = []
            for place, (cells, large) in enumerate(candidates):
                shared = [node for node in scopes[small] if node in scopes[large]]
                done = [node for node in shared if holders[node] == 2 and node not in kept]
                scope = "".join([node for node in dict.fromkeys(scopes[large] + scopes[small]) if node not in done])
                options.append((size(scope) - cells, place, scope, shared))
            _, place, scope, shared = min(options)
            for node in shared:
                holders[node] -= 1
            bisect.insort(waiting, (size(scope), self._pair(small, waiting.pop(place)[1], scope)))
        return waiting[0][1]

    def _pair(self, small: int, large: int, kept: Scope) -> int:
        scopes, size = self.scopes, self.size
        nodes = "".join(dict.fromkeys(scopes[large] + scopes[small]))
        cells = size(nodes)
        if cells <= _MOST_EINSUM_CELLS:
            return self.contract([small, large], kept)
        product, scope = matrix_product(scopes[small], scopes[large], kept, self.sizes)
        self.steps.append(((small, large), nodes, cells, product))
        self.cost += 3 * _STEP_COST + 2 * (size(scopes[small]) + size(scopes[large]) + size(scope)) + cells // 4
        self.cells += cells
        scopes.append(scope)
        return len(scopes) - 1

    def price(self, results: Collection[int]) -> Price:
        """The cost of `run`, and the memory of `run` or `run_wide`, whichever needs more."""
        overhead = _TABLE_BYTES * len(self.scopes)
        if self.cells <= _WORTH_FREEING:
            # Each input of a step is at most as large as the step's product, and so is its result.
            return Price(self.cost, overhead + (_MOST_INPUTS + 8) * _CELL_BYTES * self.cells)
        cells = [self.size(scope) for scope in self.scopes]
        live = sum(cells[: self.first_result])
        peak = 2 * live
        for table, ((inputs, _, _, _), spent) in enumerate(
            zip(self.steps, self._spent(results), strict=True), self.first_result
        ):
            live += cells[table]
            # Matrix products copy their inputs.
            peak = max(peak, live + cells[table] + sum(cells[used] for used in inputs) // 2)
            live -= sum(cells[used] for used in spent)
        return Price(self.cost, overhead + _SLICE_BYTES + _CELL_BYTES * peak)

    def wide_cost(self) -> int:
        return _WIDE_STEP_COST * len(self.steps) + _STEP_COST * self.first_result + _WIDE_CELL_COST * self.cells

    def _spent(self, results: Collection[int]) -> list[list[int]]:
        """For each step, the tables that nothing needs after it."""
        last_use = {table: step for step, (inputs, _, _, _) in enumerate(self.steps) for table in inputs}
        for table in results:
            last_use.pop(table, None)
        spent: list[list[int]] = [[] for _ in self.steps]
        for table, step in last_use.items():
            spent[step].append(table)
        return spent

    def run(self, sources: Sequence[Array], results: Collection[int]) -> list[Array]:
        """The tables numbered in `results`, in plain float64."""
        tables: list[Any] = list(sources)
        spent = iter(self._spent(results)) if self.cells > _WORTH_FREEING else None
        for inputs, _, _, how in self.steps:
            if isinstance(how, str):
                tables.append(np.einsum(how, *[tables[table] for table in inputs]))
            else:
                tables.append(how(tables[inputs[0]], tables[inputs[1]]))
            if spent:
                for table in next(spent):
                    tables[table] = None
        return [tables[table] for table in results]

    def run_wide(
        self, sources: Sequence[Array], results: Collection[int], maximise_from: float = math.inf
    ) -> list[Wide]:
        """The same in wide numbers. From the table numbered `maximise_from` on, steps take maxima instead of sums."""
        tables: list[Any] = [Wide.of(source) for source in sources]
        for (inputs, _, _, _), spent in zip(self.steps, self._spent(results), strict=True):
            combine = np.add if len(tables) < maximise_from else np.maximum
            scopes, kept = [self.scopes[table] for table in inputs], self.scopes[len(tables)]
            tables.append(wide.contract([tables[table] for table in inputs], scopes, kept, self.sizes, combine))
            for table in spent:
                tables[table] = None
        return [tables[table] for table in results]
