"""Calculators, which need no game."""

from typing import Annotated

from rulewright import InputError, Report, Text, dice

from .rules.hooks import ALONE_ON_ROLLS, NATURAL, NATURAL_RESULT


def check(
    *,
    stat: Annotated[int, "The stat that is added, 5 to 10; leave it out for none."] = 0,
    no_companion: Annotated[bool, "The player has lost their companion."] = False,
    at_least: Annotated[int, "The result that is needed."] = 20,
) -> Report:
    """The mean of a 1d15 check, and its chance of reaching a result.

    Example: rulewright dungeon check --stat 10 --at-least 20
    """
    if stat < 0:
        raise InputError(f"--stat {stat}: a stat is 5 to 10, or 0 for none.")
    bonus = stat + ALONE_ON_ROLLS if no_companion else stat
    odds = dice.odds(f"1d{NATURAL}").map(lambda f: NATURAL_RESULT if f == NATURAL else f + bonus)
    mean, chance = odds.mean, odds.at_least(at_least)
    words = (
        f"1d15 {bonus:+}: mean {mean} ({float(mean):.2f}); "
        f"{at_least} or more: {chance} ({float(chance):.1%})"
    )
    exact = {"exact_mean": str(mean), "exact_chance": str(chance)}
    return Report([Text(words)], {"mean": float(mean), "chance": float(chance), **exact})
