"""What happens in the Dungeon, outside the blows and the rolls themselves."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulewright import Block, Event, Message, Seat, Text, listed


@dataclass(slots=True)
class Called(Event):
    """A Dice-Logic event begins."""

    event: str
    words: str
    call: str

    def text(self) -> str:
        words = f"{self.words}." if self.words[-1:].isalnum() else self.words
        return " ".join(filter(None, (f"{self.event}.", words, self.call)))


@dataclass(slots=True)
class Result(Event):
    player: Seat
    words: str

    def text(self) -> str:
        named = "{name}" in self.words
        return (
            self.words.replace("{name}", self.player) if named else f"{self.player}: {self.words}"
        )


@dataclass(slots=True)
class Tally(Message):
    """A count or an offer, which a late post may change."""

    kind = "message"
    provisional = True


@dataclass(slots=True)
class Meters(Message):
    """A player's own points, as a round begins. The next round's take their place."""

    kind = "message"
    routine = True


@dataclass(slots=True)
class Ticker(Event):
    routine = True
    order: Sequence[str]

    def text(self) -> str:
        return f"Ticker: {' → '.join(self.order)}"


@dataclass(slots=True)
class SavedValues(Event):
    lowest_first: Sequence[Seat]

    def text(self) -> str:
        values = [f"{seat} {value}" for value, seat in enumerate(self.lowest_first, 1)]
        return f"Saved values: {listed(values)}."


@dataclass(slots=True)
class Voted(Event):
    routine = True
    player: Seat
    floor: str

    def text(self) -> str:
        return f"{self.player} votes for {self.floor}."


@dataclass(slots=True)
class Fell(Event):
    player: Seat
    companion: str

    def text(self) -> str:
        return f"{self.player} falls, and must sacrifice {self.companion} or black out!"


@dataclass(slots=True)
class BlackedOut(Event):
    player: Seat

    def text(self) -> str:
        return f"{self.player} blacks out!"

    def block(self) -> Block:
        return Text(self.text(), "death")


@dataclass(slots=True)
class Defeated(Event):
    enemy: str

    def text(self) -> str:
        return f"{self.enemy} is defeated!"

    def block(self) -> Block:
        return Text(self.text(), "death")
