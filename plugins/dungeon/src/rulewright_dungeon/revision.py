"""Taking a changed setup into a running game.

The floor that the party is on keeps what it had, and a fight keeps its enemies as they are.
"""

from rulewright import Message, Refused, Table
from rulewright.toolkit.effects import statuses_in
from rulewright.toolkit.revising import player_rows
from rulewright_mas_arena import revise_sheet, whole_sheet

from .notation.stats import read_stats
from .rules.companions import lend_skills, take_back_skills
from .setup.tables import Setup
from .state import Camp, Limits, State


def revise(state: State, old: Setup, new: Setup, table: Table) -> None:
    if (floors := new.map()) != old.map():
        if gone := [floor for floor in state.path if floor not in floors]:
            raise Refused(f"The party has reached {gone[0]}, so that floor must stay.")
        state.floors = floors
        state.abandoned = [floor for floor in state.abandoned if floor in floors]
    if old.scenes() != new.scenes():
        state.events = new.scenes()
    if old.bestiary() != new.bestiary():
        state.bestiary = new.bestiary()
    state.statuses = statuses_in(new.statuses)
    if old.options != new.options:
        state.options = Limits(new.options.retries, new.options.written_for)
    for holder in state.now_and_at_camp:
        _revise_companions(holder, old, new)
    _revise_players(state, old, new, table)
    state.heeded = None


def _revise_players(state: State, old: Setup, new: Setup, table: Table) -> None:
    for seat, was, row in player_rows(old, new, table):
        if row.companion != was.companion:
            raise Refused(f"{seat} keeps the companion that they began with.")
        sheets = old.sheet_for(seat, was), new.sheet_for(seat, row)
        for holder in state.now_and_at_camp:
            revise_sheet(holder.players[seat], *sheets)
            if row.stats and row.stats != was.stats:
                holder.players[seat].stats = read_stats(row.stats)
        if sheets[0] != sheets[1]:
            table.tell(Message(whole_sheet(state.players[seat])), to=seat)


def _revise_companions(holder: State | Camp, old: Setup, new: Setup) -> None:
    old_rows, new_rows = ({row.name: row for row in setup.companions} for setup in (old, new))
    for name, companion in holder.companions.items():
        if name not in new_rows:
            raise Refused(f"{name} is with the party, so that companion must stay.")
        was, row, owner = old_rows[name], new_rows[name], holder.players[companion.owner]
        sheets = was.sheet(name, old.kits()[name]), row.sheet(name, new.kits()[name])
        if sheets[0] != sheets[1]:
            take_back_skills(companion, owner)
            revise_sheet(companion, *sheets)
            if not companion.lost:
                lend_skills(companion, owner)
        if row.ability != was.ability:
            companion.ability = row.ability
