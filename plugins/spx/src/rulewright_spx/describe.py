"""Gear and enemies written out: in words to paste, and as JSON."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from rulewright import Event, Text, counted, listed

from .gear import Gear, Mod, Thing, Weapon
from .language import in_words
from .setup.aims import used_words
from .setup.catalogue import Catalogue
from .setup.rows import ConditionRow, SkillRow
from .sheets import Enemy, Fighter
from .vocabulary import ATTRIBUTES, DAMAGE_TYPES, feet, spaced

Data = dict[str, Any]


def card(lines: list[str]) -> list[Text]:
    """A title, and a list under it."""
    return [Text(lines[0], "strong"), *(Text(line, "item") for line in lines[1:])]


def thing_data(thing: Thing, catalogue: Catalogue) -> Data:
    """Every item has `name`, `quality` and `mods`. `amounts` has the mods that come in sizes."""
    if isinstance(thing, str):
        row = catalogue.items[thing]
        does = " ".join(used_words(cell) for cell in row.effects)
        plain = {"name": thing, "item": "support", "quality": "Normal", "mods": []}
        return plain | {"weight": row.weight, "effects": list(row.effects), "does": does}
    data: Data = {
        "name": thing.name,
        "item": "weapon" if isinstance(thing, Weapon) else "armor",
        "quality": thing.quality,
        "mods": [mod.name for mod in thing.mods],
        "amounts": {mod.name: _amount(mod) for mod in thing.mods if mod.amount},
        "weight": thing.weight,
        "does": _gear_words(thing, catalogue),
    }
    if isinstance(thing, Weapon):
        columns = ("kind", "ranged", "damage", "type", "miss", "gel")
        return data | {column: getattr(thing, column) for column in columns}
    chips = [_amount(chip) for chip in thing.chips]
    return data | {"defence": dict(thing.defence), "slots": thing.slots, "chips": chips}


def describe_thing(thing: Thing, catalogue: Catalogue) -> str:
    return thing if isinstance(thing, str) else thing_words(thing_data(thing, catalogue))


def gear_card(item: Data) -> str:
    """Its numbers, and then what each of its mods does."""
    return (
        thing_does(item)
        if item["item"] == "support"
        else "\n".join([thing_does(item), *item["does"]])
    )


def thing_words(item: Data) -> str:
    quality = "" if item["item"] == "support" else f"{item['quality']}, "
    return f"{item['name']} ({quality}{item['weight']:g} lb): {thing_does(item)}"


def thing_does(item: Data) -> str:
    if item["item"] == "support":
        return str(item["does"] or "It has no use.")
    if item["item"] == "weapon":
        parts = [f"{item['damage']} {item['type']}, {'ranged' if item['ranged'] else 'melee'}"]
        if item["miss"]:
            parts.append(f"{item['miss']}% miss")
        if item["gel"]:
            parts.append(f"{item['gel']} gel")
    else:
        parts = [percents(item["defence"]), *(f"chip {chip}" for chip in item["chips"])]
    if mods := [f"{name} {item['amounts'].get(name, '')}".strip() for name in item["mods"]]:
        parts.append(", ".join(mods))
    return f"{'; '.join(parts)}."


def fighter_data(fighter: Fighter, catalogue: Catalogue) -> Data:
    """What characters and enemies both have. Attributes include what gear adds."""
    return {
        "name": fighter.name,
        "race": fighter.race,
        "row": fighter.row,
        "health": fighter.health,
        "max_health": fighter.max_health,
        "energy": fighter.energy,
        "max_energy": fighter.max_energy,
        "attributes": {attribute: fighter.stat(attribute) for attribute in ATTRIBUTES},
        **body_data(fighter),
        "weapon": fighter.weapon and thing_data(fighter.weapon, catalogue),
        "armor": fighter.armor and thing_data(fighter.armor, catalogue),
        "defence": {kind: catalogue.armor_against(fighter, kind) for kind in DAMAGE_TYPES},
        "passive": _passive_words(fighter, catalogue),
        "skills": [skill_data(name, rank, catalogue) for name, rank in fighter.skills.items()],
    }


def body_data(fighter: Fighter) -> Data:
    """What anyone can see of how a fighter moves."""
    return {"height": fighter.height, "mph": fighter.mph, "jump_inches": fighter.jump_inches}


def skill_data(name: str, rank: int, catalogue: Catalogue) -> Data:
    row = catalogue.skills[name]
    return {
        "name": name,
        "rank": rank,
        "kind": row.kind,
        "power": row.at_rank(rank),
        "type": row.type if row.kind == "spell" else None,
        "energy": row.energy,
        "inflicts": row.inflicts,
        "kills": list(row.kills),
        "effect": row.effect,
        "targets": row.targets,
        "cooldown": row.cooldown,
        "does": _skill_sentences(row, rank),
    }


def enemy_data(foe: Enemy, catalogue: Catalogue) -> Data:
    habits = {"level": foe.level, "boss": foe.boss, "leaps": foe.leaps, "follows": foe.follows}
    return fighter_data(foe, catalogue) | habits


@dataclass(slots=True)
class EnemySheet(Event):
    """For the GM."""

    kind = "stat_block"
    foe: Enemy
    """A copy, as it entered."""
    catalogue: Catalogue

    @classmethod
    def of(cls, foe: Enemy, catalogue: Catalogue) -> Self:
        return cls(replace(foe, extra=dict(foe.extra)), catalogue)

    def text(self) -> str:
        return "\n".join(enemy_words(enemy_data(self.foe, self.catalogue)))


def enemy_words(foe: Data) -> list[str]:
    habits = ["jumps the front row to reach its tag"] if foe["leaps"] else []
    habits.append("follows a retreat" if foe["follows"] else "strikes at a retreat")
    rank = f"level {foe['level']} {foe['race']}{' boss' if foe['boss'] else ''}"
    return [
        f"{foe['name']}: {rank}, {foe['row']} row",
        *fighter_words(foe),
        f"Habits: {'; '.join(habits)}.",
    ]


def fighter_words(sheet: Data) -> list[str]:
    attributes = ", ".join(f"{spaced(name)} {n}" for name, n in sheet["attributes"].items())
    lines = [
        f"Health {sheet['health']}/{sheet['max_health']}, "
        f"energy {sheet['energy']}/{sheet['max_energy']}; {body_words(sheet)}.",
        f"{attributes.capitalize()}.",
        f"Weapon: {thing_words(sheet['weapon']) if sheet['weapon'] else 'bare hands.'}",
        f"Armor: {thing_words(sheet['armor']) if sheet['armor'] else 'none.'}",
    ]
    if sheet["passive"]:
        lines.append(f"Always: {sheet['passive']}")
    if skills := "; ".join(map(_skill_words, sheet["skills"])):
        lines.append(f"Skills: {skills}.")
    return lines


def condition_words(row: ConditionRow, amount: int = 0) -> str:
    sentences = []
    if row.drains:
        lost = f"{amount} {row.drains}" if amount else f"{row.percent}% of full {row.drains}"
        sentences.append(f"Each action by or on them costs {lost}.")
    if row.forbids:
        sentences.append(in_words(row.status().effect, me="its bearer", passive=True))
    if row.no_healing:
        sentences.append(f"A {listed(row.no_healing, 'or')} cannot be healed.")
    if row.ended_by:
        sentences.append(f"It is ended by {row.ended_by} damage.")
    return " ".join(sentences)


def body_words(body: Data) -> str:
    return f"{feet(body['height'])} tall, runs {body['mph']} mph, jumps {feet(body['jump_inches'])}"


def percents(by_type: Mapping[str, int]) -> str:
    return ", ".join(f"{kind} {n}%" for kind, n in by_type.items() if n) or "no defence"


def _skill_words(skill: Data) -> str:
    """In short, where the book's columns say it all."""
    if skill["effect"] or skill["targets"] != "one" or skill["cooldown"]:
        does = skill["does"].removesuffix(".")
    else:
        forms = {"spell": "{power} {type}", "heal": "heals {power}"}
        power = forms.get(skill["kind"], "+{power} {kind}").format(**skill)
        parts = [power, skill["inflicts"], *(f"kills {race}" for race in skill["kills"])]
        does = ", ".join(filter(None, parts))
    return f"{skill['name']} {skill['rank']} ({does}, {skill['energy']} energy)"


def _amount(mod: Mod) -> str:
    return f"+{mod.amount} {spaced(mod.attribute or '')}".strip()


def _gear_words(gear: Gear, catalogue: Catalogue) -> list[str]:
    """A sentence for each mod, and for the piece's own effect."""
    amounts, sentences = {mod.name: mod for mod in gear.mods}, []
    for name, cell in catalogue.cells_of(gear):
        said = in_words(cell, passive=True)
        if mod := amounts.get(name):
            said = re.sub(r"(\w+) equal to \(?its amount\)?", rf"{mod.amount} \1", said)
            said = said.replace("its amount", str(mod.amount))
            said = f"You have {_amount(mod)}." if mod.attribute else said
        sentences.append(f"{name}: {said}")
    return sentences


def _passive_words(fighter: Fighter, catalogue: Catalogue) -> str:
    cells = (fighter.passive, catalogue.races[fighter.race].passive)
    me = fighter.name
    return " ".join(in_words(cell, me=me, passive=True) for cell in cells if cell)


def _skill_sentences(skill: SkillRow, rank: int) -> str:
    power = skill.at_rank(rank)
    whom = {
        "one": "",
        "row": " to everyone in the target's row",
        "front row": " to everyone in the front row",
        "back row": " to everyone in the back row",
        "all": " to everyone on the target's side",
    }
    sentences = []
    if skill.kind in ("melee", "ranged"):
        sentences.append(f"A {skill.kind} attack with {power} more damage{whom[skill.targets]}.")
    elif skill.takes_spirit:
        does = (
            f"Gives {power} health" if skill.kind == "heal" else f"Does {power} {skill.type} damage"
        )
        sentences.append(f"{does}{whom[skill.targets]}, plus half of your spirit.")
    elif skill.targets != "one":
        sentences.append(f"It reaches{whom[skill.targets].removeprefix(' to')}.")
    if skill.inflicts:
        sentences.append(f"A hit inflicts {skill.inflicts}.")
    if skill.effect and (skill.strikes or skill.kind == "passive"):
        is_passive = skill.kind == "passive"
        sentences.append(in_words(skill.effect, passive=is_passive, attack=skill.strikes))
    elif skill.effect:
        sentences.append(used_words(skill.effect))
    if skill.kills:
        sentences.append(f"A critical can kill a {listed(skill.kills, 'or')} for good.")
    if skill.cooldown:
        sentences.append(f"It then waits for {counted(skill.cooldown, 'turn')}.")
    return " ".join(sentences)
