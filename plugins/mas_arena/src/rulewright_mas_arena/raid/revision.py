"""Taking a changed setup into a running raid."""

from rulewright import Refused, Table

from ..combat.revision import revise_sheet
from ..setup.revision import check_areas, revise_players, revise_rules
from .setup import Setup
from .state import Raid


def revise_raid(raid: Raid, old: Setup, new: Setup, table: Table) -> None:
    check_areas(old.areas, new.areas)
    revise_rules(raid, old, new)
    revise_players(raid, old.party_by_seat(table), new.party_by_seat(table), table)
    mind = raid.boss
    was, row = (setup.chosen_boss().against(len(setup.players)) for setup in (old, new))
    if row.name != mind.name:
        raise Refused(f"This raid is against {mind.name}. For {row.name}, start a new game.")
    before, after = (
        was.sheet(mind.name, old.kits()[was.name]),
        row.sheet(mind.name, new.kits()[row.name]),
    )
    revise_sheet(raid.boss_sheet, before, after)
    raid.open_all_skills()
    if (was.aim, was.limit) != (row.aim, row.limit):
        mind.aim, mind.limit = row.aim, row.limit
    if (phases := new.phases_of(row)) != old.phases_of(was):
        reached = raid.boss_phase.opens_at
        mind.phases, mind.phase = phases, sum(phase.opens_at >= reached for phase in phases) - 1
