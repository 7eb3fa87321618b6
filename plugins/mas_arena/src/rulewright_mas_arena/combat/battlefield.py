"""What the combat needs of a ruleset's state."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from rulewright import GM, Reminder, Seat, Table
from rulewright.toolkit.effects import Heeding, Language, Status

from .language import LANGUAGE
from .sheets import Fighter


def neighbours(ring: Sequence[str], area: str) -> list[str]:
    if area not in ring:
        return []
    place = ring.index(area)
    both = dict.fromkeys((ring[place - 1], ring[(place + 1) % len(ring)]))
    return [other for other in both if other != area]


class Battlefield(Heeding):
    """A base for a state. A fighter who is no player has their name for an id, not a seat."""

    language: ClassVar[Language] = LANGUAGE
    statuses: Mapping[str, Status]

    @property
    def standing(self) -> Sequence[Fighter]:
        """Those whose meters come back after a round."""
        raise NotImplementedError

    @property
    def everybody(self) -> Sequence[Fighter]:
        """Every sheet that is in play, or that may come into it."""
        raise NotImplementedError

    def fighter(self, name: Seat) -> Fighter | None:
        """Anybody, standing or not."""
        raise NotImplementedError

    def sheet_of(self, seat: Seat) -> Fighter | None:
        """The fighter whose skills a seat may name."""
        raise NotImplementedError

    def foes(self, seat: Seat) -> Sequence[Seat]:
        """Whom a fighter could attack now."""
        raise NotImplementedError

    def friends(self, seat: Seat) -> Sequence[Seat]:
        """Whom else a fighter would heal or help now."""
        raise NotImplementedError

    def allied(self, one: Seat, other: Seat) -> bool:
        raise NotImplementedError

    # The rest is for effects. The defaults suit a game with no areas and no timeline.

    @property
    def is_over(self) -> bool:
        """Nothing comes back, and no effect acts, at the end of a game's last round."""
        return False

    @property
    def round_number(self) -> int:
        return 0

    @property
    def ring(self) -> Sequence[str]:
        return ()

    @property
    def players_out(self) -> int:
        return 0

    def has_acted(self, seat: Seat) -> bool:
        return True

    def tags_of(self, seat: Seat) -> list[str]:
        """What the ruleset knows of a fighter, for conditions: `duelling`, say."""
        return []

    def area_of(self, seat: Seat) -> str:
        return ""

    def put(self, seat: Seat, area: str) -> None:
        return

    def force_duel(self, challenger: Seat, target: Seat) -> None:
        return

    def is_creature(self, seat: Seat) -> bool:
        return False

    def master_of(self, seat: Seat) -> Seat | None:
        return None

    def summon(
        self, name: str, master: Seat | None, area: str, rounds: int | None, table: Table
    ) -> None:
        table.tell(Reminder(f"To do by hand: {master} summons {name}."), to=GM)
