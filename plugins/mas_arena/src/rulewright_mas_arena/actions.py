"""What is posted in the Arena (Handbook 2.7)."""

from typing import Annotated

from rulewright import Action, Bare, Pick, Seat, Target

from .combat.actions import Active, Deed


class Challenge(Action):
    """Start a duel with someone in your area."""

    verb = "duel"
    target: Seat


class Escape(Action):
    """Avoid the duels that are called at this instant or later."""


class Part(Action):
    # One action, with what goes before it.
    verb = ""
    wait: int = 0
    active: Active | None = None
    action: Deed | Challenge | Escape


class Plan(Action):
    """Your post. One with an action replaces the last; one without adds to it."""

    verb = ""
    overdrive: bool = False
    first: Annotated[Part | None, Bare()] = None
    then: Part | None = None
    move: Annotated[str, Pick("area", lambda state, seat: state.areas)] | None = None
    spend: int = 0
    """Overdrive VP to put toward each skill, where that is more than it must take."""

    @property
    def parts(self) -> list[Part]:
        return list(filter(None, (self.first, self.then)))


class Away(Action):
    """Miss chapters without penalty, until you post again. Your duels wait."""

    timeless = True


class Back(Action):
    """Stop being away."""


class Penalty(Action):
    """Give a penalty."""

    by = "gm"
    player: Seat


class Pardon(Action):
    """Lift a penalty."""

    by = "gm"
    player: Seat


class Summon(Action):
    """Bring a creature into the fight, against everybody or on somebody's side."""

    by = "gm"
    creature: Annotated[str, Pick("creature", lambda state, seat: list(state.creatures))]
    in_: Annotated[str, Pick("area", lambda state, seat: state.areas)] | None = None
    for_: Target | None = None
