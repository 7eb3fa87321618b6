"""Shots and nights: when a role's ability or trait works."""

from rulewright import Seat

from ..abilities import ABILITIES, PERSONALITIES, Use
from ..state import DAY, NIGHT, State
from ..traits import Trait


def time_of(power: str) -> str:
    """`day` or `night`: what its modifiers count."""
    return DAY if power in ABILITIES and not ABILITIES[power].at_night else NIGHT


def why_not(state: State, seat: Seat, power: str) -> str:
    """Why its modifiers forbid a power on this day or night, if they do."""
    player, day, when = state.players[seat], state.day, time_of(power)
    modifier, used = player.card.modifier(power), player.past.uses.get(power, 0)
    no_shots = modifier.shots is not None and used >= modifier.shots
    if no_shots or (power == Use.verb and used >= len(PERSONALITIES)):
        return f'You have no use of "{power}" left.'
    if modifier.nights == ("even" if day % 2 else "odd"):
        return f'"{power}" works only on {modifier.nights} {when}s, and this is {when} {day}.'
    if day < modifier.first_night:
        return f'"{power}" does not work before {when} {modifier.first_night}.'
    if modifier.last_night is not None and day > modifier.last_night:
        return f'"{power}" does not work after {when} {modifier.last_night}.'
    if not modifier.consecutive and player.past.last_used.get(power) == day - 1:
        return f'"{power}" does not work on two {when}s running.'
    return ""


def spend(state: State, seat: Seat, power: str) -> None:
    player = state.players[seat]
    player.past.uses[power] = player.past.uses.get(power, 0) + 1
    if not player.card.modifier(power).consecutive:
        player.past.last_used[power] = state.day


def trait_works(state: State, seat: Seat, trait: Trait) -> bool:
    return state.has(seat, trait) and not why_not(state, seat, trait)


def use_trait(state: State, seat: Seat, trait: Trait) -> bool:
    """Whether the player has a trait that works now. If so, it is used once."""
    works = trait_works(state, seat, trait)
    if works:
        spend(state, seat, trait.value)
    return works
