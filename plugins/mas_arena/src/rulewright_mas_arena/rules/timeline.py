"""Timestamps: when each action runs, once the gaps are cut out (Handbook 2.6)."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rulewright import Action, Seat

from ..actions import Part
from ..combat.actions import Block, Dodge, Use
from ..combat.sheets import Fighter
from ..combat.stage import FightStage

LONGEST_WAIT = 30


class TimedPart(NamedTuple):
    seat: Seat
    part: Part
    is_first: bool
    posted: int
    """When it starts as it was posted, with the gaps still in."""
    start: int
    end: int


def seconds(fighter: Fighter, action: Action) -> int:
    """How long an action runs. Nothing and Regen fill the chapter, but do not count as running."""
    if isinstance(action, Use):
        return fighter.skills[action.skill].seconds
    return action.seconds or fighter.guard_seconds if isinstance(action, Block | Dodge) else 0


def timeline(plans: Mapping[Seat, Sequence[Part]], stage: FightStage) -> list[TimedPart]:
    """By start, and then in the order of `plans`."""
    posted = [span for seat, plan in plans.items() for span in _as_posted(plan, seat, stage)]
    posted.sort(key=lambda span: span.start)
    # Each stretch of running time: where it starts and ends, and how much is cut before it.
    stretches = [(0, 0, 0)]
    for span in posted:
        start, end, cut = stretches[-1]
        if span.start <= end:
            stretches[-1] = start, max(end, span.end), cut
        else:
            stretches.append((span.start, span.end, cut + span.start - end))
    starts = [start for start, _, _ in stretches]
    cuts = [stretches[bisect_right(starts, span.start) - 1][2] for span in posted]
    return [
        span._replace(start=span.start - cut, end=span.end - cut) if cut else span
        for span, cut in zip(posted, cuts, strict=True)
    ]


def _as_posted(parts: Sequence[Part], seat: Seat, stage: FightStage) -> Iterator[TimedPart]:
    fighter, end = stage.find(seat), 0
    assert fighter
    for number, part in enumerate(parts):
        start, length = end + part.wait, seconds(fighter, part.action)
        if length:
            for delay in stage.modifiers(fighter, "delay"):
                stage.use(delay)
                start += max(0, delay.amount)
        if isinstance(part.action, Use):
            length = max(0, stage.adjusted(fighter, "action time", length))
        end = start + length
        yield TimedPart(fighter.id, part, number == 0, start, start, end)
