"""An order for each row of a drawing in which few edges cross.

Sweeping down and up, each member of a row moves to the mean place of its neighbours in the row before. The outcome
depends on the start, so many starts are swept at once, as the columns of an array. The best outcome is then sifted: one
member at a time moves to the place in its row where it has the fewest crossings.

Here the members are numbered row by row, and `places` gives the place of each within its own row.
"""

import random
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.intp]

# A small graph gets more starts: they cost little, and there one needless crossing shows.
_MOST_STARTS, _STEPS_OF_ALL_STARTS, _WALKS = 32, 4_000, 4
_SWEEPS, _MOST_SIFTS = 4, 6
# Members with the same mean keep their order.
_TIE_BREAK = 1e-9


def untangled(rows: list[list[int]], steps: Sequence[tuple[int, int]]) -> list[list[int]]:
    """The rows of a connected graph, each in a new order. A step joins a member of one row to one of the next."""
    numbers = {member: number for number, member in enumerate(chain(*rows))}
    above: list[list[int]] = [[] for _ in numbers]
    below: list[list[int]] = [[] for _ in numbers]
    for upper, lower in steps:
        above[numbers[lower]].append(numbers[upper])
        below[numbers[upper]].append(numbers[lower])
    # If the steps' lower ends are in the order of their upper ends, none cross as it is.
    if all(left <= right for left, right in pairwise(chain.from_iterable(map(sorted, below)))):
        return rows
    spans = [slice(*ends) for ends in pairwise(accumulate(map(len, rows), initial=0))]
    tops = [_Side(row, other, above) for other, row in pairwise(spans)]
    bottoms = [_Side(row, other, below) for row, other in pairwise(spans)]
    keys = _starts(above, below, max(_WALKS, min(_MOST_STARTS, _STEPS_OF_ALL_STARTS // len(steps))))
    places = _best_swept(np.concatenate([_ranked(keys[span]) for span in spans]), tops, bottoms)
    _sift(places, [[bottoms[0]], *map(list, zip(tops, bottoms[1:], strict=False)), [tops[-1]]])
    return [[row[index] for index in places[span].argsort().tolist()] for row, span in zip(rows, spans, strict=True)]


class _Side:
    """The steps from one row to the row on one side of it, by member. A member that has none has a step to itself."""

    def __init__(self, row: slice, other: slice, neighbours: list[list[int]]) -> None:
        self.row = row
        self._size, self._other_size = row.stop - row.start, other.stop - other.start
        ends = [own or [member] for member, own in enumerate(neighbours[row], row.start)]
        counts = list(map(len, ends))
        self._ends = np.array(list(chain(*ends)))
        self._owners = np.arange(self._size).repeat(counts)
        self._firsts = np.array(list(accumulate(counts[:-1], initial=0)))
        self._is_real = self._ends != self._owners + row.start
        self._scales = np.array([1 / len(own) if own else self._other_size / self._size for own in neighbours[row]])

    def pull(self, places: Integers) -> None:
        means = np.add.reduceat(places.take(self._ends, 0), self._firsts) * self._scales[:, None]
        places[self.row] = _ranked(means + _TIE_BREAK * places[self.row])

    def crossings(self, places: Integers) -> Integers:
        """How many there are in each column."""
        here, there = (
            places.take(members[self._is_real], 0).T.astype(np.int16, order="C")
            for members in (self._owners + self.row.start, self._ends)
        )
        crossed = (here[:, :, None] < here[:, None]) & (there[:, :, None] > there[:, None])
        counts: Integers = np.bitwise_count(np.packbits(crossed.reshape(len(here), -1), 1)).sum(1, np.intp)
        return counts

    def crossings_of_pairs(self, places: Integers) -> NDArray[np.int32]:
        """At [u, v], how many of u's steps cross v's if u is on the left."""
        there = places[self._ends] * self._is_real
        marks = np.zeros((self._other_size + 1, self._size), np.int32)
        marks[there + 1, self._owners] = self._is_real
        # For each step, how many steps of each member end to its left.
        to_the_left = marks.cumsum(0, np.int32).take(there, 0)
        return np.add.reduceat(to_the_left, self._firsts, dtype=np.int32)


def _ranked(keys: NDArray[np.float64]) -> Integers:
    return keys.argsort(0).argsort(0)


def _starts(above: list[list[int]], below: list[list[int]], count: int) -> NDArray[np.float64]:
    """Keys to sort by, a column for each start. A few are depth-first walks, which keep a large graph's parts apart."""
    noise = np.frombuffer(random.Random(0).randbytes(4 * len(above) * count), "<u4")
    keys = noise.reshape(len(above), count).astype(np.float64)
    for walk in range(_WALKS):
        seen: dict[int, None] = {}
        stack = [walk * len(above) // _WALKS]
        while stack:
            if (member := stack.pop()) not in seen:
                seen[member] = None
                stack += below[member] + above[member] if walk % 2 else (above[member] + below[member])[::-1]
        keys[list(seen), walk] = np.arange(len(seen))
    return keys


def _best_swept(places: Integers, tops: list[_Side], bottoms: list[_Side]) -> Integers:
    """A sweep can make matters worse, so the outcome of each but the first is in the running."""
    outcomes = []
    for sweep in range(_SWEEPS):
        for side in reversed(bottoms) if sweep % 2 else tops:
            side.pull(places)
        outcomes.append(places.copy())
    places = np.hstack(outcomes[1:])
    return places[:, np.sum([side.crossings(places) for side in tops], axis=0).argmin()]


def _sift(places: Integers, sides_of_rows: list[list[_Side]]) -> None:
    unsettled = set(range(len(sides_of_rows)))
    for sift in range(_MOST_SIFTS):
        for row, sides in list(enumerate(sides_of_rows))[:: -1 if sift % 2 else 1]:
            if row in unsettled:
                unsettled.remove(row)
                crossings = np.add.reduce([side.crossings_of_pairs(places) for side in sides], dtype=np.int32)
                if _sift_row(places[sides[0].row], crossings - crossings.T):
                    unsettled |= {row - 1, row, row + 1}


def _sift_row(places: Integers, savings: NDArray[np.int32]) -> bool:
    """At [u, v], `savings` has the crossings that go when u passes v to the right. Says whether any member moved."""
    order = places.argsort()
    # What each member would save at each place, against being first.
    totals = savings.take(order, 1).cumsum(1)
    gains = totals.max(1, initial=0) - totals[np.arange(len(order)), places]
    if not (count := np.count_nonzero(gains)):
        return False
    members = order.tolist()
    for member in np.argsort(-gains, kind="stable")[:count].tolist():
        members.remove(member)
        saved = savings[member].take(members).cumsum()
        best = int(saved.argmax())
        members.insert(best + 1 if saved[best] > 0 else 0, member)
    places[members] = np.arange(len(members))
    return True
