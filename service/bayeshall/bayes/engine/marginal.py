"""The joint posterior of some nodes."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.engine import wide
from bayeshall.bayes.engine.compiled import Compiled, compiled_if_small
from bayeshall.bayes.engine.description import Description, dropped_nodes, elimination_steps
from bayeshall.bayes.engine.effort import ADVICE, Effort
from bayeshall.bayes.engine.elimination import cheapest_elimination
from bayeshall.bayes.engine.factors import EVERY_STATE, NODE_COST, Factors, ancestors_of
from bayeshall.bayes.engine.prepared import Prepared, prepared, unordered
from bayeshall.bayes.engine.program import SAFE, Program, einsum
from bayeshall.bayes.engine.scopes import LABELS, symbol_of
from bayeshall.bayes.engine.wide import Wide
from bayeshall.bayes.network import Array, Network
from bayeshall.errors import InvalidRequest, TooExpensive, quoted
from bayeshall.limits import DEFAULT_LIMITS, Limits, Price

# `compiled`: part of a small network's own sweep. `blocks`: elimination among the ancestors, several nodes a step.
# `stepwise`: the same with one node a step, as in a textbook.
MarginalStrategy = Literal["compiled", "blocks", "stepwise"]

# A network of no more nodes is ordered in the time of a few questions.
_FEW_NODES = 150
# For more of its nodes than this share or this number, the order of the whole soon repays itself.
_SMALL_PART = 0.42
_LARGEST_PART = 250

_QUESTION_COST = 20_000
_FINDING_COST = 1_500
_ROW_COST = 40
_ROW_BYTES = 96
_QUESTION_BYTES = 16_384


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


class MarginalPlan(ABC):
    __slots__ = ("_conditions", "_limits", "_network", "_targets", "price")

    price: Price

    def __init__(self, network: Network, targets: Sequence[int], conditions: Conditions, limits: Limits) -> None:
        self._network, self._targets, self._conditions, self._limits = network, targets, conditions, limits

    def run(self) -> Posterior:
        plain = self._run_plain()
        if plain:
            table, log_evidence = plain
            posterior = Posterior(table, log_evidence, lambda: self._run_wide()[0].log())
        else:
            exact, log_evidence = self._run_wide()
            posterior = Posterior(exact.floats(), log_evidence, exact.log)
        if not (self._conditions.evidence or self._conditions.likelihood):
            posterior.log_evidence = 0.0
        return posterior

    @abstractmethod
    def describe(self) -> Description:
        """What `run` does."""

    @abstractmethod
    def _run_plain(self) -> tuple[Array, float] | None:
        """The posterior and the log of the evidence, or None if they may have underflowed."""

    @abstractmethod
    def _run_wide(self) -> tuple[Wide, float]: ...


class _ByCompiledSweep(MarginalPlan):
    __slots__ = ("_compiled", "_steps")

    def __init__(
        self, network: Network, whole: Compiled, targets: Sequence[int], conditions: Conditions, limits: Limits
    ) -> None:
        super().__init__(network, targets, conditions, limits)
        self._compiled = whole
        self._steps, cost = whole.steps_towards(targets[0], whole.stale(conditions.evidence))
        cost += _QUESTION_COST + _FINDING_COST * len(conditions.evidence)
        self.price = Price(cost, whole.price.peak_bytes + _QUESTION_BYTES)

    def describe(self) -> Description:
        return Description((), elimination_steps(self._compiled.schedule, self._steps))

    def _run_plain(self) -> tuple[Array, float] | None:
        result, axis = self._compiled.belief_of[self._targets[0]]
        table = self._compiled.run_steps(self._steps, self._conditions.evidence)[result]
        if table.ndim > 1:
            table = einsum(f"{LABELS[: table.ndim]}->{LABELS[axis]}", table)
        values = table.tolist()
        total = math.fsum(values)
        return (table / total, math.log(total)) if self._compiled.sweep.program.is_precise(values, total) else None

    def _run_wide(self) -> tuple[Wide, float]:
        whole, target = self._compiled, self._targets[0]
        # The kept tables are plain floats, so none of them is used.
        steps, _ = whole.steps_towards(target, whole.schedule.all_results())
        result = whole.belief_of[target][0]
        belief = whole.sweep.program.run_wide_steps(whole.sources(self._conditions), steps, self._limits)[result]
        if not belief.mantissa.any():
            raise self._conditions.impossible(self._network)
        scopes, sizes = [whole.schedule.scopes[result]], whole.schedule.sizes
        return wide.contract([belief], scopes, symbol_of(target), sizes, np.add).normalised()


class _ByElimination(MarginalPlan):
    __slots__ = ("_factors", "_free", "_program")

    def __init__(
        self,
        network: Network,
        ready: Prepared,
        nodes: list[int],
        targets: Sequence[int],
        conditions: Conditions,
        limits: Limits,
        stepwise: bool,
    ) -> None:
        super().__init__(network, targets, conditions, limits)
        rows = math.prod([network.sizes[node] for node in targets])
        if rows * _ROW_BYTES > limits.max_query_bytes:
            limits.require_price(Price(rows * _ROW_COST, rows * _ROW_BYTES), "Ask about fewer variables.")
        effort = Effort(limits)
        effort.spend(NODE_COST * (len(nodes) + len(conditions.do)))
        self._factors = factors = Factors(network, ready, nodes, conditions)
        self._free = free = "".join([symbol_of(node) for node in targets if factors.is_free(node)])
        schedule, left = cheapest_elimination(factors.scopes, ready.sizes, ready.order, free, effort, stepwise=stepwise)
        # The tables over no node, and last the one over the targets.
        results = [table for table in left if not schedule.scopes[table]]
        if free:
            rest = [table for table in left if schedule.scopes[table]]
            results.append(schedule.contract(rest, free) if rest[1:] else rest[0])
        self._program = Program(schedule, results)
        price = self._program.price
        self.price = Price(
            price.cost + effort.spent + _QUESTION_COST + rows * _ROW_COST,
            price.peak_bytes + _QUESTION_BYTES + rows * _ROW_BYTES,
        )

    def describe(self) -> Description:
        schedule = self._program.schedule
        return Description(
            dropped_nodes(self._network, self._targets, self._conditions),
            elimination_steps(schedule, schedule.all_results()),
        )

    def _run_plain(self) -> tuple[Array, float] | None:
        sources, log_scale = self._factors.at_most_one()
        results = self._program.run(sources)
        table = self._in_target_order(results.pop()) if self._free else np.ones(1)
        values = table.tolist()
        total = math.fsum(values)
        constants = [total, *map(float, results)]
        if min(constants) < SAFE or not self._program.is_precise(values, total):
            return None
        return self._with_fixed(table / total), log_scale + math.fsum(map(math.log, constants))

    def _run_wide(self) -> tuple[Wide, float]:
        results = self._program.run_wide(self._factors.tables, self._limits)
        table = Wide(*map(self._in_target_order, results.pop())) if self._free else Wide.of(np.ones(1))
        log_constants = wide.log_product(results)
        if log_constants == -math.inf or not table.mantissa.any():
            raise self._conditions.impossible(self._network)
        table, log_total = table.normalised()
        return Wide(*map(self._with_fixed, table)), log_constants + log_total

    def _in_target_order(self, table: NDArray[Any]) -> NDArray[Any]:
        scope = self._program.schedule.scopes[self._program.results[-1]]
        return (table if scope == self._free else table.transpose(list(map(scope.index, self._free)))).ravel()

    def _with_fixed(self, table: NDArray[Any]) -> NDArray[Any]:
        """The table over the free targets, with zeros for the other states of the observed ones."""
        fixed, sizes = self._factors.fixed, self._network.sizes
        if fixed.keys().isdisjoint(self._targets):
            return table
        axes = [node for node in self._targets if sizes[node] > 1]
        whole = np.zeros([sizes[node] for node in axes], table.dtype)
        place = whole[*[fixed.get(node, EVERY_STATE) for node in axes], ...]
        place[...] = table.reshape(place.shape)
        return whole.ravel()


def plan_marginal(
    network: Network,
    targets: Sequence[int],
    conditions: Conditions,
    limits: Limits = DEFAULT_LIMITS,
    strategy: MarginalStrategy | None = None,
) -> MarginalPlan:
    """With no targets, only the probability of the evidence. A target may be observed or set by `do`."""
    nodes = ancestors_of(network, targets, conditions) if len(network) > _FEW_NODES else []
    # A small part of a large network gets a quick order of its own, and need not wait for that of the whole.
    is_part = strategy in (None, "blocks") and 0 < len(nodes) <= min(_SMALL_PART * len(network), _LARGEST_PART)
    plan: MarginalPlan
    if (
        strategy in (None, "compiled")
        and not is_part
        and len(targets) == 1
        and network.sizes[targets[0]] > 1
        and conditions.only_observes
        and (whole := compiled_if_small(network, limits))
    ):
        plan = _ByCompiledSweep(network, whole, targets, conditions, limits)
    elif strategy == "compiled":
        raise TooExpensive("The compiled sweep answers for one node of a small network, given only observed states.")
    else:
        _require_distinct(network, targets)
        ready = unordered(network, limits) if is_part else prepared(network, limits)
        nodes = nodes or ancestors_of(network, targets, conditions)
        plan = _ByElimination(network, ready, nodes, targets, conditions, limits, strategy == "stepwise")
    limits.require_price(plan.price, ADVICE)
    return plan


def _require_distinct(network: Network, targets: Sequence[int]) -> None:
    seen = set()
    for node in targets:
        if node in seen:
            raise InvalidRequest(f"The variables name {quoted(network.names[node])} more than once.")
        seen.add(node)
