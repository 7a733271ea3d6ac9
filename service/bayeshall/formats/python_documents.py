"""A document as Python holds it, where a list may also be a tuple or a numpy array."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from bayeshall.bayes.network import ROW_TOLERANCE, Network
from bayeshall.errors import InvalidCpt, quoted
from bayeshall.formats.document import read_document
from bayeshall.formats.notes import rescaled_rows
from bayeshall.limits import Limits


def read_python_document(document: Mapping[str, Any], limits: Limits) -> Network:
    network, _ = read_document(as_json(document), limits)
    network.notes = tuple(rescaled_rows(network))
    return network


def as_json(value: Any) -> Any:
    """A copy made of lists and dictionaries. A pandas Series is a dictionary, so its labels are never ignored."""
    if isinstance(value, (str, float, int)):
        return value
    if hasattr(value, "items"):
        fields = dict(value.items())
        if isinstance(fields.get("cpt"), np.ndarray):
            _require_one_reading(fields.get("name"), fields["cpt"])
        return {str(name): as_json(inner) for name, inner in fields.items()}
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(map(as_json, value)) if isinstance(value, (list, tuple, range)) else value


def _require_one_reading(name: object, cpt: Any) -> None:
    """pgmpy's arrays have the node's states on the first axis. Where every axis is as long, only the sums can tell."""
    if cpt.ndim < 2 or len(set(cpt.shape)) > 1 or cpt.dtype.kind not in "fiu" or not cpt.size:
        return
    with np.errstate(all="ignore"):
        first, last = (np.abs(cpt.sum(axis=axis, dtype=float) - 1).max() for axis in (0, -1))
    if first - 1e-6 <= last <= ROW_TOLERANCE and not np.allclose(cpt, np.moveaxis(cpt, 0, -1), rtol=1e-9, atol=0):
        raise InvalidCpt(
            f"The array for {quoted(name)} sums to 1 along its first axis and along its last, so it has two readings."
            " If the node's own states are on the last axis, give `array.tolist()`. If they are on the first,"
            " as in pgmpy, give `numpy.moveaxis(array, 0, -1).tolist()`.",
            node=name,
        )
