"""Loading code is most of a short command's time, so each loads only what it needs."""

import os
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from bayeshall.cli import commands

SERVERS = {"flask", "sqlalchemy", "alembic", "pydantic_settings"}
RARELY_NEEDED = {
    "rich.console",
    "bayeshall.queries.proof",
    "bayeshall.queries.learn",
    "scipy",
    "networkx",
    "pandas",
    "cryptography",
    "markdown_it",
    "numpy.random",
    "bayeshall.problems",
}
SCRIPT = """
import atexit, sys
from bayeshall.cli import main
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
main()
"""


def run(*words, **variables):
    """What it printed, and the modules that it loaded."""
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT, *words], env=os.environ | variables, capture_output=True, text=True
    )
    return done.stdout, set(done.stderr.split())


def test_help_loads_no_command():
    printed, loaded = run("--help")
    assert "Manage API tokens" in printed
    assert not loaded & {"numpy", "pydantic", "rich", "urllib3", "bayeshall.cli.query", *SERVERS}


@pytest.mark.parametrize("width", [60, 200])
def test_help_lists_the_commands_as_click_would(monkeypatch, width):
    listed = CliRunner().invoke(commands, ["--help"], terminal_width=width).stdout
    monkeypatch.setattr(type(commands), "format_commands", click.Group.format_commands)
    assert listed == CliRunner().invoke(commands, ["--help"], terminal_width=width).stdout


def test_a_query_to_a_server_loads_no_reader_of_files(server, join):
    access = {"BAYESHALL_URL": server.url, "BAYESHALL_TOKEN": join(server).token}
    printed, loaded = run("query", "samples/heart-disease", "P(HD)", **access)
    assert "P(HD)" in printed
    assert not loaded & {"bayeshall.sources", "bayeshall.formats.data", "charset_normalizer", *SERVERS, *RARELY_NEEDED}


def test_a_query_on_a_file_loads_no_client(tmp_path):
    (tmp_path / "one.net").write_text('net {} node A { states = ("a" "b"); } potential (A) { data = (0.25 0.75); }')
    printed, loaded = run("query", str(tmp_path / "one.net"), "P(A)")
    assert "0.75" in printed
    assert not loaded & {"bayeshall.client", "urllib3", *SERVERS, *RARELY_NEEDED}


@pytest.mark.parametrize("command", ["assignments", "datasets", "networks"])
def test_a_command_that_only_talks_to_a_server_loads_no_mathematics(server, join, command):
    printed, loaded = run(command, "list", "--json", BAYESHALL_URL=server.url, BAYESHALL_TOKEN=join(server).token)
    assert printed.startswith("[")
    assert not loaded & {"numpy", *SERVERS, *RARELY_NEEDED}


def test_a_server_starts_without_the_libraries_that_few_requests_need():
    script = "import sys, bayeshall.cli.serve, bayeshall.server.process; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert not loaded & {"authlib", "requests", "flask_openapi", "scipy", "networkx", "pandas", "markdown_it"}
