"""A turn, as the hooks and the log see it."""

from typing import NamedTuple

from .seats import Seat


class Turn(NamedTuple):
    kind: str
    """The ruleset's word for it: chapter, duel turn, day, night."""
    number: int
    seat: Seat | None = None
    """Whose turn it is, where it is somebody's."""
