"""The Damage Threshold, which brings Overdrive back (Handbook 2.5)."""

from enum import IntEnum

from rulewright import Message, Table

from .sheets import Fighter

THRESHOLD = 1500


class Charge(IntEnum):
    """What each thing adds to the threshold."""

    NEW_ROUND = 100
    DAMAGE_DEALT = 2
    DAMAGE_TAKEN = 1
    BLOCKED = 50
    DODGED = 75
    BLOCKED_STRONG = 150
    DODGED_STRONG = 225
    USED_STRONG = 400
    OFFENCE = 30
    DEFENCE = 25
    FIVE_DP = 1
    ACTED_FIRST = 15


def charge(fighter: Fighter, points: int, table: Table) -> None:
    if fighter.overdrive == "spent":
        fighter.threshold += points
        if fighter.threshold >= THRESHOLD:
            restore_overdrive(fighter, table)


def act_first(fighter: Fighter, table: Table) -> None:
    charge(fighter, Charge.ACTED_FIRST, table)


def defend(fighter: Fighter, table: Table) -> None:
    charge(fighter, Charge.DEFENCE, table)


def restore_overdrive(fighter: Fighter, table: Table) -> None:
    if fighter.overdrive == "spent":
        fighter.overdrive, fighter.threshold = "ready", 0
        table.tell(Message(f"{fighter.id}'s Overdrive is ready again."), to=fighter.id)
