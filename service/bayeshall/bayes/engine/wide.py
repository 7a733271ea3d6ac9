"""Numbers that cannot underflow: each is a float between 0.5 and 1, times a power of two that is kept as an integer.

Logarithms would do too, but they lose digits as they grow, and `exp` and `log` round differently on different machines.
"""

import functools
import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayeshall.bayes.engine import costs
from bayeshall.bayes.engine.factors import EVERY_STATE, Cpt, Scope, Sizes
from bayeshall.bayes.network import Array

_EXPONENT_OF_ZERO = -(2**50)
_BELOW_ANY_FLOAT = -2_000


class Wide(NamedTuple):
    """The table `mantissa * 2 ** exponent`."""

    mantissa: Array
    exponent: NDArray[np.int64]

    @classmethod
    def of(cls, table: Array, exponent: NDArray[np.int64] | int = 0) -> "Wide":
        mantissa, shift = np.frexp(table)
        return cls(np.asarray(mantissa), np.where(mantissa, exponent + shift.astype(np.int64), _EXPONENT_OF_ZERO))

    def at(self, index: Any) -> "Wide":
        return Wide(self.mantissa[index], self.exponent[index])

    def scaled(self, axis: int | tuple[int, ...] | None = None) -> tuple[Array, NDArray[np.int64]]:
        """Plain floats, and the power of two that was taken out along `axis` to bring the largest near 1."""
        top = np.maximum.reduce(self.exponent, axis, keepdims=True)
        return Wide(self.mantissa, self.exponent - top).floats(), top

    def log(self) -> Array:
        with np.errstate(divide="ignore"):
            logs: Array = np.log(self.mantissa) + self.exponent * math.log(2)
        return logs

    def normalised(self) -> tuple["Wide", float]:
        """The table divided by its sum, which must not be zero, and the log of that sum."""
        plain, top = self.scaled()
        total, power = plain.sum(), top.item()
        return Wide(self.mantissa / total, self.exponent - power), math.log(total) + power * math.log(2)

    def floats(self) -> Array:
        with np.errstate(under="ignore"):
            # ldexp is several times faster on 32 bits.
            return np.ldexp(self.mantissa, np.maximum(self.exponent, _BELOW_ANY_FLOAT).astype(np.int32))


def product(tables: Sequence[Wide]) -> Wide:
    mantissa, exponent = tables[0]
    for table in tables[1:]:
        mantissa, exponent = mantissa * table.mantissa, exponent + table.exponent
    return Wide(mantissa, exponent)


def contract(factors: Sequence[tuple[Wide, Scope]], kept: Scope, sizes: Sizes, combine: np.ufunc) -> Wide:
    """Multiply the factors, and remove every node but those of `kept` with `np.add` or `np.maximum`."""
    axes = "".join(sorted({node for _, scope in factors for node in scope}.difference(kept))) + kept
    tables = [Wide(*aligned(table, scope, axes)) for table, scope in factors]
    return _in_slices(tables, [sizes[node] for node in axes], len(axes) - len(kept), combine)


def aligned(tables: Iterable[NDArray[Any]], scope: Scope, axes: Scope) -> list[NDArray[Any]]:
    """Views of tables over `scope` that broadcast against one over `axes`."""
    order = [scope.index(node) for node in axes if node in scope]
    index = *[EVERY_STATE if node in scope else None for node in axes], ...
    return [table.transpose(order)[index] for table in tables]


def _in_slices(tables: list[Wide], shape: list[int], removed: int, combine: np.ufunc) -> Wide:
    """Remove the first axes of the product. A large one is done in halves, so that it is never in memory whole."""
    if math.prod(shape) <= costs.SLICE_CELLS:
        return _reduce(product(tables), removed, combine)
    axis = next(axis for axis in [*range(removed, len(shape)), *range(removed)] if shape[axis] > 1)
    halves = []
    for start, stop in (0, shape[axis] // 2), (shape[axis] // 2, shape[axis]):
        half = *[EVERY_STATE] * axis, slice(start, stop)
        parts = [table.at(half) if table.mantissa.shape[axis] > 1 else table for table in tables]
        halves.append(_in_slices(parts, [*shape[:axis], stop - start, *shape[axis + 1 :]], removed, combine))
    if axis < removed:
        return _reduce(Wide(*map(np.stack, zip(*halves, strict=True))), 1, combine)
    return Wide(*[np.concatenate(pair, axis - removed) for pair in zip(*halves, strict=True)])


def _reduce(table: Wide, removed: int, combine: np.ufunc) -> Wide:
    if not removed:
        return Wide.of(*table)
    axes = tuple(range(removed))
    plain, top = table.scaled(axes)
    return Wide.of(combine.reduce(plain, axis=axes), top.reshape(top.shape[removed:]))


def product_of(factors: Iterable[Cpt], axes: Scope) -> Array:
    """In plain floats. Unlike einsum, it tells `np.errstate` of an underflow."""
    return functools.reduce(np.multiply, [aligned([table], scope, axes)[0] for scope, table in factors])


def log_product(numbers: Iterable[Wide]) -> float:
    """The log of the product of factors over no node."""
    pairs = [(float(mantissa), int(exponent)) for mantissa, exponent in numbers]
    if not all(mantissa for mantissa, _ in pairs):
        return -math.inf
    # Doubled, so that 1 has a log of exactly 0.
    mantissas = math.fsum(math.log(2 * mantissa) for mantissa, _ in pairs)
    return mantissas + math.log(2) * sum(exponent - 1 for _, exponent in pairs)
