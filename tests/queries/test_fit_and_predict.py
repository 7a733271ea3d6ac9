import math
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import bayeshall
from bayeshall.display.html import as_html
from bayeshall.errors import InvalidRequest, MissingCpts, TooExpensive, UnknownState
from bayeshall.limits import Limits
from bayeshall.queries.fit import FitReport
from tests.bayes.learning.tables import data_of
from tests.doc_examples import run_page

DAG = bayeshall.graph("A -> C <- B")
WHOLE = data_of(A="x x x y", B="u v v v", C="no yes no yes")
COPY = bayeshall.load(
    {
        "nodes": [
            {"name": "T", "states": ["b", "a"], "cpt": [0.5, 0.5]},
            {"name": "E", "states": ["b", "a", "never"], "parents": ["T"], "cpt": [[0.9, 0.1, 0], [0.2, 0.8, 0]]},
        ]
    }
)
MIXED = data_of(T="b a b a ? a ?", E="b a a ? a never never", Id="1 2 3 4 5 6 7")


def test_maximum_likelihood_and_its_report(caplog):
    net = bayeshall.fit(DAG, WHOLE, name="mine")
    assert (net.name, net.nodes[net.node_index("C")].states) == ("mine", ("no", "yes"))
    assert net.conditional(net.node_index("C")).tolist() == [[1, 0], [0.5, 0.5], [0.5, 0.5], [0, 1]]
    report = net.report
    assert report.counts[net.node_index("C")].rows == [[1, 0], [1, 1], [0, 0], [0, 1]]
    assert [(row.node, row.given) for row in report.unreached] == [("C", {"A": "y", "B": "u"})]
    assert report.log_likelihood == pytest.approx(math.log(0.75**6 * 0.25**2 * 0.5**2))
    assert (report.method, report.iterations, report.converged) == ("counting", 0, True)
    assert "1 CPT row. C | A=y, B=u." in caplog.text
    assert "A  B  C=no  C=yes\nx  u  1     0" in str(report)
    assert report.to_pandas()["count"].sum() == 12
    assert FitReport.model_validate_json(report.model_dump_json()) == report


def test_a_pseudocount_is_added_to_every_cell():
    net = bayeshall.fit(DAG, WHOLE, pseudocount=np.int64(2))
    assert bayeshall.marginal(net, "C", {"A": "x", "B": "u"})["no"] == pytest.approx(3 / 5)


def test_a_row_with_no_value_for_the_node_reaches_nothing():
    report = bayeshall.fit(bayeshall.graph("A -> B"), data_of(A="x x y", B="u v ?")).report
    assert [(row.node, row.given) for row in report.unreached] == [("B", {"A": "y"})]
    assert report.counts[0].rows == [[2, 1]]


@pytest.mark.parametrize("pseudocount", [0, 1])
def test_a_row_with_no_value_at_or_below_a_node_reaches_nothing(pseudocount):
    data = data_of(A="x x x y y z", B="u v ? ? ? ?", C="k l k ? ? l")
    net = bayeshall.fit(bayeshall.graph("A -> B -> C; H -> B"), data, pseudocount)
    assert [(row.node, row.given["A"]) for row in net.report.unreached] == [("B", "y")] * 2
    assert bayeshall.marginal(net, "B", {"A": "y"})["u"] == pytest.approx(0.5, abs=1e-15)
    assert np.diff(net.report.objectives).min() > -1e-9


def test_a_row_that_lacks_a_parent_reaches_each_of_its_states():
    data = data_of(A="x x y y ? x", B="u v ? ? ? ?", C="k l ? ? l ?")
    assert not bayeshall.fit(bayeshall.graph("A -> B -> C"), data).report.unreached


def test_a_column_that_no_node_uses_need_not_be_discrete():
    frame = pd.DataFrame({"Id": range(400), "t": ["a", "a", "a", "b"] * 100})
    net = bayeshall.fit(bayeshall.graph("T"), frame)
    assert (net.conditional(0).tolist(), net.report.unused_columns) == ([[0.75, 0.25]], ["Id"])
    assert bayeshall.predict(net, frame, "T").accuracy == 0.75
    assert len(bayeshall.predictions(net, frame, "T")) == 400
    with pytest.raises(InvalidRequest, match=r"'Id' has 400 .* goes to `bayeshall.load_data`"):
        bayeshall.learn(frame)


def test_a_column_with_no_value_gets_no_node():
    net = bayeshall.learn(data_of(A="x y", B="? ?"))
    assert (net.names, net.report.fit.unused_columns) == (("A",), ["B"])
    with pytest.raises(InvalidRequest, match="Every value of the data is missing"):
        bayeshall.learn(data_of(B="? ?"))


def test_a_column_with_bins_and_no_value_gets_no_node(tmp_path):
    (path := tmp_path / "rows.csv").write_text("A,B\nx,?\ny,?\n")
    net = bayeshall.learn(bayeshall.load_data(path, bins={"B": [20]}))
    assert (net.names, net.report.fit.unused_columns) == (("A",), ["B"])


def test_em_says_what_was_hidden_and_that_it_stopped_early():
    net = bayeshall.fit(bayeshall.graph("A <- H -> C"), WHOLE, max_iterations=2)
    assert (net.report.hidden, net.report.unused_columns, net.report.converged) == (["H"], ["B"], False)
    assert len(net.report.log_likelihoods) == 3
    assert "had not converged after 2 iterations" in " ".join(net.notes)
    assert "<svg" in as_html(net.report.show())


def test_progress_rises_and_can_cancel():
    heard = []

    def progress(done):
        heard.append(done)
        if done >= 2:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        bayeshall.fit(bayeshall.graph("A <- H -> C"), WHOLE, progress=progress)
    assert heard == sorted(heard)
    assert (heard[0], heard[-1]) == (0, 2)


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"pseudocount": -1}, InvalidRequest, "pseudocount"),
        ({"pseudocount": math.nan}, InvalidRequest, "pseudocount"),
        ({"max_iterations": 0}, InvalidRequest, "max_iterations"),
        ({"warm_start": True}, MissingCpts, "CPT"),
        ({"limits": Limits(max_query_cost=1_000)}, TooExpensive, "MAX_QUERY_COST"),
    ],
)
def test_a_fit_that_cannot_be_done_says_why(options, error, cause):
    with pytest.raises(error, match=cause):
        bayeshall.fit(DAG, data_of(A="x ?", B="u v", C="no yes"), **options)


def test_a_stray_value_is_named_with_its_line_in_the_file(tmp_path):
    (tmp_path / "days.csv").write_text("T,E\na,b\n\nmaybe,a\n")
    with pytest.raises(UnknownState, match="Row 4 of the data has 'maybe' in the column 'T'"):
        bayeshall.fit(COPY, tmp_path / "days.csv")


def test_a_data_frame_with_gaps():
    frame = pd.DataFrame({"a": [1, 2, None, 10], "B": ["None", "x", "x", "x"]})
    net = bayeshall.fit(bayeshall.graph("B -> A"), frame)
    assert dict(bayeshall.marginal(net, "A", {"B": "x"})) == pytest.approx({"1": 0, "2": 0.5, "10": 0.5})


def test_each_rows_posterior():
    found = bayeshall.predictions(COPY, MIXED, "t")
    assert found.states == ["b", "a"]
    np.testing.assert_allclose(np.asarray(found)[:, 0], [9 / 11, 1 / 9, 1 / 9, 0.5, 1 / 9, np.nan, np.nan])
    table = found.table()
    assert table.columns == ["row", "actual", "predicted", "p(b)", "p(a)"]
    assert (table.rows[3], table.rows[6]) == ([4, "a", "b", 0.5, 0.5], [7, None, None, None, None])
    assert found.to_pandas().shape == (7, 5)


def test_a_tie_that_rounding_would_break_goes_to_the_earlier_state():
    rows = [[0.1, 0.9], [0.7, 0.3], [0.3, 0.7]]
    nodes = [{"name": "T", "states": [0, 1], "cpt": [0.5, 0.5]}] + [
        {"name": name, "states": [0, 1], "parents": ["T"], "cpt": [rows[at], rows[at - 1]]}
        for at, name in enumerate("ABC")
    ]
    for order in nodes, [nodes[0], *nodes[:0:-1]]:
        found = bayeshall.predictions({"nodes": order}, data_of(A="0 1", B="0 1", C="0 1"), "T")
        assert [row[2] for row in found.table().rows] == ["0", "0"]


def test_every_row_is_accounted_for():
    answer = bayeshall.predict(COPY, MIXED, "T")
    assert answer.result == {
        "accuracy": 2 / 5,
        "correct": 2,
        "rows": 7,
        "unlabelled": 2,
        "impossible": 1,
        "first_impossible": [6],
        "states": ["b", "a"],
        "confusion": [[1, 1], [1, 1]],
        "hidden": [],
        "unused_columns": ["Id"],
        "unconverged_folds": 0,
    }
    assert answer.model().model_validate(answer.result, strict=True)
    assert "Right in 2 of 5 rows" in str(answer)
    assert "1 row whose evidence has probability 0 (6)" in str(answer)


def test_with_no_labels_there_is_no_accuracy():
    answer = bayeshall.predict(COPY, data_of(E="a b"), "T")
    assert (answer.accuracy, answer.unlabelled, answer.hidden) == (None, 2, ["T"])
    assert "no accuracy" in str(answer)


def test_naive_bayes_with_gaps_is_priced_for_the_two_iterations_that_it_needs():
    graph, data = bayeshall.graph("A <- T -> B"), data_of(T="a a a b b b", A="x x ? y y x", B="u ? u v ? v")
    assert bayeshall.fit(graph, data).report.iterations == 2
    found = bayeshall.predictions(graph, data, "T", folds=6, pseudocount=1, limits=Limits(max_query_cost=15_000_000))
    a, b = 3 * (2 / 3) * (2 / 3), 4 * (2 / 5) * (1 / 4)
    assert np.asarray(found)[0, 0] == pytest.approx(a / (a + b))


def test_em_can_be_cut_short_in_each_fold():
    assert (
        bayeshall.predict(bayeshall.graph("A <- H -> C"), WHOLE, "C", folds=2, max_iterations=1).unconverged_folds == 2
    )


def test_a_row_is_never_in_the_fit_that_predicts_it():
    """Left out, each row's label is in the minority of the rest."""
    graph, data = bayeshall.graph("T"), data_of(T="a b a b")
    assert bayeshall.predict(graph, data, "T", folds=4).confusion == [[0, 2], [2, 0]]
    np.testing.assert_allclose(
        np.asarray(bayeshall.predictions(graph, data, "T", folds=4, pseudocount=1))[0], [0.4, 0.6]
    )


@pytest.mark.parametrize(
    ("network", "options", "error", "cause"),
    [
        (DAG, {}, MissingCpts, "CPT"),
        (DAG, {"folds": 1}, InvalidRequest, "folds"),
        (DAG, {"folds": 5}, InvalidRequest, r"more folds \(5\) than rows \(4\)"),
        (DAG, {"pseudocount": 1}, InvalidRequest, "goes with `folds`"),
        (DAG, {"folds": 2, "limits": Limits(max_query_cost=200_000)}, TooExpensive, "MAX_QUERY_COST"),
    ],
)
@pytest.mark.parametrize("function", ["predict", "predictions"])
def test_a_prediction_that_cannot_be_made_says_why(function, network, options, error, cause):
    with pytest.raises(error, match=cause):
        getattr(bayeshall, function)(network, WHOLE, "C", **options)


def test_the_page_on_learning_runs(tmp_path):
    assert run_page("docs/learning.md", SimpleNamespace(url="unused"), "unused", tmp_path) > 15
