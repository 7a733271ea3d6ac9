"""The library's networks and data sets: where they come from, and what they can be turned into.

Writers and learners are imported where they are used, since most programs need none.
"""

import logging
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bayeshall.bayes.learning.data import Data
from bayeshall.bayes.learning.fitting import Method, Progress
from bayeshall.bayes.network import Network
from bayeshall.bayes.random_cpts import with_random_cpts
from bayeshall.collector import collector_paused
from bayeshall.errors import BayeshallError, InvalidRequest
from bayeshall.formats import write_path
from bayeshall.formats.document import to_document
from bayeshall.formats.objects import read_object
from bayeshall.formats.python_documents import as_json
from bayeshall.limits import DEFAULT_LIMITS, Limits
from bayeshall.queries.table_reading import TableReading
from bayeshall.text.validation import validated

if TYPE_CHECKING:
    from bayeshall.formats.data import Reading
    from bayeshall.queries.fit import FitReport
    from bayeshall.queries.learn import LearnReport

# Past this, a drawing can take seconds to lay out and is too fine to read in a notebook.
_MOST_NODES_OR_EDGES_DRAWN = 400
_USUAL = Method()


class LoadedNetwork(Network):
    """A network that draws itself in Jupyter, and can be saved or handed to another library."""

    # How the numbers of its joint table were taken, if it came from one.
    reading: TableReading | None = None

    def __init__(self, network: Network) -> None:
        # It has been checked and never changes, so its parts are shared. What the engine keeps for it is left out,
        # as in a pickle, since that works only while the original lives.
        vars(self).update(network.__getstate__())

    def save(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """The extension gives the format: json, bif, xmlbif, net, xdsl, uai, csv, dot or svg. Add .gz to zip it."""
        write_path(self, Path(path), format)

    def to_document(self) -> dict[str, Any]:
        """A dictionary to edit and `load` again."""
        return to_document(self)

    def to_pgmpy(self) -> Any:
        """A `DiscreteBayesianNetwork`."""
        from bayeshall.formats.pgmpy_models import write

        return write(self)

    def to_pyagrum(self) -> Any:
        """A `BayesNet`."""
        from bayeshall.formats.pyagrum_models import write

        return write(self)

    def to_networkx(self) -> Any:
        """A `DiGraph`, whose nodes have `states` and, with a CPT, `parents` and `cpt`."""
        from bayeshall.formats.networkx_graphs import write

        return write(self)

    @property
    def _is_drawn(self) -> bool:
        return max(len(self), self.edge_count) <= _MOST_NODES_OR_EDGES_DRAWN

    def _repr_svg_(self) -> str | None:
        from bayeshall.formats.svg import write

        return "".join(write(self)) if self._is_drawn else None

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        advice = '\nIt is too large to draw here. `.save("network.svg")` draws it in a file.'
        printer.text(repr(self) + ("" if self._is_drawn else advice))


class FittedNetwork(LoadedNetwork):
    """A network whose CPTs came from data."""

    report: "FitReport"


class LearnedNetwork(LoadedNetwork):
    """A network whose graph and CPTs came from data."""

    report: "LearnReport"


def load(source: object, *, limits: Limits = DEFAULT_LIMITS) -> LoadedNetwork:
    """A network from a file's path, a document, a list of edges, or a pgmpy, pyAgrum or networkx object.

    What reading it assumed or changed is in its `notes`, and is logged as warnings.
    """
    return source if isinstance(source, LoadedNetwork) else LoadedNetwork(network_of(source, limits))


def network_of(source: object, limits: Limits) -> Network:
    if isinstance(source, Network):
        return source
    network = read_object(source, limits)
    place = Path(source).name if isinstance(source, str | os.PathLike) else network.name or "The network"
    _warn(place, network.notes)
    return network


def load_data(
    source: object,
    *,
    columns: str | Iterable[str] | None = None,
    bins: Mapping[str, int | Sequence[float]] | None = None,
    drop: str | Iterable[str] = (),
    limits: Limits = DEFAULT_LIMITS,
) -> Data:
    """A data set from a pandas DataFrame, or the path of a CSV, TSV, space-separated or Excel file, gzipped or not.

    `columns` names the columns of a file that has no header. `bins` groups a column's numbers, by edges as in
    {"age": [30, 50]} or into quantiles as in {"age": 4}. `drop` leaves columns out. What reading it assumed is in
    its `notes`, and is logged as warnings.
    """
    from bayeshall.formats.data import Reading

    reading = Reading.of(columns, bins, drop)
    if isinstance(source, Data) and any(reading):
        raise InvalidRequest("This data set has been read. `columns`, `bins` and `drop` go with a file or a DataFrame.")
    return _read_data(source, reading, limits)


def data_for(network: Network | None, source: object, limits: Limits) -> Data:
    """For a function that takes data, but none of the options of `load_data`."""
    from bayeshall.formats.data import Reading

    try:
        return _read_data(source, Reading((), {}, (), network.names if network else ()), limits)
    except BayeshallError as error:
        if not any(f"`{option}`" in error.detail for option in Reading._fields):
            raise
        advice = "That option goes to `bayeshall.load_data`, whose result you can pass here."
        raise type(error)(f"{error.detail} {advice}", **error.extra) from None


def _read_data(source: object, reading: "Reading", limits: Limits) -> Data:
    from bayeshall.formats.data import read_object

    if isinstance(source, Data):
        return source
    data = read_object(source, reading, limits)
    _warn(data.name or "The data", data.notes)
    return data


def _warn(place: str, notes: Iterable[str]) -> None:
    for note in notes:
        logging.getLogger("bayeshall").warning("%s: %s", place, note)


def graph(source: object, *, limits: Limits = DEFAULT_LIMITS) -> LoadedNetwork:
    """A network with no CPTs: from "A -> C <- B", "[A][B][C|A:B]", DOT or dagitty text, edges, or another network."""
    from bayeshall.formats.graph_text import read_typed_graph

    if isinstance(source, str):
        return LoadedNetwork(read_typed_graph(source, limits))
    network = network_of(source, limits)
    return LoadedNetwork(Network((replace(node, cpt=None) for node in network.nodes), network.name, limits=limits))


def copy(
    network: object, name: str | None = None, *, random_cpts_seed: int | None = None, limits: Limits = DEFAULT_LIMITS
) -> LoadedNetwork:
    """With `random_cpts_seed`, the same graph with random CPTs: those that a server draws for that seed."""
    original = network_of(network, limits)
    made = LoadedNetwork(original if random_cpts_seed is None else with_random_cpts(original, random_cpts_seed, limits))
    made.name = name or original.name
    return made


def from_joint(
    table: object, order: Iterable[str] | None = None, *, rounding: float | None = None, limits: Limits = DEFAULT_LIMITS
) -> LoadedNetwork:
    """The minimal I-map of a joint table, such as an answer of `marginal`, for an order of its variables.

    `rounding` is the most that any number is off by, and 0 if they are exact. By default their digits decide.
    """
    from bayeshall.queries.from_joint import network_from_joint
    from bayeshall.queries.table import table_of

    names = None if order is None else list(map(str, order))
    with collector_paused():
        network, reading = network_from_joint(as_json(table_of(table)), names, limits, rounding=rounding)
    made = LoadedNetwork(network)
    made.reading = TableReading.model_validate(reading)
    return made


def fit(
    graph: object,
    data: object,
    pseudocount: float = _USUAL.pseudocount,
    *,
    max_iterations: int = _USUAL.max_iterations,
    tolerance: float = _USUAL.tolerance,
    seed: int = _USUAL.seed,
    warm_start: bool = _USUAL.warm_start,
    name: str | None = None,
    progress: Progress = lambda done: None,
    limits: Limits = DEFAULT_LIMITS,
) -> FittedNetwork:
    """The graph, with the CPTs that make the data likeliest once `pseudocount` is added to every count.

    With values missing, or a node that has no column, they are found by EM, which the other options are for.
    `progress` hears how many iterations are done, and may raise to stop. The network's `report` has the counts and
    EM's curve. Its `notes`, such as on CPT rows that no data reaches, are logged as warnings.
    """
    from bayeshall.queries.fit import FitOptions, plan_fit

    asked = Method(pseudocount, max_iterations, tolerance, seed, warm_start)._asdict()
    options = validated(FitOptions, {field: as_json(value) for field, value in asked.items()})
    dag = network_of(graph, limits)
    network, report = plan_fit(dag, data_for(dag, data, limits), options, limits).run(progress)
    made = FittedNetwork(network)
    made.name, made.report, made.notes = name or network.name, report, tuple(report.warnings())
    _warn(made.name or "The fit", made.notes)
    return made


def learn(
    data: object,
    method: str = "hill_climbing",
    *,
    name: str | None = None,
    progress: Callable[[float], None] = lambda share: None,
    limits: Limits = DEFAULT_LIMITS,
    **options: object,
) -> LearnedNetwork:
    """A network with a node for each column: its graph found by `method`, and its CPTs then fitted as by `fit`.

    hill_climbing: takes `score`, `equivalent_sample_size`, `max_parents`, `required`, `forbidden`, `tabu`, `restarts`.
    pc: takes `alpha` and `max_given`.
    chow_liu: takes `root`.
    tan: needs `target`, and takes `root`.

    All take `seed`, `pseudocount`, `max_iterations` and `tolerance`. `progress` hears the share of the work that is
    done, and may raise to stop. The network's `report` has the edges and the score. Its `notes` are logged as warnings.
    """
    from bayeshall.queries.learn import LearnOptions, plan_learning

    asked = validated(LearnOptions, as_json({"method": method, **options}))
    network, report = plan_learning(data_for(None, data, limits), asked, limits).run(progress)
    made = LearnedNetwork(network)
    made.name, made.report, made.notes = name or "learned", report, tuple(report.warnings())
    _warn(made.name, made.notes)
    return made
