"""Which layer of a drawing each node is in, and in what order: parents above children, with few edges crossing."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from bayeshall.bayes.graph import Edge, closure
from bayeshall.bayes.network import Network
from bayeshall.drawing import ranks
from bayeshall.drawing.untangling import untangled

# Untangling takes more than quadratic time. Up to these it takes seconds at worst; past them, layers are by depth.
MOST_UNTANGLED_EDGES = 1_600
MOST_UNTANGLED_BENDS = 12_000


class Layers(NamedTuple):
    """One connected part. A negative member of a row is a bend: room kept for an edge that passes through."""

    rows: list[list[int]]
    # For each edge: its parent, its bends, its child.
    routes: list[list[int]]


def layered_parts(network: Network) -> Iterator[Layers]:
    depths = ranks.depths(network)
    bends = sum(depths[node] - depths[parent] - 1 for node, parents in enumerate(network.parents) for parent in parents)
    untangle = network.edge_count <= MOST_UNTANGLED_EDGES and bends <= MOST_UNTANGLED_BENDS
    shortened = ranks.shortened(network, depths) if untangle else depths
    for nodes in _connected_parts(network):
        edges = [(parent, node) for node in nodes for parent in network.parents[node]]
        if untangle and edges:
            yield _untangled(nodes, edges, shortened)
        else:
            yield Layers(_rows_by_depth(network, nodes, depths), [list(edge) for edge in edges])


def _connected_parts(network: Network) -> Iterator[list[int]]:
    neighbours = [parents + children for parents, children in zip(network.parents, network.children, strict=True)]
    seen: set[int] = set()
    for node in range(len(network)):
        if node not in seen:
            part = closure(neighbours, [node])
            seen |= part
            yield sorted(part)


def _untangled(nodes: list[int], edges: list[Edge], layer_of: list[int]) -> Layers:
    layers = defaultdict(list)
    for node in nodes:
        layers[layer_of[node]].append(node)
    routes, bends = [], itertools.count(-1, -1)
    for parent, child in edges:
        route = [parent]
        for layer in range(layer_of[parent] + 1, layer_of[child]):
            route.append(next(bends))
            layers[layer].append(route[-1])
        routes.append([*route, child])
    steps = [step for route in routes for step in itertools.pairwise(route)]
    return Layers(untangled([row for _, row in sorted(layers.items())], steps), routes)


def _rows_by_depth(network: Network, nodes: list[int], depths: list[int]) -> list[list[int]]:
    """Each node goes near its parents, and a layer that is very wide is folded into several rows."""
    layers = defaultdict(list)
    for node in nodes:
        layers[depths[node]].append(node)
    widest = 2 * math.isqrt(len(nodes))
    across: dict[int, float] = {}
    rows = []
    for _, layer in sorted(layers.items()):
        layer.sort(key=lambda node: fmean([across[parent] for parent in network.parents[node]] or [0]))
        across |= {node: (place + 0.5) / len(layer) for place, node in enumerate(layer)}
        folds = math.ceil(len(layer) / widest)
        rows += [layer[fold::folds] for fold in range(folds)]
    return rows
