"""`bayeshall datasets`: the data sets on a server, and data files."""

from pathlib import Path
from typing import Any, get_args

import click

from bayeshall.cli import terminal
from bayeshall.cli.terminal import reading_options
from bayeshall.client import Client
from bayeshall.client.datasets import dataset_ref_of
from bayeshall.display.blocks import counted, printable
from bayeshall.errors import NotFound, quoted
from bayeshall.limits import DEFAULT_LIMITS
from bayeshall.replies.datasets import DataRows, overview, summaries
from bayeshall.text.identifiers import is_ref
from bayeshall.vocabulary import Visibility


@click.group()
def datasets() -> None:
    """List, show, upload, export, publish and delete data sets.

    The server is BAYESHALL_URL, and your token is BAYESHALL_TOKEN.
    """


@datasets.command("list")
@terminal.owner_option
@terminal.json_option
@terminal.url_option
def list_datasets(owner: str | None, as_json: bool, url: str | None) -> None:
    """List the data sets that you may see."""
    with terminal.working("Listing", as_json), Client(url) as client:
        found = client.datasets(owner)
    terminal.print_listing(found, "data sets", as_json, exclude={"notes"})


@datasets.command()
@click.argument("dataset")
@click.option("--rows", type=click.IntRange(1, 1_000), metavar="N", help="Show its first N rows instead.")
@reading_options
@terminal.json_option
@terminal.url_option
def show(dataset: str, rows: int | None, as_json: bool, url: str | None, **options: Any) -> None:
    """Show the columns of a data set: owner/name on the server, or a file."""
    with terminal.working(f"Reading {dataset}", as_json):
        if not is_local(dataset, options):
            with Client(url) as client:
                reply = client.dataset_rows(dataset, limit=rows) if rows else client.dataset(dataset)
            facts, blocks = reply.model_dump(mode="json"), reply.blocks()
        else:
            from bayeshall.formats.data import Reading, read_object

            data = read_object(dataset, Reading.of(**options), DEFAULT_LIMITS)
            columns, first = summaries(data), DataRows.of(data, 0, rows or 0)
            described = {"row_count": len(data), "notes": data.notes, "columns": [dict(one) for one in columns]}
            facts = first.model_dump() if rows else described
            blocks = first.blocks() if rows else overview(data.name, len(data), columns, list(data.notes))
    if as_json:
        terminal.print_json(facts)
    else:
        terminal.print_blocks(blocks)


@datasets.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--name", help="What to call it. Default: from the file's name.")
@reading_options
@click.option("--visibility", type=click.Choice(get_args(Visibility)), help="Only staff may choose course.")
@terminal.json_option
@terminal.url_option
def upload(file: Path, as_json: bool, url: str | None, **options: Any) -> None:
    """Store a CSV, TSV, space-separated or Excel file, plain or gzipped, as a new data set of yours."""
    with terminal.working(f"Uploading {file.name}", as_json), Client(url) as client:
        stored = client.upload_dataset(file, **options)
    if as_json:
        terminal.print_json(stored.model_dump(mode="json"))
        return
    click.echo(f"Stored {stored.ref}: {counted(stored.row_count, 'row')}, {counted(stored.column_count, 'column')}.")
    for note in stored.notes:
        click.echo(printable(note))


@datasets.command()
@click.argument("dataset")
@terminal.output_options
@reading_options
@terminal.url_option
def export(dataset: str, output: Path | None, force: bool, url: str | None, **options: Any) -> None:
    """Save a data set as CSV. Given a file, convert it with no server."""
    output = terminal.checked_output(output, force)
    with terminal.working(f"Exporting {dataset}"):
        if is_local(dataset, options):
            from bayeshall.formats.data import writing
            from bayeshall.sources import load_data

            content = writing.write(load_data(dataset, **options))
        else:
            with Client(url) as client:
                content = client.export_dataset(dataset)
    terminal.save(content, output)


@datasets.command()
@click.argument("ref")
@click.option("--undo", is_flag=True, help="Make it private again.")
@terminal.url_option
def publish(ref: str, undo: bool, url: str | None) -> None:
    """Let the whole course see a data set. For staff."""
    with terminal.working(f"Changing {ref}"), Client(url) as client:
        stored = client.set_dataset_visibility(ref, "private" if undo else "course")
    click.echo(f"{stored.ref} is {'private' if undo else 'published'}.")


@datasets.command()
@click.argument("ref")
@click.option("-y", "--yes", is_flag=True, help="Do not ask first.")
@terminal.url_option
def delete(ref: str, yes: bool, url: str | None) -> None:
    """Delete a data set. The records that used it can still be replayed."""
    ref = dataset_ref_of(ref)
    with Client(url) as client:
        if not yes:
            click.confirm(f"Delete {ref}?", abort=True, err=True)
        with terminal.working(f"Deleting {ref}"):
            client.delete_dataset(ref)
    click.echo(f"Deleted {ref}.")


def is_local(dataset: str, options: dict[str, Any]) -> bool:
    path = Path(dataset)
    if path.is_file():
        return True
    if not is_ref(dataset) or (path.parent.is_dir() and path.suffix):
        raise NotFound(f"There is no file {quoted(dataset, most=200)}. A data set on the server is named owner/name.")
    if any(options.values()):
        raise click.UsageError("--columns, --bins and --drop go with a file. A stored data set never changes.")
    return False
