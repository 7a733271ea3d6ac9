"""The editor's readers of pasted text and its edits of tables, run in the browser without a page of their own."""

import pytest

RAIN = {"name": "Rain", "states": ["yes", "no"]}
WIND = {"name": "Wind", "states": ["calm", "gale"]}
WET = {"name": "Wet", "states": ["dry", "damp"]}
BIT = {"name": "Bit", "states": ["0", "1"]}
TABLE = [[0.2, 0.8], [0.9, 0.1]]


@pytest.fixture(scope="module")
def run(browser, server):
    """run(script, argument) has the modules' exports in `m`. A refusal comes back as its message."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{server.url}/sign-in")
        page.evaluate("""async () => {
            const names = ["numbers", "cpt", "cpt-paste", "joint-table", "network", "edits", "wording"];
            const modules = await Promise.all(names.map((name) => import(`/static/editor/${name}.js`)));
            window.m = Object.assign({}, ...modules);
        }""")
        yield lambda script, argument: page.evaluate(
            f"(a) => {{ try {{ {script} }} catch (e) {{ if (e instanceof m.Refusal) return e.message; throw e; }} }}",
            argument,
        )


def pasted(run, text, node=WET, parents=(RAIN,), at=(0, 0)):
    script = """const cells = m.placePaste(a.text, a.node, a.parents, a.at);
        return m.withCells(a.node, a.parents, cells).rows.map((row) => row.map((t) => t ? m.readNumber(t) : null));"""
    return run(script, {"text": text, "node": node, "parents": list(parents), "at": {"row": at[0], "column": at[1]}})


@pytest.mark.parametrize(
    "text",
    [
        "0.2\t0.8\n0.9\t0.1",
        "\ufeff0.2\t0.8\r\n\r\n0.9\t0.1\r\n\t\r\n",
        "0,2\t0,8\r0,9\t0,1",
        "20%\t80 %\n90,0\u00a0%\t10%",
        "1/5\t.8\n9E-1\t+0.1",
        "0,2;0,8\n0,9;0,1",
        "0.2, 0.8\n0.9,0.1",
        '"0,2","0,8"\n"0,9","0,1"',
        "0,2  0,8\n0,9 0,1",
        "dry\tdamp\n0.2\t0.8\n0.9\t0.1",
        "DAMP\tDry\tSum\n0.8\t0.2\t1\n0.1\t0.9\t1",
        "dry\tdamp\tRemarks\n0.2\t0.8\tchecked\n0.9\t0.1",
        "no\t0.9\t0.1\nyes\t0.2\t0.8",
        "\tdry\tdamp\nRain=no\t0.9\t0.1\nRain = yes\t0.2\t0.8",
        "Homework 2, part b\n\nRain\t\tP(Wet=damp|Rain)\tP(Wet=dry|Rain)\nYES\t\t0.8\t0.2\nNO\t\t0.1\t0.9",
        "Homework 2\n\t0.2\t0.8\n\t0.9\t0.1",
        "Rain\tyes\tno\ndry\t0.2\t0.9\ndamp\t0.8\t0.1",
    ],
)
def test_one_table_however_it_was_copied(run, text):
    assert pasted(run, text) == TABLE


def test_labels_choose_the_rows_whatever_the_order_and_under_merged_cells(run):
    text = "Wind\tRain\tdry\tdamp\ngale\tyes\t0.2\t0.8\n\tno\t0.4\t0.6\ncalm\tyes\t0.1\t0.9"
    assert pasted(run, text, parents=(RAIN, WIND)) == [[0.1, 0.9], [0.2, 0.8], [None, None], [0.4, 0.6]]


def test_a_block_starts_at_its_cell(run):
    assert pasted(run, "0,3\n0,4\n", parents=(RAIN, WIND), at=(1, 1)) == [[None, p] for p in (None, 0.3, 0.4, None)]


@pytest.mark.parametrize(
    "text", ["0.2\t0.8", "0.2\n0.8", "damp\t0.8\ndry\t0.2", "p(Wet)\t0.2\t0.8", "Wet\tp\ndry\t.2\ndamp\t.8"]
)
def test_a_root_takes_a_row_or_a_column(run, text):
    assert pasted(run, text, parents=()) == [[0.2, 0.8]]


def test_states_called_0_and_1_are_told_from_numbers_by_the_shape(run):
    parents = ({"name": "A", "states": ["0", "1"]},)
    assert pasted(run, "1\t0\n0\t1", BIT, parents) == [[1, 0], [0, 1]]
    assert pasted(run, "1\t0\n0.8\t0.2\n0.1\t0.9", BIT, parents) == TABLE
    assert pasted(run, "1\t0.9\t0.1\n0\t0.2\t0.8", BIT, parents) == TABLE
    assert pasted(run, "A\t0\t1\n1\t0.9\t0.1\n0\t0.2\t0.8", BIT, parents) == TABLE
    assert "could be the states of “Bit” or a row" in pasted(run, "0\t1\n0.2\t0.8", BIT, (RAIN, WIND))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (" \r\n\t", "nothing"),
        ("1,0\n0,1", "“1,0” could be one number or two"),
        ("20,80\n90,10", "“20,80” could be one number or two"),
        ("1,200\t300\n5\t5", "“1,200” could mean 1.2 or 1200"),
        ("1.200\t0,5\n5\t5", "“1.200” could mean 1.2 or 1200"),
        ("0.2\t0.8\n0.9\tO.1", "Line 2 has “O.1”, which is not a number"),
        ("0.2\t0.8\n0.9\t0.1\n0.5\t0.5", "3 rows, and from this cell there is room for 2"),
        ("0.1\t0.2\t0.3\t0.4", "4 columns, and from this cell there is room for 2"),
        ("low\thigh\n0.2\t0.8", "The heading “low” is not a state of “Wet”"),
        ("dry\tdry\n0.2\t0.8", "twice"),
        ("yes\t0.2\t0.8\nmaybe\t0.9\t0.1", "Line 2 has “maybe” where a state of “Rain” belongs"),
        ("yes\t0.2\t0.8\nYes\t0.9\t0.1", "Lines 1 and 2 are both for"),
        ("0.2\t0.9\n0.8\t0.1", "Its columns sum to 1 and its rows do not"),
    ],
)
def test_what_is_unclear_or_does_not_fit_is_named(run, text, complaint):
    assert complaint in pasted(run, text)


def test_an_empty_line_in_a_block_is_not_guessed_at(run):
    assert "empty line above line 3" in pasted(run, "0.1\n\n0.3", parents=(RAIN, WIND))


@pytest.mark.parametrize(
    ("row", "kind"),
    [
        (["0.33", "0.33", "0.33"], "ok"),
        (["0.51", "0.5"], "ok"),
        (["0.5101", "0.5"], "sum"),
        (["0.4899", "0.5"], "sum"),
        (["1.2", "-0.2"], "stray"),
        (["1/0", "0"], "stray"),
        (["0x1", "0"], "stray"),
        (["1", " "], "unfinished"),
    ],
)
def test_a_row_is_judged_as_the_server_judges_it(run, row, kind):
    assert run("return m.verdictOn(a).kind", row) == kind


def test_mending_a_row(run):
    assert run("return a.map(m.normalised)", [["1", "3"], ["0", "0"]]) == [["0.25", "0.75"], None]
    assert run("return a.map(m.filledIn)", [["70%", "", ""], ["2", ""]]) == [["70%", "0.15", "0.15"], None]


JOINT = {"variables": ["2", "1"], "rows": [{"states": ["a b", "0"], "p": 0.25}, {"states": ["c", "1"], "p": 0.75}]}


@pytest.mark.parametrize(
    "text",
    [
        "2\t1\tp\r\na b\t0\t25%\r\nc\t1\t0,75\r\n",
        "p\t2\t1\n0.25\ta b\t0\n0.75\tc\t1",
        "My table; draft\n\n2,1,P\na b,0,0.25\nc,1,3/4",
        "Title\n\t2\t1\t\tprobability\n\ta b\t0\t\t.25\n\tc\t1\t\t.75",
    ],
)
def test_one_joint_table_however_it_was_copied(run, text):
    assert run("return m.readJointTable(a)", text) == JOINT


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("yes\t0.5\nno\t0.5", "Line 1 ends in a number"),
        ("A\tp", "no rows"),
        ("A\tA\tp\nx\ty\t1", "Two columns are headed “A”"),
        ("A\tp\nx\t0.5\n\nx\t0.5", "Lines 2 and 4"),
        ("A\tp\nyes\t0.5\nYes\t0.5", "on line 3, “Yes”"),
        ("A\tB\tp\nx\ty\t1\nTotal\t\t1", "Line 3 has no state for “B”"),
        ("A\tp\nx\t-1", "Line 2 ends in “-1”"),
        ("A\tp\tB\nx\t0.2\t0\nx\t0.8\t1", "“B” comes after the probabilities"),
    ],
)
def test_a_fault_in_a_joint_table_is_named(run, text, complaint):
    assert complaint in run("return m.readJointTable(a)", text)


ROWS = [[0.1, 0.9], [0.2, 0.8], [0.3, 0.7], [0.4, 0.6]]


def edited(run, edit):
    """Rain and Wind are the parents of Wet. Gives each table as text, by name, and the note."""
    nodes = [
        RAIN | {"parents": [], "cpt": [{"p": [0.5, 0.5]}]},
        WIND | {"parents": []},
        WET | {"parents": ["Rain", "Wind"], "cpt": [{"p": row} for row in ROWS]},
        BIT | {"parents": []},
    ]
    script = f"""const n = m.fromDocument(a), [rain, wind, wet, bit] = n.nodes, {{ network, note }} = {edit};
        const tables = network.nodes.map(({{ name, rows }}) => [name, rows?.map((row) => row[0]).join(" ") ?? null]);
        return {{ ...Object.fromEntries(tables), note: note || null, first: network.nodes[0].rows }};"""
    return run(script, {"nodes": nodes})


def test_a_new_parent_repeats_the_rows_and_taking_it_away_loses_nothing(run):
    assert edited(run, "m.addParent(n, wet, bit, 99)")["Wet"] == "0.1 0.1 0.2 0.2 0.3 0.3 0.4 0.4"
    back = edited(run, "((g) => m.removeParent(g, g.nodes[2], bit))(m.addParent(n, wet, bit, 99).network)")
    assert (back["Wet"], back["note"]) == ("0.1 0.2 0.3 0.4", None)


def test_numbers_that_an_edit_drops_are_told_of(run):
    without_edge = edited(run, "m.removeParent(n, wet, wind)")
    assert without_edge["Wet"] == "0.1 0.3"
    assert "keeps its numbers for Wind = calm, and loses 2 rows" in without_edge["note"]
    without_node = edited(run, "m.removeNode(n, rain)")
    assert without_node["Wet"] == "0.1 0.2"
    assert "Rain" not in without_node
    without_state = edited(run, "m.removeState(n, rain, 0)")
    assert (without_state["Wet"], without_state["first"]) == ("0.3 0.4", [["0.5"]])
    assert "its numbers in “Rain”, “Wet”" in without_state["note"]


def test_a_new_state_keeps_every_number_in_its_row(run):
    assert edited(run, "m.addState(n, wind, 99)")["Wet"] == "0.1 0.2  0.3 0.4 "
    assert edited(run, "m.addState(n, rain, 99)")["first"] == [["0.5", "0.5", "0"]]


def test_a_table_cannot_grow_past_the_limit(run):
    assert "limit of 17 numbers" in edited(run, "m.addParent(n, wet, bit, 17)")
    assert "limit of 14 numbers" in edited(run, "m.addState(n, rain, 14)")
