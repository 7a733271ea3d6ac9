"""UAI, the format of the inference competitions. It has no names: nodes and states are numbered from 0.

In the standard layout a node is last in its scope, and its own state changes fastest. Three programs write other
layouts under the same header. bn-pp puts the node first, which the scopes show. pgmpy runs the node slowest, which the
sums show. aGrUM runs the first parent fastest, which only its comments show.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from bayeshall.bayes.network import Array, Network
from bayeshall.errors import UnreadableFile, UnsupportedNetwork, quoted
from bayeshall.formats.draft import Draft, DraftNode
from bayeshall.formats.notes import Remark
from bayeshall.formats.output import require_cpts, spelt, spelt_rows
from bayeshall.formats.tables import from_first_parent_fastest, sums_to_one, uneven
from bayeshall.limits import Limits
from bayeshall.text.decoding import decode

_STANDARD = "# standard layout"
_SAYS_STANDARD = re.compile(r"#[ \t]*+standard layout", re.IGNORECASE)
_COMMENT = re.compile(r"#[^\n]*+")
_WORD_OR_COMMENT = re.compile(r"([^\s#]++)(?:[ \t]*+#([^\n]*+))?|#[^\n]*+")
_NAME = re.compile(r"[\w.-]++")
_EXACT = 1e-12


class _Scope(NamedTuple):
    nodes: list[str]
    place: int
    comment: str


class _Words(Draft):
    """A place is a word's number. Finding the line of each would take longer than all the rest."""

    def __init__(self, text: str, limits: Limits) -> None:
        super().__init__(limits)
        self.source, self.place = text, 0
        self.count_listed(0, min(text.count("#"), text.count("\n")))
        most = limits.max_cpt_entries + limits.max_edges + 4 * limits.max_nodes + 3
        self.words = _COMMENT.sub("", text).split(maxsplit=most)

    def matches(self) -> Iterator[re.Match[str]]:
        return (match for match in _WORD_OR_COMMENT.finditer(self.source) if match[1])

    def line_of(self, place: int) -> int:
        word = next(islice(self.matches(), place, None), None)
        return self.source.count("\n", 0, word.start() if word else len(self.source.rstrip())) + 1

    def take(self, count: int) -> list[str]:
        self.place += count
        if self.place > len(self.words):
            raise self.broken(len(self.words), "The file ends early.")
        return self.words[self.place - count : self.place]

    def whole_number(self, what: str) -> int:
        (word,) = self.take(1)
        if not (word.isascii() and word.isdigit() and len(word) <= 18):
            raise self.broken(self.place - 1, f"Expected {what}, but found {quoted(word, most=40)}.")
        return int(word)


def read(data: bytes, limits: Limits) -> Network:
    file = _Words(decode(data), limits)
    (header,) = file.take(1)
    if header.upper() == "MARKOV":
        raise file.placed(0, UnsupportedNetwork("This is a Markov network. Bayeshall reads a file that starts BAYES."))
    if header.upper() != "BAYES":
        raise file.broken(0, f"Expected BAYES, but found {quoted(header, most=40)}.")
    for index in range(file.whole_number("the number of nodes")):
        node = file.declare(str(index), file.place)
        size = file.whole_number("a node's number of states")
        file.require_entries(size)
        file.set_states(node, list(map(str, range(size))), node.place)
    scopes = list(_scopes(file))
    firsts, lasts = ({scope.nodes[end] for scope in scopes} for end in (0, -1))
    is_node_first = len(lasts) < len(firsts) == len(scopes)
    nodes = [_with_table(file, scope, is_node_first) for scope in scopes]
    if file.place < len(file.words):
        raise file.broken(file.place, "There is more after the last table.")
    if is_node_first or not _SAYS_STANDARD.search(file.source):
        _choose_layout(nodes, [scope.comment for scope in scopes], is_node_first)
    return file.finish("table")


def _scopes(file: _Words) -> Iterator[_Scope]:
    count, edges = file.whole_number("the number of tables"), 0
    if count != len(file.nodes):
        raise file.broken(file.place - 1, f"There are {count:,} tables, but {len(file.nodes):,} nodes.")
    matches = islice(file.matches(), file.place, None) if "#" in file.source else None
    for _ in range(count):
        place, size = file.place, file.whole_number("the size of a scope")
        if not size:
            raise file.broken(place, "A scope is empty.")
        edges += size - 1
        file.limits.require("max_edges", edges, "The number of edges")
        nodes = [str(file.whole_number("a node's number")) for _ in range(size)]
        yield _Scope(nodes, place, (next(islice(matches, size, None))[2] or "").strip() if matches else "")


def _with_table(file: _Words, scope: _Scope, is_node_first: bool) -> DraftNode:
    name, *parents = scope.nodes if is_node_first else [scope.nodes[-1], *scope.nodes[:-1]]
    node = file.node(name, scope.place)
    file.connect(node, parents, scope.place)
    node.cpt_place = file.place
    if (count := file.whole_number("the size of a table")) != node.entries:
        raise file.bad_cpt(node.cpt_place, node, f"needs {node.entries:,} numbers, but has {count:,}")
    file.set_cpt(node, file.numbers(" ".join(file.take(count)), count, node, node.cpt_place))
    return node


def _choose_layout(nodes: Sequence[DraftNode], comments: Sequence[str], is_node_first: bool) -> None:
    """The tables were read in the standard layout. Put them in the only one that fits the file."""
    standard = [node.cpt for node in nodes if node.cpt is not None]
    sizes = [[len(parent.states) for parent in node.parents or ()] for node in nodes]
    layouts: list[Callable[[Array, Sequence[int]], Array]]
    if is_node_first:
        layouts = [lambda table, _: _node_slowest(table)]
    elif all(map(_NAME.fullmatch, comments)):
        layouts = [from_first_parent_fastest]
        for node, comment in zip(nodes, comments, strict=True):
            node.label = comment
    else:
        others = [_pgmpy, *([from_first_parent_fastest] if all(comments) else [])]
        layouts = [layout for layout in others if _fits(map(layout, standard, sizes))]
        if not layouts:
            return
        if _fits(standard):
            layouts.append(lambda table, _: table)
    chosen, *rivals = [list(map(layout, standard, sizes)) for layout in layouts]
    if any(_differ(chosen, rival) for rival in rivals):
        raise UnreadableFile(
            "The tables fit more than one of the layouts that programs use for UAI. If each node's own state changes"
            f" fastest, and then its last parent's, add the line '{_STANDARD}' at the end. Otherwise save it as BIF."
        )
    for node, before, table in zip(nodes, standard, chosen, strict=True):
        node.cpt = np.ascontiguousarray(table)
        if not np.array_equal(before, table):
            node.remarks.add(Remark.UAI_LAYOUT)


def _node_slowest(table: Array) -> Array:
    return table.reshape(table.shape[::-1]).T


def _pgmpy(table: Array, sizes: Sequence[int]) -> Array:
    return from_first_parent_fastest(_node_slowest(table), sizes)


def _fits(tables: Iterable[Array]) -> bool:
    return all((sums_to_one(table) | ~table.any(axis=1)).all() for table in tables)


def _differ(tables: Sequence[Array], others: Iterable[Array]) -> bool:
    return not all(map(np.array_equal, tables, others))


def write(network: Network) -> Iterator[str]:
    require_cpts(network, "uai")
    # Solvers take the numbers as they stand, so a rounded row is rescaled here. Any other keeps its digits.
    tables = [node.cpt for node in network.nodes if node.cpt is not None]
    for index, table in uneven(tables, _EXACT / 2).items():
        is_exact = np.abs(table.sum(axis=1, keepdims=True) - 1) < _EXACT
        tables[index] = np.where(is_exact, table, network.conditional(index))
    yield f"BAYES\n{len(network)}\n{spelt(network.sizes)}\n{len(network)}\n"
    yield from (f"{spelt([len(parents) + 1, *parents, node])}\n" for node, parents in enumerate(network.parents))
    for table in tables:
        yield f"\n{table.size}\n " + "\n ".join(spelt_rows(table)) + "\n"
    sizes = [[network.sizes[node] for node in parents] for parents in network.parents]
    # Not every reader takes comments, so this one is written only where it is needed.
    if _fits(map(_pgmpy, tables, sizes)) and _differ(tables, map(_pgmpy, tables, sizes)):
        yield f"\n{_STANDARD}\n"
