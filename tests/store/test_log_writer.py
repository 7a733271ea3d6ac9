import weakref
from contextlib import suppress
from traceback import format_exception
from unittest.mock import Mock

from bayeshall.collector import collector_paused
from bayeshall.store import log
from bayeshall.store.log_writer import Outdated, Pending


class Uncopyable(Exception):
    def __init__(self, *, cause):
        super().__init__(cause)


def test_an_unexpected_error_keeps_its_traceback_and_leaves_the_writer_running(course, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(log, "append", Mock(side_effect=Uncopyable(cause="odd")))
        course.log_writer.submit([], [], None, pending := Pending())
        error = pending._outcome.get(timeout=10)
    assert "in _commit_group" in "".join(format_exception(error))
    assert course.log_writer.commit([]) == []


def test_a_refusal_does_not_keep_its_request_in_memory(course):
    def refused_request():
        body = set()
        course.log_writer.submit([], [], -1, pending := Pending())
        with suppress(Outdated):
            pending.receipts()
        return weakref.ref(body)

    with collector_paused():
        body = refused_request()
        course.log_writer.commit([])
        assert body() is None
