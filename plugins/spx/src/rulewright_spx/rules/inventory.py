"""Equipping, picking up and putting down."""

from dataclasses import replace
from typing import TypeVar

from rulewright import Refused, Table

from ..actions import Drop, Equip, Loot
from ..events import say
from ..gear import Armor, Thing, Weapon
from ..setup.recruits import check_armor
from ..setup.weight import check_weight, travels_light
from ..sheets import Character, Fighter
from ..state import State

_F = TypeVar("_F", bound=Fighter)


def trial(fighter: _F) -> _F:
    """A copy on which a change of gear can be tried."""
    return replace(fighter, pack=fighter.pack.copy())


def owned(fighter: Fighter, name: str) -> int:
    return fighter.pack.count(name) + sum(piece.name == name for piece in fighter.worn)


def check_owned(fighter: Fighter, name: str, count: int = 1) -> None:
    if fighter.pack.count(name) < count and (has := owned(fighter, name)) < count:
        amount = f"{has} {name}, not {count}" if has else f"no {name}"
        raise Refused(f"{fighter.name} has {amount}.", public=True)


def take_up(fighter: Fighter, name: str) -> None:
    """Swaps a piece in the pack with the one in use."""
    piece = fighter.pack.remove(name)
    old = fighter.weapon if isinstance(piece, Weapon) else fighter.armor
    if isinstance(piece, Weapon):
        fighter.weapon = piece
    elif isinstance(piece, Armor):
        fighter.armor = piece
    if old:
        fighter.pack.add(old)
    fighter.cap_meters()


def part_with(fighter: Fighter, name: str) -> Thing:
    """A spare goes before the one in use."""
    if fighter.pack.count(name):
        return fighter.pack.remove(name)
    piece = next(piece for piece in fighter.worn if piece.name == name)
    if piece is fighter.weapon:
        fighter.weapon = None
    else:
        fighter.armor = None
    fighter.cap_meters()
    return piece


def check_parting(state: State, fighter: Fighter, name: str, count: int = 1) -> None:
    """Without a container, or an armor that adds strength, the rest may be too much."""
    check_owned(fighter, name, count)
    if not travels_light(fighter, state.catalogue):
        after = trial(fighter)
        for _ in range(count):
            part_with(after, name)
        check_weight(after, state.catalogue)


def check_equip(state: State, fighter: Fighter, name: str) -> None:
    piece = fighter.pack.find(name)
    if isinstance(piece, str):
        check_owned(fighter, name)
        why = "is not a weapon or an armor" if name in fighter.pack.items else "is already in use"
        raise Refused(f"{name} {why}.", public=True)
    if isinstance(piece, Armor):
        if state.battle:
            raise Refused("Armor is changed between fights.", public=True)
        check_armor(fighter, state.catalogue, piece)
    if not travels_light(fighter, state.catalogue):
        after = trial(fighter)
        take_up(after, name)
        check_weight(after, state.catalogue)


def equip(state: State, player: Character, action: Equip, table: Table) -> None:
    take_up(player, action.gear)
    say(table, f"{player.name} equips {action.gear}.")


def check_loot(state: State, player: Character, action: Loot) -> None:
    if not state.loot.count(action.thing):
        raise Refused(f"There is no {action.thing} in the loot.", public=True)
    if not travels_light(player, state.catalogue, thing := state.loot.find(action.thing)):
        after = trial(player)
        after.pack.add(thing)
        check_weight(after, state.catalogue)


def loot(state: State, player: Character, action: Loot, table: Table) -> None:
    player.pack.add(state.loot.remove(action.thing))
    say(table, f"{player.name} picks up {action.thing}.")


def drop(state: State, player: Character, action: Drop, table: Table) -> None:
    state.loot.add(part_with(player, action.thing))
    say(table, f"{player.name} puts {action.thing} down with the loot.")
