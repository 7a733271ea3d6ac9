"""From a question to the tables whose product answers it.

Only the ancestors of what is asked or observed matter: the CPT of any other node sums to 1 (the leaf lemma).
"""

import math
from collections.abc import Container, Iterable

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.engine.effort import Effort
from bayeshall.bayes.engine.prepared import Prepared
from bayeshall.bayes.engine.scopes import Scope, symbol_of
from bayeshall.bayes.network import Array, Network

NODE_COST = 1_000
EVERY_STATE = slice(None)


def ancestors(network: Network, nodes: Iterable[int], cut: Container[int] = ()) -> list[int]:
    """`nodes` and their ancestors, in the network's order, once the edges into the nodes of `cut` are gone."""
    parents = network.parents
    found = set(nodes)
    waiting = list(found)
    for node in waiting:
        if node not in cut:
            for parent in parents[node]:
                if parent not in found:
                    found.add(parent)
                    waiting.append(parent)
    waiting.sort()
    return waiting


def ancestors_of(network: Network, targets: Iterable[int], conditions: Conditions) -> list[int]:
    return ancestors(network, [*targets, *conditions.evidence, *conditions.likelihood], conditions.do)


def needed_nodes(network: Network, targets: Iterable[int], conditions: Conditions, effort: Effort) -> list[int]:
    nodes = ancestors_of(network, targets, conditions)
    effort.spend(NODE_COST * (len(nodes) + len(conditions.do)))
    return nodes


class Factors:
    """The CPTs of `nodes`, as views cut down to the observed states, and then the likelihood weights."""

    __slots__ = ("conditions", "fixed", "network", "scopes", "tables")

    def __init__(self, network: Network, ready: Prepared, nodes: Iterable[int], conditions: Conditions) -> None:
        self.network = network
        self.conditions = conditions
        self.fixed = conditions.fixed_states(network)
        self.scopes: list[Scope] = []
        self.tables: list[Array] = []
        states = {symbol_of(node): state for node, state in self.fixed.items()}
        untouched, cpts, do = states.keys().isdisjoint, ready.cpts, conditions.do
        for node in nodes:
            if node in do:
                continue
            if node not in cpts:
                network.conditional(node)  # raises MissingCpts
            scope, table = cpts[node]
            if not untouched(scope):
                table = table[*[states.get(symbol, EVERY_STATE) for symbol in scope], ...]
                scope = "".join([symbol for symbol in scope if symbol not in states])
            self.scopes.append(scope)
            self.tables.append(table)
        if conditions.likelihood:
            self._add_likelihoods()

    def _add_likelihoods(self) -> None:
        for node, weights in sorted(self.conditions.likelihood.items()):
            free = self.is_free(node)
            self.scopes.append(symbol_of(node) if free else "")
            self.tables.append(weights if free else weights[self.fixed.get(node, 0), ...])
            if not self.tables[-1].any():
                raise self.conditions.impossible(self.network)

    def is_free(self, node: int) -> bool:
        """Whether the node has an axis: it has several states, and none is fixed."""
        return node not in self.fixed and self.network.sizes[node] > 1

    def at_most_one(self) -> tuple[list[Array], float]:
        """The tables, scaled so that no entry is above 1, and the log of the scale that was taken out."""
        count = len(self.conditions.likelihood)
        if not count:
            return self.tables, 0.0
        weights = self.tables[-count:]
        scaled = [table / table.max() for table in weights]
        return self.tables[:-count] + scaled, math.fsum(math.log(table.max()) for table in weights)
