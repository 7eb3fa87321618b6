"""A chapter, from the GM's `advance` to the start of the next."""

from rulewright import EVERYONE, Message, Table

from ..actions import Part
from ..combat.actions import Nothing
from ..combat.publicity import meters
from ..combat.recovery import take_intermission
from ..events import Intermission
from ..state import CHAPTER, Duel, State
from .areas import close_an_area, connections, move_players
from .duel import begin_duel, challenges, drop_absent, take_turn
from .free_phase import free_phase
from .standing import penalise, take_stock

ELIMINATIONS_FOR_INTERMISSION = 3


def resolve_chapter(state: State, table: Table) -> None:
    spans = free_phase(state, {}, table)
    if not state.over:
        duels = challenges(state, spans, table)
        origins = move_players(state, table)
        for order in duels:
            begin_duel(state, order, table)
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
        penalise(state, state.players[duel.up], +1, "did not post", table)
        take_turn(state, duel, Part(action=Nothing()), 0, table)


def carry_on(state: State, table: Table) -> None:
    """Follows up whatever has just changed, until somebody has to act."""
    take_stock(state, table)
    for duel in list(state.duels):
        drop_absent(state, duel, table)
    if state.phase == "duels" and not state.duels and not state.over:
        table.end_turn(CHAPTER, state.chapter)
        while state.intermissions < len(state.out) // ELIMINATIONS_FOR_INTERMISSION:
            intermission(state, Intermission(*close_an_area(state, table)), table)
        next_chapter(state, table)


def intermission(state: State, news: Intermission, table: Table) -> None:
    state.intermissions += 1
    table.tell(news, to=EVERYONE)
    for player in state.standing:
        take_intermission(player, table)


def next_chapter(state: State, table: Table) -> None:
    state.chapter += 1
    state.phase = "free"
    table.turn(CHAPTER, state.chapter)
    take_stock(state, table)
    for player in state.seated:
        table.tell(Message(f"Chapter {state.chapter}: {meters(player)}"), to=player.id)
