"""The Dungeon in a saved game: posts in any order, and the sections of its story."""

from datetime import UTC, datetime, timedelta
from itertools import permutations

import pytest

from rulewright import Game, SavedGame, ThreadPost

START = datetime(2027, 1, 4, 18, tzinfo=UTC)
PARTY = ("Ana", "Bo", "Cy", "Di")
HALL = {"name": "Hall", "events": "Door"}


@pytest.mark.parametrize("order", list(permutations(PARTY))[::5])
def test_four_players_post_in_any_order_and_each_acts_in_turn(order, tables, tmp_path):
    floors = [{"name": "Pit", "events": "Door", "enemies": "Dummy", "exits": "Hall"}, HALL]
    game = Game.new("dungeon", tables(4, floors), seed=1, at=START)
    by_saved = [p["name"] for p in sorted(game.view()["players"], key=lambda p: p["saved"])]
    posts = [(name, words) for words in ("Roll", "Punch Dummy") for name in order]
    with SavedGame.create(tmp_path / "pit.game", game) as saved:
        for minute, (name, words) in enumerate(posts, 1):
            saved.read([ThreadPost(name, START + timedelta(minutes=minute), words)])
        told = [game.named(item.entry.text) for item in saved.log().events]
        assert (saved.inbox().posts, saved.game.view()["round"]) == ([], 2)
    assert [text.split("'")[0] for text in told if "roll for Door" in text] == by_saved
    assert [text.split("'")[0] for text in told if "hits Dummy" in text] == by_saved[::-1]


def test_a_floor_that_is_played_again_has_sections_of_its_own(tables, tmp_path):
    floors = [
        {"name": "Camp", "checkpoint": True, "exits": "Pit"},
        {"name": "Pit", "enemies": "Dummy"},
    ]
    with SavedGame.create(tmp_path / "pit.game", Game.new("dungeon", tables(1, floors))) as saved:
        for _ in range(2):
            saved.act("gm", "hurt Ana 300")
            saved.act("Ana", "blackout")
        titles = [one.title for one in saved.chronicle().rounds]
    assert [title for title in titles if "round" in title] == [
        "Floor 2, round 1",
        "Floor 2 (2), round 1",
        "Floor 2 (3), round 1",
    ]
