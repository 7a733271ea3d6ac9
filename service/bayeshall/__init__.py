"""Exact, explained and audited Bayesian-network queries for a course."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bayeshall.client import Client
    from bayeshall.errors import BayeshallError
    from bayeshall.library import load, marginal, marginals

__all__ = ["BayeshallError", "Client", "load", "marginal", "marginals"]

_HOMES = {
    "BayeshallError": "errors",
    "Client": "client",
    "load": "library",
    "marginal": "library",
    "marginals": "library",
}


def __getattr__(name: str) -> Any:
    # On first use: the server must limit BLAS's threads before anything has imported numpy.
    if name not in _HOMES:
        raise AttributeError(f"module 'bayeshall' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"bayeshall.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
