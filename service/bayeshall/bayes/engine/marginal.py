"""The joint posterior of some nodes, by variable elimination."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.engine.effort import ADVICE, Effort
from bayeshall.bayes.engine.elimination import cheapest_elimination
from bayeshall.bayes.engine.factors import Factors, ancestors
from bayeshall.bayes.engine.precision import SAFE, is_precise, log_product, require_wide
from bayeshall.bayes.engine.prepared import prepared
from bayeshall.bayes.engine.scopes import node_of, symbol_of
from bayeshall.bayes.engine.wide import Wide
from bayeshall.bayes.network import Array, Network
from bayeshall.errors import InvalidRequest, quoted
from bayeshall.limits import DEFAULT_LIMITS, Limits, Price

MarginalStrategy = Literal["blocks", "stepwise"]
DropReason = Literal["barren", "cut_by_do", "set_by_do"]

_ROW_COST = 40
_ROW_BYTES = 96


@dataclass(frozen=True, slots=True)
class Dropped:
    """A node whose CPT was not used: it is no ancestor of a target or finding (`barren`), is one only through a node
    that `do` sets (`cut_by_do`), or is such a node (`set_by_do`)."""

    node: int
    reason: DropReason


@dataclass(frozen=True, slots=True)
class EliminationStep:
    """Summing `summed_out` from a product of `product_size` cells leaves a factor of `size` cells over `scope`."""

    summed_out: tuple[int, ...]
    scope: tuple[int, ...]
    size: int
    product_size: int


@dataclass(frozen=True, slots=True)
class Description:
    dropped: tuple[Dropped, ...]
    steps: tuple[EliminationStep, ...]


@dataclass(slots=True, eq=False)
class Posterior:
    """`table` is flat, with the last target fastest. `log_evidence` counts the likelihood weights in."""

    table: Array
    log_evidence: float
    _logs: Callable[[], Array]

    @property
    def log_table(self) -> Array:
        """Exact even where `table` underflows. That may take a second, slower run, and so raise TooExpensive."""
        return np.log(self.table) if self.table.min() >= SAFE else self._logs()


class MarginalPlan:
    __slots__ = ("_factors", "_free", "_limits", "_results", "_schedule", "_targets", "price")

    def __init__(
        self,
        network: Network,
        targets: Sequence[int],
        conditions: Conditions,
        limits: Limits = DEFAULT_LIMITS,
        strategy: MarginalStrategy | None = None,
    ) -> None:
        if len(targets) > 1:
            require_distinct(network, targets)
        rows = math.prod([network.sizes[node] for node in targets])
        if rows * _ROW_BYTES > limits.max_query_bytes:
            limits.require_price(Price(rows * _ROW_COST, rows * _ROW_BYTES), "Ask about fewer variables.")
        effort = Effort(limits)
        ready = prepared(network, effort)
        source = ready.cliques if ready.cliques and not (strategy or conditions.do) else ready.cpts
        self._factors = factors = Factors(network, source, targets, conditions, effort)
        self._free = free = "".join([symbol_of(node) for node in targets if factors.is_free(node)])
        schedule, left = cheapest_elimination(
            factors.scopes, ready.sizes, ready.order, free, effort, stepwise=strategy == "stepwise"
        )
        # The tables over no node, and last the one over the targets.
        self._results = [table for table in left if not schedule.scopes[table]]
        if free:
            over_targets = [table for table in left if schedule.scopes[table]]
            self._results.append(schedule.contract(over_targets, free) if over_targets[1:] else over_targets[0])
        self._schedule, self._targets, self._limits = schedule, targets, limits
        price = schedule.price(self._results)
        self.price = Price(price.cost + rows * _ROW_COST, price.peak_bytes + rows * _ROW_BYTES)
        limits.require_price(self.price, ADVICE)

    def run(self) -> Posterior:
        sources, log_scale = self._factors.at_most_one()
        results = self._schedule.run(sources, self._results)
        table = self._flat(results.pop()) if self._free else np.ones(1)
        values = table.tolist()
        total = math.fsum(values)
        constants = [total, *map(float, results)]
        if min(constants) < SAFE or not is_precise(values, total, self._schedule.cells):
            return self._run_wide()
        log_evidence = log_scale + math.fsum(map(math.log, constants))
        if not (self._factors.conditions.evidence or self._factors.conditions.likelihood):
            log_evidence = 0.0
        return Posterior(self._with_fixed(table / total, 0.0), log_evidence, self._wide_logs)

    def _run_wide(self) -> Posterior:
        require_wide(self._limits, self._schedule.wide_cost())
        results = self._schedule.run_wide(self._factors.tables, self._results)
        table = Wide(*map(self._flat, results.pop())) if self._free else Wide.of(np.ones(1))
        log_constants = log_product(results, self._factors)
        if not table.mantissa.any():
            raise self._factors.conditions.impossible(self._factors.network)
        table, log_total = table.normalised()
        logs = self._with_fixed(table.log(), -math.inf)
        return Posterior(self._with_fixed(table.floats(), 0.0), log_constants + log_total, lambda: logs)

    def _wide_logs(self) -> Array:
        return self._run_wide().log_table

    def _flat(self, table: Array) -> Array:
        scope = self._schedule.scopes[self._results[-1]]
        return (table if scope == self._free else table.transpose(list(map(scope.index, self._free)))).ravel()

    def _with_fixed(self, table: Array, elsewhere: float) -> Array:
        """The table over the free targets, spread over the states of the observed ones too."""
        fixed, sizes = self._factors.fixed, self._factors.network.sizes
        if fixed.keys().isdisjoint(self._targets):
            return table
        axes = [node for node in self._targets if sizes[node] > 1]
        whole = np.full([sizes[node] for node in axes], elsewhere)
        place = whole[*[fixed.get(node, slice(None)) for node in axes], ...]
        place[...] = table.reshape(place.shape)
        return whole.ravel()

    def describe(self) -> Description:
        """What `run` does. The strategy `stepwise` gives the textbook's account, with one node a step."""
        network, conditions, schedule = self._factors.network, self._factors.conditions, self._schedule
        asked = [*self._targets, *conditions.evidence, *conditions.likelihood]
        needed, but_for_do = (
            set(ancestors(network.parents, asked, conditions.do)),
            set(ancestors(network.parents, asked)),
        )
        dropped = [
            Dropped(node, "set_by_do" if node in conditions.do else "cut_by_do" if node in but_for_do else "barren")
            for node in range(len(network))
            if node not in needed or node in conditions.do
        ]
        steps = []
        for (_, nodes, cells, _), scope in zip(schedule.steps, schedule.scopes[schedule.first_result :], strict=True):
            if summed_out := sorted(node_of(node) for node in nodes if node not in scope):
                steps.append(
                    EliminationStep(tuple(summed_out), tuple(sorted(map(node_of, scope))), schedule.size(scope), cells)
                )
        return Description(tuple(dropped), tuple(steps))


def require_distinct(network: Network, targets: Sequence[int]) -> None:
    seen = set()
    for node in targets:
        if node in seen:
            raise InvalidRequest(f"The variables name {quoted(network.names[node])} more than once.")
        seen.add(node)
