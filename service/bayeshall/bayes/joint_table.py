"""A joint distribution given cell by cell, and the Bayesian network that the chain rule finds in it.

Only the cells that can occur are held, so forty variables that always agree are two rows, not 2^40.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bayeshall.bayes.graph import Statement
from bayeshall.bayes.independence import DEFAULT_TOLERANCE, Deviation, deviation_at
from bayeshall.bayes.network import Array

Indexes = NDArray[np.intp]


@dataclass(frozen=True, slots=True, eq=False)
class JointTable:
    """`states[variable, row]` is a state's index. No two rows are alike, and every `p` is above 0."""

    sizes: Sequence[int]
    states: Indexes
    p: Array

    def groups(self, variables: Sequence[int]) -> Indexes:
        """A number for each row, counted from 0, that is shared by the rows that agree on `variables`."""
        keys, span = np.zeros(len(self.p), np.intp), 1
        for variable in variables:
            if span * self.sizes[variable] >= 2**62:
                keys, span = _renumbered(keys), len(keys)
            keys = keys * self.sizes[variable] + self.states[variable]
            span *= self.sizes[variable]
        return _renumbered(keys)

    def marginal(self, kept: Sequence[int]) -> "JointTable":
        """The other variables summed out. They keep their columns, so that indexes stay put, but are not to be read."""
        groups = self.groups(kept)
        return JointTable(self.sizes, self.states[:, _some_row(groups)], _sums(groups, self.p))

    def conditional(self, variable: int, parents: Sequence[int]) -> Array:
        """The CPT. Where the parents' states cannot occur any row would do, and it is uniform."""
        cells = np.zeros(len(self.p), np.intp)
        for member in (*parents, variable):
            cells = cells * self.sizes[member] + self.states[member]
        size = self.sizes[variable]
        mass = _sums(cells, self.p, size * math.prod(self.sizes[parent] for parent in parents)).reshape(-1, size)
        mass[~mass.any(axis=1)] = 1
        cpt: Array = mass / mass.sum(axis=1, keepdims=True)
        return cpt

    def deviation(self, statement: Statement) -> Deviation:
        """How far the statement is from holding. All variables outside it must have been summed out."""
        x, y, given = statement
        z, xz, yz = self.groups(given), self.groups([*given, *x]), self.groups([*given, *y])
        log_z, log_xz, log_yz = (np.log(_sums(groups, self.p))[groups] for groups in (z, xz, yz))
        # Independence needs every x that occurs with a z to occur with every y that does.
        lacking = np.bincount(xz)[xz] < np.bincount(z[_some_row(yz)])[z]
        if lacking.any():
            x_row = int(lacking.argmax())
            y_row = int(((z == z[x_row]) & ~np.isin(yz, yz[xz == xz[x_row]])).argmax())
            log_a = -math.inf
        else:
            log_p = np.log(self.p)
            x_row = y_row = int(np.abs((log_p - log_xz) - (log_yz - log_z)).argmax())
            log_a = log_p[x_row] - log_z[x_row]
        log_b = (log_xz[x_row] - log_z[x_row]) + (log_yz[y_row] - log_z[y_row])
        cell = (*self.states[list(x), x_row].tolist(), *self.states[[*y, *given], y_row].tolist())
        return deviation_at(cell, float(log_a), float(log_b))


def cost_of_test(variables: int, rows: int) -> int:
    return 200_000 + 8_000 * variables + rows * (400 + 12 * variables)


def minimal_parents(table: JointTable) -> list[list[int]]:
    """The chain rule in the order of the variables, less every parent that can be dropped: a minimal I-map.

    With zeros in the table, two parents may each be needless but not both, so they are dropped one at a time,
    and everything dropped so far is tested together. One pass is enough: a parent that is needed now is also
    needed once there are fewer.
    """
    parent_lists = []
    for variable in reversed(range(len(table.sizes))):
        parents = list(range(variable))
        dropped: list[int] = []
        for candidate in range(variable):
            rest = [parent for parent in parents if parent != candidate]
            if table.deviation(Statement([variable], [*dropped, candidate], rest)).size <= DEFAULT_TOLERANCE:
                parents = rest
                dropped.append(candidate)
        parent_lists.append(parents)
        table = table.marginal(range(variable))
    return parent_lists[::-1]


def cost_of_minimal_parents(sizes: Sequence[int], rows: int) -> int:
    cost, distinct = 0, 1
    for count, size in enumerate(sizes, start=1):
        distinct = min(rows, distinct * size)
        cost += count * cost_of_test(count, distinct)
    return cost


def _renumbered(keys: Indexes) -> Indexes:
    return np.unique(keys, return_inverse=True)[1]


def _sums(groups: Indexes, p: Array, count: int = 0) -> Array:
    return np.asarray(np.bincount(groups, weights=p, minlength=count), np.float64)


def _some_row(groups: Indexes) -> Indexes:
    """One row of each group."""
    rows = np.empty(groups.max() + 1, np.intp)
    rows[groups] = np.arange(len(groups))
    return rows
