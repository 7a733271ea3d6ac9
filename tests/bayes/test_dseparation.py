import random

import networkx as nx

from bayeshall.bayes.dseparation import active_trail, d_separated
from tests.bayes.awkward_networks import with_random_cpts


def test_the_verdict_and_the_trail_agree_with_networkx():
    chooser, verdicts = random.Random(1), []
    for _ in range(100):
        parents = [chooser.sample(range(at), min(at, chooser.choice([0, 1, 1, 2, 3]))) for at in range(14)]
        network, graph = with_random_cpts(parents), nx.DiGraph(dict(enumerate(parents))).reverse()
        for _ in range(30):
            drawn = iter(chooser.sample(range(14), 14))
            x, y, given = ({next(drawn) for _ in range(chooser.randint(*span))} for span in [(1, 2), (1, 2), (0, 6)])
            verdicts.append(nx.is_d_separator(graph, x, y, given))
            assert d_separated(network, x, y, given) == (active_trail(network, x, y, given) is None) == verdicts[-1]
    assert 300 < sum(verdicts) < 2_700
