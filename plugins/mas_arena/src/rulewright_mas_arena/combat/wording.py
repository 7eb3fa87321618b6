"""A sheet and its parts, in plain words."""

from collections.abc import Iterator
from functools import lru_cache

from rulewright.toolkit.effects import Language, Status

from .language import LANGUAGE
from .sheets import Fighter, Skill
from .threshold import THRESHOLD


def is_timed(fighter: Fighter) -> bool:
    """In a game with no timeline, no skill takes any seconds."""
    return any(skill.seconds for skill in fighter.skills.values())


def points(fighter: Fighter) -> str:
    words = f"{fighter.vp}/{fighter.max_vp} VP, {fighter.dp} DP, Overdrive {fighter.overdrive}"
    if fighter.overdrive == "on":
        return f"{words}, with {fighter.overdrive_vp} VP"
    if fighter.overdrive == "spent":
        return f"{words}, threshold {fighter.threshold}/{THRESHOLD}"
    return words


def plain_meters(fighter: Fighter) -> str:
    uses = ", ".join(f"{name} {left}" for name, left in fighter.ap.items())
    words = f"{fighter.hp}/{fighter.max_hp} HP, {points(fighter)}."
    return f"{words} AP: {uses}." if uses else words


def whole_sheet(fighter: Fighter) -> str:
    """A player's first private message."""
    guard = f"Guard {fighter.guard_seconds} s, dodge" if is_timed(fighter) else "Dodge"
    lines = [
        f"{fighter.id}'s sheet: {plain_meters(fighter)}",
        f"{describe(fighter, 'properties')}. {describe(fighter, 'overdrive').removesuffix('.')}.",
        *(describe(fighter, name) for name in fighter.passives),
        f"{guard} units {fighter.dodge_units}.",
        *(describe(fighter, name) for name in fighter.skills),
    ]
    return "\n".join(lines)


def describe(fighter: Fighter, part: str) -> str:
    if part == "properties":
        return f"Properties: {', '.join(fighter.properties)}"
    if part == "overdrive":
        said = describe_passive(fighter.overdrive_passive.cell, fighter.language)
        return f"Overdrive effect: {said or 'none'}"
    if part in fighter.passives:
        return f"{part}, always on: {describe_passive(fighter.passives[part], fighter.language)}"
    return describe_skill(fighter.skills[part], fighter.language)


@lru_cache(maxsize=4096)
def describe_passive(cell: str, language: Language) -> str:
    return language.describe(cell, passive=True)


@lru_cache(maxsize=4096)
def describe_effect(skill: Skill, language: Language) -> str:
    return language.describe(skill.effect, attack=skill.hostile or bool(skill.damage))


@lru_cache(maxsize=4096)
def describe_status(status: Status, language: Language) -> str:
    return language.describe_status(status)


def describe_damage(skill: Skill) -> str:
    """Such as `damage 30 + 2d10`, or `heals 40`."""
    if not skill.damage:
        return ""
    if isinstance(skill.damage, int):
        return f"damage {skill.damage}" if skill.damage > 0 else f"heals {-skill.damage} HP"
    said = LANGUAGE.describe_amount(skill.damage)
    if said.startswith("-(") and said.endswith(")") and said.count("(") == 1:
        return f"heals {said[2:-1]} HP"
    return f"damage {said}"


@lru_cache(maxsize=4096)
def describe_skill(skill: Skill, language: Language | None = LANGUAGE) -> str:
    """With no language, its effect is given as the GM wrote it."""
    facts = [
        skill.kind,
        describe_damage(skill),
        "/".join(skill.properties),
        f"{skill.vp} VP" if skill.vp else "",
        f"{skill.ap} AP" if skill.ap else "",
        f"{skill.seconds} s" if skill.seconds else "",
        *_extras(skill),
    ]
    said = f"{skill.name}: {', '.join(filter(None, facts))}"
    if not skill.effect:
        return said
    return f"{said}. {describe_effect(skill, language)}" if language else f"{said}, {skill.effect}"


def _extras(skill: Skill) -> Iterator[str]:
    if skill.unlock_dp:
        yield f"opens at {skill.unlock_dp} DP"
    if skill.targets > 1:
        yield f"{skill.targets} targets"
