"""In which order to sum nodes out.

Summing a node out joins all its neighbours in one table, so the order decides how large tables get. The best order
is NP-hard to find; these are greedy searches, which always take the node that looks cheapest now.
"""

import heapq
import itertools
import math
import random
from collections.abc import Collection
from typing import NamedTuple

from bayeshall.bayes.engine.effort import Effort
from bayeshall.bayes.engine.scopes import Scope, Sizes, Symbol

# No machine holds a table that comes of more cells or more neighbours than these.
_MOST_CELLS = 2**36
_MOST_NEIGHBOURS = 36
_MOST_QUICK_CELLS = 2**22
# A numpy call takes about as long to set up as to pass over this many cells.
SMALL_BLOCK = 400

_START_COST = 15_000
_QUICK_COST = 1_500
_SCORE_COST = 2_000
_TOUCH_COST = 700
_NEIGHBOUR_COST = 350
_PAIR_COST = 30
_NODES_IN_CACHE = 7_000
_LONGEST_ATTEMPT = 350_000_000
_LONGEST_SEARCH = 150_000_000

Graph = dict[Symbol, set[Symbol]]
Ranks = dict[Symbol, int]
# A node, its neighbours when it is summed out, and the cells of their product.
Clique = tuple[Symbol, set[Symbol], int]

# Scoring is slow, so a node waits with this score: before any that adds links, and behind those of lower degree.
_UNSCORED = 0.5
_HEURISTICS = 3


class Order(NamedTuple):
    """When each node is summed out, as a rank: the lowest goes first."""

    by_node: Ranks  # one node at a time
    by_block: Ranks  # nodes that are cheaper to sum out together share a rank
    cells: int  # in the products of all the blocks
    # The tree of blocks: by rank, the nodes of a block's product and the rank of the block that takes its result.
    tree: dict[int, tuple[Scope, int | None]]

    def ending_at(self, target: Symbol) -> Ranks:
        """`by_block`, with the tree rooted at the target's block, so that no table has to carry the target along."""
        path: list[Scope] = []
        block: int | None = self.by_block[target]
        while block is not None:
            nodes, block = self.tree[block]
            path.append(nodes)
        ranks = self.by_block.copy()
        for rank, nodes in enumerate(reversed(path), len(ranks)):
            for node in nodes:
                ranks[node] = rank
        return ranks


def search(
    scopes: Collection[Scope],
    sizes: Sizes,
    effort: Effort,
    last: Collection[Symbol] = (),
    *,
    known: Order | None = None,
    cell_cost: int = 1,
) -> Order | None:
    """The best of some greedy orders that end with `last`, or None if the first is hopeless.

    The search goes on while it has cost only a fraction of running the best order so far, at `cell_cost` a cell.
    """
    best, start = known, effort.spent
    for attempt in itertools.count(known is not None):
        if best and effort.spent - start + _START_COST * len(scopes) > min(cell_cost * best.cells / 2, _LONGEST_SEARCH):
            break
        order = greedy_order(scopes, sizes, effort, last, attempt)
        if order and (not best or order.cells < best.cells):
            best = order
        if not best:
            break
    return best


def greedy_order(
    scopes: Collection[Scope], sizes: Sizes, effort: Effort, last: Collection[Symbol] = (), attempt: int = 0
) -> Order | None:
    """None if a table is hopelessly large, or the attempt takes too long.

    Attempts take turns to prefer the node whose new links join the fewest states, the one with the smallest table, and
    the one that adds the fewest links. After the first three, seeded noise makes each differ from the rest.
    """
    give_up = effort.spent + _LONGEST_ATTEMPT
    effort.spend(_START_COST + _TOUCH_COST * sum(map(len, scopes)))
    graph = _moral_graph(scopes)
    noise = random.Random(attempt).random if attempt >= _HEURISTICS else None
    scores = {node: (node in last, _UNSCORED, len(graph[node]), node) for node in graph}
    queue = sorted(scores.values())
    cliques: list[Clique] = []
    while graph and effort.spent < give_up:
        is_last, bad, cells, node = best = heapq.heappop(queue)
        if scores[node] is not best:
            continue
        # Work all over a large graph is slower, as it does not fit in the processor's cache.
        slowdown = 1 + len(graph) // _NODES_IN_CACHE
        if bad == _UNSCORED:
            bad, cells, work = _score(graph, node, sizes, attempt % _HEURISTICS)
            effort.spend(work * slowdown if bad else work)
            if bad:
                scores[node] = is_last, bad * (1 + noise() / 2) if noise else bad, cells, node
                heapq.heappush(queue, scores[node])
                continue
        if cells > _MOST_CELLS:
            return None
        neighbours = graph.pop(node)
        cliques.append((node, neighbours, cells))
        for neighbour in neighbours:
            graph[neighbour].remove(node)
        changed = _join(graph, neighbours) if bad else neighbours
        touches = slowdown * (len(changed) + len(neighbours) ** 2 // 4) if bad else len(changed)
        effort.spend(_SCORE_COST + _TOUCH_COST * touches)
        for other in changed:
            scores[other] = other in last, _UNSCORED, len(graph[other]), other
            heapq.heappush(queue, scores[other])
    return None if graph else order_of(cliques, sizes)


def quick_cliques(scopes: Collection[Scope], sizes: Sizes, effort: Effort, kept: Scope = "") -> list[Clique] | None:
    """Sum out all but `kept`, always the node that leaves the smallest table. None if some table is very large.

    It never looks at the links that a node would add, so it is several times quicker than `greedy_order`, and as good
    where there are few loops.
    """
    effort.spend(_QUICK_COST * sum(map(len, scopes)))
    graph = _moral_graph(scopes)
    size_of, prod, push, pop = sizes.__getitem__, math.prod, heapq.heappush, heapq.heappop
    scores = {
        node: prod(map(size_of, neighbours)) if len(neighbours) <= _MOST_NEIGHBOURS else _MOST_CELLS
        for node, neighbours in graph.items()
        if node not in kept
    }
    queue = sorted(zip(scores.values(), scores, strict=True))
    cliques = []
    while scores:
        cells, node = pop(queue)
        if scores.get(node) != cells:
            continue
        neighbours = graph[node]
        if cells > SMALL_BLOCK:
            if cells > _MOST_QUICK_CELLS:
                return None
            effort.spend(_QUICK_COST * len(neighbours))
        del scores[node]
        cliques.append((node, neighbours, cells * size_of(node)))
        for other in neighbours:
            if other in scores:
                around = graph[other]
                around |= neighbours
                around.remove(node)
                around.remove(other)
                scores[other] = cells = prod(map(size_of, around)) if len(around) <= _MOST_NEIGHBOURS else _MOST_CELLS
                push(queue, (cells, other))
    return cliques


def _score(graph: Graph, node: Symbol, sizes: Sizes, heuristic: int) -> tuple[float, int, int]:
    """How bad it is to take the node next (0 if that adds no link), the cells of its product, and the work done."""
    neighbours, size_of = graph[node], sizes.__getitem__
    degree = len(neighbours)
    if degree > _MOST_NEIGHBOURS:
        return math.inf, _MOST_CELLS + 1, _TOUCH_COST
    work = _SCORE_COST + degree * (_NEIGHBOUR_COST + _PAIR_COST * degree)
    counts = list(map(size_of, neighbours))
    # Each neighbour's strangers among the others, and itself.
    strangers = list(map(neighbours.difference, map(graph.__getitem__, neighbours)))
    bad = sum(map(len, strangers)) - degree
    if bad and heuristic == 0 and min(counts) == max(counts):
        bad *= counts[0] ** 2
    elif bad and heuristic == 0:
        work *= 2
        bad = sum(
            [count * (sum(map(size_of, others)) - count) for count, others in zip(counts, strangers, strict=True)]
        )
    elif bad and heuristic == 1:
        bad = math.prod(counts)
    return bad, math.prod(counts) * size_of(node), work


def _moral_graph(scopes: Collection[Scope]) -> Graph:
    graph: Graph = {}
    for family in map(set, scopes):
        for node in family:
            if node in graph:
                graph[node] |= family
            else:
                graph[node] = family.copy()
    for node, neighbours in graph.items():
        neighbours.remove(node)
    return graph


def _join(graph: Graph, nodes: set[Symbol]) -> set[Symbol]:
    """Link every two of `nodes`. Returns them, and the nodes that had two of them, not yet linked, as neighbours."""
    changed = set(nodes)
    for node in nodes:
        if len(graph[node]) <= _MOST_NEIGHBOURS:
            for stranger in nodes - graph[node] - {node}:
                changed |= graph[node] & graph[stranger]
    for node in nodes:
        graph[node] |= nodes
        graph[node].remove(node)
    return changed


def block_ranks(cliques: list[Clique], sizes: Sizes, kept: Scope = "") -> tuple[Ranks, int]:
    """Put off each block until the one that takes its result, if their joint table is small or no larger.

    Returns the rank of each node's block, and the cells in the products of all the blocks.
    """
    last = len(cliques)
    by_node = {clique[0]: rank for rank, clique in enumerate(cliques)} | dict.fromkeys(kept, last)
    rank_of = by_node.__getitem__
    cells = [clique[2] for clique in cliques]
    inherited = [1] * last
    joins = list(range(last + 1))
    for rank, (node, neighbours, _) in enumerate(cliques):
        if neighbours and (following := min(map(rank_of, neighbours))) < last:
            own_cells = inherited[rank] * sizes[node]
            together = cells[following] * own_cells
            if together <= SMALL_BLOCK or together <= cells[rank]:
                joins[rank], cells[following], cells[rank] = following, together, 0
                inherited[following] *= own_cells
    for rank in reversed(range(last)):
        joins[rank] = joins[joins[rank]]
    return dict(zip(by_node, joins[:last] + [last] * len(kept), strict=True)), sum(cells)


def order_of(cliques: list[Clique], sizes: Sizes) -> Order:
    by_node = {clique[0]: rank for rank, clique in enumerate(cliques)}
    by_block, cells = block_ranks(cliques, sizes)
    members: dict[int, Scope] = {}
    for node, block in by_block.items():
        members[block] = members.get(block, "") + node
    tree = {}
    for block, nodes in members.items():
        shared = cliques[block][1]
        tree[block] = nodes + "".join(shared), by_block[min(shared, key=by_node.__getitem__)] if shared else None
    return Order(by_node, by_block, cells, tree)
