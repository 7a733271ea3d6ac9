"""The joint posterior of some nodes: sum out all the others, and divide by the total, which is p(evidence).

The first of `STRATEGIES` that suits the question writes the steps.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.engine import costs, wide
from bayeshall.bayes.engine.calibrated_tree import calibrated_tree
from bayeshall.bayes.engine.computation import SAFE, WIDE_ADVICE, Computation
from bayeshall.bayes.engine.elimination import plan_elimination
from bayeshall.bayes.engine.factors import Factors, Question, Scope, certain, node_of, symbol_of
from bayeshall.bayes.engine.only_children import summed_cpts
from bayeshall.bayes.engine.ordering import network_order
from bayeshall.bayes.engine.plan import Plan, Strategy
from bayeshall.bayes.engine.wide import Wide
from bayeshall.bayes.network import Array, Network
from bayeshall.errors import InvalidRequest, quoted
from bayeshall.limits import DEFAULT_LIMITS, Bill, Limits, Price


@dataclass(slots=True, eq=False)
class Posterior:
    """`weights` are flat, with the last target fastest. `log_evidence` counts the likelihood weights in."""

    weights: Array
    total: float
    log_evidence: float
    _in_wide_numbers: Callable[[], Wide]

    @property
    def table(self) -> Array:
        return self.weights / self.total

    @property
    def log_table(self) -> Array:
        """Exact even where `table` underflows. That may take a second, slower run, and so raise TooExpensive."""
        return np.log(table) if (table := self.table).min() >= SAFE else self._in_wide_numbers().log().ravel()


@dataclass(slots=True, repr=False, eq=False)
class MarginalPlan(Plan):
    """The last result of its one computation is over the targets. Any others are single numbers that multiply it."""

    scope: Scope  # of the posterior

    def run(self) -> Posterior:
        posterior = None if self.computations[0].is_wide else self._run_plain()
        if not posterior and self.strategy == "junction_tree":
            return self._without_the_tree().run()
        if not posterior:
            exact, log_evidence = self._run_wide()
            posterior = Posterior(exact.floats().ravel(), 1.0, log_evidence, lambda: exact)
        if not (self.question.conditions.evidence or self.question.conditions.likelihood):
            posterior.log_evidence = 0.0
        return posterior

    def _run_plain(self) -> Posterior | None:
        """None if the posterior may have underflowed."""
        [computation] = self.computations
        results, log_scale = computation.run_plain()
        table, scope = results.pop(), computation.schedule.scopes[computation.results[-1]]
        table = (table if scope == self.scope else table.transpose(list(map(scope.index, self.scope)))).ravel()
        values = table.tolist()
        total = math.fsum(values)
        if total < SAFE or not computation.is_precise(values, total):
            return None
        if results:
            if min(map(float, results)) < SAFE:
                return None
            log_scale += math.fsum(map(math.log, results))
        return Posterior(table, total, log_scale + math.log(total), lambda: self._run_wide()[0])

    def _without_the_tree(self) -> "MarginalPlan":
        """The tree takes a step or two for each finding, which in wide numbers is far slower than elimination."""
        question, limits = self.question, self.question.budget.limits
        plan = plan_marginal(question.network, question.targets, question.conditions, limits, "elimination")
        Bill.current().charge(plan.price, limits, WIDE_ADVICE)
        return plan

    def _run_wide(self) -> tuple[Wide, float]:
        if self.strategy == "junction_tree":
            return self._without_the_tree()._run_wide()
        [computation], question = self.computations, self.question
        *constants, table = computation.run_wide(question.budget.limits)
        log_constants = wide.log_product(constants)
        if log_constants == -math.inf or not table.mantissa.any():
            raise question.conditions.impossible(question.network)
        scope = computation.schedule.scopes[computation.results[-1]]
        table, log_total = Wide(*wide.aligned(table, scope, self.scope)).normalised()
        return table, log_constants + log_total


def is_small_part(network: Network, count: int) -> bool:
    """A few nodes of a large network get an order of their own, and need not wait for that of the whole."""
    return count <= min(costs.SMALL_PART_SHARE * len(network.nodes), costs.SMALL_PART_NODES)


def _suits_own_order(question: Question) -> bool:
    network = question.network
    return len(network.nodes) > costs.LARGE_NETWORK and is_small_part(network, len(question.nodes))


def _suits_junction_tree(question: Question) -> object:
    network, targets = question.network, question.targets
    is_about_one_node = len(targets) == 1 and network.sizes[targets[0]] > 1
    return is_about_one_node and question.conditions.only_observes and calibrated_tree(network, question.budget.limits)


def _by_junction_tree(question: Question, scope: Scope) -> Computation:
    given, tree = question.conditions, calibrated_tree(question.network, question.budget.limits)
    if not tree or len(scope) != 1 or given.do or given.likelihood:
        raise InvalidRequest("A small junction tree answers for one node, given every CPT and only observed states.")
    return tree.given(given.evidence, node_of(scope))


def _by_elimination(question: Question, scope: Scope, own_order: bool = False, stepwise: bool = False) -> Computation:
    network, budget = question.network, question.budget
    # An explanation shows every node's step, so it takes no short cut.
    factors = Factors(question, question.cpts(question.nodes) if stepwise else summed_cpts(question))
    # An observed target has lost its axis, so a factor of its own gives it back.
    for node in question.targets:
        if node in factors.fixed and network.sizes[node] > 1:
            factors.add(symbol_of(node), certain(network.sizes[node], factors.fixed[node]))
    if not factors.scopes:
        factors.add("", np.ones(()))
    usual = None if own_order else network_order(network, budget.limits)
    schedule = plan_elimination(factors, scope, budget, usual, stepwise)
    # What is left: single numbers, from parts that the evidence cuts off, and factors over the targets.
    results = [factor for factor in schedule.remaining if not schedule.scopes[factor]]
    if over_targets := [factor for factor in schedule.remaining if schedule.scopes[factor]]:
        results.append(schedule.contract(over_targets, scope) if over_targets[1:] else over_targets[0])
    return Computation.of(schedule, factors, results)


STRATEGIES: dict[str, Strategy[Callable[[Question, Scope], Computation]]] = {
    "small_part": Strategy(_suits_own_order, partial(_by_elimination, own_order=True)),
    "junction_tree": Strategy(_suits_junction_tree, _by_junction_tree),
    "elimination": Strategy(lambda _: True, _by_elimination),
    "stepwise": Strategy(lambda _: False, partial(_by_elimination, stepwise=True)),
}


def _first_that_suits(question: Question) -> str:
    for name in STRATEGIES:
        if STRATEGIES[name].suits(question):
            break
    return name


def plan_marginal(
    network: Network,
    targets: Sequence[int],
    conditions: Conditions,
    limits: Limits = DEFAULT_LIMITS,
    strategy: str | None = None,
) -> MarginalPlan:
    """With no targets, only the probability of the evidence. A target may be observed or set by `do`."""
    if len(targets) > 1 and len(set(targets)) < len(targets):
        repeated = network.names[Counter(targets).most_common(1)[0][0]]
        raise InvalidRequest(f"The variables name {quoted(repeated)} more than once.")
    scope, rows = "", 1
    for node in targets:
        if network.sizes[node] > 1:
            scope, rows = scope + symbol_of(node), rows * network.sizes[node]
    if rows * costs.ROW_BYTES > limits.max_query_bytes:
        limits.require_price(Price(rows * costs.ROW, rows * costs.ROW_BYTES), "Ask about fewer variables.")
    question = Question(network, targets, conditions, costs.Budget(limits))
    strategy = strategy or _first_that_suits(question)
    computation = STRATEGIES[strategy].plan(question, scope)
    computation.foresee_underflow(question)
    if computation.is_wide and strategy == "junction_tree":
        return plan_marginal(network, targets, conditions, limits, "elimination")
    price = Price(
        computation.cost + question.budget.spent + costs.QUESTION + rows * costs.ROW,
        computation.peak_bytes + costs.QUESTION_BYTES + rows * costs.ROW_BYTES,
    )
    limits.require_price(price, WIDE_ADVICE if computation.is_wide else costs.ADVICE)
    return MarginalPlan(question, strategy, [computation], price, scope)
