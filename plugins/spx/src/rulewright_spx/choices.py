"""The names that a verb can take, such as the weapons that a player carries."""

from typing import Protocol

from rulewright import GM, Seat

from .gear import Pack
from .setup.catalogue import Catalogue
from .setup.recruits import METERS
from .sheets import Character
from .vocabulary import spaced

FISTS = "fists"
ALL = "all"
SPAWNED = ("weapon", "armor")


class Campaign(Protocol):
    """The parts of the state that names come from."""

    catalogue: Catalogue
    players: dict[Seat, Character]
    loot: Pack
    beaten: list[str]


def weapons(state: Campaign, seat: Seat) -> dict[str, str]:
    weapons = state.players[seat].weapons if seat != GM else []
    bare = dict.fromkeys((FISTS, "bare hands"), FISTS)
    by_kind = {state.catalogue.kinds[w.kind].noun: w.name for w in reversed(weapons)}
    return bare | by_kind | {weapon.name: weapon.name for weapon in weapons}


def usable(state: Campaign, seat: Seat) -> list[str]:
    return [
        *(state.catalogue if seat == GM else state.players[seat]).skills,
        *state.catalogue.items,
    ]


def owned(state: Campaign, seat: Seat) -> list[str]:
    player = state.players.get(seat)
    return [*(piece.name for piece in player.worn), *player.pack.names] if player else []


def belongings(state: Campaign, seat: Seat) -> dict[str, str]:
    """What they own, in the plural too."""
    names = owned(state, seat)
    return {f"{name}s": name for name in names} | {name: name for name in names}


def everyone(state: Campaign, seat: Seat) -> dict[str, str]:
    return dict.fromkeys((ALL, "everyone"), ALL) if seat == GM else {}


def wares(state: Campaign, seat: Seat) -> dict[str, str]:
    return state.catalogue.things


def beaten(state: Campaign, seat: Seat) -> dict[str, str]:
    """The enemies of the last fight, with and without their numbers."""
    unnumbered = {name.rstrip("0123456789 "): name for name in state.beaten}
    return unnumbered | {name: name for name in state.beaten}


def lessons(state: Campaign, seat: Seat) -> list[str]:
    """What a skill point can buy."""
    skills = [name for name, row in state.catalogue.skills.items() if not row.boss]
    items = [name for name, row in state.catalogue.items.items() if row.trained]
    kinds = [name for name, row in state.catalogue.kinds.items() if row.ranged]
    return skills + items + kinds


def gifts(state: Campaign, seat: Seat) -> dict[str, str]:
    if seat != GM:
        return belongings(state, seat) | dict.fromkeys(("credits", "credit", "gold"), "credits")
    held = [
        *state.loot.names,
        *(name for player in state.players for name in owned(state, player)),
    ]
    meters = {spaced(meter): meter for meter in METERS} | {"gold": "credits"}
    meters |= {spaced(meter).removesuffix("s"): meter for meter in METERS}
    return state.catalogue.things | {name: name for name in (*held, *SPAWNED)} | meters


def bestiary(state: Campaign, seat: Seat) -> dict[str, str]:
    return state.catalogue.spellings["bestiary"] if seat == GM else {}
