"""`independence`: X ⊥ Y | Z, by d-separation and by the definition."""

from collections.abc import Callable, Iterator
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.dseparation import active_trail, d_separated
from bayeshall.bayes.graph import Statement, cell_count
from bayeshall.bayes.independence import Deviation, largest_deviation, price_of_test
from bayeshall.bayes.inference import plan_marginal
from bayeshall.bayes.precise_cpts import PreciseNetwork
from bayeshall.bayes.weak_dependence import FLOAT_NOISE, CloseLook, is_clear
from bayeshall.display.blocks import Block, ByMedium, Formula, Note, Section, Table, Trail, Verdict
from bayeshall.errors import MissingCpts, TooExpensive
from bayeshall.limits import Bill, Price
from bayeshall.queries.answer import Answer, Json, Part
from bayeshall.queries.explain_independence import (
    IndependenceExplanation,
    explain_independence,
    price_of_explaining,
    trails_to_show,
)
from bayeshall.queries.fields import (
    Witness,
    named,
    named_states,
    named_witness,
    node_set,
    require_disjoint,
    when_read,
    witness_rows,
)
from bayeshall.queries.inputs import NODES, STATES, Explain, Names, States, Tolerance, X, Y, choice
from bayeshall.queries.kind import Priced, Terms, kind
from bayeshall.queries.pricing import affordable, price_of_walks

_COST_OF_NAME = 1_500
_NO_CONTEXT = Conditions()
_GRAPH_ADVICE = "Ask about a smaller network, or without `explain`."
_NUMERIC_ADVICE = "Put fewer nodes in `x`, `y` and `given`, or move some of `given` into `context`."


class WeakDependence(Part):
    """The witness's figures as decimal text, such as "4.2e-700", since they can be smaller than any float."""

    deviation: str = Field(description="|a − b| / max(a, b).")
    difference: str = Field(description="a − b.")


class Independence(Answer):
    d_separated: bool = Field(description="Whether every trail between x and y is blocked.")
    active_trail: list[str] | None = Field(description="A shortest active trail from x to y, if there is one.")
    independent: bool | None = Field(description="The verdict, or null if neither the graph nor numbers gave one.")
    max_deviation: float | None = Field(
        description="The largest |a − b| / max(a, b), if it was computed. Of a dependence, it is never 0."
    )
    witness: Witness | None = Field(description="The cell with that deviation.")
    weak_dependence: WeakDependence | None = Field(
        None, description="Only for a dependence too weak for float64 to measure."
    )
    reason: str | None = Field(description="Why `independent` is null.")
    explanation: IndependenceExplanation | None = Field(None, description="Only if asked for.")

    def __bool__(self) -> bool:
        if self.independent is None:
            raise ValueError(f"This independence is undecided. {self.reason} See `d_separated`.")
        return self.independent

    def show(self) -> Iterator[Block]:
        weak, separated = self.weak_dependence, self.d_separated
        deviation = self.witness and (weak.deviation if weak else f"{self.max_deviation:.6g}")
        witness = (
            witness_rows(self.witness, weak.difference if weak else None)
            if self.witness and not self.independent
            else []
        )
        trail = " – ".join(self.active_trail or ())
        reason = [self.reason] if self.reason else []

        graph = ("d-separated", "No trail is active.") if separated else ("d-connected", "A trail is active.")
        in_graph = Verdict(graph[0], separated, "In the graph", graph[1])
        verdict = {True: "Independent", False: "Not independent", None: "Not d-separated"}[self.independent]
        size = "under 1e-12" if self.independent and (self.max_deviation or 0) < 1e-12 else deviation
        note = f"Relative deviation {size}" if deviation else "Whatever the CPTs." if self.independent else ""
        in_numbers = Verdict(verdict, self.independent, "In the numbers", note)
        verdicts = [Verdict(verdict, False, note=graph[1])] if self.independent is None else [in_graph, in_numbers]
        facts = [("d-separated", "yes" if separated else "no"), ("active trail", trail), ("max deviation", deviation)]
        facts += zip(("witness", ""), witness, strict=False)
        yield ByMedium(
            text=[f"{verdict}.", *reason, Table((), [fact for fact in facts if fact[1]])],
            html=[*verdicts, *map(Note, reason), *map(Formula, witness)],
        )
        if explanation := self.explanation:
            trails = {
                one.sentence: Trail(
                    one.formula.text, one.active, one.sentence[len(one.formula.text) :].split(": ", 1)[1]
                )
                for one in explanation.trails
            }
            tested = ByMedium(text=[explanation.formula.text])
            yield Section("Why", [tested, *(trails.get(line, line) for line in explanation.sentences)])
        elif trail:
            yield ByMedium(html=[f"Active trail: {trail}"])


class _Question(NamedTuple):
    statement: Statement
    context: Conditions
    tolerance: float | None
    d_separated: bool


_METHODS = choice(
    auto="The graph, then the numbers if needed", graph="d-separation alone", numeric="Always the numbers"
)


@kind("Independence")
def independence(
    terms: Terms,
    x: X,
    y: Y,
    given: Annotated[Names, NODES, "Given", "Conditioned on, at every state that can occur."] = (),
    *,
    context: Annotated[States | None, STATES, "Context", "Conditioned on, at these states alone."] = None,
    method: Annotated[Literal["auto", "graph", "numeric"], _METHODS, "Method", "What to go by."] = "auto",
    tolerance: Tolerance = None,
    explain: Explain = False,
) -> Priced[Independence]:
    """Whether x is independent of y given a third set, in the graph and in the numbers."""
    network, limits = terms.network, terms.limits
    conditions = Conditions.from_names(network, context) if context else _NO_CONTEXT
    fixed = node_set(network, given).union(conditions.evidence)
    x_nodes, y_nodes = node_set(network, x) - fixed, node_set(network, y) - fixed
    require_disjoint(network, x_nodes, y_nodes)

    def statement() -> Statement:
        return Statement(sorted(x_nodes), sorted(y_nodes), sorted(fixed.difference(conditions.evidence)))

    spent = price_of_walks(network, 1)
    spent.cost += _COST_OF_NAME * (len(x_nodes) + len(y_nodes) + len(fixed))
    if explain:
        spent += price_of_explaining(network, limits)
    limits.require_price(spent, _GRAPH_ADVICE)
    separated, defer = d_separated(network, x_nodes, y_nodes, fixed), terms.defer and not explain

    def find_trail() -> list[int]:
        return active_trail(network, sorted(x_nodes), y_nodes, fixed) or []

    trail = to_show = None
    if not (separated or defer):
        spent = affordable(spent + price_of_walks(network, 1), limits, _GRAPH_ADVICE)
        trail = find_trail()
    if explain:
        # The trails are found now, so that the verdict knows how much of the limit is left for it.
        with Bill(spent.cost) as bill:
            to_show = trails_to_show(network, statement(), trail, limits)
        spent.cost = bill.cost
    if method != "numeric" and (separated or method == "graph"):
        verdict: Priced[Independence] = Priced(spent, _SEPARATED if separated else _CONNECTED)
    else:
        prepare = _prepare_test if method == "numeric" else _prepare_test_if_possible
        verdict = prepare(terms, _Question(statement(), conditions, tolerance, separated), spent)

    def run() -> Json:
        named_trail = None if separated else when_read(defer, lambda: named(network, trail or find_trail()))
        result = {"d_separated": separated, "active_trail": named_trail} | verdict.run()
        if to_show:
            evidence = conditions.evidence
            result["explanation"] = explain_independence(network, statement(), evidence, to_show, result, tolerance)
        return result

    return Priced(verdict.price, run)


def _prepare_test_if_possible(terms: Terms, question: _Question, spent: Price) -> Priced[Independence]:
    def without_numbers(refusal: MissingCpts | TooExpensive) -> Callable[[], Json]:
        if isinstance(refusal, MissingCpts):
            return _uncomputed(None, refusal.detail)
        if not terms.degrade:
            raise refusal
        return _uncomputed(None, f"The numeric test is too expensive. {refusal.detail}")

    try:
        test = _prepare_test(terms, question, spent)
    except (MissingCpts, TooExpensive) as refusal:
        return Priced(spent, without_numbers(refusal))

    def run() -> Json:
        try:
            return test.run()
        except TooExpensive as refusal:
            # Zeros and very rare states take slower arithmetic, and only the run can find that it meets them.
            return without_numbers(refusal)()

    return Priced(test.price, run)


def _uncomputed(independent: bool | None, reason: str | None = None) -> Callable[[], Json]:
    return lambda: {
        "independent": independent,
        "max_deviation": None,
        "witness": None,
        "weak_dependence": None,
        "reason": reason,
    }


_SEPARATED, _CONNECTED = _uncomputed(True), _uncomputed(None, "A trail is active, so the graph alone cannot tell.")


def _prepare_test(terms: Terms, question: _Question, spent: Price) -> Priced[Independence]:
    statement, context, tolerance, separated = question
    network, limits = terms.network, terms.limits
    targets = [*statement.x, *statement.y, *statement.given]
    for node in targets:
        # Absent numbers are the better reason to give, when there are two.
        network.conditional(node)
    test = affordable(price_of_test(cell_count(network.sizes[node] for node in targets)), limits, _NUMERIC_ADVICE)
    plan = plan_marginal(network, targets, context, limits)
    price = affordable(spent + plan.price + test, limits, _NUMERIC_ADVICE)

    def computed(independent: bool, deviation: Deviation) -> Json:
        witness = named_witness(network, statement, deviation)
        witness["given"] |= named_states(network, sorted(context.evidence.items()))
        weak = deviation.weak
        return {
            "independent": independent,
            "max_deviation": deviation.size,
            "witness": witness,
            "weak_dependence": weak and {"deviation": f"{weak[0]:.5e}", "difference": f"{weak[1]:.5e}"},
            "reason": None,
        }

    def run() -> Json:
        x_sizes, y_sizes, z_sizes = ([network.sizes[node] for node in side] for side in statement)
        log_table = plan.run().log_table
        deviation = largest_deviation(log_table, x_sizes, y_sizes, z_sizes)
        if tolerance is not None:
            return computed(deviation.size <= tolerance, deviation)
        if separated or is_clear(network, deviation, log_table):
            return computed(separated, deviation)
        look = CloseLook(PreciseNetwork(network, context, limits), statement, log_table)
        try:
            is_weak = look.dependent and deviation.size <= FLOAT_NOISE
            return computed(not look.dependent, look.deviation() if is_weak else deviation)
        except TooExpensive as refusal:
            if not terms.degrade:
                raise
            return _uncomputed(None, refusal.detail)()

    return Priced(price, run)
