"""`independencies`: I(G) or I(p), as statements about pairs of nodes."""

import itertools
import math
from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.dseparation import d_connected
from bayeshall.bayes.graph import cell_count
from bayeshall.bayes.independence import DEFAULT_TOLERANCE, largest_deviation, price_of_test
from bayeshall.bayes.inference import plan_marginal
from bayeshall.bayes.network import Network
from bayeshall.limits import Limits, Price
from bayeshall.queries.fields import IndependenceStatement, Tolerance, named
from bayeshall.queries.kind import Json, Kind, Prepared, Query, Result, Setting
from bayeshall.queries.pricing import (
    PUNCTUATION,
    affordable,
    most_characters,
    name_characters,
    price_of_result,
    price_of_walks,
)

_ADVICE = "Lower `max_given`, or ask about one statement with `independence`."
_STATEMENT_CHARACTERS = 50
_COST_OF_CANDIDATE = 200
_COST_OF_PLANNING = 150_000
_BYTES_OF_PLANNING_STEP = 1_000

# x, y and what is given.
Triple = tuple[int, int, tuple[int, ...]]


class IndependenciesQuery(Query):
    """Every independence between two nodes given a few others."""

    kind: Literal["independencies"]
    source: Literal["graph", "distribution"] = Field("graph", description="d-separation, or the network's numbers.")
    max_given: int = Field(1, ge=0, le=2**31 - 1, description="The most nodes to condition on.")
    tolerance: Tolerance = DEFAULT_TOLERANCE


class PairStatement(IndependenceStatement):
    """One node on each side, the earlier as x."""

    d_separated: bool = Field(description="False for a statement that holds in the numbers but not in the graph.")


class IndependenciesResult(Result):
    statements: list[PairStatement] = Field(description="Ordered by x, then y, then the size of what is given.")
    max_given: int = Field(description="As asked.")
    faithful: bool | None = Field(description="For `distribution`: whether all of them are d-separations.")


def _prepare(query: IndependenciesQuery, setting: Setting) -> Prepared:
    network, limits = setting.network, setting.limits
    most = min(query.max_given, len(network) - 2)
    price = affordable(_price_of_graph(network, most, limits), limits, _ADVICE)
    tests = _NumericTests(network, most, limits, price) if query.source == "distribution" else None

    def run() -> Json:
        found = dict.fromkeys(_within_limits(network, _d_separations(network, most), limits), True)
        if tests is not None:
            both = itertools.chain(list(found), tests.passed(found, query.tolerance))
            found = {triple: triple in found for triple in _within_limits(network, both, limits)}
        return {
            "statements": [
                {
                    "x": named(network, [x]),
                    "y": named(network, [y]),
                    "given": named(network, given),
                    "d_separated": found[x, y, given],
                }
                for x, y, given in sorted(found, key=lambda triple: (triple[:2], len(triple[2]), triple[2]))
            ],
            "max_given": query.max_given,
            "faithful": None if tests is None else all(found.values()),
        }

    return Prepared(price if tests is None else tests.price, run)


def _subsets(count: int, least: int, most: int) -> Iterator[tuple[int, ...]]:
    for size in range(least, most + 1):
        yield from itertools.combinations(range(count), size)


def _subset_count(count: int, most: int) -> int:
    # The subsets of up to 64 nodes are either all of them or past any limit.
    return sum(math.comb(count, size) for size in range(min(most, 64) + 1))


def _candidate_count(count: int, most: int) -> int:
    return math.comb(count, 2) * _subset_count(count - 2, most)


def _price_of_graph(network: Network, most: int, limits: Limits) -> Price:
    count = len(network)
    candidates = _candidate_count(count, most)
    # How many will hold is not known yet. The price is for the largest result that could be sent.
    rows = min(candidates, limits.max_result_rows)
    width = _STATEMENT_CHARACTERS + (most + 2) * (max(map(len, network.names)) + PUNCTUATION)
    result = price_of_result(limits, rows, min(rows * width, most_characters(limits)), _ADVICE)
    walks = price_of_walks(network, count * _subset_count(count - 1, most))
    return walks + Price(_COST_OF_CANDIDATE * candidates) + result + result


def _d_separations(network: Network, most: int) -> Iterator[Triple]:
    for given in _subsets(len(network), 0, most):
        observed = set(given)
        rest = [node for node in range(len(network)) if node not in observed]
        for position, x in enumerate(rest[:-1]):
            connected = d_connected(network, [x], observed)
            yield from ((x, y, given) for y in rest[position + 1 :] if y not in connected)


def _within_limits(network: Network, triples: Iterator[Triple], limits: Limits) -> Iterator[Triple]:
    characters = 0
    for rows, (x, y, given) in enumerate(triples, start=1):
        characters += _STATEMENT_CHARACTERS + name_characters(network, (x, y, *given))
        if rows > limits.max_result_rows or characters > most_characters(limits):
            price_of_result(limits, rows, characters, f"Counting stopped there. {_ADVICE}")
        yield x, y, given


class _NumericTests:
    """One marginal for each set of nodes serves the tests of all its pairs, each given the rest of the set."""

    def __init__(self, network: Network, most: int, limits: Limits, spent: Price) -> None:
        count = len(network)
        for node in range(count):
            network.conditional(node)
        sets = _subset_count(count, most + 2) - count - 1
        planning = Price(_COST_OF_PLANNING * sets) + price_of_walks(network, 10 * sets)
        self.price = affordable(
            spent + planning + Price(price_of_test(0).cost * _candidate_count(count, most)), limits, _ADVICE
        )
        self._network, self._limits, self._largest = network, limits, most + 2
        # Plans are made again when they run, since thousands of them would take more memory than the tables.
        for nodes in _subsets(count, 2, self._largest):
            test = price_of_test(cell_count(network.sizes[node] for node in nodes))
            cells_cost = math.comb(len(nodes), 2) * (test.cost - price_of_test(0).cost)
            self.price = affordable(self.price + Price(cells_cost, test.peak_bytes), limits, _ADVICE)
            self.price = affordable(
                self.price + plan_marginal(network, nodes, Conditions(), limits).price, limits, _ADVICE
            )

    def passed(self, known: dict[Triple, bool], tolerance: float) -> Iterator[Triple]:
        """The statements outside `known` that hold."""
        for nodes in _subsets(len(self._network), 2, self._largest):
            sizes = [self._network.sizes[node] for node in nodes]
            log_table = plan_marginal(self._network, nodes, Conditions(), self._limits).run().log_table.reshape(sizes)
            for pair in itertools.combinations(range(len(nodes)), 2):
                rest = [axis for axis in range(len(nodes)) if axis not in pair]
                triple = (nodes[pair[0]], nodes[pair[1]], tuple(nodes[axis] for axis in rest))
                if triple not in known:
                    x_size, y_size, *z_sizes = (sizes[axis] for axis in (*pair, *rest))
                    if (
                        largest_deviation(log_table.transpose(*pair, *rest), [x_size], [y_size], z_sizes).size
                        <= tolerance
                    ):
                        yield triple


KIND = Kind(IndependenciesQuery, IndependenciesResult, _prepare)
