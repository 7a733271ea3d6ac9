"""Answers stay right however improbable the evidence, for every kind of question and every strategy."""

import math
from fractions import Fraction

import numpy as np
import pytest

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.engine import marginal, marginals
from bayeshall.bayes.engine.calibrated_tree import calibrated_tree
from bayeshall.bayes.inference import plan_map, plan_marginal, plan_marginals, plan_sample
from bayeshall.bayes.network import Network
from bayeshall.errors import ImpossibleEvidence, TooExpensive
from bayeshall.limits import DEFAULT_LIMITS, Limits
from tests.bayes.awkward_networks import chain, grid, node, star


def assert_posterior(network, target, conditions, expected, log_evidence):
    skipped = {"junction_tree"} if conditions.likelihood else set()
    no_tree = set() if calibrated_tree(network, DEFAULT_LIMITS) else {"junction_tree"}
    for strategy in None, *(marginal.STRATEGIES.keys() - skipped - no_tree):
        posterior = plan_marginal(network, [target], conditions, strategy=strategy).run()
        np.testing.assert_allclose(posterior.table, expected, rtol=1e-11)
        assert posterior.log_evidence == pytest.approx(log_evidence, rel=1e-12)
    for strategy in marginals.STRATEGIES.keys() - skipped:
        posteriors = plan_marginals(network, [target], conditions, strategy=strategy).run()
        np.testing.assert_allclose(posteriors.tables[target], expected, rtol=1e-11)
        assert posteriors.log_evidence == pytest.approx(log_evidence, rel=1e-12)
    best = plan_map(network, [target], conditions).run()
    assert best.assignment == {target: np.argmax(expected)}
    assert best.log_probability == pytest.approx(math.log(max(expected)), abs=1e-9)
    samples = plan_sample(network, 1000, 1, conditions).run()
    assert samples[:, target].mean() == pytest.approx(expected[1], abs=0.06)


@pytest.mark.parametrize(("slip", "each"), [(0.1, 800), (1e-300, 50)])
def test_as_many_findings_against_as_for_come_back_to_the_prior(slip, each):
    network = star(1 + 2 * each, [[1 - slip, slip], [slip, 1 - slip]])
    conditions = Conditions({child: int(child > each) for child in range(1, len(network))})
    assert_posterior(network, 0, conditions, [0.3, 0.7], each * math.log(slip * (1 - slip)))


def test_a_long_hidden_chain_agrees_with_exact_fractions():
    length, sensor = 200, [[1 - 2.0**-10, 2.0**-10], [1 - 2.0**-9, 2.0**-9]]
    hidden = chain(length, [[0.75, 0.25], [0.5, 0.5]])
    network = Network([*hidden.nodes, *(node(f"seen {step}", [step], sensor) for step in range(length))])
    forward = np.array([Fraction(0.3), Fraction(0.7)])
    for step in range(length):
        moved = forward @ (np.array([[3, 1], [2, 2]]) * Fraction(1, 4)) if step else forward
        forward = moved * np.array([Fraction(1, 2**10), Fraction(1, 2**9)])
    total = forward.sum()
    conditions = Conditions(dict.fromkeys(range(length, 2 * length), 1))
    log_total = math.log(total.numerator) - math.log(total.denominator)
    assert_posterior(network, length - 1, conditions, [float(p / total) for p in forward], log_total)


@pytest.mark.parametrize(
    ("prior", "if_common", "if_rare"), [(1e-200, 1e-100, 1e-150), (1e-160, 0.5, 1e-130), (1e-160, 1e-30, 1e-160)]
)
def test_a_tiny_posterior_keeps_its_digits_though_its_joint_underflows(prior, if_common, if_rare):
    network = Network([node("A", (), [[1, prior]]), node("B", "A", [[1 - if_common, if_common], [1, if_rare]])])
    assert_posterior(network, 0, Conditions({1: 1}), [1, prior * (if_rare / if_common)], math.log(if_common))


def test_a_sum_over_more_states_than_fit_in_one_slice():
    count = 70_001
    rising = np.linspace(0, 1, count)
    cause = node("A", (), np.full((1, count), 1 / count))
    network = Network([cause, node("B", "A", np.c_[1 - rising, rising]), node("C", "B", [[1, 1e-300], [1, 3e-300]])])
    assert_posterior(network, 1, Conditions({2: 1}), [0.25, 0.75], math.log(2e-300))


def test_likelihood_weights_may_be_huge_and_tiny():
    network = chain(2, [[1, 0], [0, 1]])
    conditions = Conditions(likelihood={0: np.array([1e300, 1e-300]), 1: np.array([1e-300, 1e300 * 3 / 7])})
    assert_posterior(network, 0, conditions, [0.5, 0.5], math.log(0.6))


@pytest.mark.parametrize("strategy", [None, "small_part", "elimination", "stepwise"])
def test_log_table_tells_an_underflow_from_a_true_zero(strategy):
    network = Network([node("A", (), [[1, 1e-300]]), node("B", "A", [[1, 0, 0], [1, 1e-300, 0]])])
    posterior = plan_marginal(network, [1], Conditions(), strategy=strategy).run()
    assert posterior.table.tolist() == [1, 0, 0]
    np.testing.assert_allclose(posterior.log_table, [0, -600 * math.log(10), -math.inf], atol=1e-12)


def test_impossible_evidence_is_an_error_even_apart_from_the_target():
    network = Network([node("A"), node("B", (), [[1, 0]]), node("C", "B", [[1, 0], [0, 1]])])
    for strategy in marginal.STRATEGIES:
        with pytest.raises(ImpossibleEvidence, match="C=1"):
            plan_marginal(network, [0], Conditions({2: 1}), strategy=strategy).run()


def test_impossible_evidence_is_named_where_wide_numbers_would_be_past_the_limits():
    network = Network([*grid(10, states=3).nodes, node("never", [0], [[1, 0]] * 3)])
    conditions = Conditions({100: 1})
    price = plan_marginals(network, None, conditions, strategy="propagation").price
    plan = plan_marginals(network, None, conditions, Limits(max_query_cost=price.cost * 4), "propagation")
    with pytest.raises(TooExpensive, match="slower arithmetic"):
        plan.computations[0].run_wide(Limits(max_query_cost=price.cost * 4))
    with pytest.raises(ImpossibleEvidence):
        plan.run()


def test_the_slower_arithmetic_keeps_to_the_limits_too():
    network = star(200, [[1, 1e-9], [1, 1e-9]])
    conditions = Conditions(dict.fromkeys(range(1, 200), 1))
    price = plan_marginal(network, [0], conditions).price
    assert plan_marginal(network, [0], conditions, Limits(max_query_cost=price.cost)).run()
    with pytest.raises(TooExpensive, match="slower arithmetic"):
        plan_marginal(network, [0], conditions, Limits(max_query_cost=price.cost - 1))
