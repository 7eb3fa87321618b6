"""Which cards an occurrence sets off. Their effects wait in a queue, first come first served."""

from ..cards import When
from ..state import Body, Piece, Player, State, Trigger


def set_off(state: State, body: Body, when: When, foe: Body | None = None) -> None:
    """A card answers to what happens to itself; an item, to what happens on its player's side."""
    watching = [body] if isinstance(body, Piece) else []
    if body.owner and when != "played":
        watching += state.players[body.owner].items
    for piece in watching:
        if state.cards[piece.face].when == when:
            seat = piece.owner or (foe and foe.owner) or state.up
            _queue(state, piece, state.players[seat], foe)


def begin_passive(state: State, piece: Piece, player: Player) -> None:
    if passive := state.cards[piece.face].passive:
        state.heeded = None
        state.triggers.append(Trigger(piece, "always", passive, player))


def set_off_by_turn(state: State, player: Player, when: When) -> None:
    """A player's cards answer to that player's turns, and the Host to everyone's."""
    for piece in (*player.board, state.host):
        if piece and state.cards[piece.face].when == when:
            _queue(state, piece, player, None)


def _queue(state: State, piece: Piece, player: Player, foe: Body | None) -> None:
    card = state.cards[piece.face]
    state.triggers.append(Trigger(piece, f"when {card.when}", card.effect, player, foe))
