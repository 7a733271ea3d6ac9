"""What BIF and DSC files are made of: a run of phrases, each ended by `{`, `;` or `}`.

The dialects differ only inside a phrase: in quotes, commas, the bar, and what a bare word may hold.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from bayeshall.errors import UnreadableFile, quoted
from bayeshall.formats.draft import Draft
from bayeshall.formats.properties import split_property

_STRING = r'"[^"\n]*+"'
_COMMENT = r"//[^\n]*+|/\*(?s:.*?)\*/"
# A property is free text, where // is part of an address and braces are not a block. One that lacks its semicolon
# must not swallow the row on the next line, which a `default` would then fill without a word.
_NOT_PROPERTY = r"\}|(?:\([^\n]*\)|(?i:table|default))[ \t]*+[0-9.]"
_PROPERTY = rf'property\b((?:[^;"\n]++|{_STRING}|"|\n(?![ \t]*+(?:{_NOT_PROPERTY})))*+);'
_PLAIN = r'[^;{}"/]*+'
_TEXT = rf"{_PLAIN}(?:(?:{_STRING}|{_COMMENT}|/(?!\*)){_PLAIN})*+"
_PHRASE = re.compile(rf"\s*+(?:(?:{_COMMENT})\s*+)*+({_TEXT})(.?)")
_STATEMENT = re.compile(rf"[\s;]*+(?:(?:{_COMMENT})[\s;]*+)*+(?:{_PROPERTY}|(([A-Za-z]*+){_TEXT})(.?))")
# Rows that are phrases as they stand, with no comment in or between them and no semicolon inside quotes.
_MORE_ROWS = re.compile(rf'(?:\s*+\({_PLAIN}(?:(?:"[^";\n]*+"|/(?![*/])){_PLAIN})*+;)*+')
# Rows that are read together take several times their text in memory.
_CHARACTERS_AHEAD = 2**17
_UP_TO_COMMENT = re.compile(rf'((?:[^"/]++|{_STRING}|/(?![/*]))*+)((?:{_COMMENT}|\s++)*+)')
_WORDS = re.compile(r'"([^"]*+)"|([^\s,"]++)')
# As pandas names its bins: (0.0, 30.0].
_INTERVAL = re.compile(r"[(\[][^,()\[\]]*+,[^,()\[\]]*+[)\]]")
_UP_TO_COMMA = re.compile(rf"((?:{_INTERVAL.pattern}|[^,])*+),")
BAR = re.compile(rf'((?:[^"|]++|{_STRING})*+)\|(.*)', re.DOTALL)


@dataclass(slots=True)
class Phrase:
    """Comments in `text` are blanked, so that offsets from `place` hold. `keyword` is its first letters, lowered."""

    text: str
    place: int
    end: str
    keyword: str

    def rest(self) -> str:
        return self.text[len(self.keyword) :].strip()


class Scanner:
    def __init__(self, text: str, draft: Draft) -> None:
        self.text = text
        self.offset = 0
        self._draft = draft

    def phrases(self, block: Phrase | None, on_property: Callable[[str, str], None] | None = None) -> Iterator[Phrase]:
        """Those up to the end of `block`, or of the file."""
        closing = "}" if block else ""
        while True:
            match = _STATEMENT.match(self.text, self.offset)
            assert match
            self.offset = match.end()
            its_property, text, keyword, end = match.groups()
            if text and text[0] == "(":
                self._draft.count_listed(self.offset)
            else:
                self._draft.count_part(self.offset)
            if its_property is not None:
                if on_property:
                    on_property(*split_property(its_property))
                continue
            place = match.start(2)
            if end == '"' or end == "/" or "/" in text:
                text = self._without_comments(text, place, end)
            if text:
                yield Phrase(text, place, end, keyword.lower())
            if end == closing:
                return
            if block and not end:
                raise self._draft.broken(block.place, f"The file ends before {quoted(block.text.strip())} is closed.")
            if not text:
                raise self._draft.broken(place, f"{quoted(end)} is out of place.")

    def list_of_names(self) -> Phrase:
        """The next phrase, in which no word is a keyword."""
        match = _PHRASE.match(self.text, self.offset)
        assert match
        self.offset, place = match.end(), match.start(1)
        return Phrase(self._without_comments(match[1], place, match[2]), place, match[2], "")

    def rows_ahead(self) -> str:
        """Some of the rows that come next, each with its semicolon. The offset does not move."""
        match = _MORE_ROWS.match(self.text, self.offset, self.offset + _CHARACTERS_AHEAD)
        assert match
        return match[0]

    def unexpected(self, phrase: Phrase, expected: str) -> UnreadableFile:
        found = quoted(phrase.text[:200].strip() + phrase.end, most=40)
        return self._draft.broken(phrase.place, f"Expected {expected}, but found {found}.")

    def _without_comments(self, text: str, place: int, end: str) -> str:
        if end in ('"', "/"):
            opened = "quote" if end == '"' else "comment"
            raise self._draft.broken(place + len(text), f"A {opened} is opened and never closed.")
        if "/" not in text:
            return text
        self._draft.count_listed(place, text.count("/*") + min(text.count("//"), text.count("\n")))
        return _UP_TO_COMMENT.sub(lambda match: match[1] + " " * len(match[2]), text)


def row_places(text: str, offset: int) -> Iterator[int]:
    """Where each labelled row after the offset starts."""
    return (match.start(2) for match in _STATEMENT.finditer(text, offset) if (match[2] or "").startswith("("))


def bare_labels(texts: Sequence[str], count: int) -> list[str] | None:
    """The words after the bracket that opens each text, if each has `count` of them, as most rows do."""
    joined, step = " ".join(texts), count + 1
    if '"' in joined or joined.count("(") != len(texts):
        return None
    words = joined.replace("(", "( ").replace(",", " ").split(None, step * len(texts))
    if len(words) != step * len(texts) or words[::step].count("(") != len(texts):
        return None
    del words[::step]
    return words


def names_in(text: str, count: int | None, most: int) -> list[str]:
    """Quoted or bare names, stopping just past `most`. Where the count is wrong, bare names may hold spaces."""
    if '"' in text:
        return [word[2] or word[1] for word in islice(_WORDS.finditer(text), most + 1)]
    words = text.replace(",", " ").split(None, most)
    if len(words) == count or (count is None and not _INTERVAL.search(text)):
        return words
    spaced = comma_separated(text, most)
    return spaced if count in (None, len(spaced)) else words


def comma_separated(text: str, most: int) -> list[str]:
    if "," not in text:
        return [text.strip()]
    if not _INTERVAL.search(text):
        return list(map(str.strip, text.split(",", most + 1)[: most + 1]))
    return [name[1].strip() for name in islice(_UP_TO_COMMA.finditer(text + ","), most + 1)]
