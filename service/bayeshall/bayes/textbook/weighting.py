"""Two ways to make forward samples respect the evidence.

*Rejection* draws every node, and throws away each draw that disagrees with the evidence. Those that survive are exact
draws from the posterior, but only a share p(evidence) of them survives.

*Likelihood weighting* holds the observed nodes at their states, and counts each draw by how well it explains them:

    weight = ∏ p(observed node's state | its parents in this draw)

No draw is thrown away, but if the evidence is surprising, a few draws carry nearly all the weight.

It rains one day in five. The grass is wet on 90% of rainy days, and on 10% of the others. It is wet. Did it rain?

>>> from bayeshall.bayes.conditions import Conditions
>>> from bayeshall.bayes.network import Network, Node
>>> rain = Node("Rain", cpt=np.array([[0.8, 0.2]]))
>>> wet = Node("Wet", parents=("Rain",), cpt=np.array([[0.9, 0.1], [0.1, 0.9]]))
>>> question = Question(Network([rain, wet]), [0], Conditions({1: 1}))
>>> for method in rejection, likelihood_weighting:                     # exactly, 0.692
...     found = method(question, 10_000, np.random.PCG64(1))
...     print(f"{found.p[1]:.3f} ± {found.standard_error[1]:.3f}, worth {found.effective_samples:.0f} draws")
0.695 ± 0.009, worth 2649 draws
0.695 ± 0.005, worth 3989 draws
"""

import numpy as np

from bayeshall.bayes.draws import States, uniforms
from bayeshall.bayes.network import Array
from bayeshall.bayes.textbook.estimates import IMAGINED_DRAWS, Estimate, too_few
from bayeshall.bayes.textbook.forward import Forward, Question

_MOST_MISSED = 0.25


def rejection(question: Question, n: int, bits: "np.random.PCG64") -> Estimate:
    cells, survived = [], []
    for draws in Forward(question, held=question.conditions.do).batches(n, bits):
        cells.append(question.cells(draws))
        agrees = np.ones(len(cells[-1]), bool)
        for node, state in question.conditions.evidence.items():
            agrees &= draws[node] == state
        for node, chances in question.likelihoods.items():
            agrees &= uniforms(bits, len(agrees)) < chances[draws[node]]
        survived.append(agrees)
    advice = "Ask for a larger `n`, or try `likelihood_weighting`."
    return _weighted(question, np.concatenate(cells), np.concatenate(survived).astype(float), advice)


def likelihood_weighting(question: Question, n: int, bits: "np.random.PCG64") -> Estimate:
    batches = Forward(question, held=question.fixed).batches(n, bits)
    weighed = ((question.cells(draws), question.log_likelihood(draws)) for draws in batches)
    cells, logs = map(np.concatenate, zip(*weighed, strict=True))
    scale = logs.max() if logs.max() > -np.inf else 0
    advice = "Ask for a larger `n`, or try `gibbs`."
    estimate = _weighted(question, cells, np.exp(logs - scale), advice)
    if estimate.doubt or not (question.conditions.evidence or question.likelihoods):
        return estimate
    missed = _missed(question, cells, logs, bits)
    if missed.sum() > _MOST_MISSED:
        doubt = "The evidence is best explained by states that are too rare for these draws to have reached."
        return estimate._replace(doubt=f"{doubt} {advice}")
    # The weight that was missed would have moved each share by this much.
    shift = missed - estimate.p * missed.sum()
    return estimate._replace(standard_error=np.hypot(estimate.standard_error, shift))


def _weighted(question: Question, cells: States, weights: Array, advice: str) -> Estimate:
    if not weights.any():
        nothing = np.full(question.cell_count, np.nan)
        doubt = f"No draw agreed with the evidence, which is very rare or impossible. {advice}"
        return Estimate(cells, weights, nothing, nothing, 0.0, doubt)
    totals = np.bincount(cells, weights, question.cell_count)
    squares = np.bincount(cells, weights**2, question.cell_count)
    total, all_squares = totals.sum(), squares.sum()
    p, effective_samples = totals / total, float(total**2 / all_squares)
    # An imagined draw is as heavy as the heaviest real one, since the scarce heavy draws are what the error hangs on.
    heaviest = np.full(question.cell_count, all_squares / total)
    np.maximum.at(heaviest, cells, weights)
    inside = squares + IMAGINED_DRAWS * heaviest**2
    outside = all_squares - squares + IMAGINED_DRAWS * heaviest.max() ** 2
    # Each draw in a cell pulls its share up by weight × (1 − p), and each other draw pulls it down by weight × p.
    error = np.sqrt(inside * (1 - p) ** 2 + outside * p**2) / total
    return Estimate(cells, weights, p, error, effective_samples, too_few(effective_samples, advice))


def scout_count(n: int) -> int:
    return max(2_000, n // 8)


def scouts(question: Question) -> Forward:
    """Draws that stray at a node or two."""
    return Forward(question, question.fixed, stray=2 / (len(question.nodes) - len(question.fixed) + 3))


def _missed(question: Question, cells: States, logs: Array, bits: "np.random.PCG64") -> Array:
    """For each cell, the share of the posterior that lies in draws heavier than any that were made there.

    If a disease is rare enough, no draw has it, all weigh the same, and the estimate looks sure that a patient who
    tested positive is well. Nothing in those draws shows the mistake. So a few more are made, which stray on purpose.
    """
    heaviest = np.full(question.cell_count, -np.inf)
    np.maximum.at(heaviest, cells, logs)
    if heaviest.min() >= question.most_log_likelihood():
        return np.zeros(question.cell_count)
    forward, count = scouts(question), scout_count(len(cells))
    found = np.full(question.cell_count, -np.inf)
    for draws in forward.batches(count, bits):
        reached, weights = question.cells(draws), question.log_likelihood(draws)
        heavier = weights > heaviest[reached] + 1e-9
        if heavier.any():
            corrections = forward.log_correction({node: states[heavier] for node, states in draws.items()})
            np.logaddexp.at(found, reached[heavier], weights[heavier] + corrections - np.log(count))
    seen = logs.max() + np.log(np.exp(logs - logs.max()).mean())
    shares: Array = np.exp(found - np.logaddexp.reduce(found, initial=seen))
    return shares
