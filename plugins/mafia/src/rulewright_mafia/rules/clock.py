"""Deadlines (Handbook 3.1), and what is too late."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from rulewright import EVERYONE, Action, Refused, Seat, Table

from ..abilities import ByDay
from ..actions import Abstain, Extend, Unvote, Vote
from ..events import Notice
from ..state import DAY, NIGHT, POST_TRIAL, State

LONGEST_PHASE = timedelta(hours=100_000)
_SPAN = re.compile(r"([-+]) ?(\d{1,6}) ?([a-z]*)")
_UNITS = {
    **dict.fromkeys(("m", "min", "minute", "minutes"), timedelta(minutes=1)),
    **dict.fromkeys(("", "h", "hour", "hours"), timedelta(hours=1)),
    **dict.fromkeys(("d", "day", "days"), timedelta(days=1)),
}


def day_deadline(state: State) -> datetime:
    hours = state.limits.day_hours + (state.limits.extension_hours if state.extended else 0)
    return state.due or state.dawn.astimezone(UTC) + timedelta(hours=hours)


def deadline(state: State) -> datetime | None:
    """That of the day or the night under way. The book gives the night none."""
    if state.phase == DAY:
        return day_deadline(state)
    if state.phase != NIGHT:
        return None
    if state.due is None and state.dusk and state.limits.night_hours:
        return state.dusk.astimezone(UTC) + timedelta(hours=state.limits.night_hours)
    return state.due


def time_to_advance(state: State) -> datetime | None:
    """A decided day is left a twilight. It is as long for all, so that it betrays no role."""
    if state.phase != POST_TRIAL:
        return deadline(state)
    decided = max(state.decided_at or state.clock, state.dawn)
    return decided.astimezone(UTC) + timedelta(hours=state.limits.twilight_hours)


def in_words(time: datetime, zone: str) -> str:
    return f"{time.astimezone(ZoneInfo(zone)):%a %d %b %Y, %H:%M %Z}"


def extend_day(state: State, table: Table) -> None:
    state.extended = True
    if state.due:
        state.due += timedelta(hours=state.limits.extension_hours)
    until = in_words(day_deadline(state), state.limits.timezone)
    table.tell(Notice(f"The day is extended until {until}."), to=EVERYONE)


def new_deadline(state: State, when: str) -> datetime:
    """The time that the GM's words mean, or a refusal."""
    if state.phase == POST_TRIAL:
        raise Refused("The day is decided, so it has no deadline to move.")
    began = state.dusk if state.phase == NIGHT and state.dusk else state.dawn
    time = _moved(state, when) or _written_time(when, state.limits.timezone)
    if not began < time <= began + LONGEST_PHASE:
        start = in_words(began, state.limits.timezone)
        raise Refused(f"The {state.phase} began on {start}. Choose a deadline soon after that.")
    return time.astimezone(UTC)


def _moved(state: State, when: str) -> datetime | None:
    span = _SPAN.fullmatch(when.lower())
    if not span or span[3] not in _UNITS:
        return None
    if (due := deadline(state)) is None:
        raise Refused("This night has no deadline yet. Give a time, such as 2027-01-06T18:00.")
    size = min(int(span[2]) * _UNITS[span[3]], 2 * LONGEST_PHASE)
    return due + size if span[1] == "+" else due - size


def _written_time(when: str, zone: str) -> datetime:
    try:
        time = datetime.fromisoformat(when)
    except ValueError:
        advice = "Write a time such as 2027-01-06T18:00, or a change such as +12h or +2d."
        raise Refused(f'"{when}" is not a deadline. {advice}') from None
    return time if time.tzinfo else time.replace(tzinfo=ZoneInfo(zone))


def move_deadline(state: State, when: str, table: Table) -> None:
    """A vote that the new deadline covers is no longer late."""
    state.due = due = new_deadline(state, when)
    state.late = [seat for seat in state.late if _cast_after(state, seat, due)]
    words = in_words(due, state.limits.timezone)
    table.tell(Notice(f"The deadline of {state.phase} {state.day} is now {words}."), to=EVERYONE)


def _cast_after(state: State, voter: Seat, time: datetime) -> bool:
    return voter not in state.ballots or state.ballots[voter].time > time


def check_in_time(state: State, action: Action, table: Table) -> None:
    """The night's actions are the secret ones. Nothing here depends on who has which role."""
    if state.phase == DAY and action.secret:
        _check_not_for_last_night(state, table.now)
    elif state.limits.hard_deadlines and (due := deadline(state)) and table.now > due:
        by_day = isinstance(action, Vote | Unvote | Abstain | Extend | ByDay)
        belongs_to_this_phase = by_day if state.phase == DAY else action.secret
        if belongs_to_this_phase:
            words = in_words(due, state.limits.timezone)
            raise Refused(f"That is too late. The deadline was {words}.", public=by_day)


def _check_not_for_last_night(state: State, now: datetime) -> None:
    """An order that has missed its night must not be held, and then strike a night later."""
    length = min(day_deadline(state) - state.dawn, timedelta(hours=state.limits.day_hours))
    had_a_night = state.day > 1 or state.dusk is not None
    if had_a_night and now < state.dawn + length / 2:
        raise Refused(f"Night {state.day - 1} is over. Send that when night falls again.")
