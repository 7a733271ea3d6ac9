"""`bayeshall fit`, `learn`, `report`, `predictions` and `jobs`: networks from data, on a server or from files."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from bayeshall import formats
from bayeshall.bayes.network import Network
from bayeshall.cli import terminal
from bayeshall.cli.datasets import is_local
from bayeshall.cli.spinner import Spinner
from bayeshall.client import Client
from bayeshall.display.blocks import Block, Section, printable
from bayeshall.limits import DEFAULT_LIMITS
from bayeshall.queries.fit import FitOptions, FitReport, plan_fit
from bayeshall.queries.learn import LearnOptions, LearnReport, plan_learning
from bayeshall.queries.options import Option, described
from bayeshall.replies.fits import ReportedNetwork
from bayeshall.replies.jobs import Job, stage_of_fit, stage_of_search
from bayeshall.sources import load, load_data
from bayeshall.text.identifiers import network_name_from
from bayeshall.text.validation import validated

Command = Callable[..., None]

_TYPES = {"number": float, "integer": int, "string": str}
_counts_option = click.option("--counts", is_flag=True, help="Also show the counts behind each CPT row.")


def _edges(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> list[list[str]]:
    edges = [re.split(r"\s*(?:->|→)\s*", text.strip()) for text in texts]
    if any(len(edge) != 2 for edge in edges):
        raise click.BadParameter("Write an edge as 'A -> B', in quotes.")
    return edges


def _as_click(option: Option) -> Callable[[Command], Command]:
    flag, only = f"--{option.name.replace('_', '-')}", f" For {' and '.join(option.methods)}." * bool(option.methods)
    if option.type == "array":
        words = f"{option.title}. May be repeated.{only}"
        return click.option(flag, multiple=True, metavar="'A -> B'", callback=_edges, help=words)
    if option.type == "boolean":
        return click.option(flag, is_flag=True, help=option.help)
    kind = click.Choice(list(option.choices)) if option.choices else _TYPES[option.type]
    return click.option(flag, type=kind, default=option.default, show_default=True, help=option.help + only)


def _making_options(model: type[FitOptions]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        options: list[Callable[[Command], Command]] = [
            click.option("--name", help="On a server: the name of your new network. Default: from the data set's."),
            partial(terminal.output_options, help="Save the network in this file."),
            _counts_option,
            *map(_as_click, described(model)),
            terminal.reading_options,
            terminal.json_option,
            terminal.url_option,
        ]
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


class _Run:
    """What `fit` and `learn` share. What is left of the command's options are those of the model."""

    def __init__(self, dataset: str, name: str | None, suffix: str, options: dict[str, Any]) -> None:
        self.reading = {name: options.pop(name) for name in ("columns", "bins", "drop")}
        self.is_local = is_local(dataset, self.reading)
        self.name = name or network_name_from(f"{formats.split_filename(Path(dataset).name)[0][:90]}-{suffix}")
        self.as_json, self.url, self._counts = options.pop("as_json"), options.pop("url"), options.pop("counts")
        self._output = terminal.checked_output(options.pop("output"), options.pop("force"))
        self._format = formats.format_of(self._output.name) if self._output else "json"
        # Both are better said before long work than after it.
        if self._format not in formats.WRITTEN:
            raise click.UsageError("The output's extension names no format that can be written. Try .bif or .json.")
        if self._output and not self._output.parent.is_dir():
            raise click.UsageError(f"There is no folder {self._output.parent}.")

    def end_here(self, network: Network, report: FitReport | LearnReport) -> None:
        network.name = self.name
        if self._output:
            terminal.save(formats.write(network, str(self._format)), self._output)
        if self.as_json:
            terminal.print_json({"notes": list(report.warnings()), "report": report.model_dump(mode="json")})
        else:
            saved = f"Saved {self._output}." if self._output else "Add -o FILE to save the network."
            terminal.print_blocks([*_abridged(report, self._counts), saved])

    def end_on_server(self, client: Client, made: ReportedNetwork) -> None:
        _print_made(made, self._counts, self.as_json, f"Stored {made.ref}.")
        if self._output:
            terminal.save(client.export(made, str(self._format)), self._output)


@click.command()
@click.argument("network")
@click.argument("dataset")
@terminal.version_option
@_making_options(FitOptions)
def fit(network: str, dataset: str, version: int | None, name: str | None, **options: Any) -> None:
    """Fit a graph's CPTs to data. Both are owner/name on the server, or both are files."""
    with terminal.working(f"Reading {dataset}", options["as_json"]):
        run, path = _Run(dataset, name, "fit", options), terminal.local_file(network, version)
    if bool(path) != run.is_local:
        raise click.UsageError(
            "The network and the data must both be files, or both be on the server."
            " See `bayeshall datasets upload` and `bayeshall networks upload`."
        )
    if path:
        with terminal.working(f"Fitting {network}", run.as_json) as display:
            asked, data = validated(FitOptions, options), load_data(dataset, **run.reading)
            fitting = plan_fit(load(path), data, asked, DEFAULT_LIMITS)
            found = fitting.run(lambda done: display.say(stage_of_fit(done)))
        run.end_here(*found)
        return
    with Client(run.url) as client:
        with terminal.working(f"Fitting {network}", run.as_json) as display:
            made = client.fit(network, dataset, run.name, version=version, progress=_told(display), **options)
        run.end_on_server(client, made)


@click.command()
@click.argument("dataset")
@_making_options(LearnOptions)
def learn(dataset: str, name: str | None, **options: Any) -> None:
    """Learn a graph and its CPTs from data: owner/name on the server, or a file."""
    with terminal.working(f"Reading {dataset}", options["as_json"]):
        run = _Run(dataset, name, options["method"], options)
    if run.is_local:
        with terminal.working(f"Learning from {dataset}", run.as_json) as display:
            asked, data = validated(LearnOptions, options), load_data(dataset, **run.reading)
            found = plan_learning(data, asked, DEFAULT_LIMITS).run(lambda done: display.say(stage_of_search(done)))
        run.end_here(*found)
        return
    with Client(run.url) as client:
        with terminal.working(f"Learning from {dataset}", run.as_json) as display:
            made = client.learn(dataset, run.name, progress=_told(display), **options)
        run.end_on_server(client, made)


@click.command()
@click.argument("ref")
@_counts_option
@terminal.version_option
@terminal.json_option
@terminal.url_option
def report(ref: str, counts: bool, version: int | None, as_json: bool, url: str | None) -> None:
    """Show again how a network on the server was fitted or learned."""
    with terminal.working(f"Reading {ref}", as_json), Client(url) as client:
        made = client.report(ref, version=version)
    _print_made(made, counts, as_json, made.provenance)


@click.command()
@click.argument("record", type=click.IntRange(1))
@terminal.output_options
@terminal.url_option
def predictions(record: int, output: Path | None, force: bool, url: str | None) -> None:
    """Save each row's posterior as CSV, given the id of the record of a predict query."""
    output = terminal.checked_output(output, force)
    with terminal.working("Predicting"), Client(url) as client:
        content = client.export_predictions(record)
    terminal.save(content, output)


@click.group()
def jobs() -> None:
    """List, wait for and cancel the fits and searches that take long."""


@jobs.command("list")
@terminal.json_option
@terminal.url_option
def list_jobs(as_json: bool, url: str | None) -> None:
    """List your latest jobs. Staff also get everyone's unfinished ones."""
    with terminal.working("Listing", as_json), Client(url) as client:
        found = client.jobs()
    terminal.print_listing(found, "jobs", as_json)


@jobs.command()
@click.argument("job", type=click.IntRange(1))
@_counts_option
@terminal.json_option
@terminal.url_option
def wait(job: int, counts: bool, as_json: bool, url: str | None) -> None:
    """Wait for a job, and show its report. Ctrl-C here leaves it running."""
    with terminal.working(f"Job {job}", as_json) as display, Client(url) as client:
        made = client.wait_for(job, _told(display))
    _print_made(made, counts, as_json, f"Stored {made.ref}.")


@jobs.command()
@click.argument("job", type=click.IntRange(1))
@terminal.url_option
def cancel(job: int, url: str | None) -> None:
    """Stop a job. One that has ended stays as it is."""
    with terminal.working("Cancelling"), Client(url) as client:
        ended = client.cancel_job(job)
    click.echo(printable(f"Job {ended.id}: {ended.message}"))


def _told(display: Spinner) -> Callable[[Job], None] | None:
    """With no terminal, the client's own line now and then suits a log better."""
    return (lambda job: display.say(f"Job {job.id}: {job.message}")) if display.is_seen else None


def _abridged(report: FitReport | LearnReport, counts: bool) -> list[Block]:
    return [block for block in report.show() if counts or not isinstance(block, Section)]


def _print_made(made: ReportedNetwork, counts: bool, as_json: bool, ending: str) -> None:
    if as_json:
        terminal.print_json(made.model_dump(mode="json", exclude={"reading"}))
    else:
        terminal.print_blocks([*_abridged(made.report, counts), ending])
