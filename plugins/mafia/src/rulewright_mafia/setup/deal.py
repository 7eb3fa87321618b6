"""Giving each player a role."""

from rulewright import Table

from ..state import CULT, MAFIA, NEUTRAL, TOWN, WEREWOLVES, Card
from .tables import DeckRow, Modifiers, PlayerRow, RoleRow, Setup

_PLAIN_ROLES = {
    TOWN: "townie",
    MAFIA: "mafioso",
    CULT: "cultist",
    WEREWOLVES: "werewolf",
    NEUTRAL: "survivor",
}


class Dealer:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.names = setup.role_names()
        self.roles = {role.name: role for role in reversed(setup.roles)}

    def deal(self, table: Table) -> list[Card]:
        """A card for each player: the role that the GM chose, or one from the shuffled deck."""
        players = self.setup.players
        cards = {n: self.card(row.role, row) for n, row in enumerate(players) if row.role}
        if len(cards) < len(players):
            rows = self.setup.deck or self.setup.default_deck()
            deck = [row for row in rows for _ in range(row.count)]
            table.shuffle(deck)
            if len(deck) == len(players):
                self.take_out(deck, [row for row in players if row.role])
            # Those whose side is fixed draw first.
            for n, row in sorted(enumerate(players), key=lambda pair: not pair[1].alignment):
                if n not in cards:
                    drawn = self.draw(deck, row.alignment)
                    cards[n] = self.card(drawn.role, row, drawn)
        return [cards[n] for n in range(len(players))]

    def take_out(self, deck: list[DeckRow], chosen: list[PlayerRow]) -> None:
        """For each chosen role the deck loses that role, or else a card of its side."""
        missing = []
        for player in chosen:
            role = self.role(player.role or "")
            if same := next((row for row in deck if self.role(row.role) is role), None):
                deck.remove(same)
            else:
                missing.append(player.alignment or role.side)
        for side in missing:
            likeness = [
                (self.side(row) == side, row.role == _PLAIN_ROLES[side], row.role == "townie")
                for row in deck
            ]
            del deck[likeness.index(max(likeness))]

    def draw(self, deck: list[DeckRow], side: str | None) -> DeckRow:
        if side is None:
            return deck.pop()
        if fitting := next((row for row in deck if self.side(row) == side), None):
            deck.remove(fitting)
            return fitting
        plain = _PLAIN_ROLES[side]
        self.take_out(deck, [PlayerRow(name=plain, role=plain)])
        return DeckRow(role=plain)

    def role(self, name: str) -> RoleRow:
        return self.roles[self.names.exact(name)[0]]

    def side(self, row: DeckRow) -> str:
        return row.alignment or self.role(row.role).side

    def card(self, name: str, *rows: PlayerRow | DeckRow) -> Card:
        """The role, with what the player's row and the deck's say in place of its own."""
        role = self.role(name)
        side = next((row.alignment for row in rows if row.alignment), role.side)
        if side == NEUTRAL and role.side in (CULT, WEREWOLVES):
            side = role.side
        layers: list[Modifiers] = [*rows, role]
        return Card(
            role.name,
            side=role.name if side == NEUTRAL else side,
            goal=role.wins if side == NEUTRAL else None,
            abilities=list(dict.fromkeys(role.abilities)),
            traits=list(role.traits),
            develops=list(role.develops),
            shots=next((row.shots for row in layers if row.shots is not None), None),
            nights=next((row.nights for row in layers if row.nights), None),
            repeat_target=next(
                (row.repeat_target for row in layers if row.repeat_target is not None), True
            ),
        )
