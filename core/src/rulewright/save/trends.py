"""A board's meters over time, for any ruleset: its view at moments all through the game."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TypeAlias

from ..blocks import Bars, Block, Lineup, Panel, Series

Measures: TypeAlias = dict[str, dict[str, tuple[str, float]]]
"""For each thing that is measured, such as HP: by the id of each who has it, a name and a value."""


def measures_in(blocks: Iterable[Block]) -> Measures:
    found: Measures = {}
    for measure, key, name, value in _readings(blocks):
        found.setdefault(measure, {})[key] = name, value
    return found


def _readings(blocks: Iterable[Block]) -> Iterator[tuple[str, str, str, float]]:
    for block in blocks:
        if isinstance(block, Panel):
            yield from _readings(block.blocks)
        elif isinstance(block, Bars) and block.measure:
            yield from ((block.measure, name, name, value) for name, value, *_ in block.rows)
        elif isinstance(block, Lineup):
            for member in block.members:
                for meter in member.meters[:1]:
                    yield meter.label, member.key or member.name, member.name, meter.value


def trends(moments: list[tuple[str, Measures]]) -> Iterator[Series]:
    """A chart for each measure that has changed, with a line for each who has it at the end."""
    for measure, last in moments[-1][1].items():
        points = [
            (tick, [known[key][1] if key in known else None for key in last])
            for tick, measures in moments
            if (known := measures.get(measure))
        ]
        # Only a change makes a point, and a moment without any of these makes none.
        points = [
            next(same)
            for values, same in groupby(points, key=lambda point: point[1])
            if set(values) - {None}
        ]
        lines = [
            (name, [values[number] for _, values in points])
            for number, (name, _) in enumerate(last.values())
        ]
        if any(len(set(values) - {None}) > 1 for _, values in lines):
            yield Series(f"{measure} over time", lines, [tick for tick, _ in points])
