"""Taking a changed setup into a running game."""

from typing import TypeVar

from rulewright import Refused, Table, Unclear
from rulewright.toolkit.revising import player_rows

from ..rules.day import count_again
from ..rules.roles import tell_new_role
from ..state import Limits, RoleCard, State
from .deal import Dealer
from .tables import Setup

_T = TypeVar("_T", RoleCard, Limits)


def revise(state: State, old: Setup, new: Setup, table: Table) -> None:
    """Options and roles may change. A player whose card comes out differently is told."""
    if new.deck != old.deck:
        raise Refused("The roles are dealt, so the deck is fixed.")
    for option in ("setup", "variant", "night_start"):
        if getattr(new.options, option) != getattr(old.options, option):
            raise Refused(f"The game has begun, so the option {option} is fixed.")
    before, after = Dealer(old), Dealer(new)
    changed = []
    for seat, old_row, new_row in player_rows(old, new, table):
        held = state.card(seat)
        try:
            was = before.card(old_row.role or held.role, old_row)
            now = after.card(new_row.role or held.role, new_row)
        except Unclear:
            raise Refused(f'The role "{held.role}" is in play, so it must stay.') from None
        if was != now:
            _take_what_differs(held, was, now)
            changed.append(seat)
    state.orders = [order for order in state.orders if order.actor not in changed]
    for seat in changed:
        tell_new_role(state, seat, "Your role has changed.", table)
    _take_what_differs(state.limits, old.limits(), new.limits())
    count_again(state, table)


def _take_what_differs(live: _T, was: _T, now: _T) -> None:
    """Sets the fields that differ. The others keep what play or the GM has made of them."""
    for name in live.__slots__:
        if getattr(was, name) != getattr(now, name):
            setattr(live, name, getattr(now, name))
