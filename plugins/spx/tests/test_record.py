"""Posts in a saved game, which come when the players have time and not when it is their turn."""

from datetime import UTC, datetime, timedelta
from itertools import permutations

import pytest

from rulewright import Game, SavedGame, ThreadPost

START = datetime(2027, 1, 4, 9, tzinfo=UTC)
NAMES = ("Ana", "Bo", "Cy", "Di")


def post(name, words, minute):
    return ThreadPost(name, START + timedelta(minutes=minute), f"**{words}**")


def new_game(enemy):
    players = [{"name": n, "weapon": "Bow", "quickness": 4 - at} for at, n in enumerate(NAMES)]
    setup = {"players": players, "enemies": [enemy], "fights": []}
    return Game.new("spx", setup | {"options": {"answer_chance": 0}}, seed=1, at=START)


@pytest.mark.parametrize("order", list(permutations(NAMES))[::5])
def test_four_post_in_any_order_and_each_acts_in_turn(tmp_path, order):
    with SavedGame.create(tmp_path / "a.game", new_game({"name": "Ogre"})) as saved:
        saved.act("gm", "fight Ogre", at=START)
        for minute, name in enumerate(order, 1):
            saved.read([post(name, "Attack Ogre", minute)])
        state = saved.game.state
        assert (state.enemies["Ogre"].health, state.battle.opening) == (100 - 4 * 17, [])
        assert saved.game.waiting_on == ["Ana", "Bo", "Cy"]
        assert not saved.inbox().posts


def test_an_unclear_post_never_finds_a_target_later(tmp_path):
    with SavedGame.create(tmp_path / "a.game", new_game({"name": "Imp", "health": 10})) as saved:
        saved.act("gm", "fight Imp count 2", at=START)
        thread = [post("Ana", "Attack the Imp", 1)]
        saved.read(thread)
        saved.act("Ana", "attack Imp 2", at=START + timedelta(minutes=2))
        saved.read(thread)
        assert [foe.health for foe in saved.game.state.enemies.values()] == [10, 0]
        assert not saved.inbox().posts


def test_a_late_purchase_takes_its_place_without_a_ruling(tmp_path):
    with SavedGame.create(tmp_path / "a.game", new_game({"name": "Ogre"})) as saved:
        saved.act("gm", "give all 50 credits", at=START)
        saved.read([post("Ana", "Buy Vita capsule", 5)])
        saved.read([post("Bo", "Give Ana 10 credits", 1)])
        assert saved.game.view()["players"][0]["credits"] == 50 + 10 - 20
        assert not saved.inbox().posts
