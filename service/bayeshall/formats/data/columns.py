"""From the cells of a column, some at a time, to its values and their codes."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayeshall.bayes.learning.data import MISSING, Codes, Column, all_missing
from bayeshall.bayes.names import check_name
from bayeshall.errors import InvalidRequest, listed, quoted
from bayeshall.text.spreadsheet import as_before_writing

# The edges between the bins, or how many bins to make with about as many rows in each.
Bins = int | Sequence[float]

MOST_VALUES = 1_000
_VALUES_ALWAYS_ALLOWED, _ROWS_FOR_A_VALUE = 100, 10
# With and without spaces or ".0", one value has several spellings.
_MOST_SPELLINGS = 8 * MOST_VALUES
_MANY_MEASUREMENTS = 20
_MISSING_CELLS = ("", "?", "NA")
_LIKE_MISSING = ("n/a", "#n/a", "nan", "na", "null", "<na>")
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,3})?", re.ASCII)
_WHOLE_WITH_ZEROS = re.compile(r"(-?\d+)\.0+", re.ASCII)
# As Matlab and numpy save every number. Not 2E3, which may be a label.
_SCIENTIFIC = re.compile(r"-?\d\.\d+e[+-]\d\d", re.ASCII)
# Not 1,000, which may be a thousand.
_DECIMAL_COMMA = re.compile(r"-?(0,\d+|\d+,(\d\d?|\d{4,}))", re.ASCII)


class Cells(NamedTuple):
    """Some cells of a column: `texts[positions]`. Each of the texts is in use."""

    texts: Sequence[str]
    positions: NDArray[np.intp]


class BadCell(Exception):
    """Has the cell's text, and what is wrong with it."""


def value_of(cell: str, decimal_comma: bool) -> str | None:
    """None if it is missing."""
    value = as_before_writing(cell.strip())
    if decimal_comma and _DECIMAL_COMMA.fullmatch(value):
        value = value.replace(",", ".")
    if _SCIENTIFIC.fullmatch(value):
        value = repr(float(value))
    # A gap in a column of whole numbers turns them all into floats, and rounding can leave a -0.0.
    if whole := _WHOLE_WITH_ZEROS.fullmatch(value):
        return "0" if whole[1] == "-0" else whole[1]
    return None if value in _MISSING_CELLS else value


def is_number(value: str) -> bool:
    return bool(_NUMBER.fullmatch(value))


def code_type(values: int) -> type[np.signedinteger]:
    return np.int8 if values < 2**7 else np.int16


class Discrete:
    """A column whose cells are its values. Until the end, a cell is kept as the number of its spelling."""

    def __init__(self, name: str, decimal_comma: bool) -> None:
        self.name, self._decimal_comma = name, decimal_comma
        self._spellings: defaultdict[str, int] = defaultdict(count().__next__)
        self._values: list[str | None] = []
        self._pieces: list[Codes] = []

    @property
    def spelling_count(self) -> int:
        return len(self._spellings)

    def add(self, cells: Cells) -> None:
        numbers = np.fromiter(map(self._spellings.__getitem__, cells.texts), np.int32, len(cells.texts))
        if len(self._spellings) > _MOST_SPELLINGS:
            raise self._too_many(f"more than {MOST_VALUES:,}", "")
        if len(self._spellings) > len(self._values):
            for spelling in list(self._spellings)[len(self._values) :]:
                self._values.append(value := value_of(spelling, self._decimal_comma))
                try:
                    check_name(value or "missing", "the value")
                except InvalidRequest as error:
                    raise BadCell(spelling, error.detail) from None
        self._pieces.append(numbers.astype(code_type(len(self._spellings))).take(cells.positions))

    def finish(self, notes: list[str]) -> Column:
        numbers, self._pieces = np.concatenate(self._pieces), []
        # An accent can be written in two ways that look the same. The first that was met stands for both.
        firsts: dict[str, str] = {}
        self._values = [
            value and firsts.setdefault(unicodedata.normalize("NFC", value), value) for value in self._values
        ]
        values = sorted(firsts.values(), key=_numbers_by_value)
        if len(values) > min(MOST_VALUES, max(_VALUES_ALWAYS_ALLOWED, len(numbers) // _ROWS_FOR_A_VALUE)):
            raise self._too_many(f"{len(values):,}", f" in {len(numbers):,} rows")
        positions: dict[str | None, int] = {value: position for position, value in enumerate(values)}
        codes = np.array([positions.get(value, MISSING) for value in self._values], code_type(len(values)))
        notes += [f"The column {quoted(self.name)} {doubt}" for doubt in _doubts(values, len(numbers))]
        return Column(self.name, tuple(values), codes.take(numbers))

    def _too_many(self, values: str, rows: str) -> InvalidRequest:
        return InvalidRequest(
            f"The column {quoted(self.name)} has {values} different values{rows}, which is too many to be discrete."
            " Name it in `bins` to group its numbers, or in `drop` to leave it out.",
            column=self.name,
        )


def _numbers_by_value(value: str) -> tuple[bool, float, str]:
    return (False, float(value), value) if _NUMBER.fullmatch(value) else (True, 0, value)


def _loosely(value: str) -> str:
    return repr(float(value)) if is_number(value) else unicodedata.normalize("NFKC", value).casefold().rstrip(".")


def _doubts(values: list[str], rows: int) -> list[str]:
    """What is read as it stands, and was probably meant otherwise."""
    doubts = []
    if like_missing := [value for value in values if value.lower() in _LIKE_MISSING]:
        doubts.append(f"has the value {listed(like_missing)}. Only an empty cell, ? and NA are missing.")
    words = [value for value in values if not is_number(value) and value not in like_missing]
    if len(words) == 1 and len(values) - len(like_missing) > 2:
        doubts.append(f"has the value {quoted(words[0])} among its numbers.")
    loose = {value: _loosely(value) for value in values}
    neighbours = pairwise(sorted(values, key=loose.__getitem__))
    if alike := next((pair for pair in neighbours if loose[pair[0]] == loose[pair[1]]), None):
        doubts.append(f"has the values {' and '.join(map(quoted, alike))}, which are kept apart.")
    fractional = any("." in value and _NUMBER.fullmatch(value) for value in values)
    if len(values) > _MANY_MEASUREMENTS and (fractional or 2 * len(values) > rows):
        doubts.append(f"has {len(values):,} values, and each is a state. `bins` groups numbers into fewer.")
    return doubts


class Unnamed:
    """A column with no name, such as a separator at the end of each line makes. It must be empty."""

    name, spelling_count = "", 0

    def add(self, cells: Cells) -> None:
        for text in filter(str.strip, cells.texts):
            raise BadCell(text, f"there is a value, {quoted(text)}, but the column has no name.")


class Unread:
    """A column that nothing will use. Whatever it holds, it keeps only its name."""

    spelling_count = 0

    def __init__(self, name: str) -> None:
        self.name, self._rows = name, 0

    def add(self, cells: Cells) -> None:
        self._rows += len(cells.positions)

    def finish(self, notes: list[str]) -> Column:
        return Column(self.name, (), all_missing(self._rows))


class Binned:
    """A column of numbers, each of which stands for its bin. A bin holds its lower edge, and not its upper one."""

    spelling_count = 0

    def __init__(self, name: str, decimal_comma: bool, bins: Bins) -> None:
        self.name, self._decimal_comma, self._bins = name, decimal_comma, _checked_bins(name, bins)
        self._pieces: list[NDArray[np.float64]] = []

    def add(self, cells: Cells) -> None:
        numbers = dict.fromkeys(cells.texts, math.nan)
        for cell in numbers:
            if (value := value_of(cell, self._decimal_comma)) is not None:
                if not _NUMBER.fullmatch(value) or math.isinf(number := float(value)):
                    raise BadCell(cell, f"{quoted(value)} is not a number, so it has no bin.")
                numbers[cell] = number
        self._pieces.append(np.fromiter(map(numbers.__getitem__, cells.texts), np.float64)[cells.positions])

    def finish(self, notes: list[str]) -> Column:
        numbers, self._pieces = np.concatenate(self._pieces), []
        missing = np.isnan(numbers)
        edges = self._quantiles(numbers[~missing], self._bins) if isinstance(self._bins, int) else self._bins
        spelt = [repr(edge + 0.0).removesuffix(".0") for edge in edges]
        values = (f"under_{spelt[0]}", *(f"{low}_to_{high}" for low, high in pairwise(spelt)), f"{spelt[-1]}_and_over")
        codes = np.searchsorted(edges, numbers, side="right").astype(code_type(len(values)))
        codes[missing] = MISSING
        if isinstance(self._bins, int):
            notes.append(
                f"The column {quoted(self.name)} is in {len(values):,} bins, with edges at {', '.join(spelt)}."
                " Give those edges for a test set, so that it has the same bins."
            )
        return Column(self.name, values, codes)

    def _quantiles(self, numbers: NDArray[np.float64], bins: int) -> list[float]:
        """Each edge is one of the numbers, and no bin is empty, so ties can leave fewer bins than were asked for."""
        numbers.sort()
        if not len(numbers) or numbers[0] == numbers[-1]:
            raise InvalidRequest(f"The column {quoted(self.name)} needs two different numbers to have quantiles.")
        second_least = numbers[np.searchsorted(numbers, numbers[0], side="right")]
        return list(np.unique(np.maximum(numbers[np.arange(1, bins) * len(numbers) // bins], second_least)).tolist())


def _checked_bins(name: str, bins: Bins) -> int | list[float]:
    given = np.asarray(bins if isinstance(bins, str) or not isinstance(bins, Sequence) else list(bins), object)
    numeric = all(isinstance(one, int | float | np.number) and -1e300 < one < 1e300 for one in given.flat)
    if numeric and given.ndim == 0 and given.item() in range(2, _VALUES_ALWAYS_ALLOWED + 1):
        return int(given.item())
    if numeric and given.ndim == 1 and 0 < len(given) < MOST_VALUES and (np.diff(given.astype(float)) > 0).all():
        return list(map(float, given))
    raise InvalidRequest(
        f"The bins of {quoted(name)} should be how many to make, from 2 to {_VALUES_ALWAYS_ALLOWED},"
        " or a list of the edges between them in rising order, such as [30, 50]."
    )
