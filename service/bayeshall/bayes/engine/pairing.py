"""A product of large tables, two at a time: in which order, and how each pair is laid out for BLAS.

A plan here depends only on an einsum formula and the sizes of its axes. These recur within a network and between
questions, so the latest plans are kept.
"""

import bisect
import functools
import math
from typing import NamedTuple

from bayeshall.bayes.engine.matrices import MatrixProduct, matrix_product
from bayeshall.bayes.engine.scopes import LABELS, Scope, Sizes

# einsum has the least overhead and the highest cost for each cell.
MOST_EINSUM_WORK = 1_500
STEP_COST = 4_000


class Pairing(NamedTuple):
    """One step. `inputs` count from the tables of the formula on through the results of earlier steps."""

    inputs: tuple[int, ...]
    how: str | MatrixProduct
    nodes: Scope
    cells: int
    cost: int
    scope: Scope


@functools.lru_cache(maxsize=4_096)
def in_pairs(formula: str, shape: tuple[int, ...]) -> tuple[Pairing, ...]:
    """Multiply the smallest table into the partner that grows least, until one is left."""
    scopes, sizes = formula.partition("->")[0].split(","), dict(zip(LABELS, shape, strict=False))
    holders = {node: formula.count(node) for node in sizes}
    steps: list[Pairing] = []

    def add(inputs: tuple[int, ...], nodes: Scope, scope: Scope) -> int:
        steps.append(_step(inputs, [scopes[table] for table in inputs], nodes, scope, sizes))
        scopes.append(steps[-1].scope)
        return len(scopes) - 1

    waiting = []
    for table, scope in enumerate(scopes.copy()):
        needed = "".join([node for node in scope if holders[node] > 1])
        cells = math.prod(map(sizes.__getitem__, needed))
        waiting.append((cells, table if needed == scope else add((table,), scope, needed)))
    waiting.sort()
    while len(waiting) > 1:
        small = waiting.pop(0)[1]
        own, options = scopes[small], []
        for place, (cells, large) in enumerate(waiting):
            other, grown = scopes[large], cells
            for node in own:
                if node not in other:
                    grown *= sizes[node]
                elif holders[node] == 2:
                    grown //= sizes[node]
            options.append((grown - cells, place))
        growth, place = min(options)
        cells, large = waiting.pop(place)
        other = scopes[large]
        nodes = "".join([node for node in own if node not in other]) + other
        for node in own:
            holders[node] -= node in other
        scope = "".join([node for node in nodes if holders[node] > 1])
        bisect.insort(waiting, (cells + growth, add((small, large), nodes, scope)))
    return tuple(steps)


def _step(inputs: tuple[int, ...], scopes: list[Scope], nodes: Scope, kept: Scope, sizes: Sizes) -> Pairing:
    cells = math.prod(map(sizes.__getitem__, nodes))
    work = cells * len(inputs)
    if len(inputs) == 1 or work <= MOST_EINSUM_WORK:
        return Pairing(inputs, f"{','.join(scopes)}->{kept}", nodes, cells, STEP_COST + 2 * work, kept)
    product, scope = matrix_product(scopes[0], scopes[1], kept, sizes)
    return Pairing(inputs, product, nodes, cells, 2 * STEP_COST + product.cost, scope)
