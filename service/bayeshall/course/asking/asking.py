"""The one path of every query: compute outside any transaction, commit the record, and only then reply."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from bayeshall.course import quotas, refs
from bayeshall.course.access import Actor
from bayeshall.course.asking.answering import Answerer, Answers, answer_body, excerpt, is_asked_on_opening
from bayeshall.course.course import Course
from bayeshall.course.work import placement
from bayeshall.course.work.placement import Work
from bayeshall.errors import BayeshallError, InvalidRequest, Overloaded, QuotaExceeded, TooManyRequests, Unavailable
from bayeshall.queries import KINDS
from bayeshall.store import footprint
from bayeshall.store.log import Entry, Receipt
from bayeshall.store.log_writer import Outdated, Pending

_SLICE_RECORDS, _SLICE_CHARACTERS = 25, 2**18
_LONGEST_OPENING = 200


class Reply(NamedTuple):
    """JSON text, ready to send: the result in it is the very text that was logged."""

    status: int
    text: str
    entries: Sequence[Entry]


def ask(
    course: Course,
    identify: Callable[[], Actor],
    ref: str,
    read_body: Callable[[], bytes],
    *,
    batch: bool = False,
    automatic: bool = False,
    brief: bool = False,
) -> Reply:
    """Answers or refuses a query or a batch. The body is read in here, so that even an unreadable one has its record.

    To save a read, this and `identify` go by the tokens and networks that the worker remembers, and the commit checks
    that they still hold. `automatic` is a page's claim that it asked by itself. A `brief` reply has empty results.
    """
    as_of, actor = course.lookups.as_of(), identify()
    request = _Request(course, actor, as_of, ref, batch, automatic, brief)
    try:
        request.body = read_body()
    except BayeshallError as error:
        request.fault = error
    try:
        return request.answer_and_record()
    except Outdated:
        # Nothing has been recorded, and no heavy work done.
        course.lookups.refresh()
        request.actor, request.as_of = identify(), None
        return request.answer_and_record()


@dataclass(slots=True)
class _Request:
    course: Course
    actor: Actor
    # None once the caches have been checked.
    as_of: int | None
    ref: str
    batch: bool
    automatic: bool
    brief: bool
    body: bytes = b""
    # Why the body could not be read.
    fault: BayeshallError | None = None
    answers: Answers = field(init=False)

    def answer_and_record(self) -> Reply:
        course, actor = self.course, self.actor
        try:
            course.log_writer.precheck(course.least_for_a_query(actor))
            course.runners.start(partial(self._answer_and_submit, pending := Pending()))
            receipts, entries = pending.receipts(), self.answers.entries
            self.as_of = None
            while len(receipts) < len(entries):
                receipts += course.log_writer.commit(_slice(entries, len(receipts)))
            return _reply(self.ref, self.answers, receipts, self.brief)
        except (TooManyRequests, Overloaded, QuotaExceeded) as error:
            course.misfits.note(actor, error)
            self._check_caches()
            with suppress(TooManyRequests, QuotaExceeded):
                error.extra |= self._record_turning_away(error)._asdict()
            raise

    def _answer_and_submit(self, pending: Pending) -> None:
        """On a runner. The request's own thread sleeps on until the first slice, which pays for all, is committed."""
        try:
            self.answers = self._answers()
            entries = self.answers.entries
            charges = quotas.for_queries(self.course.settings, self.actor, len(entries), entries)
            self.course.log_writer.submit(_slice(entries, 0), charges, self.as_of, pending)
        except BaseException as error:
            pending.settle(error)

    def _record_turning_away(self, error: BayeshallError) -> Receipt:
        course, charges = self.course, quotas.for_recording_a_turn_away(self.actor)
        course.log_writer.precheck(charges)
        entries = [self._refusal(error)]
        size = footprint.of_records(entries)
        charges += quotas.for_a_small_record(course.database, course.settings, self.actor, "refusal", size)
        course.log_writer.precheck(charges)
        return course.log_writer.commit(entries, charges)[0]

    def _answers(self) -> Answers:
        work, asked = Work(parsed_bytes=len(self.body)), (self.ref, self.body, self.batch)
        try:
            if self.fault:
                raise self.fault
            answers = placement.run(
                self.course, self.actor, work, answer_body, *asked, before_queueing=self._before_queueing
            )
        except (Unavailable, TooManyRequests, QuotaExceeded):
            raise
        except BayeshallError as error:
            return Answers([self._refusal(error)])
        if self.automatic:
            answers.entries[:] = [entry._replace(automatic=_may_be_automatic(entry)) for entry in answers.entries]
        return answers

    def _refusal(self, error: BayeshallError) -> Entry:
        return Answerer(self.course, self.actor).refusal(self.ref, excerpt(self.body), error)

    def _before_queueing(self) -> None:
        self._check_caches()
        self.course.misfits.require_room(self.actor)

    def _check_caches(self) -> None:
        """In place of the commit's check, where that would come too late."""
        self.course.lookups.refresh()
        if self.as_of not in (None, self.course.lookups.as_of()):
            raise Outdated
        self.as_of = None


def _may_be_automatic(entry: Entry) -> bool:
    """Anyone can forge the claim, so it holds only for what opening the network would have shown them anyway."""
    if entry.version_id is None or len(entry.request) > _LONGEST_OPENING or entry.error_code == InvalidRequest.code:
        return False
    return entry.kind in KINDS and is_asked_on_opening(json.loads(entry.request))


def _slice(entries: list[Entry], start: int) -> list[Entry]:
    """A long batch goes in slices, between which other people's records are committed."""
    some, length = entries[start : start + _SLICE_RECORDS], 0
    for count, entry in enumerate(some[:-1], 1):
        length += entry.text_length
        if length > _SLICE_CHARACTERS:
            return some[:count]
    return some


def _reply(ref: str, answers: Answers, receipts: list[Receipt], brief: bool) -> Reply:
    # Only an answer shows it, and the ref of a network that was found needs no escaping.
    shown_ref = "/".join(refs.parts_of(ref) or ())
    records = zip(receipts, answers.entries, strict=True)
    texts = [_reply_text(receipt, entry, shown_ref, brief) for receipt, entry in records]
    if answers.itemised:
        return Reply(200, f'{{"results":[{",".join(texts)}]}}', answers.entries)
    entry = answers.entries[0]
    return Reply(200 if entry.status == "ok" else json.loads(entry.result)["status"], texts[0], answers.entries)


def _reply_text(receipt: Receipt, entry: Entry, ref: str, brief: bool) -> str:
    opening = f'{{"id":{receipt.id},"hash":"{receipt.hash}",'
    if entry.status == "error":
        return opening + entry.result[1:]
    about = f'"network":"{ref}","version":{entry.version},"kind":"{entry.kind}"'
    return f'{opening}{about},"elapsed_ms":{entry.elapsed_us / 1000},"result":{"{}" if brief else entry.result}}}'
