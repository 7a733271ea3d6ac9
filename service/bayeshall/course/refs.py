"""Refs as people write them ("owner/name") and as the log holds them ("#id/name")."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import quote

from bayeshall.course.access import Actor
from bayeshall.errors import NotFound
from bayeshall.limits import MAX_VERSION
from bayeshall.store import networks, users
from bayeshall.store.database import Reader
from bayeshall.store.datasets import Dataset
from bayeshall.store.log import Entry
from bayeshall.store.networks import Version
from bayeshall.store.sealed import Sealed
from bayeshall.store.verification import logged_ref
from bayeshall.text.identifiers import NETWORK_NAME_PATTERN, USERNAME_PATTERN, fold_username

Pinned = Version | Dataset | Sealed

_REF = re.compile(f"({USERNAME_PATTERN})/({NETWORK_NAME_PATTERN})")
_LOGGED_REF = re.compile(r"#(\d+)/(.*)")
# Far more than the longest address and name. It bounds what is remembered.
_LONGEST_REF = 1_000


def parts_of(ref: str) -> tuple[str, str] | None:
    """Its owner and its name, if anything could have them."""
    return _parts_of(ref) if len(ref) <= _LONGEST_REF else None


@lru_cache(maxsize=1_000)
def _parts_of(ref: str) -> tuple[str, str] | None:
    owner, _, name = ref.partition("/")
    owner = fold_username(owner)
    return (owner, name) if _REF.fullmatch(f"{owner}/{name}") else None


def visible(
    find: Callable[[str, str, int | None], Version | None], actor: Actor, ref: str, number: int | None
) -> Version:
    """A network that is hidden and one that does not exist get the very same refusal."""
    parts = parts_of(ref)
    version = find(*parts, number) if parts and (number is None or 0 < number <= MAX_VERSION) else None
    if version is None or not actor.may("see-network", version):
        # The refusal goes into the log, which must hold no username.
        what = "network" if number is None else f"version {number} of a network"
        raise NotFound(f"There is no {what} with that owner and name that you may see.")
    return version


def pinned(entry: Entry, version: Version | None = None, *further: Pinned, **fields: Any) -> Entry:
    """With the versions and data sets that it reached, and any other `fields`."""
    if further:
        entry = entry.naming(*(one.subject for one in further))
    if version:
        fields["network"], fields["version"] = logged_ref(version.owner_id, version.name), version.number
        fields["version_id"], fields["content_hash"] = version.id, version.content_hash
    return entry._replace(**fields)


def for_the_log(reader: Reader, ref: str) -> str:
    """Any text at all. An owner who is not known may be someone since anonymised, and becomes a question mark."""
    owner, _, name = ref.partition("/")
    username = fold_username(owner)
    user = users.find(reader, username) if re.fullmatch(USERNAME_PATTERN, username) else None
    return logged_ref(user.id, _escaped(name)) if user else f"?/{_escaped(name)}"


def owner_id_in(logged: str | None) -> int | None:
    match = _LOGGED_REF.fullmatch(logged or "")
    return int(match[1]) if match else None


def known_owners(reader: Reader, actor: Actor, ids: Iterable[int]) -> set[int]:
    """Those whom the actor can tell from an owner who does not exist, or a student could try out usernames."""
    return set(ids) if actor.may("see-people") else set(ids) & {actor.id, *networks.publishers(reader)}


def from_the_log(logged: str, usernames: Mapping[int, str]) -> str:
    match = _LOGGED_REF.fullmatch(logged)
    return f"{usernames.get(int(match[1]), '?')}/{match[2]}" if match else logged


def _escaped(text: str) -> str:
    return quote(text[:200], safe="/@+", errors="replace")[:200]
