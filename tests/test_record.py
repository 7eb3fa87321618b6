"""A game follows its posts' times, whatever the order of the GM's commands."""

import json
import os
import time
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from rulewright.testing import run

NINE = {
    "Ana": "cop",
    "Bob": "doctor",
    "Cyd": "townie",
    "Dee": "townie",
    "Eli": "townie",
    "Fay": "townie",
    "Gus": "townie",
    "Hal": "mafioso",
    "Ivy": "mafioso",
}
FIVE = {"Ana": "doctor", "Bo": "mafioso", "Cy": "townie", "Dee": "cop", "Eli": "townie"}
FORMATS = ["text", "markdown", "bbcode", "json"]


def thread(*posts):
    """Each post is like `4 13:00 Ana: words`, on that day of January 2027."""
    parts = (post.split(" ", 2) for post in posts)
    return "\n\n".join(
        f"[2027-01-{int(day):02} {clock}] " + rest.replace(": ", "\n", 1)
        for day, clock, rest in parts
    )


def votes_for(target, when, *voters):
    return [f"{when} {voter}: **Vote: {target}**" for voter in voters]


class Save:
    def __init__(self, folder, ruleset, players, *options):
        self.path, setup = folder / "a.game", folder / "setup.toml"
        rows = ("{" + ", ".join(f'{k} = "{v}"' for k, v in row.items()) + "}" for row in players)
        setup.write_text(f"players = [{', '.join(rows)}]")
        run("new", ruleset, self.path, "--setup", setup, "--seed", 1, *options)

    def __call__(self, command, *words, **keywords):
        return run(command, self.path, *words, **keywords)

    def gm(self, command, *words, **keywords):
        return self(command, *words, "--as", "gm", "--format", "json", **keywords).json

    def read(self, *posts, options=()):
        return self.gm("read", "-", *options, stdin=thread(*posts))

    def whisper(self, *posts):
        return self.read(*posts, options=["--private"])

    def act(self, name, words, when=None, *options, **keywords):
        day, _, clock = (when or "").partition(" ")
        at = ["--at", f"2027-01-{int(day):02}T{clock}"] if when else []
        return self("act", name, words, *at, *options, **keywords)

    @property
    def inbox(self):
        return self.gm("inbox")["inbox"]

    @property
    def waiting(self):
        return [(post["author"], post["kind"]) for post in self.inbox]

    @property
    def actions(self):
        """The players' actions that are in force, in order."""
        events = self.gm("log", "--kind", "action")["events"]
        taken = (event["text"] for event in events if not event.get("taken_back"))
        return [text for text in taken if not text.startswith("gm: ")]

    def told(self, name=None):
        return self("log", *(["--as", name] if name else [])).out

    def letters(self, *options):
        return {
            row["to"]: row["messages"]
            for row in self("outbox", *options, "--format", "json").json["outbox"]
        }


def town(folder, roles):
    players = [{"name": name, "role": role} for name, role in roles.items()]
    return Save(folder, "mafia", players, "--at", "2027-01-04T09:00")


@pytest.fixture
def nine(tmp_path):
    yield (save := town(tmp_path, NINE))
    save("verify")


@pytest.fixture
def five(tmp_path):
    yield (save := town(tmp_path, FIVE))
    save("verify")


@pytest.fixture
def mush(tmp_path):
    players = [{"name": name, "species": "Human"} for name in ("Ana", "Bo")]
    yield (save := Save(tmp_path, "d6-legends", players, "--at", "2027-01-01"))
    save("verify")


def rolls(save):
    events = save.gm("log", "--kind", "roll")["events"]
    return [event["text"] for event in events if not event.get("taken_back")]


def faces(roll):
    return roll.partition(": ")[2]


# Order is time.


def test_a_nickname_taught_afterwards_finds_the_hammer(nine):
    wagon = votes_for("Eli", "4 13:10", "Bob", "Cyd", "Dee", "Fay")
    nine.read("4 13:00 Ana: **Vote: Shorty**", *wagon, "4 14:00 Fay: **Unvote**")
    assert "condemned" not in nine.told()
    report = nine.act("gm", "alias Eli Shorty").out
    assert "Eli is condemned" in nine.told()
    assert "Fay unvotes" in report, "the report names the step that now comes out otherwise"
    assert nine.waiting == [("Fay", "unfit")]


def test_a_player_removed_before_the_thread_is_read_invents_no_hammer(nine):
    nine.act("gm", "remove Gus", "4 17:00")
    nine.act("gm", "remove Cyd", "4 18:00")
    nine.read(*votes_for("Eli", "4 13:00", "Ana", "Bob", "Dee", "Fay"), "4 14:00 Dee: **Unvote**")
    assert "condemned" not in nine.told()
    assert "Eli (3)" in nine("status").out


def test_the_old_players_earlier_posts_count_and_their_later_ones_do_not(nine):
    nine.act("gm", "replace Fay Zed", "4 18:00")
    report = nine.read("4 13:00 Fay: **Vote: Eli**", "4 19:00 Fay: **Vote: Hal**")
    assert (nine.actions, report["strangers"]) == (["Zed: vote Eli"], {"Fay": 1})


def test_the_newcomers_earlier_posts_do_not_count_and_their_later_ones_do(five):
    posts = [*votes_for("Bo", "4 10:00", "Eve", "Ana", "Cy"), "4 19:00 Eve: **Vote: Cy**"]
    five.read(*posts)
    five.act("gm", "replace Dee Eve", "4 18:00")
    assert five.read(*posts)["applied"] == []
    assert five.actions == ["Ana: vote Bo", "Cy: vote Bo", "Eve: vote Cy"]


def test_an_alias_of_somebody_who_has_left_is_not_the_substitutes(five):
    five.act("gm", "replace Dee Eve", "4 18:00")
    five.read("4 10:00 DeeDee: **Vote: Bo**", "4 19:00 DeeDee: **Vote: Cy**")
    five.act("gm", "alias Dee DeeDee")
    assert five.actions == ["Eve: vote Bo"]


def test_a_nickname_taught_for_a_substitute_finds_the_seat_in_earlier_posts_too(five):
    five.read("4 13:00 Ana: **Vote: Birdie**", "4 13:05 Birdie: **Vote: Bo**")
    five.act("gm", "replace Eli Zed", "4 18:00")
    five.act("gm", "alias Zed Birdie")
    assert five.waiting == []
    assert five.actions == ["Ana: vote Zed"]


def test_a_vote_read_before_the_dawn_was_typed_counts_on_its_own_day(nine):
    nine.act("gm", "advance", "6 12:00")
    nine.read("7 13:00 Ana: **Vote: Hal**")
    nine.act("gm", "advance", "7 12:00")
    assert (nine.actions, nine.waiting) == (["Ana: vote Hal"], [])


def test_an_older_post_does_not_replace_what_the_gm_entered_later(five):
    five.act("Ana", "vote Cy", "4 15:00")
    five.read("4 10:00 Ana: **Vote: Bo**")
    assert five.actions == ["Ana: vote Bo", "Ana: vote Cy"]


def test_pages_read_in_the_wrong_order_keep_the_threads_order_within_a_minute(five):
    posts = ["4 10:00 Ana: **Vote: Bo**", "4 10:00 Cy: hm", "4 10:00 Ana: **Vote: Cy**"]
    five.read(posts[2])
    five.read(*posts)
    assert five.actions == ["Ana: vote Bo", "Ana: vote Cy"]


def test_until_leaves_the_rest_of_a_thread_for_later(five):
    posts = ["4 10:00 Ana: **Vote: Bo**", "6 10:00 Ana: **Vote: Cy**"]
    assert five.read(*posts, options=["--until", "2027-01-05"])["left_for_later"] == 1
    five.act("gm", "advance")
    five.act("gm", "advance")
    five.read(*posts)
    assert five.actions == ["Ana: vote Bo", "Ana: vote Cy"]
    assert "Day 2" in five.told().partition("votes for Cy")[0]


# Posts that come before their turn.


def test_a_night_action_sent_at_dusk_waits_for_the_night(nine):
    assert [post["author"] for post in nine.whisper("6 11:00 Ana: investigate Bob")["early"]] == [
        "Ana"
    ]
    nine.whisper("6 11:30 Ana: investigate Hal")
    nine.read("6 11:40 Ana: **Vote: Gus**")
    nine.act("gm", "advance", "6 12:00")
    nine.act("gm", "advance", "7 12:00")
    assert (nine.actions[0], nine.actions[-1]) == ("Ana: vote Gus", "Ana: investigate Hal")
    assert nine.waiting == []
    assert "Hal" in nine.letters()["Ana"][-1]


def test_a_waiting_action_whose_target_has_gone_goes_to_the_inbox(nine):
    nine.whisper("6 11:00 Ana: investigate Gus")
    nine.read(*votes_for("Gus", "6 11:30", "Ana", "Bob", "Cyd", "Dee", "Eli"))
    nine.act("gm", "advance", "6 12:00")
    assert nine.waiting == [("Ana", "unfit")]
    assert "was refused" in " ".join(nine.letters()["Ana"])


# A post counts once, and is never used up by mistake.


def test_a_secret_action_read_without_private_is_not_shown_and_still_counts(five):
    five.act("gm", "advance", "5 00:00")
    for output in FORMATS:
        post = thread("5 10:00 Ana: **Protect Cy**")
        result = five("read", "-", "--dry-run", "--format", output, stdin=post)
        assert ("rotect" in result.out, "rotect Cy" in result.err) == (False, True)
    five.read("5 10:00 Ana: **Protect Cy**")
    five.whisper("5 10:00 Ana: **Protect Cy**")
    assert (five.actions, five.waiting) == (["Ana: protect Cy"], [])


def test_a_public_thread_that_was_read_as_private_still_counts(five):
    five.whisper("4 10:00 Cy: **Vote: Bo**")
    five.read("4 10:00 Cy: **Vote: Bo**")
    assert (five.actions, five.waiting) == (["Cy: vote Bo"], [])


def test_a_refused_post_waits_for_as_long_as_its_author_owes_an_action(five):
    five.act("gm", "advance", "5 00:00")
    five.read("5 10:00 Ana: **Protect Cy**", "5 10:05 Ana: V/LA until Friday")
    assert five.waiting == [("Ana", "refused")]
    five.whisper("5 11:11 Ana: Protect Bo")
    assert five.waiting == []


def test_with_no_rounds_a_refused_post_that_has_left_the_inbox_stays_away(mush):
    mush.read("2 19:00 Ana: +vote Ana", "2 19:00 Bo: +vote Bo")
    assert mush.waiting == [("Ana", "refused"), ("Bo", "refused")]
    mush.read("2 19:05 Ana: +vote Bo", "2 19:05 Bo: +vote Ana")
    mush.act("gm", "fight Ana vs Bo", "3 10:00")
    assert mush.gm("status")["waiting_on"] in (["Ana"], ["Bo"])
    assert mush.waiting == []


def test_a_doubt_about_a_repeat_ends_when_one_file_has_both_posts(mush):
    posts = ["2 19:07 Bo: +roll Dodge", "2 20:07 Bo: +roll Dodge"]
    for some in (posts[:1], posts[1:], posts):
        mush.read(*some)
    assert (len(rolls(mush)), mush.waiting) == (2, [])


def test_a_public_and_a_private_post_of_one_minute_both_count(five):
    five.act("gm", "advance", "5 00:00")
    five.read("5 10:00 Ana: V/LA until Friday")
    five.whisper("5 10:00 Ana: **Protect Cy**")
    assert five.actions == ["Ana: vla", "Ana: protect Cy"]


def test_posts_of_one_minute_in_two_named_channels_are_not_an_edit(mush):
    for channel, words in [("docks", "+roll Dodge"), ("bar", "+roll Con")]:
        header = f"{'=' * 62}\nGuild: MUSH\nChannel: {channel}\n{'=' * 62}\n\n"
        mush("read", "-", stdin=header + thread(f"2 19:07 Bo: {words}"))
    assert (len(rolls(mush)), mush.waiting) == (2, [])


def test_a_private_message_with_no_action_is_listed(five):
    five.act("gm", "advance", "5 00:00")
    assert len(five.whisper("5 10:00 Ana: the usual, please")["unclear"]) == 1
    assert five.waiting == [("Ana", "unread")]
    assert "usual" not in five("inbox").out


def test_a_time_zone_holds_for_the_whole_record(mush):
    mush.read("2 19:07 Bo: +roll Dodge")
    before = rolls(mush)
    mush("edit", "options.timezone", "Europe/Oslo")
    assert mush.read("2 19:07 Bo: +roll Dodge")["read_before"] == 1
    assert rolls(mush) == before != []


def test_a_corrected_zone_moves_a_post_to_the_other_side_of_a_substitution(five):
    five.read("4 18:30 Dee: **Vote: Bo**")
    five("act", "gm", "replace Dee Eve", "--at", "2027-01-04T18:00Z")
    assert five.actions == []
    five("edit", "options.timezone", "Europe/Oslo")
    assert five.actions == ["Eve: vote Bo"]


def test_day_first_holds_for_the_whole_record(mush):
    post = "[02/01/2027 19:07] Bo\n+roll Dodge"
    mush("edit", "options.day_first", "false")
    mush("read", "-", stdin=post)
    mush("edit", "options.day_first", "true")
    assert mush.gm("read", "-", stdin=post)["read_before"] == 1


def test_a_post_that_may_be_an_earlier_one_by_another_clock_waits(mush):
    mush.read("2 19:07 Bo: +roll Dodge")
    mush.read("2 20:07 Bo: +roll Dodge")
    assert (len(rolls(mush)), mush.waiting) == (1, [("Bo", "repeat")])
    mush("rule", mush.inbox[0]["number"], "--accept")
    assert (len(rolls(mush)), mush.waiting) == (2, [])


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="sets the machine's zone")
def test_today_and_yesterday_are_one_post(mush, tmp_path, monkeypatch, request):
    request.addfinalizer(time.tzset)
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "America/New_York")
        time.tzset()
        for word, day, hour in [("Today", 2, 21), ("Yesterday", 3, 10)]:
            (file := tmp_path / word).write_text(f"Bo — {word} at 7:07 PM\n+roll Dodge", "utf-8")
            saved = datetime(2027, 1, day, hour, tzinfo=ZoneInfo("America/New_York")).timestamp()
            os.utime(file, (saved, saved))
            mush("read", file)
    assert (len(rolls(mush)), mush.waiting) == (1, [])


def test_a_post_that_the_gm_has_typed_in_is_not_applied_again(mush):
    mush.act("Bo", "roll Dodge", "2 19:07")
    mush.read("2 19:07 Bo: +roll Dodge")
    assert (len(rolls(mush)), mush.waiting) == (1, [("Bo", "acted")])


def test_an_act_settles_the_post_that_it_stands_for(five):
    posts = ["4 10:00 Ana: **Vote: Shorty**"]
    number = five.read(*posts)["unclear"][0]["number"]
    five.act("Ana", "vla")
    assert five.waiting == [("Ana", "unclear")]
    assert f"settles post {number}" in five.act("Ana", "vote Bo").err
    five.act("gm", "alias Eli Shorty")
    five.read(*posts)
    assert (five.actions, five.waiting) == (["Ana: vla", "Ana: vote Bo"], [])


def test_an_edit_waits_and_then_stands_in_the_old_posts_place(five):
    five.read("4 10:00 Ana: **Vote: Bo**")
    five.read("4 10:00 Ana: **Vote: Cy**")
    (edit,) = five.inbox
    assert (edit["kind"], edit["text"], edit["guess"]) == ("edited", "Vote: Cy", ["vote Cy"])
    five("rule", edit["number"], "--accept")
    assert five.read("4 10:00 Ana: **Vote: Cy**")["read_before"] == 1
    assert five.actions == ["Ana: vote Cy"]


# Rulings.


def test_a_ruling_works_on_an_applied_post_and_outlasts_a_later_read(five):
    posts = votes_for("Bo", "4 10:00", "Ana", "Cy")
    first, second = (post["number"] for post in five.read(*posts)["applied"])
    five("rule", first, "--ignore")
    five("rule", second, "vote", "Eli")
    five.read(*posts, "4 09:30 Dee: **Vote: Bo**")
    assert five.actions == ["Dee: vote Bo", "Cy: vote Eli"]
    five("undo", 3)
    assert five.actions == ["Ana: vote Bo", "Cy: vote Bo"]


def test_a_post_that_passed_for_talk_can_be_ruled_on(five):
    five.read("4 10:00 Ana: you all know where I stand")
    (post,) = five.gm("inbox", "--all")["inbox"]
    five("rule", post["number"], "vote Bo")
    assert five.actions == ["Ana: vote Bo"]


@pytest.mark.parametrize(
    ("words", "code", "says"),
    [
        (["7", "--ignore"], 2, "no post 7"),
        (["x", "--ignore"], 2, "not the number"),
        (["1"], 2, "--accept"),
        (["1", "vote Bo", "--ignore"], 2, "one of these"),
        (["1", "--accept"], 1, "no guess"),
        (["1", "vote Nobody At All"], 1, "Post 1"),
        (["1", "vote Bo; fly"], 1, "Post 1"),
    ],
)
def test_a_wrong_ruling_changes_nothing(five, words, code, says):
    five.read("4 10:00 Ana: **Vote: Qwxyz**")
    before = five.path.read_bytes()
    assert says in five("rule", *words, code=code).err
    assert five.path.read_bytes() == before


def test_the_gm_is_told_what_waits_and_who_only_talked(five):
    five.read("4 10:00 Ana: **Vote: Qwxyz**", "4 10:01 Cy: morning", "4 10:02 Bo: **Vote: Cy**")
    status, advance = five("status", "--as", "gm"), five.act("gm", "advance")
    for text in (status.out, advance.err):
        assert "1 post waits" in text
        assert "without acting: Ana and Cy." in text
    assert "waits" not in advance.out


@pytest.mark.parametrize("output", FORMATS)
def test_a_player_is_not_shown_the_number_of_their_private_post(five, output):
    five.act("gm", "advance", "5 10:00")
    five.whisper("5 11:00 Bo: kill Cy", "5 11:01 Dee: hello?")
    [post] = five.inbox
    shown = five("inbox", "--as", "Dee", "--format", output).out
    assert "hello" in shown and str(post["number"]) not in shown


def test_private_posts_leave_no_gap_in_the_public_numbers(five):
    five.read("4 10:00 Ana: **Vote: Bo**")
    five.whisper("4 10:01 Bo: psst")
    assert five.read("4 10:02 Cy: **Vote: Bo**")["applied"][0]["number"] == 2


# What players have been told stands.


@pytest.fixture
def day_3(nine):
    """On night 1 the doctor's message was missed, and Gus died."""
    nine.act("gm", "advance", "5 12:00")
    nine.whisper("5 13:00 Hal: kill Gus", "5 13:05 Ana: investigate Ivy")
    nine.act("gm", "advance", "6 12:00")
    nine.read("6 13:00 Ana: **Vote: Ivy**")
    nine.act("gm", "advance", "7 12:00")
    nine.act("gm", "advance", "8 12:00")
    nine.read("8 13:00 Ana: **Vote: Ivy**")
    nine.letters("--done")
    return nine


def test_a_late_post_that_would_change_a_finished_round_waits(day_3):
    before = day_3.gm("status")["view"]
    (late,) = day_3.whisper("5 14:00 Bob: protect Gus")["refused"]
    assert (late["kind"], late["guess"]) == ("late", ["protect Gus"])
    assert day_3.gm("status")["view"] == before
    assert "--rewrite" in day_3("rule", late["number"], "--accept", code=1).err
    day_3("rule", late["number"], "--accept", "--rewrite")
    assert "Gus" in day_3.gm("status")["waiting_on"]


@pytest.mark.parametrize("output", FORMATS)
def test_a_mistake_in_night_1_is_mended_on_day_3_with_one_command(day_3, output):
    before, story = day_3.path.read_bytes(), day_3.told()
    words = "Bob", "protect Gus", "5 14:00", "--format", output
    preview = day_3.act(*words, code=1)
    assert "Nobody died" in preview.out
    assert day_3.path.read_bytes() == before
    rewrite = day_3.act(*words, "--rewrite")
    assert "protect" not in preview.out + rewrite.out
    assert day_3.actions.count("Ana: vote Ivy") == 2, "good work is kept"
    letters = day_3.letters()
    assert set(letters) == set(NINE)
    assert all("Nobody died" in messages[-1] for messages in letters.values())
    assert "protect" not in json.dumps(letters["Eli"])
    assert [item["kind"] for item in day_3.gm("verify")["listed"]] == ["rewrite"]
    day_3("undo")
    assert (day_3.told(), day_3.letters()) == (story, {})


def test_after_a_rewrite_what_no_longer_fits_waits_in_the_inbox(day_3):
    day_3.act("Hal", "kill Ana", "5 15:00", "--rewrite")
    assert day_3.waiting == [("Ana", "unfit"), ("Ana", "unfit")]
    assert "No longer so" in day_3.letters()["Ana"][-1]


def test_read_with_rewrite_takes_the_posts_that_were_late(day_3):
    day_3.whisper("5 14:00 Bob: protect Gus")
    day_3.read("5 14:00 Bob: protect Gus", options=["--private", "--rewrite"])
    assert ("Bob: protect Gus" in day_3.actions, day_3.waiting) == (True, [])


def test_a_handout_leaves_out_the_posts_words(day_3, tmp_path):
    day_3.whisper("8 14:00 Ana: my landlord is a crook")
    day_3("verify", "--handout", tmp_path / "copy.game", "--unfinished")
    assert b"landlord" not in (tmp_path / "copy.game").read_bytes()
    run("verify", tmp_path / "copy.game")


# Dice.


def test_an_undone_roll_is_not_handed_to_another_player_and_is_not_rolled_afresh(mush):
    mush.act("Bo", "roll 12D")
    (seen,) = rolls(mush)
    mush("undo")
    mush.act("Ana", "roll 12D")
    mush.act("Bo", "roll 12D")
    anas, bos = rolls(mush)
    assert (faces(anas) != faces(seen), bos) == (True, seen)


def test_a_late_roll_takes_new_dice_and_moves_nobodys(mush):
    mush.read("2 19:00 Bo: +roll 12D", "2 19:01 Ana: +roll 12D")
    before = rolls(mush)
    mush.read("2 18:11 Bo: +roll 12D")
    late, *rest = rolls(mush)
    assert (rest, faces(late) in map(faces, before)) == (before, False)
    mush.read("2 21:13 Bo: +roll 12D")
    assert len(set(map(faces, rolls(mush)))) == 4


def test_a_roll_that_has_been_seen_is_not_taken_away_unasked(mush):
    number = mush.read("2 19:00 Bo: +roll 12D")["applied"][0]["number"]
    assert "a roll" in mush("rule", number, "--ignore", code=1).err
    mush("rule", number, "--ignore", "--rewrite")
    assert rolls(mush) == []
