"""DSC, the format of Microsoft's MSBN, as bnlearn and GeNIe write it: BIF with other words and numbered states."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bayeshall.bayes.network import Array, Network
from bayeshall.errors import quoted
from bayeshall.formats import properties
from bayeshall.formats.bif_reader import Reader, Run
from bayeshall.formats.bif_syntax import Phrase
from bayeshall.formats.draft import DraftNode
from bayeshall.formats.tables import LabelledRows
from bayeshall.limits import Limits
from bayeshall.text.decoding import decode

_TITLE = re.compile(r'(?:\s++|//[^\n]*+)*+(?:belief\s++)?network\s++"([^"\n]*+)"(?!\s*+\{)', re.IGNORECASE)
_SETTING = re.compile(r"(\w++)\s*+(?:[:=]|is\b)\s*+(.*)", re.DOTALL)


def read(data: bytes, limits: Limits) -> Network:
    reader = _Reader(decode(data), limits)
    if title := _TITLE.match(reader.scanner.text):
        reader.scanner.offset = title.end()
        reader.draft.set_title(title[1])
    return reader.network()


class _Reader(Reader):
    node_word = "node"
    ignored_blocks = ("properties",)

    def _node_phrase(self, node: DraftNode, phrase: Phrase) -> None:
        setting = _SETTING.fullmatch(phrase.text.rstrip())
        if setting and setting[1].lower() == "type":
            super()._node_phrase(node, replace(phrase, text=f"type {setting[2].rstrip('=')}", keyword="type"))
        elif setting and phrase.end != "{":
            key, value = properties.split_property(f"{setting[1]}={setting[2]}")
            properties.apply_to_node(node, "label" if key == "name" else key, value)
        else:
            raise self.scanner.unexpected(
                phrase, "'type : discrete [ N ] = { STATES };', another 'KEY : VALUE;' or '}'"
            )

    def _row_labels(self, parent: DraftNode) -> Mapping[str, int]:
        return {str(index): index for index in range(len(parent.states))}

    def _row_keyword(self, node: DraftNode, phrase: Phrase) -> str:
        keyword = super()._row_keyword(node, phrase)
        if keyword == "function":
            raise self.draft.unsupported(phrase.place, node.name, f"defined by {quoted(phrase.text.strip())}")
        if keyword in ("(", "default"):
            return keyword
        # Only a root has numbers with no label. For any other node their order would be a guess.
        if keyword or node.parents:
            raise self.scanner.unexpected(phrase, "a row such as '(0, 1) : NUMBERS;'")
        return "table"

    def _rows(self, node: DraftNode, rows: LabelledRows, first: Phrase, texts: list[str]) -> Run:
        parts = [text.partition(")") for text in texts]
        return super()._rows(node, rows, first, [label + end + rest.replace(":", " ", 1) for label, end, rest in parts])

    def _numbers(self, node: DraftNode, phrase: Phrase, count: int) -> Array:
        return super()._numbers(node, replace(phrase, text=phrase.text.replace(":", " ", 1)), count)
