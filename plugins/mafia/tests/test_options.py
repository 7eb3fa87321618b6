"""Site rules: the options, and the GM's verbs. Five townies, Uma to Yul, fill each game."""

import pytest

from rulewright import Game, InputError, NotYet

PLURALITY = {"at_deadline": "plurality"}


def test_with_majority_off_the_day_runs_on_and_the_most_votes_decide(town):
    game = town(options={"majority": "off"}, Mo="mafioso")
    game.votes(Uma="Mo", Vic="Mo", Wes="Mo", Xia="Mo")
    assert (game.view["phase"], game.told(None)) == ("day", "Xia votes for Mo: 4 so far.")
    game.votes(Uma="Yul", Vic="Yul", Mo="Yul")
    assert "Yul is executed" in game.act("gm", "advance")


@pytest.mark.parametrize(("voters", "executed"), [(3, False), (4, True)])
def test_a_majority_may_be_asked_for_at_the_deadline_only(town, voters, executed):
    game = town(options={"majority": False, "at_deadline": "nobody"}, Mo="mafioso")
    game.votes(**dict.fromkeys(game.view["alive"][:voters], "Yul"))
    assert ("Yul is executed" in game.act("gm", "advance")) == executed


def test_plurality_executes_the_leading_wagon_at_the_deadline(town):
    game = town(options=PLURALITY, Mo="mafioso")
    game.votes(Uma="Vic", Wes="Yul", Xia="Yul")
    assert "Yul is condemned, by 2 votes at the deadline." in game.act("gm", "advance")
    assert (game.view["phase"], list(game.view["dead"])) == ("night", ["Yul"])


def test_plurality_executes_nobody_if_abstain_leads_or_nobody_votes(town):
    game = town(options=PLURALITY, Mo="mafioso")
    game.night()
    game.act("Uma", "abstain")
    game.act("Vic", "abstain")
    game.votes(Wes="Mo")
    game.act("gm", "advance")
    assert game.view["dead"] == {}


def test_one_condemned_at_the_deadline_may_still_avenge(town):
    game = town(options=PLURALITY, Val="vengeful", Mo="mafioso")
    game.votes(Uma="Val")
    game.act("gm", "advance")
    game.act("Val", "avenge Uma")
    game.act("gm", "advance")
    assert list(game.view["dead"]) == ["Val", "Uma"]


@pytest.mark.parametrize(
    ("ties", "dice", "dead"),
    [("nobody", None, []), ("first", None, ["Yul"]), ("random", [2], ["Xia"])],
)
def test_a_tie(town, ties, dice, dead):
    game = town(options=PLURALITY | {"ties": ties}, Mo="mafioso")
    game.votes(Uma="Xia", Vic="Yul", Wes="Yul", Mo="Xia")
    assert "Yul and Xia are tied on 2 votes." in game.act("gm", "advance", dice)
    assert list(game.view["dead"]) == dead


def test_a_wagon_that_drops_back_to_a_tie_was_there_first(town):
    game = town(options=PLURALITY | {"ties": "first"}, Mo="mafioso")
    game.votes(Uma="Xia", Vic="Xia", Wes="Yul", Mo="Yul", Yul="Xia")
    game.act("Uma", "unvote")
    game.act("gm", "advance")
    assert list(game.view["dead"]) == ["Xia"]


def test_hard_deadlines_refuse_a_late_vote_and_a_late_action(town):
    game = town(options={"hard_deadlines": True, "night_hours": 12}, Mo="mafioso")
    game.act("Uma", "vote Mo", hours=48)
    for words in ("vote Vic", "unvote", "extend"):
        assert "The deadline was Wed 06 Jan 2027, 12:00" in game.refusal("Uma", words, 49).reason
    assert "by Thu 07 Jan 2027, 02:00" in game.act("gm", "advance", hours=50)
    game.act("Mo", "kill Uma", hours=62)
    assert not game.refusal("Mo", "kill Vic", hours=63).public
    game.act("Vic", "vla", hours=63)
    assert "Uma is killed" in game.act("gm", "advance", hours=64)


def test_a_night_has_a_deadline_only_with_night_hours(town):
    soft, none = town(options={"night_hours": 24}, Mo="mafioso"), town(Mo="mafioso")
    for game in (soft, none):
        game.act("gm", "advance", hours=48)
        game.act("Mo", "kill Uma", hours=99)
    assert (soft.view["deadline"], none.view["deadline"]) == ("2027-01-07T12:00:00Z", None)


def test_a_front_end_is_told_when_to_advance_and_whom_to_leave_alone(town):
    game = town(1, options={"twilight_hours": 3}, Ana="cop", Mo="mafioso")
    mafia, state = game.game.ruleset, game.game.state
    assert f"{mafia.deadline(state):%a %H:%M}" == "Wed 12:00"
    game.act("Uma", "vla")
    game.act("gm", "execute Ana", hours=2)
    assert f"{mafia.deadline(state):%a %H:%M}" == "Mon 17:00"
    assert mafia.away(state, state.clock) == [game.game.seat("Uma")]


def test_a_game_may_start_at_night(town):
    game = town(options={"night_start": True}, Ana="cop", Mo="mafioso")
    assert (game.view["phase"], game.view["day"]) == ("night", 0)
    assert game.night(Ana="investigate Mo", Mo="kill Uma") == ["Uma"]
    assert "Night 0: Mo is Mafia." in game.told("Ana")
    assert (game.view["phase"], game.view["day"]) == ("day", 1)


def test_with_no_flips_roles_are_shown_only_at_the_end(town):
    game = town(options={"flips": False}, Ana="cop", Mo="mafioso")
    assert game.execute("Ana") == "Ana is executed.\nNight 1 begins."
    game.night(Mo="kill Uma")
    game.game.edit("Vic.alive", "false")
    assert game.view["roles"] == {}
    game.execute("Mo")
    assert game.view["roles"]["Ana"]["role"] == "cop"


@pytest.mark.parametrize(("hours", "due"), [(35, None), (36, "ping"), (60, "penalty")])
def test_the_hours_before_a_prod(town, hours, due):
    game = town(0, options={"prod_hours": 36}, Ana="cop", Bo="VT", Mo="mafioso")
    game.act("gm", "seen gm", hours=hours)
    duties = game.game.view("gm")["duties"]
    assert [duty for duty in ("ping", "penalty") if duties[duty]] == ([due] if due else [])


@pytest.mark.parametrize(
    ("when", "deadline"),
    [
        ("+12h", "2027-01-07T00:00:00Z"),
        ("+1 day", "2027-01-07T12:00:00Z"),
        ("-90m", "2027-01-06T10:30:00Z"),
        ("2027-01-08 18:00", "2027-01-08T17:00:00Z"),  # Oslo is an hour ahead in winter.
    ],
)
def test_the_gm_moves_the_deadline_in_public(town, when, deadline):
    game = town(options={"timezone": "Europe/Oslo"}, Mo="mafioso")
    assert "The deadline of day 1 is now" in game.act("gm", f"deadline {when}")
    assert game.view["deadline"] == deadline
    game.night()
    assert game.view["deadline"] == "2027-01-06T12:00:00Z"


@pytest.mark.parametrize("when", ["soon", "24", "-49h", "+999999d", "0001-01-01", "+3 weeks"])
def test_a_deadline_that_makes_no_sense_is_refused(town, when):
    assert "deadline" in town(Mo="mafioso").refusal("gm", f"deadline {when}").reason


def test_a_moved_deadline_covers_a_late_vote_and_can_still_be_extended(town):
    game = town(2, Mo="mafioso")
    game.act("Uma", "vote Mo", hours=50)
    game.act("gm", "deadline +6", hours=51)
    assert game.view["late"] == []
    game.act("Uma", "extend", hours=52)
    game.act("Vic", "extend", hours=52)
    assert game.view["deadline"] == "2027-01-07T18:00:00Z"  # 48 + 6 + 24 hours


def test_the_gm_decides_the_day_in_public(town):
    game = town(Mo="mafioso")
    game.condemn("Uma")
    assert game.act("gm", "execute nobody").startswith("The day ends with no execution")
    assert game.act("gm", "execute Vic") == "Vic is condemned, by the host's ruling."
    assert "Vic is executed" in game.act("gm", "advance")
    assert "remove" in game.refusal("gm", "execute Wes").reason


def test_the_gm_brings_back_the_dead_in_public(town):
    game = town(Ana="cop", Mo="mafioso")
    assert "is alive" in game.refusal("gm", "revive Ana").reason
    game.night(Mo="kill Ana")
    assert game.act("gm", "revive Ana") == "Ana is back in the game."
    assert (game.view["dead"], game.view["roles"]["Ana"]["role"]) == ({}, "cop")
    game.night(Ana="investigate Mo")
    assert "Mo is Mafia" in game.told("Ana")


def test_a_substitute_is_not_on_vla_and_has_not_been_silent(town):
    game = town(Mo="mafioso")
    game.act("Uma", "vla")
    game.act("gm", "replace Uma Zed", hours=40)
    game.act("gm", "seen gm", hours=50)
    duties = game.game.view("gm")["duties"]
    assert game.view["vla"] == []
    assert "Zed" not in duties["ping"] + duties["penalty"]
    assert "Vic" in duties["penalty"]


def test_a_night_action_at_dusk_is_only_too_early(town):
    game = town(Ana="cop", Mo="mafioso")
    assert isinstance(game.refusal("Ana", "investigate Mo"), NotYet)
    game.condemn("Mo")
    for words in ("investigate Mo", "pass"):
        assert isinstance(game.refusal("Ana", words), NotYet)
    for name, words in [("Mo", "kill Ana"), ("Uma", "kill Ana"), ("Ana", "investigate Ana")]:
        assert not isinstance(game.refusal(name, words), NotYet)


def test_all_the_orders_posted_at_dusk_are_taken_in_order_when_night_falls(forum_in, tmp_path):
    cast = {"Ana": "cop", "Doc": "doctor", "Rob": "Mafia Roleblocker", "Mo": "goon", "Max": "goon"}
    cast |= dict.fromkeys(("Uma", "Vic", "Wes", "Xia", "Yul"), "VT")
    forum = forum_in(tmp_path, [{"name": name, "role": role} for name, role in cast.items()])
    forum.act("gm", "execute Yul", hours=1)
    posts = [("Rob", "block Ana"), ("Rob", "kill Uma"), ("Mo", "kill Vic"), ("Max", "kill Wes")]
    posts += [("Ana", "investigate Mo"), ("Ana", "investigate Max")]
    posts += [("Doc", "protect Wes"), ("Doc", "pass")]
    timed = [(*post, 2 + number) for number, post in enumerate(posts)]
    forum.read(forum.typed(*timed), "--private")
    forum.act("gm", "advance", hours=12)
    orders = forum.view("--as", "gm")["orders"]
    assert {order["actor"]: (order["verb"], *order["targets"]) for order in orders} == {
        "Rob": ("block", "Ana"),
        "Max": ("kill", "Wes"),
        "Ana": ("investigate", "Max"),
    }


def test_deadlines_follow_an_edited_time_zone(town):
    game = town(Mo="mafioso")
    game.game.edit("options.timezone", "Asia/Tokyo")
    game.act("gm", "deadline 2027-01-07T09:00")
    assert game.view["deadline"] == "2027-01-07T00:00:00Z"


def test_an_action_that_missed_its_night_is_not_held_for_the_next(town):
    game = town(Vi="vigilante", Mo="mafioso")
    game.night()
    assert "Night 1 is over" in game.refusal("Vi", "shoot Uma", hours=1).reason
    assert isinstance(game.refusal("Vi", "shoot Uma", hours=25), NotYet)


def test_only_tallies_and_receipts_may_change_unasked(town):
    game = town(Ana="cop", Mo="mafioso")
    told = list(game.events)
    steps = [("gm", "deadline +1h"), *((voter, "vote Uma") for voter in game.view["alive"][:4])]
    for name, words in [*steps, ("gm", "advance"), ("Ana", "investigate Mo"), ("gm", "advance")]:
        game.act(name, words)
        told += game.events
    loose = {news.kind for news in told if news.event.provisional or news.event.routine}
    assert loose == {"notice", "voted", "verdict", "noted"}
    assert {"death", "role", "result"} <= {news.kind for news in told}


def test_a_changed_setup_keeps_an_edit_and_finds_players_by_name(town):
    game = town(2, Ana="cop", Mo="mafioso").game
    game.edit("limits.majority", "false")
    rows = [{"name": "Mo", "role": "Goon"}, {"name": "Ana", "role": "1-shot Cop"}]
    rows += [{"name": name, "role": "VT"} for name in ("Uma", "Vic")]
    new = Game.new("mafia", {"players": rows}, options={"at_deadline": "plurality"}).setup
    game.ruleset.revise(game.state, game.setup, new, game.table)
    view = game.view("gm")
    assert (view["majority"], view["at_deadline"]) == (False, "plurality")
    assert [view["roles"][name]["title"] for name in ("Ana", "Mo")] == [
        "1-shot Cop (town)",
        "Mafioso (Mafia)",
    ]


def test_an_edit_takes_a_players_name_as_any_value(town):
    game = town(Mo="mafioso")
    game.act("Uma", "abstain")
    game.game.edit("votes.Uma", "vic")
    game.game.edit("extenders", "Uma, Wes")
    assert (game.view["votes"], game.view["extend"]) == ({"Uma": "Vic"}, ["Uma", "Wes"])
    game.game.edit("votes", '{"Wes": "Mo"}')
    game.game.edit("Uma.card.message", "Mo")
    game.game.edit("condemned", "Xia")
    assert (game.view["phase"], game.view["condemned"]) == ("post-trial", "Xia")
    game.act("gm", "replace Mo Zed")
    assert game.view["votes"] == {"Wes": "Zed"}
    assert game.game.view("Uma")["you"]["message"] == "Mo"
    with pytest.raises(InputError, match='Did you mean "Yul"'):
        game.game.edit("condemned", "Yull")
    game.game.edit("phase", "day")
    assert (game.view["condemned"], game.view["final_counts"]) == (None, [])
