"""Taking a changed setup into a running game."""

from rulewright import Table
from rulewright.toolkit.revising import player_rows, take_changes

from ..rules.inventory import owned, part_with, take_up
from ..setup import recruits
from ..setup.faults import Setup
from ..sheets import Character
from ..state import State
from .edits import follow_edit


def revise(state: State, old: Setup, new: Setup, table: Table) -> None:
    """New tables and options hold from now on. A sheet takes the cells that were changed."""
    old_catalogue, state.catalogue, state.rules = state.catalogue, new.catalogue(), new.options
    for seat, old_row, row in player_rows(old, new, table, joining=True):
        fresh = recruits.character(row, seat, state.catalogue, state.rules)
        if old_row:
            was = recruits.character(old_row, seat, old_catalogue, old.options)
            _change_sheet(state.players[seat], was, fresh)
        elif seat not in state.players:
            state.players[seat] = fresh
            if state.battle:
                state.battle.queue.append(seat)
    follow_edit(state)


def _change_sheet(player: Character, was: Character, fresh: Character) -> None:
    """Gear is changed piece by piece, since it may have moved between hand and pack."""
    old, new = ([*sheet.worn, *sheet.pack.gear] for sheet in (was, fresh))
    for piece in old:
        if piece in new:
            new.remove(piece)
        elif owned(player, piece.name):
            part_with(player, piece.name)
    for piece in new:
        player.pack.add(piece)
        if piece in fresh.worn:
            take_up(player, piece.name)
    take_changes(player.pack, was.pack, fresh.pack, skip=["gear"])
    take_changes(player, was, fresh, skip=["weapon", "armor", "pack", "place"])
    player.skills = {name: rank for name, rank in player.skills.items() if rank}
    player.specialisations = {kind: rank for kind, rank in player.specialisations.items() if rank}
