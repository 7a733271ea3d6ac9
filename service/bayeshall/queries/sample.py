"""`sample`: exact draws from the posterior, seeded so that they can be drawn again."""

import secrets
from typing import Literal

import numpy as np
from pydantic import Field

from bayeshall.bayes.inference import plan_sample
from bayeshall.queries.fields import ConditionedQuery, SomeTexts, distinct_nodes, named
from bayeshall.queries.kind import Json, Kind, Prepared, Result, Setting
from bayeshall.queries.pricing import affordable, name_characters, price_of_result, state_characters

_ADVICE = "Ask for a smaller `n`, or list fewer nodes in `variables`."
# JavaScript would round a larger seed, and then it would not replay.
_DRAWN_SEEDS = 2**53


class SampleQuery(ConditionedQuery):
    """Independent, exact draws from the posterior."""

    kind: Literal["sample"]
    n: int = Field(10, ge=1, description="How many to draw.")
    seed: int | None = Field(None, ge=0, le=2**64 - 1, description="Default: a new one, which the result reports.")
    variables: SomeTexts | None = Field(None, description="The nodes to report, in this order. Default: all.")


class SampleResult(Result):
    variables: list[str] = Field(description="The columns.")
    samples: list[list[str]] = Field(description="One row of states for each draw.")
    seed: int = Field(description="Asking again with this seed gives the same draws.")


def _prepare(query: SampleQuery, setting: Setting) -> Prepared:
    network, limits = setting.network, setting.limits
    columns = range(len(network)) if query.variables is None else distinct_nodes(network, query.variables, "variables")
    conditions = query.conditions(network)
    characters = name_characters(network, columns) + query.n * (state_characters(network, columns) + 2)
    result = price_of_result(limits, query.n, characters, _ADVICE)
    seed = secrets.randbelow(_DRAWN_SEEDS) if query.seed is None else query.seed
    plan = plan_sample(network, query.n, seed, conditions, limits)

    def run() -> Json:
        draws = plan.run()
        spelt = np.empty((query.n, len(columns)), object)
        for column, node in enumerate(columns):
            spelt[:, column] = np.array(network.nodes[node].states, object)[draws[:, node]]
        return {"variables": named(network, columns), "samples": spelt.tolist(), "seed": seed}

    return Prepared(affordable(plan.price + result, limits, _ADVICE), run)


KIND = Kind(SampleQuery, SampleResult, _prepare)
