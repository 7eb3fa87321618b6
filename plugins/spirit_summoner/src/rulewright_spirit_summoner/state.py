"""Everything on the table (Handbook 6.1)."""

from collections import deque
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias

from pydantic import BeforeValidator, Field

from rulewright import Seat
from rulewright.toolkit.effects import Heeding, Load, Status
from rulewright.toolkit.references import Health, Refers

from .cards import Card, DeckName, Natural, Positive

ASSIST_SLOTS = 2
ITEM_SLOTS = 3
HAND_LIMIT = 3
HOST = "Host"
DEAL, TURN = "deal", "turn"
"""The kinds of turn that the hooks hear of."""

Defence = Literal["block", "dodge"]
StandingOrder = Literal["block", "dodge", "best", "ask"]
CardName = Annotated[str, Refers("cards", "card")]


@dataclass(frozen=True, slots=True)
class Copy:
    """One piece of cardboard, and the deck to whose discards it goes back."""

    name: CardName
    deck: DeckName = "fusion"
    seen: bool = False
    """Everybody saw it go back to the hand that it is in."""
    token: bool = False
    """It was summoned from outside the decks, and goes to no hand and no discards."""


# So that a GM can edit a hand as a list of names.
Held = Annotated[Copy, BeforeValidator(lambda c: {"name": c} if isinstance(c, str) else c)]


@dataclass(slots=True)
class Deck:
    cards: list[CardName]
    """The top card is the last."""
    discards: list[CardName] = field(default_factory=list)


class Spot(NamedTuple):
    """Where a body is: a player has no card, and the Host has no owner."""

    owner: Seat | None
    card: str | None


@dataclass(slots=True, eq=False, kw_only=True)
class Piece:
    """A card in play."""

    name: str
    """Its name on this board, where a second Moth is Moth 2."""
    face: CardName
    """The card that it plays as: its own, unless it was forced into a character."""
    copy: Copy
    owner: Seat | None
    hp: Annotated[Natural, Health("max_hp")]
    max_hp: Natural
    attack: Natural
    ward: Natural = 0
    overdrive: bool = False
    uses: Positive | None = None
    used: bool = False
    """Its active has been used this turn."""
    load: Load = field(default_factory=Load)

    @property
    def title(self) -> str:
        return f"{self.owner}'s {self.name}" if self.owner else f"the Host {self.name}"

    @property
    def spot(self) -> Spot:
        return Spot(self.owner, self.name)


@dataclass(slots=True, eq=False, kw_only=True)
class Player:
    owner: Seat
    hp: Annotated[Natural, Health("max_hp")]
    max_hp: Positive
    order: StandingOrder
    ward: Natural = 0
    hand: list[Held] = field(default_factory=list)
    due: list[Held] = field(default_factory=list)
    """Cards that reach the hand once the active slot is filled."""
    active: Piece | None = None
    assists: list[Piece] = field(default_factory=list)
    items: list[Piece] = field(default_factory=list)
    first_character: str = ""
    load: Load = field(default_factory=Load)

    @property
    def title(self) -> str:
        return self.owner

    @property
    def spot(self) -> Spot:
        return Spot(self.owner, None)

    @property
    def fighters(self) -> list[Piece]:
        return [self.active, *self.assists] if self.active else [*self.assists]

    @property
    def board(self) -> list[Piece]:
        return (
            [self.active, *self.assists, *self.items] if self.active else self.assists + self.items
        )

    @property
    def bodies(self) -> list["Body"]:
        return [*self.board, self]

    def piece(self, name: str) -> Piece | None:
        if self.active and self.active.name == name:
            return self.active
        for piece in self.assists + self.items:
            if piece.name == name:
                return piece
        return None


Body: TypeAlias = Player | Piece
"""What can be attacked, or be the target of an effect."""


class Trigger(NamedTuple):
    """A card's effects, set off."""

    piece: Piece
    cue: str
    """Which of them, as in `Card.abilities`. With `always`, its passive comes into play."""
    effects: str
    player: Player
    """Whom it acts for: its owner or, for the Host, the player who set it off."""
    other: Body | None = None
    """Its `target` or its `foe`."""


@dataclass(slots=True)
class Battle:
    striker: Spot
    defender: Spot
    roll: int | None = None
    """The striker's roll, while the defender chooses."""
    strike_back: bool = False
    over: bool = False


@dataclass(slots=True, kw_only=True)
class State(Heeding):
    players: dict[Seat, Player]
    up: Seat
    """Whose turn it is, or was last."""
    turn: Natural = 0
    phase: Literal["turn", "between turns", "over"] = "between turns"
    spent: list[str] = field(default_factory=list)
    """The once-a-turn actions that have been taken."""
    battle: Battle | None = None
    host: Piece | None = None
    hosts_fallen: Natural = 0
    hosts_to_win: Positive
    decks: dict[DeckName, Deck]
    cards: dict[str, Card]
    statuses: dict[str, Status] = field(default_factory=dict)
    triggers: Annotated[deque[Any], Field(exclude=True)] = field(default_factory=deque)
    """The Triggers that wait their turn. None outlasts a step, so they are not saved."""
    fallen: Annotated[list[Any], Field(exclude=True)] = field(default_factory=list)
    """The bodies that have no HP and are still to be defeated, each with whoever felled it."""

    @property
    def alive(self) -> list[Player]:
        return [player for player in self.players.values() if player.hp]

    @property
    def pieces(self) -> list[Piece]:
        pieces = []
        for player in self.players.values():
            pieces += player.board
        return [*pieces, self.host] if self.host else pieces

    @property
    def bodies(self) -> list[Body]:
        """All that has HP: the players who are in the game, their characters, and the Host."""
        bodies: list[Body] = []
        for player in self.players.values():
            if player.hp:
                bodies += (player, *player.fighters)
        return [*bodies, self.host] if self.host else bodies

    @property
    def winners(self) -> list[Seat] | None:
        """The last player alive; or all who are alive when the third Host falls (Handbook 6)."""
        alive = [seat for seat, player in self.players.items() if player.hp]
        return alive if len(alive) < 2 or self.hosts_fallen >= self.hosts_to_win else None

    def at(self, spot: Spot) -> Body | None:
        if spot.owner is None:
            return self.host
        player = self.players[spot.owner]
        return player if spot.card is None else player.piece(spot.card)

    def named(self, target: str) -> Body | None:
        """The body that a `Damage` names: by a seat, by `Host`, or by a card's title."""
        if target == HOST:
            return self.host
        return next((body for body in self.bodies if body.title == target), None)

    def in_play(self, body: Body) -> bool:
        if isinstance(body, Player):
            return body.hp > 0
        return body in self.players[body.owner].board if body.owner else body is self.host
