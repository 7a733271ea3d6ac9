import gc
import tracemalloc

import pytest

from bayeshall.bayes.inference import prepare
from bayeshall.course.networks.compiled import _estimated_bytes
from tests.bayes.awkward_networks import grid, star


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
