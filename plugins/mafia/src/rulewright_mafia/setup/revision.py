"""Taking a changed setup into a running game."""

from rulewright import Refused, Table

from ..events import Role
from ..rules.roles import role_message
from ..state import State
from .deal import Dealer
from .tables import Setup


def revise(state: State, old: Setup, new: Setup, table: Table) -> None:
    """Options and roles may change. A player whose card comes out differently is told."""
    if len(new.players) != len(old.players) or new.deck != old.deck:
        raise Refused("The roles are dealt, so the deck and the number of players are fixed.")
    before, after = Dealer(old), Dealer(new)
    for seat, old_row, new_row in zip(state.players, old.players, new.players, strict=True):
        held = state.card(seat)
        if not after.names.exact(held.role) and not new_row.role:
            raise Refused(f'The role "{held.role}" is in play, so the setup must keep it.')
        was = before.card(old_row.role or held.role, old_row)
        now = after.card(new_row.role or held.role, new_row)
        changed = [name for name in was.__slots__ if getattr(was, name) != getattr(now, name)]
        for name in changed:
            setattr(held, name, getattr(now, name))
        if changed:
            state.orders = [order for order in state.orders if order.actor != seat]
            table.tell(Role(f"Your role has changed.\n{role_message(state, seat)}"), to=seat)
