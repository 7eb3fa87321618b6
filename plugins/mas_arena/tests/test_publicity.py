"""What is secret, and Publicification (Handbook 7.3)."""

import pytest

from rulewright.testing import check_ruleset

RAY = {"name": "Ray", "damage": 60, "properties": "Firearm", "vp": 17}


def test_the_public_sees_names_areas_and_hp_and_a_player_their_own_sheet(arena):
    game = arena().game
    public = {"name", "area", "hp", "max_hp", "out", "away", "penalties", "revealed"}
    public |= {"statuses", "master"}
    assert [set(player) for player in game.view(None)["players"]] == [public, public]
    own, other = game.view("Ana")["players"]
    assert set(other) == public
    assert own == game.view("gm")["players"][0]
    assert (own["vp"], own["dp"], own["properties"]) == (100, 0, ["Blade"])


def test_the_working_is_for_the_gm(arena):
    told = {
        reader: arena(skills=[RAY]).chapter(Ana="ray", Bo="block", reader=reader)
        for reader in (None, "Ana", "Bo", "gm")
    }
    assert "60 × 1.3 (Firearm on Blade) × 0.5 (block) = 39" in told.pop("gm")
    for text in told.values():
        assert "Ana's Ray hits Bo through a block for 39" in text
        assert "×" not in text


def test_a_post_is_not_shown_before_the_chapter_is_resolved(arena):
    assert arena().act("Ana", "zap", reader="Bo") == "Ana has posted."


@pytest.mark.parametrize("words", ["ray", "zap", "focus", "active zap block", "mend Bo, Cy", "ra"])
def test_a_refusal_that_names_a_skill_is_private(arena, words):
    bout = arena(3, skills=[RAY])
    refusal = bout.refusal("Ana", words)
    assert not (refusal.public and any(s["name"] in refusal.reason for s in bout["Ana"]["skills"]))


@pytest.mark.parametrize(
    ("part", "words"),
    [
        ("ray", "Ray: skill, damage 60, Firearm, 17 VP, 6 s"),
        ("properties", "Properties: Blade"),
        ("overdrive", "Overdrive effect: To begin with, you regain 5 HP."),
    ],
)
def test_a_revealed_part_is_public_for_good(arena, part, words):
    bout = arena(skills=[RAY], Ana={"overdrive": "heal self 5"})
    assert words in bout.act("Ana", f"reveal {part}")
    assert bout.game.waiting_on == ["Ana", "Bo"]
    bout.chapter()
    assert bout.game.view(None)["players"][0]["revealed"] == [words]
    assert "already" in bout.refusal("Ana", f"reveal {part}").reason


def test_only_ones_own_sheet_can_be_revealed(arena):
    assert not arena(skills=[RAY]).refusal("Bo", "reveal ray").public


def test_a_matchup_shows_to_those_who_know_both_sides(arena):
    bout = arena(skills=[RAY], Bo={"hp": 900})
    bout.act("Ana", "reveal ray")
    assert "Firearm on Blade" in bout.chapter(Ana="ray", reader="Bo")
    assert "Firearm on Blade" not in bout.chapter(Ana="ray", reader="Ana")
    bout.act("Bo", "reveal properties")
    assert "Firearm on Blade" in bout.chapter(Ana="ray")


@pytest.mark.parametrize(("players", "seeds"), [(2, [1, 2]), (5, [3])])
def test_conformance(players, seeds):
    def secrets(game, viewer):
        # An Intermission's notice speaks of VP, but not of anybody's.
        return [] if viewer else ["Firearm", "Kinetical", "Blade", "0 VP", "5 VP", " DP"]

    check_ruleset("mas-arena", players=players, seeds=seeds, secrets=secrets)
