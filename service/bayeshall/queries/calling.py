"""A kind of query as a Python function, of the library or of a client."""

from functools import cached_property
from importlib import import_module
from inspect import Parameter, Signature
from typing import Any, ClassVar, Generic, Protocol, overload

from bayeshall.limits import Limits
from bayeshall.queries.answer import Answer, Json
from bayeshall.queries.kind import A, Kind, P


class Asker:
    """What answers the calls. `_subject` names their first parameter, the network."""

    _subject: ClassVar[str]

    def _options(self, kind: Kind[..., Any]) -> list[str]:
        """The keywords that it takes besides the kind's own. They reach `_ask` among the fields."""
        raise NotImplementedError

    def _ask(self, kind: Kind[..., Any], network: Any, fields: Json) -> Answer:
        raise NotImplementedError


class Function(Protocol[P, A]):
    """What editors and mypy see. A client's also takes `version`, and the library's `limits`."""

    @overload
    def __call__(self, network: object, /, *args: P.args, **fields: P.kwargs) -> A: ...
    @overload
    def __call__(self, network: object, /, *args: Any, version: int | None, **fields: Any) -> A: ...
    @overload
    def __call__(self, network: object, /, *args: Any, other_version: int | None, **fields: Any) -> A: ...
    @overload
    def __call__(self, network: object, /, *args: Any, limits: Limits, **fields: Any) -> A: ...


class Method(Generic[P, A]):
    """A kind as an attribute of an Asker. Given the name of a module, it finds the kind there on first use."""

    def __init__(self, source: Kind[P, A] | str) -> None:
        self._source = source

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @cached_property
    def kind(self) -> Kind[P, A]:
        source = self._source
        kind = getattr(import_module(f"{__package__}.{source}"), self._name) if isinstance(source, str) else source
        self.__doc__ = kind.summary
        return kind

    def __get__(self, asker: Asker | None, owner: type) -> Function[P, A]:
        kind = self.kind  # Even for the class's attribute, whose docstring `help` reads.
        if asker is None:
            return self  # type: ignore[return-value]
        function = vars(asker)[kind.name] = _function(kind, asker)
        return function


def _function(kind: Kind[P, A], asker: Asker) -> Function[P, A]:
    options = [Parameter(name, Parameter.KEYWORD_ONLY, default=None) for name in asker._options(kind)]
    subject = Parameter(asker._subject, Parameter.POSITIONAL_OR_KEYWORD)
    signature = Signature([subject, *(one.parameter for one in kind.inputs.values()), *options])
    positional = [name for name, one in kind.inputs.items() if one.parameter.kind != Parameter.KEYWORD_ONLY]
    as_json = {option.name: _same for option in options} | {name: one.from_python for name, one in kind.inputs.items()}
    keywords_after = {1 + count: as_json.keys() - positional[:count] for count in range(1 + len(positional))}

    def ask(*args: Any, **given: Any) -> Any:
        keywords = keywords_after.get(len(args))
        if keywords is None or (given and not keywords.issuperset(given)):
            # This is slow, so it sees only the calls that are wrong or that name the network by keyword.
            given = signature.bind(*args, **given).arguments
            args = (given.pop(subject.name),)
        fields = {}
        for name, value in *zip(positional, args[1:]), *given.items():  # noqa: B905
            if value is not None:
                fields[name] = as_json[name](value)
        return asker._ask(kind, args[0], fields)

    vars(ask)["__signature__"] = signature.replace(return_annotation=kind.answer)
    ask.__name__ = ask.__qualname__ = kind.name
    ask.__module__ = type(asker).__module__
    ask.__doc__ = "\n".join([f"{kind.summary}\n", *(f"{name}: {one.help}" for name, one in kind.inputs.items())])
    return ask


def _same(value: object) -> object:
    return value
