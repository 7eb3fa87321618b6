"""A character sheet, and its meters."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field, fields
from functools import cached_property, lru_cache
from typing import Annotated, Any, ClassVar, Literal, Self, TypeAlias

from pydantic import Field

from rulewright import Fixed, Seat
from rulewright.toolkit.effects import (
    Cell,
    Condition,
    Effect,
    Held,
    Language,
    Load,
    Passive,
    Who,
    is_for_the_attack,
)
from rulewright.toolkit.references import SameAsKey

from .language import LANGUAGE, Amount, Effects, usual
from .properties import Properties
from .short_forms import in_full

MOST = 10**9
Kind: TypeAlias = Literal["primary", "secondary", "unique", "skill", "strong", "active"]
Count: TypeAlias = Annotated[int, Field(ge=0, le=MOST)]
Positive: TypeAlias = Annotated[int, Field(ge=1, le=MOST)]

PARTS = ("properties", "overdrive")
"""What can be revealed besides a skill or a passive."""
OVERDRIVE, PASSIVE = "Overdrive", "Passive"
SUMMONED = "just summoned"
_REACHING = ("range", "pull", "join", "swap places")


@dataclass(frozen=True)
class Skill(Fixed):
    name: str
    kind: Kind
    damage: int | Amount
    properties: Properties
    vp: Count
    ap: Positive | None
    """Its uses when full; None is no limit."""
    seconds: Count
    targets: Positive
    unlock_dp: Count
    effect: Effects

    @cached_property
    def cell(self) -> Cell:
        return LANGUAGE.read(self.effect)

    def says(self, verb: str) -> bool:
        return self.cell.says(verb)

    @cached_property
    def tags(self) -> tuple[str, ...]:
        return (*self.properties, self.kind)

    @cached_property
    def usual_damage(self) -> float:
        return usual(
            self.damage if isinstance(self.damage, int) else LANGUAGE.amount(self.damage).notation
        )

    @property
    def heals(self) -> bool:
        return self.usual_damage < 0

    @cached_property
    def changes_to_its_hit(self) -> list[Effect]:
        """Such as `double damage`, where the skill is an attack."""
        rules = self.cell.rules
        return [e for rule in rules for e in rule.effects if is_for_the_attack(rule, e)]

    @cached_property
    def has_a_hit(self) -> bool:
        """With no damage of its own, `+10 damage per charge` still makes it an attack."""
        adds = any(
            (effect.verb.name, effect.how, effect.sign) == ("dealt", "plus", 1)
            for effect in self.changes_to_its_hit
        )
        return bool(self.damage) or (adds and self.kind != "active")

    @cached_property
    def only_strikes(self) -> bool:
        """All its harm is by `strike`, each of which meets the guard by itself."""
        harms = {e.verb.name for e in self.cell.effects if e.hostile and e.who.group == "target"}
        return harms == {"strike"} and not self.has_a_hit

    @cached_property
    def spread(self) -> Who | None:
        """The group that it hits, in place of targets."""
        spreads = (e.who for e in self.cell.effects if e.verb.name == "spread")
        return next((who for who in spreads if who.group not in ("self", "target")), None)

    @cached_property
    def aimed(self) -> bool:
        """Whether its user names targets."""
        has_targets = self.has_a_hit or any(rule.on_target for rule in self.cell.rules)
        return has_targets and not self.spread

    @cached_property
    def hostile(self) -> bool:
        """Whether it is an attack, which can be blocked or dodged."""
        if self.has_a_hit:
            return not self.heals
        rules = [rule for rule in self.cell.rules if rule.on_target]
        return any(e.hostile and e.who.group == "target" for rule in rules for e in rule.effects)

    @cached_property
    def reaches_far(self) -> bool:
        return any(map(self.says, _REACHING))

    @cached_property
    def requirements(self) -> list[Condition]:
        """What must hold of its user."""
        return [each for each in self._terms() if not each.asks_of_target]

    @cached_property
    def requirements_of_target(self) -> list[Condition]:
        return [each for each in self._terms() if each.asks_of_target]

    def _terms(self) -> list[Condition]:
        rules = [rule for rule in self.cell.rules if rule.effects[0].verb.name == "require"]
        return [condition for rule in rules for condition in rule.conditions]

    @cached_property
    def tested(self) -> set[str]:
        """The tags that its conditions ask about."""
        return {tag for rule in self.cell.rules for each in rule.tests for tag in each.tags}

    @cached_property
    def has_terms(self) -> bool:
        """Whether its cell says when it may be used."""
        return bool(self.requirements) or self.says("locked")


@dataclass(slots=True, kw_only=True)
class Fighter:
    language: ClassVar[Language] = LANGUAGE
    """The one in which their sheet is described."""

    id: Annotated[Seat, SameAsKey()]
    hp: Count
    max_hp: Positive
    vp: Count
    max_vp: Count
    dp: Count = 0
    properties: Properties
    guard_seconds: Count
    dodge_units: Count
    skills: dict[str, Skill]
    ap: dict[str, Count]
    """The uses left, of each skill that has a limit."""
    overdrive: Literal["ready", "on", "spent"] = "ready"
    overdrive_vp: Count = 0
    overdrive_effect: Effects = ""
    threshold: Count = 0
    passives: dict[str, Effects] = field(default_factory=dict)
    load: Load = field(default_factory=Load)
    doing: list[str] = field(default_factory=list)
    """For conditions: whether they are `blocking`, `dodging`, `attacking` or `resting` now."""
    revealed: list[str] = field(default_factory=list)
    rested: bool = False
    """This round's VP will be the larger amount."""
    pressed: bool = False
    """The next AP will come a round early."""
    rounds_since_ap: Count = 0

    def __deepcopy__(self, memo: Any) -> Self:
        """Whatever its lists and dicts hold is frozen, so it is enough to copy them."""
        cells = {each.name: getattr(self, each.name) for each in fields(self)}
        held = {name: cell.copy() for name, cell in cells.items() if type(cell) in (list, dict)}
        held["load"] = deepcopy(self.load)
        return type(self)(**cells | held)

    @property
    def overdrive_passive(self) -> Passive:
        return Passive(OVERDRIVE, _while_it_lasts(self.overdrive_effect), secret=True)

    def gain_ap(self, amount: int, *, strong_move: bool) -> None:
        for name, skill in self.skills.items():
            if skill.ap and skill.kind != "strong":
                self.ap[name] = min(skill.ap, self.ap.get(name, skill.ap) + amount)
            elif skill.ap and strong_move:
                self.ap[name] = skill.ap

    def gain_vp(self, amount: int) -> None:
        self.vp = max(0, min(self.max_vp, self.vp + amount))

    def problems(self) -> Iterator[str]:
        """What cannot stand on this sheet after an edit, besides what its marks say."""
        who = self.id
        if any(name != skill.name for name, skill in self.skills.items()):
            yield "a skill's name is fixed."
        if self.hp > self.max_hp:
            yield f"{who} would have {self.hp} HP of {self.max_hp}. Edit both hp and max_hp."
        if self.vp > self.max_vp:
            yield f"{who} would have {self.vp} VP of {self.max_vp}. Edit both vp and max_vp."
        if self.overdrive_vp and self.overdrive != "on":
            yield f"{who} has Overdrive VP only while Overdrive is on."
        for name, skill in self.skills.items():
            if skill.ap and (left := self.ap.get(name, 0)) > skill.ap:
                yield f"{name} would have {left} AP of {skill.ap}. Edit both ap and the skill's ap."
        for held in self.load.held:
            if held.kind != "status" and not _is_in_its_cell(held):
                yield f"{held.name} cannot be changed in that way. End it with: gm cure"
        for name in (*self.ap, *self.revealed):
            if name not in (*self.skills, *self.passives, *PARTS):
                yield f'{who} has no skill "{name}".'


def _is_in_its_cell(held: Held) -> bool:
    rules = LANGUAGE.read(held.cell).rules
    return 0 <= held.rule < len(rules) and 0 <= held.part < len(rules[held.rule].effects)


@lru_cache(maxsize=1024)
def _while_it_lasts(cell: str) -> str:
    """In an Overdrive, `boost self 20 for 2` holds as long as the Overdrive, whatever it says."""
    return ";".join(in_full(sentence, timed=False) for sentence in cell.split(";"))
