"""Pages refuse in the words of their forms, and the API in its own."""

import ast
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bayeshall import queries
from bayeshall.queries import KINDS
from bayeshall.queries.titles import reworded
from tests.server.web.visitors import text_of
from tests.server.web.workbench import ask, binary, stored


@pytest.mark.parametrize(
    ("kind", "said", "shown"),
    [
        ("independencies", "Lower `max_given`.", "Lower “Given at most”."),
        ("sample", "The field 'n' should be 1 or more.", "The field “How many” should be 1 or more."),
        ("marginal", "The field 'do.A' should be text.", "The field “Interventions” should be text."),
        ("estimate", "Try `likelihood_weighting`.", "Try “Likelihood weighting”."),
        ("marginal", "Ask for `marginals`.", f"Ask for “{KINDS['marginals'].title}”."),
        ("", "It is past the limit of 5 (BAYESHALL_MAX_NODES).", "It is past the limit of 5."),
        ("map", "Each row that BAYESHALL_MAX_RESULT_ROWS allows.", "Each row that the server allows."),
        ("elimination", "A tree's `order` lacks 'order', '`order`'.", "A tree's “Order” lacks 'order', '`order`'."),
        ("marginal", """No node "it's `do`" is in `do`.""", """No node "it's `do`" is in “Interventions”."""),
        # If each escaped quote opened a quotation, a trail of such names would be read to its end once for each.
        ("fit", r"A\' → B. Raise `seed` for ''.", r"A\' → B. Raise “Seed” for ''."),
        ("unknown", "Run `bayeshall audit verify`.", "Run `bayeshall audit verify`."),
    ],
)
def test_rewording(kind, said, shown):
    assert reworded(said, kind) == shown


@pytest.mark.parametrize("kind", KINDS)
def test_every_name_in_a_kind_s_refusals_has_a_title(kind):
    module = ast.parse(
        Path(queries.__file__).with_name(KINDS[kind].prepare.__module__.split(".")[-1] + ".py").read_text()
    )
    refusals = [
        part
        for part in ast.walk(module)
        if (isinstance(part, ast.Raise) and "ValueError" not in ast.unparse(part))
        or (isinstance(part, ast.Assign) and "ADVICE" in ast.unparse(part.targets[0]))
    ]
    texts = [part.value for one in refusals for part in ast.walk(one) if isinstance(part, ast.Constant)]
    shown = " ".join(reworded(text, kind) for text in texts if isinstance(text, str) and " " in text)
    assert re.findall(rf"`\w+`|'(?:{'|'.join(KINDS[kind].inputs)})'", shown) == []


def test_a_refusal_reads_the_same_on_every_page(new_person, open_page):
    person = new_person()
    names = [f"n{number}" for number in range(24)]
    page = open_page(person)
    page.goto(stored(person, "star", [*map(binary, names)]) + "?mode=queries")
    form = page.get_by_role("form", name="Build a query")
    form.get_by_label("Or build a query").select_option("independencies")
    form.get_by_label("Given at most").fill("20")
    form.get_by_role("button", name="Run the query").click()
    refusal = page.locator("#answer").get_by_role("alert")
    expect(refusal).to_contain_text("Lower “Given at most”")
    expect(refusal).not_to_contain_text("BAYESHALL")
    [record] = person.api.records(kind="independencies")
    assert re.search("BAYESHALL_MAX.*`max_given`", record["result"]["detail"])
    assert "max_given" not in text_of(person.site.get("/history"))
    for reader in person, new_person("staff"):
        assert reader.api.records(search="lower “given at most”", user=person.username) == [record]
    ask(page, '{"kind": "sample", "n": 0}')
    expect(refusal).to_contain_text("The field “How many” should be")


def test_a_refusal_to_a_page_s_script_names_no_setting(new_person):
    person = new_person()
    document = {"name": "vast", "nodes": [{"name": f"n{number}"} for number in range(20_001)]}
    by_program = person.api.post("/networks", json=document).json()
    by_page = person.site.post("/api/v1/networks", json=document, headers={"X-CSRFToken": person.site.csrf_token()})
    assert " (BAYESHALL_MAX_NODES)" in by_program["detail"]
    assert by_page.json() == by_program | {"detail": by_program["detail"].replace(" (BAYESHALL_MAX_NODES)", "")}
