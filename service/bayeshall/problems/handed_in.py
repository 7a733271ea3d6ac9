"""What the problems share whose answer is a network of the student's own."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from pydantic import Field

from bayeshall.bayes.names import NameIndex
from bayeshall.bayes.network import Network
from bayeshall.display.blocks import Edge, Graph
from bayeshall.errors import InvalidRequest, MissingCpts, listed, quoted
from bayeshall.formats.document import read_document
from bayeshall.problems.materials import Materials, is_written_out
from bayeshall.problems.problem import BaseProblem, NetworkRef
from bayeshall.problems.variant import Box, Variant
from bayeshall.text.identifiers import is_ref


class HandedInProblem(BaseProblem):
    key: NetworkRef = Field(title="Key", description="A right answer. Students see only its nodes and their states.")

    def network_in(self, answer: object) -> str | None:
        return answer.strip() if isinstance(answer, str) and is_ref(answer.strip()) else None

    def _networks(self) -> Iterable[str]:
        return [self.key]

    def _needs_numbers(self) -> bool:
        return True

    def _box(self, materials: Materials, advice: str = "") -> Box:
        key = materials.network(self.key)
        # Sorted, since the key's own order hints at its edges.
        states = {node.name: list(node.states) for node in sorted(key.nodes, key=lambda node: node.name)}
        if not self._needs_numbers():
            help = "The ref of your network, as owner/name, or a graph such as A -> C <- B; D."
            return Box(type="network", help=help, nodes=[*states])
        _require_cpts(key, "The key")
        help = f"The ref of your network, as owner/name. It needs all its CPTs. {advice}".strip()
        return Box(type="network", help=help, nodes=[*states], states=states)

    def _read(self, answer: object, variant: Variant, materials: Materials) -> str | dict[str, Any]:
        # A document serves a student who has no room left to store a network.
        if isinstance(answer, dict):
            self._handed_in(answer, variant, materials)
            return answer
        if not (isinstance(answer, str) and (self.network_in(answer) or is_written_out(answer))):
            raise InvalidRequest(f"{quoted(answer)} names no network. {variant.shown.box.help}")
        self._handed_in(answer, variant, materials)
        return answer.strip()

    def _handed_in(self, answer: str | dict[str, Any], variant: Variant, materials: Materials) -> Network:
        """The student's network, with the problem's spellings and its order of states."""
        if isinstance(answer, dict):
            network: Network | None = read_document(answer, materials.limits)[0]
        else:
            network = materials.network(answer) if is_written_out(answer) else materials.submitted
        if network is None:
            raise InvalidRequest(f"There is no network {quoted(answer)}.")
        box = variant.shown.box
        names = dict(zip(network.names, _respelt(network.names, box.nodes, "Your network's nodes"), strict=True))
        if box.states:
            _require_cpts(network, "Your network")
        is_spelt_alike = network.names == tuple(names.values())
        if is_spelt_alike and all(box.states[node.name] == [*node.states] for node in network.nodes if box.states):
            return network
        if box.states:
            spelt = [
                _respelt(node.states, box.states[names[node.name]], f"The states of {quoted(node.name)}")
                for node in network.nodes
            ]
            orders = [[*map(its.index, box.states[name])] for its, name in zip(spelt, names.values(), strict=True)]
        nodes = []
        for index, node in enumerate(network.nodes):
            node = replace(node, name=names[node.name], parents=tuple(names[parent] for parent in node.parents))
            if box.states and node.cpt is not None:
                family = [*network.parents[index], index]
                # By row numbers, since numpy allows fewer axes than a node may have parents.
                rows = np.zeros(1, np.intp)
                for parent in family[:-1]:
                    rows = (rows[:, None] * network.sizes[parent] + orders[parent]).ravel()
                node = replace(
                    node, states=tuple(box.states[node.name]), cpt=node.cpt[np.ix_(rows, np.array(orders[index]))]
                )
            nodes.append(node)
        return Network(nodes, limits=materials.limits)


def as_graph(caption: str, network: Network) -> Graph:
    edges = [Edge(parent, node.name, directed=True) for node in network.nodes for parent in node.parents]
    return Graph(caption, network.names, edges)


def _require_cpts(network: Network, whose: str) -> None:
    if bare := [node.name for node in network.nodes if node.cpt is None]:
        raise MissingCpts(f"{whose} needs a CPT for {listed(bare)}.")


def _respelt(spellings: Sequence[str], wanted: Sequence[str], what: str) -> list[str]:
    index = NameIndex(wanted)
    found = [wanted[place] for spelling in spellings if (place := index.find(spelling)) is not None]
    if not len(set(found)) == len(spellings) == len(wanted):
        strays = [spelling for spelling in spellings if index.find(spelling) is None]
        absent = sorted(set(wanted).difference(found))
        faults = [f"{fault}: {listed(names)}." for fault, names in (("Extra", strays), ("Missing", absent)) if names]
        raise InvalidRequest(" ".join([f"{what} must be {listed(wanted)}.", *faults]))
    return found
