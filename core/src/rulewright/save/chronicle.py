"""A whole game as one viewer knows it: what the page and the workbook are both made from."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from functools import cached_property
from itertools import groupby, islice
from math import ceil
from typing import NamedTuple
from zoneinfo import ZoneInfo

from ..blocks import Block, Series, Text
from ..game.game import Game
from ..kernel.seats import GM, Viewer
from ..kernel.turn import Turn
from ..report.board import board, whats_next
from ..report.story import Logged
from .steps import Happening, happenings, patches, rewind
from .store import Store
from .times import time_from_text
from .trends import Measures, measures_in, trends

STEPS_A_ROUND = 20
"""In the story of a ruleset that has no rounds, and has been played for less than a week."""
MOST_POINTS = 60


class Round(NamedTuple):
    title: str
    stretch: int
    """The one that opened it."""
    log: list[Logged]
    kind: str = ""


class Chronicle:
    """It holds all that it needs, so it stays the same when the game goes on."""

    def __init__(self, store: Store, viewer: Viewer, most_steps: int | None = None) -> None:
        self.viewer, self.name = viewer, store.path.stem
        self.step = store.position.counts.of(viewer)
        self.game_id: str = store.db.execute("SELECT commitment FROM game").fetchone()[0]
        """It tells this game from any other, and is no secret."""
        self.steps = list(islice(happenings(store, viewer), most_steps))[::-1]
        self._whole = most_steps is None or len(self.steps) < most_steps
        self._position, self._game_from = store.position, store.game_from
        self._patches = patches(store) if most_steps is None else []

    @property
    def game(self) -> Game:
        return self._position.game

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

    @property
    def time(self) -> datetime | None:
        """Of the last step that the viewer saw, in the game's zone."""
        return self._time_of(self.steps[-1]) if self.steps else None

    @property
    def whats_next(self) -> Block:
        return whats_next(self.game, self.viewer)

    @cached_property
    def board(self) -> list[Block]:
        return board(self.game, self.viewer)

    @cached_property
    def rounds(self) -> list[Round]:
        """What is in force, round by round."""
        if not self.game.ruleset.rounds:
            return list(self._by_weeks())
        start, *rounds = self._by_turns()
        if rounds and self._whole and rounds[0].stretch == start.stretch:
            rounds[0].log[:0] = start.log
            return list(_told_apart(rounds))
        title = "The start" if self._whole else "Earlier"
        return list(_told_apart([start._replace(title=title), *rounds]))

    @cached_property
    def trends(self) -> list[Series]:
        """A chart for each of the board's meters that has changed."""
        now = measures_in(self.board)
        if not now:
            return []
        moments = list(self._earlier_boards())[::-1]
        return list(trends([*moments, ("End" if self.game.outcome else "Now", now)]))

    def _earlier_boards(self) -> Iterator[tuple[str, Measures]]:
        """The last first. Each is a board that the viewer could have asked for at the time."""
        game, moments = self.game, self._moments()
        wanted = dict(moments[:: ceil(len(moments) / MOST_POINTS) or 1])
        for stretch, snapshot in rewind(self._position.text, self._patches):
            if self.viewer and self.viewer not in snapshot["record"]["holders"]:
                break
            if stretch in wanted:
                # Under today's names, so that a line goes on when its seat changes hands.
                then = Game(
                    game.rules, game.seed, self._game_from(snapshot).state, game.table.record
                )
                yield wanted[stretch], measures_in(board(then, self.viewer))

    def _moments(self) -> list[tuple[int, str]]:
        """The stretches that mark time for the viewer, each with its name."""
        if not self.game.ruleset.rounds:
            return [(step.stretch, f"Step {step.log[0].step}") for step in self.steps]
        opened = {one.stretch: one.title for one in self.rounds}
        moments, title = [], ""
        for stretch in sorted({*opened, *(step.stretch for step in self.steps)}):
            title = opened.get(stretch, title)
            moments.append((stretch, title))
        return moments

    def _by_turns(self) -> Iterator[Round]:
        current = Round("", 1, [])
        for stretch, _, log, openings in self.steps:
            told = 0
            for after, turn in openings:
                if after > told and _is_heading(log[after - 1].entry.block):
                    after -= 1  # A round may be announced just before it opens.
                current.log.extend(log[told:after])
                told, title = after, self._title(turn)
                if title != current.title:
                    yield current
                    current = Round(title, stretch, [], turn.kind)
            current.log.extend(log[told:])
        yield current

    def _by_weeks(self) -> Iterator[Round]:
        weeks = [(monday, list(steps)) for monday, steps in groupby(self.steps, self._monday)]
        if len(weeks) > 1:
            for monday, steps in weeks:
                yield Round(f"Week of {monday.day} {monday:%B %Y}", steps[0].stretch, _log(steps))
            return
        for start in range(0, len(self.steps), STEPS_A_ROUND):
            some = self.steps[start : start + STEPS_A_ROUND]
            first, last = self._time_of(some[0]), self._time_of(some[-1])
            title = f"{first:%A} {first.day} {first:%B}, {first:%H:%M}"
            until = f"{last:%H:%M}" if first.date() == last.date() else f"{last:%A}"
            same_minute = f"{first:%d %H:%M}" == f"{last:%d %H:%M}"
            yield Round(
                title if same_minute else f"{title} to {until}", some[0].stretch, _log(some)
            )

    def _monday(self, step: Happening) -> date:
        day = self._time_of(step).date()
        return day - timedelta(days=day.weekday())

    def _time_of(self, step: Happening) -> datetime:
        zone = ZoneInfo(self.game.table.record.options.timezone)
        return time_from_text(step.time).astimezone(zone)

    def _title(self, turn: Turn) -> str:
        words = f"{turn.kind.capitalize()} {turn.number or ''}".strip()
        return self.game.roster.named(f"{words}: {turn.seat}" if turn.seat else words)


def _log(steps: list[Happening]) -> list[Logged]:
    return [item for step in steps for item in step.log]


def _is_heading(block: Block | None) -> bool:
    return isinstance(block, Text) and block.style in ("heading", "message", "strong")


def _told_apart(rounds: list[Round]) -> Iterator[Round]:
    """Rounds whose numbers start again are named by what they are part of: `Floor 2, round 1`.

    A title that still comes twice, as after a return to a checkpoint, is numbered: `Floor 7 (2)`.
    """
    counts = Counter(one.title for one in rounds)
    kinds = [one.kind for one in rounds if one.kind]
    inner = {one.kind for one in rounds if counts[one.title] > 1} - set(kinds[:1])
    outer, seen = "", Counter[str]()
    for one in rounds:
        title = one.title
        if one.kind in inner and outer:
            title = f"{outer}, {title[0].lower()}{title[1:]}"
        seen[title] += 1
        if seen[title] > 1:
            title += f" ({seen[title]})"
        if one.kind and one.kind not in inner:
            outer = title
        yield one._replace(title=title)
