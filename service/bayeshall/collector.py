"""Pausing Python's collector of reference cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """For making many lists and dictionaries that are all kept.

    The collector would go over them again and again, and then over the whole program, and find nothing to free.
    """
    if not gc.isenabled():
        # Whoever paused it, perhaps in another thread, will start it again.
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
