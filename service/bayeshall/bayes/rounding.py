"""How far a number may be from the one that was meant: after float64 has stored it, or a person has rounded it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Context, Decimal

import numpy as np

from bayeshall.bayes.network import Array

# Storing a number changes it by up to 2^-53 of itself, and working it out first may do so several times.
_FLOAT_ERROR = 2.0**-49

# A cell of a joint table is the end of a longer calculation than a CPT entry is.
_ROUNDINGS_IN_A_CELL = 8
_MOST_TYPED_DIGITS = 10
_MOST_DIGITS_OF_EXACT = 3
# Nobody rounds to more. A table that has more is written in significant digits.
_MOST_DECIMALS = 20
_FLOAT_DIGITS = Context(prec=17)
SMALLEST_FLOAT = math.ulp(0)


def float_error(values: Array) -> Array:
    """The most that float64 is taken to have changed each probability, as a share of it."""
    # 1 − 0.9999 is 0.00009999999999998899: it is off by as much as 0.9999 is, which is far more than its own last
    # bit. Such a difference can be recognised, because it is a whole multiple of 2^-53.
    by_subtraction = (values >= 2.0**-30) & (np.ldexp(values, 53) % 1 == 0)
    errors: Array = _FLOAT_ERROR / np.where(by_subtraction, np.minimum(4 * values, 1), 1)
    return errors


@dataclass(frozen=True, slots=True)
class Reading:
    """How the numbers of a joint table are taken. With nothing set they are exact.

    Trailing zeros are lost on the way here, so both `decimals` and `significant_digits` may fit. Each number then has
    the benefit of the coarser one.
    """

    decimals: int | None = None
    significant_digits: int | None = None
    stated: float | None = None

    @property
    def error_of_zero(self) -> float:
        """Rounding to significant digits never turns a number into 0."""
        return (self.stated or 0.0) if self.decimals is None else float(f"5e{-self.decimals - 1}")

    def errors(self, p: Array) -> Array:
        """The most that rounding has changed each of these numbers."""
        errors = np.full(len(p), self.error_of_zero)
        if self.significant_digits is not None:
            # The logarithm of 0.001 must not come out just under -3.
            places = np.floor(np.log10(p[p > 0]) + 1e-13) - self.significant_digits
            errors[p > 0] = np.maximum(errors[p > 0], 5 * 10.0**places)
        return errors

    def explains_sum(self, p: Array, left_out: int = 0) -> bool:
        """Whether numbers that sum to 1 could have been rounded to these, and to `left_out` more zeros."""
        errors, excess = self.errors(p) + error_of_cells(p), math.fsum(p) - 1
        if excess > 0:
            return excess < float(np.minimum(errors, p).sum())
        return -excess < float(errors.sum()) + left_out * self.error_of_zero


def error_of_cells(p: Array) -> Array:
    """What float64 adds to the error of each cell of a joint table, whatever the reading."""
    errors: Array = p * (_ROUNDINGS_IN_A_CELL * float_error(p)) + np.where(p > 0, 4 * SMALLEST_FLOAT, 0)
    return errors


def reading_of(p: Array, left_out: int) -> Reading:
    """The reading that a table's numbers suggest. `left_out` cells have no row, and some `p` is above 0."""
    positive = p[p > 0]
    digits, decimals = _most_digits_and_decimals(positive)
    if digits <= _MOST_DIGITS_OF_EXACT and abs(math.fsum(p) - 1) <= _FLOAT_ERROR:
        return Reading()

    fixed, floating = Reading(decimals=decimals), Reading(significant_digits=digits)
    if decimals > _MOST_DECIMALS:
        return floating
    by_fixed, by_floating = (reading.errors(positive) for reading in (fixed, floating))
    # Where the two differ at all, one is at least ten times the other.
    if (by_floating < 2 * by_fixed).all() and (by_fixed > error_of_cells(positive)).any():
        return fixed
    has_zeros = left_out > 0 or len(positive) < len(p)
    fixed_adds_something = (by_fixed > 2 * by_floating + error_of_cells(positive)).any() or (has_zeros and digits < 15)
    if not fixed_adds_something or (floating.explains_sum(p) and not fixed.explains_sum(p, left_out)):
        return floating
    return Reading(decimals, digits)


def _most_digits_and_decimals(positive: Array) -> tuple[int, int]:
    digits = decimals = 0
    for number in np.unique(positive).tolist():
        written = Decimal(repr(number)).normalize(_FLOAT_DIGITS).as_tuple()
        digits, decimals = max(digits, len(written.digits)), max(decimals, -int(written.exponent))
        # No float has more digits, so no larger one has more decimals.
        if digits == _FLOAT_DIGITS.prec:
            break
    return digits, decimals


def as_meant(cpt: Array) -> tuple[Array, Array]:
    """The CPT, and each entry's `float_error`. A row of short decimals has none, and 1 − 0.9 counts as 0.1."""
    short, errors = cpt.round(_MOST_TYPED_DIGITS), float_error(cpt)
    short = np.where(abs(short - cpt) <= cpt * errors, short, cpt)
    typed = np.array([[_is_typed(row)] for row in short.tolist()])
    return np.where(typed, short, cpt), np.where(typed, 0, errors)


def _is_typed(row: Sequence[float]) -> bool:
    if any(float(f"{entry:.{_MOST_TYPED_DIGITS}g}") != entry for entry in row):
        return False
    # In the row 1e-20, 1 the second number is short only because float64 has rounded it.
    weights, one = as_written(row)
    return sum(weights) == one or abs(sum(weights) - one) * 10**15 > one


def as_written(row: Sequence[float]) -> tuple[list[int], int]:
    """The decimals that the floats print as, over a common denominator: 0.1 is one tenth exactly."""
    ratios = [Decimal(repr(entry)).as_integer_ratio() for entry in row]
    common = math.lcm(*(denominator for _, denominator in ratios))
    return [numerator * (common // denominator) for numerator, denominator in ratios], common
