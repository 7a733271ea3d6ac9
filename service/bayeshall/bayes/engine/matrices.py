"""The product of two large tables, as a stack of matrix products: many times faster than einsum."""

import math
from typing import Literal, NamedTuple

import numpy as np

from bayeshall.bayes.engine.scopes import Scope, Sizes
from bayeshall.bayes.network import Array

# BLAS is called once for each matrix of a stack, which does not pay for fewer cells than this.
_SMALLEST_MATRIX_PRODUCT = 48

Layout = Literal["stack last", "summed last", "columns last"]


class MatrixProduct(NamedTuple):
    """How to lay out a small and a large table so that one numpy call multiplies them and sums nodes out."""

    small_axes: list[int]
    small_shape: tuple[int, int, int]
    large_axes: list[int]
    large_shape: tuple[int, int, int]
    layout: Layout
    shape: list[int]
    cost: int

    def __call__(self, small: Array, large: Array) -> Array:
        small = small.transpose(self.small_axes).reshape(self.small_shape)
        large = large.transpose(self.large_axes).reshape(self.large_shape)
        result: Array
        if self.layout == "stack last":
            result = np.einsum("rsb,scb->rcb", small, large)
        elif self.layout == "summed last":
            result = small @ large.transpose(0, 2, 1)
        else:
            result = small @ large if self.small_shape[2] > 1 else small * large
        return result.reshape(self.shape)


def matrix_product(small: Scope, large: Scope, kept: Scope, sizes: Sizes) -> tuple[MatrixProduct, Scope]:
    """The product, and the scope of its result: `kept`, in the order that moves least.

    A node that is not kept must be in both tables. For each of the b cells of the stack, an r × s matrix of the small
    table multiplies an s × c matrix of the large one.
    """
    stack = summed = columns = ""
    for node in large:
        if node not in small:
            columns += node
        elif node in kept:
            stack += node
        else:
            summed += node
    rows = "".join([node for node in small if node not in large])
    size_of = sizes.__getitem__
    b, r, s, c = [math.prod(map(size_of, nodes)) for nodes in (stack, rows, summed, columns)]
    layout: Layout
    if r * s * c < _SMALLEST_MATRIX_PRODUCT and b > s * c:
        layout, scope = "stack last", rows + columns + stack
        small_order, small_shape = rows + summed + stack, (r, s, b)
        large_order, large_shape = summed + columns + stack, (s, c, b)
    else:
        scope, small_order, small_shape = stack + rows + columns, stack + rows + summed, (b, r, s)
        # Copying is fastest when the last axis stays last.
        if large[-1] in summed:
            layout, large_order, large_shape = "summed last", stack + columns + summed, (b, c, s)
        else:
            layout, large_order, large_shape = "columns last", stack + summed + columns, (b, s, c)
    small_axes, large_axes = list(map(small.index, small_order)), list(map(large.index, large_order))
    # Mostly that of moving the tables: BLAS multiplies several cells a nanosecond.
    cost = 2 * b * (r * s + s * c + r * c) + b * r * s * c // (1 if layout == "stack last" else 8)
    shape = list(map(size_of, scope))
    return MatrixProduct(small_axes, small_shape, large_axes, large_shape, layout, shape, cost), scope
