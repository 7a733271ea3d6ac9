"""A plan in the terms of the lectures: which nodes it dropped and why, and what each step sums out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.engine.factors import ancestors
from bayeshall.bayes.engine.schedule import Schedule
from bayeshall.bayes.engine.scopes import node_of
from bayeshall.bayes.network import Network

# No ancestor of a target or finding; an ancestor only through a node that `do` sets; such a node itself.
DropReason = Literal["barren", "cut_by_do", "set_by_do"]


@dataclass(frozen=True, slots=True)
class Dropped:
    node: int
    reason: DropReason


@dataclass(frozen=True, slots=True)
class EliminationStep:
    """Summing `summed_out` from a product of `product_size` cells leaves a factor of `size` cells over `scope`."""

    summed_out: tuple[int, ...]
    scope: tuple[int, ...]
    size: int
    product_size: int


@dataclass(frozen=True, slots=True)
class Description:
    dropped: tuple[Dropped, ...]
    steps: tuple[EliminationStep, ...]


def dropped_nodes(network: Network, targets: Sequence[int], conditions: Conditions) -> tuple[Dropped, ...]:
    asked = [*targets, *conditions.evidence, *conditions.likelihood]
    needed, but_for_do = set(ancestors(network, asked, conditions.do)), set(ancestors(network, asked))
    return tuple(
        Dropped(node, "set_by_do" if node in conditions.do else "cut_by_do" if node in but_for_do else "barren")
        for node in range(len(network))
        if node not in needed or node in conditions.do
    )


def elimination_steps(schedule: Schedule, results: Iterable[int]) -> tuple[EliminationStep, ...]:
    """Those of the steps with these results that sum something out."""
    steps = []
    for result in results:
        (_, _, nodes, cells, _), scope = schedule.step_of(result), schedule.scopes[result]
        if summed_out := tuple(sorted(node_of(node) for node in nodes if node not in scope)):
            steps.append(EliminationStep(summed_out, tuple(sorted(map(node_of, scope))), schedule.size(scope), cells))
    return tuple(steps)
