"""The cases of benchmarks/wide.py that the library, the client or the command line can do."""

import gzip
import json
from functools import cache, partial
from typing import get_args

import numpy as np
import pandas
import pyagrum
from pydantic import TypeAdapter

import bayeshall
from bayeshall import formats, notation
from bayeshall.formats.data import writing
from bayeshall.problems import Materials, Problem
from bayeshall.problems.problem import MAX_TEXT_LENGTH
from bayeshall.queries import KINDS
from bayeshall.queries.learn import Method
from bayeshall.server.web.workbench import MAX_QUESTION_LENGTH
from benchmarks import wide_pages, wide_queries
from benchmarks.wide_inputs import Subject
from benchmarks.wide_queries import close, equal
from benchmarks.wide_timing import Case, Peer
from tests.homework import homework


def queries(bench):
    for name, kind in KINDS.items():
        for asked in getattr(wide_queries, name)(bench):
            yield query_case(bench, kind, asked)


def query_case(bench, kind, asked):
    subject, function = asked.subject, getattr(bayeshall, kind.name)

    def opened(fields, network, dataset):
        forms = {"network": network, "dataset": dataset}
        return fields | {name: getattr(fields[name], forms[sort]) for name, sort in kind.reads.items()}

    def locally(fields):
        return function(subject.network, **opened(fields, "network", "data"))

    def as_text(fields):
        return json.dumps({"kind": kind.name} | opened(fields, "ref", "data_ref"))

    def by_command(fields):
        (path := bench.folder / "question").write_text(as_text(fields))
        return bench.command("query", subject.ref, "--file", path)

    def check(door, fields, answer):
        if door == "client":
            equal(answer.result, json.loads(json.dumps(locally(fields).result)))

    doors = {
        "library": locally,
        "client": lambda fields: getattr(bench.client, kind.name)(subject.ref, **opened(fields, "ref", "data_ref")),
        "command": by_command,
    }
    if len(json.dumps(asked.fields(0), default=str)) < MAX_QUESTION_LENGTH:
        doors["browser"] = lambda fields: wide_pages.ask(bench, subject, as_text(fields))
    title = f"`{kind.name}`" + (asked.variant and f", {asked.variant}")
    return Case(title, subject.name, doors, asked.fields, asked.peers, check)


def rows_of(node):
    return np.reshape(node.cpt, (-1, len(node.states))).tolist()


def dagitty(network):
    edges = (f"{parent} -> {node.name}" for node in network.nodes for parent in node.parents)
    return "\n".join(["dag {", *network.names, *edges, "}"])


def netica(network):
    def block(node):
        numbers = ",\n".join(", ".join(map(repr, row)) for row in rows_of(node))
        states, parents = ", ".join(f"s{at}" for at in range(len(node.states))), ", ".join(node.parents)
        facts = f"kind = NATURE; discrete = TRUE; states = ({states}); parents = ({parents}); probs = ({numbers});"
        return f"node {node.name} {{ {facts} }};"

    return "\n".join(["// ~->[DNET-1]->~", "bnet network {", *map(block, network.nodes), "};"])


def file_to_read(subject, name):
    """Bayeshall writes most of them itself."""
    extension = formats.READ[name].extensions[0]
    path = subject.bench.folder / f"{subject.name}{extension}"
    if name == "dsc" and not path.exists():
        subject.bench.r(f"write.dsc('{path}', {subject.r_network})")
    elif name not in formats.WRITTEN and not path.exists():
        path.write_text({"dagitty": dagitty, "netica": netica}[name](subject.network))
    return subject.file(extension)


def same_network(subject, other):
    """Some formats have no names, and some no numbers. Others put the parents in another order."""
    equal((len(subject.network), subject.network.edge_count), (len(other), other.edge_count))
    if other.nodes[0].cpt is not None:
        numbers = (
            np.sort(np.concatenate([node.cpt.ravel() for node in one.nodes])) for one in (subject.network, other)
        )
        np.testing.assert_allclose(*numbers, atol=1e-5)


PYAGRUM_FORMATS = {"bif": "BIF", "xmlbif": "BIFXML", "net": "NET", "xdsl": "XDSL", "uai": "UAI"}


def reading(bench, subject, name):
    def by_pyagrum(path):
        getattr(model := pyagrum.BayesNet(), f"load{PYAGRUM_FORMATS[name]}")(str(path))
        return model

    def peers():
        if name == "dsc" and subject is bench.small:  # It takes a minute on the large one.
            check = lambda _, ours, theirs: equal(ours.edge_count, int(*theirs))  # noqa: E731
            return [bench.bnlearn(lambda path: f"read.dsc('{path}')", "narcs(it)", check)]
        check = lambda _, ours, theirs: equal((len(ours), ours.edge_count), (theirs.size(), theirs.sizeArcs()))  # noqa: E731
        return [Peer("pyAgrum", by_pyagrum, check)] if name in PYAGRUM_FORMATS else []

    doors = {"library": bayeshall.load}
    # A server stores every format alike once it is read.
    if subject is bench.small or name == "bif":
        doors["client"] = lambda path: bench.client.upload(path, bench.new_name())
        doors["command"] = lambda path: bench.command("networks", "upload", path, "--name", bench.new_name())
    check = lambda door, _, answer: door == "library" and same_network(subject, answer)  # noqa: E731
    title = f"Read {formats.READ[name].title}"
    return Case(title, subject.name, doors, lambda _: file_to_read(subject, name), peers, check)


def writing_case(bench, subject, name):
    path = bench.folder / f"written{formats.WRITTEN[name].extensions[0]}"
    theirs = path.with_stem("theirs")

    def peers():
        if name == "dot":
            return [Peer("pyAgrum", lambda _: theirs.write_text(subject.pyagrum.toDot()))]
        # pyAgrum refuses to write the large network's states in BIF.
        if name not in PYAGRUM_FORMATS or (name == "bif" and subject is bench.large):
            return []
        save = getattr(subject.pyagrum, f"save{PYAGRUM_FORMATS[name]}")
        return [Peer("pyAgrum", lambda _: save(str(theirs)))]

    def read_back(door, turn, _):
        if (door, turn) == ("library", 0) and name in formats.READ:
            same_network(subject, bayeshall.load(path))

    doors = {
        "library": lambda _: subject.network.save(path),
        "client": lambda _: bench.client.export(subject.ref, name),
    }
    if subject is bench.small or name == "bif":
        doors["command"] = lambda _: bench.command("networks", "export", subject.ref, "-o", path, "--force")
    return Case(f"Write {formats.WRITTEN[name].title}", subject.name, doors, peers=peers, check=read_back)


def files(bench):
    for subject in bench.small, bench.large:
        yield from (reading(bench, subject, name) for name in formats.READ)
        yield from (writing_case(bench, subject, name) for name in formats.WRITTEN)


def data_sets(bench, subject):
    def same_rows(_, ours, frame):
        for column in ours.columns[:: len(ours.columns) // 10]:
            equal(np.array(column.values)[column.codes].tolist(), frame[column.name].astype(str).tolist())

    @cache
    def zipped():
        (path := subject.csv.with_suffix(".csv.gz")).write_bytes(gzip.compress(subject.csv.read_bytes(), 1))
        return path

    by_pandas = Peer("pandas", partial(pandas.read_csv, dtype="category", keep_default_na=False), same_rows)
    doors = {
        "library": bayeshall.load_data,
        "client": lambda path: bench.client.upload_dataset(path, bench.new_name()),
        "command": lambda path: bench.command("datasets", "upload", path, "--name", bench.new_name()),
    }
    yield Case("Read rows: CSV", subject.name, doors, lambda _: subject.csv, lambda: [by_pandas])
    doors = {"library": bayeshall.load_data}
    yield Case("Read rows: gzipped CSV", subject.name, doors, lambda _: zipped(), lambda: [by_pandas])
    yield Case("Read rows: a DataFrame", subject.name, doors, lambda _: subject.frame)
    doors = {
        "library": lambda _: writing.write(subject.data),
        "client": lambda _: bench.client.export_dataset(subject.data_ref),
        "command": lambda _: bench.command("datasets", "export", subject.data_ref),
    }
    same_text = lambda _, ours, theirs: equal(ours.decode("utf-8-sig").split(), theirs.split())  # noqa: E731
    to_csv = Peer("pandas", lambda _: subject.frame.to_csv(index=False), same_text)
    yield Case("Write rows: CSV", subject.name, doors, peers=lambda: [to_csv])


def fitting(bench, subject):
    last = subject.network.nodes[subject.network.topological_order[-1]]

    def same_table(_, ours, theirs):
        """A row that no data reaches is uniform, on both sides."""
        close(np.sort(ours.nodes[ours.node_index(last.name)].cpt, axis=None), np.sort(np.array(theirs, float)))

    def peers():
        code = f"bn.fit({subject.r_graph}, {subject.r_rows}, replace.unidentifiable = TRUE)"
        return [bench.bnlearn(lambda _: code, f"as.vector(it[[{last.name!r}]]$prob)", same_table)]

    doors = {
        "library": lambda _: bayeshall.fit(subject.network, subject.data),
        "client": lambda _: bench.client.fit(subject.ref, subject.data_ref, bench.new_name()),
        "command": lambda _: bench.command("fit", subject.ref, subject.data_ref, "--name", bench.new_name()),
    }
    return Case("`fit`", subject.name, doors, peers=peers)


def learning(bench, subject, method):
    target = subject.network.names[0]
    options = {"target": target} if method == "tan" else {}
    # `learn` gives a fitted network. To fit one, bnlearn needs every edge to have a direction.
    graph = {
        "hill_climbing": "hc(seen)",
        "pc": "cextend(pc.stable(seen))",
        "chow_liu": "suppressWarnings(cextend(chow.liu(seen)))",
        "tan": f"tree.bayes(seen, {target!r})",
    }[method]

    def alike(_, ours, theirs):
        """Searches part at a tie, so most edges must be the same, and not all."""
        found = {frozenset((parent, node.name)) for node in ours.nodes for parent in node.parents}
        others = {frozenset(pair) for pair in zip(theirs[::2], theirs[1::2], strict=True)}
        assert len(found & others) > 0.6 * max(len(found), len(others)), (len(found), len(others), len(found & others))

    def peers():
        bench.r(f"seen <- droplevels({subject.r_rows})")
        code = f"bn.fit({graph}, seen, replace.unidentifiable = TRUE)"
        return [bench.bnlearn(lambda _: code, "t(arcs(it))", alike)]

    flags = ["--method", method, *(["--target", target] if options else [])]
    doors = {
        "library": lambda _: bayeshall.learn(subject.data, method, **options),
        "client": lambda _: bench.client.learn(subject.data_ref, bench.new_name(), method, **options),
        "command": lambda _: bench.command("learn", subject.data_ref, "--name", bench.new_name(), *flags),
    }
    return Case(f"`learn`, {method}", subject.name, doors, peers=peers)


def from_joint(bench, subject):
    doors = {
        "library": bayeshall.from_joint,
        "client": lambda table: bench.client.from_joint(bench.new_name(), table),
    }
    return Case("`from_joint`", subject.name, doors, lambda _: wide_queries.whole_table(subject))


def data(bench):
    for subject in bench.small, bench.large:
        yield from data_sets(bench, subject)
        yield fitting(bench, subject)
    yield from (
        learning(bench, subject, method) for subject in (bench.small, bench.medium) for method in get_args(Method)
    )
    yield from (from_joint(bench, bench.small.top(rows)) for rows in (200, 20_000))


def problem_and_answer(subject, type):
    """A problem that names its network and data `ref`, and an answer to it that earns full marks."""
    network = subject.network
    if type == "question":
        query = wide_queries.target_and_evidence(subject, 0)
        answer = list(bayeshall.marginal(network, **query).values())
        return {"network": "ref", "ask": {"kind": "marginal"} | query}, answer
    if type == "proof":
        [asked] = (one for one in wide_queries.proof(subject.bench) if one.subject is subject)
        statement = asked.fields(0)
        text = notation.format_query({"kind": "independence"} | statement)
        return {"network": "ref", "statement": text}, bayeshall.proof(network, **statement).result["proof"]
    return {
        "network": ({"key": "ref", "match": "equivalent"}, subject),
        "held_out": ({"key": "ref", "dataset": "ref"}, subject),
        "text": ({"prompt": "Why?"}, "One cause makes the other less likely. " * 20),
    }[type]


def marking_case(bench, subject, type):
    fields, answer = problem_and_answer(subject, type)
    hands_in = isinstance(answer, Subject)

    def definition(network, dataset):
        named = {name: dataset if name == "dataset" else network for name, value in fields.items() if value == "ref"}
        return {"id": "p", "type": type} | fields | named

    @cache
    def locally():
        problem = TypeAdapter(Problem).validate_python(definition("a/b", "a/b"))
        materials = Materials(
            {"a/b": subject.network}, {"a/b": subject.data}, submitted=bayeshall.copy(subject.network)
        )
        return partial(problem.mark, "c/d" if hands_in else answer, problem.draw("seed", materials), materials)

    @cache
    def on_the_server():
        """A copy is what is set, since setting a network closes it to queries."""
        name, client = bench.new_name(), bench.client_of(bench.student)
        problem = definition(bench.client.copy(subject.ref, name).ref, subject.data_ref)
        bench.client.create_assignment(homework(problem, name=name, attempts=100))
        return client, name, client.copy(subject.ref, name).ref if hands_in else answer

    def by_client(_):
        client, name, handed_in = on_the_server()
        return client.submit(name, "p", handed_in).score

    def by_command(_):
        _, name, handed_in = on_the_server()
        text = handed_in if isinstance(handed_in, str) else json.dumps(handed_in)
        return bench.command("assignments", "submit", name, "p", text, person=bench.student)

    def check(door, _, score):
        assert door == "command" or score == (None if type == "text" else 1), score

    doors = {"library": lambda _: locally()().fraction, "client": by_client, "command": by_command}
    if not hands_in and len(json.dumps(answer)) > MAX_TEXT_LENGTH:
        # The command line sends it as text, and so long a text is refused.
        del doors["command"]
    return Case(f"Mark `{type}`", subject.name, doors, check=check)


def marking(bench):
    for problem in get_args(get_args(Problem)[0]):
        [type] = get_args(problem.model_fields["type"].annotation)
        yield from (marking_case(bench, subject, type) for subject in (bench.small, bench.large))


def waits(bench):
    def case(title, door, work, goal=None):
        return Case(title, "", {door: lambda _: work()}, goal=goal, turns=5)

    tiny = "samples/sprinkler", "P(Rain | Wet=yes)"
    yield case("`bayeshall --help`", "command", partial(bench.command, "--help"), 0.25)
    yield case("`bayeshall query`, of a server", "command", partial(bench.command, "query", *tiny), 0.35)
    of_a_file = lambda: bench.command("query", bench.small.file(".bif"), "P(Accident | Age=Senior)")  # noqa: E731
    yield case("`bayeshall query`, of a file", "command", of_a_file)
    yield case("The client, for a tiny answer", "client", lambda: bench.client.query(*tiny))
