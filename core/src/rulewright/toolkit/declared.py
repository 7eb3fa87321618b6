"""A ruleset whose `guess`, `edited` and `revise` follow from the marks on its state."""

from copy import deepcopy
from random import Random
from typing import Any

from ..dice import Seeded
from ..game.game import Game
from ..kernel.errors import Refused
from ..kernel.roster import Roster
from ..kernel.ruleset import Ruleset, State
from ..kernel.seats import Viewer
from ..kernel.setup import Setup
from ..kernel.table import Table
from .references import check_marks
from .revising import merged, player_rows, take_changes
from .secrets import deal_secrets

_STARTS = 8
"""With so many different dice, a change of setup must come to the same."""


class DeclaredRuleset(Ruleset[State]):
    """Its state must be a dataclass."""

    def guess(self, state: State, seat: Viewer, rng: Random) -> State | None:
        return deal_secrets(state, seat, rng)

    def edited(self, state: State, table: Table) -> None:
        check_marks(state)

    def revise(self, state: State, old: Any, new: Any, table: Table) -> None:
        """Starts a game on each setup, and makes the difference between them to the state."""
        rows = {seat: (was, now) for seat, was, now in player_rows(old, new, table)}
        old = _seating(old, {seat: was for seat, (was, _) in rows.items()}, table)
        new = _seating(new, {seat: now for seat, (_, now) in rows.items()}, table)
        starts = [
            [Game.new(self, setup, seed=Seeded(seed), at=table.now).state for setup in (old, new)]
            for seed in range(_STARTS)
        ]
        first, *others = (merged(deepcopy(state), was, now) for was, now in starts)
        if any(other != first for other in others):
            raise Refused("That would change what was dealt by chance when the game began.")
        take_changes(state, *starts[0])
        self.edited(state, table)


def _seating(setup: Setup, rows: dict[str, Any], table: Table) -> Setup:
    """The setup with its players named and ordered so that each gets the seat that they have."""
    first_name = Roster({}).named
    players = tuple(
        rows[seat].model_copy(update={"name": first_name(seat), "aliases": ()})
        for seat in table.seats
        if seat in rows
    )
    return setup.model_copy(update={"players": players})
