import weakref

import numpy as np
import pytest

from bayeshall.bayes.learning.counts import count, count_entries, cpt_from, family_counts
from bayeshall.bayes.learning.matching import match
from bayeshall.bayes.network import Network, Node
from bayeshall.errors import InvalidRequest, TooExpensive, UnknownState, UnknownVariable
from bayeshall.limits import DEFAULT_LIMITS
from tests.bayes.learning.tables import data_of


def test_names_match_whatever_their_case_and_order():
    network = Network([Node("Rain", ("yes", "no")), Node("Age", ("3", "2", "1")), Node("Hidden")])
    found = match(network, data_of(age="2.0 1 ? 2", RAIN="No no YES ?", Id="a b c d"))
    assert [codes.tolist() for codes in found.codes] == [[1, 1, 0, -1], [1, 2, -1, 1], [-1] * 4]
    assert (found.hidden, found.unused_columns, found.network) == ((2,), ("Id",), network)


def test_a_node_with_no_states_takes_its_columns_values():
    found = match(Network([Node("A"), Node("B"), Node("C")]), data_of(A="y x z", B="1 1 1", C="? ? ?"))
    assert [node.states for node in found.network.nodes] == [("x", "y", "z"), ("1",), ("0", "1")]
    assert [codes.tolist() for codes in found.codes] == [[1, 0, 2], [0, 0, 0], [-1, -1, -1]]


def test_the_editors_yes_and_no_give_way_to_a_column_that_has_neither():
    drawn = Network([Node(name, ("yes", "no")) for name in "AB"])
    found = match(drawn, data_of(A="2 1 3", B="No No No"))
    assert [node.states for node in found.network.nodes] == [("1", "2", "3"), ("yes", "no")]
    with pytest.raises(UnknownState, match="'yse'"):
        match(drawn, data_of(A="no yse"))
    with pytest.raises(UnknownState, match="'1'"):
        match(Network([Node("A", ("yes", "no"), cpt=np.array([[0.5, 0.5]]))]), data_of(A="1 2"))


def test_data_of_zeros_and_ones_keeps_a_state_that_no_row_has():
    found = match(Network([Node("A"), Node("B"), Node("C", ("x", "y"))]), data_of(A="0 1", B="1 1", C="x y"))
    assert (found.network.nodes[1].states, found.codes[1].tolist()) == (("0", "1"), [1, 1])


@pytest.mark.parametrize("node", [Node("A", ("1", "0")), Node("A", cpt=np.array([[0.5, 0.5]]))])
def test_a_value_that_is_no_state_is_named_with_its_place(node):
    with pytest.raises(UnknownState, match=r"Row 3 of the data has 'maybe' in the column 'a'.* 2 rows"):
        match(Network([node]), data_of(a="0 ? maybe 1 2"))


def test_an_exact_name_wins_and_a_doubtful_one_is_refused():
    assert match(Network([Node("ab")]), data_of(AB="0", ab="1")).unused_columns == ("AB",)
    assert match(Network([Node("ab"), Node("AB")]), data_of(AB="0")).hidden == (0,)
    with pytest.raises(InvalidRequest, match="'AB', 'Ab' both match"):
        match(Network([Node("ab")]), data_of(AB="0", Ab="1"))
    with pytest.raises(UnknownVariable, match="No column"):
        match(Network([Node("ab")]), data_of(c="0"))


def test_a_network_tells_data_sets_apart_and_keeps_none_alive():
    network = Network([Node("A", ("y", "x")), Node("B", ("u", "v"))])
    one, other, stray = data_of(A="x y", B="u v"), data_of(A="y y"), data_of(A="x y", B="u w")
    for data, expected in (one, [1, 0]), (one, [1, 0]), (other, [0, 0]), (one, [1, 0]):
        assert match(network, data, only=[1]).codes[0].tolist() == [-1, -1]
        assert match(network, data).codes[0].tolist() == expected
    for _ in range(2):
        with pytest.raises(UnknownState, match="'w'"):
            match(network, stray, only=[0])
    match(network, one)
    codes = weakref.ref(one.columns[0].codes)
    del one, data
    assert codes() is None


def test_counts_lie_as_a_cpt_does():
    graph = Network([Node("A"), Node("B"), Node("C", parents=("B", "A"))])
    counts = family_counts(match(graph, data_of(A="0 1 1 1 ?", B="0 0 0 1 1", C="0 1 1 0 1")), 2)
    assert counts.tolist() == [[1, 0], [0, 2], [0, 0], [1, 0]]
    assert cpt_from(counts).tolist() == [[1, 0], [0, 1], [0.5, 0.5], [1, 0]]
    assert cpt_from(counts, 1)[1].tolist() == [0.25, 0.75]


@pytest.mark.parametrize("sizes", [(1, 128), (2, 64), (3, 43), (128, 128, 2), (100, 100, 7)])
def test_small_integers_do_not_overflow(sizes):
    counts = count([np.array([0, size - 1], np.int8) for size in sizes], sizes).ravel()
    assert (counts[0], counts[-1], counts.sum()) == (1, 1, 2)


def test_a_huge_family_is_refused():
    parents = tuple(f"P{at}" for at in range(70))
    with pytest.raises(TooExpensive, match="CPT entries"):
        count_entries(Network([*map(Node, parents), Node("C", parents=parents)]), DEFAULT_LIMITS)
