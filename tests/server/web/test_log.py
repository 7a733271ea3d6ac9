"""History, the log, its check and its charts."""

import html
import re
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from bayeshall.queries import KINDS
from bayeshall.replies.summary import Tally
from bayeshall.server.web.charts import timeline
from tests.classmates import RAIN_GIVEN_WET, ok, wet_grass
from tests.processes import Server, wait_until
from tests.server.web.visitors import Person, blocks_to_copy, text_of
from tests.server.web.workbench import state

TABLE = {"variables": ["Rain", "Wet"], "rows": [{"states": ["no", "no"], "p": 1}]}
# The joint of Rain and Wet is 0.64, 0.16, 0.02, 0.18.
LINES = {
    "elimination": (
        {"order": ["Rain"]},
        "0 fill edges. On the same nodes the best heuristic, “Fewest fill edges”,",
    ),
    "junction_tree": ({"tables": True}, "Junction tree (Tables: yes) 1 clique, the largest with 2 nodes."),
    "joint": ({"assignment": {"Rain": "yes", "Wet": "yes"}}, "P(Rain=yes, Wet=yes) = 0.180000"),
    "marginal": (RAIN_GIVEN_WET, "P(Rain | Wet=yes) no: 0.470588; yes: 0.529412"),
    "marginals": ({}, "P(*) Rain=no: 0.800000, Wet=no: 0.660000"),
    "independence": (
        {"x": ["Rain"], "y": ["Wet"], "method": "numeric"},
        "Rain ⊥ Wet (Method: Always the numbers) Not independent.",
    ),
    "relations": ({"node": "Rain"}, "Relatives of a node (Node: Rain) Markov blanket: Wet"),
    "structure": ({}, "moral graph Parameters: 3, against 3 for the full joint table. 0 v-structures."),
    "local_markov": ({}, "Local Markov statements There are none"),
    "independencies": ({}, "All independencies 0 statements"),
    "separator": ({"x": ["Rain"], "y": ["Wet"]}, "No set separates them"),
    "proof": ({"x": ["Rain"], "y": ["Wet"]}, "Prove Rain ⊥ Wet It does not follow from the local Markov statements."),
    "equivalence": ({"other": "samples/asia"}, "another network (Other network: samples/asia) Not Markov equivalent."),
    "factorizes": ({"table": TABLE}, "Does a joint table factorize? The table factorizes."),
    "predict": ({"target": "Wet"}, "Right in 3 of 4 rows: an accuracy of 0.7500"),
    "score": ({}, "BIC on 4 rows: -6.2383"),
    "independence_test": ({"x": ["Rain"], "y": ["Wet"]}, "The p-value is 0.1889"),
    "estimate": ({"variables": ["Rain"], "seed": 1}, "Estimate of P(Rain) (Seed: 1)"),
    "map": ({}, "MAP(*) With probability 0.640000: Rain=no, Wet=no"),
    "sample": (
        {"n": 3, "seed": 5, "evidence": {"Rain": "yes", "Wet": "no"}},
        "3 exact draws, with the seed 5. The first: Rain=yes, Wet=no",
    ),
}


def test_history_has_a_line_for_every_kind_of_query(new_person):
    person = new_person()
    path = person.store()
    data = {"dataset": person.api.store_data()}
    for kind in KINDS:
        person.ask(path, {"kind": kind} | LINES[kind][0] | (data if "dataset" in KINDS[kind].inputs else {}))
    page = text_of(person.site.get("/history"))
    assert [line for _, line in LINES.values() if line not in page] == []


def test_a_change_is_shown_and_found_in_words(new_person):
    person, staff = new_person(), new_person("staff")
    asked = {"name": "found", "dataset": person.api.store_data(), "method": "chow_liu"}
    person.api.post("/networks/learned", json=asked).raise_for_status()
    page = text_of(staff.site.get("/log", params={"user": person.username, "search": "chow-liu"}))
    assert "Network created Source: search; Data set name:" in page
    assert re.findall(r"[a-z]+_[a-z]+", page) == []


def test_an_export_names_its_filters_as_the_form_does(new_person):
    staff = new_person("staff")
    staff.api.get("/audit/export", params={"kind": "marginals", "error": "unknown_state"}).raise_for_status()
    page = text_of(staff.site.get("/log", params={"user": staff.username, "search": "posterior of each"}))
    assert "Error code: Unknown state; Kind: Posterior of each node" in page


def test_a_page_may_leave_the_result_in_the_record(new_person):
    person = new_person()
    path, brief = f"{person.store()}/queries/batch", {"Bayeshall-Brief": "true"}
    body = {"queries": [RAIN_GIVEN_WET, {"kind": "relations", "node": "Snow"}]}
    headers = brief | {"X-CSRFToken": person.site.csrf_token()}
    answered, refused = ok(person.site.post(f"/api/v1{path}", json=body, headers=headers))["results"]
    whole = ok(person.api.post(path, json=body, headers=brief))["results"][0]["result"]
    assert (answered["result"], refused["code"], len(whole["rows"])) == ({}, "unknown_variable", 2)
    assert ok(person.api.get(f"/audit/{answered['id']}"))["result"] == whole


def test_any_refused_body_can_be_shown(new_person):
    person, staff = new_person(), new_person("staff")
    path = person.store()
    bodies = [
        *(b"", b"{", b"\xff", b"null", b"[1]", b'"<script>"', b"{}", b'{"kind": {"a": 1}}'),
        b'{"kind": "marginal", "variables": ["\\ud800\\u0000"], "\\udc00": 1}',
        b'{"kind": "marginal", "variables": ["\\ud800\\u0000"]}',
        b'{"kind": "independence", "x": 5, "y": {"a": []}, "given": "x"}',
        b'{"kind": "joint", "assignment": {"Rain": "%s"}}' % (b"x" * 60_000),
    ]
    for body in bodies:
        record = person.api.post(f"{path}/queries", content=body, headers={"Content-Type": "application/json"}).json()
        assert "Refused" in text_of(person.site.get(f"/log/{record['id']}"))
        assert record["detail"].split()[0] in text_of(person.site.get(f"/log/{record['id']}/result"))
    person.ask("/networks/%3Cscript%3E/%22")
    for reply in person.site.get("/history"), staff.site.get("/log", params={"user": person.username}):
        assert text_of(reply).count("Refused") == len(bodies) + 2  # With the filter's option.
    assert "Not found 1" in text_of(staff.site.get("/activity", params={"user": person.username}))


def test_history_is_mine_even_for_staff(new_person):
    student, staff = new_person(), new_person("staff")
    student.ask(student.store())
    assert "You have asked nothing yet" in text_of(staff.site.get("/history"))
    assert "Rain" not in text_of(staff.site.get("/history", params={"user": student.username}))


def test_a_query_of_a_deleted_network_is_replayed_and_not_asked_of_its_namesake(new_person):
    person = new_person()
    path = person.store()
    record = person.ask(path)
    assert f'href="{path}?version=1&amp;again={record}"' in person.site.get("/history").text
    person.site.submit(f"{path}/delete")
    person.store()
    page = person.site.get("/history").text
    assert "again=" not in page
    assert f'action="/log/{record}/replay"' in page
    assert "The replay matches" in text_of(person.site.submit(f"/log/{record}/replay"))


def link(reply, label):
    return html.unescape(re.search(f'href="([^"]*)">{label}<', reply.text)[1])


def test_an_export_holds_only_ones_own_records_and_its_refusal_is_a_page(new_person):
    person, other = new_person(), new_person()
    other.ask(other.store())
    person.ask(person.store())
    exported = person.site.get("/log/export?format=csv").text
    assert person.username in exported
    assert other.username not in exported
    refusal = person.site.get("/history/export?since=soon")
    assert "That request could not be used" in text_of(refusal, 422)


def test_paging_keeps_the_filters(new_person):
    student, site = new_person(), new_person("staff").site
    asked = ok(student.api.post(f"{student.store()}/queries/batch", json={"queries": [RAIN_GIVEN_WET] * 35}))["results"]
    first = site.get("/log", params={"user": student.username, "kind": "marginal", "status": "", "since": ""})
    second = site.get("/log" + link(first, "Older"))
    shown = re.findall(r'href="/log/(\d+)"', first.text + second.text)
    assert shown == [str(reply["id"]) for reply in reversed(asked)]


@pytest.mark.parametrize("path", ["/history", "/log", "/activity"])
def test_a_bad_filter_is_named_and_kept(new_person, path):
    reply = new_person("staff").site.get(path, params={"network": "a/b", "since": "last week"})
    assert "should be a date" in text_of(reply, 422)
    assert 'value="a/b"' in reply.text
    assert 'value="last week" type="text"' in reply.text


def test_verifying_gives_a_receipt_and_checks_one(new_person):
    site = new_person("staff").site
    [receipt] = blocks_to_copy(site.submit("/log/verification/run"))
    assert "agrees with what you gave" in text_of(site.submit("/log/verification/run", receipt=f" {receipt}\r\n"))
    assert "receipt for record 1 disagree" in text_of(site.submit("/log/verification/run", receipt="1:" + "0" * 64))
    assert "1:abc" in text_of(site.submit("/log/verification/run", receipt="1:abc"), 422).partition("Receipts")[2]


MISSHAPEN = [
    *("null", "[]", "{}", '{"rows": 5}', "[" * 5000),
    '{"variables": ["A"], "rows": [{"states": ["a"], "p": "<b>"}], "log_evidence_probability": 0}',
    '{"variables": ["A"], "rows": [{"states": ["a"], "p": 1}], "log_evidence_probability": -1e999}',
]


def test_a_log_that_was_edited_by_hand_can_still_be_read(tmp_path):
    with Server(tmp_path) as server, Person(server, "staff") as staff:
        path = staff.store()
        forged, broken, *misshapen = (staff.ask(path) for _ in range(2 + len(MISSHAPEN)))
        with closing(sqlite3.connect(tmp_path / "data" / "bayeshall.db")) as database, database:
            for (trigger,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'").fetchall():
                database.execute(f"DROP TRIGGER {trigger}")
            database.execute("UPDATE query_log SET result = replace(result, '0.47', '0.17') WHERE id = ?", [forged])
            database.execute("UPDATE query_log SET request = '{', result = '{' WHERE id = ?", [broken])
            database.executemany("UPDATE query_log SET result = ? WHERE id = ?", zip(MISSHAPEN, misshapen, strict=True))
        assert f"Record {forged} does not match its hash" in text_of(staff.site.submit("/log/verification/run"))
        assert "The replay does not match" in text_of(staff.site.submit(f"/log/{forged}/replay"))
        assert "no 0.170588" in text_of(staff.site.get(f"/log/{forged}/result"))
        for page in "/log", f"/log/{broken}", *(f"/log/{record}/result" for record in (broken, *misshapen)):
            assert "not as Bayeshall writes them" in text_of(staff.site.get(page))


def test_activity_gives_its_numbers_as_text(new_person):
    busy, idle, staff = new_person(), new_person(), new_person("staff")
    path = busy.store()
    for wet in "yes", "no", "maybe":
        busy.ask(path, RAIN_GIVEN_WET | {"evidence": {"Wet": wet}})
    page = text_of(staff.site.get("/activity", params={"network": path.removeprefix("/networks/")}))
    counts, _, not_started = page.partition("Students who have not started")
    for line in "Queries 3 Refused 1", f"{busy.username} 3 1", "Unknown state 1", "Posterior of some nodes 3 1":
        assert line in counts
    assert idle.username in not_started
    assert busy.username not in not_started


@pytest.mark.parametrize("path", ["/history", "/log", "/activity"])
def test_an_unknown_name_is_said_to_be_unknown(new_person, path):
    reply = new_person("staff").site.get(path, params={"network": "samples/sprinkle"})
    assert "There is no network 'samples/sprinkle'. Did you mean 'samples/sprinkler'" in text_of(reply, 404)
    assert 'value="samples/sprinkle"' in reply.text
    assert "not started" not in reply.text


def claim_to_be_a_page(person, path, *queries):
    """Whether each query was marked."""
    headers = {"Bayeshall-Automatic": "true", "X-CSRFToken": person.site.csrf_token()}
    reply = ok(person.site.post(f"/api/v1{path}/queries/batch", json={"queries": queries}, headers=headers))
    return [ok(person.api.get(f"/audit/{one['id']}"))["automatic"] for one in reply["results"]]


def test_what_a_page_asks_by_itself_is_kept_but_not_counted(new_person):
    student, staff = new_person(), new_person("staff")
    path = student.store()
    opening = {"kind": "structure", "version": 1}, {"kind": "marginals", "evidence": {}, "version": 1}
    assert claim_to_be_a_page(student, path, *opening) == [True, True]
    mine = {"user": student.username}
    assert student.username in text_of(staff.site.get("/activity", params=mine)).partition("have not started")[2]
    assert "Nobody has queried it yet" in text_of(staff.site.get(f"{path}/details?show=queries"))
    assert "You have asked nothing yet" in text_of(student.site.get("/history"))
    assert ">Automatic<" not in staff.site.get("/log", params=mine).text
    assert staff.site.get("/log", params=mine | {"origin": "any"}).text.count(">Automatic<") == 2
    assert student.site.get("/history?origin=indirect").text.count(">Automatic<") == 2
    assert student.site.get("/history/export").text.count(",True,") == 2
    # A refusal that opening the network brings is no more the student's doing.
    bare = student.store({"name": "bare", "nodes": [{"name": "A"}]})
    assert claim_to_be_a_page(student, bare, {"kind": "marginals"}) == [True]


def test_a_student_starts_by_asking_and_not_by_opening(new_person, open_page):
    student, staff = new_person(), new_person("staff")
    page, mine = open_page(student), {"user": student.username}
    page.goto("/networks/samples/sprinkler")
    wait_until(lambda: len(student.api.records(origin="indirect")) == 2)
    assert ok(staff.api.get("/audit/summary", params=mine))["not_started"] == [student.username]
    state(page, "Rain", "yes").click()
    wait_until(lambda: student.api.records(category="query"))
    assert ok(staff.api.get("/audit/summary", params=mine))["not_started"] == []


def test_a_real_question_cannot_be_hidden_as_automatic(new_person):
    student = new_person()
    path = student.store()
    options = {"evidence": {"Wet": "yes"}, "do": {"Wet": "yes"}, "likelihood": {"Wet": [1, 2]}, "variables": ["Wet"]}
    questions = [
        RAIN_GIVEN_WET,
        {"kind": "map"},
        {"kind": "structure", "version": 7},
        {"kind": "structure", "version": "x"},
    ]
    questions += [{"kind": "marginals", name: value} for name, value in options.items()]
    assert claim_to_be_a_page(student, path, *questions, {"kind": "structure"}) == [False] * 8 + [True]
    headers = {"Bayeshall-Automatic": "true", "Cookie": f"bayeshall={student.cookie}"}
    for route, body in ("queries", {"kind": "structure"}), ("queries/batch", {"queries": [{"kind": "structure"}]}):
        ok(student.api.post(f"{path}/{route}", json=body, headers=headers))
    assert len(student.api.records(origin="indirect")) == 1


def test_staff_follow_a_record_to_its_deleted_networks(new_person):
    student, staff = new_person(), new_person("staff")
    path, other = student.store(wet_grass(rain=0.125)), student.store(wet_grass(name="other", rain=0.375))
    record = student.ask(path, {"kind": "equivalence", "other": other.removeprefix("/networks/")})
    assert f'href="{other}/details?version=1"' in student.site.get(f"/log/{record}").text
    for one in path, other:
        ok(student.api.delete(one), 204)
    student.store()
    page = staff.site.get(f"/log/{record}")
    for label, rain in (path.removeprefix("/networks/"), 0.125), ("Open the deleted network", 0.375):
        opened = staff.site.get(link(page, label))
        assert "Deleted Version 1" in text_of(opened)
        assert f"yes {rain}" in text_of(staff.site.get(link(opened, "2 rows")))
    assert f"/log/{record}/network" not in student.site.get(f"/log/{record}").text


# At any hour, the date in one of these is not that of UTC.
@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_filters_exports_and_charts_are_in_the_viewers_zone(new_person, open_page, zone):
    staff = new_person("staff")
    record = ok(staff.api.get(f"/audit/{staff.ask(staff.store())}"))
    local = datetime.fromisoformat(record["created_at"]).astimezone(ZoneInfo(zone))
    day, mine = local.date(), f"user={staff.username}&category=query"
    page = open_page(staff, timezone_id=zone)
    page.goto(f"/log?{mine}&since={day}&until={day}")
    expect(page.get_by_text(f"time zone {zone}")).to_be_visible()
    expect(page.locator("tbody time")).to_contain_text([f"{day.year}, {local:%H:%M}"])
    with page.expect_download() as download:
        page.get_by_role("button", name="Export CSV").click()
    assert local.isoformat() in download.value.path().read_text(encoding="utf-8")

    page.goto(f"/activity?{mine}&since={day - timedelta(1)}&until={day + timedelta(2)}")
    columns = page.locator(".timeline title").all_text_contents()
    assert [column.split()[::2][:2] for column in columns] == [
        [str((day + timedelta(n)).day), str(int(n == 0))] for n in range(-1, 3)
    ]


def test_a_zone_that_the_server_does_not_know_is_shown_as_utc(new_person):
    site = new_person().site
    site.cookies.set("bayeshall-zone", "Etc%2FUnknown")
    assert "time zone UTC" in text_of(site.get("/history"))


def days(**queries):
    return [Tally(day[1:].replace("_", "-"), count, 1, datetime.now(UTC)) for day, count in queries.items()]


def test_quiet_days_keep_their_place_in_the_timeline():
    chart = timeline(days(_2027_01_01=7, _2027_01_20=41))
    assert [column.queries for column in chart.columns] == [7, *[0] * 18, 41]
    assert list(chart.ticks) == [0, 20, 40, 60]


def test_a_long_timeline_is_in_weeks():
    chart = timeline(days(_2027_01_01=1, _2027_01_07=2, _2027_01_08=4, _2027_12_31=1))
    assert chart.columns[0] == (date(2027, 1, 1), date(2027, 1, 7), 3, 2)
    assert (len(chart.columns), sum(column.queries for column in chart.columns)) == (53, 8)


@pytest.mark.parametrize(
    ("since", "until", "first", "last"),
    [(22, 30, 22, 30), (22, None, 22, 24), (None, 30, 17, 30), (None, None, 11, 24)],
)
def test_the_timeline_keeps_to_the_chosen_days(since, until, first, last):
    chart = timeline(days(_2026_12_24=5), *(day and date(2026, 12, day) for day in (since, until)))
    assert [column.first_day.day for column in chart.columns] == list(range(first, last + 1))


def test_the_last_week_of_a_timeline_ends_with_its_range():
    assert timeline(days(_2027_01_01=1), date.min, date.max).columns[-1].last_day == date.max


def test_a_result_too_long_for_a_line_says_where_to_read_it(new_person):
    person = new_person()
    record = ok(person.api.post("/networks/samples/asia/queries", json={"kind": "sample", "n": 3_000, "seed": 1}))
    assert "too long for a line: open it" in text_of(person.site.get("/history"))
    assert "3,000 exact draws" in person.site.get(f"/log/{record['id']}/result").text
