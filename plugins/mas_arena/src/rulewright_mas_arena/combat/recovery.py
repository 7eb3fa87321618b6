"""What comes back after a round, and at an Intermission (Handbook 2.3)."""

from rulewright import Table

from .overdrive import end_if_empty
from .sheets import Fighter
from .stage import stage_at
from .threshold import restore_overdrive

VP, RESTED_VP = 25, 50
VP_IN_OVERDRIVE, OVERDRIVE_UPKEEP = 15, 10
ROUNDS_FOR_AP, PRESSED_ROUNDS_FOR_AP = 4, 3
INTERMISSION_AP = 3


def vp_due(fighter: Fighter, table: Table) -> int:
    usual = RESTED_VP if fighter.rested else VP
    if fighter.overdrive == "on":
        usual = VP_IN_OVERDRIVE
    return max(0, stage_at(table).adjusted(fighter, "vp recovery", usual))


def recover(fighter: Fighter, vp: int, table: Table) -> None:
    fighter.gain_vp(vp)
    if fighter.overdrive == "on":
        upkeep = max(0, stage_at(table).adjusted(fighter, "overdrive upkeep", OVERDRIVE_UPKEEP))
        fighter.overdrive_vp = max(0, fighter.overdrive_vp - upkeep)
        end_if_empty(fighter, table)
    fighter.rested = False
    fighter.rounds_since_ap += 1
    if fighter.rounds_since_ap >= (PRESSED_ROUNDS_FOR_AP if fighter.pressed else ROUNDS_FOR_AP):
        fighter.gain_ap(1, strong_move=False)
        fighter.rounds_since_ap, fighter.pressed = 0, False


def take_intermission(fighter: Fighter, table: Table) -> None:
    fighter.gain_ap(INTERMISSION_AP, strong_move=True)
    fighter.gain_vp((fighter.max_vp + 1) // 2)
    restore_overdrive(fighter, table)
    stage_at(table).fire("intermission", fighter)
