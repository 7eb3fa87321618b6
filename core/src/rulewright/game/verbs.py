"""The GM's verbs, which every ruleset has."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, ClassVar

from .. import dice
from ..kernel.action import Bare, FreeText, Pick, Target
from ..kernel.damage import Damage, Term
from ..kernel.errors import Refused
from ..kernel.event import Message
from ..kernel.names import Names
from ..kernel.roll import RollKind
from ..kernel.seats import EVERYONE, GM, Seat
from ..kernel.table import Table
from ..kernel.verb import Verb

_TERM = re.compile(r"([-+−x×*])(\d{1,9}(?:\.\d{1,9})?|\.\d{1,9}|\d{1,9}/[1-9]\d{0,8})", re.I)


class GmVerb(Verb):
    by = "gm"
    in_play = False


@dataclass(slots=True)
class Replaced(Message):
    seat: Seat


class Replace(GmVerb):
    """Give a seat, as it is, to a new player."""

    old: Seat
    new: FreeText

    def check(self, table: Table, seat: Seat) -> None:
        _check_not_reserved(self.new, table)

    def carry_out(self, table: Table, seat: Seat) -> None:
        leaver = table.roster.named(self.old)
        table.own_roster().replace(self.old, self.new)
        table.tell(Replaced(f"{self.new} replaces {leaver}.", self.old), to=EVERYONE)


class Alias(GmVerb):
    """Let a player, or the GM, be known by another name or by an account id."""

    name: Annotated[Seat, Pick("player", lambda state, seat: [GM], seats=True)]
    other: FreeText

    def check(self, table: Table, seat: Seat) -> None:
        _check_not_reserved(self.other, table)

    def carry_out(self, table: Table, seat: Seat) -> None:
        table.own_roster().alias(self.name, self.other)
        table.tell(Message(f"{self.name} is also known as {self.other}."), to=GM)


def _check_not_reserved(name: str, table: Table) -> None:
    if taken := Names(list(table.wiring.reserved_names(table.state))).exact(name):
        raise Refused(f'"{name}" already means {taken[0]}, who is no player. Choose another name.')


class Note(GmVerb):
    """Write in the GM's own log."""

    text: FreeText

    def carry_out(self, table: Table, seat: Seat) -> None:
        table.tell(Message(f"Note: {self.text}"), to=GM)


class Adjust(GmVerb):
    """Put a term such as +10, -5 or x2 on the next damage that somebody takes."""

    name: Target
    term: str
    why: FreeText

    def carry_out(self, table: Table, seat: Seat) -> None:
        match = _TERM.fullmatch(self.term)
        if not match:
            raise Refused(f'"{self.term}" is not a term. Write one like +10, -5, x2 or x0.5.')
        sign, size = match[1], Fraction(match[2])
        if sign in "+-−":
            term = Term.plus(size if sign == "+" else -size, self.why)
        else:
            term = Term.times(size, self.why)
        table.record.adjustments.setdefault(self.name, []).append(term)
        table.tell(Message(f"The next damage that {self.name} takes has {term}."), to=GM)


class Say(GmVerb):
    """Add a line to the public story."""

    text: FreeText

    def carry_out(self, table: Table, seat: Seat) -> None:
        table.tell(Message(self.text), to=EVERYONE)


@dataclass(slots=True, kw_only=True)
class GmDamage(Damage):
    kind = "damage"
    why: str = ""

    def text(self) -> str:
        words = Damage.text(self)
        return f"{words.removesuffix('.')}: {self.why.removesuffix('.')}." if self.why else words


class Hurt(GmVerb):
    """Deal somebody damage in public: a number, or dice such as 2d6."""

    in_play = True
    healing: ClassVar[bool] = False
    name: Target
    amount: str
    why: Annotated[FreeText, Bare()] = ""

    def carry_out(self, table: Table, seat: Seat) -> None:
        hit = GmDamage(
            source=None,
            target=self.name,
            base=self._base(table),
            healing=self.healing,
            why=self.why,
        )
        table.damage(hit, to=EVERYONE)

    def _base(self, table: Table) -> int:
        if self.amount.isdecimal() and len(self.amount) < 10:
            return int(self.amount)
        kind: RollKind = "healing" if self.healing else "damage"
        try:
            total = table.roll(self.amount, kind, kind=kind, to=EVERYONE).total
        except dice.DiceError:
            total = -1
        if total < 0:
            raise Refused(f'"{self.amount}" is not an amount. Write one like 15 or 2d6+3.')
        return total


class Heal(Hurt):
    """Heal somebody in public: a number, or dice such as 2d6."""

    healing = True


GM_VERBS = (Replace, Alias, Note, Adjust, Say)
DAMAGE_VERBS = (Hurt, Heal)
"""For the rulesets that have `land`."""
