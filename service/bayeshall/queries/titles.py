"""Questions, refusals and changes in the words of a page.

The API names a field, a choice or a kind of query in backquotes, and a limit by its setting. Someone at a form has
seen only titles, and can change no setting.
"""

import re
from collections.abc import Mapping
from functools import cache

from bayeshall.errors import BayeshallError
from bayeshall.notation.writing import fields_in_words, heading
from bayeshall.queries import KINDS
from bayeshall.queries.fit import FitOptions
from bayeshall.queries.learn import LearnOptions
from bayeshall.queries.options import described

# By the kind of job.
_OPTIONS = {"fit": FitOptions, "learn": LearnOptions}
_KIND_BY_ENDPOINT = {"api.fit_network": "fit", "api.learn_network": "learn"}
_WHEN = {"at_once": "at once", "after_due": "after due"}
# Among the facts of an export of the log.
_FILTERS_BY_CODE = ("kind", "error_code")
_TERMS = re.compile(
    r"""
    (?P<subject>The\ field\ )'(?P<field>\w+)[^']*'
    | (?<![\w\\])(?P<quote>['"])(?:\\.|(?!(?P=quote))[^\\])*(?P=quote)(?!\w)  # What a user wrote stays as it is.
    | `(?P<name>\w+)`
    | (?P<setting>\ \(BAYESHALL_[A-Z_]+\))
    | (?P<bare_setting>BAYESHALL_MAX_[A-Z_]+)
    """,
    re.VERBOSE,
)


def titled_heading(query: Mapping[str, object]) -> str:
    """
    >>> titled_heading({"kind": "junction_tree", "tables": True})
    'Junction tree (Tables: yes)'
    """
    kind = KINDS.get(str(query.get("kind")))
    if not kind:
        return heading(query)
    titles = _titles(kind.name)

    def titled(name: str, value: object) -> object:
        is_choice = name in kind.inputs and kind.inputs[name].control == "choice"
        return _said(value, titles if is_choice else {})

    def in_words(fields: Mapping[str, object]) -> str:
        return fields_in_words({titles.get(name, name): titled(name, value) for name, value in fields.items()})

    return heading(query, kind.title, in_words)


def title_of(name: str) -> str:
    """Of a kind of query or of change, or of an error's code.

    >>> title_of("local_markov"), title_of("user.password_set")
    ('Local Markov statements', 'User password set')
    """
    return KINDS[name].title if name in KINDS else re.sub("[._]", " ", name).replace("dataset", "data set").capitalize()


def titled_facts(facts: Mapping[str, object]) -> str:
    """Of a change, which may have the options of a fit or a search among them.

    >>> titled_facts({"dataset_name": "my_rows", "method": "hill_climbing"})
    'Data set name: my_rows; Method: Hill climbing'
    """
    titles = _titles("fit") | _titles("learn")
    choices = _choices_of_a_search() | dict.fromkeys(("feedback", "solutions"), _WHEN)

    def said(name: str, value: object) -> object:
        return title_of(str(value)) if name in _FILTERS_BY_CODE else _said(value, choices.get(name, {}))

    return fields_in_words({titles.get(name) or title_of(name): said(name, value) for name, value in facts.items()})


@cache
def added_words() -> str:
    """All that this module may add to the text of a query, a refusal or a change."""
    titles = [*map(_titles, [*KINDS, *_OPTIONS]), *_choices_of_a_search().values()]
    return " ".join({"yes no the server", *(title for some in titles for title in some.values())}).lower()


def reworded(text: str, kind: str = "") -> str:
    """`kind` is that of the query or the job, if it was one that was refused."""
    titles = _titles(kind) if kind in KINDS or kind in _OPTIONS else {}

    def in_words(term: re.Match[str]) -> str:
        if title := titles.get(term["field"] or term["name"]):
            return f"{term['subject'] or ''}“{title}”"
        return "" if term["setting"] else "the server" if term["bare_setting"] else term[0]

    return _TERMS.sub(in_words, text)


def for_a_page(error: BayeshallError, endpoint: str | None) -> BayeshallError:
    shown = BayeshallError(reworded(error.detail, _KIND_BY_ENDPOINT.get(endpoint or "", "")), **error.extra)
    shown.code, shown.status = error.code, error.status
    return shown


def _said(value: object, titles: Mapping[str, str]) -> object:
    return ("yes" if value else "no") if isinstance(value, bool) else titles.get(str(value), value)


@cache
def _choices_of_a_search() -> dict[str, dict[str, str]]:
    return {one.name: one.choices for one in described(LearnOptions)}


@cache
def _titles(kind: str) -> dict[str, str]:
    if kind in _OPTIONS:
        return {one.name: one.title for one in described(_OPTIONS[kind])}
    titles = {name: other.title for name, other in KINDS.items()}
    fields = KINDS[kind].request.model_json_schema()["properties"]
    for schema in fields.values():
        titles |= schema.get("anyOf", [schema])[0].get("x-titles", {})
    versions = dict.fromkeys(KINDS[kind].versions, "Version")
    return titles | versions | {name: one.title for name, one in KINDS[kind].inputs.items()}
