from bayeshall.bayes.network import Network
from bayeshall.course.asking.replaying import _agree
from tests.queries.asking import ask, binary


def test_a_dependence_replays_whichever_of_two_tied_cells_rounding_makes_its_witness():
    network = Network([binary("A", [], 0.5), binary("B", ["A"], 0.1, 0.9)])
    then = ask(network, "independence", x=["A"], y=["B"])
    witness = then["witness"]
    mirror = witness | {"x": {"A": witness["y"]["B"]}, "y": {"B": witness["x"]["A"]}}
    assert (then["independent"], mirror != witness) == (False, True)
    assert _agree(then, then | {"witness": mirror})
    assert not _agree(then, then | {"max_deviation": 1.01 * then["max_deviation"]})
