"""Making networks from data on the server, and waiting for the jobs that do it when it takes long."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from bayeshall.client.connection import Connection, Json, logger, present
from bayeshall.client.datasets import DatasetRef, dataset_ref_of
from bayeshall.client.networks import Ref, path_of
from bayeshall.errors import BayeshallError, Conflict, Unavailable
from bayeshall.queries import Answer
from bayeshall.replies.jobs import Job, Jobs
from bayeshall.replies.log import Record
from bayeshall.replies.problem import error_from
from bayeshall.replies.shapes import read

if TYPE_CHECKING:
    from bayeshall.replies.fits import ReportedNetwork

# Hears of a job about twice a second, while it is unfinished.
JobProgress = Callable[[Job], None]

_POLL_SECONDS, _LOG_SECONDS = 0.5, 10


class LearningMethods(Connection):
    def fit(
        self,
        ref: Ref,
        dataset: DatasetRef,
        name: str,
        pseudocount: float = 0,
        *,
        version: int | None = None,
        progress: JobProgress | None = None,
        **options: object,
    ) -> "ReportedNetwork":
        """Store a network with the graph of `ref`, and CPTs fitted to a data set, with the options of `bayeshall.fit`.

        If that takes long, this waits as `wait_for` does.
        """
        body = present(name=name, dataset=dataset_ref_of(dataset), pseudocount=pseudocount, version=version, **options)
        return self._made(self._call("POST", f"{path_of(ref)}/fits", body), progress)

    def learn(
        self,
        dataset: DatasetRef,
        name: str,
        method: str = "hill_climbing",
        *,
        progress: JobProgress | None = None,
        **options: object,
    ) -> "ReportedNetwork":
        """Store a network that is learned from a data set, with the options of `bayeshall.learn`. It waits as `fit`."""
        body = present(name=name, dataset=dataset_ref_of(dataset), method=method, **options)
        return self._made(self._call("POST", "/networks/learned", body), progress)

    def report(self, ref: Ref, *, version: int | None = None) -> "ReportedNetwork":
        """What `fit` or `learn` gave when it made this network."""
        return _reported(self._call("GET", f"{path_of(ref)}/report", params=present(version=version)))

    def export_predictions(self, record: int | Answer | Record) -> bytes:
        """Each row's posterior, for an answer of `predict`: the content of a CSV file."""
        record_id = record.id if isinstance(record, Answer | Record) else int(record)
        with self._open("GET", f"/audit/{record_id}/predictions") as reply:
            return reply.read()

    def jobs(self) -> Jobs:
        """Your latest, newest first. Staff also get everyone's unfinished ones."""
        return read(Jobs, self._call("GET", "/jobs")["items"])

    def job(self, job: int | Job) -> Job:
        return read(Job, self._call("GET", _path(job)))

    def cancel_job(self, job: int | Job) -> Job:
        return read(Job, self._call("POST", f"{_path(job)}/cancel"))

    def wait_for(self, job: int | Job, progress: JobProgress | None = None) -> "ReportedNetwork":
        """The job's network, or else its error. Without `progress`, a line is logged now and then."""
        progress, job = progress or _logging(), self.job(job)
        heard_at = time.monotonic()
        while job.is_unfinished:
            progress(job)
            time.sleep(_POLL_SECONDS)
            try:
                job, heard_at = self.job(job), time.monotonic()
            except Unavailable:
                # A server that is restarting will soon tell what became of the job.
                if time.monotonic() - heard_at > self._patience:
                    raise
        if job.problem:
            raise error_from(job.problem)
        if job.status == "cancelled":
            raise Conflict(f"Job {job.id} was cancelled, and nothing was saved.", job=job.id)
        return self.report(job.network, version=1)

    def _made(self, reply: Json, progress: JobProgress | None) -> "ReportedNetwork":
        if "ref" in reply:
            return _reported(reply)
        try:
            return self.wait_for(reply["id"], progress)
        except KeyboardInterrupt:
            with suppress(BayeshallError):
                self.cancel_job(reply["id"])
            raise


def _reported(reply: Json) -> "ReportedNetwork":
    # The reports' modules hold the learning too, which is slow to load.
    from bayeshall.replies.fits import ReportedNetwork

    return read(ReportedNetwork, reply)


def _path(job: int | Job) -> str:
    return f"/jobs/{job.id if isinstance(job, Job) else int(job)}"


def _logging() -> JobProgress:
    due = 0.0

    def log(job: Job) -> None:
        nonlocal due
        if time.monotonic() >= due:
            logger.warning("Job %d: %s", job.id, job.message)
            due = time.monotonic() + _LOG_SECONDS

    return log
