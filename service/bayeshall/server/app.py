"""The Flask application: the API and the pages, with what every request and reply has in common."""

import logging
import random
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from wsgiref.types import InputStream, StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from bayeshall.course.course import Course
from bayeshall.course.work.concurrency import ConcurrencyLimit
from bayeshall.course.work.spool import MOST_IN_MEMORY
from bayeshall.errors import BayeshallError, HttpRefusal
from bayeshall.queries.titles import for_a_page
from bayeshall.server import api, monitoring, web
from bayeshall.server.api import express
from bayeshall.server.http import bodies
from bayeshall.server.http.replies import JSON, problem_reply, text_reply
from bayeshall.server.http.streaming import streamed_if_large

logger = logging.getLogger(__name__)

_SECURITY_HEADERS = [
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self';"
        " form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "same-origin"),
]
_NO_CACHING = ("Cache-Control", "no-store")
_MOST_DISCARDED_MEBIBYTES = 512
_discarding = ConcurrencyLimit("refused uploads", each=4, total=4)


class App(Flask):
    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ[monitoring.STARTED_KEY] = time.perf_counter()
        request_id = environ[monitoring.REQUEST_ID_KEY] = f"{random.getrandbits(64):016x}"
        common = [*_SECURITY_HEADERS, ("X-Request-Id", request_id)]
        if not (ask := express.handler(self.extensions["course"], environ)):
            return _sent(self.wsgi_app, environ, start_response, common)
        try:
            status, text, entries = ask()
        except Exception as error:
            with self.request_context(environ):
                return _sent(_note_reply(_error_reply(error)), environ, start_response, common)
        monitoring.count_queries(entries)
        monitoring.note_request(environ, express.ROUTE, status)
        if status == 200 and len(text) <= MOST_IN_MEMORY:
            start_response("200 OK", [("Content-Type", JSON), _NO_CACHING, *common])
            return [text.encode()]
        reply = streamed_if_large(self.extensions["course"], environ, text_reply(text, status))
        return _sent(reply, environ, start_response, common)

    def dispatch_request(self) -> Response:
        reply = self.make_response(super().dispatch_request())
        return streamed_if_large(self.extensions["course"], request.environ, reply)


def _sent(
    reply: WSGIApplication, environ: WSGIEnvironment, start_response: StartResponse, common: list[tuple[str, str]]
) -> Iterable[bytes]:
    """With the headers that all replies have in `common`."""
    streamed = refused = False

    def start(status: str, headers: list[tuple[str, str]], *_: object) -> object:
        nonlocal streamed, refused
        present = dict(headers)
        streamed, refused = int(present.get("Content-Length", sys.maxsize)) > MOST_IN_MEMORY, status >= "400"
        caching = [] if "Cache-Control" in present else [_NO_CACHING]
        return start_response(status, [*headers, *caching, *common])

    body = reply(environ, start)  # type: ignore[arg-type]
    if streamed:
        return body
    # The server sends a list in one piece, which is much quicker than a stream.
    try:
        pieces = list(body)
    finally:
        getattr(body, "close", lambda: None)()
    if refused and bodies.is_large(environ):
        return _then_discard(pieces, environ["wsgi.input"])
    return pieces


def _then_discard(reply: list[bytes], unread: InputStream) -> Iterator[bytes]:
    """Many clients send all of an upload before they read, and would see a broken pipe in place of the refusal."""
    yield from reply
    with suppress(BayeshallError, OSError), _discarding.hold(None):
        for _ in range(_MOST_DISCARDED_MEBIBYTES):
            if not unread.read(2**20):
                return


def create_app(course: Course) -> Flask:
    app = App("bayeshall", static_folder=None)
    app.extensions["course"] = course
    app.url_map.merge_slashes = False
    app.secret_key = course.settings.cookie_key()
    app.after_request(_note_reply)
    app.register_error_handler(Exception, _error_reply)
    api.install(app)
    web.install(app, course.settings)
    return app


def _note_reply(reply: Response) -> Response:
    monitoring.note_request(request.environ, request.url_rule.rule if request.url_rule else "", reply.status_code)
    return reply


def _error_reply(raised: Exception) -> Response:
    if isinstance(raised, BayeshallError):
        error = raised
    elif isinstance(raised, HTTPException):
        error = HttpRefusal(raised.code or 500, raised.description or raised.name)
    else:
        request_id = request.environ[monitoring.REQUEST_ID_KEY]
        logger.error("Unexpected error", exc_info=raised, extra={"facts": {"request_id": request_id}})
        detail = f"Something went wrong in the server. Its log has the details under {request_id}."
        error = BayeshallError(detail, outcome_unknown=True)
    for_a_program = request.path.startswith(("/api/", "/healthz"))
    # Only the pages' own scripts send this header.
    if not for_a_program or "X-CSRFToken" in request.headers:
        error = for_a_page(error, request.endpoint)
    reply = problem_reply(error) if for_a_program else web.error_page(error)
    if "retry_after" in error.extra:
        reply.headers["Retry-After"] = str(error.extra["retry_after"])
    if isinstance(raised, MethodNotAllowed):
        reply.headers["Allow"] = ", ".join(sorted(raised.valid_methods or ()))
    return reply
