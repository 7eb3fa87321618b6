"""What a status such as stun keeps a card or its player from doing."""

from ..state import Body, Piece, Player, State
from .stage import CardStage

_BANS = {
    "attack": ("cannot act", "cannot attack"),
    "overdrive": ("cannot act", "cannot use skills"),
    "use": ("cannot act", "cannot use skills"),
    "tap": ("cannot act", "cannot use skills"),
    "switch": ("cannot act", "cannot move"),
}


def is_banned(state: State, verb: str, body: Body) -> bool:
    """A ban on a player holds for all their cards."""
    stage = CardStage(state)
    if not stage.heeds(*_BANS[verb]):
        return False
    return any(stage.modifiers(each, *_BANS[verb]) for each in _bound(state, body))


def check_not_banned(state: State, verb: str, body: Body) -> None:
    for each in _bound(state, body):
        CardStage(state).forbid(each, *_BANS[verb])


def _bound(state: State, body: Body) -> list[Body]:
    if isinstance(body, Player) or not body.owner:
        return [body]
    player = state.players[body.owner]
    return [player] if _is_item(state, body) else [body, player]


def _is_item(state: State, piece: Piece) -> bool:
    return state.cards[piece.face].is_item
