"""Overdrive (Handbook 2.5), and the DP that opens skills."""

from fractions import Fraction
from math import ceil

from rulewright import EVERYONE, Message, Refused, Table

from .battlefield import Battlefield
from .events import Overdrive
from .sheets import OVERDRIVE, Fighter
from .stage import FightStage, stage_at
from .threshold import THRESHOLD, Charge, charge

PERCENT_OF_COST = 80


def overdrive_vp(fighter: Fighter) -> int:
    """15% of the cap at full HP, and 5% more for each fifth of the HP that is broken into."""
    whole_fifths = min(5, 5 * fighter.hp // fighter.max_hp)
    return ceil(Fraction(fighter.max_vp * (40 - 5 * whole_fifths), 100))


def check_overdrive(
    field: Battlefield, fighter: Fighter, *, declared: bool, second: bool, spend: int
) -> None:
    """Whether Overdrive can be `declared`, and is there for a `second` action or to `spend`."""
    stage = FightStage(field)
    second = second and not stage.has(fighter, "second action")
    if declared and fighter.overdrive == "ready":
        stage.forbid(fighter, "cannot overdrive")
    if (second or spend) and not (declared or fighter.overdrive == "on"):
        what = "Two actions need" if second else "Spending Overdrive VP needs"
        raise Refused(f"{what} Overdrive, and {fighter.id} is not in it and has not declared it.")
    if declared and fighter.overdrive == "spent":
        raise Refused(
            f"{fighter.id}'s Overdrive is spent. It comes back at an Intermission, or when the "
            f"Damage Threshold, now at {fighter.threshold}, reaches {THRESHOLD}."
        )


def activate(fighter: Fighter, table: Table) -> None:
    if fighter.overdrive != "ready":
        return
    fighter.overdrive, fighter.overdrive_vp = "on", overdrive_vp(fighter)
    table.tell(Overdrive(fighter.id), to=EVERYONE)
    stage = stage_at(table)
    stage.begin(fighter, [fighter.overdrive_passive])
    stage.fire("overdrive starts", fighter)


def pay_vp(fighter: Fighter, cost: int, asked: int) -> None:
    """Overdrive VP pays 80%, or as much more as was asked; each pool makes up for the other."""
    share = max(-(-cost * PERCENT_OF_COST // 100), min(asked, cost), cost - fighter.vp)
    from_overdrive = min(share, fighter.overdrive_vp)
    fighter.overdrive_vp -= from_overdrive
    fighter.vp -= cost - from_overdrive


def end_if_empty(fighter: Fighter, table: Table) -> None:
    if fighter.overdrive == "on" and fighter.overdrive_vp == 0:
        stage_at(table).fire("overdrive ends", fighter)
        fighter.overdrive, fighter.threshold = "spent", 0
        fighter.load.held = [held for held in fighter.load.held if held.name != OVERDRIVE]
        table.tell(Message(f"{fighter.id}'s Overdrive has ended."), to=fighter.id)


def earn_dp(fighter: Fighter, points: int, why: str, table: Table) -> None:
    points = max(0, stage_at(table).adjusted(fighter, "dp earned", points))
    opened = [s.name for s in fighter.skills.values() if 0 < s.unlock_dp - fighter.dp <= points]
    fighter.dp += points
    charge(fighter, Charge.FIVE_DP * (points // 5), table)
    news = "".join(f" {name} is open." for name in opened)
    table.tell(Message(f"{fighter.id} earns {points} DP: {why}.{news}"), to=fighter.id)
