"""Bars, relatives and trails, and getting about the drawing."""

import itertools
import re

from playwright.sync_api import expect

from tests.processes import wait_until
from tests.server.web.visitors import in_any_font
from tests.server.web.workbench import BATCH, HEART, SCRIPT, ask, binary, card, expect_bars, find, pick, state, stored

ALARM = "/networks/samples/explaining-away"


def test_observing_updates_the_bars_the_address_and_the_log(new_person, open_page):
    person = new_person()
    page = open_page(person)
    page.goto(ALARM)
    expect_bars(page, "Burglary", "99.0", "1.0")
    state(page, "Alarm", "yes").click()
    expect_bars(page, "Burglary", "43.4", "56.6")
    state(page, "Earthquake", "yes").click()
    expect_bars(page, "Burglary", "96.9", "3.1")
    assert page.url.endswith("?e.Alarm=yes&e.Earthquake=yes")
    record = person.api.get("/audit?kind=marginals&limit=1").json()["items"][0]
    assert record["request"]["evidence"] == {"Alarm": "yes", "Earthquake": "yes"}
    expect(page.locator("#evidence .receipt a")).to_have_attribute("href", f"/log/{record['id']}")

    page.go_back()
    expect_bars(page, "Burglary", "43.4", "56.6")
    page.go_forward()
    expect(state(page, "Earthquake", "yes")).to_have_attribute("aria-pressed", "true")
    state(page, "Alarm", "yes").click()
    expect_bars(page, "Burglary", "99.0", "1.0")


def test_a_slow_reply_is_never_shown_and_a_lost_one_can_be_asked_for_again(new_person, open_page, console):
    page = open_page(new_person())
    page.goto(ALARM)
    expect(page.locator("#structure")).to_contain_text("6 free parameters")
    expect_bars(page, "Burglary", "99.0", "1.0")
    held = []
    page.route(BATCH, lambda route: held.append(route))

    def next_request():
        # Playwright calls a route's handler only while it is itself being called.
        wait_until(lambda: page.wait_for_timeout(1) or held)
        return held.pop(0)

    state(page, "Alarm", "yes").click()
    state(page, "Earthquake", "no").click()
    state(page, "Earthquake", "yes").click()
    next_request().continue_()
    newest = next_request()
    assert newest.request.post_data_json["queries"][0]["evidence"] == {"Alarm": "yes", "Earthquake": "yes"}
    assert card(page, "Burglary").locator(".percent").all_inner_texts() == ["99.0", "1.0"]
    number = card(page, "Burglary").locator(".percent").first
    expect(number).to_have_css("opacity", "0.25")

    console.allow("ERR_FAILED")
    newest.abort()
    expect_bars(page, "Burglary", "", "")
    page.unroute(BATCH)
    page.get_by_role("button", name="Try again").click()
    expect_bars(page, "Burglary", "96.9", "3.1")
    expect(number).to_have_css("opacity", "1")


def test_a_shared_address_with_impossible_or_unknown_evidence_recovers(new_person, open_page):
    page = open_page(new_person())
    page.goto("/networks/samples/sprinkler?e.sprinkler=NO&e.Rain=no&e.Snow=yes&e.Wet=yes")
    expect(page.get_by_role("alert")).to_contain_text("The evidence is impossible")
    expect(page.get_by_text("left out: Snow=yes")).to_be_visible()
    page.get_by_role("button", name="Take back Wet = yes").click()
    expect_bars(page, "Wet", "100", "0")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_selected_node_and_then_trails(new_person, open_page):
    page = open_page(new_person())
    page.goto(HEART)
    pick(page, "A")
    tags = {"I": "parent blanket", "CP": "child blanket", "HD": "non-desc. blanket", "G": "non-desc."}
    for name, words in tags.items():
        expect(card(page, name).locator(".tag")).to_have_text(words.split())
    expect(page.locator(".cpt tbody tr")).to_have_text(["no0.950.05", "yes0.70.3"])
    expect(page.locator("#structure .current")).to_have_text("p(A | I)")
    expect(page.locator("#structure")).to_contain_text("a joint table needs 255")

    page.get_by_role("tab", name="Independence").click()
    pick(page, "G")
    pick(page, "I")
    expect(page.locator("#verdict .verdict strong")).to_have_text(["d-separated", "Independent"])
    expect(card(page, "CP").locator(".tag")).to_have_text(["✕ collider blocks"])
    assert page.locator(".lit .blocked .line").get_attribute("d").count("M") == 4
    pick(page, "CP")
    expect(page.locator("#verdict .verdict strong")).to_have_text(["d-connected", "Not independent"])
    expect(page.locator(".trail.active strong")).to_have_text("G → HD → CP ← A ← I")
    assert page.locator(".lit .active .line").get_attribute("d").count("M") == 4
    pick(page, "A")
    page.reload()
    expect(card(page, "A").locator(".tag")).to_have_text(["Z", "✕ chain blocks"])


def test_a_picked_trail_is_lit_alone(new_person, open_page):
    person = new_person()
    page = open_page(person)
    nodes = [binary("A"), binary("B", "A"), binary("C", "B"), binary("D", "A", "C")]
    page.goto(stored(person, "loop", nodes) + "?mode=independence&x=A&y=D")
    lit = page.locator(".lit .active .line")
    for place in "#verdict", "#answer":
        trails = page.locator(place).get_by_role("button", name="active")
        expect(trails.locator("strong")).to_have_text(["A → D", "A → B → C → D"])
        for picked, edges in (1, 3), (0, 1), (0, 4):
            trails.nth(picked).click()
            expect(lit).to_have_attribute("d", re.compile(f"^(M[^M]*){{{edges}}}$"))
        ask(page, "A _|_ D")


@in_any_font
def test_from_afar_the_letters_grow_and_none_is_cut_off(new_person, open_page):
    person = new_person()
    names = [f"PULMEMBOLUS{number}" for number in range(11)]
    page = open_page(person, viewport={"width": 1366, "height": 768})
    page.goto(stored(person, "deep", [binary(name, *names[:place][-1:]) for place, name in enumerate(names)]))
    expect_bars(page, names[0], "87.5", "12.5")
    sizes = page.locator(".node :is(.name, .state) > :first-child").evaluate_all(
        """labels => labels.map((label) => label.scrollWidth > label.clientWidth ? 0 :
            parseFloat(getComputedStyle(label).fontSize) * label.getBoundingClientRect().width / label.offsetWidth)"""
    )
    assert min(sizes) > 11


def test_awkward_names_stay_text_and_keep_their_order(new_person, open_page):
    person = new_person()
    nodes = [
        {"name": "__proto__", "states": ["1", "0", "__proto__"], "cpt": [[0.5, 0.3, 0.2]]},
        {"name": SCRIPT, "states": ["<b>", "a&b=c"], "parents": ["__proto__"], "cpt": [[1, 0], [0, 1], [0.5, 0.5]]},
    ]
    page = open_page(person)
    page.goto(stored(person, "awkward", nodes))
    expect_bars(page, "__proto__", "50.0", "30.0", "20.0")
    state(page, SCRIPT, "a&b=c").click()
    page.reload()
    expect_bars(page, "__proto__", "0", "75.0", "25.0")
    state(page, "__proto__", "__proto__").click()
    expect_bars(page, "__proto__", "0", "0", "100")
    pick(page, SCRIPT)
    expect(page.locator(".cpt thead th")).to_have_text(["__proto__", "<b>", "a&b=c"])
    ask(page, "P(*)")
    rows = ["__proto__", "10.500000", "00.300000", "__proto__0.200000", SCRIPT, "<b>0.600000", "a&b=c0.400000"]
    expect(page.locator(".result tr")).to_have_text(rows)
    record = page.locator("#answer .receipt a").get_attribute("href")
    ask(page, f'__proto__ _|_ "{SCRIPT}"')
    expect(page.locator("#answer .trail strong")).to_have_text(f"__proto__ → {SCRIPT}")
    expect(page.locator("main script, main b")).to_have_count(0)
    page.goto(record)
    expect(page.locator(".result tr")).to_have_text(rows)


def test_a_label_is_shown_and_can_be_found(new_person, open_page):
    person = new_person()
    labels = {"HD": "Heart disease", "CP": f"Chest pain {SCRIPT}", "Heartbeat": "", "R": "Heart"}
    page = open_page(person)
    page.goto(stored(person, "labelled", [binary(name) | {"label": label} for name, label in labels.items()]))
    expect(card(page, "HD").get_by_role("button", name="HD", exact=True)).to_have_attribute(
        "title", "HD: Heart disease"
    )
    page.get_by_role("combobox", name="Find a node").fill("heart")
    expect(page.get_by_role("option")).to_have_text(["R Heart", "Heartbeat", "HD Heart disease"])
    find(page, "Find a node", "PAIN")
    expect(page.get_by_role("region", name="Selected node")).to_contain_text(labels["CP"])


def test_a_cpt_entry_is_not_rounded_to_a_certainty(new_person, open_page):
    person = new_person()
    page = open_page(person)
    page.goto(stored(person, "rare", [binary("A") | {"cpt": [[0.9999999, 1e-7]]}]) + "?node=A")
    expect(page.get_by_role("group", name="CPT").get_by_role("cell")).to_have_text(["0.9999999", "1e-7"])


def test_a_bare_graph_says_why_it_has_no_bars(new_person, open_page):
    person = new_person()
    page = open_page(person)
    page.goto(stored(person, "bare", [{"name": "A"}, {"name": "B", "parents": ["A"]}]) + "?node=B")
    expect(page.locator("#stage-notice")).to_contain_text("No bars. This is a bare graph")
    expect(page.locator("#node")).to_contain_text("This node has no CPT.")
    ask(page, "A _|_ B")
    expect(page.locator("#answer .verdict strong")).to_have_text(["Not d-separated"])


def test_a_large_dear_network_draws_and_gives_one_node_at_a_time(new_person, open_page):
    person, side = new_person(), 34
    cells = itertools.product(range(side), repeat=2)
    nodes = [
        binary(f"g{r}_{c}", *(f"g{a}_{b}" for a, b in [(r - 1, c), (r, c - 1)] if min(a, b) >= 0)) for r, c in cells
    ]
    nodes.append(binary("many", *(f"g0_{column}" for column in range(6))))
    page = open_page(person)
    page.goto(stored(person, "grid", nodes))
    expect(page.locator("#stage-notice")).to_contain_text("posteriors at once are too expensive")
    assert 10 < page.locator(".node").count() < 300
    find(page, "Find a node", "G0_1")
    expect(card(page, "g0_1")).to_be_in_viewport()
    expect_bars(page, "g0_1", "79.7", "20.3")

    find(page, "Find a node", "many")
    expect(page.locator(".cpt tbody tr")).to_have_count(16)
    page.get_by_role("button", name="Enlarge").click()
    page.get_by_role("dialog").get_by_role("button", name="Last").click()
    expect(page.locator(".cpt tbody tr").last).to_have_text("yes" * 6 + "0.8750.125")
    page.keyboard.press("Escape")
    expect(page.locator("#node")).to_contain_text("Rows 49–64 of 64")


def test_of_many_states_a_card_shows_the_likeliest(new_person, open_page):
    person = new_person()
    node = {"name": "N", "states": [f"s{n}" for n in range(30)], "cpt": [[0.001] * 19 + [0.081] + [0.09] * 10]}
    page = open_page(person)
    page.goto(stored(person, "states", [node]))
    expect_bars(page, "N", "8.1", *["9.0"] * 10)
    card(page, "N").get_by_role("button", name="19 more").click()
    page.locator("#node").get_by_role("button", name="N = s3,").click()
    expect(state(page, "N", "s3")).to_contain_text("100")


def expect_width(page, name, test):
    """The drawing follows a gesture at the next frame."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    box = card(page, name).bounding_box()
    assert test(box["width"])
    return box


def test_by_mouse_and_by_keyboard(new_person, open_page):
    page = open_page(new_person())
    page.goto(HEART)
    expect_bars(page, "G", "50.0", "50.0")
    fitted = card(page, "HD").bounding_box()
    state(page, "HD", "Yes").hover()
    page.mouse.down()
    page.mouse.move(fitted["x"] + 300, fitted["y"] + 200, steps=3)
    page.mouse.up()
    assert expect_width(page, "HD", lambda width: abs(width - fitted["width"]) < 1)["x"] > fitted["x"] + 100
    assert "?" not in page.url
    page.mouse.wheel(0, -200)
    expect_width(page, "HD", lambda width: width > 1.2 * fitted["width"])
    page.get_by_role("button", name="Fit").click()
    page.get_by_role("button", name="Zoom out").click()
    expect_width(page, "HD", lambda width: width < 0.8 * fitted["width"])

    page.locator("#stage").press("0")
    page.keyboard.press("ArrowLeft")
    assert expect_width(page, "HD", lambda width: abs(width - fitted["width"]) < 1)["x"] > fitted["x"] + 50
    page.keyboard.press("/")
    page.keyboard.type("c\n")
    for key in ("ArrowRight", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page).to_have_url(re.compile(r"\?e.BP=High&node=C$"))
    page.get_by_role("tab", name="Beliefs").press("ArrowRight")
    page.locator("#stage").focus()
    for key in ("Tab", "y", "ArrowLeft", "ArrowLeft", "x"):
        page.keyboard.press(key)
    expect(page.locator("#verdict .heading")).to_have_text("G ⊥ BP (Method: Always the numbers)")


def test_on_a_phone(new_person, open_page):
    page = open_page(new_person(), viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    page.goto(f"{ALARM}?node=Alarm")
    expect(page.locator(".cpt tbody tr")).to_have_count(4)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    state(page, "Alarm", "yes").tap()
    expect_bars(page, "Burglary", "43.4", "56.6")

    before = card(page, "Alarm").bounding_box()
    screen = page.context.new_cdp_session(page)
    for kind, apart in [("touchStart", 30), ("touchMove", 45), ("touchMove", 60), ("touchEnd", 0)]:
        fingers = [{"x": 180 + side * apart, "y": before["y"]} for side in (-1, 1) if apart]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    expect_width(page, "Alarm", lambda width: 1.8 < width / before["width"] < 2.2)
