"""`elimination`: variable elimination step by step, in the student's order or a heuristic's."""

import decimal
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import chain
from typing import Annotated, NamedTuple

from pydantic import Field

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.network import Network
from bayeshall.bayes.textbook.elimination import eliminate
from bayeshall.bayes.textbook.factor import Factor
from bayeshall.bayes.textbook.triangulation import maximal_cliques, width
from bayeshall.display.blocks import Block, ByMedium, Edge, Graph, Note, Section, Table, counted
from bayeshall.errors import InvalidRequest, TooExpensive, listed
from bayeshall.limits import Limits, Price
from bayeshall.queries import factor_tables, formulas
from bayeshall.queries.answer import Answer, Json, Part
from bayeshall.queries.factor_tables import FactorTable, Tables, as_table, one_after_another
from bayeshall.queries.fields import named, named_each, node_set, when_read
from bayeshall.queries.formulas import Formula, Math
from bayeshall.queries.inputs import NODES, Evidence, Names
from bayeshall.queries.kind import Control, Priced, Terms, kind
from bayeshall.queries.orders import ADVICE, DEFAULT_HEURISTIC, HEURISTICS, Heuristic, MoralGraph, Steps, stated_order
from bayeshall.queries.posteriors import evidence_probability
from bayeshall.queries.pricing import affordable, name_characters, price_of_result, state_characters
from bayeshall.queries.structure import Pair

_TABLES_ADVICE = "Ask without `tables`, or choose a narrower order that leaves fewer nodes."
_MOST_FORMULAS_SHOWN = 50
_COST_OF_STEP, _COST_OF_MENTION = 15_000, 2_500


class EliminationStep(Part):
    node: str = Field(description="The node that is summed out.")
    neighbours: list[str] = Field(description="Its neighbours at that point: the variables of the factor it leaves.")
    fill_edges: list[Pair] = Field(description="The edges that it adds between them.")
    formula: Formula = Field(description="The sum. τ1 is the factor that the first step leaves, and so on.")
    factor: FactorTable | None = Field(None, description="With `tables`: the factor that it leaves, not normalised.")


class Elimination(Answer):
    order: list[str] = Field(description="The nodes that were summed out, in order.")
    steps: list[EliminationStep] = Field(description="One for each of them.")
    width: int = Field(description="The most neighbours of any step.")
    cliques: list[list[str]] = Field(description="The maximal sets of a step's node and neighbours.")
    remaining: list[str] = Field(description="The nodes that are neither summed out nor observed.")
    moral_edges: list[Pair] = Field(description="The graph before the first step, which has no observed node.")
    heuristic_widths: dict[str, int] = Field(description="The width that each heuristic gets, on the same nodes.")
    best_heuristic: str = Field(description="The one with the least.")
    best_width: int = Field(description="Its width. Some other order may do better still.")
    posterior: FactorTable | None = Field(None, description="With `tables`: p(remaining | evidence).")
    log_evidence_probability: float | None = Field(None, description="With the posterior: the log of p(evidence).")

    def table(self) -> Table:
        rows = [
            (number, step["node"], step["neighbours"], [*map(" – ".join, step["fill_edges"])])
            for number, step in enumerate(self._field("steps"), start=1)
        ]
        return Table(["step", "node", "neighbours", "fill edges"], rows)

    def _graph(self) -> Graph:
        edges = [Edge(*ends) for ends in self._field("moral_edges")]
        edges += [Edge(a, b, mark="fill edge") for step in self._field("steps") for a, b in step["fill_edges"]]
        caption = "The moral graph, with the first nodes to go at the top."
        return Graph(caption, [*self.order, *self.remaining], edges, dict.fromkeys(self.remaining, "not summed out"))

    def show(self) -> Iterator[Block]:
        steps = self._field("steps")
        fill_edges = counted(sum(len(step["fill_edges"]) for step in steps), "fill edge")
        try:
            best = f"On the same nodes the best heuristic, `{self.best_heuristic}`, has width {self.best_width}."
        except TooExpensive:
            # They were deferred, and the steps can be shown without them.
            best = "Comparing it with the heuristics would pass the limits."
        yield f"Width {self.width}, with {fill_edges}. {best}"
        if steps:
            yield self.table()
            yield ByMedium(html=[graph] if (graph := self._graph()).drawable else [])
            sums = [formulas.shown(**step["formula"]) for step in steps[:_MOST_FORMULAS_SHOWN]]
            more = len(steps) - len(sums)
            yield Section("Sums", [*sums, Note(f"And so on, for {counted(more, 'more step')}.")] if more else sums)
        if steps and "factor" in steps[0]:
            factors = ((f"τ{number}", step["factor"]) for number, step in enumerate(steps, start=1))
            yield Section("Factors", [one_after_another("factor", factors)])
        if posterior := self._result.get("posterior"):
            if self.remaining:
                rows = [(*row["states"], row["p"]) for row in posterior["rows"]]
                yield Section("Posterior", [Table([*self.remaining, "p"], rows, bars=True)])
            yield from evidence_probability(self)


class _Bucket(NamedTuple):
    """What one step multiplies: the CPTs of these nodes, and the factors that these earlier steps left."""

    cpts: list[int]
    steps: list[int]


@kind("Variable elimination, step by step")
def elimination(
    terms: Terms,
    order: Annotated[Names | None, NODES, "Order", "The nodes to sum out, first to last."] = None,
    evidence: Evidence = None,
    *,
    variables: Annotated[Names | None, NODES, "Variables", "With no order, every other node is summed out."] = None,
    heuristic: Heuristic = None,
    tables: Tables = False,
    posterior: Annotated[
        bool, Control("flag", bool), "Posterior", "With tables, end with that of what is left."
    ] = True,
) -> Priced[Elimination]:
    """Each step's neighbours, fill edges and factor, and the order's width beside the best heuristic's."""
    network, limits = terms.network, terms.limits
    conditions, stated = Conditions.from_names(network, evidence), stated_order(network, order, heuristic)
    observed = conditions.evidence
    remaining = _remaining(network, stated, variables, observed)
    summed = sorted(set(range(len(network))).difference(observed, remaining))
    moral, chosen = MoralGraph(network, limits, observed), heuristic or DEFAULT_HEURISTIC
    steps = moral.by_heuristic(summed, chosen) if stated is None else moral.in_order(stated)
    price = _price_of_steps(network, limits, moral, steps)
    buckets = cache(lambda: _buckets(network, steps))
    if tables:
        last = [remaining] if posterior else []
        scopes = [*([step.node, *step.neighbours] for step in steps), *last]
        products = zip(scopes, (len(cpts) + len(earlier) + 1 for cpts, earlier in buckets()), strict=False)
        shown = [*(step.neighbours for step in steps), *last]
        price += factor_tables.price_of_tables(network, limits, shown, products, _TABLES_ADVICE)

    @cache
    def widths() -> dict[str, int]:
        known = {chosen: steps} if stated is None else {}
        return {name: width(known.get(name) or moral.by_heuristic(summed, name, listed=False)) for name in HEURISTICS}

    def working() -> list[Json]:
        names = network.names
        return [
            {
                "node": names[node],
                "neighbours": named(network, neighbours),
                "fill_edges": [[names[a], names[b]] for a, b in fill_edges],
                "formula": formula.json(),
            }
            for (node, neighbours, fill_edges), formula in zip(
                steps, _sums(network, steps, buckets(), observed), strict=True
            )
        ]

    if not (defer := terms.defer and not tables):
        widths()  # Following the other orders adds to the price.

    def run() -> Json:
        result: Json = {
            "order": named(network, [step.node for step in steps]),
            "steps": when_read(defer, working),
            "width": width(steps),
            "cliques": when_read(defer, lambda: named_each(network, maximal_cliques(steps).cliques)),
            "remaining": named(network, remaining),
            "moral_edges": when_read(defer, lambda: named_each(network, moral.edges)),
            "heuristic_widths": when_read(defer, widths),
            "best_heuristic": when_read(defer, lambda: min(widths(), key=widths().__getitem__)),
            "best_width": when_read(defer, lambda: min(widths().values())),
        }
        if tables:
            with decimal.localcontext(factor_tables.ARITHMETIC):
                factors, unused = _factors(network, steps, buckets(), observed)
                for step, factor in zip(result["steps"], factors, strict=True):
                    step["factor"] = as_table(network, factor)
                if posterior:
                    joint = factor_tables.multiplied(network, remaining, unused)
                    result["log_evidence_probability"] = factor_tables.log_evidence(network, conditions, joint)
                    result["posterior"] = as_table(network, joint.normalise())
        return result

    return Priced(affordable(moral.price + price, limits, _TABLES_ADVICE if tables else ADVICE), run)


def _remaining(
    network: Network, order: list[int] | None, variables: Names | None, observed: Mapping[int, int]
) -> list[int]:
    kept = node_set(network, variables or ()).difference(observed)
    if order is None:
        return sorted(kept)
    if both := [node for node in order if node in observed]:
        raise InvalidRequest(
            f"`order` holds {listed(named(network, both))}, and so does `evidence`. An observed node has one state"
            " left, so it is not summed out: take it out of the order."
        )
    left = set(range(len(network))).difference(order, observed)
    if both := sorted(kept - left):
        raise InvalidRequest(f"`order` sums out {listed(named(network, both))}, which `variables` asks to keep.")
    if variables and left != kept:
        raise InvalidRequest(f"Add {listed(named(network, sorted(left - kept)))} to either `order` or `variables`.")
    return sorted(left)


def _buckets(network: Network, steps: Steps) -> list[_Bucket]:
    """A factor waits for the first of its variables to be summed out. The last bucket has those that never are."""
    turn = dict.fromkeys(range(len(network)), len(steps)) | {step.node: number for number, step in enumerate(steps)}
    buckets = [_Bucket([], []) for _ in range(len(steps) + 1)]
    for node in network.topological_order:
        buckets[min(map(turn.__getitem__, (node, *network.parents[node])))].cpts.append(node)
    for number, step in enumerate(steps):
        buckets[min(map(turn.__getitem__, step.neighbours), default=-1)].steps.append(number)
    return buckets


def _price_of_steps(network: Network, limits: Limits, moral: MoralGraph, steps: Steps) -> Price:
    nodes, neighbours, fill_edges = zip(*steps, strict=True) if steps else ((), (), ())
    edges = [*moral.edges, *chain.from_iterable(fill_edges)]
    scopes = [*nodes, *chain.from_iterable(neighbours)]
    families = [*range(len(network)), *chain.from_iterable(network.parents)]
    # A formula writes a name twice, once as LaTeX, and a step's factor is in two formulas.
    characters = 6 * name_characters(network, scopes) + 3 * name_characters(network, families)
    characters += name_characters(network, chain.from_iterable(edges)) + 3 * len(edges)
    characters += 2 * state_characters(network, families) + 16 * (len(scopes) + len(families)) + 120 * len(steps)
    result = price_of_result(limits, max(len(network), len(edges)), characters, ADVICE)
    return result + Price(_COST_OF_STEP * len(steps) + _COST_OF_MENTION * (len(scopes) + len(families)))


def _sums(network: Network, steps: Steps, buckets: list[_Bucket], observed: Mapping[int, int]) -> Iterator[Math]:
    left: list[Math] = []
    for number, (step, (cpts, earlier)) in enumerate(zip(steps, buckets, strict=False), start=1):
        scope = formulas.variables(network, step.neighbours)
        text, latex = (f"({side})" if side else "" for side in scope)
        left.append(Math(f"τ{number}{text}", rf"\tau_{{{number}}}{latex}"))
        factors = [*(formulas.factor(network, node, observed) for node in cpts), *(left[each] for each in earlier)]
        total = formulas.summed(formulas.variables(network, [step.node]), formulas.joined(formulas.SPACE, factors))
        yield formulas.joined(formulas.EQUALS, [left[-1], total])


def _factors(
    network: Network, steps: Steps, buckets: list[_Bucket], observed: Mapping[int, int]
) -> tuple[list[Factor[int]], Iterator[Factor[int]]]:
    """The factor that each step leaves, and all those that no step uses."""
    left: list[Factor[int]] = []

    def contents(bucket: _Bucket) -> Iterator[Factor[int]]:
        yield from (factor_tables.decimal_cpt(network, node).restrict(observed) for node in bucket.cpts)
        yield from (left[earlier] for earlier in bucket.steps)

    for step, bucket in zip(steps, buckets, strict=False):
        left.append(eliminate(step.node, list(contents(bucket))).result)
    return left, contents(buckets[-1])
