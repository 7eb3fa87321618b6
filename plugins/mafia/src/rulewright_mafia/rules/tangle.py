"""Settling commutes, blocks, jailings and deflections, whatever order they came in."""

from collections import defaultdict

from rulewright import Seat, listed

from ..abilities import Block, Commute, Deflect, Jail
from ..state import State
from ..traits import Trait
from .deeds import Deed, working


def _stops(deed: Deed) -> bool:
    return issubclass(deed.kind, Block | Jail)


def _deflects(deed: Deed) -> bool:
    return issubclass(deed.kind, Deflect)


class Tangle:
    def __init__(self, state: State, deeds: list[Deed]) -> None:
        self.state, self.deeds = state, deeds
        self.away = {deed.actor for deed in working(deeds, Commute)}
        self.blocked: defaultdict[Seat, list[Seat]] = defaultdict(list)
        """Each player who is blocked, and by whom."""
        self.deflected: defaultdict[Seat | None, list[Deed]] = defaultdict(list)

    def settle(self) -> None:
        """Marks each deed that fails, and moves each that is deflected."""
        left = [d for d in self.deeds if (_stops(d) or _deflects(d)) and d.target not in self.away]
        tangled = set(left)
        while left:
            threats = {deed: self.threats_to(deed, left) for deed in left}
            ready = [deed for deed in left if not threats[deed]] or self.first_loops(threats)
            self.take_effect(ready)
            left = [deed for deed in left if deed not in ready]
        for deed in self.deeds:
            if deed not in tangled and not self.block(deed):
                self.deflect(deed)

    def threats_to(self, deed: Deed, left: list[Deed]) -> set[Deed]:
        """The unresolved deeds that could still stop or move this one."""
        if deed.actor in self.blocked:
            return set()
        deflections = [other for other in left if _deflects(other)]
        threats = {d for d in deflections if d.target == deed.target} if _stops(deed) else set()
        if self.state.has(deed.actor, Trait.UNBLOCKABLE):
            return threats
        for other in left:
            if _stops(other) and other is not deed:
                turned = (*deflections, *self.deflected[other.target])
                onto = [d.order.targets[1] for d in turned if d.target == other.target]
                if deed.actor in (other.target, *onto):
                    threats.add(other)
        return threats

    def first_loops(self, threats: dict[Deed, set[Deed]]) -> list[Deed]:
        """The deeds in loops that nothing outside them could stop or move."""
        behind = {deed: _all_behind(deed, threats) for deed in threats}
        looped = [deed for deed in threats if all(deed in behind[other] for other in behind[deed])]
        if self.state.limits.block_before_jail:
            jails = set(working(looped, Jail))
            if first := [deed for deed in working(looped, Block) if behind[deed] & jails]:
                for deed in first:
                    deed.trace.append("goes before the jail")
                return first
        for deed in looped:
            deed.trace.append("in a loop, which takes effect all at once")
        return looped

    def take_effect(self, ready: list[Deed]) -> None:
        """All at once: none of these stops another."""
        going = [deed for deed in ready if not self.block(deed)]
        for deed in filter(_deflects, going):
            self.deflected[deed.target].append(deed)
        for deed in filter(_stops, going):
            self.deflect(deed)
            assert deed.target is not None
            if self.state.has(deed.target, Trait.UNBLOCKABLE):
                deed.trace.append(f"{deed.target} cannot be blocked")
            elif deed.works:
                self.blocked[deed.target].append(deed.actor)

    def block(self, deed: Deed) -> bool:
        blockers = self.blocked.get(deed.actor)
        if blockers and deed.strong:
            deed.trace.append(f"too strong for {listed(blockers)} to block")
        elif blockers:
            deed.blocked = True
            deed.trace.append(f"blocked by {listed(blockers)}")
        return deed.blocked

    def deflect(self, deed: Deed) -> None:
        """Once at most. Deflections of one player to different places cancel out."""
        if deflections := self.deflected.get(deed.target):
            deflectors = listed([deflection.actor for deflection in deflections])
            places = {deflection.order.targets[1] for deflection in deflections}
            if len(places) == 1:
                deed.target = places.pop()
                deed.trace.append(f"deflected to {deed.target} by {deflectors}")
            else:
                deed.trace.append(f"the deflections of {deflectors} cancel out")
        if deed.target in self.away:
            deed.missed = True
            deed.trace.append(f"fails, as {deed.target} has commuted")


def _all_behind(deed: Deed, threats: dict[Deed, set[Deed]]) -> set[Deed]:
    """The threats to a deed, the threats to those, and so on."""
    found: set[Deed] = set()
    edge = threats[deed]
    while edge:
        found |= edge
        edge = {threat for other in edge for threat in threats[other]} - found
    return found
