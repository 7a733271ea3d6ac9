"""The network document: Bayeshall's own JSON, as the API takes and returns it."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import chain, product
from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field, SkipValidation

from bayeshall.bayes.network import DEFAULT_STATES, Array, Network, Node
from bayeshall.errors import BadRequest, Cycle, InvalidCpt, InvalidRequest, UnreadableFile, listed, quoted
from bayeshall.formats.notes import rescaled_rows
from bayeshall.formats.output import require_room_for_labels, spelt_rows
from bayeshall.formats.tables import LabelledRows, row_count, sums_to_one
from bayeshall.limits import DEFAULT_LIMITS, Limits
from bayeshall.text.decoding import decode
from bayeshall.text.json import line_of, parse_json
from bayeshall.text.validation import Strict, validated
from bayeshall.vocabulary import Visibility

MAX_DESCRIPTION_LENGTH = 10_000
_MOST_FIELDS = 1000
UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def _as_text(value: object) -> object:
    return json.dumps(value) if isinstance(value, int | float) else value


def storable(text: str) -> str:
    if UNSTORABLE.search(text):
        raise ValueError("it holds NUL or half of a surrogate pair")
    return text


def _read_only(description: str) -> Any:
    return Field(None, description=f"{description} Set by the server, and ignored when sent.")


Name = Annotated[str, BeforeValidator(_as_text, json_schema_input_type=str | float | bool)]
Coordinate = Annotated[float, Field(strict=True, ge=-1e9, le=1e9)]


class LabelledRow(Strict):
    """The node's distribution for one state of each parent."""

    given: dict[str, Name] = Field({}, description="A state for each parent.")
    p: list[float] = Field(description="A probability for each of the node's states, in their order.")


class NodeDocument(Strict):
    """A variable, the edges into it, and its conditional probability table."""

    name: Name = Field(description="Any printable text. Letter case counts.")
    label: Name | None = Field(None, description="A longer name for people to read. Questions go by `name`.")
    states: list[Name] | None = Field(
        None, fail_fast=True, description='Needed with a `cpt`. Otherwise "0" and "1" if left out.'
    )
    parents: list[Name] = Field([], fail_fast=True, description="Names of nodes, which may come later in the list.")
    # Checked by hand, which is many times quicker and can name the node and the row.
    cpt: SkipValidation[list[LabelledRow] | list[list[float]] | list[float] | list[list[list[Any]]] | None] = Field(
        None,
        description="Labelled rows in any order, or bare rows with the last parent changing fastest, or lists"
        " nested one deep for each parent and then for the node, which for a root is a flat list."
        " Each row sums to within 0.01 of 1. Leave it out for a bare graph.",
    )
    position: tuple[Coordinate, Coordinate] | None = Field(
        None, description="Where to draw the node's centre: x to the right, y downwards."
    )


class NetworkDocument(Strict):
    """A discrete Bayesian network."""

    name: Annotated[str, AfterValidator(storable)] | None = Field(
        None, description="The part of the network's ref after its owner."
    )
    description: Annotated[str, Field(max_length=MAX_DESCRIPTION_LENGTH), AfterValidator(storable)] = Field(
        "", description="Plain text."
    )
    visibility: Visibility | None = Field(None, description="Only staff may show a network to the whole course.")
    nodes: list[NodeDocument] = Field(fail_fast=True, description="In any order, which is kept.")
    ref: str | None = _read_only("owner/name.")
    owner: str | None = _read_only("The owner's username.")
    version: int | None = _read_only("This version's number.")
    latest_version: int | None = _read_only("The newest version's number.")
    created_at: str | None = _read_only("When this version was stored.")
    content_hash: str | None = _read_only("The hash that log records carry for this version.")


def read_document(raw: object, limits: Limits = DEFAULT_LIMITS) -> tuple[Network, Visibility | None]:
    _require_lengths(raw, limits)
    document = validated(NetworkDocument, raw)
    states = {node.name: DEFAULT_STATES if node.states is None else tuple(node.states) for node in document.nodes}
    # The graph comes first, so that a fault in it is not reported as a fault in a table.
    graph = Network((Node(node.name, states[node.name], tuple(node.parents)) for node in document.nodes), limits=limits)
    entries = sum(
        graph.sizes[index] * (1 if node.cpt is None else row_count(graph.sizes[p] for p in graph.parents[index]))
        for index, node in enumerate(document.nodes)
    )
    limits.require("max_cpt_entries", entries, "The number of CPT entries")
    positions = {name: {state: index for index, state in enumerate(its)} for name, its in states.items()}
    nodes = (
        Node(node.name, states[node.name], tuple(node.parents), _cpt(node, positions), node.position, node.label or "")
        for node in document.nodes
    )
    try:
        return Network(nodes, document.name or "", document.description, limits), document.visibility
    except InvalidCpt as error:
        if any(node.name == error.extra.get("node") and _is_transposed(node) for node in document.nodes):
            advice = "Its columns sum to 1, as pgmpy's do. Transpose it, so that the node's states run along each row."
            raise InvalidCpt(f"{error.detail} {advice}", **error.extra) from None
        raise


def to_document(network: Network) -> dict[str, Any]:
    require_room_for_labels(network, with_parent_names=True)
    nodes = list(map(_without_cpt, network.nodes))
    for document, node, parents in zip(nodes, network.nodes, network.parents, strict=True):
        if node.cpt is not None:
            rows = zip(network.configurations(parents), node.cpt.tolist(), strict=True)
            document["cpt"] = [{"given": dict(zip(node.parents, given, strict=True)), "p": p} for given, p in rows]
    return {"name": network.name, "description": network.description, "nodes": nodes}


def most_containers(limits: Limits) -> int:
    """How many lists and objects a document can hold: three for a labelled row, and five for a node."""
    return 3 * limits.max_cpt_entries + 5 * limits.max_nodes + 2


def read(data: bytes, limits: Limits) -> Network:
    text = decode(data)
    try:
        raw = parse_json(text, most_containers(limits))
        network, _ = read_document(raw, limits)
    except BadRequest as error:
        raise UnreadableFile(error.detail) from None
    except (InvalidCpt, Cycle) as error:
        raise error.at_line(line_of(text, _path_of_fault(raw, error))) from None
    network.notes = tuple(rescaled_rows(network))
    return network


def _path_of_fault(raw: Any, error: InvalidCpt | Cycle) -> list[str | int]:
    index = [_as_text(node["name"]) for node in raw["nodes"]].index(error.extra["node"])
    node, row = raw["nodes"][index], error.extra.get("row")
    if row is None:
        return ["nodes", index, "parents" if isinstance(error, Cycle) else "cpt"]
    if not isinstance(node["cpt"][0], dict):
        return ["nodes", index, "cpt", *([] if _has_axes(node["cpt"], node.get("parents")) else [row])]
    # Labelled rows may be in any order, so the row is the one whose labels the error names.
    for written, labelled in enumerate(node["cpt"]):
        given = labelled["given"] if isinstance(labelled.get("given"), dict) else {}
        labels = (f"{parent}={_as_text(given.get(parent))}" for parent in map(_as_text, node.get("parents", ())))
        row = written if f"({', '.join(labels)})" in error.detail else row
    return ["nodes", index, "cpt", row]


def write(network: Network) -> Iterator[str]:
    """A line for each node and each row, so that the file can be edited by hand and compared with diff."""
    require_room_for_labels(network, with_parent_names=True)
    dump = json.JSONEncoder(ensure_ascii=False).encode

    @cache
    def findings(parent: int) -> list[str]:
        name = dump(network.names[parent])
        return [f"{name}: {dump(state)}" for state in network.nodes[parent].states]

    yield dump({"name": network.name, "description": network.description})[:-1] + ', "nodes": ['
    for index, node in enumerate(network.nodes):
        yield f"{',' if index else ''}\n  {dump(_without_cpt(node))[:-1]}"
        if node.cpt is not None:
            labels = map(", ".join, product(*map(findings, network.parents[index])))
            rows = zip(labels, spelt_rows(node.cpt, ", "), strict=True)
            yield ', "cpt": [' + ",".join([f'\n    {{"given": {{{given}}}, "p": [{p}]}}' for given, p in rows]) + "]"
        yield "}"
    yield "\n]}\n"


def _require_lengths(raw: object, limits: Limits) -> None:
    """Refuse what is too long before time is spent on validating it."""
    found = raw.get("nodes") if isinstance(raw, dict) else None
    nodes = found if isinstance(found, list) else []
    limits.require("max_nodes", len(nodes), "The number of nodes")
    for part in (raw, *nodes):
        if isinstance(part, dict) and len(part) > _MOST_FIELDS:
            raise InvalidRequest(
                f"An object has {len(part):,} fields ({listed(part, most=5)}), far more than any part of a document."
            )
    for field, limit, what in ("parents", "max_edges", "edges"), ("states", "max_cpt_entries", "states"):
        lists = (node.get(field) for node in nodes if isinstance(node, dict))
        limits.require(limit, sum(len(items) for items in lists if isinstance(items, list)), f"The number of {what}")


def _cpt(node: NodeDocument, positions: Mapping[str, Mapping[str, int]]) -> Array | None:
    rows: Any = node.cpt
    if rows is None:
        return None
    if node.states is None:
        raise InvalidCpt(f"{quoted(node.name)} has a CPT, so it needs its states listed too.", node=node.name)
    if isinstance(rows, list) and _has_axes(rows, node.parents):
        rows = _flattened(node, positions)
    if not isinstance(rows, list) or not (set(map(type, rows)) <= {list} or set(map(type, rows)) == {dict}):
        raise InvalidCpt(
            f"The CPT of {quoted(node.name)} must be a list of rows: all like [0.8, 0.2], or all like"
            ' {"given": {"Parent": "state"}, "p": [0.8, 0.2]}.',
            node=node.name,
        )
    width = len(node.states)
    if rows and isinstance(rows[0], dict):
        table = LabelledRows(node.name, width, {parent: positions[parent] for parent in node.parents})
        labels, numbers = _all_labels(node, rows), [row.get("p") for row in rows]
        _check_numbers(node.name, width, numbers)
        table.put(table.find(labels, len(rows)), numbers)
        return table.table()
    _check_numbers(node.name, width, rows)
    return np.array(rows, dtype=np.float64).reshape(len(rows), width)


def _has_axes(cpt: list[Any], parents: object) -> bool:
    """Whether it has an axis for each parent, and is not a list of rows. With one parent, the two are the same."""
    first = cpt[0] if cpt else []
    if not parents:
        return not isinstance(first, list | dict)
    return isinstance(first, list) and bool(first) and isinstance(first[0], list)


def _flattened(node: NodeDocument, positions: Mapping[str, Mapping[str, int]]) -> list[Any]:
    rows: list[Any] = [node.cpt]
    for axis, parent in enumerate(node.parents, 1):
        if not all(isinstance(row, list) and len(row) == len(positions[parent]) for row in rows):
            raise InvalidCpt(
                f"The CPT of {quoted(node.name)} needs an axis for each parent, in order, and then one for the node."
                f" Axis {axis} is for {quoted(parent)}, and must be {len(positions[parent]):,} long.",
                node=node.name,
            )
        rows = list(chain.from_iterable(rows))
    return rows


def _is_transposed(node: NodeDocument) -> bool:
    try:
        table = np.array(node.cpt, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        return False
    width = len(node.states or ())
    return table.ndim > 1 and len(table) == width and table.size > 0 and all(sums_to_one(table.reshape(width, -1).T))


def _all_labels(node: NodeDocument, rows: list[dict[str, Any]]) -> list[str]:
    """Row by row only if one has a fault, or a label that is not a string."""
    givens: list[Any] = [row.get("given") for row in rows]
    if set(chain(*rows)) == {"given", "p"} and _are_all(givens, dict, len(node.parents)):
        labels = [given.get(parent) for given in givens for parent in node.parents]
        if set(map(type, labels)) <= {str}:
            return labels
    return [label for index, row in enumerate(rows) for label in _labels(node, index, row)]


def _are_all(items: list[Any], kind: type, length: int) -> bool:
    return set(map(type, items)) <= {kind} and set(map(len, items)) <= {length}


def _labels(node: NodeDocument, index: int, row: dict[str, Any]) -> list[str]:
    if not row.keys() <= {"given", "p"}:
        stray = next(key for key in row if key not in ("given", "p"))
        raise InvalidRequest(
            f"There is no field {quoted(stray)} in row {index + 1} of the CPT of {quoted(node.name)}."
            " The fields are 'given', 'p'."
        )
    given = row.get("given", {})
    if isinstance(given, dict) and len(given) == len(node.parents):
        labels = [_as_text(given.get(parent)) for parent in node.parents]
        if set(map(type, labels)) <= {str}:
            return labels  # type: ignore[return-value]
    named = f"; it names ({listed(given)})" if isinstance(given, dict) else ""
    raise _row_fault(
        node.name, index, f"must be given one state for each of its parents ({listed(node.parents)}){named}"
    )


def _check_numbers(name: str, width: int, rows: list[Any]) -> None:
    if _are_all(rows, list, width) and set(map(type, chain(*rows))) <= {float}:
        return
    for index, row in enumerate(rows):
        if not isinstance(row, list) or len(row) != width:
            raise _row_fault(name, index, f"needs a list of {width} numbers, one for each state")
        for number in row:
            if not isinstance(number, float) and not (type(number) is int and abs(number) < 10**300):
                shown = "an enormous number" if type(number) is int else quoted(json.dumps(number, default=str))
                raise _row_fault(name, index, f"holds {shown}, which is not a probability")


def _row_fault(name: str, row: int, complaint: str) -> InvalidCpt:
    return InvalidCpt(f"Row {row + 1} of the CPT of {quoted(name)} {complaint}.", node=name, row=row)


def _without_cpt(node: Node) -> dict[str, Any]:
    document: dict[str, Any] = {"name": node.name, "label": node.label} if node.label else {"name": node.name}
    document |= {"states": list(node.states), "parents": list(node.parents)}
    if node.position is not None:
        document["position"] = list(node.position)
    return document
