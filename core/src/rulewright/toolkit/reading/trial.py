"""Trying actions on a copy of the game."""

from enum import IntEnum
from typing import Any

from ...game.game import Game
from ...kernel.action import Action, inner_actions
from ...kernel.errors import NotYet, Refused, Unclear
from .phrasebook import Deed, Phrasebook


class Legality(IntEnum):
    REFUSED = 0
    NOT_YET = 1
    ALLOWED = 2


class Trial:
    """The game as it would be after the deeds so far. The real one is never changed."""

    def __init__(self, book: Phrasebook[Any]) -> None:
        self.book, self.seat, self.time = book, book.seat, book.post.time
        self.whole = book.game.rules.actions_for(book.seat)
        """The kinds of deed that are actions by themselves, and not parts of a turn."""
        self.deeds: list[Deed] = []
        self._game = book.game
        self._due: list[Action] = []
        """They are played only when something is asked, as most posts have a single action."""

    def add(self, deed: Deed) -> None:
        self.deeds.append(deed)
        if type(deed.action) in self.whole:
            self._due.append(deed.action)

    def legality(self, action: Action, text: str = "") -> Legality:
        if self._is_out_of_bounds(type(action)):
            return Legality.ALLOWED
        if type(action) in self.whole:
            return self._check(self._now(), action)
        parts = [deed for deed in self.deeds if type(deed.action) not in self.whole]
        try:
            found = self.book.assemble([*parts, Deed(action, text)])
        except Unclear as unclear:
            return Legality.ALLOWED if unclear.guess else Legality.REFUSED
        except Refused:
            return Legality.REFUSED
        checked = (self._check(self._now(), item) for item in found if isinstance(item, Action))
        return min(checked, default=Legality.REFUSED)

    def overall(self) -> Legality:
        """Of all the deeds together."""
        try:
            found = self.book.assemble(self.deeds) if self.deeds else ()
        except Refused:
            return Legality.REFUSED
        fresh, worst = Trial(self.book), Legality.ALLOWED
        for action in (item for item in found if isinstance(item, Action)):
            worst = min(worst, fresh.legality(action))
            fresh.add(Deed(action, ""))
        return worst

    def moves(self, kind: type[Action]) -> list[Action]:
        """The legal moves of one verb, also those that are parts of a turn."""
        moves = [] if self._is_out_of_bounds(kind) else self._now().legal(self.seat, self.time)
        parts = (part for move in moves for part in (move, *inner_actions(move)))
        return [part for part in dict.fromkeys(parts) if type(part) is kind]

    def _is_out_of_bounds(self, kind: type[Action]) -> bool:
        """How a public post is read must not depend on its author's secrets."""
        return kind.secret and not self.book.post.private

    def _now(self) -> Game:
        if self._due and self._game is self.book.game:
            self._game = self._game.copy()
        while self._due:
            action = self._due.pop(0)
            if self._check(self._game, action) is Legality.ALLOWED:
                self._game.step(self.seat, action, self.time)
        return self._game

    def _check(self, game: Game, action: Action) -> Legality:
        try:
            game.check(self.seat, action, self.time)
        except NotYet:
            return Legality.NOT_YET
        except Refused:
            return Legality.REFUSED
        return Legality.ALLOWED
