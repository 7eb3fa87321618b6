"""The verbs of players and of staff."""

from typing import Annotated

from pydantic import Field

from rulewright import Action, Bare, FreeText, Pick, Seat, Target

from .sheets.codes import MOST_DICE, Difficulty
from .sheets.rows import MOST_CREDITS, MOST_FOES, Craft, Metres
from .state import Account, State

ALL = "all"
"""In place of a list of names: every character who is in play."""


def _rollable(state: State, seat: Seat) -> dict[str, str]:
    """A specialization also answers to its focus alone: `APC` for `Repair: APC`.

    A player can name their own specializations, and the staff anybody's.
    """
    sheets = [state.players[seat]] if seat in state.players else state.players.values()
    own = {name: name for sheet in sheets for name in sheet.specializations}
    foci = {name.partition(": ")[2]: name for name in own}
    foci = foci if len(foci) == len(own) else {}
    return foci | state.catalogue.spellings | own


def _rollable_by_anyone(state: State, seat: Seat) -> dict[str, str]:
    names = {name: name for sheet in state.players.values() for name in sheet.specializations}
    return state.catalogue.spellings | names


def _foes(state: State, seat: Seat) -> dict[str, str]:
    return {f"{name}{plural}": name for plural in ("s", "") for name in state.foes}


def _everyone(state: State, seat: Seat) -> dict[str, str]:
    return dict.fromkeys((ALL, "everyone", "everybody"), ALL)


def _foes_or_everyone(state: State, seat: Seat) -> dict[str, str]:
    return _foes(state, seat) | _everyone(state, seat)


_Characters = Annotated[str, Pick("character", _everyone, seats=True)]
_Fighters = Annotated[str, Pick("character or foe", _everyone, seats=True, targets=True)]
_Rollers = Annotated[str, Pick("character or foe", _foes_or_everyone, seats=True, targets=True)]
_Credits = Annotated[int, Field(ge=1, le=MOST_CREDITS)]
_Why = Annotated[FreeText, Bare()]
_Weapon = Annotated[str, Pick("weapon", lambda state, seat: [*state.catalogue.weapons, "Unarmed"])]
_Talent = Annotated[str, Pick("talent", lambda state, seat: list(state.catalogue.talents))]
_Gear = Annotated[str, Pick("piece of gear", lambda state, seat: state.catalogue.gear_spellings)]
_Combatant = Annotated[str, Pick("character or foe", _foes, seats=True)]


class _Downtime(Action):
    """What a player does with their sheet, whatever round a fight is in."""

    timeless = True


class _Staff(Action):
    by = "gm"


# Rolls. A class with no verb is a part of another action, such as what follows `vs`.


class Number(Action):
    verb = ""
    number: int


class Named(Action):
    verb = ""
    difficulty: Difficulty


class Opponent(Action):
    verb = ""
    name: Annotated[str, Pick("character or foe", _foes, seats=True, targets=True)]
    trait: Annotated[str | None, Pick("skill", _rollable_by_anyone), Bare()] = None


class Roll(Action):
    """Roll a skill, attribute or die code, vs a number, a difficulty, or a name and their skill."""

    by = "anyone"
    timeless = True
    what: Annotated[str, Pick("skill", _rollable)]
    dice: Annotated[int, Field(ge=-MOST_DICE, le=MOST_DICE)] = 0
    plus: Annotated[int, Field(ge=-1000, le=1000)] = 0
    vs: Number | Named | Opponent | None = None
    medal: bool = False
    private: bool = False
    for_: tuple[_Rollers, ...] = ()


class RollCode(Roll):
    """Roll a skill, attribute or die code, vs a number, a difficulty, or a name and their skill."""

    verb = "roll"
    what: str


# The same two rolls with no verb, as they follow the names in a `RollFor`.


class TheirRoll(Roll):
    verb = ""


class TheirRollCode(RollCode):
    verb = ""


class RollFor(_Staff):
    """Roll for characters or foes, from their sheets: `roll Ana, Bo Search vs 15 private`."""

    verb = "roll"
    names: tuple[_Rollers, ...]
    roll: TheirRoll | TheirRollCode

    @property
    def as_roll(self) -> Roll:
        kind = RollCode if isinstance(self.roll, RollCode) else Roll
        return kind.model_validate(dict(self.roll) | {"for_": (*self.names, *self.roll.for_)})


class Medal(_Downtime):
    """Spend a medal on your next roll, for +15."""


# Spending.


class Request(_Downtime):
    """Spend XP on one step of an attribute, a skill, a `Skill: Specialization` or a talent."""

    what: FreeText


class Cancel(_Downtime):
    """Take back a request that you made this week, and get its XP back: by default, the last."""

    request: bool = False
    what: Annotated[FreeText, Bare()] = ""


class Vote(_Downtime):
    """Give XP to other characters, each once a week: `vote Bo, Cy for a fine scene`."""

    names: tuple[Seat, ...]
    for_: FreeText = ""


class Unvote(_Downtime):
    """Take back a vote that you cast this week."""

    name: Seat


class Buy(_Downtime):
    """Spend credits on a weapon, armour or a vehicle, or accept another character's offer."""

    gear: _Gear
    from_: Seat | None = None


class Sell(_Downtime):
    """Sell gear for a part of its price, or offer it to a character: `sell SMG to Bo for 900`."""

    gear: _Gear
    to: Seat | None = None
    for_: _Credits | None = None
    credits: bool = False


class Pay(_Downtime):
    """Pay credits to a character, as in `pay Bo 500`, or settle a bill: `pay 40 for drinks`."""

    name: Annotated[Seat | None, Bare()] = None
    amount: _Credits
    credits: bool = False
    to: Seat | None = None
    why: _Why = ""

    @property
    def payee(self) -> Seat | None:
        return self.name or self.to

    @property
    def says_what_for(self) -> bool:
        return self.why.lower().startswith("for ")


class Give(Action):
    """Give a piece of your gear to a character. What the staff give comes from nowhere."""

    by = "anyone"
    timeless = True
    name: Annotated[Seat | None, Bare()] = None
    gear: _Gear
    to: Seat | None = None

    @property
    def receiver(self) -> Seat | None:
        return self.name or self.to


# Staff.


class Join(_Staff):
    """Approve a new character: `join Kit: Human, Dexterity 3D, Dodge +4, xp 5`."""

    sheet: FreeText


class Retire(_Staff):
    """Take a character out of play. Their sheet and ledger are kept."""

    name: Seat


class Reinstate(_Staff):
    """Bring a retired character back into play."""

    name: Seat


class Take(_Staff):
    """Take a piece of gear from a character, with no repayment."""

    name: Annotated[Seat | None, Bare()] = None
    gear: _Gear
    from_: Seat | None = None

    @property
    def owner(self) -> Seat | None:
        return self.name or self.from_


class Award(_Staff):
    """Give XP, credits, medals, Paragon or Renegade, to some or to `all`. Minus takes away."""

    names: tuple[_Characters, ...]
    amount: Annotated[int, Field(ge=-MOST_CREDITS, le=MOST_CREDITS), Bare()] = 1
    account: Account
    why: _Why = ""


class Payday(_Staff):
    """Pay everybody's wages, unless they have been paid this week."""


class Refund(_Staff):
    """Take back a character's last step in a trait, or a piece of gear, and repay its price."""

    name: Seat
    what: FreeText


class Dose(Action):
    verb = ""
    by_: bool = False
    amount: Annotated[str, Field(pattern=r"^[dD]?[0-9]", max_length=20)]
    why: _Why = ""


class Hurt(_Staff):
    """Deal damage in public, past any armour: `hurt Ana, Bo 3D the roof falls in`."""

    names: tuple[_Fighters, ...]
    dose: Dose


class Heal(_Staff):
    """Heal characters or foes: wholly, or by a number or a roll, as in `heal Ana 2D`."""

    names: tuple[_Fighters, ...]
    dose: Annotated[Dose | None, Bare()] = None


# Fights.


class Attack(Action):
    """Attack: by default, with the hardest-hitting weapon that reaches."""

    target: Target
    with_: _Weapon | None = None


class Use(Action):
    """Use a talent: by default, on yourself."""

    talent: _Talent
    target: Annotated[Target | None, Bare("on")] = None


class Move(Action):
    """Move toward somebody, or away from them."""

    target: Target
    away: bool = False


class Pass(Action):
    """Do nothing."""


Deed = Attack | Use | Move | Pass


class Turn(Action):
    """Your turn in a fight: attack, use, move or pass. Each after the first costs 1D on all."""

    verb = ""
    deeds: tuple[Deed, ...]
    medal: bool = False


class Order(_Staff):
    """Take the turn of a foe, or of a character whose player is away."""

    name: Target
    turn: Turn


class Group(Action):
    verb = ""
    count: Annotated[int, Field(ge=1, le=MOST_FOES), Bare()] = 1
    name: _Combatant


class Versus(Action):
    verb = "vs"
    names: tuple[Group, ...]


class Start(_Staff):
    """Start a fight: `fight Ana, Bo vs 2 Raiders, Raider Captain`."""

    verb = "fight"
    names: tuple[Group, ...]
    others: Versus
    distance: Metres | None = None
    aboard: Craft | None = None

    @property
    def sides(self) -> tuple[list[str], list[str]]:
        return _one_by_one(self.names), _one_by_one(self.others.names)


class Summon(_Staff):
    """Bring foes or characters into a running fight: `summon 2 Raiders beside Raider 1`."""

    names: tuple[Group, ...]
    beside: Target | None = None

    @property
    def newcomers(self) -> list[str]:
        return _one_by_one(self.names)


def _one_by_one(groups: tuple[Group, ...]) -> list[str]:
    return [group.name for group in groups for _ in range(group.count)]


class Advance(_Staff):
    """Let the foes who are up act, skip a character who is up, or open the next scene."""

    fight: Annotated[int | None, Bare()] = None


class End(_Staff):
    """Stop a fight with no winner."""

    fight: Annotated[int | None, Bare()] = None
