"""Bayeshall without a server: a function for each kind of query."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from bayeshall import notation, queries
from bayeshall.errors import InvalidRequest
from bayeshall.formats.python_documents import as_json
from bayeshall.limits import DEFAULT_LIMITS, Limits
from bayeshall.notation import Askable
from bayeshall.queries import Answer, Json, Kind
from bayeshall.sources import (
    FittedNetwork,
    LearnedNetwork,
    LoadedNetwork,
    copy,
    data_for,
    fit,
    from_joint,
    graph,
    learn,
    load,
    load_data,
    network_of,
)
from bayeshall.text.signatures import check_receipt

if TYPE_CHECKING:
    from bayeshall.queries.predict import Predictions

__all__ = [
    "FittedNetwork", "LearnedNetwork", "LoadedNetwork", "check_receipt", "copy", "elimination", "equivalence",
    "estimate", "factorizes", "fit", "from_joint", "graph", "independence", "independence_test", "independencies",
    "joint", "junction_tree", "learn", "load", "load_data", "local_markov", "map", "marginal", "marginals", "predict",
    "predictions", "proof", "query", "relations", "sample", "score", "separator", "structure",
]  # fmt: skip

# For each sort of thing that a query reads: what opens one for a network, and what an answer calls one with no name.
_OPENERS: dict[str, tuple[Callable[[Any, object, Limits], Any], str]] = {
    "network": (lambda _, source, limits: network_of(source, limits), "another network"),
    "dataset": (data_for, "the data"),
}
_LONGEST_NAME = 200


class _Library(queries.Kinds):
    _subject = "network"

    def _options(self, kind: Kind[..., Any]) -> list[str]:
        return ["limits"]

    def _ask(self, kind: Kind[..., Answer], network: Any, fields: Json) -> Answer:
        limits = fields.pop("limits", DEFAULT_LIMITS)
        for name, value in fields.items():
            if not kind.inputs[name].is_sound(value):
                return _checked(kind, network, {"kind": kind.name, **fields}, limits)
        # The full check would add a third to a small question.
        terms = queries.Terms(network_of(network, limits), limits, defer=True)
        result = kind.prepare(terms, **fields).run_on_a_bill()
        return kind.answer({"kind": kind.name, **fields}, {"kind": kind.name, "result": result})


def _checked(kind: Kind[..., Answer], network: Any, query: Json, limits: Limits) -> Answer:
    terms, others = queries.Terms(network_of(network, limits), limits), {}
    for field, sort in kind.reads.items():
        if query.get(field) is not None:
            opener, nameless = _OPENERS[sort]
            others[field] = opener(terms.network, query[field], limits)
            query[field] = others[field].name[:_LONGEST_NAME] or nameless
    result = queries.parse(query).prepare(terms, others).run_on_a_bill()
    return kind.answer(query, {"kind": kind.name, "result": result})


_library = _Library()


def query(network: object, question: Askable, *, explain: bool = False, limits: Limits = DEFAULT_LIMITS) -> Any:
    """Ask in the lectures' notation, such as "P(HD | CP=yes)", or with a query of the API as a dictionary."""
    asked = notation.query_from(question, explain=explain or None)
    kind = queries.kind_of(asked)
    if any(asked.get(field) for field in kind.versions):
        raise InvalidRequest("Only a network on a server has versions.")
    asked |= {field: as_json(value) for field, value in asked.items() if field not in kind.reads}
    return _checked(kind, network, asked, limits)


def predictions(
    network: object, dataset: object, target: str, *, limits: Limits = DEFAULT_LIMITS, **fields: object
) -> "Predictions":
    """Each row's posterior and prediction, where `predict` gives the totals. It takes the same arguments."""
    from bayeshall.queries.predict import plan_predictions

    asked = {"kind": "predict", "dataset": "the data", "target": str(target)}
    asked |= {name: as_json(value) for name, value in fields.items()}
    terms = queries.Terms(network_of(network, limits), limits)
    return plan_predictions(terms, data_for(terms.network, dataset, limits), asked).run()


if TYPE_CHECKING:
    elimination = _library.elimination
    equivalence = _library.equivalence
    estimate = _library.estimate
    factorizes = _library.factorizes
    independence = _library.independence
    independence_test = _library.independence_test
    independencies = _library.independencies
    joint = _library.joint
    junction_tree = _library.junction_tree
    local_markov = _library.local_markov
    map = _library.map
    marginal = _library.marginal
    marginals = _library.marginals
    predict = _library.predict
    proof = _library.proof
    relations = _library.relations
    sample = _library.sample
    score = _library.score
    separator = _library.separator
    structure = _library.structure
else:

    def __getattr__(name: str) -> Any:
        # On first use, so that a program loads only the kinds that it asks.
        if name in queries.KINDS:
            return globals().setdefault(name, getattr(_library, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
