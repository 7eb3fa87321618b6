"""Dice-Logic: events, and the checks that the GM calls for (Handbook 4.1 and 4.2)."""

from contextlib import suppress

from rulewright import EVERYONE, Message, Names, NotYet, Refused, Seat, Table, listed
from rulewright_mas_arena import Fighter, affect, earn_dp

from ..actions import Check
from ..events import Called, Result
from ..notation.abilities import aid
from ..notation.consequences import Ambush, Rout, Train, consequences_in
from ..notation.stats import StatName
from ..state import Attempt, Hero, Scene, State, Trial
from .hooks import BLESSING
from .order import lowest_first


def open_event(state: State, name: str, table: Table) -> None:
    scene = state.events[name]
    rollers = lowest_first(state.party)
    if scene.who == "random":
        rollers = [table.pick(rollers)]
    elif scene.who == "best":
        rollers = [max(rollers, key=lambda seat: _best_value(state, state.players[seat], scene))]
    state.trial = Trial(name, rollers)
    table.tell(Called(name, scene.text, call_for(scene, rollers)), to=EVERYONE)


def call_for(scene: Scene, rollers: list[Seat]) -> str:
    """Such as `Ana and Bo may roll 1d15 + Agility, or pass.`"""
    verb = "may roll" if scene.optional else "roll" if len(rollers) > 1 else "rolls"
    stats = f" + {listed(scene.stats, 'or')}" if scene.stats else ""
    against = f" against {scene.against}" if scene.against else ""
    or_pass = ", or pass" if scene.optional else ""
    return f"{listed(rollers)} {verb} {scene.dice}{stats}{against}{or_pass}."


def check_roll(state: State, seat: Seat, stat: StatName | None, *, passing: bool = False) -> None:
    if state.trial is None:
        raise Refused("There is no event to roll for.", public=True)
    scene, waiting = state.events[state.trial.event], state.trial.waiting
    if seat not in waiting:
        raise Refused(f"{state.trial.event}: {call_for(scene, waiting)}", public=True)
    if (passing and not scene.optional) or (stat and stat not in scene.stats):
        raise Refused(f"{state.trial.event}: {call_for(scene, [seat])}", public=True)
    if seat != waiting[0]:
        raise NotYet(f"It is {waiting[0]}'s roll: the lowest saved value goes first.", public=True)


def roll_event(state: State, trial: Trial, stat: StatName | None, table: Table) -> None:
    scene, hero = state.events[trial.event], state.players[trial.waiting.pop(0)]
    stat = stat or max(scene.stats, key=lambda each: _value(state, hero, each), default=None)
    total = _roll(state, Attempt(hero.id, stat), scene.dice, trial.event, table)
    if scene.against:
        trial.totals[hero.id] = total
    else:
        _befall(state, trial.event, hero, total, table)


def pass_event(trial: Trial, table: Table) -> None:
    table.tell(Message(f"{trial.waiting.pop(0)} leaves it alone."), to=EVERYONE)


def close_event(state: State, trial: Trial, table: Table) -> None:
    """The enemy rolls after all the players, once against each."""
    scene, state.trial = state.events[trial.event], None
    for seat, total in trial.totals.items():
        theirs = _roll(state, Attempt(seat, enemy=scene.against), scene.dice, trial.event, table)
        _befall(state, trial.event, state.players[seat], total - theirs, table)


def check_call(state: State, call: Check) -> None:
    if state.phase == "stats":
        raise Refused("A check must wait until everybody has their stats.", public=True)
    for seat in call.players:
        if state.players[seat].blacked_out:
            raise Refused(f"{seat} is blacked out, and cannot roll.", public=True)
    if call.against and call.against not in state.bestiary:
        raise Refused(Names(list(state.bestiary)).missing(call.against, "enemy"))


def roll_call(state: State, call: Check, table: Table) -> None:
    """It is rolled at once. The GM decides what comes of it."""
    rollers = lowest_first(h for h in state.party if h.id in call.players or not call.players)
    results = {s: _roll(state, Attempt(s, call.stat), call.dice, "a check", table) for s in rollers}
    if call.against:
        for seat in rollers:
            theirs = Attempt(seat, enemy=call.against)
            results[seat] -= _roll(state, theirs, call.dice, "a check", table)
    if call.against or call.need is not None:
        for seat, result in results.items():
            verdict = "passes" if result >= (call.need or 0) else "fails"
            table.tell(Message(f"{seat} {verdict} the check."), to=EVERYONE)


def _roll(state: State, attempt: Attempt, dice: str, purpose: str, table: Table) -> int:
    """The roll hooks add the bonuses, from `state.attempt`."""
    state.attempt = attempt
    purpose += f", against {attempt.player}" if attempt.enemy else ""
    roller = attempt.enemy or attempt.player
    total = table.roll(dice, purpose, kind="check", by=roller, to=EVERYONE).total
    state.attempt = None
    hero = state.players[attempt.player]
    hero.blessed = [stat for stat in hero.blessed if stat != attempt.stat]
    return total


def _befall(state: State, event: str, hero: Hero, result: int, table: Table) -> None:
    bands = state.events[event].bands
    band = next((b for b in bands if b.at_least is None or result >= b.at_least), None)
    if band is None:
        return
    if band.text:
        table.tell(Result(hero.id, band.text), to=EVERYONE)
    for what, who in consequences_in(band.effect):
        match what:
            case str():
                for fighter in _touched(state, hero, who):
                    affect(what, event, None, fighter, state, table)
            case Train(points=points):
                earn_dp(hero, points, event, table)
            case Ambush(enemy=enemy):
                if kind := Names(list(state.bestiary)).same(enemy):
                    state.lurking.append(kind)
            case Rout(enemy=enemy):
                with suppress(ValueError):
                    state.lurking.remove(Names(state.lurking).same(enemy) or enemy)


def _touched(state: State, hero: Hero, who: str) -> list[Fighter]:
    if who == "companion":
        companion = state.companion_of(hero)
        return [companion] if companion else []
    return [each for each in state.party if who == "party" or each is hero]


def _value(state: State, hero: Hero, stat: StatName) -> int:
    """What a stat would add, with a checkpoint's blessing and a companion's aid."""
    blessing = BLESSING if stat in hero.blessed else 0
    return hero.stats[stat] + blessing + aid(state.ability_of(hero), stat)


def _best_value(state: State, hero: Hero, scene: Scene) -> int:
    return max((_value(state, hero, stat) for stat in scene.stats), default=0)
