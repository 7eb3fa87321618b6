"""What an enemy, or a summoned creature, does when the GM has not chosen."""

from collections.abc import Iterator

from rulewright import Action

from ..actions import Attack, Jump, Pass, Use
from ..choices import FISTS
from ..setup.rows import SkillRow
from ..sheets import Enemy, Fighter
from ..state import State
from .attacks import in_sight, reaches
from .conditions import bars_healing, forbidden, is_banned, is_hampered
from .effects import Effects
from .field import close_weapon, easiest, guards, leap, step_to
from .scene import Scene
from .skills import cost, suits
from .uses import why_useless


def script(scene: Effects, foe: Enemy, target: Fighter) -> Action:
    """It heals a friend below half health; else it picks among its attack and its skills."""
    state = scene.state
    if forbidden(state, foe, "cannot act"):
        return Pass()
    skills = _ready_skills(state, foe)
    for healing in _healings(state, foe, skills):
        if _allowed(scene, foe, [healing]):
            return healing
    if not forbidden(state, foe, "cannot aim"):
        approach(scene, foe, target)
    if not foe.health:
        return Pass()
    choices = _allowed(
        scene, foe, _attacks(scene, foe, target, skills) + _boosts(state, foe, skills)
    )
    return scene.table.pick(choices, by=foe.name) if choices else Pass()


def approach(scene: Effects, foe: Enemy, target: Fighter) -> None:
    """A melee fighter gets as close as the front row lets it."""
    if foe.weapon is not close_weapon(foe) or foe.place == target.place:
        return
    if forbidden(scene.state, foe, "cannot act", "cannot move"):
        return
    barring, asking = guards(scene.state, foe), Scene(scene.state)
    if target.place != foe.far_back or not barring:
        step_to(scene, foe, target.place)
    elif foe.place != "middle":
        step_to(scene, foe, "middle")
    elif foe.leaps and asking.jump_inches(foe) > asking.jump_inches(
        guard := easiest(asking, barring)
    ):
        scene.table.attempt(foe.name, Jump(), lambda: leap(scene, foe, guard))


def _ready_skills(state: State, foe: Enemy) -> list[SkillRow]:
    skills = (state.catalogue.skills[name] for name in foe.skills if name not in foe.cooldowns)
    usable = (skill for skill in skills if skill.kind != "passive")
    return [skill for skill in usable if cost(Scene(state), foe, skill, plain=False) <= foe.energy]


def _healings(state: State, foe: Enemy, skills: list[SkillRow]) -> Iterator[Action]:
    for skill in skills:
        if skill.kind == "heal":
            for friend in state.friends(foe):
                if friend.health * 2 < friend.max_health and not bars_healing(state, friend):
                    yield Use(what=skill.name, target=friend.name)


def _attacks(scene: Effects, foe: Enemy, target: Fighter, skills: list[SkillRow]) -> list[Action]:
    state, table = scene.state, scene.table
    seen = {other.name: other for other in in_sight(state, foe)}
    if not seen or forbidden(state, foe, "cannot act", "cannot aim"):
        return []
    if target.name not in seen:
        target = table.pick(list(seen.values()), by=foe.name)
    hostile = [skill for skill in skills if state.catalogue.aims[skill.name] == "foe"]
    armed = [skill for skill in hostile if skill.kind in ("melee", "ranged")]
    choices: list[Action] = [
        Use(what=s.name, target=target.name) for s in hostile if s not in armed
    ]
    # One that is kept from its tag fights whoever is in the way.
    near = [other for other in seen.values() if other.place == foe.place]
    if reaches(foe, foe.weapon, target) or (near and target.place != foe.place):
        victim = target if reaches(foe, foe.weapon, target) else table.pick(near, by=foe.name)
        choices.append(Attack(target=victim.name))
        choices += [Use(what=s.name, target=victim.name) for s in armed if suits(s, foe.weapon)]
    elif near and not choices:
        choices.append(Attack(target=target.name, with_=FISTS))
    return choices


def _boosts(state: State, foe: Enemy, skills: list[SkillRow]) -> list[Action]:
    """The skills that it uses on itself or on no one target, unless one is at work already."""
    at_work = {held.name for held in foe.load.held}
    return [
        Use(what=skill.name)
        for skill in skills
        if skill.kind != "heal"
        and state.catalogue.aims[skill.name] != "foe"
        and skill.name not in at_work
        and not why_useless(state, skill.name, foe)
    ]


def _allowed(scene: Effects, foe: Enemy, actions: list[Action]) -> list[Action]:
    """Those that neither a status nor a house rule forbids."""
    if is_hampered(scene.state, foe):
        actions = [action for action in actions if not is_banned(scene.state, foe, action)]
    return [action for action in actions if scene.table.allows(foe.name, action)]
