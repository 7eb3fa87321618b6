"""Who is with whom, and who has won."""

from collections.abc import Collection

from rulewright import Seat

from ..state import TOWN, State
from ..traits import Trait

QUIET_DAYS = 3
"""So many days and nights in a row with no death are a draw."""
LARGE_SIDE = 10
"""A side with more members than this is not sent a message for each of them."""


def team(state: State, seat: Seat) -> str | None:
    """The hostile side that a player is on: a faction, or the seat of its lone leader."""
    card = state.players[seat].card
    if card.goal is None:
        return None if card.side == TOWN else card.side
    return (card.leader or seat) if card.goal == "alone" else None


def mates(state: State, seat: Seat) -> list[Seat]:
    """The others on a player's hostile side, dead or alive. They know each other."""
    own = team(state, seat)
    if own is None:
        return []
    return [other for other in state.players if other != seat and team(state, other) == own]


def partners(state: State, seat: Seat, bond: Trait) -> list[Seat]:
    """A player's fellow masons, neighbours or lovers, dead or alive."""
    if not state.has(seat, bond):
        return []
    group = state.card(seat).group
    return [
        other
        for other, player in state.players.items()
        if other != seat and bond in player.card.traits and player.card.group == group
    ]


def winning_sides(state: State, living: Collection[Seat]) -> list[str] | None:
    """The side that has won if just these are alive; an empty list for a draw; else None."""
    if not living:
        return []
    hostile = [seat for seat in living if team(state, seat)]
    if not hostile:
        return [TOWN]
    alone = len({team(state, seat) for seat in hostile}) == 1
    return [state.card(hostile[0]).side] if alone and 2 * len(hostile) >= len(living) else None


def lone_winners(state: State) -> list[str]:
    """Those with a goal of their own, who win beside whoever else does."""
    reached = {"executed": "executed", "killed at night": "killed"}
    winners = []
    for player in state.players.values():
        fate = "alive" if player.alive else player.death and reached.get(player.death.how)
        if fate and player.card.goal == fate:
            winners.append(player.card.side)
    return winners


def stalled(state: State) -> bool:
    last = max((p.death.day for p in state.players.values() if p.death), default=0)
    return state.day - max(last, state.last_revival) >= QUIET_DAYS
