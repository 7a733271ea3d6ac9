"""Visiting the pages over plain HTTP, as a browser without scripts would."""

import html
import re
import secrets

import httpx

from bayeshall.course import people, sessions, tokens
from bayeshall.course.access import OPERATOR
from tests.classmates import RAIN_GIVEN_WET, WET_GRASS, ok

PASSWORD = "explaining away"


def text_of(reply, status=200):
    """What a reader sees. Markup that a user slipped in would vanish with the rest."""
    assert reply.status_code == status, reply.text
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", reply.text)).split())


def blocks_to_copy(reply):
    return [html.unescape(block) for block in re.findall(r"<pre[^>]*>(.*?)</pre>", reply.text, re.DOTALL)]


class Site(httpx.Client):
    def __init__(self, server):
        # There is no TLS here, and loading the certificates takes longer than most tests.
        super().__init__(base_url=server.url, timeout=60, verify=False)

    def csrf_token(self):
        return self.get("/session").json()["csrf_token"]

    def submit(self, path, files=None, **fields):
        return self.post(path, data={"csrf_token": self.csrf_token(), **fields}, files=files)

    def sign_in(self, username, password=PASSWORD):
        return self.submit("/sign-in", username=username, password=password)

    def user(self):
        return self.get("/session").json()["user"]


class Person:
    """A new user with a password, a token and a session."""

    def __init__(self, server, role="student", username=None):
        self.username = username or f"{role}-{secrets.token_hex(4)}"
        with server.course() as course:
            token = tokens.add_person_with_token(course, people.NewPerson(username=self.username, role=role))
            invitation = people.invite(course, OPERATOR, self.username).invite_path.rpartition("/")[2]
            sessions.accept_invitation(course, invitation, PASSWORD)
        self.api, self.site = server.api(token.secret), Site(server)
        assert self.site.sign_in(self.username).status_code == 303

    def store(self, document=WET_GRASS):
        """Returns the network's path."""
        return f"/networks/{ok(self.api.post('/networks', json=document), 201)['ref']}"

    def ask(self, path, query=RAIN_GIVEN_WET):
        """Returns the id of the record, even of a refusal."""
        return self.api.post(f"{path}/queries", json=query).json()["id"]

    @property
    def cookie(self):
        return self.site.cookies["bayeshall"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.api.close()
        self.site.close()
