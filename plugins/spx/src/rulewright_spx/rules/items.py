"""Support items, gels and upgrade chips."""

from rulewright import Refused, Table

from ..actions import Use, Wipe
from ..events import say
from ..setup.rows import ItemRow
from ..sheets import Character, same_side
from ..state import State
from ..vocabulary import refuse
from .attacks import free
from .effects import Effects
from .inventory import check_owned
from .uses import check_target, fire_of, run_cell, why_useless


def check_item(state: State, player: Character, action: Use) -> None:
    row = state.catalogue.items[action.what]
    check_owned(player, row.name)
    if not can_handle(player, row):
        refuse(
            f"{row.name} needs training, which {player.name} lacks. "
            f"A skill point buys it: learn {row.name}."
        )
    target = check_target(state, player, action, fire_of(row.effects))
    if state.catalogue.aims[row.name] == "friend" or not row.effects:
        refuse(why_useless(state, row.name, target))


def can_handle(player: Character, row: ItemRow) -> bool:
    return not row.trained or row.name in player.training


def use_item(state: State, player: Character, action: Use, table: Table) -> None:
    """It cannot miss. It is used up, unless it is a set of lock picks."""
    scene, row = Effects(state, table), state.catalogue.items[action.what]
    target = state.fighter(action.target or player.name)
    if any(cell.lower() != "unlock" for cell in row.effects):
        player.pack.remove(row.name)
    if state.catalogue.aims[row.name] == "foe" and same_side(player, target):
        free(scene, player, target, row.name, "fire")
        return
    on = "" if target is player else f" on {target.name}"
    say(table, f"{player.name} uses {row.name}{on}.")
    for cell in row.effects:
        run_cell(scene, row.name, cell, player, [target])


def check_wipe(state: State, player: Character, action: Wipe) -> None:
    if not (player.weapon and player.weapon.gel):
        raise Refused(f"{player.name} has no gel on a weapon in hand.", public=True)


def wipe(state: State, player: Character, action: Wipe, table: Table) -> None:
    assert player.weapon
    player.weapon.gel = None
    say(table, f"{player.name} wipes {player.weapon.name}: it does {player.weapon.type} again.")
