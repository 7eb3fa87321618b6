"""Actions that need no ruleset to carry them out."""

from collections.abc import Iterable
from typing import ClassVar, Self

from .action import Action
from .seats import Seat
from .table import Table


class Verb(Action):
    """A verb of a house rule's, or of the core's. The ruleset's state is `table.state`."""

    in_play: ClassVar[bool] = True
    """It is a part of the game, so it passes the action hooks and cannot follow the end."""

    @classmethod
    def moves(cls, table: Table, seat: Seat) -> Iterable[Self]:
        """The ways to write it that a list of moves offers, if `check` accepts them."""
        needs_words = any(field.is_required() for field in cls.model_fields.values())
        return () if needs_words else (cls(),)

    def check(self, table: Table, seat: Seat) -> None:
        """Raises `Refused`. Changes nothing."""

    def carry_out(self, table: Table, seat: Seat) -> None:
        raise NotImplementedError
