"""Why an action is refused. A reason that touches a hand is for its player alone."""

from collections.abc import Sequence
from typing import NoReturn

from rulewright import Action, NotYet, Refused, Seat, listed

from .. import actions
from ..actions import ACTIVE
from ..state import ASSIST_SLOTS, HAND_LIMIT, HOST, ITEM_SLOTS, Body, Piece, Player, State
from .bans import check_not_banned
from .board import has_room
from .moves import Duty, attacks, duty_of, may_play, may_switch
from .odds import needed
from .targets import battle_targets, effect_targets, words_for
from .turns import waiting_on

Aiming = actions.Tap | actions.Use | actions.Overdrive | actions.Attack

_VERBS: dict[Duty, tuple[str, ...]] = {
    "fill": ("play", "promote"),
    "defend": ("block", "dodge"),
    "turn": ("play", "switch", "tap", "use", "overdrive", "attack", "pass"),
    "trim": ("play", "discard"),
}
_TASKS: dict[Duty, str] = {
    "fill": "fill the active slot",
    "defend": "defend",
    "turn": "take their turn",
    "trim": f"get down to {HAND_LIMIT} cards",
}


def what_is_awaited(state: State) -> str:
    """Such as `Bo must fill the active slot`."""
    seats = waiting_on(state)
    duty = duty_of(state, state.players[seats[0]])
    words = f"{listed(seats)} must {_TASKS[duty]}"
    if duty == "defend" and state.battle and (roll := state.battle.roll) is not None:
        words += f" (block needs {needed('block', roll)}, dodge needs {needed('dodge', roll)})"
    return words


def check_action(state: State, seat: Seat, action: Action) -> None:
    player = state.players[seat]
    if not player.hp:
        _refuse(f"{seat} is out of the game.")
    if isinstance(action, actions.Order):
        return
    # A defence answers one roll, and must never be kept for some later attack.
    refusal = NotYet if action.verb in _VERBS["turn"] + _VERBS["trim"] else Refused
    if seat not in waiting_on(state):
        raise refusal(f"{seat} cannot {action.verb} now: {what_is_awaited(state)}.", public=True)
    if action.verb not in (verbs := _VERBS[duty := duty_of(state, player)]):
        refusal = Refused if duty == "turn" else refusal
        raise refusal(f"{seat} must {_TASKS[duty]}: {listed(verbs, 'or')}.", public=True)
    if isinstance(action, actions.Attack):
        _check_may_attack(state, player)
        battle_target(state, player, action)
    elif isinstance(action, actions.Pass):
        if attacks(state, player):
            _refuse(f"{seat} can attack, and a turn must end with a battle.")
    elif duty != "defend":
        _check_cards(state, player, action)


def _check_cards(state: State, player: Player, action: Action) -> None:
    match action:
        case actions.Play(card=name):
            _check_held(player, name)
            _check_play(state, player, name)
        case actions.Discard(card=name):
            _check_held(player, name)
        case actions.Promote(assist=name):
            own(player, name, "assist")
        case actions.Switch(assist=name):
            _check_switch(state, player, own(player, name, "assist"))
        case actions.Tap() | actions.Use() | actions.Overdrive():
            piece, effects = source_of(state, player, action)
            check_not_banned(state, action.verb, piece)
            effect_target(state, player, action, effects)


def _check_may_attack(state: State, player: Player) -> None:
    assert player.active
    try:
        check_not_banned(state, "attack", player.active)
    except Refused as ban:
        raise Refused(f"{ban.reason} To end the turn, write: pass", public=ban.public) from None


def own(player: Player, name: str, what: str) -> Piece:
    """The player's `assist` or `item` of this name."""
    pieces = player.items if what == "item" else player.assists
    if (piece := player.piece(name)) and piece in pieces:
        return piece
    # Not public: the card that they name in error is likely to be in their hand.
    if any(copy.name == name for copy in player.hand) and not piece:
        raise Refused(f"{name} is still in {player.owner}'s hand. Write: play {name}")
    has = listed([piece.name for piece in pieces]) or "none"
    hint = " An item is tapped, and an assist is used." if piece else ""
    raise Refused(f"{name} is not among {player.owner}'s {what}s in play: {has}.{hint}")


def source_of(
    state: State, player: Player, action: actions.Tap | actions.Use | actions.Overdrive
) -> tuple[Piece, str]:
    """The card that a free action sets off, within its limit (Handbook 6.2), and its effects."""
    if isinstance(action, actions.Overdrive):
        assert player.active
        if not player.active.overdrive:
            _refuse(f"{player.active.title} has no Overdrive now. Only a card restores it.")
        return player.active, state.cards[player.active.face].overdrive
    if isinstance(action, actions.Tap):
        piece = own(player, action.item, "item")
        if "tap" in state.spent:
            _refuse(f"{player.owner} has tapped an item this turn, and the limit is one.")
    elif (piece := own(player, action.assist, "assist")).used:
        _refuse(f"{piece.title} has been used this turn, and the limit is once.")
    if not (effects := state.cards[piece.face].active):
        _refuse(f"{piece.title} has no active to {action.verb}.")
    return piece, effects


def battle_target(state: State, player: Player, action: actions.Attack) -> Body:
    body = _chosen(state, action, battle_targets(state, player))
    assert body
    return body


def effect_target(state: State, player: Player, action: Aiming, effects: str) -> Body | None:
    return _chosen(state, action, effect_targets(state, player, effects))


def _chosen(state: State, action: Aiming, allowed: Sequence[Body | None]) -> Body | None:
    """The one body that an action's words name. A card's owner may be left out."""
    said = action.target, action.card
    for body in allowed:
        if words_for(body) == said:
            return body
    if None in allowed:
        _refuse("That effect takes no target. Leave the target out.")
    if not allowed:
        _refuse("Nothing in play can be the target of that effect now.")
    found = [body for body in allowed if body and _answers_to(state, body, *said)]
    if len(found) == 1:
        return found[0]
    choice = [" ".join(filter(None, words_for(body))) for body in found or allowed]
    problem = "That could be several cards" if found else f"Name a target to {action.verb}"
    raise Refused(f"{problem}: {listed(choice, 'or')}.", public=True)


def _answers_to(state: State, body: Body, target: str | None, card: str | None) -> bool:
    if isinstance(body, Player) or target not in (None, body.owner or HOST):
        return False
    if card == ACTIVE and body.owner:
        return state.players[body.owner].active is body
    return card == body.name


def _check_held(player: Player, name: str) -> None:
    if all(copy.name != name for copy in player.hand):
        raise Refused(f"{name} is not in {player.owner}'s hand.")


def _check_play(state: State, player: Player, name: str) -> None:
    card = state.cards[name]
    if may_play(state, player, card):
        return
    if has_room(player, card):
        problem = f"the limit is one {card.kind} a turn"
    elif player.active is None:
        problem = "the active slot needs a character first"
    elif card.is_item:
        problem = f"all {ITEM_SLOTS} item slots are full"
    elif card.is_assist:
        problem = f"all {ASSIST_SLOTS} assist slots are full"
    else:
        problem = "it is only a character, and the active slot is full"
    raise Refused(f"{player.owner} cannot play {name}: {problem}.")


def _check_switch(state: State, player: Player, assist: Piece) -> None:
    """Once a turn, and only between two character/assist cards (Handbook 6.2)."""
    if "switch" in state.spent:
        _refuse(f"{player.owner} has switched this turn, and the limit is once.")
    if player.active:
        check_not_banned(state, "switch", player.active)
    for piece in (player.active, assist):
        if piece and not may_switch(state, piece):
            _refuse(f"{piece.title} is not a character/assist card, so it cannot be switched.")


def _refuse(reason: str) -> NoReturn:
    raise Refused(reason, public=True)
