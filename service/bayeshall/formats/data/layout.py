"""What the top of a data file says of the rest: its separator, its title, and whether it has a header.

Nothing but the cells tells a header from a row of data. A cell *looks like data* if it is a number, is missing, says
yes or no, or comes again lower down. Where that and the user's `columns` disagree, the file is refused.
"""

import io
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from bayeshall.errors import UnreadableFile, listed, quoted
from bayeshall.formats.data.columns import is_number, value_of
from bayeshall.text.spreadsheet import as_before_writing, numbered_rows, separators_for

_ROWS_SEEN, _CELLS_SEEN = 200, 100_000
_MOST_TITLES = 5
# With so many rows below it, a row of data would share a value with one of them.
_ROWS_THAT_SHOW_A_HEADER = 10
_ANSWERS = ("yes", "no", "true", "false")


class Layout(NamedTuple):
    separator: str
    # With "" for a column that has no name.
    names: list[str]
    # The data is below this line.
    last_line_above: int
    # The header as it is written, if a row that is the same could only be another header.
    header: list[str] | None
    notes: list[str]


class _Row(NamedTuple):
    line: int
    written: list[str]
    # Without the spaces around them, and without the empty ones at the end.
    cells: list[str]


def layout_of(top: str, columns: Sequence[str], separator: str = "") -> Layout:
    # One that the text lacks could not suit it better than a comma. A space stands for tabs too.
    possible = [one for one in separators_for(top) + " " if one in top or one == "," or (one == " " and "\t" in top)]
    readings = {one: _rows(top, one) for one in separator or possible}
    separator = max(readings, key=lambda one: _fit(readings[one], one, len(columns)))
    if not (rows := readings[separator]):
        # A fault that stopped every reading is the one to report.
        list(islice(numbered_rows(io.StringIO(top), separator), _ROWS_SEEN))
        raise UnreadableFile("The file is empty.")
    start = next((at for at in range(len(rows) - 1) if not _is_title(rows, at, columns)), len(rows) - 1)
    notes = [f"Row {row.line} is taken for a title, and left out: {quoted(row.cells[0])}." for row in rows[:start]]
    first, below = rows[start], rows[start + 1 :]
    if columns and not _is_header_of(first, below, columns):
        _require_no_header(first, below)
        _require_a_name_for_each(rows[start:], columns)
        return Layout(separator, list(columns), first.line - 1, None, notes)
    names = [" ".join(as_before_writing(cell).split("\n")) for cell in first.cells]
    is_doubtful = _is_mostly_data(first, below)
    if is_doubtful and not columns:
        raise UnreadableFile(
            f"Row {first.line} looks like data, and not like the names of columns: {listed(first.cells, 5)}."
            " If the file has no header, name its columns in `columns`. If that row is the header, give the same names"
            " there."
        )
    if below and _stands_apart(below[0], below[1:]):
        raise UnreadableFile(f"Rows {first.line} and {below[0].line} both look like a header. Remove one of them.")
    if like_data := _like_data(first, below):
        notes.append(f"Row {first.line} is taken for the header, though {quoted(like_data[0])} could be a value.")
    if columns:
        names = [""] * (len(names) - len(columns)) + list(columns)
    names = [""] * _lacks_a_first_name(first, below) + names
    last_line = first.line + "".join(first.written).count("\n")
    return Layout(separator, names, last_line, None if is_doubtful else first.written, notes)


def _rows(top: str, separator: str) -> list[_Row]:
    """Those that hold anything, up to any fault: the separator may be wrong, and `top` may end inside a quote."""
    rows, cells_seen = [], 0
    with suppress(UnreadableFile):
        for line, written in numbered_rows(io.StringIO(top), separator):
            cells = list(map(str.strip, written))
            while cells and not cells[-1]:
                cells.pop()
            rows += [_Row(line, written, cells)] * bool(cells)
            if len(rows) == _ROWS_SEEN or ((cells_seen := cells_seen + len(cells)) > _CELLS_SEEN and len(rows) > 2):
                break
    return rows


def _usual_length(rows: Sequence[_Row]) -> tuple[int, int]:
    """The commonest number of cells, and how many rows have it."""
    return Counter(len(row.written) for row in rows).most_common(1)[0] if rows else (0, 0)


def _fit(rows: list[_Row], separator: str, columns: int) -> tuple[bool, bool, float, bool]:
    """How well a separator suits the file. Of two that suit it as well, a comma may be a decimal one."""
    length, count = _usual_length(rows)
    splits = length > 1 and columns != 1
    if separator == " " and splits and not columns and len(rows[0].cells) == 1 and rows[1].line == rows[0].line + 1:
        # One column, whose values have spaces in them.
        splits = False
    if not splits:
        return False, False, float(separator == ","), False
    return True, length == columns, count / len(rows), separator not in ", "


def _is_header_of(row: _Row, below: list[_Row], columns: Sequence[str]) -> bool:
    cells = row.cells[1:] if row.cells[0] == "" else row.cells
    cells = list(map(as_before_writing, cells))
    if cells == list(columns):
        return True
    is_alike = list(map(str.casefold, cells)) == list(map(str.casefold, columns))
    return is_alike and not _is_mostly_data(row, below) and all(other.cells != row.cells for other in below)


def _is_title(rows: list[_Row], at: int, columns: Sequence[str]) -> bool:
    row, below = rows[at], rows[at + 1 :]
    length, _ = _usual_length(below)
    width = max(len(other.cells) for other in below if len(other.written) == length)
    text, filled = next(filter(None, row.cells)), sum(map(bool, row.cells))
    if width == 1 or _is_header_of(row, below, columns) or _like_data(row._replace(cells=[text]), below):
        return False
    # A comment may have just as many separators as a row. A header such as "# of visits,age" has data below it.
    if (
        text.startswith("#")
        and text != "#"
        and (below[0].cells[0].startswith("# ") or not _like_data(below[0], below[1:]))
    ):
        return True
    if len(row.written) != length and len(row.cells) != width:
        # Unless it is a header that does not suit its rows, as R's does not.
        is_last = _is_mostly_data(below[0], below[1:])
        return filled == 1 or bool(columns) or not (is_last or _lacks_a_first_name(row, below))
    # A spreadsheet fills a title's row out with empty cells. So do missing values, but data seldom reads as a sentence.
    is_sentence = " " in text or text.startswith("#") or text.endswith(":")
    is_sentence |= bool(columns) and any(other.cells == list(columns) for other in below[:_MOST_TITLES])
    return len(row.cells) < width and (is_sentence and filled == 1 if columns else filled == 1 or 2 * filled <= width)


def _lacks_a_first_name(header: _Row, below: list[_Row]) -> bool:
    """R's write.table leaves out the header's cell above the rows' numbers, or their names."""
    is_short = _usual_length(below)[0] == len(header.written) + 1 == max(len(row.cells) for row in below or [header])
    labels = {row.cells[0] for row in below}
    if not (is_short and len(labels) == len(below) > 1):
        return False
    return all(map(str.isdigit, labels)) or _is_mostly_data(below[0], below[1:])


def _like_data(row: _Row, below: list[_Row]) -> list[str]:
    lower = set(row.cells).intersection(chain.from_iterable(other.cells for other in below if other.cells != row.cells))
    values = {cell: value_of(cell, decimal_comma=True) for cell in row.cells if cell}
    usual = {cell for cell, value in values.items() if is_number(value or "0") or cell.lower() in _ANSWERS}
    return [cell for cell in row.cells if cell and (cell in lower or cell in usual)]


def _is_mostly_data(row: _Row, below: list[_Row]) -> bool:
    return 2 * len(_like_data(row, below)) > sum(map(bool, row.cells))


def _stands_apart(row: _Row, below: list[_Row]) -> bool:
    """Whether it is the one row among many that has nothing like data in it."""
    if len(below) < _ROWS_THAT_SHOW_A_HEADER or len(set(row.cells)) == 1 or _like_data(row, below):
        return False
    counts = Counter(cell for other in below for cell in set(other.cells))
    is_alone = not any(counts[cell] for cell in row.cells)
    return is_alone and all(any(counts[cell] > 1 or is_number(cell) for cell in other.cells) for other in below)


def _require_no_header(first: _Row, below: list[_Row]) -> None:
    above_numbers = below and all(is_number(cell) for row in below for cell in row.cells)
    if _stands_apart(first, below) or (above_numbers and not _like_data(first, below)):
        raise UnreadableFile(
            f"Row {first.line} looks like a header, with other names than `columns` gives: {listed(first.cells, 5)}."
            " Leave `columns` out, or remove that row."
        )


def _require_a_name_for_each(rows: list[_Row], columns: Sequence[str]) -> None:
    length, count = _usual_length(rows)
    filled = max(len(row.cells) for row in rows)
    if count == len(rows) and not filled <= len(columns) <= length:
        raise UnreadableFile(f"`columns` names {len(columns):,}, but the file's rows have {filled:,}.")
