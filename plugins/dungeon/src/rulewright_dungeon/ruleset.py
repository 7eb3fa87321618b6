"""The Dungeon's members of `Ruleset`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any

from rulewright import (
    EVERYONE,
    GM,
    Action,
    Advance,
    Block,
    Bot,
    Damage,
    Refused,
    Report,
    Ruleset,
    Seat,
    Table,
    Viewer,
)
from rulewright.toolkit.effects import Cure, Inflict, apply_order, check_order
from rulewright.toolkit.moves import move
from rulewright_mas_arena import CombatHooks, FightStage, Reveal, with_loads

from .actions import Blackout, Check, Pass, Revive, Roll, Sacrifice, Stats, Summon, Swap, Turn, Vote
from .drawing import show_view
from .events import Ticker
from .moves import default_move, moves_for
from .rules import hooks
from .rules.arena_logic import check_summon, summon
from .rules.dice_logic import check_call, roll_call
from .rules.journey import carry_on, count_votes
from .rules.order import ticker, waiting_on
from .rules.players import act_for, apply_action, check_action
from .rules.start import first_state
from .setup import tables
from .state import DUNGEON, FLOOR, FORK, PARTY, ROUND, State
from .views import View, view_of


class Dungeon(Ruleset[State]):
    """MAS Dungeon: a party and its companions on a branching map of checks and fights."""

    Setup = tables.Setup
    actions = (
        Advance,
        Check,
        Inflict,
        Cure,
        Summon,
        Stats,
        Vote,
        Roll,
        Pass,
        Swap,
        Sacrifice,
        Blackout,
        Revive,
        Reveal,
        Turn,
    )
    content = Path(__file__).parent / "setup" / "dungeon.toml"
    hooks = (CombatHooks(hooks.WEAKNESSES, ROUND), hooks)
    rounds = (FLOOR, ROUND, FORK)
    moves_obey_hooks = True
    state_version = 2

    def start(self, setup: tables.Setup, table: Table) -> State:
        return first_state(setup, table)

    def waiting_on(self, state: State) -> list[Seat]:
        return waiting_on(state)

    def moves(self, state: State, seat: Seat) -> Iterable[Action]:
        if seat != GM:
            return moves_for(state, state.players[seat])
        return [move(Advance)] if state.phase != "fork" or state.votes or state.falling else []

    def check(self, state: State, seat: Seat, action: Action) -> None:
        if isinstance(action, Check):
            check_call(state, action)
        elif isinstance(action, Inflict | Cure):
            check_order(FightStage(state), action)
        elif isinstance(action, Summon):
            check_summon(state)
        elif seat != GM:
            check_action(state, state.players[seat], action)
        elif not self.moves(state, GM):
            raise Refused("Nobody has voted yet.", public=True)

    def apply(self, state: State, seat: Seat, action: Action, table: Table) -> None:
        if isinstance(action, Check):
            roll_call(state, action, table)
        elif isinstance(action, Inflict | Cure):
            apply_order(FightStage(state, table), action)
        elif isinstance(action, Summon):
            summon(state, action.enemy, table)
        elif seat != GM:
            apply_action(state, state.players[seat], action, table)
        elif state.phase == "fork" and not state.falling:
            count_votes(state, table)
        else:
            for silent in list(waiting_on(state)):
                act_for(state, state.players[silent], default_move(state, silent), table)
        carry_on(state, table)
        if (
            state.fight
            and not table.opened_round
            and isinstance(action, Turn | Swap | Advance | Summon)
        ):
            table.tell(Ticker(ticker(state)), to=EVERYONE)

    def land(self, state: State, damage: Damage, table: Table) -> None:
        FightStage(state, table).land_plain(damage)

    def follow_up(self, state: State, table: Table) -> None:
        carry_on(state, table)

    def view(self, state: State, seat: Viewer) -> View:
        return view_of(state, seat)

    def outcome(self, state: State) -> list[str] | None:
        return [PARTY] if state.phase == "won" else [DUNGEON] if state.phase == "lost" else None

    def side(self, state: State, seat: Seat) -> str:
        return DUNGEON if seat == GM else PARTY

    def traits(self, state: State, seat: Seat) -> list[str]:
        return [state.players[seat].companion]

    def targets(self, state: State) -> dict[str, str]:
        return state.targets

    def reserved_names(self, state: State) -> list[str]:
        return [*state.bestiary, *state.enemies, *state.companions, *state.allies]

    def show(self, view: View) -> list[Block]:
        return list(show_view(view))

    def guess(self, state: State, seat: Viewer, rng: Random) -> State:
        from .guess import guess_state

        return guess_state(state, seat, rng)

    def phrasebook(self) -> type:
        from .posts import Posts

        return Posts

    def bots(self) -> Mapping[str, Bot]:
        from .bots import delver

        return {"delver": delver}

    def edited(self, state: State, table: Table) -> None:
        from .consistency import check_state

        check_state(state)
        carry_on(state, table)

    def revise(self, state: State, old: tables.Setup, new: tables.Setup, table: Table) -> None:
        from .revision import revise

        revise(state, old, new, table)
        self.edited(state, table)

    def migrate(self, state: Any, version: int) -> Any:
        return with_loads(state)

    def tools(self) -> Sequence[Callable[..., Report]]:
        from .tools import check

        return (check,)
