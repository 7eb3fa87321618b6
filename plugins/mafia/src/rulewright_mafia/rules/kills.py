"""The night's kills. They come all at once, so a player who dies tonight still acts."""

from rulewright import Seat, Table

from ..abilities import Aim, Attack, Guard, Ignite, Jail, Prime, Protect, Shoot
from ..state import MAFIA, State
from ..traits import AIMED_AT_OTHERS_PERCENT, ERRATIC_PERCENT, Trait
from .chance import chance
from .deaths import grieving, shrugs_off, strike
from .deeds import Deed, by_target, landed, working


def kill(state: State, deeds: list[Deed], table: Table) -> None:
    for _, target in landed(deeds, Prime):
        state.players[target].past.primed = True
    shields = by_target(deeds, Jail, Protect, Guard)
    for deed, target in landed(deeds, Attack):
        deed.trace.append(_attack(state, deed, target, shields.get(target, []), table))
    for deed in working(deeds, Ignite):
        primed = [seat for seat in state.living if state.players[seat].past.primed]
        burnt = [seat for seat in primed if strike(state, deed.actor, Ignite.verb, seat, table)]
        deed.trace.append(f"burns {', '.join(burnt) or 'nobody'}")
    state.dying += grieving(state, state.dying)
    aiming = {deed.actor for deed in working(deeds, Aim)}
    for seat, player in state.players.items():
        player.past.aimed = seat in aiming


def _attack(state: State, deed: Deed, target: Seat, shields: list[Deed], table: Table) -> str:
    """A jail stops every kill. Then each doctor stops one, and then each bodyguard."""
    if issubclass(deed.kind, Shoot) and not _hits(state, deed.actor, target, table):
        return "misses"
    if deed.strong:
        deed.trace.append("too strong for any protection")
    elif shields:
        return _meet_shield(state, deed, target, shields, table)
    elif trait := shrugs_off(state, target, table):
        return f"{target} survives by {trait}"
    dies = strike(state, deed.actor, deed.kind.verb, target, table)
    return f"{target} dies" if dies else f"{target} takes no damage"


def _meet_shield(state: State, deed: Deed, target: Seat, shields: list[Deed], table: Table) -> str:
    """A protection or a guard is used up by it."""
    if issubclass(shields[0].kind, Jail):
        return f"stopped, as {shields[0].actor} has jailed {target}"
    shield = shields.pop(0)
    shield.trace.append(f"stops the kill by {deed.actor}")
    if issubclass(shield.kind, Protect):
        return f"stopped by the protection of {shield.actor}"
    if strike(state, deed.actor, deed.kind.verb, shield.actor, table):
        return f"{shield.actor} dies in the place of {target}"
    return f"{shield.actor} steps in for {target}, and takes no damage"


def _hits(state: State, shooter: Seat, target: Seat, table: Table) -> bool:
    if state.players[shooter].past.aimed:
        sure = state.card(target).side == MAFIA
        return sure or chance(AIMED_AT_OTHERS_PERCENT, "an aimed shot", shooter, table)
    erratic = state.has(shooter, Trait.ERRATIC)
    return not erratic or chance(ERRATIC_PERCENT, "a shot", shooter, table)
