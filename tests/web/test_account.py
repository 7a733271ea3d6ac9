import subprocess

from tests.classmates import ok
from tests.web.visitors import PASSWORD, Site, blocks_to_copy, text_of


def test_a_new_token_is_shown_once_with_snippets_that_run(new_person, capsys):
    person = new_person()
    token, python, shell = blocks_to_copy(person.site.submit("/account/tokens", token_name="<i>laptop</i>"))
    names = {}
    exec(python, names)
    names["client"].close()
    assert "0.678" in capsys.readouterr().out
    assert '"p":0.678' in subprocess.run(["sh", "-c", shell], capture_output=True, text=True, check=True).stdout
    page = text_of(person.site.get("/account"))
    assert "<i>laptop</i>" in page
    assert token not in page

    person.site.submit("/account/tokens/revoke", token=ok(person.api.get("/tokens"))["items"][-1]["id"])
    assert person.api.get("/me", headers={"Authorization": f"Bearer {token}"}).status_code == 401


def test_a_new_password_ends_the_other_sessions(new_person, server):
    person, new = new_person(), {"password": "another long one", "password_again": "another long one"}
    with Site(server) as elsewhere:
        elsewhere.sign_in(person.username)
        assert "is wrong" in text_of(person.site.submit("/account/password", current="guess", **new), 401)
        assert person.site.submit("/account/password", current=PASSWORD, **new).status_code == 303
        assert (person.site.user(), elsewhere.user()) == (person.username, None)
        assert elsewhere.sign_in(person.username).status_code == 401
        assert elsewhere.sign_in(person.username, new["password"]).status_code == 303
