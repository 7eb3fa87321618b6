"""The arithmetic of a block and a dodge (Handbook 6.3)."""

from fractions import Fraction
from typing import NamedTuple

from ..state import Defence

SIDES = 15
DEFENCES: tuple[Defence, ...] = ("block", "dodge")


class Odds(NamedTuple):
    chance: Fraction
    expected_damage: Fraction


def needed(defence: Defence, roll: int) -> int:
    """A block must meet two thirds of the attacker's roll, and a dodge must beat the roll."""
    return -(-2 * roll // 3) if defence == "block" else roll + 1


def odds(defence: Defence, damage: int, roll: int, bonus: int = 0) -> Odds:
    """Once the attacker has rolled. `bonus` is added to the defender's roll."""
    faces = SIDES + 1 - (needed(defence, roll) - bonus)
    chance = Fraction(min(SIDES, max(0, faces)), SIDES)
    through = damage // 2 if defence == "block" else 0
    return Odds(chance, chance * through + (1 - chance) * damage)


def best(choices: dict[Defence, Odds]) -> Defence:
    """The defence with the lower expected damage; on a tie, the block."""
    better = choices["dodge"].expected_damage < choices["block"].expected_damage
    return "dodge" if better else "block"
