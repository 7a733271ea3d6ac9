"""`factorizes`: a distribution factorizes according to a graph exactly when the local Markov statements hold."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field

from bayeshall.bayes import graph
from bayeshall.bayes.graph import Statement
from bayeshall.bayes.independence import Deviation
from bayeshall.bayes.joint_table import JointTable, cost_of_test
from bayeshall.bayes.network import DEFAULT_STATES, Network, Node
from bayeshall.display.blocks import Block, Note, Table, Verdict
from bayeshall.errors import InvalidRequest, listed
from bayeshall.limits import Limits, Price
from bayeshall.queries.answer import Answer, Json
from bayeshall.queries.fields import (
    IndependenceStatement,
    Witness,
    distinct_nodes,
    named,
    named_statement,
    named_witness,
    statement_text,
    witness_rows,
)
from bayeshall.queries.inputs import Tolerance, number
from bayeshall.queries.kind import Priced, Terms, kind
from bayeshall.queries.pricing import affordable, name_characters, price_of_result, price_of_walks
from bayeshall.queries.table import (
    ADVICE,
    ROUNDING_HELP,
    TABLE,
    columns_of,
    joint_table,
    price_of_reading,
    states_seen,
)
from bayeshall.queries.table_reading import TableReading


class Violation(IndependenceStatement):
    """A local Markov statement that the table breaks."""

    max_deviation: float = Field(description="The largest relative deviation from it that rounding does not explain.")
    witness: Witness = Field(description="Where that is.")


class Factorizes(Answer):
    factorizes: bool = Field(description="Whether the table is the product of its own p(node | parents).")
    violations: list[Violation] = Field(description="The local Markov statements that fail.")
    reading: TableReading | None = Field(None, description="Whether the table was taken as exact or as rounded.")

    listed = "violations"

    def __bool__(self) -> bool:
        return self.factorizes

    def show(self) -> Iterator[Block]:
        yield Verdict("The table factorizes." if self else "The table does not factorize.", self.factorizes)
        if self.violations:
            fails = [f"{statement_text(dict(one))} fails" for one in self.violations]
            witnesses = (", but ".join(witness_rows(one.witness)) for one in self.violations)
            yield Table((), list(zip(fails, witnesses, strict=True)))
        yield from map(Note, self.reading.sentences if self.reading else ())


@kind("Does a joint table factorize?")
def factorizes(
    terms: Terms,
    table: Annotated[Any, TABLE, "Joint table", "A distribution over all the network's nodes."],
    *,
    rounding: Annotated[float | None, number(float, 0, 1), "Rounding", ROUNDING_HELP] = None,
    tolerance: Tolerance = None,
) -> Priced[Factorizes]:
    """Whether a joint table factorizes according to this network's graph. The network's CPTs play no part."""
    network, limits = terms.network, terms.limits
    count = len(network)
    to_read = affordable(price_of_reading(table, limits), limits, ADVICE)
    nodes = distinct_nodes(network, table.variables, "table.variables")
    if absent := sorted(set(range(count)).difference(nodes)):
        raise InvalidRequest(f"The table must cover every node, and lacks {listed(named(network, absent))}.")
    columns = [column for _, column in sorted(zip(nodes, columns_of(table), strict=True))]
    seen = list(map(states_seen, columns))
    # A violation names each node twice and one of its states once.
    width = 2 * name_characters(network, range(count)) + sum(max(map(len, states)) + 3 for states in seen) + 150
    result = price_of_result(limits, count, count * width, ADVICE)
    cost = sum(cost_of_test(count, len(table.rows), len(states)) for states in seen)
    tests = Price(cost) + price_of_walks(network, count + 60)

    def run() -> Json:
        labelled = _with_states_of_table(network, seen, limits)
        joint, reading = joint_table(table, rounding, columns, labelled.sizes, labelled.state_index)
        violations = [
            named_statement(network, statement)
            | {"max_deviation": deviation.size, "witness": named_witness(labelled, statement, deviation)}
            for statement in graph.local_markov(network)
            if (deviation := _violation(joint, statement)) and (tolerance is None or deviation.size > tolerance)
        ]
        return {"factorizes": not violations, "violations": violations, "reading": reading}

    return Priced(affordable(to_read + tests + result, limits, ADVICE), run)


def _with_states_of_table(network: Network, seen: list[tuple[str, ...]], limits: Limits) -> Network:
    """A node of a bare graph that was given no states of its own takes the table's."""
    nodes = []
    for node, states in zip(network.nodes, seen, strict=True):
        unlabelled = node.cpt is None and node.states == DEFAULT_STATES
        nodes.append(Node(node.name, states if unlabelled else node.states))
    return Network(nodes, limits=limits)


def _violation(joint: JointTable, statement: Statement) -> Deviation | None:
    return joint.marginal([*statement.x, *statement.y, *statement.given]).violation(statement)
