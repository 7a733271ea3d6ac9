import uuid

import pytest

from bayeshall import Client


@pytest.fixture(scope="module")
def client(server):
    with Client(server.url, server.add_user(f"client-{uuid.uuid4().hex[:8]}")) as connected:
        yield connected
