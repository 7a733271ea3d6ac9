"""The graph as a picture, for a slide or a homework. It holds no script and no style sheet."""

from collections.abc import Iterator
from xml.sax.saxutils import escape

from bayeshall.bayes.names import UNPRINTABLE
from bayeshall.bayes.network import Network
from bayeshall.formats.layout import lay_out, text_width

_FONT_SIZE = 15
_HEIGHT, _LEAST_WIDTH, _PADDING = 36, 56, 24
_INK, _LINE, _FILL = "#1b2433", "#55627a", "#f1f5fb"


def write(network: Network) -> Iterator[str]:
    sizes = [(max(_LEAST_WIDTH, text_width(name, _FONT_SIZE) + _PADDING), _HEIGHT) for name in network.names]
    width, height, boxes, arrows = lay_out(network, sizes)
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">\n'
    yield f"<title>{escape(UNPRINTABLE.sub(' ', network.name))}</title>\n"
    yield f'<rect width="{width}" height="{height}" fill="white"/>\n'
    yield f'<g id="edges" fill="none" stroke="{_LINE}" stroke-width="1.5">\n'
    yield from (f'<path d="{arrow.line}"/>\n' for arrow in arrows)
    yield f'</g>\n<g id="arrowheads" fill="{_LINE}">\n'
    yield from (f'<path d="{arrow.head}"/>\n' for arrow in arrows)
    yield f'</g>\n<g id="nodes" fill="{_INK}" font-family="Helvetica, Arial, sans-serif" font-size="{_FONT_SIZE}"'
    yield ' text-anchor="middle">\n'
    for name, box in zip(network.names, boxes, strict=True):
        x, y = box.centre
        yield f'<g><rect x="{box.x}" y="{box.y}" width="{box.width}" height="{box.height}" rx="10"'
        yield f' fill="{_FILL}" stroke="{_LINE}"/>'
        yield f'<text x="{x:.0f}" y="{y + _FONT_SIZE / 3:.0f}">{escape(name)}</text></g>\n'
    yield "</g>\n</svg>\n"
