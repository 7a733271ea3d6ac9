import itertools
import math

import networkx as nx
import numpy as np
import pytest

from bayeshall.bayes.network import Network, Node
from bayeshall.errors import InvalidRequest, TooExpensive
from bayeshall.limits import Limits
from tests.brute_force import joint_table, random_network
from tests.queries.asking import (
    HEART,
    ask,
    bare,
    chain,
    deviation_by_definition,
    digraph,
    in_order,
    random_sides,
    star,
    subsets,
)


def all_graphs(names):
    pairs = list(itertools.combinations(names, 2))
    for directions in itertools.product([0, 1, -1], repeat=len(pairs)):
        edges = [pair[::direction] for pair, direction in zip(pairs, directions, strict=True) if direction]
        if nx.is_directed_acyclic_graph(nx.DiGraph(edges)):
            yield bare(**{name: [a for a, b in edges if b == name] for name in names})


def separations(network):
    graph = digraph(network)
    return frozenset(
        (x, y, *given)
        for x, y in itertools.combinations(sorted(graph), 2)
        for given in subsets(sorted(set(graph) - {x, y}), len(graph))
        if nx.is_d_separator(graph, x, y, set(given))
    )


@pytest.fixture(scope="module")
def equivalence_classes():
    classes = {}
    for network in all_graphs("ABCD"):
        classes.setdefault(separations(network), []).append(network)
    assert len(classes) == 185
    return list(classes.values())


@pytest.mark.parametrize("seed", range(15))
def test_relations_match_networkx(seed):
    network = random_network(seed, most_nodes=10)
    graph = digraph(network)
    for node in network.names:
        expected = {
            "parents": graph.pred[node],
            "children": graph.succ[node],
            "ancestors": nx.ancestors(graph, node),
            "descendants": nx.descendants(graph, node),
            "non_descendants": set(graph) - nx.descendants(graph, node) - {node},
            "markov_blanket": nx.moral_graph(graph)[node],
        }
        listed = {key: in_order(network, names) for key, names in expected.items()}
        assert ask(network, "relations", node=node.lower()) == {"node": node, **listed}


@pytest.mark.parametrize("seed", range(15))
def test_structure_matches_networkx(seed):
    network = random_network(seed, most_nodes=10)
    graph, result = digraph(network), ask(network, "structure")
    order = result["topological_order"]
    assert sorted(order) == sorted(graph)
    assert all(order.index(a) < order.index(b) for a, b in graph.edges)
    assert set(map(frozenset, result["moral_edges"])) == set(map(frozenset, nx.moral_graph(graph).edges))
    assert sorted((c, sorted([a, b])) for a, c, b in result["v_structures"]) == sorted(
        (c, sorted([a, b])) for a, c, b in nx.dag.v_structures(graph)
    )
    assert result["free_parameters"] == sum(node.cpt[:, 1:].size for node in network.nodes)
    assert result["full_joint_parameters"] == str(math.prod(network.sizes) - 1)


def test_the_factorization_is_written_as_in_the_lecture():
    result = ask(bare(C="AB", A="", B="A"), "structure")
    assert result["factorization"] == "p(A) p(B | A) p(C | A, B)"
    assert result["factorization_latex"].startswith(r"p(\text{A})\, p(\text{B} \mid \text{A})")


def test_a_long_binary_chain_needs_two_numbers_a_node():
    result = ask(chain(20_000), "structure")
    assert result["free_parameters"] == 1 + 2 * 19_999
    assert len(result["full_joint_parameters"]) == 6021
    assert result["full_joint_parameters"].endswith(f"{pow(2, 20_000, 10**9) - 1:09}")


def test_the_essential_graph_directs_what_every_equivalent_graph_agrees_on(equivalence_classes):
    for members in equivalence_classes:
        agreed = set.intersection(*(set(digraph(member).edges) for member in members))
        for member in members:
            essential = ask(member, "structure")["essential_graph"]
            assert set(map(tuple, essential["directed"])) == agreed
            assert essential["undirected"] == sorted(map(sorted, set(digraph(member).edges) - agreed))


def test_graphs_are_equivalent_exactly_when_their_d_separations_agree(equivalence_classes):
    random = np.random.default_rng(0)
    for position, members in enumerate(equivalence_classes):
        shuffled = Network(reversed(members[-1].nodes))
        assert ask(members[0], "equivalence", other="a/b", against=shuffled)["equivalent"]
        for offset in random.integers(1, len(equivalence_classes), 4):
            result = ask(members[0], "equivalence", other="a/b", against=equivalence_classes[position - offset][0])
            assert not result["equivalent"]
            assert result["differences"]


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (bare(A="", B="AC", C=""), [("v_structure", "ABC", "other")]),
        (bare(A="", B="A", C=""), [("edge", "BC", "this")]),
        (bare(A="", B="AC", C="A"), [("edge", "AC", "other")]),
        (bare(A="", B="A", C="B", D=""), [("node", "D", "other")]),
    ],
)
def test_equivalence_names_what_differs(other, expected):
    differences = ask(bare(A="", B="A", C="B"), "equivalence", other="a/b", against=other)["differences"]
    assert [(each["type"], "".join(each["nodes"]), each["only_in"]) for each in differences] == expected


def test_a_long_list_of_differences_is_cut_and_says_so():
    result = ask(chain(800), "equivalence", other="a/b", against=star(800))
    assert (len(result["differences"]), result["truncated"]) == (1000, True)


@pytest.mark.parametrize("seed", range(20))
def test_the_local_markov_statements_hold_in_the_distribution(seed):
    network = random_network(seed, zeros=0.2)
    graph, table = digraph(network), joint_table(network)
    others = {node: set(graph) - nx.descendants(graph, node) - {node, *graph.pred[node]} for node in network.names}
    statements = ask(network, "local_markov")["statements"]
    assert statements == [
        {"x": [node], "y": in_order(network, y), "given": in_order(network, graph.pred[node])}
        for node, y in others.items()
        if y
    ]
    assert all(deviation_by_definition(network, table, **statement) < 1e-12 for statement in statements)


@pytest.mark.parametrize("seed", range(40))
def test_the_separator_is_a_smallest_one(seed):
    network = random_network(seed, most_nodes=10)
    graph, random = digraph(network), np.random.default_rng(seed)
    for _ in range(5):
        x, y = (set(side) for side in random_sides(network, random)[:2])
        rest = sorted(set(graph) - x - y)
        smallest = next((z for z in subsets(rest, len(rest)) if nx.is_d_separator(graph, x, y, set(z))), None)
        found = ask(network, "separator", x=list(x), y=list(y))["separator"]
        if smallest is None:
            assert found is None
        else:
            assert len(found) == len(smallest)
            assert nx.is_d_separator(graph, x, y, set(found))


def test_the_separator_undoes_a_first_path_that_is_in_the_way():
    # X-A-D-Y is the shortest, and blocks both of the two disjoint paths.
    network = bare(X="", A="X", B="X", E="B", F="E", D="AF", G="A", H="G", C="H", Y="CD")
    assert len(ask(network, "separator", x=["X"], y=["Y"])["separator"]) == 2


def test_a_separator_needs_two_different_sides():
    with pytest.raises(InvalidRequest, match="both hold 'G'"):
        ask(HEART, "separator", x=["G"], y=["C", "g"])


def test_the_largest_star_is_answered_or_refused_by_name():
    network = star(20_000)
    assert ask(network, "separator", x=["X1"], y=["X2"]) == {"separator": ["Hub"]}
    assert len(ask(network, "relations", node="Hub")["markov_blanket"]) == 19_999
    for kind in ("local_markov", "independencies"):
        with pytest.raises(TooExpensive, match="BAYESHALL_MAX_"):
            ask(network, kind)


def test_too_many_pairs_of_parents_are_refused_before_they_are_listed():
    causes = [Node(f"X{i}") for i in range(5_000)]
    network = Network([*causes, Node("Effect", parents=tuple(cause.name for cause in causes))])
    with pytest.raises(TooExpensive, match="MAX_RESULT_ROWS"):
        ask(network, "structure")
    assert ask(network, "equivalence", other="a/b", against=network)["equivalent"]


def test_long_names_count_towards_the_size_of_a_result():
    limits = Limits(max_result_rows=1_000)
    assert len(ask(chain(100), "local_markov", limits)["statements"]) == 98
    with pytest.raises(TooExpensive, match="characters"):
        ask(chain(100, "{:x>256}"), "local_markov", limits)
