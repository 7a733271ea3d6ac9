"""Nodes with one child are summed out in advance, which must change no answer."""

import itertools

import numpy as np
import pytest

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.engine.only_children import _Summed
from bayeshall.bayes.inference import plan_marginal
from bayeshall.bayes.network import Network, Node
from bayeshall.errors import MissingCpts
from tests.bayes.awkward_networks import chain, node, with_random_cpts
from tests.bayes.test_inference import Case

# 0, 2, 3 and 4 have one child, and 1 has two.
PARENTS = [[], [], [], [0, 1, 2], [], [3, 4, 1]]


@pytest.mark.parametrize(
    ("strategy", "conditions", "eliminated"),
    [
        ("elimination", Conditions(), [1]),
        ("elimination", Conditions({0: 1}), [1, 2, 3, 4]),
        ("elimination", Conditions({4: 1}), [1, 3]),
        ("stepwise", Conditions(), [0, 1, 2, 3, 4]),
    ],
)
def test_they_take_no_step_unless_an_ancestor_is_named_or_the_steps_are_to_be_shown(strategy, conditions, eliminated):
    steps = plan_marginal(with_random_cpts(PARENTS), [5], conditions, strategy=strategy).describe().steps
    assert sorted(at for step in steps for at in step.summed_out) == eliminated


def test_any_node_may_be_named_in_any_way_whatever_was_asked_before():
    network = with_random_cpts(PARENTS, states=3)
    for target, named in itertools.product(range(6), repeat=2):
        weights = {named: np.array([0.5, 0, 3])}
        for given in Conditions({named: 1}), Conditions({5: 2}, weights), Conditions({5: 1}, do={named: 1}):
            posterior = plan_marginal(network, [target], given, strategy="elimination").run()
            Case(network, [target], given).check([target], posterior.table, posterior.log_evidence)


def test_a_sum_that_would_underflow_is_left_to_the_question():
    network = Network([node("A", (), [[1, 1e-200]]), node("B", "A", [[1, 0], [1, 1e-200]])])
    posterior = plan_marginal(network, [], Conditions({1: 1})).run()
    assert posterior.log_evidence == pytest.approx(-400 * np.log(10))


def test_so_is_a_long_line_of_sums_that_would_underflow_only_together():
    posterior = plan_marginal(chain(45, [[1, 0], [1, 1e-9]]), [], Conditions({44: 1})).run()
    assert posterior.log_evidence == pytest.approx(np.log(0.7) + 44 * np.log(1e-9 / (1 + 1e-9)), rel=1e-12)


def test_no_sum_is_planned_for_a_node_with_no_cpt_which_may_have_thousands_of_parents():
    roots = [node(at) for at in range(3)]
    network = Network([*roots, Node("bare", parents=("0", "1", "2"))])
    assert not network.derived(_Summed).child_of
    assert plan_marginal(network, [0], Conditions()).run().table.tolist() == [0.3, 0.7]
    with pytest.raises(MissingCpts, match="bare"):
        plan_marginal(network, [3], Conditions())
