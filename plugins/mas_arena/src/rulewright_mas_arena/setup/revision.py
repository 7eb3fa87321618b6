"""Taking a changed setup into a running game."""

from collections.abc import Mapping, Sequence

from rulewright import Message, Refused, Seat, Table

from ..combat.publicity import whole_sheet
from ..combat.revision import revise_sheet, seated_rows
from ..combat.rows import skills_by_owner
from ..rules.areas import frequency
from ..state import State
from .arena import AreaRow, PlayerRow, Setup
from .party import Character


def revise_arena(state: State, old: Setup, new: Setup, table: Table) -> None:
    check_areas(old.areas, new.areas)
    if old.options.penalties != new.options.penalties:
        state.options.penalties = new.options.penalties
    before, after = (_characters(setup, table) for setup in (old, new))
    revise_players(state, before, after, table)
    for seat, (row, _) in after.items():
        was = before[seat].row
        assert isinstance(row, PlayerRow) and isinstance(was, PlayerRow)
        if row.colour and row.colour != was.colour:
            state.players[seat].colour = frequency(row.colour)
        if row.area and row.area != was.area:
            state.players[seat].area = row.area


def revise_players(
    state: State, before: Mapping[Seat, Character], after: Mapping[Seat, Character], table: Table
) -> None:
    for seat, player in after.items():
        if revise_sheet(state.players[seat], before[seat].sheet(seat), player.sheet(seat)):
            table.tell(Message(whole_sheet(state.players[seat])), to=seat)


def check_areas(old: Sequence[AreaRow], new: Sequence[AreaRow]) -> None:
    if {area.name for area in old} != {area.name for area in new}:
        raise Refused(
            "The areas of a running game cannot change in the setup. Use: edit GAME areas"
        )


def _characters(setup: Setup, table: Table) -> dict[Seat, Character]:
    kits = skills_by_owner(setup.players, setup.skills)
    return seated_rows(((r.name, Character(r, kits[r.name])) for r in setup.players), table)
