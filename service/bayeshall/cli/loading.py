"""Loading a command's code, which is most of the time that a short command takes."""

import ast
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bayeshall.collector import collector_paused


@contextmanager
def importing() -> Iterator[None]:
    """What an import makes lives for ever, so the garbage collector need not walk it, now or at exit."""
    with collector_paused():
        try:
            yield
        finally:
            gc.freeze()


def docstrings_in(module: str) -> dict[str, str | None]:
    """Of each function in a module of this package, without importing it."""
    statements = ast.parse(Path(__file__).with_name(f"{module}.py").read_bytes()).body
    return {one.name: ast.get_docstring(one) for one in statements if isinstance(one, ast.FunctionDef)}
