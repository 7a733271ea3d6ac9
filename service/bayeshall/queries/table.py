"""A joint table as users send it: the `variables` and `rows` of a `marginal` result."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain
from typing import Annotated, Any

import numpy as np
from pydantic import Field, ValidatorFunctionWrapHandler, WrapValidator

from bayeshall.bayes.graph import cell_count
from bayeshall.bayes.joint_table import JointTable, row_groups
from bayeshall.bayes.network import ROW_TOLERANCE, Array
from bayeshall.bayes.rounding import Reading, reading_of
from bayeshall.bayes.sparse_grid import Indexes
from bayeshall.collector import collector_paused
from bayeshall.display.blocks import counted
from bayeshall.errors import InvalidRequest, listed
from bayeshall.limits import Limits, Price
from bayeshall.queries.answer import Answer, Json
from bayeshall.queries.inputs import SomeTexts, Texts
from bayeshall.queries.kind import Control
from bayeshall.text.validation import Exact

ADVICE = "Send a table with fewer variables or rows."
_IGNORED = "and any dependence that this explains was ignored"


class TableRow(Exact):
    states: Texts = Field(description="A state for each variable, in their order.")
    p: float = Field(ge=0, le=1 + ROW_TOLERANCE, description="The probability of these states together.")


def _in_bulk(rows: object, check: ValidatorFunctionWrapHandler) -> object:
    with collector_paused():
        return check(rows)


class Table(Exact):
    """A joint distribution. The result of a `marginal` query is one as it stands."""

    variables: SomeTexts = Field(description="The variables' names.")
    rows: Annotated[list[TableRow], Field(fail_fast=True, min_length=1), WrapValidator(_in_bulk)] = Field(
        description="In any order. A row that is left out has probability 0."
    )
    log_evidence_probability: float | None = Field(None, description="Ignored: it is part of a `marginal` result.")
    explanation: dict[str, Any] | None = Field(None, description="Ignored: it may be part of a `marginal` result.")


def table_of(table: Any) -> Any:
    """`variables` and `rows`, from those, from the answer of a marginal, or from its pandas table."""
    if hasattr(table, "columns"):
        rows = table.to_numpy(object).tolist()
        return {"variables": list(table.columns[:-1]), "rows": [{"states": row[:-1], "p": row[-1]} for row in rows]}
    if not isinstance(table, Answer):
        return table
    if "rows" not in table.result:
        raise InvalidRequest(f"The answer to a {table.kind} query is not a joint table. That of a marginal query is.")
    return {field: table.result[field] for field in ("variables", "rows")}


TABLE = Control("table", Table, table_of)
ROUNDING_HELP = "The most that any number of the table is off by; 0 if they are exact. Default: from their digits."
Rounding = Annotated[float | None, Field(ge=0, le=1, description=ROUNDING_HELP)]


def price_of_reading(table: Table, limits: Limits) -> Price:
    limits.require("max_result_rows", len(table.rows), "The number of rows in the table", ADVICE)
    cells = len(table.rows) * (len(table.variables) + 8)
    return Price(100_000 + 30_000 * len(table.variables) + 50 * cells + 1_000 * len(table.rows), 64 * cells)


def columns_of(table: Table) -> list[list[str]]:
    """Each variable's states, row by row."""
    rows, count = [row.states for row in table.rows], len(table.variables)
    if set(map(len, rows)) != {count}:
        number, row = next((number, row) for number, row in enumerate(rows, start=1) if len(row) != count)
        raise InvalidRequest(
            f"Row {number} of the table should have {count} states, one for each variable, but has {len(row)}."
        )
    cells = list(chain.from_iterable(rows))
    return [cells[variable::count] for variable in range(count)]


def states_seen(column: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(column))


def joint_table(
    table: Table,
    rounding: float | None,
    columns: Sequence[Sequence[str]],
    sizes: Sequence[int],
    state_index: Callable[[int, str], int],
) -> tuple[JointTable, Json]:
    """The table, and a `TableReading` of it.

    `columns` are the table's, in the order wanted, and `state_index` reads a state of one of them.
    """
    states = np.empty((len(columns), len(table.rows)), np.intp)
    for variable, column in enumerate(columns):
        indexes = {spelling: state_index(variable, spelling) for spelling in states_seen(column)}
        states[variable] = np.fromiter(map(indexes.__getitem__, column), np.intp, len(column))
    _require_distinct(table, row_groups(sizes, states, range(len(columns))))
    p = np.array([row.p for row in table.rows], np.float64)
    if not p.any():
        raise InvalidRequest("The table sums to 0, and must sum to 1.")
    left_out = cell_count(sizes) - len(p)
    reading = reading_of(p, left_out) if rounding is None else Reading(stated=rounding)
    _require_sum_near_one(p, reading)
    return JointTable.of(sizes, states, p, reading), _described(reading, p, left_out)


def _require_sum_near_one(p: Array, reading: Reading) -> None:
    # Rounding to one digit could explain almost any slip, and so could rounding in rows that are not there.
    fine = replace(
        reading,
        decimals=None if reading.decimals in (0, 1) else reading.decimals,
        significant_digits=None if reading.significant_digits == 1 else reading.significant_digits,
    )
    total = float(p.sum())
    if round(abs(total - 1), 12) > ROW_TOLERANCE and not fine.explains_sum(p):
        raise InvalidRequest(
            f"The table sums to {total:.10g}; it must be within {ROW_TOLERANCE} of 1, or as near as the rounding of"
            " its rows explains. Look for a row that is missing or mistyped."
        )


def _described(reading: Reading, p: Array, left_out: int) -> Json:
    rounding = float(f"{reading.errors(p).max():.15g}")
    precisions = [(reading.decimals, "decimal"), (reading.significant_digits, "significant digit")]
    if not rounding:
        sentences = ["The numbers were taken as exact."]
        if reading.stated is None:
            sentences.append("If they are rounded, set `rounding` to the most that any is off by.")
    elif reading.stated is not None:
        sentences = [f"The numbers were taken as off by up to {rounding:g}, {_IGNORED}."]
    elif rounding < 1e-16:
        sentences = ["The numbers were taken as exact to the last digits of a float."]
    else:
        precision = " or ".join(counted(count, unit) for count, unit in precisions if count is not None)
        sentences = [
            f"The numbers were taken as rounded to {precision}, {_IGNORED}.",
            "If they are exact, set `rounding` to 0.",
        ]
    if not reading.explains_sum(p, left_out):
        total = float(p.sum())
        off = f"{abs(total - 1):.3g} {'more' if total > 1 else 'less'} than 1"
        sentences.append(f"They sum to {off}, which rounding does not explain, and were divided by their sum.")
    return {
        "exact": not rounding,
        "decimals": reading.decimals,
        "significant_digits": reading.significant_digits,
        "rounding": rounding,
        "sentences": sentences,
    }


def _require_distinct(table: Table, groups: Indexes) -> None:
    if groups.max() + 1 == len(groups):
        return
    first: dict[int, int] = {}
    for row, group in enumerate(groups.tolist()):
        if first.setdefault(group, row) != row:
            raise InvalidRequest(
                f"Rows {first[group] + 1} and {row + 1} of the table are both for {listed(table.rows[row].states)}."
            )
