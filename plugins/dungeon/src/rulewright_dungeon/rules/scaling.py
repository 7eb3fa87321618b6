"""Enemies are written for one size of party, and fitted to the real one."""

from fractions import Fraction
from math import ceil

from rulewright_mas_arena import Skill

from ..state import State

EXTRA_PLAYER = Fraction(2, 3)
"""What a player past `written_for` counts as, in an enemy's HP."""


def scaled_hp(state: State, hp: int) -> int:
    real, written = len(state.players), state.options.written_for
    counted = min(real, written) + EXTRA_PLAYER * max(0, real - written)
    return min(10**9, ceil(hp * counted / written))


def scaled_targets(state: State, skill: Skill) -> int:
    """Rounded down, but one at least."""
    return max(1, skill.targets * len(state.players) // state.options.written_for)


def scaled_force(state: State, skill: Skill | None) -> Fraction:
    """The factor that makes up for that rounding, so each player is hurt as much on average."""
    written, real = 1, 1
    if skill and skill.hostile:
        written, real = skill.targets, scaled_targets(state, skill)
    return Fraction(written * len(state.players), real * state.options.written_for)
