"""Reading the log a page at a time, at a cost that does not grow with its length."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import accumulate, takewhile
from typing import Any

from sqlalchemy import select

from bayeshall.store.database import Reader
from bayeshall.store.log import Entry, Stored
from bayeshall.store.tables import IS_CHANGE, IS_ERROR, query_log

MAX_ID = 2**63 - 1
_PAGE_CHARACTERS = 2 * 2**20

_log = query_log.c
_CLASSES = {"error": IS_ERROR, "ok": _log.status == "ok", "change": IS_CHANGE, "query": _log.category == "query"}


@dataclass(frozen=True, slots=True)
class Search:
    user_id: int | None = None
    network: str | None = None
    kind: str | None = None
    status: str | None = None
    category: str | None = None
    since: datetime | None = None
    until: datetime | None = None
    first_id: int = -MAX_ID
    last_id: int = MAX_ID


def conditions(reader: Reader, search: Search) -> list[Any]:
    first_id, last_id = search.first_id, search.last_id
    by_time = select(_log.id).limit(1)
    if search.since:
        found = reader.rows(by_time.where(_log.created_at >= search.since).order_by(_log.created_at, _log.id))
        first_id = max(first_id, found[0].id if found else MAX_ID)
    if search.until:
        before = by_time.where(_log.created_at <= search.until).order_by(_log.created_at.desc(), _log.id.desc())
        found = reader.rows(before)
        last_id = min(last_id, found[0].id if found else 0)
    wanted = {"user_id": search.user_id, "network": search.network, "kind": search.kind}
    equalities = [_log[name] == value for name, value in wanted.items() if value is not None]
    classes = [_CLASSES[name] for name in (search.status, search.category) if name]
    return [_log.id.between(first_id, last_id), *equalities, *classes]


def page(reader: Reader, search: Search, limit: int, *, newest_first: bool) -> tuple[list[Stored], bool]:
    """Up to `limit` records, fewer if they are long, and whether more follow."""
    order = _log.id.desc() if newest_first else _log.id.asc()
    sizes = reader.rows(
        select(_log.id, _log.text_length).where(*conditions(reader, search)).order_by(order).limit(limit + 1)
    )
    lengths_before = accumulate((size.text_length for size in sizes), initial=0)
    fitting = takewhile(lambda pair: pair[1] < _PAGE_CHARACTERS, zip(sizes[:limit], lengths_before, strict=False))
    ids = [size.id for size, _ in fitting]
    columns = query_log.c[("id", "hash", "created_at", *Entry._fields)]
    rows: Any = reader.rows(select(*columns).where(_log.id.in_(ids)).order_by(order)) if ids else []
    return [Stored(row[0], row[1], row[2], Entry(*row[3:])) for row in rows], len(sizes) > len(ids)


def pages(reader: Reader, search: Search) -> Iterator[list[Stored]]:
    """Every match, oldest first, in constant memory and with no long transaction."""
    more = True
    while more:
        records, more = page(reader, search, 500, newest_first=False)
        if not records:
            return
        yield records
        search = replace(search, first_id=records[-1].id + 1)
