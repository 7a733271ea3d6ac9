"""Running a schedule, and knowing when its answer in plain float64 can be trusted.

No entry of any table is above 1, nor is the factor by which the later steps multiply it. So each underflow moves a
result by less than the smallest float, 5e-324, and all of them together by less than that for each cell of each
product. A result far above that bound has lost nothing. For any other, the schedule runs again in wide numbers.
"""

import math
from collections.abc import Collection, Iterable, Sequence
from typing import Any

import numpy as np

from bayeshall.bayes.engine import wide
from bayeshall.bayes.engine.effort import ADVICE
from bayeshall.bayes.engine.schedule import Schedule
from bayeshall.bayes.engine.wide import Wide
from bayeshall.bayes.network import Array
from bayeshall.limits import Limits, Price

SAFE = 1e-290


def run_plain(schedule: Schedule, sources: Sequence[Array], results: Collection[int]) -> list[Array]:
    """The tables numbered in `results`."""
    tables: list[Any] = list(sources)
    table_at = tables.__getitem__
    for (inputs, how, _, _, _), spent in zip(schedule.steps, schedule.spent_after_each_step(results), strict=True):
        tables.append(np.einsum(how, *map(table_at, inputs)) if type(how) is str else how(*map(table_at, inputs)))
        for table in spent:
            tables[table] = None
    return [tables[table] for table in results]


def run_again(schedule: Schedule, tables: dict[int, Array], known: Sequence[Array], results: Iterable[int]) -> None:
    """Add `results` to `tables`, in that order. An input that is not in `tables` is as it was in the `known` run."""
    steps, first = schedule.steps, schedule.first_result
    for result in results:
        inputs, how, _, _, _ = steps[result - first]
        operands = [tables[table] if table in tables else known[table] for table in inputs]
        tables[result] = np.einsum(how, *operands) if isinstance(how, str) else how(*operands)


def run_wide(
    schedule: Schedule,
    sources: Sequence[Array],
    results: Collection[int],
    limits: Limits,
    first_maximum: float = math.inf,
) -> list[Wide]:
    """`run_plain` in wide numbers. From the table numbered `first_maximum` on, steps take maxima instead of sums."""
    advice = f"Its evidence is impossible, or so improbable that it needs slower arithmetic. {ADVICE}"
    limits.require_price(Price(schedule.wide_cost()), advice)
    tables: list[Any] = [Wide.of(source) for source in sources]
    for step, spent in zip(schedule.steps, schedule.spent_after_each_step(results), strict=True):
        operands, scopes = [tables[table] for table in step[0]], [schedule.scopes[table] for table in step[0]]
        combine = np.add if len(tables) < first_maximum else np.maximum
        tables.append(wide.contract(operands, scopes, schedule.scopes[len(tables)], schedule.sizes, combine))
        for table in spent:
            tables[table] = None
    return [tables[table] for table in results]


def is_precise(values: list[float], total: float, schedule: Schedule) -> bool:
    """Whether each of `values` over `total` has all its digits, or is 0 in the place of something below 1e-300."""
    if min(values) >= SAFE:
        return True
    return total > (schedule.cells + 1) * 1e-22 and min(filter(None, values)) >= SAFE
