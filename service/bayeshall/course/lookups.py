"""Remembered answers to "whose token is this?" and "which version is this ref?".

Whatever could alter such an answer is recorded in the log by the same transaction. So one small read, of the
newest change's id, proves that all of them still hold, and a revocation holds at once on every worker.
"""

import threading
import time
from typing import NamedTuple

from bayeshall.store import credentials, log, networks
from bayeshall.store.database import Database
from bayeshall.store.networks import Version
from bayeshall.store.users import User

# Bounds the memory, and how long an edit made by hand in the database goes unseen.
_LIFETIME_SECONDS = 60


class _Memo(NamedTuple):
    as_of: int
    expires_at: float
    holders: dict[str, User]
    versions: dict[tuple[str, str, int | None], Version]


class Lookups:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._memo = _Memo(0, 0, {}, {})
        self._renewing = threading.Lock()

    @property
    def as_of(self) -> int:
        """What is remembered holds for as long as this is the id of the newest change."""
        return self._memo.as_of

    def refresh(self) -> None:
        """To be called before the first lookup of each request."""
        if log.last_change_id(self._database) != self._memo.as_of or time.monotonic() > self._memo.expires_at:
            # One thread at a time, so that an older memo never replaces a newer one.
            with self._renewing:
                self._memo = self._renewed(self._memo)

    def _renewed(self, old: _Memo) -> _Memo:
        newest = log.last_change_id(self._database)
        if time.monotonic() > old.expires_at or newest < old.as_of:
            return _Memo(newest, time.monotonic() + _LIFETIME_SECONDS, {}, {})
        if newest == old.as_of:
            return old
        # Networks change all day long, and that says nothing about tokens.
        tokens_hold = all(kind.startswith("network.") for kind in log.kinds_of_change_after(self._database, old.as_of))
        return _Memo(newest, old.expires_at, old.holders if tokens_hold else {}, {})

    def remembered_holder(self, token: str) -> User | None:
        memo = self._memo
        return memo.holders.get(token) if time.monotonic() <= memo.expires_at else None

    def holder(self, token: str) -> User | None:
        known = self._memo.holders
        if token not in known and (found := credentials.holder(self._database, "token", token)):
            known[token] = found
        return known.get(token)

    def version(self, owner: str, name: str, number: int | None) -> Version | None:
        known, key = self._memo.versions, (owner, name, number)
        if key not in known and (found := networks.find(self._database, *key)):
            known[key] = found
        return known.get(key)
