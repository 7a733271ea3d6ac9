import itertools
import tracemalloc
from functools import cache
from types import SimpleNamespace

import networkx as nx
import numpy as np
import pytest

import bayeshall
from bayeshall.bayes.learning import hill_climbing, pc
from bayeshall.bayes.learning.data import MISSING, Column, Data
from bayeshall.bayes.learning.g_test import GTest
from bayeshall.bayes.learning.scores import TITLES, Score, first_best
from bayeshall.bayes.learning.tally import Tally
from bayeshall.bayes.learning.trees import mutual_information
from bayeshall.bayes.network import Network, Node
from bayeshall.display.html import as_html
from bayeshall.errors import Cycle, InvalidRequest, TooExpensive, UnknownVariable
from bayeshall.limits import Limits
from bayeshall.queries.learn import METHODS, LearnReport
from tests.bayes.learning.definitions import drawn, family_score, g_statistic, random_network
from tests.bayes.learning.tables import data_of
from tests.doc_examples import run_page
from tests.queries.asking import ASIA, SPRINKLER, chain, digraph

WET = drawn(SPRINKLER, 4_000)


def learned(data, method, **options):
    target = {"target": data.columns[-1].name} if method == "tan" else {}
    return bayeshall.learn(data, method, **target | options)


def test_a_tally_counts_as_a_loop_would_whether_afresh_or_from_a_kept_table():
    random = np.random.default_rng(0)
    sizes = [3, 1, 300, 2, 127, 5, 2, 2, 4]
    for least in 0, MISSING:
        codes = [random.integers(least, size, 300).astype(np.min_scalar_type(-size)) for size in sizes]
        tally = Tally(codes, sizes, lambda cost: None)
        for nodes, how_many in ([0, 5, 3], 7), ([3, 0, 5], 7), ([5, 0], 4), ([5, 0], 9), ([4], 9), ([2, 1], 8), ([], 9):
            expected = np.zeros((tally.starts[how_many], *(sizes[node] for node in nodes)))
            for start, other in zip(tally.starts, tally.order[:how_many], strict=False):
                for state, *rest in zip(*(codes[node].tolist() for node in (other, *nodes)), strict=True):
                    if MISSING not in (state, *rest):
                        expected[start + state, *rest] += 1
            np.testing.assert_array_equal(tally.beside(nodes, how_many), expected.reshape(len(expected), -1))


@pytest.mark.parametrize("least", [0, MISSING])
@pytest.mark.parametrize("given", [[], [0], [2]])
def test_mutual_information_is_as_defined_for_columns_small_and_large(given, least):
    random, sizes = np.random.default_rng(0), [3, 1, 130, 2, 70, 5, 2, 2, 4, 9]
    codes = [random.integers(least, size, 200).astype(np.min_scalar_type(-size)) for size in sizes]
    data = Data(tuple(Column("", (), its) for its in codes))
    found = mutual_information(codes, sizes, given[0] if given else None, lambda cost: None)
    for a, b in itertools.combinations(set(range(len(sizes))).difference(given), 2):
        statistic, rows = g_statistic(data, [a], [b], given)
        assert found[a, b] == found[b, a] == pytest.approx(statistic / 2 / rows)


def test_a_long_climb_over_few_columns_keeps_no_more_than_its_price_allows(monkeypatch):
    monkeypatch.setattr(hill_climbing, "MOST_BYTES_KEPT", 200_000)
    monkeypatch.setattr("bayeshall.bayes.learning.tally.MOST_CELLS_KEPT", 0)
    random, count = np.random.default_rng(0), 16
    tally = Tally(list(random.integers(2, size=(count, 50))), [2] * count, lambda cost: None)
    families = hill_climbing.Families(tally, Score("bic", 50), hill_climbing.Rules(count, 1_000, [()] * count))
    asked = [random.permutation(count)[:6].tolist() for _ in range(120)]
    tracemalloc.start()
    for node, *parents in asked:
        families.scored(node, tuple(parents))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 250_000


@pytest.mark.parametrize("seed", range(10))
def test_no_allowed_move_improves_on_where_the_climb_ends(seed):
    data, name = drawn(random_network(seed), 400, seed), list(TITLES)[seed % 5]
    rules = {"max_parents": 2, "required": [("N3", "N0")], "forbidden": [("N1", "N2"), ("N4", "N5")]}
    net = bayeshall.learn(data, score=name, equivalent_sample_size=3, tabu=seed % 2 * 20, restarts=seed % 3, **rules)
    family = cache(lambda node, parents: family_score(data, node, parents, name, 3))

    def score(graph):
        return sum(family(at, tuple(sorted(map(net.node_index, graph.pred[one])))) for at, one in enumerate(net.names))

    def is_allowed(graph):
        keeps_rules = graph.has_edge("N3", "N0") and not any(graph.has_edge(*edge) for edge in rules["forbidden"])
        return keeps_rules and nx.is_directed_acyclic_graph(graph) and max(dict(graph.in_degree).values()) <= 2

    found = digraph(net)
    assert is_allowed(found)
    assert net.report.score == pytest.approx(score(found))
    for a, b in itertools.permutations(net.names, 2):
        toggled = nx.symmetric_difference(found, nx.DiGraph({**dict.fromkeys(net.names, ()), a: [b]}))
        for graph in toggled, nx.compose(toggled, nx.DiGraph([(b, a)])):
            assert not is_allowed(graph) or score(graph) <= score(found) + 1e-6


def test_tabu_moves_and_restarts_never_lose_and_sometimes_gain():
    efforts = {"tabu": 0, "restarts": 0}, {"restarts": 0}, {}, {"restarts": 6}
    scores = np.array(
        [
            [bayeshall.learn(data, **options).report.score for options in efforts]
            for data in (drawn(random_network(seed, 10), 3_000, seed) for seed in range(4))
        ]
    )
    assert (np.diff(scores) > -1e-6).all()
    assert (np.diff(scores) > 1).any(axis=0).all()


def test_a_tie_goes_to_the_first_however_the_last_digits_round(monkeypatch):
    assert first_best(np.array([-np.inf, 5 - 1e-12, 5, 5 + 1e-12]), 1e-9) == 1
    data = drawn(ASIA, 2_000)
    data = Data((*data.columns, Column("twin", data.columns[3].values, 1 - data.columns[3].codes)))

    def graphs():
        return [learned(data, method).parents for method in METHODS] + [bayeshall.learn(data, restarts=3).parents]

    expected, log, random = graphs(), np.log, np.random.default_rng(0)
    monkeypatch.setattr(np, "log", lambda x: log(x) * (1 + 4e-16 * random.integers(-1, 2, np.shape(x))))
    assert graphs() == expected


@pytest.mark.parametrize("missing", [0, 0.2])
@pytest.mark.parametrize("given", [[], [5]])
def test_a_tree_is_the_heaviest_that_there_is(given, missing):
    for seed in range(4):
        data, weights = drawn(random_network(seed), 300, seed, missing), nx.Graph()
        for a, b in itertools.combinations(range(6 - len(given)), 2):
            statistic, rows = g_statistic(data, [a], [b], given)
            weights.add_edge(a, b, weight=statistic / rows)
        net = learned(data, "tan" if given else "chow_liu", root="N2", max_iterations=2)
        edges = {frozenset((a, b)) for b in weights for a in net.parents[b] if a not in given}
        assert edges == set(map(frozenset, nx.maximum_spanning_tree(weights).edges))
        assert net.parents[2] == tuple(given)
        assert all(net.parents[node][:-1] == tuple(given) for node in weights if node != 2)


@pytest.mark.parametrize("seed", range(25))
def test_pc_with_tests_that_never_err_finds_an_equivalent_graph(seed):
    truth = random_network(seed, 7)
    graph = nx.relabel_nodes(digraph(truth), truth.node_index)
    skeleton = pc.find_skeleton(7, lambda a, b, z: GTest(1, 1, nx.is_d_separator(graph, a, b, set(z)), 1), 0.05, 7)
    parents, conflicts = pc.orient(skeleton)
    found = Network(Node(truth.names[at], parents=tuple(f"N{one}" for one in its)) for at, its in enumerate(parents))
    assert (bool(bayeshall.equivalence(found, truth)), conflicts) == (True, 0)


def test_pc_with_tests_that_answer_at_random_still_ends_in_a_dag_on_its_skeleton():
    random, conflicts = np.random.default_rng(0), 0
    for _ in range(50):
        skeleton = pc.find_skeleton(9, lambda *_: GTest(random.random(), 1, random.random() < 0.08, 1), 0.05, 2)
        parents, its_conflicts = pc.orient(skeleton)
        graph = nx.DiGraph(dict(enumerate(parents)))
        assert nx.is_directed_acyclic_graph(graph)
        assert [set(nx.all_neighbors(graph, node)) for node in range(9)] == skeleton.neighbours
        conflicts += its_conflicts
    assert conflicts


def test_the_order_of_the_columns_does_not_change_the_skeleton_of_pc():
    data = drawn(random_network(3, 9), 300)
    one, other = (bayeshall.learn(Data(columns), "pc") for columns in (data.columns, data.columns[::-1]))
    assert set(map(frozenset, one.report.edges)) == set(map(frozenset, other.report.edges))
    assert bayeshall.learn(data, "pc", max_given=0).report.tests == 36


@pytest.mark.parametrize("missing", [0, 0.25])
@pytest.mark.parametrize("method", ["hill_climbing", "pc"])
def test_the_true_graph_is_found_with_or_without_missing_values(method, missing):
    for truth in SPRINKLER, chain(5):
        net = bayeshall.learn(drawn(truth, 4_000, 2, missing), method)
        assert bayeshall.equivalence(net, truth)
        assert (net.report.fit.rows, net.report.fit.method) == (4_000, "em" if missing else "counting")
        assert any("Values are missing" in note for note in net.notes) == bool(missing)
        last = truth.names[-1]
        np.testing.assert_allclose(bayeshall.marginal(net, last), bayeshall.marginal(truth, last), atol=0.03)


def test_the_seed_decides_the_result_and_the_data_is_left_as_it_was():
    data = drawn(random_network(1, 8), 60, missing=0.3)
    graphs = [bayeshall.learn(data, seed=seed, restarts=1, max_iterations=1).parents for seed in (0, 1, 2, 0)]
    assert graphs[0] == graphs[3]
    assert len(set(graphs)) > 1
    assert all(MISSING in column.codes for column in data.columns)


@pytest.mark.parametrize("method", METHODS)
def test_odd_data(method):
    for data in (
        data_of(A="x", B="y"),
        data_of(A="x x x x", B="u v u v", C="k k k k"),
        data_of(A="x y ? ?", B="? ? u v", C="k l k l"),
    ):
        assert learned(data, method).names == tuple(column.name for column in data.columns)
    if method != "tan":
        assert bayeshall.learn(data_of(A="x y y y"), method).conditional(0).tolist() == [[0.25, 0.75]]


def test_a_score_with_no_penalty_stops_at_the_limit_on_entries():
    net = bayeshall.learn(drawn(random_network(0, 10), 200), score="log_likelihood", limits=Limits(max_cpt_entries=999))
    assert 500 < net.entry_count <= 999


def test_the_report():
    report = bayeshall.learn(WET, pseudocount=1).report
    assert LearnReport.model_validate_json(report.model_dump_json()).model_dump() == report.model_dump()
    assert str(report).startswith("Hill climbing found 4 edges in 4,000 rows. BIC: -")
    assert (report.to_pandas()["reversible"].sum(), report.fit.pseudocount) == (2, 1)
    assert "<svg" in as_html(report.blocks())


@pytest.mark.parametrize("method", METHODS)
def test_progress_rises_and_can_cancel(method):
    shares = []
    learned(drawn(ASIA, 200, missing=0.1), method, progress=shares.append, max_iterations=3)
    assert shares == sorted(shares)
    assert 0 == shares[0] < shares[3] < shares[-1] < 1
    with pytest.raises(ZeroDivisionError):
        learned(WET, method, progress=lambda share: 1 / (not share))


def test_a_search_is_refused_by_its_price_or_stopped_when_it_outruns_the_limit():
    shares, data = [], drawn(random_network(0, 10), 200)
    with pytest.raises(TooExpensive, match="MAX_QUERY_COST"):
        bayeshall.learn(data, restarts=10_000, progress=shares.append, limits=Limits(max_query_cost=2_000_000))
    assert not shares
    with pytest.raises(TooExpensive, match="The cost of this search"):
        bayeshall.learn(data, score="log_likelihood", limits=Limits(max_query_cost=2_000_000))


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"method": "ges"}, InvalidRequest, "'hill_climbing', 'pc', 'chow_liu' or 'tan'"),
        ({"method": "tan"}, InvalidRequest, "needs a `target`"),
        ({"method": "tan", "target": "Wet", "root": "wet"}, InvalidRequest, "other than the target"),
        ({"method": "pc", "max_parents": 1}, InvalidRequest, "option of the method 'hill_climbing', not of 'pc'"),
        ({"max_parent": 1}, InvalidRequest, "Did you mean 'max_parents'"),
        ({"required": [("Rain", "Wte")]}, UnknownVariable, "Did you mean 'Wet'"),
        ({"required": [("Rain", "Wet"), ("Wet", "Rain")]}, Cycle, "Rain → Wet"),
        ({"required": [("Rain", "Wet")], "forbidden": [("rain", "wet")]}, InvalidRequest, "Rain → Wet is both"),
        ({"required": [("Rain", "Wet")], "max_parents": 0}, InvalidRequest, "give 'Wet' more parents"),
        ({"warm_start": True}, InvalidRequest, "has none"),
    ],
)
def test_a_bad_option_is_refused_with_its_cause(options, error, cause):
    with pytest.raises(error, match=cause):
        bayeshall.learn(WET, **options)


def test_two_graphs_edge_by_edge():
    truth = bayeshall.graph("A -> B, C -> E <- D, E -> F, G -> H")
    answer = bayeshall.equivalence(bayeshall.graph("B -> A, C -> E -> D, E -> F, A -> G; H"), truth, by_edge=True)
    assert sorted(answer.to_pandas().values.tolist()) == [
        ["A", "G", "extra", True],
        ["B", "A", "reversed", False],
        ["C", "E", "same", True],
        ["E", "D", "reversed", True],
        ["E", "F", "same", True],
        ["G", "H", "missing", True],
    ]
    counts = answer.comparison.model_dump(exclude={"edges"})
    assert counts == {"same": 2, "reversed": 2, "missing": 1, "extra": 1, "distance": 5}
    assert "2, of which 1 harmlessly" in str(answer)
    assert bayeshall.equivalence(truth, truth, by_edge=True).comparison.distance == 0
    assert "comparison" not in bayeshall.equivalence(truth, truth).result


def test_the_page_on_structure_runs(tmp_path):
    assert run_page("docs/structure.md", SimpleNamespace(url="unused"), "unused", tmp_path) > 5
