"""Taking a changed setup into a running game."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from rulewright import Message, Refused, Seat, Table
from rulewright.toolkit.effects import StatusRow

from ..combat.revision import revise_sheet, seated_rows
from ..combat.rows import SkillRow, skills_by_owner
from ..combat.wording import whole_sheet
from ..rules.areas import frequency
from ..state import State
from .arena import AreaRow, Options, PlayerRow, Setup
from .creatures import CreatureRow, creatures_of, statuses_of
from .party import Character


def revise_arena(state: State, old: Setup, new: Setup, table: Table) -> None:
    check_areas(old.areas, new.areas)
    revise_rules(state, old, new)
    before, after = (_characters(setup, table) for setup in (old, new))
    revise_players(state, before, after, table)
    for seat, (row, _) in after.items():
        was = before[seat].row
        assert isinstance(row, PlayerRow) and isinstance(was, PlayerRow)
        if row.colour and row.colour != was.colour:
            state.players[seat].colour = frequency(row.colour)
        if row.area and row.area != was.area:
            state.players[seat].area = row.area


class HasRules(Protocol):
    """The tables that the Arena's setup and a raid's have alike."""

    @property
    def options(self) -> Options: ...
    @property
    def skills(self) -> Sequence[SkillRow]: ...
    @property
    def statuses(self) -> Sequence[StatusRow]: ...
    @property
    def creatures(self) -> Sequence[CreatureRow]: ...


def revise_rules(state: State, old: HasRules, new: HasRules) -> None:
    """A changed status holds at once. A changed creature is for the next that is summoned."""
    for name in ("penalties", "longest_guard"):
        if getattr(old.options, name) != getattr(new.options, name):
            setattr(state.options, name, getattr(new.options, name))
    state.statuses = statuses_of(new.statuses)
    state.creatures = creatures_of(new.creatures, new.skills)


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
