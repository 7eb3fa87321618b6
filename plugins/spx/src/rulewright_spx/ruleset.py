"""SPX's members of `Ruleset`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any

from rulewright import GM, Action, Block, Bot, Damage, Report, Ruleset, Seat, Table, Viewer

from . import moves
from .actions import COMBAT, Buy, Give, Learn, Loot
from .changes import migration
from .events import say
from .rules import hooks
from .rules.campaign import carry_on
from .rules.deeds import DEEDS
from .rules.effects import Effects
from .rules.gm import VERBS
from .rules.turns import player_turn, waiting_on
from .setup import faults
from .setup.recruits import character
from .state import CAMP, FIGHT, State
from .views.drawing import show_view
from .views.view import View, view_of


class Spx(Ruleset[State]):
    """SPX: a party of immortals, through fights by post, loot and advancement."""

    Setup = faults.Setup
    actions = tuple(DEEDS | VERBS)
    content = Path(__file__).parent / "setup" / "spx.toml"
    # The last is called first, so the effects have seen a hit before anybody falls by it.
    hooks = (hooks, hooks.HooksOfEffects(Effects))
    rounds = (FIGHT, CAMP)
    state_version = 2

    def start(self, setup: faults.Setup, table: Table) -> State:
        state = State(setup.options, setup.catalogue(), {})
        for seat, row in zip(table.seats, setup.players, strict=True):
            player = state.players[seat] = character(row, seat, state.catalogue, state.rules)
            player.ready = not (player.attribute_points or player.skill_points)
        say(table, f"A party of {len(state.players)} sets out.")
        table.turn(CAMP, 0)
        return state

    def waiting_on(self, state: State) -> list[Seat]:
        return waiting_on(state)

    def moves(self, state: State, seat: Seat) -> Iterable[Action]:
        return moves.moves(state, seat)

    def check(self, state: State, seat: Seat, action: Action) -> None:
        moves.check(state, seat, action)

    def apply(self, state: State, seat: Seat, action: Action, table: Table) -> None:
        if seat == GM:
            VERBS[type(action)].carry_out(state, action, table)
        elif state.battle and type(action) in COMBAT:
            player_turn(Effects(state, table), state.players[seat], action)
        else:
            DEEDS[type(action)].carry_out(state, state.players[seat], action, table)
        if seat == GM or isinstance(action, Buy | Give | Learn | Loot):
            state.heeded = None
        carry_on(state, table)

    def land(self, state: State, damage: Damage, table: Table) -> None:
        hooks.land(state, damage)

    def follow_up(self, state: State, table: Table) -> None:
        carry_on(state, table)

    def view(self, state: State, seat: Viewer) -> View:
        return view_of(state, seat)

    def outcome(self, state: State) -> list[str] | None:
        return [state.winner] if state.winner else None

    def side(self, state: State, seat: Seat) -> str:
        return "party"

    def traits(self, state: State, seat: Seat) -> list[str]:
        return [state.players[seat].race]

    def targets(self, state: State) -> list[str]:
        return [*state.enemies, *state.allies]

    def reserved_names(self, state: State) -> list[str]:
        return [*self.targets(state), *state.catalogue.bestiary]

    def show(self, view: View) -> list[Block]:
        return list(show_view(view))

    def guess(self, state: State, seat: Viewer, rng: Random) -> State:
        from .views.guess import guess_state

        return guess_state(state, seat, rng)

    def phrasebook(self) -> type:
        from .posts import Posts

        return Posts

    def edited(self, state: State, table: Table) -> None:
        from .changes.edits import follow_edit

        follow_edit(state)
        carry_on(state, table)

    def revise(self, state: State, old: faults.Setup, new: faults.Setup, table: Table) -> None:
        from .changes.updates import revise

        revise(state, old, new, table)
        carry_on(state, table)

    def migrate(self, state: Any, version: int) -> Any:
        return migration.migrate_state(state)

    def migrate_setup(self, tables: Any, version: int) -> Any:
        return migration.migrate_setup(tables)

    def bots(self) -> Mapping[str, Bot]:
        from .bots import veteran

        return {"veteran": veteran}

    def tools(self) -> Sequence[Callable[..., Report]]:
        from .tools import damage, hit, spawn

        return damage, hit, spawn
