"""What a GM writes: players, a deck, and roles of their own."""

from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from pydantic import Field

import rulewright
from rulewright import MOST_PLAYERS, Fault, Names, Unclear, letters

from ..state import CULT, MAFIA, TOWN, WEREWOLVES, Limits
from ..traits import Trait
from .rows import DeckRow, DefaultDeck, Options, PlayerRow, RoleRow, VariantRow
from .written import RoleBook


class Setup(rulewright.Setup):
    options: Options = Field(default_factory=Options)
    players: tuple[PlayerRow, ...] = Field(default=(), max_length=MOST_PLAYERS)
    deck: tuple[DeckRow, ...] = Field(default=(), max_length=MOST_PLAYERS)
    roles: tuple[RoleRow, ...] = ()
    default_decks: tuple[DefaultDeck, ...] = ()
    setups: tuple[VariantRow, ...] = ()

    @classmethod
    def complete(cls, given: dict[str, Any], shipped: dict[str, Any]) -> dict[str, Any]:
        """A GM's roles come before the shipped ones, and a deck alone says how many play."""
        tables = shipped | given
        if isinstance(roles := given.get("roles"), list):
            own = set(map(_role_id, roles))
            tables["roles"] = roles + [row for row in shipped["roles"] if row["name"] not in own]
        if "players" not in given and (count := _size_of(given.get("deck"))):
            numbered = [{"name": f"Player {n + 1}"} for n in range(len(shipped["players"]), count)]
            tables["players"] = shipped["players"][:count] + numbered
        return tables

    def default_deck(self) -> list[DeckRow]:
        fitting = (deck for deck in self.default_decks if deck.players == len(self.players))
        return next((deck.cards() for deck in fitting), [])

    def variants(self) -> list[VariantRow]:
        """Those that the options `setup` and `variant` leave for the dice to draw from."""
        name, variant = self.options.setup, self.options.variant
        rows = [row for row in self.setups if letters(row.name) == letters(name)] if name else []
        return [row for row in rows if not variant or letters(row.variant) == letters(variant)]

    def limits(self) -> Limits:
        """The options that the rules go on using, with those that are left out settled."""
        options = self.options
        chosen = options.model_dump(include={field.name for field in fields(Limits)})
        if options.at_deadline is None:
            chosen["at_deadline"] = "nobody" if options.majority else "plurality"
        if options.block_before_jail is None:
            chosen["block_before_jail"] = any(row.block_before_jail for row in self.variants())
        return Limits(**chosen)

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        yield from self._role_faults()
        if not self.players:
            yield Fault(("players",), "nobody plays. Add some players.")
        elif self.options.setup or self.options.variant:
            yield from self._variant_faults()
        else:
            yield from self._deck_faults()

    def _role_faults(self) -> Iterator[Fault]:
        book = RoleBook(self.roles)
        for table in ("players", "deck"):
            for n, row in enumerate(getattr(self, table)):
                if row.role and (wrong := _wrong_with(row.role, row.alignment, book)):
                    yield Fault((table, n, "role"), wrong)
        for table in ("default_decks", "setups"):
            for n, deck in enumerate(getattr(self, table)):
                for wrong in filter(None, (_wrong_with(role, None, book) for role in deck.roles)):
                    yield Fault((table, n, "roles"), wrong)
                if len(deck.roles) > deck.players:
                    yield Fault((table, n), "it has more roles than players.")
        for n, row in enumerate(self.roles):
            if row.name in (TOWN, MAFIA, CULT, WEREWOLVES):
                yield Fault(("roles", n, "name"), f'"{row.name}" is a side. Choose another name.')

    def _variant_faults(self) -> Iterator[Fault]:
        name, seats, place = self.options.setup, len(self.players), ("options", "setup")
        rows = [row for row in self.setups if letters(row.name) == letters(name or "")]
        if not name:
            yield Fault(("options", "variant"), "it needs the option setup, such as newd3.")
        elif not rows:
            yield Fault(place, Names(row.name for row in self.setups).missing(name, "setup"))
        elif not self.variants():
            variants = Names(row.variant for row in rows)
            wrong = variants.missing(self.options.variant or "", "variant")
            yield Fault(("options", "variant"), wrong)
        elif self.deck:
            yield Fault(place, "it takes the place of a deck. Leave out one of the two.")
        elif other := next((row for row in self.variants() if row.players != seats), None):
            yield Fault(place, f"{other.name} is for {other.players} players, and not {seats}.")

    def _deck_faults(self) -> Iterator[Fault]:
        seats, cards = len(self.players), sum(row.count for row in self.deck)
        undealt = sum(row.role is None for row in self.players)
        if undealt and self.deck and cards not in (seats, undealt):
            fewer = f", or for each of the {undealt} with no role" if undealt < seats else ""
            yield Fault(
                ("deck",), f"it has {cards} cards. Give one for each of the {seats} players{fewer}."
            )
        elif undealt and not self.deck and not self.default_deck():
            sizes = [deck.players for deck in self.default_decks] or [0]
            yield Fault(
                ("players",),
                f"there is no default deck for {seats} players, only for {min(sizes)} to "
                f"{max(sizes)}. Give each player a role, or write a deck.",
            )


def _wrong_with(role: str, alignment: str | None, book: RoleBook) -> str:
    try:
        card = book.card(role)
    except Unclear as unclear:
        return unclear.reason
    if Trait.MASON in card.traits and (alignment or card.side) != TOWN:
        return 'masons know each other to be town. For another side, write "Neighbour".'
    return ""


def _role_id(row: Any) -> str | None:
    """None for a row with a fault, which is reported when the whole setup is checked."""
    try:
        return RoleRow.model_validate(row).name
    except ValueError:
        return None


def _size_of(deck: Any) -> int:
    """Nothing, for a deck with a fault: that is reported when the whole setup is checked."""
    try:
        return min(sum(DeckRow.model_validate(row).count for row in deck), MOST_PLAYERS)
    except (TypeError, ValueError):
        return 0
