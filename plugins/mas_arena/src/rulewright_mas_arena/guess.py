"""The game as it might be, for all that one seat knows."""

from copy import deepcopy
from dataclasses import replace
from random import Random
from typing import TypeVar

from rulewright import GM, Viewer

from .combat.publicity import is_known_to
from .moves import plans_for
from .rules.areas import RED, VIOLET
from .setup.party import dealt_again
from .state import Instinct, Player, State

_S = TypeVar("_S", bound=State)


def guess_state(state: _S, viewer: Viewer, rng: Random) -> _S:
    """Every sheet that the viewer cannot see is dealt again from the shipped characters."""
    guess = deepcopy(state)
    hidden = [seat for seat in guess.players if viewer not in (seat, GM)]
    for seat in hidden:
        real = guess.players[seat]
        guess.players[seat] = Player(
            **dealt_again(real, rng, viewer),
            area=real.area,
            away=real.away,
            penalties=real.penalties,
            creature=real.creature
            and Instinct(("nothing",), "random", master=real.creature.master),
            colour=rng.randint(RED, VIOLET),
        )
    if viewer and (me := guess.players.get(viewer)):
        me.load.held = [held for held in me.load.held if is_known_to(held, me, viewer)]
    for duel in guess.duels:
        for attack in duel.hanging:
            if attack.source in hidden:
                kit = guess.players[attack.source].skills.values()
                like = rng.choice([s for s in kit if s.hostile and isinstance(s.damage, int)])
                attack.skill, attack.base = replace(like, name=attack.skill.name), int(like.damage)
                attack.overdriven = False
    # A plan with no action yet does not show, so it is dropped. The others are dealt again.
    for seat in hidden:
        if (plan := guess.plans.pop(seat, None)) and plan.first and seat not in guess.out:
            guess.plans[seat] = rng.choice([p for p in plans_for(guess, seat) if p.first])
    return guess
