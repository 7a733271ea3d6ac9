"""Where work runs. A caller says what its work will take, and this module alone decides.

Light work runs in the worker, on the caller's own thread. Anything more would hold up the worker's other requests,
so it runs in a background process.
"""

import functools
import math
from collections.abc import Callable
from dataclasses import replace
from io import BytesIO
from operator import le
from typing import IO, NamedTuple, TypeVar, TypeVarTuple, cast

from bayeshall.bayes.network import Network
from bayeshall.course.access import Actor
from bayeshall.course.course import Course
from bayeshall.course.work import light, spool
from bayeshall.limits import Limits
from bayeshall.queries import Terms
from bayeshall.store.datasets import Dataset
from bayeshall.store.networks import Version

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Work(NamedTuple):
    """The size of a task, by whichever measures apply to it."""

    parsed_bytes: int = 0
    written_bytes: float = 0
    # Stored rows that it builds into a network, compares or writes out.
    rows: int = 0
    # Nodes that the engine must prepare for one person.
    private_nodes: int = 0
    # The nodes of a drawing that it lays out, or the edges if they are more.
    drawn: int = 0
    queries: int = 0
    # As in a `Price`.
    cost: float = 0

    @staticmethod
    def of_opening(version: Version) -> "Work":
        """What the whole course uses is built and prepared once in a worker, so no one request is charged for that.

        Its earlier versions are charged for, or one person could go through them all and keep a worker building.
        """
        shared = version.visibility == "course" and version.number == version.latest_version
        return _NOTHING if shared else Work(rows=version.row_count)

    @staticmethod
    def of_querying(version: Version, cost_so_far: int) -> "Work":
        opening, private_nodes = Work.of_opening(version), version.node_count if version.visibility == "private" else 0
        if not (private_nodes or cost_so_far):
            return opening
        return Work(rows=opening.rows, private_nodes=private_nodes, cost=cost_so_far)

    @staticmethod
    def of_loading(dataset: Dataset, cost_so_far: int = 0) -> "Work":
        """Reading its columns, inflating them and checking their hash."""
        columns = dataset.column_count * (_COST_OF_A_COLUMN + _COST_OF_A_CELL * dataset.row_count)
        return Work(cost=cost_so_far + columns + _COST_OF_A_STORED_BYTE * dataset.stored_bytes)

    @staticmethod
    def of_homework(cost: float = 0, submissions: int = 0) -> "Work":
        """Drawing and marking problems, or reading so many submissions.

        A deadline must not wait behind heavy queries, so a worker does more of this than it would of a query.
        """
        return Work(cost=(cost + _COST_OF_A_SUBMISSION * submissions) / _HOMEWORK_DISCOUNT)

    @staticmethod
    def of_searching(seconds_so_far: float) -> "Work":
        """Much of a search of the log is the database's work, which holds up no other request."""
        return Work(cost=seconds_so_far * _COST_OF_A_SECOND_OF_SEARCH)

    @staticmethod
    def of_drawing(version: Version) -> "Work":
        return Work(rows=Work.of_opening(version).rows, drawn=max(version.node_count, version.edge_count))

    @property
    def is_light(self) -> bool:
        return self is _NOTHING or all(map(le, self, _MOST_IN_A_WORKER))


_COST_OF_A_COLUMN, _COST_OF_A_CELL, _COST_OF_A_STORED_BYTE = 15_000, 4, 15
_COST_OF_A_SUBMISSION, _HOMEWORK_DISCOUNT = 100_000, 40
_COST_OF_A_SECOND_OF_SEARCH = 10**8
_NOTHING = Work()
# For work whose size cannot be told without doing it.
UNBOUNDED = Work(cost=math.inf)

_MOST_IN_A_WORKER = Work(
    parsed_bytes=32 * 2**10,
    written_bytes=spool.MOST_IN_MEMORY,
    rows=10_000,
    private_nodes=100,
    drawn=150,
    queries=25,
    cost=5_000_000,
)
_MOST_MEMORY_IN_A_WORKER = 2**24


class _TooHeavy(Exception):
    """The task has turned out to be more than a worker may do."""


def run(
    course: Course,
    actor: Actor,
    work: Work,
    task: Callable[[Course, Actor, *Arguments], T],
    *arguments: *Arguments,
    before_queueing: Callable[[], None] = lambda: None,
) -> T:
    """`task(course, actor, *arguments)`. The task, its arguments and its result must pickle.

    `work` is what is known beforehand. A task that learns more calls `declare`, before it changes anything.
    A task that another one runs is a part of it, and if it is heavy they move together.
    """
    if light.in_a_task.get():
        declare(course, actor, work)
        return task(course, actor, *arguments)
    try:
        declare(course, actor, work)
        return light.run(task, course, actor, *arguments)
    except _TooHeavy:
        before_queueing()
    return cast(T, course.background.run(actor.user_id, task, (actor, *arguments)))


def write(
    course: Course,
    actor: Actor,
    work: Work,
    task: Callable[[Course, Actor, *Arguments], str | bytes],
    *arguments: *Arguments,
) -> IO[bytes]:
    """As `run`, for a task that returns the body of a reply. What the background writes never fills the worker."""
    try:
        declare(course, actor, work)
        return BytesIO(b"".join(spool.pieces(light.run(task, course, actor, *arguments))))
    except _TooHeavy:
        pass
    return cast(IO[bytes], course.background.run(actor.user_id, task, (actor, *arguments), to_a_file=True))


def declare(course: Course, actor: Actor, work: Work) -> None:
    """Returns if the task may go on here. Otherwise `run` starts it afresh in the background."""
    if not work.is_light and _shares_a_worker(course, actor):
        raise _TooHeavy


def terms(course: Course, actor: Actor, network: Network) -> Terms:
    """To price a query on. Planning takes time too, so a worker plans under small limits.

    A query that is too expensive on these terms is UNBOUNDED work: declare it so before refusing it.
    """
    if _shares_a_worker(course, actor):
        return Terms(network, _in_a_worker(course.limits), degrade=False)
    return Terms(network, course.limits)


def _shares_a_worker(course: Course, actor: Actor) -> bool:
    """The command line has a process to itself."""
    return not course.in_background and actor.id is not None


@functools.cache
def _in_a_worker(limits: Limits) -> Limits:
    return replace(
        limits,
        max_query_cost=min(limits.max_query_cost, int(_MOST_IN_A_WORKER.cost)),
        max_query_bytes=min(limits.max_query_bytes, _MOST_MEMORY_IN_A_WORKER),
    )
