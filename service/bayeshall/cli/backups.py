"""`bayeshall backup` and `bayeshall restore`."""

from pathlib import Path
from typing import BinaryIO

import click

from bayeshall.cli.operating import opened_course, working
from bayeshall.store import backups
from bayeshall.store.verification import Verdict


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the whole course, as of one moment, into a new FILE. Safe while serving."""
    with opened_course() as course, working("Backing up"):
        verdict = backups.back_up(course.database, file)
    _report(f"Backed up to {file}.", verdict)


@click.command()
@click.argument("file", type=click.File("rb"))
def restore(file: BinaryIO) -> None:
    """Load a backup (- for standard input) into an empty database, SQLite or PostgreSQL."""
    with opened_course(may_be_new=True) as course, working("Restoring"):
        verdict = backups.restore(course.database, file)
    _report(f"Restored {file.name}.", verdict)


def _report(done: str, verdict: Verdict) -> None:
    """A log that fails its check is still copied, since it is the evidence."""
    if not verdict.intact:
        raise click.ClickException(f"{done} But its log does not verify. {verdict.detail}")
    click.echo(f"{done} {verdict.detail}" + (f" Receipt: {verdict.receipt}" if verdict.receipt else ""))
