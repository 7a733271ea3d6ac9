"""The answer to a query, the same from the library, the client and a record of the log."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from pydantic import TypeAdapter, create_model
from pydantic.fields import FieldInfo

from bayeshall.collector import collector_paused
from bayeshall.display.blocks import Block, Heading, Note, Shown, Table
from bayeshall.notation import heading
from bayeshall.text.validation import Strict

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

Json = dict[str, Any]


class Part(Strict):
    """Describes a part of a result. Results are built as plain dictionaries, which is several times faster."""


class Answer(Shown):
    """A kind's subclass declares the fields of its result, as a pydantic model would, and how they are shown.

    `question` is the query, and `reply` the API's JSON. An answer from the library has no record, so its `id`,
    `hash`, `network`, `version` and `elapsed_ms` are None.
    """

    fields: ClassVar[dict[str, Any]] = {}
    # The field that `to_pandas` makes rows of. Without one, the result is one row.
    listed: ClassVar[str] = ""

    id = property(lambda self: self._reply.get("id"))
    hash = property(lambda self: self._reply.get("hash"))
    network = property(lambda self: self._reply.get("network"))
    version = property(lambda self: self._reply.get("version"))
    kind = property(lambda self: self._reply["kind"])
    elapsed_ms = property(lambda self: self._reply.get("elapsed_ms"))

    def __init__(self, question: Json, reply: Json) -> None:
        self.question, self._reply, self._result = question, reply, reply["result"]

    @property
    def reply(self) -> Json:
        for name in self._result:
            self._field(name)
        return self._reply

    @property
    def result(self) -> Json:
        result: Json = self.reply["result"]
        return result

    def _field(self, name: str) -> Any:
        """A field's JSON, which is worked out now if it was deferred."""
        if callable(value := self._result[name]):
            value = self._result[name] = value()
        return value

    def __getstate__(self) -> Json:
        return vars(self) | {"_reply": self.reply}

    def __eq__(self, other: object) -> bool:
        # One that is also a dictionary compares as a dictionary.
        if isinstance(other, Answer) and not isinstance(self, dict):
            return self.reply == other.reply
        return super().__eq__(other)

    def __init_subclass__(cls) -> None:
        declared = {name: info for name, info in vars(cls).items() if isinstance(info, FieldInfo)}
        cls.fields = cls.fields | {name: (cls.__annotations__[name], info) for name, info in declared.items()}
        for name in declared:
            setattr(cls, name, _TypedWhenRead(name, *cls.fields[name]))

    @classmethod
    @cache
    def model(cls) -> type[Part]:
        """The schema of the result."""
        return create_model(f"{cls.__name__}Result", __base__=Part, **cls.fields)

    @property
    def receipt(self) -> str | None:
        """For `bayeshall audit verify --receipt`."""
        return f"{self.id}:{self.hash}" if self.id else None

    def show(self) -> Iterable[Block]:
        """The result. Its first block alone stands for it in a list."""
        raise NotImplementedError

    def blocks(self) -> Iterator[Block]:
        yield Heading(heading(self.question))
        yield from self.show()
        if self.id:
            yield Note(f"{self.network} version {self.version}, record {self.id}")

    def table(self) -> Table:
        if self.listed:
            columns, items = self.fields[self.listed][0].__args__[0].model_fields, self.result[self.listed]
        else:
            columns, items = [name for name in self.result if name != "explanation"], [self.result]
        return Table(list(columns), [[item.get(name) for name in columns] for item in items])

    def to_numpy(self) -> "NDArray[Any]":
        import numpy as np

        if hasattr(self, "__bool__"):
            return np.array(bool(self))
        raise TypeError(f"The answer to a {self.kind} query holds no array. Use its fields.")

    def __array__(self, dtype: "DTypeLike | None" = None, copy: bool | None = None) -> "NDArray[Any]":
        import numpy as np

        return np.asarray(self.to_numpy(), dtype)


class _TypedWhenRead:
    """Most fields of most answers are never read, and checking them all would cost more than a small query."""

    def __init__(self, name: str, annotation: Any, info: FieldInfo) -> None:
        self._name, self._annotation, self._info, self.__doc__ = name, annotation, info, info.description

    @cached_property
    def _validate(self) -> Callable[..., Any]:
        return TypeAdapter(self._annotation).validator.validate_python

    def __get__(self, answer: Answer | None, owner: type) -> Any:
        if answer is None:
            return self
        name = self._name
        value = answer._field(name) if name in answer._result or self._info.is_required() else self._info.default
        if type(value) is not self._annotation:
            # A later server may send more than this client knows.
            with collector_paused():
                value = self._validate(value, extra="ignore")
        setattr(answer, name, value)
        return value
