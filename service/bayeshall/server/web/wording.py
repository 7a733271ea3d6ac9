"""Counts, and what a record asked and what came of it: in a line each, and in full."""

import functools
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from html import escape
from typing import Concatenate, ParamSpec

from bayeshall.bayes.names import UNPRINTABLE
from bayeshall.course.log.records import LONGEST_PARSED, SIGNS_OF_EDITING, Record
from bayeshall.display import blocks
from bayeshall.display.blocks import counted, printable, some_of
from bayeshall.display.html import as_html
from bayeshall.errors import NotFound
from bayeshall.queries import Answer, answer_from, formulas
from bayeshall.queries.titles import reworded, title_of, titled_facts, titled_heading

P = ParamSpec("P")

_LONGEST_LINE = 200
_REFUSALS = {
    "impossible_evidence": "The evidence is impossible",
    "missing_cpts": "This needs CPTs",
    "too_expensive": "Too expensive to answer exactly",
    "unknown_variable": "No such variable",
    "unknown_state": "No such state",
}


def settings(states: Mapping[str, str]) -> str:
    return some_of((f"{name}={state}" for name, state in states.items()), most=40)


def titled(names: Iterable[str]) -> dict[str, str]:
    return {name: title_of(name) for name in names}


def abridged(record: Record) -> Record:
    """Enough of a long query for everything here but `result_html`."""
    entry, kept = record.entry, LONGEST_PARSED + 1
    if entry.category == "change":
        return record
    entry = entry._replace(request=entry.request[:kept], result=entry.result[: kept if entry.status == "ok" else None])
    return replace(record, request_text=record.request_text[:kept], entry=entry)


def _even_if_edited(describe: Callable[Concatenate[Record, P], str]) -> Callable[Concatenate[Record, P], str]:
    """Staff need the log most when someone has been at it by hand, and then a record may hold anything."""

    @functools.wraps(describe)
    def described(record: Record, /, *args: P.args, **keywords: P.kwargs) -> str:
        try:
            return describe(record, *args, **keywords)
        except SIGNS_OF_EDITING:
            return "This record is not as Bayeshall writes them"

    return described


@_even_if_edited
def question(record: Record) -> str:
    return _line(record.question)


@_even_if_edited
def gist(record: Record) -> str:
    if record.entry.category == "change":
        return _line(record.facts)
    if len(record.entry.result) > LONGEST_PARSED:
        return "The result is too long for a line: open it to read it"
    if record.entry.status == "error":
        return _line(reworded(record.result["detail"], record.entry.kind))
    if len(record.request_text) > LONGEST_PARSED:
        return "The query is too long for a line: open it to read its result"
    return _line(blocks.gist(advice_reworded(block, record.entry.kind) for block in _answer(record).show()))


@_even_if_edited
def result_html(record: Record, first_row: int) -> str:
    if record.entry.status == "ok":
        answer = _answer(record)
        _, *rest = (advice_reworded(block, record.entry.kind) for block in answer.blocks())
        return as_html([blocks.Heading(titled_heading(answer.question)), *rest], first_row) + _offer(record)
    title = _REFUSALS.get(record.result["code"], "")
    detail = escape(printable(reworded(record.result["detail"], record.entry.kind)))
    return f'<div class="notice error refusal" role="alert"><strong>{title}</strong>{detail}</div>'


def _offer(record: Record) -> str:
    link = f'<a href="/api/v1/audit/{record.id}/predictions">Download each row’s posterior (CSV)</a>'
    return f"<p>{link}</p>" if record.entry.kind == "predict" else ""


def advice_reworded(block: blocks.Block, kind: str) -> blocks.Block:
    """An answer that is left open, or is doubtful, says what to ask next."""
    if isinstance(block, blocks.ByMedium):
        return block._replace(html=[advice_reworded(inner, kind) for inner in block.html])
    if isinstance(block, str) and type(block) in (str, blocks.Note):
        return type(block)(reworded(block, kind))
    return block


def sum_html(record: Record, step: int) -> str:
    steps = record.result["steps"] if (record.entry.kind, record.entry.status) == ("elimination", "ok") else []
    if step > len(steps):
        raise NotFound(f"This record has no step {step} of an elimination.")
    return as_html([formulas.shown(**steps[step - 1]["formula"])])


def _answer(record: Record) -> Answer:
    return answer_from(record.request, {"kind": record.entry.kind, "result": record.result})


@_even_if_edited
def request_lines(record: Record) -> str:
    """The JSON with a line for each member, unless it is very long or no object."""
    text = record.request_text
    if len(text) > LONGEST_PARSED:
        return text[:LONGEST_PARSED] + "…"
    members = json.loads(text)
    if not members or not isinstance(members, dict):
        return text
    lines = (_escaped(json.dumps({name: value}, ensure_ascii=False)[1:-1]) for name, value in members.items())
    return "{\n  " + ",\n  ".join(lines) + "\n}"


def _line(text: str) -> str:
    """Cut between words, so that no part of a number is left."""
    return printable(text if len(text) <= _LONGEST_LINE else text[:_LONGEST_LINE].rsplit(" ", 1)[0] + "…").strip()


def _escaped(text: str) -> str:
    """A refused query may hold anything, even half a surrogate pair, which no page can be encoded with."""
    return UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


FILTERS = {
    function.__name__: function
    for function in (
        counted,
        some_of,
        title_of,
        titled,
        titled_facts,
        settings,
        question,
        gist,
        reworded,
        request_lines,
    )
}
