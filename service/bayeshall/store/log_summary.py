"""Counting the log's queries."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import Text, case, cast, func, select

from bayeshall.store.database import Reader
from bayeshall.store.log_search import Search, conditions
from bayeshall.store.tables import query_log

Grouping = Literal["user_id", "network", "kind", "day", "error_code"]


@dataclass(frozen=True, slots=True)
class Tally:
    key: str
    queries: int
    errors: int
    last_at: datetime


def tallies(reader: Reader, search: Search, by: Grouping) -> list[Tally]:
    log = query_log.c
    # Both databases hold and show times in UTC.
    key: Any = func.date(log.created_at) if by == "day" else log[by]
    statement = (
        select(cast(key, Text), func.count(), func.count(case((log.status == "error", 1))), func.max(log.created_at))
        .where(*conditions(reader, replace(search, category="query")), key.is_not(None))
        .group_by(key)
    )
    return [Tally(*row) for row in reader.rows(statement)]
