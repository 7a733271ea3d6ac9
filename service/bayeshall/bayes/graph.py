"""What the edges alone say about a network. Nothing here needs a CPT, and every list of nodes is in node order."""

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from bayeshall.bayes.network import Network

Edge = tuple[int, int]
T = TypeVar("T")


class Statement(NamedTuple):
    """x ⊥ y | given."""

    x: Sequence[int]
    y: Sequence[int]
    given: Sequence[int]


def closure(
    steps: Sequence[Sequence[int]] | Mapping[int, Sequence[int]], start: Iterable[int], known: Iterable[int] = ()
) -> set[int]:
    """`start` and all that it leads to: with `network.parents` its ancestors, with `network.children` descendants.

    `known` is an earlier closure to add them to.
    """
    pending = list(start)
    reached = {*known, *pending}
    # The list grows while the loop reads it.
    for source in pending:
        for node in steps[source]:
            if node not in reached:
                reached.add(node)
                pending.append(node)
    return reached


def ancestors(network: Network, node: int) -> list[int]:
    return sorted(closure(network.parents, network.parents[node]))


def descendants(network: Network, node: int) -> list[int]:
    return sorted(closure(network.children, network.children[node]))


def all_but(items: Sequence[T], nodes: Iterable[int]) -> list[T]:
    """Of an item for each node, those of the other nodes."""
    kept: list[T] = []
    start = 0
    for node in sorted(nodes):
        if start < node:
            kept += items[start:node]
        start = node + 1
    kept += items[start:]
    return kept


def markov_blanket(network: Network, node: int) -> list[int]:
    """Parents, children, and the children's other parents."""
    children = network.children[node]
    return sorted({*network.parents[node], *children}.union(*(network.parents[child] for child in children)) - {node})


def local_markov(network: Network) -> Iterator[Statement]:
    """Each node is independent of its other non-descendants given its parents, where it has any."""
    nodes = list(range(len(network)))
    for node, parents in enumerate(network.parents):
        if others := other_non_descendants(network, node, nodes):
            yield Statement([node], others, sorted(parents))


def other_non_descendants(network: Network, node: int, items: Sequence[T]) -> list[T]:
    """Of an item for each node, those of this one's non-descendants that are not its parents."""
    return all_but(items, closure(network.children, [node], network.parents[node]))


def cell_count(sizes: Iterable[int]) -> int:
    """The size of a table over nodes of these sizes, for checking against a limit: counting stops past 10^18."""
    cells = 1
    for size in sizes:
        cells *= size
        if cells > 10**18:
            break
    return cells


def free_parameters(network: Network, node: int) -> int:
    """Each row of a CPT sums to 1, so its last number is not free."""
    return (network.sizes[node] - 1) * math.prod(network.sizes[parent] for parent in network.parents[node])


def skeleton(network: Network) -> set[Edge]:
    """The edges without their directions, each with its earlier node first."""
    return {_undirected(parent, child) for child, parents in enumerate(network.parents) for parent in parents}


def parent_pair_count(network: Network) -> int:
    """How many pairs `v_structures` looks at, and so the most that it can find."""
    return sum(map(math.comb, map(len, network.parents), itertools.repeat(2)))


def v_structures(network: Network) -> Iterator[tuple[int, int, int]]:
    """Every a → collider ← b with no edge between a and b."""
    parent_sets = list(map(set, network.parents))
    for collider, parents in enumerate(network.parents):
        if len(parents) > 1:
            for a, b in itertools.combinations(sorted(parents), 2):
                if a not in parent_sets[b] and b not in parent_sets[a]:
                    yield a, collider, b


def moral_edges(network: Network) -> list[Edge]:
    """The skeleton, and an edge between any two parents of one child."""
    families = (sorted((node, *parents)) for node, parents in enumerate(network.parents))
    return sorted({pair for family in families for pair in itertools.combinations(family, 2)})


def compelled_parents(network: Network) -> list[set[int]]:
    """For each node, the parents whose edges point the same way in every equivalent graph.

    This is Chickering's labelling (1995): the edges into a node are settled by looking at its latest parent alone.
    """
    rank = dict(zip(network.topological_order, itertools.count()))
    parent_sets = list(map(set, network.parents))
    compelled = parent_sets.copy()
    for node in network.topological_order:
        if parents := parent_sets[node]:
            latest = max(parents, key=rank.__getitem__) if len(parents) > 1 else network.parents[node][0]
            if compelled[latest] <= parents and parents - parent_sets[latest] == {latest}:
                compelled[node] = compelled[latest]
    return compelled


def essential_graph(network: Network) -> tuple[list[Edge], list[Edge]]:
    """The edges that point the same way in every equivalent graph, and those that do not."""
    compelled = compelled_parents(network)
    directed = [(a, b) for b, parents in enumerate(compelled) for a in parents]
    undirected = [_undirected(a, b) for b, its in enumerate(network.parents) for a in its if a not in compelled[b]]
    return sorted(directed), sorted(undirected)


def _undirected(a: int, b: int) -> Edge:
    return (a, b) if a < b else (b, a)
