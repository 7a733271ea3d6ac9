"""Routes for asking questions."""

from typing import Annotated, Any, Union

from flask import Response
from pydantic import BaseModel, Field

from bayeshall.course.access import Actor
from bayeshall.course.asking import asking
from bayeshall.course.asking.answering import MAX_BATCH_QUERIES, MAX_REQUEST_BYTES
from bayeshall.queries import KINDS
from bayeshall.replies.problem import Problem
from bayeshall.server import monitoring
from bayeshall.server.api.networks import NETWORK
from bayeshall.server.api.routing import Routes
from bayeshall.server.http import bodies
from bayeshall.server.http.context import api_actor, course, page_says
from bayeshall.server.http.replies import text_reply
from bayeshall.text.validation import Strict

routes = Routes("Queries")

QUERIES = f"{NETWORK}/queries"

AnyQuery: Any = Annotated[Union[tuple(kind.request for kind in KINDS.values())], Field(discriminator="kind")]  # noqa: UP007
AnyResult: Any = Union[tuple(kind.answer.model() for kind in KINDS.values())]  # noqa: UP007


class Answer(BaseModel):
    id: int = Field(description="The log record. With `hash`, a receipt for the whole log up to it.")
    hash: str
    network: str
    version: int
    kind: str
    elapsed_ms: float
    result: AnyResult


class Batch(Strict):
    queries: list[AnyQuery] = Field(max_length=MAX_BATCH_QUERIES)


class BatchAnswers(BaseModel):
    results: list[Answer | Problem]


def _body() -> bytes:
    bodies.refuse_parameters()
    return bodies.json_bytes(MAX_REQUEST_BYTES)


def _ask(actor: Actor, ref: str, batch: bool) -> Response:
    known = [actor]

    def identify() -> Actor:
        """If asked again, their token or role may have changed while the body was arriving."""
        return known.pop() if known else api_actor()

    automatic, brief = page_says("Bayeshall-Automatic"), page_says("Bayeshall-Brief")
    reply = asking.ask(course(), identify, ref, _body, batch=batch, automatic=automatic, brief=brief)
    monitoring.count_queries(reply.entries)
    return text_reply(reply.text, reply.status)


@routes("POST", QUERIES, body=AnyQuery, reply=Answer, checks_parameters=True)
def ask(actor: Actor, owner: str, name: str) -> Response:
    """Ask one question. It is in the log, answered or refused, before the reply is sent."""
    return _ask(actor, f"{owner}/{name}", batch=False)


@routes("POST", f"{QUERIES}/batch", body=Batch, reply=BatchAnswers, checks_parameters=True)
def ask_batch(actor: Actor, owner: str, name: str) -> Response:
    """Ask many questions. Each gets an answer or a problem, in order, and a record of its own."""
    return _ask(actor, f"{owner}/{name}", batch=True)
