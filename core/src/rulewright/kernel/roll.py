"""A roll at the table, as the hooks and the log see it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from .. import dice
from .event import Event

RollKind: TypeAlias = Literal[
    "attack", "defence", "damage", "healing", "check", "initiative", "chance"
]

_LONGEST_WORKING = 600
"""Characters, so that a roll stays one line of a chat message."""


@dataclass(slots=True)
class Roll(Event):
    expression: str | dice.Expression
    """The dice. `before_roll` may change them."""
    purpose: str
    by: str | None
    values: Mapping[str, int] | None
    kind: RollKind | None = None  # type: ignore[assignment, misc]
    """What it is for, in a word that means the same in every ruleset."""
    under: bool = False
    """A low total is good, so a bonus is taken off it."""
    bonuses: list[tuple[int, str]] = field(default_factory=list)
    result: dice.Roll = field(init=False)
    """Every die, once they are rolled."""
    total: int = field(init=False)

    def add(self, bonus: int, label: str) -> None:
        """Helps whoever rolls by so much, or hinders them if it is negative. For `before_roll`."""
        self.bonuses.append((-bonus if self.under else bonus, label))

    @property
    def log_kind(self) -> str:
        return "roll"

    def text(self) -> str:
        who = f"{self.by}'s roll" if self.by else "Roll"
        bonuses = "".join(f" {bonus:+} ({label})" for bonus, label in self.bonuses)
        total = f" → {self.total}" if bonuses or self.total != self.result.total else ""
        return f"{who} for {self.purpose}: {self.result.text(_LONGEST_WORKING)}{bonuses}{total}"
