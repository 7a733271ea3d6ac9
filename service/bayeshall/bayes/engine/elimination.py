"""Variable elimination: multiply the tables that mention a node, sum it out, and put the result back with the rest."""

import heapq
from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence

from bayeshall.bayes.engine.effort import ADVICE, Effort
from bayeshall.bayes.engine.ordering import Order, Ranks, block_ranks, quick_cliques, search
from bayeshall.bayes.engine.schedule import Schedule
from bayeshall.bayes.engine.scopes import Scope, Sizes, Symbol
from bayeshall.errors import TooExpensive

NEVER = 2**62

_TABLE_COST = 4_000
# An order of its own takes about a fifth of this to find, for each table, and saves only a part of the run.
_WORTH_SEARCHING = 200_000


class Hopeless(TooExpensive):
    """The nodes that a question needs are too tightly knit to be ordered."""


def eliminate(schedule: Schedule, tables: Collection[int], ranks: Ranks, kept: Iterable[Symbol] = ()) -> list[int]:
    """Add the steps that sum all nodes but `kept` out of `tables`. Returns the tables that are left."""
    schedule.effort.spend(_TABLE_COST * len(tables))
    if kept:
        ranks = ranks | dict.fromkeys(kept, NEVER)
    all_scopes, rank_of = schedule.scopes, ranks.__getitem__
    # Each table waits in the bucket of the first of its nodes to go.
    buckets: dict[int, list[int]] = {NEVER: []}
    for table in tables:
        scope = all_scopes[table]
        buckets.setdefault(min(map(rank_of, scope)) if scope else NEVER, []).append(table)
    waiting = sorted(buckets)
    while (rank := heapq.heappop(waiting)) != NEVER:
        bucket = buckets[rank]
        scopes = [all_scopes[table] for table in bucket]
        nodes = "".join(sorted(dict.fromkeys("".join(scopes)), key=rank_of))
        rest = nodes[bisect_right(nodes, rank, key=rank_of) :]
        result = schedule.add(bucket, scopes, nodes, rest)
        following = ranks[rest[0]] if rest else NEVER
        if following in buckets:
            buckets[following].append(result)
        else:
            buckets[following] = [result]
            heapq.heappush(waiting, following)
    return buckets[NEVER]


def cheapest_elimination(
    scopes: Sequence[Scope],
    sizes: Sizes,
    usual: Order | None,
    kept: Scope,
    effort: Effort,
    *,
    stepwise: bool = False,
    passes: int = 1,
) -> tuple[Schedule, list[int]]:
    """Sum out all but `kept`, in the network's `usual` order or a quick one, or in a better one if a search pays.

    The whole run will cost `passes` times as much as these steps.
    """

    def following(ranks: Ranks) -> tuple[Schedule, list[int]]:
        schedule = Schedule(scopes, sizes, effort)
        return schedule, eliminate(schedule, range(len(scopes)), ranks, kept)

    def ranks_of(order: Order) -> Ranks:
        return order.by_node if stepwise else order.ending_at(kept[0]) if kept else order.by_block

    if usual:
        first = following(ranks_of(usual))
    elif not stepwise and (cliques := quick_cliques(scopes, sizes, effort, kept)) is not None:
        first = following(block_ranks(cliques, sizes, kept)[0])
    else:
        return following(ranks_of(own_order(scopes, sizes, effort, kept)))
    if passes * first[0].cost <= _WORTH_SEARCHING * len(scopes):
        return first
    order = search(scopes, sizes, effort, kept)
    if not order or order.cells > first[0].cells:
        return first
    second = following(ranks_of(order))
    return second if second[0].cost < first[0].cost else first


def own_order(
    scopes: Sequence[Scope], sizes: Sizes, effort: Effort, last: Collection[Symbol], cell_cost: int = 1
) -> Order:
    order = search(scopes, sizes, effort, last, cell_cost=cell_cost)
    if not order:
        raise Hopeless(
            "The nodes that this query needs are so tightly knit that no plan was found within the limits on its cost"
            f" and memory (BAYESHALL_MAX_QUERY_COST, BAYESHALL_MAX_QUERY_BYTES). {ADVICE}",
            limit="max_query_cost",
        )
    return order
