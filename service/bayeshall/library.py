"""Bayeshall without a server: load a network from a file, and ask it questions by name."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.inference import plan_marginal, plan_marginals
from bayeshall.bayes.network import Network
from bayeshall.limits import DEFAULT_LIMITS, Limits

States = Mapping[str, str]
Likelihood = Mapping[str, Mapping[str, float]]

_BAR_WIDTH = 20
_MOST_ROWS_SHOWN = 60


class Distribution(dict[Any, float]):
    """{state: probability} or, over several `variables`, {(state, state, …): probability} with the last one fastest."""

    __slots__ = ("log_evidence_probability", "shape", "variables")

    variables: tuple[str, ...]
    shape: tuple[int, ...]
    log_evidence_probability: float

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(list(self.values()), dtype=dtype).reshape(self.shape)

    def __repr__(self) -> str:
        return "\n".join(map(str, self.items()))


def load(path: str | os.PathLike[str], *, limits: Limits = DEFAULT_LIMITS) -> Network:
    from bayeshall import formats

    return formats.read(Path(path).read_bytes(), Path(path).name)


def marginal(
    network: Network,
    variables: str | Sequence[str],
    evidence: States | None = None,
    *,
    likelihood: Likelihood | None = None,
    do: States | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Distribution:
    targets = [network.node_index(name) for name in ([variables] if isinstance(variables, str) else variables)]
    conditions = Conditions.from_names(network, evidence, likelihood, do)
    posterior = plan_marginal(network, targets, conditions, limits).run()
    keys = network.nodes[targets[0]].states if len(targets) == 1 else network.configurations(targets)
    result = Distribution(zip(keys, posterior.table.tolist(), strict=True))
    result.variables = tuple([network.names[node] for node in targets])
    result.shape = tuple([network.sizes[node] for node in targets])
    result.log_evidence_probability = posterior.log_evidence
    return result


def marginals(
    network: Network,
    evidence: States | None = None,
    *,
    likelihood: Likelihood | None = None,
    do: States | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> dict[str, dict[str, float]]:
    conditions = Conditions.from_names(network, evidence, likelihood, do)
    tables = plan_marginals(network, None, conditions, limits).run().tables
    return {
        network.names[node]: dict(zip(network.nodes[node].states, table.tolist(), strict=True))
        for node, table in tables.items()
    }
