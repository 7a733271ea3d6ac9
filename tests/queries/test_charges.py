"""Slow arithmetic is in the price where it can be foreseen. Otherwise it is charged, with the price, before it runs."""

import pytest

from bayeshall import library
from bayeshall.bayes.engine import costs, wide
from bayeshall.bayes.network import Network
from bayeshall.errors import TooExpensive
from bayeshall.limits import Bill, Limits
from tests.queries.asking import ask, bare, binary, chain, priced, star

# Half of the children are observed, and none of their findings can be likelier than 0.3.
NAIVE_BAYES = Network([binary("Hub", [], 0.3), *(binary(f"X{i}", ["Hub"], 0.2, 0.3) for i in range(1, 1_400))])
HALF = {f"X{i}": "1" for i in range(2, 1_400, 2)}
# Each of these could be as likely as 0.9, but they contradict each other.
STAR, TORN = star(1_400), {f"X{i}": str(i // 2 % 2) for i in range(2, 1_400, 2)}
# The same from fewer findings, so that a limit which just covers the run leaves room to plan it.
SHARP_STAR = Network([binary("Hub", [], 0.3), *(binary(f"X{i}", ["Hub"], 1e-6, 1 - 1e-6) for i in range(1, 130))])
FEW_TORN = {f"X{i}": str(i % 2) for i in range(2, 130)}
QUESTIONS = {
    "marginal": lambda findings: {"kind": "marginal", "variables": ["X1"], "evidence": findings},
    "given": lambda findings: {"kind": "marginal", "variables": ["X1"], "given": ["X3"], "evidence": findings},
    "explain": lambda findings: {"kind": "marginal", "variables": ["X1"], "evidence": findings, "explain": True},
    "marginals": lambda findings: {"kind": "marginals", "evidence": findings},
    "joint": lambda findings: {"kind": "joint", "assignment": findings},
    "map": lambda findings: {"kind": "map", "variables": ["X1"], "evidence": findings},
    "independence": lambda findings: {"kind": "independence", "x": ["X1"], "y": ["Hub"], "context": findings},
}


@pytest.fixture
def wide_work(monkeypatch):
    """The least that each step in wide numbers costs, as it is done."""
    work, contract = [], wide.contract
    monkeypatch.setattr(
        wide,
        "contract",
        lambda factors, *rest: work.append(costs.WIDE_INPUT * len(factors)) or contract(factors, *rest),
    )
    return work


def price_and_cost(network, query):
    prepared = priced(network, query)
    with Bill(prepared.price.cost) as bill:
        prepared.run()
    return prepared.price.cost, bill.cost


@pytest.mark.parametrize("question", QUESTIONS)
def test_findings_that_are_sure_to_underflow_are_in_the_price(question, wide_work):
    price, cost = price_and_cost(NAIVE_BAYES, QUESTIONS[question](HALF))
    assert 0 < sum(wide_work) < price
    # The root all but settles, so the test of independence goes on to finer arithmetic.
    assert cost == price or question == "independence"


def test_going_straight_to_wide_numbers_gives_the_right_answer():
    expected = pytest.approx(0.7 / 0.3 * (0.2 / 0.3) ** len(HALF), rel=1e-12, abs=0)
    assert ask(NAIVE_BAYES, "marginal", variables=["Hub"], evidence=HALF)["rows"][0]["p"] == expected
    assert ask(NAIVE_BAYES, "marginals", evidence=HALF)["marginals"]["Hub"]["0"] == expected


def test_findings_that_never_meet_are_not_priced_as_underflow(wide_work):
    price, cost = price_and_cost(NAIVE_BAYES, QUESTIONS["joint"](HALF | {"Hub": "0"}))
    assert not wide_work
    assert cost == price < price_and_cost(NAIVE_BAYES, QUESTIONS["joint"](HALF))[0]


@pytest.mark.parametrize("question", QUESTIONS)
def test_underflow_that_only_the_run_finds_is_charged(question, wide_work):
    price, cost = price_and_cost(STAR, QUESTIONS[question](TORN))
    assert cost > sum(wide_work) > 0
    assert cost > price


def test_the_price_and_the_charge_meet_the_limit_together_before_the_slow_work(wide_work):
    query = QUESTIONS["marginal"](FEW_TORN)
    _, cost = price_and_cost(SHARP_STAR, query)
    assert priced(SHARP_STAR, query, Limits(max_query_cost=cost)).run_on_a_bill()["rows"]
    wide_work.clear()
    with pytest.raises(TooExpensive, match=r"MAX_QUERY_COST.*slower arithmetic"):
        library.marginal(SHARP_STAR, ["X1"], FEW_TORN, limits=Limits(max_query_cost=cost - 1))
    assert not wide_work


def test_a_refusal_during_the_run_offers_an_estimate_too():
    query = QUESTIONS["marginal"](FEW_TORN) | {"version": 2}
    prepared = priced(SHARP_STAR, query, Limits(max_query_cost=price_and_cost(SHARP_STAR, query)[1] - 1))
    with pytest.raises(TooExpensive, match=r"slower arithmetic.*`estimate`") as refusal:
        prepared.run_on_a_bill()
    assert refusal.value.extra["estimate"] == query | {"kind": "estimate"}


def test_telling_a_weak_dependence_from_rounding_is_charged():
    network, ends = chain(200), {"x": ["X0"], "y": ["X199"]}
    price, cost = price_and_cost(network, {"kind": "independence", **ends})
    assert cost > 5 * price
    assert ask(network, "independence", Limits(max_query_cost=cost), **ends)["independent"] is False
    assert ask(network, "independence", Limits(max_query_cost=cost - 1), **ends)["independent"] is None


def test_an_explanation_still_comes_when_its_trails_leave_too_little_for_the_numbers():
    network, fields = chain(12), {"x": ["X0"], "y": ["X11"], "explain": True}
    _, cost = price_and_cost(network, {"kind": "independence", **fields})
    whole, lesser = (ask(network, "independence", Limits(max_query_cost=most), **fields) for most in (cost, cost - 1))
    assert (whole["independent"], lesser["independent"]) == (False, None)
    assert lesser["explanation"]["trails"] == whole["explanation"]["trails"]


def test_finding_that_no_set_separates_keeps_to_the_limit():
    with pytest.raises(TooExpensive, match="MAX_QUERY_COST"):
        ask(chain(200), "separator", Limits(max_query_cost=50_000), x=["X198"], y=["X199"])


def test_a_separator_pays_for_each_member():
    def cost_with(paths):
        middles = {f"M{i}": ["A"] if i < paths else [] for i in range(50)}
        network = bare(A=[], **middles, B=middles)
        return price_and_cost(network, {"kind": "separator", "x": ["A"], "y": ["B"]})[1]

    assert cost_with(50) > 5 * cost_with(1)


def test_a_list_of_independencies_pays_for_those_that_it_finds():
    query = {"kind": "independencies", "max_given": 0}
    price, cost = price_and_cost(chain(40), query)
    assert cost == price
    price, cost = price_and_cost(bare(**{f"X{i}": [] for i in range(40)}), query)
    assert cost > 5 * price


def test_a_long_proof_that_was_given_can_be_checked_under_the_same_limits():
    network, limits = chain(200), Limits(max_query_cost=100_000_000)
    statement = {"x": ["X100"], "y": [f"X{i}" for i in range(200) if abs(i - 100) > 1], "given": ["X99", "X101"]}
    steps = ask(network, "proof", limits, **statement)["proof"]
    assert ask(network, "proof", limits, **statement, steps=steps)["valid"]
