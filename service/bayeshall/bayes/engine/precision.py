"""When an answer in plain float64 can be trusted, and the way out when it cannot.

No entry of any table is above 1, nor is the factor by which the later steps multiply it. So each underflow moves a
result by less than the smallest float, 5e-324, and all of them together by less than that for each cell of each
product. A result far above that bound has lost nothing.
"""

import math
from collections.abc import Iterable

from bayeshall.bayes.engine.effort import ADVICE
from bayeshall.bayes.engine.factors import Factors
from bayeshall.bayes.engine.wide import Wide
from bayeshall.limits import Limits, Price

SAFE = 1e-290


def is_precise(values: list[float], total: float, cells: int) -> bool:
    """Whether each of `values` over `total` has all its digits, or is 0 in the place of something below 1e-300."""
    if min(values) >= SAFE:
        return True
    return total > (cells + 1) * 1e-22 and min(filter(None, values)) >= SAFE


def require_wide(limits: Limits, cost: int) -> None:
    advice = f"Its evidence is impossible, or so improbable that it needs slower arithmetic. {ADVICE}"
    limits.require_price(Price(cost), advice)


def log_product(constants: Iterable[Wide], factors: Factors) -> float:
    """The log of the product of tables over no node. If it is zero, the evidence is impossible."""
    pairs = [(float(mantissa), int(exponent)) for mantissa, exponent in constants]
    if not all(mantissa for mantissa, _ in pairs):
        raise factors.conditions.impossible(factors.network)
    # Doubled, so that a probability of 1 has a log of exactly 0.
    return math.fsum(math.log(2 * mantissa) for mantissa, _ in pairs) + math.log(2) * sum(e - 1 for _, e in pairs)
