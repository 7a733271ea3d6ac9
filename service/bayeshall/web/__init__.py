"""The pages: a thin door onto `course`."""

from datetime import timedelta

from flask import Flask, Response

from bayeshall.api.replies import problem_reply
from bayeshall.errors import BayeshallError
from bayeshall.settings import Settings


def install(app: Flask, settings: Settings) -> None:
    app.config.update(
        SESSION_COOKIE_NAME="bayeshall",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=(settings.public_url or "").startswith("https:"),
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=settings.session_days),
        # A token lasts as long as its session, so that a long edit can still be saved.
        WTF_CSRF_TIME_LIMIT=None,
    )


def error_page(error: BayeshallError) -> Response:
    return problem_reply(error)
