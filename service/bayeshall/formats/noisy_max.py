"""The full table of a noisy-MAX node.

Each parent, and a leak that stands for every other cause, suggests a state of the node by chance.
The node takes the strongest suggestion. States run from the strongest to "off".
"""

from collections.abc import Sequence

import numpy as np

from bayeshall.bayes.network import Array


def noisy_max_table(causes: Sequence[Array], leak: Array) -> Array:
    """A cause has a row for each state of its parent: the distribution of what that state suggests."""
    table = leak[None, :]
    # A parent with one state adds no rows, so it can go first, while the table is small.
    for cause in sorted(causes, key=lambda cause: len(cause) > 1):
        before, added = table[:, None, :], cause[None, :, :]
        # Sums of products only: a difference of cumulative sums would lose the rare states to rounding.
        table = (before * (added + _weaker(added)) + added * _weaker(before)).reshape(-1, len(leak))
    return table


def _weaker(rows: Array) -> Array:
    """For each state, the probability of all the states after it."""
    tails = np.zeros_like(rows)
    tails[..., :-1] = np.cumsum(rows[..., :0:-1], axis=-1)[..., ::-1]
    return tails
