"""`bayeshall assignments`."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple, get_args

import click
from pydantic_core import to_jsonable_python

from bayeshall.cli import terminal
from bayeshall.client import Client
from bayeshall.display.blocks import Shown
from bayeshall.replies.assignments import Release
from bayeshall.replies.grading import GradeFormat
from bayeshall.text.decoding import decode

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_name = click.argument("name")
_student_option = click.option("--student", metavar="USERNAME", help="For staff: this student's.")


class _File(NamedTuple):
    content: bytes
    output: Path | None
    warning: str | None


@click.group()
def assignments() -> None:
    """Do homework or, for staff, set and mark it.

    The server is BAYESHALL_URL, and your token is BAYESHALL_TOKEN.
    """


def _command(name: str | None = None) -> Callable[[Callable[..., Any]], click.Command]:
    """The function gets a client, and returns the reply to print."""

    def declare(function: Callable[..., Any]) -> click.Command:
        @wraps(function)
        def run(url: str | None, as_json: bool, **options: Any) -> None:
            with terminal.working("Asking the server", as_json), Client(url) as client:
                reply = function(client, **options)
            if isinstance(reply, _File):
                terminal.save(reply.content, reply.output)
                if reply.warning:
                    click.echo(reply.warning, err=True)
            elif as_json:
                terminal.print_json(to_jsonable_python(reply))
            else:
                terminal.print_blocks(reply.blocks() if isinstance(reply, Shown) else [reply])

        # So that -0.5 is an answer, and not an option.
        settings = {"ignore_unknown_options": function.__name__ == "submit"}
        return assignments.command(name, context_settings=settings)(terminal.json_option(terminal.url_option(run)))

    return declare


@_command("list")
def list_assignments(client: Client) -> Shown:
    """List the assignments, with your own due times."""
    return client.assignments()


@_command()
@_name
@_student_option
def show(client: Client, name: str, student: str | None) -> Shown:
    """Show the problems, with your own numbers."""
    return client.assignment(name, student)


@_command()
@_name
@click.argument("problem")
@click.argument("answer", required=False)
@click.option("--file", type=_FILE, help="Read the answer from this text file.")
@click.option("--network", type=_FILE, help="Hand in this network file.")
@terminal.version_option
def submit(
    client: Client,
    name: str,
    problem: str,
    answer: str | None,
    file: Path | None,
    network: Path | None,
    version: int | None,
) -> Shown:
    """Hand in an answer to one problem, and print its receipt."""
    if [answer, file, network].count(None) != 2 or (answer or "").startswith("--"):
        raise click.UsageError("Give one of ANSWER, --file and --network. Put an answer that has spaces in quotes.")
    given = terminal.loaded(network) if network else decode(file.read_bytes()) if file else answer
    return client.submit(name, problem, given, version=version)


@_command()
@_name
@_student_option
@click.option("--problem", metavar="ID", help="Only those to this problem.")
def submissions(client: Client, name: str, student: str | None, problem: str | None) -> Shown:
    """List your submissions or, for staff, everyone's."""
    return client.submissions(name, student, problem)


@_command("open-book")
@_name
@click.argument("problem")
def open_book(client: Client, name: str, problem: str) -> Shown:
    """Get your copy of an open-book problem's network, to query."""
    return client.open_book(name, problem)


@_command()
@_name
@_student_option
def solutions(client: Client, name: str, student: str | None) -> Shown:
    """Show the working for your own numbers, once it is released."""
    return client.solutions(name, student)


@assignments.command()
def sample() -> None:
    """Print a sample assignment, as TOML to edit."""
    from bayeshall.problems import sample_assignment

    click.echo(sample_assignment().encode(), nl=False)


@_command()
@click.argument("file", type=_FILE)
def create(client: Client, file: Path) -> Shown:
    """Set the assignment in a TOML file (staff)."""
    return client.create_assignment(file)


@_command()
@click.argument("file", type=_FILE)
@click.option("--latest", is_flag=True, help="Move the problems to the latest versions of their networks.")
def replace(client: Client, file: Path, latest: bool) -> Shown:
    """Change an assignment, mark corrected problems again, and show whose grade moved (staff)."""
    return client.replace_assignment(file, latest=latest)


@_command()
@_name
@click.confirmation_option("-y", "--yes", prompt="Delete it? Its submissions and grades can no longer be shown.")
def delete(client: Client, name: str) -> str:
    """Delete an assignment (staff)."""
    client.delete_assignment(name)
    return f"Deleted {name}."


@_command()
@_name
@click.argument("student")
@click.argument("due_at", required=False)
@click.option("--withdraw", is_flag=True, help="Take their extension away.")
@click.option("--despite-solutions", is_flag=True, help="Even though they can have seen the solutions.")
def extend(
    client: Client, name: str, student: str, due_at: str | None, withdraw: bool, despite_solutions: bool
) -> Shown | str:
    """Give a student until DUE_AT, such as 2027-02-03T23:59:00-05:00 (staff)."""
    if bool(due_at) == withdraw:
        raise click.UsageError("Give either DUE_AT or --withdraw.")
    if due_at:
        return client.extend(name, student, due_at, despite_solutions=despite_solutions)
    client.withdraw_extension(name, student)
    return f"{student} no longer has an extension."


@_command()
@_name
@click.argument("student")
@click.argument("problem")
@click.argument("score", type=float, required=False)
@click.option("--comment", default="", help="The student sees it with the mark.")
@click.option("--submission", type=int, metavar="ID", help="Mark this attempt. Without it, SCORE overrides them all.")
@click.option("--withdraw", is_flag=True, help="Take your mark back.")
def mark(client: Client, score: float | None, withdraw: bool, **about: Any) -> Shown:
    """Mark a submission, or override a student's score for a problem (staff)."""
    if (score is not None) == withdraw:
        raise click.UsageError("Give either SCORE or --withdraw.")
    return client.mark(score=score, **about)


@_command()
@_name
@click.option("--when", type=click.Choice(get_args(Release)), default="after_due", show_default=True)
def release(client: Client, name: str, when: Release) -> Shown:
    """Release the solutions, by default once nobody can submit (staff)."""
    return client.release_solutions(name, when)


@_command()
@_name
@click.option(
    "--format", type=click.Choice(get_args(GradeFormat)), help="Write a CSV file, for a spreadsheet or a site."
)
@terminal.output_options
def grades(client: Client, name: str, format: GradeFormat | None, output: Path | None, force: bool) -> Shown | _File:
    """Show every student's scores, or export them (staff)."""
    if not (format or output):
        return client.grades(name)
    target, graded = terminal.checked_output(output, force), client.grades(name)
    return _File(client.export_grades(name, format or "csv"), target, graded.unmarked_warning())


@_command()
@_name
def statistics(client: Client, name: str) -> Shown:
    """Show each problem's success rate and commonest wrong answers (staff)."""
    return client.statistics(name)


@_command()
@_name
@_student_option
@click.option("--problem", metavar="ID", help="Only those on this problem.")
def flags(client: Client, name: str, student: str | None, problem: str | None) -> Shown:
    """Show who put a problem's numbers to the server, or gave a classmate's answer (staff)."""
    return client.flags(name, student, problem)


@_command()
@_name
@click.argument("student")
@click.argument("problem")
def queries(client: Client, name: str, student: str, problem: str) -> Shown:
    """List a student's queries that bear on one problem (staff)."""
    return client.related_queries(name, student, problem)
