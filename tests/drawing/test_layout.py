import itertools
import random
import re

import numpy as np
import pytest
from scipy.optimize import linprog

from bayeshall.bayes.network import Network, Node
from bayeshall.bayes.samples import sample_networks
from bayeshall.drawing import layers, ranks
from bayeshall.drawing.layout import lay_out, lay_out_to_fit


def graph(count, edges, positions=None):
    parents = [[] for _ in range(count)]
    for parent, child in edges:
        parents[child].append(f"n{parent}")
    return Network(
        Node(f"n{node}", parents=tuple(parents[node]), position=positions and positions[node]) for node in range(count)
    )


def random_case(seed, placed=False):
    rng = random.Random(seed)
    count = rng.randint(1, 30)
    pairs = list(itertools.combinations(rng.sample(range(count), count), 2))
    edges = rng.sample(pairs, rng.randint(0, min(len(pairs), 2 * count)))
    positions = [(rng.uniform(-50, 50), rng.uniform(0, 30)) for _ in range(count)] if placed else None
    return graph(count, edges, positions), edges, [(rng.randint(50, 240), rng.randint(30, 200)) for _ in range(count)]


def check_boxes(layout, sizes):
    assert [(box.width, box.height) for box in layout.boxes] == sizes
    for box in layout.boxes:
        assert 0 <= box.x <= layout.width - box.width
        assert 0 <= box.y <= layout.height - box.height
    for a, b in itertools.combinations(layout.boxes, 2):
        assert a.x + a.width < b.x or b.x + b.width < a.x or a.y + a.height < b.y or b.y + b.height < a.y


def start(path):
    return tuple(map(int, re.match(r"M(\d+) (\d+)", path).groups()))


def is_on_border(point, box):
    x, y = point
    inside = min(x - box.x, box.x + box.width - x, y - box.y, box.y + box.height - y)
    return abs(inside) <= 1


@pytest.mark.parametrize("way", ["untangled", "by depth", "stored"])
def test_boxes_never_overlap_and_each_arrow_joins_its_two(way, monkeypatch):
    if way == "by depth":
        monkeypatch.setattr(layers, "MOST_UNTANGLED_EDGES", 0)
    for seed in range(60):
        network, edges, sizes = random_case(seed, placed=way == "stored")
        layout = lay_out(network, sizes)
        check_boxes(layout, sizes)
        assert layout == lay_out(network, sizes)
        assert sorted((arrow.parent, arrow.child) for arrow in layout.arrows) == sorted(edges)
        for arrow in layout.arrows:
            parent, child = layout.boxes[arrow.parent], layout.boxes[arrow.child]
            assert is_on_border(start(arrow.line), parent)
            assert is_on_border(start(arrow.head), child)
            assert way == "stored" or parent.y + parent.height < child.y


def test_a_drawing_that_is_fitted_is_sound_and_never_smaller_on_the_screen():
    def scale(layout):
        return min(1000 / layout.width, 300 / layout.height)

    reshaped = 0
    for seed in range(20):
        network, edges, sizes = random_case(seed)
        shapes = [[(width, height), (2 * width, height // 2)] for width, height in sizes]
        layout = lay_out_to_fit(network, shapes, (1000, 300))
        chosen = [(box.width, box.height) for box in layout.boxes]
        assert all(size in own for size, own in zip(chosen, shapes, strict=True))
        check_boxes(layout, chosen)
        assert sorted((arrow.parent, arrow.child) for arrow in layout.arrows) == sorted(edges)
        assert scale(layout) >= scale(lay_out(network, sizes))
        reshaped += chosen != sizes
    assert reshaped >= 5


def crossings(rows, routes):
    places = {member: (row, place) for row, members in enumerate(rows) for place, member in enumerate(members)}
    steps = sorted((*places[a], places[b][1]) for route in routes for a, b in itertools.pairwise(route))
    return sum(one[0] == other[0] and one[2] > other[2] for one, other in itertools.combinations(steps, 2))


def test_the_edges_are_as_short_in_all_as_linear_programming_makes_them():
    for seed in range(40):
        network, edges, _ = random_case(seed)
        rank = ranks.shortened(network, ranks.depths(network))
        lengths = np.zeros((len(edges), len(network)))
        for row, edge in zip(lengths, edges, strict=True):
            row[list(edge)] = -1, 1
        assert (lengths @ rank >= 1).all()
        assert (lengths @ rank).sum() == pytest.approx(linprog(lengths.sum(0), -lengths, -np.ones(len(edges))).fun)


@pytest.mark.parametrize("count", [5, 40, 600])
def test_a_shuffled_tree_is_drawn_with_no_crossings(count):
    rng = random.Random(count)
    nodes = rng.sample(range(count), count)
    [part] = layers.layered_parts(graph(count, [(rng.choice(nodes[:at]), nodes[at]) for at in range(1, count)]))
    assert crossings(*part) == 0


def test_a_small_graph_has_the_fewest_crossings_of_any_order():
    rng = random.Random(0)
    for _ in range(10):
        edges = rng.sample(list(itertools.product(range(4), range(4, 8))), 10)
        for rows, routes in layers.layered_parts(graph(8, edges)):
            orders = itertools.product(*map(itertools.permutations, rows))
            assert crossings(rows, routes) == min(crossings(order, routes) for order in orders)


@pytest.mark.parametrize("order", list(itertools.permutations(range(3, 6))))
def test_nodes_keep_their_order_unless_edges_would_cross(order):
    first, second, third = order
    [part] = layers.layered_parts(graph(6, [(0, first), (1, first), (1, second), (2, second), (2, third)]))
    assert crossings(*part) == 0
    assert (part.rows == [[0, 1, 2], [3, 4, 5]]) == (order == (3, 4, 5))


def test_the_samples_have_no_crossings():
    assert crossings([[0, 1], [2, 3]], [[0, 2], [0, 3], [1, 2], [1, 3]]) == 1
    assert {crossings(*part) for network in sample_networks() for part in layers.layered_parts(network)} == {0}


def test_a_long_edge_goes_round_the_box_between():
    layout = lay_out(graph(3, [(0, 1), (1, 2), (0, 2)]), [(100, 40)] * 3)
    [long] = [arrow for arrow in layout.arrows if (arrow.parent, arrow.child) == (0, 2)]
    middle = layout.boxes[1]
    passing = int(re.search(rf"(\d+) {middle.y}V{middle.y + middle.height}", long.line)[1])
    assert not middle.x <= passing <= middle.x + middle.width


@pytest.mark.parametrize("unit", [1e-6, 1, 1e6])
def test_stored_positions_keep_their_shape_at_any_scale(unit):
    a, b, c = lay_out(graph(3, [(1, 0)], [(0, unit), (0, 0), (4 * unit, 0)]), [(100, 40)] * 3).boxes
    assert (a.x, b.y) == (b.x, c.y)
    assert 66 <= a.y - b.y <= 72
    assert c.x - b.x == pytest.approx(4 * (a.y - b.y), abs=4)


def test_positions_whose_y_grows_upwards_are_turned_over():
    edges, sizes = [(0, 1), (0, 2)], [(100, 40)] * 3
    upwards, downwards = (graph(3, edges, [(1, 0), (0, y), (2, y)]) for y in (-1, 1))
    assert lay_out(upwards, sizes) == lay_out(downwards, sizes)


def test_positions_that_cannot_be_hugins_are_not_turned_over():
    parent, child = lay_out(graph(2, [(0, 1)], [(0, 99.5), (0, 0.5)]), [(100, 40)] * 2).boxes
    assert child.y < parent.y


@pytest.mark.parametrize(
    "positions", [[(5, 5), (5, 5), (9, 9)], [(0, 0), (1e-9, 0), (1, 1)], [(0, 9), None, (0, 0)], [(0, 0)] * 3]
)
def test_positions_that_cannot_be_used_give_way_to_layers(positions):
    edges, sizes = [(0, 1), (1, 2)], [(100, 40)] * 3
    assert lay_out(graph(3, edges, positions), sizes) == lay_out(graph(3, edges), sizes)


@pytest.mark.parametrize("edges", [[], [(0, leaf) for leaf in range(1, 2_500)]], ids=["no edges", "star"])
def test_a_very_wide_layer_is_folded(edges):
    layout = lay_out(graph(2_500, edges), [(100, 40)] * 2_500)
    assert layout.width < 8 * layout.height


def test_long_edges_past_the_limit_get_no_bends():
    edges = [(node, node + 1) for node in range(699)] + [(0, node) for node in range(2, 700)]
    [part] = layers.layered_parts(graph(700, edges))
    assert part.rows == [[node] for node in range(700)]
