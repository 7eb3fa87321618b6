"""A fair choice among the endless plans that a player could post."""

from functools import lru_cache

from rulewright import Seat
from rulewright.toolkit.moves import move

from .actions import Challenge, Escape, Part, Plan
from .combat.battlefield import neighbours
from .combat.menu import MOST_KEPT, Menu, Option, options_of
from .state import State

PAST_A_GUARD = 3
"""A wait that makes a six-second attack land after a guard that had none."""

_MENU = Menu(Plan, Part)
_ESCAPE, _OVERDRIVE = Plan(first=Part(action=Escape())), Plan(overdrive=True)


def plans_for(state: State, seat: Seat) -> list[Plan]:
    player = state.players[seat]
    duel = state.duel_of(seat)
    if seat in state.out or (state.phase == "duels" and (duel is None or duel.up != seat)):
        return []
    options = options_of(state, player)
    if duel:
        return _MENU.posts(state, player, options, second=False, twice=False)
    posted = state.plans.get(seat)
    declared = bool(posted and posted.overdrive and not posted.first)
    plans = _MENU.posts(state, player, options, second=declared or player.overdrive == "on")
    for option in options:
        if option.kind == "primary":
            plans += _after_a_wait(option)
    bans = options[-1].flags
    if "cannot act" in bans:
        return plans
    if state.duelling and (foes := [f for f in state.foes(seat) if not state.players[f].creature]):
        plans += _challenges(*foes) if "cannot duel" not in bans else []
        plans += [_ESCAPE] if "cannot escape" not in bans else []
    if "cannot move" not in bans:
        plans += _movements(player.area, *state.areas)
    if player.overdrive == "ready" and "cannot overdrive" not in bans:
        plans.append(_OVERDRIVE)
    return plans


@lru_cache(MOST_KEPT)
def _after_a_wait(option: Option) -> list[Plan]:
    return [move(Plan, first=Part(wait=PAST_A_GUARD, action=way)) for way in option.ways]


@lru_cache(MOST_KEPT)
def _challenges(*foes: Seat) -> list[Plan]:
    return [move(Plan, first=Part(action=Challenge(target=foe))) for foe in foes]


@lru_cache(MOST_KEPT)
def _movements(area: str, *ring: str) -> list[Plan]:
    return [move(Plan, move=near) for near in neighbours(list(ring), area)]
