"""Threads that take tasks from one queue, so that short tasks run back to back while the processor's caches are warm.

A runner keeps the interpreter lock from one task to the next, and so usually empties the queue alone. Another always
stands by, and gets the lock as soon as a task waits for anything or runs long. So no task holds up those behind it.
"""

import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue

_MOST_IDLE = 8


class Runners:
    def __init__(self) -> None:
        self._tasks: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        # A count that needs no lock.
        self._idle: deque[None] = deque()
        self._add_one()

    def start(self, task: Callable[[], None]) -> None:
        """The task must catch its own exceptions."""
        self._tasks.put(task)

    def close(self) -> None:
        self._tasks.put(None)

    def _add_one(self) -> None:
        threading.Thread(target=self._run, name="runner", daemon=True).start()

    def _run(self) -> None:
        while len(self._idle) < _MOST_IDLE:
            self._idle.append(None)
            task = self._tasks.get()
            self._idle.pop()
            if task is None:
                self.close()
                return
            if not self._idle:
                # If the system has no thread to spare, the queue waits for this one.
                with suppress(RuntimeError):
                    self._add_one()
            task()
            # It may hold a large request.
            del task
