"""A junction tree keeps the work of variable elimination, so that two passes give every posterior at once.

Its nodes are the cliques of an elimination order. Each is joined to the clique that takes up the factor it leaves, and
what the two share is their *separator*. The cliques that hold any one variable are then connected, which is the
*running intersection property*. Here is the chain Rain → Wet → Slip.

>>> from bayeshall.bayes.textbook.triangulation import EliminationGraph
>>> graph = EliminationGraph({"Rain": 2, "Wet": 2, "Slip": 2}, [("Rain", "Wet"), ("Wet", "Slip")])
>>> tree = junction_tree([graph.eliminate(node) for node in ["Rain", "Wet", "Slip"]])
>>> tree.cliques, tree.edges
([['Rain', 'Wet'], ['Slip', 'Wet']], [TreeEdge(child=0, parent=1, separator=['Wet'])])

Each CPT goes to one clique that holds its variables, and their product is that clique's *potential*. Somebody slipped,
so the entries for not slipping are 0.

>>> import numpy as np
>>> rain = Factor(("Rain",), np.array([0.8, 0.2]))
>>> wet = Factor(("Rain", "Wet"), np.array([[0.9, 0.1], [0.1, 0.9]]))
>>> slipped = Factor(("Wet", "Slip"), np.array([[0.0, 0.0], [0.0, 0.5]]))

A clique's *message* to a neighbour is its potential times the messages from its other neighbours, summed down to the
separator. Messages go in to the root, and then back out. A clique's *belief* is its potential times all the messages
that it gets, and is p(clique, evidence).

>>> messages, beliefs = propagate(tree, [rain * wet, slipped])
>>> messages[0, 1].values, messages[1, 0].values
(array([0.74, 0.26]), array([0. , 0.5]))
>>> beliefs[0].sum_out("Wet").normalise().values    # Did it rain?
array([0.30769231, 0.69230769])
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from operator import mul
from typing import Generic, NamedTuple

from bayeshall.bayes.textbook.factor import Factor, product
from bayeshall.bayes.textbook.triangulation import GraphStep, Node, maximal_cliques


class TreeEdge(NamedTuple, Generic[Node]):
    child: int
    parent: int  # the clique that is nearer to the root
    separator: list[Node]


class JunctionTree(NamedTuple, Generic[Node]):
    cliques: list[list[Node]]
    edges: list[TreeEdge[Node]]  # the edge out of a clique comes after all the edges into it
    home: dict[Node, int]  # a factor fits in the home of whichever of its variables is eliminated first


def junction_tree(steps: Sequence[GraphStep[Node]]) -> JunctionTree[Node]:
    """From steps that eliminate every node."""
    cliques, home, receiver = maximal_cliques(steps)
    # The last step of each connected part leaves a plain number, which goes to the next part.
    receiver |= pairwise(step.node for step in steps if not step.neighbours)
    ends = [(home[node], home[receiver[node]], neighbours) for node, neighbours, _ in steps[:-1]]
    return JunctionTree(cliques, [TreeEdge(a, b, separator) for a, b, separator in ends if a != b], home)


def propagate(
    tree: JunctionTree[Node], potentials: Sequence[Factor[Node]]
) -> tuple[dict[tuple[int, int], Factor[Node]], list[Factor[Node]]]:
    """The messages, by sender and receiver in the order that they are sent, and the beliefs. None is normalised.

    Each potential is over all the variables of its clique.
    """
    messages: dict[tuple[int, int], Factor[Node]] = {}
    edges_into: list[list[TreeEdge[Node]]] = [[] for _ in tree.cliques]
    for edge in tree.edges:
        from_below = [messages[below.child, edge.child] for below in edges_into[edge.child]]
        messages[edge.child, edge.parent] = _summed_to(edge.separator, product([potentials[edge.child], *from_below]))
        edges_into[edge.parent].append(edge)

    beliefs = list(potentials)
    root = tree.edges[-1].parent if tree.edges else 0
    for clique in [root, *(edge.child for edge in reversed(tree.edges))]:
        # Each child is told what the children before it said, and those after it. Running products keep that linear.
        heard = [messages[edge.child, clique] for edge in edges_into[clique]]
        later = list(accumulate(reversed(heard[1:]), mul))
        for (child, _, separator), its_own in zip(edges_into[clique], heard, strict=True):
            others = beliefs[clique] * later.pop() if later else beliefs[clique]
            messages[clique, child] = _summed_to(separator, others)
            beliefs[child] *= messages[clique, child]
            beliefs[clique] *= its_own
    return messages, beliefs


def _summed_to(variables: Sequence[Node], factor: Factor[Node]) -> Factor[Node]:
    return factor.sum_out(*(v for v in factor.variables if v not in variables)).reorder(variables)
