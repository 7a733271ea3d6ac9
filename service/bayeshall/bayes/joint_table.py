"""A joint distribution given cell by cell, and the Bayesian network that the chain rule finds in it.

Only the cells that can occur are held, so forty variables that always agree are two rows, not 2^40.

The numbers may have been rounded. So each cell has bounds, and a statement holds if it is exactly true of some table
within them.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bayeshall.bayes.graph import Statement
from bayeshall.bayes.independence import Deviation, deviation_at
from bayeshall.bayes.network import Array
from bayeshall.bayes.rounding import SMALLEST_FLOAT, Reading, error_of_cells
from bayeshall.bayes.sparse_grid import MOST_ROUNDS, Indexes, SparseGrid, one_of_each, sums


class Leeway(NamedTuple):
    """How far the true probabilities may be from a table's."""

    # For each row.
    below: Array
    above: Array
    # For each cell that has no row, out of `cells` in all.
    in_gap: float
    cells: int
    # The true ones sum to 1, so however many cells there are, together they can gain no more than this.
    spare: float

    def merged(self, groups: Indexes, p: Array, cells: int) -> "Leeway":
        """For the table of `cells` whose rows are the sums, `p`, of these groups of rows."""
        counts, merged = np.bincount(groups), float(min(self.cells // cells, 10**300))
        above = np.minimum(sums(groups, self.above) + self.in_gap * (merged - counts), self.spare)
        of_adding = (counts - 1) * 2.0**-53 * p
        in_gap = min(self.in_gap * merged, self.spare)
        return Leeway(sums(groups, self.below) + of_adding, above + of_adding, in_gap, cells, self.spare)


@dataclass(frozen=True, slots=True, eq=False)
class JointTable:
    """`states[variable, row]` is a state's index. No two rows are alike, and every `p` is above 0."""

    sizes: Sequence[int]
    states: Indexes
    p: Array
    leeway: Leeway

    @classmethod
    def of(cls, sizes: Sequence[int], states: Indexes, p: Array, reading: Reading) -> "JointTable":
        """From the numbers as they were given, which may include zeros and need not sum to 1."""
        total = float(p.sum())
        states, p = np.ascontiguousarray(states[:, p > 0]), p[p > 0]
        above = reading.errors(p) + error_of_cells(p)
        below = np.minimum(above, p)
        in_gap, spare = reading.error_of_zero + SMALLEST_FLOAT, max(1 - total, 0) + float(below.sum())
        leeway = Leeway(below / total, above / total, min(in_gap, spare) / total, math.prod(sizes), spare / total)
        return cls(sizes, states, p / total, leeway)

    def groups(self, variables: Sequence[int]) -> Indexes:
        return row_groups(self.sizes, self.states, variables)

    def marginal(self, kept: Sequence[int]) -> "JointTable":
        """The other variables summed out. They keep their columns, so that indexes stay put, but are not to be read."""
        groups = self.groups(kept)
        p = sums(groups, self.p)
        leeway = self.leeway.merged(groups, p, math.prod([self.sizes[variable] for variable in kept]))
        return JointTable(self.sizes, self.states[:, one_of_each(groups)], p, leeway)

    def conditional(self, variable: int, parents: Sequence[int]) -> Array:
        """The CPT. Where the parents' states cannot occur any row would do, and it is uniform."""
        cells = np.zeros(len(self.p), np.intp)
        for member in (*parents, variable):
            cells = cells * self.sizes[member] + self.states[member]
        mass = np.zeros((math.prod(self.sizes[parent] for parent in parents), self.sizes[variable]))
        # This adds in pairs. One by one, thousands of rows would leave errors that pass for weak dependences.
        order = np.argsort(cells, kind="stable")
        filled, starts = np.unique(cells[order], return_index=True)
        mass.flat[filled] = np.add.reduceat(self.p[order], starts)
        mass[~mass.any(axis=1)] = 1
        cpt: Array = mass / mass.sum(axis=1, keepdims=True)
        return cpt

    def holds(self, statement: Statement) -> bool:
        """Whether rounding explains all its deviation. All variables outside it must have been summed out."""
        return bool(self._grid(statement).fits_a_product(*self._bounds(), self.leeway.in_gap).all())

    def violation(self, statement: Statement) -> Deviation | None:
        """As `holds`, but with the largest deviation that rounding does not explain."""
        grid, (low, high) = self._grid(statement), self._bounds()
        z, xz, yz = grid.z, grid.row, grid.column
        failing = ~grid.fits_a_product(low, high, self.leeway.in_gap)[z]
        if not failing.any():
            return None
        log_z, log_xz, log_yz = (np.log(sums(groups, self.p))[groups] for groups in (z, xz, yz))
        # The bounds on p(x | z) and on p(y, z). A cell should be their product.
        with np.errstate(all="ignore"):
            x_low, x_high = sums(xz, low)[xz] / sums(z, high)[z], sums(xz, high)[xz] / sums(z, low)[z]
            y_low, y_high = sums(yz, low), sums(yz, high)
            lacking = failing & (x_low * grid.largest_in_gaps(y_low)[xz] > self.leeway.in_gap)
            outside = failing & ((high < x_low * y_low[yz]) | (low > x_high * y_high[yz]))
        if lacking.any():
            x_row = int(lacking.argmax())
            gaps = (z == z[x_row]) & ~np.isin(yz, yz[xz == xz[x_row]])
            y_row = int((gaps & (x_low[x_row] * y_low[yz] > self.leeway.in_gap)).argmax())
            log_a = -math.inf
        else:
            log_p = np.log(self.p)
            # Rounding may explain each cell by itself, though not all of them at once.
            witnesses = outside if outside.any() else failing
            x_row = y_row = int(np.where(witnesses, np.abs((log_p - log_xz) - (log_yz - log_z)), -1).argmax())
            log_a = log_p[x_row] - log_z[x_row]
        log_b = (log_xz[x_row] - log_z[x_row]) + (log_yz[y_row] - log_z[y_row])
        x, y, given = statement
        cell = (*self.states[list(x), x_row].tolist(), *self.states[[*y, *given], y_row].tolist())
        return deviation_at(cell, float(log_a), float(log_b))

    def _grid(self, statement: Statement) -> SparseGrid:
        x, y, given = statement
        return SparseGrid(self.groups(given), self.groups([*given, *x]), self.groups([*given, *y]))

    def _bounds(self) -> tuple[Array, Array]:
        return np.maximum(self.p - self.leeway.below, 0), self.p + self.leeway.above


def row_groups(sizes: Sequence[int], states: Indexes, variables: Sequence[int]) -> Indexes:
    """A number for each row, counted from 0, that is shared by the rows that agree on `variables`."""
    keys, span = np.zeros(states.shape[1], np.intp), 1
    for variable in variables:
        if span * sizes[variable] >= 2**62:
            keys, span = _renumbered(keys, span), len(keys)
        keys = keys * sizes[variable] + states[variable]
        span *= sizes[variable]
    return _renumbered(keys, span)


def cost_of_test(variables: int, rows: int, states: int) -> int:
    """Of a statement with one variable of so many `states` as its x."""
    rounds = min(states, MOST_ROUNDS)
    return 200_000 + 8_000 * variables + rows * (300 + 12 * variables) + rounds * (60_000 + 100 * rows)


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
            if table.holds(Statement([variable], [*dropped, candidate], rest)):
                parents = rest
                dropped.append(candidate)
        parent_lists.append(parents)
        table = table.marginal(range(variable))
    return parent_lists[::-1]


def cost_of_minimal_parents(sizes: Sequence[int], rows: int) -> int:
    cost, distinct = 0, 1
    for count, size in enumerate(sizes, start=1):
        distinct = min(rows, distinct * size)
        cost += count * cost_of_test(count, distinct, size)
    return cost


def _renumbered(keys: Indexes, span: int) -> Indexes:
    """In the same order, with no gaps. They are all below `span`, and if that is small they need no sorting."""
    if span > 8 * len(keys):
        return np.unique(keys, return_inverse=True)[1]
    numbers: Indexes = (np.bincount(keys) > 0).cumsum() - 1
    return numbers[keys]
