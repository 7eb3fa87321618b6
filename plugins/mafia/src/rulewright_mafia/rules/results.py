"""What investigators, dreamers and the befriended learn in the night."""

from collections.abc import Collection

from rulewright import Seat, Table, listed

from ..abilities import Befriend, Frame, Inspect, Investigate, Investigation, Rolecop, Track, Watch
from ..state import MAFIA, TOWN, RoleCard, State
from ..traits import Trait
from .chance import draw
from .deeds import Deed, landed
from .roles import role_name, side_name, tell_result

NAMES_IN_A_DREAM = 3
_VANILLA = ("townie", "mafioso", "werewolf", "cultist")


def appears_mafia(card: RoleCard) -> bool:
    """To a cop, on a night when the player is not framed."""
    if Trait.INNOCENT in card.traits:
        return False
    return card.side == MAFIA or Trait.GUILTY in card.traits


def _visits(deeds: list[Deed]) -> list[Deed]:
    return [deed for deed in deeds if deed.target and not deed.blocked and not deed.unseen]


def investigate(state: State, deeds: list[Deed], table: Table) -> None:
    """A result bears the name that was aimed at, so that it does not betray a deflection."""
    visits = _visits(deeds)
    framed = {target for _, target in landed(deeds, Frame)}
    for deed in deeds:
        if issubclass(deed.kind, Investigation):
            found = "no result"
            if deed.works:
                found = f"{deed.order.targets[0]} {_finding(state, deed, visits, framed)}"
            deed.trace.append(f'told "{found}"')
            tell_result(state, deed.actor, f"{found}.", table)


def _finding(state: State, deed: Deed, visits: list[Deed], framed: set[Seat]) -> str:
    investigation = deed.as_landed()
    assert isinstance(investigation, Investigation)
    target = investigation.target
    card = state.card(target)
    match investigation:
        case Investigate():
            return _cop_result(state, deed, target, target in framed)
        case Inspect():
            tried = state.players[target].past.tried_to_kill and Trait.UNSEEN not in card.traits
            return "has tried to kill" if tried else "has never tried to kill"
        case Rolecop():
            if card.role in _VANILLA and not card.abilities and not card.traits:
                return "has the role Vanilla"
            state.players[deed.actor].past.learnt.append(target)
            return f"has the role {role_name(card)}"
        case Track():
            visited = {v.target for v in visits if v.actor == target and v is not deed}
            return f"visited {_in_order(state, visited) or 'nobody'}"
        case Watch():
            visitors = {v.actor for v in visits if v.target == target and v is not deed}
            seen = {seat for seat in visitors if not state.has(seat, Trait.UNWATCHED)}
            return f"was visited by {_in_order(state, seen) or 'nobody'}"
    return investigation.finding(state)


def _cop_result(state: State, deed: Deed, target: Seat, framed: bool) -> str:
    """A frame beats any trait."""
    if framed:
        deed.trace.append(f"{target} is framed")
    elif state.has(target, Trait.INNOCENT):
        deed.trace.append(f"{target} appears innocent")
    elif state.has(target, Trait.GUILTY):
        deed.trace.append(f"{target} appears guilty")
    guilty = framed or appears_mafia(state.card(target))
    state.players[deed.actor].past.checks[deed.order.targets[0]] = guilty
    return "is Mafia" if guilty else "is not Mafia"


def befriend(state: State, deeds: list[Deed], table: Table) -> None:
    for deed, target in landed(deeds, Befriend):
        state.players[target].past.learnt.append(deed.actor)
        words = f"{deed.actor} visits you, and you learn their side: "
        tell_result(state, target, f"{words}{side_name(state.card(deed.actor))}.", table)


def dream(state: State, deeds: list[Deed], table: Table) -> None:
    """Dreams are true, and are of those who will see the dawn. Either kind is as likely."""
    visited = {visit.target for visit in _visits(deeds)}
    for dreamer in state.living:
        if not state.has(dreamer, Trait.DREAMS) or dreamer in visited:
            continue
        others = [seat for seat in state.living if seat != dreamer and seat not in state.dying]
        mafia = [seat for seat in others if state.card(seat).side == MAFIA]
        town = [seat for seat in others if state.card(seat).side == TOWN]
        of_three = bool(mafia) and len(others) >= NAMES_IN_A_DREAM
        if of_three and (not town or draw((MAFIA, TOWN), "a dream", table, by=dreamer) == MAFIA):
            others.remove(member := table.pick(mafia, by=dreamer))
            table.shuffle(others, by=dreamer)
            names = _in_order(state, [member, *others[: NAMES_IN_A_DREAM - 1]])
            tell_result(state, dreamer, f"You dream that Mafia is among {names}.", table)
        elif town:
            words = f"You dream that {table.pick(town, by=dreamer)} is town."
            tell_result(state, dreamer, words, table)


def _in_order(state: State, seats: Collection[Seat | None]) -> str:
    return listed([seat for seat in state.players if seat in seats])
