"""A chapter, from the GM's `advance` to the start of the next."""

from rulewright import EVERYONE, Table

from ..actions import Part
from ..combat.actions import Nothing
from ..combat.events import Meters
from ..combat.publicity import meters
from ..combat.recovery import take_intermission
from ..events import Intermission
from ..state import CHAPTER, Duel, State
from .areas import close_an_area, connections, move_players
from .creatures import dismiss_creatures
from .duel import begin_duel, challenges, drop_absent, take_turn
from .free_phase import free_phase
from .standing import is_excused, penalise, take_stock

ELIMINATIONS_FOR_INTERMISSION = 3


def resolve_chapter(state: State, table: Table) -> None:
    spans = free_phase(state, {}, table)
    if not state.over:
        duels = challenges(state, spans, table)
        origins = move_players(state, table)
        take_stock(state, table)
        for order in duels:
            if len(able := [seat for seat in order if seat not in state.out]) > 1:
                begin_duel(state, able, table)
        for pair in connections(state, origins, {seat for duel in duels for seat in duel}, table):
            begin_duel(state, pair, table, connection=True)
        table.shuffle(state.areas)
    state.plans.clear()
    state.phase = "duels"


def stalled_duels(state: State) -> list[Duel]:
    """Those that the GM may push on. A duel waits for a player who is away."""
    return [duel for duel in state.duels if not state.players[duel.up].away]


def force_turns(state: State, table: Table) -> None:
    for duel in stalled_duels(state):
        if not is_excused(state, state.players[duel.up]):
            penalise(state, state.players[duel.up], +1, "did not post", table)
        take_turn(state, duel, Part(action=Nothing()), 0, table)


def carry_on(state: State, table: Table) -> None:
    """Follows up whatever has just changed, until somebody has to act."""
    take_stock(state, table)
    for duel in list(state.duels):
        drop_absent(state, duel, table)
    if state.phase == "duels" and not state.duels and not state.over:
        end_chapter(state, table)
        if state.over:
            return
        while state.intermissions < state.players_out // ELIMINATIONS_FOR_INTERMISSION:
            intermission(state, Intermission(*close_an_area(state, table)), table)
        next_chapter(state, table)


def end_chapter(state: State, table: Table) -> None:
    """Poison and the like act now, and may end the game."""
    table.end_turn(CHAPTER, state.chapter)
    take_stock(state, table)


def intermission(state: State, news: Intermission, table: Table) -> None:
    state.intermissions += 1
    table.tell(news, to=EVERYONE)
    for player in state.standing:
        take_intermission(player, table)


def next_chapter(state: State, table: Table) -> None:
    dismiss_creatures(state, table)
    state.chapter += 1
    state.phase, state.resolving = "free", False
    table.turn(CHAPTER, state.chapter)
    take_stock(state, table)
    for player in state.seated:
        table.tell(Meters(f"Chapter {state.chapter}: {meters(state, player)}"), to=player.id)
