"""Networks of the shapes that break inference engines."""

import numpy as np

from bayeshall.bayes.network import Network, Node

PRIOR = [[0.3, 0.7]]
NOISY_COPY = [[0.9, 0.1], [0.2, 0.8]]


def node(name, parents=(), rows=PRIOR):
    cpt = np.array(rows, dtype=float)
    return Node(str(name), tuple(map(str, range(cpt.shape[1]))), tuple(map(str, parents)), cpt)


def tree(count, parent_of, rows=NOISY_COPY):
    return Network([node(0), *(node(child, [parent_of(child)], rows) for child in range(1, count))])


def chain(count, rows=NOISY_COPY):
    return tree(count, lambda child: child - 1, rows)


def star(count, rows=NOISY_COPY):
    return tree(count, lambda _: 0, rows)


def binary_tree(count):
    return tree(count, lambda child: (child - 1) // 2)


def with_random_cpts(parents, states=2):
    random = np.random.default_rng(0)
    return Network(
        node(child, its_parents, random.dirichlet(np.ones(states), states ** len(its_parents)))
        for child, its_parents in enumerate(parents)
    )


def grid(side, states=2):
    cells = range(side * side)
    return with_random_cpts([[at - side] * (at >= side) + [at - 1] * (at % side > 0) for at in cells], states)


def pairs_of_causes(causes):
    """An effect for each two causes: all the causes share one clique, though no node has more than two ancestors."""
    return with_random_cpts([[]] * causes + [[a, b] for a in range(causes) for b in range(a)])
