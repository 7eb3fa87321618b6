"""What an enemy does when the GM has not chosen."""

from rulewright import Action, Table

from ..actions import Attack, Jump, Pass, Use
from ..choices import FISTS
from ..sheets import Enemy, Fighter
from ..state import State
from .attacks import cost, reaches, suits
from .conditions import bars_healing, forbidden
from .field import close_weapon, easiest, guards, leap, step_to


def script(state: State, foe: Enemy, target: Fighter, table: Table) -> Action:
    """It heals a friend below half health; else it picks among its attack and its skills."""
    if forbidden(state, foe, "acting"):
        return Pass()
    blind = forbidden(state, foe, "aiming")
    skills = [state.catalogue.skills[name] for name in foe.skills]
    skills = [skill for skill in skills if cost(foe, skill, plain=False) <= foe.energy]
    for skill in skills:
        for friend in ([foe] if blind else state.friends(foe)) if skill.kind == "heal" else ():
            if friend.health * 2 < friend.max_health and not bars_healing(state, friend):
                healing = Use(what=skill.name, target=friend.name)
                if table.allows(foe.name, healing):
                    return healing
    if blind:
        return Pass()
    approach(state, foe, target, table)
    if not foe.health or forbidden(state, foe, "acting", "aiming"):
        return Pass()
    choices: list[Action] = [
        Use(what=s.name, target=target.name) for s in skills if s.kind == "spell"
    ]
    # One that is kept from its tag fights whoever is in the way.
    near = [other for other in state.foes(foe) if other.place == foe.place]
    if reaches(foe, foe.weapon, target) or (near and target.place != foe.place):
        victim = target if reaches(foe, foe.weapon, target) else table.pick(near, by=foe.name)
        armed = [s for s in skills if s.kind in ("melee", "ranged") and suits(s, foe.weapon)]
        choices += [
            Attack(target=victim.name),
            *(Use(what=s.name, target=victim.name) for s in armed),
        ]
    elif near and not choices:
        choices.append(Attack(target=target.name, with_=FISTS))
    choices = [action for action in choices if table.allows(foe.name, action)]
    return table.pick(choices, by=foe.name) if choices else Pass()


def approach(state: State, foe: Enemy, target: Fighter, table: Table) -> None:
    """A melee fighter gets as close as the front row lets it."""
    if foe.weapon is not close_weapon(foe) or foe.place == target.place:
        return
    if forbidden(state, foe, "acting", "moving"):
        return
    barring = guards(state, foe)
    if target.place != foe.far_back or not barring:
        step_to(foe, target.place, table)
    elif foe.place != "middle":
        step_to(foe, "middle", table)
    elif foe.leaps and foe.jump_inches > (guard := easiest(barring)).jump_inches:
        table.attempt(foe.name, Jump(), lambda: leap(state, foe, guard, table))
