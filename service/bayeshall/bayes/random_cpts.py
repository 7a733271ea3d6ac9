"""The same graph with new numbers. Almost every choice of CPTs is faithful, so these show I(p) = I(G)."""

from dataclasses import replace

import numpy as np

from bayeshall.bayes.graph import cell_count
from bayeshall.bayes.network import Network
from bayeshall.errors import InvalidRequest
from bayeshall.limits import DEFAULT_LIMITS, Limits


def with_random_cpts(network: Network, seed: int, limits: Limits = DEFAULT_LIMITS) -> Network:
    """Each row is drawn uniformly from all distributions over the node's states."""
    if not 0 <= seed < 2**64:
        raise InvalidRequest("The seed of random CPTs must be a whole number from 0 to 2^64 − 1.")
    entries = [
        cell_count(network.sizes[member] for member in (node, *parents)) for node, parents in enumerate(network.parents)
    ]
    limits.require("max_cpt_entries", sum(entries), "The number of CPT entries", "Give the nodes fewer parents.")
    random = np.random.default_rng(seed)
    nodes = []
    for node, count in zip(network.nodes, entries, strict=True):
        weights = random.standard_exponential(count).reshape(-1, len(node.states))
        nodes.append(replace(node, cpt=weights / weights.sum(axis=1, keepdims=True)))
    # The old description may speak of the old numbers.
    return Network(nodes, network.name, f"Random CPTs, drawn with the seed {seed}.", limits)
