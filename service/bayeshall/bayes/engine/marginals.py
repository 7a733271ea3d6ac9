"""The posterior of each node, by whichever strategy has the lowest price."""

import contextlib
import dataclasses
import math
from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.engine.compiled import Compiled, can_compile, compiled
from bayeshall.bayes.engine.effort import ADVICE, Effort
from bayeshall.bayes.engine.elimination import Hopeless, cheapest_elimination
from bayeshall.bayes.engine.factors import Factors, needed_nodes
from bayeshall.bayes.engine.marginal import plan_marginal
from bayeshall.bayes.engine.prepared import Prepared, prepared
from bayeshall.bayes.engine.scopes import symbol_of
from bayeshall.bayes.engine.sweep import Posteriors, Sweep
from bayeshall.bayes.network import Array, Network
from bayeshall.errors import TooExpensive
from bayeshall.limits import DEFAULT_LIMITS, Limits, Price

# `compiled`: the network's own sweep. `tree`: one sweep, planned for the question. `pruned`: one for each leaf, over
# its ancestors and those of the evidence, so that the parents of different leaves never share a table.
MarginalsStrategy = Literal["compiled", "tree", "pruned"]

# Planning and running a sweep cost about this for each node in it.
_SWEEP_COST_A_NODE = 50_000
# Going back costs twice as much as going forward.
_PASSES = 3
_NODE_COST = 1_500
_STATE_COST = 100
_NODE_BYTES = 600
_STATE_BYTES = 96
_SUMMING_BYTES = 2**18
# A plan holds about a byte for so much work of planning it.
_EFFORT_A_BYTE = 8
_WORTH_CHECKING_FIRST = 1_000_000  # cells


@dataclasses.dataclass(slots=True)
class _Question:
    network: Network
    targets: Sequence[int]
    conditions: Conditions
    limits: Limits


class _Part:
    """A sweep over `nodes` that gives the posteriors of `wanted`."""

    __slots__ = ("factors", "price", "sweep")

    def __init__(
        self, question: _Question, ready: Prepared, nodes: list[int], wanted: Sequence[int], effort: Effort
    ) -> None:
        self.factors = Factors(question.network, ready, nodes, question.conditions)
        schedule, constants = cheapest_elimination(
            self.factors.scopes, ready.sizes, ready.order, "", effort, passes=_PASSES
        )
        self.sweep = Sweep(schedule, constants, set(map(symbol_of, wanted)))
        self.price = self.sweep.program.price

    def run_plain(self, _: Conditions) -> Posteriors | None:
        sources, log_scale = self.factors.at_most_one()
        posteriors = self.sweep.read(self.sweep.program.run(sources))
        if posteriors:
            posteriors.log_evidence += log_scale
        return posteriors

    def sources(self, _: Conditions) -> list[Array]:
        return self.factors.tables


class MarginalsPlan:
    __slots__ = ("_parts", "_question", "price", "strategy")

    def __init__(
        self, question: _Question, strategy: MarginalsStrategy, parts: Sequence[_Part | Compiled], effort: Effort
    ) -> None:
        self._question, self.strategy, self._parts = question, strategy, parts
        states = sum(question.network.sizes)
        tables = _SUMMING_BYTES + _NODE_BYTES * len(question.network) + _STATE_BYTES * states
        self.price = Price(
            sum([part.price.cost for part in parts]) + effort.spent + _STATE_COST * states,
            max([part.price.peak_bytes for part in parts]) + effort.spent // _EFFORT_A_BYTE + tables,
        )
        question.limits.require_price(self.price, ADVICE)

    def run(self) -> Posteriors:
        network, conditions = self._question.network, self._question.conditions
        found: dict[int, Array] = {}
        for part in self._parts:
            posteriors = part.run_plain(conditions) or self._run_wide(part)
            found |= posteriors.tables
        fixed = conditions.fixed_states(network)
        tables = {
            node: found[node] if node in found else _certain(network.sizes[node], fixed.get(node, 0))
            for node in self._question.targets
        }
        return Posteriors(tables, posteriors.log_evidence if conditions.evidence or conditions.likelihood else 0.0)

    def _run_wide(self, part: _Part | Compiled) -> Posteriors:
        question = self._question
        if part.sweep.program.schedule.cells > _WORTH_CHECKING_FIRST:
            # Most likely the evidence is impossible, and its ancestors alone show that far sooner.
            limits = dataclasses.replace(question.limits, max_query_bytes=self.price.peak_bytes)
            with contextlib.suppress(TooExpensive):
                plan_marginal(question.network, (), question.conditions, limits).run()
        posteriors = part.sweep.read_wide(
            part.sweep.program.run_wide(part.sources(question.conditions), question.limits)
        )
        if not posteriors:
            raise question.conditions.impossible(question.network)
        return posteriors


def plan_marginals(
    network: Network,
    targets: Sequence[int] | None,
    conditions: Conditions,
    limits: Limits = DEFAULT_LIMITS,
    strategy: MarginalsStrategy | None = None,
) -> MarginalsPlan:
    """`targets` of None means every node. The price chooses, unless `strategy` does."""
    question = _Question(network, range(len(network)) if targets is None else targets, conditions, limits)
    effort = Effort(limits)
    effort.spend(_NODE_COST * len(question.targets))
    ready = prepared(network, limits)
    if strategy in (None, "compiled") and (whole := _worthwhile_compiled(question, ready, is_forced=bool(strategy))):
        return MarginalsPlan(question, "compiled", [whole], effort)
    if strategy == "compiled":
        raise TooExpensive("The compiled sweep needs every CPT, few loops, and no likelihood or do.")
    best: tuple[MarginalsStrategy, list[_Part]] | None = None
    nodes = needed_nodes(network, question.targets, conditions, effort)
    # The search for an order of the whole network need not fail twice.
    is_hopeless = not (ready.order or conditions.evidence or conditions.do) and len(nodes) == len(network)
    if strategy == "tree" or not (strategy or is_hopeless):
        try:
            best = "tree", [_Part(question, ready, nodes, question.targets, effort)]
        except Hopeless:
            if strategy:
                raise
    if strategy != "tree":
        to_beat = _expense(best[1][0].price) if best else math.inf
        try:
            if parts := _pruned(question, ready, to_beat, effort):
                best = "pruned", parts
        except TooExpensive:
            if not best:
                raise
    assert best, "any pruned plan beats none"
    return MarginalsPlan(question, *best, effort)


def _worthwhile_compiled(question: _Question, ready: Prepared, is_forced: bool) -> Compiled | None:
    """The network's own sweep, if it costs no more than a few times what planning another would."""
    if not (ready.order and question.conditions.only_observes and can_compile(question.network, ready)):
        return None
    budget = math.inf if is_forced else 4 * _SWEEP_COST_A_NODE * len(question.targets)
    if max(3 * ready.order.cells, _SWEEP_COST_A_NODE * len(question.network) / 4) > budget:
        return None
    whole = compiled(question.network, question.limits)
    return whole if whole and _expense(whole.price) <= budget else None


def _expense(price: Price) -> float:
    """The cost, or more than any other if the memory is close to the default limit."""
    return price.cost if price.peak_bytes < DEFAULT_LIMITS.max_query_bytes * 0.9 else price.cost + 1e15


def _pruned(question: _Question, ready: Prepared, to_beat: float, effort: Effort) -> list[_Part]:
    """No parts as soon as it is clear that they would cost more than `to_beat`."""
    groups, cost = [], 0.0
    for nodes, wanted in _groups(question, effort):
        groups.append((nodes, wanted))
        cost += _SWEEP_COST_A_NODE * len(nodes)
        if cost > to_beat:
            return []
    parts = []
    for nodes, wanted in sorted(groups, key=lambda group: -len(group[0])):
        parts.append(_Part(question, ready, nodes, wanted, effort))
        cost += _expense(parts[-1].price) - _SWEEP_COST_A_NODE * len(nodes) / 2
        if cost > to_beat:
            return []
    return parts


def _groups(question: _Question, effort: Effort) -> Iterator[tuple[list[int], list[int]]]:
    """For each last target that is not yet covered: the nodes that it needs, and the new targets among them."""
    network, conditions = question.network, question.conditions
    waiting = set(question.targets).difference(conditions.evidence, conditions.do)
    if not waiting:
        yield needed_nodes(network, (), conditions, effort), []
    for leaf in reversed(network.topological_order):
        if leaf in waiting:
            nodes = needed_nodes(network, [leaf], conditions, effort)
            wanted = [node for node in nodes if node in waiting]
            waiting.difference_update(wanted)
            yield nodes, wanted


def _certain(size: int, state: int) -> Array:
    table = np.zeros(size)
    table[state] = 1
    return table
