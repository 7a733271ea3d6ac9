"""Which networks get a calibrated tree. tests/bayes/test_inference.py checks its answers."""

import itertools

import numpy as np
import pytest

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.engine import costs
from bayeshall.bayes.inference import plan_marginal
from bayeshall.bayes.network import Network
from bayeshall.limits import Bill
from tests.bayes.awkward_networks import NOISY_COPY, chain, node, star, with_random_cpts


def strategy_and_table(network, target, evidence):
    plan = plan_marginal(network, [target], Conditions(evidence))
    table = plan.run().table
    whole = plan_marginal(network, [target], Conditions(evidence), strategy="stepwise").run().table
    np.testing.assert_allclose(table, whole, rtol=1e-12)
    return plan.strategy, table


def test_a_branch_with_nothing_observed_takes_no_step():
    network = with_random_cpts([[], *([at // 2] for at in range(126))])
    one, all_leaves = (dict.fromkeys(range(first, 127), 0) for first in (126, 63))
    few, many = (plan_marginal(network, [0], Conditions(each)).computations[0].steps for each in (one, all_leaves))
    assert len(few) < len(many) / 8


def test_separate_parts_and_nodes_with_one_state_count_towards_the_evidence():
    parts = [node(f"part {at}", (), [[0.25, 0.75]]) for at in range(3)]
    network = Network([*chain(2).nodes, *parts, node("constant", [0], [[1], [1]])])
    plan = plan_marginal(network, [1], Conditions({1: 0, 2: 0, 4: 1, 5: 0}))
    posterior = plan.run()
    assert (plan.strategy, posterior.table.tolist()) == ("junction_tree", [1, 0])
    assert posterior.log_evidence == pytest.approx(np.log(np.dot([0.3, 0.7], NOISY_COPY)[0] * 0.25 * 0.75))


def test_a_long_chain_with_many_states_shares_its_indexes():
    network = with_random_cpts([[], *([at] for at in range(999))], states=16)
    assert strategy_and_table(network, 999, {500: 3})[0] == "junction_tree"


def test_a_network_whose_indexes_would_be_large_gets_elimination(monkeypatch):
    parents = [*[[]] * 9, range(9), *itertools.combinations(range(9), 3)]
    assert strategy_and_table(with_random_cpts(parents), 0, {20: 1})[0] == "junction_tree"
    monkeypatch.setattr(costs, "LAYOUT_CELLS", 0)
    assert strategy_and_table(with_random_cpts(parents), 0, {20: 1})[0] == "elimination"


def test_a_network_whose_products_underflow_gets_elimination():
    network = Network([node("A", (), [[1, 1e-200]]), node("B", "A", [[1, 0], [1, 1e-200]])])
    strategy, table = strategy_and_table(network, 0, {1: 1})
    assert (strategy, table.tolist()) == ("elimination", [0, 1])


@pytest.mark.parametrize(("rows", "strategy"), [([[0.9, 0.1]] * 2, "elimination"), (NOISY_COPY, "junction_tree")])
def test_findings_that_underflow_cost_little_more_than_by_elimination(rows, strategy):
    """The first are sure to underflow. Only a run shows that the second do."""
    network, findings = star(1_001, rows), {at: at % 2 for at in range(1, 1_001)}
    plans, totals = [], []
    for forced in None, "elimination":
        plans.append(plan_marginal(network, [0], Conditions(findings), strategy=forced))
        with Bill(plans[-1].price.cost) as bill:
            log_evidence = plans[-1].run().log_evidence
        totals.append(bill.cost)
        assert log_evidence == pytest.approx(np.logaddexp(*np.log([0.3, 0.7]) + 500 * np.log(rows).sum(axis=1)))
    assert plans[0].strategy == strategy
    assert totals[1] <= totals[0] < 1.5 * totals[1]
