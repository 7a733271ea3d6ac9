"""`bayeshall query`: questions in the lectures' notation, asked of a server or of a file."""

import json
import shlex
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, BinaryIO

import click

from bayeshall.cli import terminal
from bayeshall.cli.loading import importing
from bayeshall.display.blocks import printable
from bayeshall.errors import BayeshallError, InvalidRequest
from bayeshall.notation import heading, query_from
from bayeshall.queries import KINDS, Answer, Json
from bayeshall.text.decoding import decode

Outcome = Answer | BayeshallError


@click.command()
@click.argument("network")
@click.argument("texts", metavar="QUESTION...", nargs=-1)
@click.option("-f", "--file", type=click.File("rb"), help="Read questions from a file, one a line, or from stdin (-).")
@click.option("--explain", is_flag=True, help="Say why: for a probability or an independence.")
@click.option("--data", metavar="DATASET", help="The data set for questions that need one: owner/name, or a file.")
@terminal.reading_options
@terminal.version_option
@terminal.json_option
@terminal.url_option
def query(
    network: str,
    texts: Sequence[str],
    file: BinaryIO | None,
    explain: bool,
    data: str | None,
    version: int | None,
    as_json: bool,
    url: str | None,
    **reading: Any,
) -> None:
    """Ask questions of a network: owner/name on the server, or a file.

    \b
    Put each QUESTION in single quotes:
      'P(HD | CP=yes)'        a posterior
      'P(G=M, C=Low)'         one probability
      'P(* | CP=yes)'         every posterior
      'P(HD | do(A=yes))'     an intervention
      'MAP(* | CP=yes)'       the likeliest assignment
      'G _|_ C | HD'          an independence
      'prove G _|_ SB'        its proof, or a counterexample
      '{"kind": "structure"}' any query of the API
    """
    with terminal.working(f"Asking {network}", as_json) as spinner:
        questions = [query_from(text, explain=explain or None, version=version) for text in texts]
        questions += _questions_in(file, explain, version) if file else []
        if not questions:
            raise click.UsageError("Give a question, such as 'P(A | B=yes)'.")
        with importing():
            kinds = [KINDS.get(str(question.get("kind"))) for question in questions]
        if explain and (unexplained := [kind.name for kind in kinds if kind and "explain" not in kind.inputs]):
            raise InvalidRequest(f"A {unexplained[0]} query has no explanation. Ask it without --explain.")

        def report(done: int) -> None:
            spinner.say(f"Answered {done:,} of {len(questions):,}")

        path = terminal.local_file(network, version)
        if not path and (any(reading.values()) or (data and Path(data).is_file())):
            raise click.UsageError("A network on the server needs its data there too: see `bayeshall datasets upload`.")
        if data:
            questions = [dict.fromkeys(_data_fields(question), data) | question for question in questions]
        outcomes = _ask_file(path, questions, reading, report) if path else _ask_server(url, network, questions, report)
    for place, (question, outcome) in enumerate(zip(questions, outcomes, strict=True)):
        if place and not as_json:
            click.echo()
        _print(question, outcome, as_json, alone=len(questions) == 1)
        if isinstance(outcome, BayeshallError) and (offer := outcome.extra.get("estimate")):
            words = ["bayeshall", "query", *(["--url", url] if url else []), network, json.dumps(offer)]
            click.echo(f"For an estimate: {printable(shlex.join(words))}", err=True)
    if any(isinstance(outcome, BayeshallError) for outcome in outcomes):
        raise click.exceptions.Exit(1)


def _questions_in(file: BinaryIO, explain: bool, version: int | None) -> list[Json]:
    questions = []
    for number, line in enumerate(decode(file.read()).splitlines(), start=1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                questions.append(query_from(line, explain=explain or None, version=version))
            except BayeshallError as error:
                raise InvalidRequest(f"Line {number}: {error.detail}", line=number, **error.extra) from None
    return questions


def _data_fields(question: Json) -> list[str]:
    kind = KINDS.get(str(question.get("kind")))
    return [field for field, sort in kind.reads.items() if sort == "dataset"] if kind else []


def _ask_file(path: Path, questions: Sequence[Json], reading: Json, report: Callable[[int], None]) -> list[Outcome]:
    with importing():
        from bayeshall import library

    network, read_once = library.load(path), cache(partial(library.load_data, **reading))
    outcomes: list[Outcome] = []
    for question in questions:
        try:
            files = (field for field in _data_fields(question) if isinstance(question.get(field), str))
            outcomes.append(library.query(network, question | {field: read_once(question[field]) for field in files}))
        except BayeshallError as error:
            outcomes.append(error)
        report(len(outcomes))
    return outcomes


def _ask_server(url: str | None, ref: str, questions: Sequence[Json], report: Callable[[int], None]) -> list[Any]:
    with importing():
        from bayeshall.client import BatchInterrupted, Client

    with Client(url) as client:
        try:
            return client.batch(ref, questions, progress=report)
        except BatchInterrupted as interruption:
            return [interruption.__cause__ if result is None else result for result in interruption.results]


def _print(question: Json, outcome: Outcome, as_json: bool, alone: bool) -> None:
    if isinstance(outcome, BayeshallError):
        about = "" if alone else f"{printable(heading(question))}: "
        click.echo(f"Error: {about}{outcome.detail}", err=True)
        if as_json:
            terminal.print_json(outcome.problem())
    elif as_json:
        terminal.print_json(outcome.reply)
    else:
        terminal.print_blocks(outcome.blocks())
