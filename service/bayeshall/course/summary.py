"""Who has asked how much, of what and when."""

from dataclasses import dataclass, replace

from bayeshall.course import audit, refs
from bayeshall.course.access import Actor
from bayeshall.course.course import Course
from bayeshall.store import log_summary, users
from bayeshall.store.log_summary import Grouping, Tally


@dataclass(frozen=True, slots=True)
class Summary:
    """Counts queries, not changes. Days are in UTC and in order; the other lists have the busiest first."""

    queries: int
    errors: int
    by_user: list[Tally]
    by_network: list[Tally]
    by_kind: list[Tally]
    by_day: list[Tally]
    by_error: list[Tally]
    not_started: list[str]


def summarise(course: Course, actor: Actor, filters: audit.Filters) -> Summary:
    actor.require("staff", "see the course's summary")
    search = audit.search_for(course, actor, filters)

    def counted(by: Grouping) -> list[Tally]:
        return sorted(log_summary.tallies(course.database, search, by), key=lambda tally: (-tally.queries, tally.key))

    by_id, by_network, by_kind = counted("user_id"), counted("network"), counted("kind")
    started = {int(tally.key) for tally in by_id}
    usernames = users.usernames(course.database, started | {refs.owner_id_in(tally.key) or 0 for tally in by_network})
    students = (user for user in users.everyone(course.database) if (user.role, user.status) == ("student", "active"))
    return Summary(
        queries=sum(tally.queries for tally in by_kind),
        errors=sum(tally.errors for tally in by_kind),
        by_user=[replace(tally, key=usernames[int(tally.key)]) for tally in by_id],
        by_network=[replace(tally, key=refs.from_the_log(tally.key, usernames)) for tally in by_network],
        by_kind=by_kind,
        by_day=sorted(counted("day"), key=lambda tally: tally.key),
        by_error=counted("error_code"),
        not_started=[
            user.username for user in students if user.id not in started and search.user_id in (None, user.id)
        ],
    )
