"""One JSON line and a few metrics for each request.

A line names the route's pattern and the user's id, never the path or a header: invitation links
hold secrets, and a person must stay anonymous once anonymised.
"""

import functools
import json
import logging
import os
import sys
import threading
import time
from collections import Counter as Tally
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from operator import attrgetter
from wsgiref.types import WSGIEnvironment

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector
from pydantic_core import to_json

from bayeshall.server.http.context import USER_ID_KEY
from bayeshall.store.log import Entry

REQUEST_ID_KEY, STARTED_KEY = "bayeshall.request_id", "bayeshall.started"
_REPORT_SECONDS = 0.1
# Workers share one pipe, which keeps a write whole only up to 4 KiB.
_LINES_A_WRITE = 12

_requests = Counter("bayeshall_requests", "HTTP requests.", ["method", "route", "status"])
_seconds = Histogram("bayeshall_request_seconds", "Time to the start of the reply.", ["route"])
_queries = Counter("bayeshall_queries", "Queries recorded in the log.", ["kind", "status"])
# Bounded, in case nobody reads the server's output.
_unreported: deque[tuple[float, str, str, str, int, int | None, float]] = deque(maxlen=100_000)
_uncounted: deque[tuple[str, str]] = deque(maxlen=100_000)
_counting = threading.Lock()
_LABELS_OF_A_QUERY = attrgetter("kind", "status")


def _line(moment: float, level: str, message: str, facts: dict[str, object]) -> dict[str, object]:
    when = datetime.fromtimestamp(moment, UTC).isoformat(timespec="milliseconds")
    return {"time": when, "level": level, "message": message, **facts}


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        traceback = {"traceback": self.formatException(record.exc_info)} if record.exc_info else {}
        facts = getattr(record, "facts", {}) | traceback
        return json.dumps(_line(record.created, record.levelname.lower(), record.getMessage(), facts))


LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": JsonLines}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json", "stream": "ext://sys.stderr"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"_granian": {}, "granian.access": {}},
}


def note_request(environ: WSGIEnvironment, route: str, status: int) -> None:
    """Only queues it: a write for each request would be a tenth of a light query."""
    seconds, user_id = time.perf_counter() - environ[STARTED_KEY], environ.get(USER_ID_KEY)
    _unreported.append(
        (time.time(), environ[REQUEST_ID_KEY], environ["REQUEST_METHOD"], route, status, user_id, seconds)
    )


def keep_reporting() -> None:
    """Until the process ends, and once more then."""
    while threading.main_thread().is_alive():
        time.sleep(_REPORT_SECONDS)
        _report()
    _report()


def _report() -> None:
    _count_queued()
    counts: Tally[tuple[str, str, int]] = Tally()
    histogram_of, lines = functools.cache(_seconds.labels), []
    for _ in range(len(_unreported)):
        moment, request_id, method, route, status, user_id, seconds = _unreported.popleft()
        # A method comes from the client, so it is a label only on a real route.
        counts[route and method, route, status] += 1
        histogram_of(route).observe(seconds)
        facts = {
            "request_id": request_id,
            "method": method,
            "route": route,
            "status": status,
            "user_id": user_id,
            "ms": round(seconds * 1000, 1),
        }
        lines.append(to_json(_line(moment, "info", "request", facts)).decode() + "\n")
    for labels, count in counts.items():
        _requests.labels(*labels).inc(count)
    with suppress(OSError):
        for start in range(0, len(lines), _LINES_A_WRITE):
            sys.stderr.write("".join(lines[start : start + _LINES_A_WRITE]))


def count_queries(entries: Sequence[Entry]) -> None:
    """Only queues them: a counter that workers share is a locked write to a file."""
    _uncounted.extend(map(_LABELS_OF_A_QUERY, entries))


def _count_queued() -> None:
    with _counting:
        for labels, count in Tally(_uncounted.popleft() for _ in range(len(_uncounted))).items():
            _queries.labels(*labels).inc(count)


def metrics_text() -> bytes:
    _count_queued()
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
