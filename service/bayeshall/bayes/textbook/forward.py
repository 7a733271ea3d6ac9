"""Forward sampling: draw each node from its CPT, parents first, so that the row to draw from is always known.

The share of draws in which something happens tends to its probability. A draw costs one look-up a node, however many
loops the graph has, so sampling still works where exact inference would need a table too large for any computer.

Here a node's state is an array, with an entry for each draw, so one pass over the nodes makes thousands of draws.

>>> from bayeshall.bayes.network import Node
>>> rain = Node("Rain", cpt=np.array([[0.8, 0.2]]))
>>> wet = Node("Wet", parents=("Rain",), cpt=np.array([[0.9, 0.1], [0.1, 0.9]]))
>>> question = Question(Network([rain, wet]), [1], Conditions())
>>> draws = Forward(question, held={}).draw(100_000, np.random.PCG64(1))
>>> print(f"{draws[1].mean():.2f}")                           # p(Wet = yes)
0.26
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.draws import States, cuts, pick, uniforms
from bayeshall.bayes.graph import closure
from bayeshall.bayes.network import Array, Network

# For each node, its state in each draw.
Draws = Mapping[int, States]

# Draws are made a batch at a time, to bound the memory. A change here changes what every seed gives.
_BATCH_CELLS, _SMALLEST_BATCH, _LARGEST_BATCH = 2**22, 2**6, 2**13


class Question:
    """p(targets | conditions), and the part of the network that it needs: those nodes and their ancestors."""

    def __init__(self, network: Network, targets: Sequence[int], conditions: Conditions) -> None:
        self.network, self.targets, self.conditions = network, targets, conditions
        self.fixed = conditions.fixed_states(network)
        parents = list(network.parents)
        for node in conditions.do:
            parents[node] = ()
        needed = closure(parents, [*targets, *self.fixed, *conditions.likelihood])
        self.nodes = [node for node in network.topological_order if node in needed]
        self.cpts = {node: network.conditional(node) for node in self.nodes if node not in conditions.do}
        # Only the ratios matter. With 1 as the largest, each can serve as a chance.
        self.likelihoods = {node: weights / (weights.max() or 1) for node, weights in conditions.likelihood.items()}
        # The joint states of the targets, which are the rows of the answer.
        self.cell_count = math.prod(network.sizes[node] for node in targets)
        width = len(self.nodes) + max(network.sizes[node] for node in self.nodes)
        self.batch = min(max(_BATCH_CELLS // width, _SMALLEST_BATCH), _LARGEST_BATCH)

    def joint_state(self, nodes: Iterable[int], draws: Draws) -> States:
        """One number for the states of several nodes, the last fastest. Of a node's parents, it is the CPT's row."""
        index: Any = None
        for node in nodes:
            index = draws[node] if index is None else index * self.network.sizes[node] + draws[node]
        states: States = np.zeros(1, np.int64) if index is None else index
        return states

    def row(self, node: int, draws: Draws) -> States:
        return self.joint_state(self.network.parents[node], draws)

    def cells(self, draws: Draws) -> States:
        return self.joint_state(self.targets, draws)

    @cached_property
    def _log_chances(self) -> list[tuple[Sequence[int], Array]]:
        """For each finding: the nodes that its chance depends on, and the log of it for each of their joint states."""
        observed = [(node, state) for node, state in self.conditions.evidence.items() if node in self.cpts]
        chances = [(self.network.parents[node], self.cpts[node][:, state].copy()) for node, state in observed]
        chances += [((node,), weights) for node, weights in self.likelihoods.items()]
        with np.errstate(divide="ignore"):
            return [(nodes, np.log(table)) for nodes, table in chances]

    def log_likelihood(self, draws: Draws) -> Array:
        """log p(evidence | draw). Many findings would take the product itself below the smallest float."""
        total = np.zeros(len(draws[self.nodes[0]]))
        for nodes, logs in self._log_chances:
            total += logs.take(self.joint_state(nodes, draws))
        return total

    def most_log_likelihood(self) -> float:
        """No draw can have more."""
        return float(sum(logs.max() for _, logs in self._log_chances))


class Forward:
    """Draws the nodes that are not `held` at a state.

    With the chance `stray`, a node ignores its probabilities, and takes any state that they do not rule out. Such
    draws reach the unlikely corners of the network that ordinary ones miss.
    """

    def __init__(self, question: Question, held: Mapping[int, int], stray: float = 0) -> None:
        self._question, self._held = question, held
        self._tables = {node: cpt for node, cpt in question.cpts.items() if node not in held}
        if stray:
            for node, cpt in self._tables.items():
                self._tables[node] = (1 - stray) * cpt + stray * (cpt > 0) / (cpt > 0).sum(axis=1, keepdims=True)
        self._cuts = {node: np.ascontiguousarray(cuts(table)) for node, table in self._tables.items()}

    def draw(self, count: int, bits: "np.random.PCG64") -> Draws:
        draws: dict[int, States] = {}
        for node in self._question.nodes:
            if node in self._held:
                draws[node] = np.full(count, self._held[node])
            else:
                ends = self._cuts[node].take(self._question.row(node, draws), axis=1)
                draws[node] = pick(ends, uniforms(bits, count))
        return draws

    def batches(self, count: int, bits: "np.random.PCG64") -> Iterator[Draws]:
        for done in range(0, count, self._question.batch):
            yield self.draw(min(self._question.batch, count - done), bits)

    def log_correction(self, draws: Draws) -> Array:
        """How much likelier each draw is by the true CPTs than it was here, as a log."""
        total = np.zeros(len(draws[self._question.nodes[0]]))
        for node, table in self._tables.items():
            entry = self._question.row(node, draws) * table.shape[1] + draws[node]
            total += np.log(self._question.cpts[node].take(entry) / table.take(entry))
        return total
