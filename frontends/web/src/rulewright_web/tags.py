"""A page's tag: a short text that changes when the page does, and tells nothing more."""

import json
from datetime import UTC, datetime, timedelta
from hashlib import blake2b
from typing import NamedTuple, Self

from rulewright import GM, Letter, SavedGame, Viewer
from rulewright.schedule import deadline_of, schedule_of

from .bots import seated_bots
from .links import live_links


class Common(NamedTuple):
    """What is looked up once for all of a game's pages."""

    unsent: list[Letter]
    deadline: datetime | None
    urgency: str
    """near or past, once a reminder of the deadline is due."""

    @classmethod
    def of(cls, saved: SavedGame) -> Self:
        deadline, urgency = deadline_of(saved), ""
        if deadline:
            hours_left = (deadline - datetime.now(UTC)) / timedelta(hours=1)
            if hours_left <= max(schedule_of(saved).remind, default=0):
                urgency = "near" if hours_left > 0 else "past"
        return cls(saved.outbox().letters, deadline, urgency)


def tag_of(saved: SavedGame, viewer: Viewer, common: Common) -> str:
    unsent = common.unsent
    parts: list[object] = [saved.mark(viewer), str(common.deadline), common.urgency]
    if viewer:
        parts += [saved.turn(viewer), [one.text for one in unsent if viewer in (GM, one.seat)]]
    if viewer == GM:
        inbox = saved.inbox(GM)
        parts += [(post.number, post.status) for post in (*inbox.posts, *inbox.early)]
        parts += [
            live_links(saved),
            seated_bots(saved),
            schedule_of(saved),
            saved.recall("web.undos"),
        ]
    return _digest(parts)


def letter_name(letter: Letter) -> str:
    """For a form. Its own number would betray how many messages others have had."""
    return _digest([letter.to, letter.text])


def _digest(parts: object) -> str:
    return blake2b(json.dumps(parts).encode(), digest_size=12).hexdigest()
