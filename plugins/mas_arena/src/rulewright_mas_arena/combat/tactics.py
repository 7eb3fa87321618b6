"""How a bot weighs its skills: in HP, by what its own sheet and the board show."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from rulewright import Seat
from rulewright.toolkit.effects import Effect

from .actions import Regen
from .choices import Step, uses_in
from .language import usual
from .publicity import Sheet

Health: TypeAlias = Mapping[Seat, tuple[int, int]]
"""HP and full HP, of everybody in sight."""

KNOCKOUT, FOCUS = 25, 12
"""What it is worth to fell a foe, and at most to pick on one who is hurt."""
VP_FOR_ONE_HP = 4
ANY_EFFECT = 12
"""What a bot gives for an effect that it cannot weigh."""
MOST_ROUNDS = 4
OVERDRIVE_BELOW = 0.6
"""The share of its HP at which a bot finds Overdrive worth having."""


def worth(steps: Iterable[Step], seat: Seat, sheet: Sheet, health: Health) -> float:
    skills = {skill.name: skill for skill in sheet.skills}
    total = 0.0
    for step in steps:
        total += isinstance(step.action, Regen)
        for use in uses_in([step]):
            skill = skills[use.skill]
            total -= skill.vp / VP_FOR_ONE_HP
            struck = use.targets or (
                [other for other in health if other != seat][:2] if skill.spread else []
            )
            total += sum(_blow(skill.usual_damage, *health[target]) for target in struck)
            for rule in skill.cell.rules:
                odds = (rule.chance or 100) / 100 / (2 if rule.conditions else 1)
                for effect in rule.effects:
                    touched = use.targets if effect.who.group == "target" else (seat,)
                    total += odds * sum(_effect(effect, *health[each]) for each in touched)
    return total


def wants_overdrive(hp: int, full: int) -> bool:
    return hp < OVERDRIVE_BELOW * full


def _blow(damage: float, hp: int, full: int) -> float:
    """A healing is worth more, the more it is needed."""
    hurt = 1 - hp / full
    if damage < 0:
        return min(-damage, full - hp) * (0.4 + 1.4 * hurt)
    knockout = KNOCKOUT if damage >= hp else 0
    focus = FOCUS * hurt if damage > 0 else 0
    return min(damage, hp) + knockout + focus


def _effect(effect: Effect, hp: int, full: int) -> float:
    verb, amount = effect.verb.name, effect.amount
    size = abs(usual(amount.notation)) * effect.times if amount else 0
    rounds = min(MOST_ROUNDS, effect.span.length or MOST_ROUNDS) if effect.span else 1
    if amount and amount.form != "plain" and verb in ("heal", "hurt"):
        size = size * full / 100
    if verb == "heal":
        return _blow(-size, hp, full)
    if verb in ("hurt", "strike"):
        if effect.who.group != "self":
            return size
        return -size if size < hp else -full
    if effect.name == "vp":
        return size / VP_FOR_ONE_HP
    if verb in ("dealt", "taken", "dodge units"):
        return size * rounds / 4
    if verb in ("inflict", "absorb") and size:
        return size * rounds * 0.6
    return ANY_EFFECT
