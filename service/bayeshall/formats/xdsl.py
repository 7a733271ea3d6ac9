"""XDSL, the format of GeNIe and SMILE. The model is in <nodes>, and the drawing in <extensions>."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from bayeshall.bayes.network import Array, Network, Node
from bayeshall.drawing.layout import boxes_in_layers
from bayeshall.errors import listed, quoted
from bayeshall.formats import properties
from bayeshall.formats.draft import NUMBER, Draft, DraftNode
from bayeshall.formats.noisy_max import noisy_max_table
from bayeshall.formats.notes import Remark, rows_beyond_rounding
from bayeshall.formats.output import escape, require_cpts, spelt, spelt_rows
from bayeshall.formats.spelling import respelt_nodes, respelt_title, survives_as_xml_text
from bayeshall.formats.state_names import intervals, state_names
from bayeshall.formats.tables import certain_rows, from_first_parent_fastest, sums_to_one
from bayeshall.formats.xml_events import Element, Group, groups
from bayeshall.limits import Limits

_IDENTIFIER = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
_RECTANGLE = re.compile(rf"\s*+({NUMBER})\s++({NUMBER})\s++({NUMBER})\s++({NUMBER})\s*+")
_RANK = re.compile(r"[0-9]{1,9}")
_AGRUM = re.compile(r"aGrUM ([0-9]{1,9})\.([0-9]{1,9})\.([0-9]{1,9})")
_NEWEST_KNOWN_AGRUM = (3, 3, 1)
_HALF_WIDTH, _HALF_HEIGHT = 40, 20
_ALSO_WHOLE = {"genie": ("comment", "node"), "submodel": ("node",), "smile": ("property",), "properties": ("property",)}
_KINDS = {
    "decision": "a decision node",
    "utility": "a utility node",
    "mau": "a multi-attribute utility node",
    "equation": "an equation node",
    "noisyadder": "a noisy-adder node",
}


def read(data: bytes, limits: Limits) -> Network:
    draft = Draft(limits)
    early_tables: list[tuple[DraftNode, Group]] = []
    ranks: dict[str, int] = {}
    drawing = None
    for group in groups(data, ("smile",), draft, _is_whole):
        element = group.element
        if element.inside == "nodes":
            node = _declare(draft, group, ranks)
            parents = _parents(draft, group)
            if draft.has_all(parents):
                _table(draft, node, group, parents)
            else:
                draft.postpone(early_tables, (node, group), len(parents))
        elif element.inside == "dynamic":
            raise draft.unsupported(element.line, element.attributes.get("id", ""), "part of a dynamic network")
        elif element.tag == "node":
            _appearance(draft, group)
        elif element.tag == "property":
            properties.apply_to_network(draft, element.attributes.get("id", ""), element.text)
        elif element.tag == "comment":
            properties.apply_to_network(draft, "description", element.text)
        elif element.tag == "genie":
            drawing = element
        elif element.tag == "smile" and not draft.name:
            draft.set_title(element.attributes.get("id", ""))
    for node, group in early_tables:
        _table(draft, node, group, _parents(draft, group))
    if drawing and (version := _AGRUM.match(drawing.attributes.get("app", ""))):
        _reorder_agrum_rows(draft, tuple(map(int, version.groups())), drawing.line)
    if len(ranks) == len(draft.nodes):
        draft.nodes = {name: draft.nodes[name] for name in sorted(ranks, key=ranks.__getitem__)}
    return draft.finish("table")


def _is_whole(inside: str, tag: str) -> bool:
    return inside in {"", "nodes", "dynamic", "extensions"} or tag in _ALSO_WHOLE.get(inside, ())


def _declare(draft: Draft, group: Group, ranks: dict[str, int]) -> DraftNode:
    element = group.element
    node = draft.declare(element.attributes.get("id", ""), element.line)
    if element.tag not in ("cpt", "deterministic", "noisymax"):
        raise draft.unsupported(element.line, node.name, _KINDS.get(element.tag, f"of type {quoted(element.tag)}"))
    if element.attributes.get("dynamic", "contemporal") != "contemporal":
        raise draft.unsupported(element.line, node.name, "part of a dynamic network")
    states = [state.attributes.get("id", "") for state in group.all("state")]
    if bounds := group.optional("intervals"):
        states = state_names(states, intervals(bounds.text.split(maxsplit=len(states) + 1)))
    draft.set_states(node, states, element.line)
    for entry in group.all("property"):
        key = entry.attributes.get("id", "")
        properties.apply_to_node(node, key, entry.text)
        if key == "bayeshall_order" and _RANK.fullmatch(entry.text):
            ranks[node.name] = int(entry.text)
    return node


def _parents(draft: Draft, group: Group) -> list[str]:
    element = group.optional("parents")
    return draft.names_in(element.text.split(maxsplit=draft.limits.max_edges), element.line) if element else []


def _table(draft: Draft, node: DraftNode, group: Group, parents: list[str]) -> None:
    draft.connect(node, parents, group.element.line)
    if group.element.tag == "cpt":
        element = group.required("probabilities")
        node.cpt_place = element.line
        draft.set_cpt(node, draft.numbers(element.text, node.entries, node, element.line))
    elif group.element.tag == "deterministic":
        node.cpt = _deterministic(draft, node, group.required("resultingstates"))
    else:
        node.cpt = _noisy_max(draft, node, group)


def _deterministic(draft: Draft, node: DraftNode, element: Element) -> Array:
    results = element.text.split(maxsplit=node.rows)
    if len(results) != node.rows:
        raise draft.bad_cpt(element.line, node, f"needs {node.rows:,} resulting states, one for each row")
    for state in results:
        if state not in node.states:
            complaint = f"results in {quoted(state)}, but the states are {listed(node.states)}"
            raise draft.bad_cpt(element.line, node, complaint)
    return certain_rows([node.states[state] for state in results], len(node.states))


def _noisy_max(draft: Draft, node: DraftNode, group: Group) -> Array:
    parents = node.parents or []
    count = sum(len(parent.states) for parent in parents)
    element = group.required("parameters")
    numbers = draft.numbers(element.text, (count + 1) * len(node.states), node, element.line)
    columns = numbers.reshape(count + 1, -1)
    if not sums_to_one(columns).all() or columns.min() < 0:
        raise draft.bad_cpt(element.line, node, "has noisy-MAX parameters with a column that is not a distribution")
    if rows_beyond_rounding(columns).size:
        node.remarks.add(Remark.NOISY_MAX)
    columns /= columns.sum(axis=1, keepdims=True)
    owners = [float(state) for parent in parents for state in range(len(parent.states))]
    if strengths := group.optional("strengths"):
        element, owners = strengths, draft.numbers(strengths.text, count, node, strengths.line).tolist()
    causes = []
    start = 0
    for parent in parents:
        end = start + len(parent.states)
        if sorted(owners[start:end]) != list(range(end - start)):
            complaint = f"has strengths that do not number each state of {quoted(parent.name)} once, from 0"
            raise draft.bad_cpt(element.line, node, complaint)
        causes.append(columns[start:end][np.argsort(owners[start:end])])
        start = end
    return noisy_max_table(causes, columns[-1])


def _reorder_agrum_rows(draft: Draft, version: tuple[int, ...], line: int) -> None:
    """Unlike GeNIe, aGrUM runs the first parent fastest. A later release may not, and the file does not say."""
    for node in draft.nodes.values():
        if node.cpt is not None and node.parents and len(node.parents) > 1:
            if version > _NEWEST_KNOWN_AGRUM:
                cause = "The order of rows in XDSL from this release of aGrUM is not known. Save it as BIFXML instead."
                raise draft.broken(line, cause)
            node.cpt = from_first_parent_fastest(node.cpt, (len(parent.states) for parent in node.parents))
            node.remarks.add(Remark.REORDERED)


def _appearance(draft: Draft, group: Group) -> None:
    node = draft.nodes.get(group.element.attributes.get("id", ""))
    if node is None:
        return
    for element in group.all("name"):
        node.label = element.text
    for element in group.all("position"):
        if rectangle := _RECTANGLE.fullmatch(element.text):
            left, top, right, bottom = map(float, rectangle.groups())
            node.position = properties.within_reach((left + right) / 2, (top + bottom) / 2)


def write(network: Network) -> Iterator[str]:
    require_cpts(network, "xdsl")
    title = respelt_title(network, _IDENTIFIER.fullmatch)
    nodes = respelt_nodes(network, _IDENTIFIER.fullmatch, _IDENTIFIER.fullmatch, ignore_case=True)
    nodes = _all_placed(network, list(_with_distinct_labels(nodes, network.names)))
    is_reordered = network.topological_order != tuple(range(len(network)))
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n<smile version="1.0" id="{title}">\n'
    if kept := [f"    {_property(*pair)}\n" for pair in properties.of_network(network, title)]:
        yield f"  <properties>\n{''.join(kept)}  </properties>\n"
    yield "  <nodes>\n"
    # GeNIe needs parents before their children.
    for index in network.topological_order:
        node = nodes[index]
        assert node.cpt is not None
        yield f'    <cpt id="{node.name}">\n' + "".join([f'      <state id="{state}" />\n' for state in node.states])
        if node.parents:
            yield f"      <parents>{' '.join(node.parents)}</parents>\n"
        yield f"      <probabilities>{spelt_rows(node.cpt.reshape(1, -1))[0]}</probabilities>\n"
        yield from (f"      {_property(*pair)}\n" for pair in properties.of_node(network.nodes[index], node))
        if is_reordered:
            yield f"      {_property('bayeshall_order', str(index))}\n"
        yield "    </cpt>\n"
    yield f'  </nodes>\n  <extensions>\n    <genie version="1.0" app="Bayeshall" name="{title}">\n'
    for name, node in zip(network.names, nodes, strict=True):
        label = escape(node.label or (name if survives_as_xml_text(name) else node.name))
        yield f'      <node id="{node.name}">\n        <name>{label}</name>\n'
        assert node.position
        x, y = node.position
        corners = x - _HALF_WIDTH, y - _HALF_HEIGHT, x + _HALF_WIDTH, y + _HALF_HEIGHT
        yield '        <interior color="e5f6f7" />\n        <outline color="000080" />\n'
        yield '        <font color="000000" name="Arial" size="8" />\n'
        yield f"        <position>{spelt(corners)}</position>\n      </node>\n"
    yield "    </genie>\n  </extensions>\n</smile>\n"


def _all_placed(network: Network, nodes: list[Node]) -> list[Node]:
    """GeNIe's schema requires a position of every node."""
    if all(node.position for node in nodes):
        return nodes
    boxes = boxes_in_layers(network, [(2 * _HALF_WIDTH, 2 * _HALF_HEIGHT)] * len(nodes))
    centres = ((box.x + _HALF_WIDTH, box.y + _HALF_HEIGHT) for box in boxes)
    return [replace(node, position=node.position or centre) for node, centre in zip(nodes, centres, strict=True)]


def _with_distinct_labels(nodes: list[Node], true_names: tuple[str, ...]) -> Iterator[Node]:
    """pyAgrum renames each node to its label, and refuses the file if that name is taken."""
    taken = {*true_names, *(node.name for node in nodes)}
    for node in nodes:
        label = node.label
        while label and label in taken:
            label += f" ({node.name})"
        taken.add(label)
        yield node if label == node.label else replace(node, label=label)


def _property(key: str, value: str) -> str:
    return f'<property id="{key}">{value}</property>'
