from bayeshall.bayes.network import Network
from bayeshall.course.asking.replaying import _agree
from tests.queries.asking import ask, binary

NOISY_PAIR = Network([binary("A", [], 0.5), binary("B", ["A"], 0.1, 0.9)])


def test_a_dependence_replays_whichever_of_two_tied_cells_rounding_makes_its_witness():
    then = ask(NOISY_PAIR, "independence", x=["A"], y=["B"])
    witness = then["witness"]
    mirror = witness | {"x": {"A": witness["y"]["B"]}, "y": {"B": witness["x"]["A"]}}
    assert (then["independent"], mirror != witness) == (False, True)
    assert _agree(then, then | {"witness": mirror})
    assert not _agree(then, then | {"max_deviation": 1.01 * then["max_deviation"]})


def test_a_witness_at_the_same_cell_must_have_the_same_figures():
    then = ask(NOISY_PAIR, "independence", x=["A"], y=["B"])
    halved = {side: then["witness"][side] / 2 for side in "ab"}
    assert not _agree(then, then | {"witness": then["witness"] | halved})
    assert not _agree(then, then | {"witness": None})


def test_a_violation_replays_with_another_witness_and_a_counterexample_does_not():
    witness = {"x": {"A": "0"}, "y": {"B": "1"}, "given": {}, "a": 0.05, "b": 0.25}
    mirror = witness | {"x": {"A": "1"}, "y": {"B": "0"}}
    assert _agree(*({"violations": [{"max_deviation": 0.8, "witness": one}]} for one in (witness, mirror)))
    assert not _agree(*({"follows": False, "witness": one} for one in (witness, mirror)))
