from datetime import UTC, datetime

import pytest

from rulewright import Action, Game, Line, Post, Refused, Span, Unclear, Understood
from rulewright.toolkit.reading import read_post


@pytest.fixture(scope="module")
def read():
    game = Game.new("d6-legends", seed=1)
    game.act("gm", "advance")

    def actions(text):
        lines = tuple(Line((Span(line),)) for line in text.splitlines())
        post = Post(game.seat("Ilsa"), datetime(2027, 1, 4, tzinfo=UTC), lines, False, game.roster)
        found = read_post(game, post)
        for doubt in (item for item in found if isinstance(item, Refused)):
            raise doubt
        found = [item.action if isinstance(item, Understood) else item for item in found]
        return [game.named(str(item)) for item in found if isinstance(item, Action)]

    return actions


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("+roll Dodge", "roll Dodge"),
        ("+ROLL dodge=15", "roll Dodge vs 15"),
        ("+check Dex/Dodge at very difficult", "roll Dodge vs Very Difficult"),
        ("+roll/medal Dodge+2 vs. Moderate", "roll Dodge plus 2 vs Moderate medal"),
        ("+roll Dodge - 2", "roll Dodge plus -2"),
        ("+roll 3D + 2", "roll 3D+2"),
        ("+roll Ranged/Rifle", "roll Ranged: Rifle"),
        ("+roll Con=Pell/Search", "roll Con vs Pell Search"),
        ("+roll Flying/0-G", "roll Flying/0-G"),
        ("+roll Dodge -1D", "roll Dodge dice -1"),
        ("+roll Dodge+1d+2=15 # behind the crate", "roll Dodge dice 1 plus 2 vs 15"),
        ("+roll Dexterity + Dodge", "roll Dodge"),
        ("+roll rifle", "roll Ranged: Rifle"),
        ("+request XP=I'd like to raise my Dodge from +5 to +6 please", "request Dodge +6"),
        ("+request Strength 3D -> 3D+1", "request Strength 3D+1"),
        ("+request Lift +1 (2 XP)", "request Lift +1"),
        ("+request Repair: Guns and Ammo", "request Repair: Guns and Ammo"),
        ("+roll/private Con", "roll Con private"),
        ("+request/cancel Dodge", "cancel Dodge"),
        ("+vote Pell=a fine scene", "vote Pell for a fine scene"),
        ("+pay Pell=1,000", "pay Pell 1000"),
        ("+sell Combat Knife=Pell", "sell Combat Knife to Pell"),
        ("+attack/medal Raider 1", "attack Raider 1 medal"),
        ("+buy light armor", "buy Light Armour"),
        ("roll Dodge", "roll Dodge"),
        ("+request Dodge", "request Dodge"),
        ("request Dodge", "request Dodge"),
        ("+request XP Spend=Raise Dodge to +6", "request Dodge to +6"),
        ("+request Dodge=I trained all week.", "request Dodge"),
        ("+request Skill=Dodge, one pip", "request Dodge"),
        ("ooc I want to put some xp into Dodge", "request Dodge"),
        ("+request Dodge=+7", "request Dodge +7"),
        ("+xp/spend Ranged: SMG", "request Ranged: SMG"),
        ("+attack Raider 1=Assault Rifle", "attack Raider 1 with Assault Rifle"),
        ("+move Raider 2, then attack Raider 2", "move Raider 2, attack Raider 2"),
        ("+move Raider 2\n+attack Raider 2", "move Raider 2, attack Raider 2"),
        ("Ilsa dives for cover.\n+pass", "pass"),
    ],
)
def test_a_mushs_habits(read, text, action):
    assert read(text) == [action]


@pytest.mark.parametrize(
    "text",
    [
        "Roll call at nine!",
        "+who",
        "+request Typo in my bio=Please fix it.",
        "+request Dodge=Why does it cost so much?",
        "+1 to that",
        "Request denied, soldier.",
        "Roll on",
        "Request medicine.",
        "say I buy a Shotgun",
        "ooc try +roll Dodge, that is how it goes",
        "Pass the salt",
    ],
)
def test_talk(read, text):
    assert read(text) == []


@pytest.mark.parametrize(
    "text", ["+rol Dodge", "+roll Dogde", "+request Dogde", "+request Dogde=I trained."]
)
def test_a_near_miss_is_never_guessed(read, text):
    with pytest.raises(Unclear, match="Did you mean"):
        read(text)


def test_a_command_that_the_game_lacks_is_put_before_the_staff(read):
    with pytest.raises(Unclear, match="not a command"):
        read("+tame Space Ferret")
    assert read("+finger Pell") == []


def test_one_request_may_name_several_traits(read):
    assert read("+request Dodge +6, Melee and Lift") == [
        "request Dodge +6",
        "request Melee",
        "request Lift",
    ]


@pytest.mark.parametrize("reason", ["(I trained hard)", ": spent the whole week at the gym"])
def test_a_reason_is_not_bought_as_a_specialization(read, reason):
    with pytest.raises(Unclear, match="would buy a specialization"):
        read(f"+request Dodge {reason}")


def test_a_sum_may_be_in_thousands(read):
    assert read("+pay Pell=2.25k") == read("+pay Pell=2,250") == ["pay Pell 2250"]


@pytest.mark.parametrize("text", ["+pay Pell=2.5", "Pay Pell 3 hundred", "Pay Pell 5 and Bo 6"])
def test_a_sum_in_doubt_is_not_paid(read, text):
    with pytest.raises(Unclear):
        read(text)
