"""The free `key = value` properties that every format has in some form, for reading and for writing.

What a format cannot hold travels in properties called bayeshall_*, percent-encoded. A true name or label is kept
beside its stand-in, as stand_in:true, so that renaming or reordering in another program cannot mislabel it.
"""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote, unquote

from bayeshall.bayes.network import Network, Node
from bayeshall.formats.draft import NUMBER, PLACEHOLDER_TITLES, Draft, DraftNode

_PROPERTY = re.compile(r'\s*+("?)(\w++)\s*+=?\s*+(.*)', re.DOTALL)
_POINT = re.compile(rf'[\s"(]*+({NUMBER})[\s,]++({NUMBER})[\s")]*+')
_STAND_IN = re.compile(r"(?<!\S)([^\s:]++):(\S++)")
# pgmpy takes these for the start of a block, even inside quotes.
_BLOCK_WORD = re.compile(r"v(?=ariable)|p(?=robability)|n(?=ode)")


def split_property(text: str) -> tuple[str, str]:
    """Quotes may surround the whole property, as JavaBayes writes it, or only the value."""
    match = _PROPERTY.match(text)
    if match is None:
        return "", ""
    value = match[3].strip().removesuffix(match[1])
    return match[2].lower(), value[1:-1] if value.count('"') == 2 and value[0] == value[-1] == '"' else value


def point(text: str) -> tuple[float, float] | None:
    match = _POINT.fullmatch(text)
    return within_reach(float(match[1]), float(match[2])) if match else None


def within_reach(x: float, y: float) -> tuple[float, float] | None:
    """A position only helps the drawing, so one that makes no sense is left out."""
    return (x, y) if abs(x) <= 1e9 and abs(y) <= 1e9 else None


def apply_to_node(node: DraftNode, key: str, value: str) -> None:
    if key == "position":
        node.position = point(value)
    elif key == "label":
        node.label = value
    elif key == "bayeshall_label":
        node.true_labels = _true_names(value)
    elif key == "bayeshall_position":
        node.exact_position = point(value)
    elif key == "bayeshall_no_position":
        node.stand_in_position = point(value)
    elif key == "bayeshall_name":
        node.true_name = _true_names(value).get(node.name)
    elif key == "bayeshall_states":
        node.true_states = _true_names(value)


def apply_to_network(draft: Draft, key: str, value: str) -> None:
    if key == "bayeshall_name":
        draft.name = unquote(value)
    elif key == "bayeshall_description":
        draft.description = unquote(value)
    elif key in ("description", "detailed", "hr_desc") and not draft.description:
        draft.description = value


def of_node(node: Node, written: Node) -> Iterator[tuple[str, str]]:
    """What `written`, the node as a format can hold it, has lost."""
    if node.name != written.name:
        yield "bayeshall_name", _stand_ins([written.name], [node.name])
    if node.states != written.states:
        yield "bayeshall_states", _stand_ins(written.states, node.states)
    # A label that repeats the name would be read as no label.
    if node.label != written.label or node.label in (node.name, written.name):
        yield "bayeshall_label", f"{_encoded(written.label)}:{_encoded(node.label)}"
    if node.position is None and written.position is not None:
        yield "bayeshall_no_position", " ".join(map(str, written.position))
    if node.position is not None and node.position != written.position:
        yield "bayeshall_position", " ".join(repr(float(coordinate)) for coordinate in node.position)


def of_network(network: Network, written_name: str) -> Iterator[tuple[str, str]]:
    if network.name and (network.name != written_name or written_name.lower() in PLACEHOLDER_TITLES):
        yield "bayeshall_name", _encoded(network.name, safe=" ")
    if network.description:
        yield "bayeshall_description", _encoded(network.description, safe=" ,")


def _encoded(text: str, safe: str = "") -> str:
    return _BLOCK_WORD.sub(lambda letter: f"%{ord(letter[0]):02X}", quote(text, safe=safe))


def _stand_ins(written: Iterable[str], true: Iterable[str]) -> str:
    pairs = zip(written, true, strict=True)
    return " ".join(f"{_encoded(stand_in)}:{_encoded(name)}" for stand_in, name in pairs if stand_in != name)


def _true_names(value: str) -> dict[str, str]:
    return {unquote(pair[1]): unquote(pair[2]) for pair in _STAND_IN.finditer(value)}
