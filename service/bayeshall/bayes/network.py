"""A Bayesian network: a directed acyclic graph and, for each node, p(node | parents).

A `Network` that exists is valid, and it never changes. Inside the mathematics a node is its
position in `nodes`, and a state is its position in the node's `states`.
"""

import heapq
import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from bayeshall.bayes.names import NOT, NameIndex, check_name, negated
from bayeshall.errors import (
    Cycle,
    InvalidCpt,
    InvalidRequest,
    MissingCpts,
    UnknownState,
    UnknownVariable,
    listed,
    quoted,
)
from bayeshall.limits import DEFAULT_LIMITS, Limits

Array = NDArray[np.float64]
T = TypeVar("T")

DEFAULT_STATES = ("0", "1")
ROW_TOLERANCE = 0.01
# 0.33 + 0.33 + 0.33 misses 1 by a hair more than 0.01 in binary.
_ROUNDING_SLACK = 1e-12
_MOST_GIVEN_SHOWN = 300


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    """`cpt` is as the user wrote it: a row per parent configuration, last parent fastest, a column per state."""

    name: str
    states: tuple[str, ...] = DEFAULT_STATES
    parents: tuple[str, ...] = ()
    cpt: Array | None = None
    position: tuple[float, float] | None = None
    # A longer name for people, as Hugin and GeNIe files have. Questions go by `name`.
    label: str = ""


class Network:
    def __init__(
        self, nodes: Iterable[Node], name: str = "", description: str = "", limits: Limits = DEFAULT_LIMITS
    ) -> None:
        self.name = name
        self.description = description
        # What reading it assumed or changed, for whoever handed it in. Not stored with it.
        self.notes: tuple[str, ...] = ()
        self.nodes = tuple(nodes)
        self.names = tuple([node.name for node in self.nodes])
        self.sizes = tuple([len(node.states) for node in self.nodes])
        self.edge_count = sum([len(node.parents) for node in self.nodes])
        self.entry_count = sum([len(node.states) if node.cpt is None else node.cpt.size for node in self.nodes])
        limits.require("max_nodes", len(self.nodes), "The number of nodes")
        limits.require("max_edges", self.edge_count, "The number of edges")
        limits.require("max_cpt_entries", self.entry_count, "The number of CPT entries")
        _check_names(self.nodes)
        self._index = NameIndex(self.names)
        self._state_indexes: dict[int, NameIndex] = {}
        self.parents = tuple(map(self._parents_of, self.nodes))
        self.children = _children(self.parents)
        self.topological_order = self._sort()
        self._conditionals = self._normalised()
        self._derived: dict[Callable[[Network], Any], Any] = {}

    def __len__(self) -> int:
        return len(self.nodes)

    def __repr__(self) -> str:
        return f"<Network {self.name!r}: {len(self.nodes)} nodes, {self.edge_count} edges>"

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_derived": {}}

    def conditional(self, node: int) -> Array:
        """The node's CPT with each row divided by its sum."""
        table = self._conditionals[node]
        if table is None:
            raise MissingCpts(f"This question needs the CPT of {quoted(self.names[node])}, which has none.")
        return table

    def derived(self, compute: "Callable[[Network], T]") -> T:
        """`compute(self)`, worked out once. For what depends on the network alone, never on a question."""
        if compute not in self._derived:
            self._derived[compute] = compute(self)
        result: T = self._derived[compute]
        return result

    def find_node(self, spelling: str) -> int | None:
        return self._index.find(spelling)

    def node_index(self, spelling: str) -> int:
        index = self._index.exact.get(spelling)
        if index is None and (index := self._index.find(spelling)) is None:
            near = self._index.near(spelling)
            hint = f"Did you mean {listed(near)}?" if near else f"The variables are {listed(self.names)}."
            raise UnknownVariable(f"There is no variable {quoted(spelling)}. {hint}")
        return index

    def state_index(self, node: int, spelling: str) -> int:
        if node not in self._state_indexes:
            self._state_indexes[node] = NameIndex(self.nodes[node].states)
        index = self._state_indexes[node].find(spelling)
        if index is None and (index := negated(states := self.nodes[node].states, spelling)) is None:
            lacks = "two states that say yes and no, which ¬ needs" if spelling == NOT else f"state {quoted(spelling)}"
            raise UnknownState(f"{quoted(self.names[node])} has no {lacks}. Its states are {listed(states)}.")
        return index

    def configurations(self, nodes: Sequence[int]) -> Iterator[tuple[str, ...]]:
        """Every joint state of `nodes`, the last one fastest: the order of CPT rows and of results."""
        return itertools.product(*(self.nodes[node].states for node in nodes))

    def row_name(self, node: int, row: int) -> str:
        """A row of a CPT as a message names it."""
        parents = self.parents[node]
        states = next(itertools.islice(self.configurations(parents), row, None))
        given = ", ".join(f"{self.names[parent]}={state}" for parent, state in zip(parents, states, strict=True))
        given = given if len(given) <= _MOST_GIVEN_SHOWN else given[:_MOST_GIVEN_SHOWN] + "…"
        return f"Row {row + 1} of the CPT of {quoted(self.names[node])}" + (f" ({given})" if given else "")

    def _parents_of(self, node: Node) -> tuple[int, ...]:
        try:
            return tuple(map(self._index.exact.__getitem__, node.parents))
        except KeyError as error:
            parent = quoted(error.args[0])
            raise UnknownVariable(f"{quoted(node.name)} has the parent {parent}, which is not a node.") from None

    def _sort(self) -> tuple[int, ...]:
        """Parents first, and otherwise in the order the nodes were given."""
        waiting = [len(parents) for parents in self.parents]
        ready = [node for node, count in enumerate(waiting) if not count]
        order = []
        while ready:
            order.append(heapq.heappop(ready))
            for child in self.children[order[-1]]:
                waiting[child] -= 1
                if not waiting[child]:
                    heapq.heappush(ready, child)
        if len(order) < len(self.nodes):
            raise self._cycle_among(waiting)
        return tuple(order)

    def _cycle_among(self, waiting: list[int]) -> Cycle:
        # Every unsorted node has an unsorted parent, so following parents must lead to a cycle.
        node = next(node for node, count in enumerate(waiting) if count)
        step_of: dict[int, int] = {}
        while node not in step_of:
            step_of[node] = len(step_of)
            node = next(parent for parent in self.parents[node] if waiting[parent])
        names = [self.names[member] for member in [node, *reversed(list(step_of)[step_of[node] :])]]
        cycle = " → ".join(names if len(names) <= 50 else [*names[:48], "…", names[-1]])
        return Cycle(f"The edges form a cycle: {cycle}. Remove or reverse one of them.", node=names[0])

    def _normalised(self) -> tuple[Array | None, ...]:
        """CPTs of one width are stacked and done together, since most take less time than a call of numpy does."""
        by_width: dict[int, dict[int, Array]] = {}
        for index, node in enumerate(self.nodes):
            if node.cpt is not None:
                self._check_shape(index, node.cpt)
                by_width.setdefault(len(node.states), {})[index] = node.cpt
        tables: list[Array | None] = [None] * len(self.nodes)
        faults = []
        for cpts in by_width.values():
            stack = np.concatenate(list(cpts.values()), dtype=np.float64)
            with np.errstate(all="ignore"):
                sums = stack.sum(axis=1)
                # Written so that NaN fails.
                sound = np.abs(sums - 1) <= ROW_TOLERANCE + _ROUNDING_SLACK
                if not stack.min() >= 0:
                    sound &= stack.min(axis=1) >= 0
                stack /= sums[:, None]
            stack.flags.writeable = False
            start, first_fault = 0, len(stack) if sound.all() else int(sound.argmin())
            for index, cpt in cpts.items():
                if 0 <= first_fault - start < len(cpt):
                    faults.append((index, cpt, first_fault - start))
                tables[index] = stack[start : start + len(cpt)]
                start += len(cpt)
        if faults:
            raise self._bad_row(*min(faults))
        return tuple(tables)

    def _check_shape(self, index: int, cpt: Array) -> None:
        node = self.nodes[index]
        rows = math.prod(map(self.sizes.__getitem__, self.parents[index]))
        if cpt.shape != (rows, len(node.states)):
            needed = f"{rows:,}" if rows < 10**18 else "more than 10^18"
            raise InvalidCpt(
                f"The CPT of {quoted(node.name)} needs {needed} rows of {len(node.states)} numbers,"
                f" but its shape is {' × '.join(map(str, cpt.shape))}.",
                node=node.name,
            )

    def _bad_row(self, index: int, cpt: Array, row: int) -> InvalidCpt:
        numbers = cpt[row].tolist()
        stray = next((number for number in numbers if not 0 <= number < math.inf), None)
        if stray is None:
            fault = f"sums to {sum(numbers):.10g}; it must be within {ROW_TOLERANCE} of 1"
        else:
            fault = f"holds {stray}, which is not a probability"
        return InvalidCpt(f"{self.row_name(index, row)} {fault}.", node=self.names[index], row=row)


def _check_names(nodes: Sequence[Node]) -> None:
    if not nodes:
        raise InvalidRequest("A network needs at least one node.")
    _check_distinct([node.name for node in nodes], "The network has the node")
    # Most nodes have the same states as some other.
    sound_states = set()
    for node in nodes:
        check_name(node.name, "A node's name")
        if node.label:
            check_name(node.label, f"The label of {quoted(node.name)}")
        if (states := tuple(node.states)) not in sound_states:
            _check_states(states, quoted(node.name))
            sound_states.add(states)
        if len(set(node.parents)) < len(node.parents):
            _check_distinct(node.parents, f"{quoted(node.name)} has the parent")
        if node.position is not None and not all(abs(coordinate) <= 1e9 for coordinate in node.position):
            raise InvalidRequest(f"The position of {quoted(node.name)} must be two numbers between -10^9 and 10^9.")


def _check_states(states: Sequence[str], owner: str) -> None:
    if not states:
        raise InvalidRequest(f"{owner} needs at least one state.")
    what = f"A state of {owner}"
    for state in states:
        check_name(state, what)
    _check_distinct(states, f"{owner} has the state")


def _check_distinct(names: Sequence[str], place: str) -> None:
    if len(set(names)) < len(names):
        raise InvalidRequest(f"{place} {quoted(Counter(names).most_common(1)[0][0])} more than once.")


def _children(parents: Sequence[Sequence[int]]) -> tuple[tuple[int, ...], ...]:
    children: list[list[int]] = [[] for _ in parents]
    for child, its_parents in enumerate(parents):
        for parent in its_parents:
            children[parent].append(child)
    return tuple(map(tuple, children))
