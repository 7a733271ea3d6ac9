"""The nodes that a table ranges over, written as einsum writes them: a string, with a character for each axis.

Planning is mostly unions and look-ups of scopes, and strings make these fast. A node with one state has no axis.
"""

import string
from collections.abc import Mapping

Symbol = str
Scope = str
Sizes = Mapping[Symbol, int]

# A step relabels its nodes with these. One that needs more than einsum's 52 letters can be priced, but never paid for.
LABELS = string.ascii_letters + "".join(map(chr, range(128, 256)))

# Past the punctuation of an einsum formula.
_FIRST = 64


def symbol_of(node: int) -> Symbol:
    return chr(node + _FIRST)


def node_of(symbol: Symbol) -> int:
    return ord(symbol) - _FIRST
