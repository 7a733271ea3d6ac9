"""Hugin's NET language, as Hugin, SamIam, GeNIe, UnBBayes, bnlearn, aGrUM and pgmpy write it."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from bayeshall.bayes.network import ROW_TOLERANCE, Array, Network, Node
from bayeshall.errors import quoted
from bayeshall.formats import properties
from bayeshall.formats.draft import Draft, DraftNode
from bayeshall.formats.net_syntax import Attribute, Block, Scanner, Syntax
from bayeshall.formats.notes import Remark
from bayeshall.formats.output import require_cpts, spelt, spelt_rows
from bayeshall.formats.spelling import respelt_nodes, respelt_title
from bayeshall.formats.state_names import intervals, state_names
from bayeshall.formats.tables import from_first_parent_fastest, sums_to_one, uneven
from bayeshall.limits import Limits
from bayeshall.text.decoding import decode

_SYNTAX = Syntax("%", r"%[^\n]*+")
_NODE = re.compile(
    r"(?:(discrete|continuous)\s++)?(node|decision|utility|function|instance|temporal)\s++(.+)", re.I | re.S
)
_POTENTIAL = re.compile(r"potential\s*+\(([^|()]*+)(?:\|([^|()]*+))?\)", re.IGNORECASE)
_CLASS = re.compile(r"class\s++(\S++)", re.IGNORECASE)
_INNERMOST_GROUP = re.compile(r"\(([^()]*+)\)")
_ROW_COMMENT = re.compile(r"%([^\n]*+)")
_OBJECT_ORIENTED = "part of an object-oriented network"
_NODE_KEYS = ("states", "subtype", "state_values")
_TABLE_KEYS = ("data", "model_data")
_OTHER_TABLE_KEYS = ("model_nodes", "samples_per_interval", "experience", "fading")

_KEYWORDS = "net|node|potential|data|class|instance|discrete|continuous|decision|utility|function|temporal"
# SamIam takes NaN and Infinity for numbers.
_IDENTIFIER = re.compile(rf"(?!(?:{_KEYWORDS}|NaN|Infinity)$)[A-Za-z_][A-Za-z0-9_]*")
# Any string would do for Hugin, but pgmpy cuts a state at a space, comma or bracket and takes // for a comment.
_STATE = re.compile(r'(?!.*/[/*])(?:(?![",()\\])[!-~])+')
_NAME_AS_LABEL = re.compile(r"(?!.*node )[\w ?.,+-]+")
# pyAgrum knows no escapes, and pgmpy finds comments and the starts of statements even inside a string.
_NOT_IN_LABEL = re.compile(r'["\\]|/(?=[/*])|(?<=node) |(?<=potential) ?(?=\()|(?:(?<=data)|(?<=states)) ?(?==)')


def read(data: bytes, limits: Limits) -> Network:
    return _Reader(decode(data), limits).network()


class _Reader:
    def __init__(self, text: str, limits: Limits) -> None:
        self.draft = Draft(limits, text)
        self.scanner = Scanner(text, self.draft, _SYNTAX)
        self.early_tables: list[tuple[Block, str, list[str], dict[str, Attribute]]] = []
        self.has_header = False
        self.is_from_agrum = False

    def network(self) -> Network:
        for entry in self.scanner.entries(None):
            if isinstance(entry, Attribute):
                raise self.scanner.unexpected(entry.place - len(entry.key) - 1, "a block such as 'node NAME { ... }'")
            if entry.heading.lower() == "net" or _CLASS.fullmatch(entry.heading):
                self._header(entry)
            else:
                self._block(entry)
        for early in self.early_tables:
            self._table(*early)
        nodes = list(self.draft.nodes.values())
        for index, weights in uneven([node.weights for node in nodes], ROW_TOLERANCE / 2).items():
            nodes[index].cpt = _normalised(weights)
        return self.draft.finish("potential")

    def _header(self, block: Block) -> None:
        """Hugin saves even a plain network as a class, which then holds the nodes."""
        is_class = _CLASS.fullmatch(block.heading)
        if self.has_header:
            raise self.draft.second_network(block.place)
        self.has_header = True
        self.draft.set_title(is_class[1] if is_class else "")
        for entry in self.scanner.entries(block) if is_class else self.scanner.attributes(block):
            if isinstance(entry, Block):
                self._block(entry)
            elif entry.key == "inputs" and entry.first():
                raise self.draft.unsupported(entry.place, entry.first(), _OBJECT_ORIENTED)
            elif entry.key == "name":
                self.draft.set_title(entry.first())
            elif entry.key == "software":
                self.is_from_agrum = entry.first().startswith("aGrUM")
            else:
                properties.apply_to_network(self.draft, entry.key, entry.first())

    def _block(self, block: Block) -> None:
        if node := _NODE.fullmatch(block.heading):
            kind, name = f"{node[1] or ''} {node[2]}".strip().lower(), node[3]
            if kind in ("instance", "temporal"):
                raise self.draft.unsupported(block.place, re.split(r"[\s:]", name, maxsplit=1)[0], _OBJECT_ORIENTED)
            if kind not in ("node", "discrete node"):
                raise self.draft.unsupported(block.place, name, f"a {kind.removesuffix(' node')} node")
            if "\n" in name:
                raise self.scanner.unexpected(block.place, "'{' after the node's name")
            self._node(block, name)
        elif potential := _POTENTIAL.fullmatch(block.heading):
            self._potential(block, potential[1].strip(), potential[2] or "")
        else:
            raise self.scanner.unexpected(block.place, "'node NAME {' or 'potential (NODE | PARENTS) {'")

    def _node(self, block: Block, name: str) -> None:
        node = self.draft.declare(name, block.place)
        found: dict[str, Attribute] = {}
        for attribute in self.scanner.attributes(block):
            if attribute.key in _NODE_KEYS:
                self.scanner.keep(found, attribute)
            else:
                value = attribute.value if attribute.key == "position" else attribute.first()
                properties.apply_to_node(node, attribute.key, value)
        most = self.draft.limits.max_cpt_entries + 1
        labels, subtype, values = [list(islice(found[key].items(), most)) if key in found else [] for key in _NODE_KEYS]
        states = state_names(list(map(str.strip, labels)), _meanings("".join(subtype), values))
        self.draft.set_states(node, states, found["states"].place if "states" in found else block.place)

    def _potential(self, block: Block, name: str, parents: str) -> None:
        words = parents.replace(",", " ").split(maxsplit=self.draft.limits.max_edges)
        found: dict[str, Attribute] = {}
        for attribute in self.scanner.attributes(block):
            if attribute.key in _TABLE_KEYS:
                self.scanner.keep(found, attribute)
            elif attribute.key not in _OTHER_TABLE_KEYS and not attribute.value.lstrip().startswith('"'):
                found["unknown"] = attribute
        if self.draft.has_all([name, *self.draft.names_in(words, block.place)]):
            self._table(block, name, words, found)
        else:
            self.draft.postpone(self.early_tables, (block, name, words, found), len(words))

    def _table(self, block: Block, name: str, words: list[str], found: dict[str, Attribute]) -> None:
        if name not in self.draft.nodes and len(name.split(maxsplit=1)) != 1:
            raise self.scanner.unexpected(block.place, "one node before the bar")
        node = self.draft.node(name, block.place)
        self.draft.connect(node, self.draft.names_in(words, block.place), block.place)
        has_expression = "model_data" in found and found["model_data"].first()
        if "data" in found:
            node.cpt = node.weights = self._weights(node, found["data"])
            if has_expression:
                node.remarks.add(Remark.EXPRESSION)
        elif has_expression:
            raise self.draft.unsupported(block.place, node.name, "defined by an expression")
        elif unknown := found.get("unknown"):
            # Reading a misspelt `data` as no data would make the table uniform.
            raise self.draft.bad_cpt(unknown.place, node, f"has {quoted(unknown.key)} where 'data' is expected")
        else:
            node.cpt = np.full((node.rows, len(node.states)), 1 / len(node.states))
            node.remarks.add(Remark.UNIFORM)

    def _weights(self, node: DraftNode, data: Attribute) -> Array:
        text = data.value
        numbers = self.draft.numbers(text.replace("(", " ").replace(")", " "), node.entries, node, data.place)
        width = len(node.states)
        if text.count("(") != text.count(")"):
            raise self.draft.broken(data.place, f"The brackets in the table of {quoted(node.name)} do not pair up.")
        # Any numbers pass as weights, so the brackets are the only sign of a table that is laid out wrongly.
        for group in dict.fromkeys(_INNERMOST_GROUP.findall(text)):
            if (length := len(group.split())) % width:
                complaint = f"has a row of {length:,} numbers, but {width:,} states"
                raise self.draft.bad_cpt(data.place + text.index(f"({group})"), node, complaint)
        table = numbers.reshape(node.rows, width)
        varying = [parent for parent in node.parents or [] if len(parent.states) > 1] if self.is_from_agrum else []
        if len(varying) > 1 and _changes_first(data.raw, varying[0]):
            node.remarks.add(Remark.REORDERED)
            return from_first_parent_fastest(table, (len(parent.states) for parent in varying))
        return table


def _meanings(subtype: str, values: list[str]) -> list[str]:
    if subtype == "interval":
        return intervals(values)
    return values if subtype == "number" else ["false", "true"] if subtype == "boolean" else []


def _changes_first(data: str, parent: DraftNode) -> bool:
    """Old aGrUM ran the first parent fastest, and said so in the comment beside each row."""
    second = next(islice(_ROW_COMMENT.finditer(data), 1, None), None)
    return second is not None and f" {parent.name}={list(parent.states)[1]} " in f"{second[1]} "


def _normalised(weights: Array) -> Array:
    """Rows that are already distributions stay as written."""
    with np.errstate(all="ignore"):
        sums = weights.sum(axis=1)
    scaled = ~sums_to_one(weights) & (sums > 0) & np.isfinite(sums) & (weights.min(axis=1) >= 0)
    return weights / np.where(scaled, sums, 1)[:, None] if scaled.any() else weights


def write(network: Network) -> Iterator[str]:
    require_cpts(network, "net")
    title = respelt_title(network, _IDENTIFIER.fullmatch)
    nodes = respelt_nodes(network, _IDENTIFIER.fullmatch, _STATE.fullmatch, _NOT_IN_LABEL)
    yield f'net\n{{\n  name = "{title}";\n'
    yield from (f'  {key} = "{value}";\n' for key, value in properties.of_network(network, title))
    yield "}\n"
    for original, node in zip(network.nodes, nodes, strict=True):
        states = '" "'.join(node.states)
        label = node.label or (original.name if _NAME_AS_LABEL.fullmatch(original.name) else node.name)
        yield f'\nnode {node.name}\n{{\n  states = ("{states}");\n  label = "{label}";\n'
        if node.position:
            yield f"  position = ({spelt(node.position)});\n"
        yield from (f'  {key} = "{value}";\n' for key, value in properties.of_node(original, node))
        yield "}\n"
    for node, parents in zip(nodes, network.parents, strict=True):
        # pgmpy takes "node " for a declaration even at the end of a parent's name.
        given = " ".join(node.parents).replace("node ", "node\n  ")
        rows = _nested_rows(node, [network.sizes[parent] for parent in parents])
        yield f"\npotential ({node.name}{' | ' if given else ''}{given})\n{{\n  data =\n    {rows};\n}}\n"


def _nested_rows(node: Node, sizes: Sequence[int]) -> str:
    """A bracket for each parent, leaving out those that would only wrap one item."""
    assert node.cpt is not None
    items = spelt_rows(node.cpt)
    between = ")\n    ("
    for size in reversed(sizes):
        if size > 1:
            items = [f"({between.join(items[start : start + size])})" for start in range(0, len(items), size)]
    return f"({items[0]})"
