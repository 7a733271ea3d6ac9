"""Variable elimination: multiply the tables that mention a node, sum it out, and put the result back with the rest."""

import heapq
import math
from collections.abc import Collection, Iterable, Sequence

from bayeshall.bayes.engine.effort import ADVICE, Effort
from bayeshall.bayes.engine.ordering import MOST_CELLS, Order, Ranks, better_order
from bayeshall.bayes.engine.schedule import Schedule
from bayeshall.bayes.engine.scopes import Scope, Sizes, Symbol
from bayeshall.errors import TooExpensive

NEVER = 2**62

_TABLE_COST = 3_000
# What a search for an order costs, for each table.
_SEARCH_COST = 25_000


def eliminate(schedule: Schedule, tables: Iterable[int], ranks: Ranks) -> list[int]:
    """Add the steps that sum out of `tables` every node whose rank is not NEVER. Returns the tables that are left."""
    scopes, rank_of = schedule.scopes, ranks.__getitem__
    # Each table waits in the bucket of the first of its nodes to go.
    buckets: dict[int, list[int]] = {NEVER: []}
    for table in tables:
        scope = scopes[table]
        buckets.setdefault(min(map(rank_of, scope)) if scope else NEVER, []).append(table)
    waiting = sorted(buckets)
    while (rank := heapq.heappop(waiting)) != NEVER:
        bucket = buckets[rank]
        kept = [node for table in bucket for node in scopes[table] if ranks[node] != rank]
        result = schedule.contract(bucket, kept)
        following = min(map(rank_of, kept)) if kept else NEVER
        if following in buckets:
            buckets[following].append(result)
        else:
            buckets[following] = [result]
            heapq.heappush(waiting, following)
    return buckets[NEVER]


def cheapest_elimination(
    scopes: Sequence[Scope],
    sizes: Sizes,
    known: Order | None,
    kept: Collection[Symbol],
    effort: Effort,
    stepwise: bool = False,
) -> tuple[Schedule, list[int]]:
    """Sum out all but `kept`: in the network's `known` order or, if a search for one will pay, in an order of its own."""

    def following(order: Order) -> tuple[Schedule, list[int]]:
        effort.spend(_TABLE_COST * len(scopes))
        ranks = order.by_node if stepwise else order.by_block
        schedule = Schedule(scopes, sizes, effort)
        return schedule, eliminate(schedule, range(len(scopes)), ranks | dict.fromkeys(kept, NEVER) if kept else ranks)

    if known is None:
        return following(searched_order(scopes, sizes, effort, kept))
    usual = following(known)
    if usual[0].cost <= 3 * _SEARCH_COST * len(scopes):
        return usual
    order = better_order(None, usual[0].cost, scopes, sizes, effort, kept)
    return usual if order is None else min(usual, following(order), key=lambda plan: plan[0].cost)


def searched_order(scopes: Sequence[Scope], sizes: Sizes, effort: Effort, last: Collection[Symbol] = ()) -> Order:
    order = better_order(None, math.inf, scopes, sizes, effort, last)
    if order is None:
        raise TooExpensive(
            f"This query needs a table of more than {MOST_CELLS:,} cells, which is past the limits on its cost and"
            f" memory (BAYESHALL_MAX_QUERY_COST, BAYESHALL_MAX_QUERY_BYTES). {ADVICE}",
            limit="max_query_cost",
        )
    return order
