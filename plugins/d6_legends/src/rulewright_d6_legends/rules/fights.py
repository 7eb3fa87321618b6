"""Opening a fight, its order of turns, and its end."""

from collections.abc import Sequence
from itertools import count
from typing import Literal

from rulewright import EVERYONE, Message, NotYet, Refused, Seat, Table, listed

from ..actions import Deed, Start
from ..sheets.rows import MOST_FOES, Craft
from ..sheets.sheet import Sheet, hit_points, initiative
from ..state import Fight, Fighter, State
from .deeds import Acting
from .health import health
from .membership import check_not_fighting
from .tactics import foe_deeds

ROUND, TURN = "round", "turn"


def check_start(state: State, start: Start) -> None:
    names = [name for side in start.sides for name in side]
    if (foes := sum(name in state.foes for name in names)) > MOST_FOES:
        raise Refused(f"A fight has {MOST_FOES} foes at most, not {foes}.", public=True)
    for name in names:
        sheet = state.foes.get(name) or state.players[Seat(name)]
        if name not in state.foes:
            check_not_fighting(state, Seat(name))
            if names.count(name) > 1:
                raise Refused(f"{name} is named twice. Name each character once.", public=True)
            if not health(state, Seat(name)):
                raise Refused(f'{name} is out. "heal {name}" first.', public=True)
        if start.aboard == "starship" and not _craft(state, sheet, "starship"):
            raise Refused(f"{name} has no starship to fight in.", public=True)


def open_fight(
    state: State,
    sides: tuple[Sequence[str], Sequence[str]],
    distance: int | None,
    aboard: Craft | None,
    table: Table,
    scene: str = "",
) -> None:
    """The highest Initiative acts first. Of equals, whoever was named first."""
    book, fighters = state.catalogue, dict[str, Fighter]()
    apart = book.options.distance if distance is None else distance
    numbers: tuple[Literal[0, 1], ...] = (0, 1)
    for side in numbers:
        for name in sides[side]:
            fighter = _fighter(state, name, side, side * apart, aboard)
            if fighter.foe:
                numbered = (f"{name} {number}" for number in count(1))
                fighter.name = next(
                    n for n in numbered if n not in fighters and not state.fight_of(n)
                )
            fighters[fighter.name] = fighter
    speeds = {name: initiative(state.sheet_of(f), book) for name, f in fighters.items()}
    order = sorted(fighters, key=lambda name: -speeds[name])
    state.fights_begun += 1
    title = scene or f"Fight {state.fights_begun}"
    in_order = {name: fighters[name] for name in order}
    fight = Fight(state.fights_begun, title, in_order, order[0], in_mission=bool(scene))
    state.fights.append(fight)
    ranks = ", ".join(f"{name} ({speeds[name]})" for name in order)
    table.tell(Message(f"{title} opens at {apart} m. Initiative: {ranks}."), to=EVERYONE)
    _open_round(fight, table)
    _open_turn(fight, table)
    follow_up(state, fight, table)


def fight_to_play(state: State, name: str) -> Fight:
    """Refuses unless it is that fighter's turn. A player who is early can wait for it."""
    if not (fight := state.fight_of(name)):
        raise Refused(f"{name} is not in a fight.", public=True)
    if not fight.fighters[name].hp:
        raise Refused(f"{name} is out.", public=True)
    if fight.up != name:
        raise NotYet(f"It is {fight.up}'s turn, not {name}'s.", public=True)
    return fight


def fight_numbered(state: State, number: int | None) -> Fight:
    """The number may be left out while there is only one fight."""
    found = [fight for fight in state.fights if number in (None, fight.number)]
    if len(found) == 1:
        return found[0]
    if not state.fights:
        raise Refused("No fight is on.", public=True)
    numbers = listed([f"{fight.number} ({fight.up} is up)" for fight in state.fights], "or")
    raise Refused(f"Say which fight: {numbers}.", public=True)


def take_turn(state: State, fight: Fight, deeds: tuple[Deed, ...], table: Table) -> None:
    Acting(state, fight, deeds).carry_out(table)
    _next_turn(state, fight, table)


def play_foes(state: State, fight: Fight, table: Table) -> None:
    """Until a character is up, or the round is over. A character who is up now is skipped."""
    if _seat_up(fight):
        take_turn(state, fight, (), table)
        return
    characters = any(not fighter.foe for fighter in fight.standing)
    last_round = fight.round + 1 if characters else fight.round
    while fight in state.fights and not _seat_up(fight) and fight.round <= last_round:
        take_turn(state, fight, foe_deeds(state, fight, table), table)


def follow_up(state: State, fight: Fight, table: Table) -> None:
    """After harm that no turn did: the fight may be won, or whoever is up may be out."""
    if not _can_act(fight):
        _next_turn(state, fight, table)


def stop(state: State, fight: Fight, table: Table) -> None:
    table.end_turn(TURN, fight.round, _seat_up(fight))
    _close(state, fight, "Nobody has won.", table)


def _can_act(fight: Fight) -> bool:
    return bool(fight.fighters[fight.up].hp) and not fight.is_decided


def _next_turn(state: State, fight: Fight, table: Table) -> None:
    """Ends the open turn. Somebody may fall as their own begins, and then it ends as well."""
    while True:
        table.end_turn(TURN, fight.round, _seat_up(fight))
        if not _pass_to_next(state, fight, table):
            return
        _open_turn(fight, table)
        if _can_act(fight):
            return


def _pass_to_next(state: State, fight: Fight, table: Table) -> bool:
    """Finds the next who is standing, or ends the fight. A stunned fighter loses that turn."""
    order = list(fight.fighters.values())
    place = list(fight.fighters).index(fight.up)
    while not fight.is_decided:
        place = (place + 1) % len(order)
        if place == 0:
            if fight.in_mission and fight.round >= state.catalogue.options.scene_rounds:
                _close(state, fight, "The squad has run out of time.", table)
                state.winner = "Foes"
                return False
            table.end_turn(ROUND, fight.round)
            fight.round += 1
            _open_round(fight, table)
        fighter = order[place]
        if fighter.hp and fighter.stunned:
            fighter.stunned = False
            table.tell(Message(f"{fighter.name} is stunned, and loses a turn."), to=EVERYONE)
        elif fighter.hp and not fight.is_decided:
            fight.up = fighter.name
            return True
    _settle(state, fight, table)
    return False


def _settle(state: State, fight: Fight, table: Table) -> None:
    """Ends a fight in which one side is out."""
    standing = fight.standing
    left = listed([fighter.name for fighter in standing]) or "nobody"
    _close(state, fight, f"Left standing: {left}.", table)
    if not fight.in_mission:
        return
    if standing and standing[0].side == 0:
        state.scenes_won += 1
        if state.scenes_won >= len(state.mission):
            state.winner = "Squad"
    else:
        state.winner = "Foes"


def _close(state: State, fight: Fight, how: str, table: Table) -> None:
    """Wounds outlast the fight."""
    table.end_turn(ROUND, fight.round)
    for fighter in fight.fighters.values():
        if not fighter.foe:
            sheet = state.players[Seat(fighter.name)]
            sheet.wounds = max(0, hit_points(sheet, state.catalogue) - fighter.hp)
    state.fights.remove(fight)
    table.tell(Message(f"{fight.title} is over. {how}"), to=EVERYONE)


def _open_round(fight: Fight, table: Table) -> None:
    for fighter in fight.fighters.values():
        fighter.lasting = [effect for effect in fighter.lasting if effect.last_round >= fight.round]
    table.tell(Message(f"{fight.title}, round {fight.round}."), to=EVERYONE)
    table.turn(ROUND, fight.round, alongside=True)


def _open_turn(fight: Fight, table: Table) -> None:
    table.turn(TURN, fight.round, _seat_up(fight), alongside=True)


def _seat_up(fight: Fight) -> Seat | None:
    return None if fight.fighters[fight.up].foe else Seat(fight.up)


def _fighter(
    state: State, name: str, side: Literal[0, 1], position: int, aboard: Craft | None
) -> Fighter:
    foe = state.foes.get(name)
    hp = hit_points(foe, state.catalogue) if foe else health(state, Seat(name))
    fighter = Fighter(name=name, foe=name if foe else None, side=side, position=position, hp=hp)
    if craft := _craft(state, state.sheet_of(fighter), aboard):
        fighter.vehicle, fighter.hull = craft, state.catalogue.vehicles[craft].hull
    return fighter


def _craft(state: State, sheet: Sheet, kind: Craft | None) -> str | None:
    vehicles = state.catalogue.vehicles
    return next((g for g in sheet.gear if g in vehicles and vehicles[g].kind == kind), None)
