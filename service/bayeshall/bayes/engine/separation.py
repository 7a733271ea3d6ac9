"""A posterior needs the CPTs of only those findings that the other findings do not cut off from its targets.

An observed node has no axis, so the factors of a question fall into parts that share no node. Each part without a
target comes to one number, which cancels when the posterior is divided by its total. A finding whose CPT lies in such a
part might as well have been set by `do`: it keeps its state for its children, and its ancestors drop out.

But the number may be 0, and then the evidence is impossible and must be refused. So this is done only for evidence
that is known to be possible. It gives no p(evidence).
"""

from collections.abc import Mapping, Sequence

import numpy as np

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.dseparation import tied
from bayeshall.bayes.engine import costs
from bayeshall.bayes.engine.marginal import is_small_part
from bayeshall.bayes.engine.prepared import once_per_network
from bayeshall.bayes.engine.traceback import SamplePlan
from bayeshall.bayes.network import Network
from bayeshall.errors import TooExpensive
from bayeshall.limits import Limits


def simpler_conditions(
    network: Network, targets: Sequence[int], conditions: Conditions, limits: Limits
) -> Conditions | None:
    """Conditions that give the targets the same posterior from fewer CPTs, if some are found at little cost."""
    if len(network.nodes) <= costs.LARGE_NETWORK or not (conditions.evidence and conditions.only_observes):
        return None
    evidence = conditions.evidence
    climbs = [[node for node in targets if node not in evidence]]
    needed = [climbs[number] for number in sorted(tied(network, climbs, evidence))]
    if len(needed) == len(climbs) or not is_small_part(network, sum(map(len, needed))):
        return None
    if not _is_known_possible(network, evidence, limits):
        return None
    cut_off = dict(evidence)
    return Conditions({finding: cut_off.pop(finding) for finding, *_ in needed[1:]}, {}, cut_off)


def _is_known_possible(network: Network, evidence: Mapping[int, int], limits: Limits) -> bool:
    """It is if one of the network's examples agrees with it, or if no states of its parents rule a finding out."""
    try:
        examples = _examples(network, limits)
    except TooExpensive:
        return False
    if examples is None:
        return False
    agreeing = -1
    for node, state in evidence.items():
        agreeing &= examples[node][state]
    return agreeing != 0 or all(network.conditional(node)[:, state].all() for node, state in evidence.items())


@once_per_network
def _examples(network: Network, budget: costs.Budget) -> list[list[int]] | None:
    """For each state of each node, a bit for each sample of the network: 1 if the sample has that state.

    None if the network lacks a CPT, since a question that needs it must be refused.
    """
    if any(node.cpt is None for node in network.nodes):
        return None
    count = min(costs.EXAMPLES, costs.EXAMPLE_CELLS // len(network))
    plan = SamplePlan(network, count, 0, Conditions(), budget.limits)
    budget.spend(plan.price.cost + costs.STEP * len(network) + (costs.STATE + count) * sum(network.sizes))
    return [
        [int.from_bytes(bits) for bits in np.packbits(np.arange(size)[:, None] == states, axis=1)]
        for size, states in zip(network.sizes, plan.run().T, strict=True)
    ]
