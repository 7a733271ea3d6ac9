"""Running a schedule, and knowing when its answer in plain float64 can be trusted.

No entry of any table is above 1, nor is the factor by which the later steps multiply it. So each underflow moves a
result by less than the smallest float, 5e-324, and all of them together by less than that for each cell of each
product. A result far above that bound has lost nothing. For any other, the schedule runs again in wide numbers.
"""

import inspect
import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from bayeshall.bayes.engine import wide
from bayeshall.bayes.engine.effort import ADVICE
from bayeshall.bayes.engine.pairing import STEP_COST
from bayeshall.bayes.engine.schedule import Schedule
from bayeshall.bayes.engine.wide import Wide
from bayeshall.bayes.network import Array
from bayeshall.limits import Limits, Price

SAFE = 1e-290

# By number; None for one that is freed or not yet worked out.
Tables = list[Any]

# Without numpy's search for other kinds of array, which takes a fifth of the time of a small step.
einsum = inspect.unwrap(np.einsum)


class Program:
    """A finished schedule, with the numbers of the tables that are its `results`."""

    __slots__ = ("_spent", "price", "results", "schedule")

    def __init__(self, schedule: Schedule, results: list[int]) -> None:
        self.schedule, self.results = schedule, results
        self._spent = schedule.spent(results)
        self.price = schedule.price(self._spent)

    def run(self, sources: Sequence[Array]) -> list[Array]:
        tables: Tables = [*sources, *[None] * len(self.schedule.steps)]
        self.run_steps(tables, self.schedule.all_results())
        return [tables[table] for table in self.results]

    def run_steps(self, tables: Tables, wanted: Iterable[int]) -> None:
        """Work out the `wanted` tables, in that order, from those already in `tables`."""
        steps, first, spent, table_at = self.schedule.steps, self.schedule.first_result, self._spent, tables.__getitem__
        for result in wanted:
            inputs, how, _, _, _ = steps[result - first]
            if isinstance(how, str):
                tables[result] = einsum(how, *map(table_at, inputs))
            else:
                tables[result] = how(*map(table_at, inputs))
            if result in spent:
                for table in spent[result]:
                    tables[table] = None

    def wide_cost(self, wanted: Iterable[int]) -> int:
        steps = map(self.schedule.step_of, wanted)
        return sum([wide.INPUT_COST * (1 + len(inputs)) + wide.CELL_COST * cells for inputs, _, _, cells, _ in steps])

    def run_wide(self, sources: Sequence[Array], limits: Limits, first_maximum: float = math.inf) -> list[Wide]:
        """`run` in wide numbers. From the table numbered `first_maximum` on, steps take maxima instead of sums."""
        tables = self.run_wide_steps(sources, self.schedule.all_results(), limits, first_maximum)
        return [tables[table] for table in self.results]

    def run_wide_steps(
        self, sources: Sequence[Array], wanted: Sequence[int], limits: Limits, first_maximum: float = math.inf
    ) -> Tables:
        schedule = self.schedule
        advice = f"Its evidence is impossible, or so improbable that it needs slower arithmetic. {ADVICE}"
        limits.require_price(Price(self.wide_cost(wanted) + STEP_COST * len(sources)), advice)
        tables: Tables = [*map(Wide.of, sources), *[None] * len(schedule.steps)]
        for result in wanted:
            inputs = schedule.step_of(result)[0]
            operands, scopes = [tables[table] for table in inputs], [schedule.scopes[table] for table in inputs]
            combine = np.add if result < first_maximum else np.maximum
            tables[result] = wide.contract(operands, scopes, schedule.scopes[result], schedule.sizes, combine)
            for table in self._spent.get(result, ()):
                tables[table] = None
        return tables

    def is_precise(self, values: list[float], total: float) -> bool:
        """Whether each of `values` over `total` has all its digits, or is 0 in the place of something below 1e-300."""
        if min(values) >= SAFE:
            return True
        return total > (self.schedule.cells + 1) * 1e-22 and min(filter(None, values)) >= SAFE
