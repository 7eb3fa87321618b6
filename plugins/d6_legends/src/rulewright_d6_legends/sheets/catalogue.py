"""The game's lists: species, skills, talents and gear."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from rulewright import Fixed, Names, Unclear
from rulewright.toolkit.effects import Status

from .rows import (
    MOST_FOES,
    ArmourRow,
    GearRow,
    Settings,
    SpeciesRow,
    TalentRow,
    VehicleRow,
    WeaponRow,
)
from .traits import ATTRIBUTES, SHORT_FORMS, Trait, level_in, rated

_SPECIALIZATION_MARK = re.compile(r"\(\s*spec[a-z]*\s*\)", re.I)
_ATTRIBUTE_MARK = re.compile(rf"^\s*(?:{'|'.join([*ATTRIBUTES, *SHORT_FORMS])})\s*/", re.I)


@dataclass(frozen=True)
class Catalogue(Fixed):
    options: Settings
    species: dict[str, SpeciesRow]
    skills: dict[str, str]
    """Each with its attribute."""
    talents: dict[str, TalentRow]
    weapons: dict[str, WeaponRow]
    armour: dict[str, ArmourRow]
    vehicles: dict[str, VehicleRow]
    statuses: dict[str, Status] = field(default_factory=dict)

    @cached_property
    def gear(self) -> dict[str, GearRow]:
        return {**self.weapons, **self.armour, **self.vehicles}

    @cached_property
    def gear_spellings(self) -> dict[str, str]:
        """With `Armor` for `Armour`, and the other way round."""
        others = {name.replace("rmor", "rmour"): name for name in self.gear}
        others |= {name.replace("rmour", "rmor"): name for name in self.gear}
        return others | {name: name for name in self.gear}

    @cached_property
    def spellings(self) -> dict[str, str]:
        """The attributes, skills and talents, for finding one by name."""
        return SHORT_FORMS | {name: name for name in (*ATTRIBUTES, *self.skills, *self.talents)}

    @cached_property
    def attribute_of(self) -> dict[str, str]:
        """For each attribute, skill and talent, the attribute whose dice it rolls."""
        found = {name: name for name in ATTRIBUTES} | self.skills
        return found | {name: found[talent.rolled_with] for name, talent in self.talents.items()}

    @cached_property
    def names(self) -> Names:
        return Names(self.spellings)

    def trait(self, text: str, specializations: Iterable[str] = ()) -> Trait:
        """What `Dodge`, `Dex/Ranged`, `Ranged: SMG` or `Ranged (SMG)` names.

        A specialization that is among `specializations` is spelt as it is there.
        """
        text = without_marks(text)
        head, *rest = [text] if self.names.exact(text) else re.split(r"[:/(]", text, maxsplit=1)
        name = self.names.find(head.strip(), "skill, attribute or talent")
        if focus := " ".join(re.sub(r"[():]", " ", "".join(rest)).split()):
            if name not in self.skills:
                raise Unclear(f"{name} is not a skill, so it has no specializations.")
            name = f"{name}: {focus}"
            return Trait(
                "specialization", next(iter(Names(list(specializations)).exact(name)), name)
            )
        if name in ATTRIBUTES:
            return Trait("attribute", name)
        return Trait("skill" if name in self.skills else "talent", name)

    def prerequisites(self, talent: str) -> list[tuple[Trait, int]]:
        """Each with the least level that will do."""
        items = map(rated, self.talents[talent].requires)
        traits = ((self.trait(name), rating or "1") for name, rating in items)
        return [(trait, level_in(trait.kind, rating)) for trait, rating in traits]

    def worth(self, gear: Iterable[str]) -> int:
        """The prices added up. What is not for sale counts for nothing."""
        return sum(self.gear[name].price or 0 for name in gear)

    def has_levels(self, trait: Trait) -> bool:
        """Combat and tech talents are bought once. All else can be raised (Talents)."""
        return trait.kind != "talent" or self.talents[trait.name].kind == "biotic"

    def written(self, trait: Trait, level: int) -> str:
        return trait.at(level) if self.has_levels(trait) else trait.name


def without_marks(text: str) -> str:
    """`Dex/Ranged: SMG(Specialization)` as `Ranged: SMG`."""
    return _ATTRIBUTE_MARK.sub("", _SPECIALIZATION_MARK.sub("", text)).strip()


def foes_in(items: Iterable[str], known: Iterable[str]) -> list[str]:
    """`3 Raider` is three of them."""
    names, foes = Names(list(known)), []
    for item in items:
        counted = None if names.exact(item) else re.fullmatch(r"([1-9]\d{0,5})\s*[x×]?\s(.+)", item)
        count, name = (int(counted[1]), counted[2]) if counted else (1, item)
        foes += [names.find(name if names.exact(name) else name.removesuffix("s"), "foe")] * count
        if len(foes) > MOST_FOES:
            raise Unclear(f"A fight has {MOST_FOES} foes at most, not {len(foes)}.")
    return foes


def names_a_foe(name: str, known: Iterable[str]) -> bool:
    """Whether it is `Raider`, or what a fight may call one of them, such as `Raider 2`."""
    kind, _, number = name.strip().rpartition(" ")
    foes = Names(list(known))
    return bool(foes.same(name) or (number.isdecimal() and foes.same(kind)))
