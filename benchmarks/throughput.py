"""Audited marginal queries a second on alarm, beside the plain way. docs/performance.md gives the method.

python -m benchmarks.throughput FOLDER_OF_NETWORKS [--beside CHECKOUT]
"""

import argparse
import contextlib
import itertools
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

import httpx
import psycopg

import bayeshall
from benchmarks import classroom, load
from tests.processes import Cluster, free_port, wait_until

CONNECTIONS, STUDENTS, BATCH = 32, 32, 1_000
ROUNDS, SECONDS = 7, 3
SERVERS = {
    "PostgreSQL": ("PostgreSQL", {}),
    "PostgreSQL, rate limit off": ("PostgreSQL", {"rate_limit": 0}),
    "SQLite": ("SQLite", {}),
}


def cpu_seconds(leader):
    """Used so far by the processes of a server, without its database. Linux only."""
    ticks = 0
    for file in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            fields = file.read_text().rpartition(")")[2].split()
            group, user_ticks, system_ticks = int(fields[2]), int(fields[11]), int(fields[12])
            ticks += user_ticks + system_ticks if group == leader.pid else 0
    return ticks / os.sysconf("SC_CLK_TCK")


def measure(port, process, requests, connections, size, seconds):
    """Queries a second, and the server's microseconds of CPU for each, which other work on the machine moves less."""
    started, used = time.perf_counter(), cpu_seconds(process)
    rate = size * load.requests_a_second(port, requests, connections, seconds)
    return rate, 1e6 * (cpu_seconds(process) - used) / (rate * (time.perf_counter() - started))


@contextlib.contextmanager
def plain_server(alarm):
    port = free_port()
    with Cluster(durable=True) as cluster:
        url = cluster.new_database()
        with psycopg.connect(url) as connection:
            connection.execute("CREATE TABLE query_log (id bigserial PRIMARY KEY, request text, result text)")
        words = f"-m gunicorn --workers 2 --threads 4 --bind 127.0.0.1:{port} benchmarks.plain_server:app".split()
        env = os.environ | {"DATABASE_URL": url, "NETWORK": str(alarm), "OPENBLAS_NUM_THREADS": "1"}
        with subprocess.Popen(
            [sys.executable, *words], env=env, stderr=subprocess.DEVNULL, start_new_session=True
        ) as process:
            try:
                wait_until(lambda: _answers(port))
                yield port, process
            finally:
                process.terminate()


def _answers(port):
    with contextlib.suppress(httpx.TransportError):
        return httpx.get(f"http://127.0.0.1:{port}/", timeout=30)


def main(folder, beside, rounds, seconds):
    alarm = folder / "alarm.bif.gz"
    queries = load.marginal_queries(bayeshall.load(alarm), 20_000)
    checkouts = {"Bayeshall": None} | ({str(beside): beside} if beside else {})
    with contextlib.ExitStack() as stack:
        runs = {}
        if not beside:
            plain = itertools.cycle([load.post("/queries", "", query) for query in queries])
            runs["Plain, PostgreSQL"] = (*stack.enter_context(plain_server(alarm)), plain, CONNECTIONS, 1)
        for (label, (database, settings)), (name, checkout) in itertools.product(SERVERS.items(), checkouts.items()):
            server = stack.enter_context(classroom.running(database, checkout, **settings))
            path, students = classroom.publish(server, alarm), itertools.cycle(classroom.enrol(server, STUDENTS))
            singles = [load.post(path, next(students), query) for query in queries]
            batches = [
                load.post(f"{path}/batch", next(students), {"queries": queries[start : start + BATCH]})
                for start in range(0, len(queries), BATCH)
            ]
            where = server.port, server.process
            runs[f"{name}, {label}"] = (*where, itertools.cycle(singles), CONNECTIONS, 1)
            if not settings:
                runs[f"{name}, {label}, batches of {BATCH:,}"] = (*where, itertools.cycle(batches), 4, BATCH)
        figures = {name: [] for name in runs}
        # The first round warms up. Taking turns spreads any drift of the machine over all of them.
        for _ in range(1 + rounds):
            for name, run in runs.items():
                figures[name].append(measure(*run, seconds))
    rates = {name: [rate for rate, _ in measured[1:]] for name, measured in figures.items()}
    print(
        f"| Server | Queries a second | Range | Against {beside or 'plain'} | CPU µs a query |\n|---|--:|--:|--:|--:|"
    )
    for name, measured in rates.items():
        peer = name.replace("Bayeshall,", f"{beside},") if beside else "Plain, PostgreSQL"
        median, cpu = statistics.median(measured), statistics.median(cpu for _, cpu in figures[name][1:])
        spread, ratio = f"{min(measured):,.0f} to {max(measured):,.0f}", median / statistics.median(rates[peer])
        print(f"| {name} | {median:,.0f} | {spread} | {ratio:.2f}× | {cpu:,.0f} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT", help="its server takes the plain one's place")
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--seconds", type=float, default=SECONDS)
    main(**vars(parser.parse_args()))
