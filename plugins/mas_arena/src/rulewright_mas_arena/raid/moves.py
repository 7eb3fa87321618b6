"""A fair choice of what the GM could post for the boss."""

from functools import lru_cache

from rulewright import Action, Advance
from rulewright.toolkit.moves import move

from ..actions import Part
from ..combat.choices import uses_in
from ..combat.means import Means
from ..combat.menu import MOST_KEPT, Option, options_of
from .actions import Announce, Boss
from .boss import actions_due
from .state import Raid


def gm_moves(raid: Raid) -> list[Action]:
    boss, posted = raid.boss_sheet, raid.boss.posted
    moves: list[Action] = [move(Advance)]
    if len(posted) < actions_due(raid):
        for option in options_of(raid, boss, [use.skill for use in uses_in(posted)]):
            moves += _orders(option)
    name = raid.boss_phase.area_attack
    if (
        name
        and not raid.boss.posted_threat
        and not Means(raid, boss).obstacle(boss.skills[name], boss.vp)
    ):
        moves += [move(Announce, skill=name, area=area) for area in raid.areas]
    return moves


@lru_cache(MOST_KEPT)
def _orders(option: Option) -> list[Boss]:
    return [move(Boss, action=Part(action=way)) for way in option.ways if option.kind != "active"]
