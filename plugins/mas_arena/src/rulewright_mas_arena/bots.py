"""A bot for the Arena. It knows its own sheet and the board, and remembers nothing."""

from collections.abc import Sequence
from random import Random

from rulewright import GM, Action, Seat

from .actions import Challenge, Plan
from .combat.actions import Block, Dodge
from .combat.tactics import wants_overdrive, worth
from .views import Dossier, View

DUEL_WORTH, GUARD_WORTH = 42, 60
"""In HP: a challenge while a skill is locked, and a guard against an attack that hangs."""


def brawler(view: View, seat: Seat, moves: Sequence[Action], rng: Random) -> Action:
    """Goes where the others are, duels until its skills are open, and hits whoever is weakest."""
    if seat == GM:
        return moves[0]
    me = own_sheet(view, seat)
    plans = [move for move in moves if isinstance(move, Plan)]
    held = {face.area for face in view.players if not face.out and face.name != seat}
    if me.area in held:
        extras = [plan for plan in plans if plan.overdrive and wants_overdrive(me.hp, me.max_hp)]
    else:
        extras = [plan for plan in plans if plan.move in held]
    if extras and me.plan is None:
        return rng.choice(extras)
    health = {face.name: (face.hp, face.max_hp) for face in (*view.players, *view.creatures)}
    locked = any(skill.unlock_dp > me.dp for skill in me.skills)
    threatened = any(a.endswith(seat) for duel in view.duels for a in duel.hanging)
    guard = Dodge if me.dodge_units > 1 else Block

    def appeal(plan: Plan) -> float:
        action = plan.parts[0].action
        score = worth(plan.parts, seat, me, health)
        if locked and isinstance(action, Challenge):
            score += DUEL_WORTH
        if threatened and isinstance(action, guard):
            score += GUARD_WORTH
        # It cannot see that a foe is immune, so it must not always choose the same.
        return score * rng.uniform(0.4, 1)

    return max((plan for plan in plans if plan.first), key=appeal)


def own_sheet(view: View, seat: Seat) -> Dossier:
    return next(face for face in view.players if isinstance(face, Dossier) and face.name == seat)
