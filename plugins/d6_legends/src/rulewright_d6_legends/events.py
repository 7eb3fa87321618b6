"""What the game tells."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from rulewright import (
    EVERYONE,
    Block,
    Damage,
    Event,
    Message,
    Refused,
    Roll,
    Table,
    Text,
    Viewer,
    counted,
)

from .sheets.codes import Critical, DieCode, chance, critical, difficulty_of, percent
from .state import Account, Fighter

UNITS: Mapping[Account, str] = {
    "xp": "XP",
    "credits": "credits",
    "medals": "medals",
    "paragon": "Paragon",
    "renegade": "Renegade",
}
CRITICALS: Mapping[Critical | None, str] = {
    "success": " Critical Success!",
    "failure": " Critical Failure: a complication occurs.",
    None: "",
}


def announce(words: str, table: Table) -> None:
    table.tell(Message(words), to=EVERYONE)


def refused(reason: str) -> Refused:
    """No sheet is secret in this game, so everybody may read why an action is refused."""
    return Refused(reason, public=True)


def in_units(amount: int, account: Account, sign: str = "") -> str:
    unit = UNITS[account]
    return f"{amount:{sign},} {unit.removesuffix('s') if abs(amount) == 1 else unit}"


@dataclass(slots=True)
class Ledger(Event):
    """One line of the ledger. Every change to a balance is one."""

    provisional = True
    day: date
    name: str
    account: Account
    amount: int
    balance: int
    why: str

    def text(self) -> str:
        change = in_units(self.amount, self.account, "+")
        return f"{self.day} {self.name}: {change} ({self.why}), balance {self.balance:,}."


@dataclass(slots=True)
class Result(Event):
    """What a roll came to, against the total that it needed if there is one."""

    roll: Roll
    needed: int | None
    against: str = ""
    """The defense that the total is, in a fight."""

    @property
    def success(self) -> bool:
        return self.needed is not None and self.roll.total >= self.needed

    def text(self) -> str:
        wild = _wild_die(self.roll)
        if self.needed is None:
            return f"{_roller(self.roll)} gets {self.roll.total}.{wild}"
        if self.against:
            verdict = "Hit" if self.success else "Miss"
            return f"{verdict}: {self.roll.total} against {self.against} {self.needed}.{wild}"
        verdict = "succeeds" if self.success else "fails"
        goal = f"{self.needed} ({difficulty_of(self.needed)}{self._chance(self.needed)})"
        return f"{_roller(self.roll)} {verdict}: {self.roll.total} against {goal}.{wild}"

    def _chance(self, needed: int) -> str:
        if not isinstance(code := self.roll.expression, DieCode):
            return ""
        bonus = sum(amount for amount, _ in self.roll.bonuses)
        return f"; chance {percent(chance(code, needed - bonus))}"


@dataclass(slots=True)
class Opposed(Event):
    first: Roll
    second: Roll

    def text(self) -> str:
        high, low = sorted((self.first, self.second), key=lambda roll: -roll.total)
        verdict = "beats" if high.total > low.total else "ties with"
        wild = "".join(
            f" {_roller(r)}:{_wild_die(r)}" for r in (self.first, self.second) if _wild_die(r)
        )
        return f"{_roller(high)} {verdict} {_roller(low)}, {high.total} to {low.total}.{wild}"


def _roller(roll: Roll) -> str:
    return roll.by or "The GM"


def _wild_die(roll: Roll) -> str:
    return CRITICALS[critical(roll.result.faces)] if isinstance(roll.expression, DieCode) else ""


@dataclass(slots=True, kw_only=True)
class Hit(Damage):
    """Damage or healing in a fight. A craft takes the damage in place of whoever is aboard."""

    kind = "damage"
    attacker: Fighter
    defender: Fighter
    close: bool = False
    piercing: bool = False
    direct: bool = False
    """It is no attack, such as poison: it passes Damage Resistance and any craft."""
    most: int = 0
    """The hit points that healing cannot pass."""
    craft: str | None = None
    left: int = 0

    def land(self) -> None:
        defender = self.defender
        if self.healing:
            self.amount = max(0, min(self.amount, self.most - defender.hp))
            self.left = defender.hp = defender.hp + self.amount
        elif defender.vehicle and not self.direct:
            self.craft = defender.vehicle
            self.left = defender.hull = max(0, defender.hull - self.amount)
        else:
            self.left = defender.hp = max(0, defender.hp - self.amount)

    def text(self) -> str:
        if self.healing:
            return f"{self.target} is healed for {self.amount}, and has {self.left}."
        who = f"{self.target}'s {self.craft}" if self.craft else self.target
        fate = f"has {self.left} left" if self.left else "is wrecked" if self.craft else "is out"
        return f"{who} takes {self.amount} damage, and {fate}."

    def block(self) -> Block | None:
        is_out = not (self.healing or self.left or self.craft)
        return Text(self.text(), "death") if is_out else None

    def details(self) -> Mapping[Viewer, str]:
        """No sheet is secret, but the GM's `adjust` is."""
        if any(term.to is not None for term in self.terms):
            return Damage.details(self)
        return {None: self.working()} if self.terms else {}


@dataclass(slots=True, kw_only=True)
class StaffDamage(Damage):
    """What `hurt` and `heal` do."""

    kind = "damage"
    why: str = ""

    def text(self) -> str:
        words = Damage.text(self)
        return f"{words.removesuffix('.')}: {self.why.removesuffix('.')}." if self.why else words


@dataclass(slots=True)
class HitPoints(Event):
    """What is left after damage or healing that does not say so itself."""

    provisional = True
    name: str
    left: int

    def text(self) -> str:
        return f"{self.name} has {counted(self.left, 'hit point')}."


@dataclass(slots=True)
class Out(Event):
    name: str

    def text(self) -> str:
        return f"{self.name} is out."

    def block(self) -> Block:
        return Text(self.text(), "death")
