"""The log: a person's own history, and for staff everyone's records, their totals and the check of the chain."""

from collections.abc import Iterable
from contextlib import suppress
from typing import get_args

from flask import render_template, request
from flask.typing import ResponseReturnValue
from pydantic import Field

from bayeshall.api import bodies
from bayeshall.api.audit import LogExport, export_records
from bayeshall.api.context import course
from bayeshall.course import asking, audit, networks, summary
from bayeshall.course.access import Actor
from bayeshall.course.changes import ChangeKind
from bayeshall.course.records import Record
from bayeshall.errors import InvalidRequest, NotFound
from bayeshall.queries import KINDS
from bayeshall.store.log_search import MAX_ID
from bayeshall.store.verification import Verdict
from bayeshall.web import charts
from bayeshall.web.pages import Pages, refused

blueprint = Pages("log", __name__)

_RECORDS_SHOWN = 30
_KINDS = {"query_kinds": list(KINDS), "change_kinds": get_args(ChangeKind)}


class Browsing(audit.Filters):
    cursor: int | None = Field(None, ge=1, le=MAX_ID)


@blueprint.page("/history")
def history(actor: Actor) -> ResponseReturnValue:
    return _records(actor, "history.html", user=actor.username, category="query")


@blueprint.page("/log")
def log(actor: Actor) -> ResponseReturnValue:
    actor.require("staff", "read everyone's records")
    return _records(actor, "log.html")


def _records(actor: Actor, template: str, **fixed: str) -> ResponseReturnValue:
    try:
        asked = bodies.parameters(Browsing).model_copy(update=fixed)
    except InvalidRequest as error:
        return refused(render_template(template, error=error, **_KINDS), error)
    page = audit.listing(course(), actor, asked, asked.cursor, _RECORDS_SHOWN)
    return render_template(template, page=page, open_versions=_open_versions(actor, page.items), **_KINDS)


def _open_versions(actor: Actor, records: Iterable[Record]) -> set[int]:
    """The ids of the versions that the actor can still open. A name may since have passed to another network."""
    ids = set()
    for ref, number in {(record.network, record.entry.version) for record in records}:
        if ref and number:
            with suppress(NotFound):
                ids.add(networks.find(course(), actor, ref, number).id)
    return ids


@blueprint.page("/log/export")
def export(actor: Actor) -> ResponseReturnValue:
    """The API's download, at an address whose refusals are pages."""
    return export_records(actor, bodies.parameters(LogExport))


@blueprint.page("/log/<int:record_id>")
def record(actor: Actor, record_id: int, replay: asking.Replay | None = None) -> ResponseReturnValue:
    found = audit.read(course(), actor, record_id)
    return render_template("record.html", record=found, open_versions=_open_versions(actor, [found]), replay=replay)


@blueprint.form("/log/<int:record_id>/replay", on=record)
def replay(actor: Actor, record_id: int) -> ResponseReturnValue:
    return record(actor, record_id, asking.replay(course(), actor, record_id))


@blueprint.page("/log/verification")
def verification(actor: Actor, verdict: Verdict | None = None) -> ResponseReturnValue:
    actor.require("staff", "verify the log")
    return render_template("verification.html", verdict=verdict)


@blueprint.form("/log/verification/run", on=verification)
def verify(actor: Actor) -> ResponseReturnValue:
    return verification(actor, audit.verify(course(), actor, request.form.get("receipt", "").split()))


@blueprint.page("/activity")
def activity(actor: Actor) -> ResponseReturnValue:
    actor.require("staff", "see the course's activity")
    try:
        totals = summary.summarise(course(), actor, bodies.parameters(audit.Filters))
    except InvalidRequest as error:
        return refused(render_template("activity.html", error=error, **_KINDS), error)
    timeline = charts.timeline(totals.by_day) if totals.by_day else None
    return render_template("activity.html", summary=totals, timeline=timeline, **_KINDS)
