"""What a raid forbids, on top of what the Arena does."""

from collections.abc import Sequence

from rulewright import Refused, Seat

from ..actions import Challenge, Escape, Part
from ..combat.choices import cannot_afford, reaches_far, uses_in
from ..combat.means import Means, skill_of
from ..rules.plans import check_part
from .boss import actions_due
from .state import Raid


def check_sides(raid: Raid, seat: Seat, parts: Sequence[Part]) -> None:
    """Attacks go to the other side, and kindnesses to one's own."""
    if any(isinstance(part.action, Challenge | Escape) for part in parts):
        raise Refused("A raid has no duels.", public=True)
    fighter, boss = raid.players[seat], raid.boss_sheet
    for use in uses_in(parts):
        skill = skill_of(fighter, use.skill)
        hostile = skill.hostile
        if (
            hostile
            and fighter is not boss
            and not (raid.foes(seat) or reaches_far(raid, fighter, use))
        ):
            reason = f"{boss.id} is in {boss.area} and {seat} in {fighter.area}."
            raise Refused(f"{reason} Movement comes after the actions.", public=True)
        if not skill.aimed:
            continue
        for target in use.targets:
            same_side = raid.allied(seat, target)
            if hostile and same_side:
                raise Refused(f"{seat} cannot attack their own side.", public=True)
            if not hostile and not same_side:
                raise Refused(f"{seat} can heal and help only their own side.", public=True)


def check_boss_action(raid: Raid, part: Part) -> None:
    boss, posted = raid.boss_sheet, raid.boss.posted
    if len(posted) >= actions_due(raid):
        raise Refused(f"{boss.id} has its {len(posted)} actions. To start again, use: script")
    check_sides(raid, boss.id, [part])
    check_part(raid, boss, part)
    if why := cannot_afford(raid, boss, [*posted, part], overdrive=False):
        raise Refused(why)


def check_announce(raid: Raid, name: str) -> None:
    boss = raid.boss_sheet
    skill = skill_of(boss, name)
    if not skill.hostile:
        raise Refused(f"{name} is no attack, so it cannot fall on an area.")
    if why := Means(raid, boss).obstacle(skill, boss.vp):
        raise Refused(why)


def check_mind(raid: Raid) -> None:
    """What must hold of the boss, after the GM has edited a value."""
    mind = raid.boss
    if mind.name not in raid.players or mind.phase >= len(mind.phases):
        raise Refused(f"the boss keeps its name, and its phase is 0 to {len(mind.phases) - 1}.")
    if raid.phase != "free" or raid.duels:
        raise Refused("a raid has no duels.")
    threats = [threat for threat in (mind.threat, mind.posted_threat) if threat]
    attacks = [threat.skill for threat in threats]
    for name in attacks + [phase.area_attack for phase in mind.phases if phase.area_attack]:
        if not skill_of(raid.boss_sheet, name).hostile:
            raise Refused(f"{name} falls on an area, so it must be an attack.")
    if any(threat.area not in raid.areas for threat in threats):
        raise Refused("an announced attack must fall on an area of the ring.")
    for use in uses_in(mind.posted):
        skill_of(raid.boss_sheet, use.skill)
        if not set(use.targets) <= set(raid.players):
            raise Refused("that would name somebody who is not in the game.")
