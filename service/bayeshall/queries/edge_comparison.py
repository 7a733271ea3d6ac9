"""Two graphs, edge by edge: how far a learned one is from the true one.

Data cannot tell equivalent graphs apart, so a difference *matters* only if the two essential graphs differ there too.
"""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from bayeshall.bayes import graph
from bayeshall.bayes.network import Network
from bayeshall.display.blocks import Block, Edge, Graph, Table
from bayeshall.queries.answer import Json, Part

_STATUSES = ("same", "reversed", "missing", "extra")

# For each edge, whether it points the same way in every equivalent graph.
Edges = dict[tuple[str, str], bool]


class ComparedEdge(Part):
    nodes: list[str] = Field(description="[from, to], as in this network if it has the edge.")
    status: Literal["same", "reversed", "missing", "extra"] = Field(
        description="A missing edge is only in the other network, and an extra one only in this."
    )
    matters: bool = Field(description="Whether the essential graphs differ at this pair of nodes.")


class EdgeComparison(Part):
    same: int = Field(description="The edges that both have.")
    reversed: int = Field(description="The edges that point the other way in the other network.")
    missing: int = Field(description="The edges that only the other network has.")
    extra: int = Field(description="The edges that only this network has.")
    distance: int = Field(description="The structural Hamming distance: the pairs where the essential graphs differ.")
    edges: list[ComparedEdge] = Field(description="This network's edges, and then the missing ones.")

    def show(self) -> Iterator[Block]:
        marks = list(map(_mark, self.edges))
        harmless = marks.count("reversed harmlessly")
        yield Table(
            (),
            [
                ["Same edges", self.same],
                ["Reversed", f"{self.reversed}, of which {harmless} harmlessly" if harmless else self.reversed],
                ["Missing", self.missing],
                ["Extra", self.extra],
                ["Structural Hamming distance", self.distance],
            ],
        )
        yield Graph(
            "This graph against the other. A reversal is harmless if no data could tell which way the edge points.",
            list(dict.fromkeys(node for edge in self.edges for node in edge.nodes)),
            [Edge(edge.nodes[0], edge.nodes[1], True, mark=mark) for edge, mark in zip(self.edges, marks, strict=True)],
        )

    def table(self) -> Table:
        return Table(["from", "to", "status", "matters"], [[*one.nodes, one.status, one.matters] for one in self.edges])


def _mark(edge: ComparedEdge) -> str:
    return "" if edge.status == "same" else edge.status + ("" if edge.matters else " harmlessly")


def compare_edges(ours: Edges, theirs: Edges) -> Json:
    edges: list[Json] = []
    for (a, b), is_compelled in ours.items():
        if (a, b) in theirs:
            status, matters = "same", is_compelled != theirs[a, b]
        elif (b, a) in theirs:
            status, matters = "reversed", is_compelled or theirs[b, a]
        else:
            status, matters = "extra", True
        edges.append({"nodes": [a, b], "status": status, "matters": matters})
    edges += [{"nodes": [a, b], "status": "missing", "matters": True} for a, b in lone_edges(theirs, ours)]
    statuses = [edge["status"] for edge in edges]
    counts = {status: statuses.count(status) for status in _STATUSES}
    return counts | {"distance": sum([edge["matters"] for edge in edges]), "edges": edges}


def edges_of(network: Network) -> Edges:
    names, compelled = network.names, graph.compelled_parents(network)
    return {(names[a], names[b]): a in compelled[b] for b, parents in enumerate(network.parents) for a in parents}


def lone_edges(ours: Edges, theirs: Edges) -> list[tuple[str, str]]:
    """Those that the other graph has in neither direction."""
    return [edge for edge in ours if edge not in theirs and edge[::-1] not in theirs]
