"""Hill climbing: again and again, add, remove or reverse the one edge that raises the score the most.

A score is a sum over families, and a move changes one family, or two for a reversal. So the gain of every possible move
is kept in a matrix, and only the changed node's row is worked out again.

The climb ends at a graph that no one move improves, which is seldom the best: an early edge may point the wrong way,
with others added to make up for it. A *tabu* search goes on from there. It takes the best reversal even if that loses,
may not undo its recent moves, and keeps the best graph met.

An edge often gains the same whichever way it points, and that early choice decides much. So the first *restart* begins
afresh, and settles such ties the other way. Each later one shakes the best graph so far, and climbs from there.
"""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bayeshall.bayes.graph import Edge
from bayeshall.bayes.learning.scores import Score, first_best
from bayeshall.bayes.learning.tally import Tally
from bayeshall.bayes.network import Array

Parents = list[tuple[int, ...]]

# For each row of data: far above a score's rounding, and far below a difference that matters.
_TIE = 1e-10
_LEAST_TABU_EDGES = 3
MOST_BYTES_KEPT = 32_000_000
# Of anything kept, besides its numbers. Most of that is its key.
_BYTES_OF_ENTRY = 800
# Few enough for the processor's cache.
_CELLS_AT_ONCE = 2**14
_COST_OF_MOVE = 60_000
_COST_OF_PAIR = 6


@dataclass(frozen=True, slots=True)
class Rules:
    """Which graphs are allowed. `required` is a graph that each must contain, and `max_entries` is for one CPT."""

    max_parents: int
    max_entries: int
    required: Parents
    forbidden: Sequence[Edge] = ()


class Families:
    """Scores a node's parents, and every set that differs from them by one node.

    A family's score is a sum over its table less a sum over its parents' table. Families share many such tables,
    so it is the sums that are kept.
    """

    def __init__(self, tally: Tally, score: Score, rules: Rules) -> None:
        self.tally, self.score, self.rules = tally, score, rules
        self._known: dict[tuple[int, tuple[int, ...]], tuple[float, Array]] = {}
        self._sums: dict[tuple[frozenset[int], int], Array] = {}
        self._lone_sums: dict[tuple[frozenset[int], int], float] = {}
        self._size_by_state = np.repeat(tally.ordered_sizes, tally.ordered_sizes)[:, None].astype(float)
        self._is_fixed = np.eye(len(tally.sizes), dtype=bool)
        for child, parents in enumerate(rules.required):
            self._is_fixed[child, list(parents)] = True
        for parent, child in rules.forbidden:
            self._is_fixed[child, parent] = True

    def scored(self, node: int, parents: tuple[int, ...]) -> tuple[float, Array]:
        """The family's score, and the gain from adding or removing each node: −∞ if it is forbidden or hopeless."""
        if (node, parents) not in self._known:
            arrays = len(self._known) + len(self._sums)
            if 8 * len(self.tally.sizes) * arrays + _BYTES_OF_ENTRY * (arrays + len(self._lone_sums)) > MOST_BYTES_KEPT:
                self._known.clear()
                self._sums.clear()
                self._lone_sums.clear()
            self._known[node, parents] = self._score(node, parents)
        return self._known[node, parents]

    def _score(self, node: int, parents: tuple[int, ...]) -> tuple[float, Array]:
        tally, states, above = self.tally, self.tally.sizes[node], frozenset(parents)
        cpt_rows = math.prod(tally.sizes[parent] for parent in parents)
        penalty = self.score.penalty * (states - 1) * cpt_rows
        # Only for K2 does the parents' sum depend on whose parents they are.
        merged = states if self.score.name == "k2" else 1

        def fit(above: frozenset[int]) -> float:
            return self._sum(above | {node}, 1) - self._sum(above, merged)

        now = fit(above) - penalty
        largest = self.rules.max_entries // (cpt_rows * states) if len(parents) < self.rules.max_parents else 0
        if penalty:
            # A parent of s states multiplies the penalty by s, and at best raises the log-likelihood to 0.
            largest = min(largest, int(-now / penalty + _TIE))
        gains = np.full(len(tally.sizes), -np.inf)
        if candidates := int(tally.ordered_sizes.searchsorted(largest, "right")):
            fits = self._sums_beside(above | {node}, 1, candidates) - self._sums_beside(above, merged, candidates)
            gains[tally.order[:candidates]] = fits - penalty * tally.ordered_sizes[:candidates] - now
        for parent in parents:
            gains[parent] = fit(above - {parent}) - penalty / tally.sizes[parent] - now
        gains[self._is_fixed[node]] = -np.inf
        return now, gains

    def _sum(self, nodes: frozenset[int], merged: int) -> float:
        """Of the terms of their table. It was usually found when one of them was tried beside the others."""
        for node in nodes:
            sums, place = self._sums.get((nodes - {node}, merged)), self.tally.places[node]
            if sums is not None and place < len(sums):
                return float(sums[place])
        if (nodes, merged) not in self._lone_sums:
            counts, cells = self.tally.alone(sorted(nodes)), math.prod(self.tally.sizes[node] for node in nodes)
            self._lone_sums[nodes, merged] = float(self.score.terms(counts, cells, merged).sum())
        return self._lone_sums[nodes, merged]

    def _sums_beside(self, nodes: frozenset[int], merged: int, how_many: int) -> Array:
        """The same with one more column, for each of the first `how_many` of the tally's order."""
        if len(self._sums.get((nodes, merged), ())) < how_many:
            table = self.tally.beside(sorted(nodes), how_many)
            step, cells = max(1, _CELLS_AT_ONCE // table.shape[1]), table.shape[1] * self._size_by_state[: len(table)]
            by_state = [
                np.add.reduce(self.score.terms(table[at : at + step], cells[at : at + step], merged), axis=1)
                for at in range(0, len(table), step)
            ]
            self._sums[nodes, merged] = self.tally.by_column(np.concatenate(by_state))
        return self._sums[nodes, merged][:how_many]


class Climber:
    """A graph that changes one edge at a time, and knows what each move would gain."""

    def __init__(self, families: Families, parents: Parents) -> None:
        self._families, count = families, len(parents)
        self.tie = _TIE * families.tally.rows
        self.parents: Parents = [()] * count
        # Both are indexed [child, parent].
        self._is_parent, self._gains = np.zeros((count, count), bool), np.empty((count, count))
        self._scores = [0.0] * count
        # For each node, sets with a bit for each node: those above it, and the parents that reach it by no other path.
        self._ancestors, self._lone_parents = [0] * count, [0] * count
        for child, its_parents in enumerate(parents):
            for parent in its_parents:
                self._toggle(parent, child)
            self._rescore(child)

    @property
    def score(self) -> float:
        return math.fsum(self._scores)

    def moves(self) -> Array:
        """The gain at [0, parent, child] is from adding or removing that edge, and at [1, parent, child] reversing it.

        It is −∞ for a move that would make a cycle or break a rule.
        """
        count, length = len(self.parents), len(self.parents) // 8 + 1
        self._families.tally.spend(cost_of_move(count))
        packed = b"".join([nodes.to_bytes(length, "little") for nodes in self._ancestors + self._lone_parents])
        bits = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little").view(bool).reshape(2, count, -1)
        moves = np.empty((2, count, count))
        moves[0] = self._gains.T
        np.add(self._gains, moves[0], out=moves[1])
        np.putmask(moves[0], bits[0, :, :count], -np.inf)
        np.putmask(moves[1], ~bits[1, :, :count].T, -np.inf)
        return moves

    def make(self, is_reversal: int, parent: int, child: int) -> None:
        self._toggle(parent, child)
        self._rescore(child)
        if is_reversal:
            self._toggle(child, parent)
            self._rescore(parent)

    def shake(self, random: "np.random.Generator") -> None:
        """Removes or reverses about a third of the edges."""
        for _ in range(1 + int(self._is_parent.sum()) // 3):
            if (allowed := np.argwhere((self.moves() > -np.inf) & self._is_parent.T)).size:
                self.make(*allowed[int(random.random() * len(allowed))].tolist())

    def _toggle(self, parent: int, child: int) -> None:
        self.parents[child] = tuple(sorted({parent}.symmetric_difference(self.parents[child])))
        self._is_parent[child, parent] = parent in self.parents[child]
        ancestors = self._ancestors
        below = [node for node, above in enumerate(ancestors) if above >> child & 1]
        # A node has more ancestors than any of its parents, so this order puts parents first.
        for node in child, *sorted(below, key=lambda node: ancestors[node].bit_count()):
            near = far = 0
            for its_parent in self.parents[node]:
                near |= 1 << its_parent
                far |= ancestors[its_parent]
            ancestors[node], self._lone_parents[node] = near | far, near & ~far

    def _rescore(self, node: int) -> None:
        self._scores[node], self._gains[node] = self._families.scored(node, self.parents[node])


def climb(climber: Climber, tabu: int, backwards: bool = False) -> tuple[float, Parents]:
    """The best score and graph met. It stops when `tabu` moves in a row have found no better.

    An edge that could point either way leaves the earlier column, or with `backwards` the later one.
    """
    best, best_parents, fruitless = climber.score, climber.parents.copy(), 0
    recent: deque[Edge] = deque(maxlen=max(_LEAST_TABU_EDGES, len(best_parents) // 3))
    while True:
        moves = climber.moves()
        is_stuck = moves.max() <= best - climber.score + climber.tie
        if is_stuck:
            # Adding a useless edge loses little, so the search would do nothing else. Only a reversal may lose.
            moves[0][moves[0] <= climber.tie] = -np.inf
            for a, b in recent:
                moves[:, a, b] = moves[:, b, a] = -np.inf
            if fruitless >= tabu or moves.max() == -np.inf:
                return best, best_parents
        place = first_best((moves.mT if backwards else moves).ravel(), climber.tie)
        is_reversal, pair = divmod(place, len(best_parents) ** 2)
        parent, child = divmod(pair, len(best_parents))[:: -1 if backwards else 1]
        climber.make(is_reversal, parent, child)
        if is_stuck:
            recent.append((parent, child))
        fruitless += 1
        if climber.score > best + climber.tie / 2:
            best, best_parents, fruitless = climber.score, climber.parents.copy(), 0


def search(families: Families, start: Parents, tabu: int, restarts: int, random: "np.random.Generator") -> Parents:
    best, best_parents = climb(Climber(families, start), tabu)
    for restart in range(restarts):
        climber = Climber(families, best_parents if restart else families.rules.required)
        if restart:
            climber.shake(random)
        score, parents = climb(climber, tabu, backwards=not restart)
        if score > best + climber.tie:
            best, best_parents = score, parents
    return best_parents


def cost_of_move(nodes: int) -> int:
    return _COST_OF_MOVE + _COST_OF_PAIR * nodes**2
