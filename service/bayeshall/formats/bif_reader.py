"""From the phrases of a BIF file to a network. DSC's reader is this one with a few differences."""

import re
from collections.abc import Mapping
from functools import partial
from itertools import islice
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from bayeshall.bayes.network import Array, Network
from bayeshall.errors import BayeshallError, InvalidCpt, quoted
from bayeshall.formats import properties
from bayeshall.formats.bif_syntax import BAR, Phrase, Scanner, bare_labels, comma_separated, names_in, row_places
from bayeshall.formats.draft import Draft, DraftNode
from bayeshall.formats.notes import Remark
from bayeshall.formats.tables import LabelledRows
from bayeshall.limits import Limits

_DISCRETE = re.compile(r"discrete\s*+(?:\[\s*+([0-9]{1,18})\s*+\]\s*+)?", re.IGNORECASE)
_ROW_THEN_ROW = re.compile(r"\)\s*+[0-9.][-+0-9.eE,\s]*+\(")

# Some rows of a table: which they are, and their numbers.
Run = tuple[NDArray[np.intp], Array]


class Reader:
    node_word = "variable"
    ignored_blocks: tuple[str, ...] = ()

    def __init__(self, text: str, limits: Limits) -> None:
        self.draft = Draft(limits, text)
        self.scanner = Scanner(text, self.draft)
        self._block_words = {"network", self.node_word, "probability", *self.ignored_blocks}
        self._early_tables: list[tuple[Phrase, int]] = []
        self._has_header = False
        self._first_runs: dict[tuple[object, ...], Run] = {}

    def network(self) -> Network:
        for phrase in self.scanner.phrases(None):
            self._block(phrase)
        for phrase, offset in self._early_tables:
            self.scanner.offset = offset
            self._probability(phrase, self._family(phrase, phrase.rest())[0])
        self._drop_placeholders()
        return self.draft.finish("probability block")

    def _drop_placeholders(self) -> None:
        """Homework is handed out with -1 for each number that is to be learned."""
        nodes = [node for node in self.draft.nodes.values() if node.cpt is not None]
        if all(np.all(node.cpt == -1) for node in nodes):
            for node in nodes:
                node.cpt = None
                node.remarks.add(Remark.PLACEHOLDERS)

    def _block(self, phrase: Phrase) -> None:
        keyword, rest = phrase.keyword, phrase.rest()
        if phrase.end != "{" or keyword not in self._block_words:
            raise self.scanner.unexpected(phrase, f"a block such as '{self.node_word} NAME {{ ... }}'")
        if keyword == "probability":
            family, is_declared = self._family(phrase, rest)
            if is_declared:
                self._probability(phrase, family)
            else:
                self.draft.postpone(self._early_tables, (phrase, self.scanner.offset), len(family) - 1)
                self._skip(phrase)
        elif "\n" in rest:
            raise self.scanner.unexpected(phrase, "'{' after the name")
        elif keyword == self.node_word:
            self._variable(phrase, rest.strip('"'))
        elif keyword == "network":
            self._header(phrase, rest.strip('"'))
        else:
            self._skip(phrase)

    def _skip(self, block: Phrase) -> None:
        for phrase in self.scanner.phrases(block):
            self._require_in_block(phrase)

    def _require_in_block(self, phrase: Phrase) -> None:
        if phrase.end == "{":
            raise self.scanner.unexpected(phrase, "'}' to close the block before")

    def _header(self, block: Phrase, name: str) -> None:
        """Some files keep the other blocks inside it."""
        if self._has_header:
            raise self.draft.second_network(block.place)
        self._has_header = True
        self.draft.set_title(name)
        for phrase in self.scanner.phrases(block, partial(properties.apply_to_network, self.draft)):
            self._block(phrase)

    def _variable(self, block: Phrase, name: str) -> None:
        node = self.draft.declare(name, block.place)
        for phrase in self.scanner.phrases(block, partial(properties.apply_to_node, node)):
            self._node_phrase(node, phrase)
        if not node.states:
            raise self.draft.broken(block.place, f"{quoted(name)} has no 'type discrete' with its states.")

    def _node_phrase(self, node: DraftNode, phrase: Phrase) -> None:
        is_type, rest = phrase.keyword == "type", phrase.rest()
        if is_type and phrase.end == "{" and (discrete := _DISCRETE.fullmatch(rest)):
            self._states(node, int(discrete[1]) if discrete[1] else None)
        elif is_type and rest.lower().startswith(("continuous", "decision", "utility")):
            raise self.draft.unsupported(phrase.place, node.name, f"of type {quoted(rest.split(maxsplit=1)[0])}")
        else:
            raise self.scanner.unexpected(phrase, "'type discrete [ N ] { STATES };', a property or '}'")

    def _states(self, node: DraftNode, count: int | None) -> None:
        self.draft.require_entries(count or 0)
        phrase = self.scanner.list_of_names()
        if phrase.end != "}":
            raise self.scanner.unexpected(phrase, f"the states of {quoted(node.name)} and then '}}'")
        states = names_in(phrase.text, count, self.draft.limits.max_cpt_entries)
        if len(states) != count:
            self.draft.require_entries(len(states))
            if count is not None:
                cause = f"{quoted(node.name)} is declared with {count:,} states, but {len(states):,} are listed."
                raise self.draft.broken(phrase.place, cause)
        self.draft.set_states(node, states, phrase.place)

    def _family(self, block: Phrase, rest: str) -> tuple[list[str], bool]:
        """The node and then its parents, from what follows the keyword; and whether all are declared."""
        if rest[:1] != "(" or rest[-1] != ")":
            raise self.scanner.unexpected(block, "'probability ( NODE | PARENTS ) {'")
        bar = BAR.fullmatch(rest, 1, len(rest) - 1)
        before, is_declared = self._variables(bar[1] if bar else rest[1:-1])
        if not before or (bar and len(before) > 1 and is_declared):
            raise self.scanner.unexpected(block, "one node before the bar")
        after, are_declared = self._variables(bar[2]) if bar else ([], True)
        return before + after, is_declared and are_declared

    def _variables(self, text: str) -> tuple[list[str], bool]:
        most = self.draft.limits.max_edges + 1
        if self.draft.has_all(names := comma_separated(text, most)):
            return names, True
        names = names_in(text, None, most)
        return names, self.draft.has_all(names)

    def _probability(self, block: Phrase, family: list[str]) -> None:
        node, start = self.draft.node(family[0], block.place), self.scanner.offset
        body = self.scanner.phrases(block)
        phrase = next(body, None)
        parents = self.draft.connect(node, family[1:], block.place, has_cpt=phrase is not None)
        if phrase is None:
            return
        width = len(node.states)
        rows = LabelledRows(node.name, width, {parent.name: self._row_labels(parent) for parent in parents})
        default, together = None, True
        while phrase is not None:
            self._require_in_block(phrase)
            keyword = self._row_keyword(node, phrase)
            if (keyword != "default" and node.cpt is not None) or (keyword == "table" and rows.given):
                raise self.draft.bad_cpt(
                    phrase.place, node, "has a 'table' and other rows as well; keep one or the other"
                )
            if keyword == "(":
                if not (together := together and self._rows_together(node, rows, phrase)):
                    self._rows(node, rows, phrase, [phrase.text])
            elif keyword == "table":
                self.draft.set_cpt(node, self._numbers(node, phrase, node.entries), own_state_slowest=True)
            elif keyword == "default" and default is None:
                default = self._numbers(node, phrase, width)
            else:
                raise self.scanner.unexpected(phrase, "a row such as '(STATES) NUMBERS;', a 'table' or one 'default'")
            phrase = next(body, None)
        if node.cpt is None:
            try:
                node.cpt = rows.table(default)
            except InvalidCpt as error:
                raise self.draft.placed(block.place, error) from None
            node.row_place = partial(_row_place, self.scanner.text, start, rows.given)

    def _row_labels(self, parent: DraftNode) -> Mapping[str, int]:
        return parent.states

    def _row_keyword(self, node: DraftNode, phrase: Phrase) -> str:
        return "(" if phrase.text[0] == "(" else phrase.keyword

    def _rows_together(self, node: DraftNode, rows: LabelledRows, first: Phrase) -> bool:
        """Take a row with those after it. If any is at fault, take none: read one by one, the first gets the blame."""
        more = self.scanner.rows_ahead() if first.end == ";" else ""
        # A pedigree, or a model over time, has the same table for many nodes. Equal lists of states are one object.
        key = (first.text, more, len(node.states), *[id(parent.states) for parent in node.parents or ()])
        try:
            if run := self._first_runs.get(key):
                rows.put(*run)
            else:
                run = self._rows(node, rows, first, [first.text, *more.split(";")[:-1]])
        except BayeshallError:
            return False
        # Only one for each table is kept, since comments can make every row a run.
        if len(run[0]) == len(rows.given):
            self._first_runs[key] = run
        self.scanner.offset += len(more)
        self.draft.count_listed(self.scanner.offset, len(run[0]) - 1)
        return True

    def _rows(self, node: DraftNode, rows: LabelledRows, first: Phrase, texts: list[str]) -> Run:
        """Put them in `rows`. Each text is like "(a, b) 0.3, 0.7". A fault is put down to the first."""
        labels, brackets, numbers = zip(*[text.rpartition(")") for text in texts], strict=True)
        if not all(brackets):
            raise self.scanner.unexpected(first, "')' after the parents' states")
        # Large tables say the same few things over and over, so each is read once.
        distinct = dict.fromkeys(numbers)
        start = first.place + len(labels[0]) + 1
        values = self.draft.rows([text.replace(",", " ") for text in distinct], len(node.states), node, start)
        if len(distinct) < len(numbers):
            values = values.take(itemgetter(*numbers)(dict(zip(distinct, range(len(distinct)), strict=True))), axis=0)
        count = len(node.parents or ())
        try:
            words = bare_labels(labels, count)
            words = words or rows.flattened([names_in(its.lstrip()[1:], count, count + 20) for its in labels])
            rows.put(found := rows.find(words, len(texts)), values)
        except InvalidCpt as error:
            if _ROW_THEN_ROW.search(texts[0]):
                raise self.draft.broken(first.place, "The row needs a ';' after its numbers.") from None
            raise self.draft.placed(first.place, error) from None
        return found, values

    def _numbers(self, node: DraftNode, phrase: Phrase, count: int) -> Array:
        start = len(phrase.keyword)
        return self.draft.numbers(phrase.text[start:].replace(",", " "), count, node, phrase.place + start)


def _row_place(text: str, start: int, given: Mapping[int, None], row: int) -> int | None:
    """Only a fault needs it, so the block that begins at `start` is scanned again."""
    return next(islice(row_places(text, start), list(given).index(row), None)) if row in given else None
