"""What the commands have in common: the server, and output for people or for scripts."""

import gzip
import json
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from bayeshall.cli.loading import importing
from bayeshall.cli.spinner import Spinner
from bayeshall.display.blocks import Block, printable
from bayeshall.display.terminal import UNBROKEN, as_text
from bayeshall.errors import BayeshallError, Conflict, NotFound, quoted
from bayeshall.formats import format_of
from bayeshall.text.identifiers import is_ref

if TYPE_CHECKING:
    from bayeshall.replies.shapes import Listing
    from bayeshall.sources import LoadedNetwork

url_option = click.option("--url", metavar="URL", help="The server. Default: BAYESHALL_URL.")
json_option = click.option("--json", "as_json", is_flag=True, help="Write JSON, for scripts.")
owner_option = click.option("--owner", metavar="USERNAME", help="Only this person's.")
version_option = click.option(
    "--version", type=click.IntRange(1), metavar="N", help="A version of a stored network. Default: the latest."
)


def output_options(command: Callable[..., Any], help: str = "Default: standard output.") -> Callable[..., Any]:
    """The command gets them as `output` and `force`, for `checked_output`."""
    file = click.Path(dir_okay=False, path_type=Path)
    command = click.option("--force", is_flag=True, help="Overwrite the output if it exists.")(command)
    return click.option("-o", "--output", type=file, help=help)(command)


def _bins(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> dict[str, Any]:
    try:
        pairs = [text.rsplit("=", 1) for text in texts]
        return {
            name: int(how[:-1]) if how.endswith("q") else [float(edge) for edge in how.split(",")]
            for name, how in pairs
        }
    except ValueError:
        raise click.BadParameter("Write age=30,50 for edges, or age=4q for four quantiles.") from None


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets them as `columns`, `bins` and `drop`."""
    for option in (
        click.option("--drop", metavar="A,B", help="Columns to leave out."),
        click.option(
            "--bins",
            metavar="COLUMN=EDGES",
            multiple=True,
            callback=_bins,
            help="Group a column's numbers: age=30,50 by edges, or age=4q into quantiles. May be repeated.",
        ),
        click.option("--columns", metavar="A,B,C", help="The columns' names, for a data file with no header."),
    ):
        command = option(command)
    return command


def checked_output(output: Path | None, force: bool) -> Path | None:
    """None for standard output."""
    if output is None or output == Path("-"):
        return None
    if output.is_file() and not force:
        raise Conflict(f"{quoted(output, most=200)} exists. Add --force to overwrite it.")
    return output


def save(content: bytes, output: Path | None) -> None:
    if output:
        output.write_bytes(gzip.compress(content) if output.suffix.lower() == ".gz" else content)
    elif sys.stdout.isatty():
        click.echo("\n".join(printable(line.expandtabs()) for line in content.decode().splitlines()))
    else:
        click.echo(content, nl=False)


def local_file(network: str, version: int | None = None) -> Path | None:
    """The file that NETWORK names, or None if it names a network on the server."""
    path = Path(network)
    if path.is_file():
        if version:
            raise click.UsageError("A file has no versions.")
        return path
    if is_ref(network) and not (path.parent.is_dir() and format_of(network)):
        return None
    raise NotFound(f"There is no file {quoted(network, most=200)}. A network on the server is named owner/name.")


def loaded(path: Path) -> "LoadedNetwork":
    with importing():
        from bayeshall.sources import load
    return load(path)


@contextmanager
def working(message: str, as_json: bool = False) -> Iterator[Spinner]:
    """Shows on a terminal's stderr that work goes on. With `as_json`, a refusal also goes to stdout as a problem."""
    try:
        with Spinner(message) as spinner:
            yield spinner
    except BayeshallError as error:
        if as_json:
            print_json(error.problem())
        raise


def print_blocks(blocks: Iterable[Block]) -> None:
    if not sys.stdout.isatty():
        # Whole lines suit grep, and a Windows pipe's own encoding has no bars.
        click.echo(as_text(blocks, UNBROKEN).encode())
        return
    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") not in ("dumb", "unknown")
    text = as_text(blocks, shutil.get_terminal_size().columns, colour)
    click.echo(text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))


def print_listing(found: "Listing[Any]", what: str, as_json: bool, exclude: set[str] | None = None) -> None:
    if as_json:
        print_json([item.model_dump(mode="json", exclude=exclude) for item in found])
    else:
        print_blocks(found.blocks() if found else [f"There are no {what}."])


def print_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2 if sys.stdout.isatty() else None))
