"""A joint table as users send it: the `variables` and `rows` of a `marginal` result."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from bayeshall.bayes.joint_table import JointTable
from bayeshall.bayes.network import ROW_TOLERANCE
from bayeshall.errors import InvalidRequest, listed
from bayeshall.limits import Limits, Price
from bayeshall.queries.fields import SomeTexts, Texts
from bayeshall.queries.kind import Exact

ADVICE = "Send a table with fewer variables or rows."


class TableRow(Exact):
    states: Texts = Field(description="A state for each variable, in their order.")
    p: float = Field(ge=0, le=1 + ROW_TOLERANCE, description="The probability of these states together.")


class Table(Exact):
    """A joint distribution. The result of a `marginal` query is one as it stands."""

    variables: SomeTexts = Field(description="The variables' names.")
    rows: Annotated[list[TableRow], Field(fail_fast=True, min_length=1)] = Field(
        description="In any order. A row that is left out has probability 0."
    )
    log_evidence_probability: float | None = Field(None, description="Ignored: it is part of a `marginal` result.")
    explanation: dict[str, Any] | None = Field(None, description="Ignored: it may be part of a `marginal` result.")


def price_of_reading(table: Table, limits: Limits) -> Price:
    limits.require("max_result_rows", len(table.rows), "The number of rows in the table", ADVICE)
    cells = len(table.rows) * (len(table.variables) + 8)
    return Price(100_000 + 30_000 * len(table.variables) + 250 * cells, 64 * cells)


def columns_of(table: Table) -> list[tuple[str, ...]]:
    """Each variable's states, row by row."""
    for number, row in enumerate(table.rows, start=1):
        if len(row.states) != len(table.variables):
            raise InvalidRequest(
                f"Row {number} of the table should have {len(table.variables)} states, one for each variable,"
                f" but has {len(row.states)}."
            )
    return list(zip(*(row.states for row in table.rows), strict=True))


def states_seen(column: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(column))


def joint_table(
    table: Table, columns: Sequence[Sequence[str]], sizes: Sequence[int], state_index: Callable[[int, str], int]
) -> JointTable:
    """`columns` are the table's, in the order wanted, and `state_index` reads a state of one of them."""
    states = np.empty((len(columns), len(table.rows)), np.intp)
    for variable, column in enumerate(columns):
        indexes = {spelling: state_index(variable, spelling) for spelling in states_seen(column)}
        states[variable] = [indexes[spelling] for spelling in column]
    p = np.array([row.p for row in table.rows], np.float64)
    _require_distinct(table, JointTable(sizes, states, p).groups(range(len(columns))).tolist())
    total = float(p.sum())
    if round(abs(total - 1), 12) > ROW_TOLERANCE:
        raise InvalidRequest(f"The table sums to {total:.10g}; it must be within {ROW_TOLERANCE} of 1.")
    return JointTable(sizes, np.ascontiguousarray(states[:, p > 0]), p[p > 0] / total)


def _require_distinct(table: Table, groups: list[int]) -> None:
    first: dict[int, int] = {}
    for row, group in enumerate(groups):
        if first.setdefault(group, row) != row:
            raise InvalidRequest(
                f"Rows {first[group] + 1} and {row + 1} of the table are both for {listed(table.rows[row].states)}."
            )
