"""Learning a network from data: what may be asked for, its price, and the report that comes with the network."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from bayeshall.bayes import graph
from bayeshall.bayes.learning import scores
from bayeshall.bayes.learning.counts import count_entries, with_cpts
from bayeshall.bayes.learning.data import MISSING, Data
from bayeshall.bayes.learning.hill_climbing import Rules
from bayeshall.bayes.learning.matching import Observations, match
from bayeshall.bayes.learning.searches import Found, Search, by_hill_climbing, by_pc, by_tree
from bayeshall.bayes.network import Network, Node
from bayeshall.display.blocks import Block, Edge, Graph, Note, Section, Shown, Table, counted, some_of
from bayeshall.errors import InvalidRequest, listed, quoted
from bayeshall.limits import Limits, Price
from bayeshall.queries.answer import Part
from bayeshall.queries.fields import named
from bayeshall.queries.fit import FitOptions, FitReport, affordable_fitting, report_of
from bayeshall.queries.inputs import Text
from bayeshall.queries.score import LEAST_SAMPLE_SIZE, MOST_SAMPLE_SIZE

Method = Literal["hill_climbing", "pc", "chow_liu", "tan"]
ScoreName = Literal["bic", "aic", "k2", "bdeu", "log_likelihood"]
_Edges = list[Annotated[list[Text], Field(min_length=2, max_length=2)]]

METHODS = {
    "hill_climbing": "Hill climbing",
    "pc": "PC-stable",
    "chow_liu": "Chow-Liu",
    "tan": "Tree-augmented naive Bayes",
}

# A search can be watched and cancelled, so it may cost as much as this many queries.
_QUERIES_A_SEARCH = 30
_ADVICE = (
    f"A search may spend {_QUERIES_A_SEARCH} times that setting. Use fewer columns or rows, fewer `restarts`, or a"
    " lower `max_parents` or `max_given`."
)
# Of the progress that is reported. The rest is fitting the CPTs.
_SHARE_OF_SEARCH = 0.9
_LEAST_TABU = 15
_MISSING_VALUES = {
    "hill_climbing": "To compare graphs on all the rows, the search drew them from the graph that it had so far.",
    "pc": "Each test used the rows that have all its values.",
    "chow_liu": "Each pair of columns was weighed on the rows that have both.",
    "tan": "Each pair of columns was weighed on the rows that have both, and the target.",
}


def _option(default: Any, title: str, description: str, *methods: Method, **bounds: Any) -> Any:
    """`x-methods` tells a form which methods take it."""
    return Field(default, title=title, description=description, json_schema_extra={"x-methods": [*methods]}, **bounds)


class LearnOptions(FitOptions):
    """The options of a fit apply to the learned graph's CPTs."""

    method: Method = Field(
        "hill_climbing",
        title="Method",
        description="How the graph is found.",
        json_schema_extra={"x-titles": {**METHODS}},
    )
    score: ScoreName = _option("bic", "Score", "What the search raises.", "hill_climbing")
    equivalent_sample_size: float = _option(
        1,
        "Equivalent sample size",
        "The weight of BDeu's prior.",
        "hill_climbing",
        ge=LEAST_SAMPLE_SIZE,
        le=MOST_SAMPLE_SIZE,
    )
    max_parents: int | None = _option(None, "Most parents", "The most that a node may have.", "hill_climbing", ge=0)
    required: _Edges = _option([], "Required edges", "Each is [from, to].", "hill_climbing")
    forbidden: _Edges = _option([], "Forbidden edges", "Each is [from, to]. Its reverse is allowed.", "hill_climbing")
    tabu: int | None = _option(
        None,
        "Tabu moves",
        "How many may find no better graph. Default: half the columns, and at least 15.",
        "hill_climbing",
        ge=0,
        le=10_000,
    )
    restarts: int = _option(1, "Restarts", "How many more times to climb.", "hill_climbing", ge=0, le=10_000)
    alpha: float = _option(0.05, "Significance level", "A larger p-value removes an edge.", "pc", gt=0, lt=1)
    max_given: int | None = _option(None, "Most given", "The most nodes that a test may condition on.", "pc", ge=0)
    target: Text | None = _option(None, "Target", "The class: a parent of every other node.", "tan")
    root: Text | None = _option(
        None, "Root", "Where the tree's edges start. Default: the first column.", "chow_liu", "tan"
    )
    seed: int = Field(0, ge=0, le=2**64 - 1, description="Of the restarts, and of the draws for missing values.")


class LearnReport(Shown, Part):
    """How a network came from data."""

    method: Method = Field(description="How the graph was found.")
    rows: int = Field(description="Of the data.")
    nodes: list[str] = Field(description="One for each column that has a value.")
    edges: list[tuple[str, str]] = Field(description="Each is [from, to].")
    reversible: list[tuple[str, str]] = Field(description="The edges that some equivalent graph has the other way.")
    score_name: ScoreName = Field(description="The score that was raised, or else `bic`.")
    score: float | None = Field(description="The graph's, on this data. Null if values are missing.")
    tests: int = Field(description="How many independence tests PC made.")
    conflicts: int = Field(description="The triples a – c – b at which PC's graph had to contradict its tests.")
    incomplete_columns: list[str] = Field(description="The columns that have missing values.")
    fit: FitReport = Field(description="How the CPTs were then fitted.")

    def warnings(self) -> Iterator[str]:
        """What someone who reads nothing else should know."""
        if self.incomplete_columns:
            yield f"Values are missing from {some_of(self.incomplete_columns, 5)}. {_MISSING_VALUES[self.method]}"
        if self.conflicts:
            yield f"No DAG agrees with all the tests. This one contradicts them at {counted(self.conflicts, 'triple')}."
        yield from self.fit.warnings()

    def show(self) -> Iterator[Block]:
        found = f"{METHODS[self.method]} found {counted(len(self.edges), 'edge')} in {counted(self.rows, 'row')}"
        found += f", with {counted(self.tests, 'test')}." if self.tests else "."
        yield found if self.score is None else f"{found} {scores.TITLES[self.score_name]}: {self.score:,.4f}."
        yield from map(Note, self.warnings())
        reversible = set(self.reversible)
        edges = [Edge(*edge, True, mark="reversible" if edge in reversible else "") for edge in self.edges]
        caption = " Data cannot tell which way a reversible edge points." if reversible else ""
        yield Graph(f"The learned graph.{caption}", self.nodes, edges)
        yield Section("The CPTs", [block for block in self.fit.show() if not isinstance(block, Note)])

    def blocks(self) -> Iterator[Block]:
        return self.show()

    def table(self) -> Table:
        reversible = set(self.reversible)
        return Table(["from", "to", "reversible"], [[*edge, edge in reversible] for edge in self.edges])


class PricedLearning(NamedTuple):
    """`price` is that of a usual search. How long this one is, and what its graph costs to fit, only the run can tell.

    `run` takes a function that often hears the share of the work that is done, from 0 to 1. It may raise, to cancel.
    """

    price: Price
    run: Callable[[Callable[[float], None]], tuple[Network, LearnReport]]


def plan_learning(data: Data, options: LearnOptions, limits: Limits) -> PricedLearning:
    _refuse_idle_options(options)
    nodes = [Node(column.name, column.values) for column in data.columns if column.codes.max() != MISSING]
    if not nodes:
        raise InvalidRequest("Every value of the data is missing, so there is nothing to learn from.")
    edgeless = Network(nodes, limits=limits)
    observations = match(edgeless, data, limits)
    measure = scores.Score(options.score, len(data), options.equivalent_sample_size)
    search = _search(observations, measure, options, limits)
    allowed = replace(limits, max_query_cost=_QUERIES_A_SEARCH * limits.max_query_cost)
    allowed.require_price(search.price, _ADVICE)

    def run(progress: Callable[[float], None]) -> tuple[Network, LearnReport]:
        spent = 0

        def spend(cost: int) -> None:
            nonlocal spent
            progress(_SHARE_OF_SEARCH * _nearing_one(spent / search.price.cost))
            spent += cost
            allowed.require("max_query_cost", spent, "The cost of this search", _ADVICE)

        found = search.run(spend)
        learned = replace(observations, network=_with_parents(edgeless, found.parents, limits))
        fitting = affordable_fitting(learned, options, limits)
        fitted = fitting.run(
            lambda iterations: progress(_SHARE_OF_SEARCH + (1 - _SHARE_OF_SEARCH) * _nearing_one(iterations / 50))
        )
        parts = (measure.of_counts(its, its.sum(axis=1), *its.shape) for its in fitted.counts)
        score = None if fitting.is_em else math.fsum(parts)
        report = _report(learned, options, found, score, report_of(fitting, fitted))
        return with_cpts(learned.network, fitted.cpts, limits), report

    least_fit = affordable_fitting(observations, options, limits).price(options.max_iterations)
    return PricedLearning(search.price + least_fit, run)


def _nearing_one(share_of_usual: float) -> float:
    """It never stops rising, however much longer than usual the work is."""
    return share_of_usual / math.hypot(share_of_usual, 0.5)


def _refuse_idle_options(options: LearnOptions) -> None:
    for name, field in LearnOptions.model_fields.items():
        methods = field.json_schema_extra.get("x-methods") if isinstance(field.json_schema_extra, dict) else None
        if isinstance(methods, list) and options.method not in methods and getattr(options, name) != field.default:
            raise InvalidRequest(f"`{name}` is an option of the method {listed(methods)}, not of '{options.method}'.")
    if options.warm_start:
        raise InvalidRequest("`warm_start` needs a network's own CPTs, and a learned graph has none.")


def _search(observations: Observations, measure: scores.Score, options: LearnOptions, limits: Limits) -> Search:
    network = observations.network
    if options.method == "pc":
        return by_pc(observations, options.alpha, options.max_given)
    if options.method == "hill_climbing":
        required, forbidden = (
            sorted({(network.node_index(start), network.node_index(end)) for start, end in edges})
            for edges in (options.required, options.forbidden)
        )
        rules = _rules(network, options.max_parents, required, forbidden, limits)
        tabu = max(_LEAST_TABU, len(network) // 2) if options.tabu is None else options.tabu
        return by_hill_climbing(observations, measure, rules, tabu, options.restarts, options.seed)
    if options.method == "tan" and options.target is None:
        raise InvalidRequest("The method 'tan' needs a `target`: the column that holds the class.")
    target, root = (None if name is None else network.node_index(name) for name in (options.target, options.root))
    if root is None:
        root = next((node for node in range(len(network)) if node != target), None)
    if root is None or root == target:
        raise InvalidRequest(f"The root of the tree must be a column other than the target, {quoted(options.target)}.")
    return by_tree(observations, root, target)


def _rules(
    network: Network, max_parents: int | None, required: list[graph.Edge], forbidden: list[graph.Edge], limits: Limits
) -> Rules:
    if both := set(required).intersection(forbidden):
        raise InvalidRequest(f"The edge {' → '.join(named(network, min(both)))} is both required and forbidden.")
    start: list[tuple[int, ...]] = [()] * len(network)
    for parent, child in required:
        start[child] += (parent,)
        if max_parents is not None and len(start[child]) > max_parents:
            name = quoted(network.names[child])
            raise InvalidRequest(f"The required edges give {name} more parents than `max_parents`, {max_parents}.")
    count_entries(_with_parents(network, start, limits), limits)
    # An equal share for each node keeps the whole network within the limit.
    most_entries = limits.max_cpt_entries // len(network)
    return Rules(len(network) if max_parents is None else max_parents, most_entries, start, forbidden)


def _with_parents(network: Network, parents: list[tuple[int, ...]], limits: Limits) -> Network:
    nodes = (
        replace(node, parents=tuple(named(network, its))) for node, its in zip(network.nodes, parents, strict=True)
    )
    return Network(nodes, limits=limits)


def _report(
    observations: Observations, options: LearnOptions, found: Found, score: float | None, fit: FitReport
) -> LearnReport:
    network, names = observations.network, observations.network.names
    edges = [(parent, child) for child, parents in enumerate(network.parents) for parent in parents]
    compelled = set(graph.essential_graph(network)[0])
    return LearnReport(
        method=options.method,
        rows=len(observations),
        nodes=list(names),
        edges=[(names[a], names[b]) for a, b in edges],
        reversible=[(names[a], names[b]) for a, b in edges if (a, b) not in compelled],
        score_name=options.score,
        score=score,
        tests=found.tests,
        conflicts=found.conflicts,
        incomplete_columns=named(network, sorted(observations.gapped)),
        fit=fit,
    )
