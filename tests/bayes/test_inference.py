"""Every kind of question, through every strategy and in both arithmetics, against the textbook's elimination."""

import functools
import math
from dataclasses import dataclass, replace

import numpy as np
import pytest

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.engine import costs, marginal, marginals
from bayeshall.bayes.engine.calibrated_tree import calibrated_tree
from bayeshall.bayes.engine.computation import Computation
from bayeshall.bayes.engine.steps import MatrixProduct
from bayeshall.bayes.inference import plan_map, plan_marginal, plan_marginals, plan_sample
from bayeshall.bayes.network import Network
from bayeshall.bayes.textbook.elimination import sum_product
from bayeshall.bayes.textbook.factor import Factor, cpt_factor
from bayeshall.errors import ImpossibleEvidence, InvalidRequest
from bayeshall.limits import DEFAULT_LIMITS
from tests.bayes.awkward_networks import chain, grid, node, pairs_of_causes, with_random_cpts
from tests.brute_force import random_network

RARE = 1e-300


@dataclass(frozen=True)
class Case:
    network: Network
    targets: list[int]
    conditions: Conditions
    log_scale: float = 0.0  # of the evidence, beyond what `expected` gives
    plain: "Case | None" = None  # the same question without that scale

    def expected(self, targets):
        """p(targets, evidence) by the textbook. Unlike the engine, it drops no node and cuts no axis."""
        network, given = (self.plain or self).network, (self.plain or self).conditions
        factors = [cpt_factor(network, at) for at in range(len(network)) if at not in given.do]
        factors += [
            Factor((at,), np.eye(network.sizes[at])[state]) for at, state in (given.evidence | given.do).items()
        ]
        factors += [Factor((at,), weights) for at, weights in given.likelihood.items()]
        hidden = [at for at in reversed(network.topological_order) if at not in targets]
        return sum_product(factors, hidden).reorder(targets).values

    def check(self, targets, table, log_evidence):
        expected = self.expected(targets)
        np.testing.assert_allclose(table, expected.ravel() / expected.sum(), rtol=1e-12)
        assert log_evidence == pytest.approx(math.log(expected.sum()) + self.log_scale, rel=1e-14, abs=1e-12)

    def underflowing(self):
        """With two more findings below the first node, each so rare that together they are 0 in floats."""
        count, given = len(self.network), self.conditions
        rare = [node(f"rare {at}", self.network.names[:1], [[1, RARE]] * self.network.sizes[0]) for at in range(2)]
        conditions = replace(given, evidence=given.evidence | {count: 1, count + 1: 1})
        return Case(Network([*self.network.nodes, *rare]), self.targets, conditions, 2 * math.log(RARE), self)

    @property
    def nodes(self):
        return list(range(len((self.plain or self).network)))

    @property
    def first_nodes(self):
        """As many as make a small joint table."""
        return [at for at in self.nodes if math.prod(self.network.sizes[: at + 1]) < 10_000]


def random_case(network, seed, observed=()):
    random = np.random.default_rng(seed)

    def some(most):
        return random.permutation(len(network))[: random.integers(0, most + 1)].tolist()

    evidence = {at: int(random.integers(network.sizes[at])) for at in [*some(3 - seed % 3), *observed]}
    likelihood = {at: random.choice([0, 0.3, 1, 2, 7], network.sizes[at]) for at in some(2 * (seed % 3 == 0))}
    do = {at: evidence.get(at, int(random.integers(network.sizes[at]))) for at in some(2 * (seed % 5 < 2))}
    return Case(network, some(3), Conditions(evidence, likelihood, do))


def small_cases(seeds):
    return [random_case(random_network(seed, zeros=0.3 * (seed % 2)), seed) for seed in seeds]


@functools.cache
def possible_cases(family):
    large = with_random_cpts([[], [0], [0], [1, 2], [0, 3], [1, 2, 4], [0, 3, 5]], states=9)
    cases = {
        "small": small_cases(range(50)),
        "large factors": [random_case(large, seed) for seed in range(6)] + [Case(large, [1, 0], Conditions())],
        "many cliques": [random_case(grid(4, states=3), seed) for seed in range(5)],
        # More factors meet in one step than einsum takes, and more than are paired.
        "many factors": [random_case(pairs_of_causes(8), seed, range(8, 36)) for seed in (2, 6)],
    }[family]
    return [case for case in cases if case.expected([])]


@pytest.fixture(params=["plain floats", "wide numbers"])
def arithmetic(request):
    return request.param


@pytest.fixture(params=["small", "large factors", "many cliques", "many factors"])
def cases(request, arithmetic):
    possible = possible_cases(request.param)
    return possible if arithmetic == "plain floats" else [case.underflowing() for case in possible[:20]]


@pytest.fixture
def run(arithmetic, monkeypatch):
    """Runs a plan, and makes sure that it took the strategy and the arithmetic that the test is about."""
    wide_runs, run_wide = [], Computation.run_wide
    monkeypatch.setattr(Computation, "run_wide", lambda *args: wide_runs.append(args) or run_wide(*args))

    def run(plan, strategy):
        wide_runs.clear()
        answer = plan.run()
        assert (plan.strategy, bool(wide_runs)) == (strategy, arithmetic == "wide numbers")
        return answer

    return run


def applies(strategy, case):
    return strategy != "junction_tree" or case.conditions.only_observes


@pytest.mark.parametrize("strategy", marginal.STRATEGIES)
def test_marginal(strategy, cases, run, request):
    questions = [(case, [at]) for case in cases if applies(strategy, case) for at in case.nodes[:9]]
    if strategy != "junction_tree":
        questions = questions[::4] + [(case, case.targets) for case in cases]
    else:
        questions = [(case, targets) for case, targets in questions if calibrated_tree(case.network, DEFAULT_LIMITS)]
    # These have no small tree: its cliques would be large, or would hold both rare findings.
    treeless = ("large factors-", "many cliques-wide numbers")
    assert bool(questions) != (strategy == "junction_tree" and request.node.callspec.id.startswith(treeless))
    for case, targets in questions:
        posterior = run(plan_marginal(case.network, targets, case.conditions, strategy=strategy), strategy)
        case.check(targets, posterior.table, posterior.log_evidence)
        np.testing.assert_allclose(np.exp(posterior.log_table), posterior.table, rtol=1e-12)


@pytest.mark.parametrize("strategy", marginals.STRATEGIES)
def test_marginals(strategy, cases, run):
    questions = [(case, targets) for case in cases if applies(strategy, case) for targets in (None, case.targets)]
    assert questions
    for case, targets in questions:
        posteriors = run(plan_marginals(case.network, targets, case.conditions, strategy=strategy), strategy)
        assert list(posteriors.tables) == (list(range(len(case.network))) if targets is None else targets)
        for at in set(posteriors.tables) & set(case.nodes[:16]):
            case.check([at], posteriors.tables[at], posteriors.log_evidence)


def test_map_is_the_largest_cell_of_the_posterior(cases):
    for case in cases:
        for targets in case.targets, case.first_nodes:
            best, expected = plan_map(case.network, targets, case.conditions).run(), case.expected(targets)
            assert list(best.assignment) == targets
            assert expected[tuple(best.assignment.values())] == pytest.approx(expected.max(), rel=1e-12)
            assert best.log_probability == pytest.approx(math.log(expected.max() / expected.sum()), abs=1e-12)


def test_sample_frequencies_fit_the_posterior(cases):
    count = 4000
    for seed, case in enumerate(cases):
        samples = plan_sample(case.network, count, seed, case.conditions).run()
        for targets in case.first_nodes, case.nodes[:2]:
            joint = case.expected(targets)
            seen, expected = np.zeros(joint.shape), count * joint / joint.sum()
            np.add.at(seen, tuple(samples[:, targets].T), 1)
            assert not seen[expected == 0].any()
            assert (np.abs(seen - expected) <= 5 * np.sqrt(expected) + 3).all()


def kinds_of_step(plan):
    [computation, *_] = plan.computations
    for step in computation.steps:
        is_matrix = isinstance(step.method, MatrixProduct)
        yield "einsum" if isinstance(step.method, str) else "matrices" if is_matrix else "vector"
        if step.frees:
            yield "frees memory"
        if step.cells > costs.SLICE_CELLS:
            yield "sliced if wide"
        if step.nodes == step.scope and len(step.inputs) == 8:
            yield "gathers factors"


@pytest.mark.parametrize(
    ("family", "strategy", "kinds"),
    [
        ("small", "junction_tree", {"einsum", "vector"}),
        ("large factors", "junction_tree", {"matrices", "frees memory", "sliced if wide"}),
        ("large factors", "propagation", {"matrices", "frees memory", "sliced if wide"}),
        ("large factors", "leaf_by_leaf", {"matrices", "frees memory", "sliced if wide"}),
        ("many factors", "propagation", {"gathers factors"}),
    ],
)
def test_the_cases_reach_every_kind_of_step(family, strategy, kinds):
    cases = [case for case in possible_cases(family) if applies(strategy, case)]
    plans = [plan_marginals(case.network, None, case.conditions, strategy=strategy) for case in cases]
    assert kinds <= {kind for plan in plans for kind in kinds_of_step(plan)}


@pytest.mark.parametrize(
    ("planner", "network", "targets", "strategy"),
    [
        (plan_marginal, chain(200), [10], "small_part"),
        (plan_marginal, chain(200), [190], "junction_tree"),
        (plan_marginal, chain(200), [10, 190], "elimination"),
        (plan_marginal, grid(12), [143], "elimination"),
        (plan_marginals, chain(200), None, "junction_tree"),
        (plan_marginals, chain(200), [3, 4], "propagation"),
        (plan_marginals, pairs_of_causes(25), None, "leaf_by_leaf"),
    ],
)
def test_each_strategy_is_chosen_where_it_suits(planner, network, targets, strategy):
    assert planner(network, targets, Conditions()).strategy == strategy


@pytest.mark.parametrize("planner", [plan_marginal, plan_marginals])
def test_a_junction_tree_refuses_an_intervention_rather_than_ignore_it(planner):
    with pytest.raises(InvalidRequest, match="junction tree"):
        planner(chain(3), [0], Conditions(do={1: 0}), strategy="junction_tree")


def test_impossible_evidence_is_an_error_for_every_kind_and_strategy():
    impossible = [case for case in small_cases(range(150)) if not case.expected([])]
    assert len(impossible) > 10
    for case in impossible:
        network, given = case.network, case.conditions
        for planner, strategies in (plan_marginal, marginal.STRATEGIES), (plan_marginals, marginals.STRATEGIES):
            for strategy in filter(functools.partial(applies, case=case), strategies):
                with pytest.raises(ImpossibleEvidence):
                    planner(
                        network, [0] if strategy == "junction_tree" else case.targets, given, strategy=strategy
                    ).run()
        with pytest.raises(ImpossibleEvidence):
            plan_map(network, case.targets, given).run()
        with pytest.raises(ImpossibleEvidence):
            plan_sample(network, 1, 0, given).run()
