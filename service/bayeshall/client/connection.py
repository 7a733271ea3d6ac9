"""Sending a request: the address, the token, time-outs, waiting when told to, and refusals as exceptions."""

import json
import logging
import os
import random
import re
import time
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import contextmanager, suppress
from email.utils import parsedate_to_datetime
from http.client import responses
from numbers import Real
from typing import IO, Any, Self
from urllib.parse import urlencode

from urllib3 import BaseHTTPResponse
from urllib3.exceptions import ClosedPoolError, HTTPError, ReadTimeoutError
from urllib3.util import Url, parse_url

from bayeshall import errors
from bayeshall.client.bodies import Body, as_texts, form_body, json_body
from bayeshall.client.route import Route, Unreachable
from bayeshall.errors import BayeshallError, InvalidRequest, Unauthenticated, quoted
from bayeshall.replies.problem import OutcomeUnknown, error_from
from bayeshall.text.durations import duration_text, wait_text
from bayeshall.text.json import parse_own_json

Json = dict[str, Any]

logger = logging.getLogger("bayeshall.client")

_PREFIX = "/api/v1"
_SHORTEST_WAIT = 0.1
_MAY_HAVE_HAPPENED = "The request may have been carried out, so it was not sent again: the log will tell."


class Connection:
    def __init__(
        self, url: str | None = None, token: str | None = None, *, timeout: float = 300, patience: float = 300
    ) -> None:
        self.url = _checked_url(url or os.environ.get("BAYESHALL_URL", ""))
        self._timeout, self._patience = timeout, patience
        bearer = f"Bearer {_checked_token(token or os.environ.get('BAYESHALL_TOKEN', ''))}"
        self._headers = {"Authorization": bearer, "Accept-Encoding": "gzip"}
        self._route = Route(self.url, timeout)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.url!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._route.close()

    def health(self) -> Json:
        """{"status": "ok"} if the server and its database answer. Otherwise this raises at once, with no waiting."""
        return self._call("GET", "/healthz", prefix="", futile=lambda _: True)

    def metrics(self) -> str:
        """For staff: the server's metrics, as Prometheus reads them."""
        with self._open("GET", "/metrics") as reply:
            return reply.read().decode()

    def _call(self, method: str, path: str, body: object = None, **options: Any) -> Json:
        """Sends JSON, if there is a `body`, and returns the JSON of the reply."""
        with self._open(method, path, content=None if body is None else encoded(body), **options) as reply:
            document = _object_in(reply)
        if reply.status == 204:
            return {}
        if document is None:
            raise OutcomeUnknown(f"The reply from {self.url} is not Bayeshall's. Check the address.")
        return document

    def _pages(self, path: str, parameters: Json) -> Iterator[Json]:
        cursor = None
        while True:
            page = self._call("GET", path, params=present(**parameters, cursor=cursor))
            yield from page["items"]
            if (cursor := page["next_cursor"]) is None:
                return

    @contextmanager
    def _open(
        self,
        method: str,
        path: str,
        futile: Callable[[BayeshallError], bool] = lambda _: False,
        *,
        prefix: str = _PREFIX,
        params: Json | None = None,
        headers: Mapping[str, str] | None = None,
        content: bytes | None = None,
        files: Mapping[str, tuple[str, bytes | IO[bytes]]] | None = None,
        data: Json | None = None,
    ) -> Iterator[BaseHTTPResponse]:
        """A successful reply, still unread. `futile` tells a refusal that waiting will not mend.

        The body is either JSON, as `content`, or a form of `data` and one file.
        """
        target = prefix + path + (f"?{urlencode(as_texts(params))}" if params else "")
        body = form_body(data or {}, files) if files else json_body(content)
        waited = 0.0
        while True:
            with self._attempt(method, target, {**self._headers, **(headers or {}), **body.headers}, body) as reply:
                if 200 <= reply.status < 300:
                    yield reply
                    return
                error = self._refusal(reply)
            wait = _seconds_to_wait(reply.headers.get("Retry-After", ""), default=max(1, waited))
            turned_away = reply.status in (429, 503) and not isinstance(error, OutcomeUnknown)
            if not turned_away or futile(error) or waited + wait > self._patience:
                raise error
            logger.warning("Waiting %s, as the server asks. %s", wait_text(wait), error.detail)
            # A little longer, at random, so that a class that was turned away together does not return together.
            time.sleep(wait + random.uniform(0, min(1, wait / 5)))
            waited += wait

    @contextmanager
    def _attempt(self, method: str, target: str, headers: dict[str, str], body: Body) -> Iterator[BaseHTTPResponse]:
        try:
            reply = self._route.send(method, target, headers, body.pieces())
            try:
                yield reply
            finally:
                # One that was read to its end has given its connection back already, and that stays open.
                reply.close()
                reply.release_conn()
        except ClosedPoolError:
            raise RuntimeError("This client has been closed.") from None
        except HTTPError as error:
            cause = error.args[-1] if error.args else error
            if isinstance(error, ReadTimeoutError) or isinstance(cause, TimeoutError):
                silence = f"{self.url} was silent for {duration_text(self._timeout)}."
                raise OutcomeUnknown(f"{silence} {_MAY_HAVE_HAPPENED}") from None
            raise OutcomeUnknown(f"The connection to {self.url} broke ({cause}). {_MAY_HAVE_HAPPENED}") from None

    def _refusal(self, reply: BaseHTTPResponse) -> BayeshallError:
        problem = _object_in(reply) or {}
        if problem.get("status") == reply.status and {"code", "detail"} <= problem.keys():
            return error_from(problem)
        answered = f"{self.url} answered {reply.status} {responses.get(reply.status, '')}"
        if 300 <= reply.status < 400:
            target = quoted(reply.headers.get("Location", "").partition(_PREFIX)[0], most=200)
            return Unreachable(f"{answered}, pointing to {target}. If you trust that address, use it instead.")
        if reply.status >= 500:
            return OutcomeUnknown(f"{answered}. {_MAY_HAVE_HAPPENED}")
        known = {413: errors.TooLarge, 429: errors.TooManyRequests}.get(reply.status)
        return known(f"{answered}.") if known else Unreachable(f"{answered}, not as Bayeshall does. Check the address.")


def present(**fields: Any) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def _checked_url(url: str) -> str:
    if not url.strip():
        raise InvalidRequest("No server is named. Set BAYESHALL_URL to its address, such as https://bayes.example.edu.")
    with suppress(ValueError):
        parts = parse_url(url.strip())
        if parts.scheme in ("http", "https") and parts.host and not (parts.auth or parts.query or parts.fragment):
            port = None if (parts.scheme, parts.port) in (("http", 80), ("https", 443)) else parts.port
            return Url(parts.scheme, None, parts.host, port, parts.path).url.rstrip("/").removesuffix(_PREFIX)
    # Not repeated back, since it may be the token in the wrong place.
    raise InvalidRequest("The server's address must be http:// or https:// and a host, with no password or query.")


def _checked_token(token: str) -> str:
    if not token.strip():
        raise Unauthenticated("No token is given. Set BAYESHALL_TOKEN to one from your account page.")
    if not re.fullmatch(r"[!-~]+", token.strip()):
        raise Unauthenticated("The token holds a space or a character that no token has. Copy it again.")
    return token.strip()


def encoded(body: object) -> bytes:
    try:
        return json.dumps(body, allow_nan=False, default=_plain, separators=(",", ":")).encode()
    except (TypeError, ValueError) as error:
        raise InvalidRequest(f"The request cannot be written as JSON: {error}.") from None


def _plain(value: Any) -> object:
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Real):
        return float(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Set):
        return sorted(value)
    raise TypeError(f"it holds a {type(value).__name__}")


def _object_in(reply: BaseHTTPResponse) -> Json | None:
    with suppress(ValueError):
        if isinstance(document := parse_own_json(reply.read()), dict):
            return document
    return None


def _seconds_to_wait(retry_after: str, default: float) -> float:
    """The header is a number of seconds or a date."""
    for reading in (float, lambda date: parsedate_to_datetime(date).timestamp() - time.time()):
        with suppress(ValueError):
            return max(_SHORTEST_WAIT, reading(retry_after))
    return default
