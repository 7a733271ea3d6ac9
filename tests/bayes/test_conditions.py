import math

import pytest

from bayeshall.bayes.conditions import Conditions
from bayeshall.bayes.network import Network, Node
from bayeshall.errors import ImpossibleEvidence, InvalidRequest, UnknownState, UnknownVariable

NETWORK = Network([Node("Rain", ("no", "yes")), Node("Count", ("1", "0"))])


def test_names_become_indexes():
    conditions = Conditions.from_names(
        NETWORK, {"Rain": "yes", " rain": "YES"}, {"Rain": {"yes": 1e300, "no": 1e-300}}, {"Count": 0, "Rain": "yes"}
    )
    assert conditions.evidence == {0: 1}
    assert conditions.likelihood[0].tolist() == [1e-300, 1e300]
    assert conditions.do == {1: 1, 0: 1}


@pytest.mark.parametrize(
    ("given", "error", "words"),
    [
        ({"evidence": {"Rain": "yes", "rain": "no"}}, InvalidRequest, "named twice"),
        ({"do": {"Rain": "yes", "rain": "no"}}, InvalidRequest, "named twice"),
        ({"evidence": {"Snow": "yes"}}, UnknownVariable, "Snow"),
        ({"evidence": {"Rain": "maybe"}}, UnknownState, "maybe"),
        ({"evidence": {"Rain": "yes"}, "do": {"Rain": "no"}}, ImpossibleEvidence, "set to 'no'"),
        ({"likelihood": {"Rain": {"yes": 1}}}, InvalidRequest, "none for 'no'"),
        ({"likelihood": {"Rain": [1, 2]}}, InvalidRequest, "a weight for each state"),
        ({"likelihood": {"Rain": {"no": 1, "yes": 1, "YES": 2}}}, InvalidRequest, "twice"),
        ({"likelihood": {"Rain": {"no": 1, "yes": 1}, "rain": {"no": 1, "yes": 2}}}, InvalidRequest, "twice"),
        *[
            ({"likelihood": {"Rain": {"no": 1, "yes": weight}}}, InvalidRequest, "finite number")
            for weight in (-1, math.nan, math.inf, 10**400, "1")
        ],
    ],
)
def test_bad_conditions_are_refused_with_the_cause(given, error, words):
    with pytest.raises(error, match=words):
        Conditions.from_names(NETWORK, **given)
