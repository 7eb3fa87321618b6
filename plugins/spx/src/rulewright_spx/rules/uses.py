"""What skills and items share: their target, whether they would help, and running their cells."""

from collections.abc import Sequence

from rulewright import Refused
from rulewright.toolkit.effects import Cast, Effect

from ..actions import Use
from ..language import BOOSTABLE, LANGUAGE
from ..setup.aims import effects_at_once, harms, names_nobody
from ..sheets import Fighter
from ..state import State
from ..vocabulary import DamageType, refuse
from .attacks import friend, victim
from .conditions import bars_healing
from .effects import Effects
from .scene import Scene


def cells_of(state: State, name: str) -> Sequence[str]:
    if name in state.catalogue.items:
        return state.catalogue.items[name].effects
    effect = state.catalogue.skills[name].effect
    return [effect] if effect else []


def fire_of(cells: Sequence[str]) -> DamageType | None:
    """`fire`, if these cells deal it."""
    effects = (effect for cell in cells for effect in effects_at_once(cell))
    return "fire" if any(each.hostile and each.name == "fire" for each in effects) else None


def check_target(state: State, user: Fighter, action: Use, kind: DamageType | None) -> Fighter:
    """Returns the target, which is the user if it needs none."""
    name, aim = action.what, state.catalogue.aims[action.what]
    if not state.battle and aim != "friend" and (aim == "foe" or is_for_fights(state, name)):
        raise Refused(f"{name} can only be used in a fight.", public=True)
    if aim == "friend":
        return friend(state, user, action.target)
    if aim != "foe":
        if aim == "nobody" and action.target not in (None, user.name):
            refuse("" if is_for_fights(state, name) else f"{name} takes no target: use {name}.")
        return user
    if action.target is None:
        raise Refused(f"Say whom {name} is for: use {name} on ENEMY.", public=True)
    return victim(state, user, action.target, kind)


def is_for_fights(state: State, name: str) -> bool:
    """It summons, or it harms a group."""
    statuses = state.catalogue.all_statuses
    return any(
        effect.verb.name == "summon" or (effect.who.group != "self" and harms(effect, statuses))
        for cell in cells_of(state, name)
        for effect in effects_at_once(cell)
    )


def reached_by(state: State, user: Fighter, action: Use) -> list[Fighter]:
    """All whom a skill or an item is an action on, besides any that chance picks."""
    target = state.fighter(action.target or user.name)
    found, scene = spread(state, action.what, target), Scene(state)
    for cell in cells_of(state, action.what):
        for effect in effects_at_once(cell):
            if not (effect.who.implied or effect.who.pick):
                found += scene.everyone_in(effect.who, Cast(action.what, user, target, user, cell))
    return list({fighter.name: fighter for fighter in found}.values())


def spread(state: State, name: str, target: Fighter) -> list[Fighter]:
    """The target, and with a skill for a row or a side, the others in it."""
    skill = state.catalogue.skills.get(name)
    if skill is None or skill.targets == "one":
        return [target]
    side = [other for other in state.friends(target) if other is not target]
    return [target, *(o for o in side if skill.targets == "all" or o.place == target.place)]


def run_cell(scene: Effects, name: str, cell: str, user: Fighter, targets: list[Fighter]) -> None:
    """A cell that names nobody lands on each target, but goes by its user's attributes."""
    aim = scene.state.catalogue.aims[name]
    effects = list(effects_at_once(cell))
    is_harm = bool(effects) and all(harms(each, scene.statuses()) for each in effects)
    if names_nobody(cell) and (aim == "foe") == is_harm:
        for target in targets:
            points = {attribute: scene.value(user, attribute) for attribute in BOOSTABLE}
            scene.run(Cast(name, target, target, user, cell, noted=points), [target])
    elif aim == "nobody" or not targets:
        scene.run(Cast(name, user, None, user, cell))
    else:
        scene.run(Cast(name, user, targets[0], user, cell), targets)


def why_no_healing(state: State, target: Fighter) -> str:
    if not target.health:
        return f"{target.name} is knocked out, and must be revived first."
    if target.load.held and (barred := bars_healing(state, target)):
        return f"{target.name} is a {barred} {target.race}: no healing works."
    return f"{target.name} has full health." if target.health >= target.max_health else ""


def why_useless(state: State, name: str, target: Fighter) -> str:
    """A skill or an item can be used on a friend if any one of its effects would do something."""
    targets, reasons = spread(state, name, target), []
    if name in state.catalogue.skills and state.catalogue.skills[name].kind == "heal":
        reasons += [why_no_healing(state, each) for each in targets]
    for cell in cells_of(state, name):
        for rule in LANGUAGE.read(cell).rules:
            for effect in rule.effects:
                if not (effect.who.implied or effect.who.group == "target"):
                    return ""
                at_once = None if rule.trigger or rule.delay else effect
                for each in targets:
                    reasons.append(_why_not(state, at_once, each))
    if not all(reasons):
        return ""
    return reasons[0] if reasons else f"{name} has no use."


def _why_not(state: State, effect: Effect | None, target: Fighter) -> str:
    name, weapon, armor = target.name, target.weapon, target.armor
    match effect and effect.verb.name:
        case "revive":
            return f"{name} is not knocked out." if target.health else ""
        case _ if not target.health:
            return f"{name} is knocked out, and must be revived first."
        case "heal":
            return why_no_healing(state, target)
        case "gain" if effect and effect.name == "hp":
            return why_no_healing(state, target)
        case "gain" if effect and effect.name == "energy" and target.energy >= target.max_energy:
            return f"{name} has full energy."
        case "cure" if effect and not _would_cure(state, effect, target):
            return f"{name} has nothing that this would cure."
        case "gel" if not weapon:
            return f"{name} has no weapon in hand."
        case "gel" if weapon and weapon.gel:
            return f"{weapon.name} has {weapon.gel} gel on it: wipe it first."
        case "unlock" if not state.chest:
            return "There is no lock to pick."
        case "chip" if state.battle:
            return "Chips are inserted between fights."
        case "chip" if not armor:
            return f"{name} wears no armor to put a chip in."
        case "chip" if armor and len(armor.chips) >= armor.slots:
            return f"{armor.name} has {armor.slots} slots for chips, and none is free."
        case "hold" | "weigh":
            return "A container works by being carried."
    return ""


def _would_cure(state: State, effect: Effect, target: Fighter) -> bool:
    if not target.load.held:
        return bool(target.load.counters)
    if status := Scene(state).status(effect.name):
        held = target.load.status(status.name)
        return bool(held and not held.hidden)
    return bool(
        Scene(state).held_of_kind(
            target, effect.name if effect.name in ("buff", "debuff") else "everything"
        )
    )
