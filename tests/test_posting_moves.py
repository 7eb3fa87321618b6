"""Whatever `moves` lists can be posted just as it is written."""

from datetime import UTC, datetime
from random import Random

import pytest

from rulewright import Game, Line, Post, Span, Style, Understood, extensions
from rulewright.toolkit.reading import read_post

TIME = datetime(2027, 1, 4, tzinfo=UTC)
STEPS = 40


def after(game, name, actions):
    copy = game.copy()
    for action in actions:
        copy.act(name, action, at=TIME)
    return copy.view("gm")


@pytest.mark.parametrize("ruleset", sorted(extensions("rulesets")))
def test_a_move_is_read_from_its_own_words(ruleset):
    game, rng = Game.new(ruleset, seed=1, at=TIME), Random(1)
    for _ in range(STEPS):
        if game.outcome:
            break
        name = rng.choice(game.waiting_on)
        move = rng.choice(game.moves(name))
        if name != "gm":
            style = Style.BOLD if ruleset == "mafia" else Style.PLAIN
            lines = (Line((Span(str(move), style),)),)
            found = read_post(game, Post(game.seat(name), TIME, lines, move.secret, game.roster))
            read = [item.action for item in found if isinstance(item, Understood)]
            assert read and len(read) == len(found), (str(move), found)
            assert after(game, name, read) == after(game, name, [move]), (str(move), read)
        game.act(name, move, at=TIME)
