"""Taking a changed setup into a running game."""

from rulewright import Refused, Seat, Table, Unclear

from ..rules.day import count_again
from ..rules.roles import tell_new_role
from ..state import Card, State
from .deal import Dealer
from .tables import Setup


def revise(state: State, old: Setup, new: Setup, table: Table) -> None:
    """Options and roles may change. A player whose card comes out differently is told."""
    if len(new.players) != len(old.players) or new.deck != old.deck:
        raise Refused("The roles are dealt, so the deck and the number of players are fixed.")
    for option in ("setup", "variant", "night_start"):
        if getattr(new.options, option) != getattr(old.options, option):
            raise Refused(f"The game has begun, so the option {option} is fixed.")
    before, after = Dealer(old), Dealer(new)
    changed = []
    for seat, old_row, new_row in zip(state.players, old.players, new.players, strict=True):
        held = state.card(seat).role
        try:
            was = before.card(old_row.role or held, old_row)
            now = after.card(new_row.role or held, new_row)
        except Unclear:
            raise Refused(f'The role "{held}" is in play, so the setup must keep it.') from None
        if was != now:
            _change_card(state, seat, was, now)
            changed.append(seat)
    for seat in changed:
        tell_new_role(state, seat, "Your role has changed.", table)
    state.limits = new.limits()
    count_again(state, table)


def _change_card(state: State, seat: Seat, was: Card, now: Card) -> None:
    """Only what differs is taken, so that a conversion or an absorbed ability stays."""
    for name in Card.__slots__:
        if getattr(was, name) != getattr(now, name):
            setattr(state.card(seat), name, getattr(now, name))
    if (was.abilities, was.side) != (now.abilities, now.side) or _limits(was) != _limits(now):
        state.orders = [order for order in state.orders if order.actor != seat]


def _limits(card: Card) -> list[object]:
    return [card.modifier(verb) for verb in card.abilities]
