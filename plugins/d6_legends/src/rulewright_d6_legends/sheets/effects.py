"""What a talent can do, as content writes it: `damage 4D`, `stun`, `bonus 2 Dodge`."""

from functools import cache
from typing import Annotated, TypeAlias

from pydantic import AfterValidator, Field

from rulewright import Action, FreeText, parse_action

from .codes import DieCode

Code = Annotated[str, AfterValidator(lambda text: str(DieCode.read(text)))]
_Amount = Annotated[int, Field(ge=1, le=1000)]


class Harm(Action):
    """The target takes damage. Against `piercing` damage, armour counts for nothing."""

    verb = "damage"
    code: Code
    piercing: bool = False


class Stun(Action):
    """The target loses its next turn."""


class Expose(Action):
    """The target's defenses are lower, to the end of the next round."""

    amount: _Amount


class Mend(Action):
    """An ally gets hit points back."""

    verb = "heal"
    code: Code


class Shield(Action):
    """An ally has more Damage Resistance, to the end of the next round."""

    amount: _Amount


class Resist(Action):
    """Always on: more Damage Resistance."""

    amount: _Amount


class Initiative(Action):
    """Always on: more Initiative."""

    amount: _Amount


class Bonus(Action):
    """Always on: added to the rolls of one skill."""

    amount: _Amount
    skill: FreeText


Hostile: TypeAlias = Harm | Stun | Expose
Friendly: TypeAlias = Mend | Shield
Effect: TypeAlias = Hostile | Friendly | Resist | Initiative | Bonus
_KINDS: tuple[type[Effect], ...] = (Harm, Stun, Expose, Mend, Shield, Resist, Initiative, Bonus)


@cache
def effects_in(texts: tuple[str, ...]) -> tuple[Effect, ...]:
    return tuple(parse_action(text, _KINDS) for text in texts)
