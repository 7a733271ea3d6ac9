"""In which order to sum nodes out. The order decides how large the factors get, and so how long a question takes.

Finding a good order takes time too, so there are two ways. Min-weight, here, always takes the node that leaves the
smallest factor. It is quick, and as good as any where there are few loops. Among many loops it pays to count fill
edges, as `fixed_order` does. A numpy call is slow to start, so nodes with small cliques go together, as a *block*.
"""

import functools
import heapq
import math
from collections.abc import Collection

from bayeshall.bayes.engine import costs, fixed_order
from bayeshall.bayes.engine.factors import Cpts, Scope, Sizes, Symbol
from bayeshall.bayes.engine.fixed_order import MOST_CELLS, MOST_NEIGHBOURS, Order, Ranks
from bayeshall.bayes.engine.prepared import once_per_network
from bayeshall.bayes.network import Network


class Blocks:
    """An order in which the nodes of a block share a rank. Each block's result goes to a later one, making a tree."""

    def __init__(self, order: Order, sizes: Sizes) -> None:
        self.order = order
        self.ranks, self.cells = order.blocks(sizes, costs.SMALL_BLOCK)

    def makes_a_small_tree(self, network: Network) -> bool:
        return self.cells <= max(costs.SMALL_TREE_CELLS, costs.SMALL_TREE_CELLS_PER_NODE * len(network))

    def ending_at(self, target: Symbol) -> Ranks:
        """The ranks with the tree rooted at the target's block, so that no factor has to carry the target along."""
        path, block = [], self.ranks.get(target)
        while block is not None:
            clique, block = self.tree[block]
            path.append(clique)
        return self.ranks | {node: rank for rank, clique in enumerate(path[::-1], len(self.ranks)) for node in clique}

    @functools.cached_property
    def tree(self) -> dict[int, tuple[Scope, int | None]]:
        """For each block, its clique and the block that takes its result."""
        members, neighbours = dict.fromkeys(self.ranks.values(), ""), list(self.order.neighbours.values())
        for node, block in self.ranks.items():
            members[block] += node
        return {
            block: (
                nodes + "".join(neighbours[block]),
                min(map(self.ranks.__getitem__, neighbours[block]), default=None),
            )
            for block, nodes in members.items()
        }


@once_per_network
def network_order(network: Network, budget: costs.Budget) -> Blocks | None:
    """An order of all the nodes, which also serves any part of them. None if there are too many loops."""
    budget.spend(3 * costs.PLAN_NODE * len(network))
    cpts = network.derived(Cpts)
    scopes = [cpts[index][0] for index, node in enumerate(network.nodes) if node.cpt is not None]
    quick = min_weight(scopes, cpts.sizes, budget)
    if quick and sum(quick.cells.values()) <= costs.MIN_WEIGHT_CELLS_PER_NODE * len(quick.cells):
        return Blocks(quick, cpts.sizes)
    # With cells that cost nothing, the search stops after its first attempt.
    order = fixed_order.search(scopes, cpts.sizes, budget.spend, cell_cost=0)
    return order and Blocks(order, cpts.sizes)


def improved(order: Blocks, cpts: Cpts, budget: costs.Budget, runs: int) -> Order:
    """The network's order, or a better one if a search repays itself over so many runs."""
    scopes = [cpts[node][0] for node in range(len(cpts))]
    return fixed_order.search(scopes, cpts.sizes, budget.spend, cell_cost=runs, best=order.order) or order.order


def min_weight(scopes: Collection[Scope], sizes: Sizes, budget: costs.Budget, kept: Scope = "") -> Order | None:
    """An order of all the nodes but `kept`, or None if some factor would be very large."""
    budget.spend(costs.PLAN_MENTION * sum(map(len, scopes)))
    graph, order = fixed_order.moral_graph(scopes), Order({}, {})
    size_of, prod, push, pop = sizes.__getitem__, math.prod, heapq.heappush, heapq.heappop
    weights = {
        node: prod(map(size_of, neighbours)) if len(neighbours) <= MOST_NEIGHBOURS else MOST_CELLS
        for node, neighbours in graph.items()
        if node not in kept
    }
    # A node is queued again whenever its weight changes, so an entry with any other weight is stale.
    queue = sorted(zip(weights.values(), weights, strict=True))
    while weights:
        weight, node = pop(queue)
        if weights.get(node) != weight:
            continue
        order.neighbours[node] = neighbours = graph[node]
        order.cells[node] = weights.pop(node) * sizes[node]
        if weight > costs.SMALL_BLOCK:
            if weight > costs.MIN_WEIGHT_CELLS:
                return None
            budget.spend(costs.PLAN_MENTION * len(neighbours))
        for other in neighbours:
            if other in weights:
                around = graph[other]
                degree, weight = len(around), weights[other]
                around |= neighbours
                around.remove(node)
                around.remove(other)
                if len(around) < degree and weight < MOST_CELLS:  # it gained no fill edge
                    weight //= sizes[node]
                else:
                    weight = prod(map(size_of, around)) if len(around) <= MOST_NEIGHBOURS else MOST_CELLS
                weights[other] = weight
                push(queue, (weight, other))
    return order
