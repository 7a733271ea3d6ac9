"""Every kind of query: `parse` checks one, `Query.prepare` prices it, and `Priced.run` answers it. No I/O."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from bayeshall.errors import InvalidRequest, listed, quoted
from bayeshall.queries.answer import Answer, Json
from bayeshall.queries.calling import Asker, Method
from bayeshall.queries.kind import Kind, Priced, Terms
from bayeshall.text.validation import validated

# Without `bool`, mypy would leave these until after this module, and so not know the methods' types.
if bool(TYPE_CHECKING):
    from bayeshall.queries import (
        elimination,
        equivalence,
        estimate,
        factorizes,
        independence,
        independence_test,
        independencies,
        joint,
        junction_tree,
        local_markov,
        marginal,
        marginals,
        most_probable,
        predict,
        proof,
        relations,
        sample,
        score,
        separator,
        structure,
    )

__all__ = [
    "KINDS",
    "Answer",
    "Json",
    "Kind",
    "Kinds",
    "Query",
    "Terms",
    "answer_from",
    "kind_of",
    "parse",
    "ref_fields",
    "refs_in",
]


class Kinds(Asker):
    """A method for each kind, in the order that a form offers them."""

    # Editors and mypy get the kind. A program gets its module's name, since importing them all would slow its start.
    marginal = Method(marginal.marginal if TYPE_CHECKING else "marginal")
    marginals = Method(marginals.marginals if TYPE_CHECKING else "marginals")
    joint = Method(joint.joint if TYPE_CHECKING else "joint")
    map = Method(most_probable.map if TYPE_CHECKING else "most_probable")
    sample = Method(sample.sample if TYPE_CHECKING else "sample")
    estimate = Method(estimate.estimate if TYPE_CHECKING else "estimate")
    elimination = Method(elimination.elimination if TYPE_CHECKING else "elimination")
    junction_tree = Method(junction_tree.junction_tree if TYPE_CHECKING else "junction_tree")
    independence = Method(independence.independence if TYPE_CHECKING else "independence")
    independencies = Method(independencies.independencies if TYPE_CHECKING else "independencies")
    separator = Method(separator.separator if TYPE_CHECKING else "separator")
    relations = Method(relations.relations if TYPE_CHECKING else "relations")
    local_markov = Method(local_markov.local_markov if TYPE_CHECKING else "local_markov")
    proof = Method(proof.proof if TYPE_CHECKING else "proof")
    structure = Method(structure.structure if TYPE_CHECKING else "structure")
    equivalence = Method(equivalence.equivalence if TYPE_CHECKING else "equivalence")
    factorizes = Method(factorizes.factorizes if TYPE_CHECKING else "factorizes")
    predict = Method(predict.predict if TYPE_CHECKING else "predict")
    score = Method(score.score if TYPE_CHECKING else "score")
    independence_test = Method(independence_test.independence_test if TYPE_CHECKING else "independence_test")


class _KindsByName(Mapping[str, Kind[..., Answer]]):
    def __init__(self) -> None:
        self.methods = {name: one for name, one in vars(Kinds).items() if isinstance(one, Method)}

    def __getitem__(self, name: str) -> Kind[..., Answer]:
        return self.methods[name].kind

    def __iter__(self) -> Iterator[str]:
        return iter(self.methods)

    def __len__(self) -> int:
        return len(self.methods)


KINDS = _KindsByName()


class Query(NamedTuple):
    """A query whose fields have been checked, though not yet against a network."""

    kind: Kind[..., Answer]
    fields: dict[str, Any]

    @property
    def reads(self) -> dict[str, str]:
        """Those of the kind's `reads` that it has filled in."""
        return {name: sort for name, sort in self.kind.reads.items() if self.fields[name] is not None}

    def prepare(self, terms: Terms, opened: Mapping[str, object]) -> Priced[Answer]:
        """Prices the query, or refuses it having done no more work than the limits allow.

        `opened` has the network or the data set that each field of `Query.reads` names.
        """
        arguments = self.fields.copy()
        for name in "kind", *self.kind.versions:
            del arguments[name]
        for name in self.reads:
            arguments[name] = opened[name]
        version = self.fields["version"]
        return self.kind.prepare(replace(terms, version=version) if version else terms, **arguments)


def kind_of(raw: object) -> Kind[..., Answer]:
    if not isinstance(raw, dict):
        raise InvalidRequest('A query is an object, such as {"kind": "marginal", "variables": ["Rain"]}.')
    name = raw.get("kind")
    if not isinstance(name, str):
        raise InvalidRequest(f"A query needs the field 'kind', which is one of {listed(KINDS)}.")
    if (kind := KINDS.get(name)) is None:
        raise InvalidRequest(f"There is no kind of query {quoted(name)}. The kinds are {listed(KINDS)}.")
    return kind


def parse(raw: object) -> Query:
    kind = kind_of(raw)
    return Query(kind, vars(validated(kind.request, raw)))


@cache
def ref_fields() -> set[str]:
    """The fields, of any kind, that name a second network or a data set."""
    return {name for one in KINDS.values() for name in one.reads}


def refs_in(raw: object) -> dict[str, str]:
    """By field, the refs in a query that may be malformed."""
    fields = raw if isinstance(raw, dict) else {}
    return {field: fields[field] for field in ref_fields() if isinstance(fields.get(field), str)}


def answer_from(question: Json, reply: Json) -> Answer:
    """`reply` has the `kind` and the `result` and, if a server made it, the facts of its record."""
    return KINDS[reply["kind"]].answer(question, reply)
