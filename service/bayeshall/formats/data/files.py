"""A data set from a file: CSV, TSV, space-separated text or a workbook, gzipped or not.

The file is read twice, and a large one is never whole in memory. The first time only measures it, so that a few
bytes of gzip which stand for gigabytes are refused before any row is parsed.
"""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from typing import IO, TextIO, cast

import numpy as np

from bayeshall.bayes.learning.data import MISSING, Data
from bayeshall.errors import TooLarge, UnreadableFile, quoted
from bayeshall.formats import split_filename
from bayeshall.formats.data.building import Builder, Reading, require_size
from bayeshall.formats.data.columns import Cells
from bayeshall.formats.data.layout import Layout, layout_of
from bayeshall.limits import Limits
from bayeshall.text.decoding import NOT_TEXT, encoding_of
from bayeshall.text.plain_rows import PlainRows, plain_rows
from bayeshall.text.spreadsheet import WORKBOOK_SIGNATURES, numbered_rows

_BLOCK_BYTES = 2**20
_TOP_CHARACTERS, _LONGEST_TOP_LINE = 2**18, 2**22
_CELLS_AT_ONCE, _LEAST_ROWS_AT_ONCE = 2**13, 64
# A file may have an empty line after each row, and an Excel sheet's worth besides.
_SPARE_LINES = 2**20
_TOTALS = re.compile(r"((grand )?totals?|sum):?", re.IGNORECASE)


def read_file(file: IO[bytes], filename: str, reading: Reading, limits: Limits) -> Data:
    notes: list[str] = []
    separator = ""
    try:
        if _start_of(file).startswith(b"\x1f\x8b"):
            file = _unzipped(file)
        if _start_of(file).startswith(WORKBOOK_SIGNATURES):
            from bayeshall.text.workbooks import first_sheet

            sheet = first_sheet(b"".join(_blocks(file, limits)), limits.max_data_bytes, 2 * limits.max_query_bytes)
            file, notes, separator = io.BytesIO(sheet.csv), sheet.notes, ","
        encoding, lines = _survey(file, limits)
        file.seek(0)
        with io.TextIOWrapper(file, encoding) as text:
            layout = layout_of(
                text.read(_TOP_CHARACTERS) + text.readline(_LONGEST_TOP_LINE), reading.columns, separator
            )
            require_size(max(0, lines - _SPARE_LINES) // 2, len(layout.names), limits)
            builder = Builder(layout.names, reading, limits, decimal_comma=layout.separator != ",")
            builder.notes += notes + layout.notes
            text.seek(0)
            for _ in range(layout.last_line_above):
                text.readline()
            _add_any_rows(text, _add_plain_rows(text, layout, builder), layout, builder)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise UnreadableFile(f"The gzip file is damaged: {error}.") from None
    except UnicodeError:
        raise UnreadableFile(NOT_TEXT) from None
    data = builder.finish(split_filename(filename)[0])
    _refuse_totals(data)
    return data


def _refuse_totals(data: Data) -> None:
    first = data.columns[0]
    code = int(first.codes[-1])
    if code != MISSING and _TOTALS.fullmatch(first.values[code]) and code not in first.codes[:-1]:
        row = data.row_number(len(data) - 1)
        raise UnreadableFile(
            f"Row {row} begins {quoted(first.values[code])}, as a row of totals does. Remove it.", row=row
        )


def _unzipped(zipped: IO[bytes]) -> IO[bytes]:
    """A small file is kept, so that it is unzipped only once."""
    file = cast(IO[bytes], gzip.GzipFile(fileobj=zipped))
    if len(start := file.read(4 * _BLOCK_BYTES)) < 4 * _BLOCK_BYTES:
        return io.BytesIO(start)
    file.seek(0)
    return file


def _start_of(file: IO[bytes]) -> bytes:
    start = file.read(4)
    file.seek(0)
    return start


def _blocks(file: IO[bytes], limits: Limits) -> Iterator[bytes]:
    left = limits.max_data_bytes
    while block := file.read(_BLOCK_BYTES):
        # So that no character is cut in two, in UTF-8 or in UTF-16.
        for _ in range(1_000):
            if block[-2:].isascii():
                break
            block += file.read(2)
        if (left := left - len(block)) < 0:
            raise TooLarge(
                f"Unzipped, a data file may have at most {limits.max_data_bytes:,} bytes (BAYESHALL_MAX_DATA_BYTES).",
                limit="max_data_bytes",
            )
        yield block


def _survey(file: IO[bytes], limits: Limits) -> tuple[str, int]:
    """Its encoding, which the first block that is not plain ASCII tells, and about how many lines it has."""
    encoding, lines = "", 0
    for block in _blocks(file, limits):
        if not encoding and (not block.isascii() or b"\0" in block):
            encoding = encoding_of(block)
        lines += int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n"))) or block.count(b"\r")
        require_size((lines - _SPARE_LINES) // 2, 1, limits)
    return encoding or "ascii", lines


def _add_plain_rows(text: TextIO, layout: Layout, builder: Builder) -> int:
    """As far as the shortcut goes, and no row is empty or like the header. Gives the line that `text` is left at."""
    line, width = layout.last_line_above + 1, len(layout.names)
    # Few enough to stay in the processor's cache, and enough to be worth a call for each column.
    at_once = min(max(_BLOCK_BYTES // 4, _BLOCK_BYTES * width // 64), 2 * _BLOCK_BYTES)
    # Once it has freed one large array, glibc keeps the memory of each block for the next. That is far quicker.
    np.empty(16 * _BLOCK_BYTES, np.uint8)
    while True:
        start = text.tell()
        block = text.read(at_once) + text.readline(at_once)
        if 0 < len(block) < at_once and width > 1:
            # A file often ends with empty lines, or in the middle of one.
            block = block.rstrip("\n") + "\n"
        found = plain_rows(block, layout.separator, width)
        if found is None or _needs_a_closer_look(found, layout):
            text.seek(start)
            return line
        builder.add(np.arange(line, line := line + len(found.positions)), _by_column(found))


def _needs_a_closer_look(found: PlainRows, layout: Layout) -> bool:
    suspects = set(layout.header or ())
    is_suspect = np.array([text in suspects or not text.strip() for text in found.texts])
    return bool(is_suspect.any() and is_suspect[found.positions].all(axis=1).any())


def _by_column(found: PlainRows) -> Iterator[Cells]:
    places = np.empty(len(found.texts), np.intp)
    for positions in found.positions.T.copy():
        # Counting is quicker than sorting, unless there are far more texts than rows.
        few = len(places) < 4 * len(positions)
        used = np.bincount(positions).nonzero()[0] if few else np.unique(positions)
        places[used] = np.arange(len(used))
        yield Cells([found.texts[position] for position in used.tolist()], places.take(positions))


def _add_any_rows(text: TextIO, first_line: int, layout: Layout, builder: Builder) -> None:
    width, header, above = len(layout.names), layout.header, layout.last_line_above
    at_once = max(_LEAST_ROWS_AT_ONCE, _CELLS_AT_ONCE // width)
    lines: list[int] = []
    rows: list[list[str]] = []
    empty_rows = first_empty = 0
    for line, cells in numbered_rows(text, layout.separator, first_line):
        if not (cells and cells[0].strip()) and not "".join(cells).strip():
            # An empty line is no row, unless one cell is all that a row has.
            if len(cells) > 1 or width == 1:
                empty_rows, first_empty = empty_rows + 1, first_empty or line
            continue
        if cells == header:
            raise UnreadableFile(
                f"Row {line} is the same as row {above}, the header. Remove it or, if the file has no header,"
                " name its columns in `columns`."
            )
        if len(cells) != width:
            _require_only_spare_cells(line, cells, width, layout.separator)
            del cells[width:]
        lines.append(line)
        rows.append(cells)
        if len(rows) == at_once:
            _add(lines, rows, builder)
            lines, rows = [], []
    if rows:
        _add(lines, rows, builder)
    if empty_rows:
        others = f", and so {'is 1 more' if empty_rows == 2 else f'are {empty_rows - 1:,} more'}" * (empty_rows > 1)
        builder.notes.insert(0, f"Row {first_empty} holds nothing and is left out{others}.")


def _add(lines: list[int], rows: list[list[str]], builder: Builder) -> None:
    positions = np.arange(len(rows))
    builder.add(lines, (Cells(texts, positions) for texts in zip(*rows, strict=True)))


def _require_only_spare_cells(line: int, cells: list[str], width: int, separator: str) -> None:
    if len(cells) < width or "".join(cells[width:]).strip():
        quoting = f"Put quotes around a value that holds {quoted(separator)}."
        advice = "Write ? for a missing value." if len(cells) < width else quoting
        counts = f"{len(cells):,} cell{'s' * (len(cells) > 1)}, and the table has {width:,} column{'s' * (width > 1)}"
        raise UnreadableFile(f"Row {line} has {counts}. {advice}", row=line)
