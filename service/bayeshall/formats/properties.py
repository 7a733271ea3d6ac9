"""The free `key = value` properties of BIF and XMLBIF, which NET and XDSL have equivalents of.

Names that a format cannot spell travel in properties called bayeshall_*, percent-encoded.
"""

import re
from urllib.parse import unquote

from bayeshall.formats.draft import NUMBER, Draft, DraftNode

_PROPERTY = re.compile(r'\s*+"?(\w++)\s*+=?\s*+(.*)', re.DOTALL)
_POINT = re.compile(rf'[\s"(]*+({NUMBER})[\s,]++({NUMBER})[\s")]*+')


def split_property(text: str) -> tuple[str, str]:
    match = _PROPERTY.match(text)
    return (match[1].lower(), match[2].strip().strip('"')) if match else ("", "")


def point(text: str) -> tuple[float, float] | None:
    """A position only helps the drawing, so one that makes no sense is left out."""
    match = _POINT.fullmatch(text)
    if match is None or max(abs(float(match[1])), abs(float(match[2]))) > 1e9:
        return None
    return float(match[1]), float(match[2])


def apply_to_node(node: DraftNode, key: str, value: str) -> None:
    if key == "position":
        node.position = point(value)
    elif key == "bayeshall_name":
        node.true_name = unquote(value)
    elif key == "bayeshall_states":
        node.true_states = [unquote(state) for state in value.split()]


def apply_to_network(draft: Draft, key: str, value: str) -> None:
    if key == "bayeshall_name":
        draft.name = unquote(value)
    elif key == "bayeshall_description":
        draft.description = unquote(value)
    elif key in ("description", "detailed", "hr_desc") and not draft.description:
        draft.description = value
