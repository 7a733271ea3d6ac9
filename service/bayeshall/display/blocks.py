"""The pieces that an answer is shown in. Whatever is in them stays text in every medium."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from bayeshall.bayes.names import UNPRINTABLE
from bayeshall.optional import optional

if TYPE_CHECKING:
    import pandas

# With the codes that reverse the direction of the text after them.
_CONTROLS = re.compile(UNPRINTABLE.pattern + r"|[\u202a-\u202e\u2066-\u2069]")
_MOST_ROWS_IN_A_REPR = 60
_MOST_ROWS_IN_A_GIST = 4
_MOST_NODES_DRAWN, _MOST_EDGES_DRAWN = 100, 200


class Heading(str):
    """What was asked."""


class Note(str):
    """Small print."""


class Formula(str):
    """In the notation of the lectures."""


class Prose(str):
    """Markdown, which a terminal shows as it was written."""


class Step(str):
    """One of several, in order."""


class Gist(str):
    """As the first block, it stands for the answer in a list. It is shown nowhere else."""


class Math(NamedTuple):
    """A formula written twice: for a terminal, and for a page to typeset."""

    text: str
    latex: str


class Figure(NamedTuple):
    """The one number that was asked for, and the words that lead up to it."""

    lead: str
    number: str

    @property
    def text(self) -> str:
        return f"{self.lead} {self.number}"


class Verdict(NamedTuple):
    """Two that have a `label` stand side by side. A terminal shows the `text` alone."""

    text: str
    # None if it was left open.
    holds: bool | None
    label: str = ""
    note: str = ""


class Trail(NamedTuple):
    """A way through the graph, which a page that draws the graph can point out."""

    path: str
    active: bool
    reasons: str

    @property
    def state(self) -> str:
        return "active" if self.active else "blocked"

    @property
    def text(self) -> str:
        return f"{self.path} is {self.state}: {self.reasons}"


class Table(NamedTuple):
    """A cell is text, a number or a list of names. With no `columns`, each row is a label and a fact.

    With `bars`, the last column holds probabilities, or None where there is none.
    """

    columns: Sequence[str]
    rows: Sequence[Sequence[object]]
    bars: bool = False
    # How many of the leading columns each row is conditional on.
    given: int = 0
    # Whether the first column is written only where it changes.
    grouped: bool = False


class Rows(Sequence[Any]):
    """A row for each item, made only when it is read: a page shows a few of what may be 100,000."""

    def __init__(self, items: Sequence[Any], row_of: Callable[[Any], Sequence[object]]) -> None:
        self._items, self._row_of = items, row_of

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, place: int | slice) -> Any:
        found = self._items[place]
        return list(map(self._row_of, found)) if isinstance(place, slice) else self._row_of(found)


class Series(NamedTuple):
    """One line of a plot, through `points` (x, y) in order of x."""

    name: str
    points: Sequence[tuple[float, float]]
    # A (low, high) for each point, shaded.
    band: Sequence[tuple[float, float]] = ()
    # A y to compare the line with, drawn dashed.
    reference: float | None = None


class Plot(NamedTuple):
    """Up to six lines on one pair of axes, with `text` as the caption. Points that are not finite are left out."""

    text: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    log_x: bool = False


class Edge(NamedTuple):
    """Between two different nodes. The `label` is written on it."""

    start: str
    end: str
    directed: bool = False
    label: str = ""
    mark: str = ""


class Graph(NamedTuple):
    """Drawn on a page if it is small enough, and otherwise listed. `text` is the caption.

    A *mark* is a word or two, such as "fill edge", on an edge or, in `marks`, on a node. Each gets a look of its own
    and a line in the key. Arrows point down where they can; apart from that, earlier nodes are higher.
    """

    text: str
    nodes: Sequence[str]
    edges: Sequence[Edge]
    marks: Mapping[str, str] = {}

    @property
    def drawable(self) -> bool:
        return 0 < len(self.nodes) <= _MOST_NODES_DRAWN and len(self.edges) <= _MOST_EDGES_DRAWN

    def listed(self) -> "list[Block]":
        """The edges, and then the nodes that are marked or have none."""
        rows = [
            (f"{start} {'→' if directed else '–'} {end}", "; ".join(filter(None, notes)))
            for start, end, directed, *notes in self.edges
        ]
        joined = {end for edge in self.edges for end in (edge.start, edge.end)}
        rows += [(node, self.marks.get(node, "")) for node in self.nodes if node in self.marks or node not in joined]
        return [self.text, Table((), rows)] if rows else [self.text]


class Section(NamedTuple):
    title: str
    blocks: "Sequence[Block]"


class ByMedium(NamedTuple):
    """For where a page has room for more than a terminal, or for a clearer form of the same."""

    text: "Sequence[Block]" = ()
    html: "Sequence[Block]" = ()


Block = str | Math | Figure | Verdict | Trail | Table | Plot | Graph | Section | ByMedium


class Shown:
    """Prints as text, and shows as HTML in Jupyter. The renderers are imported late, since most scripts need none."""

    def blocks(self) -> Iterable[Block]:
        raise NotImplementedError

    def table(self) -> Table:
        """What `to_pandas` gives."""
        return next(block for block in self.blocks() if isinstance(block, Table))

    def to_pandas(self) -> "pandas.DataFrame":
        table = self.table()
        return optional("pandas").DataFrame(list(table.rows), columns=list(table.columns))

    def __str__(self) -> str:
        from bayeshall.display.terminal import as_text

        return as_text(self.blocks())

    def __repr__(self) -> str:
        from bayeshall.display.terminal import as_text

        return as_text(_shortened(self.blocks()))

    def _repr_pretty_(self, printer: object, cycle: bool) -> None:
        # IPython would otherwise print one that is also a dict or a list as a plain one.
        printer.text(repr(self))  # type: ignore[attr-defined]

    def _repr_html_(self) -> str:
        from bayeshall.display.html import as_html

        return as_html(_shortened(self.blocks()))


def _shortened(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Section):
            yield block._replace(blocks=list(_shortened(block.blocks)))
        elif isinstance(block, ByMedium):
            yield ByMedium(*(list(_shortened(side)) for side in block))
        elif isinstance(block, Graph) and not block.drawable:
            yield from _shortened(block.listed())
        elif isinstance(block, Table) and (hidden := len(block.rows) - _MOST_ROWS_IN_A_REPR) > 0:
            yield block._replace(rows=block.rows[:-hidden])
            yield Note(f"… and {hidden:,} more: print() shows all.")
        else:
            yield block


def gist(blocks: Iterable[Block]) -> str:
    """The first block, in one line."""
    first = next(iter(blocks))
    if isinstance(first, ByMedium):
        return gist(first.text or first.html)
    if not isinstance(first, Table):
        return first if isinstance(first, str) else first.title if isinstance(first, Section) else first.text
    lines = []
    for *labels, value in texts(first._replace(rows=first.rows[:_MOST_ROWS_IN_A_GIST])):
        sides = (", ".join(filter(None, side)) for side in (labels[first.given :], labels[: first.given]))
        lines.append(f"{' | '.join(filter(None, sides))}: {value}".removeprefix(": "))
    more = len(first.rows) - len(lines)
    return "; ".join(lines) + (f"; and {more:,} more" if more else "")


def texts(table: Table) -> list[list[str]]:
    lines = [[*_cells(row[:-1]), probability(row[-1])] if table.bars else _cells(row) for row in table.rows]
    for (above, row), line in zip(pairwise(table.rows) if table.grouped else (), lines[1:], strict=False):
        if row[0] == above[0]:
            line[0] = ""
    return lines


def _cells(row: Sequence[Any]) -> list[str]:
    # A table of samples may have a million cells, all of them plain text.
    return list(row) if set(map(type, row)) == {str} and "".join(row).isprintable() else list(map(_cell, row))


def _cell(value: object) -> str:
    if isinstance(value, list):
        return printable(", ".join(map(str, value))) or "(none)"
    return "" if value is None else printable(value)


def printable(text: object) -> str:
    text = str(text)
    return text if text.isprintable() else _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def probability(p: object, log: float | None = None) -> str:
    """Never rounded to 0 or to 1. The natural `log` holds one that is too small for a float, or a huge total."""
    if not isinstance(p, int | float):
        return "undefined"
    if log is not None and not 1e-300 <= p < 1e6:
        exponent = math.floor(log / math.log(10))
        digits, carry = f"{math.exp(log - exponent * math.log(10)):.3e}".split("e")
        return f"{digits}e{exponent + int(carry)}"
    if 0 < p < 0.0009995:
        return f"{p:.3e}"
    return f"{p:.13f}".rstrip("0") if 1e-12 < 1 - p < 1e-6 else f"{p:.6f}"


def some_of(names: Iterable[str], most: int = 20) -> str:
    shown = list(islice(names, most + 1))
    return ", ".join(shown[:most]) + (", …" if shown[most:] else "")


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"
