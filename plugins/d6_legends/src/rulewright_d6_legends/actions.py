"""The verbs of players and of staff."""

from typing import Annotated

from pydantic import Field

from rulewright import Action, Bare, FreeText, Pick, Seat, Target

from .sheets.codes import MOST_DICE, Difficulty
from .sheets.rows import MOST_CREDITS, MOST_FOES, Craft, Metres
from .state import Account, State


def _rollable(state: State, seat: Seat) -> dict[str, str]:
    """One's own specialization also answers to its focus alone: `APC` for `Repair: APC`."""
    own = state.players[seat].specializations if seat in state.players else {}
    foci = {name.partition(": ")[2]: name for name in own}
    foci = foci if len(foci) == len(own) else {}
    return foci | state.catalogue.spellings | {name: name for name in own}


def _rollable_by_anyone(state: State, seat: Seat) -> dict[str, str]:
    names = {name: name for sheet in state.players.values() for name in sheet.specializations}
    return state.catalogue.spellings | names


def _foes(state: State, seat: Seat) -> dict[str, str]:
    return {f"{name}{plural}": name for plural in ("s", "") for name in state.foes}


_Weapon = Annotated[str, Pick("weapon", lambda state, seat: [*state.catalogue.weapons, "Unarmed"])]
_Talent = Annotated[str, Pick("talent", lambda state, seat: list(state.catalogue.talents))]
_Gear = Annotated[str, Pick("piece of gear", lambda state, seat: state.catalogue.gear_spellings)]
_Combatant = Annotated[str, Pick("character or foe", _foes, seats=True)]

# Rolls.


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


class RollCode(Roll):
    """Roll a skill, attribute or die code, vs a number, a difficulty, or a name and their skill."""

    verb = "roll"
    what: str


class Medal(Action):
    """Spend a medal on your next roll, for +15."""

    timeless = True


# Spending.


class Request(Action):
    """Spend XP on one step of an attribute, a skill, a `Skill: Specialization` or a talent."""

    timeless = True
    what: FreeText


class Buy(Action):
    """Spend credits on a weapon, armour or a vehicle."""

    timeless = True
    gear: _Gear


# Staff.


class Join(Action):
    """Approve a new character: `join Kit: Human, Dexterity 3D, Dodge +4, Heavy Pistol`."""

    by = "gm"
    sheet: FreeText


class Retire(Action):
    """Take a character out of play. Their sheet and ledger are kept."""

    by = "gm"
    name: Seat


class Award(Action):
    """Give XP, credits, medals, Paragon or Renegade. A negative amount takes them away."""

    by = "gm"
    names: tuple[Seat, ...]
    amount: Annotated[int, Field(ge=-MOST_CREDITS, le=MOST_CREDITS), Bare()] = 1
    account: Account
    why: Annotated[FreeText, Bare()] = ""


class Payday(Action):
    """Pay everybody's wages, unless they have been paid this week."""

    by = "gm"


class Refund(Action):
    """Take back a character's last step in a trait, or a piece of gear, and repay its price."""

    by = "gm"
    name: Seat
    what: FreeText


class Heal(Action):
    """Heal characters who are not in a fight: wholly, or by so many hit points."""

    by = "gm"
    names: tuple[Seat, ...]
    by_: Annotated[int, Field(ge=1)] | None = None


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


class Order(Action):
    """Take the turn of a foe, or of a character whose player is away."""

    by = "gm"
    name: Target
    turn: Turn


class Group(Action):
    verb = ""
    count: Annotated[int, Field(ge=1, le=MOST_FOES), Bare()] = 1
    name: _Combatant


class Versus(Action):
    verb = "vs"
    names: tuple[Group, ...]


class Start(Action):
    """Start a fight: `fight Ana, Bo vs 2 Raiders, Raider Captain`."""

    verb = "fight"
    by = "gm"
    names: tuple[Group, ...]
    others: Versus
    distance: Metres | None = None
    aboard: Craft | None = None

    @property
    def sides(self) -> tuple[list[str], list[str]]:
        first, second = (
            [group.name for group in side for _ in range(group.count)]
            for side in (self.names, self.others.names)
        )
        return first, second


class Advance(Action):
    """Let the foes who are up act, skip a character who is up, or open the next scene."""

    by = "gm"
    fight: Annotated[int | None, Bare()] = None


class End(Action):
    """Stop a fight with no winner."""

    by = "gm"
    fight: Annotated[int | None, Bare()] = None
