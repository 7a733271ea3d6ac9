"""Where a drawing's boxes and arrows go. Lengths are in pixels, and y grows downwards."""

import itertools
import math
import operator
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bayeshall.bayes.network import Network
from bayeshall.drawing.layers import Layers, layered_parts

Point = tuple[float, float]
Size = tuple[int, int]

MARGIN = 24
_BOX_GAP, _BEND_GAP, _PART_GAP = 18, 12, 40
_LEAST_LAYER_GAP, _MOST_LAYER_GAP = 28, 200
_HEAD_LENGTH, _HEAD_HALF_WIDTH = 9, 4.5
_SWEEPS = 12
# Stored positions are given up if the boxes part only when they cover less than this share of the drawing.
_SPARSEST = 1 / 100
# Boxes change shape only if the drawing would shrink past this scale, and then only for a clear gain.
_READABLE_SCALE, _LEAST_GAIN = 0.85, 1.1
_MOST_NODES_TO_RESHAPE, _WIDTHS_TRIED = 100, 12


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2


class Arrow(NamedTuple):
    """`line` and `head` are SVG path data."""

    parent: int
    child: int
    line: str
    head: str


class Layout(NamedTuple):
    width: int
    height: int
    boxes: list[Box]
    arrows: list[Arrow]


def lay_out(network: Network, sizes: Sequence[Size]) -> Layout:
    """No two boxes overlap. They keep the network's own positions if it has them all, and are otherwise in layers."""
    boxes = _at_stored_positions(network, sizes)
    if boxes:
        edges = [(parent, node) for node, parents in enumerate(network.parents) for parent in parents]
        arrows = [_straight_arrow(parent, child, boxes) for parent, child in edges]
        right, bottom = max(box.x + box.width for box in boxes), max(box.y + box.height for box in boxes)
        return Layout(right + MARGIN, bottom + MARGIN, boxes, arrows)
    return _Shelves([_Part(layers, sizes) for layers in layered_parts(network)]).layout()


def boxes_in_layers(network: Network, sizes: Sequence[Size]) -> list[Box]:
    """For a program that draws its own arrows. The network's own positions are not used."""
    return _Shelves([_Part(layers, sizes) for layers in layered_parts(network)]).boxes()


def lay_out_to_fit(network: Network, shapes: Sequence[Sequence[Size]], room: Size) -> Layout:
    """As `lay_out`, with a choice of sizes for each box, from the narrowest to the flattest.

    A deep network would be shrunk to the room's height, and leave its sides empty. Flatter boxes use them.
    """
    sizes = [own[0] for own in shapes]
    if len(network) > _MOST_NODES_TO_RESHAPE or _at_stored_positions(network, sizes):
        return lay_out(network, sizes)

    def scale(shelves: _Shelves) -> float:
        return min(room[0] / shelves.width, room[1] / shelves.height)

    parts = list(layered_parts(network))
    plain = _Shelves([_Part(layers, sizes) for layers in parts])
    if scale(plain) >= _READABLE_SCALE:
        return plain.layout()
    widths = (room[0] * (1 + (1 / scale(plain) - 1) * step / _WIDTHS_TRIED) for step in range(_WIDTHS_TRIED))
    tries = (
        _Shelves([_Part(layers, _flattened(layers, shapes, width), width) for layers in parts]) for width in widths
    )
    best = max(tries, key=scale)
    return (best if scale(best) > _LEAST_GAIN * scale(plain) else plain).layout()


def _flattened(layers: Layers, shapes: Sequence[Sequence[Size]], width: float) -> list[Size]:
    """Each row is as low as it can be within the width, and no box is flatter than its row needs."""
    sizes = [own[0] for own in shapes]
    for row in layers.rows:
        nodes = [member for member in row if member >= 0]
        gaps = _BOX_GAP * (len(nodes) - 1) + _BEND_GAP * (len(row) - len(nodes))
        lowest = max((shapes[node][-1][1] for node in nodes), default=0)
        for height in sorted({height for node in nodes for _, height in shapes[node] if height >= lowest}):
            chosen = [next(size for size in shapes[node] if size[1] <= height) for node in nodes]
            if gaps + sum(size[0] for size in chosen) <= width:
                for node, size in zip(nodes, chosen, strict=True):
                    sizes[node] = size
                break
    return sizes


def without_head(arrow: Arrow) -> str:
    """The line of an arrow in layers, carried on to where its tip was."""
    return f"{arrow.line}v{_HEAD_LENGTH}"


def reversed_head(arrow: Arrow) -> str:
    """A head for the start of an arrow in layers."""
    x, y = map(float, arrow.line[1:].partition("V")[0].split())
    return _head((x, y), (0, -1))


def text_width(text: str, font_size: float) -> int:
    """A generous guess, since the reader's font is not known."""
    return math.ceil(font_size * sum(map(_character_width, text)))


def _character_width(character: str) -> float:
    if character in "MWmw@%" or unicodedata.east_asian_width(character) in "WF":
        return 1.0
    return 0.74 if character.isupper() else 0.62


class _Part:
    """A connected part, measured from its own corner. With a `most_width`, its rows keep within that, and close."""

    def __init__(self, layers: Layers, sizes: Sequence[Size], most_width: float = math.inf) -> None:
        self.rows, self.routes = layers
        self.most_width = most_width
        self.sizes = {member: sizes[member] if member >= 0 else (0, 0) for row in self.rows for member in row}
        self.row_of = {member: number for number, row in enumerate(self.rows) for member in row}
        self.steps = [step for route in self.routes for step in itertools.pairwise(route)]
        self.x = self._centres()
        self.width = math.ceil(max(self.x[member] + width / 2 for member, (width, _) in self.sizes.items()))
        self.bands = list(self._bands())
        self.height = self.bands[-1][1]

    def _centres(self) -> dict[int, float]:
        """Each row in turn moves as near to its neighbours as its order and its widths allow."""
        neighbours = defaultdict(list)
        for upper, lower in self.steps:
            neighbours[upper].append(lower)
            neighbours[lower].append(upper)
        x: dict[int, float] = {}
        rows = [(row, self._packed(row), [neighbours[member] for member in row]) for row in self.rows]
        for row, offsets, _ in rows:
            x |= {member: at - offsets[-1] / 2 for member, at in zip(row, offsets, strict=True)}
        x_of = x.__getitem__
        for _ in range(_SWEEPS if self.steps else 0):
            rows.reverse()
            for row, offsets, others in rows:
                wanted = [sum(map(x_of, own)) / len(own) - at for own, at in zip(others, offsets, strict=True)]
                shifts = _nearest_ascending(wanted)
                first = self.sizes[row[0]][0] / 2 - self.most_width / 2
                last = self.most_width / 2 - offsets[-1] - self.sizes[row[-1]][0] / 2
                if shifts[0] < first or shifts[-1] > last:
                    shifts = [min(max(shift, first), last) if first < last else (first + last) / 2 for shift in shifts]
                x.update(zip(row, map(operator.add, offsets, shifts), strict=True))
        left = min(x[member] - width / 2 for member, (width, _) in self.sizes.items())
        return {member: at - left for member, at in x.items()}

    def _packed(self, row: list[int]) -> list[float]:
        distances = (
            (self.sizes[a][0] + self.sizes[b][0]) / 2 + (_BOX_GAP if min(a, b) >= 0 else _BEND_GAP)
            for a, b in itertools.pairwise(row)
        )
        return list(itertools.accumulate(distances, initial=0.0))

    def _bands(self) -> Iterator[tuple[int, int]]:
        """The top and bottom of each row. Gaps are deeper where edges go far sideways, and where rows are few."""
        reach = [0.0] * len(self.rows)
        for upper, lower in self.steps:
            reach[self.row_of[upper]] = max(reach[self.row_of[upper]], abs(self.x[upper] - self.x[lower]))
        top, least = 0, _LEAST_LAYER_GAP * max(0.8, 2.5 - len(self.rows) / 6)
        run = 28 if self.most_width == math.inf else 90
        for row, sideways in zip(self.rows, reach, strict=True):
            bottom = top + max(self.sizes[member][1] for member in row)
            yield top, bottom
            top = bottom + min(round(least + sideways / run), _MOST_LAYER_GAP)

    def boxes(self, left: int, top: int) -> dict[int, Box]:
        return {
            node: Box(left + round(self.x[node] - width / 2), top + self.bands[self.row_of[node]][0], width, height)
            for node, (width, height) in self.sizes.items()
            if node >= 0
        }

    def arrows(self, left: int, top: int) -> Iterator[Arrow]:
        """An edge runs straight down through a row, and turns only in the gaps, so it crosses no box beside it."""
        exits, entries = self._ports(0, 1), self._ports(-1, -2)
        for number, route in enumerate(self.routes):
            parent, child = route[0], route[-1]
            xs = [left + x for x in (exits[number], *(self.x[bend] for bend in route[1:-1]), entries[number])]
            bands = [self.bands[self.row_of[member]] for member in route]
            line = f"M{xs[0]:.0f} {top + bands[0][0] + self.sizes[parent][1]}"
            for step in range(1, len(route)):
                start, end = top + bands[step - 1][1], top + bands[step][0]
                end -= _HEAD_LENGTH if route[step] == child else 0
                middle = (start + end) // 2
                line += f"V{start}C{xs[step - 1]:.0f} {middle} {xs[step]:.0f} {middle} {xs[step]:.0f} {end}"
            yield Arrow(parent, child, line, _head((round(xs[-1]), top + bands[-1][0]), (0, 1)))

    def _ports(self, end: int, beside: int) -> dict[int, float]:
        """For each route, where it meets the box at one of its ends. Those that share a box spread along its side."""
        sharing = defaultdict(list)
        for number, route in enumerate(self.routes):
            sharing[route[end]].append((self.x[route[beside]], number))
        return {
            number: self.x[node] + self.sizes[node][0] * ((place + 1) / (len(routes) + 1) - 0.5)
            for node, routes in sharing.items()
            for place, (_, number) in enumerate(sorted(routes))
        }


def _nearest_ascending(values: list[float]) -> list[float]:
    """Isotonic regression, by pooling adjacent violators."""
    pools = [(-math.inf, 0.0, 0)]
    for value in values:
        mean, total, count = value, value, 1
        while pools[-1][0] > mean:
            _, earlier_total, earlier_count = pools.pop()
            total, count = total + earlier_total, count + earlier_count
            mean = total / count
        pools.append((mean, total, count))
    nearest = []
    for mean, _, count in pools:
        nearest += [mean] * count
    return nearest


class _Shelves:
    """The parts side by side, the tallest first, on as many shelves as make the drawing about as wide as a screen."""

    def __init__(self, parts: list[_Part]) -> None:
        area = sum((part.width + _PART_GAP) * (part.height + _PART_GAP) for part in parts)
        shelf_width = max(math.sqrt(2 * area), *(part.width for part in parts))
        self._corners: dict[_Part, tuple[int, int]] = {}
        left = top = right = bottom = MARGIN
        for part in sorted(parts, key=lambda part: -part.height):
            if left - MARGIN + part.width > shelf_width:
                left, top = MARGIN, bottom + _PART_GAP
            self._corners[part] = left, top
            right, bottom = max(right, left + part.width), max(bottom, top + part.height)
            left += part.width + _PART_GAP
        self.width, self.height = right + MARGIN, bottom + MARGIN

    def boxes(self) -> list[Box]:
        boxes = {node: box for part, corner in self._corners.items() for node, box in part.boxes(*corner).items()}
        return [boxes[node] for node in range(len(boxes))]

    def layout(self) -> Layout:
        arrows = [arrow for part, corner in self._corners.items() for arrow in part.arrows(*corner)]
        return Layout(self.width, self.height, self.boxes(), arrows)


def _at_stored_positions(network: Network, sizes: Sequence[Size]) -> list[Box] | None:
    """Scaled to be as close together as they can without touching."""
    points = [node.position for node in network.nodes if node.position is not None]
    if len(points) < len(network):
        return None
    if _y_grows_upwards(network, points):
        points = [(x, -y) for x, y in points]
    xs, ys = zip(*points, strict=True)
    left, top = min(xs), min(ys)
    span = max(max(xs) - left, max(ys) - top) or 1
    points = [((x - left) / span, (y - top) / span) for x, y in points]

    def spread(extent: float) -> list[Box]:
        return [
            Box(round(x * extent - width / 2), round(y * extent - height / 2), width, height)
            for (x, y), (width, height) in zip(points, sizes, strict=True)
        ]

    padded = [(width + _LEAST_LAYER_GAP, height + _LEAST_LAYER_GAP) for width, height in sizes]
    in_one_line = sum(map(max, padded))
    crowded, roomy = 1.0, max(math.sqrt(sum(map(math.prod, padded)) / _SPARSEST), in_one_line)
    if _any_touch(spread(roomy)):
        return None
    while roomy > 1.02 * crowded:
        extent = math.sqrt(crowded * roomy)
        crowded, roomy = (extent, roomy) if _any_touch(spread(extent)) else (crowded, extent)
    boxes = spread(roomy)
    shift_x, shift_y = MARGIN - min(box.x for box in boxes), MARGIN - min(box.y for box in boxes)
    return [box._replace(x=box.x + shift_x, y=box.y + shift_y) for box in boxes]


def _y_grows_upwards(network: Network, points: list[Point]) -> bool:
    """It does in Hugin and SamIam, whose positions are whole numbers. Among those, only the edges tell.

    editor/network.js follows this rule.
    """
    drops = [points[node][1] - points[parent][1] for node, parents in enumerate(network.parents) for parent in parents]
    return all(y % 1 == 0 for _, y in points) and sum(drop < 0 for drop in drops) > sum(drop > 0 for drop in drops)


def _any_touch(boxes: list[Box]) -> bool:
    """Whether two leave no room for an arrow between them. Each is compared only with those in its cells of a grid."""
    cell = 256
    grid: dict[tuple[int, int], list[tuple[int, int, int, int]]] = defaultdict(list)
    for x, y, width, height in boxes:
        right, bottom = x + width + _LEAST_LAYER_GAP, y + height + _LEAST_LAYER_GAP
        for key in itertools.product(range(x // cell, right // cell + 1), range(y // cell, bottom // cell + 1)):
            if any(x < x1 and x0 < right and y < y1 and y0 < bottom for x0, y0, x1, y1 in grid[key]):
                return True
            grid[key].append((x, y, right, bottom))
    return False


def _straight_arrow(parent: int, child: int, boxes: list[Box]) -> Arrow:
    (x0, y0), (x1, y1) = boxes[parent].centre, boxes[child].centre
    length = math.hypot(x1 - x0, y1 - y0)
    dx, dy = (x1 - x0) / length, (y1 - y0) / length
    out, into = (1 / max(2 * abs(dx) / box.width, 2 * abs(dy) / box.height) for box in (boxes[parent], boxes[child]))
    short = into + _HEAD_LENGTH
    line = f"M{x0 + dx * out:.0f} {y0 + dy * out:.0f}L{x1 - dx * short:.0f} {y1 - dy * short:.0f}"
    return Arrow(parent, child, line, _head((x1 - dx * into, y1 - dy * into), (dx, dy)))


def _head(tip: Point, direction: Point) -> str:
    dx, dy = direction
    back_x, back_y = -dx * _HEAD_LENGTH, -dy * _HEAD_LENGTH
    side_x, side_y = -dy * _HEAD_HALF_WIDTH, dx * _HEAD_HALF_WIDTH
    corners = (back_x + side_x, back_y + side_y, -2 * side_x, -2 * side_y)
    return f"M{tip[0]:.0f} {tip[1]:.0f}l{' '.join(f'{round(length, 1):zg}' for length in corners)}z"
