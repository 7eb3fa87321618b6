"""What each seat may know of a raid."""

from dataclasses import dataclass

from rulewright import GM, Viewer

from ..views import Face, View, face_of, view_fields
from .boss import actions_due
from .events import Orders
from .state import Raid, Threat


@dataclass(slots=True)
class RaidView(View):
    boss: Face
    boss_phase: str
    limit: int
    enraged: bool
    threat: Threat | None
    orders: str | None
    """For the GM: what the boss will do this chapter."""


def raid_view(raid: Raid, viewer: Viewer) -> RaidView:
    mind = raid.boss
    fields = view_fields(raid, viewer)
    fields["players"] = [face for face in fields["players"] if face.name != mind.name]
    return RaidView(
        **fields,
        boss=face_of(raid, raid.boss_sheet, viewer),
        boss_phase=raid.boss_phase.name,
        limit=mind.limit,
        enraged=raid.enraged,
        threat=mind.threat,
        orders=orders_of(raid).text() if viewer == GM else None,
    )


def orders_of(raid: Raid) -> Orders:
    mind = raid.boss
    return Orders(mind.name, actions_due(raid), tuple(mind.posted), mind.posted_threat)
