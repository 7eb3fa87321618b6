"""The Arena's members of `Ruleset`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random

from rulewright import (
    EVERYONE,
    GM,
    Action,
    Advance,
    Block,
    Bot,
    Message,
    Names,
    Refused,
    Report,
    Seat,
    Table,
    Viewer,
)
from rulewright.toolkit.effects import statuses_in
from rulewright.toolkit.moves import move

from .actions import Plan
from .chapter_rules import SHARED_ACTIONS, ChapterRules
from .combat.hooks import CombatHooks
from .combat.properties import CHART
from .combat.rows import skills_by_owner
from .combat.wording import whole_sheet
from .drawing import show_view
from .moves import plans_for
from .rules import duel
from .rules.areas import frequency, roll_colour
from .rules.chapter import carry_on, force_turns, resolve_chapter, stalled_duels
from .rules.standing import winners
from .setup import arena
from .setup.creatures import creatures_of
from .state import CHAPTER, DUEL, Player, State
from .views import View, view_of


class Arena(ChapterRules[State]):
    """MAS Arena: a free-for-all with secret sheets, fought in timed chapters and duels."""

    Setup = arena.Setup
    actions = (Advance, *SHARED_ACTIONS)
    content = arena.CONTENT
    hooks = (CombatHooks(CHART, CHAPTER), duel)
    rounds = (CHAPTER, DUEL)

    def start(self, setup: arena.Setup, table: Table) -> State:
        areas = Names(area.name for area in setup.areas)
        kits = skills_by_owner(setup.players, setup.skills)
        state = State(setup.options.limits(), {}, areas.values)
        state.statuses = statuses_in(setup.statuses)
        state.creatures = creatures_of(setup.creatures, setup.skills)
        for seat, row in zip(table.seats, setup.players, strict=True):
            colour = frequency(row.colour) if row.colour else roll_colour(f"{seat}'s colour", table)
            area = areas.same(row.area or "") or areas.values[0]
            state.players[seat] = Player(
                **row.sheet(seat, kits[row.name]), area=area, colour=colour
            )
            table.tell(Message(whole_sheet(state.players[seat])), to=seat)
        table.tell(Message(f"{len(state.players)} fighters enter the Arena."), to=EVERYONE)
        table.turn(CHAPTER, state.chapter)
        return state

    def moves(self, state: State, seat: Seat) -> Iterable[Action]:
        if seat != GM:
            return plans_for(state, seat)
        return [move(Advance)] if state.phase == "free" or stalled_duels(state) else []

    def check(self, state: State, seat: Seat, action: Action) -> None:
        if isinstance(action, Advance) and not self.moves(state, GM):
            raise Refused("Every duel is waiting for a player who is away.", public=True)
        super().check(state, seat, action)

    def apply(self, state: State, seat: Seat, action: Action, table: Table) -> None:
        match action:
            case Plan(first=part) if part and (fight := state.duel_of(seat)):
                state.players[seat].away = False
                duel.take_turn(state, fight, part, action.spend, table)
            case Advance() if state.duels:
                force_turns(state, table)
            case Advance():
                resolve_chapter(state, table)
            case _:
                super().apply(state, seat, action, table)
                return
        carry_on(state, table)

    def carry_on(self, state: State, table: Table) -> None:
        carry_on(state, table)

    def view(self, state: State, seat: Viewer) -> View:
        return view_of(state, seat)

    def outcome(self, state: State) -> list[Seat] | None:
        return winners(state)

    def show(self, view: View) -> list[Block]:
        return list(show_view(view))

    def guess(self, state: State, seat: Viewer, rng: Random) -> State:
        from .guess import guess_state

        return guess_state(state, seat, rng)

    def revise(self, state: State, old: arena.Setup, new: arena.Setup, table: Table) -> None:
        from .setup.revision import revise_arena

        revise_arena(state, old, new, table)
        state.heeded = None
        self.edited(state, table)

    def bots(self) -> Mapping[str, Bot]:
        from .bots import brawler

        return {"brawler": brawler}

    def tools(self) -> Sequence[Callable[..., Report]]:
        from .tools import dp

        return (*super().tools(), dp)
