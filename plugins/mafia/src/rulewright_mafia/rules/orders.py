"""Who may use which ability, and on whom. Nothing here depends on what the player cannot know."""

from collections.abc import Iterator
from itertools import permutations

from rulewright import Refused, Seat, Table

from ..abilities import ABILITIES, PERSONALITIES, Ability, Aimed, ByDay, Deflect, Trait, Use
from ..events import Noted
from ..state import DAY, FACTION_KILLS, NIGHT, POST_TRIAL, Order, State
from .day import check_day_ability, check_open
from .sides import mates


def usable(state: State, seat: Seat) -> list[type[Ability]]:
    """The abilities that a living player has for this phase."""
    card = state.players[seat].card
    verbs = [verb for verb in card.abilities if not _spent_or_resting(state, seat, verb)]
    if card.side in FACTION_KILLS:
        verbs.append(FACTION_KILLS[card.side])
    return [kind for verb in verbs if _in_season(state, kind := ABILITIES[verb])]


def _in_season(state: State, kind: type[Ability]) -> bool:
    if kind.at_night:
        return state.phase == NIGHT
    return state.phase == DAY or (state.phase == POST_TRIAL and kind.lethal)


def _spent_or_resting(state: State, seat: Seat, verb: str) -> str:
    """Why a role's modifiers forbid an ability now, if they do."""
    player = state.players[seat]
    used, shots = player.past.uses.get(verb, 0), player.card.shots
    if (shots is not None and used >= shots) or (verb == Use.verb and used >= len(PERSONALITIES)):
        return f'You have no use of "{verb}" left.'
    if player.card.nights == ("even" if state.day % 2 else "odd"):
        when = NIGHT if ABILITIES[verb].at_night else DAY
        return (
            f'"{verb}" works only on {player.card.nights} {when}s, and this is {when} {state.day}.'
        )
    return ""


def _barred(state: State, seat: Seat, kind: type[Ability]) -> dict[Seat, str]:
    """The living whom an ability cannot be aimed at, and why."""
    player = state.players[seat]
    if kind.verb in FACTION_KILLS.values():
        return dict.fromkeys([seat, *mates(state, seat)], "is on your side")
    barred = {} if state.has(seat, Trait.SELF_TARGET) else {seat: "is you"}
    if player.past.last_target and kind.at_night and not player.card.repeat_target:
        barred[player.past.last_target] = "was your target last night"
    return barred


def ability_moves(state: State, seat: Seat) -> Iterator[Ability]:
    for kind in usable(state, seat):
        barred = _barred(state, seat, kind)
        others = [other for other in state.living if other not in barred]
        moves: list[Ability]
        if kind is Deflect:
            moves = [Deflect(target=one, onto=two) for one, two in permutations(others, 2)]
        else:
            moves = [kind(target=one) for one in others] if issubclass(kind, Aimed) else [kind()]
        yield from (move for move in moves if kind.at_night or _allowed(state, seat, move))


def _allowed(state: State, seat: Seat, ability: Ability) -> bool:
    try:
        check_ability(state, seat, ability)
    except Refused:
        return False
    return True


def check_ability(state: State, seat: Seat, ability: Ability) -> None:
    """What anybody would be told comes first, so that a public refusal betrays no role."""
    kind, card = type(ability), state.card(seat)
    if not _in_season(state, kind):
        if not kind.at_night:
            check_open(state)
        raise Refused(f'"{kind.verb}" is for the night. Send it when night falls.')
    for target in ability.targets:
        check_alive(state, target, public=not kind.at_night)
    if kind.verb != FACTION_KILLS.get(card.side):
        if kind.verb not in card.abilities:
            held = ", ".join(kind.verb for kind in usable(state, seat)) or "none"
            raise Refused(f'You cannot "{kind.verb}". Your abilities just now: {held}.')
        if reason := _spent_or_resting(state, seat, kind.verb):
            raise Refused(reason)
    barred = _barred(state, seat, kind)
    for target in ability.targets:
        if target in barred:
            raise Refused(f"{target} {barred[target]}. Choose somebody else.")
    if len(set(ability.targets)) < len(ability.targets):
        raise Refused("Name two different players.")
    if isinstance(ability, ByDay):
        check_day_ability(state, seat, ability)


def check_alive(state: State, seat: Seat, *, public: bool = True) -> None:
    if seat not in state.players:
        raise Refused(f"{seat} is not playing.", public=public)
    if not state.players[seat].alive:
        raise Refused(f"{seat} is dead.", public=public)


def for_faction(order: Order) -> bool:
    return order.verb in FACTION_KILLS.values()


def give_order(state: State, seat: Seat, ability: Ability, table: Table) -> None:
    """It replaces the player's own ability, or else the faction's kill, whoever chose that."""
    order = Order(seat, ability.verb, ability.targets)
    if for_faction(order):
        kept = [old for old in state.orders if old.verb != order.verb]
        told = [seat, *(mate for mate in mates(state, seat) if state.players[mate].alive)]
    else:
        kept = [old for old in state.orders if old.actor != seat or for_faction(old)]
        told = [seat]
    state.orders = [*kept, order]
    table.tell(Noted(f"Night {state.day}: {seat} will {ability}."), to=told)


def rest(state: State, seat: Seat, table: Table) -> None:
    state.orders = [order for order in state.orders if order.actor != seat]
    if seat not in state.done:
        state.done.append(seat)
    table.tell(Noted(f"{seat} passes."), to=seat)


def owes_ability(state: State, seat: Seat) -> bool:
    """Whether a player has an ability for now that is neither chosen nor passed up."""
    kinds = () if seat in state.done else usable(state, seat)
    if not kinds:
        return False
    chosen = {order.verb for order in state.orders if for_faction(order)}
    own = any(order.actor == seat and not for_faction(order) for order in state.orders)
    return any(
        kind.verb not in chosen if kind.verb in FACTION_KILLS.values() else not own
        for kind in kinds
    )
