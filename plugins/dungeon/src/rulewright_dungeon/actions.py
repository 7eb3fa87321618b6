"""What is posted in the Dungeon."""

from typing import Annotated

from rulewright import GM, Action, Bare, Dice, FreeText, Pick, Seat
from rulewright_mas_arena import Active, Deed

from .notation.stats import StatName
from .state import State


def _own_companion(state: State, seat: Seat) -> dict[str, str]:
    hero = state.players.get(seat)
    return dict.fromkeys((hero.companion, "companion"), hero.companion) if hero else {}


def _enemies(state: State, seat: Seat) -> list[str]:
    """A player's refusal must not spell out the name of an enemy to come."""
    return list(state.bestiary) if seat == GM else []


class Stats(Action):
    """Share out 5, 6, 7, 8, 9 and 10, as in: stats str 10 agi 9 con 8 dex 7 int 6 cha 5"""

    values: FreeText


class Vote(Action):
    """Vote for an exit, or change your vote."""

    floor: Annotated[str, Pick("exit", lambda state, seat: state.exits)]


class Roll(Action):
    """Roll for the event: with your best stat, unless you name another that it allows."""

    stat: Annotated[StatName | None, Bare()] = None


class Pass(Action):
    """Leave an optional event alone, or revive nobody."""


class Blow(Action):
    # One action in a fight, with the active that goes beside it.
    verb = ""
    active: Active | None = None
    action: Deed


class Turn(Action):
    """Your turn in a fight. Declaring Overdrive by itself does not end it."""

    verb = ""
    overdrive: bool = False
    first: Annotated[Blow | None, Bare()] = None
    then: Blow | None = None
    spend: int = 0

    @property
    def blows(self) -> list[Blow]:
        return list(filter(None, (self.first, self.then)))


class Swap(Action):
    """Offer to swap places in a fight, or agree to."""

    player: Seat


class Sacrifice(Action):
    """When you fall: give up your companion for a second life."""

    companion: Annotated[str | None, Pick("companion", _own_companion), Bare()] = None


class Blackout(Action):
    """When you fall: black out, and leave your companion with another player."""


class Revive(Action):
    """At a checkpoint: bring back a player, or your own companion."""

    name: Annotated[Seat, Pick("player or companion", _own_companion, seats=True)]


class Check(Action):
    """Roll a check that is not on the map, for these players or for all."""

    by = "gm"
    players: Annotated[tuple[Seat, ...], Bare()] = ()
    stat: Annotated[StatName | None, Bare()] = None
    dice: Dice = "1d15"
    against: Annotated[str, Pick("enemy", _enemies)] | None = None
    need: int | None = None


class Summon(Action):
    """Bring an enemy into the fight, or have it wait for this floor's."""

    by = "gm"
    enemy: Annotated[str, Pick("enemy", lambda state, seat: list(state.bestiary))]
