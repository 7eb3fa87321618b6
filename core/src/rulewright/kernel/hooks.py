"""The four families of hooks, for rulesets and house rules alike.

An implementation is a function or method marked `@hook`, which takes just the arguments that it
needs. `state` is the ruleset's own (None for a roll made while the game is being set up). Games
share implementations, so they keep nothing on themselves: see `table.memory`.
"""

from collections.abc import Iterable
from typing import Any

import pluggy

from .action import Action
from .damage import Damage, Term
from .roll import Roll
from .seats import Seat
from .table import Table
from .turn import Turn

hook = pluggy.HookimplMarker("rulewright")
_spec = pluggy.HookspecMarker("rulewright")


@_spec
def before_roll(state: Any, table: Table, roll: Roll) -> None:
    """Change `roll.expression`, or `roll.add` a labelled bonus."""


@_spec
def after_roll(state: Any, table: Table, roll: Roll) -> int | None:
    """Return a total to replace `roll.total`. Of several, the best for the roller counts."""


@_spec
def check_action(state: Any, table: Table, seat: Seat, action: Action) -> None:
    """Raise `Refused` to forbid an action. Change nothing."""


@_spec
def after_action(state: Any, table: Table, seat: Seat, action: Action) -> None:
    """An action has been applied."""


@_spec
def turn_started(state: Any, table: Table, turn: Turn) -> None:
    """A turn of any kind has begun."""


@_spec
def turn_ended(state: Any, table: Table, turn: Turn) -> None:
    """A turn of any kind is over."""


@_spec
def adjust_damage(state: Any, table: Table, damage: Damage) -> Term | Iterable[Term] | None:
    """Return or yield labelled terms for a hit or a healing."""


@_spec
def after_damage(state: Any, table: Table, damage: Damage) -> None:
    """A hit or a healing has landed, for `damage.amount`."""
