"""The Free Phase: everybody's actions, each at its timestamp (Handbook 2.6)."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from rulewright import EVERYONE, Heading, Message, Seat, Table, listed

from ..actions import Challenge, Part
from ..combat.actions import Block, Dodge, Nothing, Regen, Use
from ..combat.blows import Attack
from ..combat.choices import reaches_far, targets_of
from ..combat.events import Missed
from ..combat.overdrive import activate
from ..combat.skills import land, launch
from ..combat.stage import FightStage
from ..combat.threshold import act_first, defend
from ..events import Timestamps
from ..state import Player, State
from .creatures import creature_actions
from .standing import is_excused, penalise, take_stock
from .timeline import TimedPart, timeline

_GUARDING = {"block": "blocking", "dodge": "dodging"}


class _Due(NamedTuple):
    """A skill that is about to land. Its aim is fixed before anybody falls."""

    span: TimedPart
    use: Use
    aim: Sequence[Seat]


def free_phase(
    state: State, unposted: Mapping[Seat, Sequence[Part]], table: Table
) -> list[TimedPart]:
    """Plays out the players' plans, and the `unposted` actions of fighters who have no seat."""
    table.tell(Heading(f"Chapter {state.chapter}"), to=EVERYONE)
    for player in state.seated:
        if player.id not in state.plans and not is_excused(state, player):
            penalise(state, player, +1, "did not post", table)
    take_stock(state, table)
    if state.over:
        return []
    plans = {seat: plan for seat, plan in state.plans.items() if seat not in state.out}
    for seat in list(plans)[:1]:
        act_first(state.players[seat], table)
    for player in state.seated:
        if player.id in plans and plans[player.id].overdrive:
            activate(player, table)
    parts = {seat: plan.parts for seat, plan in plans.items()}
    state.resolving = True
    stage = FightStage(state, table)
    spans = timeline({**parts, **unposted, **creature_actions(state, table)}, stage)
    spans = [span for span in spans if _begin(state, span, table)]
    _announce(state, spans, table)
    _play_out(state, spans, stage)
    return spans


def _begin(state: State, span: TimedPart, table: Table) -> bool:
    """An action that is no skill is taken as the chapter begins, unless a hook forbids it."""
    player, action = state.players[span.seat], span.part.action
    if isinstance(action, Use):
        player.doing += ["attacking"] if player.skills[action.skill].hostile else []
        return True

    if player.load.held and not FightStage(state).allows(player, action):
        table.tell(Message(f"{player.id} cannot {action.verb}."), to=EVERYONE)
        return False

    def take() -> None:
        if isinstance(action, Block | Dodge):
            defend(player, table)
        elif isinstance(action, Regen):
            player.rested = True
            player.doing.append("resting")
            FightStage(state, table).fire("rests", player)

    return table.attempt(span.seat, action, take)


def _play_out(state: State, spans: Sequence[TimedPart], stage: FightStage) -> None:
    table, due, now = stage.table, _due(state, spans), 0
    guards = [span for span in spans if isinstance(span.part.action, Block | Dodge)]
    casts = [span for span in spans if _minds_damage(state, span)]
    while due and not state.over:
        instant = min(due)
        if (wait := stage.next_delay()) is not None and now + wait < instant:
            instant = now + wait
        when = f"{instant} s: "
        up = [guard for guard in guards if guard.start < instant <= guard.end]
        _show_guards(state, guards, up)
        casting = [state.players[span.seat] for span in casts if span.start < instant < span.end]
        unhurt = [(player, player.load.history.get("taken_now", 0)) for player in casting]
        stage.pass_seconds(instant - now)
        now = instant
        attacks: list[Attack] = []
        landing = due.pop(instant, [])
        for each in landing:
            if later := _put_off(stage, state.players[each.span.seat]):
                due[instant + later].append(each)
                table.tell(
                    Missed(when, each.span.seat, each.use.skill, f"is put off by {later} s"),
                    to=EVERYONE,
                )
            else:
                _launch(state, each, attacks, table, when)
        for attack in sorted(attacks, key=lambda attack: attack.base < 0):
            verbs = [guard.part.action.verb for guard in up if guard.seat == attack.target]
            source, target = state.players[attack.source], state.players[attack.target]
            land(attack, source, target, verbs, table, when)
        for each in landing:
            if each.use is each.span.part.action:
                state.players[each.span.seat].doing.append("acted")
        for player, taken in unhurt:
            if player.load.history.get("taken_now", 0) > taken:
                player.doing.append("disturbed")
        take_stock(state, table, when)
    _show_guards(state, guards, [])


def _minds_damage(state: State, span: TimedPart) -> bool:
    """Whether its skill asks if its user was `damaged while casting`."""
    action = span.part.action
    return (
        isinstance(action, Use)
        and "disturbed" in state.players[span.seat].skills[action.skill].tested
    )


def _show_guards(state: State, guards: Sequence[TimedPart], up: Sequence[TimedPart]) -> None:
    """Lets conditions such as `if the target is blocking` see who guards at this instant."""
    for player in (state.players[guard.seat] for guard in guards):
        player.doing = [tag for tag in player.doing if tag not in _GUARDING.values()]
    for guard in up:
        state.players[guard.seat].doing += [_GUARDING[guard.part.action.verb], "guarded"]


def _put_off(stage: FightStage, player: Player) -> int:
    """The seconds of a `delay` that was given in this very chapter, and ends by acting."""
    found = stage.modifiers(player, "delay") if player.load.held else []
    delays = [each for each in found if each.cast.held and each.cast.held.uses]
    for delay in delays:
        stage.use(delay)
    return max(0, sum(delay.amount for delay in delays))


def _due(state: State, spans: Sequence[TimedPart]) -> defaultdict[int, list[_Due]]:
    """The skills that land at each instant."""
    due: defaultdict[int, list[_Due]] = defaultdict(list)
    seating = {seat: number for number, seat in enumerate(state.players)}
    for span in sorted(spans, key=lambda span: seating[span.seat]):
        for instant, use in ((span.start, span.part.active), (span.end, span.part.action)):
            if isinstance(use, Use):
                aim = targets_of(state, state.players[span.seat], use)
                due[instant].append(_Due(span, use, aim))
    return due


def _launch(state: State, due: _Due, attacks: list[Attack], table: Table, when: str) -> None:
    """Adds to `attacks` those that a skill makes."""
    seat = due.span.seat
    if seat in state.out:
        table.tell(Missed(when, seat, due.use.skill, "never comes"), to=EVERYONE)
    else:
        table.attempt(seat, due.use, partial(_use, state, due, attacks, table, when))


def _use(state: State, due: _Due, attacks: list[Attack], table: Table, when: str) -> None:
    span, use, aim = due
    player = state.players[span.seat]
    skill = player.skills[use.skill]
    targets = []
    for name in aim:
        target = state.players.get(name)
        is_there = target and (name in state.out) == skill.says("revive") if skill.aimed else target
        if (
            target
            and is_there
            and (state.reaches(player, target) or reaches_far(state, player, use))
        ):
            targets.append(target)
        else:
            table.tell(Missed(when, player.id, use.skill, f"finds {name} gone"), to=EVERYONE)
    first = span.is_first and use is span.part.action
    spend = state.plans[span.seat].spend if span.seat in state.plans else 0
    if span.part.wait or "wait" in player.load.history:
        player.load.history["wait"] = span.part.wait
    attacks += launch(player, skill, targets, table, first=first, spend=spend, when=when)


def _announce(state: State, spans: Sequence[TimedPart], table: Table) -> None:
    spans = sorted(spans, key=lambda span: (span.start, span.end))
    rows = [(s.seat, s.start, s.end, what) for s in spans if (what := " + ".join(_doing(state, s)))]
    if rows:
        table.tell(Timestamps(rows), to=EVERYONE)
    resting = list(dict.fromkeys(s.seat for s in spans if isinstance(s.part.action, Regen)))
    busy = {*resting, *(row[0] for row in rows)}
    idle = [player.id for player in state.standing if player.id not in busy]
    for what, seats in (("Regen", resting), ("Nothing", idle)):
        if seats:
            table.tell(Message(f"{what}: {listed(seats)}."), to=EVERYONE)


def _doing(state: State, span: TimedPart) -> Iterator[str]:
    for action in (span.part.active, span.part.action):
        if isinstance(action, Use):
            targets = targets_of(state, state.players[span.seat], action)
            others = [seat for seat in targets if seat != span.seat]
            yield f"{action.skill} on {listed(others)}" if others else action.skill
        elif isinstance(action, Challenge):
            yield f"challenges {action.target}"
        elif action and not isinstance(action, Regen | Nothing):
            yield f"{action.verb}s"
