"""Group commit: the requests that arrive during one commit share the next."""

import copy
import queue
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from bayeshall.errors import BayeshallError, QuotaExceeded, TooManyRequests
from bayeshall.store import allowances, log
from bayeshall.store.allowances import UNUSED, Charge, Ledger, Window
from bayeshall.store.database import Database
from bayeshall.store.log import Entry, Receipt
from bayeshall.store.outcomes import note_commit


class Outdated(Exception):
    """The answer relied on a cache that a change has since made stale."""


class Pending:
    """The outcome of a commit, for one thread to wait for, at a fraction of the cost of a Future."""

    def __init__(self) -> None:
        self._outcome: queue.SimpleQueue[list[Receipt] | BaseException] = queue.SimpleQueue()
        self.settle = self._outcome.put

    def receipts(self) -> list[Receipt]:
        """Returns once the records are durable and the charges paid. Otherwise raises, with neither done."""
        outcome = self._outcome.get()
        if isinstance(outcome, BaseException):
            try:
                raise outcome
            finally:
                # Or its traceback would be a cycle, and keep a large request in memory.
                del outcome
        note_commit()
        return outcome


@dataclass(slots=True)
class _Submission:
    entries: Sequence[Entry]
    charges: Sequence[Charge]
    as_of: int | None
    pending: Pending


def _for_one_waiter(error: Exception) -> Exception:
    """Threads cannot share one. An unexpected error is wrapped: a copy has no traceback, and making it may fail."""
    return copy.copy(error) if isinstance(error, BayeshallError) else ExceptionGroup("A commit failed.", [error])


class LogWriter:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: queue.SimpleQueue[_Submission | None] = queue.SimpleQueue()
        self._windows_seen: dict[str, Window] = {}
        self._thread = threading.Thread(target=self._run, name="log-writer", daemon=True)
        self._thread.start()

    def precheck(self, charges: Sequence[Charge]) -> None:
        """Refuses, with no work, what is sure to be refused: use within a window only ever grows."""
        for charge in charges:
            if charge.fits(window := self._windows_seen.get(charge.name, UNUSED)):
                continue
            try:
                charge.added_to(window)
            except QuotaExceeded:
                # Staff may have raised the limit since.
                allowances.require(self._database, [charge])

    def submit(self, entries: Sequence[Entry], charges: Sequence[Charge], as_of: int | None, pending: Pending) -> None:
        """With `as_of`, the outcome is Outdated unless that is still the last record to have made a cache stale."""
        self._waiting.put(_Submission(entries, charges, as_of, pending))

    def commit(self, entries: Sequence[Entry], charges: Sequence[Charge] = ()) -> list[Receipt]:
        self.submit(entries, charges, None, pending := Pending())
        return pending.receipts()

    def close(self) -> None:
        self._waiting.put(None)
        self._thread.join()

    def _run(self) -> None:
        while first := self._waiting.get():
            group = [first]
            try:
                outcomes = self._commit_group(group)
            except Exception as error:
                # Those still queued would otherwise each wait out the same failure.
                self._gather(group)
                outcomes = [_for_one_waiter(error) for _ in group]
            for submission, outcome in zip(group, outcomes, strict=True):
                submission.pending.settle(outcome)

    def _gather(self, group: list[_Submission]) -> None:
        for _ in range(self._waiting.qsize()):
            if submission := self._waiting.get():
                group.append(submission)
            else:
                self._waiting.put(None)

    def _commit_group(self, group: list[_Submission]) -> list[list[Receipt] | Exception]:
        entries: list[Entry] = []
        refusals: list[Exception | None] = []
        with self._database.write() as transaction:
            head = log.head_for_a_commit(transaction)
            # As late as can be, so that all who came during the wait for the lock share this commit.
            self._gather(group)
            ledger = Ledger(transaction, {charge.name for submission in group for charge in submission.charges})
            for submission in group:
                try:
                    if submission.as_of not in (None, head.last_invalidation):
                        raise Outdated
                    ledger.pay(submission.charges)
                    entries += submission.entries
                    refusals.append(None)
                except (Outdated, TooManyRequests, QuotaExceeded) as refusal:
                    # Its traceback holds this list, and the cycle would keep the whole group in memory.
                    refusals.append(refusal.with_traceback(None))
            receipts = iter(log.append(transaction, entries, head))
            ledger.save(transaction)
        self._windows_seen |= ledger.windows
        return [no or list(islice(receipts, len(one.entries))) for one, no in zip(group, refusals, strict=True)]
