"""The one reader of posts. docs/posts.md says what it reads, and what a ruleset may tell it."""

from ...kernel.action import Slot
from ...kernel.fits import Fit
from .phrasebook import Deed, Phrasebook, Unread
from .post import Item, read_post

__all__ = ["Deed", "Fit", "Item", "Phrasebook", "Slot", "Unread", "read_post"]
