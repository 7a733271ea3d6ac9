"""A smallest set that d-separates x from y.

Some smallest separator lies among the ancestors of x and y, and among those nodes d-separation is plain separation
in their moral graph (Tian, Paz and Pearl, 1998). So this is a minimum vertex cut, found by augmenting paths.
A family (a node with its parents) is a clique of the moral graph; one hub stands for it, to keep the graph linear.
"""

from collections.abc import Collection

from bayeshall.bayes.graph import closure
from bayeshall.bayes.network import Network

# Each node is three vertices of the flow network, 3 * node + part.
_ENTRY, _EXIT, _FAMILY = 0, 1, 2


def size_bound(network: Network, x: Collection[int], y: Collection[int]) -> int:
    """No smallest separator is larger: the moral neighbours of either side would do."""
    families = [(node, *network.parents[node]) for node in closure(network.parents, [*x, *y])]
    return min(
        len({member for family in families if not side.isdisjoint(family) for member in family} - side)
        for side in (set(x), set(y))
    )


def smallest_separator(network: Network, x: Collection[int], y: Collection[int]) -> list[int] | None:
    """Of the smallest separators among the ancestors, the one nearest to x; None if no set separates."""
    sources, sinks = set(x), set(y)
    relevant = sorted(closure(network.parents, sources | sinks))
    unlimited = len(network) + 1
    spare: dict[int, dict[int, int]] = {3 * node + part: {} for node in relevant for part in (_ENTRY, _EXIT, _FAMILY)}

    def connect(tail: int, head: int, capacity: int) -> None:
        spare[tail][head] = capacity
        spare[head][tail] = 0

    for node in relevant:
        family = (node, *network.parents[node])
        if not sources.isdisjoint(family) and not sinks.isdisjoint(family):
            return None
        connect(3 * node + _ENTRY, 3 * node + _EXIT, 1)
        for member in family:
            connect(3 * member + _EXIT, 3 * node + _FAMILY, unlimited)
            connect(3 * node + _FAMILY, 3 * member + _ENTRY, unlimited)

    starts, ends = [3 * node + _EXIT for node in sources], {3 * node + _ENTRY for node in sinks}
    while (reached := _augment(spare, starts, ends)) is None:
        pass
    return [node for node in relevant if 3 * node + _ENTRY in reached and 3 * node + _EXIT not in reached]


def _augment(spare: dict[int, dict[int, int]], starts: list[int], ends: set[int]) -> Collection[int] | None:
    """Send one more unit from `starts` to `ends`. If none can get through, return the vertices that can be reached."""
    came_from: dict[int, int | None] = dict.fromkeys(starts)
    queue = list(starts)
    for vertex in queue:
        if vertex in ends:
            while (tail := came_from[vertex]) is not None:
                spare[tail][vertex] -= 1
                spare[vertex][tail] += 1
                vertex = tail
            return None
        for head, capacity in spare[vertex].items():
            if capacity and head not in came_from:
                came_from[head] = vertex
                queue.append(head)
    return came_from
