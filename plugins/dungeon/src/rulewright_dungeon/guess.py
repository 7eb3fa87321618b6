"""The run as it might be, for all that one seat knows."""

from copy import deepcopy
from dataclasses import replace
from random import Random

from rulewright import GM, Seat, Viewer
from rulewright_mas_arena import dealt_again, known_load

from .rules.companions import lend_skills
from .state import Companion, Hero, State

_PUBLIC = ("companion", "stats", "saved", "blessed", "blacked_out")


def guess_state(state: State, viewer: Viewer, rng: Random) -> State:
    """The others' sheets, the enemies' and whatever lies ahead are dealt again."""
    guess = deepcopy(state)
    if viewer == GM:
        return guess
    for holder in guess.now_and_at_camp:
        _deal_heroes(holder.players, holder.companions, viewer, rng)
    if guess.camp:
        for seat, hero in guess.players.items():
            if seat != viewer:
                guess.camp.players[seat].skills |= {
                    name: skill for name, skill in hero.skills.items() if name in hero.revealed
                }
    bestiary = list(guess.bestiary.values())
    for name, enemy in guess.enemies.items():
        like = deepcopy(rng.choice(bestiary))
        guess.enemies[name] = replace(
            like, id=name, hp=enemy.hp, max_hp=enemy.max_hp, load=known_load(enemy, viewer)
        )
    _deal_floors(guess, rng)
    return guess


def _deal_heroes(
    players: dict[Seat, Hero], companions: dict[Seat, Companion], viewer: Viewer, rng: Random
) -> None:
    for seat, real in players.items():
        if seat != viewer:
            public = {name: getattr(real, name) for name in _PUBLIC}
            players[seat] = Hero(**dealt_again(real, rng, viewer), **public)
            if not companions[real.companion].lost:
                lend_skills(companions[real.companion], players[seat])


def _deal_floors(guess: State, rng: Random) -> None:
    unseen = [name for name in guess.floors if name not in (*guess.path, *guess.abandoned)]
    contents = rng.sample([guess.floors[name] for name in unseen], len(unseen))
    for name, other in zip(unseen, contents, strict=True):
        real = guess.floors[name]
        guess.floors[name] = replace(other, hint=real.hint, exits=real.exits)
    if guess.phase == "event":
        like = rng.choice(list(guess.floors.values()))
        guess.ahead, guess.lurking = list(like.events[1:]), list(like.enemies)
