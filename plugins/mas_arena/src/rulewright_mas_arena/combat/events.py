"""What happens in a fight."""

from dataclasses import dataclass

from rulewright import Damage, Event, Message
from rulewright.toolkit.effects import Cast, was_stopped

from .sheets import Fighter, Skill


@dataclass(slots=True, kw_only=True)
class Hit(Damage):
    """Damage or healing between fighters, as the damage hooks get it."""

    attacker: Fighter
    """The defender too, where the `source` is None."""
    defender: Fighter
    skill: Skill | None = None
    """None where the HP changes by an effect, which no property or guard touches."""
    cast: Cast[Fighter] | None = None
    """The setting of the skill's own effects."""
    properties: tuple[str, ...] = ()
    """Those of an effect such as `hurt 20 Fire`."""
    blocked: bool = False
    overdriven: bool = False
    when: str = ""
    change: int = 0
    left: int = 0

    def land(self) -> None:
        # HP may go below zero here, so that a healing at the same instant is set against the hit.
        fighter = self.defender
        self.change = min(self.amount, fighter.max_hp - fighter.hp) if self.healing else self.amount
        fighter.hp += self.change if self.healing else -self.change
        self.left = max(0, fighter.hp)

    def text(self) -> str:
        own = self.source == self.target
        cause = f"{self.when}{self.source}'s {self.cause}" if self.source else self.cause
        if self.healing:
            what = f"restores {self.change} HP" if own else f"heals {self.target} for {self.change}"
        elif self.amount == 0:
            what = "misses" if was_stopped(self, ["miss"]) else "does nothing to"
            return f"{cause} {what} {self.target}."
        elif self.skill is None:
            what = f"costs {self.amount} HP" if own else f"hurts {self.target} for {self.amount}"
        else:
            through = " through a block" if self.blocked else ""
            what = f"hits {self.target}{through} for {self.amount}"
        return f"{cause} {what} ({self.left} HP left)."


@dataclass(slots=True)
class Dodged(Event):
    when: str
    source: str
    skill: str
    target: str

    def text(self) -> str:
        return f"{self.when}{self.target} dodges {self.source}'s {self.skill}."


@dataclass(slots=True)
class Used(Event):
    """A skill that does no damage, or none yet."""

    when: str
    source: str
    skill: str
    target: str = ""

    def text(self) -> str:
        target = f" on {self.target}" if self.target not in ("", self.source) else ""
        return f"{self.when}{self.source} uses {self.skill}{target}."


@dataclass(slots=True)
class Missed(Event):
    when: str
    source: str
    skill: str
    why: str

    def text(self) -> str:
        return f"{self.when}{self.source}'s {self.skill} {self.why}."


@dataclass(slots=True)
class Moved(Event):
    seat: str
    area: str

    def text(self) -> str:
        return f"{self.seat} moves to {self.area}."


@dataclass(slots=True)
class Meters(Message):
    """A player's own meters, as a round begins."""

    kind = "message"
    provisional = True


@dataclass(slots=True)
class Overdrive(Event):
    fighter: str

    def text(self) -> str:
        return f"{self.fighter} goes into Overdrive!"


@dataclass(slots=True)
class Revealed(Event):
    fighter: str
    part: str

    def text(self) -> str:
        return f"{self.fighter} makes this public. {self.part}"
