"""One JSON line and a few metrics for each request.

A line names the route's pattern and the user's id, never the path or a header: invitation links
hold secrets, and a person must stay anonymous once anonymised.
"""

import functools
import json
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from bayeshall.store.log import Entry

_requests = Counter("bayeshall_requests", "HTTP requests.", ["method", "route", "status"])
_seconds = Histogram("bayeshall_request_seconds", "Time to the start of the reply.", ["route"])
_queries = Counter("bayeshall_queries", "Queries recorded in the log.", ["kind", "status"])


def _line(level: str, message: str, facts: dict[str, object]) -> str:
    moment = datetime.now(UTC).isoformat(timespec="milliseconds")
    return json.dumps({"time": moment, "level": level, "message": message, **facts})


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        traceback = {"traceback": self.formatException(record.exc_info)} if record.exc_info else {}
        return _line(record.levelname.lower(), record.getMessage(), getattr(record, "facts", {}) | traceback)


LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": JsonLines}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json", "stream": "ext://sys.stderr"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"_granian": {}, "granian.access": {}},
}


def note_request(request_id: str, method: str, route: str, status: int, seconds: float, user_id: int | None) -> None:
    count, time = _request_metrics(method if route else "", route, status)
    count.inc()
    time.observe(seconds)
    facts = {"request_id": request_id, "method": method, "route": route, "status": status, "user_id": user_id}
    # Written directly: going through `logging` would be a tenth of a light query.
    with suppress(OSError):
        sys.stderr.write(_line("info", "request", facts | {"ms": round(seconds * 1000, 1)}) + "\n")


def count_queries(entries: Sequence[Entry]) -> None:
    for entry in entries:
        _query_count(entry.kind, entry.status).inc()


@functools.cache
def _request_metrics(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
    return _requests.labels(method, route, status), _seconds.labels(route)


_query_count = functools.cache(_queries.labels)


def metrics_text() -> bytes:
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
