"""Exact inference: plan, price, run.

Each `plan_…` looks at scopes and sizes alone. It raises TooExpensive or MissingCpts, or returns a plan with a `price`
and a `run()`. `run()` raises ImpossibleEvidence; it raises TooExpensive only when plain floats underflow and the
slower arithmetic that then takes over is past the limits. Limits decide whether there is an answer; they never
change a sample or a tie-break.
"""

from bayeshall.bayes.engine.choices import MapPlan, MostProbable, SamplePlan
from bayeshall.bayes.engine.compiled import compiled_if_small
from bayeshall.bayes.engine.description import Description, Dropped, DropReason, EliminationStep
from bayeshall.bayes.engine.marginal import MarginalPlan, MarginalStrategy, Posterior, plan_marginal
from bayeshall.bayes.engine.marginals import MarginalsPlan, MarginalsStrategy, plan_marginals
from bayeshall.bayes.engine.sweep import Posteriors
from bayeshall.bayes.network import Network
from bayeshall.limits import DEFAULT_LIMITS

__all__ = [
    "Description",
    "DropReason",
    "Dropped",
    "EliminationStep",
    "MapPlan",
    "MarginalPlan",
    "MarginalStrategy",
    "MarginalsPlan",
    "MarginalsStrategy",
    "MostProbable",
    "Posterior",
    "Posteriors",
    "SamplePlan",
    "plan_map",
    "plan_marginal",
    "plan_marginals",
    "plan_sample",
    "prepare",
]

plan_map = MapPlan
plan_sample = SamplePlan


def prepare(network: Network) -> None:
    """Do now the work that an early question would pay for. It is bounded, and changes no answer."""
    compiled_if_small(network, DEFAULT_LIMITS)
