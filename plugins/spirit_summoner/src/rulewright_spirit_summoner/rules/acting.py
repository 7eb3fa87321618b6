"""Carrying out a player's action (Handbook 6.2)."""

from rulewright import EVERYONE, Action, Message, Table

from .. import actions
from ..state import Battle, Player, StandingOrder, State, Trigger
from .abilities import activate
from .battle import defend
from .board import play, promote, switch
from .checks import battle_target, effect_target, own, source_of
from .decks import discard, from_hand
from .stage import CardStage

_ORDERS: dict[StandingOrder, str] = {
    "block": "always block",
    "dodge": "always dodge",
    "best": "always take the best defence",
    "ask": "choose each defence",
}


def act(state: State, player: Player, action: Action, table: Table) -> None:
    match action:
        case actions.Attack() if player.active:
            state.battle = Battle(player.active.spot, battle_target(state, player, action).spot)
        case actions.Pass() if player.active:
            table.tell(Message(f"{player.owner} cannot attack, and passes."), to=EVERYONE)
            state.battle = Battle(player.active.spot, player.active.spot, over=True)
        case actions.Block() | actions.Dodge() if state.battle:
            defend(state, state.battle, "block" if action.verb == "block" else "dodge", table)
        case actions.Order(defence=order):
            player.order = order
            table.tell(Message(f"{player.owner} will {_ORDERS[order]}."), to=EVERYONE)
        case actions.Play(card=name):
            if state.phase == "turn" and state.cards[name].is_item:
                state.spent.append(state.cards[name].kind)
            play(state, player, from_hand(player, name), table)
        case actions.Tap() | actions.Use() | actions.Overdrive():
            _set_off(state, player, action, table)
        case actions.Discard(card=name):
            discard(state, from_hand(player, name))
            table.tell(Message(f"{player.owner} discards {name}."), to=EVERYONE)
        case actions.Promote(assist=name):
            promote(state, player, own(player, name, "assist"), table)
        case actions.Switch(assist=name):
            state.spent.append("switch")
            switch(player, own(player, name, "assist"), table)


def _set_off(
    state: State,
    player: Player,
    action: actions.Tap | actions.Use | actions.Overdrive,
    table: Table,
) -> None:
    piece, effects = source_of(state, player, action)
    target = effect_target(state, player, action, effects)
    if isinstance(action, actions.Tap):
        state.spent.append("tap")
    elif isinstance(action, actions.Use):
        piece.used = True
    else:
        piece.overdrive = False
    activate(state, Trigger(piece, action.verb, effects, player, target), table)
    CardStage(state, table).fire(
        "acts", player if isinstance(action, actions.Tap) else piece, target
    )
