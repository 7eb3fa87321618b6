"""A raid as it might be, for all that one seat knows."""

from copy import deepcopy
from dataclasses import replace
from random import Random

from rulewright import GM, Viewer

from ..guess import guess_state
from ..state import Player
from .setup import Setup
from .state import Raid


def guess_raid(raid: Raid, viewer: Viewer, rng: Random, stock: Setup) -> Raid:
    """The others' sheets are dealt again as in the Arena, and the boss's from the `stock`."""
    if viewer == GM:
        return deepcopy(raid)
    guess = guess_state(raid, viewer, rng)
    mind, real, row = guess.boss, raid.boss_sheet, rng.choice(stock.bosses)
    sheet = row.sheet(mind.name, stock.kits()[row.name])
    sheet.update(hp=real.hp, max_hp=real.max_hp, load=guess.boss_sheet.load)
    guess.players[mind.name] = boss = Player(**sheet, area=real.area, colour=real.colour)
    guess.heeded = None
    phases = stock.phases_of(row)
    now = replace(rng.choice(phases), name=raid.boss_phase.name)
    to_come = [phase for phase in phases if phase.opens_at * real.max_hp < 100 * real.hp]
    mind.phases = [now] * (mind.phase + 1) + to_come
    mind.aim, mind.line, mind.posted, mind.posted_threat = row.aim, 0, [], None
    if mind.threat:
        like = rng.choice([skill for skill in boss.skills.values() if skill.hostile])
        boss.skills[mind.threat.skill] = replace(like, name=mind.threat.skill)
    return guess
