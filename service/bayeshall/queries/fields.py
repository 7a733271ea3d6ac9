"""The parts that several kinds of result share, and the step between names and indexes."""

from collections import Counter
from collections.abc import Callable, Iterable

from pydantic import Field

from bayeshall.bayes.graph import Statement
from bayeshall.bayes.independence import Deviation
from bayeshall.bayes.network import Network
from bayeshall.errors import InvalidRequest, listed, quoted
from bayeshall.notation.writing import in_brief, independence_text
from bayeshall.queries.answer import Json, Part


class IndependenceStatement(Part):
    """x ⊥ y | given."""

    x: list[str] = Field(description="One side.")
    y: list[str] = Field(description="The other side.")
    given: list[str] = Field(description="What is conditioned on.")


class Witness(Part):
    """The cell that is furthest from independence."""

    x: dict[str, str] = Field(description="A state for each node of x.")
    y: dict[str, str] = Field(description="A state for each node of y.")
    given: dict[str, str] = Field(description="A state for each node that is conditioned on.")
    a: float = Field(description="p(x, y | given).")
    b: float = Field(description="p(x | given) p(y | given).")


def when_read(defer: bool, field: Callable[[], object]) -> object:
    """A field that most callers never read, and that costs more than those they do. See `Terms.defer`."""
    return field if defer else field()


def node_set(network: Network, spellings: Iterable[str]) -> set[int]:
    return set(map(network.node_index, spellings))


def distinct_nodes(network: Network, spellings: Iterable[str], field: str) -> list[int]:
    """For a field whose order matters, where a repeat cannot simply be dropped."""
    nodes = [*map(network.node_index, spellings)]
    if len(set(nodes)) < len(nodes):
        repeated = Counter(nodes).most_common(1)[0][0]
        raise InvalidRequest(f"The field '{field}' names {quoted(network.names[repeated])} more than once.")
    return nodes


def require_disjoint(network: Network, x: set[int], y: set[int]) -> None:
    if shared := x & y:
        raise InvalidRequest(
            f"`x` and `y` both hold {listed(named(network, sorted(shared)))}. Take it out of one of them."
        )


def named(network: Network, nodes: Iterable[int]) -> list[str]:
    names = network.names
    return [names[node] for node in nodes]


def named_each(network: Network, groups: Iterable[Iterable[int]]) -> list[list[str]]:
    name_of = network.names.__getitem__
    return [[*map(name_of, group)] for group in groups]


def named_states(network: Network, states: Iterable[tuple[int, int]]) -> dict[str, str]:
    return {network.names[node]: network.nodes[node].states[state] for node, state in states}


def named_statement(network: Network, statement: Statement) -> Json:
    return {
        "x": named(network, statement.x),
        "y": named(network, statement.y),
        "given": named(network, statement.given),
    }


def named_witness(network: Network, statement: Statement, deviation: Deviation) -> Json:
    states = iter(deviation.cell)
    x, y, given = (named_states(network, zip(side, states, strict=False)) for side in statement)
    return {"x": x, "y": y, "given": given, "a": deviation.a, "b": deviation.b}


def statement_text(statement: Json) -> str:
    return independence_text(statement["x"], statement["y"], statement["given"] or [])


def witness_rows(witness: Witness, difference: str | None = None) -> list[str]:
    """The two sides of the definition, with digits enough to tell them apart, or else their `difference`."""
    x, y, given = in_brief(witness.x), in_brief(witness.y), f" | {in_brief(witness.given)}" if witness.given else ""
    joint, product = f"P({x}, {y}{given})", f"P({x}{given}) P({y}{given})"
    if difference:
        return [f"{joint} − {product} = {difference}"]
    digits = next((digits for digits in range(6, 17) if f"{witness.a:.{digits}g}" != f"{witness.b:.{digits}g}"), 17)
    return [f"{joint} = {witness.a:.{digits}g}", f"{product} = {witness.b:.{digits}g}"]
