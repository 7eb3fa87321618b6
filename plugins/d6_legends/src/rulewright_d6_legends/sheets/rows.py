"""The rows of a setup's tables."""

import re
from functools import cached_property
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, model_validator

import rulewright
from rulewright import Name, Row, fold, one_of
from rulewright.toolkit.references import Refers

from .codes import DieCode, WildOne, as_code, pips_in
from .effects import TalentEffects, as_cell, sorted_out
from .traits import ATTRIBUTES, SHORT_FORMS

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MOST_CREDITS = 10**12
MOST_FOES = 100
CLOSE_COMBAT = ("Melee", "Brawling")
REACH = 2
"""How far close combat reaches, in metres."""
_SPELLINGS = {
    "specialisations": "specializations",
    "armor": "armour",
    **{fold(short): name.lower() for short, name in SHORT_FORMS.items()},
}


def span_of(text: str) -> tuple[int, int]:
    """`2D to 4D` as the least and the most pips."""
    ends = [pips_in(end) for end in re.split(r"to|[-–/]", text.lower())]
    if len(ends) > 2 or ends[0] > ends[-1]:
        raise ValueError(f'"{text}" is not a range. Write one like "2D to 4D".')
    return ends[0], ends[-1]


def _items(value: Any) -> Any:
    """`Dodge +5, Lift +3`, from a text, a list or a table."""
    if isinstance(value, dict):
        return [f"{name} {level}" for name, level in value.items()]
    if isinstance(value, str):
        return [item for item in re.split(r"[,;\n]", value) if item.strip()]
    return value


Code = Annotated[str, AfterValidator(lambda text: str(DieCode.read(text)))]
Rating = Annotated[str, AfterValidator(lambda text: as_code(pips_in(text)))]
Span = Annotated[str, AfterValidator(lambda text: " to ".join(map(as_code, span_of(text))))]
Items = Annotated[tuple[Name, ...], BeforeValidator(_items), Field(max_length=200)]
Amount = Annotated[int, Field(ge=0, le=MOST_CREDITS)]
Metres = Annotated[int, Field(ge=0, le=100_000)]
Attribute = Annotated[str, one_of(SHORT_FORMS | {a: a for a in ATTRIBUTES}, "attribute")]
TalentKind: TypeAlias = Literal["biotic", "combat", "tech"]
TALENT_ATTRIBUTES: dict[TalentKind, tuple[str, ...]] = {
    "biotic": ("Biotic",),
    "combat": ("Dexterity", "Strength"),
    "tech": ("Technical", "Mechanical"),
}
Craft: TypeAlias = Literal["vehicle", "starship"]
_CRAFT = one_of(("vehicle", "starship"), "kind of craft")


def _skills_and_attributes(setup: Any) -> list[str]:
    return [*ATTRIBUTES, *(row.name for row in setup.skills)]


_Skill = Annotated[Name, Refers(_skills_and_attributes, "skill")]
_Weapon = Annotated[Name, Refers(lambda setup: setup.weapons, "weapon")]


class FrozenRow(Row):
    """A row that never changes, so that many games can share it."""

    model_config = ConfigDict(frozen=True)


class Settings(FrozenRow):
    """The options that the rules go on using."""

    wild_one: Annotated[WildOne, one_of(("drop", "keep"), "choice")] = Field(
        default="keep",
        description='An opening 1 cancels the highest other die. With "drop" it is lost too.',
    )
    hit_point_pips: bool = Field(default=False, description="Strength's pips add to hit points.")
    week_starts: Annotated[str, one_of(WEEKDAYS, "day")] = Field(
        default="Monday", description="The day on which limits and wages begin again."
    )
    attribute_dice: Rating = Field(default="18D", description="A new character's attributes.")
    points: Amount = Field(
        default=21, description="A new character's points for skills, specializations and talents."
    )
    free_gear: bool = Field(
        default=False, description="The gear that `join` names is free, and not paid in credits."
    )
    xp_a_vote: int = Field(
        default=1, ge=0, le=1000, description="The XP that one player's vote gives another."
    )
    votes_a_week: int | None = Field(
        default=None, ge=0, description="The votes that a player may cast in a week, if limited."
    )
    resale: int = Field(
        default=50, ge=0, le=100, description="The percentage of its price for which gear sells."
    )
    distance: Metres = Field(default=20, description="Metres between the sides as a fight opens.")
    scene_rounds: int = Field(
        default=30, ge=1, description="The mission is lost if one scene outlasts these rounds."
    )


class Described(FrozenRow):
    name: Name = Field(description="What it is called. No two things share a name.")
    description: str = Field(default="", description="For readers: the rules ignore it.")

    @model_validator(mode="before")
    @classmethod
    def _either_spelling(cls, cells: Any) -> Any:
        """Takes `specialisations` and `dex`, and attributes in a table of their own."""
        if not isinstance(cells, dict):
            return cells
        if isinstance(inner := cells.get("attributes"), dict):
            cells = {name: cell for name, cell in cells.items() if name != "attributes"} | inner
        respelt = {_SPELLINGS.get(fold(name), name): cell for name, cell in cells.items()}
        return respelt if len(respelt) == len(cells) else cells


class SpeciesRow(Described):
    dexterity: Span = Field(default="2D to 4D", description="The least and the most.")
    strength: Span = Field(default="2D to 4D", description="The least and the most.")
    mechanical: Span = Field(default="2D to 4D", description="The least and the most.")
    knowledge: Span = Field(default="2D to 4D", description="The least and the most.")
    perception: Span = Field(default="2D to 4D", description="The least and the most.")
    technical: Span = Field(default="2D to 4D", description="The least and the most.")
    biotic: Span = Field(default="0D to 4D", description="The least and the most.")

    @cached_property
    def spans(self) -> dict[str, tuple[int, int]]:
        """The least and the most pips of each attribute."""
        return {name: span_of(getattr(self, name.lower())) for name in ATTRIBUTES}


class SkillRow(Described):
    attribute: Attribute = Field(description="The attribute that governs it.")


class TalentRow(Described):
    kind: Annotated[TalentKind, one_of(("biotic", "combat", "tech"), "kind of talent")] = Field(
        description="biotic, combat or tech."
    )
    requires: Items = Field(default=(), description='Such as "Biotic 2D, Dodge +3, Pull".')
    effects: Annotated[str, BeforeValidator(as_cell)] = Field(
        default="",
        description='What it does, such as "damage 4D piercing", "poison 3 for 2" or "resist 2".',
    )
    skill: _Skill | None = Field(
        default=None, description="What is rolled to use it. A biotic talent rolls itself."
    )
    range: Metres = Field(default=30, description="How far it reaches, in metres.")
    cooldown: Amount = Field(default=2, description="Whole rounds between two uses.")

    @property
    def rolled_with(self) -> str:
        """A skill or an attribute. A biotic talent adds its own points to Biotic."""
        attribute = TALENT_ATTRIBUTES[self.kind][0]
        return attribute if self.kind == "biotic" else self.skill or attribute

    @cached_property
    def does(self) -> TalentEffects:
        return sorted_out(self.effects)

    @cached_property
    def aim(self) -> Literal["enemy", "ally"] | None:
        """Whom it is used on, unless it is always on."""
        return self.does.aim


class GearRow(Described):
    price: Amount | None = Field(default=None, description="In credits. Without one: not for sale.")


class WeaponRow(GearRow):
    skill: _Skill = Field(default="Ranged", description="Melee and Brawling are close combat.")
    type: Name | None = Field(default=None, description="The specialization that helps with it.")
    damage: Code | None = Field(default=None, description="Its damage roll, such as 4D+1.")
    range: Metres = Field(default=30, description="In metres. Close combat reaches 2.")

    @cached_property
    def is_close(self) -> bool:
        return self.skill in CLOSE_COMBAT

    @cached_property
    def reach(self) -> int:
        return REACH if self.is_close else self.range

    @cached_property
    def average_roll(self) -> float:
        return DieCode.read(self.damage).rough_average if self.damage else 0.0


class ArmourRow(GearRow):
    resistance: Amount = Field(description="Added to Damage Resistance. The best suit is worn.")


class VehicleRow(GearRow):
    kind: Annotated[Craft, _CRAFT] = Field(default="vehicle", description="vehicle or starship.")
    hull: int = Field(ge=1, description="Its hit points.")
    resistance: Amount = Field(default=0, description="Its Damage Resistance.")
    move: Metres = Field(default=30, description="Metres in one move.")
    weapon: _Weapon | None = Field(default=None, description="The weapon mounted on it.")


class SheetRow(Described):
    species: Name | None = Field(default=None, description="By default, the first species.")
    dexterity: Rating | None = Field(
        default=None, description="Like 3D+1; else the species' least."
    )
    strength: Rating | None = Field(default=None, description="Likewise.")
    mechanical: Rating | None = Field(default=None, description="Likewise.")
    knowledge: Rating | None = Field(default=None, description="Likewise.")
    perception: Rating | None = Field(default=None, description="Likewise.")
    technical: Rating | None = Field(default=None, description="Likewise.")
    biotic: Rating | None = Field(default=None, description="Likewise.")
    skills: Items = Field(default=(), description='Such as "Dodge +5, Repair +3".')
    specializations: Items = Field(default=(), description='Such as "Repair: APC +2".')
    talents: Items = Field(default=(), description='Such as "Overload, Barrier +3".')
    gear: Items = Field(default=(), description="Weapons, armour and vehicles.")


class PlayerRow(SheetRow, rulewright.PlayerRow):
    name: Name = Field(description="The character's name.")
    veteran: bool = Field(
        default=False, description="Already in play elsewhere, so free of the creation limits."
    )
    xp: Amount = Field(default=0, description="Opening balance.")
    credits: Amount = Field(default=0, description="Opening balance.")
    medals: Amount = Field(default=0, description="Opening balance.")
    paragon: Amount = Field(default=0, description="Opening balance.")
    renegade: Amount = Field(default=0, description="Opening balance.")


class SceneRow(FrozenRow):
    name: Name = Field(description="One fight of the mission. Scenes are played in order.")
    foes: Items = Field(min_length=1, description='Such as "3 Raider, Raider Captain".')
    distance: Metres | None = Field(default=None, description="By default, the option.")
    aboard: Annotated[Craft, _CRAFT] | None = Field(
        default=None, description="vehicle or starship: whoever owns one fights in it."
    )
    description: str = Field(default="", description="Told as the scene opens.")
