"""A node with only one child can be summed into that child's CPT in advance, once its own such parents are in it.

The sum touches no other CPT, and comes out the same for every question that names none of those nodes. In many real
networks, it leaves a question little more than half as many factors to plan for.
"""

import math

import numpy as np

from bayeshall.bayes.engine import costs
from bayeshall.bayes.engine.computation import SAFE
from bayeshall.bayes.engine.factors import Cpt, Cpts, Question
from bayeshall.bayes.engine.steps import einsum
from bayeshall.bayes.network import Network


class _Summed(dict[int, Cpt]):
    """Each node's CPT with the parents that go into it summed out, made when it is first needed."""

    def __init__(self, network: Network) -> None:
        self._cpts, self._parents, sizes = network.derived(Cpts), network.parents, network.sizes
        self.child_of: dict[int, int] = {}  # for the nodes that go into their children
        parents_left, counts, most = list(map(set, network.parents)), [1] * len(network), _most_in_a_product(network)
        for node in network.topological_order:
            # With no CPT there is nothing to sum into, and no limit on the number of parents.
            for parent in () if network.nodes[node].cpt is None else network.parents[node]:
                if len(network.children[parent]) == 1 and sizes[parent] > 1 and counts[node] + counts[parent] <= most:
                    left = (parents_left[node] | parents_left[parent]) - {parent}
                    before, after = (math.prod(map(sizes.__getitem__, each)) for each in (parents_left[node], left))
                    is_no_burden = after <= before or after * sizes[node] <= costs.SMALL_BLOCK
                    if is_no_burden and after * sizes[node] * sizes[parent] <= costs.LARGEST_SUM:
                        self.child_of[parent], parents_left[node] = node, left
                        counts[node] += counts[parent]

    def __missing__(self, node: int) -> Cpt:
        scope, table = self._cpts[node]
        for parent in filter(self.child_of.__contains__, self._parents[node]):
            its_scope, its_table = self[parent]
            nodes = "".join(dict.fromkeys(its_scope + scope))
            left, axis_of = nodes.replace(its_scope[-1], ""), nodes.index
            summed = einsum(its_table, [*map(axis_of, its_scope)], table, [*map(axis_of, scope)], [*map(axis_of, left)])
            scope, table = left, np.asarray(summed)
        self[node] = scope, table
        return scope, table


def _most_in_a_product(network: Network) -> int:
    """How many CPTs can be multiplied with no risk of underflow."""
    entries = np.concatenate([[0.5], *(node.cpt for node in network.nodes if node.cpt is not None)], axis=None)
    return min(int(math.log(SAFE, entries.min(where=entries > 0, initial=1))), costs.LONGEST_SUM)


def summed_cpts(question: Question) -> list[Cpt]:
    """The CPTs that the question needs. A node that it names stays out of its child, and so on down the line."""
    given, cpts, summed = question.conditions, question.network.derived(Cpts), question.network.derived(_Summed)
    child_of, unchanged = summed.child_of.get, set()
    for named in *question.targets, *given.evidence, *given.likelihood, *given.do:
        child = child_of(named)
        while child is not None and child not in unchanged:
            unchanged.add(child)
            child = child_of(child)
    factors = []
    for node in question.nodes:
        if node in given.do:
            continue
        if node in unchanged:
            factors.append(cpts[node])
        elif (child := child_of(node)) is None or child in unchanged:
            factors.append(summed[node])
    return factors
