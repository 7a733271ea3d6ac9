"""Fitting: the CPTs under which the data is likeliest. With nothing missing, they are the counts, normalised.

With values missing there is nothing to count, and leaving those rows out would bias the result. *Expectation
maximisation* (EM) starts from a guess and repeats two steps. The E step shares each row out among the ways to complete
it, by their posterior under the guess, which gives *expected counts*. The M step normalises those into the next guess.
No iteration makes the data less likely, so EM climbs to a maximum, though with a hidden node it may be a local one.

A pseudocount `a` adds `a * sum(log p)`, over all the CPT entries, to the *objective* that never falls.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayeshall.bayes.inference import plan_rows
from bayeshall.bayes.learning.counts import count_entries, cpt_from, cpts_from, family_counts, joint_states
from bayeshall.bayes.learning.data import MISSING
from bayeshall.bayes.learning.matching import Observations
from bayeshall.bayes.network import Array
from bayeshall.errors import ImpossibleEvidence
from bayeshall.limits import DEFAULT_LIMITS, Limits, Price

USUAL_ITERATIONS = 20
_COST_OF_NODE, _COST_OF_VALUE, _COST_OF_ENTRY, _COST_OF_SORTING = 60_000, 3, 50, 150
_BYTES_OF_ROW, _BYTES_OF_ENTRY = 64, 128
# A tiny pseudocount can round to a probability of 0, whose logarithm is not finite.
_TINY = np.finfo(np.float64).tiny

# Hears how many iterations are done, which is a fraction in the middle of one. It may raise, to stop the fit.
Progress = Callable[[float], None]
Mask = NDArray[np.bool]


class Method(NamedTuple):
    pseudocount: float = 0.0
    max_iterations: int = 1_000
    tolerance: float = 1e-8  # EM has converged once an iteration gains no more than this for each row
    seed: int = 0
    warm_start: bool = False  # whether EM starts from the network's own CPTs


@dataclass(frozen=True, slots=True, eq=False)
class Fitted:
    """`cpts` are `counts`, plus the pseudocount, normalised. EM's two curves start with the first guess."""

    cpts: list[Array]
    counts: list[Array]
    log_likelihoods: list[float]
    objectives: list[float]
    converged: bool = True


class Fitting:
    """A fit that is planned. It costs `preparing`, and then `iteration` once if nothing is missing, or else often."""

    def __init__(self, observations: Observations, method: Method, limits: Limits = DEFAULT_LIMITS) -> None:
        self.observations, self.method, graph = observations, method, observations.network
        rows, entries = len(observations), count_entries(graph, limits)
        tables = Price(_COST_OF_NODE * len(graph) + _COST_OF_ENTRY * entries, _BYTES_OF_ENTRY * entries)
        counting = tables.cost + _COST_OF_VALUE * rows * (2 * len(graph) + graph.edge_count)
        memory = tables.peak_bytes + rows * (_BYTES_OF_ROW + sum(1 + codes.itemsize for codes in observations.codes))
        gapped = observations.gapped
        self.is_em = bool(gapped)
        # If only childless nodes have gaps, the first iteration finds the maximum and the second confirms it.
        self.usual_iterations = USUAL_ITERATIONS if any(graph.children[node] for node in gapped) else 2
        if not self.is_em:
            self.preparing, self.iteration = Price(0), Price(counting, memory)
            return
        self._own_cpts = [graph.conditional(node) for node in range(len(graph))] if method.warm_start else None
        distinct, self._place_of = _distinct_rows(observations)
        runs = min(method.max_iterations + 1, self.usual_iterations)
        self._plan = plan = plan_rows(graph, distinct.codes, limits, counting=True, runs=runs)
        self.preparing = Price(counting + plan.planning + _COST_OF_SORTING * rows)
        self.iteration = Price(plan.price.cost + tables.cost, plan.price.peak_bytes + memory)

    def price(self, iterations: int) -> Price:
        passes = 1 + min(iterations, self.method.max_iterations) * self.is_em
        return self.preparing + Price(passes * self.iteration.cost, self.iteration.peak_bytes)

    def run(self, progress: Progress = lambda done: None, rows: NDArray[np.intp] | None = None) -> Fitted:
        """With `rows`, on those alone."""
        progress(0)
        chosen = self.observations if rows is None else self.observations.take(rows)
        counts = [family_counts(chosen, node).astype(np.float64) for node in range(len(chosen.network))]
        if self.is_em:
            places = self._place_of if rows is None else self._place_of[rows]
            weights = np.bincount(places, minlength=self._plan.evidence.count)
            start = self._own_cpts or self._guess(counts)
            return self._climb(start, weights.astype(np.float64), _unreached(chosen, counts), progress)
        cpts = cpts_from(counts, self.method.pseudocount)
        cells = np.concatenate(counts, axis=None)
        log_likelihood = float((cells[cells > 0] * np.log(np.concatenate(cpts, axis=None)[cells > 0])).sum())
        return Fitted(cpts, counts, [log_likelihood], [log_likelihood + self._log_prior(cpts)])

    def _guess(self, counts: list[Array]) -> list[Array]:
        """From the rows that hold a whole family, with no zeros, since EM never leaves one.

        A family with a hidden node gets random numbers: if that node's states start alike, they stay alike for ever.
        """
        random, evidence = np.random.default_rng(self.method.seed), self._plan.evidence
        return [
            cpt_from(its, 1)
            if evidence.seen.issuperset(evidence.family(node))
            else cpt_from(random.standard_gamma(2, its.shape))
            for node, its in enumerate(counts)
        ]

    def _climb(self, cpts: list[Array], weights: Array, unreached: dict[int, Mask], progress: Progress) -> Fitted:
        log_likelihoods: list[float] = []
        objectives: list[float] = []
        rows_done, rows_a_pass = 0, int(np.count_nonzero(weights))

        def advance(rows: int) -> None:
            nonlocal rows_done
            rows_done += rows
            progress(max(0, rows_done / rows_a_pass - 1))

        def expect(cpts: list[Array]) -> list[Array]:
            found = self._plan.run(cpts, weights, advance)
            log_likelihoods.append(float(found.log_likelihoods @ weights))
            objectives.append(log_likelihoods[-1] + self._log_prior(cpts))
            for node, rows in unreached.items():
                found.counts[node][rows] = 0
            return found.counts

        expected = expect(cpts)
        if log_likelihoods[0] == -math.inf:
            raise ImpossibleEvidence("The network's own CPTs make some rows impossible, so EM cannot start from them.")
        while True:
            counts, cpts = expected, cpts_from(expected, self.method.pseudocount)
            expected = expect(cpts)
            converged = objectives[-1] - objectives[-2] <= self.method.tolerance * float(weights.sum())
            if converged or len(objectives) > self.method.max_iterations:
                return Fitted(cpts, counts, log_likelihoods, objectives, converged)

    def _log_prior(self, cpts: list[Array]) -> float:
        weight = self.method.pseudocount
        return weight and weight * math.fsum(float(np.log(np.maximum(cpt, _TINY)).sum()) for cpt in cpts)


def _unreached(observations: Observations, counts: list[Array]) -> dict[int, Mask]:
    """The CPT rows that no data bears on. `counts` are of the rows of data that hold the whole family.

    A row of data that lacks a node, and all below it, says nothing of that node's CPT. Its expected counts only echo
    the guess, and a CPT row that had no others would keep the first guess for ever.
    """
    graph, unreached = observations.network, {}
    bears: dict[int, Mask] = {}
    for node in reversed(graph.topological_order):
        bears[node] = observations.codes[node] != MISSING
        for child in graph.children[node]:
            bears[node] |= bears[child]
        is_reached: Mask = counts[node].sum(axis=1) > 0
        parents = [at for at in graph.parents[node] if graph.sizes[at] > 1]
        if is_reached.all() or bears[node].all():
            continue
        if not parents:
            unreached[node] = np.array([not bears[node].any()])
            continue
        # A row in which a parent is missing reaches each of its states.
        is_reached = is_reached.reshape([graph.sizes[parent] for parent in parents])
        given = [observations.codes[parent][bears[node]] for parent in parents]
        gaps = joint_states([(codes == MISSING).view(np.int8) for codes in given], [2] * len(given))
        order = gaps.argsort(kind="stable")
        for rows in filter(len, np.split(order, np.flatnonzero(np.diff(gaps[order])) + 1)):
            is_reached[tuple(slice(None) if codes[rows[0]] == MISSING else codes[rows] for codes in given)] = True
        unreached[node] = ~is_reached.ravel()
    return unreached


def _distinct_rows(observations: Observations) -> tuple[Observations, NDArray[np.intp]]:
    """Each row once, and where each row is among those. Rows of many columns seldom repeat, so they are left alone."""
    seen = sorted(set(range(len(observations.network))).difference(observations.hidden))
    sizes = [observations.network.sizes[node] + 1 for node in seen]
    if sum(map(math.log2, sizes)) > 62:
        return observations, np.arange(len(observations))
    # Counting from -1, for `MISSING`, only shifts every row's number by the same amount.
    numbers = joint_states([observations.codes[node] for node in seen], sizes)
    _, first, place_of = np.unique(numbers, return_index=True, return_inverse=True)
    return observations.take(first), place_of
