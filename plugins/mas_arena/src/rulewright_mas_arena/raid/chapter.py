"""A chapter of a raid, from the GM's `advance` to the start of the next."""

from rulewright import Table

from ..rules.areas import move_players
from ..rules.chapter import end_chapter, next_chapter
from ..rules.free_phase import free_phase
from ..rules.standing import take_stock
from .boss import announce, open_phases, scripted_actions, scripted_threat, strike_area
from .state import Raid


def resolve_chapter(raid: Raid, table: Table) -> None:
    mind = raid.boss
    free_phase(raid, {mind.name: mind.posted or scripted_actions(raid, table)}, table)
    if not raid.over:
        move_players(raid, table)
        take_stock(raid, table)
    if mind.threat and not raid.over:
        strike_area(raid, mind.threat, table)
        take_stock(raid, table)
    threat = mind.posted_threat or (None if mind.posted else scripted_threat(raid))
    mind.threat, mind.posted, mind.posted_threat = None, [], None
    raid.plans.clear()
    if not raid.over:
        end_chapter(raid, table)
    if not raid.over:
        open_phases(raid, table)
        if threat:
            announce(raid, threat, table)
        next_chapter(raid, table)
