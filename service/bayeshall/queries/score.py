"""`score`: how well a network's CPTs, or its graph alone, explain a data set."""

import math
from collections.abc import Iterator
from typing import Annotated

import numpy as np
from pydantic import Field

from bayeshall.bayes.graph import free_parameters
from bayeshall.bayes.inference import plan_rows
from bayeshall.bayes.learning import cells, scores
from bayeshall.bayes.learning.counts import joint_states
from bayeshall.bayes.learning.data import Data
from bayeshall.bayes.learning.fitting import USUAL_ITERATIONS, Fitting, Method
from bayeshall.bayes.learning.matching import Observations, match
from bayeshall.bayes.network import Array
from bayeshall.display.blocks import Block, Figure, Note, Table, counted, some_of
from bayeshall.errors import InvalidRequest, listed, quoted
from bayeshall.limits import Limits, Price
from bayeshall.queries.answer import Answer, Json
from bayeshall.queries.fields import named
from bayeshall.queries.inputs import Dataset, choice, number
from bayeshall.queries.kind import Priced, Terms, kind
from bayeshall.queries.matched import HIDDEN, UNUSED_COLUMNS, about_unmatched, unmatched
from bayeshall.queries.pricing import NUMBER, affordable, charge, name_characters, price_of_result, price_of_walks

LEAST_SAMPLE_SIZE, MOST_SAMPLE_SIZE = 1e-6, 1e6

_ADVICE = "Use fewer rows, or a smaller network."
_MOST_ROWS_LISTED = 10
_COST_OF_NODE, _COST_OF_ENTRY = 15_000, 15


class Scored(Answer):
    score: float | None = Field(description="Higher is better. Null stands for −∞: some row has probability 0.")
    by_node: dict[str, float | None] | None = Field(
        description="Each node's part of it. Null if values are missing, since it then has no such parts."
    )
    rows: int = Field(description="Of the data. All of them are used.")
    impossible: int = Field(description="The rows that have probability 0 under the network's CPTs.")
    first_impossible: list[int] = Field(description=f"The numbers of the first {_MOST_ROWS_LISTED} of those.")
    converged: bool = Field(description="False if EM was needed, and stopped before it had converged.")
    hidden: list[str] = HIDDEN
    unused_columns: list[str] = UNUSED_COLUMNS

    def __float__(self) -> float:
        return -math.inf if self.score is None else self.score

    def table(self) -> Table:
        return Table(["node", "score"], list(self.by_node.items()) if self.by_node else [(None, self.score)])

    def show(self) -> Iterator[Block]:
        title = scores.TITLES[self.question.get("score", "bic")]
        yield Figure(f"{title} on {counted(self.rows, 'row')}:", _written(self.score))
        if self.impossible:
            first = some_of(map(str, self.first_impossible)) + ", …" * (self.impossible > len(self.first_impossible))
            yield (
                f"The network gives probability 0 to {counted(self.impossible, 'row')} ({first})."
                " Fitting with a pseudocount leaves no zeros."
            )
        if self.by_node:
            yield Table(["Node", title], [[node, _written(part)] for node, part in self.by_node.items()])
        else:
            yield Note("Missing values are summed out, so the score has no part for each node.")
        if not self.converged:
            yield Note("EM stopped before it had converged, so the score may be too low.")
        yield from map(Note, about_unmatched(self.hidden, self.unused_columns))


def _written(score: float | None) -> str:
    return "−∞" if score is None else f"{score:,.4f}" if score > -1e15 else f"{score:.6e}"


@kind("Score on data")
def score(
    terms: Terms,
    dataset: Dataset,
    score: Annotated[
        str, choice(**scores.TITLES), "Score", "The log-likelihood is of the CPTs. The others are of the graph alone."
    ] = "bic",
    *,
    equivalent_sample_size: Annotated[
        float,
        number(float, LEAST_SAMPLE_SIZE, MOST_SAMPLE_SIZE),
        "Equivalent sample size",
        "The weight of BDeu's prior.",
    ] = 1,
) -> Priced[Scored]:
    """How well the network explains a data set, in natural logarithms. Higher is better."""
    limits, observations = terms.limits, match(terms.network, dataset, terms.limits)
    network, nodes = observations.network, range(len(terms.network))
    result = price_of_result(limits, len(nodes), name_characters(network, nodes) + NUMBER * len(nodes), _ADVICE)
    gapped = sorted(observations.gapped)
    measure = scores.Score(score, len(dataset), equivalent_sample_size)
    if score == "log_likelihood":
        work = _summed_out(observations, dataset, limits) if gapped else _of_cpts(observations, dataset)
    elif not gapped:
        work = _of_graph(observations, measure)
    elif score not in scores.BAYESIAN:
        work = _of_graph_by_em(observations, measure, limits)
    else:
        raise InvalidRequest(
            f"{scores.TITLES[score]} needs every value, and the data lacks some or all for"
            f" {listed(named(network, gapped))}. The scores 'bic', 'aic' and 'log_likelihood' sum missing values out."
        )
    price = affordable(price_of_walks(network, 4) + work.price + result, limits, _ADVICE)
    usual = {"rows": len(dataset), "impossible": 0, "first_impossible": [], "converged": True}
    return Priced(price, lambda: {"score": None, "by_node": None} | usual | work.run() | unmatched(observations))


def _of_families(observations: Observations, measure: scores.Score) -> list[float]:
    network = observations.network
    columns = list(map(cells.Variable, observations.codes, network.sizes))
    return [
        measure.of_family(columns[node], [columns[parent] for parent in parents])
        for node, parents in enumerate(network.parents)
    ]


def _of_graph(observations: Observations, measure: scores.Score) -> Priced[Scored]:
    network = observations.network
    for node, parents in enumerate(network.parents):
        sizes = (network.sizes[member] for member in (*parents, node))
        cells.require_countable(sizes, f"The CPT of {quoted(network.names[node])}")
    return Priced(
        _price_of_families(observations), lambda: _in_parts(observations, _of_families(observations, measure))
    )


def _of_cpts(observations: Observations, data: Data) -> Priced[Scored]:
    network = observations.network
    cpts = [network.conditional(node) for node in range(len(network))]

    @np.errstate(divide="ignore")
    def run() -> Json:
        parts, by_row = [], np.zeros(len(data))
        for node, cpt in enumerate(cpts):
            family = (*network.parents[node], node)
            entries = joint_states([observations.codes[at] for at in family], [network.sizes[at] for at in family])
            logs = np.log(cpt).take(entries, mode="clip")
            parts.append(float(np.add.reduce(logs)))
            if parts[-1] == -math.inf:
                by_row += logs
        return _in_parts(observations, parts) | _impossible(by_row, data)

    return Priced(_price_of_families(observations) + Price(_COST_OF_ENTRY * network.entry_count), run)


def _summed_out(observations: Observations, data: Data, limits: Limits) -> Priced[Scored]:
    plan = plan_rows(observations.network, observations.codes, limits)

    def run() -> Json:
        by_row = plan.run().log_likelihoods
        return {"score": _finite(float(by_row.sum()))} | _impossible(by_row, data)

    return Priced(plan.price + Price(plan.planning), run)


def _of_graph_by_em(observations: Observations, measure: scores.Score, limits: Limits) -> Priced[Scored]:
    """The definition is the same: the log-likelihood of the best CPTs, less the penalty. But EM must find them."""
    network, fitting, paid = observations.network, Fitting(observations, Method(), limits), USUAL_ITERATIONS

    def pay(iterations: float) -> None:
        nonlocal paid
        if iterations > paid:
            charge(fitting.iteration.cost, limits, f"EM needs many iterations on this data. {_ADVICE}")
            paid += 1

    def run() -> Json:
        fitted, parameters = fitting.run(pay), sum(free_parameters(network, node) for node in range(len(network)))
        return {"score": fitted.log_likelihoods[-1] - measure.penalty * parameters, "converged": fitted.converged}

    return Priced(fitting.price(paid), run)


def _price_of_families(observations: Observations) -> Price:
    network, rows = observations.network, len(observations)
    families = ([network.sizes[at] for at in (*parents, node)] for node, parents in enumerate(network.parents))
    cost = sum(_COST_OF_NODE + cells.cost_of_counting(sizes, rows) for sizes in families)
    return Price(cost, cells.BYTES_OF_ROW * rows)


def _in_parts(observations: Observations, parts: list[float]) -> Json:
    by_node = dict(zip(observations.network.names, map(_finite, parts), strict=True))
    return {"score": _finite(math.fsum(parts)), "by_node": by_node}


def _impossible(log_likelihoods: Array, data: Data) -> Json:
    rows = np.flatnonzero(log_likelihoods == -np.inf)
    return {"impossible": len(rows), "first_impossible": [*map(data.row_number, rows[:_MOST_ROWS_LISTED].tolist())]}


def _finite(score: float) -> float | None:
    return None if score == -math.inf else score
