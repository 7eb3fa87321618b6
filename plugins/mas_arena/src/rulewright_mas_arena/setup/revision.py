"""Taking a changed setup into a running game."""

from collections.abc import Sequence
from typing import Protocol

from rulewright import Message, Refused, Table
from rulewright.toolkit.effects import StatusRow, statuses_in
from rulewright.toolkit.revising import player_rows

from ..combat.revision import revise_sheet
from ..combat.rows import SkillRow, skills_by_owner
from ..combat.wording import whole_sheet
from ..rules.areas import frequency
from ..state import State
from .arena import AreaRow, Options, Setup
from .creatures import CreatureRow, creatures_of


def revise_arena(state: State, old: Setup, new: Setup, table: Table) -> None:
    revise_rules(state, old, new)
    old_kits, new_kits = (skills_by_owner(setup.players, setup.skills) for setup in (old, new))
    for seat, was, row in player_rows(old, new, table):
        player = state.players[seat]
        sheets = was.sheet(seat, old_kits[was.name]), row.sheet(seat, new_kits[row.name])
        if revise_sheet(player, *sheets):
            table.tell(Message(whole_sheet(player)), to=seat)
        if row.colour and row.colour != was.colour:
            player.colour = frequency(row.colour)
        if row.area and row.area != was.area:
            player.area = row.area


class HasRules(Protocol):
    """The tables that the Arena's setup and a raid's have alike."""

    @property
    def options(self) -> Options: ...
    @property
    def areas(self) -> Sequence[AreaRow]: ...
    @property
    def skills(self) -> Sequence[SkillRow]: ...
    @property
    def statuses(self) -> Sequence[StatusRow]: ...
    @property
    def creatures(self) -> Sequence[CreatureRow]: ...


def revise_rules(state: State, old: HasRules, new: HasRules) -> None:
    """A changed status holds at once. A changed creature is for the next that is summoned."""
    if {area.name for area in old.areas} != {area.name for area in new.areas}:
        raise Refused(
            "The areas of a running game cannot change in the setup. Use: edit GAME areas"
        )
    for name in ("penalties", "longest_guard"):
        if getattr(old.options, name) != getattr(new.options, name):
            setattr(state.options, name, getattr(new.options, name))
    state.statuses = statuses_in(new.statuses)
    state.creatures = creatures_of(new.creatures, new.skills)
