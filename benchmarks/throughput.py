"""Audited marginal queries a second on alarm, beside the plain way. docs/performance.md gives the method.

python -m benchmarks.throughput FOLDER_OF_NETWORKS
"""

import asyncio
import contextlib
import itertools
import os
import statistics
import subprocess
import sys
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


def rate(port, requests, connections=CONNECTIONS, seconds=SECONDS):
    return asyncio.run(load.requests_a_second(port, requests, connections, seconds))


@contextlib.contextmanager
def plain_server(alarm):
    port = free_port()
    with Cluster(durable=True) as cluster:
        url = cluster.new_database()
        with psycopg.connect(url) as connection:
            connection.execute("CREATE TABLE query_log (id bigserial PRIMARY KEY, request text, result text)")
        words = f"-m gunicorn --workers 2 --threads 4 --bind 127.0.0.1:{port} benchmarks.plain_server:app".split()
        env = os.environ | {"DATABASE_URL": url, "NETWORK": str(alarm), "OPENBLAS_NUM_THREADS": "1"}
        with subprocess.Popen([sys.executable, *words], env=env, stderr=subprocess.DEVNULL) as process:
            try:
                wait_until(lambda: _answers(port))
                yield port
            finally:
                process.terminate()


def _answers(port):
    with contextlib.suppress(httpx.TransportError):
        return httpx.get(f"http://127.0.0.1:{port}/", timeout=30)


def main(folder):
    alarm = folder / "alarm.bif.gz"
    queries = load.marginal_queries(bayeshall.load(alarm), 20_000)
    with contextlib.ExitStack() as stack:
        plain = itertools.cycle([load.post("/queries", "", query) for query in queries])
        runs = {"Plain, PostgreSQL": (stack.enter_context(plain_server(alarm)), plain, CONNECTIONS, 1)}
        for label, (database, settings) in SERVERS.items():
            server = stack.enter_context(classroom.running(database, **settings))
            path, students = classroom.publish(server, alarm), itertools.cycle(classroom.enrol(server, STUDENTS))
            singles = [load.post(path, next(students), query) for query in queries]
            batches = [
                load.post(f"{path}/batch", next(students), {"queries": queries[start : start + BATCH]})
                for start in range(0, len(queries), BATCH)
            ]
            runs[f"Bayeshall, {label}"] = (server.port, itertools.cycle(singles), CONNECTIONS, 1)
            if not settings:
                runs[f"Bayeshall, {label}, batches of {BATCH:,}"] = (server.port, itertools.cycle(batches), 4, BATCH)
        rates = {name: [] for name in runs}
        # The first round warms up. Taking turns spreads any drift of the machine over all of them.
        for _ in range(1 + ROUNDS):
            for name, (port, requests, connections, size) in runs.items():
                rates[name].append(size * rate(port, requests, connections))
    peer = statistics.median(rates["Plain, PostgreSQL"][1:])
    print("| Server | Queries a second | Range | Against plain |\n|---|--:|--:|--:|")
    for name, (_, *measured) in rates.items():
        median = statistics.median(measured)
        print(f"| {name} | {median:,.0f} | {min(measured):,.0f} to {max(measured):,.0f} | {median / peer:.1f}× |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
