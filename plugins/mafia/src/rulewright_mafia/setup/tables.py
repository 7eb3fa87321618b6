"""What a GM writes: players, a deck, and roles of their own."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

import rulewright
from rulewright import MOST_PLAYERS, Fault, Name, Names, Row, Several, Unclear, fold, one_of

from ..abilities import PERSONAL, Trait
from ..state import CULT, FACTION_KILLS, MAFIA, NEUTRAL, TOWN, WEREWOLVES, Goal, Nights


def _no_faction_kill(typed: Any) -> Any:
    if fold(str(typed)) in FACTION_KILLS.values():
        raise Unclear(f'"{typed}" comes with a faction\'s side. For a kill, write "shoot".')
    return typed


def _as_id(name: str) -> str:
    return "_".join(name.lower().replace("-", " ").split())


Side = Annotated[str, one_of([TOWN, MAFIA, NEUTRAL, CULT, WEREWOLVES], "side")]
Traits = Several[Annotated[Trait, one_of(map(str, Trait), "trait")]]
Hours = Annotated[int, Field(ge=1, le=100_000)]
_SIDES = "town, mafia, neutral, cult or werewolves"


class Options(rulewright.Options):
    penalties: int = Field(default=3, ge=1, description="So many penalties remove a player.")
    day_hours: Hours = Field(default=48, description="How long a day lasts.")
    extension_hours: Hours = Field(default=24, description="What an extension adds to it.")


class Modifiers(Row):
    shots: int | None = Field(default=None, ge=0, description="How often each ability works.")
    nights: Annotated[Nights, one_of(["odd", "even"], "kind of night")] | None = Field(
        default=None, description="odd or even: the abilities work only then."
    )
    repeat_target: bool | None = Field(
        default=None, description="false forbids the same target on two nights running."
    )


class _Named(Row):
    name: Annotated[Name, AfterValidator(_as_id)] = Field(description="The role's id.")
    side: Side = Field(default=TOWN, description=f"{_SIDES}.")
    abilities: Several[
        Annotated[str, one_of(list(PERSONAL), "ability"), BeforeValidator(_no_faction_kill)]
    ] = Field(default=(), description=f"Any of: {', '.join(PERSONAL)}.")
    traits: Traits = Field(default=(), description=f"Any of: {', '.join(Trait)}.")
    develops: Traits = Field(default=(), description="Traits that come one a night, in order.")
    wins: Annotated[Goal, one_of(["alone", "executed", "killed", "alive"], "way to win")] = Field(
        default="alive", description="For a neutral: alone, executed, killed (at night) or alive."
    )
    aliases: Several[Name] = Field(default=(), description="Other names for the role.")


class RoleRow(Modifiers, _Named):
    """A role. One with a shipped role's name replaces it."""


class _Dealt(Row):
    role: Name | None = Field(default=None, description="Left out, it is dealt in secret.")
    alignment: Side | None = Field(default=None, description=f"{_SIDES}; else the role's own.")


class PlayerRow(Modifiers, _Dealt, rulewright.PlayerRow):
    pass


class _Cards(_Dealt):
    role: Name = Field(description="A role to deal.")
    count: int = Field(default=1, ge=0, le=MOST_PLAYERS, description="How many of it.")


class DeckRow(Modifiers, _Cards):
    @model_validator(mode="before")
    @classmethod
    def _just_a_role(cls, row: Any) -> Any:
        return {"role": row} if isinstance(row, str) else row


class DefaultDeck(Row):
    players: int = Field(ge=1, le=MOST_PLAYERS, description="For so many, when there is no deck.")
    roles: Several[Name] = Field(description="The roles. The other players are townies.")


class Setup(rulewright.Setup):
    options: Options = Field(default_factory=Options)
    players: tuple[PlayerRow, ...] = Field(default=(), max_length=MOST_PLAYERS)
    deck: tuple[DeckRow, ...] = Field(default=(), max_length=MOST_PLAYERS)
    roles: tuple[RoleRow, ...] = ()
    default_decks: tuple[DefaultDeck, ...] = ()

    @classmethod
    def complete(cls, given: dict[str, Any], shipped: dict[str, Any]) -> dict[str, Any]:
        """A GM's roles come before the shipped ones, and a deck alone says how many play."""
        tables = shipped | given
        if isinstance(roles := given.get("roles"), list):
            own = set(map(_role_id, roles))
            tables["roles"] = roles + [row for row in shipped["roles"] if row["name"] not in own]
        if "players" not in given and (count := _size_of(given.get("deck"))):
            numbered = [{"name": f"Player {n + 1}"} for n in range(len(shipped["players"]), count)]
            tables["players"] = shipped["players"][:count] + numbered
        return tables

    def role_names(self) -> Names:
        aliases = {alias: role.name for role in self.roles[::-1] for alias in role.aliases}
        return Names(aliases | {role.name: role.name for role in self.roles})

    def default_deck(self) -> list[DeckRow]:
        for deck in self.default_decks:
            if deck.players == len(self.players):
                counts = Counter([*deck.roles, *["townie"] * (deck.players - len(deck.roles))])
                return [DeckRow(role=role, count=count) for role, count in counts.items()]
        return []

    def faults(self) -> Iterator[Fault]:
        yield from super().faults()
        names = self.role_names()
        named = [
            *((("players", n, "role"), row.role) for n, row in enumerate(self.players)),
            *((("deck", n, "role"), row.role) for n, row in enumerate(self.deck)),
            *(
                (("default_decks", n, "roles"), role)
                for n, deck in enumerate(self.default_decks)
                for role in deck.roles
            ),
        ]
        for place, role in named:
            if role and not names.exact(role):
                yield Fault(place, names.missing(role, "role"))
        for n, row in enumerate(self.roles):
            if row.name in (TOWN, MAFIA, CULT, WEREWOLVES):
                yield Fault(("roles", n, "name"), f'"{row.name}" is a side. Choose another name.')
        for n, deck in enumerate(self.default_decks):
            if len(deck.roles) > deck.players:
                yield Fault(("default_decks", n), "it has more roles than players.")
        yield from self._deck_faults()

    def _deck_faults(self) -> Iterator[Fault]:
        seats, cards = len(self.players), sum(row.count for row in self.deck)
        undealt = sum(row.role is None for row in self.players)
        if not seats:
            yield Fault(("players",), "nobody plays. Add some players.")
        elif undealt and self.deck and cards not in (seats, undealt):
            fewer = f", or for each of the {undealt} with no role" * (undealt < seats)
            yield Fault(
                ("deck",), f"it has {cards} cards. Give one for each of the {seats} players{fewer}."
            )
        elif undealt and not self.deck and not self.default_deck():
            sizes = [deck.players for deck in self.default_decks] or [0]
            yield Fault(
                ("players",),
                f"there is no default deck for {seats} players, only for {min(sizes)} to "
                f"{max(sizes)}. Give each player a role, or write a deck.",
            )


def _role_id(row: Any) -> str | None:
    """None for a row with a fault, which is reported when the whole setup is checked."""
    try:
        return RoleRow.model_validate(row).name
    except ValueError:
        return None


def _size_of(deck: Any) -> int:
    """Nothing, for a deck with a fault: that is reported when the whole setup is checked."""
    try:
        return min(sum(DeckRow.model_validate(row).count for row in deck), MOST_PLAYERS)
    except (TypeError, ValueError):
        return 0
