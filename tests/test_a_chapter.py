"""A thread in, a resolved chapter out."""

import re

import pytest

SHEETS = ("Fire", "Water", "Earth", "Kinetical", "Physical", "immune", "1.3", "Flame Arc", "Quake")


@pytest.fixture
def posted(arena):
    arena("read", arena.chapter_1)
    return arena


def test_the_thread_gives_four_actions_and_a_claim(arena):
    result = arena("read", arena.chapter_1, "--format", "json")
    assert [post["author"] for post in result.json["applied"]] == ["Dani", "Dan", "Zoë", "Big Mo"]
    assert result.json["refused"] == result.json["unclear"] == []
    assert result.json["strangers"] == {"a spectator": 1}
    assert result.json["waiting_on"] == ["gm"]
    assert "for the record" in result.err


def test_the_chapter_is_resolved_by_the_book(posted):
    report = posted("act", "gm", "advance").out
    assert posted.column("hp") == {"Dan": 300 - 39, "Dani": 280, "Zoë": 240 - 20, "Big Mo": 350}
    assert re.search(r"Zoë +·+█+ +6–12 +Rifle on Dan", report)
    assert re.search(r"Dan +█+░+ +261/300", report)
    assert "Up next: Dan, Dani, Zoë and Big Mo" in report


def test_the_gm_sees_the_working(posted):
    report = posted("act", "gm", "advance", "--as", "gm").out
    assert "do not post" in report.splitlines()[0]
    assert "60 × 1.3 (Water on Fire) × 0.5 (block) = 39" in report
    assert "15 × 1.3 (Physical on Kinetical) = 19.5 → 20" in report


@pytest.mark.parametrize("output", ["text", "markdown", "json"])
def test_no_public_output_gives_away_a_sheet(arena, output):
    commands = [
        ("read", arena.chapter_1),
        ("act", "gm", "advance"),
        ("status",),
        ("log",),
        ("undo",),
    ]
    printed = arena.new.out + "".join(arena(*words, "--format", output).out for words in commands)
    assert "261" in printed
    assert [word for word in SHEETS if word in printed] == []


def test_a_player_sees_their_own_sheet_and_no_other(posted):
    posted("act", "gm", "advance")
    printed = posted("status", "--as", "dan").out + posted("log", "--as", "dan").out
    assert "Flame Arc" in printed
    assert "Quake" not in printed
    assert "Water" not in printed


def test_a_dry_run_shows_the_same_and_saves_nothing(posted):
    before = posted.path.read_bytes()
    preview = posted("act", "gm", "advance", "--dry-run").out
    assert posted.path.read_bytes() == before
    assert posted("act", "gm", "advance").out == preview


def test_the_outbox_holds_each_message_until_it_is_sent(arena):
    assert "rulewright outbox" in arena.new.err
    first = {item["to"]: item["messages"] for item in arena.json("outbox", "--done")["outbox"]}
    assert "Quake" in first["Big Mo"][0]
    assert "Quake" not in first["Dan"][0]
    assert arena.json("outbox")["outbox"] == []
    assert "outbox" not in arena("act", "Dan", "block").err


def test_a_private_refusal_goes_to_the_gm_and_the_player(arena):
    arena("outbox", "--done")
    arena("edit", "Dan.vp", 25)
    before = arena.json("status", "--as", "gm")
    refusal = arena("act", "Dan", "flame", "arc", "dani", code=1)
    assert refusal.out == ""
    assert "costs 30 VP and Dan has 25" in refusal.err
    [message] = arena.json("outbox")["outbox"]
    assert message["to"] == "Dan"
    assert "costs 30 VP" in message["messages"][0]
    assert arena.json("status", "--as", "gm") == before


def test_every_listed_move_is_taken_by_act(arena):
    moves = arena.json("moves", "--as", "Zoë")["moves"]
    assert "use Rifle on Big Mo" in moves
    for move in moves:
        arena("act", "Zoë", *move.split(), "--dry-run")


def test_a_name_with_a_space_needs_no_quotes(arena):
    arena("act", "Big", "Mo", "block")
    assert "Big Mo" not in arena.json("status", "--as", "gm")["waiting_on"]


def test_a_viewer_counts_only_the_steps_that_they_saw(arena):
    arena("act", "gm", "note", "Dan is up to something")
    arena("act", "Dan", "block")
    assert arena.json("status")["step"] == 1
    assert arena.json("status", "--as", "gm")["step"] == 2
    assert [event["step"] for event in arena.json("log", "--since", 0)["events"]] == [1]
    assert "up to something" not in arena("log", "--as", "Dan").out
    assert "up to something" in arena("log", "--as", "gm").out


def test_a_replacement_takes_the_seat_as_it_is(posted):
    posted("act", "gm", "replace", "Dan", "Old Tom")
    assert "hits Old Tom through a block" in posted("act", "gm", "advance").out
    assert posted.column("hp")["Old Tom"] == 261
    assert posted.read("[2099-01-01 10:00] Dan\nblock")["strangers"] == {"Dan": 1}
    posted("act", "gm", "replace", "Zoë", "tidecaller", code=1)


def test_an_adjustment_is_spent_on_the_next_damage(posted):
    posted("act", "gm", "adjust", "Zoë", "+10", "wet", "boards")
    posted("act", "gm", "adjust", "Zoë", "x2", "the plot")
    posted("act", "gm", "adjust", "Dan", "-20", "a lucky coin")
    posted("act", "gm", "adjust", "Dan", "lots", "why not", code=1)
    assert "(15 + 10 (wet boards))" in posted("act", "gm", "advance", "--as", "gm").out
    assert posted.column("hp")["Zoë"] == 240 - 65  # (15 + 10) × 1.3 × 2
    assert posted.column("hp")["Dan"] == 300 - 26  # (60 − 20) × 1.3 × 0.5
    posted("act", "Big Mo", "shove", "zoe")
    posted("act", "gm", "advance")
    assert posted.column("hp")["Zoë"] == 240 - 65 - 20


@pytest.mark.parametrize(("face", "left"), [(50, 300 - 78), (51, 300)])
def test_real_dice_take_the_place_of_the_seeds(arena, face, left):
    arena("act", "Dani", "torrent", "Dan")
    arena("act", "Dan", "dodge")
    before = arena.path.read_bytes()
    for wrong in ("101", "50,50", "six"):
        arena("act", "gm", "advance", "--dice", wrong, code=2)
    assert arena.path.read_bytes() == before
    arena("act", "gm", "advance", "--dice", face)
    assert arena.column("hp")["Dan"] == left
    assert "dice by hand" in arena("log", "--as", "gm").out


def test_a_house_rule_changes_only_the_games_that_chose_it(posted, new_arena):
    chosen = new_arena("chosen.game", "--with", "first_blood")
    chosen("read", chosen.chapter_1)
    assert "× 2 (first blood)" in chosen("act", "gm", "advance").out
    posted("act", "gm", "advance")
    assert chosen.column("hp")["Zoë"] == 240 - 39  # 15 × 1.3 × 2
    assert chosen.column("hp")["Dan"] == 300 - 39  # no longer the first
    assert posted.column("hp")["Zoë"] == 240 - 20
