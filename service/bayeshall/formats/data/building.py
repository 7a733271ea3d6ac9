"""From a table's columns, some rows at a time, to a data set: what a file and a DataFrame have in common."""

import csv
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayeshall.bayes.learning.data import Data
from bayeshall.bayes.names import NameIndex, check_name
from bayeshall.errors import InvalidRequest, TooLarge, UnreadableFile, listed, quoted
from bayeshall.formats.data.columns import BadCell, Binned, Bins, Cells, Discrete, Unnamed, Unread
from bayeshall.limits import Limits

# A list, or text with commas between the names.
Names = str | Iterable[str] | None

# The name that pandas gives to a first column that had none.
_UNNAMED = ("", "Unnamed: 0")
_MOST_NOTES = 20
# A value is kept as text, and there could be as many values as cells.
_MOST_VALUES_IN_ALL = 200_000


class Reading(NamedTuple):
    """How to read a table. `columns` names those of a file that has no header.

    With `nodes`, the data is for those alone, and so any other column need not be discrete.
    """

    columns: Sequence[str]
    bins: Mapping[str, Bins]
    drop: Sequence[str]
    nodes: Sequence[str] = ()

    @staticmethod
    def of(columns: Names = None, bins: Mapping[str, Bins] | None = None, drop: Names = None) -> "Reading":
        if not isinstance(bins, Mapping | None):
            raise InvalidRequest('`bins` gives each column its edges or a number of bins, as in {"age": [30, 50]}.')
        return Reading(_names(columns), {str(name): how for name, how in (bins or {}).items()}, _names(drop))


def _names(names: Names) -> list[str]:
    if isinstance(names, str):
        names = next(csv.reader([" ".join(names.split("\n")).strip()], skipinitialspace=True), [])
    return [] if names is None else [str(name).strip() for name in names]


class Builder:
    """A first column with no name only labels the rows, as R and pandas write one."""

    def __init__(self, header: Sequence[str], reading: Reading, limits: Limits, decimal_comma: bool = False) -> None:
        self.notes: list[str] = []
        self.limits, self.width = limits, len(header)
        self._row_numbers: list[NDArray[np.int32]] = []
        self._rows = self._spellings = 0
        require_size(1, len(header), limits)
        index = NameIndex(header)
        dropped = {_position(index, name, "drop") for name in reading.drop}
        bins = {_position(index, name, "bins"): how for name, how in reading.bins.items()}
        if len(header) > 1 and header[0] in _UNNAMED:
            dropped.add(0)
            self.notes.append("The first column has no name. It is taken for the rows' numbers, and left out.")
        kept = {at: name for at, name in enumerate(header) if at not in dropped}
        nodes = NameIndex(reading.nodes)

        def reader(at: int, name: str) -> Binned | Discrete | Unread:
            if reading.nodes and nodes.find(name) is None:
                return Unread(name)
            return Binned(name, decimal_comma, bins[at]) if at in bins else Discrete(name, decimal_comma)

        self.columns = {at: reader(at, name) for at, name in kept.items() if name}
        self._readers = {at: self.columns.get(at, Unnamed()) for at in kept}
        for at, column in self.columns.items():
            check_name(column.name, f"The name of column {at + 1}")
        if twice := [name for name, n in Counter(column.name for column in self.columns.values()).items() if n > 1]:
            raise UnreadableFile(f"Two columns are called {quoted(twice[0])}.")
        if not self.columns:
            raise InvalidRequest("No column is left.")

    def add(self, row_numbers: Sequence[int] | NDArray[np.intp], cells_by_column: Iterable[Cells]) -> None:
        self._rows += len(row_numbers)
        require_size(self._rows, self.width, self.limits)
        self._row_numbers.append(np.array(row_numbers, np.int32))
        for at, cells in enumerate(cells_by_column):
            if (reader := self._readers.get(at)) is None:
                continue
            self._spellings -= reader.spelling_count
            try:
                reader.add(cells)
            except BadCell as bad:
                row = row_numbers[int(np.argmax(cells.positions == cells.texts.index(bad.args[0])))]
                column = quoted(reader.name) if reader.name else at + 1
                raise UnreadableFile(f"At row {row}, column {column}: {bad.args[1]}") from None
            self._spellings += reader.spelling_count
            if self._spellings > _MOST_VALUES_IN_ALL:
                raise TooLarge(f"The columns have more than {_MOST_VALUES_IN_ALL:,} different values between them.")

    def finish(self, name: str) -> Data:
        if not self._rows:
            raise UnreadableFile("There are no rows of data.")
        columns = tuple(column.finish(self.notes) for column in self.columns.values())
        more = [f"There are {len(self.notes) - _MOST_NOTES:,} more such notes."] * (len(self.notes) > _MOST_NOTES)
        return Data(columns, name, np.concatenate(self._row_numbers), (*self.notes[:_MOST_NOTES], *more))


def require_size(rows: int, columns: int, limits: Limits) -> None:
    amounts = {
        "max_data_rows": (rows, "rows"),
        "max_nodes": (columns, "columns"),
        "max_data_cells": (rows * columns, "cells"),
    }
    for name, (amount, what) in amounts.items():
        if amount > (most := getattr(limits, name)):
            raise TooLarge(f"A data set may have at most {most:,} {what} (BAYESHALL_{name.upper()}).", limit=name)


def _position(index: NameIndex, name: str, option: str) -> int:
    if (position := index.find(name)) is None:
        raise InvalidRequest(f"`{option}` names {quoted(name)}, which is no column. They are {listed(index.exact)}.")
    return position
