from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.inference import Dropped, EliminationStep, plan_marginal
from tests.bayes.awkward_networks import chain


def test_each_dropped_node_has_its_reason_and_each_step_its_factor():
    description = plan_marginal(chain(6), [4], Conditions(do={1: 0}), strategy="stepwise").describe()
    assert description.dropped == (Dropped(0, "cut_by_do"), Dropped(1, "set_by_do"), Dropped(5, "barren"))
    assert description.steps == (EliminationStep((2,), (3,), 2, 4), EliminationStep((3,), (4,), 2, 4))


def test_an_observed_node_is_neither_dropped_nor_summed_out():
    description = plan_marginal(chain(3), [0], Conditions({2: 1}), strategy="stepwise").describe()
    assert description.dropped == ()
    assert description.steps == (EliminationStep((1,), (0,), 2, 4),)


def test_the_compiled_sweep_drops_nothing_and_runs_only_what_the_evidence_reaches():
    network = chain(200)
    near, far = (plan_marginal(network, [199], Conditions({at: 1}), strategy="compiled").describe() for at in (185, 0))
    assert near.dropped == ()
    assert len(near.steps) < len(far.steps) / 4
