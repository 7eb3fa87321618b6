"""The game as it might be, for all that the players know."""

from copy import deepcopy
from dataclasses import replace
from random import Random

from rulewright import GM, Viewer

from ..setup.spawn import Spawner
from ..sheets import Enemy
from ..state import State
from ..vocabulary import ATTRIBUTES
from .view import wounds


def guess_state(state: State, viewer: Viewer, rng: Random) -> State:
    """Enemies' numbers, the GM's orders and the chest are dealt again."""
    guess = deepcopy(state)
    if viewer == GM:
        return guess
    source = Spawner(state.catalogue, state.rules, rng.choice, state.stage + 1)
    guess.chest = [source.gear("Legendary") for _ in guess.chest]
    if guess.battle:
        guess.battle.orders.clear()
    for fighter in guess.everyone():
        fighter.load.held = fighter.load.known_to(viewer)
    for foe in (*guess.enemies.values(), *guess.allies.values()):
        _deal(foe, source, rng)
    return guess


def _deal(foe: Enemy, source: Spawner, rng: Random) -> None:
    looks, level = wounds(foe), source.level + rng.randint(0, 5)
    for attribute in ATTRIBUTES:
        seen = attribute in ("speed", "jump")
        foe.attributes[attribute] = foe.stat(attribute) if seen else rng.randint(0, 12 + 3 * level)
    skills = [name for name, row in source.catalogue.skills.items() if row.kind != "passive"]
    foe.skills = dict.fromkeys(rng.sample(skills, min(len(skills), rng.randint(0, 2))), 1)
    foe.level, foe.armor = level, source.armor("Normal")
    foe.passive, foe.cooldowns, foe.extra = "", {}, {}
    history = {name: n for name, n in foe.load.history.items() if not name.startswith("hp_")}
    foe.load = replace(foe.load, counters={}, used={}, history=history)
    foe.leaps, foe.follows = rng.random() < 0.3, rng.random() < 0.3
    if foe.weapon:
        foe.weapon.damage, foe.weapon.mods = source.weapon().damage, []
        foe.weapon.effect = ""
    foe.base_health = rng.randint(30, 60 + 20 * level)
    foe.energy = rng.randint(0, foe.max_energy)
    foe.health = {"down": 0, "unhurt": foe.max_health}.get(looks, 0)
    while wounds(foe) != looks:
        foe.health = rng.randint(1, foe.max_health)
