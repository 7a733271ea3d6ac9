"""`junction_tree`: the cliques of an elimination order as a tree, with its messages and beliefs."""

import decimal
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Annotated

import numpy as np
from pydantic import Field

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.network import Network
from bayeshall.bayes.textbook import junction_tree as textbook
from bayeshall.bayes.textbook.factor import Factor
from bayeshall.bayes.textbook.triangulation import width
from bayeshall.display.blocks import Block, ByMedium, Edge, Graph, Section, Table, counted
from bayeshall.errors import InvalidRequest, listed
from bayeshall.queries import factor_tables
from bayeshall.queries.answer import Answer, Json, Part
from bayeshall.queries.factor_tables import FactorTable, Tables, as_table, one_after_another
from bayeshall.queries.fields import named, named_each
from bayeshall.queries.inputs import NODES, Evidence, Names
from bayeshall.queries.kind import Priced, Terms, kind
from bayeshall.queries.orders import ADVICE, DEFAULT_HEURISTIC, Heuristic, MoralGraph, stated_order
from bayeshall.queries.posteriors import evidence_probability
from bayeshall.queries.pricing import affordable, name_characters, price_of_result, price_of_walks

_TABLES_ADVICE = "Ask without `tables`, or use `marginals` for each node's posterior."

TwoCliques = Annotated[list[int], Field(min_length=2, max_length=2)]


class TreeEdge(Part):
    cliques: TwoCliques = Field(description="Two places in `cliques`, counted from 0. The second is nearer the root.")
    separator: list[str] = Field(description="What they share. It is empty between parts that no edge joins.")


class Message(FactorTable):
    cliques: TwoCliques = Field(description="The sender and the receiver.")


class JunctionTree(Answer):
    order: list[str] = Field(description="The elimination order that gave the cliques.")
    width: int = Field(description="One less than the nodes of the largest clique.")
    cliques: list[list[str]] = Field(description="The maximal cliques of the triangulated moral graph.")
    edges: list[TreeEdge] = Field(description="One tree, in which the cliques that hold any one node are connected.")
    cpts: list[list[str]] = Field(description="For each clique, the nodes whose CPTs multiply to its potential.")
    messages: list[Message] | None = Field(
        None, description="With `tables`: two for each edge, as they are sent. They are not normalised."
    )
    beliefs: list[FactorTable] | None = Field(None, description="With `tables`: each clique's posterior.")
    log_evidence_probability: float | None = Field(None, description="With `tables`: the log of p(evidence).")

    def table(self) -> Table:
        rows: list[list[object]] = [[at, clique, self.cpts[at], None, None] for at, clique in enumerate(self.cliques)]
        for edge in self.edges:
            child, parent = edge.cliques
            rows[child][-2:] = parent, edge.separator
        return Table(["clique", "nodes", "CPTs of", "joined to", "separator"], rows)

    def _graph(self) -> Graph:
        names = [f"{number}: {', '.join(clique)}" for number, clique in enumerate(self.cliques)]
        edges = [
            Edge(names[edge.cliques[0]], names[edge.cliques[1]], label=", ".join(edge.separator) or "∅")
            for edge in self.edges
        ]
        from_the_root = dict.fromkeys(name for edge in edges[::-1] for name in (edge.end, edge.start))
        return Graph("The cliques, with a separator on each edge.", list(from_the_root or names), edges)

    def show(self) -> Iterator[Block]:
        yield f"{counted(len(self.cliques), 'clique')}, the largest with {counted(self.width + 1, 'node')}."
        yield ByMedium(html=[graph] if (graph := self._graph()).drawable else [])
        yield self.table()
        if messages := self.result.get("messages"):
            titled = (("{} → {}".format(*message["cliques"]), message) for message in messages)
            yield Section("Messages", [one_after_another("message", titled)])
        if beliefs := self.result.get("beliefs"):
            titled = ((f"clique {number}", belief) for number, belief in enumerate(beliefs))
            yield Section("Beliefs", [one_after_another("belief", titled, bars=True)])
            yield from evidence_probability(self)


@kind("Junction tree")
def junction_tree(
    terms: Terms,
    order: Annotated[Names | None, NODES, "Order", "Every node, observed or not, first to last."] = None,
    evidence: Evidence = None,
    *,
    heuristic: Heuristic = None,
    tables: Tables = False,
) -> Priced[JunctionTree]:
    """The cliques of an elimination order as a tree, with its separators, messages and beliefs."""
    network, limits = terms.network, terms.limits
    conditions, stated = Conditions.from_names(network, evidence), stated_order(network, order, heuristic)
    nodes = range(len(network))
    if stated is not None and (absent := sorted(set(nodes).difference(stated))):
        raise InvalidRequest(
            f"A junction tree's `order` lists every node, observed ones too. It lacks {listed(named(network, absent))}."
        )
    moral = MoralGraph(network, limits)
    steps = moral.by_heuristic(nodes, heuristic or DEFAULT_HEURISTIC) if stated is None else moral.in_order(stated)
    tree = textbook.junction_tree(steps)
    turn = {step.node: number for number, step in enumerate(steps)}
    cpts: list[list[int]] = [[] for _ in tree.cliques]
    for node in nodes:
        cpts[tree.home[min((node, *network.parents[node]), key=turn.__getitem__)]].append(node)

    characters = 2 * name_characters(network, chain(nodes, *tree.cliques))
    price = moral.price + price_of_walks(network, 30)
    price += price_of_result(limits, len(network), characters + 50 * len(tree.cliques), ADVICE)
    if tables:
        children = Counter(edge.parent for edge in tree.edges)
        products = [(clique, 2 * len(cpts[at]) + 5 * children[at] + 5) for at, clique in enumerate(tree.cliques)]
        shown = [*tree.cliques, *[edge.separator for edge in tree.edges] * 2]
        price += factor_tables.price_of_tables(network, limits, shown, products, _TABLES_ADVICE)

    def run() -> Json:
        return {
            "order": named(network, turn),
            "width": width(steps),
            "cliques": named_each(network, tree.cliques),
            "edges": [{"cliques": [a, b], "separator": named(network, separator)} for a, b, separator in tree.edges],
            "cpts": named_each(network, cpts),
            **(_tables(network, conditions, tree, cpts) if tables else {}),
        }

    return Priced(affordable(price, limits, _TABLES_ADVICE if tables else ADVICE), run)


def _tables(network: Network, conditions: Conditions, tree: textbook.JunctionTree[int], cpts: list[list[int]]) -> Json:
    def factors(own: list[int]) -> Iterator[Factor[int]]:
        for node in own:
            yield factor_tables.decimal_cpt(network, node)
            if node in conditions.evidence:
                agrees = np.arange(network.sizes[node]) == conditions.evidence[node]
                yield Factor((node,), agrees.astype(object))

    with decimal.localcontext(factor_tables.ARITHMETIC):
        potentials = [
            factor_tables.multiplied(network, clique, factors(own))
            for clique, own in zip(tree.cliques, cpts, strict=True)
        ]
        messages, beliefs = textbook.propagate(tree, potentials)
        return {
            "log_evidence_probability": factor_tables.log_evidence(network, conditions, beliefs[0]),
            "messages": [{"cliques": [*ends], **as_table(network, message)} for ends, message in messages.items()],
            "beliefs": [as_table(network, belief.normalise()) for belief in beliefs],
        }
