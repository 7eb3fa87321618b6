"""The rows that a GM writes."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field

import rulewright
from rulewright import Dice, Name, Refused, Row, Several
from rulewright.toolkit.references import Refers
from rulewright_mas_arena import Count, FoeRow, MemberRow, Positive, UnitRow

from ..notation.abilities import AbilityText
from ..notation.consequences import Consequences
from ..notation.stats import Stat, read_stats
from ..state import Rollers

FloorName = Annotated[Name, Refers("floors", "floor")]
EventName = Annotated[Name, Refers("events", "event")]
EnemyName = Annotated[Name, Refers("enemies", "enemy")]
CompanionName = Annotated[Name, Refers("companions", "companion")]


def _joined(typed: Any) -> Any:
    return " ".join(map(str, typed)) if isinstance(typed, list | tuple) else typed


def _six_stats(text: str) -> str:
    try:
        read_stats(text)
    except Refused as refusal:
        raise ValueError(refusal.reason) from None
    return text


class Options(rulewright.Options):
    retries: int = Field(
        default=3, ge=0, le=100, description="How often the party may return to a checkpoint."
    )
    written_for: Positive = Field(
        default=4,
        description="The party that the enemies are written for. Their HP, targets and damage "
        "are scaled to the real one.",
    )


class PlayerRow(MemberRow):
    stats: Annotated[str, BeforeValidator(_joined), AfterValidator(_six_stats)] | None = Field(
        default=None,
        description='Such as "str 10 agi 9 con 8 dex 7 int 6 cha 5"; else the player chooses.',
    )
    companion: CompanionName | None = Field(
        default=None, description="Else one is dealt at random."
    )


class FloorRow(Row):
    name: Name = Field(description="The first row is the entrance.")
    hint: str = Field(default="", description="What the players can tell of it from outside.")
    text: str = Field(default="", description="What they are told as they enter.")
    events: Several[EventName] = Field(default=(), description="Its events, in order.")
    enemies: Several[EnemyName] = Field(
        default=(), description="Its fight, after the events. A name may be there more than once."
    )
    checkpoint: bool = Field(default=False, description="Whether it ends in a checkpoint.")
    exits: Several[FloorName] = Field(
        default=(), description="Where it leads: the last floor, nowhere."
    )


class EventRow(Row):
    name: Name = Field(description="What floors and bands call it.")
    text: str = Field(default="", description="What the players are told before they roll.")
    dice: Dice = Field(default="1d15", description="What is rolled.")
    stat: Several[Stat] = Field(
        default=(), description="The stat that is added. Of several, each player chooses one."
    )
    who: Annotated[Rollers, BeforeValidator(lambda typed: str(typed).strip().lower())] = Field(
        default="all", description="Who rolls: all, the best in the stat, or a random player."
    )
    against: EnemyName | None = Field(
        default=None, description="An enemy who rolls too. The result is then the player's lead."
    )
    optional: bool = Field(default=False, description="Whether a player may pass.")


class BandRow(Row):
    event: EventName = Field(description="Whose band it is.")
    at_least: int | None = Field(
        default=None, description="The least result in the band. The lowest band needs none."
    )
    text: str = Field(default="", description="What happens. {name} is whoever rolled.")
    effect: Consequences = Field(
        default="",
        description="As for a skill, where WHO is self, party or companion; and also ambush ENEMY, "
        "rout ENEMY and train DP.",
    )


class EnemyRow(FoeRow):
    script: Several[Name] = Field(
        default=(),
        description="Its skills, block, dodge, regen or nothing, taken in turn; else every skill.",
    )
    bonus: int = Field(default=7, description="What it adds to its Dice-Logic rolls.")
    dp: Count = Field(default=10, description="The DP that each player earns by beating it.")
    small_party: int = Field(
        default=0,
        ge=0,
        le=1000,
        description="The percent by which its HP is raised, against fewer players "
        "than written_for.",
    )

    def against(self, players: int, written_for: int) -> Self:
        more = self.small_party if players < written_for else 0
        return self.model_copy(update={"hp": min(10**9, self.hp * (100 + more) // 100)})


class CompanionRow(UnitRow):
    ability: AbilityText = Field(
        description="For Dice-Logic: aid N [STAT], steady N (the least that the dice count as), "
        "hinder N (off rolls against its owner) or ward PERCENT (off harm from events)."
    )
