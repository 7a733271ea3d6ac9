import itertools
import math

import numpy as np
import pytest

from bayeshall.errors import InvalidCpt, TooExpensive, UnreadableFile, UnsupportedNetwork
from bayeshall.formats.noisy_max import noisy_max_table
from tests.formats.examples import assert_edit_is_refused, collider, contents, read_text, refusal

XDSL = """<?xml version="1.0" encoding="ISO-8859-1"?>
<smile version="1.0" id="Collider"><nodes>
<cpt id="A"><state id="a0"/><state id="a1"/><probabilities>0.25 0.75 </probabilities></cpt>
<cpt id="B"><state id="b0"/><state id="b1"/><state id="b2"/><probabilities>0.5 0.3 0.2</probabilities></cpt>
<cpt id="C"><state id="c0"/><state id="c1"/><parents>A B </parents>
  <probabilities>0.1 0.9 0.2 0.8 0.3 0.7 0.4 0.6 0.55 0.45 0.65 0.35</probabilities></cpt>
<deterministic id="D"><state id="on"/><state id="off"/><parents>B</parents>
  <resultingstates>off on off</resultingstates></deterministic>
<noisymax id="E"><state id="on"/><state id="off"/><parents>B A</parents><strengths>1 2 0 0 1</strengths>
  <parameters>0.8 0.2 0.4 0.6 0 1 0.5 0.5 0 1 0.1 0.9</parameters></noisymax>
</nodes><extensions><genie version="1.0" name="Collider"><comment>About it</comment>
<submodel id="S"><comment>Not this</comment><position>1 1 2 2</position>
  <node id="A"><name>First</name><comment>Nor this</comment><position>0 10 20 30</position></node></submodel>
</genie></extensions></smile>
"""


def test_tables_positions_and_the_description_are_read():
    network = read_text(XDSL, "xdsl")
    assert (network.name, network.description) == ("Collider", "About it")
    assert contents(network)[:3] == contents(collider())


def test_agrum_runs_the_first_parent_fastest():
    text = XDSL.replace("0.2 0.8 0.3 0.7 0.4 0.6 0.55 0.45", "0.4 0.6 0.2 0.8 0.55 0.45 0.3 0.7")
    network = read_text(text.replace("<genie ", '<genie app="aGrUM 3.3.1" '), "xdsl")
    assert contents(network)[:3] == contents(collider())


def test_a_deterministic_node_has_one_state_a_row():
    assert read_text(XDSL, "xdsl").nodes[3].cpt.tolist() == [[0, 1], [1, 0], [0, 1]]


def test_strengths_say_which_parent_state_owns_each_column():
    stays_off = [0.9 * by_b * by_a for by_b in (1, 0.2, 0.6) for by_a in (0.5, 1)]
    np.testing.assert_allclose(read_text(XDSL, "xdsl").nodes[4].cpt[:, 1], stays_off, rtol=1e-14)


@pytest.mark.parametrize("seed", range(5))
def test_noisy_max_is_the_strongest_of_the_suggestions(seed):
    numbers = np.random.default_rng(seed)
    causes = [numbers.dirichlet([0.1] * 3, size) for size in numbers.integers(1, 4, 3)]
    leak = np.array([1e-30, 1e-20, 1])
    expected = []
    for columns in itertools.product(*causes, [leak]):
        expected.append([0, 0, 0])
        for suggested in itertools.product(range(3), repeat=4):
            expected[-1][min(suggested)] += math.prod(map(np.take, columns, suggested))
    np.testing.assert_allclose(noisy_max_table(causes, leak), expected, rtol=1e-12)


@pytest.mark.parametrize(
    ("old", "new", "error", "mentions"),
    [
        ("0.55", "0,55", UnreadableFile, ["line 6", "0,55"]),
        ("0.55", "0.5", InvalidCpt, ["line 6", "A=a1, B=b1"]),
        ("A B ", "A", InvalidCpt, ["line 6", "4 numbers"]),
        ("A B ", "A Z", UnreadableFile, ["line 5", "'Z'"]),
        ("<probabilities>0.25 0.75 </probabilities>", "", UnreadableFile, ["line 3", "'A'", "probabilities"]),
        ("off on off", "off on", InvalidCpt, ["line 8", "3 resulting"]),
        ("off on off", "off on of", InvalidCpt, ["line 8", "'of'"]),
        ("1 2 0 0 1", "1 1 0 0 1", InvalidCpt, ["line 9", "'B'"]),
        ("0.8 0.2 0.4", "0.8 0.8 0.4", InvalidCpt, ["line 10", "'E'"]),
        ("</nodes>", '<noisyadder id="F"/></nodes>', UnsupportedNetwork, ["line 11", "'F'", "noisy-adder"]),
        ("<genie ", '<genie app="aGrUM 4.0.0" ', UnreadableFile, ["line 11", "BIFXML"]),
        ("</nodes>", '<equation id="F"/></nodes>', UnsupportedNetwork, ["'F'", "equation"]),
        ("</nodes>", '<demorgan id="F"/></nodes>', UnsupportedNetwork, ["'F'", "demorgan"]),
        ('<cpt id="B"', '<cpt id="B" dynamic="plate"', UnsupportedNetwork, ["'B'", "dynamic"]),
        ("</nodes>", '</nodes><dynamic><cpt id="A" order="1"/></dynamic>', UnsupportedNetwork, ["'A'", "dynamic"]),
    ],
)
def test_a_fault_gets_its_line_and_cause(old, new, error, mentions):
    assert_edit_is_refused(XDSL, "xdsl", old, new, error, mentions)


def test_a_noisy_max_node_is_priced_before_it_is_expanded():
    names = [f"P{index}" for index in range(40)]
    states = '<state id="on"/><state id="off"/>'
    nodes = "".join(f'<cpt id="{name}">{states}<probabilities>1 0</probabilities></cpt>' for name in names)
    nodes += f"""<noisymax id="X">{states}<parents>{" ".join(names)}</parents><strengths>{"0 1 " * 40}</strengths>
        <parameters>{"0 1 " * 81}</parameters></noisymax>"""
    assert "MAX_CPT_ENTRIES" in refusal(TooExpensive, f"<smile><nodes>{nodes}</nodes></smile>", "xdsl")
