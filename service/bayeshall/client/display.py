"""Sentences and tables, laid out as text or as HTML. Whatever is in them stays text in both."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from html import escape
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len

from bayeshall.bayes.names import UNPRINTABLE

# With the codes that reverse the direction of the text after them.
_CONTROLS = re.compile(UNPRINTABLE.pattern + r"|[\u202a-\u202e\u2066-\u2069]")
UNBROKEN_SPACE = "\N{NO-BREAK SPACE}"
_GAP = "  "
_LONGEST_BAR, _SHORTEST_BAR, _NARROWEST_WRAP = 24, 5, 16
_MOST_ROWS_IN_A_REPR = 60
_BOLD, _DIM, _CYAN = 1, 2, 36


class Heading(str):
    """What was asked."""


class Note(str):
    """Small print."""


class Table(NamedTuple):
    """With `bars`, the last column holds probabilities, or None where there is none."""

    columns: Sequence[str]
    rows: Sequence[Sequence[object]]
    bars: bool = False


Block = str | Table


class Shown:
    """Prints as tables, and shows as HTML in Jupyter."""

    def blocks(self) -> Sequence[Block]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return as_text(_shortened(self.blocks()))

    def __str__(self) -> str:
        return as_text(self.blocks())

    def _repr_html_(self) -> str:
        return as_html(_shortened(self.blocks()))


def printable(text: object) -> str:
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], str(text))


def probability(p: object) -> str:
    if not isinstance(p, int | float):
        return "undefined"
    return f"{p:.2e}" if 0 < p < 1e-4 else f"{p:.6f}"


def as_text(blocks: Sequence[Block], width: int = 100, colour: bool = False) -> str:
    lines: list[str] = []
    for block in blocks:
        if isinstance(block, Table):
            lines += _table_lines(block, width, colour)
        else:
            style = _BOLD if isinstance(block, Heading) else _DIM if isinstance(block, Note) else None
            lines += (_styled(line, style, colour) for line in _wrapped(printable(block), width))
    return "\n".join(lines).replace(UNBROKEN_SPACE, " ")


def as_html(blocks: Sequence[Block]) -> str:
    parts = []
    for block in blocks:
        if isinstance(block, Table):
            parts.append(_table_html(block))
        elif block:
            tag = "strong" if isinstance(block, Heading) else "small" if isinstance(block, Note) else "span"
            parts.append(f"<p><{tag}>{_html_text(block)}</{tag}></p>")
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _shortened(blocks: Sequence[Block]) -> list[Block]:
    kept: list[Block] = []
    for block in blocks:
        if isinstance(block, Table) and (hidden := len(block.rows) - _MOST_ROWS_IN_A_REPR) > 0:
            kept += [block._replace(rows=block.rows[:-hidden]), Note(f"… and {hidden:,} more: print() shows all.")]
        else:
            kept.append(block)
    return kept


def _cells(table: Table) -> list[list[str]]:
    if table.bars:
        return [[*map(printable, row[:-1]), probability(row[-1])] for row in table.rows]
    return [["" if cell is None else printable(cell) for cell in row] for row in table.rows]


def _table_lines(table: Table, width: int, colour: bool) -> Iterator[str]:
    cells = _cells(table)
    heading = [printable(column) for column in table.columns]
    widths = _fitted(list(zip(*filter(None, [heading, *cells]), strict=True)), width)
    room_for_bars = min(_LONGEST_BAR, width - sum(widths) - len(_GAP) * len(widths)) if table.bars else 0
    if heading:
        yield from (_styled(line.rstrip(), _BOLD, colour) for line in _row_lines(heading, widths))
    for texts, row in zip(cells, table.rows, strict=True):
        first, *rest = _row_lines(texts, widths)
        yield (first + _GAP + _styled(_bar(row[-1], room_for_bars), _CYAN, colour)).rstrip()
        yield from map(str.rstrip, rest)


def _fitted(columns: Sequence[Sequence[str]], width: int) -> list[int]:
    """Each column's width. The widest give way first, but never so far as to break a word."""
    widths = [max(map(cell_len, column)) for column in columns]
    excess = sum(widths) + len(_GAP) * (len(widths) - 1) - width
    for place in sorted(range(len(widths)), key=widths.__getitem__, reverse=True):
        if excess > 0 and widths[place] > _NARROWEST_WRAP:
            longest_word = max(cell_len(word) for cell in columns[place] for word in cell.split(" "))
            given_up = min(excess, widths[place] - max(_NARROWEST_WRAP, longest_word))
            widths[place] -= given_up
            excess -= given_up
    return widths


def _row_lines(texts: Sequence[str], widths: Sequence[int]) -> Iterator[str]:
    for line in zip_longest(*map(_wrapped, texts, widths), fillvalue=""):
        yield _GAP.join(text + " " * (most - cell_len(text)) for text, most in zip(line, widths, strict=True))


def _bar(p: object, room: int) -> str:
    if not isinstance(p, int | float) or room < _SHORTEST_BAR:
        return ""
    whole, eighths = divmod(round(p * room * 8), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()


def _wrapped(text: str, width: int) -> list[str]:
    if len(text) <= width:
        return [text]
    return textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False) or [""]


def _styled(text: str, style: int | None, colour: bool) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if text and style and colour else text


def _table_html(table: Table) -> str:
    def cells(tag: str, texts: Sequence[str]) -> str:
        return "".join(f'<{tag} style="text-align:left">{_html_text(text)}</{tag}>' for text in texts)

    def bar(p: object) -> str:
        length = 10 * p if isinstance(p, int | float) else 0
        return f'<td><div style="width:{length:.2f}em;height:1em;background:#3b82c4"></div></td>'

    rows = (
        f"<tr>{cells('td', texts)}{bar(row[-1]) if table.bars else ''}</tr>"
        for texts, row in zip(_cells(table), table.rows, strict=True)
    )
    heading = cells("th", [*table.columns, *[""] * table.bars])
    return f"<table><thead><tr>{heading}</tr></thead><tbody>{''.join(rows)}</tbody></table>"


def _html_text(text: str) -> str:
    # Jupyter typesets what stands between two dollar signs, unless each is in an element of its own.
    return escape(printable(text)).replace("$", "<span>$</span>")
