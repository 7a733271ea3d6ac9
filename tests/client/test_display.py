from xml.etree import ElementTree

import pytest

from bayeshall.client.display import Heading, Table, as_html, as_text, probability

AWKWARD = "<script>[red]$x$ & \x1b[2J\u202e"
SPELT_OUT = r"<script>[red]$x$ & \x1b[2J\u202e"
BLOCKS = [Heading(AWKWARD), Table([AWKWARD, "p"], [(AWKWARD, 0.5)], bars=True)]


def test_text_stays_text():
    assert as_text(BLOCKS).count(SPELT_OUT) == 3
    page = ElementTree.fromstring(as_html(BLOCKS))
    assert "".join(page.itertext()).count(SPELT_OUT) == 3
    assert "$x$" not in as_html(BLOCKS)


def test_columns_line_up_with_wide_letters():
    assert as_text([Table(["a", "b"], [("雨雨", 1), ("x", 2)])]) == "a     b\n雨雨  1\nx     2"


@pytest.mark.parametrize(("width", "bar"), [(100, 24), (25, 10), (16, 0)])
def test_bars_give_way_in_a_narrow_terminal(width, bar):
    line = as_text([Table(["HD", "p"], [("Yes", 1.0)], bars=True)], width).splitlines()[1]
    assert line == f"Yes  1.000000  {'█' * bar}".rstrip()


def test_a_long_cell_wraps_in_its_column():
    text = as_text([Table((), [("A", "alpha, beta, gamma, delta", "B")])], 22)
    assert text == "A  alpha, beta,      B\n   gamma, delta"


@pytest.mark.parametrize(("p", "text"), [(0, "0.000000"), (0.25, "0.250000"), (3e-12, "3.00e-12"), (None, "undefined")])
def test_a_small_probability_is_not_shown_as_zero(p, text):
    assert probability(p) == text
