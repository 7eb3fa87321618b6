"""What effects leave on a fighter. A ruleset keeps one `Load` on each, and it is saved."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from ...kernel.seats import GM, Viewer
from .rules import Unit


@dataclass(slots=True, kw_only=True)
class Held:
    """One lasting thing: a status, a bonus, a barrier, a trap, or an effect that waits."""

    name: str
    """The status, or the skill or card that it came from."""
    kind: Literal["status", "effect", "rule", "delay"] = "status"
    """An `effect` is one lasting effect of a rule. A `rule` is held whole, like a passive."""
    cell: str = ""
    rule: int = 0
    part: int = 0
    """Which of the rule's effects."""
    by: str | None = None
    target: str | None = None
    place: str = ""
    amount: int = 0
    rise: int = 0
    """What the amount grows by after each round."""
    subject: str = ""
    """What the effect's name came to when it was given, such as the skill that is sealed."""
    stacks: int = 1
    left: int | None = None
    """How many more rounds' ends, seconds or actions it takes to run out."""
    unit: Unit = "round"
    uses: int | None = None
    until: str = ""
    fresh: bool = False
    """The round in which it was given is not counted."""
    hidden: bool = False

    @property
    def origin(self) -> tuple[str, str, int, int]:
        """Alike for two that were given by the same effect of the same skill or card."""
        return self.name, self.cell, self.rule, self.part

    def is_known_to(self, viewer: Viewer) -> bool:
        """What is hidden is known to the GM, and to the seat that begins its giver's name."""
        is_giver = bool(viewer and self.by and self.by.startswith(viewer))
        return not self.hidden or viewer == GM or is_giver


@dataclass(slots=True)
class Load:
    held: list[Held] = field(default_factory=list)
    counters: dict[str, int] = field(default_factory=dict)
    used: dict[str, int] = field(default_factory=dict)
    """How often each rule with a limit or a count has come up."""
    history: dict[str, int] = field(default_factory=dict)
    """The figures behind values such as `damage taken last round`."""
    last_skill: str = ""
    last_attacker: str | None = None
    hit_by: list[str] = field(default_factory=list)

    def __deepcopy__(self, memo: Any) -> Self:
        return type(self)(
            [replace(held) for held in self.held],
            dict(self.counters),
            dict(self.used),
            dict(self.history),
            self.last_skill,
            self.last_attacker,
            list(self.hit_by),
        )

    def known_to(self, viewer: Viewer) -> list[Held]:
        return [held for held in self.held if held.is_known_to(viewer)]

    def drop(self, held: Held) -> None:
        self.held = [each for each in self.held if each is not held]

    def holds(self, held: Held) -> bool:
        return any(each is held for each in self.held)

    def status(self, name: str) -> Held | None:
        return next((h for h in self.held if h.kind == "status" and h.name == name), None)

    def streak_of(self, skill: str) -> int:
        """How many times in a row it has just been used."""
        return self.history.get("streak", 0) if self.last_skill == skill else 0

    def note(self, figure: str, more: int) -> None:
        self.history[figure] = self.history.get(figure, 0) + more
