"""Declaring a kind of query.

A kind is one function, which checks a question and prices the work. Its parameters are the fields of the request,
of the library's function, of the client's method and of the workbench's form. Its return type names its answer.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from inspect import Parameter, signature
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Concatenate,
    Generic,
    Literal,
    NamedTuple,
    ParamSpec,
    TypeVar,
    get_args,
)

from pydantic import Field, create_model

from bayeshall.limits import MAX_VERSION, Bill, Limits, Price
from bayeshall.queries.answer import Answer, Json
from bayeshall.text.validation import Exact

if TYPE_CHECKING:
    from bayeshall.bayes.network import Network

P = ParamSpec("P")
A = TypeVar("A", bound=Answer, covariant=True)

# What a query may read besides its own network: a second `Network`, or a `Data`.
READABLE = ("network", "dataset")
_Version = Annotated[int | None, Field(None, ge=1, le=MAX_VERSION, description="Its version. Default: the latest.")]


@dataclass(slots=True)
class Terms:
    """What a query is asked of, and under what limits.

    With `degrade`, a kind may give a lesser answer where the whole one costs too much. Without, it must refuse.
    With `defer`, a field of the result may be a function, which its `Answer` calls if the field is ever read.
    `version` is the one that the query named, which any query that is offered in its place names too.
    """

    network: "Network"
    limits: Limits
    degrade: bool = True
    defer: bool = False
    version: int | None = None


@dataclass(slots=True)
class Priced(Generic[A]):
    """Work that has not been done yet. `run` gives the JSON of the result that `A` describes."""

    price: Price
    run: Callable[[], Json]

    def run_on_a_bill(self) -> Json:
        """`run`, with the price and any later charges held to the limit together."""
        with Bill(self.price.cost):
            return self.run()


def _unwrapped(value: Any) -> Any:
    """numpy's numbers are not Python's."""
    return value.item() if hasattr(value, "item") else value


class Control(NamedTuple):
    """A sort of parameter: the name by which a form knows it, its type in JSON, and the way there from Python.

    Some names mean more. Those in `READABLE` name something else for the query to read, and the kind gets it opened.
    A "seed" is reported in the result, and a replay must be given it.

    `is_sound` tells, where that is quicker than a full check, that what `from_python` gave is of the type.
    """

    name: str
    json_type: Any
    from_python: Callable[[Any], Any] = _unwrapped
    is_sound: Callable[[Any], object] = lambda _: False


class Input(NamedTuple):
    """One parameter of a kind, which is annotated with its type in Python, a Control, a title and a line of help."""

    parameter: Parameter
    control: str
    json_type: Any
    from_python: Callable[[Any], Any]
    is_sound: Callable[[Any], object]
    title: str
    help: str

    @staticmethod
    def of(parameter: Parameter) -> "Input":
        python_type, (control, json_type, convert, is_sound), title, help = get_args(parameter.annotation)
        json_type = json_type | None if parameter.default is None else json_type
        return Input(parameter.replace(annotation=python_type), control, json_type, convert, is_sound, title, help)


class Kind(Generic[P, A]):
    def __init__(self, title: str, prepare: Callable[Concatenate[Terms, P], Priced[A]]) -> None:
        self.name, self.title, self.summary, self.prepare = prepare.__name__, title, prepare.__doc__, prepare
        declared = signature(prepare)
        self.answer: type[A] = get_args(declared.return_annotation)[0]
        self.inputs = {name: Input.of(parameter) for name, parameter in list(declared.parameters.items())[1:]}
        self.reads = {name: one.control for name, one in self.inputs.items() if one.control in READABLE}
        self.networks = [name for name, sort in self.reads.items() if sort == "network"]

    @cached_property
    def request(self) -> type[Exact]:
        fields: dict[str, Any] = {"kind": Literal[self.name]}
        for name, one in self.inputs.items():
            default = ... if one.parameter.default is Parameter.empty else one.parameter.default
            fields[name] = (one.json_type, Field(default, title=one.title, description=one.help))
        fields |= dict.fromkeys(self.versions, _Version)
        return create_model(f"{self.answer.__name__}Query", __base__=Exact, __doc__=self.summary, **fields)

    @cached_property
    def versions(self) -> list[str]:
        """The fields that choose a version of each network that it reads."""
        return ["version", *(f"{name}_version" for name in self.networks)]

    def for_replay(self, request: Json, result: Json) -> Json:
        """The request that gives `result` again."""
        return request | {name: result[name] for name, one in self.inputs.items() if one.control == "seed"}


def kind(title: str) -> Callable[[Callable[Concatenate[Terms, P], Priced[A]]], Kind[P, A]]:
    return lambda prepare: Kind(title, prepare)
