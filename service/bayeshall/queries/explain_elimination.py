"""How a probability was worked out: the nodes that were dropped, and the sums, from the plan that ran."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import Field

from bayeshall.bayes.cancellation import linked
from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.engine.costs import Budget
from bayeshall.bayes.engine.factors import Question
from bayeshall.bayes.engine.plan import Plan
from bayeshall.bayes.inference import Description, DropReason, EliminationStep
from bayeshall.bayes.network import Network
from bayeshall.display import blocks
from bayeshall.display.blocks import counted
from bayeshall.errors import MissingCpts
from bayeshall.limits import Limits, Price
from bayeshall.queries import formulas
from bayeshall.queries.answer import Json, Part
from bayeshall.queries.fields import named
from bayeshall.queries.formulas import Formula, Math, in_words
from bayeshall.queries.kind import Priced
from bayeshall.queries.pricing import affordable, name_characters, price_of_result, price_of_walks, state_characters

ADVICE = "Ask without `explain`."
_COST_OF_MENTION = 2_500
MOST_SENTENCES = 50

_WHY_DROPPED: dict[DropReason, str] = {
    "barren": "a node with nothing asked about or observed below it sums to 1 and falls away (the leaf lemma)",
    "set_by_do": "an intervention replaces the CPT with a fixed state, and cuts the edges from the parents",
    "cut_by_do": "the intervention cuts every path from there to what is asked about or observed",
}


@dataclass(slots=True)
class Asked:
    """p(variables | given), at the states of `only`. With no variables, the probability of the evidence."""

    variables: Sequence[int] = ()
    given: Sequence[int] = ()
    only: Mapping[int, int] = field(default_factory=dict)


class _Product(NamedTuple):
    """The nodes whose CPTs and likelihood weights are multiplied, and those that are summed out."""

    cpts: list[int]
    weighted: list[int]
    hidden: list[int]


class DroppedNode(Part):
    node: str = Field(description="A node whose CPT plays no part.")
    reason: DropReason = Field(
        description="`barren`: no ancestor of what is asked about or observed. `set_by_do`: intervened on."
        " `cut_by_do`: such an ancestor only through an intervention."
    )


class SumStep(Part):
    summed_out: list[str] = Field(description="What this step eliminates.")
    scope: list[str] = Field(description="The nodes of the factor that it leaves.")
    size: int = Field(description="That factor's number of entries.")
    product_size: int = Field(description="The number of entries before the sum.")


class ProbabilityExplanation(Part):
    sentences: list[str] = Field(description=f"The explanation in words, with up to {MOST_SENTENCES} steps or factors.")
    formula: Formula = Field(description="What was asked, in terms of the CPTs.")
    dropped: list[DroppedNode] = Field(description="The nodes that cannot matter.")
    cancelled: list[str] = Field([], description="The nodes whose CPTs are the same above and below the line.")
    steps: list[SumStep] = Field(description="Variable elimination, in the order that it ran.")


def why(explanation: ProbabilityExplanation | None) -> Iterator[blocks.Block]:
    if explanation:
        formula = formulas.shown(explanation.formula.text, explanation.formula.latex)
        yield blocks.Section("Why", [formula, *map(blocks.Step, explanation.sentences)])


def prepare_formula(
    network: Network, asked: Asked, conditions: Conditions, limits: Limits, missing: MissingCpts, empty: Json
) -> Priced[Any]:
    """For a question that lacks the CPTs for its numbers: the `empty` result, with the reason and the explanation."""
    question = Question(network, [*asked.given, *asked.variables], conditions, Budget(limits))
    explanation = prepare_explanation(network, asked, conditions, Plan(question, "no steps", (), Price(0)), limits)
    price = affordable(explanation.price, limits, ADVICE)
    return Priced(price, lambda: empty | {"reason": missing.detail, "explanation": explanation.run()})


def prepare_explanation(
    network: Network, asked: Asked, conditions: Conditions, plan: Plan, limits: Limits
) -> Priced[Any]:
    walks = affordable(price_of_walks(network, 2), limits, ADVICE)
    description = plan.describe()
    dropped = {each.node for each in description.dropped}
    kept = [node for node in network.topological_order if node not in dropped]
    mentions = [*kept, *(parent for node in kept for parent in network.parents[node]), *conditions.do]
    whole, left = _products(network, asked, conditions, kept)
    mentions *= (2 if asked.given or asked.only else 1) * (1 if left == whole else 2)
    scopes = [node for step in description.steps for node in step.scope]
    characters = characters_of_factors(network, mentions) + 2 * name_characters(network, [*dropped, *scopes])
    result = price_of_result(limits, len(network), characters + 80 * len(network), ADVICE)

    def run() -> Json:
        formula = _formula(network, asked, conditions, whole, left)
        return {
            "sentences": list(_sentences(network, asked, conditions, description, whole, left)),
            "formula": formula.json(),
            "dropped": [{"node": network.names[each.node], "reason": each.reason} for each in description.dropped],
            "cancelled": named(network, sorted(set(whole.cpts).difference(left.cpts))),
            "steps": [
                {
                    "summed_out": named(network, step.summed_out),
                    "scope": named(network, step.scope),
                    "size": step.size,
                    "product_size": step.product_size,
                }
                for step in description.steps
            ],
        }

    return Priced(walks + result + Price(_COST_OF_MENTION * (len(mentions) + len(scopes))), run)


def characters_of_factors(network: Network, mentions: Sequence[int]) -> int:
    """Each mention of a node, with its state, is written on both sides of two formulas, and in a sentence."""
    widths = {node: name_characters(network, [node]) + state_characters(network, [node]) for node in set(mentions)}
    return sum(5 * widths[node] + 40 for node in mentions)


def at_most(sentences: Iterator[str], count: int, noun: str) -> list[str]:
    rest = [f"And so on, for {counted(count - MOST_SENTENCES, 'more ' + noun)}."] if count > MOST_SENTENCES else []
    return [*itertools.islice(sentences, MOST_SENTENCES), *rest]


def _products(network: Network, asked: Asked, conditions: Conditions, kept: list[int]) -> tuple[_Product, _Product]:
    """The whole product, and what is left of it after cancelling."""
    conditioned = {*conditions.fixed_states(network), *asked.given}
    hidden = sorted(set(kept).difference(conditioned, asked.variables))
    whole = _Product(kept, sorted(conditions.likelihood), hidden)
    cpts, free = linked(network, asked.variables, conditioned, set(kept))
    if not free:
        return whole, whole
    sides = zip(whole, (cpts, free, free), strict=True)
    return whole, _Product(*([node for node in nodes if node in among] for nodes, among in sides))


def _factors(network: Network, product: _Product, states: Mapping[int, int]) -> list[Math]:
    weights = [formulas.call("L", formulas.variables(network, [node])) for node in product.weighted]
    return [*(formulas.factor(network, node, states) for node in product.cpts), *weights]


def _formula(network: Network, asked: Asked, conditions: Conditions, whole: _Product, left: _Product) -> Math:
    fixed = conditions.fixed_states(network)
    observed = formulas.variables(network, sorted(conditions.evidence), fixed)
    weights = _factors(network, whole._replace(cpts=[]), fixed)
    interventions = [formulas.call("do", formulas.variables(network, [node], fixed)) for node in sorted(conditions.do)]

    def total(product: _Product, states: Mapping[int, int], *also_over: int) -> Math:
        factors = formulas.joined(formulas.SPACE, _factors(network, product, states))
        over = formulas.variables(network, sorted([*product.hidden, *also_over]))
        return formulas.summed(over, factors if factors.text else formulas.number(1))

    if asked.variables:
        variables, given = (formulas.variables(network, side, asked.only) for side in (asked.variables, asked.given))
        subject = formulas.probability(variables, given, observed, *weights, *interventions)
    else:
        subject = formulas.probability(observed if observed.text else formulas.NOTHING)
    if any(fixed.get(node, state) != state for node, state in asked.only.items()):
        return formulas.joined(formulas.EQUALS, [subject, formulas.number(0)])
    is_fraction = asked.given or (asked.only and (conditions.evidence or weights))
    sides = [subject]
    for product in [whole] if left == whole else [whole, left]:
        above = total(product, {**fixed, **asked.only})
        free = set(asked.variables) - fixed.keys()
        sides.append(formulas.fraction(above, total(product, fixed, *free)) if is_fraction else above)
    is_scaled = not is_fraction and asked.variables and (conditions.evidence or weights)
    return formulas.joined(formulas.PROPORTIONAL if is_scaled else formulas.EQUALS, sides)


def _sentences(
    network: Network, asked: Asked, conditions: Conditions, description: Description, whole: _Product, left: _Product
) -> Iterator[str]:
    for reason, why in _WHY_DROPPED.items():
        if nodes := [each.node for each in description.dropped if each.reason == reason]:
            yield f"Drop {in_words(named(network, nodes))}: {why}."
    if conditions.evidence:
        findings = [
            formulas.variables(network, [node], conditions.evidence).text for node in sorted(conditions.evidence)
        ]
        yield f"Keep only the CPT entries that agree with {in_words(findings)}."
    if conditions.likelihood:
        yield f"Multiply in the likelihood weights L of {in_words(named(network, sorted(conditions.likelihood)))}."
    if left != whole:
        yield _cancelling(network, asked, conditions, whole, left)
    hidden = set(left.hidden)
    if steps := [step for step in description.steps if hidden.issuperset(step.summed_out)]:
        yield from at_most(_step_sentences(network, steps), len(steps), "step")
    else:
        yield f"Sum out {in_words(named(network, left.hidden))}." if hidden else "Nothing is left to sum out."
    if asked.given:
        given = in_words(named(network, asked.given))
        yield f"Multiply what remains, and divide each entry by the total of those with the same {given}."
    elif asked.variables and (conditions.likelihood or left != whole):
        yield "Multiply what remains, and divide by its total."
    elif asked.variables and conditions.evidence:
        yield "Multiply what remains, and divide by its total, the probability of the evidence."
    else:
        yield "Multiply what remains." if asked.only else "The product of what remains is the answer."
    if asked.only:
        yield f"The answer is where {formulas.variables(network, asked.only, asked.only).text}."


def _cancelling(network: Network, asked: Asked, conditions: Conditions, whole: _Product, left: _Product) -> str:
    gone = _Product(*(sorted(set(before) - set(after)) for before, after in zip(whole, left, strict=True)))
    factors = in_words([factor.text for factor in _factors(network, gone, conditions.fixed_states(network))])
    summed = f"summed over {in_words(named(network, gone.hidden))}, " if gone.hidden else ""
    return (
        f"Cancel {factors}: {summed}this part of the product does not vary with"
        f" {in_words(named(network, asked.variables))}, so it is the same in the product and in its total."
    )


def _step_sentences(network: Network, steps: Sequence[EliminationStep]) -> Iterator[str]:
    for step in steps:
        left = f"a factor of {step.size:,} entries over {in_words(named(network, step.scope))}"
        yield (
            f"Sum out {in_words(named(network, step.summed_out))} from a product of {step.product_size:,} entries,"
            f" leaving {left if step.scope else 'one number'}."
        )
