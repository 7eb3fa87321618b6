"""What a player may do now."""

from typing import Literal, get_args

from rulewright import Action, Seat
from rulewright.toolkit.moves import move

from ..actions import (
    Attack,
    Block,
    Discard,
    Dodge,
    Order,
    Overdrive,
    Pass,
    Play,
    Promote,
    Switch,
    Tap,
    Use,
)
from ..cards import Card
from ..state import Piece, Player, StandingOrder, State
from .bans import is_banned
from .board import has_room, must_fill
from .targets import Words, battle_targets, effect_targets, words_for
from .turns import waiting_on

Duty = Literal["fill", "defend", "turn", "trim"]
_OTHER_ORDERS: dict[StandingOrder, list[Action]] = {
    now: [Order(defence=order) for order in get_args(StandingOrder) if order != now]
    for now in get_args(StandingOrder)
}


def duty_of(state: State, player: Player) -> Duty:
    """What is wanted of a player whom the game waits on."""
    if not player.active and must_fill(state, player):
        return "fill"
    if state.battle:
        return "defend"
    return "turn" if state.phase == "turn" else "trim"


def may_play(state: State, player: Player, card: Card) -> bool:
    """A turn allows one active item and one passive item (Handbook 6.2)."""
    return has_room(player, card) and card.kind not in state.spent


def may_switch(state: State, piece: Piece) -> bool:
    return state.cards[piece.face].kind == "character/assist"


def moves_for(state: State, seat: Seat) -> list[Action]:
    player = state.players.get(seat)
    if not player or not player.hp:
        return []
    moves = _owed(state, player) if seat in waiting_on(state) else []
    return moves + _OTHER_ORDERS[player.order]


def _owed(state: State, player: Player) -> list[Action]:
    duty = duty_of(state, player)
    if duty == "defend":
        return [move(Block), move(Dodge)]
    hand = {copy.name: state.cards[copy.name] for copy in player.hand}
    moves: list[Action] = []
    for name, card in hand.items():
        if may_play(state, player, card):
            moves.append(move(Play, card=name))
    if duty == "fill":
        return moves + [move(Promote, assist=piece.name) for piece in player.assists]
    if duty == "trim":
        return moves + [move(Discard, card=name) for name in hand]
    return moves + _free_actions(state, player) + (attacks(state, player) or [move(Pass)])


def attacks(state: State, player: Player) -> list[Action]:
    if not player.active or is_banned(state, "attack", player.active):
        return []
    targets = map(words_for, battle_targets(state, player))
    return [move(Attack, target=target, card=card) for target, card in targets]


def _free_actions(state: State, player: Player) -> list[Action]:
    active, moves = player.active, list[Action]()
    assert active
    can_switch = "switch" not in state.spent and may_switch(state, active)
    if can_switch and not is_banned(state, "switch", active):
        moves += [move(Switch, assist=p.name) for p in player.assists if may_switch(state, p)]
    for piece in player.items:
        if "tap" not in state.spent:
            for target, card in _aims(state, player, "tap", piece):
                moves.append(move(Tap, item=piece.name, target=target, card=card))
    for piece in player.assists:
        if not piece.used:
            for target, card in _aims(state, player, "use", piece):
                moves.append(move(Use, assist=piece.name, target=target, card=card))
    if active.overdrive:
        for target, card in _aims(state, player, "overdrive", active):
            moves.append(move(Overdrive, target=target, card=card))
    return moves


def _aims(state: State, player: Player, verb: str, piece: Piece) -> list[Words]:
    card = state.cards[piece.face]
    cell = card.overdrive if verb == "overdrive" else card.active
    if not cell or is_banned(state, verb, piece):
        return []
    return [words_for(body) for body in effect_targets(state, player, cell)]
