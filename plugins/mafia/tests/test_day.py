"""The day (Handbook 3.1), from memory and from a thread."""

import json

import pytest

from rulewright import shipped_setup
from rulewright_mafia import Mafia


@pytest.mark.parametrize(("alive", "needed"), [(6, 4), (5, 3)])
def test_the_books_majorities(town, alive, needed):
    game = town(alive - 1, Mo="mafioso")
    for count, voter in enumerate(game.view["alive"][:needed], 1):
        game.act(voter, "vote Uma")
        assert game.view["condemned"] == ("Uma" if count == needed else None)


def test_after_the_deciding_vote_nothing_changes_until_the_gm_advances(town):
    game = town(Mo="mafioso")
    game.condemn("Uma")
    before = game.view
    for name, words in [
        ("Mo", "unvote"),
        ("Yul", "vote Mo"),
        ("Yul", "abstain"),
        ("Yul", "extend"),
    ]:
        assert game.refusal(name, words).public
    assert (game.view, before["phase"], "Uma" in before["alive"]) == (before, "post-trial", True)
    assert "Uma is executed. Role: Townie (town)." in game.act("gm", "advance")
    assert game.view["phase"] == "night"


def test_a_majority_may_abstain(town):
    game = town(4, Mo="mafioso")
    for voter in ("Uma", "Vic", "Wes"):
        game.act(voter, "abstain")
    assert (game.view["phase"], game.view["condemned"]) == ("post-trial", None)
    assert "Nobody is executed" in game.act("gm", "advance")


def test_with_no_majority_nobody_is_executed(town):
    game = town(Mo="mafioso")
    game.act("Uma", "vote Mo")
    game.act("gm", "advance")
    assert (len(game.view["alive"]), game.view["votes"]) == (6, {})


def test_a_majority_extends_the_day_once_and_a_late_vote_counts(town):
    game = town(4, Mo="mafioso")
    for name in ("Uma", "Uma", "Vic"):
        game.act(name, "extend")
    assert game.view["deadline"] == "2027-01-06T12:00:00Z"
    game.act("Wes", "extend")
    assert game.view["deadline"] == "2027-01-07T12:00:00Z"
    game.refusal("Xia", "extend")
    assert "late" not in game.act("Uma", "vote Mo", hours=72)
    assert "late" in game.act("Vic", "vote Mo", hours=73)
    assert (list(game.view["votes"]), game.view["late"]) == (["Uma", "Vic"], ["Vic"])


def test_three_penalties_remove_a_player_and_the_smaller_majority_counts(town):
    game = town(Mo="mafioso")
    for voter in ("Uma", "Vic", "Wes"):
        game.act(voter, "vote Mo")
    for words in ("penalty", "penalty", "pardon", "penalty"):
        game.act("gm", f"{words} Yul")
    assert "Yul" in game.view["alive"]
    game.act("gm", "penalty Yul")
    assert ("Yul" in game.view["alive"], game.view["condemned"]) == (False, "Mo")


def test_a_condemned_assassin_cannot_win_before_the_execution(town):
    game = town(2, Ash="assassin")
    game.condemn("Ash")
    game.act("Ash", "assassinate Uma")
    game.act("gm", "advance")
    assert game.winners == ["town"]


def test_a_replacement_takes_the_seat_with_its_votes_and_its_past(town):
    game = town(Ana="cop", Mo="mafioso")
    game.night(Ana="investigate Mo")
    game.act("Ana", "vote Mo")
    game.act("Mo", "vote Ana")
    game.act("gm", "replace Ana Zed")
    assert game.view["votes"] == {"Zed": "Mo", "Mo": "Zed"}
    assert game.game.view("Zed")["you"]["results"] == ["Night 1: Mo is Mafia."]


def test_an_edit_that_kills_is_followed_up(town):
    game = town(Mo="mafioso")
    game.act("Uma", "vote Vic")
    game.game.edit("Vic.alive", "false")
    assert game.view["votes"] == {}
    game.game.edit("Mo.alive", "false")
    assert game.winners == ["town"]


def test_a_changed_setup_changes_options_and_roles(town):
    game = town(Doc="doctor", Mo="mafioso").game
    roles = [
        r.model_copy(update={"shots": 0}) if r.name == "doctor" else r for r in game.setup.roles
    ]
    options = shipped_setup(Mafia).options.model_copy(update={"day_hours": 24})
    new = game.setup.model_copy(update={"roles": roles, "options": options})
    game.ruleset.revise(game.state, game.setup, new, game.table)
    assert game.view()["deadline"] == "2027-01-05T12:00:00Z"
    assert "Uses left: 0" in game.view("Doc")["you"]["message"]


def test_the_vote_count_is_ready_to_paste(forum):
    votes = [
        ("Uma", "Ana"),
        ("Wes", "Bo"),
        ("Vic", "Bo"),
        ("Uma", "Bo"),
        ("Wes", "Bo"),
        ("Bo", "Ana"),
    ]
    forum.read(forum.typed(*((voter, f"**Vote: {target}**") for voter, target in votes)))
    assert forum.run("status", "--format", "bbcode").out.splitlines()[:6] == [
        "[b][u]Day 1: vote count[/u][/b]",
        "• Bo (3): Wes, Vic, Uma — E-1",
        "• Ana (1): Bo",
        "• Not voting (3): Ana, Cy, Xia",
        "With 7 alive, it takes 4 votes to execute.",
        "Deadline: Wed 06 Jan 2027, 12:00 UTC",
    ]
    assert "- Bo (3): Wes, Vic, Uma — E-1\n" in forum.run("status", "--format", "markdown").out


def test_the_wagons_are_charted_over_the_day(town):
    game = town(Mo="mafioso")
    for name, words in [("Uma", "vote Mo"), ("Vic", "vote Mo"), ("Uma", "vote Vic")]:
        game.act(name, words)
    game.act("gm", "advance")
    counts = [count["votes"] for count in game.view["counts"]]
    assert counts == [{"Mo": 1}, {"Mo": 2}, {"Mo": 1, "Vic": 1}]


def test_a_vote_after_the_deciding_one_is_refused(forum):
    posts = [(voter, "**Vote: Bo**") for voter in ("Ana", "Uma", "Vic", "Wes")]
    report = forum.read(forum.typed(*posts, ("Wes", "**Unvote**"), ("Bo", "**Vote: Ana**")))
    assert [row["author"] for row in report["refused"]] == ["Wes", "Bo"]
    assert forum.view()["votes"] == dict.fromkeys(("Ana", "Uma", "Vic", "Wes"), "Bo")


def test_an_actors_vote_passes_for_talk_in_public(forum):
    thread = forum.typed(("Cy", "**Vote: Bo**"))
    assert forum.read(thread, "--dry-run", "--as", "gm")["applied"][0]["author"] == "Cy"
    public = forum.read(thread)
    assert (public["applied"], public["refused"], public["events"], public["talk"]) == (
        [],
        [],
        [],
        1,
    )


def test_the_gm_is_told_who_is_due_a_ping_or_a_penalty(forum):
    thread = forum.typed(
        ("Vic", "Mod: V/LA until Friday", 1),
        ("Uma", "Wes is V/LA, I think.", 26),
        ("Bo", "Hello.", 27),
        ("Cy", "**Vote: Quentin**", 40),
        ("Ana", "Anyone there?", 50),
    )
    forum.read(thread)
    view = forum.view("--as", "gm")
    assert (view["duties"]["ping"], view["duties"]["penalty"]) == (["Uma"], ["Wes", "Xia"])
    assert "Due a ping (24 hours silent): Uma" in forum.run("status", "--as", "gm").out
    assert "ping" not in forum.run("status").out
    before = forum.path.read_bytes()
    forum.read(thread)
    assert forum.path.read_bytes() == before
    forum.read(forum.typed(("Vic", "I'm back from V/LA.", 51)))
    assert forum.view()["vla"] == []


def test_the_dead_get_one_bah(forum):
    forum.act("gm", "remove Uma", hours=2)
    posts = [("Uma", "Still here.", 1), ("Uma", "Bah!", 3)]
    forum.read(forum.typed(*posts))
    assert forum.view("--as", "gm")["duties"]["dead_posting"] == {}
    for _ in range(2):
        forum.read(forum.typed(*posts, ("Uma", "It was Bo!", 4)))
        assert forum.view("--as", "gm")["duties"]["dead_posting"] == {"Uma": 1}


def export(*messages):
    rows = [
        {"id": n, "timestamp": f"2027-01-04T13:0{n}:00Z", "author": {"name": name}} | fields
        for n, (name, fields) in enumerate(messages, 1)
    ]
    return json.dumps({"messages": rows})


def test_edited_posts_are_listed_and_an_edit_makes_no_vote(forum):
    marked = ("Ana", {"content": "Hm.", "timestampEdited": "2027-01-04T14:00:00Z"})
    forum.read(export(marked, ("Uma", {"content": "Hello."})))
    assert list(forum.view("--as", "gm")["duties"]["edited"]) == ["Ana"]
    report = forum.read(export(marked, ("Uma", {"content": "**Vote: Bo**"})))
    assert [row["kind"] for row in report["unclear"]] == ["edited"]
    view = forum.view("--as", "gm")
    assert view["votes"] == {}
    assert view["duties"]["edited"] == {
        "Ana": ["2027-01-04T13:01:00Z"],
        "Uma": ["2027-01-04T13:02:00Z"],
    }


def test_night_actions_count_only_in_private(forum):
    forum.act("gm", "advance")
    assert len(forum.read(forum.typed(("Bo", "**Kill: Uma**")))["refused"]) == 1
    thread = forum.typed(
        ("Bo", "kill Uma or Vic?"),
        ("Bo", "Right.\nKill: vic"),
        ("Ana", "**Investigate Zed**"),
        ("Ana", "I'll investigate Bo."),
    )
    report = forum.read(thread, "--private")
    assert [row["action"] for row in report["applied"]] == ["kill Vic", "investigate Bo"]
    assert "Ana" in [row["author"] for row in report["unclear"]]


@pytest.mark.parametrize(
    ("text", "applied", "unclear"),
    [
        ("I'd like to investigate Bo tonight please", ["investigate Bo"], 0),
        ("hi! I'd like to investigate Bo", ["investigate Bo"], 0),
        ("Investigating Bo.", ["investigate Bo"], 0),
        # Bo may be a change of mind, or the plan for tomorrow night.
        ("investigate Uma, then investigate Bo", [], 1),
        ("No action.", ["pass"], 0),
        ("After some thought my plan is to investigate Bo", [], 1),
        ("Should I investigate Bo?", [], 1),
    ],
)
def test_a_night_action_in_a_sentence_is_not_lost(forum, text, applied, unclear):
    forum.act("gm", "advance")
    report = forum.read(forum.typed(("Ana", text)), "--private")
    assert [row["action"] for row in report["applied"]] == applied
    assert len(report["unclear"]) == unclear


@pytest.fixture
def held_up(forum):
    """Four of seven vote for Bo, but Ana has tried to leave the wagon."""
    posts = [("Ana", "**Vote: Bo**"), ("Ana", "**Vote: Sparky**")]
    thread = forum.typed(*posts, *((name, "**Vote: Bo**") for name in ("Uma", "Vic", "Wes")))
    report = forum.read(thread)
    assert [row["author"] for row in report["applied"]] == ["Ana", "Uma", "Vic", "Wes"]
    assert "needs Ana" in report["events"][-1]["text"]
    return thread


def test_a_vote_in_doubt_stands_but_condemns_nobody(forum, held_up):
    view = forum.view()
    assert (view["phase"], view["votes"]["Ana"], view["in_doubt"]) == ("day", "Bo", ["Ana"])
    assert "needs Ana" in forum.run("status").out
    forum.act("gm", "alias Xia Sparky")
    forum.read(held_up)
    view = forum.view()
    assert (view["phase"], view["votes"]["Ana"], view["in_doubt"]) == ("day", "Xia", [])


@pytest.mark.parametrize("voter", ["Ana", "Xia"])
def test_a_majority_that_needs_no_vote_in_doubt_condemns(forum, held_up, voter):
    forum.act(voter, "vote Bo", hours=1)
    assert forum.view()["condemned"] == "Bo"


def test_advance_counts_a_vote_in_doubt_as_it_stands(forum, held_up):
    assert "Bo is executed" in forum.act("gm", "advance", hours=1).out


def test_a_settled_doubt_is_not_raised_by_reading_its_post_again(forum):
    thread = forum.typed(("Ana", "**Vote: Sparky**"), ("Ana", "**Vote: Bo**"))
    forum.read(thread)
    forum.read(thread + forum.typed(*((name, "**Vote: Bo**") for name in ("Uma", "Vic", "Wes"))))
    assert forum.view()["condemned"] == "Bo"
