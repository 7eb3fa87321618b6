"""Strength and item weights."""

from rulewright import Refused

from ..gear import Thing
from ..sheets import Fighter, carry_of
from .catalogue import Catalogue


def load(fighter: Fighter, catalogue: Catalogue) -> float:
    """The pounds carried. What is not worn or in hand is packed into the best containers first."""
    carried = sum(piece.weight for piece in fighter.worn)
    loose = sum(piece.weight for piece in fighter.pack.gear)
    containers = []
    for name, count in fighter.pack.items.items():
        row = catalogue.items[name]
        if row.container:
            room, percent = row.container
            containers.append((percent, room * count))
            carried += row.weight * count
        else:
            loose += row.weight * count
    for percent, room in sorted(containers):
        packed = min(loose, room)
        carried += packed * percent / 100
        loose -= packed
    return round(carried + loose, 2)


def spare_pounds(fighter: Fighter, catalogue: Catalogue) -> float:
    """How much more they could carry with no help from a container or an armor."""
    pounds = sum(piece.weight for piece in (*fighter.worn, *fighter.pack.gear))
    for name, count in fighter.pack.items.items():
        pounds += catalogue.items[name].weight * count
    return carry_of(fighter.attributes["strength"]) - pounds


def travels_light(fighter: Fighter, catalogue: Catalogue, more: Thing | None = None) -> bool:
    """They have room to spare, so any change of gear will do."""
    pounds = catalogue.items[more].weight if isinstance(more, str) else more.weight if more else 0
    return pounds <= spare_pounds(fighter, catalogue)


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
