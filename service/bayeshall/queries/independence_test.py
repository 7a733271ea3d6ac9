"""`independence_test`: the lectures' question, X ⊥ Y | Z, put to data."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from bayeshall.bayes.learning import cells
from bayeshall.bayes.learning.g_test import g_test
from bayeshall.bayes.learning.matching import match
from bayeshall.display.blocks import Block, Figure, Note, Table, counted, probability
from bayeshall.errors import InvalidRequest, UnknownVariable, listed
from bayeshall.limits import Price
from bayeshall.queries.answer import Answer, Json
from bayeshall.queries.fields import named, node_set, require_disjoint
from bayeshall.queries.inputs import NODES, Dataset, Names, X, Y
from bayeshall.queries.kind import Priced, Terms, kind
from bayeshall.queries.pricing import affordable, price_of_walks

_ADVICE = "Name fewer nodes, or use fewer rows."
# The usual rule of thumb for the χ² approximation.
_LEAST_ROWS_PER_DEGREE = 5
# The statistic needs the counts of the whole table, and its margins cost as much again.
_TABLES = 2


class IndependenceTest(Answer):
    statistic: float = Field(description="G: 2N times the conditional mutual information of the N rows.")
    degrees_of_freedom: int = Field(description="(|X| − 1)(|Y| − 1)|Z|, counting every joint state of each.")
    p_value: float = Field(description="The chance of so large a G if the independence holds.")
    rows: int = Field(description="The rows tested: those with a value for every node named.")
    rows_left_out: int = Field(description="The rows that lack one of those values.")

    def show(self) -> Iterator[Block]:
        yield Figure("The p-value is", probability(self.p_value) if self.p_value else "below 1e-300")
        yield Table(
            (),
            [
                ["G", f"{self.statistic:,.4f}"],
                ["Degrees of freedom", f"{self.degrees_of_freedom:,}"],
                ["Rows", f"{self.rows:,}"],
            ],
        )
        if self.rows_left_out:
            yield f"Left out, for lack of one of these values: {counted(self.rows_left_out, 'row')}."
        if self.rows < _LEAST_ROWS_PER_DEGREE * self.degrees_of_freedom:
            yield f"With under {_LEAST_ROWS_PER_DEGREE} rows for each degree of freedom, the p-value is unreliable."
        yield Note("A small p-value is evidence of dependence. A large one does not prove independence.")


@kind("Test an independence on data")
def independence_test(
    terms: Terms,
    dataset: Dataset,
    x: X,
    y: Y,
    given: Annotated[Names | None, NODES, "Given", "The nodes to condition on."] = None,
) -> Priced[IndependenceTest]:
    """The G test of X ⊥ Y | Z on a data set. The network gives only the nodes and their states."""
    network, limits, rows = terms.network, terms.limits, len(dataset)
    sides = [node_set(network, side or ()) for side in (x, y, given)]
    require_disjoint(network, sides[0], sides[1])
    if both := (sides[0] | sides[1]) & sides[2]:
        raise InvalidRequest(f"{listed(named(network, sorted(both)))} is both tested and given. Take it out of one.")
    nodes = sorted(set().union(*sides))
    observations = match(network, dataset, limits, only=nodes)
    if lacking := sorted(set(nodes).intersection(observations.hidden)):
        raise UnknownVariable(f"The data has no column for {listed(named(network, lacking))}.")
    sizes = observations.network.sizes
    cells.require_countable((sizes[node] for node in nodes), "A table over these nodes")
    counting = Price(_TABLES * cells.cost_of_counting([sizes[node] for node in nodes], rows), cells.BYTES_OF_ROW * rows)

    def run() -> Json:
        test = g_test(*([cells.Variable(observations.codes[at], sizes[at]) for at in sorted(side)] for side in sides))
        if not test.rows:
            raise InvalidRequest(f"No row of the data has a value for all of {listed(named(network, nodes))}.")
        return test._asdict() | {"rows_left_out": rows - test.rows}

    return Priced(affordable(price_of_walks(network, 4) + counting, limits, _ADVICE), run)
