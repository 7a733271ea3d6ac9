import itertools
import json
import math
import tracemalloc

import numpy as np
import pytest
from scipy.stats import chi2

import bayeshall
from bayeshall.bayes.learning.data import Column, Data
from bayeshall.errors import InvalidRequest, MissingCpts, TooExpensive, UnknownState, UnknownVariable
from bayeshall.limits import Limits
from tests.bayes.learning.definitions import drawn, family_score, g_statistic, random_network, rows_of
from tests.bayes.learning.tables import data_of
from tests.brute_force import joint_table
from tests.queries.asking import ASIA, SPRINKLER

OF_A_GRAPH = ("bic", "aic", "k2", "bdeu")
PAIR = bayeshall.graph("A -> B")


def coins(count, rows=500):
    """Rows repeat, so that even a huge table has cells with several."""
    random = np.random.default_rng(0)
    codes = random.integers(0, 2, (count, 40), np.int8)[:, random.integers(0, 40, rows)]
    codes[:2] = random.integers(0, 2, (2, rows))
    return Data(tuple(Column(f"C{at}", ("0", "1"), its) for at, its in enumerate(codes)))


@pytest.mark.parametrize("name", OF_A_GRAPH)
def test_each_node_scores_as_the_definition_says(name):
    for seed in range(4):
        network = random_network(seed)
        data = drawn(network, 150, seed)
        answer = bayeshall.score(bayeshall.graph(network), data, name, equivalent_sample_size=2.5)
        expected = [family_score(data, node, parents, name, 2.5) for node, parents in enumerate(network.parents)]
        assert answer.by_node == pytest.approx(dict(zip(network.names, expected, strict=True)))
        assert float(answer) == pytest.approx(sum(expected))


def test_only_k2_tells_equivalent_graphs_apart():
    data = data_of(A="x x x y y z", B="u u v v v v")
    scores = [[bayeshall.score(one, data, name).score for name in OF_A_GRAPH] for one in (PAIR, [("B", "A")])]
    assert np.isclose(*scores).tolist() == [True, True, False, True]


@pytest.mark.parametrize("missing", [0, 0.3])
def test_the_log_likelihood_sums_missing_values_out(missing):
    data, table = drawn(ASIA, 200, missing=missing), joint_table(ASIA)
    cells = (tuple(slice(None) if at < 0 else at for at in row) for row in rows_of(data, range(len(ASIA))))
    answer = bayeshall.score(ASIA, data, "log_likelihood")
    assert answer.score == pytest.approx(sum(math.log(table[cell].sum()) for cell in cells))
    assert (answer.by_node is None) if missing else sum(answer.by_node.values()) == pytest.approx(answer.score)


@pytest.mark.parametrize("last", ["u", "?"])
def test_a_likelihood_of_zero_is_null_and_names_the_rows(last):
    network = bayeshall.fit(PAIR, data_of(A="x y", B="u v"))
    answer = bayeshall.score(network, data_of(A="x x y x", B=f"u v u {last}"), "log_likelihood")
    assert (answer.score, float(answer), answer.impossible, answer.first_impossible) == (None, -math.inf, 2, [2, 3])
    assert answer.by_node == (None if last == "?" else {"A": pytest.approx(4 * math.log(0.5)), "B": None})
    assert json.loads(json.dumps(answer.result, allow_nan=False)) == answer.result
    assert "−∞\nThe network gives probability 0 to 2 rows (2, 3)." in str(answer)


def test_with_missing_values_bic_is_of_the_likeliest_cpts_and_k2_is_refused():
    # Only B has gaps, so the best CPTs are p(A) from all the rows and p(B | A) from the whole ones.
    data = data_of(A="x x x x y y y", B="u u v ? u v ?", Other="1 2 3 4 5 6 7")
    best = math.log((4 / 7) ** 4 * (3 / 7) ** 3 * (2 / 3) ** 2 / 3 / 4)
    answer = bayeshall.score(PAIR, data)
    assert answer.score == pytest.approx(best - 3 * math.log(7) / 2)
    assert (answer.rows, answer.by_node, answer.unused_columns) == (7, None, ["Other"])
    assert bayeshall.score(PAIR, data, "aic").score == pytest.approx(best - 3)
    with pytest.raises(InvalidRequest, match=r"K2 needs every value.*'B'"):
        bayeshall.score(PAIR, data, "k2")
    with pytest.raises(MissingCpts):
        bayeshall.score(PAIR, data, "log_likelihood")


def test_a_huge_family_takes_memory_only_for_its_rows():
    data = coins(80)
    names = [column.name for column in data.columns]
    graph = bayeshall.graph([(name, "C0") for name in names[1:]])

    def asked():
        scores = [bayeshall.score(graph, data, name).by_node["C0"] for name in OF_A_GRAPH]
        return scores, bayeshall.independence_test(graph, data, "C0", "C1", names[2:])

    asked()
    tracemalloc.start()
    scores, test = asked()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000
    assert scores == pytest.approx([family_score(data, 0, range(1, 80), name) for name in OF_A_GRAPH])
    assert test.statistic == pytest.approx(g_statistic(data, [0], [1], range(2, 80))[0])
    assert (test.degrees_of_freedom, test.p_value) == (2**78, 1)
    assert "unreliable" in str(test)
    with pytest.raises(InvalidRequest, match=r"CPT of 'C0' would have more than 10\^250"):
        bayeshall.score([(f"C{at}", "C0") for at in range(1, 1_100)], coins(1_100, 5))


@pytest.mark.parametrize("missing", [0, 0.1])
def test_the_g_test_is_as_the_definition_says(missing):
    for seed, (x, y, given) in enumerate(
        [([0], [1], []), ([2], [0], [4]), ([0, 5], [1, 2], [3, 4]), ([1], [3], [0, 2])]
    ):
        network = random_network(seed)
        data = drawn(network, 300, seed, missing)
        answer = bayeshall.independence_test(network, data, *([f"N{at}" for at in side] for side in (x, y, given)))
        statistic, rows = g_statistic(data, x, y, given)
        sizes = [math.prod(network.sizes[at] for at in side) for side in (x, y, given)]
        freedom = (sizes[0] - 1) * (sizes[1] - 1) * sizes[2]
        assert (answer.degrees_of_freedom, answer.rows, answer.rows_left_out) == (freedom, rows, 300 - rows)
        assert (answer.statistic, answer.p_value) == pytest.approx((statistic, chi2.sf(statistic, freedom)))
        assert ("Left out" in str(answer)) == bool(missing)


def test_counts_that_are_exactly_independent_and_a_constant_column():
    a, b = map(" ".join, zip(*itertools.product("xxxyyzz", "uvv"), strict=True))
    for data, freedom in (data_of(A=a, B=b), 2), (data_of(A="x y", B="u u"), 0):
        answer = bayeshall.independence_test(PAIR, data, "A", "B")
        assert (answer.statistic, answer.degrees_of_freedom, answer.p_value) == (0, freedom, 1)


@pytest.mark.parametrize(
    ("data", "sides", "error", "cause"),
    [
        (data_of(A="x y", B="u v"), ("A", "a"), InvalidRequest, "both hold 'A'"),
        (data_of(A="x y", B="u v"), ("A", "B", "B"), InvalidRequest, "both tested and given"),
        (data_of(A="x y"), ("A", "B"), UnknownVariable, "no column for 'B'"),
        (data_of(A="x y ? ?", B="? ? u v"), ("A", "B"), InvalidRequest, "No row of the data has a value for all"),
    ],
)
def test_a_test_that_cannot_be_made(data, sides, error, cause):
    with pytest.raises(error, match=cause):
        bayeshall.independence_test(PAIR, data, *sides)


def test_a_test_checks_the_columns_that_it_does_not_name():
    columns = {"Rain": "no yes", "Wet": "no yes"}
    assert bayeshall.independence_test(SPRINKLER, data_of(**columns, Cloudy="NO yes"), "Rain", "Wet").rows == 2
    with pytest.raises(UnknownState, match="'maybe' in the column 'Cloudy'"):
        bayeshall.independence_test(SPRINKLER, data_of(**columns, Cloudy="no maybe"), "Rain", "Wet")


def test_more_rows_cost_more():
    few, many, limits = drawn(SPRINKLER, 100), drawn(SPRINKLER, 100_000), Limits(max_query_cost=500_000)
    for ask, fields in (bayeshall.score, ()), (bayeshall.independence_test, ("Rain", "Wet")):
        assert ask(SPRINKLER, few, *fields, limits=limits).rows == 100
        with pytest.raises(TooExpensive):
            ask(SPRINKLER, many, *fields, limits=limits)
