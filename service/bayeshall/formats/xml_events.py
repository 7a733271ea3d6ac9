"""XML as a stream of small groups of elements, with their lines. With no tree, limits apply as it is read."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from xml.parsers import expat

from bayeshall.errors import quoted
from bayeshall.formats.draft import Draft
from bayeshall.text.decoding import decode

_CHUNK_CHARACTERS = 2**20
_MAX_DEPTH = 100
_MAX_DECLARED_ATTRIBUTES = 100
_MAX_ATTRIBUTES = 1_000
_CROWDED_TAG = re.compile(rf"""<[^!?<>"'](?:[^<>"']*+(?:"[^"<]*+"|'[^'<]*+')){{{_MAX_ATTRIBUTES + 1}}}+""")
_LISTED_TAGS = frozenset(("outcome", "value", "state", "given"))
_READ_ATTRIBUTES = frozenset(("id", "type", "version", "dynamic", "app"))
_ENCODING = re.compile(rb"""\s*<\?xml[^>]*?encoding=["']([\w-]+)""", re.IGNORECASE)
_PROLOGUE = re.compile(r"\s*+<\?xml\s[^>]*+>", re.IGNORECASE)
# Some releases of aGrUM open a comment with one dash.
_ONE_DASH = re.compile("<!-[^-]")
_UP_TO_ONE_DASH_COMMENT = re.compile(
    r"((?:[^<]++|<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:]]>|\Z)|<(?!!-[^<>]*+>))*+)(<!-[^<>]*+>)?", re.DOTALL
)
# What files declare when they are really in Unicode or in Windows-1252.
_WESTERN = ("us-ascii", "ascii", "iso-8859-1", "latin1")

# Takes the parent's tag, and the element's own.
IsWanted = Callable[[str, str], bool]


@dataclass(slots=True, eq=False)
class Element:
    """`tag` and the attributes' names are in lower case, without a prefix. Attributes that no reader uses are gone."""

    tag: str
    attributes: dict[str, str]
    line: int
    parent: "Element | None"
    inside: str  # the parent's tag
    # Gathered, by tag, while an element that is wanted is open.
    children: dict[str, list["Element"]] | None
    text: str = ""


@dataclass(slots=True)
class Group:
    """An element with its children, by tag."""

    element: Element
    children: dict[str, list[Element]]
    draft: Draft

    def all(self, tag: str) -> list[Element]:
        return self.children.get(tag, [])

    def words(self, tag: str) -> list[str]:
        return [child.text.strip() for child in self.children.get(tag, ())]

    def optional(self, tag: str) -> Element | None:
        found = self.all(tag)
        if len(found) > 1:
            raise self.draft.broken(found[1].line, f"{self._label} has a second <{tag}>.")
        return found[0] if found else None

    def required(self, tag: str) -> Element:
        found = self.optional(tag)
        if found is None:
            raise self.draft.broken(self.element.line, f"{self._label} has no <{tag}>.")
        return found

    def allow_only(self, tags: Collection[str]) -> None:
        for tag, found in self.children.items():
            if tag not in tags:
                raise self.draft.broken(found[0].line, f"{self._label} holds {quoted(tag)}, which cannot be read.")

    @property
    def _label(self) -> str:
        name = self.element.attributes.get("id")
        return f"The <{self.element.tag}>" + (f" of {quoted(name)}" if name else "")


def groups(data: bytes, roots: Sequence[str], draft: Draft, is_wanted: IsWanted) -> Iterator[Group]:
    """Each wanted element as it ends, with those of its children that were not themselves wanted."""
    text = _without_declaration(decode(data, _legacy_encoding(data)))
    if _ONE_DASH.search(text):
        draft.count_listed(1, text.count("<!-"))
        text = _UP_TO_ONE_DASH_COMMENT.sub(lambda match: match[1] + "\n" * (match[2] or "").count("\n"), text)
    # Expat builds all of a tag's attributes before any handler could refuse them.
    if crowded := _CROWDED_TAG.search(text):
        line = text.count("\n", 0, crowded.start()) + 1
        raise draft.broken(line, f"An element has more than {_MAX_ATTRIBUTES:,} attributes.")
    yield from _Parser(roots, draft, is_wanted).groups(text)


def _legacy_encoding(data: bytes) -> str:
    declared = _ENCODING.match(data[:200])
    name = declared[1].decode().lower() if declared else "ascii"
    return "cp1252" if name in _WESTERN or name.startswith("utf") else name


def _without_declaration(text: str) -> str:
    """Its encoding has been dealt with, and real files have it in capitals or below an empty line."""
    match = _PROLOGUE.match(text)
    return "\n" * match[0].count("\n") + text[match.end() :] if match else text


class _Parser:
    """Expat opens no file or address by itself, so a DTD that the file only points to is never fetched."""

    def __init__(self, roots: Sequence[str], draft: Draft, is_wanted: IsWanted) -> None:
        self.open: Element | None = None
        self._roots = roots
        self._draft = draft
        self._is_wanted = is_wanted
        self._ended: list[Group] = []
        # The text of the open elements, and where each one's begins.
        self._pieces: list[str] = []
        self._starts: list[int] = []
        self._declared_attributes = 0
        self._expat = expat.ParserCreate(intern=None)
        self._expat.buffer_text = True
        self._expat.specified_attributes = True
        self._expat.StartElementHandler = self._start
        self._expat.EndElementHandler = self._end
        self._expat.CharacterDataHandler = self._pieces.append
        self._expat.CommentHandler = self._comment
        self._expat.AttlistDeclHandler = self._attribute_declared
        self._expat.EntityDeclHandler = self._entity_declared
        self._expat.SkippedEntityHandler = self._entity_skipped

    @property
    def line(self) -> int:
        return self._expat.CurrentLineNumber

    def groups(self, text: str) -> Iterator[Group]:
        try:
            for start in [*range(0, len(text), _CHUNK_CHARACTERS), len(text)]:
                is_past_end = start == len(text)
                self._expat.Parse(text[start : start + _CHUNK_CHARACTERS], is_past_end)
                yield from self._ended
                self._ended.clear()
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            if self.open and is_past_end:
                cause = f"the file ends inside <{self.open.tag[:40]}>"
            raise self._draft.broken(error.lineno, f"The XML is malformed: {cause}.") from None
        finally:
            # Its handlers point back here, which would keep the whole draft in memory until a garbage collection.
            del self._expat

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag, parent, line = name.rpartition(":")[2].lower(), self.open, self._expat.CurrentLineNumber
        if parent is None and tag not in self._roots:
            cause = f"The top element is {quoted(name)}, where this format has {quoted(self._roots[0])}."
            hint = {"smile": " Read the file as xdsl.", "bif": " Read the file as xmlbif."}.get(tag, "")
            raise self._draft.broken(line, cause + hint)
        self._starts.append(len(self._pieces))
        if tag in _LISTED_TAGS:
            self._draft.count_listed(line)
        else:
            self._draft.count_part(line)
        if len(self._starts) > _MAX_DEPTH:
            raise self._draft.broken(line, f"The XML is nested more than {_MAX_DEPTH} deep.")
        if attributes and not _READ_ATTRIBUTES.issuperset(attributes):
            attributes = {name: value for key, value in attributes.items() if (name := key.lower()) in _READ_ATTRIBUTES}
        inside = parent.tag if parent else ""
        self.open = Element(tag, attributes, line, parent, inside, {} if self._is_wanted(inside, tag) else None)

    def _end(self, _name: str) -> None:
        element, start = self.open, self._starts.pop()
        assert element
        if start < len(self._pieces):
            element.text = "".join(self._pieces[start:])
            del self._pieces[start:]
        parent = self.open = element.parent
        if element.children is not None:
            self._ended.append(Group(element, element.children, self._draft))
            # They point back to it, and a cycle is freed only by a garbage collection.
            element.children = None
        elif parent and parent.children is not None:
            parent.children.setdefault(element.tag, []).append(element)

    def _comment(self, text: str) -> None:
        self._draft.count_listed(self.line)
        # Keeps the lines of a table's numbers right.
        if "\n" in text:
            self._pieces.append("\n" * text.count("\n"))

    def _attribute_declared(self, *_declaration: object) -> None:
        # Expat goes through all of these for every element.
        self._declared_attributes += 1
        if self._declared_attributes > _MAX_DECLARED_ATTRIBUTES:
            raise self._draft.broken(self.line, f"The DTD declares more than {_MAX_DECLARED_ATTRIBUTES} attributes.")

    def _entity_declared(self, *_declaration: object) -> None:
        # An entity can name a file, or expand to gigabytes.
        raise self._draft.broken(self.line, "The XML declares an entity, which is not allowed.")

    def _entity_skipped(self, name: str, _is_parameter: bool) -> None:
        raise self._draft.broken(self.line, f"The entity {quoted(name)} is not defined.")
