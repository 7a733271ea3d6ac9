"""Running a schedule: in plain floats if their answer can be trusted, and otherwise in wide numbers.

Multiply enough small probabilities and a float *underflows* to 0. No entry of a factor is above 1, nor is the number
by which later steps multiply it, so each underflow moves a result by less than the smallest float, 5e-324. A result
far above that, times the cells of all the steps, has lost nothing.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from bayeshall.bayes.engine import costs, wide
from bayeshall.bayes.engine.factors import Factors, Question, Scope, Sizes, Symbol, symbol_of
from bayeshall.bayes.engine.schedule import Schedule
from bayeshall.bayes.engine.steps import Step, einsum
from bayeshall.bayes.engine.wide import Wide
from bayeshall.bayes.network import Array
from bayeshall.limits import Bill, Limits, Price

SAFE = 1e-290  # a result this large is right to its last digit
WIDE_ADVICE = f"Its evidence is impossible, or so improbable that it needs slower arithmetic. {costs.ADVICE}"

Tables = list[Any]  # by factor number; None for one that is freed, or not worked out yet


@dataclass(slots=True)
class Computation:
    """The `steps` of a schedule that lead from `tables` to the factors numbered `results`."""

    schedule: Schedule
    tables: Tables
    steps: Sequence[Step]
    results: Sequence[int]
    cost: int
    peak_bytes: int
    likelihoods: Sequence[int] = ()  # the factors whose entries may be above 1
    observed: Mapping[int, list[int | slice]] | None = None  # for some factors, the only part that is not to be 0
    cut: Mapping[Symbol, int] | None = None  # as in `Factors`; None if every finding ends up in every result
    is_wide: bool = False  # whether `cost` is that of wide numbers, and plain floats are not to be tried

    @classmethod
    def of(cls, schedule: Schedule, factors: Factors, results: Sequence[int]) -> "Computation":
        tables: Tables = factors.tables + [None] * len(schedule.steps)
        peak_bytes = schedule.finish(results)
        return cls(
            schedule, tables, schedule.steps, results, schedule.cost, peak_bytes, factors.likelihoods, None, factors.cut
        )

    def widen(self) -> None:
        self.cost, self.is_wide = self._wide_cost(), True

    def foresee_underflow(self, question: Question) -> None:
        """Widen if plain floats are sure to fail. A finding is no likelier than its parents' best states make it."""
        if self.cost + question.budget.spent < costs.WORTH_FORESEEING:
            return
        given, cpt_of = question.conditions, question.network.conditional
        best = {node: float(cpt_of(node)[:, at].max()) for node, at in given.evidence.items() if node not in given.do}
        # Impossible evidence can be shown up more cheaply.
        if math.prod(best.values()) >= SAFE or not all(best.values()):
            return
        if self.cut is not None:
            # Findings that are never multiplied together cannot underflow together.
            ceilings = {self.cut.get(symbol_of(node)): p for node, p in best.items()}
            for step in self.steps:
                ceilings[step.result] = math.prod([ceilings.get(factor, 1) for factor in step.inputs])
            if min(ceilings.values()) >= SAFE:
                return
        self.widen()

    def run_plain(self) -> tuple[list[Array], float]:
        """The results, and the log of a scale that was taken out of them."""
        tables, log_scale = self._start(), 0.0
        for factor in self.likelihoods:
            largest = max(tables[factor].flat)
            tables[factor] = tables[factor] / largest
            log_scale += math.log(largest)
        run_steps(self.steps, tables)
        return [tables[factor] for factor in self.results], log_scale

    def is_precise(self, values: list[float], total: float) -> bool:
        """Whether each of `values` over `total` has all its digits, or is 0 in place of something below 1e-300."""
        if min(values) >= SAFE:
            return True
        # Underflow took at most 5e-324 from each cell of the steps. Over such a total, that is below 1e-300.
        return total > (self.schedule.cells + 1) * 1e-22 and min(filter(None, values)) >= SAFE

    def run_wide(self, limits: Limits, first_maximum: float = math.inf) -> list[Wide]:
        """From the factor numbered `first_maximum` on, steps take maxima instead of sums."""
        schedule = self.schedule
        if not self.is_wide:
            Bill.current().charge(Price(self._wide_cost()), limits, WIDE_ADVICE)
        tables: Tables = [*map(Wide.of, self._start()[: schedule.first_result]), *[None] * len(schedule.steps)]
        run_wide_steps(self._wide_steps(), tables, schedule.scopes, schedule.sizes, first_maximum)
        return [tables[factor] for factor in self.results]

    def _wide_steps(self) -> list[Step]:
        """Results that were kept from an earlier run are plain floats, so they are worked out again."""
        return [*(step for step in self.schedule.steps if self.tables[step.result] is not None), *self.steps]

    def _wide_cost(self) -> int:
        steps = [
            costs.WIDE_INPUT * (1 + len(step.inputs)) + costs.WIDE_CELL * step.cells for step in self._wide_steps()
        ]
        return sum(steps) + costs.STEP * self.schedule.first_result

    def _start(self) -> Tables:
        """The tables for one run. Those that take evidence are copies, with zeros where they disagree with it."""
        tables = self.tables.copy()
        for factor, index in self.observed.items() if self.observed else ():
            part, whole = tuple(index), tables[factor]
            tables[factor] = table = np.zeros(whole.shape)
            table[part] = whole[part]
        return tables


def run_steps(steps: Iterable[Step], tables: Tables) -> None:
    table_of = tables.__getitem__
    for step in steps:
        method: Any = step.method
        inputs = step.inputs
        # Unpacking a list takes a fifth as long as a small step, so the usual cases are spelt out.
        if len(inputs) > 2:
            result = einsum(method, *map(table_of, inputs))
        elif len(inputs) == 2:
            first, second = tables[inputs[0]], tables[inputs[1]]
            result = einsum(method, first, second) if isinstance(method, str) else method(first, second)
        else:
            result = einsum(method, tables[inputs[0]]) if isinstance(method, str) else method(tables[inputs[0]])
        tables[step.result] = result
        if step.frees:
            for factor in step.frees:
                tables[factor] = None


def run_wide_steps(
    steps: Iterable[Step], tables: Tables, scopes: Sequence[Scope], sizes: Sizes, first_maximum: float = math.inf
) -> None:
    for step in steps:
        operands = [(tables[factor], scopes[factor]) for factor in step.inputs]
        combine = np.add if step.result < first_maximum else np.maximum
        tables[step.result] = wide.contract(operands, step.scope, sizes, combine)
        for factor in step.frees:
            tables[factor] = None
