"""A network while a file is being read: checked against the limits as it grows, with a line for each fault.

A place is an offset in the file's text or, for a draft that was given no text, a line.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic_core import from_json

from bayeshall.bayes.names import MAX_NAME_LENGTH, UNPRINTABLE, check_name
from bayeshall.bayes.network import Array, Network, Node
from bayeshall.errors import (
    BayeshallError,
    Cycle,
    InvalidCpt,
    InvalidRequest,
    UnreadableFile,
    UnsupportedNetwork,
    listed,
    quoted,
)
from bayeshall.formats.document import MAX_DESCRIPTION_LENGTH, UNSTORABLE
from bayeshall.formats.notes import Remark, rescaled_rows
from bayeshall.formats.spaced_names import SpacedNames
from bayeshall.formats.tables import row_count, uneven
from bayeshall.formats.zero_rows import require_impossible
from bayeshall.limits import Limits

E = TypeVar("E", bound=BayeshallError)
T = TypeVar("T")

NUMBER = r"[-+]?+(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?+[0-9]++)?+"
_NUMBERS = re.compile(rf"\s*+(?:{NUMBER}(?:\s++|\Z))*+")
_NUMBER_CHARACTERS = b"0123456789.eE+- \t\n;"
PLACEHOLDER_TITLES = ("unknown", "unnamed", "unnamedbn", "anonymousbn")
# Beside its rows, states and parents, a node has a label, colours, a font and the like.
_PARTS_A_NODE = 50
# Room for a file's header, and for the nodes that a parser has passed but not yet handed over.
_SPARE_NODES = 4_000
_WORD = re.compile(r"\S{1,100}")


@dataclass(slots=True, eq=False)
class DraftNode:
    """`name`, `label` and `states` are as the file spells them. The last five fields are what an export kept aside."""

    name: str
    place: int
    label: str = ""
    states: dict[str, int] = field(default_factory=dict)
    parents: list["DraftNode"] | None = None
    rows: int = 1
    cpt: Array | None = None
    # The table as written, if `cpt` is that table rescaled.
    weights: Array | None = None
    remarks: set[Remark] = field(default_factory=set)
    cpt_place: int = 0
    # Where a row of `cpt` is, in a format that can tell.
    row_place: Callable[[int], int | None] | None = None
    position: tuple[float, float] | None = None
    exact_position: tuple[float, float] | None = None
    stand_in_position: tuple[float, float] | None = None
    true_name: str | None = None
    true_states: dict[str, str] = field(default_factory=dict)
    true_labels: dict[str, str] = field(default_factory=dict)

    @property
    def entries(self) -> int:
        return self.rows * len(self.states)


class Draft:
    def __init__(self, limits: Limits, text: str | None = None) -> None:
        self.limits = limits
        self._text = text
        self.name = ""
        self.description = ""
        self.nodes: dict[str, DraftNode] = {}
        self._spaced = SpacedNames()
        # Most nodes have the same states as some other. Each such list is checked, and kept, once.
        self._state_lists: dict[tuple[str, ...], dict[str, int]] = {}
        self._edges = 0
        self._postponed_edges = 0
        self._entries = 0
        self._listed_left = limits.max_cpt_entries + limits.max_edges + _PARTS_A_NODE * limits.max_nodes
        self._parts_left = _PARTS_A_NODE * min(limits.max_nodes, _SPARE_NODES)

    def line_of(self, place: int) -> int:
        return place if self._text is None else self._text.count("\n", 0, place) + 1

    def placed(self, place: int, error: E) -> E:
        return error.at_line(self.line_of(place))

    def broken(self, place: int, cause: str) -> UnreadableFile:
        return self.placed(place, UnreadableFile(cause))

    def bad_cpt(self, place: int, node: DraftNode, complaint: str) -> InvalidCpt:
        return self.placed(place, InvalidCpt(f"The CPT of {quoted(node.name)} {complaint}.", node=node.name))

    def unsupported(self, place: int, name: str, kind: str) -> UnsupportedNetwork:
        refusal = f"{quoted(name)} is {kind}. Bayeshall models only discrete chance nodes with tables of numbers."
        return self.placed(place, UnsupportedNetwork(refusal, node=name))

    def second_network(self, place: int) -> UnsupportedNetwork:
        return self.placed(place, UnsupportedNetwork("A second network or class starts here. A file may hold one."))

    def count_part(self, place: int) -> None:
        """Count a statement or element. Nodes and states earn room for more, so that junk is refused early."""
        self._parts_left -= 1
        if self._parts_left < 0:
            raise self.broken(place, "The file has far more parts than its nodes can need.")

    def count_listed(self, place: int, count: int = 1) -> None:
        """Count states, parents, rows or the comments beside them, of which one node may have very many."""
        self._listed_left -= count
        if self._listed_left < 0:
            raise self.broken(place, "The file has more parts than any network within the limits.")

    def set_title(self, title: str) -> None:
        self.name = "" if title.lower() in PLACEHOLDER_TITLES else title

    def postpone(self, waiting: list[T], table: T, parent_count: int) -> None:
        """Keep a table that names nodes which the file has yet to declare."""
        waiting.append(table)
        self._parts_left += _PARTS_A_NODE
        self._postponed_edges += parent_count
        self.limits.require("max_nodes", len(waiting), "The number of nodes")
        self.limits.require("max_edges", self._postponed_edges, "The number of edges")

    def declare(self, name: str, place: int) -> DraftNode:
        self._check_name(name, "A node's name", place)
        if name in self.nodes:
            first = self.line_of(self.nodes[name].place)
            raise self.broken(place, f"{quoted(name)} was already declared at line {first}.")
        self.limits.require("max_nodes", len(self.nodes) + 1, "The number of nodes")
        self._parts_left += _PARTS_A_NODE
        self._spaced.add(name)
        node = self.nodes[name] = DraftNode(name, place)
        return node

    def require_entries(self, more: int) -> None:
        self.limits.require("max_cpt_entries", self._entries + more, "The number of CPT entries")

    def set_states(self, node: DraftNode, states: Sequence[str], place: int) -> None:
        if node.states:
            raise self.broken(place, f"The states of {quoted(node.name)} are listed twice.")
        if not states:
            raise self.broken(place, f"{quoted(node.name)} has no states.")
        self.require_entries(len(states))
        self._entries += len(states)
        # Hugin and GeNIe describe each state on its own.
        self._parts_left += len(states)
        if (key := tuple(states)) not in self._state_lists:
            self._check_names(states, f"A state of {quoted(node.name)}", place)
            self._state_lists[key] = {state: index for index, state in enumerate(states)}
        node.states = self._state_lists[key]

    def has_all(self, names: Iterable[str]) -> bool:
        return all(map(self.nodes.__contains__, names))

    def node(self, name: str, place: int) -> DraftNode:
        if name not in self.nodes:
            raise self.broken(place, f"{quoted(name)} is not declared as a node.")
        return self.nodes[name]

    def names_in(self, words: list[str], place: int) -> list[str]:
        """A list that spaces separate. Words are joined where they spell a declared name."""
        if not self._spaced.branches:
            return words
        readings = self._spaced.readings(words, self.nodes, lambda: self.count_listed(place))
        if len(readings) > 1:
            one, other = map(listed, readings)
            raise self.broken(place, f"These parents could be {one}, or else {other}. Save the network as XMLBIF.")
        return readings[0] if readings else words

    def connect(self, node: DraftNode, parents: Sequence[str], place: int, *, has_cpt: bool = True) -> list[DraftNode]:
        """Give the node its parents, and return them. After this, its table is known to fit."""
        if node.parents is not None:
            first = self.line_of(node.cpt_place)
            raise self.broken(place, f"{quoted(node.name)} already has a table, at line {first}.")
        self._edges += len(parents)
        self.limits.require("max_edges", self._edges, "The number of edges")
        found = [self.nodes[parent] for parent in parents if parent in self.nodes]
        if len(set(found)) < len(parents):
            self._check_names(parents, f"A parent of {quoted(node.name)}", place)
            found = [self.node(parent, place) for parent in parents]
        node.parents, node.cpt_place = found, place
        if has_cpt and found:
            node.rows = row_count([len(parent.states) for parent in found])
            self.require_entries(more := (node.rows - 1) * len(node.states))
            self._entries += more
        return found

    def numbers(self, text: str, count: int, node: DraftNode, place: int) -> Array:
        """The `count` numbers in `text`, which starts at `place`."""
        return self.rows([text], count, node, place).ravel()

    def rows(self, texts: Collection[str], count: int, node: DraftNode, place: int) -> Array:
        """A row of `count` numbers from each text. A fault is put down to the first, which starts at `place`."""
        table = _plain_rows(texts, count)
        if table is not None:
            return table
        return np.array([self._checked_numbers(text, count, node, place) for text in texts])

    def _checked_numbers(self, text: str, count: int, node: DraftNode, place: int) -> list[float]:
        sound = _NUMBERS.match(text)
        assert sound
        if stray := _WORD.match(text, sound.end()):
            cause = f"{quoted(stray[0])} in the table of {quoted(node.name)} is not a number."
            raise self.broken(place + (stray.start() if self._text else text.count("\n", 0, stray.start())), cause)
        words = text.split(maxsplit=count)
        if len(words) != count:
            found = "more" if len(words) > count else f"{len(words):,}"
            raise self.bad_cpt(place, node, f"needs {count:,} numbers here, but has {found}")
        return list(map(float, words))

    def set_cpt(self, node: DraftNode, numbers: Array, *, own_state_slowest: bool = False) -> None:
        node.cpt = numbers.reshape(-1, node.rows).T.copy() if own_state_slowest else numbers.reshape(node.rows, -1)

    def finish(self, table_word: str) -> Network:
        if not self.nodes:
            raise UnreadableFile("The file declares no nodes.")
        description = UNSTORABLE.sub("", self.description[:MAX_DESCRIPTION_LENGTH])
        drafts = list(self.nodes.values())
        suspects = uneven([node.cpt if node.weights is None else node.weights for node in drafts])
        zeros = {index: rows for index in suspects if (rows := _fill_zeros(drafts[index])) is not None}
        nodes = [self._finished(node, table_word) for node in drafts]
        try:
            network = Network(nodes, UNSTORABLE.sub("", self.name[:1000]), description, self.limits)
            if zeros:
                require_impossible(network, zeros)
        except (InvalidCpt, Cycle) as error:
            node = next(n for n in self.nodes.values() if (n.true_name or n.name) == error.extra["node"])
            place = node.row_place and node.row_place(error.extra.get("row", -1))
            raise self.placed(place or node.cpt_place, error) from None
        except InvalidRequest as error:
            raise UnreadableFile(error.detail) from None
        network.notes = (*rescaled_rows(network, suspects), *self._notes(network))
        return network

    def _notes(self, network: Network) -> Iterator[str]:
        nodes = {name: node for name, node in zip(network.names, self.nodes.values(), strict=True) if node.remarks}
        for remark in Remark:
            if names := [name for name, node in nodes.items() if remark in node.remarks]:
                yield remark.about(names)
        if len(self.description) > MAX_DESCRIPTION_LENGTH:
            yield f"The description was cut to {MAX_DESCRIPTION_LENGTH:,} characters."

    def _finished(self, node: DraftNode, table_word: str) -> Node:
        if node.parents is None:
            # Its edges are missing too, so keeping it as a node without numbers would give another graph.
            raise self.bad_cpt(
                node.place, node, f"is missing: the file has no {table_word} for it, and may be cut short"
            )
        states = tuple(map(node.true_states.get, node.states, node.states) if node.true_states else node.states)
        exact = node.exact_position
        is_unmoved = exact is not None and node.position == (round(exact[0]), round(exact[1]))
        parents = tuple([parent.true_name or parent.name for parent in node.parents])
        position = exact if is_unmoved else None if node.position == node.stand_in_position else node.position
        return Node(node.true_name or node.name, states, parents, node.cpt, position, _label(node))

    def _check_name(self, name: str, what: str, place: int) -> None:
        try:
            check_name(name, what)
        except InvalidRequest as error:
            raise self.broken(place, error.detail) from None

    def _check_names(self, names: Sequence[str], what: str, place: int) -> None:
        for name in names:
            self._check_name(name, what, place)
        if len(set(names)) < len(names):
            raise self.broken(place, f"{what}, {quoted(Counter(names).most_common(1)[0][0])}, is listed twice.")


def _plain_rows(texts: Collection[str], count: int) -> Array | None:
    """The table, if it is sound and its numbers are spelt as in JSON, whose parser is far quicker than `float`."""
    lines = " ; ".join(texts)
    if lines.encode().translate(None, _NUMBER_CHARACTERS):
        return None
    cells = ",".join(lines.split(None, (count + 1) * len(texts)))
    # The parser would drop the sign of -0.
    if ",-" in f",{cells}":
        return None
    try:
        table = np.array(from_json(f"[[{cells.replace(',;,', '],[')}]]"), np.float64)
    except (ValueError, OverflowError):
        return None
    return table if table.shape == (len(texts), count) else None


def _fill_zeros(node: DraftNode) -> NDArray[np.bool_] | None:
    """Make the rows of zeros uniform, and say which they were."""
    if node.cpt is None or (has_numbers := node.cpt.any(axis=1)).all():
        return None
    for table in (node.cpt, node.weights):
        if table is not None:
            table[~has_numbers] = 1 / len(node.states)
    node.remarks.add(Remark.ZERO_ROWS)
    return np.logical_not(has_numbers)


def _label(node: DraftNode) -> str:
    """A label is only for show, so one that a network cannot hold is mended and never refused."""
    if node.label in node.true_labels:
        label = UNPRINTABLE.sub(" ", node.true_labels[node.label])
    elif not node.label:
        return ""
    else:
        label = " ".join(UNPRINTABLE.sub(" ", node.label).split(maxsplit=MAX_NAME_LENGTH))
        # Most programs repeat the name where a node has no label.
        if {label, node.label} & {node.name, node.true_name}:
            return ""
    if len(label) > MAX_NAME_LENGTH:
        node.remarks.add(Remark.LONG_LABEL)
        return label[: MAX_NAME_LENGTH - 1] + "…"
    return label if label.strip() else ""
