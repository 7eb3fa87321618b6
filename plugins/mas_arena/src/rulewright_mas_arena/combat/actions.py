"""What a fighter can do with an action."""

from typing import Annotated, TypeAlias

from rulewright import Action, Bare, Pick, Seat

from .battlefield import Battlefield
from .sheets import PARTS


def _own_skills(state: Battlefield, seat: Seat) -> list[str]:
    fighter = state.sheet_of(seat)
    return list(fighter.skills) if fighter else []


def _own_parts(state: Battlefield, seat: Seat) -> list[str]:
    fighter = state.sheet_of(seat)
    return [*PARTS, *fighter.skills, *fighter.passives] if fighter else [*PARTS]


OwnSkill = Annotated[str, Pick("skill", _own_skills)]


class Use(Action):
    """Use a skill."""

    verb_optional = True
    skill: OwnSkill
    targets: Annotated[tuple[Seat, ...], Pick("target", seats=True, targets=True), Bare("on")] = ()


class Active(Use):
    verb = ""


Length = Annotated[int | None, Bare("for")]
"""In seconds, where a game has a timeline. Left out, it is the sheet's."""


class Block(Action):
    """Halve the hits that you meet."""

    seconds: Length = None


class Dodge(Action):
    """Try to avoid the hits that you meet."""

    seconds: Length = None


class Regen(Action):
    """Rest, for 50 VP in place of 25."""


class Nothing(Action):
    """Do nothing."""


Deed: TypeAlias = Use | Block | Dodge | Regen | Nothing
"""What takes up an action."""


class Reveal(Action):
    """Make a skill, a passive, your properties or your overdrive public for good."""

    timeless = True
    part: Annotated[str, Pick("part", _own_parts)]
