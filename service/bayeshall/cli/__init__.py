"""The `bayeshall` command: a thin door onto `course`, and onto a server through the client."""

import os
from importlib import import_module
from typing import Any

import click

from bayeshall.cli.loading import docstrings_in, importing
from bayeshall.errors import BayeshallError

# Imported when used, so that a student's query does not wait for the server's libraries to load.
_MODULE_OF_COMMAND = {
    "query": "query",
    "networks": "networks",
    "datasets": "datasets",
    **dict.fromkeys(("fit", "learn", "report", "predictions", "jobs"), "learning"),
    "assignments": "assignments",
    "receipts": "receipts",
    "serve": "serve",
    "users": "users",
    "tokens": "tokens",
    "audit": "audit",
    "backup": "backups",
    "restore": "backups",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULE_OF_COMMAND)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = _MODULE_OF_COMMAND.get(cmd_name)
        with importing():
            return getattr(import_module(f"bayeshall.cli.{module}"), cmd_name) if module else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """As click would, but without importing every command to read its first sentence."""
        helps = {module: docstrings_in(module) for module in {*_MODULE_OF_COMMAND.values()}}
        listed = [click.Command(name, help=helps[module][name]) for name, module in _MODULE_OF_COMMAND.items()]
        room = formatter.width - 6 - max(map(len, _MODULE_OF_COMMAND))
        with formatter.section("Commands"):
            formatter.write_dl([(str(command.name), command.get_short_help_str(room)) for command in listed])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BayeshallError as error:
            raise click.ClickException(error.detail) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.ClickException(
                f"{error.filename}: {error.strerror}." if error.filename else str(error)
            ) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="bayeshall")
def commands() -> None:
    """Exact, explained and audited Bayesian-network queries for a course."""


def main() -> None:
    # Before numpy is first imported. Workers already fill the cores, and BLAS threads on top would fight them.
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[variable] = "1"
    # Or pydantic would search every installed package for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "true")
    commands()
