"""A game as it stood at one moment, and what every result of `SavedGame` has in common."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from ..blocks import Report
from ..game.game import Game
from ..kernel.seats import Viewer
from .story import StepCounts


class Position:
    """It shares the live game until that moves on, and then loads a game of its own if asked."""

    def __init__(
        self, text: str, steps: Mapping[str, int], game: Game, load: Callable[[str], Game]
    ) -> None:
        self.text = text
        self.counts = StepCounts(steps)
        self._game: Game | None = game
        self._load = load

    @property
    def game(self) -> Game:
        self._game = self._game or self._load(self.text)
        return self._game

    def let_go(self) -> None:
        self._game = None


@dataclass(kw_only=True)
class Result:
    """What a method of `SavedGame` returns. It does not change when the game goes on."""

    position: Position
    viewer: str | None = None
    """Whom it is drawn for, unless another is named: a player, `gm` or the public (None)."""
    notes: list[str] = field(default_factory=list)
    """Remarks for the GM alone."""

    @property
    def game(self) -> Game:
        return self.position.game

    def report(self, viewer: str | None = None) -> Report:
        """It holds only what the viewer may know."""
        return self._report(self.game.viewer(viewer or self.viewer))

    def for_gm(self, viewer: str | None = None) -> list[str]:
        """What the GM should know besides, when the report is drawn for that viewer."""
        lines = [*self._withheld(self.game.viewer(viewer or self.viewer)), *self.notes]
        return [self.game.roster.named(line) for line in lines]

    def _report(self, viewer: Viewer) -> Report:
        raise NotImplementedError

    def _withheld(self, viewer: Viewer) -> list[str]:
        return []
