"""Posts as people type them (Handbook 2.7), each read at the start of chapter 1."""

import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright.testing import run

SETUP = """
areas = [{name = "Docks"}, {name = "Market"}, {name = "Old Mill"}, {name = "Tower"}]
players = [
  {name = "Dan", hp = 300, vp = 100, properties = "Fire"},
  {name = "Dani", hp = 280, vp = 120, properties = "Water", aliases = "tidecaller"},
  {name = "Zoë", hp = 240, vp = 100, properties = "Firearm, Kinetical"},
  {name = "Big Mo", hp = 350, vp = 80, properties = "Earth"},
  {name = "Dr. K_42", hp = 200, vp = 80, properties = "Magical"},
]
skills = [
  {owner = "Dan", name = "Slash", kind = "primary", damage = 40},
  {owner = "Dan", name = "Jab", kind = "secondary", damage = 20},
  {owner = "Dan", name = "Flame Arc", kind = "skill", damage = 60, vp = 30, ap = 3, seconds = 8},
  {owner = "Dan", name = "Focus", kind = "active", effect = "boost self 10"},
  {owner = "Dani", name = "Torrent", kind = "primary", damage = 60},
  {owner = "Dani", name = "Mend", kind = "skill", damage = -30, seconds = 4},
  {owner = "Zoë", name = "Rifle", kind = "primary", damage = 50},
  {owner = "Zoë", name = "Hunter's Mark 2", kind = "skill", damage = 5},
  {owner = "Big Mo", name = "Quake", kind = "primary", damage = 45, targets = 2},
  {owner = "Big Mo", name = "Block Party", kind = "skill", damage = 15},
]
"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("posts")
    (folder / "setup.toml").write_text(SETUP, encoding="utf-8")
    run("new", "mas-arena", folder / "a.game", "--setup", folder / "setup.toml")
    return folder / "a.game"


def read(game, author, text, *options):
    message = {"timestamp": "2027-01-04T18:00:00Z", "content": text, "author": {"name": author}}
    thread = json.dumps({"messages": [message]})
    return run("read", game, "-", "--dry-run", "--format", "json", *options, stdin=thread)


def verdicts(result):
    return [kind for kind in ("applied", "refused", "unclear") for _ in result.json[kind]]


@pytest.mark.parametrize(
    ("author", "text", "means"),
    [
        (
            "Dan",
            "**Dan lights up**\nWait 5 seconds\nFlame Arc [5s - 13s]\n    Target: Big Mo\n"
            "Move to the Market",
            "wait 5 use Flame Arc on Big Mo move Market",
        ),
        ("Dan", "**You can't block this one!**\nSlash @Dani", "use Slash on Dani"),
        ("Dani", "**hm**\n~~block~~ dodge 0:06", "dodge"),
        ("Dani", "**Patching up**\nMend on myself", "use Mend on Dani"),
        ("Big Mo", "regen", "regen"),
        (
            "Dan",
            "**OVERDRIVE!!**\nOverdrive\nSlash - Zoë\nthen Jab - Zoë",
            "overdrive use Slash on Zoë then use Jab on Zoë",
        ),
        ("Dan", "**quick one**\nSlash (2s) at big mo", "use Slash on Big Mo"),
        ("tidecaller", "**Floodgates**\nTorrent (0-6)\n@Dan", "use Torrent on Dan"),
        ("Dan", "> Torrent (0-6)\n**not today**\nblock 0:06", "block"),
        ("Zoë", "**A shot**\nwait 20s\nRifle 6s -> dan", "wait 20 use Rifle on Dan"),
        # The book's layout, in full and with its labels.
        (
            "Dan",
            "**Go**\nWait 0:10\nFocus\nFlame Arc (0:10–0:18)\n          Zoe\nTower",
            "wait 10 active Focus use Flame Arc on Zoë move Tower",
        ),
        (
            "Dan",
            "**Go**\nWait: 3\nActive: Focus\nAction: Slash, 6 sec\nTargets: Dani\nMovement: Tower",
            "wait 3 active Focus use Slash on Dani move Tower",
        ),
        ("Dan", "**Go**\nWait: none\nActive: N/A\nAction: Block\nMovement: stay", "block"),
        ("Dan", "**Go**\n**Action:** Slash\n**Target:** Dani", "use Slash on Dani"),
        ("Dan", "# Go\n- wait five seconds\n- Jab → Zoë", "wait 5 use Jab on Zoë"),
        ("Dan", "Dan counts five long seconds, then Jab on Zoë", "wait 5 use Jab on Zoë"),
        ("Dan", "Jab on Zoë, 5 seconds in", "wait 5 use Jab on Zoë"),
        ("Dan", "**Go** 🔥\n1. OD\n2. Jab Zoë\n3. Block", "overdrive use Jab on Zoë then block"),
        ("Dan", "__**Go**__\n\n```\nSlash 6s\n    Dani\n```", "use Slash on Dani"),
        ("Dan", "**Go **\n*Slash* **Dani** :fire:", "use Slash on Dani"),
        ("Dan", "**Go**\n*Dan cracks his knuckles.*\nSlash Dani", "use Slash on Dani"),
        ("Dan", "**Go**\nI use Slash on Dani. Take that!", "use Slash on Dani"),
        ("Dan", "**Go**\n(0-6) Slash @tidecaller", "use Slash on Dani"),
        ("Dan", "**Go**\nSlash (10-16) Dani", "wait 10 use Slash on Dani"),
        (
            "Dan",
            "**Go**\nwait 4s, slash zoe and move to market",
            "wait 4 use Slash on Zoë move Market",
        ),
        ("Dan", "**Go**\nFLAMEARC BIGMO", "use Flame Arc on Big Mo"),
        ("Dan", "**burn**\nArc @Dani", "use Flame Arc on Dani"),
        ("Dan", "I'll dodge this round!", "dodge"),
        ("Dan", "Dan uses Slash on Zoë.", "use Slash on Zoë"),
        ("Dan", "Dan grins and swings. **Slash on Zoë**", "use Slash on Zoë"),
        ("Dan", "**Dan uses Slash on Zoë!**", "use Slash on Zoë"),
        ("Dan", "**OVERDRIVE!**\nSlash (6s)\n    Zoë", "overdrive use Slash on Zoë"),
        ("Dan", "**Action**\n5 seconds\nSlash (6s)\n    Zoë", "wait 5 use Slash on Zoë"),
        ("Dan", "**Action**\nSlash\n    Zoë\nDocks -> Market", "use Slash on Zoë move Market"),
        ("Dan", "**Action**\nSlash\n    Zoë\n\nEDIT: target Dani instead", "use Slash on Dani"),
        ("Dan", "**Hold**\nBlock (10s)", "block for 10"),
        ("Dan", "**Go**\nFlame @Big", "use Flame Arc on Big Mo"),
        ("Dan", "**Go**\nSlash @Dr. K_42", "use Slash on Dr. K_42"),
        ("Dan", "**Slash @Dani**", "use Slash on Dani"),
        ("Dan", "**Slash**\n@Dani", "use Slash on Dani"),
        ("Dan", "**Block**\nSlash Dani", "use Slash on Dani"),
        ("Dan", "**Here I come** Slash Dani", "use Slash on Dani"),
        ("Dan", "**Go**\nSlash Dani\nSorry Dani", "use Slash on Dani"),
        ("Dan", "**Go**\nSlash Dani\n@Zoë you are next", "use Slash on Dani"),
        ("Dan", "**Go**\nSlash Dani\n\nBlock is for cowards", "use Slash on Dani"),
        ("Dan", "**Go**\nSlash Dani\n\nMove to Tower", "use Slash on Dani move Tower"),
        ("Dan", "**Go**\nDo nothing\ngo to the Tower", "nothing move Tower"),
        ("Dan", "**Go**\nMove to Tower", "move Tower"),
        ("Dan", "**Go**\nDuel Target (0s)\n   Zoë", "duel Zoë"),
        ("Dan", "**Go**\nDuel Escape at 5s", "wait 5 escape"),
        ("Dan", "**Go**\nRegen (whole chapter)", "regen"),
        ("Dan", "**Go**\nblocking for 6 seconds", "block"),
        (
            "Dan",
            "OD\nFlame Arc Dani\nspend 30 Overdrive VP",
            "overdrive use Flame Arc on Dani spend 30",
        ),
        ("Dan", "reveal my properties", "reveal properties"),
        ("Dan", "Reveal Flame Arc", "reveal Flame Arc"),
        ("Dan", "away until Friday, sorry", "away"),
        ("Dan", "I'll be away until Monday", "away"),
        ("Dan", "Sorry, I can't post this round", "away"),
        ("Dan", "V/LA for two days", "away"),
        ("Dan", "**Go**\nI attack Big Mo with Slash", "use Slash on Big Mo"),
        ("Dan", "**Go**\nhit Big using Jab and go to Tower", "use Jab on Big Mo move Tower"),
        ("Dan", "**Go**\nI'll dodge this round!", "dodge"),
        ("Dan", "**Go**\nI challenge Big Mo to a duel!", "duel Big Mo"),
        ("Dan", "**Go**\nDan uses Slash on Zoë", "use Slash on Zoë"),
        ("Dan", "**Go**\nZoë uses block, I bet\nJab Zoë", "use Jab on Zoë"),
        ("Dan", "**Go**\nSlash\nTarget(s): Zoë", "use Slash on Zoë"),
        ("Dani", "**Go**\nI'll heal myself with Mend", "use Mend on Dani"),
        ("Zoë", "**Go**\nhunters mark 2 (6s) Dan", "use Hunter's Mark 2 on Dan"),
        ("Zoë", "**Go**\nRifle Dan. I mean it", "use Rifle on Dan"),
        ("Big Mo", "**Go**\nQuake @Dan, @Dani", "use Quake on Dan, Dani"),
        ("Big Mo", "**Go**\nQuake\n  Dan\n  Zoë", "use Quake on Dan, Zoë"),
        ("Big Mo", "**Go**\nBlock Party on Dan", "use Block Party on Dan"),
    ],
)
def test_an_action_is_read(game, author, text, means):
    result = read(game, author, text, "--as", "gm")
    assert [post["action"] for post in result.json["applied"]] == [means], result.out
    assert verdicts(result) == ["applied"]


@pytest.mark.parametrize(
    ("author", "text", "says"),
    [
        ("Dan", "**burn**\nFlmae Arc 8s -> Dani", "Flame Arc"),
        ("Dan", "Flmae Arc -> Dani", "Flame Arc"),
        ("Zoë", "**En garde**\nduel da\n||I have 10 HP left, honest||", "Dan or Dani"),
        ("Zoë", "**Waiting to see**\nRifle at whoever attacks me", "choice"),
        ("Zoë", "**Go**\nRifle", "needs a target"),
        ("Zoë", "**Go**\nRifle\nTarget: Dnai", "Dani"),
        ("Zoë", "**Go**\nRifle Dan if he blocks", "condition"),
        ("Zoë", "**Go**\nRifle b", "which target"),
        ("Zoë", "**Go**\nblock or dodge", "choice"),
        ("Zoë", "block?", "question"),
        ("Zoë", "She kneels to **block**, and then she **heads for the Market**.", "block"),
        ("Zoë", "**Go**\nblcok", "block"),
        ("Zoë", "**Go**\nWiat 5\nRifle Dan", "wait"),
        ("Zoë", "**Go**\nRifle Dan\nMobe to Market", "move"),
        ("Zoë", "**Go**\nRifle Dan\n\nMove to Narnia", "Narnia"),
        ("Zoë", "**Go**\nRifle Dan\ngo to Narnia", "Narnia"),
        ("Zoë", "**Go**\nwait 5", "no action"),
        ("Zoë", "**Go**\nI shoot whoever looks at me first", "choice"),
        ("Zoë", "**Go**\n||Rifle Dan||", "spoiler"),
    ],
)
def test_what_cannot_be_read_is_put_before_the_gm(game, author, text, says):
    result = read(game, author, text, "--as", "gm")
    assert verdicts(result) == ["unclear"], result.out
    assert says in result.json["unclear"][0]["reason"]


@pytest.mark.parametrize(
    ("author", "text", "says"),
    [
        ("Zoë", "**Patience**\nwait 45\nRifle @Dan", "30 seconds"),
        ("Zoë", "**Patience**\nwait 1 minute\nRifle @Dan", "30 seconds"),
        ("Zoë", "**Patience**\nwait 2.5s\nRifle @Dan", "whole seconds"),
        ("Zoë", "**Borrowed**\nTorrent @Dan", "no skill"),
        ("Zoë", "**Borrowed**\nwait 3\nMend\nMove to Tower", "no skill"),
        ("Zoë", "**Borrowed**\nActive: Focus\nRifle Dan", "no skill"),
        ("Zoë", "**Both**\nOverdrive\nRifle Dan\nthen Torrent Dan", "no skill"),
        ("Zoë", "**Both**\nOverdrive\nRifle Dan\nTorrent (6-12) @Dan", "no skill"),
        ("Zoë", "**Both**\nRifle Dan\nBlock", "Overdrive"),
        ("Zoë", "**All**\nRifle on everyone", "1 at most, not 4"),
        ("Zoë", "**Both**\nRifle Dan and Dani", "1 at most"),
        ("Zoë", "**Far**\nBlock\nMove to Old Mill", "next to"),
    ],
)
def test_what_breaks_a_rule_is_refused(game, author, text, says):
    result = read(game, author, text, "--as", "gm")
    assert verdicts(result) == ["refused"], result.out
    assert says in result.json["refused"][0]["reason"]


@pytest.mark.parametrize(
    "text",
    [
        "> **Dan lights up**\n> Slash @Big Mo\nrude. should I block or dodge here?",
        ">>> **Go**\nQuake Dan\nblock",
        "lol good luck dan",
        "go Dan!",
        "pass the popcorn",
        "@Dan nice one",
        "Love you",
        "I can't post images here",
        '"Nothing."',
        "hit me with your best shot",
        "More time please",
        "Party on!",
        "**wow**",
        "**Wow** that was close",
        "you write it like `Quake @Dan`",
        "~~block~~",
        "Torrent @Dan",
        "back",
        "",
    ],
)
def test_talk_is_skipped_in_silence(game, text):
    result = read(game, "Big Mo", text, "--as", "gm")
    assert verdicts(result) == [], result.out
    assert result.json["talk"] == 1


@pytest.mark.parametrize(
    ("author", "text", "guess"),
    [
        ("Big Mo", "**Action**\nQuake (6s)\n    Dani\n    Zoi", "use Quake on Dani, Zoë"),
        ("Dan", "**Action**\n> Slash (6s)\n> Zoë", "use Slash on Zoë"),
        ("Dan", "Flmae Arc -> Dani", "use Flame Arc on Dani"),
        ("Dan", "I attack Dani", "use Slash on Dani"),
    ],
)
def test_a_doubt_comes_with_a_guess(game, author, text, guess):
    result = read(game, author, text, "--as", "gm")
    assert verdicts(result) == ["unclear"], result.out
    assert result.json["unclear"][0]["guess"] == [guess]


def test_only_the_gm_and_the_author_see_a_suggestion(game):
    text = "**burn**\nFlmae Arc 8s -> Dani"
    public = read(game, "Dan", text)
    assert "Flame Arc" not in public.out
    assert "Flame Arc" in public.err
    assert "Flame Arc" in read(game, "Dan", text, "--as", "Dan").out
    assert "Flame Arc" not in read(game, "Dan", text, "--as", "Dani").out


def test_a_skill_is_refused_in_the_same_words_whoever_has_it(game):
    real, made_up = (read(game, "Zoë", f"**x**\n{name} @Dan") for name in ("Torrent", "Moonbeam"))
    assert real.out.replace("Torrent", "Moonbeam") == made_up.out
    assert real.err.replace("Torrent", "Moonbeam") == made_up.err


def test_the_sheets_time_wins_with_a_private_note(game, tmp_path):
    copy = shutil.copy(game, tmp_path)
    result = run("read", copy, "-", stdin="[2027-01-04 18:00] Dan\n**quick**\nSlash (2s) at big mo")
    assert "6 seconds" not in result.out
    assert "takes 6 seconds" in result.err
    assert "takes 6 seconds" in run("outbox", copy).out


def test_claims_go_to_the_gm(game):
    text = "**Rumble**\nQuake, 6 seconds\n          Zoe\n\nI'm not Earth, by the way."
    public = read(game, "Big Mo", text)
    assert "Earth" not in public.out
    assert "I'm not Earth, by the way." in public.err


WORDS = "** \n \n\n > || ~~ @ -> : , ? . ( 5 0:06 6-9 Dan da Slash Focus block wait move then Tower"


@settings(max_examples=60)
@given(st.lists(st.sampled_from([*WORDS.split(" "), "duel", "overdrive", "reveal", "spend"])))
def test_any_post_gets_a_verdict_and_never_an_error(game, words):
    result = read(game, "Dan", " ".join(words))
    assert verdicts(result) or result.json["talk"] == 1
