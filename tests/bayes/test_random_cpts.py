import numpy as np
import pytest

from bayeshall.bayes.network import Network, Node
from bayeshall.bayes.random_cpts import with_random_cpts
from bayeshall.errors import InvalidRequest, TooExpensive

BARE = Network([Node("B", ("x", "y", "z"), ("A", "K"), position=(1, 2)), Node("A"), Node("K", ("on",))], "bare")


def test_the_graph_is_kept_and_the_seed_decides_the_numbers():
    first, again, other = (with_random_cpts(BARE, seed) for seed in (1, 1, 2))
    assert (first.name, first.names, first.parents, first.sizes) == (BARE.name, BARE.names, BARE.parents, BARE.sizes)
    assert first.nodes[0].position == (1, 2)
    assert np.array_equal(first.nodes[0].cpt, again.nodes[0].cpt)
    assert not np.allclose(first.nodes[0].cpt, other.nodes[0].cpt)
    np.testing.assert_allclose(first.nodes[0].cpt.sum(axis=1), [1, 1])


def test_a_table_too_large_to_hold_is_refused_before_it_is_made():
    causes = [Node(f"X{i}") for i in range(200)]
    with pytest.raises(TooExpensive, match="MAX_CPT_ENTRIES"):
        with_random_cpts(Network([*causes, Node("Y", parents=tuple(node.name for node in causes))]), 0)


def test_a_negative_seed_is_refused():
    with pytest.raises(InvalidRequest, match="seed"):
        with_random_cpts(BARE, -1)
