"""BIF, the Bayesian Interchange Format, as JavaBayes, bnlearn, aGrUM and pgmpy write it."""

import re
from collections.abc import Iterator
from itertools import product

from bayeshall.bayes.network import Network
from bayeshall.formats import properties, xmlbif
from bayeshall.formats.bif_reader import Reader
from bayeshall.formats.output import require_room_for_labels, spelt, spelt_rows
from bayeshall.formats.spelling import respelt_nodes, respelt_title
from bayeshall.limits import Limits
from bayeshall.text.decoding import decode

# What both pyAgrum and pgmpy take. pgmpy finds a table inside a name such as "stable1".
_KEYWORDS = "network|variable|probability|property|type|discrete|default|table"
_IDENTIFIER = re.compile(
    rf"(?!(?:{_KEYWORDS})$)(?!.*(?:table|default)[0-9eE.-])(?:[A-Za-z_]|[0-9]+[A-DF-Za-df-z_])[A-Za-z0-9_.-]*"
)
_STATE = re.compile(rf"-?[0-9]{{1,9}}|{_IDENTIFIER.pattern}")
# Even inside quotes, pyAgrum ends a property at a semicolon, and pgmpy splits it at an equals sign.
_NOT_IN_LABEL = re.compile(r'["\\;=]')


def read(data: bytes, limits: Limits) -> Network:
    text = decode(data)
    # Weka and AIspace call XMLBIF "BIF", so it is often saved under this extension.
    return xmlbif.read(data, limits) if text.lstrip().startswith("<") else Reader(text, limits).network()


def write(network: Network) -> Iterator[str]:
    title = respelt_title(network, lambda name: _IDENTIFIER.fullmatch(name) and not re.search("variable|probab", name))
    nodes = respelt_nodes(network, _IDENTIFIER.fullmatch, _STATE.fullmatch, _NOT_IN_LABEL, ignore_case=True)
    require_room_for_labels(network)
    yield f"network {title} {{\n"
    yield from (f'  property {key} = "{value}";\n' for key, value in properties.of_network(network, title))
    yield "}\n"
    for original, node in zip(network.nodes, nodes, strict=True):
        yield f"variable {node.name} {{\n  type discrete [ {len(node.states)} ] {{ {', '.join(node.states)} }};\n"
        if node.label:
            yield f'  property label = "{node.label}";\n'
        if node.position:
            yield f"  property position = ({spelt(node.position, ', ')});\n"
        yield from (f'  property {key} = "{value}";\n' for key, value in properties.of_node(original, node))
        yield "}\n"
    for node, parents in zip(nodes, network.parents, strict=True):
        yield f"probability ( {node.name}{' | ' if parents else ''}{', '.join(node.parents)} ) {{\n"
        if node.cpt is not None:
            labels = map(", ".join, product(*[nodes[parent].states for parent in parents]))
            for given, row in zip(labels, spelt_rows(node.cpt, ", "), strict=True):
                yield f"  ({given}) {row};\n" if parents else f"  table {row};\n"
        yield "}\n"
