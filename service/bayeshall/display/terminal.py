"""Blocks as text."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest

from bayeshall.display.blocks import (
    Block,
    ByMedium,
    Gist,
    Graph,
    Heading,
    Note,
    Plot,
    Prose,
    Section,
    Table,
    printable,
    texts,
)
from bayeshall.display.plots import as_characters

# Wide enough that no line is broken, which suits grep.
UNBROKEN = 10**9
_LONGEST_BAR, _SHORTEST_BAR, _GAP = 24, 5, 2
# Wrapping is slow, so a larger table is only padded.
_MOST_CELLS_FITTED, _MOST_CHARACTERS_FITTED = 2_000, 200_000
_BEYOND_ASCII = re.compile(r"[^\0-\x7f]")
# A terminal's codes for each look.
_PLAIN, _BOLD, _DIM, _CYAN = "", "1", "2", "36"


def as_text(blocks: Iterable[Block], width: int = 100, colour: bool = False) -> str:
    return "\n".join(map(str.rstrip, _lines(blocks, width, colour)))


def _lines(blocks: Iterable[Block], width: int, colour: bool) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Section):
            yield from _lines(["", Heading(block.title), *block.blocks], width, colour)
        elif isinstance(block, ByMedium):
            yield from _lines(block.text, width, colour)
        elif isinstance(block, Graph):
            yield from _lines(block.listed(), width, colour)
        elif isinstance(block, Prose):
            yield from _lines(block.splitlines(), width, colour)
        elif isinstance(block, Table):
            yield from _table(block, width, colour)
        elif isinstance(block, Plot):
            yield from _lines(["", block.text], width, colour)
            yield from as_characters(block, width)
        elif not isinstance(block, Gist):
            look = _BOLD if isinstance(block, Heading) else _DIM if isinstance(block, Note) else _PLAIN
            for line in _wrapped(printable(block if isinstance(block, str) else block.text), width):
                yield _styled(line, look * colour)


def _table(table: Table, width: int, colour: bool) -> list[str]:
    """Column by column, so that a text that fills many cells is dealt with once."""
    heading = [printable(column) for column in table.columns]
    columns = list(zip(*filter(None, [heading, *texts(table)]), strict=True))
    widths = [max(_widths_in(column).values()) for column in columns]
    looks = [_PLAIN] * len(columns)
    room = min(_LONGEST_BAR, width - sum(widths) - _GAP * len(widths))
    if table.bars and room >= _SHORTEST_BAR:
        columns.append((*[""] * bool(heading), *(_bar(row[-1], room) for row in table.rows)))
        widths, looks = [*widths, room], [*looks, _CYAN * colour]
    count, heading_height = len(table.rows), int(bool(heading))
    is_small = count * len(widths) <= _MOST_CELLS_FITTED and count * sum(widths) <= _MOST_CHARACTERS_FITTED
    if is_small and (narrowed := _narrowed(columns, widths, width)):
        rows = [list(map(_wrapped, row, narrowed)) for row in zip(*columns, strict=True)]
        if heading:
            heading_height = max(map(len, rows[0]))
            rows[0] = [[""] * (heading_height - len(cell)) + cell for cell in rows[0]]
        widths = narrowed
        columns = list(zip(*(line for row in rows for line in zip_longest(*row, fillvalue="")), strict=True))
    lines = list(map((" " * _GAP).join, zip(*map(_padded, columns, widths, looks), strict=True)))
    return [*(_styled(line.rstrip(), _BOLD * colour) for line in lines[:heading_height]), *lines[heading_height:]]


def _ruler(text: str) -> Callable[[str], int]:
    """What measures any part of this text. Rich goes letter by letter, even if none is wide."""
    if text.isascii():
        return len
    from rich.cells import cell_len

    return len if all(cell_len(letter) == 1 for letter in set(_BEYOND_ASCII.findall(text))) else cell_len


def _widths_in(column: Iterable[str]) -> dict[str, int]:
    distinct = set(column)
    return dict(zip(distinct, map(_ruler("".join(distinct)), distinct), strict=True))


def _padded(column: Sequence[str], width: int, look: str) -> Iterator[str]:
    padded = {text: _styled(text, look) + " " * (width - own) for text, own in _widths_in(column).items()}
    return map(padded.__getitem__, column)


def _styled(text: str, look: str) -> str:
    return f"\x1b[{look}m{text}\x1b[0m" if look and text else text


def _wrapped(text: str, width: int) -> list[str]:
    if _ruler(text)(text) <= width:
        return [text]
    # Most answers fit, and loading this would add a tenth to a command's time.
    from rich.console import Console
    from rich.text import Text

    return [line.plain for line in Text(text).wrap(Console(), width)]


def _narrowed(columns: Sequence[Sequence[str]], widths: list[int], width: int) -> list[int] | None:
    """Widths that fit, taken from the widest columns, or None if a word would break."""
    words = [max(_widths_in(" ".join(column).split(" ")).values()) for column in columns]
    for most in range(min(width, max(widths, default=0)), -1, -1):
        narrowed = [max(word, min(whole, most)) for word, whole in zip(words, widths, strict=True)]
        if sum(narrowed) + _GAP * (len(widths) - 1) <= width:
            return narrowed
    return None


def _bar(p: object, room: int) -> str:
    whole, eighths = divmod(round(p * room * 8) if isinstance(p, int | float) else 0, 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()
