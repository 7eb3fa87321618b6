"""Duels, Double Duels and Connection Duels (Handbook 2.3 and 2.4)."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial
from math import ceil

from rulewright import EVERYONE, Action, Damage, Message, Seat, Table, hook

from ..actions import Challenge, Escape, Part
from ..combat.actions import Block, Dodge, Regen, Use
from ..combat.blows import Attack
from ..combat.choices import targets_of
from ..combat.events import Used
from ..combat.overdrive import earn_dp
from ..combat.skills import land, launch
from ..combat.stage import FightStage
from ..combat.threshold import defend
from ..events import DuelBegan, DuelEnded
from ..state import DUEL, DUEL_TURN, Duel, Player, State
from .standing import take_stock
from .timeline import TimedPart

LENGTH, CONNECTION_LENGTH = "1d7 + 3", 3
MOST_DUELLISTS = 4
DOUBLE_DP, CONNECTION_DP = Fraction(2, 3), Fraction(115, 100)


def duel_points(turns: int, dealt: int, taken: int, *, double: bool, connection: bool) -> int:
    """DP for one duel, rounded up at each step."""
    points = ceil(turns * ((dealt + Fraction(taken, 2)) / 11 + 1))
    points = ceil(points * DOUBLE_DP) if double else points
    return ceil(points * CONNECTION_DP) if connection else points


def challenges(state: State, spans: Sequence[TimedPart], table: Table) -> list[list[Seat]]:
    """This chapter's duels, each in its order of turns: the challengers, then the challenged."""
    escapes = {s.seat: s.posted for s in reversed(spans) if isinstance(s.part.action, Escape)}
    groups: dict[Seat, list[Seat]] = {}
    challengers = []
    calls = [
        (s.seat, a.target, s.posted) for s in spans if isinstance(a := s.part.action, Challenge)
    ]
    # An effect's challenge comes before any escape.
    calls += [(seat, target, -1) for seat, target in state.forced_duels]
    state.forced_duels = []
    for seat, target, posted in calls:
        if seat in state.out or FightStage(state).modifiers(state.players[seat], "cannot act"):
            continue
        merged = list(dict.fromkeys([*groups.get(seat, [seat]), *groups.get(target, [target])]))
        if (
            target not in state.foes(seat)
            or state.players[seat].creature
            or state.players[target].creature
        ):
            failure = f"{target} is gone"
        elif FightStage(state, table).has(state.players[target], "cannot be challenged"):
            failure = f"{target} cannot be challenged"
        elif escapes.get(target, posted + 1) <= posted:
            failure = f"{target} escapes"
        elif len(merged) > MOST_DUELLISTS:
            failure = f"a duel takes {MOST_DUELLISTS} at most"
        else:
            groups |= dict.fromkeys(merged, merged)
            challengers.append(seat)
            continue
        table.tell(Message(f"{seat}'s challenge to {target} fails: {failure}."), to=EVERYONE)
    duels = {groups[seat][0]: groups[seat] for seat in challengers}.values()
    return [list(dict.fromkeys([*(c for c in challengers if c in duel), *duel])) for duel in duels]


def begin_duel(state: State, order: list[Seat], table: Table, *, connection: bool = False) -> None:
    length = (
        CONNECTION_LENGTH
        if connection
        else table.roll(LENGTH, "a duel's length", kind="chance").total
    )
    stage = FightStage(state, table)
    for seat in order:
        length = stage.adjusted(state.players[seat], "duel length", length)
    order = sorted(order, key=lambda seat: not stage.has(state.players[seat], "goes first"))
    duel = Duel(order, max(1, length), connection, up=order[0])
    state.duels.append(duel)
    table.tell(DuelBegan(duel.title, tuple(order), duel.length), to=EVERYONE)
    table.turn(DUEL, state.chapter, alongside=True)
    for seat in order:
        stage.fire("duel starts", state.players[seat])
    table.turn(DUEL_TURN, duel.turn, duel.up, alongside=True)


def take_turn(state: State, duel: Duel, part: Part, spend: int, table: Table) -> None:
    player, action = state.players[duel.up], part.action
    when = f"Turn {duel.turn}: "
    incoming = [attack for attack in duel.hanging if attack.target == player.id]
    duel.hanging = [attack for attack in duel.hanging if attack.target != player.id]

    def use(skill: Use | None) -> None:
        if skill:
            table.attempt(
                player.id, skill, partial(_use, state, duel, player, skill, spend, table, when)
            )

    if isinstance(action, Block | Dodge):
        # An active beside a guard is there in time for the attack. Beside anything else it is not.
        use(part.active)
        is_up = table.attempt(
            player.id, action, partial(_guard, player, action, incoming, table, when)
        )
        defended = _land_all(state, incoming, [action.verb] if is_up else [], table, when)
        player.doing = []
    else:
        defended = _land_all(state, incoming, [], table, when)
        if player.id not in state.out and not state.over:
            use(part.active)
            if isinstance(action, Use):
                use(action)
            else:
                table.attempt(player.id, action, partial(_rest, state, player, action, table, when))
    take_stock(state, table, when)
    table.end_turn(DUEL_TURN, duel.turn, player.id)
    if duel.turn >= duel.length or len(_still_in(state, duel)) < 2:
        _end(state, duel, duel.turn, table)
    else:
        duel.turn += 1
        _give_turn(state, duel, table, again=defended)


def drop_absent(state: State, duel: Duel, table: Table) -> None:
    """Goes on without those who were put out between turns."""
    if len(_still_in(state, duel)) < 2:
        table.end_turn(DUEL_TURN, duel.turn, duel.up)
        _end(state, duel, duel.turn - 1, table)
    elif duel.up in state.out:
        table.end_turn(DUEL_TURN, duel.turn, duel.up)
        _give_turn(state, duel, table, again=False)


@hook
def after_damage(state: State | None, damage: Damage) -> None:
    """Keeps the score for DP."""
    if state and (duel := state.duel_of(damage.target)) and not damage.healing:
        target = Seat(damage.target)
        duel.taken[target] = duel.taken.get(target, 0) + damage.amount
        if damage.source and damage.source != target:
            source = Seat(damage.source)
            duel.dealt[source] = duel.dealt.get(source, 0) + damage.amount


def _guard(player: Player, action: Action, incoming: list[Attack], table: Table, when: str) -> None:
    player.doing = ["blocking" if isinstance(action, Block) else "dodging"]
    defend(player, table)
    if not incoming:
        table.tell(Message(f"{when}{player.id} {action.verb}s."), to=EVERYONE)


def _rest(state: State, player: Player, action: Action, table: Table, when: str) -> None:
    did = "regens" if isinstance(action, Regen) else "does nothing"
    table.tell(Message(f"{when}{player.id} {did}."), to=EVERYONE)
    if isinstance(action, Regen):
        player.rested = True
        FightStage(state, table).fire("rests", player)


def _use(
    state: State, duel: Duel, player: Player, use: Use, spend: int, table: Table, when: str
) -> None:
    targets = [state.players[seat] for seat in targets_of(state, player, use)]
    for attack in launch(player, player.skills[use.skill], targets, table, spend=spend, when=when):
        if attack.skill.hostile and attack.target in duel.order:
            duel.hanging.append(attack)
            table.tell(Used(when, player.id, use.skill, attack.target), to=EVERYONE)
        else:
            land(attack, player, state.players[attack.target], (), table, when)


def _land_all(
    state: State, attacks: Iterable[Attack], guards: list[str], table: Table, when: str
) -> bool:
    defended = [
        land(
            attack, state.players[attack.source], state.players[attack.target], guards, table, when
        )
        for attack in attacks
        if attack.target not in state.out
    ]
    take_stock(state, table, when)
    return any(defended)


def _still_in(state: State, duel: Duel) -> list[Seat]:
    return [seat for seat in duel.order if seat not in state.out]


def _give_turn(state: State, duel: Duel, table: Table, *, again: bool) -> None:
    if again and duel.up not in state.out:
        table.tell(Message(f"{duel.up} earns the next turn."), to=EVERYONE)
    else:
        after = duel.order.index(duel.up) + 1
        duel.up = next(s for s in duel.order[after:] + duel.order[:after] if s not in state.out)
    table.turn(DUEL_TURN, duel.turn, duel.up, alongside=True)


def _end(state: State, duel: Duel, turns: int, table: Table) -> None:
    if not state.over:
        _land_all(state, duel.hanging, [], table, "At the end: ")
    state.duels.remove(duel)
    table.tell(DuelEnded(tuple(duel.order), turns), to=EVERYONE)
    for seat in _still_in(state, duel):
        player = state.players[seat]
        player.pressed = True
        player.rested |= any(duel.dealt.values())
        _award(player, duel, turns, table)
        FightStage(state, table).fire("duel ends", player)
    take_stock(state, table)
    table.end_turn(DUEL, state.chapter)


def _award(player: Player, duel: Duel, turns: int, table: Table) -> None:
    dealt, taken = duel.dealt.get(player.id, 0), duel.taken.get(player.id, 0)
    points = duel_points(turns, dealt, taken, double=duel.double, connection=duel.connection)
    factor = " × 2/3" if duel.double else " × 1.15" if duel.connection else ""
    working = f"{turns} × (({dealt} dealt + {taken} taken / 2) / 11 + 1){factor}"
    earn_dp(player, points, working, table)
