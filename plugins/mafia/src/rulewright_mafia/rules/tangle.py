"""Settling blocks, jailings and deflections, so that the order in which they came is nothing."""

from collections import defaultdict
from dataclasses import dataclass, field

from rulewright import Seat, listed

from ..abilities import Block, Deflect, Jail, Trait
from ..state import Order, State

_STOPPERS = (Block.verb, Jail.verb)


@dataclass(slots=True, eq=False)
class Deed:
    """An order on its way through the night."""

    order: Order
    verb: str
    """What it does, which for `use` is only known tonight."""
    target: Seat | None
    """Where it lands."""
    stopped: bool = False
    trace: list[str] = field(default_factory=list)

    @property
    def actor(self) -> Seat:
        return self.order.actor


class Tangle:
    def __init__(self, state: State) -> None:
        self.state = state
        self.blocked: defaultdict[Seat, list[Seat]] = defaultdict(list)
        """Each player who is blocked, and by whom."""
        self.deflected: defaultdict[Seat | None, list[Deed]] = defaultdict(list)

    def settle(self, deeds: list[Deed]) -> None:
        """Marks each deed that is stopped, and moves each that is deflected."""
        left = [deed for deed in deeds if deed.verb in (*_STOPPERS, Deflect.verb)]
        others = [deed for deed in deeds if deed not in left]
        while left:
            threats = {deed: self.threats_to(deed, left) for deed in left}
            ready = [deed for deed in left if not threats[deed]] or _first_loops(threats)
            self.take_effect(ready)
            left = [deed for deed in left if deed not in ready]
        for deed in others:
            if not self.stop(deed):
                self.move(deed)

    def threats_to(self, deed: Deed, left: list[Deed]) -> set[Deed]:
        """The unresolved deeds that could still stop or move this one."""
        if deed.actor in self.blocked:
            return set()
        deflections = [other for other in left if other.verb == Deflect.verb]
        threats = {d for d in deflections if d.target == deed.target and deed.verb in _STOPPERS}
        for other in () if self.state.has(deed.actor, Trait.UNBLOCKABLE) else left:
            if other.verb in _STOPPERS and other is not deed:
                turned = (*deflections, *self.deflected[other.target])
                onto = [d.order.targets[1] for d in turned if d.target == other.target]
                if deed.actor in (other.target, *onto):
                    threats.add(other)
        return threats

    def take_effect(self, ready: list[Deed]) -> None:
        """All at once: none of these stops another."""
        going = [deed for deed in ready if not self.stop(deed)]
        for deed in going:
            if deed.verb == Deflect.verb:
                self.deflected[deed.target].append(deed)
        for deed in going:
            if deed.verb in _STOPPERS:
                self.move(deed)
                assert deed.target is not None
                if self.state.has(deed.target, Trait.UNBLOCKABLE):
                    deed.trace.append(f"{deed.target} cannot be blocked")
                else:
                    self.blocked[deed.target].append(deed.actor)

    def stop(self, deed: Deed) -> bool:
        if blockers := self.blocked.get(deed.actor):
            deed.stopped = True
            deed.trace.append(f"blocked by {listed(blockers)}")
        return deed.stopped

    def move(self, deed: Deed) -> None:
        """Once at most. Deflections of one player to different places cancel out."""
        deflections = self.deflected.get(deed.target, [])
        deflectors = listed([deflection.actor for deflection in deflections])
        places = {deflection.order.targets[1] for deflection in deflections}
        if len(places) == 1:
            deed.target = places.pop()
            deed.trace.append(f"deflected to {deed.target} by {deflectors}")
        elif places:
            deed.trace.append(f"the deflections of {deflectors} cancel out")


def _first_loops(threats: dict[Deed, set[Deed]]) -> list[Deed]:
    """The deeds in loops that nothing outside them could stop or move."""
    behind = {deed: _all_behind(deed, threats) for deed in threats}
    looped = [deed for deed in threats if all(deed in behind[other] for other in behind[deed])]
    for deed in looped:
        deed.trace.append("in a loop, which takes effect all at once")
    return looped


def _all_behind(deed: Deed, threats: dict[Deed, set[Deed]]) -> set[Deed]:
    found: set[Deed] = set()
    edge = threats[deed]
    while edge:
        found |= edge
        edge = {threat for other in edge for threat in threats[other]} - found
    return found
