"""Giving each player a role."""

from collections import Counter
from typing import NamedTuple

from rulewright import GM, Message, Table

from ..state import CULT, NEUTRAL, WEREWOLVES, RoleCard
from .rows import DeckRow, PlayerRow, VariantRow
from .tables import Setup
from .written import PLAIN_ROLES, RoleBook


class _DeckCard(NamedTuple):
    """One card of the deck: its row, and the id and the side of the role that the row writes."""

    row: DeckRow
    role: str
    side: str


class Dealer:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.book = RoleBook(setup.roles)

    def deal(self, table: Table) -> list[RoleCard]:
        """A card for each player: the role that the GM chose, or one from the shuffled deck."""
        players = self.setup.players
        cards = {n: self.card(row.role, row) for n, row in enumerate(players) if row.role}
        if len(cards) < len(players):
            deck = self.deck(table)
            table.shuffle(deck)
            if len(deck) == len(players):
                _take_out(deck, self.chosen())
            # Those whose side is fixed draw first.
            for n, row in sorted(enumerate(players), key=lambda pair: not pair[1].alignment):
                if n not in cards:
                    drawn = self.draw(deck, row.alignment)
                    cards[n] = self.card(drawn.role, row, drawn)
        return [cards[n] for n in range(len(players))]

    def deck(self, table: Table) -> list[_DeckCard]:
        if self.setup.options.setup:
            variant = self.variant(table)
            table.tell(Message(f"The setup is {variant.name} {variant.variant}."), to=GM)
            rows = variant.cards()
        else:
            rows = list(self.setup.deck) or self.setup.default_deck()
        deck = []
        for row in rows:
            deck += [self.deck_card(row)] * row.count
        return deck

    def variant(self, table: Table) -> VariantRow:
        """The dice draw it, from those that hold the roles which the GM has chosen, if any do."""
        chosen = Counter(card.role for card in self.chosen())

        def fits(variant: VariantRow) -> bool:
            held = Counter[str]()
            for row in variant.cards():
                held[self.deck_card(row).role] += row.count
            return chosen <= held

        variants = self.setup.variants()
        fitting = list(filter(fits, variants)) if chosen else variants
        return table.pick(fitting or variants)

    def chosen(self) -> list[_DeckCard]:
        rows = self.setup.players
        return [self.deck_card(DeckRow(role=r.role, alignment=r.alignment)) for r in rows if r.role]

    def deck_card(self, row: DeckRow) -> _DeckCard:
        card = self.book.card(row.role)
        return _DeckCard(row, card.role, row.alignment or card.side)

    def draw(self, deck: list[_DeckCard], side: str | None) -> DeckRow:
        """With no card of that side left, it is the side's plainest role."""
        if side is None:
            return deck.pop().row
        if fitting := next((card for card in deck if card.side == side), None):
            deck.remove(fitting)
            return fitting.row
        plain = DeckRow(role=PLAIN_ROLES[side])
        _take_out(deck, [self.deck_card(plain)])
        return plain

    def card(self, written: str, *rows: PlayerRow | DeckRow) -> RoleCard:
        """The role, with what the player's row and then the deck's say in place of its own."""
        card = self.book.card(written)
        side = next((row.alignment for row in rows if row.alignment), card.side)
        if side == NEUTRAL and card.side in (CULT, WEREWOLVES):
            side = card.side
        if side == NEUTRAL:
            card.side = self.lone_side(card)
        else:
            card.side, card.goal = side, None
        for row in reversed(rows):
            for column in ("shots", "nights", "repeat_target", "group", "message"):
                if (value := getattr(row, column)) is not None:
                    setattr(card, column, value)
        return card

    def lone_side(self, card: RoleCard) -> str:
        """A neutral wins under the name of their role, such as `serial_killer`."""
        roles = [card.role] if card.role in self.book.roles else card.role.split("+")
        return next((role for role in roles if self.book.roles[role].side == NEUTRAL), roles[0])


def _take_out(deck: list[_DeckCard], chosen: list[_DeckCard]) -> None:
    """For each chosen role the deck loses that role, or else the plainest card of its side."""
    missing = []
    for one in chosen:
        if same := next((card for card in deck if card.role == one.role), None):
            deck.remove(same)
        else:
            missing.append(one.side)
    for side in missing:
        likeness = [(c.side == side, c.role == PLAIN_ROLES[side], c.role == "townie") for c in deck]
        del deck[likeness.index(max(likeness))]
