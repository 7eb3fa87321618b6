"""Spirit Summoner's members of `Ruleset`."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any

from rulewright import (
    EVERYONE,
    GM,
    Action,
    Block,
    Bot,
    Damage,
    Report,
    Ruleset,
    Seat,
    Table,
    Viewer,
)
from rulewright.toolkit.effects import statuses_in

from .actions import ACTIONS, GM_ACTIONS
from .drawing import show_view
from .events import Awaited
from .rules import gm, hooks, turns
from .rules.acting import act
from .rules.checks import check_action, what_is_awaited
from .rules.decks import shuffled_decks
from .rules.moves import moves_for
from .setup import tables
from .state import DEAL, HOST, TURN, State
from .views import View, view_of


class SpiritSummoner(Ruleset[State]):
    """Spirit Summoner: a card game of characters, assists and Hosts, for two to six."""

    Setup = tables.Setup
    actions = (*ACTIONS, *GM_ACTIONS)
    content = Path(__file__).parent / "setup" / "cards.toml"
    hooks = (hooks,)
    rounds = (TURN,)
    state_version = 2

    def start(self, setup: tables.Setup, table: Table) -> State:
        options, seats, characters = setup.options, table.seats, setup.characters
        table.turn(DEAL, 0)
        return State(
            players={
                seat: setup.player(seat, row)
                for seat, row in zip(seats, setup.players, strict=True)
            },
            up=table.pick(seats) if options.draw_lots else seats[0],
            hosts_to_win=options.hosts,
            decks=shuffled_decks(setup.copies(), table),
            cards={row.name: row.card(characters) for row in setup.cards},
            statuses=statuses_in(setup.statuses),
        )

    def waiting_on(self, state: State) -> list[Seat]:
        return turns.waiting_on(state)

    def moves(self, state: State, seat: Seat) -> list[Action]:
        return moves_for(state, seat)

    def check(self, state: State, seat: Seat, action: Action) -> None:
        if seat == GM:
            gm.check_gm(state, action)
        else:
            check_action(state, seat, action)

    def apply(self, state: State, seat: Seat, action: Action, table: Table) -> None:
        if seat == GM:
            gm.act_gm(state, action, table)
        else:
            act(state, state.players[seat], action, table)
        self.follow_up(state, table)

    def land(self, state: State, damage: Damage, table: Table) -> None:
        hooks.land(state, damage)

    def follow_up(self, state: State, table: Table) -> None:
        turns.carry_on(state, table)
        # A new turn says whose it is. Any other choice is asked for.
        if state.turn and not turns.is_free_to_act(state) and state.winners is None:
            table.tell(Awaited(what_is_awaited(state)), to=EVERYONE)

    def view(self, state: State, seat: Viewer) -> View:
        return view_of(state, seat)

    def outcome(self, state: State) -> list[Seat] | None:
        return state.winners

    def targets(self, state: State) -> dict[str, str]:
        return gm.names_of_bodies(state)

    def reserved_names(self, state: State) -> list[str]:
        return [HOST]

    def traits(self, state: State, seat: Seat) -> list[str]:
        return list(filter(None, [state.players[seat].first_character]))

    def show(self, view: View) -> list[Block]:
        return list(show_view(view))

    def guess(self, state: State, seat: Viewer, rng: Random) -> State:
        from .guess import guess_state

        return guess_state(state, seat, rng)

    def phrasebook(self) -> type:
        from .posts import Posts

        return Posts

    def edited(self, state: State, table: Table) -> None:
        from .setup.consistency import follow_edit

        follow_edit(state, table)
        turns.carry_on(state, table)

    def revise(self, state: State, old: tables.Setup, new: tables.Setup, table: Table) -> None:
        from .setup.revision import revise

        revise(state, old, new, table)
        turns.carry_on(state, table)

    def migrate(self, state: Any, version: int) -> Any:
        from .migration import newer_state

        return newer_state(state)

    def bots(self) -> Mapping[str, Bot]:
        from .bots import summoner

        return {"summoner": summoner}

    def tools(self) -> Sequence[Callable[..., Report]]:
        from .tools import battle, card_lister

        return battle, card_lister(self)
