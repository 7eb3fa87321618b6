"""Being present: pings, V/LA, penalties, edits and the dead's one Bah (Handbook 3.1)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from rulewright import EVERYONE, GM, Action, Message, Seat, Table, Visit

from ..actions import Seen
from ..events import Noted
from ..state import DAY, Player, State
from .day import die_at_once

HOURS_TO_ANSWER_A_PING = 24
POSTS_WHEN_DEAD = 1


@dataclass(slots=True)
class Duties:
    """What the GM has to follow up, as of the latest time that the game has heard of."""

    as_of: datetime
    ping: list[Seat]
    penalty: list[Seat]
    edited: dict[Seat, list[datetime]]
    dead_posting: dict[Seat, int]
    """How many posts each has made after their Bah."""
    ping_hours: int
    penalty_hours: int


def duties(state: State) -> Duties:
    silent = {seat: _hours_silent(state, state.players[seat]) for seat in state.living}
    conduct = {seat: player.conduct for seat, player in state.players.items()}
    ping_hours = state.limits.prod_hours
    penalty_hours = ping_hours + HOURS_TO_ANSWER_A_PING
    return Duties(
        state.clock,
        ping=[seat for seat, hours in silent.items() if ping_hours <= hours < penalty_hours],
        penalty=[seat for seat, hours in silent.items() if hours >= penalty_hours],
        edited={seat: list(own.edits) for seat, own in conduct.items() if own.edits},
        dead_posting={
            seat: own.posts_when_dead - POSTS_WHEN_DEAD
            for seat, own in conduct.items()
            if own.posts_when_dead > POSTS_WHEN_DEAD
        },
        ping_hours=ping_hours,
        penalty_hours=penalty_hours,
    )


def _hours_silent(state: State, player: Player) -> float:
    """Silence counts by day only, from the dawn, the last post, penalty or arrival."""
    if state.phase != DAY or player.conduct.away_since:
        return 0
    own = player.conduct
    since = max(filter(None, (state.dawn, own.present_since, own.last_post, own.last_penalty)))
    return (state.clock - since) / timedelta(hours=1)


def news_in(state: State, visits: Sequence[Visit]) -> Iterator[tuple[Action, datetime]]:
    """The few notes that a thread adds: each latest post, each edit, and each post by the dead."""
    latest: dict[Seat, datetime] = {}
    edits = {(seat, time) for seat, p in state.players.items() for time in p.conduct.edits}
    for seat, time, edited in visits:
        player = state.players.get(seat)
        if player and edited and (seat, time) not in edits:
            edits.add((seat, time))
            yield Seen(player=seat, edited=True), time
        known = player.conduct.last_post if player else state.clock
        if known and time <= known:
            continue
        if player and _was_dead(player, time):
            # The same minute in an export with seconds is the same post.
            if not known or time.replace(second=0, microsecond=0) != known:
                yield Seen(player=seat), time
        elif seat not in latest or time > latest[seat]:
            latest[seat] = time
    yield from ((Seen(player=seat), time) for seat, time in latest.items())


def _was_dead(player: Player, time: datetime) -> bool:
    return not player.alive and (player.death is None or time > player.death.time)


def note_post(state: State, seat: Seat, time: datetime) -> None:
    if seat != GM:
        player = state.players[seat]
        player.conduct.last_post = max(time, player.conduct.last_post or time)
        if _was_dead(player, time):
            player.conduct.posts_when_dead += 1


def note_edit(state: State, seat: Seat, time: datetime) -> None:
    if seat != GM:
        state.players[seat].conduct.edits.append(time)


def on_vla(state: State) -> list[Seat]:
    return [seat for seat, p in state.players.items() if p.conduct.away_since and p.alive]


def set_away(state: State, seat: Seat, away: bool, table: Table) -> None:
    state.players[seat].conduct.away_since = table.now if away else None
    table.tell(Noted(f"{seat} is {'on V/LA' if away else 'back'}."), to=EVERYONE)


def seat_newcomer(state: State, seat: Seat, table: Table) -> None:
    """A substitute is not away, and has not been silent."""
    conduct = state.players[seat].conduct
    conduct.away_since = None
    conduct.present_since = table.now


def penalise(state: State, seat: Seat, table: Table) -> None:
    conduct, most = state.players[seat].conduct, state.limits.penalties
    conduct.penalties += 1
    conduct.last_penalty = state.clock
    table.tell(Message(f"{seat} gets a penalty: {conduct.penalties} of {most}."), to=EVERYONE)
    if conduct.penalties >= most and state.players[seat].alive:
        die_at_once(state, [seat], "removed", table)


def pardon(state: State, seat: Seat, table: Table) -> None:
    state.players[seat].conduct.penalties -= 1
    table.tell(Message(f"{seat} has a penalty lifted."), to=EVERYONE)
