"""The graph in Graphviz's DOT language. `graph_text` reads it."""

from collections.abc import Iterator

from bayeshall.bayes.network import Network
from bayeshall.formats.graph_text import read

__all__ = ["read", "write"]


def write(network: Network) -> Iterator[str]:
    ids = list(map(_escaped, network.names))
    yield f'digraph "{_escaped(" ".join(network.name.split()))}" {{\n'
    for node_id, node in zip(ids, network.nodes, strict=True):
        label = f"{node_id}\\n{_escaped(node.label)}" if node.label else node_id
        # In a label, and only there, Graphviz reads &...; as a character.
        attributes = f'label="{label.replace("&", "&amp;")}"'
        if node.position:
            x, y = node.position
            attributes += f', pos="{x:g},{0 - y:g}"'
        yield f'  "{node_id}" [{attributes}];\n'
    families = zip(ids, network.parents, strict=True)
    yield from (f'  "{ids[parent]}" -> "{node_id}";\n' for node_id, parents in families for parent in parents)
    yield "}\n"


def _escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"')
