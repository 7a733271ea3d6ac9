"""One JSON line and a few metrics for each request.

A line names the route's pattern and the user's id, never the path or a header: invitation links
hold secrets, and a person must stay anonymous once anonymised.
"""

import json
import logging
import os
from collections import Counter as Tally
from collections.abc import Sequence
from datetime import UTC, datetime

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from bayeshall.store.log import Entry

_requests = Counter("bayeshall_requests", "HTTP requests.", ["method", "route", "status"])
_seconds = Histogram("bayeshall_request_seconds", "Time to the start of the reply.", ["route"])
_queries = Counter("bayeshall_queries", "Queries recorded in the log.", ["kind", "status"])

_request_logger = logging.getLogger("bayeshall.requests")


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            **getattr(record, "facts", {}),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line)


LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": JsonLines}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json", "stream": "ext://sys.stderr"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"bayeshall": {"level": "INFO"}, "_granian": {}, "granian.access": {}},
}


def note_request(request_id: str, method: str, route: str, status: int, seconds: float, user_id: int | None) -> None:
    _requests.labels(method if route else "", route, status).inc()
    _seconds.labels(route).observe(seconds)
    facts = {"request_id": request_id, "method": method, "route": route, "status": status, "user_id": user_id}
    _request_logger.info("request", extra={"facts": facts | {"ms": round(seconds * 1000, 1)}})


def count_queries(entries: Sequence[Entry]) -> None:
    for labels, count in Tally((entry.kind, entry.status) for entry in entries).items():
        _queries.labels(*labels).inc(count)


def metrics_text() -> bytes:
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
