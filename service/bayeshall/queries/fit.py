"""Fitting a graph's CPTs to data: what may be asked for, its price, and the report that comes with the new network."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import compress, islice, product
from operator import not_
from typing import Any, Literal, NamedTuple

from pydantic import Field

from bayeshall.bayes.learning.counts import with_cpts
from bayeshall.bayes.learning.data import Data
from bayeshall.bayes.learning.fitting import Fitted, Fitting, Method, Progress
from bayeshall.bayes.learning.matching import Observations, match
from bayeshall.bayes.network import Network
from bayeshall.display.blocks import Block, Note, Plot, Section, Series, Shown, Table, counted, some_of
from bayeshall.limits import Limits, Price
from bayeshall.queries.answer import Part
from bayeshall.queries.matched import HIDDEN, UNUSED_COLUMNS, about_unmatched, unmatched
from bayeshall.text.validation import Exact

MOST_PSEUDOCOUNT, MOST_ITERATIONS = 1e9, 100_000
_MOST_UNREACHED_LISTED = 1_000
# A fit can be watched and cancelled, so one pass over the data may cost as much as this many queries.
_QUERIES_A_PASS = 10
_ADVICE = f"A fit may spend {_QUERIES_A_PASS} times that setting on an iteration. Use fewer rows, or fewer loops."
_DEFAULT = Method()


class FitOptions(Exact):
    pseudocount: float = Field(_DEFAULT.pseudocount, ge=0, le=MOST_PSEUDOCOUNT, description="Added to every count.")
    max_iterations: int = Field(
        _DEFAULT.max_iterations, ge=1, le=MOST_ITERATIONS, description="When EM stops regardless."
    )
    tolerance: float = Field(
        _DEFAULT.tolerance, ge=0, le=1, description="EM has converged once an iteration gains no more for each row."
    )
    seed: int = Field(_DEFAULT.seed, ge=0, le=2**64 - 1, description="Of EM's first guess around a hidden node.")
    warm_start: bool = Field(_DEFAULT.warm_start, description="Start EM from the network's own CPTs.")


class NodeCounts(Part):
    node: str = Field(description="Its name.")
    states: list[str] = Field(description="Its states.")
    parents: list[str] = Field(description="Its parents.")
    rows: list[list[float]] = Field(
        description="Laid out as its CPT, without the pseudocount. EM's are expected counts."
    )


class CptRow(Part):
    node: str = Field(description="Whose CPT it is in.")
    given: dict[str, str] = Field(description="The parents' states.")


class FitReport(Shown, Part):
    """How a network's CPTs came from data."""

    method: Literal["counting", "em"] = Field(description="EM is used if a value is missing or a node has no column.")
    rows: int = Field(description="Of the data. All of them are used.")
    pseudocount: float = Field(description="What was added to every count.")
    log_likelihood: float = Field(description="Of the data under the new CPTs, with missing values summed out.")
    converged: bool = Field(description="False if EM was stopped by `max_iterations`.")
    iterations: int = Field(description="Of EM, or 0.")
    log_likelihoods: list[float] = Field(description="Under EM's first guess, and after each iteration.")
    objectives: list[float] = Field(description="Those plus the pseudocount's log prior. They never fall.")
    counts: list[NodeCounts] = Field(description="The counts behind each node's CPT.")
    unreached_count: int = Field(description="How many CPT rows no data reaches. They are uniform.")
    unreached: list[CptRow] = Field(description=f"The first {_MOST_UNREACHED_LISTED:,} of them.")
    hidden: list[str] = HIDDEN
    unused_columns: list[str] = UNUSED_COLUMNS

    def warnings(self) -> Iterator[str]:
        """What someone who reads nothing else should know."""
        yield from about_unmatched(self.hidden, self.unused_columns)
        if not self.converged:
            yield f"EM had not converged after {counted(self.iterations, 'iteration')}. Raise `max_iterations`."
        if self.unreached:
            rows = (f"{row.node} | {some_of(map('='.join, row.given.items()))}" for row in self.unreached[:3])
            shown = "; ".join(row.removesuffix(" | ") for row in rows) + ("; …" if self.unreached[3:] else ".")
            yield f"Left uniform, since no data reaches them: {counted(self.unreached_count, 'CPT row')}. {shown}"

    def show(self) -> Iterator[Block]:
        how = f"by EM in {counted(self.iterations, 'iteration')}" if self.method == "em" else "by counting"
        how += f", with a pseudocount of {self.pseudocount:g}" if self.pseudocount else ""
        yield f"Fitted to {counted(self.rows, 'row')} {how}. The log-likelihood is {self.log_likelihood:,.4f}."
        yield from map(Note, self.warnings())
        if self.method == "em":
            curve = Series("log-likelihood", list(enumerate(self.log_likelihoods)))
            yield Plot("The log-likelihood after each iteration of EM.", "Iteration", "Log-likelihood", [curve])
        for its, configurations in self._families():
            rows = [[*given, *map(_count, row)] for given, row in zip(configurations, its.rows, strict=True)]
            title = f"{'Expected counts' if self.method == 'em' else 'Counts'} for {its.node}"
            yield Section(title, [Table([*its.parents, *(f"{its.node}={state}" for state in its.states)], rows)])

    def blocks(self) -> Iterator[Block]:
        return self.show()

    def table(self) -> Table:
        rows = [
            (its.node, dict(zip(its.parents, given, strict=True)), state, count)
            for its, configurations in self._families()
            for given, row in zip(configurations, its.rows, strict=True)
            for state, count in zip(its.states, row, strict=True)
        ]
        return Table(["node", "given", "state", "count"], rows)

    def _families(self) -> Iterator[tuple[NodeCounts, Iterator[tuple[str, ...]]]]:
        states = {its.node: its.states for its in self.counts}
        return ((its, product(*(states[parent] for parent in its.parents))) for its in self.counts)


def _count(count: float) -> float:
    return int(count) if count.is_integer() else round(count, 2)


class PricedFit(NamedTuple):
    """`price` is the most that it can cost, with all of EM's `max_iterations`. Most fits need far fewer."""

    price: Price
    run: Callable[[Progress], tuple[Network, FitReport]]


def plan_fit(graph: Network, data: Data, options: FitOptions, limits: Limits) -> PricedFit:
    fitting = affordable_fitting(match(graph, data, limits), options, limits)

    def run(progress: Progress) -> tuple[Network, FitReport]:
        fitted = fitting.run(progress)
        return with_cpts(fitting.observations.network, fitted.cpts, limits), report_of(fitting, fitted)

    return PricedFit(fitting.price(options.max_iterations), run)


def affordable_fitting(observations: Observations, options: FitOptions, limits: Limits) -> Fitting:
    method = Method(**{name: getattr(options, name) for name in Method._fields})
    allowed = replace(limits, max_query_cost=_QUERIES_A_PASS * limits.max_query_cost)
    fitting = Fitting(observations, method, allowed)
    allowed.require_price(fitting.iteration, _ADVICE)
    return fitting


def report_of(fitting: Fitting, fitted: Fitted) -> FitReport:
    graph = fitting.observations.network
    counts = [
        NodeCounts(node=node.name, states=list(node.states), parents=list(node.parents), rows=its.tolist())
        for node, its in zip(graph.nodes, fitted.counts, strict=True)
    ]
    unreached = [list(map(not_, map(any, its.rows))) for its in counts]
    # Pydantic makes these into `CptRow` quicker than a call for each would.
    listed: Iterator[Any] = (
        {"node": node.name, "given": dict(zip(node.parents, states, strict=True))}
        for node, parents, its in zip(graph.nodes, graph.parents, unreached, strict=True)
        if any(its)
        for states in compress(graph.configurations(parents), its)
    )
    return FitReport(
        method="em" if fitting.is_em else "counting",
        rows=len(fitting.observations),
        pseudocount=fitting.method.pseudocount,
        log_likelihood=fitted.log_likelihoods[-1],
        converged=fitted.converged,
        iterations=len(fitted.log_likelihoods) - 1,
        log_likelihoods=fitted.log_likelihoods,
        objectives=fitted.objectives,
        counts=counts,
        unreached_count=sum(map(sum, unreached)),
        unreached=list(islice(listed, _MOST_UNREACHED_LISTED)),
        **unmatched(fitting.observations),
    )
