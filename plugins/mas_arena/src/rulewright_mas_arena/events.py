"""What happens in the Arena, outside the blows themselves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rulewright import GM, Block, Event, Seat, Text, Timeline, Viewer, listed

from .actions import Plan


@dataclass(slots=True)
class Posted(Event):
    routine = True
    seat: Seat
    plan: Plan

    def text(self) -> str:
        return f"{self.seat} has posted."

    def details(self) -> Mapping[Viewer, str]:
        return dict.fromkeys((self.seat, GM), str(self.plan))


@dataclass(slots=True)
class Timestamps(Event):
    rows: Sequence[tuple[str, int, int, str]]

    def text(self) -> str:
        return "; ".join(f"{start}–{end} {who}: {what}" for who, start, end, what in self.rows)

    def block(self) -> Block:
        return Timeline(self.rows, "Timeline, in seconds")


@dataclass(slots=True)
class Penalised(Event):
    seat: Seat
    why: str
    count: int
    limit: int

    def text(self) -> str:
        return f"{self.seat} {self.why}: penalties {self.count} of {self.limit}."


@dataclass(slots=True)
class Eliminated(Event):
    when: str
    seats: Sequence[Seat]

    def text(self) -> str:
        return f"{self.when}{listed(self.seats)} {'is' if len(self.seats) == 1 else 'are'} out!"

    def block(self) -> Block:
        return Text(self.text(), "death")


@dataclass(slots=True)
class DuelBegan(Event):
    title: str
    order: Sequence[Seat]
    length: int

    def text(self) -> str:
        return (
            f"{self.title}: {' v '.join(self.order)}, {self.length} turns. {self.order[0]} starts."
        )


@dataclass(slots=True)
class DuelEnded(Event):
    order: Sequence[Seat]
    turns: int

    def text(self) -> str:
        turns = "1 turn" if self.turns == 1 else f"{self.turns} turns"
        return f"The duel of {listed(self.order)} is over, after {turns}."


@dataclass(slots=True)
class Intermission(Event):
    closed: str | None
    refuge: str

    def text(self) -> str:
        words = "Intermission! AP, Strong Moves, VP and Overdrive come back."
        if self.closed:
            words += f" {self.closed} closes, and those in it go to {self.refuge}."
        return words
