"""From a query to the notation."""

import re
from collections.abc import Callable, Mapping, Sequence

from bayeshall.bayes.names import NOT, NameIndex
from bayeshall.notation.tokens import WORD

_BEYOND_THE_NOTATION = ("method", "tolerance", "likelihood")
_OF_SAMPLING = ("method", "n", "seed", "likelihood")
_NEVER_IN_A_HEADING = ("kind", "version", "explain", "table")
_MOST_PREMISES = 12


def format_query(query: object) -> str | None:
    """The notation that `parse` reads as this query, `version` and `explain` aside, or None if there is none."""
    if not isinstance(query, dict):
        return None
    fields = {name: value for name, value in query.items() if value and name not in ("kind", "version", "explain")}
    try:
        match query.get("kind"), fields:
            case "joint", {"assignment": assignment, **rest} if not rest:
                return f"P({_settings(assignment)})"
            case "independence", {"x": x, "y": y, **rest} if rest.pop("method", "auto") == "auto":
                text = independence_text(x, y, rest.pop("given", []), _settings(rest.pop("context", {})))
                return None if rest or "tolerance" in query else text
            case ("marginal", {"variables": _}) | ("marginals" | "map", _):
                names, do = _names(fields.pop("variables", [])), _settings(fields.pop("do", {}))
                given = ""
                if query["kind"] == "marginal":
                    names, given = _asked(query["variables"], fields.pop("only", {})), _names(fields.pop("given", []))
                inside = _conditioned(names or "*", [given, _settings(fields.pop("evidence", {})), do and f"do({do})"])
                if not fields and not (names and query["kind"] == "marginals"):
                    return f"{'MAP' if query['kind'] == 'map' else 'P'}({inside})"
    except TypeError:
        # The log also holds queries that were refused for their shape.
        pass
    return None


def independence_text(x: object, y: object, given: object, context: str = "") -> str:
    return _conditioned(f"{_names(x)} ⊥ {_names(y)}", [_names(given), context])


def fields_in_words(fields: Mapping[str, object]) -> str:
    return "; ".join(f"{name}: {in_brief(value)}" for name, value in fields.items() if value not in (None, [], {}))


def heading(
    query: Mapping[str, object], title: str = "", in_words: Callable[[Mapping[str, object]], str] = fields_in_words
) -> str:
    """Any query, even a refused one: in the notation as far as that goes, and then field by field."""
    if query.get("kind") == "proof" and (asked := _proof_heading(query)):
        return asked
    if query.get("kind") == "estimate":
        sampling = {name: value for name, value in query.items() if name in _OF_SAMPLING}
        if notation := format_query({n: v for n, v in query.items() if n not in sampling} | {"kind": "marginal"}):
            return f"Estimate of {notation}" + (f" ({rest})" if (rest := in_words(sampling)) else "")
    query = {name: value for name, value in query.items() if (name, value) != ("method", "auto")}
    beyond = {name: value for name, value in query.items() if name in _BEYOND_THE_NOTATION}
    notation = format_query({name: value for name, value in query.items() if name not in beyond})
    rest = in_words({n: v for n, v in (beyond if notation else query).items() if n not in _NEVER_IN_A_HEADING})
    return (notation or title or str(query.get("kind"))) + (f" ({rest})" if rest else "")


def _proof_heading(query: Mapping[str, object]) -> str | None:
    def said(statement: object) -> str:
        if not isinstance(statement, Mapping):
            return str(statement).strip()
        return format_query({"kind": "independence"} | {s: statement.get(s) for s in ("x", "y", "given")}) or ""

    if not (goal := said(query)):
        return None
    premises, terms = query.get("premises"), ["no probability is 0"] * bool(query.get("positive"))
    lines = premises.splitlines() if isinstance(premises, str) else premises
    if isinstance(lines, list):
        terms = [*filter(None, map(said, lines[:_MOST_PREMISES])), *["…"] * bool(lines[_MOST_PREMISES:]), *terms]
    assumed = f", assuming {'; '.join(terms) or 'nothing'}" if terms or isinstance(lines, list) else ""
    if terms and premises is None:
        assumed = f", assuming also that {terms[0]}"
    return f"{'Prove' if query.get('steps') is None else 'Check a proof of'} {goal}{assumed}"


def in_brief(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{k} ({in_brief(v)})" if isinstance(v, dict) else f"{k}={v}" for k, v in value.items())
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)


def _conditioned(subject: str, conditions: Sequence[str]) -> str:
    return f"{subject} | {given}" if (given := ", ".join(filter(None, conditions))) else subject


def _asked(names: list[object], only: object) -> str:
    """`only` may spell a name in another case."""
    if not isinstance(only, Mapping):
        raise TypeError
    index = NameIndex([str(name) for name in names])
    states = {index.find(name): state for name, state in only.items()}
    if None in states or len(states) < len(only):
        raise TypeError
    return ", ".join(
        _settings({name: states[place]}) if place in states else _spelling(name) for place, name in enumerate(names)
    )


def _names(names: object) -> str:
    if not isinstance(names, list):
        raise TypeError
    return ", ".join(map(_spelling, names))


def _settings(states: object) -> str:
    if not isinstance(states, Mapping):
        raise TypeError
    return ", ".join(
        NOT + _spelling(name) if state == NOT else f"{_spelling(name)}={_spelling(state)}"
        for name, state in states.items()
    )


def _spelling(name: object) -> str:
    if isinstance(name, str) and name.isidentifier():
        return name
    if isinstance(name, int | float):
        return str(name).lower()
    if not isinstance(name, str):
        raise TypeError
    # These last letters would join a following = into one sign.
    plain = re.fullmatch(WORD, name) and name[-1] not in "!<>" and name[0] != NOT
    return name if plain else '"' + re.sub(r'["\\]', r"\\\g<0>", name) + '"'
