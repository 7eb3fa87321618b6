"""Calculators, which need no game."""

from statistics import mean
from typing import Annotated

from rulewright import Grid, InputError, Report, Text

from .rules.odds import DEFENCES, SIDES, Odds, best, odds

MOST_ATTACK = 1_000_000


def battle(
    *,
    attack: Annotated[int, "The attacker's damage."],
    roll: Annotated[int | None, "The attacker's roll, once it is known."] = None,
) -> Report:
    """The chance and the expected damage of a block and of a dodge.

    Example: rulewright spirit-summoner battle --attack 7 --roll 9
    """
    if not 0 <= attack <= MOST_ATTACK:
        raise InputError(f"--attack {attack}: an attack is 0 to {MOST_ATTACK:,}.")
    if roll is not None and not 1 <= roll <= SIDES:
        raise InputError(f"--roll {roll}: the attacker rolls 1d{SIDES}, so 1 to {SIDES}.")
    rolls = [roll] if roll else range(1, SIDES + 1)
    worth = {
        defence: Odds(*map(mean, zip(*(odds(defence, attack, r) for r in rolls), strict=True)))
        for defence in DEFENCES
    }
    rows = [
        (defence, f"{chance} ({float(chance):.1%})", f"{float(damage):.2f}")
        for defence, (chance, damage) in worth.items()
    ]
    title = f"Attack {attack}, {f'rolled {roll}' if roll else 'before the dice are rolled'}"
    data: dict[str, object] = {
        defence: {"chance": str(chance), "expected_damage": float(damage)}
        for defence, (chance, damage) in worth.items()
    }
    grid = Grid(("Defence", "Chance", "Expected damage"), rows, title)
    return Report([grid, Text(f"Best: {best(worth)}")], {**data, "best": best(worth)})
