"""Which layer of a drawing each node is in: below its parents, with the edges as short in all as they can be.

Think of each edge as a spring that pulls its two ends together with a force of 1. An edge of length 1 can shrink no
more, and can push back as hard as is needed. A longer one leaves its parent pulled down and its child pulled up. The
layers are the best when every pull down is passed on, through edges of length 1, to a node that is pulled up. Nodes
that cannot pass theirs on move down together. This is the successive shortest paths method for a flow of least cost.
"""

from collections import defaultdict

from bayeshall.bayes.graph import Edge
from bayeshall.bayes.network import Network


def depths(network: Network) -> list[int]:
    """Each node as high as it can be."""
    ranks = [0] * len(network)
    for node in network.topological_order:
        if parents := network.parents[node]:
            ranks[node] = max(map(ranks.__getitem__, parents)) + 1
    return ranks


def shortened(network: Network, ranks: list[int]) -> list[int]:
    ranks = ranks.copy()
    pulls = [0] * len(network)
    pushes: dict[Edge, int] = defaultdict(int)
    for child, parents in enumerate(network.parents):
        for parent in parents:
            if ranks[child] == ranks[parent] + 1:
                pushes[parent, child] = 1
            else:
                pulls[parent] += 1
                pulls[child] -= 1
    for start in reversed(network.topological_order):
        while pulls[start] > 0:
            reached, end = _pass_on(network, start, ranks, pulls, pushes)
            if end is None:
                below = [(node, child) for node in reached for child in network.children[node] if child not in reached]
                room = min(ranks[child] - ranks[node] for node, child in below) - 1
                for node in reached:
                    ranks[node] += room
                continue
            pulls[start] -= 1
            pulls[end] += 1
            while end != start:
                before = reached[end]
                if ranks[before] < ranks[end]:
                    pushes[before, end] += 1
                else:
                    pushes[end, before] -= 1
                end = before
    return ranks


def _pass_on(
    network: Network, start: int, ranks: list[int], pulls: list[int], pushes: dict[Edge, int]
) -> tuple[dict[int, int], int | None]:
    """The nodes that a pull reaches, each with the one before, as far as the nearest that is pulled up."""
    reached, queue = {start: start}, [start]
    for node in queue:
        if pulls[node] < 0:
            return reached, node
        for child in network.children[node]:
            if child not in reached and ranks[child] == ranks[node] + 1:
                reached[child] = node
                queue.append(child)
        for parent in network.parents[node]:
            if parent not in reached and pushes[parent, node]:
                reached[parent] = node
                queue.append(parent)
    return reached, None
