"""Taking a changed setup into a running game."""

from collections import Counter

from rulewright import Refused, Table

from ..cards import Card
from ..state import Body, Copy, Piece, StandingOrder, State
from .tables import Setup


def revise(state: State, old: Setup, new: Setup, table: Table) -> None:
    """Cards, copies, options and standing orders may change. Wounds and growth stay."""
    characters = new.characters
    cards = {row.name: row.card(characters) for row in new.cards}
    before, after = Counter(old.copies()), Counter(new.copies())
    orders_before, orders_after = _orders(old, table), _orders(new, table)
    if orders_after.keys() != state.players.keys():
        raise Refused("The players are fixed once the cards are dealt. Use: gm replace OLD NEW")
    _check_cards(state, cards, before - after)
    for piece in state.pieces:
        _reprint(piece, state.cards[piece.face], cards[piece.face])
    state.cards, state.heeded = cards, None
    state.statuses = {row.name: row.status() for row in new.statuses}
    _change_decks(state, after - before, before - after, table)
    state.hosts_to_win += new.options.hosts - old.options.hosts
    for seat, player in state.players.items():
        _resize(player, new.options.hp - old.options.hp)
        if orders_after[seat] != orders_before.get(seat):
            player.order = orders_after[seat]


def _orders(setup: Setup, table: Table) -> dict[str | None, StandingOrder]:
    """By seat. A row may name the seat's first player, or whoever has replaced them."""
    seats = table.roster.players
    return {seats.same(row.name): row.order or setup.options.order for row in setup.players}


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
    _resize(piece, new.hp - old.hp)
    piece.attack = max(0, piece.attack + new.attack - old.attack)
    piece.overdrive &= bool(new.overdrive)
    if new.uses != old.uses:
        piece.uses = new.uses and max(1, new.uses - (old.uses or 0) + (piece.uses or 0))


def _resize(body: Body, change: int) -> None:
    """A new number on the card fells nobody, and brings nobody back."""
    if change:
        body.max_hp = max(1, body.max_hp + change)
        body.hp = body.hp and max(1, body.hp + change)
