"""Checkpoints: revival, the blessing, and going back to one (Handbook 4.1)."""

from copy import deepcopy

from rulewright import EVERYONE, Message, Refused, Seat, Table
from rulewright_mas_arena import take_intermission

from ..notation.stats import STATS
from ..state import Camp, State
from .companions import bring_back, take_stock
from .order import draw_saved_values, lowest_first


def reach_checkpoint(state: State, table: Table) -> None:
    if len(state.party) == len(state.followers) == len(state.players):
        for hero in state.party:
            hero.blessed = list(STATS)
        words = "Nobody is down, so everyone has +1 on the next use of each stat."
    else:
        state.reviving = lowest_first(state.party)
        words = "Each player who is standing may revive a player, or their own companion."
    table.tell(Message(f"A checkpoint! {words}"), to=EVERYONE)


def revivable(state: State, seat: Seat) -> list[Seat]:
    hero = state.players[seat]
    fallen = [other.id for other in state.players.values() if other.blacked_out]
    return fallen if state.companion_of(hero) else [*fallen, hero.companion]


def check_revive(state: State, seat: Seat, name: Seat | None) -> None:
    if state.phase != "checkpoint":
        raise Refused("Revival is for checkpoints.", public=True)
    if seat not in state.reviving:
        raise Refused(f"{seat} has no revival to give at this checkpoint.", public=True)
    if name and name not in revivable(state, seat):
        raise Refused(f"{name} is not down.", public=True)


def revive(state: State, seat: Seat, name: Seat | None, table: Table) -> None:
    state.reviving.remove(seat)
    table.tell(Message(f"{seat} revives {name or 'nobody'}."), to=EVERYONE)
    if name:
        bring_back(state.players.get(name) or state.companions[name], 2)


def make_camp(state: State, table: Table) -> None:
    """Whoever is still out wakes with a quarter. Then an Intermission, and progress is kept."""
    for hero in state.players.values():
        if hero.blacked_out:
            bring_back(hero, 4)
    take_stock(state, table)
    table.tell(
        Message("The party rests: AP, Strong Moves, VP and Overdrive come back."), to=EVERYONE
    )
    for hero in state.party:
        take_intermission(hero, table)
    draw_saved_values(state, table)
    state.camp = Camp(state.floor, deepcopy(state.players), deepcopy(state.companions))


def fall_back(state: State, table: Table) -> bool:
    """With everyone blacked out, the party returns to its checkpoint as it was there, or loses."""
    state.trial, state.fight, state.ahead, state.lurking = None, None, [], []
    state.votes, state.reviving = {}, []
    camp = state.camp
    if camp is None or state.returns >= state.options.retries:
        state.phase = "lost"
        table.tell(Message("Everyone is blacked out. The dungeon keeps them."), to=EVERYONE)
        return False
    state.returns += 1
    for seat, hero in state.players.items():
        camp.players[seat].revealed = hero.revealed  # What is public stays so.
    state.players, state.companions = deepcopy(camp.players), deepcopy(camp.companions)
    kept = state.path.index(camp.floor) + 1
    state.abandoned = list(dict.fromkeys(state.abandoned + state.path[kept:]))
    del state.path[kept:]
    words = f"Everyone is blacked out. The party wakes in {camp.floor}, as it was there"
    table.tell(Message(f"{words}: return {state.returns} of {state.options.retries}."), to=EVERYONE)
    return True
