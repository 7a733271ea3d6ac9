"""A line plot, as SVG and as characters. The SVG has attributes and no styles, so it needs no style sheet."""

import math
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import NamedTuple

from bayeshall.display.blocks import Plot, Series, printable

_COLOURS = ("#2457c5", "#c2570c", "#14703f", "#9333a8", "#b3261e", "#576377")
_MARKS = "*o+x#@"
_MOST_STEPS = 5
_WIDTH, _TOP, _BOTTOM, _RIGHT = 380, 26, 186, 356
# The width of a digit in the widest usual font, and the height of a line.
_DIGIT, _LINE = 8, 17
_LONGEST_NAME = 40
_ROWS, _MOST_COLUMNS = 11, 60


class _Axis(NamedTuple):
    low: float
    high: float
    ticks: dict[float, str]
    log: bool = False

    def place(self, value: float, start: float, end: float) -> float:
        """Where `value` falls, when the axis runs from `start` to `end`."""
        low, high, at = map(math.log if self.log else float, (self.low, self.high, value))
        return start + (end - start) * (at - low) / (high - low)


def _linear_axis(values: Sequence[float], counts: bool = False) -> _Axis:
    """Round ticks that enclose the values. For `counts` they are whole numbers."""
    low, high = min(values, default=0), max(values, default=1)
    if high - low <= 1e-12 * max(abs(low), abs(high), 1e-280):
        margin = abs(high) / 100 or 1
        low, high = low - margin * (low != 0), high + margin
    least = max((high - low) / _MOST_STEPS, counts)
    power = math.floor(math.log10(least))
    step = next(digit * 10.0**power for digit in (1, 2, 5, 10) if digit * 10.0**power >= least)
    ticks = [step * count for count in range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)]
    decimals = max(0, -math.floor(math.log10(step) + 1e-9))
    tiny = max(abs(low), abs(high)) < 1e-4
    return _Axis(ticks[0], ticks[-1], {tick: f"{tick:.12g}" if tiny else f"{tick:,.{decimals}f}" for tick in ticks})


def _log_axis(values: Sequence[float]) -> _Axis:
    low, high = min(values, default=1), max(values, default=1)
    powers = range(math.ceil(math.log10(low)), math.floor(math.log10(high)) + 1)
    if len(powers) < 2:
        return _linear_axis(values)
    return _Axis(low, high, {10**power: f"{10**power:,}" for power in powers[:: math.ceil(len(powers) / 4)]}, True)


def _laid_out(plot: Plot) -> tuple[list[Series], _Axis, _Axis]:
    lines = [_drawable(series, plot.log_x) for series in plot.series[: len(_COLOURS)]]
    xs = [x for line in lines for x, _ in line.points]
    ys = [y for line in lines for _, y in line.points] + [y for line in lines for ends in line.band for y in ends]
    ys += [line.reference for line in lines if line.reference is not None]
    across = _log_axis(xs) if plot.log_x else _linear_axis(xs, all(x == int(x) for x in xs))
    return lines, across, _linear_axis(ys)


def _drawable(series: Series, log_x: bool) -> Series:
    kept = [at for at, (x, y) in enumerate(series.points) if math.isfinite(x + y) and (x > 0 or not log_x)]
    name = printable(series.name)
    return series._replace(
        name=name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…",
        points=[series.points[at] for at in kept],
        band=series.band and [series.band[at] for at in kept],
    )


def as_svg(plot: Plot) -> str:
    lines, across, up = _laid_out(plot)
    left = _DIGIT * max(map(len, up.ticks.values())) + 8

    def path(points: Iterable[tuple[float, float]]) -> str:
        return " ".join(f"{across.place(x, left, _RIGHT):.1f},{up.place(y, _BOTTOM, _TOP):.1f}" for x, y in points)

    def level(y: float, look: str) -> str:
        return f'<polyline points="{path([(across.low, y), (across.high, y)])}" {look}/>'

    parts = [_label(0, 12, plot.y_label), _label((left + _RIGHT) / 2, _BOTTOM + 2 * _LINE, plot.x_label, "middle")]
    for y, text in up.ticks.items():
        parts += [
            level(y, 'stroke="#8792a5" opacity="0.3"'),
            _label(left - 6, up.place(y, _BOTTOM, _TOP) + 4, text, "end"),
        ]
    parts += [
        _label(across.place(x, left, _RIGHT), _BOTTOM + _LINE, text, "middle") for x, text in across.ticks.items()
    ]
    height = _BOTTOM + 2 * _LINE
    for line, colour in zip(lines, _COLOURS, strict=False):
        if line.band:
            lows, highs = (
                [(x, ends[side]) for (x, _), ends in zip(line.points, line.band, strict=True)] for side in (0, 1)
            )
            parts.append(
                f'<polygon class="band" points="{path([*lows, *highs[::-1]])}" fill="{colour}" opacity="0.16"/>'
            )
        if line.reference is not None:
            parts.append(level(line.reference, f'class="reference" stroke="{colour}" stroke-dasharray="5 4"'))
        stroke = f'stroke="{colour}" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"'
        # The last point comes twice, or a lone one would not be drawn.
        parts.append(f'<polyline class="series" points="{path([*line.points, *line.points[-1:]])}" {stroke}/>')
        if line.name:
            height += _LINE
            parts += [f'<path d="M2 {height - 4}h16" {stroke}/>', _label(24, height, line.name)]
    size = f'viewBox="0 0 {_WIDTH} {height + 6}" width="{_WIDTH * 1.25:.0f}"'
    name = f'role="img" aria-label="{escape(printable(plot.text))}"'
    return f'<svg {size} {name} fill="none" font-size="12">{"".join(parts)}</svg>'


def _label(x: float, y: float, text: str, anchor: str = "start") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="currentColor">{escape(printable(text))}</text>'


def as_characters(plot: Plot, width: int) -> Iterator[str]:
    """A band is dotted and a reference dashed."""
    import numpy as np

    lines, across, up = _laid_out(plot)
    margin = max(map(len, up.ticks.values()))
    columns = max(10, min(_MOST_COLUMNS, width - margin - 2))
    # So that every tick has a row of its own, the same distance from the next.
    last_row = (len(up.ticks) - 1) * max(1, _ROWS // (len(up.ticks) - 1))
    grid = np.full((last_row + 1, columns), " ")

    def trace(line: Series, ys: Sequence[float]) -> Iterator[tuple[int, int]]:
        """The row that `ys` come to, in each column that the line crosses."""
        xs = [across.place(x, 0, columns - 1) for x, _ in line.points]
        for column in range(round(xs[0]), round(xs[-1]) + 1) if xs else ():
            yield round(up.place(float(np.interp(column, xs, ys)), last_row, 0)), column

    for line in lines:
        ends = (trace(line, side) for side in zip(*line.band, strict=True))
        for (low, column), (high, _) in zip(*ends, strict=True):
            grid[high : low + 1, column] = "."
    for line, mark in zip(lines, _MARKS, strict=False):
        if line.reference is not None:
            grid[round(up.place(line.reference, last_row, 0))] = "-"
        for cell in trace(line, [y for _, y in line.points]):
            grid[cell] = mark
    labels = {round(up.place(y, last_row, 0)): text for y, text in up.ticks.items()}
    yield printable(plot.y_label)
    for row, cells in enumerate(grid):
        yield f"{labels.get(row, ''):>{margin}} {'┤' if row in labels else '│'}{''.join(cells)}"
    yield f"{'':{margin}} └{'─' * columns}"
    scale = ""
    for x, text in across.ticks.items():
        start = margin + 2 + min(round(across.place(x, 0, columns - 1)) - len(text) // 2, columns - len(text))
        scale = scale.ljust(start) + text if start > len(scale) else scale
    yield scale
    yield " " * (margin + 2) + printable(plot.x_label).center(columns)
    yield from (f"{mark} {line.name}" for line, mark in zip(lines, _MARKS, strict=False) if line.name)
