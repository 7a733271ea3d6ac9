"""Bringing the class list up to date from a file: all of it, or nothing."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from bayeshall.course import people
from bayeshall.course.access import Actor
from bayeshall.course.changes import Change, change
from bayeshall.course.course import Course
from bayeshall.errors import BayeshallError
from bayeshall.formats.roster import RosterRow, read_roster
from bayeshall.formats.spreadsheet import csv_lines
from bayeshall.store import users
from bayeshall.store.users import User
from bayeshall.validation import validated

MAX_ROSTER_BYTES = 8 * 2**20


@dataclass(frozen=True, slots=True)
class Enrolment:
    user: User
    outcome: Literal["added", "updated", "unchanged"]
    invite_path: str | None = None


def import_roster(course: Course, actor: Actor, data: bytes, *, reinvite: bool = False) -> list[Enrolment]:
    """Nobody is dropped for being absent from the file, and nobody who was dropped comes back.

    With `reinvite`, everyone in the file who has not yet set a password gets a new link.
    """
    actor.require("admin", "import a roster")
    rows = read_roster(data)
    with change(course, actor) as made:
        everyone = users.everyone(made.transaction)
        by_username = {user.username: user for user in everyone}
        by_address = {user.email.lower(): user for user in everyone if user.email}
        return [_enrol(course, made, row, _same_person(row, by_username, by_address), reinvite) for row in rows]


def _same_person(row: RosterRow, by_username: dict[str, User], by_address: dict[str, User]) -> User | None:
    """A list without usernames, such as Moodle's, uses addresses for them, and must meet the list that has them."""
    if row.username in by_username:
        return by_username[row.username]
    address = (row.email or "").lower()
    user = by_address.get(address)
    return user if user and address in (row.username, user.username) else None


def _enrol(course: Course, made: Change, row: RosterRow, known: User | None, reinvite: bool) -> Enrolment:
    # An empty cell says nothing, so it wipes nothing.
    details = {key: value for key in ("name", "email", "role") if (value := getattr(row, key))}
    if known and known.role == "admin":
        # To Canvas or Moodle, the admin is one more teacher.
        details.pop("role", None)
    try:
        if known is None:
            user = people.add_in(made, validated(people.NewPerson, {"username": row.username, **details}))
            return Enrolment(user, "added", people.invite_in(course, made, user))
        user = people.update_in(made, known, validated(people.PersonChanges, details))
        waiting = reinvite and user.status == "active" and not user.has_password
        link = people.invite_in(course, made, user) if waiting else None
        return Enrolment(user, "unchanged" if user == known else "updated", link)
    except BayeshallError as error:
        raise type(error)(f"The roster, line {row.line}: {error.detail} Nobody was imported.") from None


def as_csv(enrolments: Iterable[Enrolment], link_base: str) -> Iterator[str]:
    yield from csv_lines([("username", "name", "email", "role", "status", "outcome", "invite_url")])
    for enrolment in enrolments:
        user, link = enrolment.user, enrolment.invite_path and link_base + enrolment.invite_path
        yield from csv_lines([(user.username, user.name, user.email, user.role, user.status, enrolment.outcome, link)])
