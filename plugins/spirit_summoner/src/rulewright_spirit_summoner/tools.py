"""Calculators, which need no game."""

from collections.abc import Callable
from pathlib import Path
from statistics import mean
from typing import Annotated, Any, cast

from rulewright import Block, Card, Cards, Grid, InputError, Report, Ruleset, Text, load_setup

from .drawing import drawn
from .language import LANGUAGE
from .rules.odds import DEFENCES, SIDES, Odds, best, odds
from .setup.tables import Setup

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


def card_lister(ruleset: Ruleset[Any]) -> Callable[..., Report]:
    def cards(
        *, setup: Annotated[Path | None, "A setup of your own; else the shipped set."] = None
    ) -> Report:
        """Every card and status of a set, in the plain words that players will read.

        Example: rulewright spirit-summoner cards
        """
        tables = cast(Setup, load_setup(ruleset, setup))
        printed = [row.card(tables.characters) for row in tables.cards]
        known = [*LANGUAGE.all_statuses.values(), *(row.status() for row in tables.statuses)]
        statuses = {status.name: LANGUAGE.describe_status(status) for status in known}
        blocks: list[Block] = [Cards([drawn(card) for card in printed], "Cards")]
        blocks.append(Cards([Card(name, text) for name, text in statuses.items()], "Statuses"))
        return Report(blocks, {"cards": {c.name: str(c) for c in printed}, "statuses": statuses})

    return cards
