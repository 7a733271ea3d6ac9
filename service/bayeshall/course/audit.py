"""Reading, exporting and verifying the log. A student sees their own records; staff see all."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from datetime import UTC, date, datetime, time
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationInfo

from bayeshall.course import records, refs
from bayeshall.course.access import Actor
from bayeshall.course.changes import change
from bayeshall.course.course import Course
from bayeshall.course.networks import Page
from bayeshall.course.records import Record
from bayeshall.errors import InvalidRequest, NotFound, quoted
from bayeshall.formats.spreadsheet import csv_lines
from bayeshall.identifiers import fold_username
from bayeshall.store import log, log_search, users, verification
from bayeshall.store.log import Category, Receipt, Status, Stored
from bayeshall.store.log_search import MAX_ID, Search
from bayeshall.store.verification import Verdict
from bayeshall.validation import Strict

ExportFormat = Literal["csv", "jsonl"]

PRINTABLE = r"^[^\x00-\x1f]*$"
_NOBODY = 0


def _moment(value: Any, info: ValidationInfo) -> Any:
    if not isinstance(value, str):
        return value
    # In a URL, the plus of an unescaped offset arrives as a space.
    text = re.sub(r"(:\d\d(?:\.\d+)?) (\d\d:?\d\d)$", r"\1+\2", value.strip())
    try:
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
            return datetime.combine(date.fromisoformat(text), time.max if info.field_name == "until" else time.min, UTC)
        moment = datetime.fromisoformat(text)
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise ValueError("should be a date or time such as 2027-01-31 or 2027-01-31T14:00:00Z") from None


Moment = Annotated[datetime, BeforeValidator(_moment)]


class Filters(Strict):
    user: str | None = Field(None, pattern=PRINTABLE, max_length=256, description="A username.")
    network: str | None = Field(None, pattern=PRINTABLE, max_length=256, description="A ref, owner/name.")
    kind: str | None = Field(
        None, pattern=PRINTABLE, max_length=256, description="A query kind, or a change such as network.created."
    )
    status: Status | None = None
    category: Category | None = Field(None, description="Queries alone, or changes alone.")
    since: Moment | None = Field(None, description="From this time on. UTC unless it has an offset.")
    until: Moment | None = Field(None, description="Up to and including this time, or to the end of this date.")


def search_for(course: Course, actor: Actor, filters: Filters) -> Search:
    user_id = None if actor.is_staff else actor.id
    if filters.user:
        named = users.find(course.database, fold_username(filters.user))
        user_id = named.id if named and user_id in (None, named.id) else _NOBODY
    network = refs.for_the_log(course.database, filters.network) if filters.network else None
    return Search(
        user_id, network, filters.kind or None, filters.status, filters.category, filters.since, filters.until
    )


def listing(
    course: Course, actor: Actor, filters: Filters, cursor: int | None = None, limit: int = 100
) -> Page[Record]:
    """Newest first. A page of long records ends early, and its cursor goes on from there."""
    search = replace(search_for(course, actor, filters), last_id=cursor - 1 if cursor else MAX_ID)
    found, more = log_search.page(course.database, search, limit, newest_first=True)
    return Page(records.shown(course.database, found), found[-1].id if more else None)


def stored(course: Course, actor: Actor, record_id: int) -> Stored:
    if 0 < record_id <= MAX_ID:
        search = replace(search_for(course, actor, Filters()), first_id=record_id, last_id=record_id)
        for record in log_search.page(course.database, search, 1, newest_first=True)[0]:
            return record
    raise NotFound("There is no record with that id that you may see.")


def read(course: Course, actor: Actor, record_id: int) -> Record:
    return records.shown(course.database, [stored(course, actor, record_id)])[0]


def export(course: Course, actor: Actor, filters: Filters, format: ExportFormat) -> Iterator[str]:
    """Oldest first, up to and including the record of this export, which is committed before any text is made."""
    search = search_for(course, actor, filters)
    facts = {name: str(value) for name, value in asdict(search).items() if value and not name.endswith("_id")}
    with change(course, actor) as made:
        made.record("audit.exported", format=format, **facts, **({"user_id": search.user_id} if search.user_id else {}))
    return _exported(course, replace(search, last_id=log.head(course.database).id), format)


def _exported(course: Course, search: Search, format: ExportFormat) -> Iterator[str]:
    if format == "csv":
        yield from csv_lines([records.CSV_COLUMNS])
    for page in log_search.pages(course.database, search):
        shown = records.shown(course.database, page)
        if format == "csv":
            yield "".join(csv_lines(record.cells() for record in shown))
        else:
            yield "".join(f"{record.json()}\n" for record in shown)


def verify(course: Course, actor: Actor, receipts: Sequence[str] = ()) -> Verdict:
    actor.require("staff", "verify the log")
    return course.run(True, _verify, actor, [_receipt(text) for text in receipts])


def _verify(course: Course, actor: Actor, receipts: list[Receipt]) -> Verdict:
    return verification.verify(course.database, receipts)


def _receipt(text: str) -> Receipt:
    match = re.fullmatch(r"([1-9][0-9]{0,17}):([0-9a-f]{64})", text.strip().lower())
    if not match:
        raise InvalidRequest(f"{quoted(text)} is not a receipt: write a reply's id, a colon and its 64-digit hash.")
    return Receipt(int(match[1]), match[2])
