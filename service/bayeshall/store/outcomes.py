"""Never saying "nothing was saved" of a request that saved something.

A client sends a request again after a plain 503 or a 429. That is safe only until the request's first commit, and
much can fail after it: the next slice of a batch, a read for the reply, a background process. So whatever commits
a user's work calls `note_commit`, and each request runs inside `watching_commits`, which corrects later failures.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from ctypes import c_bool

from bayeshall.errors import TooManyRequests, Unavailable

_committed: ContextVar[c_bool] = ContextVar("committed")


def note_commit() -> None:
    if (committed := _committed.get(None)) is not None:
        committed.value = True


def may_have_committed() -> bool:
    return _committed.get(c_bool()).value


@contextmanager
def watching_commits(committed: c_bool | None = None) -> Iterator[None]:
    """`committed` may be in shared memory, where it can still be read after this process has been killed."""
    token = _committed.set(c_bool() if committed is None else committed)
    try:
        yield
    except (Unavailable, TooManyRequests) as error:
        # With an id, what was committed is the record of this very refusal.
        if may_have_committed() and not error.extra.keys() & {"id", "outcome_unknown"}:
            raise outcome_unknown("The server failed before it had finished.") from error
        raise
    finally:
        _committed.reset(token)


def outcome_unknown(cause: str) -> Unavailable:
    detail = f"{cause} Your request may have been saved: look before you send it again."
    return Unavailable(detail, retry_after=2, outcome_unknown=True)
