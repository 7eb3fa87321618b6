"""What happens, in words. An enemy's numbers are told to the GM alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from rulewright import EVERYONE, GM, Block, Damage, Event, Message, Table, Text, Viewer
from rulewright.toolkit.effects import Cast

from .gear import Weapon
from .setup.rows import SkillRow
from .sheets import Enemy, Fighter
from .vocabulary import AttackKind, DamageType


def say(table: Table, words: str) -> None:
    table.tell(Message(words), to=EVERYONE)


@dataclass(slots=True)
class Tally(Message):
    """A receipt or a running total, which a late post may change without asking the GM."""

    kind = "message"
    provisional = True


def tally(table: Table, words: str) -> None:
    table.tell(Tally(words), to=EVERYONE)


@dataclass(slots=True)
class Miss(Event):
    source: str
    target: str
    means: str

    def text(self) -> str:
        return f"{self.source} misses {self.target} with {self.means}."


@dataclass(slots=True)
class Fall(Event):
    name: str
    dead: bool

    def text(self) -> str:
        return f"{self.name} dies, for good." if self.dead else f"{self.name} is knocked out."

    def block(self) -> Block:
        return Text(self.text(), "death")


@dataclass(slots=True, kw_only=True)
class Reckoning(Damage):
    """Damage by the book's arithmetic, which rounds down (Example of how dmg works)."""

    def rounded(self, exact: Fraction) -> int:
        return exact.numerator // exact.denominator


@dataclass(slots=True, kw_only=True)
class HealthChange(Reckoning):
    """Health lost or regained. As it is, it ignores armor: a condition, a mod, a healing."""

    kind = "change"
    provisional = True
    defender: Fighter
    type: DamageType | None = None
    armored: bool = False
    """Armor against its type counts all the same, as for a grenade."""
    hidden: bool = False
    """The amount would give away an enemy's health."""
    moved: int = 0
    """By how much the health really changed."""
    left: int = 0

    def land(self) -> None:
        self.moved = self.defender.change_health(self.amount, healing=self.healing)
        self.left = self.defender.health

    def text(self) -> str:
        amount = "" if self.hidden else f"{self.moved if self.healing else self.amount} "
        verb = "regains" if self.healing else "loses"
        return f"{self.target} {verb} {amount}health ({self.cause}){self.remainder()}."

    def remainder(self) -> str:
        return "" if isinstance(self.defender, Enemy) or self.healing else f", {self.left} left"

    def details(self) -> Mapping[Viewer, str]:
        if self.hidden:
            return {GM: self.working()}
        return self.known_working(str(self.base)) if self.terms else {}

    def known_working(self, base: str) -> Mapping[Viewer, str]:
        """The GM gets all of it, and others the terms that they may see, after the base."""
        seen = Damage.details(self)
        known = {viewer: f"{base} {terms}" for viewer, terms in seen.items() if terms}
        return known | {GM: self.working()}


@dataclass(slots=True, kw_only=True)
class Blow(HealthChange):
    """An attack that has hit."""

    provisional = False
    armored: bool = True
    attacker: Fighter
    attack: AttackKind
    type: DamageType
    weapon: Weapon | None = None
    skill: SkillRow | None = None
    plain: bool = False
    critical: bool = False
    cast: Cast[Fighter] | None = None
    """The setting of the skill's own effect."""

    def text(self) -> str:
        how = "lands a critical on" if self.critical else "hits"
        damage = f"{self.amount} {self.type} damage"
        return f"{self.source} {how} {self.target} with {self.cause}: {damage}{self.remainder()}."

    def details(self) -> Mapping[Viewer, str]:
        """An enemy's numbers are missing from one end of the working or the other."""
        if isinstance(self.attacker, Enemy):
            return self.known_working("?")
        known = self.known_working(str(self.base))
        return {to: words if to == GM else f"{words}, before armor" for to, words in known.items()}
