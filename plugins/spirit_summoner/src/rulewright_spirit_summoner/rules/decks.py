"""The five decks, and the hands that are drawn from them (Handbook 6.1)."""

from collections.abc import Iterable
from typing import get_args

from rulewright import EVERYONE, Message, Table

from ..cards import DeckName
from ..events import Drew, Got
from ..state import Copy, Deck, Player, State


def shuffled_decks(copies: Iterable[Copy], table: Table) -> dict[DeckName, Deck]:
    decks: dict[DeckName, Deck] = {name: Deck([]) for name in get_args(DeckName)}
    for copy in copies:
        decks[copy.deck].cards.append(copy.name)
    for deck in decks.values():
        table.shuffle(deck.cards)
    return decks


def take_top(state: State, name: DeckName, table: Table) -> Copy | None:
    """An empty deck is refilled from its discards. With none of those, there is no card."""
    deck = state.decks[name]
    if not deck.cards and deck.discards:
        deck.cards, deck.discards = deck.discards, []
        table.shuffle(deck.cards)
        table.tell(Message(f"The {name.title()} deck is refilled from its discards."), to=EVERYONE)
    if not deck.cards:
        table.tell(Message(f"The {name.title()} deck has no card left."), to=EVERYONE)
        return None
    return Copy(deck.cards.pop(), name)


def take_several(state: State, name: DeckName, count: int, table: Table) -> list[Copy]:
    copies: list[Copy] = []
    while len(copies) < count and (copy := take_top(state, name, table)):
        copies.append(copy)
    return copies


def draw(state: State, player: Player, name: DeckName, count: int, table: Table) -> None:
    if copies := take_several(state, name, count, table):
        table.tell(Drew(player.owner, name, len(copies)), to=EVERYONE)
    for copy in copies:
        give(state, player, copy, table)


def give(state: State, player: Player, copy: Copy, table: Table) -> None:
    """A card that an elimination puts in the hand arrives after the slot is filled (6.1)."""
    (player.hand if player.active else player.due).append(copy)
    table.tell(Got(state.cards[copy.name]), to=player.owner)


def from_hand(player: Player, name: str) -> Copy:
    """Of two alike, the one that was seen goes first, or it would show that there is another."""
    copy = min((copy for copy in player.hand if copy.name == name), key=lambda copy: not copy.seen)
    player.hand.remove(copy)
    return copy


def discard(state: State, copy: Copy) -> None:
    if not copy.token:
        state.decks[copy.deck].discards.append(copy.name)
