"""How a night changes a card: a new side, an absorbed ability, a new trait."""

from rulewright import Seat, Table

from ..abilities import ABILITIES, Purge, Recruit
from ..state import TOWN, State
from ..traits import TRAITS, Trait
from .deeds import Deed, landed
from .roles import tell_new_role, tell_result
from .sides import mates, team


def recruit(state: State, deeds: list[Deed], table: Table) -> None:
    """All at once, so that a recruiter who is converted tonight still recruits for the old side."""
    joining = _converts(state, deeds)
    sides = {seat: (state.card(seat).side, state.card(seat).goal) for seat in joining.values()}
    leaders = {seat: state.card(seat).leader or seat for seat in joining.values()}
    for seat, recruiter in joining.items():
        _tell_mates(state, seat, "has left", table)
        card = state.card(seat)
        card.side, card.goal = sides[recruiter]
        card.leader = leaders[recruiter] if card.goal else None
        card.message = ""
    for seat in joining:
        tell_new_role(state, seat, "You have a new side.", table)
        _tell_mates(state, seat, "has joined", table)


def _converts(state: State, deeds: list[Deed]) -> dict[Seat, Seat]:
    """Each with whose side they join. A purge's survivor goes first, and nobody changes twice."""
    joining: dict[Seat, Seat] = {}
    for deed, target in (*landed(deeds, Purge), *landed(deeds, Recruit)):
        recruiting = issubclass(deed.kind, Recruit)
        if recruiting and state.card(target).side != TOWN:
            deed.trace.append(f"fails, as {target} is not town")
        elif target in state.dying:
            if recruiting:
                deed.trace.append(f"fails, as {target} dies")
        elif target in joining or team(state, deed.actor) in (None, team(state, target)):
            deed.trace.append("nobody changes sides")
        else:
            joining[target] = deed.actor
            deed.trace.append(f"{target} joins the side of {deed.actor}")
    return joining


def _tell_mates(state: State, seat: Seat, what: str, table: Table) -> None:
    for mate in mates(state, seat):
        if state.players[mate].alive:
            tell_result(state, mate, f"{seat} {what} your side.", table)


def absorb(state: State, deeds: list[Deed], table: Table) -> None:
    for deed in deeds:
        target, verb = deed.target, deed.order.verb
        if not target or not deed.works or deed.order.for_faction or target in state.dying:
            continue
        card = state.card(target)
        if Trait.ABSORBS in card.traits and verb not in card.abilities:
            card.abilities.append(verb)
            deed.trace.append(f"{target} keeps a copy")
            words = f'You have absorbed "{verb}": {ABILITIES[verb].__doc__}'
            tell_result(state, target, words, table)


def develop(state: State, table: Table) -> None:
    for seat in state.living:
        card = state.card(seat)
        if card.develops and seat not in state.dying:
            card.traits.append(card.develops.pop(0))
            tell_result(state, seat, f"You have developed. {TRAITS[card.traits[-1]]}", table)
