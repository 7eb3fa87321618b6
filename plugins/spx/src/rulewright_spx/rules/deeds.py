"""Each verb of a fighter: when it may be used, what refuses it, and what it does."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from rulewright import Action, Refused, Table

from .. import actions
from ..events import say
from ..sheets import Fighter
from ..state import State
from . import advancement, attacks, field, inventory, items, retreat, skills, trade


class Deed(NamedTuple):
    when: Literal["fight", "camp", "any time"]
    check: Callable[[State, Any, Any], None]
    carry_out: Callable[[State, Any, Any, Table], None]


def _check_use(state: State, fighter: Any, action: actions.Use) -> None:
    if action.what in state.catalogue.skills:
        skills.check_skill(state, fighter, action)
    elif action.what in state.catalogue.items:
        items.check_item(state, fighter, action)
    else:
        raise Refused(f'"{action.what}" is not a skill or an item.', public=True)


def _use(state: State, fighter: Any, action: actions.Use, table: Table) -> None:
    use = skills.use_skill if action.what in state.catalogue.skills else items.use_item
    use(state, fighter, action, table)


def _check_shift(state: State, fighter: Fighter, action: Action) -> None:
    if not state.catalogue.races[fighter.race].shifts:
        raise Refused(f"{fighter.name} is a {fighter.race}, and has no were form.", public=True)


def _shift(state: State, fighter: Fighter, action: Action, table: Table) -> None:
    fighter.shifted = not fighter.shifted
    say(table, f"{fighter.name} shifts {'into' if fighter.shifted else 'out of'} were form.")


def _pass(state: State, fighter: Fighter, action: Action, table: Table) -> None:
    say(table, f"{fighter.name} lets the turn go by.")


def _always(state: State, fighter: Fighter, action: Action) -> None:
    return


DEEDS: dict[type[Action], Deed] = {
    actions.Attack: Deed("fight", attacks.check_attack, attacks.attack),
    actions.Use: Deed("any time", _check_use, _use),
    actions.Cast: Deed("any time", _check_use, _use),
    actions.Wipe: Deed("any time", items.check_wipe, items.wipe),
    actions.Shift: Deed("fight", _check_shift, _shift),
    actions.Retreat: Deed("fight", retreat.check_retreat, retreat.retreat),
    actions.Rejoin: Deed("any time", retreat.check_rejoin, retreat.rejoin),
    actions.Pass: Deed("fight", _always, _pass),
    actions.Move: Deed("any time", field.check_move, field.move),
    actions.Jump: Deed("fight", field.check_jump, field.jump),
    actions.Stay: Deed("fight", field.check_stay, field.stay),
    actions.Equip: Deed(
        "any time", lambda s, player, a: inventory.check_equip(s, player, a.gear), inventory.equip
    ),
    actions.Loot: Deed("camp", inventory.check_loot, inventory.loot),
    actions.Drop: Deed(
        "camp", lambda s, player, a: inventory.check_parting(s, player, a.thing), inventory.drop
    ),
    actions.Give: Deed("any time", trade.check_hand_over, trade.hand_over),
    actions.Buy: Deed("camp", trade.check_buy, trade.buy),
    actions.Sell: Deed("camp", trade.check_sell, trade.sell),
    actions.Raise: Deed("camp", advancement.check_raise, advancement.raise_attributes),
    actions.Resist: Deed("camp", advancement.check_resist, advancement.resist),
    actions.Train: Deed("camp", advancement.check_train, advancement.train),
    actions.Learn: Deed("camp", advancement.check_learn, advancement.learn),
    actions.Ready: Deed("camp", _always, advancement.ready),
}
