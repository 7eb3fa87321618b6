"""Fitting a fight to the size of the party. The book is silent on it."""

from itertools import cycle, islice

from ..setup.catalogue import Catalogue
from ..setup.rows import MOST_ENEMIES
from ..sheets import Enemy
from ..state import State

ALONE = 0.7
"""A lone character has nobody to revive them, so their enemies have this much of their health."""


def party_size(state: State) -> int:
    return max(1, sum(not (player.dead or player.away) for player in state.players.values()))


def line_up(names: list[str], ratio: float, catalogue: Catalogue) -> list[str]:
    """`ratio` times as many enemies. Each boss comes once, and the others repeat in order."""
    bosses = [name for name in names if catalogue.bestiary[name].boss]
    others = [name for name in names if name not in bosses]
    wanted = min(MOST_ENEMIES, max(1, int(len(names) * ratio + 0.5)))
    if wanted == len(names):
        return names
    return bosses + list(islice(cycle(others), max(0, wanted - len(bosses))))


def share_out(foes: list[Enemy], health: float) -> None:
    """Enemies come whole, so their health makes up the rest: together they have this much."""
    factor = health / sum(foe.max_health for foe in foes)
    for foe in foes:
        foe.base_health = max(1, foe.base_health + round(foe.max_health * (factor - 1)))
        foe.health = foe.max_health
