"""How votes are read. Each post is by Quill, whose vote is on Harbor Light."""

import copy
import shutil

import pytest

ALIVE = [
    *("Quill", "Harbor Light", "xXMothmanXx", "Tin Can Telephone", "Bea", "Beatrix"),
    *("pepper_jack42", "Wicket", "Søren", "TheGreatNimbus", "Nobody Home"),
    *("riceandbeans", "Idle Stranger", "Lantern77"),
]
SAME = "Harbor Light"

COUNTED = {
    "**Vote: Bea**": "Bea",
    "**VOTE: beatrix**": "Beatrix",
    "Vote: **Beatrix**": "Beatrix",
    "**Vote:** Beatrix, for that post": "Beatrix",
    "**Vote**: **Beatrix**": "Beatrix",
    "**Vote:**\n**Beatrix**": "Beatrix",
    "**vote mothman** because of that last post": "xXMothmanXx",
    "**Vote: TCT**": "Tin Can Telephone",
    "**Vote: T.C.T.**": "Tin Can Telephone",
    "**Vote: TGN**": "TheGreatNimbus",
    "**Vote: IS**": "Idle Stranger",
    "**Vote: RAB**": "riceandbeans",
    "**Vote: Nimbus, obviously.**": "TheGreatNimbus",
    "**Vote: Nimbis because he lied about Bea**": "TheGreatNimbus",
    "**Vote: Bea is lying**": "Bea",
    "**Vote: Bea, Søren is town**": "Bea",
    "**Vote: Bea (L-1)**": "Bea",
    "**Vote: Bea (vote #5)**": "Bea",
    "**Unvoting**": "",
    "**Vote: Bea...sorry**": "Bea",
    "**Vote: pepperjack**": "pepper_jack42",
    "**Vote: pepper's slot**": "pepper_jack42",
    "**Vote: Lantern**": "Lantern77",
    "**Vote: Lantern78**": "Lantern77",
    "**Vote: Dr Oolnog**": "Dr. Oolong",
    "**Vote: Doctor Oolong**": "Dr. Oolong",
    "**Vote: Wicket**": "Dr. Oolong",
    "**Vote: Wicket/Oolong**": "Dr. Oolong",
    "**Vote: @Soren**": "Søren",
    "**Vote: Mothy**": "xXMothmanXx",
    "**Vote: Tin Telephone**": "Tin Can Telephone",
    "**Vote: Nimmy**": "TheGreatNimbus",
    "**Vote: Moooothman**": "xXMothmanXx",
    "**Vote: Nymbus**": "TheGreatNimbus",
    "**Vote: Lan77**": "Lantern77",
    "**Vote: pjack**": "pepper_jack42",
    "**Vote: rbeans**": "riceandbeans",
    "**Vote: Lanternface**": "Lantern77",
    "**Vote: Lantern Lantern Lantern**": "Lantern77",
    "**Vote: TCT forever**": "Tin Can Telephone",
    "**Vote: sneaky Beatrix**": "Beatrix",
    "**Vote: Sparky (Beatrix)**": "Beatrix",
    "**Vote: whoever replaces Beatrix**": "Beatrix",
    "**Vote: Beatrix's lurking slot**": "Beatrix",
    "**Vote: Beatrix for voting Søren**": "Beatrix",
    "**Vote: Beatrix** **Søren**, explain yourself": "Beatrix",
    "**Vote Beatrix after all**": "Beatrix",
    "**Vote:**\nBeatrix": "Beatrix",
    "Vote **Beatrix**": "Beatrix",
    "**Votebeatrix**": "Beatrix",
    "**Vorte: Bea**": "Bea",
    "**V: Bea**": "Bea",
    "##Vote Bea": "Bea",
    "/vote beatrix": "Beatrix",
    "##unvote": "",
    "<b>FoS: Søren</b><b>Vote: Bea</b>": "Bea",
    "**Unvote: Søren Vote: Bea**": "Bea",
    "**FoS:** Søren **Vote: Bea**": "Bea",
    "**Unvote** Søren **Vote** Bea": "Bea",
    "**Unote**": "",
    "**Bandwagon vote Bea**": "Bea",
    "**Change vote to Bea**": "Bea",
    "**FoS Søren and vote Bea**": "Bea",
    "**Unvote if needed and vote Bea**": "Bea",
    "**Vote: Bea**\n**Unvote**\n**Vote: Bea**": "Bea",
    "I would **vote: Bea**. Oh well.\n**Vote: Bea**": "Bea",
    "Like I said, **Vote: Bea**": "Bea",
    "That being said **Vote: Bea**": "Bea",
    "Sure, why not **vote Bea**": "Bea",
    "I do not trust you **Vote Bea**": "Bea",
    "I think I should **unvote**": "",
    "**Vote: Søren**[/quote]\nNo. **Vote: Bea**": "Bea",
    "**Vote: Bea**\n[quote=Søren]Not me!": "Bea",
    "**Vote: no lycnh**": "abstain",
    "**No lynch**": "abstain",
    '<span class="bbvote">VOTE: </span> Beatrix': "Beatrix",
    "**Vote: Nobody Home**": "Nobody Home",
    "**Vote: myself**": "Quill",
    "**Vote for Bea**": "Bea",
    "**Veot: Bea**": "Bea",
    "**VOTE: vote Bea**": "Bea",
    "**Here goes nothing, vote Søren.**": "Søren",
    "I am not convinced, so **Vote: Søren**": "Søren",
    "**Unvote; Vote: Bea**": "Bea",
    "**unvote vote bea**": "Bea",
    "**Unvote Harbor Light and vote Bea**": "Bea",
    "**Vote: Bea, Unvote: Harbor Light**": "Bea",
    "**Vote: Bea, FoS: Søren**": "Bea",
    "**Unvote, Bea is town**": "",
    "**Unvote: Harbor Light**": "",
    "**Vote: Bea**\nno, wait\n**Vote: Søren**": "Søren",
    "**Vote: Bea**\n**Unvote**": "",
    "**Vote: the quiet one**\nI mean\n**Vote: Bea**": "Bea",
    "**Vote: No-lynch.**": "abstain",
    "**Vote: no one**": "abstain",
    "**Abstain**": "abstain",
    "**Unvote**\n**Abstain**": "abstain",
    "> **Vote: Bea**\n**Vote: Søren**": "Søren",
    "[b]Vote: Bea[/b]": "Bea",
    "[v]Bea[/v]": "Bea",
    "[unvote][/unvote][vote]Søren[/vote]": "Søren",
    "[unvote]Harbor Light[/unvote]": "",
    '<span class="bbvote" title="This is an official vote.">VOTE: Bea</span>': "Bea",
    '<span class="bbvote">UNVOTE: Harbor</span><span class="bbvote">VOTE: Bea</span>': "Bea",
    '<span class="noboldsig">unvote<br>vote: tin can</span>': "Tin Can Telephone",
    '<span style="font-weight: bold">Vote: <span style="color: red">Søren</span></span>': "Søren",
}
TALK = [
    "> **Vote: Bea**\nWhy did you do that?",
    "~~**Vote: Bea**~~",
    "||**Vote: Bea**||",
    "Write it like `**Vote: Bea**`",
    '[quote="Bea"][b]Vote: Søren[/b][/quote]Why?',
    "**Do not vote Bea, she is one from a majority**",
    "**Referee, may we have a vote count?**",
    "**Vote count please**",
    "**I will vote Bea tomorrow**",
    "**Why did you vote Bea?**",
    "**Somebody please unvote**",
    "**My vote stays**",
    "**FoS: Bea**",
    "**Note: Bea is one from a majority**",
    "**Vote: count, please**",
    "**No lynch** would be a mistake.",
    "**Not voting:** Bea",
    "**Vote on Bea:** a bad one",
    "**Abstaining:** Bea, Søren",
    "**In vote count 3 you left me out**",
    '<span style="color:#000" title="Hidden to prevent spoilers"><b>Vote: Bea</b></span>',
    "I might vote Bea later, but her vote on Søren was fine.",
    "<blockquote><div><cite>Bea wrote:</cite><b>Vote: Søren</b></div></blockquote>Really?",
]
UNCLEAR = [
    "Vote: Bea",
    "vote bea",
    "unvote",
    "[b]Vote: Bea[/b",
    "**Vote: Be**",
    "**Vote: Har**",
    "**Vote: the quiet one**",
    "**Vote: nobody**",
    "**Vote: Bea or Søren**",
    "**Vote: Bea's partner**",
    "**Vote: anyone but Bea**",
    "**Vote: not Bea**",
    "**Guys, vote Bea**",
    "**Søren, unvote now**",
    "**Go ahead, vote me**",
    "He goes on to **vote Bea**",
    "**Vote: replace Bea**",
    "**Vote: Sparky FoS Bea**",
    "**Vote: Sparky, Bea**",
    "**Vote: Dr Who**",
    "**Voting Bea**",
    "**Votes:**\n**Bea**",
    "**Søren voted: Bea**",
    "#45 Søren: **Vote: Bea**",
    "I would **vote: Bea for that lie**",
    "**unvote please**",
    "[vote]Bea[/b]",
    "[v]Bea",
    "[/unvote]",
    "**Vote: Søren**[/quote]\nWhy?",
    "**Vote: Tin foil hats**",
    "**Vote Bea if she lies again**",
    "We can **vote Bea** tomorrow",
    "I'd **Vote: Bea**, but it is too soon",
    "**Pseudo-vote: Bea**",
    "**Hammer: Bea**",
    "**V**ote: Bea",
    "Please don't **vote Bea**",
    "I am **not** going to **vote Bea**",
    'She wrote "**Vote: Søren**" and left',
    "[quote=Bea]**Vote: Søren**\nWhy?",
    "**Vote: Bea**\n**Vote: Søren**\n**Vote: Nimbus**\n**Vote: Beatrix**",
]
REFUSED = ["**Vote: Harlow**", "**Vote: harlo**", "**Vote: Referee**", "**Vote: mod**"]


@pytest.fixture(scope="module")
def prepared(forum_in, tmp_path_factory):
    rows = [{"name": name, "role": "townie"} for name in (*ALIVE, "Harlow")]
    rows[4]["role"] = "mafioso"
    forum = forum_in(tmp_path_factory.mktemp("votes"), rows)
    for words in ("alias gm Referee", "replace Wicket Dr. Oolong", "remove Harlow"):
        forum.act("gm", words)
    forum.act("Quill", "vote Harbor Light")
    return forum


@pytest.fixture
def day(prepared, tmp_path):
    forum = copy.copy(prepared)
    forum.folder, forum.path = tmp_path, shutil.copy(prepared.path, tmp_path)
    return forum


def outcome(day, text):
    report = day.read(day.page("Quill", text) if text[0] == "<" else day.typed(("Quill", text)))
    listed = [key for key in ("refused", "unclear") if report[key]]
    return day.view()["votes"].get("Quill", ""), listed


@pytest.mark.parametrize(("text", "vote"), COUNTED.items())
def test_a_vote_is_counted(day, text, vote):
    assert outcome(day, text) == (vote, [])


@pytest.mark.parametrize("text", TALK)
def test_talk_is_no_vote(day, text):
    assert outcome(day, text) == (SAME, [])


@pytest.mark.parametrize("text", UNCLEAR)
def test_a_doubt_is_put_before_the_gm(day, text):
    assert outcome(day, text) == (SAME, ["unclear"])


@pytest.mark.parametrize("text", REFUSED)
def test_a_vote_for_the_dead_or_the_gm_is_not_bent_toward_the_living(day, text):
    assert outcome(day, text) == (SAME, ["refused"])


@pytest.mark.parametrize(
    "text", ["**Vote: Deadline Extension**", "**Extend**", "**Mod: extension please**"]
)
def test_a_vote_for_an_extension_asks_for_one(day, text):
    assert outcome(day, text) == (SAME, [])
    assert day.view()["extend"] == ["Quill"]


def test_an_everyday_word_is_a_name_only_after_a_colon(forum_in, tmp_path):
    forum = forum_in(tmp_path, [{"name": name} for name in ("Ana", "Bo", "Cy", "Dee", "Laterna")])
    forum.read(forum.typed(("Ana", "**Vote: Later**"), ("Bo", "**Vote later**")))
    assert forum.view()["votes"] == {"Ana": "Laterna"}


def test_bold_runs_side_by_side_are_each_read(day):
    assert outcome(day, "**Vote: beatrics** **Extend**") == ("Beatrix", [])
    assert day.view()["extend"] == ["Quill"]


def test_the_report_shows_how_a_loose_name_was_read(day):
    thread = day.typed(("Quill", "**Vote: TCT**"), ("Bea", "**Vote: quill**"))
    loose, exact = day.read(thread, "--dry-run")["applied"]
    assert (loose["action"], loose["read_as"]) == (
        "vote Tin Can Telephone",
        'read from "TCT": initials',
    )
    assert "read_as" not in exact
    assert (
        'vote Tin Can Telephone (read from "TCT": initials)'
        in day.run("read", day.folder / "thread").out
    )


def test_the_dead_and_strangers_do_not_vote(day):
    report = day.read(day.typed(("Harlow", "**Vote: Bea**"), ("Passer-by", "**Vote: Bea**")))
    assert day.view()["votes"] == {"Quill": SAME}
    assert [row["author"] for row in report["refused"]] == ["Harlow"]
    assert report["strangers"] == {"Passer-by": 1}


def test_an_unvote_counts_though_the_new_name_is_unclear_until_an_alias_settles_it(day):
    thread = day.typed(("Quill", "**Unvote, Vote: Cloudy**"))
    assert len(day.read(thread)["unclear"]) == 1
    assert day.view()["votes"] == {}
    assert not day.read(thread)["applied"]
    day.act("gm", "alias TheGreatNimbus Cloudy")
    assert day.view()["votes"] == {"Quill": "TheGreatNimbus"}
    assert day.read(thread)["read_before"] == 1


def test_text_copied_from_discord_counts_a_line_that_is_only_a_vote(day):
    report = day.read(
        "Quill — 2027-01-04 18:02\nHmm.\nVote: Bea\n"
        "Bea — 2027-01-04 18:03\nI said it before and I say vote: Quill is the way\n"
        "Søren — 2027-01-04 18:04\nunvote, vote nimbus\n"
    )
    assert day.view()["votes"] == {"Quill": "Bea", "Søren": "TheGreatNimbus"}
    assert [row["author"] for row in report["unclear"]] == ["Bea"]


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("VOTE: Beatrix", ["vote Beatrix"]),
        ("**Lynch Beatrix**", ["vote Beatrix"]),
        ("**Vote: Bex**", ["vote Bea"]),
        ("**Vote: Bea or Søren**", []),
    ],
)
def test_a_doubtful_vote_has_a_guess(day, text, guess):
    assert day.read(day.typed(("Quill", text)))["unclear"][0]["guess"] == guess
