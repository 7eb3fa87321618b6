"""The saved value, and the two orders of action that come from it (Handbook 4.2)."""

from collections.abc import Iterable

from rulewright import EVERYONE, GM, Message, Refused, Seat, Table

from ..events import SavedValues, Tally
from ..state import Fight, Hero, State


def draw_saved_values(state: State, table: Table) -> None:
    """The book's 1d(-1): a random order, with no ties."""
    seats = list(state.players)
    table.shuffle(seats)
    for value, seat in enumerate(seats, 1):
        state.players[seat].saved = value
    table.tell(SavedValues(seats), to=EVERYONE)


def lowest_first(heroes: Iterable[Hero]) -> list[Seat]:
    """The order of Dice-Logic. That of Arena-Logic is the other way round."""
    return [hero.id for hero in sorted(heroes, key=lambda hero: hero.saved)]


def still_to_act(state: State, fight: Fight) -> list[Seat]:
    """In this round: the players, what they have summoned, and then the enemies."""
    return [each for each in _in_order(state, fight) if each not in fight.acted]


def waiting_on(state: State) -> list[Seat]:
    if state.falling:
        return state.falling
    if state.fight:
        return still_to_act(state, state.fight)[:1]
    if state.trial:
        return state.trial.waiting[:1]
    if state.phase == "stats":
        return [hero.id for hero in state.players.values() if not hero.stats]
    if state.phase == "checkpoint":
        return state.reviving
    return [hero.id for hero in state.party if hero.id not in state.votes] or [GM]


def ticker(state: State) -> list[str]:
    """Whose action is next, and whose after that."""
    if fight := state.fight:
        have_acted = [each for each in _in_order(state, fight) if each in fight.acted]
        return [*still_to_act(state, fight), *have_acted]
    if trial := state.trial:
        enemy = state.events[trial.event].against
        return [*trial.waiting, enemy] if enemy else list(trial.waiting)
    return []


def check_swap(state: State, seat: Seat, other: Seat) -> None:
    if state.fight is None:
        raise Refused("Places can be swapped only in a fight.", public=True)
    if other == seat or state.players[other].blacked_out:
        raise Refused(f"{seat} must name another player who is standing.", public=True)


def swap(fight: Fight, seat: Seat, other: Seat, table: Table) -> None:
    """Once both agree, for the rest of the fight. Nobody acts twice in a round by it."""
    if fight.offers.get(other) != seat:
        fight.offers[seat] = other
        table.tell(Tally(f"{seat} offers to swap places with {other}."), to=EVERYONE)
        return
    fight.offers = {who: to for who, to in fight.offers.items() if who not in (seat, other)}
    fight.order = [{seat: other, other: seat}.get(each, each) for each in fight.order]
    table.tell(Message(f"{other} and {seat} swap places."), to=EVERYONE)


def _in_order(state: State, fight: Fight) -> list[Seat]:
    players = [seat for seat in fight.order if not state.players[seat].blacked_out]
    return [*players, *fight.allies, *fight.enemies]
