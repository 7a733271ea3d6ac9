"""A small HTTP client for loading a server on loopback. It shares the cores with the server, so it does little."""

import asyncio
import json
import random
import re
import time

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.inference import plan_sample
from bayeshall.limits import DEFAULT_LIMITS

OBSERVED = 5
_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


def marginal_queries(network, count, seed=0):
    """One target and five observed nodes each, their states from a forward sample so that they are possible."""
    chooser = random.Random(seed)
    queries = []
    for sample in plan_sample(network, count, seed, Conditions(), DEFAULT_LIMITS).run().tolist():
        target, *observed = chooser.sample(range(len(network)), OBSERVED + 1)
        evidence = {network.names[node]: network.nodes[node].states[sample[node]] for node in observed}
        queries.append({"kind": "marginal", "variables": [network.names[target]], "evidence": evidence})
    return queries


def post(path, token, body):
    data = json.dumps(body).encode()
    head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n"
    return f"{head}Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n".encode() + data


class Connection(asyncio.Protocol):
    def __init__(self, port):
        self.port, self.received = port, b""

    async def __aenter__(self):
        self.loop = asyncio.get_running_loop()
        self.transport, _ = await self.loop.create_connection(lambda: self, "127.0.0.1", self.port)
        self.status = self.loop.create_future()
        return self

    async def __aexit__(self, *_):
        self.transport.close()

    def send(self, request):
        """Await it for the status."""
        self.status = self.loop.create_future()
        self.transport.write(request)
        return self.status

    def data_received(self, data):
        self.received += data
        end = self.received.find(b"\r\n\r\n")
        if end > 0 and len(self.received) == end + 4 + int(_LENGTH.search(self.received)[1]):
            self.status.set_result(int(self.received[9:12]))
            self.received = b""

    def connection_lost(self, error):
        self.status.cancel()


async def requests_a_second(port, requests, connections, seconds):
    """Each connection sends its next request as soon as it has a reply. Any refusal fails the run."""

    async def keep_asking():
        answered = 0
        async with Connection(port) as connection:
            while time.perf_counter() < started + seconds:
                status = await connection.send(next(requests))
                assert status == 200, f"the server answered {status}"
                answered += 1
        return answered

    started = time.perf_counter()
    counts = await asyncio.gather(*(keep_asking() for _ in range(connections)))
    return sum(counts) / (time.perf_counter() - started)
