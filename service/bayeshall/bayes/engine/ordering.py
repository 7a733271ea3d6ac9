"""In which order to sum nodes out.

Summing a node out joins all its neighbours in one table, so the order decides how large tables get. The best order
is NP-hard to find; these are greedy searches, which always take the node that looks cheapest now.
"""

import heapq
import itertools
import math
import random
from collections.abc import Collection, Iterable
from typing import NamedTuple

from bayeshall.bayes.engine.effort import Effort
from bayeshall.bayes.engine.scopes import Scope, Sizes, Symbol

# No machine holds a table that comes of more cells or more neighbours than these.
MOST_CELLS = 2**40
_MOST_NEIGHBOURS = 40
# A numpy call takes about as long to set up as to pass over this many cells.
SMALL_BLOCK = 256
# What a cell of an order comes to in the price of running it.
CELL_COST = 1

_START_COST = 15_000
_VISIT_COST = 1_500
_NEIGHBOUR_COST = 350
_LONGEST_SEARCH = 150_000_000

Graph = dict[Symbol, set[Symbol]]
Ranks = dict[Symbol, int]
_Clique = tuple[Symbol, set[Symbol], int]
_Score = tuple[bool, float, int, Symbol]


class Order(NamedTuple):
    """When each node is summed out, as a rank: the lowest goes first."""

    by_node: Ranks  # one node at a time
    by_block: Ranks  # nodes that are cheaper to sum out together share a rank
    cells: int  # in the products of all the blocks


def search(
    scopes: Collection[Scope],
    sizes: Sizes,
    effort: Effort,
    last: Collection[Symbol] = (),
    *,
    known: Order | None = None,
    uses: int = 1,
) -> Order | None:
    """The best of some greedy orders that end with `last`, or None if the first is hopeless.

    The search goes on while it has cost only a fraction of running the best order so far `uses` times.
    """
    best, start = known, effort.spent
    for attempt in itertools.count(known is not None):
        if best and effort.spent - start + _START_COST * len(scopes) > min(
            uses * best.cells * CELL_COST / 2, _LONGEST_SEARCH
        ):
            break
        order = greedy_order(scopes, sizes, effort, last, attempt=attempt)
        if order and (not best or order.cells < best.cells):
            best = order
        if not best:
            break
    return best


def greedy_order(
    scopes: Collection[Scope],
    sizes: Sizes,
    effort: Effort,
    last: Collection[Symbol] = (),
    *,
    attempt: int = 0,
    most_work: float = math.inf,
) -> Order | None:
    """None if a table is hopelessly large, or the search takes more than `most_work`.

    Attempts take turns to prefer the node that adds the fewest edges, the one with the smallest table, and the one
    whose new edges join the fewest states. After the first three, seeded noise makes each differ from the rest.
    """
    give_up = effort.spent + most_work
    effort.spend(_START_COST + _NEIGHBOUR_COST * sum(map(len, scopes)))
    graph = _moral_graph(scopes)
    size_of = sizes.__getitem__
    noise = random.Random(attempt).random if attempt > 2 else None
    scores: dict[Symbol, _Score] = {}
    queue: list[_Score] = []

    def badness(neighbours: set[Symbol], cells: int) -> float:
        strangers = [neighbours - graph[neighbour] for neighbour in neighbours]
        new_edges = sum(map(len, strangers)) - len(neighbours)
        if not new_edges or attempt % 3 == 0:
            return new_edges
        if attempt % 3 == 1:
            return cells
        pairs = zip(map(size_of, neighbours), strangers, strict=True)
        return sum([size * (sum(map(size_of, others)) - size) for size, others in pairs])

    def rescore(nodes: Iterable[Symbol]) -> None:
        work = 0
        # Sorted, as the order of a set of strings differs between processes and the noise must not.
        for node in sorted(nodes):
            neighbours = graph[node]
            if len(neighbours) > _MOST_NEIGHBOURS:
                score = node in last, math.inf, MOST_CELLS + 1, node
            else:
                cells = math.prod(map(size_of, neighbours))
                bad = badness(neighbours, cells) if len(neighbours) > 1 else 0
                score = node in last, bad * (1 + noise() / 2) if noise else bad, cells * size_of(node), node
                work += _NEIGHBOUR_COST * len(neighbours) * (1 + len(neighbours) // 12)
            work += _VISIT_COST
            scores[node] = score
            heapq.heappush(queue, score)
        effort.spend(work)

    rescore(graph)
    cliques: list[_Clique] = []
    while graph:
        _, bad, cells, node = best = heapq.heappop(queue)
        if scores[node] is not best:
            continue
        if cells > MOST_CELLS or effort.spent > give_up:
            return None
        neighbours = graph.pop(node)
        cliques.append((node, neighbours, cells))
        for neighbour in neighbours:
            graph[neighbour].remove(node)
            if bad:
                graph[neighbour] |= neighbours
                graph[neighbour].remove(neighbour)
        rescore(neighbours)
    return _in_blocks(cliques, sizes)


def _moral_graph(scopes: Iterable[Scope]) -> Graph:
    graph: Graph = {}
    for scope in scopes:
        for node in scope:
            graph.setdefault(node, set()).update(scope)
    for node, neighbours in graph.items():
        neighbours.remove(node)
    return graph


def _in_blocks(cliques: list[_Clique], sizes: Sizes) -> Order:
    """Put off each block until the one that takes its result, if their joint table is small or no larger."""
    by_node = {node: rank for rank, (node, _, _) in enumerate(cliques)}
    cells = [count for _, _, count in cliques]
    own_cells = [sizes[node] for node, _, _ in cliques]
    joins = list(range(len(cliques)))
    for rank, (_, neighbours, _) in enumerate(cliques):
        if neighbours:
            following = min(map(by_node.__getitem__, neighbours))
            together = cells[following] * own_cells[rank]
            if together <= max(SMALL_BLOCK, cells[rank]):
                joins[rank], cells[following], cells[rank] = following, together, 0
                own_cells[following] *= own_cells[rank]
    for rank in reversed(range(len(joins))):
        joins[rank] = joins[joins[rank]]
    return Order(by_node, dict(zip(by_node, joins, strict=True)), sum(cells))
