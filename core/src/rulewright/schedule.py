"""What is due and when: deadlines, reminders, and advancing by itself.

The web table and the Discord bot both use this. What has been done is kept in the save, so a
restart repeats nothing, and two programs that serve one game advance it once.
"""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from .kernel.errors import InputError, Refused
from .kernel.seats import GM
from .report.done import Done
from .save.saved import SavedGame
from .save.times import time_from_text

__all__ = [
    "Nudge",
    "Schedule",
    "advance_if_due",
    "deadline_of",
    "due_from",
    "next_check",
    "schedule_of",
    "set_schedule",
    "take_nudge",
]

USUAL_HOURS = 24
MOST_HOURS = 24 * 366
_SCHEDULE, _ADVANCED, _NUDGED = "schedule", "schedule.advanced", "schedule.nudged"


class Schedule(NamedTuple):
    """What the GM has asked for."""

    advance: bool = False
    """Advance at each deadline."""
    hours: float | None = None
    """How long a round lasts where the rules give no deadline. With `advance`, 24 if not set."""
    remind: tuple[float, ...] = (6, 1)
    """The hours before a deadline at which the players are reminded."""


class Nudge(NamedTuple):
    """A public reminder of a deadline."""

    deadline: datetime
    has_passed: bool
    players: list[str]
    """Those whom everybody knows to owe an action."""


def schedule_of(saved: SavedGame) -> Schedule:
    schedule = Schedule(**saved.recall(_SCHEDULE, {}))
    return schedule._replace(remind=tuple(schedule.remind))


def set_schedule(saved: SavedGame, schedule: Schedule) -> None:
    for hours in (*schedule.remind, schedule.hours):
        if hours is not None and not 0 < hours <= MOST_HOURS:
            raise InputError(f"{hours:g} hours: give more than 0, and {MOST_HOURS:,} at most.")
    saved.remember(_SCHEDULE, schedule._asdict())


def deadline_of(saved: SavedGame) -> datetime | None:
    """The ruleset's deadline, or else the schedule's. It depends on nothing secret."""
    game = saved.game
    if game.outcome:
        return None
    if deadline := game.ruleset.deadline(game.state):
        return deadline
    schedule = schedule_of(saved)
    hours = schedule.hours or (USUAL_HOURS if schedule.advance else None)
    began = _wait_began(saved) if hours else None
    return began.astimezone(UTC) + timedelta(hours=hours) if began and hours else None


def _wait_began(saved: SavedGame) -> datetime | None:
    """Players who act together have from the start of the round. One who is up has from then."""
    game = saved.game
    if not game.ruleset.rounds or len(game.seems_waiting_on()) <= 1:
        return saved.chronicle(most_steps=1).time
    return _round_began(saved)


def _round_began(saved: SavedGame) -> datetime | None:
    if opened := saved.game.table.record.round_opened:
        return opened
    steps = saved.chronicle().steps  # It is the first round.
    return time_from_text(steps[0].time) if steps else None


def due_from(saved: SavedGame, now: datetime) -> list[str]:
    """The players whom everybody knows to owe an action, but for those who are away."""
    game = saved.game
    away = game.named(list(game.ruleset.away(game.state, now)))
    return [name for name in game.seems_waiting_on() if name != GM and name not in away]


def advance_if_due(saved: SavedGame, now: datetime) -> Done | None:
    """Advances, if the GM has asked for that and the deadline has come.

    Each deadline is acted on once. So a GM who undoes the advance is left in charge of that round,
    and so is one whose ruleset refuses it.
    """
    with saved.transaction():
        deadline = deadline_of(saved)
        if not deadline or now < deadline or not _will_advance(saved, deadline):
            return None
        saved.remember(_ADVANCED, [*saved.recall(_ADVANCED, [])[-9:], deadline.timestamp()])
        try:
            return saved.act(GM, "advance", at=now)
        except Refused:
            return None


def _will_advance(saved: SavedGame, deadline: datetime) -> bool:
    return schedule_of(saved).advance and deadline.timestamp() not in saved.recall(_ADVANCED, [])


def take_nudge(saved: SavedGame, now: datetime, front_end: str) -> Nudge | None:
    """The reminder that has come due, once for each front end. Call it after `advance_if_due`."""
    with saved.transaction():
        deadline = deadline_of(saved)
        passed = [time for time in _reminder_times(saved, deadline) if time <= now]
        if not deadline or not passed:
            return None
        key, latest = f"{_NUDGED}.{front_end}", [deadline.timestamp(), max(passed).timestamp()]
        if saved.recall(key) == latest:
            return None
        saved.remember(key, latest)
        return Nudge(deadline, now >= deadline, due_from(saved, now))


def next_check(saved: SavedGame, now: datetime) -> datetime | None:
    """When something next falls due, unless the game changes first."""
    deadline = deadline_of(saved)
    if deadline and deadline <= now and _will_advance(saved, deadline):
        return now
    return min((time for time in _reminder_times(saved, deadline) if time > now), default=None)


def _reminder_times(saved: SavedGame, deadline: datetime | None) -> list[datetime]:
    """They end with the deadline itself. One from before the round began is left out."""
    if deadline is None:
        return []
    opened = _round_began(saved) if saved.game.ruleset.rounds else None
    times = (deadline - timedelta(hours=hours) for hours in schedule_of(saved).remind)
    return [*(time for time in times if not opened or time > opened), deadline]
