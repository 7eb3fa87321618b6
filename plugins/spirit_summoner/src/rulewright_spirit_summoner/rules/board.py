"""Cards coming into play and leaving it (Handbook 6.1)."""

from dataclasses import replace
from functools import partial
from itertools import count

from rulewright import EVERYONE, Message, Table

from ..actions import Play
from ..cards import Card
from ..events import Affected, Defeated, HostRose, Played
from ..state import ASSIST_SLOTS, ITEM_SLOTS, Body, Copy, Piece, Player, State
from .decks import discard, take_top
from .triggers import begin_passive, set_off


def has_room(player: Player, card: Card) -> bool:
    """Whether the card has a slot to go to. An empty active slot comes before any other."""
    if player.active is None:
        return card.is_character
    if card.is_item:
        return len(player.items) < ITEM_SLOTS
    return card.is_assist and len(player.assists) < ASSIST_SLOTS


def must_fill(state: State, player: Player) -> bool:
    """An empty active slot is filled at once, from an assist or the hand."""
    return player.active is None and (
        bool(player.assists) or any(state.cards[copy.name].is_character for copy in player.hand)
    )


def play(state: State, player: Player, copy: Copy, table: Table) -> None:
    """A character that is played into the active slot gets its one Overdrive."""
    card = state.cards[copy.name]
    piece = new_piece(card, copy, player)
    if player.active is None:
        table.tell(Played(player.owner, card, "the active slot"), to=EVERYONE)
        piece.overdrive = bool(card.overdrive)
        player.first_character = player.first_character or card.name
        _fill(player, piece)
    else:
        slot = "an item slot" if card.is_item else "an assist slot"
        table.tell(Played(player.owner, card, slot), to=EVERYONE)
        (player.items if card.is_item else player.assists).append(piece)
    begin_passive(state, piece, player)
    set_off(state, piece, "played", player)


def summon(state: State, player: Player, table: Table) -> None:
    """A player with no character draws one from the Character deck, and plays it."""
    words = f"{player.owner} has no character, and draws from the Character deck."
    table.tell(Message(words), to=EVERYONE)
    if copy := take_top(state, "character", table):
        carry_out = partial(play, state, player, copy, table)
        if not table.attempt(player.owner, Play(card=copy.name), carry_out):
            discard(state, copy)


def has_room_for_token(player: Player, card: Card) -> bool:
    return bool(player.hp) and card.kind != "host" and has_room(player, card)


def play_token(state: State, player: Player, name: str, table: Table) -> None:
    """A summoned card comes from outside the decks. With no slot for it, nothing happens."""
    if has_room_for_token(player, state.cards[name]):
        play(state, player, Copy(name, token=True), table)
    else:
        table.tell(Message(f"{player.owner} has no slot for {name}."), to=EVERYONE)


def promote(state: State, player: Player, assist: Piece, table: Table) -> None:
    """An assist-only card is forced into the character that its row names. Its wounds stay."""
    lift(state, assist)
    title, change = assist.title, "moves into the active slot"
    if becomes := state.cards[assist.face].becomes:
        card, wounds = state.cards[becomes], assist.max_hp - assist.hp
        assist = replace(new_piece(card, assist.copy, player), load=assist.load)
        assist.hp = max(1, card.hp - wounds)
        begin_passive(state, assist, player)
        change += f", and becomes {card.name}"
    table.tell(Affected(title, change), to=EVERYONE)
    _fill(player, assist)


def switch(player: Player, assist: Piece, table: Table) -> None:
    """Switching in is not playing, so it gives no Overdrive (Handbook 6.2)."""
    assert player.active
    table.tell(Affected(assist.title, f"switches in for {player.active.name}"), to=EVERYONE)
    player.assists[player.assists.index(assist)], player.active = player.active, assist


def raise_host(state: State, table: Table) -> None:
    """The top card of the Host deck becomes the Host."""
    if copy := take_top(state, "host", table):
        card = state.cards[copy.name]
        state.host = new_piece(card, copy, None)
        table.tell(HostRose(card), to=EVERYONE)
        begin_passive(state, state.host, state.players[state.up])
        set_off(state, state.host, "played", state.players[state.up])


def defeat(state: State, body: Body, by: Body | None, table: Table) -> None:
    """An elimination, which ends any battle at once (Handbook 6.3). A fallen Host is replaced."""
    table.tell(Defeated(body.title), to=EVERYONE)
    body.hp = 0
    if state.battle:
        state.battle.over = True
    if isinstance(body, Player):
        # Their hand stays face down.
        for piece in body.board:
            discard(state, lift(state, piece))
        return
    set_off(state, body, "defeated", by)
    discard(state, lift(state, body))
    if body.owner is None:
        state.hosts_fallen += 1
        if state.winners is None:
            raise_host(state, table)


def lift(state: State, piece: Piece) -> Copy:
    """Takes a card out of its slot. A battle cannot go on without one of its two sides."""
    if (battle := state.battle) and piece.spot in (battle.striker, battle.defender):
        battle.over = True
    if piece.owner is None:
        state.host = None
    elif (player := state.players[piece.owner]).active is piece:
        player.active = None
    else:
        (player.assists if piece in player.assists else player.items).remove(piece)
    return piece.copy


def _fill(player: Player, piece: Piece) -> None:
    player.active = piece
    player.hand += player.due
    player.due.clear()


def new_piece(card: Card, copy: Copy, player: Player | None) -> Piece:
    name, numbers = card.name, count(2)
    while player and player.piece(name):
        name = f"{card.name} {next(numbers)}"
    return Piece(
        name=name,
        face=card.name,
        copy=copy,
        owner=player.owner if player else None,
        hp=card.hp,
        max_hp=card.hp,
        attack=card.attack,
        uses=card.uses,
    )
