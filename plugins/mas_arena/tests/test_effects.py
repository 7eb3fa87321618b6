"""Effects in a whole game: the GM's hand, secrets, chains, and every recipe of the cookbook."""

import re
from pathlib import Path
from random import Random

import pytest

from rulewright import Game, InputError, Reminder, SavedGame
from rulewright.testing import check_ruleset
from rulewright_mas_arena import LANGUAGE
from rulewright_mas_arena.setup.examples import EXAMPLES

COOKBOOK = Path(__file__).parents[3] / "docs" / "effects.md"


def recipes():
    text = COOKBOOK.read_text("utf-8").partition("## Recipes")[2].partition("\n## ")[0]
    for section in text.split("### ")[1:]:
        column = "passive" if section.startswith("Passives") else "effect"
        for cells in re.findall(r"^\|.*\| (`.*`) \|$", section, re.M):
            yield from (
                (column, cell, section.startswith("Attacks"))
                for cell in re.findall("`(.*?)`", cells)
            )
    for column, examples in EXAMPLES.items():
        yield from ((column, cell, column == "effect") for _, cell in examples)


def test_every_recipe_is_taken_and_can_be_played(tables):
    """Three players share the recipes out, some at a time, and fight at random."""
    found = list(dict.fromkeys(recipes()))
    assert len(found) > 130
    for first in range(0, len(found), 9):
        counters = {"name": "Gather", "effect": "gain 2 charges; give target 1 mark"}
        skills = [counters]
        for number, (column, cell, is_attack) in enumerate(found[first : first + 9]):
            skill = {"owner": ("Ana", "Bo", "Cy")[number % 3], "name": f"Trick {number}"}
            if column in ("passive", "overdrive"):
                skills.append(skill | {"kind": "passive", "effect": cell})
            else:
                skills.append(skill | {"damage": 20 if is_attack else 0} | {column: cell})
        game, rng = Game.new("mas-arena", tables(3, skills=skills), seed=first), Random(first)
        for _ in range(40):
            if game.outcome:
                break
            name = game.waiting_on[0]
            moves = game.moves(name)
            game.act(
                name, str(rng.choice([move for move in moves if "Trick" in str(move)] or moves))
            )
        assert game.view("gm")["chapter"] > 2


def test_the_gm_hurts_heals_inflicts_and_cures_in_public(arena):
    bout = arena(3)
    assert "Bo takes 15 damage: the roof falls in." in bout.act(
        "gm", "hurt Bo 15 the roof falls in"
    )
    bout.act("gm", "heal Bo 2d6", dice=[2, 3])
    assert "Bo is poisoned for 3 chapters." in bout.act("gm", "inflict Bo poison 10 for 3")
    bout.chapter()
    assert "Bo is no longer poisoned." in bout.act("gm", "cure Bo poison")
    bout.chapter()
    assert bout.hp("Bo") == [300 - 15 + 5 - 10]
    assert "has no poison" in bout.refusal("gm", "cure Bo poison").reason
    assert 'Did you mean "poison"' in bout.refusal("gm", "inflict Bo posion").reason
    assert "Bo is out!" in bout.act("gm", "hurt Bo 300")


def test_the_gms_stun_takes_the_open_chapter_and_any_cell_can_be_inflicted(arena):
    bout = arena()
    bout.act("Bo", "punch")
    bout.act("gm", "inflict Bo stun")
    assert "20% more damage" in bout.act("gm", "inflict Bo takes 20% more damage for 2")
    bout.chapter(Ana="punch")
    assert bout.hp("Ana", "Bo") == [300, 252]
    assert "Bo" in bout.game.waiting_on


def test_the_gm_brings_in_a_creature_that_attacks_everybody(arena):
    bout = arena(more={"creatures": [{"name": "Rat", "hp": 30, "damage": 7, "aim": "weakest"}]})
    bout.set("Bo", hp=100)
    assert "Rat appears in North." in bout.act("gm", "summon Rat")
    assert "Ana summons Rat 2" in bout.act("gm", "summon Rat for Ana")
    bout.chapter()
    # The wild Rat goes for the weakest, which is Ana's. Hers goes for the wild one.
    assert bout.hp("Ana", "Bo", "Rat", "Rat 2") == [300, 100, 23, 23]


def test_a_creature_that_comes_after_a_post_does_not_take_its_target_away(arena):
    bout = arena(more={"creatures": [{"name": "Rat", "hp": 30}]})
    bout.act("Ana", "punch")
    bout.act("gm", "summon Rat")
    bout.chapter()
    assert bout.hp("Bo", "Rat") == [260, 30]


def test_a_creatures_passive_holds_from_the_moment_that_it_comes(arena):
    rat = {"name": "Rat", "hp": 30, "passive": "absorb 5; take half damage"}
    bout = arena(more={"creatures": [rat]})
    bout.act("gm", "summon Rat")
    bout.chapter(Ana="punch Rat")
    assert bout.hp("Rat") == [30 - (20 - 5)]


def test_a_creature_in_a_raid_is_on_the_bosses_side(raid_tables):
    setup = raid_tables() | {"creatures": [{"name": "Imp", "hp": 30, "damage": 7}]}
    game = Game.new("raid-boss", setup, seed=1)
    for name, words in (("gm", "summon Imp"), ("Ana", "punch Imp"), ("gm", "advance")):
        game.act(name, words)
    view = game.view("gm")
    assert (view["players"][0]["hp"], view["creatures"], game.outcome) == (300 - 20 - 7, [], None)


def test_a_note_names_its_target_when_it_comes_due(arena):
    bout = arena(skills=[{"name": "Omen", "effect": "in 1 chapter: note the bridge falls"}])
    bout.chapter(Ana="omen Bo")
    for name in ("Ana", "Bo"):
        bout.act(name, "nothing")
    notes = [told for told in bout.game.act("gm", "advance") if isinstance(told.event, Reminder)]
    assert [note.text_for("gm") for note in notes] == [
        "To do by hand, for Ana's Omen on Bo: the bridge falls"
    ]
    assert not notes[0].text_for(None)


def test_poison_can_end_the_game(arena):
    bout = arena(skills=[{"name": "Bane", "effect": "poison 300"}])
    bout.chapter(Ana="bane")
    assert bout.game.winners == ["Ana"]


def test_effects_that_set_each_other_off_for_ever_stop_and_change_nothing(tables, tmp_path):
    echo = {"hp": 10**6, "passive": "when damaged: hurt attacker 1"}
    game = Game.new("mas-arena", tables(Ana=echo, Bo=echo), seed=1)
    with SavedGame.create(tmp_path / "echo.game", game) as saved:
        saved.act("Ana", "punch")
        before = saved.game.snapshot()
        with pytest.raises(InputError, match="1,000 times"):
            saved.act("gm", "advance")
    with SavedGame.open(tmp_path / "echo.game") as saved:
        assert saved.game.snapshot() == before


SECRETS = [
    {"passive": "when you fall: hurt all foes 100"},
    {"passive": "absorb 50; +10% damage while hp below 10%"},
    {"passive": "for 2 chapters: when hit by Fire, heal 5"},
    {"effect": "trap: hurt 80"},
    {"effect": "for 2 chapters, when hit by Fire: cancel the hit"},
    {"effect": "gain 3 charges; +50% damage for 3"},
]


@pytest.mark.parametrize("secret", SECRETS, ids=str)
def test_nobody_else_can_tell_a_secret_effect_from_none_until_it_acts(arena, secret):
    def seen(passive="", effect=""):
        bout = arena(Ana={"passive": passive}, skills=[{"name": "Trick", "effect": effect}])
        told = bout.chapter(Ana="trick", reader="Bo")
        return told, bout.game.view("Bo"), bout.game.view(None), bout.game.moves("Bo")

    assert seen(**secret) == seen()


def test_a_game_of_secret_effects_passes_the_conformance_kit(tables):
    skills = [{"name": f"Trick {n}", "effect": s["effect"]} for n, s in enumerate(SECRETS[3:])]
    skills += [
        {"name": "Curse", "effect": "hidden: in 1 chapter, hurt target 30; inflict Mark"},
        {"name": "Call", "effect": "summon Wolf for 2; stun target"},
    ]
    setup = tables(3, skills=skills, Ana=SECRETS[1], Bo=SECRETS[0]) | {
        "statuses": [{"name": "Mark", "effect": "take 10% more damage", "hidden": True}],
        "creatures": [{"name": "Wolf", "hp": 40, "damage": 20}],
    }
    check_ruleset("mas-arena", setup=setup, seeds=[1])


@pytest.mark.parametrize(
    ("post", "left"), [("block for 10", 280), ("block", 260), ("block 8", 260)]
)
def test_a_player_chooses_how_long_a_guard_lasts(arena, post, left):
    bout = arena()
    bout.chapter(Ana="wait 3 punch", Bo=post)
    assert bout.hp("Bo") == [left]


def test_a_guard_has_a_longest_length_and_the_gm_may_fix_it(arena):
    assert "1 to 30 seconds" in arena().refusal("Bo", "dodge for 31").reason
    fixed = arena(options={"longest_guard": 0})
    assert "lasts 6 seconds" in fixed.refusal("Bo", "dodge for 10").reason


@pytest.mark.parametrize(
    ("cell", "posts", "left"),
    [
        ("hurt other foes 15", {"Ana": "trick Bo"}, [300, 280, 285]),
        ("hurt another foe half of the damage", {"Ana": "trick Bo"}, [300, 280, 290]),
        ("spend all vp; +1 damage per vp spent", {"Ana": "trick Bo"}, [300, 180, 300]),
        (
            "double damage if target is blocking",
            {"Ana": "wait 1 trick Bo", "Bo": "block"},
            [300, 280, 300],
        ),
        ("interrupt", {"Ana": "trick Bo", "Bo": "punch Cy"}, [300, 280, 300]),
        ("taunt", {"Ana": "trick Bo", "Bo": "punch Cy"}, [260, 280, 300]),
        ("redirect 50% damage to target", {"Ana": "trick Bo", "Cy": "punch Ana"}, [280, 260, 300]),
        ("invisible", {"Ana": "trick Bo", "Cy": "punch Ana"}, [260, 280, 300]),
        ("2 seconds later: hurt target 5", {"Ana": "trick Bo"}, [300, 275, 300]),
        (
            "hurt all foes 10 if target is resting",
            {"Ana": "trick Bo", "Cy": "regen"},
            [300, 280, 290],
        ),
        ("kill target if target hp below 95%", {"Ana": "trick Bo"}, [300, 0, 300]),
    ],
)
def test_more_tricks_on_a_hit_of_twenty(arena, cell, posts, left):
    bout = arena(3, skills=[{"name": "Trick", "damage": 20, "seconds": 3, "effect": cell}])
    bout.chapter(**posts)
    assert bout.hp("Ana", "Bo", "Cy") == left


@pytest.mark.parametrize(
    ("short", "said"),
    [
        ("shield self 100", "You take 100% less damage from attacks for this chapter."),
        ("Boost tar, -30 for 2", "The target deals 30% less damage for 2 chapters."),
        ("evade self for 3 1", "You have 1 more dodge unit for 3 chapters."),
        ("drain on target {1d6, 3}kh1", "The target loses {1d6, 3}kh1 VP."),
        ("heal s target.hp / 10", "You regain HP equal to your HP / 10."),
    ],
)
def test_a_short_form_says_what_its_bare_number_means(short, said):
    assert LANGUAGE.describe(short) == said
