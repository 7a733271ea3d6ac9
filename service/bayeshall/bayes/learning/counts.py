"""With nothing missing, all that data says about a CPT is a table of counts of the same shape.

The CPT that makes the data likeliest divides each row of counts by its total. A *pseudocount* is first added to every
cell, as if each case had been seen that many times before, so that a case which the data lacks does not get p = 0.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from bayeshall.bayes.graph import cell_count
from bayeshall.bayes.learning.data import MISSING, Codes
from bayeshall.bayes.learning.matching import Observations
from bayeshall.bayes.network import Array, Network
from bayeshall.limits import DEFAULT_LIMITS, Limits


def joint_states(columns: Sequence[Codes], sizes: Sequence[int]) -> NDArray[np.signedinteger]:
    """For each row, the number of the columns' joint state, with the last column fastest. Nothing may be missing."""
    # The narrowest integers that will do are several times the fastest.
    numbers = columns[0].astype(np.min_scalar_type(-1 - math.prod(sizes)))
    for column, size in zip(columns[1:], sizes[1:], strict=True):
        numbers *= size
        numbers += column
    return numbers


def count(columns: Sequence[Codes], sizes: Sequence[int]) -> NDArray[np.intp]:
    """Counts shaped as the CPT of the last column given the others. Nothing may be missing."""
    return np.bincount(joint_states(columns, sizes), minlength=math.prod(sizes)).reshape(-1, sizes[-1])


def family_counts(observations: Observations, node: int) -> NDArray[np.intp]:
    """`count`, for a node's *family*: its parents and itself. It is of the rows that have all their values."""
    network, codes = observations.network, observations.codes
    family = (*network.parents[node], node)
    columns = [codes[member] for member in family]
    if gapped := observations.gapped.intersection(family):
        is_whole = np.logical_and.reduce([codes[member] != MISSING for member in gapped])
        columns = [column[is_whole] for column in columns]
    return count(columns, [network.sizes[member] for member in family])


def count_entries(graph: Network, limits: Limits) -> int:
    """How many numbers the graph's CPTs would hold. Too many are refused, so ask before counting."""
    families = ((node, *parents) for node, parents in enumerate(graph.parents))
    entries = sum(cell_count(graph.sizes[member] for member in family) for family in families)
    limits.require("max_cpt_entries", entries, "The number of CPT entries", "Give the nodes fewer parents or states.")
    return entries


def cpt_from(counts: NDArray[np.intp] | Array, pseudocount: float = 0.0) -> Array:
    """A row with no counts at all is uniform."""
    weights = counts + float(pseudocount)
    totals = weights.sum(axis=1, keepdims=True)
    cpt: Array = np.divide(weights, totals, out=np.full(counts.shape, 1 / counts.shape[1]), where=totals > 0)
    return cpt


def cpts_from(counts: Sequence[Array], pseudocount: float) -> list[Array]:
    """Tables of one width are stacked and done together, since most take less time than a call of numpy does."""
    by_width: dict[int, list[int]] = {}
    for node, table in enumerate(counts):
        by_width.setdefault(table.shape[1], []).append(node)
    cpts = list(counts)
    for nodes in by_width.values():
        stack, end = cpt_from(np.concatenate([counts[node] for node in nodes]), pseudocount), 0
        for node in nodes:
            cpts[node] = stack[end : (end := end + len(counts[node]))]
    return cpts


def with_cpts(graph: Network, cpts: Iterable[Array], limits: Limits = DEFAULT_LIMITS) -> Network:
    nodes = (replace(node, cpt=cpt) for node, cpt in zip(graph.nodes, cpts, strict=True))
    return Network(nodes, graph.name, limits=limits)
