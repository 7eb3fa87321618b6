"""The GM's `advance`: from day to night, and from night to day."""

from rulewright import EVERYONE, GM, Message, Seat, Table

from ..events import Notice, Phase
from ..state import DAY, NIGHT, POST_TRIAL, State
from .clock import day_deadline, deadline, in_words
from .count import keep_final_count, majority, todays_final_count
from .day import count_again, decide_at_deadline
from .deaths import die, end, end_if_won
from .night import resolve_night
from .orders import ability_moves
from .sides import stalled


def begin_day(state: State, table: Table) -> None:
    state.phase, state.dawn, state.due, state.counts = DAY, table.now, None, []
    until = in_words(day_deadline(state), state.limits.timezone)
    if state.limits.majority:
        rule = f"With {len(state.living)} alive it takes {majority(state)} votes, by {until}"
    else:
        rule = f"The votes of the {len(state.living)} alive are counted on {until}"
    table.tell(Phase(f"Day {state.day} begins. {rule}."), to=EVERYONE)
    table.turn(DAY, state.day)


def begin_night(state: State, table: Table) -> None:
    state.phase, state.dusk, state.due = NIGHT, table.now, None
    words = f"Night {state.day} begins."
    if due := deadline(state):
        words += f" Send your actions by {in_words(due, state.limits.timezone)}."
    table.tell(Phase(words), to=EVERYONE)
    table.turn(NIGHT, state.day)


def owed_a_last_word(state: State) -> Seat | None:
    """The condemned, if they have a kill to make and have not passed it up."""
    seat = state.condemned
    if state.phase != POST_TRIAL or seat is None or seat in state.done:
        return None
    return seat if state.players[seat].alive and ability_moves(state, seat) else None


def end_day(state: State, table: Table) -> None:
    """With no verdict, nobody is executed (Handbook 3.1). A vote in doubt counts as it stands."""
    if state.doubted:
        state.doubted = []
        count_again(state, table)
    if state.phase == DAY:
        decide_at_deadline(state, table)
        if seat := owed_a_last_word(state):
            table.tell(Notice(f"{seat} may still act. Advance again to execute them."), to=GM)
            return
    if not todays_final_count(state):
        keep_final_count(state)
    condemned, state.condemned, state.decided_by = state.condemned, None, ""
    state.votes, state.ballots, state.late, state.done = {}, {}, [], []
    state.extenders, state.extended = [], False
    executed = [condemned] if condemned and state.players[condemned].alive else []
    if executed:
        die(state, executed, "executed", table)
    else:
        table.tell(Message("Nobody is executed."), to=EVERYONE)
    table.end_turn(DAY, state.day)
    if not (executed and end_if_won(state, table)):
        begin_night(state, table)


def end_night(state: State, table: Table) -> None:
    resolve_night(state, table)
    table.end_turn(NIGHT, state.day)
    if end_if_won(state, table):
        return
    if stalled(state):
        end(state, [], table)
    else:
        state.day += 1
        begin_day(state, table)
