"""What `verify` found."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias

from ..blocks import Block, Report, Text
from ..kernel.names import listed
from ..kernel.seats import GM, Viewer
from .position import Result
from .story import warning_for

ListedKind: TypeAlias = Literal[
    "undone", "redone", "edit", "update", "by_hand", "ruling", "rule", "rewrite", "other_version"
]
_HEADINGS: dict[ListedKind, str] = {
    "other_version": "Made by other versions, and not what the installed ones give",
    "rewrite": "Rewrites of what players had been told",
    "rule": "Rulings on posts",
    "undone": "Taken back",
    "redone": "Taken back, then put back as it was",
    "edit": "Edits",
    "update": "Changes of the setup",
    "ruling": "Adjustments of damage",
    "by_hand": "Dice entered by hand, which the seed cannot vouch for",
}
_SECRET = "(secret until the game is over)"


class Problem(NamedTuple):
    step: int | None
    """None is the game as a whole."""
    reason: str

    def __str__(self) -> str:
        return self.reason if self.step is None else f"Step {self.step}: {self.reason}"


class Listed(NamedTuple):
    """A step that the seed and the installed rules alone do not account for."""

    step: int | None
    kind: ListedKind
    text: str

    def __str__(self) -> str:
        return self.text if self.step is None else f"Step {self.step}: {self.text}"


@dataclass(kw_only=True)
class Findings(Result):
    commitment: str = ""
    posted: bool = False
    """Whether it was checked against a commitment that the players were given."""
    steps: int = 0
    dice: int | None = 0
    replayed: int = 0
    """How many steps were played again, and came out the same."""
    problems: list[Problem] = field(default_factory=list)
    listed: list[Listed] = field(default_factory=list)
    versions: list[str] = field(default_factory=list)
    """The packages that made the steps which differ, with the versions to install."""

    @property
    def ok(self) -> bool:
        return not self.problems and not self.versions

    def _is_open_to(self, viewer: Viewer) -> bool:
        """While the game runs, whatever is quoted from the log may be secret."""
        return viewer == GM or self.game.outcome is not None

    def _report(self, viewer: Viewer) -> Report:
        shown = self if self._is_open_to(viewer) else self._without_secrets(viewer)
        blocks = [*warning_for(viewer), *shown._verdict()]
        for kind, heading in _HEADINGS.items():
            if found := [item for item in shown.listed if item.kind == kind]:
                blocks.append(Text(heading, "heading"))
                blocks += (Text(str(item), "item") for item in found)
        data = {
            "ok": self.ok,
            **{key: getattr(shown, key) for key in ("commitment", "steps", "dice", "replayed")},
            "versions": self.versions,
            "problems": [problem._asdict() for problem in shown.problems],
            "listed": [item._asdict() for item in shown.listed],
        }
        return Report(blocks, data, ok=self.ok)

    def _without_secrets(self, viewer: Viewer) -> "Findings":
        """Even a count of steps or dice can show that somebody has acted in secret."""
        steps = self.position.counts.of(viewer)
        return replace(
            self,
            steps=steps,
            replayed=max(0, steps - (self.steps - self.replayed)),
            dice=None,
            problems=[p if p.step is None else p._replace(reason=_SECRET) for p in self.problems],
            listed=[Listed(None, "rewrite", _SECRET) for i in self.listed if i.kind == "rewrite"],
        )

    def _withheld(self, viewer: Viewer) -> list[str]:
        if self._is_open_to(viewer):
            return []
        lines = [str(problem) for problem in self.problems if problem.step is not None]
        lines += (f"{_HEADINGS[item.kind]}, step {item.step}: {item.text}" for item in self.listed)
        return [f"For the GM: {line}" for line in lines]

    def _verdict(self) -> Iterator[Block]:
        if self.problems:
            yield Text("This save does not verify.", "strong")
            yield from (Text(str(problem), "item") for problem in self.problems)
            return
        if self.versions:
            yield Text("Not proved: the installed versions play some steps otherwise.", "strong")
            yield Text(f"To check those, install {listed(self.versions)}.", "item")
        else:
            yield Text("Verified: every step is what the seed and the rules give.", "strong")
        yield Text(f"Dice checked: {'all' if self.dice is None else f'{self.dice:,}'}", "item")
        yield Text(f"Steps played again: {self.replayed:,} of {self.steps:,}", "item")
        advice = (
            "the one you gave" if self.posted else "compare it with the one posted at the start"
        )
        yield Text(f"Commitment: {self.commitment} ({advice})", "item")
