"""Taking a changed setup into a running game."""

from collections import Counter

from rulewright import Refused, Table
from rulewright.toolkit.effects import statuses_in
from rulewright.toolkit.revising import player_rows, take_changes

from ..cards import Card
from ..rules.board import new_piece
from ..state import Copy, Piece, State
from .tables import Setup


def revise(state: State, old: Setup, new: Setup, table: Table) -> None:
    """Cards, copies, options and standing orders may change. Wounds and growth stay."""
    characters = new.characters
    cards = {row.name: row.card(characters) for row in new.cards}
    before, after = Counter(old.copies()), Counter(new.copies())
    rows = list(player_rows(old, new, table))
    _check_cards(state, cards, before - after)
    for piece in state.pieces:
        _reprint(piece, state.cards[piece.face], cards[piece.face])
    state.cards, state.heeded = cards, None
    state.statuses = statuses_in(new.statuses)
    _change_decks(state, after - before, before - after, table)
    state.hosts_to_win += new.options.hosts - old.options.hosts
    for seat, was, now in rows:
        take_changes(state.players[seat], old.player(seat, was), new.player(seat, now))


def _check_cards(state: State, cards: dict[str, Card], removed: Counter[Copy]) -> None:
    for name, card in cards.items():
        if name in state.cards and card.kind != state.cards[name].kind:
            raise Refused(f"{name} cannot change its kind during a game. Add a new card instead.")
    out = [piece.face for piece in state.pieces if piece.face not in cards]
    out += [c.name for p in state.players.values() for c in p.hand + p.due if c.name not in cards]
    for copy, count in removed.items():
        deck = state.decks[copy.deck]
        if (deck.cards + deck.discards).count(copy.name) < count:
            out.append(copy.name)
    if out:
        raise Refused(f"{out[0]} is in a hand or in play, so it cannot be taken out of the set.")


def _change_decks(state: State, added: Counter[Copy], removed: Counter[Copy], table: Table) -> None:
    for copy in removed.elements():
        deck = state.decks[copy.deck]
        (deck.discards if copy.name in deck.discards else deck.cards).remove(copy.name)
    for copy in added.elements():
        pile = state.decks[copy.deck].cards
        pile.insert(table.pick(range(len(pile) + 1)), copy.name)


def _reprint(piece: Piece, old: Card, new: Card) -> None:
    """A new number on the card fells nobody, and brings nobody back."""
    was, now = (new_piece(card, piece.copy, None) for card in (old, new))
    take_changes(piece, was, now)
    if not new.overdrive:
        piece.overdrive = False
    if piece.uses == 0:
        piece.uses = 1
