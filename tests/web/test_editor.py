"""Building and editing networks in the browser."""

import re

import pytest
from playwright.sync_api import expect

LAWN = {
    "name": "lawn",
    "nodes": [
        {"name": "Rain", "states": ["yes", "no"], "cpt": [[0.2, 0.8]]},
        {"name": "Wet", "states": ["yes", "no"], "parents": ["Rain"], "cpt": [[0.9, 0.1], [0.3, 0.7]]},
    ],
}


@pytest.fixture
def person(new_person):
    return new_person("student")


@pytest.fixture
def page(open_page, person):
    return in_the_editor(open_page(person, permissions=["clipboard-read", "clipboard-write"]))


def in_the_editor(page):
    """Saving ends on the workbench, which has tests of its own."""
    workbench = re.compile(r"//[^/]+/networks/[^/]+/[^/]+$")
    page.context.route(
        workbench, lambda route: route.fulfill(content_type="text/html", body="<link rel=icon href=data:,>")
    )
    return page


def stored(person, name):
    return person.api.get(f"/networks/{person.username}/{name}").json()


def rows(node):
    return [row["p"] for row in node["cpt"]]


def edit(page, person, document=LAWN, query=""):
    person.api.post("/networks", json=document).raise_for_status()
    page.goto(f"/networks/{person.username}/{document['name']}/edit{query}")


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def save(page, person, name, button="Save"):
    press(page, button)
    page.wait_for_url(f"**/networks/{person.username}/{name}")
    return stored(person, name)


def cell(page, row, column):
    return page.locator(f"#cell-{row}-{column}")


def paste(page, field, text):
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    field.press("ControlOrMeta+v")


def add_parent(page, label):
    page.get_by_label("New parent").select_option(label=label)
    press(page, "Add parent")


def test_building_a_network(page, person):
    page.goto("/new")
    expect(page.get_by_text("No nodes yet")).to_be_visible()
    for name in "__proto__", "<script>", "Wet":
        page.get_by_label("Name of a new node").fill(name)
        page.keyboard.press("Enter")
    add_parent(page, "__proto__")
    add_parent(page, "<script>")
    expect(page.locator("#sketch text")).to_have_text(["__proto__", "<script>", "Wet"])
    expect(page.locator("#sketch .edge")).to_have_count(2)
    paste(page, cell(page, 0, 0), "no\tyes\r\n0,01\t0,99\r\n20%\t60%\r\n0,1\t0,9\r\n1\t0\r\n")
    expect(page.locator("tr.sum")).to_have_text(re.compile("yesno✕ sums to 0.8, not 1"))

    page.locator("#node-list").get_by_role("button", name="<script>").click()
    add_parent(page, "Wet (would make a cycle)")
    expect(page.locator("#message")).to_contain_text("cycle: <script> → Wet → <script>.")
    cell(page, 0, 0).fill("1/4")
    press(page, "Fill in row 1")

    press(page, "Save")
    expect(page.locator("#message")).to_contain_text("Row 2 of “Wet” (__proto__ = yes, <script> = no) sums to 0.8")
    expect(cell(page, 1, 0)).to_be_focused()
    press(page, "Normalise row 2")
    press(page, "Save")
    expect(page.get_by_label("Network name")).to_be_focused()
    page.keyboard.type("grass")

    bare, script, wet = save(page, person, "grass")["nodes"]
    assert "cpt" not in bare
    assert (script["name"], rows(script)) == ("<script>", [[0.25, 0.75]])
    assert (wet["parents"], rows(wet)) == (["__proto__", "<script>"], [[0.99, 0.01], [0.75, 0.25], [0.9, 0.1], [0, 1]])
    assert page.evaluate("localStorage.length") == 0


def test_what_was_not_touched_is_saved_bit_for_bit(page, person):
    awkward = [[0.1 + 0.2, 0.7], [5e-324, 1.0], [1 / 3, 0.66], [1e-7, 0.9999999]]
    nodes = [
        {"name": " c ", "states": ["10", "2"], "parents": ["2", "1"], "cpt": awkward, "position": [0.1 + 0.2, -1e9]},
        {"name": "2", "states": ["1", "0"], "position": [0, 0]},
        {"name": "1", "states": ["__proto__", "constructor"], "cpt": [[0.5, 0.5]]},
    ]
    edit(page, person, {"name": "odd", "description": " a\r\nb ", "nodes": nodes}, "?node=2")
    before = stored(person, "odd")
    for name in "1", "0":
        page.get_by_label("Node name").fill(name)
        expect(page.get_by_text("A node's name is used twice")).to_have_count(0)
        expect(page.locator("#node-list .error")).to_have_count(int(name == "1"))
    after = save(page, person, "odd")
    assert (after["version"], after["description"]) == (2, before["description"])
    assert (after["nodes"][0]["parents"], rows(after["nodes"][0])) == (["0", "1"], awkward)

    page.goto(f"/networks/{person.username}/odd/edit?node=0")
    page.get_by_label("Node name").fill("2")
    assert save(page, person, "odd")["content_hash"] == before["content_hash"]


def test_the_keyboard_alone_with_undo(page, person):
    edit(page, person)
    page.locator("#node-list [tabindex='0']").press("ArrowDown")
    expect(page.get_by_label("Node name")).to_have_value("Wet")
    page.get_by_label("Remove the parent Rain").press("Enter")
    expect(page.locator("#message")).to_contain_text("keeps its numbers for Rain = yes, and loses 1 row")
    page.keyboard.press("ControlOrMeta+z")
    cell(page, 0, 0).press("Enter")
    expect(cell(page, 1, 0)).to_have_value("0.3")
    page.keyboard.type("0.4")
    page.keyboard.press("Tab")
    page.keyboard.type("0.6")
    page.keyboard.press("ControlOrMeta+z")
    expect(cell(page, 1, 1)).to_have_value("0.7")
    page.keyboard.press("ControlOrMeta+Shift+z")
    page.keyboard.press("ControlOrMeta+s")
    page.wait_for_url("**/lawn")
    assert rows(stored(person, "lawn")["nodes"][1]) == [[0.9, 0.1], [0.4, 0.6]]


def test_a_newer_version_is_not_overwritten_and_each_tab_keeps_its_draft(page, person, console):
    console.allow(412)
    edit(page, person)
    page.get_by_label("Description").fill("first tab")
    page.wait_for_function("() => localStorage.length")
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.get_by_role("button", name="Restore it")).to_be_visible()
    other.get_by_label("Description").fill("second tab")
    save(other, person, "lawn")

    press(page, "Save")
    expect(page.get_by_role("link", name="Look at version 2")).to_be_visible()
    page.reload()
    expect(page.get_by_label("Description")).to_have_value("first tab")
    press(page, "Save")
    expect(page.locator("#save")).to_have_attribute("aria-busy", "false")
    assert save(page, person, "lawn-copy", "Save mine as “lawn-copy”")["description"] == "first tab"
    assert (stored(person, "lawn")["version"], stored(person, "lawn")["description"]) == (2, "second tab")


def test_work_outlasts_a_lost_session_and_a_lost_reply(page, person, console):
    console.allow(401, 412, "ERR_FAILED")
    edit(page, person)
    page.get_by_label("Description").fill("kept")
    cookies = page.context.cookies()
    page.context.clear_cookies()
    press(page, "Save")
    expect(page.locator("#message")).to_contain_text("no longer signed in")
    page.context.add_cookies(cookies)

    page.route("**/api/v1/networks/**", lambda route: (route.fetch(), route.abort()), times=1)
    press(page, "Save")
    expect(page.locator("#message")).to_contain_text("cannot be reached")
    saved = save(page, person, "lawn")
    assert (saved["version"], saved["description"]) == (2, "kept")


def test_a_draft_is_for_its_user_alone_and_a_taken_name_loses_nothing(page, person, new_person, console):
    console.allow(409)
    person.api.post("/networks", json=LAWN)
    page.goto("/new")
    page.get_by_label("Network name").fill("lawn")
    page.get_by_label("Name of a new node").fill("Secret")
    press(page, "Add node")
    for user, nodes in (new_person("student"), 0), (person, 1):
        page.context.add_cookies([{"name": "bayeshall", "value": user.cookie, "url": page.url.removesuffix("new")}])
        page.reload()
        expect(page.locator("#workspace")).to_be_visible()
        expect(page.locator("#node-list li")).to_have_count(nodes)
        expect(page.locator("#other-draft")).to_be_empty()
    press(page, "Save")
    expect(page.locator("#message")).to_contain_text("You already have a network called 'lawn'")
    page.keyboard.press("End")
    page.keyboard.type("2")
    assert save(page, person, "lawn2")["nodes"][0]["name"] == "Secret"


def test_signing_out_asks_and_then_drops_the_users_drafts_in_every_tab(page, person):
    other = page.context.new_page()
    for tab in page, other:
        tab.goto("/new")
        tab.get_by_label("Description").fill("unsaved")
    page.wait_for_function("() => localStorage.length === 2")
    someone_elses = f"bayeshall-draft {person.username}2 new 1-2"
    page.evaluate("key => localStorage.setItem(key, '{}')", someone_elses)
    with page.expect_event("dialog") as asked:
        press(page, "Sign out")
    asked.value.dismiss()
    assert page.evaluate("localStorage.length") == 3

    # The page's CSRF token is now out of date.
    person.site.sign_in(person.username)
    page.context.add_cookies([{"name": "bayeshall", "value": person.cookie, "url": page.url.removesuffix("new")}])
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Sign out")
    page.wait_for_url("**/sign-in")
    other.reload()
    assert other.evaluate("Object.keys(localStorage)") == [someone_elses]
    assert person.site.user() is None


def test_a_course_network_is_saved_as_a_copy_and_a_private_one_is_hidden(page, person, new_person):
    teacher = new_person("staff")
    teacher.api.post("/networks", json=LAWN).raise_for_status()
    path = f"/networks/{teacher.username}/lawn"
    assert person.site.get(f"{path}/edit").status_code == 404
    teacher.api.patch(path, json={"visibility": "course"}).raise_for_status()
    page.goto(f"{path}/edit")
    page.get_by_label("Description").fill("mine")
    assert save(page, person, "lawn", "Save as a copy")["visibility"] == "private"
    assert stored(teacher, "lawn")["version"] == 1
    teacher.api.delete(path)


def test_a_large_network_on_a_phone(page, person):
    page.set_viewport_size({"width": 360, "height": 740})
    nodes = [{"name": f"n{index}", "states": ["a", "b"], "cpt": [[0.5, 0.5]]} for index in range(1000)]
    parents = [node["name"] for node in nodes[:40]]
    nodes += [
        {"name": "paged", "states": ["a", "b"], "parents": parents[:10], "cpt": [[0.5, 0.5]] * 1024},
        {"name": "vast", "parents": parents},
    ]
    edit(page, person, {"name": "large", "nodes": nodes}, "?node=vast")
    expect(page.get_by_text("This table is too large")).to_be_visible()
    page.get_by_label("Find a node").fill("PAGE")
    page.keyboard.press("Enter")
    expect(page.locator(".grid tbody tr")).to_have_count(32)
    page.get_by_label("Go to row").fill("1000")
    page.keyboard.press("Enter")
    expect(cell(page, 999, 0)).to_be_focused()
    page.keyboard.type("1.5")
    page.locator("#earlier-rows").click()
    page.locator("#save").click()
    expect(cell(page, 999, 0)).to_be_focused()
    assert cell(page, 999, 0).bounding_box()["y"] + 30 < page.locator("#dock").bounding_box()["y"]
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_text("Normalise all rows").click()
    assert rows(save(page, person, "large")["nodes"][1000])[998:1001] == [[0.5, 0.5], [0.75, 0.25], [0.5, 0.5]]


def test_a_failed_load_a_full_browser_and_a_refused_row(page, person, console):
    console.allow("ERR_FAILED", 422)
    page.route("**/api/v1/networks/**", lambda route: route.abort(), times=1)
    edit(page, person)
    press(page, "Try again")
    expect(cell(page, 0, 0)).to_have_value("0.2")

    page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') } }")
    page.get_by_label("Description").fill("kept")
    expect(page.get_by_text("cannot keep a draft")).to_be_visible()

    problem = {"status": 422, "code": "invalid_cpt", "detail": "Row 2 will not do.", "node": "Wet", "row": 1}
    page.route("**/api/v1/networks/**", lambda route: route.fulfill(status=422, json=problem))
    press(page, "Save")
    expect(cell(page, 1, 0)).to_be_focused()
    expect(page.locator("#message")).to_contain_text("Row 2 will not do.")


def test_a_network_from_a_joint_table(page, person):
    page.goto("/new/from-joint")
    table = page.get_by_label("Paste the table")
    paste(page, table, "<b>\tWet\tcount\r\nyes\tyes\t18\r\nyes\tno\t2\r\nno\tyes\t6\r\nno\tno\t74\r\n")
    expect(page.locator("#reading")).to_have_text("The last column sums to 100, not 1.")
    page.get_by_label("Divide each number by the total").check()
    press(page, "Move Wet earlier")
    page.get_by_label("Network name").fill("reversed")
    page.reload()
    expect(page.locator("#chain-rule span")).to_have_text(["p(Wet)", "p(<b> | Wet)"])
    wet, cause = save(page, person, "reversed", "Build the network")["nodes"]
    assert (wet["name"], cause["parents"]) == ("Wet", ["Wet"])
    assert rows(cause)[0] == pytest.approx([0.75, 0.25])
