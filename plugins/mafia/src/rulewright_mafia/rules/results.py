"""What investigators and dreamers learn in the night."""

from collections.abc import Collection

from rulewright import Seat, Table, listed

from ..abilities import Frame, Inspect, Investigate, Track, Trait, Watch
from ..events import Result
from ..state import MAFIA, TOWN, State
from .tangle import Deed

NAMES_IN_A_DREAM = 3
_INVESTIGATIONS = (Investigate.verb, Inspect.verb, Track.verb, Watch.verb)


def tell_result(state: State, seat: Seat, words: str, table: Table) -> None:
    result = f"Night {state.day}: {words}"
    state.players[seat].past.results.append(result)
    table.tell(Result(result), to=seat)


def seen_visits(state: State, deeds: list[Deed]) -> list[Deed]:
    return [d for d in deeds if d.target and not d.stopped and not state.has(d.actor, Trait.UNSEEN)]


def investigate(state: State, deeds: list[Deed], table: Table) -> None:
    """A result bears the name that was aimed at, so that it does not betray a deflection."""
    for deed in deeds:
        if deed.verb in _INVESTIGATIONS:
            found = "no result" if deed.stopped else _finding(state, deed, deeds)
            deed.trace.append(f'told "{found}"')
            tell_result(state, deed.actor, f"{found}.", table)


def _finding(state: State, deed: Deed, deeds: list[Deed]) -> str:
    named, target = deed.order.targets[0], deed.target
    assert target is not None
    if deed.verb == Investigate.verb:
        guilty = _appears_mafia(state, deed, target, deeds)
        state.players[deed.actor].past.checks[named] = guilty
        return f"{named} is {'Mafia' if guilty else 'not Mafia'}"
    if deed.verb == Inspect.verb:
        tried = state.players[target].past.tried_to_kill and not state.has(target, Trait.UNSEEN)
        return f"{named} has {'tried' if tried else 'never tried'} to kill"
    visits = [visit for visit in seen_visits(state, deeds) if visit is not deed]
    if deed.verb == Track.verb:
        visited = {visit.target for visit in visits if visit.actor == target}
        return f"{named} visited {_in_order(state, visited) or 'nobody'}"
    visitors = {
        visit.actor
        for visit in visits
        if visit.target == target and not state.has(visit.actor, Trait.UNWATCHED)
    }
    return f"{named} was visited by {_in_order(state, visitors) or 'nobody'}"


def _appears_mafia(state: State, deed: Deed, target: Seat, deeds: list[Deed]) -> bool:
    if any(d.verb == Frame.verb and d.target == target and not d.stopped for d in deeds):
        deed.trace.append(f"{target} is framed")
        return True
    if state.has(target, Trait.INNOCENT):
        deed.trace.append(f"{target} appears innocent")
        return False
    return state.card(target).side == MAFIA


def dream(state: State, deeds: list[Deed], dying: Collection[Seat], table: Table) -> None:
    """Dreams are true, and are of those who will see the dawn. Either kind is as likely."""
    for dreamer in state.living:
        if not state.has(dreamer, Trait.DREAMS):
            continue
        if any(visit.target == dreamer for visit in seen_visits(state, deeds)):
            continue
        others = [seat for seat in state.living if seat != dreamer and seat not in dying]
        mafia, town = ([s for s in others if state.card(s).side == side] for side in (MAFIA, TOWN))
        of_three = bool(mafia) and len(others) >= NAMES_IN_A_DREAM
        if of_three and (not town or table.roll("1d2", "a dream", by=dreamer).total == 1):
            others.remove(member := table.pick(mafia))
            table.shuffle(others)
            names = _in_order(state, [member, *others[: NAMES_IN_A_DREAM - 1]])
            tell_result(state, dreamer, f"You dream that Mafia is among {names}.", table)
        elif town:
            tell_result(state, dreamer, f"You dream that {table.pick(town)} is town.", table)


def _in_order(state: State, seats: Collection[Seat | None]) -> str:
    return listed([seat for seat in state.players if seat in seats])
