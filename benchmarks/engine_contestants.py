"""The libraries that benchmarks/engine.py compares, each asked the way that its users ask.

A contestant takes a network that is already in the library's own form, does whatever it does once for a network, and
returns a function from (names of the targets, evidence) to a posterior for each target.
"""

import logging
import warnings
from functools import partial

import pyagrum

import bayeshall

with warnings.catch_warnings(action="ignore"):
    from pgmpy.factors.discrete import TabularCPD
    from pgmpy.inference import VariableElimination
    from pgmpy.models import DiscreteBayesianNetwork

logging.getLogger("pgmpy").setLevel(logging.ERROR)
pyagrum.setNumberOfThreads(1)


def ours(network):
    def ask(targets, evidence):
        if len(targets) == 1:
            return [bayeshall.marginal(network, targets, evidence)]
        return bayeshall.marginals(network, evidence).values()

    return ask


def to_pyagrum(network):
    model = pyagrum.BayesNet()
    for node in network.nodes:
        model.add(pyagrum.LabelizedVariable(node.name, "", list(node.states)))
    for index, node in enumerate(network.nodes):
        # In pyAgrum the first parent runs fastest.
        for parent in reversed(node.parents):
            model.addArc(parent, node.name)
        model.cpt(index).fillWith(network.conditional(index).ravel().tolist())
    return model


def pyagrum_engine(engine_class, reuse, model):
    kept = engine_class(model) if reuse else None

    def ask(targets, evidence):
        engine = kept or engine_class(model)
        engine.setEvidence(evidence)
        if len(targets) == 1:
            engine.setTargets(set(targets))
        engine.makeInference()
        return [engine.posterior(name) for name in targets]

    return ask


def to_pgmpy(network):
    model = DiscreteBayesianNetwork()
    model.add_nodes_from(network.names)
    model.add_edges_from((parent, node.name) for node in network.nodes for parent in node.parents)
    for index, node in enumerate(network.nodes):
        parents = network.parents[index]
        states = {network.names[member]: list(network.nodes[member].states) for member in (index, *parents)}
        sizes = [network.sizes[parent] for parent in parents]
        model.add_cpds(
            TabularCPD(node.name, len(node.states), network.conditional(index).T, list(node.parents), sizes, states)
        )
    return model


def pgmpy_engine(model):
    engine = VariableElimination(model)

    def ask(targets, evidence):
        return [
            [float(state == evidence[name]) for state in model.get_cpds(name).state_names[name]]
            if name in evidence
            else engine.query([name], evidence, show_progress=False).values
            for name in targets
        ]

    return ask


def probabilities(posterior):
    """Any contestant's posterior as a list. This is not timed."""
    if isinstance(posterior, dict):
        return list(posterior.values())
    return posterior if isinstance(posterior, list) else posterior.tolist()


# The likeliest winners first, so that the rest can be cut short.
PYAGRUM_ENGINES = {
    f"{short} {'reused' if reuse else 'fresh'}": partial(pyagrum_engine, engine_class, reuse)
    for reuse in (True, False)
    for short, engine_class in [
        ("Shafer-Shenoy", pyagrum.ShaferShenoyInference),
        ("lazy", pyagrum.LazyPropagation),
        ("VE", pyagrum.VariableElimination),
    ]
}
