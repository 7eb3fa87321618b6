"""Players that need no person."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from rulewright import Action, Seat

from .abilities import Ability, FactionKill, Ignite, Reveal, Shoot
from .actions import Pass, Vote
from .state import ABSTAIN, DAY, TOWN
from .views import View

_HUNCH_TO_SHOOT = 0.3


def blind(view: View, seat: Seat, moves: Sequence[Action], rng: Random) -> Action:
    """All pile onto one random player, and factions kill at random."""
    if view.you is None:
        return moves[0]
    if view.phase == DAY:
        wagon = next((target for target in view.votes.values() if target != ABSTAIN), None)
        return Vote(target=Seat(wagon) if wagon else rng.choice(view.alive))
    kills = [move for move in moves if isinstance(move, FactionKill)]
    if kills and not any(order.verb == kills[0].verb for order in view.orders):
        return rng.choice(kills)
    # A killer cannot pass up their own ability, as `pass` would take back the kill too.
    harmless = [move for move in moves if isinstance(move, Ability) and not move.lethal]
    killing = any(order.actor == seat for order in view.orders)
    return rng.choice(harmless) if killing and harmless else Pass()


def hunch(view: View, seat: Seat, moves: Sequence[Action], rng: Random) -> Action:
    """It follows the crowd, spares its friends, acts on what it has found, and uses its role."""
    if view.you is None:
        return moves[0]
    cleared = [other for other, guilty in view.you.checks.items() if not guilty]
    friends = {seat, *view.you.mates, *view.you.masons, *cleared}
    caught = [other for other in view.alive if view.you.checks.get(other) and other not in friends]
    abilities = [m for m in moves if isinstance(m, Ability) and friends.isdisjoint(m.targets)]
    if view.phase == DAY:
        if Reveal() in abilities:
            return Reveal()
        suspects = [other for other in view.alive if other not in friends] or view.alive
        wagons = Counter(target for target in view.votes.values() if target in suspects)
        crowd = [Seat(target) for target, _ in wagons.most_common(1)]
        return Vote(target=rng.choice(caught or crowd or suspects))
    return _ability(view, seat, abilities, rng) or Pass()


def _ability(view: View, seat: Seat, abilities: list[Ability], rng: Random) -> Ability | None:
    """`pass` takes back a player's orders, so their own ability is chosen before the kill."""
    assert view.you is not None
    chosen = {order.verb for order in view.orders}
    kills = [move for move in abilities if isinstance(move, FactionKill)]
    own = [move for move in abilities if not isinstance(move, FactionKill)]
    if own and not any(move.verb in chosen for move in own):
        if Ignite() in own and view.day % 3 == 0:
            return Ignite()
        choice = rng.choice([move for move in own if not isinstance(move, Ignite)] or own)
        wary = view.you.side == TOWN and isinstance(choice, Shoot)
        return None if wary and rng.random() > _HUNCH_TO_SHOOT else choice
    return rng.choice(kills) if kills and kills[0].verb not in chosen else None
