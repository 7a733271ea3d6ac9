"""A data set: rows of discrete values, kept by column as small integers."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.signedinteger]

MISSING = -1


def all_missing(rows: int) -> Codes:
    """A view of one number, so that it takes no memory."""
    return np.ndarray(rows, np.int8, b"\xff", strides=0)


def has_gaps(codes: Codes) -> bool:
    # `min` takes three times as long over a few thousand rows.
    return codes.size > 0 and codes.item(codes.argmin()) == MISSING


@dataclass(frozen=True, slots=True, eq=False)
class Column:
    """`values` are sorted, numbers by value. Each code is a position in them, or `MISSING`."""

    name: str
    values: tuple[str, ...]
    codes: Codes


@dataclass(frozen=True, slots=True, weakref_slot=True, eq=False)
class Data:
    columns: tuple[Column, ...]
    name: str = ""
    # Where each row stood in its file, for messages. By default they count from 1.
    row_numbers: NDArray[np.int32] | None = None
    # What reading it assumed or left out.
    notes: tuple[str, ...] = ()

    def row_number(self, row: int) -> int:
        """What a message calls the row at this position: its line in a text file, or its row in a workbook."""
        return row + 1 if self.row_numbers is None else int(self.row_numbers[row])

    def __len__(self) -> int:
        return len(self.columns[0].codes)
