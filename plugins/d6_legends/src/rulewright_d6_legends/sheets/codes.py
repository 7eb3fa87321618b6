"""Die codes, the Wild Die and difficulties."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Literal, TypeAlias

from rulewright import Unclear, dice

PIPS_TO_A_DIE = 3
MOST_DICE = 100

WildOne: TypeAlias = Literal["drop", "keep"]
Critical: TypeAlias = Literal["success", "failure"]
Difficulty: TypeAlias = Literal[
    "Very Easy", "Easy", "Moderate", "Difficult", "Very Difficult", "Heroic", "Legendary"
]
DIFFICULTIES: Mapping[str, int] = {
    "Very Easy": 5,
    "Easy": 10,
    "Moderate": 15,
    "Difficult": 20,
    "Very Difficult": 25,
    "Heroic": 30,
    "Legendary": 31,
}
"""The total that each needs: the top of its band, and for Legendary anything above Heroic."""

_CODE = re.compile(r"([0-9]{1,9})d6?((?:[+-][0-9]{1,6}){0,20})")


@dataclass(frozen=True)
class DieCode(dice.Expression):
    """Six-sided dice, of which the first is wild, and the numbers added to them."""

    count: int
    adds: tuple[int, ...] = ()
    """Pips, skill points and so on. They stay apart, and never make a die: `2D+1+3`."""
    wild_one: WildOne = "keep"

    @staticmethod
    @lru_cache(maxsize=1024)  # A weapon's code is read at every hit.
    def read(text: str, wild_one: WildOne = "keep") -> "DieCode":
        """A code to roll, such as `3D+2`."""
        count, adds = _parts(text)
        if not count:
            raise Unclear(f'"{text}" has no die to roll. Write 1D or more.', public=True)
        return DieCode(count, adds, wild_one)

    def with_dice(self, more: int) -> "DieCode":
        """The same code with more dice, or fewer."""
        return DieCode(self.count + more, self.adds, self.wild_one)

    @property
    def rough_average(self) -> float:
        """Without the Wild Die, which is near enough to choose by."""
        return 3.5 * self.count + sum(self.adds)

    def __str__(self) -> str:
        return f"{self.count}D" + "".join(f"{add:+}" for add in self.adds if add)

    def evaluate(self, roll: dice.Roll) -> int:
        """The Wild Die falls first, then the others, then its rerolls (Wild Die)."""
        wild = [roll.throw(6)]
        others = [roll.throw(6) for _ in range(self.count - 1)]
        while wild[-1] == 6:
            wild.append(roll.throw(6))
        if roll.working is not None:
            roll.write(f"{self} ({self._shown(wild, others)})")
        if wild[0] == 1:
            return self._kept_one + sum(others) - max(others, default=0) + sum(self.adds)
        return sum(wild) + sum(others) + sum(self.adds)

    def odds(self, values: Mapping[str, int]) -> dice.Odds:
        others = self.count - 1
        plain = dice.Odds.uniform(range(1, 7)).times(others)
        but_highest = dice.odds(f"{others}d6kl{others - 1}" if others > 1 else "0")
        failure = but_highest + self._kept_one
        ordinary = plain + dice.Odds.uniform(range(2, 6))
        success = plain + dice.odds("6 + 1d6!")
        return dice.Odds.mix([(failure, 1), (ordinary, 4), (success, 1)]) + sum(self.adds)

    @property
    def _kept_one(self) -> int:
        return 1 if self.wild_one == "keep" else 0

    def _shown(self, wild: list[int], others: list[int]) -> str:
        shown = [f"wild {'+'.join(map(str, wild))}", *map(str, others)]
        if wild[0] == 1:
            shown[0] += "" if self._kept_one else " dropped"
            if others:
                shown[1 + others.index(max(others))] += " dropped"
        return ", ".join(shown)


def critical(faces: Sequence[int]) -> Critical | None:
    """What the first toss of the Wild Die means (Wild Die)."""
    return "success" if faces[0] == 6 else "failure" if faces[0] == 1 else None


@lru_cache(maxsize=4096)  # Without it, the bot is six times as slow.
def chance(code: DieCode, needed: int) -> Fraction:
    return dice.odds(code).at_least(needed)


def percent(share: Fraction) -> str:
    """Never rounded to a certainty that it is not."""
    if 0 < share < Fraction(1, 1000):
        return "under 0.1%"
    return "over 99.9%" if Fraction(999, 1000) < share < 1 else f"{float(share):.1%}"


def difficulty_of(number: int) -> str:
    return next((name for name, top in DIFFICULTIES.items() if number <= top), "Legendary")


@lru_cache(maxsize=1024)  # Without it, a save with 500 sheets takes three times as long to load.
def pips_in(text: str) -> int:
    """An attribute in pips, of which three make a die (Attributes). A bare `3` is 3D."""
    count, adds = _parts(f"{text}D" if text.strip().isdecimal() else text)
    if min(adds, default=0) < 0:
        raise Unclear(f'"{text}" takes pips away. Write an attribute like 2D+2.', public=True)
    return count * PIPS_TO_A_DIE + sum(adds)


@lru_cache(maxsize=256)
def as_code(pips: int) -> str:
    """A save writes every attribute with it, which was nearly half of an `act` in a large game."""
    return str(DieCode(pips // PIPS_TO_A_DIE, (pips % PIPS_TO_A_DIE,)))


def _parts(text: str) -> tuple[int, tuple[int, ...]]:
    # The book also writes skill points in brackets: 2D+1 (+3).
    match = _CODE.fullmatch(re.sub(r"[\s()]", "", text).lower().replace("−", "-"))
    if not match:
        raise Unclear(f'"{text}" is not a die code. Write one like 3D or 3D+2.', public=True)
    if int(match[1]) > MOST_DICE:
        raise Unclear(f'"{text}" is too many dice: a code has {MOST_DICE} at most.', public=True)
    return int(match[1]), tuple(map(int, re.findall(r"[+-]\d+", match[2])))
