"""The night, resolved in one fixed order, with a trace for the GM."""

from rulewright import EVERYONE, GM, Message, Table

from ..abilities import Ability, Clean
from ..events import Trace
from ..state import State
from .deaths import die
from .deeds import Deed, begin_deeds, by_target, working
from .growth import absorb, develop, recruit
from .kills import kill
from .results import befriend, dream, investigate
from .roles import tell_result, title
from .tangle import Tangle


def resolve_night(state: State, table: Table) -> None:
    deeds = begin_deeds(state, table)
    state.orders, state.done = [], []
    Tangle(state, deeds).settle()
    kill(state, deeds, table)
    _resolve_plugins(state, deeds, table)
    recruit(state, deeds, table)
    investigate(state, deeds, table)
    befriend(state, deeds, table)
    dream(state, deeds, table)
    absorb(state, deeds, table)
    develop(state, table)
    _dawn(state, deeds, table)


def _resolve_plugins(state: State, deeds: list[Deed], table: Table) -> None:
    for deed in working(deeds, Ability):
        deed.as_landed().resolve(state, deed.actor, table)


def _dawn(state: State, deeds: list[Deed], table: Table) -> None:
    """The public learns who died, in the order of the seats, and not how."""
    for deed in deeds:
        outcome = "; ".join(deed.trace) or "takes effect"
        table.tell(Trace(f"{deed.actor}, {deed.order.words}: {outcome}."), to=GM)
    dead = [seat for seat in state.players if seat in state.dying]
    if not dead:
        table.tell(Message("Nobody died in the night."), to=EVERYONE)
        return
    cleanings = by_target(deeds, Clean)
    die(state, dead, "killed at night", table, cleaned=cleanings)
    for seat in dead:
        for deed in cleanings.get(seat, ()):
            state.players[deed.actor].past.learnt.append(seat)
            tell_result(state, deed.actor, f"{seat} was: {title(state.card(seat))}.", table)
