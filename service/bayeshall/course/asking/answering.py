"""From the text of a query or a batch to the log entries that hold the answers. Nothing is committed here."""

import hashlib
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic import Field

from bayeshall import queries
from bayeshall.bayes.network import Network
from bayeshall.course import quotas, refs
from bayeshall.course.access import Actor
from bayeshall.course.asking.reading import SORTS, Readable, find_version
from bayeshall.course.course import Course
from bayeshall.course.work import placement
from bayeshall.course.work.placement import UNBOUNDED, Work
from bayeshall.errors import BayeshallError, TooExpensive, TooLarge, TooManyRequests, Unavailable
from bayeshall.limits import MAX_VERSION, Bill
from bayeshall.queries.kind import Priced
from bayeshall.store import allowances
from bayeshall.store.log import Entry
from bayeshall.store.networks import Version
from bayeshall.text.json import json_text, parse_json
from bayeshall.text.validation import Strict, validated

MAX_BATCH_QUERIES = 1_000
# Each is committed under the log's lock, where everyone else waits for it.
MAX_REQUEST_BYTES = 8 * 2**20
MAX_BATCH_CHARACTERS = 32 * 2**20
# A refused request is kept whole up to this length, and past it as an excerpt and a digest.
_LONGEST_REFUSED_REQUEST = 2**18
_EXCERPT_LENGTH = 2_000
_OWNER_IN_A_REF = re.compile(rf'("(?:{"|".join(queries.ref_fields())})"\s*:\s*")[^"/]*')


class Batch(Strict):
    queries: list[Any] = Field(max_length=MAX_BATCH_QUERIES)


class Answers(NamedTuple):
    entries: list[Entry]
    # False when one entry answers or refuses the request as a whole.
    itemised: bool = False


class _BatchUsedUp(Exception):
    """Not TooExpensive, to which a kind may give a lesser answer: in another batch the query gets the whole one."""


@dataclass(slots=True)
class Answerer:
    """Answers one request's queries, which share a budget."""

    course: Course
    actor: Actor
    cost: int = 0
    characters: int = 0

    def find(self, ref: str, number: int | None) -> Version:
        return find_version(self.course, self.actor, ref, number)

    def answer(self, ref: str, raw: object, pinned: Sequence[Readable] = ()) -> Entry:
        """A replay gives what was `pinned`: the network, and then `Query.reads`. The query names the rest."""
        started = time.perf_counter_ns()
        reached: list[Any] = list(pinned)
        try:
            reached = reached or [self.find(ref, _version_in(raw))]
            query = queries.parse(raw)
            if query.kind.reads:
                self._find_the_rest(query, reached)
            request = self._logged(raw) if query.kind.reads else json_text(raw)
            if len(request) > MAX_REQUEST_BYTES:
                raise TooLarge(f"Written in ASCII, a query may have {MAX_REQUEST_BYTES:,} bytes at most.")
            entry = Entry(self.actor.id, "query", query.kind.name, request, json_text(self._result(query, reached)))
        except (Unavailable, TooManyRequests):
            raise
        except (BayeshallError, _BatchUsedUp) as cause:
            error = cause if isinstance(cause, BayeshallError) else TooExpensive(str(cause), limit="max_batch_cost")
            if isinstance(error, TooExpensive):
                placement.declare(self.course, self.actor, UNBOUNDED)
            # Planning a query that is then refused takes time too.
            self.cost += time.perf_counter_ns() - started
            entry = self.refusal(ref, raw, error)
        self.characters += entry.text_length
        return refs.pinned(entry, *reached, elapsed_us=(time.perf_counter_ns() - started) // 1000)

    def refusal(self, ref: str, raw: object, error: BayeshallError) -> Entry:
        named = raw.get("kind") if isinstance(raw, dict) else None
        kind = named if isinstance(named, str) and named in queries.KINDS else "unknown"
        # As it was sent, since the length of the logged one tells whether the owner in a ref exists.
        sent = json_text(raw)
        request = self._logged(excerpt(sent.encode()) if len(sent) > _LONGEST_REFUSED_REQUEST else raw)
        network = refs.for_the_log(self.course.database, ref)
        return Entry(self.actor.id, "query", kind, request, json_text(error.problem()), "error", error.code, network)

    def _find_the_rest(self, query: queries.Query, reached: list[Readable]) -> None:
        for field, sort in list(query.reads.items())[len(reached) - 1 :]:
            number = query.fields.get(f"{field}_version")
            reached.append(SORTS[sort].find(self.course, self.actor, query.fields[field], number))

    def _logged(self, raw: Any) -> str:
        for field, ref in queries.refs_in(raw).items():
            raw = raw | {field: refs.for_the_log(self.course.database, ref)}
        return json_text(raw)

    def _result(self, query: queries.Query, reached: Sequence[Any]) -> dict[str, Any]:
        course, actor = self.course, self.actor
        for one in reached:
            placement.declare(course, actor, SORTS[type(one)].work(one, self.cost))
        self._require_budget(0)
        network = course.compiled.get(reached[0])
        # A whole class asks for the same results as it opens a network.
        shared = is_asked_on_opening(query.fields) and reached[0].visibility == "course"
        known = network.derived(_opening_results) if shared else {}
        started = time.perf_counter_ns()
        if (prepared := known.get(query.kind.name)) is None:
            terms = placement.terms(course, actor, network)
            further = zip(query.reads, reached[1:], strict=True) if query.kind.reads else ()
            prepared = query.prepare(terms, {field: SORTS[type(one)].open(course, one) for field, one in further})
        self._require_budget(prepared.price.cost)
        with Bill(prepared.price.cost, self._require_budget) as bill:
            result = prepared.run()
        if shared:
            # It keeps its price, or a batch of these would make a large reply and still count as light.
            known[query.kind.name] = Priced(prepared.price, lambda: result)
        # The clock covers what is in no price: preparing a network for its first question, and a slow machine.
        self.cost += max(bill.cost, time.perf_counter_ns() - started)
        return result

    def _require_budget(self, cost: int) -> None:
        most = self.course.settings.max_batch_cost
        if self.characters > MAX_BATCH_CHARACTERS:
            reason = f"their results pass {MAX_BATCH_CHARACTERS:,} bytes"
        elif self.cost and self.cost + cost > most:
            reason = f"with it their cost passes the limit of {most:,} (BAYESHALL_MAX_BATCH_COST)"
        else:
            return
        raise _BatchUsedUp(f"The queries before this one used up the batch: {reason}. Ask it again in another.")


def is_asked_on_opening(fields: dict[str, Any]) -> bool:
    """Whether a query is one that the workbench asks by itself."""
    if fields["kind"] not in ("structure", "marginals"):
        return False
    return all(name in ("kind", "version") or value in (None, {}) for name, value in fields.items())


def _opening_results(network: Network) -> dict[str, Priced[Any]]:
    return {}


def answer_body(course: Course, actor: Actor, ref: str, body: bytes, batch: bool) -> Answers:
    """Raises if the body as a whole is refused."""
    answerer, raw = Answerer(course, actor), parse_json(body)
    if not batch:
        return Answers([answerer.answer(ref, raw)])
    answerer.find(ref, None)
    asked = validated(Batch, raw).queries
    placement.declare(course, actor, Work(queries=len(asked)))
    allowances.require(course.database, quotas.for_queries(course.settings, actor, len(asked)))
    return Answers([answerer.answer(ref, query) for query in asked], itemised=True)


def excerpt(body: bytes) -> dict[str, object]:
    # The log must hold no username, and here one cannot be swapped for an id.
    text = _OWNER_IN_A_REF.sub(r"\1…", body[:_EXCERPT_LENGTH].decode(errors="replace"))
    return {"excerpt": text, "bytes": len(body), "sha256": hashlib.sha256(body).hexdigest()}


def _version_in(raw: object) -> int | None:
    """Read before the query is checked, so that a hidden network is 404 however wrong the query."""
    number = raw.get("version") if isinstance(raw, dict) else None
    return number if type(number) is int and 0 < number <= MAX_VERSION else None
