"""What a fighter may do: whether a skill is within their means, and whom it is aimed at."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Protocol

from rulewright import Action, Refused, Seat, Unclear

from .actions import Active, Use
from .battlefield import Battlefield
from .means import Means, skill_of
from .overdrive import overdrive_vp
from .sheets import Fighter, Skill
from .stage import FightStage


class Step(Protocol):
    """One action, and the active that goes beside it."""

    @property
    def active(self) -> Active | None: ...

    @property
    def action(self) -> Action: ...


def uses_in(steps: Iterable[Step]) -> list[Use]:
    return [use for step in steps for use in (step.active, step.action) if isinstance(use, Use)]


def targets_of(field: Battlefield, fighter: Fighter, use: Use) -> tuple[Seat, ...]:
    """Those named; else oneself for a kindness, and the only possible foe for an attack."""
    skill = fighter.skills[use.skill]
    if not skill.aimed:
        # A note is for the GM, who will want to know whom it was meant for.
        return use.targets if skill.says("note") else ()
    if use.targets or not skill.hostile:
        return use.targets or (fighter.id,)
    foes = field.foes(fighter.id)
    if not foes and skill.reaches_far:
        foes = [other.id for other in field.standing if not field.allied(fighter.id, other.id)]
    # A creature may have come since the post, and does not make its target unclear.
    foes = [foe for foe in foes if not field.is_creature(foe)] or foes
    return tuple(foes) if len(foes) == 1 else ()


def reaches_far(field: Battlefield, fighter: Fighter, use: Use) -> bool:
    """Whether a skill can be aimed at somebody in another area."""
    skill = fighter.skills[use.skill]
    return skill.reaches_far or not skill.aimed or FightStage(field).has(fighter, "range")


def check_step(
    field: Battlefield, fighter: Fighter, step: Step, check_reach: Callable[[Skill, Seat], None]
) -> None:
    """`check_reach` is the ruleset's say on each target other than the fighter."""
    FightStage(field).check_allowed(fighter, step.action)
    for use in uses_in([step]):
        skill = skill_of(fighter, use.skill)
        if use is step.active and skill.kind != "active":
            raise Refused(f"{skill.name} is not an active: it takes the action.")
        if use is not step.active and skill.kind == "active":
            raise Refused(f"{skill.name} goes beside an action, as in: active {skill.name} block")
        targets = targets_of(field, fighter, use)
        _check_aim(fighter, skill, targets)
        for target in targets:
            if target != fighter.id and skill.aimed:
                check_reach(skill, target)


def cannot_afford(
    field: Battlefield, fighter: Fighter, steps: Iterable[Step], *, overdrive: bool
) -> str | None:
    """Why these steps are too much, one after the other. `overdrive`: it is declared with them."""
    activating = overdrive and fighter.overdrive == "ready"
    vp = fighter.vp + (overdrive_vp(fighter) if activating else fighter.overdrive_vp)
    free_ap = activating or fighter.overdrive == "on"
    ap_used: list[str] = []
    if activating:
        # What holds in Overdrive, such as a lower cost, counts for the actions declared with it.
        stage = FightStage(field)
        stage.heed(fighter.overdrive_passive.cell)
    means = Means(field, replace(fighter, overdrive="on") if activating else fighter)
    for step in steps:
        for use in (step.active, step.action):
            if not isinstance(use, Use):
                continue
            skill = fighter.skills[use.skill]
            if why := means.obstacle(skill, vp, ap_used.count(skill.name)):
                return why
            vp -= means.cost(skill)
            if use is step.active or not free_ap:
                ap_used.append(skill.name)
        free_ap = False
    return None


def _check_aim(fighter: Fighter, skill: Skill, targets: Sequence[Seat]) -> None:
    if skill.aimed and not targets:
        raise Unclear(f"{fighter.id} needs a target. Name one after the skill.", public=True)
    if len(set(targets)) < len(targets):
        raise Refused("A target is named twice.", public=True)
    if len(targets) > skill.targets:
        raise Refused(f"{skill.name} takes {skill.targets} at most, not {len(targets)} targets.")
    if skill.hostile and fighter.id in targets:
        raise Refused(f"{fighter.id} cannot attack themselves.", public=True)
