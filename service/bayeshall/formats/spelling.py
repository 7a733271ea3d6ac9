"""Stand-ins for the names that a format, or another program's reader of it, cannot take."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from bayeshall.bayes.names import UNPRINTABLE
from bayeshall.bayes.network import Network, Node

Holds = Callable[[str], object]

_SIGNS = str.maketrans({"<": " lt ", ">": " gt ", "=": " eq ", "+": " plus "})
_STAND_IN_LENGTH = 60


def respelt_nodes(
    network: Network,
    holds_name: Holds,
    holds_state: Holds,
    not_in_label: re.Pattern[str] | None = None,
    *,
    ignore_case: bool = False,
) -> list[Node]:
    """The nodes with names and labels that pass, and with positions in whole numbers, as drawing programs need."""
    names = _respelt(network.names, holds_name, "N", str.lower if ignore_case else str)
    # Most nodes have the same states as some other.
    states = {own: _respelt(own, holds_state, "s", str) for own in {node.states for node in network.nodes}}
    return [
        Node(
            name,
            states[node.states],
            tuple(map(names.__getitem__, parents)),
            node.cpt,
            node.position and (round(node.position[0]), round(node.position[1])),
            node.label and _respelt_label(node.label, not_in_label),
        )
        for name, node, parents in zip(names, network.nodes, network.parents, strict=True)
    ]


def respelt_title(network: Network, holds: Holds) -> str:
    return _respelt([network.name or "unknown"], holds, "Network", str)[0]


def survives_as_xml_text(name: str) -> bool:
    """Readers trim white space. pyAgrum's also joins runs of it, and drops byte order marks."""
    return name == " ".join(name.split()) and "\ufeff" not in name and not UNPRINTABLE.search(name)


def _respelt_label(label: str, unsafe: re.Pattern[str] | None) -> str:
    label = " ".join(label.replace("\ufeff", "_").split())
    return unsafe.sub(lambda match: "'" if match[0] == '"' else "_", label) if unsafe else label


def _respelt(names: Sequence[str], holds: Holds, prefix: str, fold: Callable[[str], str]) -> tuple[str, ...]:
    # Names that pass keep their spelling, so they are reserved before any stand-in is made.
    owners = {fold(name): name for name in reversed(names) if holds(name)}
    if len(owners) == len(names):
        return tuple(names)
    spellings = []
    serial = 1
    for name in names:
        spelling = name
        if owners.get(fold(name)) != name:
            spelling = base = _identifier(name, holds, prefix)
            while fold(spelling) in owners:
                serial += 1
                spelling = f"{base}_{serial}"
            owners[fold(spelling)] = ""
        spellings.append(spelling)
    return tuple(spellings)


def _identifier(name: str, holds: Holds, prefix: str) -> str:
    plain = unicodedata.normalize("NFKD", name.translate(_SIGNS)).encode("ascii", "ignore").decode()
    words = "_".join(re.findall(r"[A-Za-z0-9]+", plain))[:_STAND_IN_LENGTH]
    candidates = [words] if words[:1].isalpha() else []
    return next(filter(holds, [*candidates, f"{prefix}_{words}".rstrip("_")]), prefix)
