"""A search asks one thing again and again: the counts of some columns, split by each other column in turn.

A pass over the rows takes as long for a column of 200 values as for one of 2. So small columns are packed into one,
which is counted once, and each member's table is then summed out of that small result.
"""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayeshall.bayes.learning.cells import Variable, counts_of, joined
from bayeshall.bayes.learning.counts import joint_states
from bayeshall.bayes.learning.data import MISSING, Codes, has_gaps
from bayeshall.bayes.network import Array

# Told the cost of each piece of work before it is done. It may raise, to stop the search.
Spend = Callable[[int], None]

# The most joint states that a pack may have. A large table is counted with smaller packs, to stay small.
_CAPACITIES = (240, 32, 1)
# The cells that one pass over the rows may fill.
_ROOM_PER_ROW, _LEAST_ROOM = 4, 16_384
MOST_CELLS_KEPT = 4_000_000
_MOST_AXES_KEPT = 20
# For all pairs, about how many states have their tables worked on together.
STATES_AT_ONCE = 64

_COST_OF_CALL = 80_000
_COST_OF_PACK = 15_000
_COST_OF_ROW = 3
_COST_OF_CELL = 30


class _Pack(NamedTuple):
    codes: Codes
    # Where its members are in the order of the tally, and where their states are in a result.
    members: slice
    states: slice
    # A row for each state of each member, with a 1 for each joint state that includes it. None for a lone column.
    unpacking: Array | None
    size: int


class Tally:
    def __init__(self, codes: Sequence[Codes], sizes: Sequence[int], spend: Spend) -> None:
        self.codes, self.sizes, self.rows, self.spend = codes, sizes, len(codes[0]), spend
        # Small columns come first, so that leaving out the large ones is stopping early.
        self.order = np.argsort(sizes, kind="stable")
        self.places: list[int] = self.order.argsort().tolist()
        self.ordered_sizes = np.array(sizes)[self.order]
        # Where each column's states begin in a result, and where the last one's end.
        self.starts = np.concatenate([[0], self.ordered_sizes.cumsum()])
        self._is_gapped = list(map(has_gaps, codes))
        # Sums of whole numbers are exact in floats that are wide enough, in whatever order a machine adds them.
        self.dtype: type[Any] = np.float32 if self.rows <= 2**24 else np.float64
        self._room = max(_ROOM_PER_ROW * self.rows, _LEAST_ROOM)
        self._packs: dict[int, list[_Pack]] = {}
        self._unpackings: dict[tuple[tuple[int, int], ...], Array] = {}
        self._counted: dict[frozenset[int], tuple[tuple[int, ...], Array]] = {}
        self._cells_kept = 0
        # A search begins by asking about each column alone, and a few small ones can share that work.
        groups = () if any(self._is_gapped) else runs(self.ordered_sizes.tolist(), self.rows // _CAPACITIES[0])
        self._companions = {node: its for its in (tuple(self.order[run].tolist()) for run in groups) for node in its}

    def alone(self, nodes: Sequence[int]) -> NDArray[np.intp]:
        """The count of each joint state of `nodes`, which must have no gaps. Zeros may be left out."""
        self.spend(cost_of_counting(self.rows, 1))
        return counts_of(joined([Variable(self.codes[node], self.sizes[node]) for node in nodes], self.rows))

    def beside(self, nodes: Sequence[int], how_many: int) -> Array:
        """A row for each state of the first `how_many` of `order`, and a column for each joint state of `nodes`.

        A row of data is counted wherever it has all the values that a cell needs.
        """
        states = int(self.starts[how_many])
        self.spend(cost_of_table(states * math.prod(self.sizes[node] for node in nodes)))
        axes, table = self._counted.get(frozenset(nodes), ((), np.empty(0)))
        if len(table) < states:
            axes = self._companions.get(nodes[0], tuple(nodes)) if len(nodes) == 1 else tuple(nodes)
            table = self._count(axes, how_many if len(axes) == len(nodes) else len(self.order))
            self._keep(axes, table)
        cube = table[:states].reshape(states, *(self.sizes[node] for node in axes))
        cube = cube.transpose(0, *(1 + axes.index(node) for node in dict.fromkeys([*nodes, *axes])))
        if len(axes) > len(nodes):
            others = math.prod(cube.shape[1 + len(nodes) :])
            cube = cube.reshape(-1, others) @ np.ones(others, self.dtype)
        return cube.reshape(states, -1)

    def pairs(self, given: Variable) -> Iterator[tuple[slice, Array]]:
        """Every two columns, split by `given`, which must have no gaps. It yields a run of `order` at a time.

        A table's axes are the states of the first columns, those of `given`, and those of the run.
        Each pair is in one table, in either order or both. The other cells are 0.
        """
        packs = self._packed(min(math.isqrt(self._room // given.size), _CAPACITIES[0]))
        # A lone column at the start has nothing before it.
        later = packs[packs[0].unpacking is None :]
        for _, group in itertools.groupby(later, lambda pack: pack.states.start * given.size // STATES_AT_ONCE):
            run = list(group)
            parts = [self._beside_earlier(pack, given, packs) for pack in run]
            table, end = np.zeros((len(parts[-1]), given.size, sum(part.shape[2] for part in parts)), self.dtype), 0
            self.spend(cost_of_table(table.size))
            for part in parts:
                table[: len(part), :, end : (end := end + part.shape[2])] = part
            yield slice(run[0].members.start, run[-1].members.stop), table

    def by_column(self, by_state: Array) -> Array:
        """Adds up the rows of each column's states."""
        return np.add.reduceat(by_state, self.starts[: self.starts.searchsorted(len(by_state))])

    def _beside_earlier(self, pack: _Pack, given: Variable, packs: list[_Pack]) -> Array:
        """A pack is also counted beside itself, if it has a pair in it."""
        earlier = [other for other in packs if other.members.start < pack.members.stop - 1]
        joint = joint_states([given.codes, pack.codes], [given.size, pack.size])
        counts = self._split(joint, given.size * pack.size, earlier).reshape(-1, pack.size)
        states = pack.states.stop - pack.states.start
        unpacked = counts[:, :states] if pack.unpacking is None else counts @ pack.unpacking.T
        return unpacked.reshape(-1, given.size, states)

    def _keep(self, nodes: Sequence[int], table: Array) -> None:
        """Reversing or removing an edge often asks for the same nodes again, or for all but one of them."""
        if not self._companions or len(nodes) > _MOST_AXES_KEPT:
            return
        self._cells_kept += table.size
        if self._cells_kept > MOST_CELLS_KEPT:
            self._counted, self._cells_kept = {}, table.size
        members, counted = frozenset(nodes), (tuple(nodes), table)
        self._counted[members] = counted
        for node in nodes:
            if (other := self._counted.get(members - {node})) is None or len(other[1]) < len(table):
                self._counted[members - {node}] = counted
            if counted[0] == self._companions[node]:
                self._counted[frozenset([node])] = counted

    def _count(self, nodes: Sequence[int], how_many: int) -> Array:
        width = math.prod(self.sizes[node] for node in nodes)
        capacity = next((one for one in _CAPACITIES if one * width <= self._room), 1)
        packs = [pack for pack in self._packed(capacity) if pack.members.start < how_many]
        columns, sizes = [self.codes[node] for node in nodes], [self.sizes[node] for node in nodes]
        joint = joint_states(columns, sizes) if nodes else np.zeros(self.rows, np.int8)
        # One further joint state takes the rows that lack a value of `nodes`.
        gapped = [node for node in nodes if self._is_gapped[node]]
        for node in gapped:
            joint[self.codes[node] == MISSING] = width
        return self._split(joint, width + bool(gapped), packs)[:, :width]

    def _split(self, joint: Codes, width: int, packs: list[_Pack]) -> Array:
        """A row for each state of the first packs, and a column for each state of `joint`."""
        self.spend(cost_of_counting(self.rows, len(packs)))
        joint = joint.astype(np.min_scalar_type(-1 - width * max(pack.size for pack in packs)), copy=False)
        table, cells = np.empty((packs[-1].states.stop, width), self.dtype), np.empty_like(joint)
        for codes, _, states, unpacking, size in packs:
            np.multiply(codes, width, out=cells, dtype=cells.dtype, casting="unsafe")
            cells += joint
            counts = np.bincount(cells, minlength=size * width).reshape(size, width)
            if unpacking is None:
                table[states] = counts[: states.stop - states.start]
            else:
                np.dot(unpacking, counts.astype(self.dtype), out=table[states])
        return table

    def _packed(self, capacity: int) -> list[_Pack]:
        if capacity not in self._packs:
            # To be missing is one more state, the last.
            radixes = [self.sizes[node] + self._is_gapped[node] for node in self.order.tolist()]
            self._packs[capacity] = [self._pack(run, radixes[run]) for run in runs(radixes, capacity)]
        return self._packs[capacity]

    def _pack(self, run: slice, radixes: list[int]) -> _Pack:
        members = self.order[run].tolist()
        columns = [
            np.where(self.codes[node] == MISSING, np.int32(self.sizes[node]), self.codes[node])
            if self._is_gapped[node]
            else self.codes[node]
            for node in members
        ]
        codes, states = joint_states(columns, radixes), slice(self.starts.item(run.start), self.starts.item(run.stop))
        shape = tuple((self.sizes[node], radix) for node, radix in zip(members, radixes, strict=True))
        if len(members) > 1 and shape not in self._unpackings:
            digits = np.indices(radixes).reshape(len(radixes), -1)
            rows = [np.arange(size)[:, None] == digit for (size, _), digit in zip(shape, digits, strict=True)]
            self._unpackings[shape] = np.concatenate(rows, dtype=self.dtype)
        return _Pack(codes, run, states, self._unpackings.get(shape), math.prod(radixes))


def runs(sizes: Sequence[int], capacity: int = _CAPACITIES[0]) -> list[slice]:
    """Cuts the columns into runs whose joint states fit the capacity."""
    starts, product = [], math.inf
    for place, size in enumerate(sizes):
        # A constant column counts as two states, or a run of them would have no end.
        product *= max(size, 2)
        if product > capacity:
            starts.append(place)
            product = max(size, 2)
    return list(map(slice, starts, [*starts[1:], len(sizes)]))


def cost_of_counting(rows: int, packs: int) -> int:
    return packs * (_COST_OF_PACK + _COST_OF_ROW * rows)


def cost_of_table(cells: int) -> int:
    """Of making a result, and of the scores that are then taken from it."""
    return _COST_OF_CALL + _COST_OF_CELL * cells
