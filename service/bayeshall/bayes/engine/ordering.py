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

_START_COST = 15_000
_VISIT_COST = 900
_NEIGHBOUR_COST = 260
_CELL_COST = 2
_LONGEST_SEARCH = 100_000_000

# A numpy call takes about as long to set up as to pass over this many cells.
_SMALL_BLOCK = 256

Graph = dict[Symbol, set[Symbol]]
Ranks = dict[Symbol, int]


class Order(NamedTuple):
    """When each node is summed out, as a rank: the lowest goes first."""

    by_node: Ranks  # one node at a time
    by_block: Ranks  # nodes that are cheaper to sum out together share a rank
    cells: int  # in the products of all the blocks


def moral_graph(scopes: Iterable[Scope]) -> Graph:
    graph: Graph = {}
    for scope in scopes:
        for node in scope:
            graph.setdefault(node, set()).update(scope)
    for node, neighbours in graph.items():
        neighbours.remove(node)
    return graph


def greedy_order(
    scopes: Collection[Scope],
    sizes: Sizes,
    effort: Effort,
    *,
    last: Collection[Symbol] = (),
    attempt: int = 0,
    most_work: float = math.inf,
) -> Order | None:
    """An order of the nodes in `scopes` that ends with those in `last`, or None if it is hopeless or takes too long.

    Even attempts take the node that adds the fewest edges, odd ones the node with the smallest table; from the third
    attempt on, seeded noise makes each differ from the rest.
    """
    give_up = effort.spent + most_work
    effort.spend(_START_COST + _NEIGHBOUR_COST * sum(map(len, scopes)))
    graph = moral_graph(scopes)
    size_of = sizes.__getitem__
    noise = random.Random(attempt).random if attempt > 1 else float

    def score(node: Symbol) -> tuple[bool, float, int, Symbol]:
        neighbours = graph[node]
        if len(neighbours) > _MOST_NEIGHBOURS:
            return node in last, math.inf, MOST_CELLS + 1, node
        cells = math.prod(map(size_of, neighbours))
        fill = 0
        if len(neighbours) > 1:
            for neighbour in neighbours:
                strangers = neighbours - graph[neighbour]
                if len(strangers) > 1:
                    size = size_of(neighbour)
                    fill += size * (sum(map(size_of, strangers)) - size)
        badness = cells if attempt % 2 and fill else fill
        return node in last, badness and badness * (1 + noise()), cells * size_of(node), node

    def rescore(nodes: Collection[Symbol]) -> None:
        degrees = sum([min(len(graph[node]), _MOST_NEIGHBOURS) for node in nodes])
        effort.spend(_VISIT_COST * len(nodes) + _NEIGHBOUR_COST * degrees)
        # Sorted, as the order of a set of strings differs between processes and the noise must not.
        for node in sorted(nodes):
            scores[node] = score(node)
            heapq.heappush(queue, scores[node])

    scores: dict[Symbol, tuple[bool, float, int, Symbol]] = {}
    queue: list[tuple[bool, float, int, Symbol]] = []
    rescore(graph)
    cliques: list[tuple[Symbol, set[Symbol], int]] = []
    while graph:
        best = heapq.heappop(queue)
        _, _, cells, node = best
        if scores[node] is not best or node not in graph:
            continue
        if cells > MOST_CELLS or effort.spent > give_up:
            return None
        neighbours = graph.pop(node)
        cliques.append((node, neighbours, cells))
        for neighbour in neighbours:
            graph[neighbour] |= neighbours
            graph[neighbour] -= {node, neighbour}
        rescore(neighbours)
    return _in_blocks(cliques, sizes)


def _in_blocks(cliques: list[tuple[Symbol, set[Symbol], int]], sizes: Sizes) -> Order:
    """Put off each block until the next one that takes its result, if their joint table is small or no larger."""
    by_node = {node: rank for rank, (node, _, _) in enumerate(cliques)}
    cells = [count for _, _, count in cliques]
    own_cells = [sizes[node] for node, _, _ in cliques]
    joins = list(range(len(cliques)))
    for rank, (_, neighbours, _) in enumerate(cliques):
        if neighbours:
            following = min(map(by_node.__getitem__, neighbours))
            together = cells[following] * own_cells[rank]
            if together <= max(_SMALL_BLOCK, cells[rank]):
                joins[rank], cells[following], cells[rank] = following, together, 0
                own_cells[following] *= own_cells[rank]
    for rank in reversed(range(len(joins))):
        joins[rank] = joins[joins[rank]]
    return Order(by_node, dict(zip(by_node, joins, strict=True)), sum(cells))


def better_order(
    known: Order | None,
    price: float,
    scopes: Collection[Scope],
    sizes: Sizes,
    effort: Effort,
    last: Collection[Symbol] = (),
) -> Order | None:
    """Search on while the search has cost only a fraction of the `price` of running the best order so far."""
    best, start = known, effort.spent
    for attempt in itertools.count(known is not None):
        order = greedy_order(scopes, sizes, effort, last=last, attempt=attempt)
        if order is not None and (best is None or order.cells < best.cells):
            best, price = order, min(price, order.cells * _CELL_COST)
        if best is None or not best.cells or effort.spent - start > min(price / 4, _LONGEST_SEARCH):
            break
    return best
