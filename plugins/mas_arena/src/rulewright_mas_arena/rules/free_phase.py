"""The Free Phase: everybody's actions, each at its timestamp (Handbook 2.6)."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from rulewright import EVERYONE, Heading, Message, Seat, Table, listed

from ..actions import Challenge, Part
from ..combat.actions import Block, Dodge, Nothing, Regen, Use
from ..combat.choices import targets_of
from ..combat.events import Missed
from ..combat.overdrive import act_first, activate, defend
from ..combat.skills import Attack, land, launch
from ..events import Timestamps
from ..state import State
from .standing import penalise, take_stock
from .timeline import Span, timeline


def free_phase(state: State, unposted: Mapping[Seat, Sequence[Part]], table: Table) -> list[Span]:
    """Plays out the players' plans, and the `unposted` actions of fighters who have no seat."""
    table.tell(Heading(f"Chapter {state.chapter}"), to=EVERYONE)
    for player in state.seated:
        if player.id not in state.plans and not player.away:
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
    spans = timeline({**{seat: p.parts for seat, p in plans.items()}, **unposted}, state.players)
    _announce(state, spans, table)
    _play_out(state, spans, table)
    return spans


def _play_out(state: State, spans: Sequence[Span], table: Table) -> None:
    guards = defaultdict(list)
    for span in spans:
        if isinstance(span.part.action, Block | Dodge):
            guards[span.seat].append(span)
            defend(state.players[span.seat], table)
    for instant, uses in sorted(_due(state, spans).items()):
        when = f"{instant} s: "
        attacks = [a for use in uses for a in _launch(state, *use, table, when)]
        for attack in sorted(attacks, key=lambda attack: attack.base < 0):
            up = [g.part.action.verb for g in guards[attack.target] if g.start < instant <= g.end]
            source, target = state.players[attack.source], state.players[attack.target]
            land(attack, source, target, up, table, when)
        take_stock(state, table, when)
        if state.over:
            return


def _due(state: State, spans: Sequence[Span]) -> dict[int, list[tuple[Span, Use, Sequence[Seat]]]]:
    """The skills that land at each instant. Their aims are fixed now, before anyone falls."""
    due: dict[int, list[tuple[Span, Use, Sequence[Seat]]]] = defaultdict(list)
    seating = {seat: number for number, seat in enumerate(state.players)}
    for span in sorted(spans, key=lambda span: seating[span.seat]):
        for instant, use in ((span.start, span.part.active), (span.end, span.part.action)):
            if isinstance(use, Use):
                due[instant].append((span, use, targets_of(state, state.players[span.seat], use)))
    return due


def _launch(
    state: State, span: Span, use: Use, aim: Sequence[Seat], table: Table, when: str
) -> list[Attack]:
    if span.seat in state.out:
        table.tell(Missed(when, span.seat, use.skill, "never comes"), to=EVERYONE)
        return []
    player = state.players[span.seat]
    targets = []
    for target in map(state.players.__getitem__, aim):
        if target.id in state.out or not state.reaches(player, target):
            table.tell(Missed(when, player.id, use.skill, f"finds {target.id} gone"), to=EVERYONE)
        else:
            targets.append(target)
    first = span.is_first and use is span.part.action
    spend = state.plans[span.seat].spend if span.seat in state.plans else 0
    skill = player.skills[use.skill]
    return launch(player, skill, targets, table, first=first, spend=spend, when=when)


def _announce(state: State, spans: Sequence[Span], table: Table) -> None:
    spans = sorted(spans, key=lambda span: (span.start, span.end))
    rows = [(s.seat, s.start, s.end, what) for s in spans if (what := " + ".join(_doing(state, s)))]
    if rows:
        table.tell(Timestamps(rows), to=EVERYONE)
    resting = list(dict.fromkeys(s.seat for s in spans if isinstance(s.part.action, Regen)))
    busy = {*resting, *(row[0] for row in rows)}
    idle = [player.id for player in state.standing if player.id not in busy]
    for seat in resting:
        state.players[seat].rested = True
    for what, seats in (("Regen", resting), ("Nothing", idle)):
        if seats:
            table.tell(Message(f"{what}: {listed(seats)}."), to=EVERYONE)


def _doing(state: State, span: Span) -> Iterator[str]:
    for action in (span.part.active, span.part.action):
        if isinstance(action, Use):
            targets = targets_of(state, state.players[span.seat], action)
            others = [seat for seat in targets if seat != span.seat]
            yield f"{action.skill} on {listed(others)}" if others else action.skill
        elif isinstance(action, Challenge):
            yield f"challenges {action.target}"
        elif action and not isinstance(action, Regen | Nothing):
            yield f"{action.verb}s"
