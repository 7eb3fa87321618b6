"""Dying, surviving, and the end of the game."""

from rulewright import EVERYONE, Seat, Table

from .. import events
from ..abilities import TOUGH_PERCENT, Trait
from ..state import OVER, Death, State
from .roles import title
from .sides import lone_winners, winning_sides


def chance(percent: int, purpose: str, seat: Seat, table: Table) -> bool:
    return table.roll("1d100", f"{purpose} ({percent} or less)", by=seat).total <= percent


def shrugs_off(state: State, seat: Seat, table: Table) -> str:
    """The trait by which a player survives one kill, if any. Luck comes before a vest is spent."""
    player = state.players[seat]
    if state.has(seat, Trait.TOUGH) and chance(TOUGH_PERCENT, "surviving", seat, table):
        return "being tough"
    if player.past.vests_spent < player.card.traits.count(Trait.VEST):
        player.past.vests_spent += 1
        return "a vest"
    return ""


def die(state: State, seat: Seat, death: Death, table: Table) -> None:
    """The role is shown, unless it was cleaned. What the player had to do with the day is gone."""
    player = state.players[seat]
    player.alive, player.death = False, death
    role = "No role is found." if death.cleaned else f"Role: {title(player.card)}."
    table.tell(events.Death(f"{seat} is {death.how}. {role}"), to=EVERYONE)
    forget_the_dead(state)


def forget_the_dead(state: State) -> None:
    dead = {seat for seat, player in state.players.items() if not player.alive}
    state.votes = {v: t for v, t in state.votes.items() if v not in dead and t not in dead}
    state.late = [voter for voter in state.late if voter in state.votes]
    state.doubted = [voter for voter in state.doubted if voter in state.votes]
    state.extenders = [seat for seat in state.extenders if seat not in dead]
    state.orders = [o for o in state.orders if dead.isdisjoint((o.actor, *o.targets))]


def end_if_won(state: State, table: Table) -> bool:
    """While an execution is still to come, the game ends only if that can change nothing."""
    living = state.living
    sides = winning_sides(state, living)
    if state.condemned in living:
        assert state.condemned is not None
        living.remove(state.condemned)
        if winning_sides(state, living) != sides or state.card(state.condemned).goal:
            return False
    if sides is not None:
        end(state, sides, table)
    return sides is not None


def end(state: State, sides: list[str], table: Table) -> None:
    state.winners = list(dict.fromkeys([*sides, *lone_winners(state)]))
    state.phase, state.condemned, state.votes, state.orders = OVER, None, {}, []
    table.tell(events.GameOver(state.winners, draw=not sides), to=EVERYONE)
