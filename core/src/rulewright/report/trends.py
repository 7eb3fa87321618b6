"""A board's bars over time, for any ruleset: its view at moments all through the game."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from math import ceil

from ..game.game import Game
from ..kernel.blocks import Bars, Block, Series
from ..save.chronicle import Chronicle as Export
from ..save.history import rewind
from .board import board

MOST_POINTS = 60


def trends(export: Export) -> Iterator[Series]:
    """A chart for each set of bars that has changed."""
    charted = [block for block in export.board if isinstance(block, Bars) and block.measure]
    moments = list(_moments(export))[::-1] if charted else []
    for bars in charted:
        labels = [label for label, *_ in bars.rows]
        known = [(tick, values.get(bars.measure, {})) for tick, values in moments]
        # Only a change makes a point, and a moment without these bars makes none.
        known = [
            next(same)
            for heights, same in groupby(known, key=lambda one: list(map(one[1].get, labels)))
            if set(heights) - {None}
        ]
        lines = [(label, [values.get(label) for _, values in known]) for label in labels]
        if any(len(set(values) - {None}) > 1 for _, values in lines):
            yield Series(f"{bars.measure} over time", lines, [tick for tick, _ in known])


def _moments(export: Export) -> Iterator[tuple[str, dict[str, dict[str, float]]]]:
    """The last first. Each is a board that the viewer could have asked for at the time."""
    game, viewer = export.game, export.viewer
    moments = export.moments
    wanted = dict(moments[:: ceil(len(moments) / MOST_POINTS) or 1])
    now = _measured(export.board)
    latest = True
    for command, snapshot in rewind(export.saved.db):
        if viewer and viewer not in snapshot["record"]["holders"]:
            break
        if command not in wanted:
            continue
        state, _ = game.rules.load(snapshot)
        # Under today's names, so that a line goes on when its seat changes hands.
        then = _measured(board(Game(game.rules, game.seed, state, game.table.record), viewer))
        if latest and then != now:
            yield "End" if game.outcome else "Now", now
        latest = False
        yield wanted[command], then


def _measured(blocks: Iterable[Block]) -> dict[str, dict[str, float]]:
    values: dict[str, dict[str, float]] = {}
    for block in blocks:
        if isinstance(block, Bars) and block.measure:
            values.setdefault(block.measure, {}).update((row[0], row[1]) for row in block.rows)
    return values
