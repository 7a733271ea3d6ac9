"""How a data set meets a network: columns match nodes by name, and values match states by name.

Each row then becomes evidence: for every node, a state or `MISSING`. A node that has no column is *hidden*, which is
to be missing in every row. Names match as they do in a query, so letter case is forgiven and 2.0 is the state 2.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from bayeshall.bayes.learning.data import MISSING, Codes, Column, Data, all_missing, has_gaps
from bayeshall.bayes.names import NameIndex
from bayeshall.bayes.network import DEFAULT_STATES, Network
from bayeshall.errors import InvalidRequest, UnknownState, UnknownVariable, listed, quoted
from bayeshall.limits import DEFAULT_LIMITS, Limits

# What the editor gives a new node.
_DRAWN_STATES = ("yes", "no")


@dataclass(frozen=True, eq=False)
class Observations:
    """`codes[node][row]` is a state of `network`'s node, or `MISSING`."""

    network: Network
    codes: tuple[Codes, ...]
    hidden: tuple[int, ...] = ()
    unused_columns: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.codes[0])

    @cached_property
    def gapped(self) -> frozenset[int]:
        """The nodes that some row has no value for."""
        hidden = set(self.hidden)
        return frozenset(node for node, codes in enumerate(self.codes) if node in hidden or has_gaps(codes))

    def take(self, rows: NDArray[np.intp]) -> "Observations":
        hidden, absent = set(self.hidden), all_missing(len(rows))
        return replace(self, codes=tuple(absent if at in hidden else its[rows] for at, its in enumerate(self.codes)))

    def hiding(self, node: int) -> "Observations":
        codes = (*self.codes[:node], all_missing(len(self)), *self.codes[node + 1 :])
        return replace(self, codes=codes, hidden=tuple(sorted({*self.hidden, node})))


class _Pairing(NamedTuple):
    """All that the names decide. A node's recoding is added when it is first needed."""

    columns: dict[int, Column]
    recodings: dict[int, Codes | None]
    hidden: tuple[int, ...]
    unused_columns: tuple[str, ...]


def match(
    network: Network, data: Data, limits: Limits = DEFAULT_LIMITS, only: Iterable[int] | None = None
) -> Observations:
    """The result's network is `network`, but that each node with no states of its own has its column's values.

    With `only`, the other nodes' columns are checked, and their codes are left out as if missing.
    """
    if (pairing := network.derived(_latest_pairing).get(data)) is None:
        columns = _columns_by_node(network, data)
        if taken := _states_taken(network, columns):
            nodes = (replace(node, states=taken.get(at, node.states)) for at, node in enumerate(network.nodes))
            network = Network(nodes, network.name, network.description, limits)
        latest = network.derived(_latest_pairing)
        latest.clear()
        pairing = latest[data] = _paired(network, columns, data)
    columns, recodings, hidden, unused_columns = pairing
    codes = [all_missing(len(data))] * len(network)
    for node in columns if only is None else filter(columns.__contains__, only):
        if node not in recodings:
            recodings[node] = _recoding(network.nodes[node].states, columns[node], data)
        recoding = recodings[node]
        codes[node] = columns[node].codes if recoding is None else recoding.take(columns[node].codes)
    return Observations(network, tuple(codes), hidden, unused_columns)


def _latest_pairing(network: Network) -> WeakKeyDictionary[Data, _Pairing]:
    """Neither a network nor a data set ever changes, so questions about the same two check the names only once.

    The key is the data set itself, and not its name or its content. It is weak, so no network keeps rows in memory.
    """
    return WeakKeyDictionary()


def _paired(network: Network, columns: dict[int, Column], data: Data) -> _Pairing:
    used = set(columns.values())
    # A value that is no state is refused now, in whichever column it is.
    recodings = {
        node: _recoding(network.nodes[node].states, column, data)
        for node, column in sorted(columns.items())
        if not set(network.nodes[node].states).issuperset(column.values)
    }
    hidden = tuple(node for node in range(len(network)) if node not in columns)
    return _Pairing(columns, recodings, hidden, tuple(column.name for column in data.columns if column not in used))


def _columns_by_node(network: Network, data: Data) -> dict[int, Column]:
    names = NameIndex(network.names)
    exact = {names.exact[column.name]: column for column in data.columns if column.name in names.exact}
    alike: dict[int, Column] = {}
    for column in (column for column in data.columns if column.name not in names.exact):
        node = names.find(column.name)
        if node is not None and node not in exact and alike.setdefault(node, column) is not column:
            raise InvalidRequest(
                f"The columns {listed([alike[node].name, column.name])} both match the node"
                f" {quoted(network.names[node])}. Give one of them exactly that name."
            )
    if not (exact or alike):
        raise UnknownVariable(
            f"No column of the data is named after a node. The columns are {listed(c.name for c in data.columns)},"
            f" and the nodes are {listed(network.names)}. If the file has no header, give its `columns`."
        )
    return exact | alike


def _states_taken(network: Network, columns: dict[int, Column]) -> dict[int, tuple[str, ...]]:
    """A node that was given no states has placeholders. They stay if a CPT counts on them, or if the data use them."""
    bare = {
        node: column.values
        for node, column in columns.items()
        if column.values
        and network.nodes[node].cpt is None
        and all(network.nodes[child].cpt is None for child in network.children[node])
    }
    numbered = {node: values for node, values in bare.items() if network.nodes[node].states == DEFAULT_STATES}
    # If all their values are 0 or 1, the two may have been meant, and a state that no row has must not be lost.
    taken = numbered if set().union(*numbered.values()) - set(DEFAULT_STATES) else {}
    words = NameIndex(_DRAWN_STATES)
    return taken | {
        node: values
        for node, values in bare.items()
        if network.nodes[node].states == _DRAWN_STATES and all(words.find(value) is None for value in values)
    }


def _recoding(states: tuple[str, ...], column: Column, data: Data) -> Codes | None:
    """The state for each code of the column. None if they are the same."""
    if states[: len(column.values)] == column.values:
        return None
    found = list(map(NameIndex(states).find, column.values))
    # `MISSING` reads the last entry of each of these tables.
    is_stray = [state is None for state in found] + [False]
    if any(is_stray) and (rows := np.flatnonzero(np.take(is_stray, column.codes))).size:
        row, value = data.row_number(int(rows[0])), column.values[column.codes[rows[0]]]
        others = f" {len(rows):,} rows of that column hold a value that is no state." if len(rows) > 1 else ""
        raise UnknownState(
            f"Row {row} of the data has {quoted(value)} in the column"
            f" {quoted(column.name)}, which is no state of that node. Its states are {listed(states)}.{others}",
            row=row,
            column=column.name,
        )
    return np.array([state or 0 for state in found] + [MISSING], np.min_scalar_type(-len(states)))
