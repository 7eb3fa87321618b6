"""A night's orders on their way to taking effect."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rulewright import Seat, Table

from ..abilities import ABILITIES, PERSONALITIES, Ability, Use
from ..state import Order, State
from ..traits import Trait
from .chance import draw
from .modifiers import spend, trait_works, use_trait


@dataclass(slots=True, eq=False)
class Deed:
    order: Order
    kind: type[Ability]
    """What it does, which for `use` is only known tonight."""
    target: Seat | None
    """Where it lands."""
    unseen: bool = False
    strong: bool = False
    blocked: bool = False
    missed: bool = False
    """Its target has left town. The visit is made all the same."""
    trace: list[str] = field(default_factory=list)

    @property
    def actor(self) -> Seat:
        return self.order.actor

    @property
    def works(self) -> bool:
        return not self.blocked and not self.missed

    def as_landed(self) -> Ability:
        """The ability, aimed where it has landed."""
        targets = [self.target, *self.order.targets[1:]]
        return self.kind(**dict(zip(self.kind.aimed_fields(), targets, strict=False)))


def begin_deeds(state: State, table: Table) -> list[Deed]:
    """In the order of the seats, so that the dice fall the same however the orders came in."""
    for player in state.players.values():
        player.past.last_target = None
    place = {seat: number for number, seat in enumerate(state.players)}
    orders = sorted(state.orders, key=lambda order: (place[order.actor], order.verb))
    unseen = {order.actor for order in orders if trait_works(state, order.actor, Trait.UNSEEN)}
    return [_begin(state, order, order.actor in unseen, table) for order in orders]


def _begin(state: State, order: Order, unseen: bool, table: Table) -> Deed:
    """A shot is spent, and a kill is tried, even if it is then blocked."""
    actor, past = order.actor, state.players[order.actor].past
    deed = Deed(order, ABILITIES[order.verb], order.targets[0] if order.targets else None, unseen)
    if not order.for_faction:
        spend(state, actor, order.verb)
        past.last_target = deed.target
    if deed.kind is Use:
        left = [verb for verb in PERSONALITIES if verb not in past.personalities_spent]
        verb = draw(left, f"one of {', '.join(left)}", table, by=actor)
        past.personalities_spent.append(verb)
        deed.kind = ABILITIES.get(verb, Use)
        deed.trace.append(f"draws {verb}")
    if deed.kind.lethal:
        past.tried_to_kill = True
        deed.strong = use_trait(state, actor, Trait.STRONG)
        use_trait(state, actor, Trait.UNSEEN)
    return deed


def working(deeds: list[Deed], *kinds: type[Ability]) -> list[Deed]:
    return [deed for deed in deeds if deed.works and issubclass(deed.kind, kinds)]


def landed(deeds: list[Deed], *kinds: type[Ability]) -> Iterator[tuple[Deed, Seat]]:
    """Each working deed of these kinds, with its target."""
    return ((deed, deed.target) for deed in working(deeds, *kinds) if deed.target)


def by_target(deeds: list[Deed], *kinds: type[Ability]) -> dict[Seat, list[Deed]]:
    """The working deeds on each player: all those of the first kind, and then of the next."""
    found: dict[Seat, list[Deed]] = {}
    for kind in kinds:
        for deed, target in landed(deeds, kind):
            found.setdefault(target, []).append(deed)
    return found
