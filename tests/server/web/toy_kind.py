"""A kind of query that the pages have never heard of. A test's server loads this as it starts."""

from typing import Annotated

from pydantic import Field

from bayeshall.display.blocks import Figure, Section
from bayeshall.limits import Price
from bayeshall.queries import KINDS, Answer
from bayeshall.queries.calling import Method
from bayeshall.queries.inputs import NODE, Explain, choice, number
from bayeshall.queries.kind import Control, Priced, kind


class StateCount(Answer):
    count: str = Field(description="With its unit.")
    reason: str | None = Field(description="Only if asked for.")

    def show(self):
        yield Figure(f"{self.question['node']} has", self.count)
        if self.reason:
            yield Section("Why", [self.reason])


@kind("Count a node's states")
def state_count(
    terms,
    node: Annotated[str, NODE, "Node", "Whose states."],
    times: Annotated[int, number(int, 1, 9), "Times", "How often each counts."] = 2,
    *,
    letters: Annotated[str, choice(lower="Small", upper="Capital"), "Letters", "How it is written."] = "upper",
    unit: Annotated[str, Control("word", str), "Unit", "What to call them."] = "states",
    negative: Annotated[bool, Control("flag", bool), "Negative", "Count down."] = False,
    extras: Annotated[list[int] | None, Control("list", list[int]), "Extras", "Added on."] = None,
    explain: Explain = False,
) -> Priced[StateCount]:
    count = terms.network.sizes[terms.network.node_index(node)] * times + sum(extras or ())
    text = getattr(f"{-count if negative else count} {unit}", letters)()
    return Priced(Price(1), lambda: {"count": text, "reason": "They were counted." if explain else None})


KINDS.methods[state_count.name] = Method(state_count)
