"""A page's tag: a short text that changes when the page does, and tells nothing more."""

import json
from hashlib import blake2b

from rulewright import GM, Letter, SavedGame, Viewer

from .bots import seated_bots
from .links import live_links


def tag_of(saved: SavedGame, viewer: Viewer, unsent: list[Letter]) -> str:
    parts: list[object] = [saved.mark(viewer)]
    if viewer:
        parts += [saved.turn(viewer), [one.text for one in unsent if viewer in (GM, one.seat)]]
    if viewer == GM:
        inbox = saved.inbox(GM)
        parts += [(post.number, post.status) for post in (*inbox.posts, *inbox.early)]
        parts += [live_links(saved), seated_bots(saved), saved.recall("web.undos")]
    return _digest(parts)


def letter_name(letter: Letter) -> str:
    """For a form. Its own number would betray how many messages others have had."""
    return _digest([letter.to, letter.text])


def _digest(parts: object) -> str:
    return blake2b(json.dumps(parts).encode(), digest_size=12).hexdigest()
