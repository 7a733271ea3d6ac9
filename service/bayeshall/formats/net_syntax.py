"""What Hugin's and Netica's files have in common: blocks that hold `key = value;` attributes, strings and comments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bayeshall.errors import UnreadableFile, quoted
from bayeshall.formats.draft import Draft

_STRING = r'"(?:[^"\\]++|\\[\s\S])*+"'
_ITEM = re.compile(rf'{_STRING}|[^\s(),"]++')
_ITEM_OR_GAP = re.compile(rf"{_ITEM.pattern}|(?<=[(,])\s*+(?=,)")
_ESCAPE = re.compile(r'\\(["\\nt]|\n[ \t]*+)')


class Syntax:
    """Every comment starts with `sign`."""

    def __init__(self, sign: str, comment: str) -> None:
        self.sign = sign
        aside = rf"{_STRING}|{comment}"
        gap = rf"(?:\s++|{comment})*+"
        heading = rf'(?:[^{{}};"{sign}(]++|\((?:[^{{}}()"{sign}]*+\))?|{comment})*+'
        # aGrUM leaves states unquoted, even [0.5;1.5[.
        states = rf'{gap}\((?:[^(){{}}"{sign}]++|{aside})*+\)\s*+|'
        expression = rf'(?:[^;{{}}"{sign}]++|{aside})*+'
        # Stopping at = keeps a missing semicolon from swallowing the next attribute. A font in Netica has braces.
        other = rf'\s*+font\s*+\{{(?:[^{{}}"]++|{_STRING})*+\}}|(?:[^;={{}}"{sign}]++|{aside})*+'
        key = r"(?P<states>(?ai:states))|(?P<expression>(?ai:model_data))|[\w.-]++"
        value = rf"(?(states)(?:{states})|(?(expression){expression}|(?:{other})))"
        # After the space before it: an attribute, a heading, the end of a block, or nothing.
        self.entry = re.compile(
            rf"(?P<before>[\s;]*+(?:(?:{comment})[\s;]*+)*+)(?:(?P<closing>\}})"
            rf"|(?P<key>{key})(?P<between>{gap})=(?P<value>{value})(?P<semicolon>;?)|(?P<heading>{heading})\{{|)"
        )
        self._up_to_comment = re.compile(rf'((?:[^"{sign}]++|{_STRING})*+)((?:{comment}|\s++)*+)')

    def without_comments(self, text: str) -> str:
        """They are blanked, so that offsets hold."""
        if self.sign not in text:
            return text
        return self._up_to_comment.sub(lambda match: match[1] + " " * len(match[2]), text)


@dataclass(slots=True)
class Attribute:
    """`raw` starts at `place`, and may hold comments."""

    key: str
    raw: str
    place: int
    syntax: Syntax

    @property
    def value(self) -> str:
        return self.syntax.without_comments(self.raw)

    def items(self, *, with_gaps: bool = False) -> Iterator[str]:
        """The strings and bare words of the value. A gap, as in (a, , c), is an empty item."""
        return map(_item, (_ITEM_OR_GAP if with_gaps else _ITEM).finditer(self.value))

    def first(self) -> str:
        match = _ITEM.search(self.value)
        return _item(match) if match else ""


@dataclass(slots=True)
class Block:
    heading: str
    place: int


class Scanner:
    def __init__(self, text: str, draft: Draft, syntax: Syntax) -> None:
        self._syntax = syntax
        self._text = text
        self._draft = draft
        self._offset = 0

    def entries(self, block: Block | None) -> Iterator[Attribute | Block]:
        """What `block`, or the file, holds. Read each inner block's entries before asking for the next one."""
        while True:
            match = self._syntax.entry.match(self._text, self._offset)
            assert match
            place, self._offset = match.end("before"), match.end()
            if self._syntax.sign in match[0]:
                self._count_comments(match)
            if place == len(self._text):
                if block:
                    raise self._draft.broken(block.place, f"The file ends before {quoted(block.heading)} is closed.")
                return
            if block and match["closing"]:
                return
            self._draft.count_part(place)
            if key := match["key"]:
                if not match["semicolon"]:
                    raise self._unended(key.lower(), match.start("value"))
                yield Attribute(key.lower(), match["value"], match.start("value"), self._syntax)
            elif (heading := match["heading"]) is not None:
                yield Block(self._syntax.without_comments(heading).strip(), place)
            else:
                raise self.unexpected(
                    place, "'KEY = VALUE;' or '}'" if block else "a block such as 'node NAME { ... }'"
                )

    def attributes(self, block: Block) -> Iterator[Attribute]:
        for entry in self.entries(block):
            if isinstance(entry, Block):
                raise self.unexpected(entry.place, f"'KEY = VALUE;' or the '}}' that closes {quoted(block.heading)}")
            yield entry

    def keep(self, found: dict[str, Attribute], attribute: Attribute) -> None:
        if found.setdefault(attribute.key, attribute) is not attribute:
            raise self._draft.broken(attribute.place, f"{quoted(attribute.key)} is given twice.")

    def unexpected(self, place: int, expected: str) -> UnreadableFile:
        found = self._text[place : place + 100].partition("\n")[0]
        return self._draft.broken(place, f"Expected {expected}, but found {quoted(found, most=40)}.")

    def _unended(self, key: str, place: int) -> UnreadableFile:
        if key == "states":
            return self._draft.broken(place, 'The states should be written like ("yes" "no"); with the semicolon.')
        return self._draft.broken(place, f"The value of {quoted(key)} lacks a closing quote or its semicolon.")

    def _count_comments(self, match: re.Match[str]) -> None:
        for part in ("before", "between", "value", "heading"):
            if text := match[part]:
                # A comment runs to the end of its line, so there are no more of them than lines.
                self._draft.count_listed(match.start(part), min(text.count(self._syntax.sign), text.count("\n")))


def _item(match: re.Match[str]) -> str:
    item = match[0]
    if item[:1] != '"':
        return item.strip()
    return _ESCAPE.sub(_unescaped, item[1:-1]) if "\\" in item else item[1:-1]


def _unescaped(match: re.Match[str]) -> str:
    return {"n": "\n", "t": "\t", "\n": ""}.get(match[1][0], match[1])
