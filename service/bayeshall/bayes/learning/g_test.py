"""Does X ⊥ Y | Z hold in the distribution that the data came from? The G test.

If it does, the count of a cell (x, y, z) should be near its *expected* count, n(x, z) n(y, z) / n(z). The statistic
G = 2 Σ n log(n / expected) measures how far the counts are from that: it is 2N times the conditional mutual information
of the N rows. Under independence, and with enough rows, G follows a χ² distribution with (|X| − 1)(|Y| − 1)|Z| degrees
of freedom. The p-value is the chance of a G so large.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bayeshall.bayes.learning.cells import Variable, counts_of, fits_a_table, joined
from bayeshall.bayes.learning.counts import count
from bayeshall.bayes.learning.data import MISSING, has_gaps


class GTest(NamedTuple):
    statistic: float
    degrees_of_freedom: int
    p_value: float
    rows: int


def g_test(x: Sequence[Variable], y: Sequence[Variable], given: Sequence[Variable]) -> GTest:
    """Here a code may be `MISSING`. The test is of the rows that have all these values."""
    from scipy.special import chdtrc

    sides = [x, y, given]
    if gapped := [codes for side in sides for codes, _ in side if has_gaps(codes)]:
        whole = np.flatnonzero(np.logical_and.reduce([codes != MISSING for codes in gapped]))
        sides = [[Variable(codes[whole], size) for codes, size in side] for side in sides]
    rows = len(sides[0][0].codes)
    x_size, y_size, given_size = [math.prod([size for _, size in side]) for side in sides]
    freedom = (x_size - 1) * (y_size - 1) * given_size
    statistic = max(_statistic(*[joined(side, rows) for side in sides]), 0.0)
    return GTest(statistic, freedom, float(chdtrc(float(freedom), statistic)) if freedom else 1.0, rows)


def _statistic(x: Variable, y: Variable, z: Variable) -> float:
    """Each ratio is of two whole numbers, so counts that are exactly independent give exactly 0."""
    rows, sizes = len(x.codes), [x.size, y.size, z.size]
    if fits_a_table(math.prod(sizes), rows):
        n = count([x.codes, y.codes, z.codes], sizes).ravel()
        occurs, cube = n.nonzero()[0], n.reshape(sizes)
        n_xz, n_yz = np.add.reduce(cube, 1, keepdims=True), np.add.reduce(cube)
        ratios = (cube * np.add.reduce(n_yz)).take(occurs) / (n_xz * n_yz).take(occurs)
        return 2 * float(np.add.reduce(n.take(occurs) * np.log(ratios)))
    # The same sum, with a term for each row of the data in place of n terms for each cell.
    xz, yz = joined([z, x], rows), joined([z, y], rows)
    n, n_xz, n_yz, n_z = (counts_of(one)[one.codes] for one in (joined([xz, y], rows), xz, yz, z))
    return 2 * float(np.log(n * n_z / (n_xz * n_yz)).sum())
