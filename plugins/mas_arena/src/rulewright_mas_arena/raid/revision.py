"""Taking a changed setup into a running raid."""

from rulewright import Message, Refused, Table
from rulewright.toolkit.revising import player_rows

from ..combat.revision import revise_sheet
from ..combat.wording import whole_sheet
from ..setup.revision import revise_rules
from .setup import Setup
from .state import Raid


def revise_raid(raid: Raid, old: Setup, new: Setup, table: Table) -> None:
    revise_rules(raid, old, new)
    for seat, was, row in player_rows(old, new, table):
        if revise_sheet(raid.players[seat], old.sheet_for(seat, was), new.sheet_for(seat, row)):
            table.tell(Message(whole_sheet(raid.players[seat])), to=seat)
    _revise_boss(raid, old, new)


def _revise_boss(raid: Raid, old: Setup, new: Setup) -> None:
    mind = raid.boss
    was, row = (setup.chosen_boss().against(len(setup.players)) for setup in (old, new))
    if row.name != mind.name:
        raise Refused(f"This raid is against {mind.name}. For {row.name}, start a new game.")
    before = was.sheet(mind.name, old.kits()[was.name])
    after = row.sheet(mind.name, new.kits()[row.name])
    revise_sheet(raid.boss_sheet, before, after)
    raid.open_all_skills()
    if (was.aim, was.limit) != (row.aim, row.limit):
        mind.aim, mind.limit = row.aim, row.limit
    if (phases := new.phases_of(row)) != old.phases_of(was):
        reached = raid.boss_phase.opens_at
        mind.phases, mind.phase = phases, sum(phase.opens_at >= reached for phase in phases) - 1
