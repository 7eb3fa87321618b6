"""The list of the verbs and triggers in play must never leave one out."""

from random import Random

import pytest

from rulewright import Game

STEPS = 150


@pytest.mark.parametrize(
    "ruleset", ["mas-arena", "raid-boss", "dungeon", "spx", "d6-legends", "spirit-summoner"]
)
@pytest.mark.parametrize("seed", [1, 2])
def test_a_game_that_keeps_the_list_plays_as_one_that_makes_it_again(ruleset, seed):
    kept, fresh = Game.new(ruleset, seed=seed), Game.new(ruleset, seed=seed)
    rng = Random(seed)
    for _ in range(STEPS):
        if kept.outcome:
            break
        name = kept.waiting_on[0]
        fresh.state.heeded = None
        moves = kept.moves(name)
        assert moves == fresh.moves(name)
        move = rng.choice(moves)
        told = [[news.text_for("gm") for news in game.act(name, move)] for game in (kept, fresh)]
        assert told[0] == told[1]
    assert kept.snapshot()["state"] == fresh.snapshot()["state"]
