"""Gear and enemies written out: in words to paste, and as JSON."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rulewright import Event, Text

from .gear import Mod, Thing, Weapon
from .setup.catalogue import Catalogue
from .sheets import Enemy, Fighter
from .vocabulary import ATTRIBUTES, DAMAGE_TYPES, feet, spaced

Data = dict[str, Any]


def card(lines: list[str]) -> list[Text]:
    """A title, and a list under it."""
    return [Text(lines[0], "strong"), *(Text(line, "item") for line in lines[1:])]


def thing_data(thing: Thing, catalogue: Catalogue | None = None) -> Data:
    """Every item has `name`, `quality` and `mods`. `amounts` has the mods that come in sizes."""
    if isinstance(thing, str):
        assert catalogue
        row = catalogue.items[thing]
        plain = {"name": thing, "item": "support", "quality": "Normal", "mods": []}
        return plain | {"weight": row.weight, "effects": list(row.effects)}
    data: Data = {
        "name": thing.name,
        "item": "weapon" if isinstance(thing, Weapon) else "armor",
        "quality": thing.quality,
        "mods": [mod.name for mod in thing.mods],
        "amounts": {mod.name: _amount(mod) for mod in thing.mods if mod.amount},
        "weight": thing.weight,
    }
    if isinstance(thing, Weapon):
        columns = ("kind", "ranged", "damage", "type", "miss", "gel")
        return data | {column: getattr(thing, column) for column in columns}
    chips = [_amount(chip) for chip in thing.chips]
    return data | {"defence": dict(thing.defence), "slots": thing.slots, "chips": chips}


def describe_thing(thing: Thing) -> str:
    return thing if isinstance(thing, str) else thing_words(thing_data(thing))


def thing_words(item: Data) -> str:
    quality = "" if item["item"] == "support" else f"{item['quality']}, "
    return f"{item['name']} ({quality}{item['weight']:g} lb): {thing_does(item)}"


def thing_does(item: Data) -> str:
    if item["item"] == "support":
        return f"{', '.join(item['effects']) or 'no use'}."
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
        "weapon": fighter.weapon and thing_data(fighter.weapon),
        "armor": fighter.armor and thing_data(fighter.armor),
        "defence": {kind: catalogue.armor_against(fighter, kind) for kind in DAMAGE_TYPES},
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
    if skills := "; ".join(map(_skill_words, sheet["skills"])):
        lines.append(f"Skills: {skills}.")
    return lines


def body_words(body: Data) -> str:
    return f"{feet(body['height'])} tall, runs {body['mph']} mph, jumps {feet(body['jump_inches'])}"


def percents(by_type: Mapping[str, int]) -> str:
    return ", ".join(f"{kind} {n}%" for kind, n in by_type.items() if n) or "no defence"


def skill_does(skill: Data) -> str:
    forms = {"spell": "{power} {type}", "heal": "heals {power}"}
    power = forms.get(skill["kind"], "+{power} {kind}").format(**skill)
    parts = [power, skill["inflicts"], *(f"kills {race}" for race in skill["kills"])]
    return ", ".join(filter(None, parts))


def _skill_words(skill: Data) -> str:
    return f"{skill['name']} {skill['rank']} ({skill_does(skill)}, {skill['energy']} energy)"


def _amount(mod: Mod) -> str:
    return f"+{mod.amount} {spaced(mod.attribute or '')}".strip()
