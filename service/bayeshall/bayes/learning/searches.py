"""Each way of finding a graph, made ready for one data set: what it usually costs, and how to run it."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from bayeshall.bayes.learning import cells, hill_climbing, imputation, pc, tally
from bayeshall.bayes.learning.data import MISSING
from bayeshall.bayes.learning.g_test import GTest, g_test
from bayeshall.bayes.learning.hill_climbing import Families, Parents, Rules
from bayeshall.bayes.learning.matching import Observations
from bayeshall.bayes.learning.scores import Score
from bayeshall.bayes.learning.tally import Spend, Tally
from bayeshall.bayes.learning.trees import best_tree, mutual_information
from bayeshall.limits import Price

# What is usual on the bnlearn repository's networks.
_PASSES_A_NODE, _MOVES_A_NODE, _TESTS_A_PAIR = 3, 3, 6
_BYTES_OF_CELL, _BYTES_OF_PAIR, _BYTES_OF_TESTED_PAIR, _BYTES_OF_VALUE = 48, 48, 500, 8
_COST_OF_TEST = 40_000


class Found(NamedTuple):
    parents: Parents
    tests: int = 0
    conflicts: int = 0


class Search(NamedTuple):
    price: Price
    run: Callable[[Spend], Found]


def by_tree(observations: Observations, root: int, target: int | None) -> Search:
    sizes = observations.network.sizes
    classes = 1 if target is None else sizes[target]
    # Each pack or column is counted beside those that come before it, which are half of them on average.
    counting = tally.cost_of_counting(len(observations), len(tally.runs(sorted(sizes), 100 // classes)) ** 2 // 2)
    cost = counting + tally.cost_of_table(classes * sum(sizes) ** 2 // 2)
    price = Price(cost, _bytes(observations, max(tally.STATES_AT_ONCE, classes * max(sizes)) * sum(sizes)))

    def run(spend: Spend) -> Found:
        return Found(best_tree(mutual_information(observations.codes, sizes, target, spend), root, target))

    return Search(price, run)


def by_hill_climbing(
    observations: Observations, score: Score, rules: Rules, tabu: int, restarts: int, seed: int
) -> Search:
    sizes, rows = observations.network.sizes, len(observations)
    weights = [int((codes == MISSING).sum()) * size for codes, size in zip(observations.codes, sizes, strict=True)]
    rounds = imputation.ROUNDS if any(weights) else 0

    def run(spend: Spend) -> Found:
        random, parents = np.random.default_rng(seed), rules.required
        filled = imputation.Imputation(observations.codes, sizes, random, spend)

        def searched(restarts: int) -> Parents:
            families = Families(Tally(filled.codes, sizes, spend), score, rules)
            return hill_climbing.search(families, parents, tabu, restarts, random)

        for _ in range(rounds):
            parents = searched(restarts=0)
            filled.redraw(parents)
        return Found(searched(restarts))

    one_pass = _cost_of_pass(observations, min(2 * (sum(sizes) // len(sizes) + 1) ** 2, rules.max_entries))
    one_move = hill_climbing.cost_of_move(len(sizes))
    climb = (_PASSES_A_NODE * len(sizes) + tabu) * one_pass + (_MOVES_A_NODE * len(sizes) + tabu) * one_move
    draws = imputation.SWEEPS * sum(3 * imputation.cost_of_draw(rows, its) for its in weights if its)
    memory = _bytes(observations, rules.max_entries * len(sizes)) + hill_climbing.MOST_BYTES_KEPT
    memory += imputation.BYTES_OF_WEIGHT * max(weights)
    return Search(Price(climb + (rounds + restarts) * climb * 2 // 3 + rounds * draws, memory), run)


def by_pc(observations: Observations, alpha: float, max_given: int | None) -> Search:
    sizes, rows = observations.network.sizes, len(observations)
    columns = list(map(cells.Variable, observations.codes, sizes))

    def cost_of_test(its_sizes: list[int]) -> int:
        return _COST_OF_TEST + cells.cost_of_counting(its_sizes, rows)

    def run(spend: Spend) -> Found:
        tests = 0

        def test(a: int, b: int, given: tuple[int, ...]) -> GTest:
            nonlocal tests
            tests += 1
            spend(cost_of_test([sizes[node] for node in (a, b, *given)]))
            return g_test([columns[a]], [columns[b]], [columns[node] for node in given])

        parents, conflicts = pc.orient(
            pc.find_skeleton(len(sizes), test, alpha, len(sizes) if max_given is None else max_given)
        )
        return Found(parents, tests, conflicts)

    pairs = math.comb(len(sizes), 2) + 1
    cost = pairs * (1 if max_given == 0 else _TESTS_A_PAIR) * cost_of_test([sum(sizes) // len(sizes)] * 3)
    return Search(Price(cost, cells.BYTES_OF_ROW * rows + _BYTES_OF_TESTED_PAIR * pairs), run)


def _cost_of_pass(observations: Observations, joint_states: int) -> int:
    sizes = sorted(observations.network.sizes)
    counting = tally.cost_of_counting(len(observations), len(tally.runs(sizes)))
    return counting + tally.cost_of_table(joint_states * sum(sizes))


def _bytes(observations: Observations, largest_table: int) -> int:
    nodes, tables = len(observations.network), _BYTES_OF_CELL * largest_table + 8 * tally.MOST_CELLS_KEPT
    return tables + _BYTES_OF_PAIR * nodes**2 + len(observations) * (32 + _BYTES_OF_VALUE * nodes // 2)
