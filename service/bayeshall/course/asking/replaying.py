"""Asking a recorded query again, and telling whether the answer is the same."""

import json
import math
from typing import Any, NamedTuple

from bayeshall import queries
from bayeshall.course import quotas
from bayeshall.course.access import Actor
from bayeshall.course.asking.answering import Answerer
from bayeshall.course.asking.reading import SORTS, pinned_by
from bayeshall.course.assignments import closed_book
from bayeshall.course.course import Course
from bayeshall.course.log import audit, records
from bayeshall.course.work import placement
from bayeshall.errors import InvalidRequest, NotFound
from bayeshall.store import allowances
from bayeshall.store.log import Entry, Receipt
from bayeshall.store.networks import Version

# Another machine's BLAS, or a later release's elimination order, may round the last digits otherwise.
_TOLERANCE = 1e-9


class Replay(NamedTuple):
    receipt: Receipt
    matches: bool
    entry: Entry


def replay(course: Course, actor: Actor, record_id: int) -> Replay:
    """Asks a recorded query again, of the versions and data that it read. The replay has a record of its own."""
    course.log_writer.precheck(quotas.for_queries(course.settings, actor, 1))
    entry, matches = placement.run(course, actor, placement.Work(), _answer_again, record_id)
    entry = entry._replace(replay_of=record_id)
    [receipt] = course.log_writer.commit([entry], quotas.for_queries(course.settings, actor, 1, [entry]))
    return Replay(receipt, matches, entry)


def _answer_again(course: Course, actor: Actor, record_id: int) -> tuple[Entry, bool]:
    """The new entry, and whether it matches the old."""
    then = audit.stored(course, actor, record_id).entry
    if not records.is_replayable(then):
        raise InvalidRequest(f"Record {record_id} cannot be replayed: it holds no query that reached a network.")
    allowances.require(course.database, quotas.for_queries(course.settings, actor, 1, [then]))
    placement.declare(course, actor, placement.Work(parsed_bytes=then.text_length))
    reached = pinned_by(course, then)
    if then.status == "error" and not all(SORTS[type(one)].may_query(actor, one) for one in reached):
        # An answer that was given is theirs already, but a refused query might now get one.
        raise NotFound("This query was refused, and you may no longer see its network or its data.")
    for one in reached:
        if then.status == "error" and isinstance(one, Version):
            closed_book.require_open(course, actor, one)
    raw = json.loads(records.shown_request(course.database, then))
    if then.status == "ok":
        raw = queries.kind_of(raw).for_replay(raw, json.loads(then.result))
    now = Answerer(course, actor).answer(reached[0].ref, raw, reached)
    if "error" in (then.status, now.status):
        return now, then.error_code == now.error_code
    return now, then.result == now.result or _agree(json.loads(then.result), json.loads(now.result))


def _agree(then: Any, now: Any, key: str = "") -> bool:
    """A later release may add members to a result, and may explain the same answer in other words."""
    if isinstance(then, dict) and isinstance(now, dict):
        ignored = [] if key else ["explanation"]
        # Cells often share the largest deviation, and then float noise chooses the witness.
        if "max_deviation" in then and _are_different_cells(then.get("witness"), now.get("witness")):
            ignored.append("witness")
        compared = (name for name in then if name not in ignored and not name.endswith("_latex"))
        return all(name in now and _agree(then[name], now[name], name) for name in compared)
    if isinstance(then, list) and isinstance(now, list):
        return len(then) == len(now) and all(_agree(a, b, key) for a, b in zip(then, now, strict=True))
    if isinstance(then, float) and isinstance(now, float):
        # These two are differences of nearly equal numbers, so near zero they are only rounding.
        floor = 1e-11 if key.startswith("log_") or key == "max_deviation" else 0
        return math.isclose(then, now, rel_tol=_TOLERANCE, abs_tol=floor)
    return bool(then == now)


def _are_different_cells(then: Any, now: Any) -> bool:
    return bool(then and now) and any(then[side] != now[side] for side in ("x", "y", "given"))
