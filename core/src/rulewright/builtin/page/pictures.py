"""Where things go in the page's pictures.

Places are percentages and words are never scaled, so a picture fits a phone and stays legible.
"""

from collections import defaultdict
from itertools import groupby, pairwise
from math import ceil, floor, log10
from typing import NamedTuple

from rulewright.drawing import Graph, Series

MOST_LINES = 12
"""No more colours can be told apart."""
LONGEST_NOTE = 40
"""In a node that has its tier to itself."""


class ChartLine(NamedTuple):
    label: str
    last: float | None
    path: str
    """For an SVG that is 100 by 100."""


class Chart(NamedTuple):
    lines: list[ChartLine]
    not_drawn: int
    levels: list[tuple[str, float]]
    """The marks up the side: each one's words, and its height."""
    ticks: list[tuple[str, float]]
    """The marks along the foot."""


def share(value: float, full: float) -> float:
    """In percent."""
    return round(100 * min(1, max(0, value / full)), 1) if full else 0


def chart(series: Series) -> Chart:
    """Of too many lines, it keeps those that move the most."""
    known = [[value for value in values if value is not None] or [0] for _, values in series.lines]
    by_reach = sorted(range(len(known)), key=lambda n: min(known[n]) - max(known[n]))
    drawn = sorted(by_reach[:MOST_LINES])
    values = [0, *(value for n in drawn for value in known[n])]
    step = _round_step((max(values) - min(values)) / 4)
    low = floor(min(values) / step)
    high = max(ceil(max(values) / step), low + 1)
    last = max([1, *(len(values) - 1 for _, values in series.lines)])
    # The last step has a tread, like the others.
    across = 100 / (last + 1 if series.stepped else last)

    def height(value: float) -> float:
        return round(100 * (value / step - low) / (high - low), 2)

    lines = []
    for rank, n in enumerate(drawn):
        label, points = series.lines[n]
        # Counts are often equal, and one line would then hide another.
        nudge = (rank - (len(drawn) - 1) / 2) * 0.7 if series.stepped else 0
        path = ""
        for at, (before, value) in enumerate(pairwise([None, *points])):
            if value is not None:
                x, y = f"{at * across:.2f}", f"{100 - height(value) + nudge:.2f}"
                onward = f"H{x}V{y}" if series.stepped else f"L{x} {y}"
                path += f"M{x} {y}h0" if before is None else onward
        if series.stepped and points and points[-1] is not None:
            path += "H100"
        lines.append(ChartLine(label, points[-1] if points else None, path))
    levels = [(f"{n * step:,g}", height(n * step)) for n in range(low, high + 1)]
    middle = last > 8 or (last % 2 == 0 and not series.stepped)
    marked = [0, last // 2, last] if middle else [0, last]
    ticks = [(series.ticks[n], round(n * across, 2)) for n in marked if n < len(series.ticks)]
    ticks = [next(same) for _, same in groupby(ticks, key=lambda tick: tick[0])]
    return Chart(lines, len(known) - len(drawn), levels, ticks)


def _round_step(least: float) -> float:
    """1, 2 or 5, with noughts."""
    if least <= 1:
        return 1
    power: int = 10 ** floor(log10(least))
    return next(size * power for size in (1, 2, 5, 10) if size * power >= least)


class Node(NamedTuple):
    label: str
    filled: bool
    after: str
    x: float
    tier: int
    width: float

    @property
    def holds_its_note(self) -> bool:
        """A longer one is written under the map."""
        return len(self.after) <= LONGEST_NOTE * self.width / 100


class Map(NamedTuple):
    nodes: list[Node]
    edges: list[tuple[Node, Node]]
    tiers: int


def layout(graph: Graph) -> Map:
    """Each node one tier below the lowest that leads to it, and as near as may be under those."""
    sources = defaultdict(list)
    for start, end in graph.edges:
        sources[end].append(start)
    tier_of: dict[str, int] = {}
    tiers: dict[int, list[tuple[str, bool, str]]] = defaultdict(list)
    for node in graph.nodes:
        above = [tier_of[start] + 1 for start in sources[node[0]] if start in tier_of]
        tier_of[node[0]] = max(above, default=len(tiers))
        tiers[tier_of[node[0]]].append(node)
    placed: dict[str, Node] = {}

    def pull(node: tuple[str, bool, str]) -> float:
        above = [placed[start].x for start in sources[node[0]] if start in placed]
        return sum(above) / len(above) if above else 50

    for tier, nodes in sorted(tiers.items()):
        width = 100 / len(nodes)
        for number, node in enumerate(sorted(nodes, key=pull)):
            placed[node[0]] = Node(*node, round(width * (number + 0.5), 2), tier, round(width, 2))
    edges = [(placed[start], placed[end]) for start, end in graph.edges]
    return Map(list(placed.values()), edges, len(tiers))
