"""Every kind of question, through every strategy, against the whole joint table."""

import math

import numpy as np
import pytest

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.engine import compiled, marginal, ordering, pairing, program, schedule, sweep, wide
from bayeshall.bayes.inference import plan_map, plan_marginal, plan_marginals, plan_sample
from bayeshall.bayes.network import Network, Node
from bayeshall.errors import ImpossibleEvidence
from tests.brute_force import joint_table, random_network

MARGINAL_STRATEGIES = [None, "blocks", "stepwise"]
SEEDS = range(60)
LOW_THRESHOLDS = {
    ordering: {"SMALL_BLOCK": 6},
    compiled: {"SMALL_BLOCK": 6, "_KEPT_CELLS": 8, "_KEPT_CELLS_A_NODE": 0},
    pairing: {"MOST_EINSUM_WORK": 8},
    schedule: {
        "MOST_EINSUM_WORK": 12,
        "_MOST_EINSUM_WORK_ONCE": 12,
        "_MOST_INPUTS": 2,
        "_MOST_PAIRED": 3,
        "_FEW_CELLS": 0,
        "_WORTH_FREEING": 0,
    },
    sweep: {"_MOST_SUMMING_CELLS": 16},
    wide: {"SLICE_CELLS": 16},
}


@pytest.fixture(params=["as shipped", "as if large", "as if underflowing"])
def regime(request, monkeypatch):
    """Send small networks down the paths that large tables and improbable evidence take."""
    if request.param != "as shipped":
        for module, thresholds in LOW_THRESHOLDS.items():
            for name, value in thresholds.items():
                monkeypatch.setattr(module, name, value)
    if request.param == "as if underflowing":
        monkeypatch.setattr(program.Program, "is_precise", lambda *_: False)
    pairing.in_pairs.cache_clear()
    yield
    pairing.in_pairs.cache_clear()


def random_question(seed):
    """A network, some targets, conditions, and the joint table under them, not yet divided by its sum."""
    random = np.random.default_rng(seed)
    network = random_network(seed, zeros=0.3 * (seed % 2))

    def some(most):
        return random.permutation(len(network))[: random.integers(0, most + 1)].tolist()

    evidence = {node: int(random.integers(network.sizes[node])) for node in some(3)}
    likelihood = {node: random.choice([0, 0.3, 1, 2, 7], network.sizes[node]) for node in some(2 * (seed % 3 == 0))}
    do = {node: evidence.get(node, int(random.integers(network.sizes[node]))) for node in some(2 * (seed % 5 < 2))}
    nodes = list(network.nodes)
    for node, state in do.items():
        nodes[node] = Node(nodes[node].name, nodes[node].states, (), np.eye(network.sizes[node])[[state]])
    joint = joint_table(Network(nodes))
    findings = [(node, np.eye(network.sizes[node])[state]) for node, state in evidence.items()]
    for node, weights in [*findings, *likelihood.items()]:
        joint = joint * weights.reshape([-1 if axis == node else 1 for axis in range(len(network))])
    return network, some(3), Conditions(evidence, likelihood, do), joint


def possible_questions():
    return [question for question in map(random_question, SEEDS) if question[-1].any()]


def impossible_questions():
    impossible = [question for question in map(random_question, range(120)) if not question[-1].any()]
    assert len(impossible) > 10
    return impossible


def posterior_of(joint, targets):
    return np.einsum(joint, range(joint.ndim), targets) / joint.sum()


def marginals_strategies(conditions):
    return [None, "tree", "pruned"] + ([] if conditions.do or conditions.likelihood else ["compiled"])


@pytest.fixture(params=[*MARGINAL_STRATEGIES, "as if a small part"])
def strategy(request, monkeypatch):
    if request.param in MARGINAL_STRATEGIES:
        return request.param
    monkeypatch.setattr(marginal, "_FEW_NODES", 0)
    monkeypatch.setattr(marginal, "_SMALL_PART", 1)
    return None


@pytest.mark.usefixtures("regime")
def test_marginal_is_the_joint_table_summed(strategy):
    for network, targets, conditions, joint in possible_questions():
        # With no strategy forced, each single node goes through the compiled sweep where that applies.
        for asked in [targets, *([node] for node in range(len(network)))]:
            posterior = plan_marginal(network, asked, conditions, strategy=strategy).run()
            expected = posterior_of(joint, asked).ravel()
            np.testing.assert_allclose(posterior.table, expected, rtol=1e-12)
            np.testing.assert_allclose(np.exp(posterior.log_table), expected, rtol=1e-12)
            assert posterior.log_evidence == pytest.approx(math.log(joint.sum()), abs=1e-12)


@pytest.mark.usefixtures("regime")
def test_marginals_are_the_joint_table_summed():
    for network, targets, conditions, joint in possible_questions():
        for strategy in marginals_strategies(conditions):
            for asked in (None, targets):
                plan = plan_marginals(network, asked, conditions, strategy=strategy)
                posteriors = plan.run()
                assert strategy in (None, plan.strategy)
                assert list(posteriors.tables) == (list(range(len(network))) if asked is None else asked)
                assert posteriors.log_evidence == pytest.approx(math.log(joint.sum()), abs=1e-12)
                for node, table in posteriors.tables.items():
                    np.testing.assert_allclose(table, posterior_of(joint, [node]), rtol=1e-12)


@pytest.mark.usefixtures("regime")
def test_map_is_the_largest_cell_of_the_posterior():
    for network, some, conditions, joint in possible_questions():
        for targets in (some, list(range(len(network)))):
            best = plan_map(network, targets, conditions).run()
            expected = posterior_of(joint, targets)
            assert list(best.assignment) == targets
            assert expected[tuple(best.assignment.values())] == pytest.approx(expected.max(), rel=1e-12)
            assert best.log_probability == pytest.approx(math.log(expected.max()), abs=1e-12)


@pytest.mark.usefixtures("regime")
def test_sample_frequencies_fit_the_posterior():
    count = 4000
    for seed, (network, _, conditions, joint) in enumerate(possible_questions()):
        samples = plan_sample(network, count, seed, conditions).run()
        seen = np.zeros(network.sizes)
        np.add.at(seen, tuple(samples.T), 1)
        expected = count * joint / joint.sum()
        assert not seen[expected == 0].any()
        assert (np.abs(seen - expected) <= 5 * np.sqrt(expected) + 3).all()


@pytest.mark.usefixtures("regime")
def test_impossible_evidence_is_an_error_for_marginal(strategy):
    for network, targets, conditions, _ in impossible_questions():
        with pytest.raises(ImpossibleEvidence):
            plan_marginal(network, targets, conditions, strategy=strategy).run()


@pytest.mark.usefixtures("regime")
def test_impossible_evidence_is_an_error_for_the_other_kinds():
    for network, targets, conditions, _ in impossible_questions():
        for strategy in marginals_strategies(conditions):
            with pytest.raises(ImpossibleEvidence):
                plan_marginals(network, targets, conditions, strategy=strategy).run()
        with pytest.raises(ImpossibleEvidence):
            plan_map(network, targets, conditions).run()
        with pytest.raises(ImpossibleEvidence):
            plan_sample(network, 1, 0, conditions).run()


def test_the_joint_sums_to_one(strategy):
    for seed in range(20):
        network = random_network(seed, most_nodes=4, zeros=0.2)
        total = 0
        for cell in zip(*np.nonzero(joint_table(network)), strict=True):
            conditions = Conditions(dict(enumerate(cell)))
            total += math.exp(plan_marginal(network, [], conditions, strategy=strategy).run().log_evidence)
        assert total == pytest.approx(1, rel=1e-12)


def test_a_node_given_its_parents_is_its_cpt(strategy):
    for network in map(random_network, range(15)):
        for node, parents in enumerate(network.parents):
            for row, states in enumerate(np.ndindex(*[network.sizes[parent] for parent in parents])):
                conditions = Conditions(dict(zip(parents, states, strict=True)))
                table = plan_marginal(network, [node], conditions, strategy=strategy).run().table
                np.testing.assert_allclose(table, network.conditional(node)[row], rtol=1e-12)
