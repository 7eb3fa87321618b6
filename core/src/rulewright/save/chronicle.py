"""A whole game as one viewer knows it: what the page and the workbook are both made from."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ..kernel.blocks import Block, Series, Text
from ..kernel.seats import GM, Viewer
from ..kernel.turn import Turn
from ..report.board import board, whats_next
from .log import Happening, Logged, read_steps

if TYPE_CHECKING:
    from .saved import SavedGame

STEPS_A_ROUND = 20
"""In the story of a ruleset that has no rounds."""


class Round(NamedTuple):
    title: str
    command: int
    """The one that opened it."""
    log: list[Logged]
    kind: str = ""


class Chronicle:
    def __init__(self, saved: "SavedGame", viewer: Viewer) -> None:
        self.saved, self.game, self.viewer = saved, saved.game, viewer
        self.step = saved.counts.of(viewer)
        self.game_id: str = saved.db.execute("SELECT commitment FROM game").fetchone()[0]
        """It tells this game from any other, and is no secret."""

    @cached_property
    def trends(self) -> list[Series]:
        from ..report.trends import trends

        return list(trends(self))

    @property
    def whats_next(self) -> Block:
        return whats_next(self.game, self.viewer)

    @property
    def title(self) -> str:
        """A ruleset's summary begins with its name, before a colon."""
        name, colon, _ = self.game.rules.plugin.summary.partition(":")
        return name if colon else self.game.rules.plugin.id

    @property
    def audience(self) -> str:
        if self.viewer is None:
            return "For everyone"
        reader = "the GM" if self.viewer == GM else self.game.named(self.viewer)
        return f"For {reader} only: do not post"

    @cached_property
    def board(self) -> list[Block]:
        return board(self.game, self.viewer)

    @cached_property
    def steps(self) -> list[Happening]:
        return list(read_steps(self.saved.db, self.viewer, taken_back=False))

    @cached_property
    def rounds(self) -> list[Round]:
        """What is in force, round by round."""
        if not self.game.ruleset.rounds:
            return list(self._by_steps())
        start, *rounds = self._by_turns()
        if not rounds or rounds[0].command != start.command:
            return list(_told_apart([start, *rounds]))
        rounds[0].log[:0] = start.log
        return list(_told_apart(rounds))

    @property
    def moments(self) -> list[tuple[int, str]]:
        """The commands that mark time for the viewer, each with its name."""
        if self.game.ruleset.rounds:
            opened = {one.command: one.title for one in self.rounds}
            moments, title = [], ""
            for command in sorted({*opened, *(step.command for step in self.steps)}):
                title = opened.get(command, title)
                moments.append((command, title))
            return moments
        return [(step.command, f"Step {step.log[0].step}") for step in self.steps]

    def _by_turns(self) -> Iterator[Round]:
        current = Round("", 1, [])
        for command, log, openings in self.steps:
            told = 0
            for after, turn in openings:
                # A round may be announced just before it opens.
                after -= after > told and _is_heading(log[after - 1].entry.block)
                current.log.extend(log[told:after])
                told, title = after, self._title(turn)
                if title != current.title:
                    yield current
                    current = Round(title, command, [], turn.kind)
            current.log.extend(log[told:])
        yield current

    def _by_steps(self) -> Iterator[Round]:
        for start in range(0, len(self.steps), STEPS_A_ROUND):
            some = self.steps[start : start + STEPS_A_ROUND]
            log = [item for step in some for item in step.log]
            yield Round(f"Steps {log[0].step} to {log[-1].step}", some[0].command, log)

    def _title(self, turn: Turn) -> str:
        words = f"{turn.kind.capitalize()} {turn.number or ''}".strip()
        return self.game.roster.named(f"{words}: {turn.seat}" if turn.seat else words)


def _is_heading(block: Block | None) -> bool:
    return isinstance(block, Text) and block.style in ("heading", "message", "strong")


def _told_apart(rounds: list[Round]) -> Iterator[Round]:
    """Rounds whose numbers start again are named by what they are part of: `Floor 2, round 1`."""
    counts = Counter(one.title for one in rounds)
    inner = {one.kind for one in rounds if counts[one.title] > 1}
    outer = ""
    for one in rounds:
        if one.kind not in inner:
            outer = one.title
        elif outer:
            one = one._replace(title=f"{outer}, {one.title[0].lower()}{one.title[1:]}")
        yield one._replace(title=one.title or "The start")
