"""The shape of a node's CPT, and filling it from rows that are labelled by their parents' states."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, cycle
from operator import getitem

import numpy as np
from numpy.typing import NDArray

from bayeshall.bayes.network import ROW_TOLERANCE, Array
from bayeshall.errors import InvalidCpt, listed, quoted

# Past every limit, and small enough that multiplying stays quick however many parents a node has.
_COUNTLESS = 10**19
# A row this near to 1 moves no answer in its first four digits, however its numbers were rounded.
NEGLIGIBLE = 1e-4


def row_count(sizes: Iterable[int]) -> int:
    rows = 1
    for size in sizes:
        if (rows := rows * size) > _COUNTLESS:
            rows = _COUNTLESS
    return rows


def sums_to_one(table: Array) -> NDArray[np.bool_]:
    """For each row, whether it is as near to 1 as a network requires."""
    with np.errstate(all="ignore"):
        near: NDArray[np.bool_] = np.abs(table.sum(axis=1) - 1) <= ROW_TOLERANCE + 1e-12
    return near


def uneven(tables: Sequence[Array | None], tolerance: float = NEGLIGIBLE / 2) -> dict[int, Array]:
    """The tables, by index, that have a row whose sum misses 1 by more than that. One numpy call is far quicker."""
    present = {index: table for index, table in enumerate(tables) if table is not None}
    if not present:
        return {}
    rows, widths = zip(*[table.shape for table in present.values()], strict=True)
    lengths = np.repeat(widths, rows)
    with np.errstate(all="ignore"):
        sums = np.add.reduceat(np.concatenate(list(present.values()), axis=None), lengths.cumsum() - lengths)
        owners = np.repeat(list(present), rows)[~(np.abs(sums - 1) <= tolerance)]
    return {index: present[index] for index in dict.fromkeys(owners.tolist())}


def from_first_parent_fastest(table: Array, sizes: Iterable[int]) -> Array:
    """The rows in the usual order. `sizes` are the parents' numbers of states."""
    # Leaving out parents with one state keeps the number of axes within numpy's limit.
    shape = [size for size in sizes if size > 1]
    return table[np.arange(len(table)).reshape(shape, order="F").ravel()]


def certain_rows(states: Sequence[int], width: int) -> Array:
    """The table of a node that each row puts in one state."""
    table = np.zeros((len(states), width))
    table[np.arange(len(states)), states] = 1
    return table


class LabelledRows:
    """Make one only after its size has been checked against the limits."""

    def __init__(self, name: str, width: int, parents: Mapping[str, Mapping[str, int]]) -> None:
        """`parents` gives, for each parent in order, the position of each of its states."""
        self._name = name
        self._parents = parents
        self._strides, rows = [], 1
        for states in list(parents.values())[::-1]:
            self._strides.append(rows)
            rows *= len(states)
        self._strides.reverse()
        self._table = np.empty((rows, width))
        # The rows so far, in the order that they came.
        self.given: dict[int, None] = {}

    def flattened(self, labels: Sequence[Sequence[str]]) -> list[str]:
        """Several rows' labels as `find` takes them."""
        for given in labels:
            if len(given) != len(self._parents):
                raise self._fault(f"has a row for ({listed(given)}), but its parents are ({listed(self._parents)})")
        return list(chain.from_iterable(labels))

    def find(self, labels: Sequence[str], count: int) -> NDArray[np.intp]:
        """Which `count` rows these are. `labels` has each row's in turn, one for each parent."""
        try:
            states = np.fromiter(map(getitem, cycle(self._parents.values()), labels), np.intp, len(labels))
        except KeyError:
            raise next(self._unknown_states(labels)) from None
        return states.reshape(count, len(self._parents)) @ np.array(self._strides, np.intp)

    def put(self, rows: NDArray[np.intp], numbers: Array | Sequence[Sequence[float]]) -> None:
        """Store some rows, or none if one is at fault. Each has a number for each state."""
        new = dict.fromkeys(rows.tolist())
        if len(new) < len(rows) or (self.given and not self.given.keys().isdisjoint(new)):
            row = Counter([*rows.tolist(), *self.given]).most_common(1)[0][0]
            raise self._fault(f"has {self._described(row)} twice", row=row)
        self.given |= new
        self._table[rows] = numbers

    def table(self, default: Array | None = None) -> Array:
        if len(self.given) < len(self._table):
            absent = np.ones(len(self._table), bool)
            absent[list(self.given)] = False
            if default is None:
                row = int(absent.argmax())
                raise self._fault(f"lacks {self._described(row)}", row=row)
            self._table[absent] = default
        return self._table

    def _unknown_states(self, labels: Sequence[str]) -> Iterator[InvalidCpt]:
        for column, (parent, states) in enumerate(self._parents.items()):
            for label in labels[column :: len(self._parents)]:
                if label not in states:
                    state = f"the state {quoted(label)} of {quoted(parent)}"
                    yield self._fault(f"has a row for {state}, whose states are {listed(states)}")

    def _described(self, row: int) -> str:
        given = []
        for parent, states in reversed(list(self._parents.items())):
            row, state = divmod(row, len(states))
            given.append(f"{parent}={list(states)[state]}")
        return f"the row for ({', '.join(given[::-1][:50])})" if given else "its one row"

    def _fault(self, complaint: str, **extra: int) -> InvalidCpt:
        return InvalidCpt(f"The CPT of {quoted(self._name)} {complaint}.", node=self._name, **extra)
