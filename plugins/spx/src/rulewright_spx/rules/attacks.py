"""Attacks, by characters and enemies alike, and whom anything may be aimed at."""

from rulewright import Refused, Table

from ..actions import Attack
from ..choices import FISTS
from ..events import say
from ..gear import Weapon
from ..sheets import Fighter, same_side
from ..state import State
from ..vocabulary import DamageType
from .conditions import ended_by, forbidden, thaw
from .effects import Effects
from .inventory import check_equip, take_up
from .scene import Scene
from .strikes import blow_of, means_of, strike, type_of


def reaches(attacker: Fighter, weapon: Weapon | None, target: Fighter) -> bool:
    """Front and back rows: melee only at melee range, and ranged weapons anywhere else."""
    return (attacker.place == target.place) != (weapon is not None and weapon.ranged)


def frees(state: State, damage_type: DamageType, friend: Fighter) -> bool:
    """Status Effects: fire may be used on a frozen friend."""
    return state.rules.thaw_friends and bool(ended_by(state, friend, damage_type))


def in_sight(state: State, fighter: Fighter) -> list[Fighter]:
    """The foes that they can aim at."""
    if not Scene(state).heeds("cannot be targeted"):
        return state.foes(fighter)
    return [foe for foe in state.foes(fighter) if not forbidden(state, foe, "cannot be targeted")]


def arm_for(fighter: Fighter, action: Attack) -> Weapon | None:
    if action.with_ is None:
        return fighter.weapon
    return next((weapon for weapon in fighter.weapons if weapon.name == action.with_), None)


def check_attack(state: State, fighter: Fighter, action: Attack) -> None:
    weapon = arm_for(fighter, action)
    if weapon is None and action.with_ not in (None, FISTS):
        raise Refused(f"{fighter.name} has no {action.with_}.", public=True)
    if weapon and weapon is not fighter.weapon:
        check_equip(state, fighter, weapon.name)
    check_reach(fighter, weapon, victim(state, fighter, action.target, type_of(weapon)))


def attack(state: State, fighter: Fighter, action: Attack, table: Table) -> None:
    weapon, target = arm_for(fighter, action), state.fighter(action.target)
    if weapon and weapon is not fighter.weapon:
        take_up(fighter, weapon.name)
    if same_side(fighter, target):
        free(Effects(state, table), fighter, target, means_of(weapon), type_of(weapon))
    else:
        strike(Effects(state, table), blow_of(fighter, target, weapon))


def free(scene: Effects, user: Fighter, friend: Fighter, means: str, kind: DamageType) -> None:
    say(scene.table, f"{user.name} uses {means} to free {friend.name}, and does no harm.")
    thaw(scene, friend, kind)


def free_attack(
    scene: Effects,
    attacker: Fighter,
    defender: Fighter,
    weapon: Weapon | None,
    *,
    sure: bool = False,
) -> None:
    """One outside the attacker's turn: at somebody who jumps over them, or who runs."""
    action = Attack(target=defender.name, with_=None if weapon is attacker.weapon else FISTS)
    blow = blow_of(attacker, defender, weapon)
    scene.table.attempt(attacker.name, action, lambda: strike(scene, blow, sure=sure))


def friend(state: State, fighter: Fighter, name: str | None) -> Fighter:
    """Somebody on the same side, who is there to be helped."""
    target = state.fighter(name or fighter.name)
    if not same_side(fighter, target):
        raise Refused(f"{target.name} is on the other side.", public=True)
    if not target.present:
        raise Refused(f"{target.name} {absence(target)}.", public=True)
    return target


def victim(state: State, fighter: Fighter, name: str, damage_type: DamageType | None) -> Fighter:
    """A foe who can be aimed at, or a friend whom this type of damage would free."""
    target = state.fighter(name)
    if same_side(fighter, target):
        if target is fighter or not (damage_type and frees(state, damage_type, target)):
            raise Refused(f"{name} is not an enemy of {fighter.name}.", public=True)
    elif forbidden(state, target, "cannot be targeted"):
        raise Refused(f"{name} cannot be targeted now. Choose another target.", public=True)
    if not target.fighting:
        raise Refused(f"{name} {absence(target)}. Choose another target.", public=True)
    return target


def absence(fighter: Fighter) -> str:
    """Why they are not fighting."""
    if fighter.dead:
        return "is dead"
    return "has retreated" if fighter.health else "is knocked out"


def check_reach(fighter: Fighter, weapon: Weapon | None, target: Fighter) -> None:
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
