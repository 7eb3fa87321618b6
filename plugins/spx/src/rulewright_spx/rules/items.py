"""Support items, gels and upgrade chips."""

from functools import lru_cache
from typing import Any, cast

from rulewright import Action, Refused, Table

from ..actions import Use, Wipe
from ..describe import describe_thing
from ..events import say
from ..gear import Mod
from ..setup.effects import Chip, Cure, Gel, Restore, Revive, Unlock, effect
from ..setup.rows import ItemRow
from ..sheets import Character, Fighter
from ..state import State
from ..vocabulary import Attribute, DamageType, refuse
from .attacks import friend, why_no_healing
from .conditions import lift
from .inventory import check_owned
from .meters import gain, part_of


def check_item(state: State, player: Character, action: Use) -> None:
    row = state.catalogue.items[action.what]
    check_owned(player, row.name)
    if not can_handle(player, row):
        refuse(
            f"{row.name} needs training, which {player.name} lacks. "
            f"A skill point buys it: learn {row.name}."
        )
    refuse(why_useless(state, row, friend(state, player, action.target)))


def can_handle(player: Character, row: ItemRow) -> bool:
    return not row.trained or row.name in player.training


@lru_cache(maxsize=1024)
def is_remedy(effects: tuple[str, ...]) -> bool:
    return any(isinstance(effect(text), Restore | Revive | Cure) for text in effects)


def why_useless(state: State, row: ItemRow, target: Fighter) -> str:
    """An item can be used if any one of its effects would do something."""
    first = ""
    for text in row.effects:
        if not (reason := _why_not(state, effect(text), target)):
            return ""
        first = first or reason
    return first or f"{row.name} has no use."


def use_item(state: State, player: Character, action: Use, table: Table) -> None:
    """It is used up, unless it is a set of lock picks."""
    target = state.fighter(action.target or player.name)
    on = "" if target is player else f" on {target.name}"
    say(table, f"{player.name} uses {action.what}{on}.")
    effects = [effect(text) for text in state.catalogue.items[action.what].effects]
    if not all(isinstance(found, Unlock) for found in effects):
        player.pack.remove(action.what)
    for found in effects:
        if not _why_not(state, found, target):
            _work(state, found, action.what, player, target, table)


def check_wipe(state: State, player: Character, action: Wipe) -> None:
    if not (player.weapon and player.weapon.gel):
        raise Refused(f"{player.name} has no gel on a weapon in hand.", public=True)


def wipe(state: State, player: Character, action: Wipe, table: Table) -> None:
    assert player.weapon
    player.weapon.gel = None
    say(table, f"{player.name} wipes {player.weapon.name}: it does {player.weapon.type} again.")


def _why_not(state: State, found: Any, target: Fighter) -> str:
    name, weapon, armor = target.name, target.weapon, target.armor
    match found.verb:
        case "revive":
            return f"{name} is not knocked out." if target.health else ""
        case _ if not target.health:
            return f"{name} is knocked out, and must be revived first."
        case "restore" if found.meter == "health":
            return why_no_healing(state, target)
        case "restore":
            return f"{name} has full energy." * (target.energy >= target.max_energy)
        case "cure":
            ails = found.condition in target.conditions if found.condition else target.conditions
            return "" if ails else f"{name} has nothing that this would cure."
        case "gel" if weapon:
            return f"{weapon.name} has {weapon.gel} gel on it: wipe it first." if weapon.gel else ""
        case "gel":
            return f"{name} has no weapon in hand."
        case "unlock":
            return "" if state.chest else "There is no lock to pick."
        case "chip" if state.battle:
            return "Chips are inserted between fights."
        case "chip" if armor:
            full = len(armor.chips) >= armor.slots
            return f"{armor.name} has {armor.slots} slots for chips, and none is free." * full
        case "chip":
            return f"{name} wears no armor to put a chip in."
    return "A container works by being carried."


def _work(
    state: State, found: Action, item: str, user: Fighter, target: Fighter, table: Table
) -> None:
    match found:
        case Revive(percent=percent):
            gain(target, "health", part_of(target, "health", percent), item, table, user.name)
        case Restore(meter=meter, percent=percent):
            gain(target, meter, part_of(target, meter, percent), item, table, user.name)
        case Cure(condition=condition):
            for name in [condition] if condition else list(target.conditions):
                lift(target, name, table)
        case Gel() if target.weapon:
            target.weapon.gel = cast(DamageType, found.type)
            say(table, f"{target.weapon.name} now does {found.type} damage.")
        case Chip() if target.armor:
            target.armor.chips.append(Mod(item, found.points, cast(Attribute, found.attribute)))
        case Unlock():
            for piece in state.chest:
                state.loot.add(piece)
                say(table, f"The chest opens. Loot: {describe_thing(piece)}")
            state.chest = []
