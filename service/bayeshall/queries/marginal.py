"""`marginal`: the joint posterior of some nodes, as a table."""

from typing import Literal

from pydantic import Field

from bayeshall.bayes.graph import cell_count
from bayeshall.bayes.inference import plan_marginal
from bayeshall.queries.explain_elimination import ProbabilityExplanation, prepare_explanation
from bayeshall.queries.fields import ConditionedQuery, Explain, LogEvidence, SomeTexts, distinct_nodes, named
from bayeshall.queries.kind import Json, Kind, Prepared, Result, Setting
from bayeshall.queries.pricing import NUMBER, affordable, price_of_result, state_characters

_ADVICE = "Ask about fewer variables, or use `marginals` for each one on its own."
_ROW_CHARACTERS = len('{"states":[],"p":},') + NUMBER


class MarginalQuery(ConditionedQuery):
    """p(variables | evidence)."""

    kind: Literal["marginal"]
    variables: SomeTexts = Field(description="The nodes of the table. One may also be observed.")
    explain: Explain = False


class MarginalRow(Result):
    states: list[str] = Field(description="A state for each variable.")
    p: float = Field(description="Their probability given the evidence.")


class MarginalResult(Result):
    variables: list[str] = Field(description="In the order asked, as the network spells them.")
    rows: list[MarginalRow] = Field(description="Every joint state, with the last variable running fastest.")
    log_evidence_probability: LogEvidence
    explanation: ProbabilityExplanation | None = Field(None, description="Only if asked for.")


def _prepare(query: MarginalQuery, setting: Setting) -> Prepared:
    network, limits = setting.network, setting.limits
    targets = distinct_nodes(network, query.variables, "variables")
    conditions = query.conditions(network)
    rows = cell_count([network.sizes[node] for node in targets])
    price = price_of_result(limits, rows, rows * (_ROW_CHARACTERS + state_characters(network, targets)), _ADVICE)
    plan = plan_marginal(network, targets, conditions, limits, "stepwise" if query.explain else None)
    price += plan.price
    explanation = None
    if query.explain:
        explanation = prepare_explanation(network, targets, conditions, plan, limits)
        price += explanation.price

    def run() -> Json:
        posterior = plan.run()
        cells = zip(network.configurations(targets), posterior.table.tolist(), strict=True)
        result = {
            "variables": named(network, targets),
            "rows": [{"states": list(states), "p": p} for states, p in cells],
            "log_evidence_probability": posterior.log_evidence,
        }
        if explanation:
            result["explanation"] = explanation.run()
        return result

    return Prepared(affordable(price, limits, _ADVICE), run)


KIND = Kind(MarginalQuery, MarginalResult, _prepare)
