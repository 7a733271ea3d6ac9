import pytest

from tests.classmates import ok
from tests.web.visitors import PASSWORD, blocks_to_copy, text_of


@pytest.fixture
def admin(new_person):
    return new_person("admin")


def test_a_bad_roster_names_its_line_and_adds_nobody(admin):
    reply = admin.site.submit("/roster/import", files={"file": ("r.csv", b"username\nhalf-in\nnot a name\n")})
    assert "ine 3" in text_of(reply, 422)
    assert admin.api.get("/users/half-in").status_code == 404
    # The search box and the pager of that page lead to its own address.
    assert admin.site.get(reply.url, params={"q": "a b"}).headers["Location"] == "/roster?q=a+b"


def test_a_roster_past_the_limit_is_refused(admin):
    reply = admin.site.submit("/roster/import", files={"file": ("r.csv", b"x" * 9 * 2**20)})
    assert "8,388,608 bytes at most" in text_of(reply, 413)


def test_a_refused_person_need_not_be_typed_again(admin):
    typed = {"username": "a+b@example.edu", "name": '"><b>', "email": "no address", "role": "staff"}
    reply = admin.site.submit("/roster/add", **typed)
    assert "is not an email address" in text_of(reply, 422)
    for kept in 'value="a+b@example.edu"', 'value="&#34;&gt;&lt;b&gt;"', 'value="no address"', '"staff" selected':
        assert kept in reply.text
    [link] = blocks_to_copy(admin.site.submit("/roster/add", **typed | {"email": ""}))
    assert 'Welcome, "><b>' in text_of(admin.site.get(link))
    assert 'a+b@example.edu "><b> staff No password' in text_of(admin.site.get("/roster", params={"q": "A+B@"}))


def test_staff_issue_a_link_for_a_forgotten_password(new_person):
    student = new_person()
    [link] = blocks_to_copy(new_person("staff").site.submit(f"/people/{student.username}/invite"))
    new = PASSWORD + " again"
    student.site.submit(link, password=new, password_again=new)
    assert student.site.sign_in(student.username, new).status_code == 303


def test_changing_dropping_taking_back_and_anonymising(admin, new_person):
    username = new_person().username
    page = f"/people/{username}"
    admin.site.submit(f"{page}/update", name="Real Name", email="", role="staff")
    for status in "dropped", "active":
        admin.site.submit(f"{page}/status", status=status)
        stored = ok(admin.api.get(f"/users/{username}"))
        assert (stored["name"], stored["role"], stored["status"]) == ("Real Name", "staff", status)
    admin.site.get(page)
    afterwards = text_of(admin.site.get(admin.site.submit(f"{page}/anonymise").headers["Location"]))
    assert "Anonymised" in afterwards
    assert username not in afterwards
    assert "Real Name" not in afterwards
