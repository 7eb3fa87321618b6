"""What a fighter's owner knows, what all know, and making parts public (Handbook 7.3)."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

from rulewright import EVERYONE, GM, Block, Card, Cards, Meter, Refused, Table, Text, Viewer
from rulewright.toolkit.effects import Held, Load

from .battlefield import Battlefield
from .events import Revealed
from .means import Means, skill_of
from .sheets import OVERDRIVE, PARTS, Fighter, Skill
from .stage import QUIET_STATS, FightStage, is_private
from .threshold import THRESHOLD
from .wording import (
    describe,
    describe_damage,
    describe_effect,
    describe_passive,
    describe_status,
    plain_meters,
)

_BOON_VERBS = dict(zip(QUIET_STATS, ("boost", "shield", "evade"), strict=True))


@dataclass(frozen=True, slots=True)
class Boon:
    """A change to damage dealt (`boost`) or taken (`shield`) in percent, or to dodge units."""

    verb: str
    amount: int
    source: str
    rounds: int | None
    """How many more rounds' ends it takes to wear off; None if it is not counted in rounds."""


@dataclass(kw_only=True)
class Sheet:
    """All that a fighter's owner knows, besides the HP."""

    vp: int
    max_vp: int
    dp: int
    properties: tuple[str, ...]
    guard_seconds: int
    dodge_units: int
    overdrive: str
    overdrive_vp: int
    overdrive_effect: str
    threshold: int
    passives: dict[str, str]
    boons: list[Boon]
    skills: list[Skill]
    ap: dict[str, int]
    counters: dict[str, int]
    lasting: list[str]
    """Each lasting effect that they know of, in a sentence."""
    descriptions: dict[str, str]
    """What each skill and passive does besides damage, and the Overdrive, in plain words."""
    glossary: dict[str, str]
    """What each status that the sheet gives does."""
    barred: dict[str, str]
    """Why a skill cannot be used now."""

    def blocks(self, title: str) -> Iterator[Block]:
        timed = any(skill.seconds for skill in self.skills)
        guard = f"Guard {self.guard_seconds} s, dodge" if timed else "Dodge"
        facts = f"{self.vp}/{self.max_vp} VP, {self.dp} DP. {guard} units {self.dodge_units}."
        yield Cards([*map(self._card, self.skills), *self._passive_cards()], title)
        yield Text(f"{'/'.join(self.properties)}. {facts}".removeprefix(". "))
        yield from (Text(sentence, "item") for sentence in self.lasting)
        yield from (Text(f"{name}: {words}", "quiet") for name, words in self.glossary.items())

    def _card(self, skill: Skill) -> Card:
        facts = [describe_damage(skill), "/".join(skill.properties)]
        facts += [f"{skill.seconds} s"] if skill.seconds else []
        facts += [f"{skill.targets} targets"] if skill.targets > 1 else []
        first = ", ".join(filter(None, facts))
        lines = [first and f"{first[0].upper()}{first[1:]}.", self.descriptions.get(skill.name)]
        return Card(
            skill.name,
            " ".join(filter(None, lines)),
            kind=skill.kind,
            cost=f"{skill.vp} VP" if skill.vp else "",
            meters=[Meter("AP", self.ap.get(skill.name, skill.ap), skill.ap)] if skill.ap else [],
            state="spent" if skill.name in self.barred else "playable",
            note=self.barred.get(skill.name, ""),
        )

    def _passive_cards(self) -> Iterator[Card]:
        yield from (Card(name, self.descriptions[name], "passive") for name in self.passives)
        notes = {
            "ready": "ready",
            "on": f"on, with {self.overdrive_vp} VP",
            "spent": f"spent, threshold {self.threshold}/{THRESHOLD}",
        }
        said = self.descriptions[OVERDRIVE] or "It has no effect of its own."
        yield Card(
            OVERDRIVE,
            said,
            state="spent" if self.overdrive == "spent" else "plain",
            note=notes[self.overdrive],
        )


_COPIED = (
    "vp",
    "max_vp",
    "dp",
    "properties",
    "guard_seconds",
    "dodge_units",
    "overdrive",
    "overdrive_vp",
    "overdrive_effect",
    "threshold",
    "passives",
    "ap",
)


def sheet_fields(field: Battlefield, fighter: Fighter, viewer: Viewer = None) -> dict[str, Any]:
    """The fields of a `Sheet`, as its owner sees it, or the GM."""
    means, skills = Means(field, fighter), list(fighter.skills.values())
    language = fighter.language
    descriptions = {
        skill.name: describe_effect(skill, language) for skill in skills if skill.effect
    }
    descriptions |= {
        name: describe_passive(cell, language) for name, cell in fighter.passives.items()
    }
    descriptions[OVERDRIVE] = describe_passive(fighter.overdrive_passive.cell, language)
    vp = fighter.vp + fighter.overdrive_vp
    reasons = {skill.name: means.obstacle(skill, vp) for skill in skills}
    return {name: getattr(fighter, name) for name in _COPIED} | {
        "skills": skills,
        "boons": _boons(means.stage, fighter),
        "counters": fighter.load.counters,
        "lasting": _lasting(means.stage, fighter, viewer or fighter.id),
        "descriptions": descriptions,
        "glossary": _glossary(means.stage, fighter),
        "barred": {name: _short(why, name) for name, why in reasons.items() if why},
    }


def _glossary(stage: FightStage, fighter: Fighter) -> dict[str, str]:
    cells = [
        *(s.effect for s in fighter.skills.values()),
        *fighter.passives.values(),
        fighter.overdrive_effect,
    ]
    effects = (effect for cell in cells if cell for effect in stage.language.read(cell).effects)
    given = (stage.status(e.name) for e in effects if e.verb.name in ("inflict", "gain"))
    return {status.name: describe_status(status, stage.language) for status in given if status}


def _short(why: str, skill: str) -> str:
    return why.partition(f"{skill}: ")[2].partition(". ")[0].removesuffix(".")


def _boons(stage: FightStage, fighter: Fighter) -> list[Boon]:
    if not fighter.load.held and fighter.overdrive != "on":
        return []
    boons = []
    for modifier in stage.modifiers(fighter, *QUIET_STATS):
        held, verb = modifier.cast.held, _BOON_VERBS[modifier.effect.verb.name]
        is_known = not held.hidden if held else modifier.label == OVERDRIVE
        if (
            is_known
            and modifier.holder is fighter
            and (verb == "evade") != (modifier.effect.how == "percent")
        ):
            amount = -modifier.amount if verb == "shield" else modifier.amount
            boons.append(Boon(verb, amount, modifier.label, held.left if held else None))
    return boons


def is_known_to(held: Held, bearer: Fighter, viewer: Viewer) -> bool:
    if held.hidden:
        return held.is_known_to(viewer)
    return viewer in (GM, bearer.id) or not is_private(held)


def known_load(fighter: Fighter, viewer: Viewer) -> Load:
    """For `guess`: the effects on another fighter that a viewer knows of."""
    load = deepcopy(fighter.load)
    load.held = [held for held in load.held if is_known_to(held, fighter, viewer)]
    # The rest is the history of hits and skills, which everybody has seen.
    return replace(load, counters={}, used={})


def _lasting(stage: FightStage, fighter: Fighter, viewer: Viewer) -> list[str]:
    known = [held for held in fighter.load.held if is_known_to(held, fighter, viewer)]
    sentences = [f"{stage.tag_of(held)}: {stage.explain_for(fighter, held)}" for held in known]
    counters = fighter.load.counters.items()
    return [*sentences, *(f"{name.replace('_', ' ')}: {count}." for name, count in counters)]


def statuses_of(field: Battlefield, fighter: Fighter, viewer: Viewer) -> list[str]:
    """For the board: such as `poison 15 (2 chapters)`."""
    stage = FightStage(field)
    shown = [held for held in fighter.load.held if not stage.is_private(held)]
    return list(
        dict.fromkeys(_tag(stage, held) for held in shown if is_known_to(held, fighter, viewer))
    )


def _tag(stage: FightStage, held: Held) -> str:
    name, _, left = (
        stage.tag_of(held).rpartition(", ") if held.left else (stage.tag_of(held), "", "")
    )
    if held.kind == "status" and "amount" in stage.cell_of(held):
        name += f" {held.amount}"
    return f"{name} ({left})" if left else name


def meters(field: Battlefield, fighter: Fighter) -> str:
    return " ".join([plain_meters(fighter), *_lasting(FightStage(field), fighter, fighter.id)])


def check_reveal(fighter: Fighter, part: str) -> None:
    if part not in PARTS and part not in fighter.passives:
        skill_of(fighter, part)
    if part in fighter.revealed:
        raise Refused(f"{fighter.id} has already made {part} public.", public=True)


def reveal(fighter: Fighter, part: str, table: Table) -> None:
    fighter.revealed.append(part)
    table.tell(Revealed(fighter.id, describe(fighter, part)), to=EVERYONE)
