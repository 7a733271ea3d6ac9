"""Finding records and people on the pages, and the warnings on the way in and out."""

import csv
import json
import re

from playwright.sync_api import expect

from bayeshall import Client
from bayeshall.store import credentials, users
from tests.classmates import RAIN_GIVEN_WET, ok, wet_grass
from tests.processes import Server
from tests.server.web.visitors import PASSWORD, Site, text_of


def test_an_export_has_what_is_typed_and_enter_only_filters(new_person, open_page):
    staff, other = new_person("staff"), new_person()
    document = json.loads(json.dumps(wet_grass()).replace("Rain", "Fièvre"))
    fever, _ = (one.ask(one.store(document), RAIN_GIVEN_WET | {"variables": ["Fièvre"]}) for one in (staff, other))
    staff.ask(staff.store(wet_grass(name="plain")))
    page = open_page(staff)
    page.goto("/history")
    page.get_by_role("searchbox").fill("p(fievre|wet")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export CSV").click()
    text = download.value.path().read_text(encoding="utf-8")
    [row] = csv.DictReader(text.removeprefix("\ufeff").splitlines())
    assert (text[0], row["id"], "Fièvre" in row["request"]) == ("\ufeff", str(fever), True)
    assert staff.api.get("/audit/export", params={"search": "fievre"}).text.startswith("id,")
    page.get_by_role("searchbox").press("Enter")
    expect(page.locator(".history .question")).to_have_text(["P(Fièvre | Wet=yes)"])


def test_staff_go_from_an_error_or_a_name_to_the_records(new_person, open_page):
    student, admin = new_person(), new_person("admin")
    ok(admin.api.patch(f"/users/{student.username}", json={"name": "Zoë Ødegård"}))
    path = student.store(wet_grass(name="found-by-name"))
    for query in {"variables": ["Snow"]}, {"evidence": {"Wet": "damp"}}:
        student.ask(path, RAIN_GIVEN_WET | query)
    page = open_page(admin)
    page.goto("/activity")
    page.get_by_label("Person").fill("zoe odegard")
    page.get_by_role("textbox", name="Network").fill("found-by-name")
    page.get_by_role("button", name="Filter").click()
    expect(page.locator(".ranking .full-name")).to_have_text(["Zoë Ødegård"])
    page.get_by_role("link", name="unknown state").click()
    expect(page.locator(".records tbody tr")).to_have_text([re.compile("damp.*Zoë Ødegård", re.DOTALL)])
    expect(page.locator("[name=error]")).to_have_value("unknown_state")
    page.goto(f"/people/{student.username}")
    page.get_by_role("link", name="Records").click()
    expect(page.get_by_role("link", name="User updated")).to_be_visible()
    student.api.store_data()
    for owned in "/networks", "/datasets":
        assert [one["owner"] for one in ok(admin.api.get(owned, params={"owner": "odegard"}))["items"]] == [
            student.username
        ]
    for listing in "/roster", "/roster/disk", "/networks", "/datasets":
        assert student.username in text_of(admin.site.get(listing, params={"q": "ZOE odeg"}))


def test_those_who_have_not_signed_in_are_listed_everywhere(new_person, server):
    admin = new_person("admin")
    invitations = {
        username: ok(admin.api.post("/users", json={"username": username, "name": "Émile Latecomer"}), 201)
        for username in ("late-1", "late-2", "late-3")
    }
    with Site(server) as site:
        site.submit(invitations["late-2"]["invite_url"], password=PASSWORD, password_again=PASSWORD)
        site.submit("/sign-out")
    ok(admin.api.patch("/users/late-3", json={"status": "dropped"}))
    with Client(server.url, admin.api.token) as client:
        assert [person.username for person in client.people("emile late", signed_in=False)] == ["late-1"]
        assert [person.username for person in client.people("emile late", signed_in=True)] == ["late-2"]
    page = text_of(admin.site.get("/roster?q=emile+late&signed_in=false"))
    printed = server.cli("users", "list", "--search", "emile late", "--not-signed-in").stdout
    assert re.findall(r"late-\d", page) == re.findall(r"late-\d", printed) == ["late-1"]


def test_the_first_admin_is_warned_and_a_wait_is_in_minutes(tmp_path):
    with Server(tmp_path, failed_sign_ins=1) as server, Site(server) as site:
        site.get(re.search(r"/welcome/\S+", server.stdout.read_text() + server.stderr.read_text())[0])
        assert "Sign out with no password?" in text_of(site.submit("/sign-out"))
        assert site.user() == "admin"
        assert "Nobody matches" in text_of(site.get("/roster?signed_in=false"))
        with server.course() as course, course.database.write() as transaction:
            _, link = credentials.issue(transaction, users.find(transaction, "admin").id, "welcome")
        assert (site.submit("/sign-out", anyway="yes").status_code, site.user()) == (303, None)
        site.get(f"/welcome/{link}")
        new = {"password": PASSWORD, "password_again": PASSWORD}
        site.submit("/account/password", **new)
        assert "The current password is wrong." in text_of(site.submit("/account/password", current="x", **new), 401)
        assert (site.submit("/sign-out").status_code, site.user()) == (303, None)
        assert "Try again in 15 minutes." in text_of(site.sign_in("admin"), 429)
