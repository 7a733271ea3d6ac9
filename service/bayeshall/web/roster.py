"""The people of the course, for staff."""

from collections.abc import Sequence
from urllib.parse import quote

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue

from bayeshall.api import bodies
from bayeshall.api.context import course, link_base
from bayeshall.course import people, roster, tokens
from bayeshall.course.access import Actor
from bayeshall.validation import validated
from bayeshall.web.pages import Pages, done
from bayeshall.web.paging import Sheet, searched, wanted_page

blueprint = Pages("roster", __name__)


@blueprint.page("/roster")
def everyone(actor: Actor) -> ResponseReturnValue:
    members = people.listing(course(), actor)
    found = searched(members, lambda user: f"{user.username} {user.name} {user.email} {user.role} {user.status}")
    sheet = Sheet.of(found, wanted_page())
    return render_template("roster.html", members=members, sheet=sheet, most_bytes=roster.MAX_ROSTER_BYTES)


def _roster_bytes(actor: Actor) -> int:
    actor.require("admin", "import a roster")
    return roster.MAX_ROSTER_BYTES


@blueprint.form("/roster/import", on=everyone, upload=_roster_bytes)
def import_roster(actor: Actor) -> ResponseReturnValue:
    data, _ = bodies.uploaded_file(roster.MAX_ROSTER_BYTES)
    return _enrolled(roster.import_roster(course(), actor, data))


@blueprint.form("/roster/add", on=everyone)
def add_person(actor: Actor) -> ResponseReturnValue:
    invited = people.add(course(), actor, validated(people.NewPerson, _fields("username", "name", "email", "role")))
    return _enrolled([roster.Enrolment(invited.user, "added", invited.invite_path)])


def _enrolled(enrolments: Sequence[roster.Enrolment]) -> str:
    # The server keeps only digests of the links, so the file to download has to travel in this page.
    # Its byte order mark tells Excel that it is UTF-8.
    csv = "data:text/csv;charset=utf-8," + quote("\ufeff" + "".join(roster.as_csv(enrolments, link_base())))
    days = course().settings.invitation_days
    return render_template("enrolled.html", enrolments=enrolments, address=link_base(), csv=csv, days=days)


@blueprint.page("/people/<username>")
def person(actor: Actor, username: str, invite_url: str | None = None) -> ResponseReturnValue:
    actor.require("staff", "see the roster")
    user = people.find(course(), actor, username)
    held = tokens.listing(course(), actor, username) if actor.may_manage_sign_in(user) else None
    days = course().settings.invitation_days
    return render_template("person.html", person=user, tokens=held, invite_url=invite_url, days=days)


@blueprint.form("/people/<username>/update", on=person)
def update_person(actor: Actor, username: str) -> ResponseReturnValue:
    user = people.update(course(), actor, username, validated(people.PersonChanges, _fields("name", "email", "role")))
    return done("The changes are saved.", _page_of(username) if user.id != actor.id else "/account")


@blueprint.form("/people/<username>/status", on=person)
def set_status(actor: Actor, username: str) -> ResponseReturnValue:
    user = people.update(course(), actor, username, validated(people.PersonChanges, _fields("status")))
    return done(f"{user.username} is now {user.status}.", _page_of(username))


@blueprint.form("/people/<username>/anonymise", on=person)
def anonymise_person(actor: Actor, username: str) -> ResponseReturnValue:
    return done("This person is anonymised.", _page_of(people.anonymise(course(), actor, username).username))


@blueprint.form("/people/<username>/invite", on=person)
def invite_person(actor: Actor, username: str) -> ResponseReturnValue:
    return person(actor, username, link_base() + people.invite(course(), actor, username).invite_path)


@blueprint.form("/people/<username>/tokens/revoke", on=person)
def revoke_token(actor: Actor, username: str) -> ResponseReturnValue:
    tokens.revoke(course(), actor, username, request.form.get("token", 0, int))
    return done("The token is revoked.", _page_of(username))


def _fields(*names: str) -> dict[str, str]:
    return {name: request.form[name].strip() for name in names if name in request.form}


def _page_of(username: str) -> str:
    return url_for(".person", username=username)
