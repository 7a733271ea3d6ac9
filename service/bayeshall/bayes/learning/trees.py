"""Among graphs in which no node has two parents, the likeliest can be found exactly (Chow and Liu, 1968).

Giving a node one parent raises the log-likelihood by N times their mutual information, whichever way the edge points.
So the best tree is the maximum spanning tree of those weights, with its edges directed away from any root.

Tree-augmented naive Bayes makes a class the parent of every other node, and joins those by a tree. The argument is the
same, with the mutual information given the class.
"""

from collections.abc import Sequence

import numpy as np

from bayeshall.bayes.learning.cells import Variable, joined
from bayeshall.bayes.learning.data import MISSING, Codes, has_gaps
from bayeshall.bayes.learning.scores import NLogN, first_best
from bayeshall.bayes.learning.tally import Spend, Tally
from bayeshall.bayes.network import Array

_TIE = 1e-11


def best_tree(weights: Array, root: int, target: int | None = None) -> list[tuple[int, ...]]:
    """Each node's parents. With a `target`, the tree is over the other nodes, and it is a parent of them all."""
    given = () if target is None else (target,)
    parents: list[tuple[int, ...]] = [()] * len(weights)
    parents[root] = given
    # Prim's algorithm: the tree grows from the root, each time by the heaviest edge that leaves it.
    leaving = weights.copy()
    leaving[:, [root, *given]] = -np.inf
    heaviest, nearest = leaving[root].copy(), np.full(len(weights), root)
    for _ in range(len(weights) - 1 - len(given)):
        node = first_best(heaviest, _TIE)
        parents[node] = (*given, nearest.item(node))
        heaviest[node] = leaving[:, node] = -np.inf
        heavier = (leaving[node] > heaviest + _TIE).nonzero()
        heaviest[heavier], nearest[heavier] = leaving[node][heavier], node
    return parents


def mutual_information(codes: Sequence[Codes], sizes: Sequence[int], given: int | None, spend: Spend) -> Array:
    """I(X; Y | given) for every two other columns, each from the rows that have those values."""
    others = [node for node in range(len(sizes)) if node != given]
    if given is None:
        z = joined([], len(codes[0]))
    else:
        known = codes[given] != MISSING if has_gaps(codes[given]) else slice(None)
        codes = [column[known] for column in codes]
        z = Variable(codes[given], sizes[given])
    tally = Tally([codes[node] for node in others], [sizes[node] for node in others], spend)
    information, nodes = np.zeros((len(sizes), len(sizes))), np.take(others, tally.order)
    n_log_n = NLogN(tally.rows)

    def over_z(counts: Array) -> Array:
        total: Array = n_log_n(counts).sum(axis=1)
        return total

    for run, n_yzx in tally.pairs(z):
        starts = tally.starts[run] - tally.starts[run.start]
        n_yz = np.add.reduceat(n_yzx, starts, axis=2)
        n_zx, n_z = tally.by_column(n_yzx), tally.by_column(n_yz)
        by_x = np.add.reduceat(tally.by_column(over_z(n_yzx)) - over_z(n_zx), starts, axis=1)
        total = by_x - tally.by_column(over_z(n_yz)) + over_z(n_z)
        information[nodes[: len(total), None], nodes[run]] = total / np.maximum(n_z.sum(axis=1), 1)
    return np.maximum(information, information.T)
