"""Posts, which are read as in the Arena."""

import json

import pytest

from rulewright.testing import run

SETUP = """
players = [
  {name = "Ana", character = "Marrow", companion = "Old Twine"},
  {name = "Bo", character = "Tally"},
]
floors = [
  {name="Gate", events="The Belts", enemies="Paper Wasp, Paper Wasp", exits="Left, Far Right"},
  {name = "Left", exits = "End"},
  {name = "Far Right", checkpoint = true, exits = "End"},
  {name = "End", enemies = "Gate Hound"},
]
"""


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    """A save at each kind of moment, with Ana to act."""
    folder = tmp_path_factory.mktemp("posts")
    (folder / "setup.toml").write_text(SETUP)
    game, saves = folder / "game", {}

    def keep(moment):
        while "Ana" not in run("status", game, "--format", "json").json["waiting_on"]:
            run("act", game, "gm", "advance", *at)
        saves[moment] = folder / moment
        saves[moment].write_bytes(game.read_bytes())

    at = ("--at", "2027-01-04T12:00")
    run("new", "dungeon", game, "--setup", folder / "setup.toml", "--seed", 1, *at)
    keep("stats")
    run("act", game, "gm", "advance", *at)
    keep("event")
    while run("status", game, "--format", "json").json["view"]["phase"] == "event":
        run("act", game, "gm", "advance", *at)
    keep("fight")
    run("edit", game, "players.Ana.hp", 0, *at)
    keep("fallen")
    run("act", game, "Ana", "sacrifice", *at)
    for wasp in "AB":
        run("edit", game, f"fight.enemies.Paper Wasp {wasp}.hp", 0, *at)
    keep("fork")
    run("act", game, "Ana", "vote far", *at)
    run("act", game, "gm", "advance", *at)
    keep("checkpoint")
    return saves


def read(game, text):
    message = {"timestamp": "2027-01-04T18:00:00Z", "content": text, "author": {"name": "Ana"}}
    thread = json.dumps({"messages": [message]})
    return run("read", game, "-", "--dry-run", "--format", "json", "--as", "gm", stdin=thread).json


def test_the_wounded_foe_is_the_one_that_is_hurt(games, tmp_path):
    game = tmp_path / "game"
    game.write_bytes(games["fight"].read_bytes())
    run("edit", game, "fight.enemies.Paper Wasp B.hp", 1, "--at", "2027-01-04T12:00")
    [applied] = read(game, "Clod on the wounded wasp")["applied"]
    assert applied["action"] == "use Clod on Paper Wasp B"


@pytest.mark.parametrize(
    ("moment", "text", "means"),
    [
        ("stats", "stats: 5, 6, 7, 8, 9, 10", "stats Str 5 Agi 6 Con 7 Dex 8 Int 9 Cha 10"),
        (
            "stats",
            "**My sheet**\nStrength: 10\nAgility - 5\nCON 9\nDex 8, Int 7\nCharisma 6\n\nReady!",
            "stats Str 10 Agi 5 Con 9 Dex 8 Int 7 Cha 6",
        ),
        (
            "stats",
            "**Stats**\n10 Charisma\n9 Int\n8 Dex\n7 Agility\n6 Con\n5 Strength",
            "stats Str 5 Agi 7 Con 6 Dex 8 Int 9 Cha 10",
        ),
        (
            "stats",
            "ok, mine: dex 10 / agi 9 / int 8 / con 7 / cha 6 / str 5. let's go",
            "stats Str 5 Agi 9 Con 7 Dex 10 Int 8 Cha 6",
        ),
        ("stats", "**Stats**\n5 6 7 8 9 10", "stats Str 5 Agi 6 Con 7 Dex 8 Int 9 Cha 10"),
        ("stats", "int 10 seems good? not sure", ""),
        ("event", "roll", "roll"),
        ("fight", "**Go**\nSpade Cut on wasp b", "use Spade Cut on Paper Wasp B"),
        ("fight", "**Go**\nClod\n  B", "use Clod on Paper Wasp B"),
        ("fight", "**Go**\nI'll heal Twine with Bind Up", "use Bind Up on Old Twine"),
        ("event", "**Roll the bones!**\nRoll: 1d15 + Agility", "roll Agility"),
        ("event", "**Here goes**\nI roll with int. Wish me luck", "roll Intelligence"),
        ("event", "**Roll**", "roll"),
        ("event", "**Hop**\n/roll 1d15+9", "roll"),
        ("fork", "let's go to the far right", "vote Far Right"),
        ("fight", "**Go**\nOld Twine uses Bind Up on Bo", "use Bind Up on Bo"),
        ("event", "reveal my properties", "reveal properties"),
        ("fight", "**Dig in**\nSpade Cut (0-6)\n   Paper Wasp B", "use Spade Cut on Paper Wasp B"),
        (
            "fight",
            "**Sacrifice is noble**\nwait 5\nclod -> paper wasp a",
            "use Clod on Paper Wasp A",
        ),
        ("fight", "**Hold still**\nBind Up @Old Twine", "use Bind Up on Old Twine"),
        (
            "fight",
            "**Now**\nOverdrive\nGrit\nClod Paper Wasp A\nthen block",
            "overdrive active Grit use Clod on Paper Wasp A then block",
        ),
        ("fight", "**Nothing from me**\npass", "nothing"),
        ("fight", "Swap places with @Bo", "swap Bo"),
        ("fight", "**After you**\nswitch with bo\ndodge", "swap Bo; dodge"),
        ("fallen", "**Forgive me**\nI sacrifice Old Twine.", "sacrifice Old Twine"),
        ("fallen", "black out", "blackout"),
        ("fork", "**Vote: Far Right**\nIt sounds drier.", "vote Far Right"),
        ("fork", "> vote Left\nI vote for the far right!", "vote Far Right"),
        ("fork", "**Onward**\n~~vote Far Right~~ go left", "vote Left"),
        ("checkpoint", "**Come back**\nRevive my companion", "revive Old Twine"),
        ("checkpoint", "pass", "pass"),
    ],
)
def test_an_action_is_read(games, moment, text, means):
    result = read(games[moment], text)
    assert "; ".join(post["action"] for post in result["applied"]) == means, result
    assert result["refused"] == result["unclear"] == []


@pytest.mark.parametrize(
    ("moment", "text", "verdict", "says"),
    [
        ("fork", "vote Lfet", "unclear", '"Left"'),
        ("fork", "vote End", "unclear", "not an exit"),
        ("fork", "vite Left", "unclear", '"vote"'),
        ("event", "roll?", "unclear", "question"),
        ("event", "roll strength", "refused", "Agility or Intelligence"),
        ("event", "**Go**\nBlock", "refused", "no fight"),
        ("stats", "Str 10 Agi 10 Con 8 Dex 7 Int 6 Cha 5", "refused", "once each"),
        ("fight", "**Go**\nSpade Cut @Paper Wasp", "unclear", "Paper Wasp A or Paper Wasp B"),
        ("fight", "**Go**\nSpade Cut the wasp", "unclear", "Paper Wasp A or Paper Wasp B"),
        ("fight", "**Go**\nSpade Cut, all enemies", "refused", "1 at most, not 2"),
        ("stats", "**Stats**", "unclear", "six stats"),
        ("fight", "**Go**\nSpade Cut @Bo", "refused", "dungeonmate"),
        ("fight", "**Go**\nduel Bo", "unclear", "action's place"),
    ],
)
def test_a_faulty_post_is_listed(games, moment, text, verdict, says):
    result = read(games[moment], text)
    assert result["applied"] == []
    assert says in result[verdict][0]["reason"]


@pytest.mark.parametrize(
    "text",
    [
        "let's go!",
        "let's roll",
        "pass the biscuits",
        "go team!",
        "I vote that we all calm down",
        "> roll\nnice",
        "roles? no",
    ],
)
@pytest.mark.parametrize("moment", ["event", "fork"])
def test_talk_is_skipped(games, moment, text):
    result = read(games[moment], text)
    assert result["applied"] == result["refused"] == result["unclear"] == []
