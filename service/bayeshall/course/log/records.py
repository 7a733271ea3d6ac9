"""Log records as people see them, with usernames in place of ids."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, tzinfo
from typing import Any

from bayeshall.course import refs
from bayeshall.course.access import Actor
from bayeshall.queries import KINDS, ref_fields, refs_in
from bayeshall.queries.titles import title_of, titled_facts, titled_heading
from bayeshall.replies.people import with_name
from bayeshall.store import names, users
from bayeshall.store.database import Reader
from bayeshall.store.log import Entry, Stored
from bayeshall.text.json import json_text, parse_own_json, readable

CSV_COLUMNS = (
    *("id", "hash", "created_at", "user", "category", "kind", "status", "error_code", "network", "version"),
    *("content_hash", "other_content_hash", "replay_of", "elapsed_ms", "request", "result", "automatic"),
    *("dataset_hash", "user_name"),
)
# A list of records parses no text longer than this.
LONGEST_PARSED = 50_000
# What wording a record may raise once someone has been at it by hand.
SIGNS_OF_EDITING = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)
_IDS = ("user_id", "token_id", "network_id", "copied_content_hash")
# Refusals that came before any network saw the query.
_NEVER_ASKED = ("bad_request", "not_found", "too_large", "too_many_requests", "unavailable")
# One of these is in the text of any request that has an id in place of a username.
_MARKS_OF_AN_ID = {"change": ['"user_id":', '"network":"#'], "query": [f'"{field}":"#' for field in ref_fields()]}


@dataclass(frozen=True, slots=True)
class Record:
    id: int
    hash: str
    created_at: datetime
    user: str | None
    user_name: str | None
    network: str | None
    request_text: str
    entry: Entry
    # The full name of the person whom a change is about.
    name_concerned: str | None

    @property
    def request(self) -> Any:
        return json.loads(self.request_text)

    @property
    def result(self) -> Any:
        return parse_own_json(self.entry.result)

    @property
    def question(self) -> str:
        """In the lectures' notation as far as that goes, and then field by field."""
        if self.entry.category == "change" or len(self.request_text) > LONGEST_PARSED:
            return title_of(self.entry.kind)
        asked = self.request
        return titled_heading(asked) if isinstance(asked, dict) and "excerpt" not in asked else "An unreadable query"

    @property
    def facts(self) -> str:
        """Of a change, in words."""
        facts = {name: fact for name, fact in self.request.items() if name not in _IDS}
        if self.name_concerned:
            facts["user"] = with_name(facts["user"], self.name_concerned)
        return titled_facts(facts)

    @property
    def replayable(self) -> bool:
        return is_replayable(self.entry)

    @property
    def dataset_hash(self) -> str | None:
        return next((subject.hash for subject in self.entry.subjects if subject.type == "dataset"), None)

    def readable(self) -> "Record":
        entry = self.entry._replace(result=readable(self.entry.result))
        return replace(self, request_text=readable(self.request_text), entry=entry)

    def cells(self) -> tuple[object, ...]:
        entry = self.entry
        return (
            *(self.id, self.hash, self.created_at.isoformat(), self.user, entry.category, entry.kind, entry.status),
            *(entry.error_code, self.network, entry.version, entry.content_hash, entry.other_content_hash),
            *(entry.replay_of, entry.elapsed_us / 1000, self.request_text, entry.result, entry.automatic),
            *(self.dataset_hash, self.user_name),
        )

    def json(self) -> str:
        """Splices in the stored text, which may be megabytes, without parsing it."""
        fields = dict(zip(CSV_COLUMNS, self.cells(), strict=True))
        request, result = fields.pop("request"), fields.pop("result")
        return f'{json_text(fields)[:-1]},"request":{request},"result":{result}}}'


def is_replayable(entry: Entry) -> bool:
    if entry.category != "query" or entry.version_id is None or entry.error_code in _NEVER_ASKED:
        return False
    left_out_of_a_batch = entry.status == "error" and json.loads(entry.result).get("limit") == "max_batch_cost"
    return not left_out_of_a_batch and not entry.request.startswith('{"excerpt":')


def further_versions(entry: Entry) -> dict[str, int]:
    """For each field of a query that names a further network, the id of the version that it reached."""
    ids = entry.version_ids[1:]
    return dict(zip(KINDS[entry.kind].networks, ids, strict=False)) if ids and entry.category == "query" else {}


def shown(reader: Reader, actor: Actor, stored: Sequence[Stored], zone: tzinfo = UTC) -> list[Record]:
    people = names.by_id(reader, {user_id for record in stored for user_id in _people_in(record.entry)})
    usernames = {user_id: called.username for user_id, called in people.items()}
    full_names: dict[int | None, str] = {
        user_id: called.name for user_id, called in people.items() if user_id == actor.id or actor.may("see-people")
    }
    # A record that reached no version names only the owners whom the actor knows of already.
    known = {user_id: usernames[user_id] for user_id in refs.known_owners(reader, actor, usernames)}
    return [
        Record(
            record_id,
            digest,
            created_at.astimezone(zone),
            usernames.get(entry.user_id or 0),
            full_names.get(entry.user_id),
            entry.network and refs.from_the_log(entry.network, usernames if entry.version_id else known),
            _with_usernames(entry, usernames, known),
            entry,
            full_names.get(_person_concerned(entry)),
        )
        for record_id, digest, created_at, entry in stored
    ]


def shown_request(reader: Reader, entry: Entry) -> str:
    usernames = users.usernames(reader, set(_people_in(entry)))
    return _with_usernames(entry, usernames, usernames)


def _request_naming_people(entry: Entry) -> dict[str, Any]:
    """The request, if it may hold an id that stands for a username. Most do not, and are never parsed."""
    marked = any(mark in entry.request for mark in _MARKS_OF_AN_ID[entry.category])
    try:
        request = json.loads(entry.request) if marked else None
    except ValueError:
        # It was cut short for a search, which then makes no use of it.
        return {}
    return request if isinstance(request, dict) else {}


def _person_concerned(entry: Entry) -> int | None:
    return _request_naming_people(entry).get("user_id") if entry.category == "change" else None


def _people_in(entry: Entry) -> Iterator[int]:
    request = _request_naming_people(entry)
    exported = request.get("network") if entry.category == "change" else None
    owners = map(refs.owner_id_in, (entry.network, exported, *refs_in(request).values()))
    return filter(None, (entry.user_id, _person_concerned(entry), *owners))


def _with_usernames(entry: Entry, usernames: Mapping[int, str], known: Mapping[int, str]) -> str:
    request = _request_naming_people(entry)
    if not request:
        return entry.request
    if entry.category == "change":
        if "network" in request:
            request["network"] = refs.from_the_log(request["network"], known)
        return json_text(({"user": usernames.get(request["user_id"])} if "user_id" in request else {}) | request)
    # What it reached has subjects, in the order of the fields that name them.
    named = [field for field in KINDS[entry.kind].reads if request.get(field)] if entry.subjects else []
    reached = named[: len(entry.subjects)]
    for field, logged in refs_in(request).items():
        request[field] = refs.from_the_log(logged, usernames if field in reached else known)
    return json_text(request)
