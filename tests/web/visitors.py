"""Visiting the pages over plain HTTP, as a browser without scripts would."""

import secrets

import httpx

from bayeshall.course import people, sessions, tokens
from bayeshall.course.access import OPERATOR

PASSWORD = "explaining away"


class Site(httpx.Client):
    def __init__(self, server):
        # There is no TLS here, and loading the certificates takes longer than most tests.
        super().__init__(base_url=server.url, timeout=60, verify=False)

    def csrf_token(self):
        return self.get("/session").json()["csrf_token"]

    def submit(self, path, files=None, **fields):
        return self.post(path, data={"csrf_token": self.csrf_token(), **fields}, files=files)


class Person:
    """A new user with a password, a token and a session."""

    def __init__(self, server, role="student", username=None):
        self.username = username or f"{role}-{secrets.token_hex(4)}"
        with server.course() as course:
            token = tokens.add_person_with_token(course, people.NewPerson(username=self.username, role=role))
            invitation = people.invite(course, OPERATOR, self.username).invite_path.rpartition("/")[2]
            sessions.accept_invitation(course, invitation, PASSWORD)
        self.api, self.site = server.api(token.secret), Site(server)
        assert self.site.submit("/sign-in", username=self.username, password=PASSWORD).status_code == 303

    @property
    def cookie(self):
        return self.site.cookies["bayeshall"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.api.close()
        self.site.close()
