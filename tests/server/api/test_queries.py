import io
import json
from functools import partial
from types import SimpleNamespace
from unittest.mock import DEFAULT, Mock

import pytest

from bayeshall.course import quotas
from bayeshall.course.access import OPERATOR
from bayeshall.course.networks import networks, saving
from bayeshall.course.people import tokens
from bayeshall.queries import KINDS
from bayeshall.server.app import create_app
from bayeshall.store import log
from tests.classmates import CHANCE_OF_RAIN_GIVEN_WET, RAIN_GIVEN_WET, ok, refused, wet_grass
from tests.filled_course import enrol, store

JSON_TYPE = "application/json"
JSON = {"Content-Type": JSON_TYPE}
HEAVY = {"kind": "sample", "n": 20_000, "seed": 1}


def test_an_answer_is_in_the_log_as_it_was_sent(student):
    answer = ok(student.ask(student.store()))
    assert answer["result"]["rows"][1]["p"] == pytest.approx(CHANCE_OF_RAIN_GIVEN_WET)
    record = ok(student.get(f"/audit/{answer['id']}"))
    assert {field: record[field] for field in answer} == answer
    assert (record["user"], record["status"], record["request"]) == (student.username, "ok", RAIN_GIVEN_WET)


@pytest.mark.parametrize(
    ("body", "headers", "status", "code"),
    [
        (json.dumps({"kind": "marginal", "variables": ["Snow"]}), JSON, 422, "unknown_variable"),
        (json.dumps({"kind": "marginal", "variables": ["\0\ud800"]}), JSON, 422, "unknown_variable"),
        (json.dumps({"kind": "\0", "other": "\0/\ud800"}), JSON, 422, "invalid_request"),
        (json.dumps({"kind": ["marginal"], "version": 10**30}), JSON, 422, "invalid_request"),
        (json.dumps(RAIN_GIVEN_WET | {"version": 9}), JSON, 404, "not_found"),
        ("[1]", JSON, 422, "invalid_request"),
        ("null", JSON, 422, "invalid_request"),
        ('{"kind": NaN}', JSON, 400, "bad_request"),
        (b"\xff\x00", JSON, 400, "bad_request"),
        (json.dumps(RAIN_GIVEN_WET), {}, 415, "unsupported_media_type"),
    ],
)
def test_a_refusal_is_in_the_log_too(student, body, headers, status, code):
    reply = student.post("/networks/samples/sprinkler/queries", content=body, headers=headers)
    problem = refused(reply, status, code)
    [record] = student.records()
    assert (record["id"], record["status"], record["network"]) == (problem["id"], "error", "samples/sprinkler")
    assert record["result"]["detail"] == problem["detail"]


@pytest.mark.parametrize(
    ("query", "token", "status"),
    [
        (RAIN_GIVEN_WET, None, 200),
        (HEAVY, None, 200),
        ({"kind": "marginal", "variables": ["Snow"]}, None, 422),
        (RAIN_GIVEN_WET, "unknown", 401),
    ],
)
def test_the_express_route_replies_as_flask_does(student, query, token, status):
    def reply(content_type):
        headers = {"Content-Type": content_type, "Authorization": f"Bearer {token or student.token}"}
        got = student.post(f"{path}/queries", content=json.dumps(query), headers=headers)
        assert got.status_code == status
        # Granian closes the connection if a refusal is sent before the body has arrived.
        got.headers.pop("connection", None)
        varying = ("id", "hash", "elapsed_ms", "date", "x-request-id", "content-length")
        return {key: key in varying or value for key, value in (got.json() | dict(got.headers)).items()}

    path = student.store()
    assert reply("application/json; charset=utf-8") == reply("application/json")


@pytest.fixture
def asker(course):
    """A student with a network and a token, on a worker in this process."""
    actor = enrol(course, "s001")[0]
    store(course, actor, wet_grass())
    app, token = create_app(course), tokens.create(course, actor, "s001", "test")

    def ask(query=RAIN_GIVEN_WET, **options):
        headers = {"Authorization": f"Bearer {token.secret}"}
        path = "/api/v1/networks/s001/wet-grass/queries"
        return app.test_client().post(
            path, data=json.dumps(query), headers=headers, **{"mimetype": JSON_TYPE} | options
        )

    assert ask().status_code == 200
    return SimpleNamespace(actor=actor, app=app, token=token, ask=ask)


def spy(monkeypatch, owner, name, **behaviour):
    monkeypatch.setattr(owner, name, watcher := Mock(wraps=getattr(owner, name), **behaviour))
    return watcher


def test_a_programs_query_takes_neither_flask_nor_a_read(course, asker, monkeypatch):
    flask, reads = spy(monkeypatch, asker.app, "wsgi_app"), spy(monkeypatch, course.database, "rows")
    assert asker.ask().json["result"]["rows"][1]["p"] == pytest.approx(CHANCE_OF_RAIN_GIVEN_WET)
    assert (flask.call_count, reads.call_count) == (0, 0)


def test_a_heavy_query_is_priced_once_in_the_worker_and_queued_once(course, asker, monkeypatch):
    flask, queued = spy(monkeypatch, asker.app, "wsgi_app"), spy(monkeypatch, course.background, "run")
    priced = spy(monkeypatch, KINDS["sample"], "prepare")
    assert len(asker.ask(HEAVY).json["result"]["samples"]) == HEAVY["n"]
    assert (flask.call_count, priced.call_count, queued.call_count) == (0, 1, 1)


@pytest.mark.parametrize("mimetype", [JSON_TYPE, "application/x+json"], ids=["express", "flask"])
def test_an_unexpected_error_is_a_logged_500_and_is_not_tried_again(course, asker, monkeypatch, caplog, mimetype):
    priced = spy(monkeypatch, KINDS["marginal"], "prepare", side_effect=[ZeroDivisionError, DEFAULT])
    before = log.head(course.database)
    reply = asker.ask(mimetype=mimetype)
    assert (reply.status_code, reply.json["code"], priced.call_count) == (500, "internal_error", 1)
    [logged] = caplog.records
    assert (logged.exc_info[0], logged.facts["request_id"]) == (ZeroDivisionError, reply.headers["X-Request-Id"])
    assert log.head(course.database) == before


@pytest.mark.parametrize("case", ["light", "heavy", "past the rate limit"])
def test_a_remembered_token_gets_nothing_once_revoked(course, asker, monkeypatch, case):
    queued = spy(monkeypatch, course.background, "run")
    if case == "past the rate limit":
        course.settings = course.settings.model_copy(update={"rate_limit": 1})
        course.least_for_a_query = partial(quotas.for_queries, course.settings, count=1)
    tokens.revoke(course, asker.actor, "s001", asker.token.credential.id)
    before = log.head(course.database)
    assert asker.ask(HEAVY if case == "heavy" else RAIN_GIVEN_WET).status_code == 401
    assert (log.head(course.database), queued.call_count) == (before, 0)


@pytest.mark.parametrize("mimetype", [JSON_TYPE, "application/x+json"], ids=["express", "flask"])
def test_a_token_that_is_revoked_while_the_body_arrives_gets_nothing(course, asker, mimetype):
    class Slow(io.BytesIO):
        def read(self, *size):
            if not self.tell():
                tokens.revoke(course, asker.actor, "s001", asker.token.credential.id)
            return super().read(*size)

        def readinto(self, buffer):
            return io.BytesIO(self.read(len(buffer))).readinto(buffer)

    before = log.head(course.database).id
    reply = asker.app.test_client().post(
        "/api/v1/networks/s001/wet-grass/queries",
        input_stream=Slow(json.dumps(RAIN_GIVEN_WET).encode()),
        headers={"Authorization": f"Bearer {asker.token.secret}"},
        content_type=mimetype,
    )
    assert (reply.status_code, log.head(course.database).id) == (401, before + 1)


def test_only_a_change_that_matters_has_a_query_answered_again(course, asker, monkeypatch):
    priced = spy(monkeypatch, KINDS["marginal"], "prepare")
    networks.export(course, asker.actor, networks.find(course, asker.actor, "s001/wet-grass"), "bif")
    assert (asker.ask().json["version"], priced.call_count) == (1, 1)
    saving.replace(course, asker.actor, "s001/wet-grass", json.dumps(wet_grass(rain=0.5)).encode(), None)
    before = log.head(course.database).id
    reply = asker.ask().json
    assert (reply["version"], reply["id"], priced.call_count) == (2, before + 1, 3)


def test_a_change_during_heavy_work_does_not_have_it_done_again(course, asker, monkeypatch):
    def publish_meanwhile(*_):
        networks.set_visibility(course, OPERATOR, "s001/wet-grass", "course")
        return DEFAULT

    queued = spy(monkeypatch, course.background, "run", side_effect=publish_meanwhile)
    assert (asker.ask(HEAVY).status_code, queued.call_count) == (200, 1)


def test_a_huge_refused_query_leaves_a_small_record(student):
    problem = refused(student.ask("/networks/samples/asia", {"kind": "marginal", "junk": "x" * 10**6}), 422)
    assert len(student.get(f"/audit/{problem['id']}").content) < 5_000
    refused(student.post(f"/audit/{problem['id']}/replay"), 422)


@pytest.mark.parametrize("repeats", [1, 250], ids=["light", "in the background"])
def test_a_batch_answers_and_logs_each_in_order(student, repeats):
    path = student.store()
    ok(student.put(path, json=wet_grass(rain=0.5)))
    asked = [RAIN_GIVEN_WET, {"kind": "joint"}, RAIN_GIVEN_WET | {"version": 1}, 7] * repeats
    results = ok(student.post(f"{path}/queries/batch", json={"queries": asked}))["results"]
    assert [result.get("code", result.get("version")) for result in results] == [
        2,
        "invalid_request",
        1,
        "invalid_request",
    ] * repeats
    assert results[2]["result"]["rows"][1]["p"] == pytest.approx(CHANCE_OF_RAIN_GIVEN_WET)
    records = student.records(category="query", limit=1000)[::-1]
    assert [(record["id"], record["request"]) for record in records] == [
        (result["id"], query) for result, query in zip(results, asked, strict=True)
    ]


def test_a_batch_may_be_empty_but_not_too_long(student):
    path = "/networks/samples/sprinkler/queries/batch"
    assert ok(student.post(path, json={"queries": []})) == {"results": []}
    assert "1000" in refused(student.post(path, json={"queries": [{}] * 1001}), 422)["detail"]
    assert len(student.records()) == 1


def test_a_hidden_network_and_an_absent_one_look_alike(student, classmate):
    hidden, absent = classmate.store(), f"/networks/{classmate.username}/wet-glass"
    mine = student.store()

    def seen(path):
        replies = [
            student.ask(path),
            student.ask(path, {"kind": "nonsense"}),
            student.post(f"{path}/queries/batch", json={"queries": [RAIN_GIVEN_WET]}),
            student.ask(mine, {"kind": "equivalence", "other": path.removeprefix("/networks/")}),
        ]
        problems = [refused(reply, 404) for reply in replies]
        records = [ok(student.get(f"/audit/{problem['id']}")) for problem in problems]
        for record in records:
            refused(student.post(f"/audit/{record['id']}/replay"), 422)
        return [(record["result"], record["version"], record["other_content_hash"]) for record in records]

    assert seen(hidden) == seen(absent)


def test_a_refusal_is_not_replayed_on_a_network_since_made_private(student, staff):
    path = staff.store(wet_grass(visibility="course"))
    answer, problem = ok(student.ask(path)), refused(student.ask(path, {"kind": "joint"}), 422)
    ok(staff.patch(path, json={"visibility": "private"}))
    assert ok(student.post(f"/audit/{answer['id']}/replay"))["matches"]
    refused(student.post(f"/audit/{problem['id']}/replay"), 404)


@pytest.mark.parametrize("padding", [" " * 9_000_000, "\u00a0" * 2_000_000], ids=["as sent", "as logged"])
def test_a_padded_query_cannot_write_a_vast_record(student, padding):
    body = json.dumps({"kind": "marginal", "variables": [f"Rain{padding}"]}, ensure_ascii=False)
    assert student.post("/networks/samples/sprinkler/queries", content=body, headers=JSON).status_code in (413, 422)
    assert len(student.get("/audit").content) < 20_000


def test_an_equivalence_pins_both_networks(student):
    first, second = student.store(), student.store(wet_grass(name="other"))
    query = {"kind": "equivalence", "other": f"{student.username}/other"}
    answer = ok(student.ask(first, query))
    pinned_hash = ok(student.get(second))["content_hash"]
    ok(student.put(second, json={"nodes": [{"name": "Rain"}, {"name": "Wet"}]}))
    assert (answer["result"]["equivalent"], ok(student.ask(first, query))["result"]["equivalent"]) == (True, False)
    record = ok(student.get(f"/audit/{answer['id']}"))
    assert (record["request"], record["other_content_hash"]) == (query, pinned_hash)
    assert ok(student.post(f"/audit/{answer['id']}/replay"))["matches"]


@pytest.mark.parametrize(
    "query",
    [
        {"kind": "sample", "n": 20, "evidence": {"CP": "yes"}},
        {"kind": "sample", "n": 5_000, "seed": 3},
        {"kind": "marginals", "do": {"A": "yes"}},
        {"kind": "map", "evidence": {"SB": "yes"}},
        {"kind": "independence", "x": ["G"], "y": ["C"], "given": ["HD"], "explain": True},
        {"kind": "marginal", "variables": ["Nope"]},
    ],
)
def test_a_replay_matches_and_has_its_own_record(student, staff, query):
    record_id = student.ask("/networks/samples/heart-disease", query).json()["id"]
    replay = ok(staff.post(f"/audit/{record_id}/replay"))
    assert replay["matches"]
    assert replay["result"] == ok(staff.get(f"/audit/{record_id}"))["result"]
    record = ok(staff.get(f"/audit/{replay['id']}"))
    assert (record["user"], record["replay_of"], record["result"]) == (staff.username, record_id, replay["result"])
