"""Which course a request is for, and who sent it."""

from typing import cast
from wsgiref.types import WSGIEnvironment

from flask import current_app, request, session
from flask_wtf.csrf import validate_csrf
from wtforms import ValidationError

from bayeshall.course.access import Actor
from bayeshall.course.course import Course
from bayeshall.course.people import sessions, tokens
from bayeshall.errors import Forbidden, Unauthenticated

SESSION_SECRET = "secret"
# Where the request log finds who asked.
USER_ID_KEY = "bayeshall.user_id"


def course() -> Course:
    return cast(Course, current_app.extensions["course"])


def link_base() -> str:
    return (course().settings.public_url or request.host_url).rstrip("/")


def browser_actor() -> Actor | None:
    secret = session.get(SESSION_SECRET)
    actor = sessions.actor_of(course(), secret) if secret else None
    request.environ[USER_ID_KEY] = actor and actor.id
    return actor


def bearer_token(environ: WSGIEnvironment) -> str | None:
    scheme, _, secret = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def page_says(header: str) -> bool:
    """Whoever sends a token is not a page."""
    return request.headers.get(header) == "true" and bearer_token(request.environ) is None


def api_actor() -> Actor:
    """The holder of the bearer token or, for the product's own pages, of the session cookie."""
    if (token := bearer_token(request.environ)) is not None:
        actor = tokens.authenticate(course(), token)
        request.environ[USER_ID_KEY] = actor.id
        return actor
    signed_in = browser_actor()
    if signed_in is None:
        raise Unauthenticated("Send the header 'Authorization: Bearer TOKEN', or sign in.")
    if request.method not in ("GET", "HEAD"):
        try:
            validate_csrf(request.headers.get("X-CSRFToken"))
        except ValidationError:
            raise Forbidden("This page's CSRF token is missing or out of date. Reload the page.") from None
    return signed_in
