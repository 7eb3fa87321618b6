"""Damage: (base + the added terms) × the factors, rounded once, never below zero."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Self

from .event import Event
from .seats import EVERYONE, GM, Audience, Viewer, may_see, seats_in


@dataclass(slots=True)
class Term:
    """One labelled part of the working. Make it with `Term.plus` or `Term.times`."""

    label: str
    value: Fraction
    is_factor: bool
    to: Audience
    """Who may see it: the GM alone, unless it says otherwise."""

    @classmethod
    def plus(cls, value: float | Fraction, label: str, *, to: Audience = GM) -> Self:
        return cls(label, _exact(value), False, to)

    @classmethod
    def times(cls, value: float | Fraction, label: str, *, to: Audience = GM) -> Self:
        return cls(label, _exact(value), True, to)

    def __str__(self) -> str:
        if self.is_factor:
            return f"× {_decimal(self.value)} ({self.label})"
        return f"{'−' if self.value < 0 else '+'} {_decimal(abs(self.value))} ({self.label})"


@dataclass(slots=True, kw_only=True)
class Limit:
    """Something that takes damage off after all the terms, such as a barrier or a cap."""

    label: str
    to: Audience = GM
    soaks: int | None = None
    """The most that it can take off."""
    leaves: int = 0
    """It does not bring the damage below this."""
    over: int = 0
    """It acts only on damage that is more than this."""
    share: Fraction = Fraction(1)
    took: int = 0
    """What it took off, once `table.damage` has worked it out."""

    def meet(self, amount: int) -> int:
        """What is left of `amount`."""
        taken = int(max(0, amount - self.leaves) * self.share) if amount > self.over else 0
        self.took = taken if self.soaks is None else min(taken, self.soaks)
        return amount - self.took

    def __str__(self) -> str:
        return f"− {self.took} ({self.label})"


@dataclass(slots=True, kw_only=True)
class Damage(Event):
    """One hit, or one healing. A ruleset subclasses it to tell its hooks more."""

    source: str | None
    target: str
    base: int
    healing: bool = False
    cause: str = ""
    """The skill, weapon or card that did it, by which `simulate` adds damage up."""
    terms: list[Term] = field(default_factory=list)
    limits: list[Limit] = field(default_factory=list)
    """`adjust_damage` may add to them. They act in order."""
    amount: int = 0
    """The result, once `table.damage` has worked it out."""

    def rounded(self, exact: Fraction) -> int:
        """The ruleset's rule for rounding. This one is half up."""
        return (2 * exact.numerator + exact.denominator) // (2 * exact.denominator)

    def land(self) -> None:
        """Changes the target, when `amount` is known and before `after_damage` is called."""

    def exact(self) -> Fraction:
        # In whole numbers until the end, as each Fraction is slow to make.
        top, bottom, times, over = self.base, 1, 1, 1
        for term in self.terms:
            numerator, denominator = term.value.as_integer_ratio()
            if term.is_factor:
                times, over = times * numerator, over * denominator
            else:
                top, bottom = top * denominator + numerator * bottom, bottom * denominator
        return Fraction(top * times, bottom * over)

    def working(self) -> str:
        """Such as `60 × 1.3 (Water on Fire) × 0.5 (block) = 39`."""
        added = [str(term) for term in self.terms if not term.is_factor]
        factors = [str(term) for term in self.terms if term.is_factor]
        start = " ".join([str(self.base), *added])
        sums = " ".join([f"({start})" if added and factors else start, *factors])
        exact = self.exact()
        whole = self.amount + sum(limit.took for limit in self.limits)
        result = whole if exact == whole else f"{_decimal(exact)} → {whole}"
        limits = " ".join(str(limit) for limit in self.limits if limit.took)
        if not limits:
            return f"{sums} = {result}"
        before = f"{sums} = {result}," if self.terms else sums
        return f"{before} {limits} = {self.amount}"

    def text(self) -> str:
        if self.healing:
            return f"{self.target} is healed for {self.amount}."
        return f"{self.target} takes {self.amount} damage."

    def details(self) -> Mapping[Viewer, str]:
        """The GM gets the working. Anyone else gets just the terms that they may see."""
        parts: list[Term | Limit] = [*self.terms, *(limit for limit in self.limits if limit.took)]
        if not parts:
            return {}
        insiders = [seat for part in parts if part.to is not EVERYONE for seat in seats_in(part.to)]
        seen = {
            viewer: " ".join(str(part) for part in parts if may_see(viewer, part.to))
            for viewer in (None, *insiders)
        }
        return {**seen, GM: self.working()}


def _exact(value: float | Fraction) -> Fraction:
    """A float goes by its digits, so that 1.1 means 11/10 and not the nearest binary fraction."""
    if isinstance(value, int):
        return Fraction(value)
    return Fraction(str(value)) if isinstance(value, float) else value


def _decimal(value: Fraction) -> str:
    return f"{float(value):.4f}".rstrip("0").rstrip(".")
