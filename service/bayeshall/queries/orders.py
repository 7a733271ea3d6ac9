"""What `elimination` and `junction_tree` share: following an order on the moral graph, within the limits."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from typing import Annotated

from bayeshall.bayes import graph
from bayeshall.bayes.network import Network
from bayeshall.bayes.textbook import triangulation
from bayeshall.bayes.textbook.triangulation import EliminationGraph, GraphStep, greedy_order, min_fill
from bayeshall.errors import InvalidRequest
from bayeshall.limits import Limits
from bayeshall.queries.fields import distinct_nodes
from bayeshall.queries.inputs import Names, choice
from bayeshall.queries.pricing import price_of_walks

HEURISTICS = {one.__name__: one for one in (min_fill, triangulation.min_degree, triangulation.min_weight)}
DEFAULT_HEURISTIC = "min_fill"
Heuristic = Annotated[
    str | None,
    choice(min_fill="Fewest fill edges", min_degree="Fewest neighbours", min_weight="Smallest factor"),
    "Heuristic",
    "With no order, how to pick the next node. Default: fewest fill edges.",
]
ADVICE = "Choose an order that adds fewer fill edges, or ask about a smaller network."

Steps = list[GraphStep[int]]

# An edge is paid for once for making it, and once in each order, for the step that takes it away.
_COST_OF_STEP, _COST_OF_EDGE, _COST_OF_PAIR, _COST_OF_TRIANGLE = 3_000, 1_200, 40, 40
_BYTES_OF_EDGE = 400


def stated_order(network: Network, order: Names | None, heuristic: str | None) -> list[int] | None:
    if order is not None and heuristic:
        raise InvalidRequest("Give either `order` or `heuristic`: a heuristic chooses the order itself.")
    return None if order is None else distinct_nodes(network, order, "order")


class MoralGraph:
    """Only following an order tells what it costs. So fill edges add to `price` first, and may be refused."""

    def __init__(self, network: Network, limits: Limits, without: Collection[int] = ()) -> None:
        self._limits = limits
        self._sizes = {node: size for node, size in enumerate(network.sizes) if node not in without}
        self.price = price_of_walks(network, 3)
        self._spend(0, graph.parent_pair_count(network))
        self.edges = graph.moral_edges(network)
        if without:
            self.edges = [(a, b) for a, b in self.edges if a not in without and b not in without]
        # The two ends of an edge share no more neighbours than the lesser of them has.
        degrees = Counter(chain.from_iterable(self.edges))
        self._spend(_COST_OF_TRIANGLE * sum([min(degrees[a], degrees[b]) for a, b in self.edges]), len(self.edges))
        self._whole = EliminationGraph(self._sizes, self.edges)

    def in_order(self, order: Sequence[int]) -> Steps:
        return self._follow(self._fresh(), order, listed=True)

    def by_heuristic(self, nodes: Iterable[int], heuristic: str, listed: bool = True) -> Steps:
        """Fill edges that will be `listed` in the result are held to the limit on its rows."""
        fresh = self._fresh()
        return self._follow(fresh, greedy_order(fresh, nodes, HEURISTICS[heuristic]), listed)

    def _fresh(self) -> EliminationGraph[int]:
        self.price.peak_bytes += _BYTES_OF_EDGE * len(self.edges) // 2
        self._spend(_COST_OF_STEP * len(self._sizes) + _COST_OF_EDGE * len(self.edges), 0)
        return self._whole.copy()

    def _follow(self, moral: EliminationGraph[int], order: Iterable[int], listed: bool) -> Steps:
        steps, fill_edges = [], 0
        for node in order:
            if fill := moral.fill[node]:
                fill_edges += fill
                if listed:
                    self._limits.require("max_result_rows", fill_edges, "The number of fill edges", ADVICE)
                degrees = sorted([len(moral.neighbours[other]) for other in moral.neighbours[node]])
                each = _COST_OF_EDGE + _COST_OF_TRIANGLE * (degrees[-2] + len(degrees))
                self._spend(_COST_OF_PAIR * len(degrees) ** 2 + each * fill, fill)
            steps.append(moral.eliminate(node))
        return steps

    def _spend(self, cost: int, edges: int) -> None:
        self.price.cost += cost + _COST_OF_EDGE * edges
        self.price.peak_bytes += _BYTES_OF_EDGE * edges
        self._limits.require_price(self.price, ADVICE)
