"""A junction tree: belief propagation over the whole network, planned once and used for any evidence.

On a small network, planning takes far longer than the arithmetic. So each block's CPTs are multiplied in advance, into
a *potential*, and evidence does not change the steps: it puts zeros on the other states, in one potential. The messages
towards the root with nothing observed are kept, and a question works out again only those that its evidence reaches.
"""

import contextlib
import math
from collections.abc import Mapping

import numpy as np

from bayeshall.bayes.engine import costs
from bayeshall.bayes.engine.computation import Computation, Tables, run_steps
from bayeshall.bayes.engine.elimination import eliminate
from bayeshall.bayes.engine.factors import EVERY_STATE, Cpt, Cpts, node_of
from bayeshall.bayes.engine.fixed_order import Order, Ranks
from bayeshall.bayes.engine.ordering import improved, network_order
from bayeshall.bayes.engine.prepared import once_per_network
from bayeshall.bayes.engine.propagation import BeliefPropagation
from bayeshall.bayes.engine.schedule import Schedule
from bayeshall.bayes.engine.steps import quicker_method
from bayeshall.bayes.engine.wide import product_of
from bayeshall.bayes.network import Network


class JunctionTree:
    """Threads share it, so nothing in it changes once it is built."""

    def __init__(self, cpts: Cpts, order: Order, budget: costs.Budget) -> None:
        budget.spend(costs.STEP * len(cpts))
        ranks, _ = order.blocks(cpts.sizes, costs.TREE_BLOCK)
        scopes, potentials = zip(*_potentials(cpts, ranks), strict=True)
        self._schedule = schedule = eliminate(Schedule(scopes, cpts.sizes, budget, is_reused=True), ranks)
        if len(schedule.remaining) > 1:
            # With the network's separate parts joined, every belief sums to the probability of all the evidence.
            schedule.remaining = [schedule.contract(schedule.remaining)]
        self._forward = schedule.steps.copy()
        # For each potential and forward message, the message that it is multiplied into.
        self._sent_to = {factor: step.result for step in self._forward for factor in step.inputs}
        # Evidence on a node goes in its potential nearest the root, where it reaches the fewest messages.
        upwards = sorted(range(len(scopes)), key=lambda at: (self._sent_to[at], -potentials[at].size))
        self._home_of = {node_of(node): (at, axis) for at in upwards for axis, node in enumerate(scopes[at])}

        # Run the forward steps with nothing observed, and keep the small messages.
        self._kept: Tables = [*potentials, *[None] * len(schedule.steps)]
        room = costs.KEPT_CELLS + costs.KEPT_CELLS_PER_NODE * len(cpts)
        for step in self._forward:
            size, is_ready = schedule.size(step.scope), all(self._kept[factor] is not None for factor in step.inputs)
            if is_ready and size <= room and step.cells <= costs.SMALL_TREE_CELLS:
                budget.spend(step.cost)
                run_steps([step], self._kept)
                room -= size

        self.propagation = BeliefPropagation(schedule, cpts.sizes)
        self._backward = schedule.steps[len(self._forward) :]
        self._cost = schedule.cost
        self._bytes = schedule.finish(self.propagation.results) + sum(table.nbytes for table in potentials)
        for step in schedule.steps:
            step.method = quicker_method(step, schedule.scopes, cpts.sizes) or step.method
        self._kept += [None] * (len(schedule.scopes) - len(self._kept))

    def given(self, evidence: Mapping[int, int]) -> Computation:
        schedule, tables, sent_to = self._schedule, self._kept.copy(), self._sent_to.get
        observed: dict[int, list[int | slice]] = {}
        for node, state in evidence.items():
            if node in self._home_of:
                potential, axis = self._home_of[node]
                if potential not in observed:
                    observed[potential] = [EVERY_STATE] * tables[potential].ndim
                    # The kept messages from here to the root no longer hold.
                    message = sent_to(potential)
                    while message is not None and tables[message] is not None:
                        tables[message], message = None, sent_to(message)
                observed[potential][axis] = state
        steps = [step for step in self._forward if tables[step.result] is None] + self._backward
        return Computation(schedule, tables, steps, self.propagation.results, self._cost, self._bytes, (), observed)


@once_per_network
def junction_tree(network: Network, budget: costs.Budget) -> JunctionTree | None:
    """None if the network has no order, lacks a CPT, or has no node with two states."""
    order, cpts = network_order(network, budget.limits), network.derived(Cpts)
    if not (order and order.ranks and len(cpts) == len(network)):
        return None
    if order.makes_a_small_tree(network):
        return JunctionTree(cpts, order.order, budget)
    return JunctionTree(cpts, improved(order, cpts, budget, costs.TREE_RUNS), budget)


def _potentials(cpts: Cpts, ranks: Ranks) -> list[Cpt]:
    """The CPTs, with those of a block multiplied together where the product is small and does not underflow."""
    blocks: dict[int, list[Cpt]] = {}
    for scope, table in map(cpts.__getitem__, range(len(cpts))):
        if scope:
            blocks.setdefault(min(map(ranks.__getitem__, scope)), []).append((scope, table))
    with np.errstate(under="raise"):
        for block in blocks.values():
            nodes = "".join(sorted(dict.fromkeys("".join([scope for scope, _ in block])), key=ranks.__getitem__))
            room = max(costs.TREE_BLOCK, *[table.size for _, table in block])
            if math.prod(map(cpts.sizes.__getitem__, nodes)) <= room:
                with contextlib.suppress(FloatingPointError):
                    block[:] = [(nodes, np.ascontiguousarray(product_of(block, nodes)))]
    return [potential for block in blocks.values() for potential in block]
