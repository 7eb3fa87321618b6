"""What the players are told."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor

from rulewright import Block, Damage, Event, Seat, Text, listed

from .cards import Card
from .state import Body, Defence


def sentence(words: str) -> str:
    """Gives `the Host` its capital, and leaves a player's name as it is."""
    return f"The {words[4:]}" if words.startswith("the ") else words


def change_hp(body: Body, damage: Damage, least: int = 0) -> None:
    """Damage uses up a ward. Nothing changes a body that has already fallen."""
    if not body.hp:
        damage.amount = 0
    elif damage.healing:
        body.hp = min(body.max_hp, body.hp + damage.amount)
    else:
        body.hp, body.ward = max(least, body.hp - damage.amount), 0


@dataclass(slots=True, kw_only=True)
class Hit(Damage):
    """Damage or healing: from a battle, a card's effect, or an empty active slot."""

    body: Body
    by: Body | None = None
    in_battle: bool = False
    blocked: bool = False
    left: int = 0
    felled: bool = False
    waits: bool = False
    """It comes in the middle of something else, so a defeat must wait for a safe moment."""

    def rounded(self, exact: Fraction) -> int:
        """A block stops half, rounded up, so what gets through is rounded down (Handbook 6.3)."""
        return floor(exact)

    def land(self) -> None:
        body, had = self.body, self.body.hp
        # A card's effect never destroys the Host (Handbook 6.1).
        spared = body.owner is None and not self.in_battle
        change_hp(body, self, least=1 if spared else 0)
        self.left, self.felled = body.hp, had > 0 and not body.hp

    def text(self) -> str:
        change = f"is healed for {self.amount}" if self.healing else f"takes {self.amount} damage"
        return f"{sentence(self.target)} {change}, and has {self.left} HP."


@dataclass(slots=True)
class TurnBegan(Event):
    number: int
    player: Seat

    def text(self) -> str:
        return f"Turn {self.number}: {self.player}."


@dataclass(slots=True)
class Drew(Event):
    """What everyone sees of a draw."""

    player: Seat
    deck: str
    count: int

    def text(self) -> str:
        cards = "a card" if self.count == 1 else f"{self.count} cards"
        return f"{self.player} draws {cards} from the {self.deck.title()} deck."


@dataclass(slots=True)
class Got(Event):
    """For the one whose hand it is."""

    card: Card

    def text(self) -> str:
        return f"You get {self.card}"


@dataclass(slots=True)
class Played(Event):
    player: Seat
    card: Card
    slot: str

    def text(self) -> str:
        return f"{self.player} plays into {self.slot}: {self.card}"


@dataclass(slots=True)
class HostRose(Event):
    card: Card

    def text(self) -> str:
        return f"A Host rises: {self.card}"


@dataclass(slots=True)
class Activated(Event):
    """A card's effects begin."""

    title: str
    card: str
    cue: str
    effects: str
    printed: Card

    def text(self) -> str:
        return f"{sentence(self.title)} · {self.printed.abilities[self.cue]}"


@dataclass(slots=True)
class Affected(Event):
    """What an effect did, other than to HP."""

    title: str
    change: str

    def text(self) -> str:
        return f"{sentence(self.title)} {self.change}."


@dataclass(slots=True)
class Struck(Event):
    striker: str
    defender: str
    attack: int
    back: bool

    def text(self) -> str:
        verb = "strikes back at" if self.back else "attacks"
        return f"{sentence(self.striker)} {verb} {self.defender} for {self.attack}."


@dataclass(slots=True)
class Defended(Event):
    defender: str
    defence: Defence
    needed: int
    held: bool

    def text(self) -> str:
        result = f"{self.defence}s" if self.held else f"fails to {self.defence}"
        return f"{sentence(self.defender)} {result} (needed {self.needed})."


@dataclass(slots=True)
class Defeated(Event):
    title: str

    def text(self) -> str:
        return f"{sentence(self.title)} is defeated."

    def block(self) -> Block:
        return Text(self.text(), "death")


@dataclass(slots=True)
class Awaited(Event):
    """A choice that interrupts the turns."""

    provisional = True
    words: str

    def text(self) -> str:
        return f"{self.words}."


@dataclass(slots=True)
class Ended(Event):
    winners: list[Seat]
    by_hosts: bool

    def text(self) -> str:
        if self.by_hosts:
            return f"The last Host has fallen: victory for {listed(self.winners) or 'nobody'}."
        return f"{listed(self.winners) or 'Nobody'} is left standing."
