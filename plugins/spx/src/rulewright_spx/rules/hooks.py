"""SPX's own hook implementations: the terms of a hit, and what follows it."""

from collections.abc import Iterator

from rulewright import EVERYONE, Damage, Table, Term, hook
from rulewright.toolkit.effects import Cast, EffectHooks, was_stopped

from ..events import Blow, Fall, HealthChange
from ..sheets import Fighter
from ..state import State
from . import conditions
from .effects import Effects
from .hits import ATTRIBUTE_FOR, armor_term, attribute_term, readers_of
from .skills import inflict_by


class HooksOfEffects(EffectHooks):
    """SPX keeps its own time, and sees to bans in `check`, so it needs only the other hooks."""

    check_action = turn_started = turn_ended = None  # type: ignore[assignment]


@hook
def adjust_damage(state: State, table: Table, damage: Damage) -> Iterator[Term]:
    scene, target = Effects(state, table), state.find(damage.target)
    if target and damage.healing and (barred := conditions.bars_healing(state, target)):
        yield Term.times(0, f"a {barred} {target.race}", to=EVERYONE)
    if isinstance(damage, Blow):
        yield from _terms_of_attacker(scene, damage)
    if isinstance(damage, HealthChange) and damage.armored and (percent := _armor(scene, damage)):
        yield armor_term(percent, readers_of(damage.defender))


def land(state: State, damage: Damage) -> None:
    """For the damage of a house rule or the GM, which ignores armor. Its healing revives."""
    target = state.find(damage.target)
    if target is None or target.dead or not (target.health or damage.healing):
        damage.amount = 0
    else:
        target.change_health(damage.amount, healing=damage.healing)


@hook
def after_damage(state: State, table: Table, damage: Damage) -> None:
    scene, target = Effects(state, table), state.find(damage.target)
    if target is None or damage.healing:
        return
    scene.blow(damage)
    if target.health:
        if isinstance(damage, HealthChange) and damage.type:
            conditions.thaw(scene, target, damage.type)
    elif _has_felled(damage):
        _fall(scene, target, damage)
    if isinstance(damage, Blow) and not was_stopped(damage):
        if damage.skill:
            inflict_by(scene, damage.skill, damage.attacker, target)
        if damage.critical:
            scene.fire("crits", damage.attacker, target, damage.amount, (damage.type,))
            if target.health:
                scene.fire("critted", target, damage.attacker, damage.amount, (damage.type,))


def _terms_of_attacker(scene: Effects, blow: Blow) -> Iterator[Term]:
    attacker, attribute, rules = blow.attacker, ATTRIBUTE_FOR[blow.attack], scene.state.rules
    if not (blow.plain and blow.attack == "spell"):
        were = rules.were_strength if attacker.shifted and attribute == "strength" else 0
        points = scene.stat(attacker, attribute) + were
        yield attribute_term(blow.attack, points, readers_of(attacker), rules.bare_hands)
    if blow.critical and rules.critical_factor != 1:
        yield Term.times(rules.critical_factor, "critical", to=EVERYONE)


def _armor(scene: Effects, damage: HealthChange) -> int:
    """The percent that comes off, with what effects add to it or take away."""
    assert damage.type
    hit, defender = scene.blow(damage), damage.defender
    if hit.attack and hit.attacker:
        own = hit.cast or Cast(damage.cause, hit.attacker, defender)
        if scene.modifiers(hit.attacker, "true damage", hit=own):
            return 0
    worn = scene.state.catalogue.armor_against(defender, damage.type)
    against = Cast(damage.cause, defender, hit.attacker, tags=hit.tags)
    return max(0, scene.adjusted(defender, "armor", worn, against))


def _has_felled(damage: Damage) -> bool:
    if isinstance(damage, HealthChange):
        return damage.moved > 0 and not damage.left
    return damage.amount > 0


def _fall(scene: Effects, fallen: Fighter, damage: Damage) -> None:
    """Character deaths: a knock-out, unless it is a critical from something that can kill."""
    scene.rising = fallen
    if scene.rises(fallen):
        return
    fallen.dead = isinstance(damage, Blow) and damage.critical and _can_kill(scene, damage)
    scene.state.break_tags(fallen)
    scene.table.tell(Fall(fallen.name, fallen.dead), to=EVERYONE)
    scene.rising = None
    scene.fell(fallen)


def _can_kill(scene: Effects, blow: Blow) -> bool:
    """By the weapon's mods, by the skill, or by what the race cannot bear."""
    race = scene.state.catalogue.races[blow.defender.race]
    slain = [slayer.subject.lower() for slayer in scene.modifiers(blow.attacker, "slay")]
    kills = blow.skill.kills if blow.skill else ()
    return blow.type in race.killed_by or race.name in (*kills, *slain)
