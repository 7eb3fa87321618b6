"""Making a fighter of a character or a foe, as a fight opens or in the middle of one."""

from collections.abc import Collection
from itertools import count

from rulewright import Seat

from ..sheets.rows import MOST_FOES, Craft
from ..sheets.sheet import Sheet, hit_points
from ..state import Fight, Fighter, Side, State
from .health import health


def new_fighter(
    state: State, name: str, side: Side, position: int, aboard: Craft | None, taken: Collection[str]
) -> Fighter:
    """A foe gets the lowest number that no fight is using."""
    if foe := state.foes.get(name):
        numbered = (f"{name} {number}" for number in count(1))
        free = next(each for each in numbered if each not in taken and not state.fight_of(each))
        hp = hit_points(foe, state.catalogue)
        fighter = Fighter(name=free, foe=name, side=side, position=position, hp=hp)
    else:
        hp = health(state, Seat(name))
        fighter = Fighter(name=name, foe=None, side=side, position=position, hp=hp)
    if craft := craft_of(state, state.sheet_of(fighter), aboard):
        fighter.vehicle, fighter.hull = craft, state.catalogue.vehicles[craft].hull
    return fighter


def arrive(state: State, fight: Fight, name: str, side: Side, position: int) -> Fighter:
    """Whoever comes late comes on foot, and acts last in each round."""
    fighter = new_fighter(state, name, side, position, None, ())
    fight.fighters[fighter.name] = fighter
    return fighter


def has_room(fight: Fight, more_foes: int) -> bool:
    return len(fight.foes) + more_foes <= MOST_FOES


def craft_of(state: State, sheet: Sheet, kind: Craft | None) -> str | None:
    vehicles = state.catalogue.vehicles
    return next((g for g in sheet.gear if g in vehicles and vehicles[g].kind == kind), None)
