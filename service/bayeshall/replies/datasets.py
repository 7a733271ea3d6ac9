"""Stored data sets, and what is in one."""

from datetime import datetime
from typing import TYPE_CHECKING, ClassVar

from pydantic import BaseModel, Field

from bayeshall.display.blocks import Block, Heading, Note, Table, counted, some_of
from bayeshall.replies.shapes import Listing, Reply
from bayeshall.vocabulary import Visibility

if TYPE_CHECKING:
    from bayeshall.bayes.learning.data import Data


class StoredDataset(Reply):
    """A data set on the server."""

    ref: str = Field(description="owner/name")
    owner: str
    name: str
    visibility: Visibility
    row_count: int
    column_count: int
    missing_count: int = Field(description="How many cells are missing.")
    content_hash: str
    created_at: datetime
    notes: list[str] = Field([], description="What reading its file assumed or left out. Not in lists.")

    def blocks(self) -> list[Block]:
        return [*Datasets([self]).blocks(), *self.notes]


class Datasets(Listing[StoredDataset]):
    columns: ClassVar = {
        "data set": "ref",
        "rows": "row_count",
        "columns": "column_count",
        "missing": "missing_count",
        "visibility": "visibility",
    }


class ColumnSummary(BaseModel, defer_build=True):
    name: str
    values: list[str]
    counts: list[int] = Field(description="How many rows have each value.")
    missing: int


class DescribedDataset(StoredDataset):
    columns: list[ColumnSummary]

    def blocks(self) -> list[Block]:
        return overview(self.ref, self.row_count, self.columns, self.notes)


class DataRows(Reply):
    """Some rows of a data set."""

    columns: list[str]
    row_numbers: list[int] = Field(description="Where each stood in the file.")
    rows: list[list[str | None]] = Field(description="Null is missing.")
    next_offset: int | None = Field(description="Null after the last row.")

    @staticmethod
    def of(data: "Data", offset: int, limit: int) -> "DataRows":
        import numpy as np

        some = range(len(data))[offset : offset + limit]
        cells = (np.array([*one.values, None], object)[one.codes[some.start : some.stop]] for one in data.columns)
        return DataRows(
            columns=[column.name for column in data.columns],
            row_numbers=list(map(data.row_number, some)),
            rows=list(map(list, zip(*cells, strict=True))),
            next_offset=some.stop if some.stop < len(data) else None,
        )

    def table(self) -> Table:
        return Table(self.columns, self.rows)

    def blocks(self) -> list[Block]:
        numbered = zip(self.row_numbers, self.rows, strict=True)
        return [Table(["row", *self.columns], [[number, *(cell or "?" for cell in row)] for number, row in numbered])]


def summaries(data: "Data") -> list[ColumnSummary]:
    import numpy as np

    counts = (
        np.bincount(one.codes.astype(np.intp) + 1, minlength=len(one.values) + 1).tolist() for one in data.columns
    )
    return [
        ColumnSummary(name=column.name, values=list(column.values), counts=present, missing=missing)
        for column, (missing, *present) in zip(data.columns, counts, strict=True)
    ]


def overview(title: str, rows: int, columns: list[ColumnSummary], notes: list[str]) -> list[Block]:
    def values(column: ColumnSummary) -> str:
        return some_of(f"{value} ({count:,})" for value, count in zip(column.values, column.counts, strict=True))

    return [
        Heading(f"{title}: {counted(rows, 'row')}, {counted(len(columns), 'column')}"),
        Table(["column", "values", "missing"], [[one.name, values(one), one.missing] for one in columns]),
        *map(Note, notes),
    ]
