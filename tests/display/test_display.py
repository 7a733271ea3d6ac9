import re
from xml.etree import ElementTree

import pytest

from bayeshall.display.blocks import (
    ByMedium,
    Figure,
    Gist,
    Heading,
    Rows,
    Section,
    Table,
    Trail,
    Verdict,
    gist,
    probability,
)
from bayeshall.display.html import as_html
from bayeshall.display.terminal import as_text

AWKWARD = "<script>[red]$x$ & \x1b[2J\u202e"
SPELT_OUT = r"<script>[red]$x$ & \x1b[2J\u202e"
BLOCKS = [Heading(AWKWARD), Table([AWKWARD, "p"], [(AWKWARD, 0.5)], bars=True)]


def test_text_stays_text():
    assert as_text(BLOCKS).count(SPELT_OUT) == 3
    page = ElementTree.fromstring(as_html(BLOCKS))
    assert "".join(page.itertext()).count(SPELT_OUT) == 3
    assert "$x$" not in as_html(BLOCKS)


def words(html):
    return [text.strip() for text in ElementTree.fromstring(html).itertext() if text.strip()]


def test_text_stays_text_in_every_block():
    cells = Table((), [(AWKWARD, [AWKWARD] * 41)])
    groups = Table(["node", "state"], [(AWKWARD, AWKWARD)], grouped=True)
    inside = [Figure(AWKWARD, AWKWARD), Verdict(AWKWARD, True, AWKWARD, AWKWARD), Trail(AWKWARD, True, AWKWARD)]
    page = ElementTree.fromstring(as_html([Section(AWKWARD, inside), cells, groups]))
    assert "".join(page.itertext()).count(SPELT_OUT) == 8 + 42 + 2


def test_each_medium_shows_its_own_side_and_only_a_list_the_gist():
    blocks = [Gist("gist"), ByMedium(text=["plain"], html=["rich"])]
    assert (gist(blocks), as_text(blocks), words(as_html(blocks))) == ("gist", "plain", ["rich"])


def test_a_page_that_starts_inside_a_group_names_it():
    table = Table(["node", "state"], [(node, n) for node in "AB" for n in range(20)], grouped=True)
    assert words(as_html([table], first_row=25)) == ["B", *map(str, range(5, 20))]
    assert words(as_html([table], first_row=18))[:6] == ["A", "18", "19", "B", "0", "1"]


def test_only_the_rows_of_a_page_are_made():
    made = []
    table = Table(["n"], Rows(range(100_000), lambda n: made.append(n) or [n]))
    assert words(as_html([table], first_row=99_998)) == ["n", "99998", "99999"]
    assert made == [99_998, 99_999]


def test_a_very_wide_table_has_fewer_rows_a_page():
    assert as_html([Table(["c"] * 2_000, [["x"] * 2_000] * 30)], first_row=0).count("<td>") == 4_000


def test_names_are_set_apart_with_no_style_sheet():
    assert "".join(ElementTree.fromstring(as_html([Table((), [(["A", "B"],)])])).itertext()) == "A, B"


def test_columns_line_up_with_wide_letters():
    assert as_text([Table(["a", "b"], [("雨雨", 1), ("x", 2)])]) == "a     b\n雨雨  1\nx     2"


@pytest.mark.parametrize(("width", "bar"), [(100, 24), (25, 10), (16, 0)])
def test_bars_give_way_in_a_narrow_terminal(width, bar):
    line = as_text([Table(["HD", "p"], [("Yes", 1.0)], bars=True)], width).splitlines()[1]
    assert line == f"Yes  1.000000  {'█' * bar}".rstrip()


def test_a_long_cell_wraps_in_its_column():
    text = as_text([Table((), [("A", "alpha, beta, gamma, delta", "B")])], 22)
    assert text == "A  alpha, beta,      B\n   gamma, delta"
    assert as_text([Table((), [("alpha", "0.123456")])], 8) == "alpha  0.123456"


@pytest.mark.parametrize(
    ("p", "text"),
    [
        (0, "0.000000"),
        (0.25, "0.250000"),
        (0.001 - 1e-18, "0.001000"),
        (3e-12, "3.000e-12"),
        (1 - 4e-8, "0.99999996"),
        (None, "undefined"),
    ],
)
def test_a_probability_is_not_rounded_to_a_certainty(p, text):
    assert probability(p) == text


def test_a_probability_too_small_for_a_float_is_shown_from_its_logarithm():
    assert probability(0.0, -1000.0) == "5.076e-435"
    # Just under a power of ten, the digits must carry into the exponent.
    assert probability(0.0, -921.03404) == "1.000e-400"
    assert probability(9_999_990.0, 16.11809465) == "1.000e7"
    assert probability(1e300, 1000.0) == "1.970e434"


def test_a_long_table_lines_up_as_a_short_one_does():
    rows = [("雨雨", 1, 0.5), ("x", 22, 1.0)]
    short, long = (as_text([Table(["a", "b", "p"], rows * times, bars=True)]).splitlines() for times in (1, 1_000))
    assert (len(long), long[:3]) == (2_001, short)


def test_the_gist_of_a_conditional_table_is_conditional():
    assert gist([Table(["B", "A", "p"], [("b", "a", 0.3), ("c", "a", None)], bars=True, given=1)]) == (
        "a | b: 0.300000; a | c: undefined"
    )


@pytest.mark.parametrize("width", range(40, 75))
def test_a_tight_table_wraps_at_spaces_and_loses_no_word(width):
    rows = [("samples/heart-disease", "one two three four five six", "seven eight nine ten", "")]
    text = as_text([Table(["network", "question", "notes", ""], rows)], width)
    assert sorted(text.split()) == sorted(["network", "question", "notes", *" ".join(rows[0]).split()])
    assert max(map(len, text.splitlines())) <= width


def test_colour_moves_nothing():
    table = Table(["state", "p"], [["日本 and more words", 0.5], ["no", 1]], bars=True)
    for width in 18, 60:
        coloured = as_text([Heading("P(A)"), table], width, colour=True)
        assert coloured.startswith("\x1b[1mP(A)\x1b[0m\n\x1b[1mstate")
        assert re.sub(r"\x1b\[\d+m", "", coloured) == as_text([Heading("P(A)"), table], width)
    assert f"\x1b[36m{'█' * 24}\x1b[0m" in coloured
