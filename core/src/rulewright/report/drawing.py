"""Grids and pictures in fixed-width characters, for a terminal or a code block."""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from ..blocks import Bars, Graph, Grid, Series, Timeline
from .safe import safe

BAR_WIDTH = 20
TIMELINE_WIDTH = 24
_HEIGHTS = "·▁▂▃▄▅▆▇█"


class DrawnCell(NamedTuple):
    text: str
    colour: str = ""
    to_right: bool = False
    is_picture: bool = False
    """It is our own drawing, whose spaces count."""


def draw(block: Grid | Bars | Timeline | Graph | Series) -> list[list[DrawnCell]]:
    """Rows of cells, each padded to its column's width."""
    if isinstance(block, Grid):
        return _aligned(_grid(block))
    if isinstance(block, Series):
        return _aligned(_series(block))
    if isinstance(block, Graph):
        return _aligned(_graph(block))
    return _aligned(_bars(block) if isinstance(block, Bars) else _timeline(block))


def _grid(grid: Grid) -> list[list[DrawnCell]]:
    columns = zip(*grid.rows, strict=True)
    numeric = [all(isinstance(value, int) or not value for value in column) for column in columns]
    rows = [grid.header, *grid.rows] if grid.header else grid.rows
    return [
        [
            DrawnCell(str(value), "bold" if grid.header and number == 0 else "", right)
            for value, right in zip(row, numeric or [False] * len(row), strict=True)
        ]
        for number, row in enumerate(rows)
    ]


def _bars(bars: Bars) -> list[list[DrawnCell]]:
    rows = []
    for label, value, full, after in bars.rows:
        share = min(1, max(0, value / full)) if full else 0
        # Whatever is left shows, and whatever is missing shows too.
        filled = BAR_WIDTH if share == 1 else min(ceil(share * BAR_WIDTH), BAR_WIDTH - 1)
        colour = "green" if share > 0.5 else "yellow" if share > 0.25 else "red"
        bar = "█" * filled + "░" * (BAR_WIDTH - filled)
        rows.append([DrawnCell(label), DrawnCell(bar, colour), *map(DrawnCell, after.split("\t"))])
    return rows


def _timeline(timeline: Timeline) -> list[list[DrawnCell]]:
    length = max((end for _, _, end, _ in timeline.rows), default=0) or 1
    scale = min(2, TIMELINE_WIDTH / length)
    width = round(length * scale)
    rows = []
    for label, start, end, after in timeline.rows:
        left = min(round(start * scale), width - 1)
        mark = "█" * max(1, round(end * scale) - left) if end > start else "|"
        when = f"{start}–{end}" if end > start else str(start)
        track = ("·" * left + mark).ljust(width, "·")
        rows.append([DrawnCell(label), DrawnCell(track, "cyan"), DrawnCell(when), DrawnCell(after)])
    return rows


def _series(series: Series) -> list[list[DrawnCell]]:
    """A sparkline for each line, all on one scale, and the value at which it ends."""
    top = max((value or 0 for _, values in series.lines for value in values), default=0)
    rows = []
    for label, values in series.lines:
        stride = ceil(len(values) / TIMELINE_WIDTH) or 1
        # Counted from the end, so that the last value is among those shown.
        shown = reversed(values[::-stride])
        heights = (ceil(8 * value / top) if value and value > 0 else 0 for value in shown)
        spark = "".join(_HEIGHTS[height] for height in heights)
        last = "" if not values or values[-1] is None else f"{values[-1]:g}"
        rows.append([DrawnCell(label), DrawnCell(spark, "cyan"), DrawnCell(last, to_right=True)])
    return rows


def _graph(graph: Graph) -> list[list[DrawnCell]]:
    """A node to a row, and a lane for each edge on its way down. One that goes up is written."""
    place = {label: number for number, (label, _, _) in enumerate(graph.nodes)}
    exits = defaultdict(list)
    for start, end in sorted(graph.edges, key=lambda edge: place[edge[1]]):
        exits[start].append(end)
    lanes: list[str | None] = []
    rows = []
    for label, filled, after in graph.nodes:
        down = [end for end in exits[label] if place[end] > place[label]]
        back = [f"→ {end}" for end in exits[label] if place[end] <= place[label]]
        picture = _junction(lanes, label, down, "●" if filled else "○")
        words = " ".join([after, *back])
        rows.append(
            [DrawnCell(picture, "cyan", is_picture=True), DrawnCell(label), DrawnCell(words)]
        )
    return rows


def _junction(lanes: list[str | None], label: str, down: Sequence[str], dot: str) -> str:
    """One node's row. `lanes` holds where each lane leads, and is brought up to date."""
    arriving = [number for number, end in enumerate(lanes) if end == label]
    lanes[:] = [None if end == label else end for end in lanes] + [None] * (len(down) + 1)
    free = [n for n, end in enumerate(lanes) if end is None and n not in arriving]
    own, *others = arriving + free
    leaving = dict(zip([own, *others], down, strict=False))
    joined = {own, *arriving, *leaving}
    left, right = min(joined), max(joined)
    picture = ""
    for number, end in enumerate(lanes):
        if number == own:
            picture += dot
        elif number in joined:
            shapes = "├┤┼" if number in arriving else "┌┐┬"
            shapes = shapes if number in leaving else "└┘┴"
            picture += shapes[0 if number == left else 1 if number == right else 2]
        else:
            picture += "│" if end else "─" if left < number < right else " "
        picture += "─" if left <= number < right else " "
        lanes[number] = leaving.get(number, end)
    while lanes and lanes[-1] is None:
        lanes.pop()
    return picture.rstrip()


def _aligned(rows: Sequence[Sequence[DrawnCell]]) -> list[list[DrawnCell]]:
    texts = [[c.text if c.is_picture else " ".join(safe(c.text).split()) for c in r] for r in rows]
    widths: dict[int, int] = {}
    for row_texts in texts:
        for column, text in enumerate(row_texts):
            widths[column] = max(widths.get(column, 0), _width(text))
    aligned = []
    for row, row_texts in zip(rows, texts, strict=True):
        cells = []
        for column, (cell, text) in enumerate(zip(row, row_texts, strict=True)):
            gap = " " * (widths[column] - _width(text))
            if widths[column]:
                cells.append(cell._replace(text=gap + text if cell.to_right else text + gap))
        aligned.append(cells)
    return aligned


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
