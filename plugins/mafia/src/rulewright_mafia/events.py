"""What the players are told."""

from dataclasses import dataclass

from rulewright import Block, Damage, Event, Message, Seat, Text, listed

from .state import ABSTAIN


@dataclass(slots=True)
class Voted(Event):
    routine = True
    provisional = True
    voter: Seat
    target: str
    count: int
    needed: int | None
    """None where no number of votes ends the day."""
    late: bool

    def text(self) -> str:
        what = "abstains" if self.target == ABSTAIN else f"votes for {self.target}"
        tally = f"{self.count} of {self.needed}" if self.needed else f"{self.count} so far"
        return f"{self.voter} {what}: {tally}{', late' if self.late else ''}."


class Noted(Message):
    """That a small action was taken."""

    routine = True


class Notice(Message):
    """How the day stands just now, such as its deadline."""

    provisional = True


class Verdict(Message):
    """The day is decided. Nobody is dead of it yet."""

    provisional = True


@dataclass(slots=True, kw_only=True)
class Blow(Damage):
    """A kill that no protection has stopped. Any damage is deadly, so a hook stops it with none."""

    kind = "damage"

    def text(self) -> str:
        return f"The kill on {self.target} {'lands' if self.amount else 'does no harm'}."


class Death(Message):
    """Somebody has died."""

    def block(self) -> Block:
        return Text(self.words, "death")


class Role(Message):
    """A player's role message."""


class Result(Message):
    """What a player learns in the night."""


class Trace(Message):
    """Why a night action did what it did, for the GM."""


class Phase(Message):
    """A day or a night begins."""

    def block(self) -> Block:
        return Text(self.words, "strong")


@dataclass(slots=True)
class GameOver(Event):
    winners: list[str]
    draw: bool

    def text(self) -> str:
        names = listed([side.replace("_", " ") for side in self.winners])
        if self.draw:
            return "The game is a draw" + (f", with a win for: {names}." if names else ".")
        return f"The game is won by: {names}."
