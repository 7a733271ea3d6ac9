"""A bound on planning itself. Work is counted, never timed, so that a question always gets the same plan."""

from bayeshall.errors import TooExpensive
from bayeshall.limits import Limits

ADVICE = "Ask about fewer variables, observe more of the nodes between them, or use a network with fewer loops."

_SHARE_OF_LIMIT = 16
_FEW_MILLISECONDS = 3_500_000


class Effort:
    """The work spent on planning one question, in the units of `Price.cost`."""

    __slots__ = ("limits", "spent")

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.spent = 0

    def spend(self, work: int) -> None:
        self.spent += work
        limit = self.limits.max_query_cost
        if self.spent > limit or (self.spent > _FEW_MILLISECONDS and self.spent * _SHARE_OF_LIMIT > limit):
            raise TooExpensive(
                f"No plan for this query was found within the limit of {limit:,} on its cost"
                f" (BAYESHALL_MAX_QUERY_COST). {ADVICE}",
                limit="max_query_cost",
            )
