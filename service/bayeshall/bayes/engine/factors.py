"""From a question to the factors whose product answers it.

Only the ancestors of what is asked or observed matter: summing any other node out of its CPT gives 1. An observed node
keeps one state, so its axis goes. An intervention does the same, and drops the node's CPT too.

A factor here is a numpy array and, apart from it, its *scope*: a string with a character for each axis, as in einsum.
Planning is mostly unions and look-ups of scopes, which strings make fast. A node with one state has no axis.
"""

import itertools
import weakref
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.engine import costs
from bayeshall.bayes.network import Array, Network

Symbol = str
Scope = str
Sizes = Mapping[Symbol, int]
Cpt = tuple[Scope, Array]

EVERY_STATE = slice(None)
_EVERY_STATE_OF_EACH = itertools.repeat(EVERY_STATE)
_FIRST_SYMBOL = 64  # past the punctuation of an einsum formula


def symbol_of(node: int) -> Symbol:
    return chr(node + _FIRST_SYMBOL)


def node_of(symbol: Symbol) -> int:
    return ord(symbol) - _FIRST_SYMBOL


def ancestors(network: Network, nodes: Iterable[int], cut: Container[int] = ()) -> list[int]:
    """`nodes` and their ancestors, in the network's order, once the edges into the nodes of `cut` are gone."""
    parents, found = network.parents, set(nodes)
    waiting = list(found)
    for node in waiting:
        if node not in cut:
            for parent in parents[node]:
                if parent not in found:
                    found.add(parent)
                    waiting.append(parent)
    return sorted(waiting)


@dataclass(slots=True)
class Question:
    network: Network
    targets: Sequence[int]
    conditions: Conditions
    budget: costs.Budget
    _nodes: list[int] | None = None

    @property
    def nodes(self) -> list[int]:
        """Those that the answer depends on."""
        if self._nodes is None:
            self._nodes = self.nodes_for(self.targets)
        return self._nodes

    def nodes_for(self, targets: Iterable[int]) -> list[int]:
        given = self.conditions
        nodes = ancestors(self.network, [*targets, *given.evidence, *given.likelihood], given.do)
        self.budget.spend(costs.PLAN_NODE * (len(nodes) + len(given.do)))
        return nodes

    def cpts(self, nodes: Iterable[int]) -> list[Cpt]:
        """Those of `nodes`, but for any that `do` sets."""
        cpts, do = self.network.derived(Cpts), self.conditions.do
        return [cpts[node] for node in nodes if node not in do]


class Cpts(dict[int, Cpt]):
    """Each node's CPT as a factor, made when it is first needed. A node that has none raises MissingCpts."""

    def __init__(self, network: Network) -> None:
        # Not the network itself, which holds this: Python frees a cycle late.
        self._network = weakref.proxy(network)
        self._symbols = [symbol_of(node) if size > 1 else "" for node, size in enumerate(network.sizes)]
        self.sizes = dict(zip(self._symbols, network.sizes, strict=True))

    def __missing__(self, node: int) -> Cpt:
        scope = "".join(map(self._symbols.__getitem__, self._network.parents[node])) + self._symbols[node]
        self[node] = scope, self._network.conditional(node).reshape(tuple(map(self.sizes.__getitem__, scope)))
        return self[node]


class Factors:
    """The `cpts`, as views cut down to the observed states, and then the likelihood weights."""

    def __init__(self, question: Question, cpts: Iterable[Cpt]) -> None:
        network, conditions = question.network, question.conditions
        self.sizes, self.fixed = network.derived(Cpts).sizes, conditions.fixed_states(network)
        self.scopes: list[Scope] = []
        self.tables: list[Array] = []
        self.cut: dict[Symbol, int] = {}  # the CPTs that were cut down, by their nodes
        states = {symbol_of(node): state for node, state in self.fixed.items()}
        is_untouched = states.keys().isdisjoint
        for scope, table in cpts:
            if not is_untouched(scope):
                self.cut[scope[-1]] = len(self.tables)
                table = table[*map(states.get, scope, _EVERY_STATE_OF_EACH), ...]
                scope = "".join(itertools.filterfalse(states.__contains__, scope))
            self.scopes.append(scope)
            self.tables.append(table)
        self.likelihoods = range(len(self.tables), len(self.tables) + len(conditions.likelihood))
        for node, weights in sorted(conditions.likelihood.items()):
            scope = self.scope_of([node])
            self.add(scope, weights if scope else weights[self.fixed.get(node, 0), ...])
            if not any(self.tables[-1].flat):
                raise conditions.impossible(network)

    def add(self, scope: Scope, table: Array) -> None:
        self.scopes.append(scope)
        self.tables.append(table)

    def scope_of(self, nodes: Iterable[int]) -> Scope:
        """Those of `nodes` that have an axis: they have several states, and none is fixed."""
        return "".join(
            [symbol for node in nodes if node not in self.fixed and (symbol := symbol_of(node)) in self.sizes]
        )


def certain(size: int, state: int) -> Array:
    table = np.zeros(size)
    table[state] = 1
    return table
