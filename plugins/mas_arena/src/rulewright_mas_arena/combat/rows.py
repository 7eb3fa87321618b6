"""Sheets as a GM writes them: a row for the fighter, and one for each skill."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Annotated, Any, Literal, TypeAlias, get_args

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator

from rulewright import Fault, Name, Names, PlayerRow, Row, Seat, fold
from rulewright.toolkit.effects import StatusRow

from .language import LANGUAGE, Amount, Effects
from .properties import Properties
from .sheets import PARTS, PASSIVE, Count, Kind, Positive, Skill

SECONDS, SECONDARY_SECONDS = 6, 3
_TAKEN = (*PARTS, "block", "dodge", "regen", "nothing", "escape", "duel", "away", "back")
"""A skill with one of these names could not be told from the verb."""
_WITH_CELLS = ("players", "skills", "creatures", "bosses", "phases", "enemies", "companions")
_NEED_A_HIT = ("dealt", "ceiling", "lifesteal", "true damage", "imbue", "neutral")
_WHOLE = re.compile(r"[+-]?[0-9]+")
_shared_skill = lru_cache(maxsize=4096)(Skill)
"""Games share their skills, and so what each has worked out about itself."""


RowKind: TypeAlias = Kind | Literal["passive"]


def _kind(typed: Any) -> str:
    spellings = {
        f"{kind}{end}": kind for kind in (*get_args(Kind), "passive") for end in ("", " move")
    }
    kinds = Names(spellings)
    if kind := kinds.same(str(typed)):
        return kind
    raise ValueError(kinds.missing(str(typed), "kind"))


def _without_target(text: str) -> str:
    for rule in LANGUAGE.read(text).rules:
        if rule.trigger is None and any(
            e.who.group == "target" and not (e.who.implied and e.lasting) for e in rule.effects
        ):
            raise ValueError(
                "there is no target here. Write these effects on self, or begin with a trigger, "
                "as in: when you hit, drain target 10"
            )
    return text


OwnEffects = Annotated[Effects, AfterValidator(_without_target)]


class SheetRow(Row):
    name: Name = Field(description="What they are called in the game.")
    hp: Positive = Field(description="Full HP.")
    vp: Count = Field(description="The VP cap.")
    properties: Properties = Field(
        min_length=1,
        description="One to three of Blade, Firearm, Blunt, Fire, Water, Earth, Magical, "
        "Kinetical and Physical.",
    )
    guard_seconds: Count = Field(default=SECONDS, description="How long a block or a dodge lasts.")
    dodge_units: int = Field(
        default=1, ge=0, le=100, description="Each is a 50% chance to avoid a hit."
    )

    passive: OwnEffects = Field(
        default="", description='What is always true of them, such as "when hit: hurt attacker 10".'
    )

    def sheet(self, seat: Seat, skills: Sequence["SkillRow"]) -> dict[str, Any]:
        """The fields of a fresh `Fighter`."""
        made = {row.name: row.skill() for row in skills if row.kind != "passive"}
        passives = {PASSIVE: self.passive} if self.passive else {}
        passives |= {row.name: row.effect for row in skills if row.kind == "passive"}
        return {
            "id": seat,
            "hp": self.hp,
            "max_hp": self.hp,
            "vp": self.vp,
            "max_vp": self.vp,
            "properties": self.properties,
            "guard_seconds": self.guard_seconds,
            "dodge_units": self.dodge_units,
            "passives": passives,
            "skills": made,
            "ap": {name: skill.ap for name, skill in made.items() if skill.ap},
        }


class UnitRow(SheetRow):
    """A fighter who is no player."""

    vp: Count = Field(default=0, description="The VP cap.")
    properties: Properties = Field(default=(), description="Up to three.")
    text: str = Field(default="", description="What the players are told when it appears.")


class FighterRow(SheetRow, PlayerRow):
    overdrive: OwnEffects = Field(
        default="", description="What holds in Overdrive, written as a passive is."
    )

    def sheet(self, seat: Seat, skills: Sequence["SkillRow"]) -> dict[str, Any]:
        return super().sheet(seat, skills) | {"overdrive_effect": self.overdrive}


class SkillRow(Row):
    owner: Name = Field(description="Whose skill it is.")
    name: Name = Field(description="What players type to use it.")
    kind: Annotated[RowKind, BeforeValidator(_kind)] = Field(
        description="primary, secondary, unique, skill, strong, active (used beside the action), "
        "or passive (always on)."
    )
    damage: Amount = Field(
        default="0",
        description='A number, dice or words, such as "30 + 2d10" or "40 + 20% of missing hp". '
        "Negative damage heals.",
    )
    properties: Properties = Field(default=(), description="Up to three.")
    vp: Count = Field(default=0, description="Its cost.")
    ap: Positive | None = Field(
        default=None, description="Its uses: no limit, or 1 for a strong move."
    )
    seconds: Count | None = Field(default=None, description="Its time: 6, or 3 for a secondary.")
    targets: Positive = Field(default=1, description="How many it can be aimed at.")
    unlock_dp: Count = Field(default=0, description="The DP at which it opens.")
    effect: Effects = Field(
        default="",
        description='What else it does, such as "poison 15 for 3; recoil 10". The sheet of '
        "examples has many more.",
    )

    @field_validator("effect")
    @classmethod
    def _fits_its_kind(cls, effect: str, row: ValidationInfo) -> str:
        return _without_target(effect) if row.data.get("kind") == "passive" else effect

    def skill(self) -> Skill:
        assert self.kind != "passive"
        usual = SECONDARY_SECONDS if self.kind == "secondary" else SECONDS
        seconds = usual if self.seconds is None else self.seconds
        return _shared_skill(
            name=self.name,
            kind=self.kind,
            damage=int(self.damage) if _WHOLE.fullmatch(self.damage) else self.damage,
            properties=self.properties,
            vp=self.vp,
            ap=self.ap or (1 if self.kind == "strong" else None),
            seconds=0 if self.kind == "active" else seconds,
            targets=self.targets,
            unlock_dp=self.unlock_dp,
            effect=self.effect,
        )


def _owners(fighters: Sequence[PlayerRow | SheetRow]) -> Names:
    aliases = {a: row.name for row in fighters if isinstance(row, PlayerRow) for a in row.aliases}
    return Names(aliases | {row.name: row.name for row in fighters})


def skills_by_owner(
    fighters: Sequence[PlayerRow | SheetRow], skills: Iterable[SkillRow]
) -> dict[str, list[SkillRow]]:
    owners = _owners(fighters)
    owned: dict[str, list[SkillRow]] = {fighter.name: [] for fighter in fighters}
    for skill in skills:
        if owner := owners.same(skill.owner):
            owned[owner].append(skill)
    return owned


def skill_faults(
    fighters: Sequence[PlayerRow | SheetRow], skills: Iterable[SkillRow]
) -> Iterator[Fault]:
    owners = _owners(fighters)
    seen = set()
    for row, skill in enumerate(skills):
        owner = owners.same(skill.owner)
        if owner is None:
            yield Fault(("skills", row, "owner"), owners.missing(skill.owner, "fighter"))
        elif (owner, fold(skill.name)) in seen:
            yield Fault(("skills", row, "name"), f"{owner} has two of this name. Rename one.")
        elif fold(skill.name) in _TAKEN:
            yield Fault(("skills", row, "name"), "this is a word of the game. Rename the skill.")
        seen.add((owner, fold(skill.name)))


def effect_faults(
    setup: Row,
    skills: Sequence[SkillRow],
    statuses: Sequence[StatusRow],
    more: Iterable[tuple[tuple[str | int, ...], str]] = (),
    **names: Iterable[str],
) -> Iterator[Fault]:
    """The statuses, counters, skills and creatures that cells name, and that nothing has."""
    cells = [
        ((table, number, column), cell)
        for table in type(setup).model_fields
        if table in _WITH_CELLS
        for number, row in enumerate(getattr(setup, table))
        for column in ("effect", "passive", "overdrive")
        if (cell := getattr(row, column, None))
    ]
    amounts = [(("skills", number, "damage"), row.damage) for number, row in enumerate(skills)]
    sealable = [
        *(row.name for row in skills),
        "last skill",
        "last",
        "skill",
        "this skill",
        "random skill",
    ]
    for number, row in enumerate(skills):
        if row.effect and row.kind != "passive" and (skill := row.skill()).hostile:
            changes = {effect.verb.name for effect in skill.changes_to_its_hit}
            if not skill.has_a_hit and not changes.isdisjoint(_NEED_A_HIT):
                yield Fault(
                    ("skills", number, "effect"),
                    "this changes the skill's own hit, and it has none. Write its damage in the "
                    'column "damage", in place of hurt or strike; or give the change a duration, '
                    "as in: +20% damage for 2",
                )
    yield from LANGUAGE.faults([*cells, *more], statuses, {"skill": sealable, **names}, amounts)
