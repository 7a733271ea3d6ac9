"""`map`: the most probable joint state of some nodes, which need not be each node's most probable state."""

import math
from typing import Literal

from pydantic import Field

from bayeshall.bayes.inference import plan_map
from bayeshall.queries.fields import ConditionedQuery, SomeTexts, named_states, node_set
from bayeshall.queries.kind import Json, Kind, Prepared, Result, Setting
from bayeshall.queries.pricing import affordable, name_characters, price_of_result, state_characters

_ADVICE = "List fewer nodes in `variables`."


class MapQuery(ConditionedQuery):
    """The most probable assignment to some nodes given the evidence, with the other nodes summed out."""

    kind: Literal["map"]
    variables: SomeTexts | None = Field(None, description="The nodes to assign. Default: all that are unobserved.")


class MapResult(Result):
    assignment: dict[str, str] = Field(description="The best state of each node. Of equally good ones, any one.")
    probability: float = Field(description="p(assignment | evidence).")
    log_probability: float = Field(description="Its natural log, which stays exact where the probability rounds to 0.")


def _prepare(query: MapQuery, setting: Setting) -> Prepared:
    network, limits = setting.network, setting.limits
    conditions = query.conditions(network)
    if query.variables is None:
        targets = [node for node in range(len(network)) if node not in conditions.evidence]
    else:
        targets = sorted(node_set(network, query.variables))
    characters = name_characters(network, targets) + state_characters(network, targets)
    result = price_of_result(limits, len(targets), characters, _ADVICE)
    plan = plan_map(network, targets, conditions, limits)

    def run() -> Json:
        best = plan.run()
        return {
            "assignment": named_states(network, ((node, best.assignment[node]) for node in targets)),
            "probability": math.exp(best.log_probability),
            "log_probability": best.log_probability,
        }

    return Prepared(affordable(plan.price + result, limits, _ADVICE), run)


KIND = Kind(MapQuery, MapResult, _prepare)
