"""Counters that all workers share: so much of something in a window that opens at its first use."""

import math
import time
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import delete

from bayeshall.errors import TooManyRequests
from bayeshall.store.database import Database, Transaction
from bayeshall.store.tables import allowances

_OVERWRITE = "ON CONFLICT (name) DO UPDATE SET used = excluded.used, resets_at = excluded.resets_at"


class Window(NamedTuple):
    used: int
    resets_at: float


class Charge(NamedTuple):
    name: str
    amount: int
    limit: int
    seconds: int
    rule: str
    setting: str

    def added_to(self, window: Window | None) -> Window:
        """The window once this charge is paid. Raises TooManyRequests if it does not fit."""
        moment = time.time()
        if window is None or window.resets_at <= moment:
            window = Window(0, moment + self.seconds)
        if window.used + self.amount > self.limit:
            wait = math.ceil(window.resets_at - moment)
            advice = (
                "This is more than that by itself: split it."
                if self.amount > self.limit
                else f"Try again in {wait:,} s."
            )
            raise TooManyRequests(f"{self.rule} {advice}", retry_after=wait, limit=self.setting, allowance=self.limit)
        return Window(window.used + self.amount, window.resets_at)


class Ledger:
    """Some windows, read once under the log's lock, charged in memory and written back together."""

    def __init__(self, transaction: Transaction, names: Collection[str]) -> None:
        rows = transaction.rows_by_key(allowances, names) if names else []
        self.windows = {name: Window(used, resets_at) for name, used, resets_at in rows}
        self._paid: dict[str, Window] = {}

    def pay(self, charges: Sequence[Charge]) -> None:
        """All of them or none."""
        paid = {charge.name: charge.added_to(self.windows.get(charge.name)) for charge in charges}
        self.windows |= paid
        self._paid |= paid

    def save(self, transaction: Transaction) -> None:
        if self._paid:
            transaction.insert_many(allowances, [(name, *window) for name, window in self._paid.items()], _OVERWRITE)


def require(database: Database, charges: Sequence[Charge]) -> None:
    """Refuses before long work what would be refused after it. Charges nothing."""
    with database.snapshot() as snapshot:
        Ledger(snapshot, [charge.name for charge in charges]).pay(charges)


def pay(transaction: Transaction, charges: Sequence[Charge]) -> None:
    ledger = Ledger(transaction, [charge.name for charge in charges])
    ledger.pay(charges)
    ledger.save(transaction)


def forget(transaction: Transaction, name: str) -> None:
    transaction.execute(delete(allowances).where(allowances.c.name == name))


def forget_closed(transaction: Transaction) -> None:
    """So that made-up usernames leave nothing behind."""
    transaction.execute(delete(allowances).where(allowances.c.resets_at < time.time()))
