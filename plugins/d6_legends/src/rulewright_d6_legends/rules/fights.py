"""Opening a fight, its order of turns, and its end."""

from collections.abc import Sequence

from rulewright import NotYet, Seat, Table, listed
from rulewright.toolkit.effects import Cure, Inflict, apply_order, check_order

from ..actions import Deed, End, Medal, Order, Start, Summon, Turn
from ..events import announce, refused
from ..sheets.rows import MOST_FOES, Craft
from ..sheets.sheet import hit_points, initiative
from ..state import FOES, SIDES, SQUAD, Fight, Fighter, State
from .arrivals import arrive, craft_of, has_room, new_fighter
from .deeds import Acting, without_banned
from .health import health
from .membership import check_not_fighting
from .rolls import check_medal
from .stage import FightStage
from .tactics import foe_deeds

ROUND, TURN = "round", "turn"


def check_start(state: State, gm: Seat, start: Start) -> None:
    names = [name for side in start.sides for name in side]
    if (foes := len([name for name in names if name in state.foes])) > MOST_FOES:
        raise refused(f"A fight has {MOST_FOES} foes at most, not {foes}.")
    _check_characters(state, names)
    for name in names:
        sheet = state.foes.get(name) or state.players[Seat(name)]
        if start.aboard == "starship" and not craft_of(state, sheet, "starship"):
            raise refused(f"{name} has no starship to fight in.")


def start_fight(state: State, gm: Seat, start: Start, table: Table) -> None:
    open_fight(state, start.sides, start.distance, start.aboard, table)


def _check_characters(state: State, names: list[str]) -> None:
    for name in names:
        if name not in state.foes:
            check_not_fighting(state, Seat(name))
            if names.count(name) > 1:
                raise refused(f"{name} is named twice. Name each character once.")
            if not health(state, Seat(name)):
                raise refused(f'{name} is out. "heal {name}" first.')


def check_summon(state: State, gm: Seat, summon: Summon) -> None:
    names = summon.newcomers
    _check_characters(state, names)
    fight, _ = _beside(state, summon)
    if not has_room(fight, len([name for name in names if name in state.foes])):
        raise refused(f"A fight has {MOST_FOES} foes at most.")


def bring_in(state: State, gm: Seat, summon: Summon, table: Table) -> None:
    fight, ally = _beside(state, summon)
    for name in summon.newcomers:
        newcomer = arrive(state, fight, name, ally.side, ally.position)
        announce(f"{newcomer.name} joins {fight.title}, beside {ally.name}.", table)
        FightStage(state, table).begin(newcomer)
    follow_up(state, table)


def _beside(state: State, summon: Summon) -> tuple[Fight, Fighter]:
    """With nobody named, foes join the foes and characters the characters."""
    if summon.beside:
        if not (fight := state.fight_of(summon.beside)):
            raise refused(f"{summon.beside} is not in a fight.")
        return fight, fight.fighters[summon.beside]
    if not state.fights:
        raise refused("No fight is on.")
    fight, are_foes = state.fights[0], summon.newcomers[0] in state.foes
    alike = [fighter for fighter in fight.standing if bool(fighter.foe) == are_foes]
    if len(state.fights) > 1 or len({fighter.side for fighter in alike}) != 1:
        raise refused("Say whose side they join. Write: summon NAMES beside NAME")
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
    for side in SIDES:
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
    announce(f"{title} opens at {apart} m. Initiative: {ranks}.", table)
    for fighter in fight.standing:
        FightStage(state, table).begin(fighter)
    _open_round(state, fight, table)
    _open_turn(fight, table)
    if not _can_act(fight) or _loses_turn(state, fight.fighters[fight.up], table):
        _next_turn(state, fight, table)


def _fight_to_play(state: State, name: str) -> Fight:
    """Refuses unless it is that fighter's turn. A player who is early can wait for it."""
    if not (fight := state.fight_of(name)):
        raise refused(f"{name} is not in a fight.")
    if not fight.fighters[name].hp:
        raise refused(f"{name} is out.")
    if fight.up != name:
        raise NotYet(f"It is {fight.up}'s turn, not {name}'s.", public=True)
    return fight


def fight_numbered(state: State, number: int | None) -> Fight:
    """The number may be left out while there is only one fight."""
    found = [fight for fight in state.fights if number in (None, fight.number)]
    if len(found) == 1:
        return found[0]
    if not state.fights:
        raise refused("No fight is on.")
    numbers = listed([f"{fight.number} ({fight.up} is up)" for fight in state.fights], "or")
    raise refused(f"Say which fight: {numbers}.")


def check_turn(state: State, seat: Seat, action: Turn | Order) -> None:
    name, turn = (action.name, action.turn) if isinstance(action, Order) else (seat, action)
    Acting(state, _fight_to_play(state, name), turn.deeds).check()
    if turn.medal:
        check_medal(state, Seat(name), Medal())


def take_turn(state: State, seat: Seat, action: Turn | Order, table: Table) -> None:
    name, turn = (action.name, action.turn) if isinstance(action, Order) else (seat, action)
    if turn.medal:
        state.players[Seat(name)].medal_ready = True
    _play(state, _fight_to_play(state, name), turn.deeds, table)


def _play(state: State, fight: Fight, deeds: tuple[Deed, ...], table: Table) -> None:
    Acting(state, fight, deeds).carry_out(table)
    _next_turn(state, fight, table)


def play_foes(state: State, fight: Fight, table: Table) -> None:
    """Until a character is up, or the round is over. A character who is up now is skipped."""
    if fight.seat_up:
        _play(state, fight, (), table)
        return
    characters = any(not fighter.foe for fighter in fight.standing)
    last_round = fight.round + 1 if characters else fight.round
    while fight in state.fights and not fight.seat_up and fight.round <= last_round:
        _play(state, fight, without_banned(state, fight, foe_deeds(state, fight, table)), table)


def check_status(state: State, gm: Seat, order: Inflict | Cure) -> None:
    check_order(FightStage(state), order)


def change_status(state: State, gm: Seat, order: Inflict | Cure, table: Table) -> None:
    apply_order(FightStage(state, table), order)
    follow_up(state, table)


def follow_up(state: State, table: Table) -> None:
    """After harm that no turn did: a fight may be won, or whoever is up may be out."""
    for fight in list(state.fights):
        if not _can_act(fight):
            _next_turn(state, fight, table)


def check_end(state: State, gm: Seat, end: End) -> None:
    fight_numbered(state, end.fight)


def end_fight(state: State, gm: Seat, end: End, table: Table) -> None:
    fight = fight_numbered(state, end.fight)
    table.end_turn(TURN, fight.round, fight.seat_up)
    _close(state, fight, "Nobody has won.", table)


def _can_act(fight: Fight) -> bool:
    return bool(fight.fighters[fight.up].hp) and not fight.is_decided


def _next_turn(state: State, fight: Fight, table: Table) -> None:
    """Ends the open turn. Somebody may fall as their own begins, and then it ends as well."""
    while True:
        table.end_turn(TURN, fight.round, fight.seat_up)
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
                state.winner = FOES
                return False
            FightStage(state, table).end_round(fight.standing)
            if fight.is_decided:
                break
            table.end_turn(ROUND, fight.round)
            fight.round += 1
            _open_round(state, fight, table)
            if fight.is_decided:
                break
        fighter = list(fight.fighters.values())[place]
        if fighter.hp and not _loses_turn(state, fighter, table):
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
            state.winner = SQUAD
    else:
        state.winner = FOES


def _close(state: State, fight: Fight, how: str, table: Table) -> None:
    """Wounds outlast the fight."""
    table.end_turn(ROUND, fight.round)
    for fighter in fight.fighters.values():
        if not fighter.foe:
            sheet = state.players[Seat(fighter.name)]
            sheet.wounds = max(0, hit_points(sheet, state.catalogue) - fighter.hp)
    state.fights.remove(fight)
    announce(f"{fight.title} is over. {how}", table)


def _loses_turn(state: State, fighter: Fighter, table: Table) -> bool:
    bans = FightStage(state).modifiers(fighter, "cannot act")
    if bans:
        # If nobody can ever act, the rounds would otherwise go by without end.
        table.trigger(f"{fighter.name}'s {bans[0].label}")
        FightStage(state, table).use(bans[0])
        why = "is stunned" if bans[0].label == "stun" else "cannot act"
        announce(f"{fighter.name} {why}, and loses a turn.", table)
    return bool(bans)


def _open_round(state: State, fight: Fight, table: Table) -> None:
    announce(f"{fight.title}, round {fight.round}.", table)
    table.turn(ROUND, fight.round, alongside=True)
    FightStage(state, table).start_round(fight.standing)


def _open_turn(fight: Fight, table: Table) -> None:
    table.turn(TURN, fight.round, fight.seat_up, alongside=True)
