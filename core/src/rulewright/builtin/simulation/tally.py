"""What a batch of games adds up to.

It holds only counts, so it takes no more room for more games, and batches add up to the same
whoever played them, in whatever order.
"""

from collections import Counter
from dataclasses import dataclass, field, fields
from typing import Literal, NamedTuple, TypeAlias

Group: TypeAlias = Literal["side", "character", "order", "bot"]


class Use(NamedTuple):
    """A seat's first use of something, or a trait that it had from the start.

    A seat that lasts longer uses more things, and wins more. So a use is compared only with the
    seats of its side that got as far, to the same `stage`.
    """

    name: str
    """Empty, for all the seats that got to this stage."""
    side: str
    stage: int


@dataclass(slots=True)
class Tally:
    games: int = 0
    steps: int = 0
    draws: int = 0
    unfinished: int = 0
    lengths: Counter[int] = field(default_factory=Counter)
    wins: Counter[str] = field(default_factory=Counter)
    """By the names in the outcomes, and by side."""
    played: Counter[tuple[Group, str]] = field(default_factory=Counter)
    won: Counter[tuple[Group, str]] = field(default_factory=Counter)
    used: Counter[Use] = field(default_factory=Counter)
    used_and_won: Counter[Use] = field(default_factory=Counter)
    hits: Counter[tuple[str, bool]] = field(default_factory=Counter)
    """By cause, and by whether it heals."""
    damage: Counter[tuple[str, bool]] = field(default_factory=Counter)
    damage_by: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By character and cause."""
    failures: dict[int, str] = field(default_factory=dict)
    """The errors of the first few games that raised, by seed."""
    failed: int = 0

    def add(self, other: "Tally") -> None:
        for member in fields(self):
            mine, theirs = getattr(self, member.name), getattr(other, member.name)
            if isinstance(mine, int):
                setattr(self, member.name, mine + theirs)
            else:
                mine.update(theirs)
        self.failures = dict(sorted(self.failures.items())[:5])
