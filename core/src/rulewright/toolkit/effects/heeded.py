"""A list of the verbs and triggers in play, so that most questions need no search of the bodies."""

from dataclasses import dataclass, field
from typing import Any

from .load import Held
from .rules import Cell


@dataclass(slots=True)
class Heeded:
    """It may list too much, as nothing is taken off it. It must never list too little."""

    keys: set[str] = field(default_factory=set)
    about_others: set[str] = field(default_factory=set)
    """Those of the keys that may concern somebody other than their bearer."""

    def add(self, cell: Cell, held: Held | None = None) -> None:
        """A passive, or the cell of something that is held."""
        self.keys.update(cell.keys)
        self.about_others.update(cell.keys if held and held.kind == "rule" else cell.about_others)
        if held and held.kind == "effect":
            self.keys.update(cell.verbs)
        if held and held.until:
            self.keys.add(held.until)

    def __deepcopy__(self, memo: Any) -> None:
        """A copy of a state makes a list of its own, as it may be given other secrets."""
        return


class Heeding:
    """A base for a state, which then keeps the list. It makes random play about twice as fast.

    The list is not saved. `Stage.hold` and `Stage.begin` add to it. Where a passive or a status
    changes in any other way, as in `revise`, set `heeded` to None.
    """

    heeded: Heeded | None = None
