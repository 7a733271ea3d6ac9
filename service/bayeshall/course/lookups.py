"""Remembered answers to "whose token is this?" and "which version is this ref?".

Whatever could alter such an answer is recorded in the log by the same transaction. So one small read, of the
newest change's id, proves that all of them still hold, and a revocation holds at once on every worker.
"""

import itertools
import threading
import time
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

from bayeshall.store import log
from bayeshall.store.database import Database, unavailable

T = TypeVar("T")

# Bounds the memory, and how long an edit made by hand in the database goes unseen.
_LIFETIME_SECONDS = 60


class _Memo(NamedTuple):
    last_change_id: int
    expires_at: float
    answers: dict[Hashable, Any]


class Lookups:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._memo = _Memo(-1, 0, {})
        self._reading = threading.Lock()
        self._ticks = itertools.count()
        self._read_at = -1
        self._is_sound = False

    def refresh(self) -> None:
        """To be called before the first `get` of each request. Any read that began after this call will do."""
        called_at = next(self._ticks)
        with self._reading:
            if self._read_at < called_at:
                self._read_at = next(self._ticks)
                self._is_sound = False
                last_change_id = log.last_change_id(self._database)
                if last_change_id != self._memo.last_change_id or time.monotonic() > self._memo.expires_at:
                    self._memo = _Memo(last_change_id, time.monotonic() + _LIFETIME_SECONDS, {})
                self._is_sound = True
            if not self._is_sound:
                raise unavailable()

    def get(self, find: Callable[..., T | None], *arguments: Hashable) -> T | None:
        answers = self._memo.answers
        found: T | None = answers.get((find, arguments))
        if found is None and (found := find(self._database, *arguments)) is not None:
            answers[find, arguments] = found
        return found
