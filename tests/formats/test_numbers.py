"""Tables go through a JSON library for speed. Its ways with numbers must not show."""

import random

import numpy as np
import pytest

from bayeshall import formats
from bayeshall.errors import InvalidCpt, UnreadableFile
from bayeshall.formats.draft import Draft
from bayeshall.formats.output import spelt_rows
from bayeshall.limits import DEFAULT_LIMITS


def read(texts, count):
    draft = Draft(DEFAULT_LIMITS)
    return draft.rows(texts, count, draft.declare("A", 1), 1)


def test_numbers_are_written_as_python_writes_them():
    powers = 10.0 ** -np.arange(20)
    scattered = 10 ** np.random.default_rng(0).uniform(-12, 0, 2_000)
    numbers = [*powers, *np.nextafter(powers, 0), *2.0 ** -np.arange(1_075), *scattered, 0, -0.0, 1.01]
    table = np.array(numbers).reshape(-1, 2)
    assert spelt_rows(table, ", ") == [f"{first!r}, {second!r}" for first, second in table.tolist()]


def test_long_numbers_are_rounded_as_python_rounds_them():
    rng = random.Random(0)
    words = [f"0.{rng.getrandbits(rng.randint(1, 200))}e-{rng.choice([0, 5, 310])}" for _ in range(2_000)]
    assert read([" ".join(words)], len(words)).tolist() == [list(map(float, words))]


@pytest.mark.parametrize("word", [".5", "1.", "+1", "01", "-0", "-0.0", "1E-0", "1e999", "1e-999", "9" * 30, "9" * 400])
def test_every_spelling_of_a_number_is_read(word):
    assert read([f"{word} 1", f"0\n{word}"], 2).tobytes() == np.array([float(word), 1, 0, float(word)]).tobytes()


@pytest.mark.parametrize("texts", [["1,0"], ["true 0"], ["[1 0]"], ["1 0 ; 0 1", ""], ["1 0 0", "1"], [""]])
def test_what_only_json_would_take_is_refused(texts):
    with pytest.raises((UnreadableFile, InvalidCpt)):
        read(texts, 2)


def test_a_bad_row_is_placed_whatever_its_order_and_the_comments_before_it():
    text = """variable A { type discrete [ 3 ] { x, y, z }; }
    variable B { type discrete [ 2 ] { u, v }; }
    probability ( B | A ) {
        (z) 0.5, 0.5; // (y) 0, 1;
        property note = "(x);";
        (y) 0.5, 0.5;
        (x) 0.5, 0.7;
    }
    probability ( A ) { table 0.2, 0.3, 0.5; }"""
    with pytest.raises(InvalidCpt, match=r"line 7: .*A=x"):
        formats.read(text.encode(), "a.bif")


def test_the_same_rows_are_read_afresh_for_parents_whose_states_run_the_other_way():
    states = {"A": "x, y", "B": "y, x", "C": "u, v", "D": "u, v", "E": "u, v"}
    text = "".join(f"variable {name} {{ type discrete [ 2 ] {{ {own} }}; }}\n" for name, own in states.items())
    text += "probability ( A ) { table 0.5, 0.5; } probability ( B ) { table 0.5, 0.5; }\n"
    text += "".join(f"probability ( {family} ) {{ (x) 1, 0; (y) 0, 1; }}\n" for family in ["C | A", "D | B", "E | A"])
    *_, c, d, e = formats.read(text.encode(), "a.bif").nodes
    assert c.cpt.tolist() == e.cpt.tolist() == d.cpt.tolist()[::-1] == [[1, 0], [0, 1]]
    assert not np.shares_memory(c.cpt, e.cpt)
