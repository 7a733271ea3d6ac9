"""A smallest set that d-separates x from y.

Some smallest separator lies among the ancestors of x and y, and among those nodes d-separation is plain separation
in their moral graph (Tian, Paz and Pearl, 1998). So this is a minimum vertex cut, found by augmenting paths.
A family (a node with its parents) is a clique of the moral graph; one hub stands for it, to keep the graph linear.
"""

from collections.abc import Callable, Collection, Iterable, Set

from bayeshall.bayes.graph import closure
from bayeshall.bayes.network import Network

# Each node is three vertices of the flow network, 3 * node + part.
_ENTRY, _EXIT, _FAMILY = 0, 1, 2

Family = tuple[int, ...]


def ancestral_families(network: Network, nodes: Iterable[int]) -> list[Family]:
    return [(node, *network.parents[node]) for node in sorted(closure(network.parents, nodes))]


def can_be_separated(families: list[Family], x: Set[int], y: Set[int]) -> bool:
    return all(x.isdisjoint(family) or y.isdisjoint(family) for family in families)


def smallest_separator(
    families: list[Family], x: Set[int], y: Set[int], before_another_search: Callable[[], None]
) -> list[int]:
    """Of the smallest separators among the ancestors, the one nearest to x. Each member takes one more search."""
    relevant = [family[0] for family in families]
    unlimited = len(relevant) + 1
    # What each arc can still carry. An arc backwards appears once something has been sent forwards.
    spare: dict[int, dict[int, int]] = {}
    for node in relevant:
        spare[3 * node + _ENTRY], spare[3 * node + _EXIT] = {3 * node + _EXIT: 1}, {}
    for family in families:
        hub = 3 * family[0] + _FAMILY
        spare[hub] = {}
        for member in family:
            spare[3 * member + _EXIT][hub] = spare[hub][3 * member + _ENTRY] = unlimited

    starts, ends = [3 * node + _EXIT for node in x], {3 * node + _ENTRY for node in y}
    while (reached := _augment(spare, starts, ends)) is None:
        before_another_search()
    return [node for node in relevant if 3 * node + _ENTRY in reached and 3 * node + _EXIT not in reached]


def _augment(spare: dict[int, dict[int, int]], starts: list[int], ends: set[int]) -> Collection[int] | None:
    """Send one more unit from `starts` to `ends`. If none can get through, return the vertices that can be reached."""
    came_from: dict[int, int | None] = dict.fromkeys(starts)
    queue = list(starts)
    for vertex in queue:
        if vertex in ends:
            while (tail := came_from[vertex]) is not None:
                spare[tail][vertex] -= 1
                spare[vertex][tail] = spare[vertex].get(tail, 0) + 1
                vertex = tail
            return None
        for head, capacity in spare[vertex].items():
            if capacity and head not in came_from:
                came_from[head] = vertex
                queue.append(head)
    return came_from
