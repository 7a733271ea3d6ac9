"""Secrets that stand for a user: API tokens, browser sessions and single-use links.

Only a digest is kept. A secret has 256 random bits, so a slow hash would add nothing.
"""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal, get_args

from sqlalchemy import bindparam, delete, insert, select

from bayeshall.store.database import Reader, Transaction
from bayeshall.store.tables import credentials, now, users
from bayeshall.store.users import User

Kind = Literal["token", "session", "invitation", "welcome"]
KINDS: tuple[Kind, ...] = get_args(Kind)

# Lets a secret scanner, or a person, recognise a leaked one.
_PREFIX = "bh_"


@dataclass(frozen=True, slots=True)
class Credential:
    id: int
    name: str
    hint: str
    created_at: datetime


_SHOWN = credentials.c["id", "name", "hint", "created_at"]
_HOLDER = (
    select(users)
    .join(credentials)
    .where(credentials.c.digest == bindparam("digest"), credentials.c.kind == bindparam("kind"))
    .where(credentials.c.expires_at.is_(None) | (credentials.c.expires_at > bindparam("now")))
    .where(users.c.status == "active")
)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue(
    transaction: Transaction, user_id: int, kind: Kind, *, name: str = "", lifetime: timedelta | None = None
) -> tuple[Credential, str]:
    secret = _PREFIX + secrets.token_urlsafe(32)
    transaction.execute(delete(credentials).where(credentials.c.user_id == user_id, credentials.c.expires_at < now()))
    values = {"user_id": user_id, "kind": kind, "digest": digest(secret), "name": name, "hint": secret[:7]}
    expires_at = now() + lifetime if lifetime else None
    rows = transaction.rows(insert(credentials).returning(*_SHOWN), **values, created_at=now(), expires_at=expires_at)
    return Credential(*rows[0]), secret


def holder(reader: Reader, kind: Kind, secret: str) -> User | None:
    return next((User(*row) for row in reader.rows(_HOLDER, digest=digest(secret), kind=kind, now=now())), None)


def tokens_of(reader: Reader, user_id: int) -> list[Credential]:
    statement = select(*_SHOWN).where(credentials.c.user_id == user_id, credentials.c.kind == "token")
    return [Credential(*row) for row in reader.rows(statement.order_by(credentials.c.id))]


def revoke_token(transaction: Transaction, user_id: int, token_id: int) -> bool:
    theirs = (credentials.c.user_id == user_id) & (credentials.c.kind == "token") & (credentials.c.id == token_id)
    return transaction.execute(delete(credentials).where(theirs)).rowcount > 0


def revoke_secret(transaction: Transaction, secret: str) -> None:
    transaction.execute(delete(credentials).where(credentials.c.digest == digest(secret)))


def revoke_all(transaction: Transaction, user_id: int, *kinds: Kind) -> None:
    transaction.execute(delete(credentials).where(credentials.c.user_id == user_id, credentials.c.kind.in_(kinds)))
