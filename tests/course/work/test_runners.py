import threading
from contextlib import closing

from bayeshall.course.work import runners
from tests.processes import wait_until


def test_tasks_that_wait_hold_up_nobody_and_their_threads_end():
    arrived, released, threads = threading.Semaphore(0), threading.Event(), []

    def task():
        threads.append(threading.current_thread())
        arrived.release()
        released.wait()

    def alive():
        return sum(thread.is_alive() for thread in threads)

    with closing(runners.Runners()) as running:
        for _ in range(100):
            running.start(task)
        assert all(arrived.acquire(timeout=30) for _ in range(100))
        released.set()
        wait_until(lambda: alive() <= runners._MOST_IDLE)
    wait_until(lambda: not alive())


def test_a_task_that_never_waits_holds_up_nobody():
    finished, seen = threading.Event(), threading.Event()

    def spin():
        while not seen.is_set():
            pass

    with closing(runners.Runners()) as running:
        running.start(spin)
        running.start(finished.set)
        try:
            assert finished.wait(30)
        finally:
            seen.set()


def test_tasks_still_run_when_no_thread_can_be_started(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    done = threading.Semaphore(0)
    with closing(runners.Runners()) as running:
        monkeypatch.setattr(threading.Thread, "start", refuse)
        for _ in range(3):
            running.start(done.release)
        assert all(done.acquire(timeout=30) for _ in range(3))
