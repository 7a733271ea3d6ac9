"""d-separation, in time linear in the graph.

A trail is active when each collider on it (a → node ← b) is given or has a given descendant, and no other
node on it is given. Whether a trail may go on from a node therefore depends only on the node and on whether the
trail came down to it from a parent or up from a child. So there are two states for each node, and one breadth-first
walk over them stands in for all the trails, of which there can be exponentially many.

The verdict alone takes less work than a trail: `tied` finds it from the ancestors, going over each edge once.
"""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Set
from functools import reduce
from operator import or_

from bayeshall.bayes.graph import closure
from bayeshall.bayes.network import Network

# A state is 2 * node + direction.
_UP, _DOWN = 0, 1
_GIVEN = -1


def d_separated(network: Network, x: Collection[int], y: Collection[int], given: Collection[int]) -> bool:
    """The three sets share no node."""
    return 1 not in tied(network, [[*x], [*y]], given, hasty=True)


def tied(network: Network, climbs: list[list[int]], given: Collection[int], hasty: bool = False) -> set[int]:
    """Which of some sets of nodes have CPTs that bear on the first set, once some other nodes are `given`.

    Only ancestors have a CPT in play, and two CPTs are tied by any node that they share, unless it is given. So climb
    from each set, and then from each given node, but never through one, and see which of the climbs meet.

    The answer is positions in `climbs`, which ends with a list for each given node. Each list gains the nodes that it
    is first to reach. If `hasty`, it stops as soon as the first two meet.
    """
    parents, climber = network.parents, dict.fromkeys(given, _GIVEN)
    for number, climb in enumerate(climbs):
        for node in climb:
            climber[node] = number
    for node in given:
        climbs.append([node])
    met: dict[int, list[int]] = defaultdict(list)
    for number, climb in enumerate(climbs):
        for node in climb:
            for parent in parents[node]:
                if parent not in climber:
                    climber[parent] = number
                    climb.append(parent)
                elif (other := climber[parent]) != number and other != _GIVEN:
                    if hasty and number + other == 1:
                        return {0, 1}
                    met[number].append(other)
                    met[other].append(number)
    return closure(met, [0]) if 0 in met else {0}


def active_trail(network: Network, x: Iterable[int], y: Collection[int], given: Set[int]) -> list[int] | None:
    """A shortest active trail from x to y, or None if `given` d-separates them. The three sets share no node.

    It never repeats a node. Cutting out a loop could only block a trail by making a collider with nothing given
    below it, and a trail that comes down to such a node can only go on down, so it never returns there.
    """
    open_colliders, ends = closure(network.parents, given), set(y)
    # A trail that goes down can only end in y, or turn at an open collider. So it stays among their ancestors.
    state, came_from = _walk(network, x, ends, given, open_colliders, closure(network.parents, ends, open_colliders))
    trail = []
    while state is not None:
        trail.append(state >> 1)
        state = came_from[state]
    return trail[::-1] or None


def separated_pairs(network: Network, given: Collection[int]) -> Iterator[tuple[int, int]]:
    """Every two other nodes that `given` d-separates, in order. One pass serves them all.

    A node's *sources* are itself and its ancestors along paths with nothing given. A trail with no collider is active
    just when its ends share a source. A given node joins all its parents' sources, as a collider at or above it does,
    so from then on they count as one. Each set of sources is the bits of an integer.
    """
    sources = [0] * len(network)
    for node in network.topological_order:
        if node not in given:
            its = 1 << node
            for parent in network.parents[node]:
                its |= sources[parent]
            sources[node] = its
    for node in given:
        joined = reduce(or_, (sources[parent] for parent in network.parents[node]), 0)
        sources = [its | joined if its & joined else its for its in sources]
    others = [(node, its) for node, its in enumerate(sources) if its]
    for place, (x, of_x) in enumerate(others, start=1):
        yield from [(x, y) for y, of_y in others[place:] if not of_x & of_y]


def _walk(
    network: Network,
    x: Iterable[int],
    ends: Container[int],
    given: Set[int],
    open_colliders: Set[int],
    within: Container[int],
) -> tuple[int | None, dict[int, int | None]]:
    """The first state in `ends` that an active trail reaches, if any, and how each state until then was reached."""
    parents, children = network.parents, network.children
    queue = [2 * node + _UP for node in x]
    came_from: dict[int, int | None] = dict.fromkeys(queue)
    for state in queue:
        node = state >> 1
        if node in ends:
            return state, came_from
        if (node in open_colliders) if state & _DOWN else (node not in given):
            for parent in parents[node]:
                if (step := 2 * parent + _UP) not in came_from:
                    came_from[step] = state
                    queue.append(step)
        if node not in given:
            for child in children[node]:
                if child in within and (step := 2 * child + _DOWN) not in came_from:
                    came_from[step] = state
                    queue.append(step)
    return None, came_from
