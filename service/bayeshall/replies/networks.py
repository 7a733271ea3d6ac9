"""Stored networks."""

from datetime import datetime
from typing import ClassVar

from pydantic import Field

from bayeshall.display.blocks import Block
from bayeshall.queries.table_reading import TableReading
from bayeshall.replies.shapes import Listing, Reply
from bayeshall.vocabulary import Visibility


class StoredNetwork(Reply):
    """One version of a network on the server."""

    ref: str = Field(description="owner/name")
    owner: str
    name: str
    version: int
    latest_version: int
    visibility: Visibility
    description: str
    node_count: int
    edge_count: int
    content_hash: str
    author: str = Field(description="Who saved this version.")
    created_at: datetime
    notes: list[str] = Field([], description="What was assumed or changed: of a file, a joint table or a fit.")
    reading: TableReading | None = Field(None, description="Only on storing a joint table.")

    def blocks(self) -> list[Block]:
        return [*Networks([self]).blocks(), *self.notes]


class Networks(Listing[StoredNetwork]):
    columns: ClassVar = {
        "network": "ref",
        "version": "version",
        "nodes": "node_count",
        "edges": "edge_count",
        "visibility": "visibility",
    }
