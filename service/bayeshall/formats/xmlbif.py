"""XMLBIF 0.3, and the 0.2 that JavaBayes wrote before it."""

import re
from collections.abc import Iterator

from bayeshall.bayes.network import Network
from bayeshall.errors import quoted
from bayeshall.formats import properties
from bayeshall.formats.draft import Draft
from bayeshall.formats.output import escape, spelt, spelt_rows
from bayeshall.formats.spelling import respelt_nodes, respelt_title, survives_as_xml_text
from bayeshall.formats.xml_events import Element, Group, groups
from bayeshall.limits import Limits

_CHANCE = ("nature", "chance", "discrete")
_TABLE_PARTS = ("for", "given", "table", "property")
# pgmpy splits a property at every equals sign.
_NOT_IN_LABEL = re.compile('["=]')


def read(data: bytes, limits: Limits) -> Network:
    draft = Draft(limits)
    early_tables: list[Group] = []
    has_network = False
    for group in groups(data, ("bif", "network"), draft, lambda inside, _: inside in ("network", "bif")):
        element = group.element
        if has_network and element.inside == "network":
            raise draft.second_network(element.line)
        if element.tag == "variable":
            _variable(draft, group)
        elif element.tag in ("definition", "probability"):
            if draft.has_all(parents := group.words("given")) and draft.has_all(group.words("for")):
                _definition(draft, group, parents)
            else:
                draft.postpone(early_tables, group, len(parents))
        elif element.tag == "name":
            draft.set_title(element.text.strip())
        elif element.tag == "property":
            properties.apply_to_network(draft, *properties.split_property(element.text))
        elif element.tag == "network":
            has_network = True
    for group in early_tables:
        _definition(draft, group, group.words("given"))
    return draft.finish("<DEFINITION>")


def _variable(draft: Draft, group: Group) -> None:
    line = group.element.line
    node = draft.declare(group.required("name").text.strip(), line)
    for kind in [group.element.attributes.get("type", "nature"), *group.words("type")]:
        if kind.lower() not in _CHANCE:
            raise draft.unsupported(line, node.name, f"of type {quoted(kind)}")
    draft.set_states(node, group.words("outcome") or group.words("value"), line)
    for element in group.all("property"):
        key, value = properties.split_property(element.text)
        # aGrUM calls a node's label its description.
        properties.apply_to_node(node, "label" if key == "description" and not node.label else key, value)


def _definition(draft: Draft, group: Group, parents: list[str]) -> None:
    line = group.element.line
    node = draft.node(group.required("for").text.strip(), line)
    group.allow_only(_TABLE_PARTS)
    is_old = group.element.tag == "probability"
    if is_old and _version(group.element) == "0.3":
        raise draft.broken(line, "XMLBIF 0.3 has <DEFINITION>. In <PROBABILITY> the numbers run in another order.")
    table = group.optional("table")
    draft.connect(node, parents, line, has_cpt=table is not None)
    if table is not None:
        draft.set_cpt(node, draft.numbers(table.text, node.entries, node, table.line), own_state_slowest=is_old)


def _version(element: Element) -> str:
    while element.parent:
        element = element.parent
    return element.attributes.get("version", "")


def write(network: Network) -> Iterator[str]:
    title = respelt_title(network, survives_as_xml_text)
    nodes = respelt_nodes(network, survives_as_xml_text, survives_as_xml_text, _NOT_IN_LABEL)
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<BIF VERSION="0.3">\n<NETWORK>\n'
    yield f"  <NAME>{escape(title)}</NAME>\n"
    yield from (f'  <PROPERTY>{key} = "{value}"</PROPERTY>\n' for key, value in properties.of_network(network, title))
    for original, node in zip(network.nodes, nodes, strict=True):
        states = "".join([f"    <OUTCOME>{escape(state)}</OUTCOME>\n" for state in node.states])
        yield f'  <VARIABLE TYPE="nature">\n    <NAME>{escape(node.name)}</NAME>\n{states}'
        if node.label:
            yield f'    <PROPERTY>label = "{escape(node.label)}"</PROPERTY>\n'
        if node.position:
            yield f"    <PROPERTY>position = ({spelt(node.position, ', ')})</PROPERTY>\n"
        yield from (
            f'    <PROPERTY>{key} = "{value}"</PROPERTY>\n' for key, value in properties.of_node(original, node)
        )
        yield "  </VARIABLE>\n"
    for node in nodes:
        given = "".join([f"    <GIVEN>{escape(parent)}</GIVEN>\n" for parent in node.parents])
        yield f"  <DEFINITION>\n    <FOR>{escape(node.name)}</FOR>\n{given}"
        if node.cpt is not None:
            yield "    <TABLE>\n      " + "\n      ".join(spelt_rows(node.cpt)) + "\n    </TABLE>\n"
        yield "  </DEFINITION>\n"
    yield "</NETWORK>\n</BIF>\n"
