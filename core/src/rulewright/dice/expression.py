"""An expression, whether it was parsed or is a ruleset's own, and the record of one roll of it."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping

from rulewright.dice import limits
from rulewright.dice.distribution import Odds
from rulewright.dice.errors import DiceError
from rulewright.dice.sources import Source


class Expression(ABC):
    """Something to roll. For a die of your own, subclass it and write the three methods."""

    names: frozenset[str] = frozenset()
    """The named values that it uses, such as `target.hp`."""

    comment: str = ""

    @abstractmethod
    def evaluate(self, roll: Roll) -> int:
        """Throw dice with `roll.throw`, say what fell with `roll.write`, and return the total.

        It runs again on the same faces when the text is wanted, so it may depend only on them
        and on `roll.values`.
        """

    @abstractmethod
    def odds(self, values: Mapping[str, int]) -> Odds:
        """The chance of each total that `evaluate` can return."""

    @abstractmethod
    def __str__(self) -> str:
        """The expression as a player would write it."""


class _Replay:
    __slots__ = ("faces",)
    faces: Iterator[int]

    def face(self, sides: int) -> int:
        return next(self.faces)


class Roll:
    """One roll of an expression, as made by `roll`.

    Most rolls are never shown, so only the faces are kept. The text is made when it is wanted,
    by rolling the same faces again with `working` switched on.
    """

    __slots__ = ("expression", "faces", "source", "total", "values", "working")

    expression: Expression
    total: int
    faces: list[int]
    """Every face drawn, in the order rolled."""
    values: Mapping[str, int]
    source: Source
    working: list[str] | None
    """The pieces of the text while it is being made, and otherwise `None`."""

    def throw(self, sides: int) -> int:
        """Throw one die and put its face on record."""
        if len(self.faces) >= limits.THROWS:
            raise DiceError(f"{self.expression} was still going after {limits.THROWS:,} dice.")
        face = self.source.face(sides)
        self.faces.append(face)
        return face

    def write(self, text: str) -> None:
        """Add to the working, which is all that comes before ` = total`."""
        if self.working is not None:
            self.working.append(text)

    def text(self, limit: int | None = limits.CHAT_MESSAGE) -> str:
        """Every die and the total. Past `limit` characters, the middle of the working is cut."""
        again = Roll()
        again.expression = self.expression
        again.values = self.values
        again.source = replay = _Replay()
        replay.faces = iter(self.faces)
        again.faces = []
        again.working = []
        self.expression.evaluate(again)
        working = "".join(again.working) or str(self.expression)
        if self.expression.comment:
            working = f"{self.expression.comment}: {working}"
        total = f"{self.total}"
        if working == total:
            return total
        if limit is not None and len(working) + len(total) + 3 > limit:
            working = _shorten(working, limit - len(total) - 3)
        return f"{working} = {total}"

    __str__ = text

    def __repr__(self) -> str:
        return f"<Roll {self.text(200)}>"


def _shorten(working: str, room: int) -> str:
    """Both ends of the working, cut at spaces so that no part of a number passes for a die."""
    each = max(0, room - 3) // 2
    head = working[:each].rpartition(" ")[0]
    tail = working[len(working) - each :].partition(" ")[2]
    return f"{head} … {tail}".strip()


def values_for(expression: Expression, values: Mapping[str, int] | None) -> dict[str, int]:
    """A copy of the values that an expression uses, as they are now."""
    values = {} if values is None else values
    found = {}
    for name in sorted(expression.names):
        try:
            found[name] = values[name]
        except KeyError:
            known = f"Use one of: {', '.join(values)}." if values else "Write dice like 3d6+2."
            text = str(expression)
            used = re.search(rf"(?<![\w.]){re.escape(name)}(?![\w.])", text, re.IGNORECASE)
            reason = f'"{name}" has no value here. {known}'
            raise DiceError(reason, text, used.start() if used else 0) from None
    return found
