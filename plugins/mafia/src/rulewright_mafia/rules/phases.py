"""The GM's `advance`: from day to night, and from night to day."""

from rulewright import EVERYONE, Message, Table

from ..events import Phase
from ..state import DAY, NIGHT, Death, State
from .day import count_again, deadline, in_words, majority
from .deaths import die, end, end_if_won
from .night import resolve_night
from .sides import stalled


def begin_day(state: State, table: Table) -> None:
    state.phase, state.dawn, state.counts = DAY, table.now, []
    until = in_words(deadline(state), state.limits.timezone)
    needed = f"With {len(state.living)} alive it takes {majority(state)} votes"
    table.tell(Phase(f"Day {state.day} begins. {needed}, by {until}."), to=EVERYONE)
    table.turn(DAY, state.day)


def end_day(state: State, table: Table) -> None:
    """With no majority, nobody is executed (Handbook 3.1)."""
    if state.doubted:
        state.doubted = []
        count_again(state, table)
    condemned, state.condemned = state.condemned, None
    state.votes, state.late, state.done, state.extenders, state.extended = {}, [], [], [], False
    executed = condemned in state.living
    if condemned and executed:
        die(state, condemned, Death("executed", state.day, table.now), table)
    else:
        table.tell(Message("Nobody is executed."), to=EVERYONE)
    table.end_turn(DAY, state.day)
    if not (executed and end_if_won(state, table)):
        state.phase = NIGHT
        table.tell(Phase(f"Night {state.day} begins."), to=EVERYONE)
        table.turn(NIGHT, state.day)


def end_night(state: State, table: Table) -> None:
    resolve_night(state, table)
    state.orders, state.done = [], []
    table.end_turn(NIGHT, state.day)
    if end_if_won(state, table):
        return
    if stalled(state):
        end(state, [], table)
    else:
        state.day += 1
        begin_day(state, table)
