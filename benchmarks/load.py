"""A small HTTP client for loading a server on loopback. It shares the cores with the server, so it does little."""

import asyncio
import json
import random
import re
import selectors
import socket
import time
from contextlib import ExitStack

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


def _status(reply):
    """None until all of it has come."""
    end = reply.find(b"\r\n\r\n")
    return int(reply[9:12]) if end > 0 and len(reply) == end + 4 + int(_LENGTH.search(reply)[1]) else None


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
        if status := _status(self.received):
            self.status.set_result(status)
            self.received = b""

    def connection_lost(self, error):
        self.status.cancel()


def requests_a_second(port, requests, connections, seconds):
    """Each connection sends its next request as soon as it has a reply. Any refusal fails the run.

    On bare sockets, since asyncio would take more of the cores from the server.
    """
    started, answered = time.perf_counter(), 0
    with selectors.DefaultSelector() as waiting, ExitStack() as stack:
        for _ in range(connections):
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            connection.sendall(next(requests))
            waiting.register(connection, selectors.EVENT_READ, bytearray())
        while waiting.get_map():
            for (connection, _, _, reply), _ in waiting.select():
                piece = connection.recv(2**16)
                assert piece, "the server closed the connection"
                reply += piece
                if status := _status(reply):
                    assert status == 200, f"the server answered {status}"
                    answered += 1
                    reply.clear()
                    if time.perf_counter() < started + seconds:
                        connection.sendall(next(requests))
                    else:
                        waiting.unregister(connection)
    return answered / (time.perf_counter() - started)
