"""Skills, by characters and enemies alike."""

from dataclasses import replace

from rulewright import Refused, Table, counted
from rulewright.toolkit.effects import Cast

from ..actions import Use
from ..events import say
from ..gear import Weapon
from ..setup.rows import SkillRow
from ..sheets import Fighter, same_side
from ..state import State
from ..vocabulary import DamageType, refuse
from .attacks import check_reach, free
from .effects import Effects
from .hits import attribute_term, readers_of, spirit_cost
from .meters import heal
from .scene import Scene
from .strikes import blow_of, kind_of, roll_to_hit, strike, type_of
from .uses import check_target, fire_of, run_cell, spread, why_no_healing, why_useless


def cost(scene: Scene, fighter: Fighter, skill: SkillRow, *, plain: bool) -> int:
    energy = skill.energy
    if skill.takes_spirit and not plain:
        energy += spirit_cost(Scene(scene.state).stat(fighter, "spirit"))
    return max(0, scene.adjusted(fighter, "cost", energy))


def suits(skill: SkillRow, weapon: Weapon | None) -> bool:
    """A melee or ranged skill needs that kind of attack."""
    return (skill.kind == "ranged") == (kind_of(weapon) == "ranged")


def is_in_reach(skill: SkillRow, target: Fighter) -> bool:
    """A skill may be for one row only."""
    if skill.targets == "front row":
        return target.place == "middle"
    return skill.targets != "back row" or target.place == target.own_back


def damage_type(fighter: Fighter, skill: SkillRow) -> DamageType | None:
    return type_of(fighter.weapon, skill) if skill.strikes else fire_of([skill.effect])


def check_skill(state: State, fighter: Fighter, action: Use) -> None:
    name, skill = fighter.name, state.catalogue.skills[action.what]
    if skill.name not in fighter.skills:
        refuse(f"{name} does not know {skill.name}.")
    if skill.kind == "passive":
        refuse(f"{skill.name} is always on, and takes no action.")
    if wait := fighter.cooldowns.get(skill.name):
        refuse(f"{skill.name} is ready again after {counted(wait, 'more turn')} of {name}'s.")
    target = check_target(state, fighter, action, damage_type(fighter, skill))
    if not is_in_reach(skill, target):
        raise Refused(
            f"{skill.name} is for the {skill.targets}, and {target.name} is not in it.", public=True
        )
    if state.catalogue.aims[skill.name] == "friend":
        refuse(why_useless(state, skill.name, target))
    elif skill.kind in ("melee", "ranged"):
        if not suits(skill, fighter.weapon):
            refuse(f"{skill.name} needs a {skill.kind} weapon in hand.")
        check_reach(fighter, fighter.weapon, target)
    if (energy := cost(Scene(state), fighter, skill, plain=action.plain)) > fighter.energy:
        least = cost(Scene(state), fighter, skill, plain=True)
        advice = f' Add "plain", and it costs {least}.' if least <= fighter.energy else ""
        raise Refused(
            f"{skill.name} costs {energy} energy, and {name} has {fighter.energy}.{advice}",
            public=True,
        )


def use_skill(state: State, fighter: Fighter, action: Use, table: Table) -> None:
    scene, skill = Effects(state, table), state.catalogue.skills[action.what]
    target = state.fighter(action.target or fighter.name)
    targets = spread(state, skill.name, target)
    is_attack = state.catalogue.aims[skill.name] == "foe"
    fighter.energy = max(0, fighter.energy - cost(scene, fighter, skill, plain=action.plain))
    if skill.cooldown and state.battle:
        fighter.cooldowns[skill.name] = skill.cooldown + 1  # This turn's end takes one off.
    if is_attack and same_side(fighter, target):
        free(scene, fighter, target, skill.name, damage_type(fighter, skill) or "fire")
    elif skill.strikes:
        _strike_with(scene, fighter, skill, targets, plain=action.plain)
    else:
        say(table, f"{fighter.name} uses {skill.name}.")
        if is_attack:
            targets = [each for each in targets if _lands(scene, fighter, skill, each)]
        elif skill.kind == "heal":
            _heal_with(scene, fighter, skill, targets, plain=action.plain)
        if skill.inflicts and is_attack:
            for each in targets:
                inflict_by(scene, skill, fighter, each)
        if skill.effect:
            run_cell(scene, skill.name, skill.effect, fighter, targets)


def inflict_by(scene: Scene, skill: SkillRow, user: Fighter, target: Fighter) -> None:
    if skill.inflicts and (status := scene.status(skill.inflicts)):
        scene.inflict(target, status, Cast(skill.name, user, target, user))


def _lands(scene: Effects, user: Fighter, skill: SkillRow, target: Fighter) -> bool:
    """To hit holds for a skill that deals no damage too."""
    cast = Cast(skill.name, user, target, user, skill.effect, attack=True)
    return roll_to_hit(scene, cast, None) is not None


def _strike_with(
    scene: Effects, user: Fighter, skill: SkillRow, targets: list[Fighter], *, plain: bool
) -> None:
    cast = Cast(skill.name, user, targets[0], user, skill.effect, attack=True)
    if skill.effect:
        scene.use_skill(cast)
    for target in targets:
        if target.fighting and user.health:
            weapon = None if skill.kind == "spell" else user.weapon
            blow = blow_of(user, target, weapon, skill, plain=plain)
            blow.cast = replace(cast, other=target) if skill.effect else None
            strike(scene, blow)


def _heal_with(
    scene: Effects, user: Fighter, skill: SkillRow, targets: list[Fighter], *, plain: bool
) -> None:
    spirit = (
        None if plain else attribute_term("spell", scene.stat(user, "spirit"), readers_of(user))
    )
    for target in targets:
        if not why_no_healing(scene.state, target):
            amount = skill.at_rank(user.skills[skill.name])
            heal(target, amount, skill.name, scene.table, user.name, spirit)
