"""The verbs."""

from typing import Annotated, Literal

from rulewright import Action, Bare, Pick, Seat, Target

from . import choices
from .vocabulary import (
    ATTRIBUTE_SPELLINGS,
    TYPE_SPELLINGS,
    Amount,
    Attribute,
    DamageType,
    Level,
    Percent,
    Positive,
    Quality,
)

Foe = Annotated[str, Pick("enemy", targets=True)]
Owned = Annotated[str, Pick("thing that they carry", choices.owned)]
Aim = Annotated[str, Pick("target", choices.beaten, seats=True, targets=True)]
Ware = Annotated[str, Pick("weapon, armor or item", choices.wares)]
Gift = Annotated[str, Pick("item or meter", choices.gifts)]


# Combat actions: one a turn.


class Attack(Action):
    """Attack with the weapon in hand, with another that you carry, or with fists."""

    target: Aim
    with_: Annotated[str | None, Pick("weapon", choices.weapons)] = None


class Use(Action):
    """Use a skill or an item, on yourself unless you say. A plain spell goes without spirit."""

    verb_optional = True
    what: Annotated[str, Pick("skill or item", choices.usable)]
    target: Annotated[Aim | None, Bare("on")] = None
    plain: bool = False


class Cast(Use):
    """The same as use."""

    verb_optional = False


class Wipe(Action):
    """Wipe the gel off your weapon."""


class Shift(Action):
    """Change into were form, or back."""


class Retreat(Action):
    """Leave the fight: on foot, or by a jump to the high ground."""

    high: bool = False


class Rejoin(Action):
    """Come back into the fight, in the back row; or come back after sitting out."""


class Pass(Action):
    """Let a turn go by."""


COMBAT = frozenset({Attack, Use, Cast, Wipe, Shift, Retreat, Rejoin, Pass})


def target_of(action: Action | None) -> str | None:
    return vars(action).get("target") if action else None


# Footwork, which is no combat action.


class Move(Action):
    """Go to your front or back row, or across to the enemy's back row if nobody bars the way."""

    row: Literal["front", "back", "across"]


class Jump(Action):
    """Jump the enemy's front row, over the one you name or the easiest."""

    over: Foe | None = None


class Stay(Action):
    """Stay by the enemy that you have just felled, within reach of the back row."""


class Equip(Action):
    """Take a weapon in hand or, between fights, put on an armor."""

    gear: Owned


# Between fights.


class Loot(Action):
    """Pick something up from the loot."""

    thing: Annotated[str, Pick("thing in the loot", lambda state, seat: state.loot.names)]


class Drop(Action):
    """Put something down with the loot, where another can pick it up."""

    thing: Owned


class Buy(Action):
    """Buy from the shop."""

    count: Annotated[Positive, Bare()] = 1
    thing: Ware


class Sell(Action):
    """Sell to the shop."""

    count: Annotated[Positive, Bare()] = 1
    thing: Annotated[str, Pick("thing that they carry", choices.belongings)]


class Points(Action):
    """One attribute, and how many points go into it."""

    verb = ""
    attribute: Annotated[Attribute, Pick("attribute", lambda state, seat: ATTRIBUTE_SPELLINGS)]
    points: Annotated[Positive, Bare()] = 1


class Raise(Points):
    """Spend attribute points, on one attribute or on several."""

    more: Annotated[tuple[Points, ...], Bare()] = ()


class Resist(Action):
    """Choose the damage type for the 1% that each 50 Hit Points buy."""

    type: Annotated[DamageType, Pick("damage type", lambda state, seat: TYPE_SPELLINGS)]
    percent: Annotated[Positive, Bare()] = 1


class Train(Action):
    """Trade 5 training points for a skill point."""


class Learn(Action):
    """Spend a skill point: on a skill's next rank, a new skill, or training with gear."""

    skill: Annotated[str, Pick("skill", choices.lessons)]


class Ready(Action):
    """Say that you are ready for the next fight."""


# The GM's.


class Fight(Action):
    """Start a fight, or add to this one: with enemies from the table, or `count` spawned ones."""

    by = "gm"
    enemies: Annotated[tuple[Annotated[str, Pick("enemy", choices.bestiary)], ...], Bare()] = ()
    level: Level | None = None
    count: Positive | None = None
    high: Amount = 0
    far: bool = False


class Follow(Action):
    """An enemy's answer to a retreat."""


class Order(Action):
    """Choose an enemy's next action, in place of its script."""

    by = "gm"
    enemy: Foe
    deed: Attack | Use | Cast | Shift | Pass | Follow


class Wake(Action):
    """Have an enemy tag somebody, by chance unless you say, and act at once."""

    by = "gm"
    enemy: Foe
    target: Annotated[Seat | None, Bare("on")] = None


class Give(Action):
    """Hand over things or credits. The GM may also give points, or a spawned weapon or armor."""

    by = "anyone"
    player: Annotated[Seat, Pick("player", choices.everyone, seats=True)]
    count: Annotated[Positive, Bare()] = 1
    thing: Gift
    level: Level | None = None
    quality: Quality | None = None


class Take(Action):
    """Take items, credits or points away."""

    by = "gm"
    player: Seat
    count: Annotated[Positive, Bare()] = 1
    thing: Gift


class Summon(Action):
    """Bring a creature into the fight: as an enemy, or to fight for a player."""

    by = "gm"
    count: Annotated[Positive, Bare()] = 1
    creature: Annotated[str, Pick("enemy", choices.bestiary)]
    for_: Seat | None = None


class Dismiss(Action):
    """Send an enemy out of the fight, or let a player sit out until they rejoin."""

    by = "gm"
    name: Target


class Rest(Action):
    """Between fights, give everyone back all their health and energy, or a percent of it."""

    by = "gm"
    percent: Annotated[Percent, Bare()] = 100


class Stock(Action):
    """Put something on sale at a price in credits, or take it off sale with a price of 0."""

    by = "gm"
    thing: Ware
    price: Amount


class Shop(Action):
    """Open or close the shop."""

    by = "gm"
    door: Literal["open", "closed"]


class End(Action):
    """Call off the fight, with no reward; or between fights, end the game as won or lost."""

    by = "gm"
    result: Annotated[Literal["won", "lost"] | None, Bare()] = None
