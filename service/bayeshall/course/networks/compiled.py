"""Networks built in memory from their rows."""

import sys

from bayeshall.bayes import inference
from bayeshall.bayes.network import Network
from bayeshall.course.cache import Cache
from bayeshall.errors import Conflict
from bayeshall.limits import DEFAULT_LIMITS, Limits
from bayeshall.store import contents
from bayeshall.store.database import Database
from bayeshall.store.networks import Version

# What was once stored must open, even if the limits have been lowered since.
_NO_LIMITS = Limits(max_nodes=sys.maxsize, max_edges=sys.maxsize, max_cpt_entries=sys.maxsize)
# Up to 8 ms for each part, once. A worker allows a question less, so without this every one might leave it.
_PRIVATE_PREPARATION = Limits(max_query_cost=16 * 8_000_000)


class CompiledNetworks:
    def __init__(self, database: Database, cache: Cache) -> None:
        self._database, self._cache = database, cache

    def get(self, version: Version) -> Network:
        return self._cache.get(version.id, self._prepared, version)

    def _prepared(self, version: Version) -> tuple[Network, int]:
        network = self._build(version)
        inference.prepare(network, DEFAULT_LIMITS if version.visibility == "course" else _PRIVATE_PREPARATION)
        return network, _estimated_bytes(network)

    def _build(self, version: Version) -> Network:
        try:
            nodes = contents.read_nodes(self._database, version.id)
            if contents.content_hash(nodes, version.description) == version.content_hash:
                return Network(nodes, version.name, version.description, _NO_LIMITS)
        except (TypeError, ValueError):
            pass
        raise Conflict(
            f"Version {version.number} of this network was altered in the database, so it is not used."
            " Ask staff to run `bayeshall audit verify`."
        )


def _estimated_bytes(network: Network) -> int:
    """With room for what the engine prepares."""
    states = sum(len(state) + 200 for node in network.nodes for state in node.states)
    # A small network's junction trees may have larger tables for each node.
    trees = 8_000 * len(network) + min(20_000 * len(network), 2**20)
    return trees + 200 * network.edge_count + 40 * network.entry_count + states
