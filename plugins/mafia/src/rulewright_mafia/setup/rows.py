"""The options, and the rows of each table that a GM writes."""

from collections import Counter
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

import rulewright
from rulewright import MOST_PLAYERS, Name, Names, Row, Several, Unclear, fold, one_of

from ..abilities import PERSONAL
from ..state import CULT, FACTION_KILLS, MAFIA, NEUTRAL, TOWN, WEREWOLVES, Goal, Nights, Ties
from ..traits import Trait

LONGEST_MESSAGE = 4000


def _personal_ability(typed: Any) -> str:
    """The library is looked up each time, as a plugin may have added to it."""
    if str(typed) in PERSONAL:
        return str(typed)
    if fold(str(typed)) in FACTION_KILLS.values():
        raise Unclear(f'"{typed}" comes with a faction\'s side. For a kill, write "shoot".')
    return Names(list(PERSONAL)).find(str(typed), "ability")


def _as_id(name: str) -> str:
    return "_".join(name.lower().replace("-", " ").split())


Side = Annotated[str, one_of([TOWN, MAFIA, NEUTRAL, CULT, WEREWOLVES], "side")]
Traits = Several[Annotated[Trait, one_of(map(str, Trait), "trait")]]
Hours = Annotated[int, Field(ge=1, le=100_000)]
AtDeadline = Annotated[Literal["nobody", "plurality"], one_of(["nobody", "plurality"], "rule")]
_TIES = {"nobody": "nobody", "first": "first", "random": "random", "dice": "random"}
_SIDES = "town, mafia, neutral, cult or werewolves"


class Options(rulewright.Options):
    setup: Name | None = Field(
        default=None, description="newd3, matrix6 or another of the setups, in place of a deck."
    )
    variant: Name | None = Field(
        default=None, description="One variant of that setup. Left out, the dice draw it."
    )
    majority: bool = Field(default=True, description="Whether a majority ends the day at once.")
    at_deadline: AtDeadline | None = Field(
        default=None,
        description="Who is executed with no majority: nobody, or by plurality. Left out, it is "
        "plurality only if majority is false.",
    )
    ties: Annotated[Ties, one_of(_TIES, "rule for ties")] = Field(
        default="nobody",
        description="Who loses a tie: nobody, the first to that count, or one at random.",
    )
    hard_deadlines: bool = Field(
        default=False, description="Whether a vote or an action after its deadline is refused."
    )
    day_hours: Hours = Field(default=48, description="How long a day lasts.")
    extension_hours: Hours = Field(default=24, description="What an extension adds to it.")
    night_hours: Hours | None = Field(
        default=None, description="How long a night lasts. Left out, it has no deadline."
    )
    twilight_hours: Hours = Field(
        default=1, description="How long after the verdict the GM is due to advance."
    )
    night_start: bool = Field(default=False, description="Whether the game begins with night 0.")
    flips: bool = Field(default=True, description="Whether a dead player's role is shown.")
    prod_hours: Hours = Field(
        default=24, description="The hours of silence before a prod. A penalty is due 24 later."
    )
    penalties: int = Field(default=3, ge=1, description="So many penalties remove a player.")
    block_before_jail: bool | None = Field(
        default=None,
        description="Whether a roleblocker beats a jailkeeper when each targets the other. Left "
        "out, the setup says.",
    )


# A row's columns are listed from its last base to its first. The small bases below put the
# columns that matter most first in a template.


class RoleColumns(Row):
    """What may be said of a role wherever it is written. A player's row beats the others."""

    shots: int | None = Field(default=None, ge=0, description="How often each ability works.")
    nights: Annotated[Nights, one_of(["odd", "even"], "kind of night")] | None = Field(
        default=None, description="odd or even: the abilities work only then."
    )
    repeat_target: bool | None = Field(
        default=None, description="false forbids the same target on two nights running."
    )
    group: Name | None = Field(
        default=None, description="Tells one set of masons, neighbours or lovers from another."
    )
    message: str | None = Field(
        default=None, max_length=LONGEST_MESSAGE, description="A role message of your own."
    )


class _Named(Row):
    name: Annotated[Name, AfterValidator(_as_id)] = Field(description="The role's id.")
    side: Side = Field(default=TOWN, description=f"{_SIDES}.")
    abilities: Several[Annotated[str, BeforeValidator(_personal_ability)]] = Field(
        default=(), description=f"Any of: {', '.join(PERSONAL)}."
    )
    traits: Traits = Field(default=(), description=f"Any of: {', '.join(Trait)}.")
    develops: Traits = Field(default=(), description="Traits that come one a night, in order.")
    wins: Annotated[Goal, one_of(["alone", "executed", "killed", "alive"], "way to win")] = Field(
        default="alive", description="For a neutral: alone, executed, killed (at night) or alive."
    )
    aliases: Several[Name] = Field(default=(), description="Other names for the role.")


class RoleRow(RoleColumns, _Named):
    """A role. One with a shipped role's name replaces it."""


class _Dealt(Row):
    role: Name | None = Field(
        default=None, description="Such as Town 1-shot Cop. Left out, it is dealt in secret."
    )
    alignment: Side | None = Field(default=None, description=f"{_SIDES}; else the role's own.")


class PlayerRow(RoleColumns, _Dealt, rulewright.PlayerRow):
    pass


class _Cards(_Dealt):
    role: Name = Field(description="A role to deal, such as Mafia Roleblocker.")
    count: int = Field(default=1, ge=0, le=MOST_PLAYERS, description="How many of it.")


class DeckRow(RoleColumns, _Cards):
    @model_validator(mode="before")
    @classmethod
    def _just_a_role(cls, row: Any) -> Any:
        return {"role": row} if isinstance(row, str) else row


class DefaultDeck(Row):
    players: int = Field(ge=1, le=MOST_PLAYERS, description="How many play.")
    roles: Several[Name] = Field(description="The roles. The other players are townies.")

    def cards(self) -> list[DeckRow]:
        counts = Counter([*self.roles, *["townie"] * (self.players - len(self.roles))])
        return [DeckRow(role=role, count=count) for role, count in counts.items()]


class _Variant(Row):
    name: Name = Field(description="The setup's name, which each of its variants bears.")
    variant: Name = Field(description="What this variant is called.")


class VariantRow(DefaultDeck, _Variant):
    block_before_jail: bool = Field(default=False, description="As the option of that name.")
