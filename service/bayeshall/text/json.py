"""Writing JSON, and reading it strictly."""

import json
import math
import re
from codecs import BOM_UTF8
from functools import lru_cache
from typing import Any, NoReturn

from pydantic_core import from_json

from bayeshall.collector import collector_paused
from bayeshall.errors import BadRequest, quoted

MAX_JSON_DEPTH = 32
_MAX_INTEGER_DIGITS = 300
_JSON_STRING = r'"(?:[^"\\]++|\\.)*+"'
_JSON_TOKEN = re.compile(rf'({_JSON_STRING})(\s*+:)?|[{{}}\[\]]|[^\s,:"{{}}\[\]]++')
_ALL_SQUARE = bytes.maketrans(b"{}", b"[]")
_NOT_BRACKET_OR_QUOTE = bytes(byte for byte in range(128) if byte not in b'[]{}"')
_ESCAPES = re.compile(r"\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|\\u[0-9a-f]{4}")


def json_text(value: object) -> str:
    """ASCII only, so that NUL or half a surrogate pair in a user's text cannot break its own record."""
    return _ENCODER.encode(value)


_ENCODER = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False)


def parse_own_json(data: bytes | str) -> Any:
    """For what Bayeshall wrote, which needs no checks and may be megabytes of the same few names."""
    with collector_paused():
        try:
            return from_json(data)
        except ValueError:
            # The quicker reader refuses half a surrogate pair, which the record of a refused query may hold.
            return json.loads(data)


def readable(text: str) -> str:
    r"""The same JSON, with its letters written out. What cannot be printed stays escaped.

    >>> print(readable(json_text(["Fièvre", "\u202e", r"\u00e8"])))
    ["Fièvre","\u202e","\\u00e8"]
    """
    return _ESCAPES.sub(lambda escapes: _written_out(escapes[0]), text) if "\\u" in text else text


@lru_cache(maxsize=1_000)
def _written_out(escape: str) -> str:
    letter: str = json.loads(f'"{escape}"')
    return letter if not letter.isascii() and letter.isprintable() else escape


def parse_json(data: bytes | str, most_containers: float = math.inf) -> object:
    """Standard JSON only, and only what can be stored and written back with the same meaning."""
    try:
        text = data if isinstance(data, str) else data.removeprefix(BOM_UTF8).decode()
    except UnicodeDecodeError as error:
        raise BadRequest(f"JSON must be UTF-8, and byte {error.start + 1:,} is not.") from None
    brackets = text.count("[") + text.count("{")
    if brackets > most_containers and _has_more_containers(text, int(most_containers)):
        raise BadRequest(f"The JSON has more than {most_containers:,} lists and objects, more than the limits allow.")
    try:
        value = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        _refuse(text, error.pos, error.msg.removesuffix(" at").removesuffix(" starting"))
    except (ValueError, RecursionError):
        _refuse(text, *_first_fault(text))
    if brackets > MAX_JSON_DEPTH and _is_too_deep(text):
        _refuse(text, *_first_fault(text))
    return value


def line_of(text: str, path: list[str | int]) -> int:
    """Where the value at `path` starts, in sound JSON. If the path leads nowhere, the last value on it that exists."""
    # For each open list or object, the index or key of the member that comes next.
    here: list[str | int] = []
    found = 0
    for token in _JSON_TOKEN.finditer(text):
        if token[2]:
            here[-1] = json.loads(token[1]) if len(here) <= len(path) else ""
            continue
        if token[0] in ("}", "]"):
            here.pop()
        elif here == path[: len(here)]:
            found = token.start()
            if len(here) == len(path):
                break
        if token[0] in ("{", "["):
            here.append(0 if token[0] == "[" else "")
        elif here and isinstance(here[-1], int):
            here[-1] += 1
    return text.count("\n", 0, found) + 1


def _has_more_containers(text: str, most: int) -> bool:
    """Told without building them, which takes some thirty times the memory of their text."""
    return bool(re.match(rf'(?:(?:[^"\[{{]++|{_JSON_STRING})*+[\[{{]){{{most + 1}}}+', text))


def _refuse(text: str, offset: int, cause: str) -> NoReturn:
    line, column = text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
    raise BadRequest(f"The JSON is broken at line {line}, column {column}: {cause[0].lower()}{cause[1:]}.") from None


def _finite(literal: str) -> float:
    number = float(literal)
    if not math.isfinite(number):
        raise ValueError(f"{quoted(literal, most=20)} is not a finite number")
    return number


def _integer(literal: str) -> int:
    if len(literal) > _MAX_INTEGER_DIGITS:
        raise ValueError(f"a number has more than {_MAX_INTEGER_DIGITS} digits")
    return int(literal)


def _object(members: list[tuple[str, object]]) -> dict[str, object]:
    by_key = dict(members)
    if len(by_key) < len(members):
        raise ValueError("a key is repeated")
    return by_key


_DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=_finite, parse_int=_integer, object_pairs_hook=_object)


def _is_too_deep(text: str) -> bool:
    """Told from the brackets of sound JSON, which is far quicker than going over its values."""
    if "\\" in text:
        text = text.replace("\\\\", "").replace('\\"', "")
    marks = text.encode("ascii", "ignore").translate(_ALL_SQUARE, _NOT_BRACKET_OR_QUOTE)
    # Most strings hold no bracket, and `replace` drops those sooner than the pattern would.
    brackets = re.sub(rb'"[^"]*+"', b"", marks.replace(b'""', b""))
    for _ in range(MAX_JSON_DEPTH):
        brackets = brackets.replace(b"[]", b"")
    return bool(brackets)


def _first_fault(text: str) -> tuple[int, str]:
    """The decoder's hooks are not told where they are, so the place of their refusal is found afterwards."""
    open_keys: list[set[str]] = []
    for token in _JSON_TOKEN.finditer(text):
        if token[2]:
            key = json.loads(token[1])
            if key in open_keys[-1]:
                return token.start(), f"the key {quoted(key)} appears twice in one object"
            open_keys[-1].add(key)
        elif token[0] in ("{", "["):
            open_keys.append(set())
            if len(open_keys) > MAX_JSON_DEPTH:
                break
        elif token[0] in ("}", "]"):
            open_keys.pop()
        elif not token[1]:
            try:
                _DECODER.raw_decode(token[0])
            except ValueError as error:
                return token.start(), str(error)
    return token.start(), f"it is nested more than {MAX_JSON_DEPTH} deep"
