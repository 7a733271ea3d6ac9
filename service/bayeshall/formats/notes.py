"""Sentences on what reading a file assumed or changed. However large the file, they are few and short."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum

import numpy as np
from numpy.typing import NDArray

from bayeshall.bayes.names import MAX_NAME_LENGTH
from bayeshall.bayes.network import Array, Network
from bayeshall.errors import listed
from bayeshall.formats.tables import NEGLIGIBLE, sums_to_one, uneven

_MOST_LISTED = 10


class Remark(Enum):
    """Each is said once, with all the nodes that it is true of in place of {}."""

    UNIFORM = "The file has no data for {}, so every row was taken as uniform."
    PLACEHOLDERS = "Every number in the file is -1, so it was read as a graph, with no CPTs for {}."
    EXPRESSION = "The file has both an expression and numbers for {}. The numbers were used."
    REORDERED = "aGrUM wrote this file with the first parent changing fastest, so the rows of {} were reordered."
    UAI_LAYOUT = "The file is in the layout of aGrUM, pgmpy or bn-pp, so the tables of {} were reordered."
    ZERO_ROWS = "The rows of zeros in {} are for parents' states that cannot occur, and were taken as uniform."
    NOISY_MAX = "Some noisy-MAX parameters of {} do not sum to 1, and were rescaled."
    LONG_LABEL = f"The label of {{}} was cut to {MAX_NAME_LENGTH:,} characters."

    def about(self, names: Sequence[str]) -> str:
        return self.value.format(_some(names))


def rescaled_rows(network: Network, suspects: Mapping[int, Array] | None = None) -> Iterator[str]:
    """The rows that answers use at another scale. A reader that has the `uneven` tables, as written, gives them."""
    if suspects is None:
        suspects = uneven([node.cpt for node in network.nodes])
    found = [(index, table, rows) for index, table in suspects.items() if (rows := rows_beyond_rounding(table)).size]
    for index, table, rows in found[:_MOST_LISTED]:
        first, *others = rows[: _MOST_LISTED + 2].tolist()
        note = (
            f"{network.row_name(index, first)} is {_numbers(table[first], 10)}, which sums to"
            f" {table[first].sum():.10g}. It is rescaled to {_numbers(network.conditional(index)[first], 4)}."
        )
        if len(others) == 1:
            note += f" Row {others[0] + 1} is rescaled too."
        elif others:
            numbers = _first_few([str(row + 1) for row in others])
            note += f" So are {rows.size - 1:,} more rows: {numbers}."
        yield note
    if rest := [network.names[index] for index, _, _ in found[_MOST_LISTED:]]:
        yield f"Rows of {_some(rest)} do not sum to 1 either, and are rescaled."


def rows_beyond_rounding(table: Array) -> NDArray[np.intp]:
    """Those that miss 1 by more than rounding explains: (0.33, 0.33, 0.33) does not, and (0.001, 0.99) does."""
    gaps = np.abs(table.sum(axis=1) - 1)
    rows = np.flatnonzero(gaps > NEGLIGIBLE)
    if not rows.size:
        return rows
    # Rounding moves each number by up to half a unit in its last place. A row is explained if it has
    # no more decimals than the finest rounding that could leave its gap.
    with np.errstate(all="ignore"):
        units = table[rows] * 10 ** np.floor(np.log10(table.shape[1] / 2 / gaps[rows, None]) + 1e-9)
        is_rounded = (np.abs(units - units.round()) < 1e-3).all(axis=1)
    return np.extract(~(is_rounded & sums_to_one(table[rows])), rows)


def _some(names: Sequence[str]) -> str:
    return listed(names, _MOST_LISTED) + (f" ({len(names):,} nodes)" if len(names) > _MOST_LISTED else "")


def _numbers(row: Array, digits: int) -> str:
    return f"({_first_few([f'{number:.{digits}g}' for number in row[: _MOST_LISTED + 1]])})"


def _first_few(words: Sequence[str]) -> str:
    return ", ".join(words[:_MOST_LISTED]) + (", …" if len(words) > _MOST_LISTED else "")
