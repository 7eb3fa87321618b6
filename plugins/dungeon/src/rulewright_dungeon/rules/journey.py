"""From floor to floor: a floor's events, then its fight, its checkpoint, and the way on."""

from collections import Counter

from rulewright import EVERYONE, Heading, Message, Table, listed

from ..events import Tally
from ..state import FLOOR, FORK, ROUND, State
from .arena_logic import begin_fight, fight_on
from .checkpoint import fall_back, make_camp, reach_checkpoint, revivable
from .companions import take_stock
from .dice_logic import close_event, open_event
from .order import lowest_first


def carry_on(state: State, table: Table) -> None:
    """Follows up whatever has just changed, until somebody has to act."""
    while state.phase not in ("won", "lost"):
        take_stock(state, table)
        if not state.party:
            _end_open_turns(state, table)
            if fall_back(state, table):
                _go_on(state, table)
        elif state.falling or not _STEPS[state.phase](state, table):
            return


def count_votes(state: State, table: Table) -> None:
    """The most votes win. Of exits that tie, the one voted for by the lowest saved value."""
    votes = [state.votes[seat] for seat in lowest_first(state.party) if seat in state.votes]
    (chosen, most), *others = counts = Counter(votes).most_common()
    tally = listed([f"{count} for {floor}" for floor, count in counts])
    is_tie = any(count == most for _, count in others)
    tie = " The lowest saved value breaks the tie." if is_tie else ""
    table.tell(Tally(f"The vote: {tally}.{tie}"), to=EVERYONE)
    table.end_turn(FORK, len(state.path))
    state.votes = {}
    _go_to(state, chosen, table)


def _set_out(state: State, table: Table) -> bool:
    ready = all(hero.stats for hero in state.players.values())
    if ready:
        _enter(state, table)
    return ready


def _events(state: State, table: Table) -> bool:
    if trial := state.trial:
        trial.waiting = [seat for seat in trial.waiting if not state.players[seat].blacked_out]
        if trial.waiting:
            return False
        close_event(state, trial, table)
    elif state.ahead:
        open_event(state, state.ahead.pop(0), table)
    else:
        state.phase = "fight"
    return True


def _fight(state: State, table: Table) -> bool:
    if state.fight:
        return fight_on(state, state.fight, table)
    if state.lurking:
        begin_fight(state, table)
    elif state.floors[state.floor].checkpoint and state.exits:
        state.phase = "checkpoint"
        reach_checkpoint(state, table)
    else:
        _leave(state, table)
    return True


def _checkpoint(state: State, table: Table) -> bool:
    standing = {hero.id for hero in state.party}
    state.reviving = [s for s in state.reviving if s in standing and revivable(state, s)]
    if state.reviving:
        return False
    make_camp(state, table)
    _leave(state, table)
    return True


def _fork(state: State, table: Table) -> bool:
    valid = ((h.id, state.votes.get(h.id)) for h in state.party)
    state.votes = {seat: vote for seat, vote in valid if vote and vote in state.exits}
    return False


_STEPS = {
    "stats": _set_out,
    "event": _events,
    "fight": _fight,
    "checkpoint": _checkpoint,
    "fork": _fork,
}
"""Each does the next thing that nobody has to choose, and returns whether there was one."""


def _end_open_turns(state: State, table: Table) -> None:
    if state.fight:
        table.end_turn(ROUND, state.fight.round)
    if state.phase != "stats":
        table.end_turn(FORK if state.phase == "fork" else FLOOR, len(state.path))


def _leave(state: State, table: Table) -> None:
    table.end_turn(FLOOR, len(state.path))
    _go_on(state, table)


def _go_on(state: State, table: Table) -> None:
    if not state.exits:
        state.phase = "won"
        table.tell(Message("The last floor is cleared!"), to=EVERYONE)
    elif len(state.exits) == 1:
        _go_to(state, state.exits[0], table)
    else:
        state.phase = "fork"
        table.tell(Message(f"The way forks: {listed(state.exits, 'or')}."), to=EVERYONE)
        table.turn(FORK, len(state.path))


def _go_to(state: State, floor: str, table: Table) -> None:
    state.path.append(floor)
    _enter(state, table)


def _enter(state: State, table: Table) -> None:
    floor = state.floors[state.floor]
    state.phase, state.ahead, state.lurking = "event", list(floor.events), list(floor.enemies)
    table.tell(Heading(f"Floor {len(state.path)}: {state.floor}"), to=EVERYONE)
    if floor.text:
        table.tell(Message(floor.text), to=EVERYONE)
    table.turn(FLOOR, len(state.path))
