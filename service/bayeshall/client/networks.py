"""Storing, reading and deleting networks."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from bayeshall.client.connection import Connection, Json, present
from bayeshall.errors import BadRequest, InvalidRequest, quoted
from bayeshall.replies.networks import Networks, StoredNetwork
from bayeshall.replies.shapes import read
from bayeshall.text.decoding import decode
from bayeshall.text.identifiers import fold_username, is_ref, network_name_from
from bayeshall.text.json import parse_json
from bayeshall.vocabulary import Visibility

# Whatever `bayeshall.load` takes.
Source = object
# A StoredNetwork stands for its `ref`, whatever its version.
Ref = str | StoredNetwork


class NetworkMethods(Connection):
    def networks(self, owner: str | None = None) -> Networks:
        """The latest version of every network that you may see."""
        return read(Networks, list(self._pages("/networks", {"owner": owner, "limit": 1_000})))

    def versions(self, ref: Ref) -> Networks:
        """Newest first."""
        return read(Networks, list(self._pages(f"{path_of(ref)}/versions", {"limit": 1_000})))

    def fetch(self, ref: Ref, *, version: int | None = None) -> Json:
        """The network's document, which `replace` and `upload` take."""
        return self._call("GET", path_of(ref), params=present(version=version))

    def upload(
        self,
        source: Source,
        name: str | None = None,
        *,
        format: str | None = None,
        visibility: Visibility | None = None,
    ) -> StoredNetwork:
        """Store whatever `bayeshall.load` takes or gives, such as a path or a document, as a new network of yours."""
        if isinstance(source, str | os.PathLike):
            with open(source, "rb") as file:
                form = present(name=name, format=format, visibility=visibility)
                return self._store("POST", "/networks/import", files={"file": (Path(source).name, file)}, data=form)
        document, notes = _document(source)
        if "ref" in document:
            # A copy of a fetched network does not take over who may see it.
            document.pop("visibility", None)
        return self._store("POST", "/networks", document | present(name=name, visibility=visibility), notes)

    def replace(self, ref: Ref, source: Source, *, if_match: int | Literal["*"] | None = None) -> StoredNetwork:
        """Store a new version, unless the latest is no longer `if_match`: then raise StaleVersion.

        For a document fetched from this network, `if_match` is the version that was the latest then. "*" matches any.
        """
        (document, notes), whole_ref = _document(source), ref_of(ref)
        if document.get("ref") != whole_ref:
            document["name"] = whole_ref.partition("/")[2]
            if "ref" in document:
                document.pop("visibility", None)
        elif if_match is None:
            if_match = document.get("latest_version")
        return self._store("PUT", path_of(ref), document, notes, headers=_condition(if_match))

    def copy(
        self, ref: Ref, name: str, *, random_cpts_seed: int | None = None, version: int | None = None
    ) -> StoredNetwork:
        body = present(name=name, random_cpts_seed=random_cpts_seed, version=version)
        return self._store("POST", f"{path_of(ref)}/copies", body)

    def from_joint(
        self, name: str, table: object, order: Iterable[str] | None = None, *, rounding: float | None = None
    ) -> StoredNetwork:
        """Store the minimal I-map of a joint table, such as an answer of `marginal`, for an order of its variables.

        `rounding` is the most that any number is off by, and 0 if they are exact. By default their digits decide.
        """
        from bayeshall.queries.table import table_of

        body = present(
            name=name, table=table_of(table), order=None if order is None else list(order), rounding=rounding
        )
        return self._store("POST", "/networks/from-joint", body)

    def set_visibility(self, ref: Ref, visibility: Visibility) -> StoredNetwork:
        return self._store("PATCH", path_of(ref), {"visibility": visibility})

    def export(self, ref: Ref, format: str = "json", *, version: int | None = None) -> bytes:
        """The content of a file: json, bif, xmlbif, net, xdsl, uai, csv, dot or svg."""
        with self._open("GET", f"{path_of(ref)}/export", params=present(format=format, version=version)) as reply:
            return reply.read()

    def delete(self, ref: Ref, *, if_match: int | None = None) -> None:
        self._call("DELETE", path_of(ref), headers=_condition(if_match))

    def _store(
        self, method: str, path: str, body: Json | None = None, notes: Iterable[str] = (), **options: Any
    ) -> StoredNetwork:
        return read(StoredNetwork, {"notes": notes} | self._call(method, path, body, **options))


def ref_of(ref: Ref) -> str:
    if isinstance(ref, StoredNetwork):
        return ref.ref
    if not (isinstance(ref, str) and is_ref(ref)):
        raise InvalidRequest(f"{quoted(ref)} does not name a network. Write owner/name, such as samples/asia.")
    owner, _, name = ref.partition("/")
    return f"{fold_username(owner)}/{name}"


def path_of(ref: Ref) -> str:
    return f"/networks/{ref_of(ref)}"


def _document(source: Source) -> tuple[Json, tuple[str, ...]]:
    """The document to send, and the notes of a file that was read here and not by the server."""
    from bayeshall.formats.document import to_document
    from bayeshall.formats.objects import is_document, read_object
    from bayeshall.formats.python_documents import as_json

    if isinstance(source, str | os.PathLike) and Path(source).suffix.lower() == ".json":
        # As it stands, since it may say which version it was fetched from.
        with suppress(BadRequest):
            parsed = parse_json(decode(Path(source).read_bytes()))
            source = parsed if isinstance(parsed, dict) else source
    if is_document(source):
        return as_json(source), ()
    network = read_object(source)
    return to_document(network) | {"name": network_name_from(network.name)}, network.notes


def _condition(if_match: int | str | None) -> dict[str, str]:
    return {} if if_match is None else {"If-Match": if_match if if_match == "*" else f'"{if_match}"'}
