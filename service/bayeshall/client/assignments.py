"""Homework: doing it and, for staff, setting and marking it."""

import os
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from urllib.parse import quote

from pydantic_core import to_jsonable_python

from bayeshall.client.connection import Connection, Json, present
from bayeshall.errors import InvalidRequest, quoted
from bayeshall.replies import assignments as replies
from bayeshall.replies.assignments import Release, SavedAssignment
from bayeshall.replies.grading import Flags, GradeFormat, RelatedQueries, Statistics
from bayeshall.replies.networks import StoredNetwork
from bayeshall.replies.shapes import read

# The path of a TOML or JSON file, or what it would hold.
Definition = str | os.PathLike[str] | Mapping[str, object]


class AssignmentMethods(Connection):
    def assignments(self) -> replies.Assignments:
        """In the order in which they are due."""
        return read(replies.Assignments, self._call("GET", "/assignments")["items"])

    def assignment(self, name: str, student: str | None = None) -> replies.Assignment:
        """Your own copy. Staff may preview that of any `student`."""
        return read(replies.Assignment, self._call("GET", _path(name), params=present(student=student)))

    def submit(self, name: str, problem: str, answer: object, *, version: int | None = None) -> replies.Submission:
        """Hand in an answer. A network may be a ref, with its `version`, or a network that you have loaded.

        The same answer as your last gets that submission again, so it is safe to call again after a lost reply.
        """
        if isinstance(answer, StoredNetwork):
            version, answer = version or answer.version, answer.ref
        elif not isinstance(answer, str):
            answer = _document_if_network(answer)
        body = {"problem": problem, "answer": answer, "unless_repeated": True} | present(version=version)
        return read(replies.Submission, self._call("POST", _path(name, "submissions"), body))

    def submissions(self, name: str, student: str | None = None, problem: str | None = None) -> replies.Submissions:
        """Oldest first: your own or, for staff, everyone's."""
        wanted = {"student": student, "problem": problem, "limit": 1_000}
        return read(replies.Submissions, list(self._pages(_path(name, "submissions"), wanted)))

    def open_book(self, name: str, problem: str) -> StoredNetwork:
        """Your copy of an open-book problem's network, to query."""
        return read(StoredNetwork, self._call("POST", _path(name, "problems", problem, "network")))

    def solutions(self, name: str, student: str | None = None) -> replies.Solutions:
        """The working for your own numbers, once it is released. Staff may read any `student`'s at any time."""
        reply = self._call("GET", _path(name, "solutions"), params=present(student=student))
        return read(replies.Solutions, reply["items"])

    def create_assignment(self, definition: Definition) -> SavedAssignment:
        """For staff. Every problem is checked first."""
        return read(SavedAssignment, self._call("POST", "/assignments", _as_json(definition)))

    def replace_assignment(self, definition: Definition, *, latest: bool = False) -> SavedAssignment:
        """For staff: `.moved` says whose grade changed. `latest` moves problems to their networks' latest versions."""
        body = _as_json(definition)
        if not isinstance(name := body.get("name"), str):
            raise InvalidRequest("The field 'name' is required, as text.")
        return read(SavedAssignment, self._call("PUT", _path(name), body, params={"latest": latest}))

    def delete_assignment(self, name: str) -> None:
        self._call("DELETE", _path(name))

    def release_solutions(self, name: str, when: Release = "after_due") -> SavedAssignment:
        """For staff: once nobody can submit, or "now" all the same. "held" takes them back."""
        return read(SavedAssignment, self._call("PUT", _path(name, "solutions"), {"solutions": when}))

    def extend(
        self, name: str, student: str, due_at: datetime | str, *, despite_solutions: bool = False
    ) -> replies.Extension:
        """For staff. `due_at` needs its offset from UTC."""
        body = {"due_at": to_jsonable_python(due_at), "despite_solutions": despite_solutions}
        return read(replies.Extension, self._call("PUT", _path(name, "extensions", student), body))

    def withdraw_extension(self, name: str, student: str) -> None:
        self._call("DELETE", _path(name, "extensions", student))

    def mark(
        self,
        name: str,
        student: str,
        problem: str,
        score: float | None,
        comment: str = "",
        *,
        submission: int | None = None,
    ) -> replies.ProblemGrade:
        """For staff: mark one `submission`, or else override the problem's score. A `score` of None takes it back."""
        body = {"score": score, "comment": comment, "submission": submission}
        return read(replies.ProblemGrade, self._call("PUT", _path(name, "marks", student, problem), body))

    def grades(self, name: str) -> replies.Grades:
        """For staff: every student's score on each problem, and their total."""
        return read(replies.Grades, self._call("GET", _path(name, "grades"))["items"])

    def export_grades(self, name: str, format: GradeFormat = "csv") -> bytes:
        """For staff: the content of a CSV file. For Canvas and Moodle, work that awaits marking gives no grade."""
        with self._open("GET", _path(name, "grades"), params={"format": format}) as reply:
            return reply.read()

    def statistics(self, name: str) -> Statistics:
        """For staff: each problem's success rate and commonest wrong answers."""
        return read(Statistics, self._call("GET", _path(name, "statistics"))["items"])

    def flags(self, name: str, student: str | None = None, problem: str | None = None) -> Flags:
        """For staff: who put a closed-book problem's numbers to the server, or gave a classmate's answer."""
        wanted = present(student=student, problem=problem)
        return read(Flags, self._call("GET", _path(name, "flags"), params=wanted)["items"])

    def related_queries(self, name: str, student: str, problem: str) -> RelatedQueries:
        """For staff: a student's queries that bear on one problem. `record(id)` reads each."""
        return read(RelatedQueries, self._call("GET", _path(name, "queries", student, problem))["items"])


def _path(*parts: str) -> str:
    if bad := [part for part in parts if "/" in part or not part.strip(".")]:
        raise InvalidRequest(f"{quoted(bad[0])} cannot be the name of an assignment, a problem or a person.")
    return "/assignments/" + "/".join(quote(part, errors="replace") for part in parts)


def _document_if_network(answer: object) -> object:
    from bayeshall.bayes.network import Network
    from bayeshall.formats.document import to_document

    return to_document(answer) if isinstance(answer, Network) else answer


def _as_json(definition: Definition) -> Json:
    if isinstance(definition, Mapping):
        return dict(to_jsonable_python(definition))
    path = Path(definition)
    from bayeshall.formats import assignment

    return assignment.read(path.read_bytes(), path.name)
