"""Group commit: the requests that arrive during one commit share the next."""

import queue
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import islice

from bayeshall.errors import TooManyRequests
from bayeshall.store import log
from bayeshall.store.allowances import Charge, Ledger, Window
from bayeshall.store.database import Database
from bayeshall.store.log import Entry, Receipt


@dataclass(slots=True)
class _Submission:
    entries: Sequence[Entry]
    charges: Sequence[Charge]
    outcome: "Future[list[Receipt]]" = field(default_factory=Future)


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
            charge.added_to(self._windows_seen.get(charge.name))

    def commit(self, entries: Sequence[Entry], charges: Sequence[Charge]) -> list[Receipt]:
        """Returns once the records are durable and the charges paid. Otherwise raises, with neither done."""
        submission = _Submission(entries, charges)
        self._waiting.put(submission)
        return submission.outcome.result()

    def close(self) -> None:
        self._waiting.put(None)
        self._thread.join()

    def _run(self) -> None:
        while True:
            taken = [self._waiting.get()]
            taken += [self._waiting.get() for _ in range(self._waiting.qsize())]
            group = [submission for submission in taken if submission]
            try:
                if group:
                    self._commit_group(group)
            except Exception as error:
                for submission in group:
                    if not submission.outcome.done():
                        submission.outcome.set_exception(error)
            if len(group) < len(taken):
                return

    def _commit_group(self, group: list[_Submission]) -> None:
        paid = []
        with self._database.write() as transaction:
            ledger = Ledger(transaction, {charge.name for submission in group for charge in submission.charges})
            for submission in group:
                try:
                    ledger.pay(submission.charges)
                    paid.append(submission)
                except TooManyRequests as refusal:
                    submission.outcome.set_exception(refusal)
            receipts = iter(log.append(transaction, [entry for submission in paid for entry in submission.entries]))
            ledger.save(transaction)
        self._windows_seen |= ledger.windows
        for submission in paid:
            submission.outcome.set_result(list(islice(receipts, len(submission.entries))))
