"""Votes, trade, private rolls and the rest of an ordinary week."""

from datetime import UTC, datetime

import pytest

from rulewright.testing import run

MONDAY = datetime(2027, 1, 4, 12, tzinfo=UTC)


@pytest.fixture
def crew(mush):
    def start(**options):
        sheets = {
            "Ana": {"credits": 2000, "gear": "SMG", "skills": "Con +3", "xp": 20, "medals": 1},
            "Bo": {"credits": 1000},
            "Cy": {},
        }
        return mush(sheets, options=options)

    return start


def balances(game, account):
    return [game.sheet(name)[account] for name in ("Ana", "Bo", "Cy")]


def test_a_vote_gives_xp_once_a_week_to_each_other_character(crew):
    game = crew()
    assert "Bo: +1 XP (vote from Ana for a fine scene)" in game.act(
        "Ana", "vote Bo, Cy for a fine scene"
    )
    assert "again from Monday 2027-01-11" in game.refused("Ana", "vote Bo", day=6)
    assert "their own" in game.refused("Ana", "vote Ana")
    game.act("Cy", "vote Bo")
    game.act("Ana", "vote Bo", day=7)
    assert balances(game, "xp") == [20, 3, 1]


def test_the_weekly_limit_on_votes_and_their_worth_are_options(crew):
    game = crew(votes_a_week=1, xp_a_vote=2)
    assert "1 vote a week" in game.refused("Ana", "vote Bo, Cy")
    game.act("Ana", "vote Bo")
    assert "has cast 1" in game.refused("Ana", "vote Cy", day=6)
    game.act("Ana", "vote Cy", day=7)
    assert balances(game, "xp") == [20, 2, 2]


def test_a_vote_is_taken_back_until_its_xp_is_spent(crew):
    game = crew(votes_a_week=1, xp_a_vote=3)
    game.act("Ana", "vote Bo")
    game.act("Ana", "unvote Bo")
    game.act("Ana", "vote Cy")
    game.act("Cy", "request Dodge")
    assert "already spent" in game.refused("Ana", "unvote Cy")
    assert "has not voted" in game.refused("Ana", "unvote Bo")
    assert balances(game, "xp") == [20, 0, 0]


@pytest.mark.parametrize(
    "words", ["pay Bo 300", "pay 300 to Bo", "pay Bo 300 credits for the job", "pay Bo 300 thanks"]
)
def test_paying_a_character(crew, words):
    game = crew()
    game.act("Ana", words)
    assert balances(game, "credits") == [1700, 1300, 0]


def test_paying_a_bill(crew):
    assert "-40 credits (paid for drinks), balance 1,960" in crew().act("Ana", "pay 40 for drinks")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("pay Bo 2001", "has 2,000 credits"),
        ("pay Ana 5", "somebody else"),
        ("pay 500 to Zed", "Say whom to pay"),
        ("pay Bo 1 500", "as one number"),
        ("pay Bo -5", "1"),
        ("sell Shotgun", "has no Shotgun"),
        ("sell SMG for 1400", "fetches 750"),
        ("sell SMG to Bo", "Name a price"),
        ("give Bo Shotgun", "has no Shotgun"),
        ("buy Shotgun from Bo", "has no Shotgun"),
        ("roll Dodge for Bo", "Only the staff"),
    ],
)
def test_what_a_player_cannot_do(crew, words, said):
    assert said in crew().refused("Ana", words)


@pytest.mark.parametrize(("options", "credits"), [({}, 750), ({"resale": 80}, 1200)])
def test_gear_sells_for_a_part_of_its_price(crew, options, credits):
    game = crew(**options)
    game.act("Ana", "sell SMG")
    assert (game.sheet()["credits"], game.sheet()["gear"]) == (2000 + credits, [])


def test_a_sale_to_a_character_waits_for_the_buyer(crew):
    game = crew()
    assert "has not offered" in game.refused("Bo", "buy SMG from Ana")
    game.act("Ana", "sell SMG to Bo for 900")
    assert balances(game, "credits") == [2000, 1000, 0]
    assert "has not offered" in game.refused("Cy", "buy SMG from Ana")
    game.act("Bo", "buy SMG from Ana")
    assert balances(game, "credits") == [2900, 100, 0]
    assert balances(game, "gear") == [[], ["SMG"], []]


def test_gear_is_given_and_taken_and_is_then_not_refunded(crew):
    game = crew()
    game.act("Ana", "buy Heavy Pistol")
    game.act("Ana", "give Heavy Pistol to Cy")
    game.act("gm", "give Ana Heavy Pistol")
    assert "bought with credits" in game.refused("gm", "refund Ana Heavy Pistol")
    game.act("gm", "take SMG from Ana")
    assert balances(game, "gear") == [["Heavy Pistol"], [], ["Heavy Pistol"]]
    game.act("gm", "fight Ana vs Raider")
    assert "is in Fight 1" in game.refused("Ana", "sell Heavy Pistol")


def heard(game, name, words, viewer):
    events = game.game.act(name, words)
    return " ".join(event.text_for(viewer) or "" for event in events)


def test_a_private_roll_is_for_its_player_and_the_staff(crew):
    words = "roll Con vs Bo Search private"
    assert heard(crew(), "Ana", words, "Bo").strip() == ""
    assert "Con" in heard(crew(), "Ana", words, "Ana")
    public = heard(crew(), "Ana", "roll Con private medal", None)
    assert "-1 medal (a private roll)" in public
    assert "Con" not in public


def test_the_staff_roll_for_anybody(crew):
    game = crew()
    assert "Ana succeeds: 8 against 8" in game.act("gm", "roll Ana Con vs 8", dice=[2, 3])
    assert "Ana gets 8" in game.act("gm", "roll Con for Ana", dice=[2, 3])
    assert "Ana gets 5" in game.act("gm", "roll Ana 2D", dice=[2, 3])
    assert "Raider gets 13" in game.act("gm", "roll Raider Dodge", dice=[2, 3, 4])
    assert game.act("gm", "roll all Search", dice=[2, 3] * 3).count("gets 5") == 3
    assert heard(game, "gm", "roll Ana Search private", "Ana").strip() == ""


def test_an_award_to_all_leaves_out_the_retired(crew):
    game = crew()
    game.act("gm", "retire Cy")
    game.act("gm", "award all 2 xp for the plot")
    game.act("gm", "reinstate Cy")
    assert balances(game, "xp") == [22, 2, 0]


def test_a_player_takes_back_a_request_in_its_own_week(crew):
    game = crew()
    game.act("Ana", "request Con")
    game.act("Ana", "request Dodge")
    assert "+4 XP (refund of Con +4)" in game.act("Ana", "cancel Con", day=1)
    assert "+3 XP (refund of Dodge +1)" in game.act("Ana", "cancel request", day=1)
    assert "no request this week" in game.refused("Ana", "cancel", day=1)
    game.act("Ana", "request Con", day=2)
    assert "staff can refund" in game.refused("Ana", "cancel Con", day=7)
    assert (game.sheet()["xp"], game.sheet()["skills"]) == (16, {"Con": 4})


def read(save, tmp_path, *posts):
    thread = tmp_path / "thread.txt"
    thread.write_text("".join(f"[2027-01-{time}] {name}\n{words}\n" for time, name, words in posts))
    return run("read", save, thread, "--format", "json").json


def test_a_late_request_takes_its_place_before_later_entries_of_the_ledger(tmp_path):
    save = tmp_path / "mush.game"
    run("new", "d6-legends", save, "--at", "2027-01-04")
    run("act", save, "gm", "award Pell 5 xp", "--at", "2027-01-04")
    run("act", save, "gm", "award Pell 2 xp", "--at", "2027-01-11")
    run("act", save, "gm", "payday", "--at", "2027-01-11")
    assert len(read(save, tmp_path, ("05 12:00", "Pell", "+request Dodge"))["applied"]) == 1
    assert "2 XP" in run("status", save, "--as", "Pell").out


def test_turns_that_are_posted_out_of_order_are_taken_in_order(tmp_path):
    save = tmp_path / "mush.game"
    run("new", "d6-legends", save, "--at", "2027-01-04")
    run("act", save, "gm", "fight Ilsa, Castus vs Pell", "--at", "2027-01-04")
    posts = ("05 12:00", "Pell", "+pass"), ("05 12:01", "Castus", "+pass")
    read(save, tmp_path, *posts, ("05 12:02", "Ilsa", "+pass"))
    assert "round 2: Ilsa is up" in run("status", save).out


def test_the_listed_moves_include_the_votes_and_trades_that_are_open(crew):
    game = crew()
    game.act("Ana", "sell SMG to Bo for 900")
    game.act("Bo", "vote Ana")
    moves = [str(move) for move in game.game.legal(game.game.seat("Bo"), MONDAY)]
    moves = [game.game.named(move) for move in moves]
    assert {"buy SMG from Ana", "vote Cy"} <= set(moves)
    assert not {"vote Ana", "vote Bo", "cancel"} & set(moves)


def test_a_payday_that_was_missed_is_paid_by_dating_it(tmp_path):
    save = tmp_path / "mush.game"
    run("new", "d6-legends", save, "--at", "2027-01-04")
    for day in ("04", "18", "11"):
        assert "Payday for" in run("act", save, "gm", "payday", "--at", f"2027-01-{day}").out
    assert run("log", save, "--kind", "ledger", "--about", "Pell").out.count("wages") == 3
