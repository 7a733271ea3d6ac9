"""A score says how well a graph explains data. More edges never fit worse, so a useful score makes them pay their way.

With nothing missing, each score is a sum over the nodes, and a node's part depends only on its family's counts: n for
each cell of its CPT, and m for each row.

- The log-likelihood of the best CPT is Σ n log n − Σ m log m.
- AIC takes 1 from that for each free parameter, and BIC takes ½ log N, for N rows of data.
- K2 and BDeu average the likelihood over all CPTs, under a Dirichlet prior of `a` imagined cases in each cell. For a
  node with r states, that is Σ log Γ(n + a)/Γ(a) − Σ log Γ(m + ra)/Γ(ra). K2 has a = 1. BDeu spreads its *equivalent
  sample size* evenly over the cells, so that Markov equivalent graphs get the same score.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bayeshall.bayes.learning.cells import Variable, counts_of, joined
from bayeshall.bayes.network import Array

TITLES = {"log_likelihood": "Log-likelihood", "bic": "BIC", "aic": "AIC", "k2": "K2", "bdeu": "BDeu"}
BAYESIAN = ("k2", "bdeu")


class NLogN:
    """n log n for counts up to `rows`, with 0 log 0 = 0. Looking one up is several times quicker than a logarithm."""

    def __init__(self, rows: int) -> None:
        counts = np.arange(rows + 1.0)
        self._table: Array = counts * np.log(np.maximum(counts, 1))

    def __call__(self, counts: NDArray[Any]) -> Array:
        return self._table.take(counts.astype(np.intp, copy=False), mode="clip")


@dataclass(frozen=True)
class Score:
    name: str
    rows: int
    equivalent_sample_size: float = 1.0

    @cached_property
    def penalty(self) -> float:
        """What a free parameter costs."""
        return {"aic": 1.0, "bic": math.log(self.rows) / 2}.get(self.name, 0.0)

    def terms(self, counts: NDArray[Any], cells: float | Array, merged: int = 1) -> Array:
        """What each count adds, in a table of so many `cells`. A family's score is its cells' less its rows'.

        A count may be the total of `merged` cells, as that of a CPT's row is.
        """
        if self.name not in BAYESIAN:
            return self._n_log_n(counts)
        from scipy.special import gammaln

        prior = merged if self.name == "k2" else self.equivalent_sample_size / cells
        terms: Array = gammaln(np.add(counts, prior, dtype=np.float64)) - gammaln(prior)
        return terms

    def of_family(self, node: Variable, parents: Sequence[Variable]) -> float:
        cpt_rows, configuration = math.prod(parent.size for parent in parents), joined(parents, self.rows)
        cells = counts_of(joined([configuration, node], self.rows))
        is_table = len(cells) == configuration.size * node.size
        totals = np.add.reduce(cells.reshape(-1, node.size), axis=1) if is_table else counts_of(configuration)
        return self.of_counts(cells, totals, cpt_rows, node.size)

    def of_counts(self, cells: NDArray[Any], totals: NDArray[Any], cpt_rows: int, states: int) -> float:
        """Zeros may be left out of the counts."""
        of_cells = np.add.reduce(self.terms(cells[cells > 0], float(cpt_rows * states)))
        of_rows = np.add.reduce(self.terms(totals[totals > 0], float(cpt_rows), states))
        return float(of_cells - of_rows) - self.penalty * cpt_rows * (states - 1)

    @cached_property
    def _n_log_n(self) -> NLogN:
        return NLogN(self.rows)


def first_best(values: Array, tie: float) -> int:
    """The first place that is within `tie` of the largest value.

    Equivalent graphs tie exactly, but their scores are rounded differently, and not alike on every machine.
    """
    return int((values >= values[values.argmax()] - tie).argmax())
