"""What the GM or a designer writes."""

from collections.abc import Iterator
from typing import Annotated, Any, Self, get_args

from pydantic import Field

import rulewright
from rulewright import Fault, InputError, Name, Names, Row, Seat, fold, name_in, one_of, read_by
from rulewright.toolkit.effects import StatusRow

from ..actions import ACTIVE
from ..cards import OWN_DECK, Card, Kind, When
from ..language import DRAWN_DECKS, LANGUAGE, Sort, aimed_at, lands_on
from ..state import HOST, Copy, Player, StandingOrder

FEWEST_PLAYERS, MOST_PLAYERS = 2, 6
MOST_CARDS = 10_000
_SEATS = f"Spirit Summoner is for {FEWEST_PLAYERS} to {MOST_PLAYERS} players"

# For each kind of card: the columns that it must fill, and the others that it may.
_COLUMNS: dict[Kind, tuple[str, str]] = {
    "character": ("hp", "attack overdrive"),
    "character/assist": ("hp", "attack overdrive active"),
    "assist": ("hp becomes", "attack active"),
    "active item": ("active", "uses"),
    "passive item": ("", "uses"),
    "host": ("hp", "attack"),
}
_WITHOUT_FOE = (None, "played", "turn starts", "turn ends")
_SORTS: dict[str, set[Sort]] = {
    "active": {"active"},
    "allies": {"active", "assist"},
    "player": {"player"},
    "foes": {"active"},
    "opponents": {"player"},
    "host": {"host"},
}


Order = Annotated[StandingOrder, one_of(get_args(StandingOrder), "standing order")]


Cell = Annotated[str, read_by(LANGUAGE.read)]
_CELLS = ("overdrive", "active", "passive", "effect")


def _can_land(cell: str, *, chosen: bool) -> bool:
    """False for `destroy host`. All the effects on one `target` must fit the one that is chosen."""
    fits = set(get_args(Sort)).intersection(*map(lands_on, aimed_at("target", cell)))
    if chosen and not fits:
        return False
    return all(
        sorts & lands_on(effect) for who, sorts in _SORTS.items() for effect in aimed_at(who, cell)
    )


class Options(rulewright.Options):
    hp: int = Field(default=50, ge=1, le=1000, description="Each player's HP.")
    hosts: int = Field(
        default=3, ge=1, le=1000, description="How many Hosts must fall for all alive to win."
    )
    order: Order = Field(
        default="ask", description="Everyone's first standing order: block, dodge, best or ask."
    )
    draw_lots: bool = Field(
        default=True, description="Whether lots decide who goes first; else the first player does."
    )


class PlayerRow(rulewright.PlayerRow):
    order: Order | None = Field(default=None, description="Their own first standing order.")


class CardRow(Row):
    name: Name = Field(description="No two cards have the same name.")
    kind: Annotated[Kind, one_of(get_args(Kind), "kind of card")] = Field(
        description=f"One of: {', '.join(get_args(Kind))}."
    )
    hp: int = Field(default=0, ge=0, le=1000, description="For all but items.")
    attack: int = Field(default=0, ge=0, le=1000, description="Its damage in battle.")
    becomes: Name | None = Field(
        default=None, description="For an assist: the character that it is in the active slot."
    )
    overdrive: Cell = Field(
        default="", description='A character\'s Overdrive, such as "hurt target 4; heal self 2".'
    )
    active: Cell = Field(
        default="", description="What an assist does when used, or an active item when tapped."
    )
    passive: Cell = Field(
        default="", description='What holds while it is in play, such as "armour active 1".'
    )
    when: Annotated[When, one_of(get_args(When), "trigger")] | None = Field(
        default=None, description=f"What sets off `effect`: {', '.join(get_args(When))}."
    )
    effect: Cell = Field(default="", description="What it does then.")
    uses: int | None = Field(
        default=None, ge=1, le=1000, description="An item is discarded after so many effects."
    )
    copies: int = Field(
        default=1, ge=1, le=100, description="How many are in its own deck, and in the Fusion deck."
    )

    def card(self, characters: Names) -> Card:
        cells = {column: value for column, value in self if column != "copies"}
        cells["becomes"] = self.becomes and characters.same(self.becomes)
        return Card(**cells)

    def faults(self, characters: Names) -> Iterator[tuple[str, str]]:
        """Each with its column."""
        must, may = (columns.split() for columns in _COLUMNS[self.kind])
        for column in ("hp", "attack", "becomes", "overdrive", "active", "uses"):
            if column in must and not getattr(self, column):
                yield column, f'a card of the kind "{self.kind}" needs this.'
            elif getattr(self, column) and column not in must + may:
                yield column, f'a card of the kind "{self.kind}" cannot have this. Leave it out.'
        if self.becomes and not characters.same(self.becomes):
            yield "becomes", characters.missing(self.becomes, "character")
        if bool(self.when) != bool(self.effect):
            yield "effect" if self.when else "when", "`when` and `effect` go together. Fill both."
        if self.kind == "passive item" and not (self.passive or self.effect):
            yield "passive", "a passive item needs this, or `when` and `effect`."
        yield from self._effect_faults()

    def _effect_faults(self) -> Iterator[tuple[str, str]]:
        if self.when in _WITHOUT_FOE and aimed_at("target", self.effect):
            yield "effect", "there is no `foe` or `target` here. Name a group, such as `foes`."
        for column in _CELLS:
            cell = getattr(self, column)
            if not _can_land(cell, chosen=column in ("overdrive", "active")):
                yield column, f'"{cell}" can never land. Change the effect, or whom it is for.'
        if LANGUAGE.read(self.overdrive).says("restore overdrive"):
            yield "overdrive", "an Overdrive cannot restore an Overdrive: an assist or an item can."


class Setup(rulewright.Setup):
    options: Options = Field(default_factory=Options)
    players: tuple[PlayerRow, ...]
    cards: tuple[CardRow, ...]
    statuses: tuple[StatusRow, ...] = ()

    @classmethod
    def complete(cls, given: dict[str, Any], shipped: dict[str, Any]) -> dict[str, Any]:
        """Where a GM extends the set, a card with a shipped card's name takes its place."""
        tables = shipped | given
        if isinstance(rows := tables["cards"], list):
            theirs = {id(row) for row in shipped["cards"]}
            own = {name_in(row) for row in rows if id(row) not in theirs}
            tables["cards"] = [r for r in rows if id(r) not in theirs or name_in(r) not in own]
        return tables

    @property
    def characters(self) -> Names:
        return Names(row.name for row in self.cards if OWN_DECK[row.kind] == "character")

    def player(self, seat: Seat, row: PlayerRow) -> Player:
        """As they begin the game."""
        hp = self.options.hp
        return Player(owner=seat, hp=hp, max_hp=hp, order=row.order or self.options.order)

    def copies(self) -> Iterator[Copy]:
        """Each card is in the deck of its kind and, unless it is a Host, in the Fusion deck too."""
        for row in self.cards:
            yield from [Copy(row.name, OWN_DECK[row.kind])] * row.copies
            if row.kind != "host":
                yield from [Copy(row.name, "fusion")] * row.copies

    def for_players(self, count: int) -> Self:
        if not FEWEST_PLAYERS <= count <= MOST_PLAYERS:
            raise InputError(f"--players {count}: {_SEATS}.")
        return super().for_players(count)

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        if not FEWEST_PLAYERS <= len(self.players) <= MOST_PLAYERS:
            yield Fault(("players",), f"{_SEATS}, and there are {len(self.players)}.")
        for row, player in enumerate(self.players):
            if fold(HOST) in map(fold, (player.name, *player.aliases)):
                yield Fault(("players", row), f'"{HOST}" means the Host. Choose another name.')
        yield from self._card_faults()
        yield from self._deck_faults()
        yield from self.twice_named("statuses")
        yield from self._name_faults()

    def _name_faults(self) -> Iterator[Fault]:
        """The statuses, counters, decks and cards that cells name must be there."""
        cells = [
            (("cards", number, column), getattr(row, column))
            for number, row in enumerate(self.cards)
            for column in _CELLS
        ]
        cards = [row.name for row in self.cards if row.kind != "host"]
        names = {"deck": DRAWN_DECKS, "card": cards, "tag": get_args(Sort)}
        return LANGUAGE.faults(cells, self.statuses, names)

    def _card_faults(self) -> Iterator[Fault]:
        characters, taken = self.characters, {fold(ACTIVE), fold(HOST)}
        for row, card in enumerate(self.cards):
            if fold(card.name) in taken:
                yield Fault(("cards", row, "name"), "this name is taken. Choose another.")
            taken.add(fold(card.name))
            for column, message in card.faults(characters):
                yield Fault(("cards", row, column), message)

    def _deck_faults(self) -> Iterator[Fault]:
        if (total := sum(row.copies for row in self.cards)) > MOST_CARDS:
            yield Fault(("cards",), f"there are {total:,} copies, and the limit is {MOST_CARDS:,}.")
        for deck, least in (("character", len(self.players)), ("host", 1)):
            size = sum(row.copies for row in self.cards if OWN_DECK[row.kind] == deck)
            if size < least:
                yield Fault(
                    ("cards",),
                    f"the {deck.title()} deck needs {least} or more cards, and has {size}. Add rows"
                    ' or copies, or keep the shipped cards with a first line: extend = ["cards"]',
                )
