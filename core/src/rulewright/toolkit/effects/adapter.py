"""What a ruleset tells the effects about its game. Subclass `Stage`, which has these methods."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Generic

from ...dice import Expression
from ...kernel.action import Action
from ...kernel.damage import Damage
from ...kernel.event import Message
from ...kernel.roll import RollKind
from ...kernel.seats import EVERYONE, GM, Audience, Seat
from ...kernel.table import Table
from .cast import Blow, Body, Cast, Modifier, Passive
from .language import Language
from .load import Held, Load
from .rules import Status


class Adapter(Generic[Body]):
    """It keeps nothing but the state and the table, so make one wherever it is needed.

    Without a table it can only be asked things, as in `check` and `view`.
    """

    language: Language

    def __init__(self, state: Any, table: Table | None = None) -> None:
        self.state, self._table = state, table

    @property
    def table(self) -> Table:
        assert self._table, "this stage was made without a table, and can only be asked things"
        return self._table

    # A ruleset writes these two.

    def bodies(self) -> Iterable[Body]:
        """Everybody who is in play, in a fixed order."""
        raise NotImplementedError

    def allied(self, one: Body, other: Body) -> bool:
        raise NotImplementedError

    # The rest have defaults, which read attributes such as `name`, `load`, `hp` and `max_hp`.

    def name(self, body: Body) -> str:
        """What a `Damage` and a `Roll` call them."""
        return str(body.name)  # type: ignore[attr-defined]

    def find(self, name: str | None) -> Body | None:
        return next((body for body in self.bodies() if self.name(body) == name), None)

    def load(self, body: Body) -> Load:
        return body.load  # type: ignore[attr-defined, no-any-return]

    def passives(self, body: Body) -> Iterable[Passive]:
        """The cells that are always on for them: of the sheet, of gear, of cards in play."""
        return ()

    def everybody(self) -> Iterable[Body]:
        """The bodies, and all who may come into play or back to it without a call of `begin`."""
        return self.bodies()

    def watchers(self, keys: Collection[str]) -> Iterable[Body]:
        """Those who may have one of these verbs or triggers about others. A game can narrow it."""
        return self.bodies()

    def statuses(self) -> Mapping[str, Status]:
        """The setup's own, by name."""
        return {}

    def value(self, body: Body, name: str) -> int:
        """A meter, its cap (`max_hp`), or one of the language's own values."""
        return int(getattr(body, name))

    def set_meter(self, body: Body, meter: str, level: int, cast: Cast[Body]) -> None:
        """Changes a meter or its cap, and tells of it. `level` is within bounds already."""
        before = self.value(body, meter)
        if level == before:
            return
        setattr(body, meter, level)
        what = f"{self.name(body)}'s {self.language.meter_said(meter)}"
        self.table.tell(
            Message(f"{cast.cause} takes {what} from {before} to {level}."), to=EVERYONE
        )

    def damage(
        self, body: Body, amount: int, cast: Cast[Body], *, healing: bool, kind: str
    ) -> None:
        """Hurts or heals. `kind` is the tag that the cell gives the damage, if any."""
        source = self.name(cast.by) if cast.by is not None else None
        plain = Damage(
            source=source, target=self.name(body), base=amount, healing=healing, cause=cast.cause
        )
        self.table.damage(plain, to=EVERYONE)

    def roll(
        self,
        expression: Expression,
        cast: Cast[Body],
        kind: RollKind,
        values: Mapping[str, int] | None,
    ) -> int:
        """Rolls the dice in an amount. By default, only the GM sees them."""
        by = self.name(cast.me)
        return self.table.roll(expression, cast.cause, kind=kind, by=by, values=values).total

    def blow(self, damage: Damage) -> Blow[Body]:
        """Override it to say which damage is an attack, and what tags it has."""
        return Blow(self.find(damage.source), self.find(damage.target))

    def tags(self, body: Body) -> Collection[str]:
        """What they are, for conditions: a race, a property, `blocking`."""
        return ()

    def place(self, body: Body) -> str:
        """Groups such as `foes` are those in the same place."""
        return ""

    def group(self, name: str, cast: Cast[Body]) -> Sequence[Body]:
        """One of the language's own groups."""
        raise NotImplementedError(name)

    def round_number(self) -> int:
        return 0

    def has_acted(self, body: Body) -> bool:
        """Whether their choice for this round is made, so that a stun must take the next."""
        return True

    def attempts(self, actor: str, action: Action) -> Iterable[str]:
        """The bans that an action would break, such as `cannot move`. The hooks refuse it."""
        return ()

    def audience(self, body: Body) -> Audience:
        """Who is told their secrets."""
        name = self.name(body)
        return Seat(name) if name in self.table.roster.holders else GM

    def subject(self, verb: str, name: str, body: Body, cast: Cast[Body]) -> str:
        """What the name in a lasting effect comes to as it is given, such as `last skill`."""
        return name

    def announce(self, body: Body, held: Held, words: str) -> None:
        """Tells that something lasting has come or gone."""
        giver = self.find(held.by)
        secret = GM if giver is None else self.audience(giver)
        self.table.tell(Message(words), to=secret if held.hidden else EVERYONE)

    def is_private(self, held: Held) -> bool:
        """Whether only its bearer sees its part in the working of a hit."""
        return False

    def softened(self, body: Body, modifier: Modifier[Body], points: int) -> None:
        """Tells that a barrier, a parry or the like has taken so much off a hit."""
        words = f"{modifier.label} spares {self.name(body)} {points} damage."
        self.table.tell(Message(words), to=EVERYONE)
