"""One attack meeting one defender: the dodge, the block, the damage and what follows it."""

from collections.abc import Collection
from dataclasses import dataclass, field

from rulewright import EVERYONE, Message, Seat
from rulewright.toolkit.effects import Cast, Stage, was_stopped

from .events import Dodged, Hit, Missed, Used
from .sheets import Fighter, Skill
from .threshold import Charge, charge

DODGE_PERCENT = 50
"""The chance of each dodge unit."""


@dataclass(slots=True)
class Attack:
    """A skill that is paid for and rolled, on its way to one target."""

    source: Seat
    target: Seat
    skill: Skill
    base: int
    overdriven: bool
    noted: dict[str, int] = field(default_factory=dict)
    """Its user's counters, as they were when it began."""


def cast_of(skill: Skill, user: Fighter, target: Fighter | None, when: str = "") -> Cast[Fighter]:
    is_attack = skill.hostile or bool(skill.damage)
    return Cast(skill.name, user, target, user, skill.effect, is_attack, extra=when)


def meet(
    stage: Stage[Fighter],
    attack: Attack,
    attacker: Fighter,
    defender: Fighter,
    guards: Collection[str],
    when: str,
) -> bool:
    """Lands an attack on `block`, `dodge` or neither. Returns whether the defence succeeded."""
    skill, table = attack.skill, stage.table
    cast = cast_of(skill, attacker, defender, when)
    cast.noted = dict(attack.noted)
    if skill.hostile and stage.has(defender, "cannot be targeted"):
        table.tell(Missed(when, attacker.id, skill.name, f"cannot find {defender.id}"), to=EVERYONE)
        return False
    guards = guards if skill.hostile and attack.base >= 0 else ()
    if guards:
        guards = [g for g in guards if not stage.modifiers(defender, "cannot act", f"cannot {g}")]
    strong = skill.kind == "strong"
    # What was for the `next attack` is used up by this one, whether or not it was needed.
    is_sure = (guards or attacker.load.held) and stage.has(attacker, "undodgeable", cast)
    if "dodge" in guards and not (is_sure or skill.only_strikes) and _dodges(stage, defender):
        table.tell(Dodged(when, attacker.id, skill.name, defender.id), to=EVERYONE)
        charge(defender, Charge.DODGED_STRONG if strong else Charge.DODGED, table)
        stage.fire("dodges", defender, attacker, attack.base, skill.tags)
        stage.waste(cast)
        stage.miss_with(cast)
        return True
    is_plain = skill.hostile and not (skill.has_a_hit or skill.says("strike"))
    if is_plain and stage.has(attacker, "miss", cast):
        table.tell(Missed(when, attacker.id, skill.name, f"misses {defender.id}"), to=EVERYONE)
        stage.miss_with(cast)
        return False
    if skill.hostile and stage.heeds("protect", "redirect"):
        other = stage.stand_in(Cast(skill.name, defender, attacker, tags=(*skill.tags, skill.name)))
        if other:
            table.tell(Message(f"{when}{other.id} steps in for {defender.id}."), to=EVERYONE)
            defender, cast.other, guards = other, other, ()
    pierces = (guards or attacker.load.held) and stage.has(attacker, "pierce", cast)
    blocked = "block" in guards and not (pierces or skill.only_strikes)
    if not skill.has_a_hit:
        # A `strike` does not meet again the guard that its skill has passed.
        cast.noted["past dodge"] = bool(is_sure or not skill.only_strikes)
        cast.noted["past block"] = bool(pierces)
    if blocked:
        charge(defender, Charge.BLOCKED_STRONG if strong else Charge.BLOCKED, table)
    stopped = False
    if skill.has_a_hit:
        hit = Hit(
            source=attacker.id,
            target=defender.id,
            base=abs(attack.base),
            healing=attack.base < 0 or (attack.base == 0 and skill.heals),
            attacker=attacker,
            defender=defender,
            cause=skill.name,
            skill=skill,
            cast=cast,
            blocked=blocked,
            overdriven=attack.overdriven,
            when=when,
        )
        table.damage(hit, to=EVERYONE)
        cast.damage, stopped = hit.amount, was_stopped(hit)
    elif skill.hostile and "duelling" in stage.tags(defender):
        # Its use was told a turn ago.
        table.tell(
            Message(f"{when}{attacker.id}'s {skill.name} reaches {defender.id}."), to=EVERYONE
        )
    else:
        table.tell(Used(when, attacker.id, skill.name, defender.id), to=EVERYONE)
    if blocked:
        stage.fire("blocks", defender, attacker, cast.damage, skill.tags)
    if stopped:
        stage.miss_with(cast)
    elif skill.effect:
        stage.hit_with(cast)
    return blocked or (skill.only_strikes and "guarded" in cast.noted)


def _dodges(stage: Stage[Fighter], fighter: Fighter) -> bool:
    units = stage.adjusted(fighter, "dodge units", fighter.dodge_units)
    needed = 101 - stage.adjusted(fighter, "dodge chance", DODGE_PERCENT)
    purpose = f"a dodge ({needed} or more)"
    rolls = (
        stage.table.roll("1d100", purpose, kind="defence", by=fighter.id) for _ in range(units)
    )
    return any(roll.total >= needed for roll in rolls)
