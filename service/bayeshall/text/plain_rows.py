"""A shortcut for the rows of a large table, whose cells are the same few texts again and again.

`spreadsheet.numbered_rows` makes a string of every cell. This finds with numpy which cells are alike, and makes a
string of only one of each. It takes only lines that are plain: each a whole row, with no separator inside quotes.
"""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_WORD = 8
_LONGEST_CELL = 8 * _WORD
# For a cell of each length, the bytes of each word that are its own.
_MASKS = (np.tri(_LONGEST_CELL + 1, _LONGEST_CELL, -1, np.uint8) * 255).view(np.uint64)
_SLOT_BITS, _MIXER = 16, np.uint64(0x9E3779B97F4A7C15)
_QUOTED = re.compile(r'"[^"]*"')


class PlainRows(NamedTuple):
    """The cell in a row and a column is `texts[positions[row, column]]`."""

    texts: list[str]
    positions: NDArray[np.intp]


def plain_rows(lines: str, separator: str, width: int) -> PlainRows | None:
    """What `numbered_rows` gives, or None unless every line is plain, has `width` cells, and is ended."""
    if not (separator.isascii() and lines.endswith("\n")) or "\0" in lines or (separator == " " and "\t" in lines):
        return None
    content = lines.encode() + bytes(_LONGEST_CELL + _WORD)
    characters = np.frombuffer(content, np.uint8)
    is_line_end = characters == ord("\n")
    ends = np.flatnonzero(is_line_end | (characters == ord(separator)))
    if len(ends) != np.count_nonzero(is_line_end) * width or not is_line_end[ends[width - 1 :: width]].all():
        return None
    starts = np.concatenate([[0], ends[:-1] + 1])
    alike = _one_alike(content, starts, ends - starts)
    chosen = np.flatnonzero(alike == np.arange(len(alike)))
    spans = zip(starts[chosen].tolist(), ends[chosen].tolist(), strict=True)
    texts = [content[start:end].decode().lstrip(" ") for start, end in spans]
    if (separator == " " and "" in texts) or not all(_is_plain(text) for text in texts):
        return None
    numbers = np.empty_like(alike)
    numbers[chosen] = np.arange(len(chosen))
    return PlainRows([text.strip('"') for text in texts], numbers.take(alike).reshape(-1, width))


def _is_plain(text: str) -> bool:
    return len(text) < 2**16 and ('"' not in text or bool(_QUOTED.fullmatch(text)))


def _one_alike(content: bytes, starts: NDArray[np.intp], lengths: NDArray[np.intp]) -> NDArray[np.intp]:
    """For each cell, one that has the same bytes. A cell that is long, or unlucky in its hash, stands for itself."""
    count = min(int(lengths.max()) // _WORD + 1, _LONGEST_CELL // _WORD)
    # Fetching from anywhere in the text is slow, and no slower for several words than for one.
    words_at = np.ndarray(len(content) - _LONGEST_CELL, f"V{count * _WORD}", content, strides=1)
    words = words_at[starts].view(np.uint64).reshape(-1, count)
    words &= _MASKS[:, :count].take(lengths, axis=0, mode="clip")
    hashes = words[:, 0] * _MIXER
    for word in words.T[1:]:
        hashes ^= word
        hashes *= _MIXER
    slots = (hashes >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
    holders = np.empty(2**_SLOT_BITS, np.intp)
    holders[slots] = np.arange(len(starts))
    alike: NDArray[np.intp] = holders.take(slots)
    for lone in np.flatnonzero(words.take(alike, axis=0) != words) // count, np.flatnonzero(lengths >= _LONGEST_CELL):
        alike[lone] = lone
    return alike
