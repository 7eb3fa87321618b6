"""Who may use which ability, and on whom. Nothing here depends on what the player cannot know."""

from itertools import permutations

from rulewright import NotYet, Refused, Seat, Table, Unclear
from rulewright.toolkit.moves import move

from ..abilities import ABILITIES, Ability, Aimed, ByDay, Deflect, FactionKill
from ..events import Noted
from ..state import DAY, NIGHT, POST_TRIAL, Order, State
from ..traits import Trait
from .day import check_open
from .day_abilities import check_day_ability
from .modifiers import why_not
from .sides import LARGE_SIDE, mates


def ready(state: State, seat: Seat) -> list[type[Ability]]:
    """The abilities that a living player has for this day, and for the night that follows it."""
    card = state.players[seat].card
    verbs = [verb for verb in card.abilities if not why_not(state, seat, verb)]
    if kill := card.faction_kill:
        verbs.append(kill)
    return [ABILITIES[verb] for verb in verbs]


def usable(state: State, seat: Seat) -> list[type[Ability]]:
    """Those that they can use just now. Most players have none, so that is seen to first."""
    card = state.players[seat].card
    if not card.abilities and not card.faction_kill:
        return []
    return [kind for kind in ready(state, seat) if _in_season(state, kind)]


def _in_season(state: State, kind: type[Ability]) -> bool:
    if kind.at_night:
        return state.phase == NIGHT
    return state.phase == DAY or (state.phase == POST_TRIAL and kind.lethal)


def _barred(state: State, seat: Seat, kind: type[Ability]) -> dict[Seat, str]:
    """The living whom an ability cannot be aimed at, and why."""
    player = state.players[seat]
    if issubclass(kind, FactionKill):
        return dict.fromkeys([seat, *mates(state, seat)], "is on your side")
    barred = {} if state.has(seat, Trait.SELF_TARGET) else {seat: "is you"}
    last = player.past.last_target
    if last and kind.at_night and not player.card.modifier(kind.verb).repeat_target:
        barred[last] = "was your target last night"
    return barred


def ability_moves(state: State, seat: Seat) -> list[Ability]:
    """A faction's kill is listed as made by the member who sends it."""
    found: list[Ability] = []
    for kind in usable(state, seat):
        barred = _barred(state, seat, kind)
        others = [other for other in state.living if other not in barred]
        moves: list[Ability]
        if issubclass(kind, Deflect):
            moves = [move(kind, target=one, onto=two) for one, two in permutations(others, 2)]
        elif issubclass(kind, Aimed):
            moves = [move(kind, target=one) for one in others]
        else:
            moves = [move(kind)]
        found += moves if kind.at_night else [m for m in moves if _allowed(state, seat, m)]
    return found


def _allowed(state: State, seat: Seat, ability: Ability) -> bool:
    try:
        check_ability(state, seat, ability)
    except Refused:
        return False
    return True


def check_ability(state: State, seat: Seat, ability: Ability) -> None:
    """What anybody would be told comes first, so that a public refusal betrays no role."""
    kind = type(ability)
    if not kind.at_night and not _in_season(state, kind):
        check_open(state)
    for target in ability.targets:
        check_alive(state, target, public=not kind.at_night)
    _check_held(state, seat, ability)
    barred = _barred(state, seat, kind)
    for target in ability.targets:
        if target in barred:
            raise Refused(f"{target} {barred[target]}. Choose somebody else.")
    if len(set(ability.targets)) < len(ability.targets):
        raise Refused("Name two different players.")
    if isinstance(ability, FactionKill) and ability.by_:
        check_alive(state, ability.by_, public=False)
        if ability.by_ not in barred:
            raise Refused(f"{ability.by_} is not on your side, and so cannot make the kill.")
    if isinstance(ability, ByDay):
        check_day_ability(state, seat, ability)
    elif state.phase != NIGHT:
        _wait_for_night(state, seat, kind.verb)


def _check_held(state: State, seat: Seat, ability: Ability) -> None:
    card, verb = state.card(seat), ability.verb
    if verb == card.faction_kill:
        return
    if verb not in card.abilities:
        raise _not_held(state, seat, ability)
    if reason := why_not(state, seat, verb):
        raise Refused(reason)


def _not_held(state: State, seat: Seat, ability: Ability) -> Refused:
    """A vigilante may well write "kill", or a rolecop "investigate". The GM gets a guess."""
    held = [kind for kind in ready(state, seat) if kind.at_night == ability.at_night]
    when = "tonight" if ability.at_night else "today"
    verbs = ", ".join(kind.verb for kind in held) or "none"
    reason = f'You cannot "{ability.verb}". Your abilities {when}: {verbs}.'
    alike = [
        kind
        for kind in held
        if kind.lethal == ability.lethal and len(kind.aimed_fields()) == len(ability.targets)
    ]
    if ability.at_night and len(alike) == 1:
        return Unclear(reason, guess=[" ".join([alike[0].verb, *ability.targets])])
    return Refused(reason)


def _wait_for_night(state: State, seat: Seat, verb: str) -> None:
    if seat == state.condemned:
        raise Refused("You are condemned, and will not see the night.")
    raise NotYet(f'"{verb}" is for the night, which has not begun.')


def check_pass(state: State, seat: Seat) -> None:
    """Before the night, it declines a last kill by day, or takes back an order that waits."""
    if state.phase == NIGHT or (state.phase == POST_TRIAL and usable(state, seat)):
        return
    if seat != state.condemned and any(kind.at_night for kind in ready(state, seat)):
        _wait_for_night(state, seat, "pass")
    if state.phase == DAY:
        raise Refused('"pass" is for the night. By day, abstain or unvote.')


def check_alive(state: State, seat: Seat, *, public: bool = True) -> None:
    check_playing(state, seat, public=public)
    if not state.players[seat].alive:
        raise Refused(f"{seat} is dead.", public=public)


def check_playing(state: State, seat: Seat, *, public: bool = True) -> None:
    if seat not in state.players:
        raise Refused(f"{seat} is not playing.", public=public)


def give_order(state: State, seat: Seat, ability: Ability, table: Table) -> None:
    """It replaces the player's own ability, or else the faction's kill, whoever chose that."""
    if isinstance(ability, FactionKill):
        _order_kill(state, seat, ability, table)
        return
    kept = [old for old in state.orders if old.actor != seat or old.for_faction]
    state.orders = [*kept, Order(seat, ability.verb, ability.targets)]
    table.tell(Noted(f"Night {state.day}: {seat} will {ability}."), to=[seat])


def _order_kill(state: State, seat: Seat, kill: FactionKill, table: Table) -> None:
    """The whole side is told. In a large one, only those whom the change concerns are."""
    killer = kill.by_ or seat
    order = Order(killer, kill.verb, kill.targets, sender=None if killer == seat else seat)
    told = [seat, *(mate for mate in mates(state, seat) if state.players[mate].alive)]
    old = next((old for old in state.orders if old.verb == kill.verb), None)
    if len(told) > LARGE_SIDE:
        concerned = (seat, killer, old.actor, old.sender) if old else (seat, killer)
        told = [member for member in told if member in concerned]
    if old:
        state.orders[state.orders.index(old)] = order
    else:
        state.orders.append(order)
    chooser = f", as {seat} has chosen" if order.sender else ""
    words = f"Night {state.day}: {killer} will {kill.verb} {kill.target}{chooser}."
    table.tell(Noted(words), to=told)


def rest(state: State, seat: Seat, table: Table) -> None:
    """It takes back what the player has sent, and not a kill that they were named to make."""
    state.orders = [order for order in state.orders if order.sent_by != seat]
    if seat not in state.done:
        state.done.append(seat)
    table.tell(Noted(f"{seat} passes."), to=seat)


def owing_orders(state: State) -> list[Seat]:
    """The players who have an ability for tonight that is neither chosen nor passed up."""
    done = set(state.done)
    kills = {order.verb for order in state.orders if order.for_faction}
    acting = {order.actor for order in state.orders if not order.for_faction}

    def owes(seat: Seat, kind: type[Ability]) -> bool:
        return kind.verb not in kills if issubclass(kind, FactionKill) else seat not in acting

    owing = []
    for seat in state.living:
        kinds = [] if seat in done else usable(state, seat)
        if kinds and any(owes(seat, kind) for kind in kinds):
            owing.append(seat)
    return owing
