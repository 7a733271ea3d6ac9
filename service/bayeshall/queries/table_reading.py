"""Apart from `table`, so that a client can read a stored network's reply without loading the mathematics."""

from pydantic import Field

from bayeshall.queries.answer import Part


class TableReading(Part):
    """How a table's numbers were taken."""

    exact: bool = Field(description="Whether they were taken as exact.")
    decimals: int | None = Field(description="The decimals that they seem to be rounded to, if they do.")
    significant_digits: int | None = Field(description="Likewise. If both fit, each number takes the coarser.")
    rounding: float = Field(description="The most that any number was taken to be off by.")
    sentences: list[str] = Field(description="The same in words.")
