"""The vote count, and the size of a large game."""

import json

import pytest

from rulewright import Game


def count_lines(forum, output="text"):
    return forum.run("status", "--format", output).out


def test_the_count_marks_who_is_one_vote_from_execution(forum):
    for voter in ("Ana", "Uma"):
        forum.act(voter, "vote Bo")
    assert "E-1" not in count_lines(forum)
    forum.act("Vic", "vote Bo")
    assert "Bo (3): Ana, Uma, Vic — E-1" in count_lines(forum)
    forum.act("Wes", "vote Bo")
    assert "E-1" not in count_lines(forum)


def test_the_count_shows_an_edited_weight(forum):
    forum.act("Ana", "vote Bo")
    forum.act("Uma", "vote Vic")
    forum.run("edit", "Ana.weight", 3)
    forum.run("edit", "Uma.weight", 0)
    assert "Bo (3): Ana ×3 — E-1" in count_lines(forum)
    assert "Vic (0): Uma ×0" in count_lines(forum)


def test_each_past_day_keeps_the_count_that_decided_it(town):
    game = town(Val="vengeful", Mo="mafioso")
    game.votes(Mo="Uma", Uma="Val", Vic="Val", Wes="Val", Xia="Val")
    game.act("Val", "avenge Uma")
    game.night()
    game.votes(Vic="Mo")
    game.night()
    first, second = game.view["final_counts"]
    assert [(wagon["target"], wagon["votes"]) for wagon in first["wagons"]] == [
        ("Val", 4),
        ("Uma", 1),
    ]
    assert (first["condemned"], first["not_voting"]) == ("Val", ["Val", "Yul"])
    assert (second["day"], second["condemned"], len(second["wagons"])) == (2, None, 1)


def test_a_past_days_count_is_shown_below_todays(forum):
    forum.act("Ana", "vote Bo")
    forum.act("gm", "advance", hours=1)
    forum.act("gm", "advance", hours=2)
    today, _, past = count_lines(forum).partition("Day 1: final count")
    assert "Day 2: vote count" in today
    assert "Bo (1): Ana" in past


def test_the_count_links_each_vote_to_its_post(forum):
    posts = [("Ana", "Uma"), ("Ana", "Bo"), ("Ana", "Bo"), ("Ana", "gm")]
    posts += [(voter, "Bo") for voter in ("Uma", "Vic", "Wes")]
    messages = [
        {
            "id": str(number),
            "timestamp": f"2027-01-04T13:0{number}:00Z",
            "author": {"name": voter},
            "content": f"**Vote: {target}**",
        }
        for number, (voter, target) in enumerate(posts, 1)
    ]
    forum.read(json.dumps({"guild": {"id": "8"}, "channel": {"id": "9"}, "messages": messages}))
    forum.act("gm", "advance", hours=5)
    link = "https://discord.com/channels/8/9/{}".format
    assert f"[url={link(2)}]Ana[/url], [url={link(5)}]Uma[/url]" in count_lines(forum, "bbcode")
    assert link(7) in count_lines(forum, "markdown")


def told_in_a_night(players):
    """Roughly the characters that a log needs: the words, and who is told them."""
    rows = [{"name": f"P{n:03}", "role": "VT" if n % 4 else "goon"} for n in range(players)]
    game = Game.new("mafia", {"players": rows})
    told = list(game.table.told)
    for name, words in [("gm", "advance"), *((row["name"], "kill P001") for row in rows[::4])]:
        game.act(name, words)
        told += game.table.told
    return sum(len(event.text()) + 10 * len(to or ()) for event, to in told)


def test_what_a_night_tells_grows_in_step_with_the_players():
    assert told_in_a_night(400) == pytest.approx(4 * told_in_a_night(100), rel=0.1)


def test_a_large_mafia_still_know_each_other_and_their_kill(town):
    game = town(**{f"M{n}": "goon" for n in range(12)})
    assert "M0, M1" in game.told("M11")
    assert "M0" not in game.told("Uma")
    game.act("gm", "advance")
    game.act("M0", "kill Uma")
    game.act("M1", "kill Vic")
    assert "M1 will kill Vic" in game.told("M0")
    assert game.game.view("M9")["orders"][0]["targets"] == ["Vic"]
