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
    Found,
    Post,
    Refused,
    Report,
    Ruleset,
    Seat,
    Table,
    Viewer,
    Visit,
)

from .abilities import ABILITIES, Ability, ByDay
from .actions import (
    Abstain,
    Back,
    Doubt,
    Extend,
    Pardon,
    Pass,
    Penalty,
    Remove,
    Seen,
    Unvote,
    Vla,
    Vote,
)
from .drawing import show_view
from .events import Role
from .rules import conduct, day, orders, phases
from .rules.roles import role_message
from .setup import tables
from .setup.deal import Dealer
from .state import ABSTAIN, DAY, NIGHT, POST_TRIAL, Limits, Player, State
from .views import View, view_of


class Mafia(Ruleset[State]):
    """Mafia: a town votes by day, and secret roles act by night."""

    Setup = tables.Setup
    actions = (
        *(Vote, Unvote, Abstain, Extend, Vla, Back, Pass),
        *ABILITIES.values(),
        *(Advance, Penalty, Pardon, Remove, Doubt, Seen),
    )
    content = Path(__file__).parent / "setup" / "mafia.toml"
    rounds = (DAY, NIGHT)

    def start(self, setup: tables.Setup, table: Table) -> State:
        players = dict(zip(table.seats, map(Player, Dealer(setup).deal(table)), strict=True))
        state = State(_limits(setup.options), players, dawn=table.now, clock=table.now)
        for seat in players:
            table.tell(Role(role_message(state, seat)), to=seat)
        phases.begin_day(state, table)
        return state

    def waiting_on(self, state: State) -> list[Seat]:
        if state.phase == DAY:
            owing = [s for s in state.living if s not in state.votes and s not in state.done]
        elif state.phase == NIGHT:
            owing = [seat for seat in state.living if orders.owes_ability(state, seat)]
        else:
            owing = [s for s in state.living if s == state.condemned and s not in state.done]
            owing = [seat for seat in owing if any(orders.ability_moves(state, seat))]
        return owing or [GM]

    def seems_waiting_on(self, state: State, viewer: Viewer) -> list[Seat]:
        """The night never shows who has acted, or who has something to do."""
        idle = [seat for seat in state.living if seat not in state.votes]
        return idle if idle and state.phase != POST_TRIAL else [GM]

    def moves(self, state: State, seat: Seat) -> list[Action]:
        if seat == GM:
            return [Advance()]
        if not state.players[seat].alive:
            return []
        abilities = list(orders.ability_moves(state, seat))
        if state.phase != DAY:
            return [*abilities, Pass()] if abilities or state.phase == NIGHT else []
        moves: list[Action] = [*(Vote(target=other) for other in state.living), Abstain()]
        if seat in state.votes:
            moves.append(Unvote())
        if not state.extended and seat not in state.extenders:
            moves.append(Extend())
        return [*moves, *abilities]

    def check(self, state: State, seat: Seat, action: Action) -> None:
        if seat != GM:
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
            case Pass() if state.phase == DAY:
                raise Refused('"pass" is for the night. By day, abstain or unvote.', public=True)
            case Remove(player=player) | Doubt(player=player):
                orders.check_alive(state, player)
            case Penalty(player=player) | Pardon(player=player) if player not in state.players:
                orders.check_alive(state, player)
            case Pardon(player=player) if not state.players[player].conduct.penalties:
                raise Refused(f"{player} has no penalty.", public=True)

    def apply(self, state: State, seat: Seat, action: Action, table: Table) -> None:
        state.clock = max(state.clock, table.now)
        if not action.secret:
            conduct.note_post(state, seat, table.now)
        match action:
            case Vote(target=target):
                day.vote(state, seat, target, table)
            case Advance():
                (phases.end_night if state.phase == NIGHT else phases.end_day)(state, table)
            case Abstain():
                day.vote(state, seat, ABSTAIN, table)
            case Unvote():
                day.unvote(state, seat, table)
            case Extend():
                day.ask_to_extend(state, seat, table)
            case ByDay():
                day.use_day_ability(state, seat, action, table)
            case Ability():
                orders.give_order(state, seat, action, table)
            case Pass():
                orders.rest(state, seat, table)
            case Vla() | Back():
                conduct.set_away(state, seat, isinstance(action, Vla), table)
            case Seen(player=player, edited=edited):
                (conduct.note_edit if edited else conduct.note_post)(state, player, table.now)
            case Doubt(player=player):
                day.doubt(state, player, table)
            case Penalty(player=player):
                conduct.penalise(state, player, table)
            case Pardon(player=player):
                conduct.pardon(state, player, table)
            case Remove(player=player):
                conduct.remove(state, player, table)

    def view(self, state: State, seat: Viewer) -> View:
        return view_of(state, seat)

    def outcome(self, state: State) -> list[str] | None:
        return state.winners

    def side(self, state: State, seat: Seat) -> str:
        return state.card(seat).side

    def traits(self, state: State, seat: Seat) -> list[str]:
        return [state.card(seat).role]

    def show(self, view: View) -> list[Block]:
        return list(show_view(view))

    def guess(self, state: State, seat: Viewer, rng: Random) -> State:
        from .guess import guess_state

        return guess_state(state, seat, rng)

    def read_post(self, state: State, post: Post) -> list[Found]:
        from .posts import read_post

        return read_post(state, post)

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
        state.limits = _limits(new.options)

    def bots(self) -> Mapping[str, Bot]:
        from .bots import blind, hunch

        return {"hunch": hunch, "blind": blind}

    def tools(self) -> Sequence[Callable[..., Report]]:
        from .tools import ev

        return (ev,)


def _limits(options: tables.Options) -> Limits:
    return Limits(options.penalties, options.day_hours, options.extension_hours, options.timezone)
