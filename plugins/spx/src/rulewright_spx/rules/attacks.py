"""Attacks and skills, by characters and enemies alike."""

from rulewright import EVERYONE, Refused, Table

from ..actions import Attack, Use
from ..choices import FISTS
from ..events import Blow, Miss, say
from ..gear import Weapon
from ..setup.rows import SkillRow
from ..sheets import Character, Fighter, same_side
from ..state import State
from ..vocabulary import AttackKind, DamageType, refuse
from .conditions import bars_healing, ended_by, thaw
from .hits import attribute_term, chances, ranged_miss, spirit_cost
from .hooks import readers_of
from .inventory import check_equip, take_up
from .meters import gain


def kind_of(weapon: Weapon | None) -> AttackKind:
    return "unarmed" if weapon is None else "ranged" if weapon.ranged else "melee"


def type_of(weapon: Weapon | None, skill: SkillRow | None = None) -> DamageType:
    if skill and skill.kind == "spell":
        return skill.type
    return (weapon.gel or weapon.type) if weapon else "blunt"


def frees(state: State, damage_type: DamageType, friend: Fighter) -> bool:
    """Status Effects: fire may be used on a frozen friend."""
    return state.rules.thaw_friends and bool(ended_by(state, friend, damage_type))


def reaches(attacker: Fighter, weapon: Weapon | None, target: Fighter) -> bool:
    """Front and back rows: melee only at melee range, and ranged weapons anywhere else."""
    return (attacker.place == target.place) != (weapon is not None and weapon.ranged)


def arm_for(fighter: Fighter, action: Attack) -> Weapon | None:
    if action.with_ is None:
        return fighter.weapon
    return next((weapon for weapon in fighter.weapons if weapon.name == action.with_), None)


def cost(fighter: Fighter, skill: SkillRow, *, plain: bool) -> int:
    spirited = skill.kind in ("spell", "heal") and not plain
    return skill.energy + (spirit_cost(fighter.stat("spirit")) if spirited else 0)


def power(fighter: Fighter, skill: SkillRow) -> int:
    return skill.at_rank(fighter.skills[skill.name])


def suits(skill: SkillRow, weapon: Weapon | None) -> bool:
    """A melee or ranged skill needs that kind of attack."""
    return (skill.kind == "ranged") == (kind_of(weapon) == "ranged")


def check_attack(state: State, fighter: Fighter, action: Attack) -> None:
    weapon = arm_for(fighter, action)
    if weapon is None and action.with_ not in (None, FISTS):
        raise Refused(f"{fighter.name} has no {action.with_}.", public=True)
    if weapon and weapon is not fighter.weapon:
        check_equip(state, fighter, weapon.name)
    _check_reach(fighter, weapon, _victim(state, fighter, action.target, type_of(weapon)))


def attack(state: State, fighter: Fighter, action: Attack, table: Table) -> None:
    weapon = arm_for(fighter, action)
    if weapon and weapon is not fighter.weapon:
        take_up(fighter, weapon.name)
    strike(state, fighter, state.fighter(action.target), weapon, table)


def check_skill(state: State, fighter: Fighter, action: Use) -> None:
    name, skill = fighter.name, state.catalogue.skills[action.what]
    if skill.name not in fighter.skills:
        raise Refused(f"{name} does not know {skill.name}.", public=True)
    if skill.kind == "heal":
        refuse(why_no_healing(state, friend(state, fighter, action.target)))
    elif action.target is None:
        raise Refused(f"Say whom {skill.name} is for: use {skill.name} on ENEMY.", public=True)
    else:
        target = _victim(state, fighter, action.target, type_of(fighter.weapon, skill))
        if skill.kind != "spell":
            if not suits(skill, fighter.weapon):
                raise Refused(f"{skill.name} needs a {skill.kind} weapon in hand.", public=True)
            _check_reach(fighter, fighter.weapon, target)
    if (energy := cost(fighter, skill, plain=action.plain)) > fighter.energy:
        plain = ""
        if skill.energy <= fighter.energy:
            plain = f' Add "plain", and it costs {skill.energy}.'
        raise Refused(
            f"{skill.name} costs {energy} energy, and {name} has {fighter.energy}.{plain}",
            public=True,
        )


def use_skill(state: State, fighter: Fighter, action: Use, table: Table) -> None:
    skill, target = (
        state.catalogue.skills[action.what],
        state.fighter(action.target or fighter.name),
    )
    fighter.energy -= cost(fighter, skill, plain=action.plain)
    if skill.kind == "heal":
        spirit = attribute_term("spell", fighter.stat("spirit"), readers_of(fighter))
        say(table, f"{fighter.name} uses {skill.name}.")
        bonus = None if action.plain else spirit
        gain(target, "health", power(fighter, skill), skill.name, table, fighter.name, bonus)
    else:
        weapon = None if skill.kind == "spell" else fighter.weapon
        strike(state, fighter, target, weapon, table, skill, plain=action.plain)


def strike(
    state: State,
    attacker: Fighter,
    defender: Fighter,
    weapon: Weapon | None,
    table: Table,
    skill: SkillRow | None = None,
    *,
    plain: bool = False,
    sure: bool = False,
) -> None:
    """To hit, on one d100, and then the damage. A `sure` strike cannot miss."""
    spell = skill if skill and skill.kind == "spell" else None
    means = skill.name if skill else weapon.name if weapon else "bare hands"
    if same_side(attacker, defender):
        say(table, f"{attacker.name} uses {means} to free {defender.name}, and does no harm.")
        thaw(state, defender, type_of(weapon, skill), table)
        return
    ranged = None
    if weapon and weapon.ranged:
        rank = attacker.specialisations.get(weapon.kind, 0)
        ranged = ranged_miss(weapon.miss, rank, state.rules.specialisation)
    odds = chances(attacker.stat("quickness"), defender.stat("dexterity"), ranged)
    miss = 0 if sure else odds.miss
    purpose = f"a hit ({miss}% miss, {odds.critical}% critical)"
    face = max(1, min(100, table.roll("1d100", purpose, kind="attack", by=attacker.name).total))
    if face <= miss:
        table.tell(Miss(attacker.name, defender.name, means), to=EVERYONE)
        return
    blow = Blow(
        source=attacker.name,
        target=defender.name,
        base=(weapon.damage if weapon else 0) + (power(attacker, skill) if skill else 0),
        attacker=attacker,
        defender=defender,
        attack="spell" if spell else kind_of(weapon),
        type=type_of(weapon, skill),
        cause=means,
        weapon=weapon,
        skill=skill,
        plain=plain,
        critical=face > 100 - odds.critical,
    )
    table.damage(blow, to=EVERYONE)
    if isinstance(attacker, Character) and blow.attack in ("melee", "unarmed"):
        attacker.by_body = not defender.health


def free_attack(
    state: State,
    attacker: Fighter,
    defender: Fighter,
    weapon: Weapon | None,
    table: Table,
    *,
    sure: bool = False,
) -> None:
    """One outside the attacker's turn: at somebody who jumps over them, or who runs."""
    action = Attack(target=defender.name, with_=None if weapon is attacker.weapon else FISTS)
    table.attempt(
        attacker.name, action, lambda: strike(state, attacker, defender, weapon, table, sure=sure)
    )


def friend(state: State, fighter: Fighter, name: str | None) -> Fighter:
    """Somebody on the same side, who is there to be helped."""
    target = state.fighter(name or fighter.name)
    if not same_side(fighter, target):
        raise Refused(f"{target.name} is on the other side.", public=True)
    if not target.present:
        raise Refused(f"{target.name} {absence(target)}.", public=True)
    return target


def why_no_healing(state: State, target: Fighter) -> str:
    if not target.health:
        return f"{target.name} is knocked out, and must be revived first."
    if target.conditions and (barred := bars_healing(state, target)):
        return f"{target.name} is a {barred} {target.race}: no healing works."
    return f"{target.name} has full health." if target.health >= target.max_health else ""


def absence(fighter: Fighter) -> str:
    """Why they are not fighting."""
    return "is dead" if fighter.dead else "has retreated" if fighter.health else "is knocked out"


def _victim(state: State, fighter: Fighter, name: str, damage_type: DamageType) -> Fighter:
    target = state.fighter(name)
    if same_side(fighter, target) and (target is fighter or not frees(state, damage_type, target)):
        raise Refused(f"{name} is not an enemy of {fighter.name}.", public=True)
    if not target.fighting:
        raise Refused(f"{name} {absence(target)}. Choose another target.", public=True)
    return target


def _check_reach(fighter: Fighter, weapon: Weapon | None, target: Fighter) -> None:
    if reaches(fighter, weapon, target):
        return
    if weapon and weapon.ranged:
        raise Refused(
            f"{weapon.name} is a ranged weapon, and does not work at melee range: {target.name} "
            f"is next to {fighter.name}. Move, pick another target, or attack with fists.",
            public=True,
        )
    ways = {"middle": "move front", fighter.own_back: "move back"}
    raise Refused(
        f"{target.name} is out of {fighter.name}'s reach, and melee fighters must get close: "
        f"{ways.get(target.place, 'jump, or move across once their front row is down')}.",
        public=True,
    )
