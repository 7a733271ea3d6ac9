"""The price comes before the work, bounds the memory, grows as the network does, and never changes an answer."""

import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.engine import costs, marginals
from bayeshall.bayes.engine.calibrated_tree import calibrated_tree
from bayeshall.bayes.engine.costs import Budget
from bayeshall.bayes.engine.junction_tree import junction_tree
from bayeshall.bayes.engine.plan import Strategy
from bayeshall.bayes.engine.prepared import once_per_network
from bayeshall.bayes.inference import plan_map, plan_marginal, plan_marginals, plan_sample, prepare
from bayeshall.bayes.network import Network
from bayeshall.errors import TooExpensive
from bayeshall.limits import DEFAULT_LIMITS, Limits
from tests.bayes.awkward_networks import binary_tree, chain, grid, node, pairs_of_causes, star, with_random_cpts

LIGHT = Limits(max_query_cost=5_000_000)
NOTHING = Conditions()

KINDS = {
    "marginal": lambda network, *rest: plan_marginal(network, [len(network) - 2], *rest),
    "marginals": lambda network, *rest: plan_marginals(network, None, *rest),
    "map": lambda network, *rest: plan_map(network, range(len(network)), *rest),
    "sample": lambda network, *rest: plan_sample(network, 20, 7, *rest),
}


@pytest.fixture
def work(monkeypatch):
    """Each amount of planning that was allowed to go ahead."""
    amounts, spend = [], Budget.spend
    monkeypatch.setattr(Budget, "spend", lambda budget, amount: (spend(budget, amount), amounts.append(amount)))
    return amounts


def traced_peak(plan):
    tracemalloc.start()
    try:
        plan.run()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_wide_grid_is_refused_after_bounded_planning_but_its_corner_is_answered(work):
    network = grid(60)
    with pytest.raises(TooExpensive, match=r"BAYESHALL_MAX_QUERY_COST.*observe more"):
        plan_marginals(network, None, NOTHING)
    assert sum(work) < DEFAULT_LIMITS.max_query_cost / 10
    expected = network.conditional(0) @ network.conditional(1)
    np.testing.assert_allclose(plan_marginal(network, [1], NOTHING, LIGHT).run().table, expected[0])
    assert plan_sample(network, 2, 0, NOTHING).run().shape == (2, 3600)


@pytest.mark.parametrize("kind", KINDS)
def test_small_limits_give_up_early_and_leave_no_trace(kind, work):
    network, conditions = grid(11), Conditions({120: 1})
    with pytest.raises(TooExpensive):
        KINDS[kind](network, conditions, LIGHT)
    assert sum(work) <= LIGHT.max_query_cost
    assert KINDS[kind](network, conditions).price == KINDS[kind](grid(11), conditions).price


def test_a_prepared_network_answers_under_small_limits():
    network = chain(2000)
    with pytest.raises(TooExpensive):
        plan_marginal(network, [1999], NOTHING, LIGHT)
    prepare(network)
    np.testing.assert_allclose(plan_marginal(network, [1999], NOTHING, LIGHT).run().table, [2 / 3, 1 / 3])


def test_so_does_one_that_has_no_calibrated_tree():
    network = Network([*chain(400).nodes, node("A", (), [[1, 1e-200]]), node("B", "A", [[1, 0], [1, 1e-200]])])
    prepare(network)
    no_work = Limits(max_query_cost=1)
    assert not calibrated_tree(network, no_work)
    assert junction_tree(network, no_work)


@pytest.mark.parametrize("network", [chain(100), grid(6), with_random_cpts([[], *([at] for at in range(39))], 20)])
def test_a_small_network_answers_under_small_limits_unprepared(network):
    assert plan_marginal(network, [1], NOTHING, LIGHT).strategy == "junction_tree"


def test_a_long_chain_with_many_states_needs_little_memory():
    network = with_random_cpts([[], *([at] for at in range(999))], states=16)
    plan = plan_marginal(network, [999], Conditions(dict.fromkeys(range(0, 999, 10), 0)))
    assert traced_peak(plan) <= plan.price.peak_bytes < 2**24


def test_a_small_part_of_a_large_network_does_not_wait_for_the_order_of_the_whole():
    network, conditions = grid(25), Conditions({53: 1})
    first = plan_marginal(network, [27], conditions, LIGHT)
    with pytest.raises(TooExpensive):
        plan_marginal(network, [27], conditions, LIGHT, "stepwise")
    expected = plan_marginal(network, [27], conditions, strategy="stepwise").run()
    np.testing.assert_allclose(first.run().table, expected.table, rtol=1e-12)
    assert first.run().log_evidence == pytest.approx(expected.log_evidence)
    assert plan_marginal(network, [27], conditions).price == first.price


def test_a_small_part_too_tightly_knit_for_a_quick_order_is_refused_after_bounded_planning(work):
    network = Network([*grid(15, states=8).nodes, *(node(f"apart {at}") for at in range(400))])
    with pytest.raises(TooExpensive):
        plan_marginal(network, [224], NOTHING)
    assert sum(work) < DEFAULT_LIMITS.max_query_cost / 10


@pytest.mark.parametrize("kind", KINDS)
def test_a_question_with_no_workable_order_is_refused(kind):
    network = pairs_of_causes(40)
    with pytest.raises(TooExpensive, match="No plan"):
        KINDS[kind](network, Conditions(dict.fromkeys(range(40, len(network)), 0)))


def test_work_for_a_network_that_is_past_the_default_limits_is_tried_only_once():
    attempts, network = [], chain(2)
    too_dear = once_per_network(lambda _, budget: budget.spend(attempts.append(1) or 10**12))
    assert [too_dear(network, DEFAULT_LIMITS), too_dear(network, LIGHT), attempts] == [None, None, [1]]


def test_too_many_targets_are_refused():
    with pytest.raises(TooExpensive, match="fewer variables"):
        plan_marginal(chain(100), range(100), NOTHING)


@pytest.mark.parametrize("kind", KINDS)
def test_the_memory_limit_is_named(kind):
    with pytest.raises(TooExpensive, match="BAYESHALL_MAX_QUERY_BYTES"):
        KINDS[kind](grid(7), Conditions({48: 0}), Limits(max_query_bytes=10_000))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("underflows", [False, True])
def test_peak_bytes_bounds_the_memory_of_a_run(kind, underflows):
    rare = [node(f"rare {copy}", [0], [[1, 1e-200], [1, 2e-200], [1, 3e-200]]) for copy in range(2 * underflows)]
    network = Network([*rare, *grid(8, states=3).nodes])
    plan = KINDS[kind](network, Conditions({len(network) - 1: 1} | dict.fromkeys(range(len(rare)), 1)))
    assert traced_peak(plan) <= plan.price.peak_bytes


@pytest.mark.parametrize("kind", KINDS)
def test_peak_bytes_covers_a_node_with_very_many_states(kind):
    states = 100_000
    network = Network([node("A", (), np.full((1, states), 1 / states)), node("B", "A", np.full((states, 2), 0.5))])
    plan = KINDS[kind](network, Conditions({1: 0}))
    assert traced_peak(plan) <= plan.price.peak_bytes


@pytest.mark.parametrize("shape", [chain, binary_tree, star])
@pytest.mark.parametrize("kind", KINDS)
def test_planning_and_price_grow_linearly(shape, kind, work):
    totals = []
    for count in 200, 2000:
        work.clear()
        price = KINDS[kind](shape(count), Conditions({count - 1: 0})).price
        totals.append(price.cost + sum(work))
    assert totals[1] < 12 * totals[0]


def test_leaf_by_leaf_answers_where_one_propagation_cannot():
    network = pairs_of_causes(40)
    plan = plan_marginals(network, None, NOTHING)
    assert plan.strategy == "leaf_by_leaf"
    first, second = (network.conditional(parent)[0] for parent in network.parents[-1])
    expected = np.outer(first, second).ravel() @ network.conditional(len(network) - 1)
    np.testing.assert_allclose(plan.run().tables[len(network) - 1], expected)
    with pytest.raises(TooExpensive):
        plan_marginals(network, None, NOTHING, strategy="propagation")


def test_a_plan_within_the_limits_is_not_lost_when_the_next_strategy_runs_out_of_budget(monkeypatch):
    network = pairs_of_causes(22)
    assert plan_marginals(network, None, NOTHING).strategy == "leaf_by_leaf"
    spendthrift = Strategy(lambda _: True, lambda question, _: question.budget.spend(10**9))
    monkeypatch.setitem(marginals.STRATEGIES, "leaf_by_leaf", spendthrift)
    assert plan_marginals(network, None, NOTHING).strategy in {"junction_tree", "propagation"}


def test_threads_share_a_network():
    def ask(network, observed):
        return plan_marginals(network, None, Conditions({observed: 1})).run().tables[18].tolist()

    shared, alone = grid(6), grid(6)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, [shared] * 36, range(36))) == [ask(alone, observed) for observed in range(36)]


def test_a_large_junction_tree_searches_for_a_better_order(monkeypatch):
    searched = plan_marginals(grid(13), None, NOTHING)
    monkeypatch.setattr(costs, "TREE_RUNS", 0)
    assert searched.strategy == "junction_tree"
    assert searched.price.cost < 0.75 * plan_marginals(grid(13), None, NOTHING).price.cost
