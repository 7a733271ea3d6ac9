"""`independencies`: I(G) or I(p), as statements about pairs of nodes."""

import itertools
import math
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.dseparation import separated_pairs
from bayeshall.bayes.graph import Edge, Statement, cell_count
from bayeshall.bayes.independence import largest_deviation, price_of_test
from bayeshall.bayes.inference import plan_marginal
from bayeshall.bayes.linked_dependence import Links
from bayeshall.bayes.network import Array, Network
from bayeshall.bayes.precise_cpts import PreciseNetwork
from bayeshall.bayes.weak_dependence import CloseLook, is_clear
from bayeshall.collector import collector_paused
from bayeshall.display.blocks import Block, Rows, Table, Verdict, counted
from bayeshall.limits import Limits, Price
from bayeshall.queries.answer import Answer, Json
from bayeshall.queries.fields import IndependenceStatement, named, statement_text
from bayeshall.queries.inputs import Tolerance, choice, number
from bayeshall.queries.kind import Priced, Terms, kind
from bayeshall.queries.pricing import (
    PUNCTUATION,
    affordable,
    charge,
    most_characters,
    name_characters,
    price_of_result,
    price_of_walks,
)

_ADVICE = "Lower `max_given`, or ask about one statement with `independence`."
_STATEMENT_CHARACTERS = 50
_COST_OF_CANDIDATE, _BITS_A_UNIT = 50, 100
# Checking, sorting and sending it.
_COST_OF_STATEMENT = 3_000
_COST_OF_PLANNING = 50_000

# x, y and what is given.
Triple = tuple[int, int, tuple[int, ...]]


class PairStatement(IndependenceStatement):
    """One node on each side, the earlier as x."""

    d_separated: bool = Field(description="False for a statement that holds in the numbers but not in the graph.")


class Independencies(Answer):
    statements: list[PairStatement] = Field(description="Ordered by x, then y, then the size of what is given.")
    max_given: int = Field(description="As asked.")
    faithful: bool | None = Field(description="For `distribution`: whether all of them are d-separations.")

    listed = "statements"

    def show(self) -> Iterator[Block]:
        statements, given = self.result["statements"], f"with up to {self.max_given} given"
        if self.faithful is None:
            yield f"{counted(len(statements), 'statement')}, {given}."
        else:
            yield Verdict(f"{'Faithful' if self.faithful else 'Not faithful'}, {given}.", self.faithful)
        if statements:
            reasons = {True: "d-separation", False: "the numbers alone"}
            rows = Rows(statements, lambda one: (statement_text(one), reasons[one["d_separated"]]))
            yield Table(["statement", "holds by"], rows)


_SOURCES = choice(graph="The graph, I(G)", distribution="The numbers, I(p)")


@kind("All independencies")
def independencies(
    terms: Terms,
    source: Annotated[Literal["graph", "distribution"], _SOURCES, "From", "d-separation, or the numbers."] = "graph",
    max_given: Annotated[int, number(int, 0, 2**31 - 1), "Given at most", "The most nodes to condition on."] = 1,
    *,
    tolerance: Tolerance = None,
) -> Priced[Independencies]:
    """Every independence between two nodes given a few others."""
    network, limits = terms.network, terms.limits
    most = min(max_given, len(network) - 2)
    price = affordable(_price_of_graph(network, most, limits), limits, _ADVICE)
    numeric = source == "distribution"
    if numeric:
        price = _price_with_tests(network, most, limits, price)

    def run() -> Json:
        found = _Found(network, limits)
        for given in _subsets(len(network), 0, most):
            found.add(separated_pairs(network, given), given)
        unfaithful = set()
        if numeric:
            separated = {(*pair, given) for pair, givens in found.givens.items() for given in givens}
            for x, y, given in _numeric_only(network, most, limits, separated, tolerance):
                found.add([(x, y)], given)
                unfaithful.add((x, y, given))
            for givens in found.givens.values():
                givens.sort(key=lambda given: (len(given), given))
        charge(_COST_OF_STATEMENT * found.count, limits, _ADVICE)
        names, spelt = network.names, cache(partial(named, network))
        with collector_paused():
            statements = [
                {
                    "x": [names[x]],
                    "y": [names[y]],
                    "given": [*spelt(given)],
                    "d_separated": not unfaithful or (x, y, given) not in unfaithful,
                }
                for x, y in sorted(found.givens)
                for given in found.givens[x, y]
            ]
        return {"statements": statements, "max_given": max_given, "faithful": not unfaithful if numeric else None}

    return Priced(price, run)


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
    # How many will hold is not known yet. The memory is that of the largest result, and the run pays for those found.
    rows = min(candidates, limits.max_result_rows)
    width = _STATEMENT_CHARACTERS + (most + 2) * (max(map(len, network.names)) + PUNCTUATION)
    result = price_of_result(limits, rows, min(rows * width, most_characters(limits)), _ADVICE)
    walks = price_of_walks(network, (2 + most) * _subset_count(count, most))
    # Each node has a bit for every other.
    each = _COST_OF_CANDIDATE + count // _BITS_A_UNIT
    return walks + Price(each * candidates, result.peak_bytes + count**2 // 3)


class _Found:
    """The statements that hold: for each pair, the sets that may be given. Too many are refused as they come."""

    def __init__(self, network: Network, limits: Limits) -> None:
        self._network, self._limits = network, limits
        self.givens: defaultdict[Edge, list[tuple[int, ...]]] = defaultdict(list)
        self.count = self._characters = 0

    def add(self, pairs: Iterable[Edge], given: tuple[int, ...]) -> None:
        network, limits = self._network, self._limits
        pairs = list(itertools.islice(pairs, int(min(limits.max_result_rows + 1 - self.count, sys.maxsize))))
        self.count += len(pairs)
        self._characters += len(pairs) * (_STATEMENT_CHARACTERS + name_characters(network, given))
        self._characters += name_characters(network, itertools.chain.from_iterable(pairs))
        price_of_result(limits, self.count, self._characters, f"Counting stopped there. {_ADVICE}")
        for pair in pairs:
            self.givens[pair].append(given)


def _price_with_tests(network: Network, most: int, limits: Limits, price: Price) -> Price:
    count = len(network)
    # What does not depend on the tables' sizes is counted first, so that a hopeless query is refused at once.
    marginals = _subset_count(count, most + 2) - count - 1
    overhead = price_of_test(0).cost
    price += Price(_COST_OF_PLANNING * marginals + overhead * _candidate_count(count, most))
    price += price_of_walks(network, 4 * marginals)
    for nodes in _subsets(count, 2, most + 2):
        test = price_of_test(cell_count(network.sizes[node] for node in nodes))
        price += Price(math.comb(len(nodes), 2) * (test.cost - overhead), test.peak_bytes)
        limits.require_price(price, _ADVICE)
        # The plan is made again when it runs: thousands of plans would take more memory than their tables.
        price += plan_marginal(network, nodes, Conditions(), limits).price
    return affordable(price, limits, _ADVICE)


def _numeric_only(
    network: Network, most: int, limits: Limits, separated: set[Triple], tolerance: float | None
) -> Iterator[Triple]:
    """One marginal for each set of nodes serves the tests of all its pairs, each given the rest of the set."""
    precise = PreciseNetwork(network, Conditions(), limits)
    links = Links(precise)
    for nodes in _subsets(len(network), 2, most + 2):
        sizes = [network.sizes[node] for node in nodes]
        log_table = _log_marginal(network, nodes, limits).reshape(sizes)
        for x, y in itertools.combinations(range(len(nodes)), 2):
            rest = [axis for axis in range(len(nodes)) if axis not in (x, y)]
            triple = (nodes[x], nodes[y], tuple(nodes[axis] for axis in rest))
            if triple not in separated:
                table = log_table.transpose(x, y, *rest)
                deviation = largest_deviation(table, [sizes[x]], [sizes[y]], list(table.shape[2:]))
                if tolerance is not None:
                    dependent = deviation.size > tolerance
                else:
                    look = CloseLook(precise, Statement([nodes[x]], [nodes[y]], triple[2]), table)
                    dependent = is_clear(network, deviation, table) or links.prove_dependent(*triple) or look.dependent
                if not dependent:
                    yield triple


def _log_marginal(network: Network, nodes: tuple[int, ...], limits: Limits) -> Array:
    posterior = plan_marginal(network, nodes, Conditions(), limits).run()
    if network.derived(_can_underflow):
        return posterior.log_table
    # Here a 0 is a true 0, which spares `log_table` making sure of it in slow arithmetic.
    with np.errstate(divide="ignore"):
        return np.log(posterior.table)


def _can_underflow(network: Network) -> bool:
    """Whether a possible state of the whole network may be too improbable for a float."""
    tables = map(network.conditional, range(len(network)))
    return sum(math.log10(table[table > 0].min()) for table in tables) < -280
