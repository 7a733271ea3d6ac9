"""A question as typed: the query to ask, and how to read its answer off the result."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from bayeshall.bayes.names import NameIndex
from bayeshall.errors import UnknownState, listed, quoted

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Question:
    """The query to ask. P(A=a | B=b) and P(A | B) have no kind of their own, and are read off a `marginal`."""

    query: Json
    only: dict[str, str] = field(default_factory=dict)
    given: tuple[str, ...] = ()
    # As typed, where `format_query` of the query would say something else.
    text: str | None = None

    def answer(self, result: Json) -> Json:
        """The query's result, with the rows of `only`, each conditional on its states of `given` (None for 0/0)."""
        if not (self.only or self.given):
            return result
        rows, conditions = result["rows"], len(self.given)
        if self.given:
            # These variables come first, so rows that share their states are together.
            groups = [list(group) for _, group in groupby(rows, lambda row: row["states"][:conditions])]
            totals = [sum(row["p"] for row in group) for group in groups]
            rows = [
                row | {"p": row["p"] / total if total else None}
                for group, total in zip(groups, totals, strict=True)
                for row in group
            ]
        for column, spelling in enumerate(self.query["variables"]):
            if spelling in self.only:
                states = list(dict.fromkeys(row["states"][column] for row in rows))
                if (index := NameIndex(states).find(self.only[spelling])) is None:
                    node, state = quoted(result["variables"][column]), quoted(self.only[spelling])
                    raise UnknownState(f"{node} has no state {state}. Its states are {listed(states)}.")
                rows = [row for row in rows if row["states"][column] == states[index]]
        return result | {"rows": rows, "given": result["variables"][:conditions]}
