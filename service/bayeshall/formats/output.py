"""What the writers share: checks before they start, and the spelling of numbers and text."""

import re
from collections.abc import Iterable

from pydantic_core import to_json

from bayeshall.bayes.network import Array, Network
from bayeshall.errors import MissingCpts, TooExpensive, quoted

MAX_OUTPUT_BYTES = 400 * 2**20
_PUNCTUATION_BYTES = 6
# Where Python writes 1e-05 and 1e-06, the JSON writer has 0.00001 and 1e-6.
_FOUR_ZEROS, _SHORT_EXPONENT = re.compile(r"0\.0000[0-9]++"), re.compile(r"e-(?=[0-9]\b)")


def require_cpts(network: Network, format: str) -> None:
    for node in network.nodes:
        if node.cpt is None:
            raise MissingCpts(
                f"{quoted(node.name)} has no CPT, and {format} cannot hold a node without one."
                " Export the network as json, bif, xmlbif, dot or svg."
            )


def label_bytes(network: Network, *, with_parent_names: bool = False, per_entry: bool = False) -> float:
    """Labelled rows repeat the parents' states, so a small network with long names can make a vast file."""
    names = [len(name.encode()) + _PUNCTUATION_BYTES for name in network.names]
    mean_states = [len("".join(node.states).encode()) / len(node.states) for node in network.nodes]
    size = 0.0
    for index, node in enumerate(network.nodes):
        if node.cpt is not None:
            labelled = (*network.parents[index], index) if per_entry else network.parents[index]
            row = sum(mean_states[other] + (names[other] if with_parent_names else 2) for other in labelled)
            size += (row + len(node.label.encode())) * node.cpt.size if per_entry else row * len(node.cpt)
    return size


def require_room_for_labels(network: Network, *, with_parent_names: bool = False, per_entry: bool = False) -> None:
    size = label_bytes(network, with_parent_names=with_parent_names, per_entry=per_entry)
    if size > MAX_OUTPUT_BYTES:
        raise TooExpensive(
            f"With every row labelled, this network would take {size / 2**20:,.0f} MiB, past the limit of"
            f" {MAX_OUTPUT_BYTES // 2**20} MiB. Export it as xmlbif, net or xdsl, which do not label rows."
        )


def spelt(numbers: Iterable[float], separator: str = " ") -> str:
    """The shortest digits that read back as the same numbers."""
    return separator.join(map(repr, numbers))


def spelt_rows(cpt: Array, separator: str = " ") -> list[str]:
    """Each row as `spelt` gives it, but several times sooner."""
    text = to_json(cpt.tolist())[2:-2].decode()
    text = _FOUR_ZEROS.sub(lambda number: repr(float(number[0])), _SHORT_EXPONENT.sub("e-0", text))
    return text.replace(",", separator).split(f"]{separator}[")


def escape(text: str) -> str:
    """For the text of an XML element. The function in `xml.sax` would import the whole of urllib and ssl."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
