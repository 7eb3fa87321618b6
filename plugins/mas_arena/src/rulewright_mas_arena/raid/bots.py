"""A bot for a raid. As the GM, it leaves the boss to its script."""

from collections.abc import Sequence
from random import Random

from rulewright import GM, Action, Advance, Seat

from ..actions import Plan
from ..bots import own_sheet
from ..combat.tactics import wants_overdrive, worth
from .views import RaidView


def raider(view: RaidView, seat: Seat, moves: Sequence[Action], rng: Random) -> Action:
    """Steps out of a marked area and back, heals whoever needs it, and else hits hardest."""
    if seat == GM:
        return Advance()
    me, boss = own_sheet(view, seat), view.boss
    plans = [move for move in moves if isinstance(move, Plan)]
    marked = view.threat and view.threat.area
    if me.area == marked:
        extras = [plan for plan in plans if plan.move]
    else:
        extras = [plan for plan in plans if plan.move == boss.area != marked]
    if me.area == boss.area and (wants_overdrive(me.hp, me.max_hp) or view.enraged):
        extras += [plan for plan in plans if plan.overdrive]
    posted = me.plan or ""
    if extras := [plan for plan in extras if str(plan).split()[0] not in posted]:
        return rng.choice(extras)
    health = {face.name: (face.hp, face.max_hp) for face in (boss, *view.players, *view.creatures)}
    actions = (plan for plan in plans if plan.first)
    return max(actions, key=lambda plan: worth(plan.parts, seat, me, health) * rng.uniform(0.7, 1))
