"""Logged queries are replayed, so samples and ties depend on the network, the question and the seed alone."""

import pytest

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.inference import plan_map, plan_marginals, plan_sample
from bayeshall.bayes.network import Network
from bayeshall.errors import InvalidRequest, TooExpensive
from bayeshall.limits import Limits
from tests.bayes.awkward_networks import chain, node


def lattice():
    rows = [[0.9, 0.1], [0.4, 0.6], [0.3, 0.7], [0.2, 0.8]]
    return Network([node(0), node(1), *(node(at, [at - 2, at - 1], rows) for at in range(2, 10))])


def spelt(samples):
    return ["".join(map(str, sample)) for sample in samples]


@pytest.mark.parametrize(
    ("evidence", "draws"),
    [
        ({}, ["1011100000", "1101011111", "0101000000", "1010111110"]),
        ({7: 0}, ["1111100000", "1101011010", "0111101000", "1010000000"]),
    ],
)
def test_these_draws_never_change(evidence, draws):
    assert spelt(plan_sample(lattice(), 4, 2024, Conditions(evidence)).run()) == draws


def test_draws_depend_on_neither_limits_nor_earlier_questions_nor_how_many_follow():
    conditions, used = Conditions({9: 0}), lattice()
    plan_marginals(used, None, Conditions({3: 1})).run()
    few = plan_sample(used, 5, 1, conditions, Limits(max_query_cost=5_000_000)).run()
    assert spelt(few) == spelt(plan_sample(lattice(), 40_000, 1, conditions).run()[:5])
    assert spelt(few) != spelt(plan_sample(used, 5, 2, conditions).run())


def test_a_tie_goes_to_the_earlier_state_even_if_rounding_favours_the_later():
    network = Network([node("A", (), [[0.3, 0.1 + 0.2, 0.2, 0.2]])])
    assert plan_map(network, [0], Conditions()).run().assignment == {0: 0}


def test_tied_nodes_are_chosen_together():
    network = Network([node("A", (), [[0.5, 0.5]]), node("B", "A", [[0, 1], [1, 0]])])
    assert plan_map(network, [0, 1], Conditions()).run().assignment == {0: 1, 1: 0}


def test_too_many_samples_and_a_negative_seed_are_refused():
    with pytest.raises(TooExpensive, match="fewer samples"):
        plan_sample(chain(10), 10**9, 0, Conditions())
    with pytest.raises(InvalidRequest, match="negative"):
        plan_sample(chain(10), 1, -1, Conditions())
