"""Mafia's members of `Ruleset`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from random import Random

from rulewright import (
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
    Visit,
)
from rulewright.toolkit.moves import move

from .abilities import ABILITIES, Ability, ByDay
from .actions import Abstain, Back, Extend, Pass, Unvote, Vla, Vote
from .drawing import show_view
from .rules import clock, conduct, day, day_abilities, deaths, orders, phases
from .rules.count import not_voting
from .rules.roles import tell_roles
from .rules.rulings import RULINGS, apply_ruling, check_ruling
from .setup import tables
from .setup.deal import Dealer
from .state import ABSTAIN, DAY, NIGHT, POST_TRIAL, Player, State
from .views import View, view_of


class Mafia(Ruleset[State]):
    """Mafia: a town votes by day, and secret roles act by night."""

    Setup = tables.Setup
    actions = (Vote, Unvote, Abstain, Extend, Vla, Back, Pass, *ABILITIES.values(), *RULINGS)
    content = Path(__file__).parent / "setup" / "mafia.toml"
    rounds = (DAY, NIGHT)

    def start(self, setup: tables.Setup, table: Table) -> State:
        players = dict(zip(table.seats, map(Player, Dealer(setup).deal(table)), strict=True))
        state = State(setup.limits(), players, dawn=table.now, clock=table.now)
        tell_roles(state, table)
        if setup.options.night_start:
            state.day = 0
            phases.begin_night(state, table)
        else:
            phases.begin_day(state, table)
        return state

    def waiting_on(self, state: State) -> list[Seat]:
        if state.phase == DAY:
            owing = [seat for seat in not_voting(state) if seat not in state.done]
        elif state.phase == NIGHT:
            owing = orders.owing_orders(state)
        else:
            condemned = phases.owed_a_last_word(state)
            owing = [condemned] if condemned else []
        return owing or [GM]

    def seems_waiting_on(self, state: State, viewer: Viewer) -> list[Seat]:
        """The night never shows who else has acted, or who else has something to do."""
        idle = not_voting(state)
        if state.phase == NIGHT and viewer and viewer not in orders.owing_orders(state):
            idle = [seat for seat in idle if seat != viewer]
        return idle if idle and state.phase != POST_TRIAL else [GM]

    def moves(self, state: State, seat: Seat) -> list[Action]:
        if seat == GM:
            return [move(Advance)]
        if not state.players[seat].alive:
            return []
        abilities = orders.ability_moves(state, seat)
        if state.phase != DAY:
            return [*abilities, move(Pass)] if abilities or state.phase == NIGHT else []
        moves: list[Action] = [move(Vote, target=other) for other in state.living]
        moves.append(move(Abstain))
        if seat in state.votes:
            moves.append(move(Unvote))
        if not state.extended and seat not in state.extenders:
            moves.append(move(Extend))
        return [*moves, *abilities]

    def check_time(self, state: State, seat: Seat, action: Action, table: Table) -> None:
        if seat != GM and state.players[seat].alive:
            clock.check_in_time(state, action, table)

    def check(self, state: State, seat: Seat, action: Action) -> None:
        if seat == GM:
            check_ruling(state, action)
            return
        orders.check_alive(state, seat)
        match action:
            case Vote(target=target):
                day.check_open(state)
                orders.check_alive(state, target)
            case Extend() if state.extended:
                raise Refused("The day has had its one extension.", public=True)
            case Unvote() | Abstain() | Extend():
                day.check_open(state)
            case Ability():
                orders.check_ability(state, seat, action)
            case Pass():
                orders.check_pass(state, seat)

    def apply(self, state: State, seat: Seat, action: Action, table: Table) -> None:
        state.clock = max(state.clock, table.now)
        if seat == GM:
            apply_ruling(state, action, table)
            return
        if not action.secret:
            conduct.note_post(state, seat, table.now)
        match action:
            case Vote(target=target):
                day.vote(state, seat, target, table)
            case Abstain():
                day.vote(state, seat, ABSTAIN, table)
            case Unvote():
                day.unvote(state, seat, table)
            case Extend():
                day.ask_to_extend(state, seat, table)
            case ByDay():
                day_abilities.use_day_ability(state, seat, action, table)
            case Ability():
                orders.give_order(state, seat, action, table)
            case Pass():
                orders.rest(state, seat, table)
            case Vla() | Back():
                conduct.set_away(state, seat, isinstance(action, Vla), table)

    def land(self, state: State, damage: Damage, table: Table) -> None:
        deaths.take_damage(state, damage)

    def follow_up(self, state: State, table: Table) -> None:
        day.follow_damage(state, table)

    def replaced(self, state: State, seat: Seat, table: Table) -> None:
        conduct.seat_newcomer(state, seat, table)

    def view(self, state: State, seat: Viewer) -> View:
        return view_of(state, seat)

    def outcome(self, state: State) -> list[str] | None:
        return state.winners

    def deadline(self, state: State) -> datetime | None:
        return clock.time_to_advance(state)

    def away(self, state: State, now: datetime) -> list[Seat]:
        return conduct.on_vla(state)

    def side(self, state: State, seat: Seat) -> str:
        return state.card(seat).side

    def traits(self, state: State, seat: Seat) -> list[str]:
        return [state.card(seat).role]

    def show(self, view: View) -> list[Block]:
        return list(show_view(view))

    def guess(self, state: State, seat: Viewer, rng: Random) -> State:
        from .guess import guess_state

        return guess_state(state, seat, rng)

    def phrasebook(self) -> type:
        from .posts import Posts

        return Posts

    def attendance(
        self, state: State, visits: Sequence[Visit]
    ) -> Iterable[tuple[Action, datetime]]:
        return conduct.news_in(state, visits)

    def edited(self, state: State, table: Table) -> None:
        from .setup.consistency import follow_edit

        follow_edit(state, table)

    def revise(self, state: State, old: tables.Setup, new: tables.Setup, table: Table) -> None:
        from .setup.revision import revise

        revise(state, old, new, table)

    def bots(self) -> Mapping[str, Bot]:
        from .bots import blind, hunch

        return {"hunch": hunch, "blind": blind}

    def tools(self) -> Sequence[Callable[..., Report]]:
        from .tools import ev

        return (ev,)
