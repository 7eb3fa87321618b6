"""The rows of the setup's tables."""

from functools import cached_property
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, AliasChoices, Field

import rulewright
from rulewright import Name, Row, Several, one_of
from rulewright.toolkit.effects import Status

from ..language import Cell, GearCell, ItemCells, as_passive, number_in
from ..vocabulary import (
    MOD_COUNTS,
    TYPE_SPELLINGS,
    Amount,
    DamageType,
    Level,
    Percent,
    Positive,
    Pounds,
    Quality,
)

MOST_ENEMIES = 100
_BANS: dict[str | None, str] = {
    "acting": "cannot act",
    "aiming": "cannot aim",
    "moving": "cannot move",
}

Word = Annotated[Name, AfterValidator(str.lower)]
Type = Annotated[DamageType, one_of(TYPE_SPELLINGS, "damage type")]
TypedQuality = Annotated[Quality, one_of(list(MOD_COUNTS), "quality")]
Line = Annotated[Literal["front", "back"], one_of(("front", "back"), "row")]
SkillKind = Literal["spell", "heal", "melee", "ranged", "support", "passive"]
_SKILL_KINDS = {kind: kind for kind in get_args(SkillKind)} | {
    "buff": "support",
    "debuff": "support",
}
Reach = Literal["one", "row", "front row", "back row", "all"]
_REACHES = {reach: reach for reach in get_args(Reach)} | {"single": "one", "whole row": "row"}


class Options(rulewright.Options):
    base_health: Positive = Field(default=100, description="Health with no Hit Points.")
    base_energy: Amount = Field(default=20, description="Energy with no points in it.")
    critical_factor: float = Field(default=1, ge=1, le=100, description="Multiplies a critical.")
    answer_chance: Percent = Field(
        default=50, description="How often an enemy answers an attacker whom it has not tagged."
    )
    were_strength: Amount = Field(default=10, description="The strength that were form adds.")
    rest: Percent = Field(
        default=50, description="The percent of health and energy that comes back after a fight."
    )
    defeats: Positive = Field(default=2, description="How many lost fights end the campaign.")
    bare_hands: Annotated[Literal["full", "half"], one_of(("full", "half"), "share")] = Field(
        default="full", description="How much of their strength bare hands do: full or half."
    )
    specialisation: Percent = Field(
        default=5, description="What each rank of training takes off a ranged weapon's miss."
    )
    thaw_friends: bool = Field(default=True, description="Fire can be used on a frozen friend.")
    scaling: bool = Field(default=True, description="Fights grow and shrink with the party.")
    resale: Percent = Field(default=50, description="The percent of its worth that the shop pays.")


def _price() -> int | None:
    return Field(default=None, description="In credits. With none, the shop does not sell it.")


class RaceRow(Row):
    name: Word = Field(description="One word.")
    aliases: Several[Word] = Field(default=(), description="Other spellings.")
    killed_by: Several[Type] = Field(
        default=(),
        description="Damage types that can kill it, besides the mods and skills that do.",
    )
    shifts: bool = Field(default=False, description="It has a were form.")
    passive: Cell = Field(default="", description="An effect that is always on, for all of it.")


class ConditionRow(Row):
    """One of the book's status effects, which tick on each action by or on their bearer."""

    name: Word = Field(description="A status effect, in one word.")
    actions: Positive = Field(default=3, description="How many actions it lasts.")
    drains: Annotated[Literal["health", "energy"], one_of(("health", "energy"), "meter")] | None = (
        Field(default=None, description="health or energy, on each action by or on the bearer.")
    )
    percent: Percent = Field(default=5, description="How much of the maximum it drains.")
    type: Type | None = Field(default=None, description="The type of its damage.")
    forbids: (
        Annotated[
            Literal["acting", "aiming", "moving"], one_of(("acting", "aiming", "moving"), "ban")
        ]
        | None
    ) = Field(default=None, description="acting, aiming (at anyone else) or moving.")
    ended_by: Type | None = Field(default=None, description="The damage type that ends it.")
    no_healing: Several[Word] = Field(default=(), description="Races that it keeps from healing.")

    def status(self) -> Status:
        return Status(self.name, _BANS.get(self.forbids, ""), self.actions)


class ModRow(Row):
    name: Name = Field(description="What the mod is called.")
    on: Annotated[Literal["weapon", "armor"], one_of(("weapon", "armor"), "kind of gear")] = Field(
        description="weapon or armor."
    )
    effect: GearCell = Field(
        description='Such as "+10 damage", "inflict burning" or "on hit: gain 2 energy". What '
        "names no moment happens on a critical."
    )
    least: Amount = Field(default=0, description="The lowest amount, for an effect that has one.")
    most: Amount = Field(default=0, description="The highest amount.")

    @cached_property
    def passive(self) -> str:
        return as_passive(self.effect, self.on)


class KindRow(Row):
    name: Name = Field(description="A kind of weapon, such as Swords.")
    noun: Name = Field(description="One of them. It is also the name of a plain one.")
    ranged: bool = Field(default=False, description="It is a ranged weapon.")
    damage: Positive = Field(description="At level 1.")
    type: Type = Field(description="Its damage type.")
    weight: Pounds = Field(default=3, description="In pounds.")
    miss: Percent = Field(default=0, description="The chance to miss of one that is spawned.")
    price: Positive | None = _price()


class GearRow(Row):
    name: Name = Field(description="What the item is called.")
    mods: Several[Name] = Field(
        default=(), description='Up to four. Some take numbers: "Enhanced 3 strength", "Wise 50".'
    )
    quality: TypedQuality | None = Field(default=None, description="By default, from its mods.")
    effect: Cell = Field(default="", description="What it does besides, written as a mod's is.")
    price: Positive | None = _price()


class WeaponRow(GearRow):
    kind: Name = Field(description="From the table of kinds, which fills the columns left out.")
    damage: Annotated[Amount, Field(ge=5)] | None = Field(default=None, description="5 or more.")
    type: Type | None = Field(default=None, description="Its damage type.")
    miss: Percent = Field(default=0, description="A ranged weapon's chance to miss.")
    weight: Pounds | None = Field(default=None, description="In pounds.")


def _defence() -> int:
    return Field(default=0, description="The percent taken off this damage type.")


class ArmorRow(GearRow):
    fire: Percent = _defence()
    cold: Percent = Field(
        default=0, validation_alias=AliasChoices("cold", "ice"), description="Also called ice."
    )
    lightning: Percent = _defence()
    earth: Percent = _defence()
    shadow: Percent = _defence()
    blunt: Percent = _defence()
    cutting: Percent = _defence()
    piercing: Percent = _defence()
    blood: Percent = _defence()
    holy: Percent = _defence()
    slots: Amount = Field(default=2, description="How many upgrade chips it takes.")
    weight: Pounds = Field(default=2, description="In pounds.")


class ItemRow(Row):
    name: Name = Field(description="A gel, support item, grenade, chip, container or keepsake.")
    effects: ItemCells = Field(
        default=(),
        description='Such as "heal 20%", "cure frozen", "deal 30 fire damage to the row", '
        '"gel ice", "chip aim 3" or "contain 40 50".',
    )
    weight: Pounds = Field(default=1, description="In pounds.")
    trained: bool = Field(default=False, description="Only the trained can use it.")
    found: Annotated[int, Field(ge=0, le=100)] = Field(
        default=1, description="How often it is in loot, beside the others; 0 for never."
    )
    price: Positive | None = _price()

    @cached_property
    def container(self) -> tuple[int, int] | None:
        """The pounds that it holds, and the percent of them that counts."""
        cell = "; ".join(self.effects)
        pounds = number_in(cell, "hold")
        return (pounds, number_in(cell, "weigh") or 0) if pounds else None


class SkillRow(Row):
    name: Name = Field(description="What the skill is called.")
    kind: Annotated[SkillKind, one_of(_SKILL_KINDS, "kind of skill")] = Field(
        default="spell",
        description="spell or heal; melee or ranged adds to an attack; support does only its "
        "effect; passive is always on.",
    )
    power: Amount | None = Field(default=None, description="Its damage or healing at rank 1.")
    per_rank: Amount = Field(default=5, description="What each further rank adds.")
    type: Type = Field(default="blunt", description="A spell's damage type.")
    energy: Amount = Field(default=0, description="What it costs.")
    inflicts: Word | None = Field(default=None, description="The status effect that a hit gives.")
    effect: Cell = Field(default="", description='What else it does: "+10 strength for 3".')
    targets: Annotated[Reach, one_of(_REACHES, "reach")] = Field(
        default="one",
        description="one; row, for all in the target's row; front row or back row, "
        "for that row only; or all on its side.",
    )
    cooldown: Amount = Field(default=0, description="How many turns its user must then wait.")
    kills: Several[Word] = Field(default=(), description="The races that it can kill.")
    boss: bool = Field(default=False, description="No character can have it.")

    def at_rank(self, rank: int) -> int:
        return 0 if self.power is None else self.power + self.per_rank * (rank - 1)

    @property
    def strikes(self) -> bool:
        """It deals damage by the book's arithmetic."""
        return self.kind in ("melee", "ranged") or (self.kind == "spell" and self.power is not None)

    @property
    def takes_spirit(self) -> bool:
        return self.kind in ("spell", "heal") and self.power is not None


class SheetRow(Row):
    """What characters and enemies both have."""

    name: Name = Field(description="What they are called.")
    race: Name = Field(default="human", description="From the table of races.")
    height: Positive = Field(default=70, description="In inches.")
    row: Line | None = Field(default=None, description="front or back; else by their weapon.")
    hit_points: Amount = Field(default=0, description="5 health a point.")
    energy: Amount = Field(default=0, description="1 energy a point.")
    aim: Amount = Field(default=0, description="1 ranged damage a point.")
    strength: Amount = Field(default=0, description="1 melee damage for 2; 5 lb carried a point.")
    spirit: Amount = Field(default=0, description="1 spell damage or healing for 2.")
    quickness: Amount = Field(default=0, description="To hit, to score criticals, and to go first.")
    dexterity: Amount = Field(default=0, description="To evade hits and criticals.")
    speed: Amount = Field(default=0, description="1 mph for 4, on top of 15.")
    jump: Amount = Field(default=0, description="1 foot for 5, on top of 2 inches.")
    weapon: Name | None = Field(default=None, description="A weapon, or a kind for a plain one.")
    armor: Name | None = Field(default=None, description="From the table of armors.")
    skills: Several[Name] = Field(default=(), description='With a rank, if not 1: "Mend 2".')
    passive: Cell = Field(default="", description='Always on: "when hit: hurt attacker 5".')


class PlayerRow(SheetRow, rulewright.PlayerRow):
    items: Several[Name] = Field(default=(), description='The rest: "Knife", "Vita capsule x2".')
    training: Several[Name] = Field(
        default=(), description='Items, and kinds of ranged weapon: "Medi kit", "Bows 2".'
    )
    resistances: Several[Name] = Field(
        default=(), description='1% for each 50 Hit Points, such as "fire 2".'
    )
    credits: Amount = Field(default=0, description="Money.")
    experience: Amount = Field(default=0, description="From Wise armor. It buys nothing.")
    attribute_points: Amount = Field(default=0, description="Not yet spent.")
    training_points: Amount = Field(default=0, description="Not yet traded.")
    skill_points: Amount = Field(default=0, description="Not yet spent.")


class EnemyRow(SheetRow):
    level: Level = Field(default=1, description="The level that these numbers are for.")
    health: Positive | None = Field(default=None, description="In place of the base health.")
    leaps: bool = Field(default=False, description="It jumps the front row to reach its tag.")
    follows: bool = Field(default=False, description="It follows a retreat; others strike at it.")
    boss: bool = Field(default=False, description="It is never spawned by chance.")
    spawns: bool = Field(default=True, description="No, for one that is only named or summoned.")
    attribute_points: Amount = Field(default=0, description="More for each who beats it.")
    skill_points: Amount = Field(default=0, description="More for each who beats it.")


class FightRow(Row):
    name: Name = Field(description="The campaign's fights, in order.")
    story: str = Field(default="", max_length=2000, description="Told as it begins.")
    enemies: Several[Name] = Field(
        default=(), description='Such as "Ash Hound x2". With none, a party is spawned.'
    )
    level: Level | None = Field(default=None, description="By default, each is as written.")
    party: Positive | None = Field(
        default=None, description="How many characters it is written for. With it, it scales."
    )
    high_ground: Amount = Field(default=0, description="Something to jump onto, in feet.")
    far: bool = Field(default=False, description="The high ground must be run to.")
    loot: Several[Name] = Field(default=(), description="Found besides the spawned loot.")
    chest: bool = Field(default=False, description="There is a locked chest.")
