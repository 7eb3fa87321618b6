"""In the games that have secret passives, none shows before it acts."""

from random import Random

import pytest

from rulewright import Game, board, load_setup, ruleset_with
from rulewright.tables import tables_of

NEVER_ACTS = "when hit: if self is Zebra: hurt attacker 7919"
STATUSES = [{"name": "Zebra"}]


@pytest.mark.parametrize(
    ("ruleset", "table"),
    [
        ("mas-arena", "players"),
        ("raid-boss", "players"),
        ("raid-boss", "bosses"),
        ("dungeon", "players"),
        ("dungeon", "enemies"),
        ("spx", "enemies"),
    ],
)
def test_only_its_bearer_and_the_gm_are_shown_one(ruleset, table):
    tables = tables_of(load_setup(ruleset_with(ruleset)))
    tables["statuses"] = [*tables.get("statuses", ()), *STATUSES]
    for row in tables[table][:1] if table == "players" else tables[table]:
        row["passive"] = NEVER_ACTS
    game, rng = Game.new(ruleset, tables, seed=1), Random(1)
    others = game.players[1:2] if table == "players" else game.players[:1]
    gm_knows = False
    for _ in range(60):
        gm_knows = gm_knows or "Zebra" in shown(game, "gm")
        for viewer in (None, *others):
            words = shown(game, viewer)
            assert "Zebra" not in words and "7919" not in words
        if game.outcome:
            break
        name = game.waiting_on[0]
        game.act(name, rng.choice(game.moves(name)))
    assert gm_knows


def shown(game, viewer):
    told = [news.text_for(viewer) for news in game.events]
    return repr([told, game.view(viewer), board(game, viewer)])
