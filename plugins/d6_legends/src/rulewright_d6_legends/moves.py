"""A fair choice of what each seat can do."""

from collections.abc import Iterator
from functools import lru_cache

from rulewright import Action, Refused, Seat

from .actions import (
    Attack,
    Buy,
    Cancel,
    Deed,
    Medal,
    Move,
    Pass,
    Request,
    Roll,
    Sell,
    Turn,
    Use,
    Vote,
)
from .rules.advancement import check_request
from .rules.arms import REACH, attack_code, moved, range_of, ready_talents, weapons_of
from .rules.deeds import BANS, without_banned
from .rules.stage import FightStage
from .sheets.sheet import code_for
from .sheets.traits import ATTRIBUTES
from .state import Fight, State

_PASS = Turn(deeds=(Pass(),))


def turns(state: State, fight: Fight) -> list[Turn]:
    """For whoever is up: each single action, two attacks alike, and a move before an attack."""
    book, fighter = state.catalogue, fight.fighters[fight.up]
    sheet, here = state.sheet_of(fighter), fighter.position
    weapons = tuple(
        (weapon.name, range_of(weapon), attack_code(sheet, book, weapon).count)
        for weapon in weapons_of(state, fighter)
    )
    talents, found = ready_talents(state, fighter, fight.round), []
    for other in fight.standing:
        gap = abs(other.position - here)
        aim = "ally" if other.side == fighter.side else "enemy"
        for talent in talents:
            if talent.aim == aim and gap <= talent.range:
                found.append(_use(talent.name, other.name))
        if aim == "enemy":
            closer = abs(other.position - moved(state, fighter, here, other))
            found += _against(other.name, gap, closer, weapons)
    if FightStage(state).heeds(*BANS):
        found = [turn for turn in found if without_banned(state, fight, turn.deeds) == turn.deeds]
    return [*found, _PASS]


def downtime(state: State, seat: Seat) -> Iterator[Action]:
    """Rolls, purchases and votes. What depends on the date is for a hook to judge."""
    sheet, book = state.players[seat], state.catalogue
    for name in (*ATTRIBUTES, *sheet.skills, *sheet.specializations):
        if code_for(sheet, book, name).count:
            yield Roll(what=name)
    if sheet.medals and not sheet.medal_ready:
        yield Medal()
    for name in (*ATTRIBUTES, *book.skills, *sheet.specializations, *book.talents):
        request = Request(what=name)
        try:
            check_request(state, seat, request)
        except Refused:
            continue
        yield request
    for name, gear in book.gear.items():
        if gear.price is not None and gear.price <= sheet.credits and name not in sheet.gear:
            yield Buy(gear=name)
        elif gear.price is not None and name in sheet.gear:
            yield Sell(gear=name)
    for name, other in state.active.items():
        if name != seat:
            yield Vote(names=(name,))
        for offered, offer in other.offers.items():
            affordable = offer.price <= sheet.credits and not state.fight_of(name)
            if offer.buyer == seat and affordable and offered not in sheet.gear:
                yield Buy(gear=offered, from_=name)
    if sheet.recent:
        yield Cancel()


def _turn(*deeds: Deed) -> Turn:
    return Turn(deeds=deeds)


# These are listed at every turn of a fight, so each is built once.


@lru_cache(maxsize=4096)
def _use(talent: str, target: str) -> Turn:
    return _turn(Use(talent=talent, target=target))


@lru_cache(maxsize=16384)
def _against(
    target: str, gap: int, gap_after_move: int, weapons: tuple[tuple[str, int, int], ...]
) -> tuple[Turn, ...]:
    """Each weapon is its name, its range and its dice, of which every roll must keep one."""
    found = []
    for weapon, reach, dice in weapons:
        attack = Attack(target=target, with_=weapon)
        if gap <= reach:
            found += [_turn(attack), _turn(attack, attack)][:dice]
        elif gap_after_move <= reach and dice > 1:
            found.append(_turn(Move(target=target), attack))
    return *found, _turn(Move(target=target, away=gap <= REACH))
