"""A table over many columns can have more cells than there are atoms, but data fills at most one for each of its rows.

Scores and tests add nothing for an empty cell, so they need only the cells that occur.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayeshall.bayes.graph import cell_count
from bayeshall.bayes.learning.counts import joint_states
from bayeshall.bayes.learning.data import Codes
from bayeshall.errors import InvalidRequest

# A table with up to this many cells for each row is quicker to fill than the rows are to sort.
_CELLS_PER_ROW = 4
_CELLS_ALWAYS_FILLED = 4_096

_COST_OF_COLUMN = 1
_COST_OF_COUNTING = 2
_COST_OF_SORTING = 120
BYTES_OF_ROW = 160


class Variable(NamedTuple):
    """A column with no missing values, or several taken as one. Each code is below `size`."""

    codes: Codes
    size: int


def joined(variables: Sequence[Variable], rows: int) -> Variable:
    """The joint state of each row. Where there could be too many, only those that occur are numbered."""
    if len(variables) < 2:
        return variables[0] if variables else Variable(np.zeros(rows, np.int8), 1)
    columns, sizes = zip(*variables, strict=True)
    if fits_a_table(size := math.prod(sizes), rows):
        return Variable(joint_states(columns, sizes), size)
    codes, size = variables[0]
    for other in variables[1:]:
        codes, size = joint_states([codes, other.codes], [size, other.size]), size * other.size
        if not fits_a_table(size, rows):
            occurring, codes = np.unique(codes, return_inverse=True)
            size = max(len(occurring), 1)
    return Variable(codes, size)


def counts_of(variable: Variable) -> NDArray[np.intp]:
    return np.bincount(variable.codes, minlength=variable.size)


def fits_a_table(cells: int, rows: int) -> bool:
    return cells <= _CELLS_PER_ROW * rows or cells <= _CELLS_ALWAYS_FILLED


def require_countable(sizes: Iterable[int], what: str) -> None:
    """Empty cells take no memory, but their number has to fit a float."""
    if sum(map(math.log10, sizes)) > 250:
        raise InvalidRequest(f"{what} would have more than 10^250 cells, which is too many to compute with.")


def cost_of_counting(sizes: Sequence[int], rows: int) -> int:
    """For `joined` and `counts_of`."""
    is_small = fits_a_table(cell_count(sizes), rows)
    return 8_000 + rows * (_COST_OF_COUNTING + len(sizes) * (_COST_OF_COLUMN if is_small else _COST_OF_SORTING))
