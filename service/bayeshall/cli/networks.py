"""`bayeshall networks`: the networks on a server, and network files."""

from collections.abc import Iterator
from pathlib import Path
from typing import get_args

import click

from bayeshall import formats
from bayeshall.cli import terminal
from bayeshall.client import Client
from bayeshall.client.connection import Json
from bayeshall.client.networks import ref_of
from bayeshall.display.blocks import Block, Heading, Note, Table, counted, printable
from bayeshall.replies.networks import StoredNetwork
from bayeshall.vocabulary import Visibility


@click.group()
def networks() -> None:
    """List, show, upload, export, copy and delete networks.

    The server is BAYESHALL_URL, and your token is BAYESHALL_TOKEN.
    """


@networks.command("list")
@terminal.owner_option
@terminal.json_option
@terminal.url_option
def list_networks(owner: str | None, as_json: bool, url: str | None) -> None:
    """List the networks that you may see."""
    with terminal.working("Listing", as_json), Client(url) as client:
        found = client.networks(owner)
    terminal.print_listing(found, "networks", as_json)


@networks.command()
@click.argument("network")
@click.option("--cpt", "nodes", metavar="NODE", multiple=True, help="Show this node's CPT instead. May be repeated.")
@terminal.version_option
@terminal.json_option
@terminal.url_option
def show(network: str, nodes: tuple[str, ...], version: int | None, as_json: bool, url: str | None) -> None:
    """Show the nodes of a network: owner/name on the server, or a file."""
    with terminal.working(f"Reading {network}", as_json):
        if path := terminal.local_file(network, version):
            document = terminal.loaded(path).to_document()
        else:
            with Client(url) as client:
                document = client.fetch(network, version=version)
        if nodes:
            from bayeshall.bayes.network import Network, Node

            names = Network(Node(node["name"]) for node in document["nodes"])
            document["nodes"] = [document["nodes"][names.node_index(spelling)] for spelling in nodes]
    if as_json:
        terminal.print_json(document)
    else:
        terminal.print_blocks(list(_cpts(document) if nodes else _overview(document)))


@networks.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--name", help="What to call it. Default: from the file's name.")
@click.option("--format", type=click.Choice(formats.READ, case_sensitive=False), help="Default: from the extension.")
@click.option("--visibility", type=click.Choice(get_args(Visibility)), help="Only staff may choose course.")
@terminal.json_option
@terminal.url_option
def upload(
    file: Path, name: str | None, format: str | None, visibility: Visibility | None, as_json: bool, url: str | None
) -> None:
    """Store a file, plain or gzipped, as a new network of yours."""
    with terminal.working(f"Uploading {file.name}", as_json), Client(url) as client:
        stored = client.upload(file, name, format=format, visibility=visibility)
    _print_stored(stored, as_json)


@networks.command()
@click.argument("ref")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--if-match", type=click.IntRange(1), metavar="N", help="Only if the latest version is still N.")
@terminal.json_option
@terminal.url_option
def replace(ref: str, file: Path, if_match: int | None, as_json: bool, url: str | None) -> None:
    """Store a file as the next version of your network."""
    with terminal.working(f"Uploading {file.name}", as_json), Client(url) as client:
        stored = client.replace(ref, file, if_match=if_match)
    _print_stored(stored, as_json)


@networks.command()
@click.argument("network")
@terminal.output_options
@click.option(
    "--format",
    type=click.Choice(formats.WRITTEN, case_sensitive=False),
    help="Default: from the output's extension, or json.",
)
@terminal.version_option
@terminal.url_option
def export(
    network: str, output: Path | None, format: str | None, force: bool, version: int | None, url: str | None
) -> None:
    """Save a network in any format. Given a file, convert it with no server."""
    output = terminal.checked_output(output, force)
    format = format or (formats.format_of(output.name) if output else "json")
    if format is None:
        raise click.UsageError("The output's extension names no format. Add --format.")
    with terminal.working(f"Exporting {network}"):
        if path := terminal.local_file(network, version):
            content = formats.write(terminal.loaded(path), format)
        else:
            with Client(url) as client:
                content = client.export(network, format, version=version)
    terminal.save(content, output)


@networks.command()
@click.argument("ref")
@click.argument("name")
@click.option("--random-cpts-seed", type=click.IntRange(0), metavar="SEED", help="Draw new CPTs with this seed.")
@terminal.version_option
@terminal.json_option
@terminal.url_option
def copy(
    ref: str, name: str, random_cpts_seed: int | None, version: int | None, as_json: bool, url: str | None
) -> None:
    """Make your own copy of a network."""
    with terminal.working(f"Copying {ref}", as_json), Client(url) as client:
        stored = client.copy(ref, name, random_cpts_seed=random_cpts_seed, version=version)
    _print_stored(stored, as_json)


@networks.command()
@click.argument("ref")
@click.option("-y", "--yes", is_flag=True, help="Do not ask first.")
@terminal.url_option
def delete(ref: str, yes: bool, url: str | None) -> None:
    """Delete a network. Its records stay in the log."""
    ref = ref_of(ref)
    with Client(url) as client:
        if not yes:
            click.confirm(f"Delete {ref}, with all its versions?", abort=True, err=True)
        with terminal.working(f"Deleting {ref}"):
            client.delete(ref)
    click.echo(f"Deleted {ref}.")


def _print_stored(stored: StoredNetwork, as_json: bool) -> None:
    if as_json:
        terminal.print_json(stored.model_dump(mode="json"))
    else:
        click.echo(f"Stored {stored.ref} version {stored.version}: {_size(stored.node_count, stored.edge_count)}.")
        for note in stored.notes:
            click.echo(printable(note))


def _size(nodes: int, edges: int) -> str:
    return f"{counted(nodes, 'node')}, {counted(edges, 'edge')}"


def _overview(document: Json) -> Iterator[Block]:
    nodes = document["nodes"]
    title = f"{document['ref']} version {document['version']}" if "ref" in document else document["name"]
    yield Heading(f"{title}: {_size(len(nodes), sum(len(node['parents']) for node in nodes))}")
    yield from document["description"].splitlines()
    columns = ["node", "states", "parents", *(["label"] if any(node.get("label") for node in nodes) else [])]
    rows = [
        (node["name"], ", ".join(node["states"]), ", ".join(node["parents"]), node.get("label", "")) for node in nodes
    ]
    yield from ("", Table(columns, [row[: len(columns)] for row in rows]))
    if bare := sum("cpt" not in node for node in nodes):
        yield Note(f"{counted(bare, 'node')} without a CPT")


def _cpts(document: Json) -> Iterator[Block]:
    for place, node in enumerate(document["nodes"]):
        name, parents = node["name"], node["parents"]
        yield from [""] * (place > 0)
        yield Heading(f"P({name} | {', '.join(parents)})" if parents else f"P({name})")
        rows = [[*(row["given"][parent] for parent in parents), *row["p"]] for row in node.get("cpt", [])]
        columns = [*parents, *(f"{name}={state}" for state in node["states"])]
        yield Table(columns, rows) if rows else "It has no CPT."
