"""Which skills a fighter can use now, and at what cost."""

from collections.abc import Sequence

from rulewright import Refused, Seat
from rulewright.toolkit.effects import changed

from .battlefield import Battlefield
from .blows import cast_of
from .recovery import RESTED_VP
from .sheets import Fighter, Skill
from .stage import FightStage, bans_on

_BANS = (
    "cannot act",
    "cannot attack",
    "cannot use skills",
    "cannot block",
    "cannot dodge",
    "cannot move",
    "cannot duel",
    "cannot escape",
    "cannot regen",
    "cannot overdrive",
)
_ASKED = ("vp cost", "seal", "unlock", "copy", "second action", "leap", *_BANS)


def skill_of(fighter: Fighter, name: str) -> Skill:
    if name not in fighter.skills:
        raise no_such_skill(fighter.id)
    return fighter.skills[name]


def no_such_skill(seat: Seat) -> Refused:
    """The same words whatever the name, and whoever may have it."""
    return Refused(f"{seat} has no skill of that name.")


class Means:
    """A fighter's means, with the effects that change them. It only asks, and changes nothing."""

    def __init__(self, field: Battlefield, fighter: Fighter) -> None:
        self.fighter, self.stage = fighter, FightStage(field)
        self.modifiers = self.stage.modifiers(fighter, *_ASKED)
        self.flags = {modifier.effect.verb.name for modifier in self.modifiers}

    def cost(self, skill: Skill) -> int:
        if "vp cost" not in self.flags or not skill.vp:
            return skill.vp
        return max(
            0, changed(skill.vp, [m for m in self.modifiers if m.effect.verb.name == "vp cost"])
        )

    def obstacle(self, skill: Skill, vp: int, ap_used: int = 0) -> str | None:
        """Why the skill cannot be used, with `vp` to spend and `ap_used` already promised."""
        fighter = self.fighter
        if (self.flags or skill.has_terms) and (why := self._barred(skill)):
            pass
        elif fighter.dp < skill.unlock_dp and not self._named(skill, "unlock"):
            why = f"it opens at {skill.unlock_dp} DP and {fighter.id} has {fighter.dp}."
        elif skill.ap and fighter.ap.get(skill.name, skill.ap) <= ap_used:
            back = "at an Intermission" if skill.kind == "strong" else "every few chapters"
            why = f"it has no AP left. AP comes back {back}."
        elif (cost := self.cost(skill)) > vp:
            why = f"it costs {cost} VP and {fighter.id} has {vp}. Regen gives {RESTED_VP}."
        else:
            return None
        return f"{fighter.id} cannot use {skill.name}: {why}"

    def usable(self, before: Sequence[str] = ()) -> list[Skill]:
        """The skills that it could use, after those chosen `before` and not yet paid for."""
        fighter = self.fighter
        vp = fighter.vp + fighter.overdrive_vp
        for name in before:
            vp -= self.cost(fighter.skills[name])
        skills = fighter.skills.items()
        return [skill for name, skill in skills if not self.obstacle(skill, vp, before.count(name))]

    def _barred(self, skill: Skill) -> str | None:
        if ban := next((ban for ban in bans_on(skill) if ban in self.flags), None):
            return f"{self.fighter.id} {ban} now."
        if self._named(skill, "seal"):
            return "it is sealed for now."
        if skill.says("locked") and not self._named(skill, "unlock", "copy"):
            return "it is locked until an effect unlocks it."
        cast = cast_of(skill, self.fighter, None)
        for condition in skill.requirements:
            if not self.stage.holds(condition, cast):
                return f"it can be used only {self.stage.language.describe_condition(condition)}."
        return None

    def _named(self, skill: Skill, *verbs: str) -> bool:
        """Whether an effect with one of these verbs names the skill, its kind or its property."""
        if self.flags.isdisjoint(verbs):
            return False
        found = (m.subject.lower() for m in self.modifiers if m.effect.verb.name in verbs)
        return not {tag.lower() for tag in (skill.name, *skill.tags)}.isdisjoint(found)
