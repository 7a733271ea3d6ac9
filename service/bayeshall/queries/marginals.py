"""`marginals`: the posterior of every node at once."""

from typing import Literal

from pydantic import Field

from bayeshall.bayes.inference import plan_marginals
from bayeshall.queries.fields import ConditionedQuery, LogEvidence, SomeTexts, node_set
from bayeshall.queries.kind import Json, Kind, Prepared, Result, Setting
from bayeshall.queries.pricing import NUMBER, PUNCTUATION, affordable, name_characters, price_of_result

_ADVICE = "List fewer nodes in `variables`."


class MarginalsQuery(ConditionedQuery):
    """p(node | evidence) for each node on its own."""

    kind: Literal["marginals"]
    variables: SomeTexts | None = Field(None, description="The nodes to report. Default: all, observed ones too.")


class MarginalsResult(Result):
    marginals: dict[str, dict[str, float]] = Field(description="For each node, the probability of each state.")
    log_evidence_probability: LogEvidence


def _prepare(query: MarginalsQuery, setting: Setting) -> Prepared:
    network, limits = setting.network, setting.limits
    chosen = None if query.variables is None else sorted(node_set(network, query.variables))
    targets = range(len(network)) if chosen is None else chosen
    conditions = query.conditions(network)
    nodes = [network.nodes[node] for node in targets]
    states = sum([len("".join(node.states)) + len(node.states) * (PUNCTUATION + NUMBER) for node in nodes])
    result = price_of_result(limits, len(nodes), name_characters(network, targets) + states, _ADVICE)
    plan = plan_marginals(network, chosen, conditions, limits)

    def run() -> Json:
        posteriors = plan.run()
        return {
            "marginals": {
                node.name: dict(zip(node.states, posteriors.tables[target].tolist(), strict=True))
                for target, node in zip(targets, nodes, strict=True)
            },
            "log_evidence_probability": posteriors.log_evidence,
        }

    return Prepared(affordable(plan.price + result, limits, _ADVICE), run)


KIND = Kind(MarginalsQuery, MarginalsResult, _prepare)
