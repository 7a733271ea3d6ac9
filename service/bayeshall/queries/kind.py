"""What every kind of query has: a request, a result, and a priced step from one to the other."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from bayeshall.bayes.network import Network
from bayeshall.limits import Limits, Price
from bayeshall.validation import Strict

Json = dict[str, Any]


class Exact(Strict):
    """Takes no text for a number, and no number for a boolean."""

    model_config = ConfigDict(strict=True)


class Query(Exact):
    kind: str
    version: int | None = Field(None, ge=1, le=2**31 - 1, description="The network's version. Default: the latest.")


class Result(BaseModel):
    """Describes a result. Answers are built as plain dictionaries, which is several times faster."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)


class Setting(NamedTuple):
    """What a query is asked of, and under what terms."""

    network: Network
    limits: Limits
    other: Network | None
    degrade: bool


class Prepared(NamedTuple):
    price: Price
    run: Callable[[], Json]


@dataclass(frozen=True, slots=True)
class Kind:
    request: type[Query]
    result: type[Result]
    prepare: Callable[[Any, Setting], Prepared]
