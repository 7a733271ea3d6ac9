"""Exact inference: plan, price, run.

Each `plan_…` works out the steps of an answer without doing them. It raises TooExpensive or MissingCpts, or returns a
plan, which has a `price` and a `run()`, and prints as a table. `run()` raises ImpossibleEvidence. It raises
TooExpensive only if plain floats underflow unforeseen, and the charge for slower arithmetic takes the current `Bill`
past the limits. Limits decide whether there is an answer; they never change a sample or a tie-break.
"""

import contextlib

from bayeshall.bayes.engine.calibrated_tree import calibrated_tree
from bayeshall.bayes.engine.junction_tree import junction_tree
from bayeshall.bayes.engine.marginal import MarginalPlan, Posterior, plan_marginal
from bayeshall.bayes.engine.marginals import MarginalsPlan, plan_marginals
from bayeshall.bayes.engine.ordering import network_order
from bayeshall.bayes.engine.plan import Description, Dropped, DropReason, EliminationStep
from bayeshall.bayes.engine.propagation import Posteriors
from bayeshall.bayes.engine.rows import RowsPlan
from bayeshall.bayes.engine.separation import simpler_conditions
from bayeshall.bayes.engine.traceback import MapPlan, MostProbable, SamplePlan
from bayeshall.bayes.network import Network
from bayeshall.errors import TooExpensive
from bayeshall.limits import DEFAULT_LIMITS, Limits

__all__ = [
    "Description",
    "DropReason",
    "Dropped",
    "EliminationStep",
    "MapPlan",
    "MarginalPlan",
    "MarginalsPlan",
    "MostProbable",
    "Posterior",
    "Posteriors",
    "RowsPlan",
    "SamplePlan",
    "plan_map",
    "plan_marginal",
    "plan_marginals",
    "plan_rows",
    "plan_sample",
    "prepare",
    "simpler_conditions",
]

plan_map = MapPlan
plan_rows = RowsPlan
plan_sample = SamplePlan


def prepare(network: Network, limits: Limits = DEFAULT_LIMITS) -> None:
    """Do now the work that an early question would pay for, as far as the limits allow. It changes no answer."""
    with contextlib.suppress(TooExpensive):
        if (order := network_order(network, limits)) and order.makes_a_small_tree(network):
            calibrated_tree(network, limits)
            junction_tree(network, limits)
