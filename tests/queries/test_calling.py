"""A kind as a Python function."""

import gc
import inspect
import pickle
import subprocess
import sys

import numpy as np
import pytest

import bayeshall
from bayeshall.errors import InvalidRequest, TooExpensive
from bayeshall.limits import Limits
from bayeshall.queries import KINDS, Terms
from tests.bayes.awkward_networks import grid
from tests.queries.asking import ASIA, HEART, ask, chain, priced, star


def test_a_function_has_the_signature_and_the_help_of_its_kind():
    parameters = inspect.signature(bayeshall.sample).parameters
    assert list(parameters) == ["network", "n", "evidence", "seed", "variables", "likelihood", "do", "limits"]
    assert (parameters["n"].annotation, parameters["n"].default) == (int, 10)
    assert "n: The number of draws." in bayeshall.sample.__doc__


def test_arguments_may_go_by_name_or_by_place():
    by_name = bayeshall.marginal(network=HEART, evidence={"CP": "yes"}, variables="HD")
    assert by_name == bayeshall.marginal(HEART, iter(["HD"]), {"CP": "yes"})
    assert by_name == bayeshall.query(HEART, "P(HD | CP=yes)")
    assert len(bayeshall.sample(HEART, np.int64(3), seed=np.uint8(1)).samples) == 3


@pytest.mark.parametrize(
    ("args", "keywords"),
    [((), {}), (("HD", {}, "G"), {}), (("HD",), {"variables": "G"}), (("HD",), {"evidense": {"CP": "yes"}})],
)
def test_a_wrong_call_is_a_type_error(args, keywords):
    with pytest.raises(TypeError):
        bayeshall.marginal(HEART, *args, **keywords)


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"variables": []}, "at least 1 item"),
        ({"variables": "HD", "evidence": ["CP"]}, "states by node"),
        ({"variables": "HD", "explain": "yes"}, "valid boolean"),
        ({"variables": "HD", "likelihood": {"CP": {"yes": -1, "no": 1}}}, "greater than or equal to 0"),
    ],
)
def test_a_wrong_value_is_refused_as_the_server_refuses_it(keywords, cause):
    with pytest.raises(InvalidRequest, match=cause):
        bayeshall.marginal(HEART, **keywords)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("elimination", {}),
        ("independence", {"x": ["asia"], "y": ["smoke"], "given": ["dysp"]}),
        ("elimination", {"order": ["either"], "evidence": {"smoke": "yes"}}),
        ("joint", {"assignment": dict.fromkeys(ASIA.names, "yes")}),
    ],
)
def test_fields_that_are_put_off_are_those_that_a_server_sends(kind, fields):
    sent = ask(ASIA, kind, **fields)
    for name in sent:
        assert getattr(getattr(bayeshall, kind)(ASIA, **fields), name) == getattr(
            bayeshall.query(ASIA, {"kind": kind, **fields}), name
        )
    assert pickle.loads(pickle.dumps(getattr(bayeshall, kind)(ASIA, **fields))).result == sent


def test_the_other_heuristics_are_followed_only_for_a_caller_who_reads_their_widths():
    network = grid(16)
    limits = Limits(max_query_cost=KINDS["elimination"].prepare(Terms(network, Limits(), defer=True)).price.cost)
    with pytest.raises(TooExpensive):
        ask(network, "elimination", limits)
    answer = bayeshall.elimination(network, limits=limits)
    assert (answer.width, len(answer.to_pandas())) == (25, 256)
    for shown in str(answer), repr(answer), answer._repr_html_():
        assert "Comparing it with the heuristics would pass the limits." in shown
    with pytest.raises(TooExpensive):
        _ = answer.best_width


def test_a_server_counts_the_search_for_a_trail_in_its_price():
    def cost(*given):
        query = {"kind": "independence", "x": ["X0"], "y": ["X199"], "given": [*given], "method": "graph"}
        return priced(chain(200), query).price.cost

    assert cost() > 1.5 * cost("X100")


def test_a_long_result_leaves_the_garbage_collector_as_it_was():
    no_limit = Limits(max_result_rows=10**30)
    assert len(bayeshall.independencies(star(5), limits=no_limit).statements) == 6
    assert gc.isenabled()
    gc.disable()
    try:
        bayeshall.independencies(star(5))
        assert not gc.isenabled()
    finally:
        gc.enable()


def test_importing_everything_leaves_pythons_map_alone():
    names = {}
    exec("from bayeshall import *", names)
    assert {"marginal", "Client", "map"} & names.keys() == {"marginal", "Client"}
    assert bayeshall.map(HEART).assignment["HD"] == "No"


def test_a_new_process_lists_the_kinds_that_it_has_not_loaded_and_reads_their_answers():
    program = """
import pickle, sys
from bayeshall import library
assert set(library.__all__) <= set(dir(library)) and "bayeshall.queries.relations" not in sys.modules
print(*pickle.load(sys.stdin.buffer).children)
"""
    answer = pickle.dumps(bayeshall.relations(HEART, "HD"))
    assert subprocess.check_output([sys.executable, "-c", program], input=answer).split() == [b"CP"]
