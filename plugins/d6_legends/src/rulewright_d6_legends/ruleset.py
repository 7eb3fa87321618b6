"""D6 Legends' members of `Ruleset`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from rulewright import GM, Action, Block, Bot, Damage, Report, Ruleset, Seat, Table, Viewer
from rulewright.toolkit.moves import move

from . import migration
from .actions import Advance, Payday, Turn
from .drawing import show_view
from .moves import downtime, turns
from .rules import fights, health, hooks, ledger, mission
from .rules.verbs import VERBS
from .setup import consistency, revision, tables
from .sheets.rows import MOST_FOES
from .state import FOES, SQUAD, State
from .views import View, view_of


class Legends(Ruleset[State]):
    """D6 Legends: the Wild Die, sheets, XP, wages and fights for a MUSH."""

    Setup: ClassVar[type[tables.Draft]] = tables.Setup
    actions = tuple(VERBS)
    content = Path(__file__).parent / "setup" / "legends.toml"
    hooks = (hooks,)
    moves_obey_hooks = (Turn, Advance)
    state_version = 2

    def start(self, setup: tables.Setup, table: Table) -> State:
        return revision.first_state(setup, table)

    def waiting_on(self, state: State) -> list[Seat]:
        if mission.scene_is_due(state):
            return [GM] if mission.squad(state) else []
        return list(dict.fromkeys(fight.seat_up or GM for fight in state.fights))

    def moves(self, state: State, seat: Seat) -> Iterable[Action]:
        if seat == GM:
            if state.fights:
                several = len(state.fights) > 1
                due = (fight for fight in state.fights if not fight.seat_up)
                return [move(Advance, fight=fight.number if several else None) for fight in due]
            return [move(Advance)] if self.waiting_on(state) else [Payday()]
        if fight := state.fight_of(seat):
            return turns(state, fight) if fight.up == seat else ()
        return () if state.players[seat].retired else downtime(state, seat)

    def check(self, state: State, seat: Seat, action: Action) -> None:
        if seat != GM:
            ledger.in_play(state, seat)
        if check := VERBS[type(action)].check:
            check(state, seat, action)

    def apply(self, state: State, seat: Seat, action: Action, table: Table) -> None:
        VERBS[type(action)].apply(state, seat, action, table)

    def land(self, state: State, damage: Damage, table: Table) -> None:
        health.land(state, damage)

    def follow_up(self, state: State, table: Table) -> None:
        fights.follow_up(state, table)

    def view(self, state: State, seat: Viewer) -> View:
        return view_of(state, seat)

    def outcome(self, state: State) -> list[str] | None:
        return [state.winner] if state.winner else None

    def show(self, view: View) -> list[Block]:
        return list(show_view(view))

    def phrasebook(self) -> type:
        from .posts import Posts

        return Posts

    def targets(self, state: State) -> list[str]:
        return [name for fight in state.fights for name in fight.foes]

    def reserved_names(self, state: State) -> list[str]:
        """Each kind of foe, and all that a fight may call them: `Raider 1`, `Raider 2`."""
        numbered = [f"{foe} {n}" for foe in state.foes for n in range(1, MOST_FOES + 1)]
        return [*state.foes, *numbered, *self.targets(state)]

    def side(self, state: State, seat: Seat) -> str:
        return FOES if seat == GM else SQUAD

    def traits(self, state: State, seat: Seat) -> list[str]:
        return [state.players[seat].species] if seat in state.players else []

    def bots(self) -> Mapping[str, Bot]:
        from .bots import tactician

        return {"tactician": tactician}

    def revise(self, state: State, old: tables.Setup, new: tables.Setup, table: Table) -> None:
        revision.revise(state, old, new, table)

    def edited(self, state: State, table: Table) -> None:
        consistency.follow_edit(state, table)

    def migrate(self, state: Any, version: int) -> Any:
        return migration.newer_state(state)

    def migrate_setup(self, tables: Any, version: int) -> Any:
        return migration.newer_setup(tables)

    def tools(self) -> Sequence[Callable[..., Report]]:
        from .tools import cost, odds, roll, sheet_checker

        return roll, odds, sheet_checker(_Drafts()), cost


class _Drafts(Legends):
    """For `sheet`, which lists the faults of a sheet and does not stop at them."""

    Setup = tables.Draft
