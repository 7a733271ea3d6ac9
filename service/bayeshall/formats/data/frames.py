"""A data set from a pandas DataFrame."""

from typing import Any

import numpy as np

from bayeshall.bayes.learning.data import MISSING, Data, has_gaps
from bayeshall.errors import InvalidRequest
from bayeshall.formats.data.building import Builder, Reading, require_size
from bayeshall.formats.data.columns import Cells
from bayeshall.limits import Limits

_ROWS_AT_ONCE = 2**16


def read_frame(frame: Any, reading: Reading, limits: Limits) -> Data:
    """Its rows are numbered from 1, whatever its index."""
    require_size(len(frame), len(frame.columns), limits)
    header = [str(name).strip() for name in reading.columns or frame.columns]
    if len(header) != frame.shape[1]:
        raise InvalidRequest(f"`columns` has {len(header):,} names, and the DataFrame {frame.shape[1]:,} columns.")
    builder = Builder(header, reading, limits)
    for start in range(0, len(frame), _ROWS_AT_ONCE):
        part = frame.iloc[start : start + _ROWS_AT_ONCE]
        builder.add(np.arange(len(part)) + start + 1, (_cells(column) for _, column in part.items()))
    return builder.finish("")


def _cells(column: Any) -> Cells:
    try:
        positions, values = column.array.factorize()
    except TypeError:
        raise InvalidRequest(f"The column {column.name!r} holds lists or the like, and not single values.") from None
    texts = list(map(str, values.to_numpy()))
    if has_gaps(positions):
        return Cells([*texts, ""], np.where(positions == MISSING, len(texts), positions))
    return Cells(texts, positions)
