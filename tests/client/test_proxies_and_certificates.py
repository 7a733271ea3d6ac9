import os
import socket
import ssl
import threading
from base64 import b64encode
from contextlib import contextmanager, suppress
from datetime import datetime
from select import select

import pytest
import trustme

from bayeshall import Client
from bayeshall.client import OutcomeUnknown, Unreachable
from bayeshall.errors import InvalidRequest
from tests.client.scripted import DROP, joint, scripted
from tests.processes import free_port

AUTHORITY = trustme.CA()


@pytest.fixture(autouse=True)
def no_proxy_and_one_authority(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    AUTHORITY.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))


def ask(url, **options):
    with Client(url, "secret", **options) as client:
        return client.joint("a/b", {"A": "yes"}).probability


@contextmanager
def proxy_to(port, speak):
    """Takes one connection, and gives `speak` that and one to the port on loopback. Yields its own address."""

    def serve():
        with listener.accept()[0] as near, socket.create_connection(("127.0.0.1", port)) as far:
            speak(near, far)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(30)
        thread = threading.Thread(target=serve, daemon=True)
        thread.start()
        yield f"127.0.0.1:{listener.getsockname()[1]}"
        thread.join()


def relay(near, far):
    while data := (ready := select([near, far], [], [])[0][0]).recv(2**16):
        (far if ready is near else near).sendall(data)


def socks_proxy(to_port, greeting=b"\5\0"):
    """Leads to that port, whatever it is asked for."""

    def speak(near, far):
        for reply in greeting, b"\5\0\0\1" + bytes(6):
            if not near.recv(512):
                return
            near.sendall(reply)
            if greeting != b"\5\0":
                return
        relay(near, far)

    return proxy_to(to_port, speak)


@pytest.mark.parametrize(("variable", "scheme"), [("ALL_PROXY", "socks5"), ("http_proxy", "socks5h")])
def test_a_server_that_only_a_socks_proxy_leads_to(server, join, monkeypatch, variable, scheme):
    token = join(server).token
    with socks_proxy(server.port) as proxy:
        monkeypatch.setenv(variable, f"{scheme}://{proxy}")
        with Client(f"http://127.0.0.1:{free_port()}", token) as client:
            assert client.networks()


@pytest.mark.parametrize("greeting", [b"", b"HTTP/1.1 400 Bad Request\r\n\r\n", b"\5\xff"])
def test_a_proxy_that_fails_is_named(server, monkeypatch, greeting):
    with socks_proxy(server.port, greeting) as proxy:
        monkeypatch.setenv("ALL_PROXY", f"socks5://{proxy}")
        with pytest.raises(Unreachable, match="the proxy in ALL_PROXY"):
            ask(server.url)


def test_a_silent_proxy_is_given_up_on(server, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{silent.getsockname()[1]}")
        with pytest.raises(Unreachable, match=r"timed out.*the proxy in ALL_PROXY"):
            ask(server.url, timeout=0.2)


@contextmanager
def http_proxy(to_port):
    """Yields its address and the heads that it read."""
    heads = []

    def speak(near, far):
        heads.append(head := near.recv(2**16))
        if head.startswith(b"CONNECT"):
            near.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
        else:
            far.sendall(head)
        with suppress(ConnectionError):
            relay(near, far)

    with proxy_to(to_port, speak) as address:
        yield address, heads


def port_of(server):
    return int(server.url.rpartition(":")[2])


@pytest.mark.parametrize(("written", "password"), [("p%40ss", "p@ss"), ("grün", "grün"), ("5%E2%82%AC", "5€")])
def test_an_http_proxy_gets_the_whole_address_and_its_password(monkeypatch, written, password):
    with scripted((200, {}, joint())) as server, http_proxy(port_of(server)) as (proxy, heads):
        monkeypatch.setenv("HTTP_PROXY", f"me:{written}@{proxy}")
        assert ask(server.url) == 1
    assert heads[0].startswith(f"POST {server.url}/api/v1/networks/a/b/queries ".encode())
    assert b64encode(f"me:{password}".encode()) in heads[0]


def test_a_body_does_not_wait_for_the_proxy_to_acknowledge_the_headers(monkeypatch):
    options = []
    monkeypatch.setattr(socket.socket, "setsockopt", lambda _, *option: options.append(option))
    monkeypatch.setenv("HTTP_PROXY", f"http://127.0.0.1:{free_port()}")
    with pytest.raises(Unreachable):
        ask(f"http://127.0.0.1:{free_port()}")
    assert (socket.IPPROTO_TCP, socket.TCP_NODELAY, 1) in options


def test_a_tunnel_keeps_the_token_from_the_proxy_and_the_certificate_is_still_checked(monkeypatch):
    with serving(issued()) as server, http_proxy(port_of(server)) as (proxy, heads):
        monkeypatch.setenv("HTTPS_PROXY", f"http://{proxy}")
        assert ask(server.url) == 1
    assert heads[0].startswith(b"CONNECT")
    assert b"secret" not in heads[0]
    with serving(self_signed()) as server, http_proxy(port_of(server)) as (proxy, _):
        monkeypatch.setenv("HTTPS_PROXY", f"http://{proxy}")
        with pytest.raises(Unreachable, match="The certificate of"):
            ask(server.url)


def test_a_request_that_is_dropped_behind_a_proxy_may_have_been_carried_out(monkeypatch):
    with scripted(DROP) as server, http_proxy(port_of(server)) as (proxy, _):
        monkeypatch.setenv("HTTP_PROXY", f"http://{proxy}")
        with pytest.raises(OutcomeUnknown):
            ask(server.url)


def test_a_handshake_that_never_ends_has_sent_nothing():
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(Unreachable, match="timed out"):
        ask(f"https://127.0.0.1:{silent.getsockname()[1]}", timeout=0.2)


@pytest.mark.parametrize("spelling", ["*", "localhost, 127.0.0.1", "127.0.0.1:{port}", "http://127.0.0.1:{port}"])
def test_the_spellings_of_no_proxy(monkeypatch, spelling):
    monkeypatch.setenv("HTTP_PROXY", f"http://127.0.0.1:{free_port()}")
    with scripted((200, {}, joint())) as server:
        monkeypatch.setenv("NO_PROXY", spelling.format(port=port_of(server)))
        assert ask(server.url) == 1


def test_a_proxy_that_is_down_is_named_and_can_be_gone_around(monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{free_port()}")
    with scripted((200, {}, joint())) as server:
        with pytest.raises(Unreachable, match="the proxy in ALL_PROXY"):
            ask(server.url)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        assert ask(server.url) == 1


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("ALL_PROXY", "socks://me:hidden@127.0.0.1:1080"),
        ("HTTPS_PROXY", "socks4://127.0.0.1:1080"),
        ("HTTPS_PROXY", "http://me:hidden"),
        ("SSL_CERT_FILE", "no-such-file"),
        ("SSL_CERT_FILE", __file__),
    ],
)
def test_a_setting_that_cannot_be_used_is_named_but_not_repeated(monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    with pytest.raises(InvalidRequest, match=rf"(^|Check ){variable}") as raised:
        Client("https://127.0.0.1", "secret")
    assert "hidden" not in str(raised.value)


def serving(pem):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with pem.tempfile() as path:
        context.load_cert_chain(path)
    return scripted((200, {}, joint()), tls=context)


def issued(name="127.0.0.1", by=AUTHORITY, **dates):
    return by.issue_cert(name, **dates).private_key_and_cert_chain_pem


def self_signed():
    own = trustme.CA()
    return trustme.Blob(own.private_key_pem.bytes() + own.cert_pem.bytes())


@pytest.mark.parametrize(
    ("pem", "host", "words"),
    [
        (self_signed(), "127.0.0.1", "self.signed.*SSL_CERT_FILE"),
        (issued(by=trustme.CA()), "127.0.0.1", "issuer.*SSL_CERT_FILE"),
        (issued(not_after=datetime(2001, 1, 1)), "127.0.0.1", "expired.*clock"),
        (issued(not_before=datetime(2999, 1, 1)), "127.0.0.1", "not yet valid.*clock"),
        (issued("other.example"), "127.0.0.1", "not valid for '127.0.0.1'.*the name"),
        (issued("other.example"), "localhost", "not valid for 'localhost'.*the name"),
    ],
)
def test_a_bad_certificate_is_blamed_and_gets_no_request(pem, host, words):
    with serving(pem) as server, pytest.raises(Unreachable, match=f"^The certificate of .*{words}"):
        ask(server.url.replace("127.0.0.1", host))
    assert server.bodies == []


def test_a_private_authority_is_trusted_once_it_is_named():
    with serving(issued()) as server:
        assert ask(server.url) == 1
