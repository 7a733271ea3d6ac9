import gc
import tracemalloc

import pytest

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.inference import plan_marginal, prepare
from bayeshall.course.networks.compiled import _PRIVATE_PREPARATION, _estimated_bytes
from bayeshall.errors import TooExpensive
from bayeshall.limits import Limits
from tests.bayes.awkward_networks import chain, grid, star


@pytest.mark.parametrize("network", [star(600), grid(5, states=3)])
def test_the_cache_counts_what_the_engine_keeps(network):
    tracemalloc.start()
    try:
        prepare(network)
        gc.collect()
        kept = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert _estimated_bytes(network) / 10 < kept < _estimated_bytes(network)


def test_a_private_network_is_prepared_for_a_worker_only_if_that_is_quick():
    def strategy_in_a_worker(network):
        return plan_marginal(network, [len(network) - 1], Conditions(), Limits(max_query_cost=5_000_000)).strategy

    small, large = chain(200), chain(2_000)
    with pytest.raises(TooExpensive):
        strategy_in_a_worker(small)
    for network in small, large:
        prepare(network, _PRIVATE_PREPARATION)
    assert strategy_in_a_worker(small) == "junction_tree"
    with pytest.raises(TooExpensive):
        strategy_in_a_worker(large)
