"""A fair choice of what each seat can do."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rulewright import Action, Refused, Seat

from .actions import (
    Attack,
    Buy,
    Cancel,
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
from .rules.arms import attack_dice, gap_after_move, ready_talents, weapons_of
from .rules.deeds import BANS, without_banned
from .rules.stage import FightStage
from .sheets.rows import REACH
from .sheets.sheet import code_for
from .sheets.traits import ATTRIBUTES
from .state import Fight, State

_PASS = Turn(deeds=(Pass(),))


def turns(state: State, fight: Fight) -> list[Turn]:
    """For whoever is up: each single action, two attacks alike, and a move before an attack."""
    book, fighter = state.catalogue, fight.fighters[fight.up]
    sheet, talents = state.sheet_of(fighter), ready_talents(state, fighter, fight.round)
    weapons = [(weapon, attack_dice(sheet, book, weapon)) for weapon in weapons_of(state, fighter)]
    found = []
    for other in fight.standing:
        gap = abs(other.position - fighter.position)
        aim = "ally" if other.side == fighter.side else "enemy"
        for talent in talents:
            if talent.aim == aim and gap <= talent.range:
                found.append(_use(talent.name, other.name))
        if aim == "ally":
            continue
        closer = gap_after_move(state, fighter, other)
        for weapon, dice in weapons:
            # A second action costs 1D, and every roll must keep a die.
            if gap <= weapon.reach and dice:
                attacks = _attacks(other.name, weapon.name)
                found += [attacks.once, attacks.twice] if dice > 1 else [attacks.once]
            elif closer <= weapon.reach and dice > 1:
                found.append(_attacks(other.name, weapon.name).after_move)
        found.append(_move(other.name, gap <= REACH))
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


class _Attacks(NamedTuple):
    once: Turn
    twice: Turn
    after_move: Turn


# These are listed at every turn of a fight. Without the caches, play is under half as fast.


@lru_cache(maxsize=4096)
def _attacks(target: str, weapon: str) -> _Attacks:
    attack, approach = Attack(target=target, with_=weapon), Move(target=target)
    return _Attacks(
        Turn(deeds=(attack,)), Turn(deeds=(attack, attack)), Turn(deeds=(approach, attack))
    )


@lru_cache(maxsize=4096)
def _use(talent: str, target: str) -> Turn:
    return Turn(deeds=(Use(talent=talent, target=target),))


@lru_cache(maxsize=4096)
def _move(target: str, away: bool) -> Turn:
    return Turn(deeds=(Move(target=target, away=away),))
