"""Taking a changed setup into a running game."""

from rulewright import Seat, Table

from ..rules.inventory import owned, part_with, take_up
from ..setup import recruits
from ..setup.faults import Setup
from ..sheets import Character
from ..state import State
from ..vocabulary import ATTRIBUTES
from .edits import follow_edit


def revise(state: State, old: Setup, new: Setup, table: Table) -> None:
    """New tables and options hold from now on. A sheet takes the cells that were changed."""
    before = {table.roster.players.same(row.name): row for row in old.players}
    old_catalogue, state.catalogue, state.rules = state.catalogue, new.catalogue(), new.options
    for row in new.players:
        seat = table.roster.players.same(row.name) or table.seat(row.name)
        fresh = recruits.character(row, seat, state.catalogue, state.rules)
        player = state.players.setdefault(Seat(seat), fresh)
        if player is fresh:
            if state.battle:
                state.battle.queue.append(Seat(seat))
        elif seat in before:
            was = recruits.character(before[seat], seat, old_catalogue, old.options)
            _take_changes(player, was, fresh)
    follow_edit(state)


def _take_changes(player: Character, was: Character, fresh: Character) -> None:
    """Numbers move by the difference, so that what was earned in play is kept."""
    for attribute in ATTRIBUTES:
        change = fresh.attributes[attribute] - was.attributes[attribute]
        player.attributes[attribute] = max(0, player.attributes[attribute] + change)
    for name in recruits.METERS:
        setattr(
            player, name, max(0, getattr(player, name) + getattr(fresh, name) - getattr(was, name))
        )
    for name in ("race", "height", "row", "base_health", "base_energy", "resistances", "training"):
        if getattr(fresh, name) != getattr(was, name):
            setattr(player, name, getattr(fresh, name))
    _change_ranks(player.skills, was.skills, fresh.skills)
    _change_ranks(player.specialisations, was.specialisations, fresh.specialisations)
    _change_gear(player, was, fresh)
    if player.health:
        player.health = max(1, player.health + fresh.health - was.health)
    player.energy = max(0, player.energy + fresh.energy - was.energy)
    player.cap_meters()


def _change_ranks(ranks: dict[str, int], was: dict[str, int], fresh: dict[str, int]) -> None:
    for name in was | fresh:
        rank = ranks.pop(name, 0) + fresh.get(name, 0) - was.get(name, 0)
        if rank > 0:
            ranks[name] = rank


def _change_gear(player: Character, was: Character, fresh: Character) -> None:
    """What the row no longer lists is taken away, and what it newly lists is given."""
    old, new = ([*sheet.worn, *sheet.pack.gear] for sheet in (was, fresh))
    for piece in list(old):
        if piece in new:
            new.remove(piece)
        elif owned(player, piece.name):
            part_with(player, piece.name)
    for piece in new:
        player.pack.add(piece)
        if piece in fresh.worn:
            take_up(player, piece.name)
    for name in dict.fromkeys([*was.pack.items, *fresh.pack.items]):
        change = fresh.pack.count(name) - was.pack.count(name)
        player.pack.add(name, max(0, player.pack.items.pop(name, 0) + change))
