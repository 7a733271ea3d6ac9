"""`joint`: p(assignment). A whole one is a product of CPT entries; a partial one, a sum of those."""

import math
from collections.abc import Iterator, Mapping
from operator import mul
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.inference import plan_marginal
from bayeshall.bayes.network import Network
from bayeshall.display.blocks import Block, ByMedium, Figure, Table, probability
from bayeshall.errors import ImpossibleEvidence, MissingCpts
from bayeshall.limits import Limits, Price
from bayeshall.notation.writing import in_brief
from bayeshall.queries import formulas
from bayeshall.queries.answer import Answer, Json, Part
from bayeshall.queries.explain_elimination import (
    ADVICE,
    Asked,
    ProbabilityExplanation,
    at_most,
    characters_of_factors,
    prepare_explanation,
    prepare_formula,
    why,
)
from bayeshall.queries.fields import when_read
from bayeshall.queries.inputs import OBSERVED, Explain, States
from bayeshall.queries.kind import Priced, Terms, kind
from bayeshall.queries.offers import offering_an_estimate
from bayeshall.queries.posteriors import NO_NUMBERS, require_numbers
from bayeshall.queries.pricing import PUNCTUATION, affordable, name_characters, price_of_result, price_of_walks

_WHOLE_ADVICE = "Ask about a smaller network."
_FACTOR_CHARACTERS = 60


class CptEntry(Part):
    node: str = Field(description="Whose CPT it is from.")
    state: str = Field(description="The node's state.")
    given: dict[str, str] = Field(description="Its parents' states.")
    p: float = Field(description="p(state | given).")


class Joint(Answer):
    probability: float | None = Field(description="Below about 1e-323 this rounds to 0; `log_probability` does not.")
    log_probability: float | None = Field(description="The natural log. Null if the assignment is impossible.")
    factors: list[CptEntry] | None = Field(None, description="Only for a whole assignment: one for each node.")
    reason: str | None = NO_NUMBERS
    explanation: ProbabilityExplanation | None = Field(None, description="Only if asked for.")

    def __float__(self) -> float:
        require_numbers(self)
        return float(self.result["probability"])

    def to_numpy(self) -> NDArray[np.float64]:
        return np.array(float(self))

    def show(self) -> Iterator[Block]:
        number = Figure("=", probability(self.probability, self.log_probability))
        yield f"A formula, with no numbers. {self.reason}" if self.reason else number
        if self.factors:
            rows = [(f"{one.node}={one.state}", in_brief(one.given), one.p) for one in self.factors]
            yield ByMedium(html=[Table(["CPT entry", "given", "p"], rows, bars=True)])
        yield from why(self.explanation)


@kind("Probability of an assignment")
@offering_an_estimate
def joint(
    terms: Terms,
    assignment: Annotated[States, OBSERVED, "Assignment", "A state for some nodes or all. The rest are summed out."],
    *,
    explain: Explain = False,
) -> Priced[Joint]:
    """p(assignment)."""
    network, limits = terms.network, terms.limits
    conditions = Conditions.from_names(network, assignment)
    try:
        if len(conditions.evidence) == len(network):
            return _prepare_product(terms, conditions.evidence, explain)
        return _prepare_sum(network, conditions, explain, limits)
    except MissingCpts as missing:
        if not explain:
            raise
        empty = {"probability": None, "log_probability": None}
        return prepare_formula(network, Asked(), conditions, limits, missing, empty)


def _prepare_sum(network: Network, conditions: Conditions, explain: bool, limits: Limits) -> Priced[Joint]:
    plan = plan_marginal(network, (), conditions, limits, "stepwise" if explain else None)
    explanation = prepare_explanation(network, Asked(), conditions, plan, limits) if explain else None

    def run() -> Json:
        try:
            # Rounding can put a certainty a hair above 1.
            log = min(plan.run().log_evidence, 0.0)
            result: Json = {"probability": math.exp(log), "log_probability": log}
        except ImpossibleEvidence:
            result = {"probability": 0.0, "log_probability": None}
        if explanation:
            result["explanation"] = explanation.run()
        return result

    return Priced(affordable(plan.price + (explanation.price if explanation else Price(0)), limits, ADVICE), run)


def _prepare_product(terms: Terms, states: Mapping[int, int], explain: bool) -> Priced[Joint]:
    network, limits = terms.network, terms.limits
    walks = affordable(price_of_walks(network, 60 if explain else 8), limits, _WHOLE_ADVICE)
    names = network.names
    spelt = [node.states[states[index]] for index, node in enumerate(network.nodes)]
    characters = network.derived(_characters_without_states)
    characters += sum(map(mul, map(len, spelt), network.derived(_times_mentioned)))
    if explain:
        characters += characters_of_factors(network, _mentions(network))
    price = walks + price_of_result(limits, len(network), characters, ADVICE if explain else _WHOLE_ADVICE)
    entries = _entries(network, states)

    def factors() -> list[Json]:
        return [
            {"node": name, "state": state, "given": {names[parent]: spelt[parent] for parent in parents}, "p": p}
            for name, state, parents, p in zip(names, spelt, network.parents, entries, strict=True)
        ]

    def run() -> Json:
        result: Json = {
            "probability": math.prod(entries),
            "log_probability": math.fsum(map(math.log, entries)) if all(entries) else None,
            "factors": when_read(terms.defer, factors),
        }
        if explain:
            total = formulas.number_from_log(result["probability"], result["log_probability"])
            result["explanation"] = _explain_product(network, states, entries, total)
        return result

    return Priced(affordable(price, limits, _WHOLE_ADVICE), run)


def _mentions(network: Network) -> list[int]:
    return [member for node, parents in enumerate(network.parents) for member in (node, *parents)]


def _times_mentioned(network: Network) -> list[int]:
    return [1 + len(children) for children in network.children]


def _characters_without_states(network: Network) -> int:
    mentions = _mentions(network)
    return _FACTOR_CHARACTERS * len(network) + name_characters(network, mentions) + PUNCTUATION * len(mentions)


def _entries(network: Network, states: Mapping[int, int]) -> list[float]:
    entries, sizes = [], network.sizes
    for node, parents in enumerate(network.parents):
        row = 0
        for parent in parents:
            row = row * sizes[parent] + states[parent]
        entries.append(network.conditional(node).item(row, states[node]))
    return entries


def _explain_product(network: Network, states: Mapping[int, int], entries: list[float], total: formulas.Math) -> Json:
    order = network.topological_order
    factors = [formulas.factor(network, node, states) for node in order]
    numbers = [formulas.number(entries[node]) for node in order]
    asked = formulas.probability(formulas.variables(network, range(len(network)), states))
    sides = [asked, formulas.joined(formulas.SPACE, factors), formulas.joined(formulas.TIMES, numbers), total]
    zeros = [factor.text for factor, node in zip(factors, order, strict=True) if not entries[node]]
    lookups = (f"{factor.text} = {number.text}." for factor, number in zip(factors, numbers, strict=True))
    return {
        "sentences": [
            "Every node has a state, so the probability is a product of one entry from each CPT.",
            *at_most(lookups, len(order), "factor"),
            f"The assignment is impossible, because {zeros[0]} is 0." if zeros else f"Their product is {total.text}.",
        ],
        "formula": formulas.joined(formulas.EQUALS, sides).json(),
        "dropped": [],
        "cancelled": [],
        "steps": [],
    }
