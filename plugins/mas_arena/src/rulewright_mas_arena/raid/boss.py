"""The boss's own rules: its actions, its attacks on an area, its phases and its rage."""

from collections import Counter
from fractions import Fraction
from functools import partial

from rulewright import EVERYONE, Damage, Message, Table, Term, Turn, hook

from ..actions import Part
from ..combat.actions import Block, Dodge, Use
from ..combat.events import Missed
from ..combat.script import follow
from ..combat.skills import affect, land, launch
from ..events import Intermission
from ..rules.chapter import intermission
from ..rules.standing import take_stock
from ..state import CHAPTER, Player
from .events import Announced, Enraged, PhaseOpened
from .state import Raid, Threat

RAGE_PER_CHAPTER = Fraction(1, 2)


def actions_due(raid: Raid) -> int:
    """The phase's own, and one more for each player past the first within its reach."""
    near = [seat for seat in raid.foes(raid.boss.name) if not raid.players[seat].creature]
    return raid.boss_phase.actions + max(0, len(near) - 1)


def scripted_actions(raid: Raid, table: Table) -> list[Part]:
    mind, boss, script = raid.boss, raid.boss_sheet, raid.boss_phase.script
    parts: list[Part] = []
    used: list[str] = []
    foes = [raid.players[seat] for seat in raid.foes(mind.name)]
    for _ in range(actions_due(raid)):
        action, mind.line = follow(script, mind.line, boss, foes, mind.aim, table, before=used)
        parts.append(Part(action=action))
        if isinstance(action, Use):
            used.append(action.skill)
    return parts


def scripted_threat(raid: Raid) -> Threat | None:
    """On the area that holds the most players, once they have moved."""
    phase = raid.boss_phase
    if phase.area_attack is None or raid.chapter % phase.every:
        return None
    crowds = Counter(player.area for player in raid.seated)
    return Threat(phase.area_attack, max(raid.areas, key=lambda area: crowds[area]))


def announce(raid: Raid, threat: Threat, table: Table) -> None:
    raid.boss.threat = threat
    table.tell(Announced(raid.boss.name, threat.skill, threat.area, raid.chapter + 1), to=EVERYONE)


def strike_area(raid: Raid, threat: Threat, table: Table) -> None:
    """It lands after movement. Any block or dodge of the chapter meets it."""
    boss, when = raid.boss_sheet, f"Over {threat.area}: "
    caught = [p for p in raid.standing if p.area == threat.area and not raid.allied(p.id, boss.id)]
    if not caught:
        table.tell(Missed(when, boss.id, threat.skill, "finds nobody"), to=EVERYONE)
    use = Use(skill=threat.skill, targets=tuple(player.id for player in caught))
    table.attempt(boss.id, use, partial(_strike, raid, threat, caught, table, when))


def _strike(raid: Raid, threat: Threat, caught: list[Player], table: Table, when: str) -> None:
    boss = raid.boss_sheet
    for attack in launch(boss, boss.skills[threat.skill], caught, table, when=when):
        parts = raid.plans[attack.target].parts if attack.target in raid.plans else []
        guards = [part.action.verb for part in parts if isinstance(part.action, Block | Dodge)]
        land(attack, boss, raid.players[attack.target], guards, table, when)


def open_phases(raid: Raid, table: Table) -> None:
    """Each phase whose share of HP has been reached opens for good, with an Intermission."""
    mind, boss = raid.boss, raid.boss_sheet
    left = 100 * boss.hp
    for phase in mind.phases[mind.phase + 1 :]:
        if left <= phase.opens_at * boss.max_hp:
            mind.phase, mind.line = mind.phase + 1, 0
            announce_phase(raid, table)
            begin_phase(raid, table)
            intermission(raid, Intermission(None, boss.area), table)


def announce_phase(raid: Raid, table: Table) -> None:
    phase = raid.boss_phase
    table.tell(PhaseOpened(raid.boss.phase + 1, phase.name, phase.text), to=EVERYONE)


def begin_phase(raid: Raid, table: Table) -> None:
    phase, boss = raid.boss_phase, raid.boss_sheet
    affect(phase.effect, phase.name, boss, boss, raid, table)


@hook
def turn_started(state: Raid, table: Table, turn: Turn) -> None:
    # The first phase's effect waits for this, since hooks have no state until a game has begun.
    if turn.kind == CHAPTER and turn.number == 1:
        begin_phase(state, table)
        take_stock(state, table)
    if turn.kind == CHAPTER and turn.number == state.boss.limit:
        warning = f"{state.boss.name} will enrage after chapter {turn.number}."
        table.tell(Message(warning), to=EVERYONE)
    elif turn.kind == CHAPTER and turn.number == state.boss.limit + 1:
        table.tell(Enraged(state.boss.name), to=EVERYONE)


@hook
def adjust_damage(state: Raid | None, damage: Damage) -> Term | None:
    """Half as much again for each chapter past the limit."""
    if state is None:
        return None
    boss = state.boss.name
    if not state.enraged or damage.source != boss or damage.target == boss:
        return None
    rage = 1 + RAGE_PER_CHAPTER * (state.chapter - state.boss.limit)
    return Term.times(rage, "enraged", to=EVERYONE)
