"""Arithmetic that cannot underflow: each number is a float64 mantissa with an exponent of its own.

Logarithms would do too, but lose digits as they grow, and `exp` and `log` round differently on different machines.
"""

import itertools
import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayeshall.bayes.engine.scopes import Scope, Sizes
from bayeshall.bayes.network import Array

_EXPONENT_OF_ZERO = -(2**50)
_BELOW_ANY_FLOAT = -2_000
# A product is formed a slice at a time, and a slice has at most so many cells.
SLICE_CELLS = 2**15
# Of `contract`: for each input, however small, and for each cell of the product.
INPUT_COST = 15_000
CELL_COST = 15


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
        top = self.exponent.max(axis=axis, keepdims=True)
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


def contract(tables: Sequence[Wide], scopes: Sequence[Scope], kept: Scope, sizes: Sizes, combine: np.ufunc) -> Wide:
    """Multiply the tables, and remove every node but those of `kept` with `np.add` or `np.maximum`."""
    removed = "".join(sorted(set("".join(scopes)).difference(kept)))
    axes = removed + kept
    spread = [
        Wide(*(aligned(part, scope, axes) for part in table)) for table, scope in zip(tables, scopes, strict=True)
    ]
    shape = [sizes[node] for node in axes]
    if math.prod(shape) <= SLICE_CELLS:
        return _reduce(product(spread), len(removed), combine)
    result = Wide(np.zeros(shape[len(removed) :]), np.full(shape[len(removed) :], _EXPONENT_OF_ZERO))
    for index in itertools.product(*_slices(shape)):
        pieces = [table.at(_broadcast_index(index, table.mantissa.shape)) for table in spread]
        so_far, part = result.at((*index[len(removed) :], ...)), _reduce(product(pieces), len(removed), combine)
        both = Wide(np.stack([so_far.mantissa, part.mantissa]), np.stack([so_far.exponent, part.exponent]))
        so_far.mantissa[...], so_far.exponent[...] = _reduce(both, 1, combine)
    return result


def aligned(table: NDArray[Any], scope: Scope, axes: Scope) -> NDArray[Any]:
    """A view of the table that broadcasts against one over `axes`."""
    in_order = table.transpose([scope.index(node) for node in axes if node in scope])
    return in_order[*[slice(None) if node in scope else None for node in axes], ...]


def _reduce(table: Wide, leading: int, combine: np.ufunc) -> Wide:
    if not leading:
        return Wide.of(*table)
    axes = tuple(range(leading))
    plain, top = table.scaled(axes)
    return Wide.of(combine.reduce(plain, axis=axes), top.reshape(top.shape[leading:]))


def _slices(shape: Sequence[int]) -> list[list[slice]]:
    """How to cut each axis so that no piece has more than SLICE_CELLS cells."""
    cuts, room = [], SLICE_CELLS
    for size in reversed(shape):
        width = min(size, room)
        room //= width
        cuts.append([slice(start, start + width) for start in range(0, size, width)])
    return cuts[::-1]


def _broadcast_index(index: Sequence[slice], shape: Sequence[int]) -> tuple[slice, ...]:
    return tuple(cut if size > 1 else slice(None) for cut, size in zip(index, shape, strict=True))


def log_product(numbers: Iterable[Wide]) -> float:
    """The log of the product of tables over no node."""
    pairs = [(float(mantissa), int(exponent)) for mantissa, exponent in numbers]
    if not all(mantissa for mantissa, _ in pairs):
        return -math.inf
    # Doubled, so that 1 has a log of exactly 0.
    mantissas = math.fsum(math.log(2 * mantissa) for mantissa, _ in pairs)
    return mantissas + math.log(2) * sum(exponent - 1 for _, exponent in pairs)
