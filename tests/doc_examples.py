"""Runs the examples of a Markdown page against a real server, and checks the output that the page shows.

```pycon     a doctest (so is a `python` block that starts with >>>)
```python    is run; if a ```text block follows it directly, that is what it prints
```console   each `$ command` is run by bash (lines go on after a backslash, or with "> "), and is followed by what it
             writes to both streams. It must succeed, unless that has a line starting with "Error".

Other blocks, such as ```sh, are only shown. In output, `...` stands for any text and runs of white space are equal.
Examples run in `folder`, share their Python names, and find the server in BAYESHALL_URL and BAYESHALL_TOKEN.
"""

import contextlib
import doctest
import io
import os
import re
import subprocess
import sys
from pathlib import Path
from unittest import mock

import bayeshall

ROOT = Path(__file__).parent.parent
# Wherever a page names this address, the test's own server is used.
SHOWN_URL = "http://127.0.0.1:8000"

_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$(?:\n+```text\n(.*?)^```$)?", re.MULTILINE | re.DOTALL)
_COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*\n(?:> .*\n)*)((?:(?!\$ ).*\n)*)", re.MULTILINE)
_FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_page(page, server, token, folder, **variables):
    """`page` is a path from the repository's root, and `variables` join the environment. Returns how many ran."""
    text = (ROOT / page).read_text(encoding="utf-8").replace(SHOWN_URL, server.url)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    variables = {"BAYESHALL_URL": server.url, "BAYESHALL_TOKEN": token, "PATH": path} | variables
    names, count = {}, 0
    with mock.patch.dict(os.environ, variables), contextlib.chdir(folder):
        try:
            for block in _BLOCK.finditer(text):
                language, code, shown = block.groups()
                line = text.count("\n", 0, block.start()) + 1
                if language == "pycon" or (language == "python" and code.startswith(">>>")):
                    count += _run_doctest(code, names, str(page), line)
                elif language == "python":
                    count += _run_script(code, shown, names, str(page), line)
                elif language == "console":
                    count += _run_commands(code, f"{page}:{line}")
        finally:
            for value in names.values():
                if isinstance(value, bayeshall.Client):
                    value.close()
    assert count, f"{page} has no examples"
    return count


def _run_doctest(code, names, page, line):
    test = doctest.DocTestParser().get_doctest(code, {}, page, page, line)
    test.globs = names
    report = io.StringIO()
    outcome = doctest.DocTestRunner(optionflags=_FLAGS, verbose=False).run(test, out=report.write, clear_globs=False)
    assert not outcome.failed, report.getvalue()
    return outcome.attempted


def _run_script(code, shown, names, page, line):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(compile("\n" * line + code, page, "exec"), names)
    if shown is not None:
        _compare(shown, printed.getvalue(), f"{page}:{line}")
    return 1


def _run_commands(block, place):
    commands = _COMMAND.findall(block)
    assert commands, f"{place}: no line starts with '$ '"
    for command, shown in commands:
        words = ["bash", "-o", "pipefail", "-c", command.replace("\n> ", "\n")]
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        done = subprocess.run(words, encoding="utf-8", timeout=120, **streams)
        _compare(shown, done.stdout, f"{place}: $ {command}")
        fails = bool(re.search("^Error", shown, re.MULTILINE))
        assert bool(done.returncode) == fails, f"{place}: $ {command}exited with {done.returncode}"
    return len(commands)


def _compare(shown, printed, place):
    same = doctest.OutputChecker().check_output(shown, printed, _FLAGS)
    assert same, f"{place}\nThe page shows:\n{shown}\nBut the output is:\n{printed}"
