"""Strength and item weights."""

from rulewright import Refused

from ..gear import Thing
from ..sheets import Fighter, carry_of
from .catalogue import Catalogue
from .effects import Contain, of_kind


def load(fighter: Fighter, catalogue: Catalogue) -> float:
    """The pounds carried. What is not worn or in hand is packed into the best containers first."""
    carried = sum(piece.weight for piece in fighter.worn)
    loose = sum(piece.weight for piece in fighter.pack.gear)
    containers = []
    for name, count in fighter.pack.items.items():
        row = catalogue.items[name]
        if container := next(of_kind(Contain, row.effects), None):
            containers.append((container.percent, container.pounds * count))
            carried += row.weight * count
        else:
            loose += row.weight * count
    for percent, room in sorted(containers):
        packed = min(loose, room)
        carried += packed * percent / 100
        loose -= packed
    return round(carried + loose, 2)


def travels_light(fighter: Fighter, catalogue: Catalogue, more: Thing | None = None) -> bool:
    """They could carry it all without a container or an armor's help, so any change will do."""
    pounds = 0.0
    for piece in (fighter.weapon, fighter.armor, more, *fighter.pack.gear):
        if piece:
            pounds += catalogue.items[piece].weight if isinstance(piece, str) else piece.weight
    for name, count in fighter.pack.items.items():
        pounds += catalogue.items[name].weight * count
    return pounds <= carry_of(fighter.attributes["strength"])


def check_weight(fighter: Fighter, catalogue: Catalogue) -> None:
    """Nothing heavier than they can lift, and no more in all than they can carry."""
    name, strength = fighter.name, fighter.stat("strength")
    weights = {item: catalogue.items[item].weight for item in fighter.pack.items}
    weights |= {piece.name: piece.weight for piece in (*fighter.worn, *fighter.pack.gear)}
    for thing, pounds in weights.items():
        if pounds > fighter.lift:
            raise Refused(
                f"{thing} weighs {pounds:g} lb, and {name} can lift {fighter.lift} lb "
                f"(100 + 10 × {strength} strength).",
                public=True,
            )
    if (pounds := load(fighter, catalogue)) > fighter.carry:
        raise Refused(
            f"{name} would carry {pounds:g} lb, and can carry {fighter.carry} lb "
            f"(50 + 5 × {strength} strength). Drop something, or get a container.",
            public=True,
        )
