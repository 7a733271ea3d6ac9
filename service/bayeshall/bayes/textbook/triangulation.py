"""What an elimination order costs can be read off the graph, with no numbers at all.

Join any two variables that share a factor. For a Bayesian network that is the *moral graph*. Eliminating a variable
leaves one factor over all its neighbours, so it joins them to each other. The new edges are *fill edges*. The *width*
of an order is the most neighbours that any variable has when its turn comes, and the work is exponential in it.

>>> def star():
...     return EliminationGraph({"A": 2, "B": 2, "C": 2, "Hub": 2}, [("A", "Hub"), ("B", "Hub"), ("C", "Hub")])
>>> star().eliminate("Hub")
GraphStep(node='Hub', neighbours=['A', 'B', 'C'], fill_edges=[('A', 'B'), ('A', 'C'), ('B', 'C')])
>>> width(map(star().eliminate, ["Hub", "A", "B", "C"]))
3

Finding the narrowest order is NP-hard. A greedy heuristic always takes the variable that looks cheapest now.

>>> graph = star()
>>> steps = [graph.eliminate(node) for node in greedy_order(graph, ["A", "B", "C", "Hub"], min_fill)]
>>> [step.node for step in steps], width(steps)
(['A', 'B', 'C', 'Hub'], 1)

With its fill edges the graph is *triangulated*, and its cliques are the tables that elimination multiplies out.

>>> maximal_cliques(steps).cliques
[['A', 'Hub'], ['B', 'Hub'], ['C', 'Hub']]
"""

import heapq
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from itertools import combinations
from typing import Generic, NamedTuple, Self, TypeVar

# A name or a node's number. Of two that tie, the lesser goes first.
Node = TypeVar("Node", bound=int | str)

# Tables past this size are all equally hopeless, and their exact sizes would fill the memory.
_HOPELESS = 10**300


class GraphStep(NamedTuple, Generic[Node]):
    node: Node
    neighbours: list[Node]
    fill_edges: list[tuple[Node, Node]]


class EliminationGraph(Generic[Node]):
    """An undirected graph that keeps count, as it changes, of what the heuristics ask about each node."""

    def __init__(self, sizes: Mapping[Node, int], edges: Iterable[tuple[Node, Node]]) -> None:
        self.sizes: Mapping[Node, int] = sizes  # how many states each node has
        self.neighbours: dict[Node, set[Node]] = {node: set() for node in sizes}
        self.fill: dict[Node, int] = dict.fromkeys(sizes, 0)  # the pairs of its neighbours that no edge joins
        self.weights: dict[Node, int] = dict.fromkeys(sizes, 1)  # the joint states of its neighbours
        self.changed: set[Node] = set()  # those whose counts the last elimination changed
        self._join(edges)

    def copy(self) -> Self:
        other = copy(self)
        other.neighbours = {node: its.copy() for node, its in self.neighbours.items()}
        other.fill, other.weights, other.changed = self.fill.copy(), self.weights.copy(), set()
        return other

    def eliminate(self, node: Node) -> GraphStep[Node]:
        neighbours = sorted(self.neighbours[node])
        self.changed = set(neighbours)
        fill_edges = []
        if self.fill[node]:
            fill_edges = [(a, b) for a, b in combinations(neighbours, 2) if b not in self.neighbours[a]]
            self._join(fill_edges)
        degree, size = len(neighbours), self.sizes[node]
        for other in self.neighbours.pop(node):
            its = self.neighbours[other]
            # The node and its neighbours are now a clique, so the node was joined to just that many of these.
            self.fill[other] -= len(its) - degree
            self.weights[other] //= size
            its.remove(node)
        return GraphStep(node, neighbours, fill_edges)

    def _join(self, edges: Iterable[tuple[Node, Node]]) -> None:
        neighbours, fill, weights, sizes = self.neighbours, self.fill, self.weights, self.sizes
        for a, b in edges:
            of_a, of_b = neighbours[a], neighbours[b]
            shared = of_a & of_b
            self.changed |= shared
            for node in shared:
                fill[node] -= 1
            fill[a] += len(of_a) - len(shared)
            fill[b] += len(of_b) - len(shared)
            weights[a] *= sizes[b]
            weights[b] *= sizes[a]
            of_a.add(b)
            of_b.add(a)


def min_fill(graph: EliminationGraph[Node], node: Node) -> int:
    """How many fill edges eliminating it would add."""
    return graph.fill[node]


def min_degree(graph: EliminationGraph[Node], node: Node) -> int:
    """How many neighbours it has."""
    return len(graph.neighbours[node])


def min_weight(graph: EliminationGraph[Node], node: Node) -> int:
    """How many entries the factor that it leaves would have."""
    return weight if (weight := graph.weights[node]) < _HOPELESS else _HOPELESS


def greedy_order(
    graph: EliminationGraph[Node], nodes: Iterable[Node], heuristic: Callable[[EliminationGraph[Node], Node], int]
) -> Iterator[Node]:
    """The cheapest of `nodes`, again and again. Eliminate each one before asking for the next."""
    scores = {node: heuristic(graph, node) for node in nodes}
    queue = sorted((score, node) for node, score in scores.items())
    while scores:
        score, node = heapq.heappop(queue)
        # A node is queued again when its score changes, so an entry with any other score is out of date.
        if scores.get(node) == score:
            del scores[node]
            yield node
            for other in graph.changed:
                if other in scores and (score := heuristic(graph, other)) != scores[other]:
                    scores[other] = score
                    heapq.heappush(queue, (score, other))


def width(steps: Iterable[GraphStep[Node]]) -> int:
    return max([len(step.neighbours) for step in steps], default=0)


class Cliques(NamedTuple, Generic[Node]):
    cliques: list[list[Node]]
    home: dict[Node, int]  # for each eliminated node, the clique that holds it and its neighbours
    receiver: dict[Node, Node]  # the node whose step takes up the factor that this one's leaves, if any does


def maximal_cliques(steps: Sequence[GraphStep[Node]]) -> Cliques[Node]:
    """A step's node and neighbours make a new clique, unless they are just what an earlier step left."""
    cliques: list[list[Node]] = []
    home: dict[Node, int] = {}
    receiver: dict[Node, Node] = {}
    turn = {step.node: number for number, step in enumerate(steps)}
    for node, neighbours, _ in steps:
        if node not in home:
            home[node] = len(cliques)
            cliques.append(sorted([node, *neighbours]))
        if later := [turn[other] for other in neighbours if other in turn]:
            taker = steps[min(later)]
            receiver[node] = taker.node
            if len(neighbours) == 1 + len(taker.neighbours):
                home.setdefault(taker.node, home[node])
    return Cliques(cliques, home, receiver)
