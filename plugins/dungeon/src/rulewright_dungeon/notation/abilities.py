"""A companion's one ability for Dice-Logic, written like an action: `aid 3 strength`."""

from functools import cache
from typing import Annotated

from pydantic import Field

from rulewright import Action, Bare, parse_action, read_by

from .stats import StatName


class Ability(Action):
    amount: Annotated[int, Field(ge=1, le=100)]

    def words(self) -> str:
        raise NotImplementedError


class Aid(Ability):
    stat: Annotated[StatName | None, Bare()] = None

    def words(self) -> str:
        return f"+{self.amount} to {self.stat or 'all'} checks"


class Steady(Ability):
    def words(self) -> str:
        return f"dice count as {self.amount} at least"


class Hinder(Ability):
    def words(self) -> str:
        return f"−{self.amount} to rolls against you"


class Ward(Ability):
    def words(self) -> str:
        return f"{self.amount}% less harm from events"


def aid(ability: Ability | None, stat: StatName | None) -> int:
    """What an ability adds to a check of this stat."""
    return ability.amount if isinstance(ability, Aid) and ability.stat in (stat, None) else 0


@cache  # Without it, play with bots is half as fast.
def ability_in(text: str) -> Ability:
    """Raises `Unclear`."""
    return parse_action(text, (Aid, Steady, Hinder, Ward))


AbilityText = Annotated[str, read_by(ability_in)]
