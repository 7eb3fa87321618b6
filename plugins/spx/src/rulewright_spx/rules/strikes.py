"""To hit, and the blow that follows."""

from dataclasses import replace

from rulewright import EVERYONE
from rulewright.toolkit.effects import Cast, was_stopped

from ..events import Blow, Miss
from ..gear import Weapon
from ..setup.rows import SkillRow
from ..sheets import Character, Fighter
from ..vocabulary import AttackKind, DamageType
from .hits import Chances, chances, ranged_miss
from .scene import Scene


def kind_of(weapon: Weapon | None) -> AttackKind:
    if weapon is None:
        return "unarmed"
    return "ranged" if weapon.ranged else "melee"


def type_of(weapon: Weapon | None, skill: SkillRow | None = None) -> DamageType:
    if skill and skill.kind == "spell":
        return skill.type
    return (weapon.gel or weapon.type) if weapon else "blunt"


def means_of(weapon: Weapon | None, skill: SkillRow | None = None) -> str:
    if skill:
        return skill.name
    return weapon.name if weapon else "bare hands"


def blow_of(
    attacker: Fighter,
    defender: Fighter,
    weapon: Weapon | None,
    skill: SkillRow | None = None,
    *,
    plain: bool = False,
) -> Blow:
    """The blow as it will be if it hits."""
    power = skill.at_rank(attacker.skills[skill.name]) if skill else 0
    return Blow(
        source=attacker.name,
        target=defender.name,
        base=power + (weapon.damage if weapon else 0),
        attacker=attacker,
        defender=defender,
        attack="spell" if skill and skill.kind == "spell" else kind_of(weapon),
        type=type_of(weapon, skill),
        cause=means_of(weapon, skill),
        weapon=weapon,
        skill=skill,
        plain=plain,
    )


def strike(scene: Scene, blow: Blow, *, sure: bool = False) -> None:
    """Rolls to hit, and deals the blow. A `sure` strike cannot miss."""
    attacker, defender = blow.attacker, blow.defender
    cast = blow.cast or Cast(blow.cause, attacker, defender, attacker)
    critical = roll_to_hit(scene, cast, blow.weapon, sure=sure)
    if critical is None:
        return
    blow.critical = critical
    scene.table.damage(blow, to=EVERYONE)
    if blow.cast and not was_stopped(blow):
        scene.hit_with(replace(cast, damage=blow.amount, tags=(blow.type, blow.attack)))
    if isinstance(attacker, Character) and blow.attack in ("melee", "unarmed"):
        attacker.by_body = not defender.health


def roll_to_hit(
    scene: Scene, cast: Cast[Fighter], weapon: Weapon | None, *, sure: bool = False
) -> bool | None:
    """One d100. Returns whether it is a critical, or None for a miss."""
    attacker, defender = cast.me, cast.other
    assert defender
    miss, critical = _chances(scene, cast, defender, weapon)
    miss = 0 if sure else miss
    purpose = f"a hit ({miss}% miss, {critical}% critical)"
    roll = scene.table.roll("1d100", purpose, kind="attack", by=attacker.name)
    face = max(1, min(100, roll.total))
    if face > miss:
        return face > 100 - critical
    scene.table.tell(Miss(attacker.name, defender.name, cast.cause), to=EVERYONE)
    scene.waste(cast)
    scene.miss_with(cast)
    scene.fire("dodges", defender, attacker)
    return None


def _chances(
    scene: Scene, cast: Cast[Fighter], defender: Fighter, weapon: Weapon | None
) -> Chances:
    attacker, ranged = cast.me, None
    if weapon and weapon.ranged:
        rank = attacker.specialisations.get(weapon.kind, 0)
        ranged = ranged_miss(weapon.miss, rank, scene.state.rules.specialisation)
    odds = chances(scene.stat(attacker, "quickness"), scene.stat(defender, "dexterity"), ranged)
    miss = scene.adjusted(defender, "chance to dodge", odds.miss)
    if miss and (scene.has(attacker, "undodgeable", cast) or scene.has(defender, "cannot dodge")):
        miss = 0
    miss = max(0, min(100, miss))
    critical = scene.adjusted(attacker, "critical chance", odds.critical, cast)
    return Chances(miss, max(0, min(100 - miss, critical)))
