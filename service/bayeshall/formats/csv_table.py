"""Every CPT as one spreadsheet, a probability a row."""

from collections.abc import Iterable, Iterator
from itertools import product

from bayeshall.bayes.network import Network
from bayeshall.formats.output import require_cpts, require_room_for_labels, spelt_rows
from bayeshall.text.spreadsheet import csv_lines


def write(network: Network) -> Iterator[str]:
    require_cpts(network, "csv")
    require_room_for_labels(network, with_parent_names=True, per_entry=True)
    has_labels = any(node.label for node in network.nodes)
    yield from csv_lines([["node", "state", "given", "probability", *(["label"] if has_labels else [])]])
    findings = [[f"{_unambiguous(node.name)}={_unambiguous(state)}" for state in node.states] for node in network.nodes]
    for node, parents in zip(network.nodes, network.parents, strict=True):
        assert node.cpt is not None
        name, label, *states = _cells([node.name, node.label, *node.states])
        end = f",{label}\r\n" if has_labels else "\r\n"
        conditions = _cells(map(", ".join, product(*[findings[parent] for parent in parents])))
        for given, row in zip(conditions, spelt_rows(node.cpt), strict=True):
            for state, probability in zip(states, row.split(), strict=True):
                yield f"{name},{state},{given},{probability}{end}"


def _cells(texts: Iterable[str]) -> Iterator[str]:
    """As a line of CSV holds them. Each is repeated on many lines, and is spelt once."""
    return (line.removesuffix(",\r\n") for line in csv_lines((text, None) for text in texts))


def _unambiguous(name: str) -> str:
    is_plain = name == name.strip() and not any(sign in name for sign in ',="')
    return name if is_plain else '"' + name.replace('"', '""') + '"'
