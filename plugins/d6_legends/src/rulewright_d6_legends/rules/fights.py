"""Opening a fight, its order of turns, and its end."""

from collections.abc import Sequence
from typing import Literal

from rulewright import EVERYONE, Message, NotYet, Refused, Seat, Table, listed

from ..actions import Deed, Start, Summon
from ..sheets.rows import MOST_FOES, Craft
from ..sheets.sheet import hit_points, initiative
from ..state import Fight, Fighter, State
from .arrivals import arrive, craft_of, has_room, new_fighter
from .deeds import Acting, without_banned
from .health import health
from .membership import check_not_fighting
from .stage import FightStage
from .tactics import foe_deeds

ROUND, TURN = "round", "turn"


def check_start(state: State, start: Start) -> None:
    names = [name for side in start.sides for name in side]
    if (foes := len([name for name in names if name in state.foes])) > MOST_FOES:
        raise Refused(f"A fight has {MOST_FOES} foes at most, not {foes}.", public=True)
    _check_characters(state, names)
    for name in names:
        sheet = state.foes.get(name) or state.players[Seat(name)]
        if start.aboard == "starship" and not craft_of(state, sheet, "starship"):
            raise Refused(f"{name} has no starship to fight in.", public=True)


def _check_characters(state: State, names: list[str]) -> None:
    for name in names:
        if name not in state.foes:
            check_not_fighting(state, Seat(name))
            if names.count(name) > 1:
                raise Refused(f"{name} is named twice. Name each character once.", public=True)
            if not health(state, Seat(name)):
                raise Refused(f'{name} is out. "heal {name}" first.', public=True)


def check_summon(state: State, summon: Summon) -> None:
    names = summon.newcomers
    _check_characters(state, names)
    fight, _ = _beside(state, summon)
    if not has_room(fight, len([name for name in names if name in state.foes])):
        raise Refused(f"A fight has {MOST_FOES} foes at most.", public=True)


def bring_in(state: State, summon: Summon, table: Table) -> None:
    fight, ally = _beside(state, summon)
    for name in summon.newcomers:
        newcomer = arrive(state, fight, name, ally.side, ally.position)
        table.tell(
            Message(f"{newcomer.name} joins {fight.title}, beside {ally.name}."), to=EVERYONE
        )
        FightStage(state, table).begin(newcomer)
    follow_up(state, fight, table)


def _beside(state: State, summon: Summon) -> tuple[Fight, Fighter]:
    """With nobody named, foes join the foes and characters the characters."""
    if summon.beside:
        if not (fight := state.fight_of(summon.beside)):
            raise Refused(f"{summon.beside} is not in a fight.", public=True)
        return fight, fight.fighters[summon.beside]
    if not state.fights:
        raise Refused("No fight is on.", public=True)
    fight, are_foes = state.fights[0], summon.newcomers[0] in state.foes
    alike = [fighter for fighter in fight.standing if bool(fighter.foe) == are_foes]
    if len(state.fights) > 1 or len({fighter.side for fighter in alike}) != 1:
        raise Refused("Say whose side they join. Write: summon NAMES beside NAME", public=True)
    return fight, alike[0]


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
            fighter = new_fighter(state, name, side, side * apart, aboard, fighters)
            fighters[fighter.name] = fighter
    speeds = {name: initiative(state.sheet_of(f), book) for name, f in fighters.items()}
    order = sorted(fighters, key=lambda name: -speeds[name])
    state.fights_begun += 1
    title = scene or f"Fight {state.fights_begun}"
    in_order = {name: fighters[name] for name in order}
    fight = Fight(state.fights_begun, title, in_order, order[0], in_mission=bool(scene))
    state.fights.append(fight)
    state.heeded = None
    ranks = ", ".join(f"{name} ({speeds[name]})" for name in order)
    table.tell(Message(f"{title} opens at {apart} m. Initiative: {ranks}."), to=EVERYONE)
    for fighter in fight.standing:
        FightStage(state, table).begin(fighter)
    _open_round(state, fight, table)
    _open_turn(fight, table)
    if not _can_act(fight) or _loses_turn(state, fight.fighters[fight.up], table):
        _next_turn(state, fight, table)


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
        take_turn(state, fight, without_banned(state, fight, foe_deeds(state, fight, table)), table)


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
    """Finds the next who is standing, or ends the fight. One who cannot act loses that turn."""
    place = list(fight.fighters).index(fight.up)
    while not fight.is_decided:
        place = (place + 1) % len(fight.fighters)
        if place == 0:
            if fight.in_mission and fight.round >= state.catalogue.options.scene_rounds:
                _close(state, fight, "The squad has run out of time.", table)
                state.winner = "Foes"
                return False
            FightStage(state, table).end_round(fight.standing)
            if fight.is_decided:
                break
            table.end_turn(ROUND, fight.round)
            fight.round += 1
            _open_round(state, fight, table)
        fighter = list(fight.fighters.values())[place]
        if fighter.hp and not fight.is_decided and not _loses_turn(state, fighter, table):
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


def _loses_turn(state: State, fighter: Fighter, table: Table) -> bool:
    bans = FightStage(state).modifiers(fighter, "cannot act")
    if bans:
        # If nobody can ever act, the rounds would otherwise go by without end.
        table.trigger(f"{fighter.name}'s {bans[0].label}")
        FightStage(state, table).use(bans[0])
        why = "is stunned" if bans[0].label == "stun" else "cannot act"
        table.tell(Message(f"{fighter.name} {why}, and loses a turn."), to=EVERYONE)
    return bool(bans)


def _open_round(state: State, fight: Fight, table: Table) -> None:
    table.tell(Message(f"{fight.title}, round {fight.round}."), to=EVERYONE)
    table.turn(ROUND, fight.round, alongside=True)
    FightStage(state, table).start_round(fight.standing)


def _open_turn(fight: Fight, table: Table) -> None:
    table.turn(TURN, fight.round, _seat_up(fight), alongside=True)


def _seat_up(fight: Fight) -> Seat | None:
    return None if fight.fighters[fight.up].foe else Seat(fight.up)
