"""Setups, edits and the shipped content."""

import pytest

from rulewright import Game, InputError, Refused, shipped_setup
from rulewright.testing import run
from rulewright_mas_arena import CHART, LANGUAGE, Arena


@pytest.mark.parametrize(
    ("table", "cells", "words"),
    [
        ("players", {"hp": 0}, "hp"),
        ("players", {"vp": "lots"}, "vp"),
        ("players", {"properties": []}, "1 at least"),
        ("players", {"properties": "Fire, Water, Earth, Blade"}, "3 at most"),
        ("players", {"properties": "Fier"}, 'Did you mean "Fire"'),
        ("players", {"area": "Salt Key"}, "not an area"),
        ("players", {"colour": "teal"}, "not a colour"),
        ("players", {"colour": 399}, "400 to 789"),
        ("players", {"overdrive": "hurt target 5"}, "no target"),
        ("players", {"name": "ana"}, "Ana"),
        ("skills", {"owner": "Anna"}, 'Did you mean "Ana"'),
        ("skills", {"kind": "uniqe"}, 'Did you mean "unique"'),
        ("skills", {"name": "punch"}, "two of this name"),
        ("skills", {"name": "Block"}, "word of the game"),
        ("skills", {"name": "Escape"}, "word of the game"),
        ("skills", {"damage": "2d6 +"}, "damage"),
        ("skills", {"damage": "target.hpp"}, 'Did you mean "hp"'),
        ("skills", {"effect": "heel self 5"}, 'Did you mean "heal"'),
        ("skills", {"damage": "100 / self.dp"}, "can be zero"),
        ("skills", {"ap": 0}, "ap"),
        ("skills", {"dammage": 5}, 'Did you mean "damage"'),
    ],
)
def test_a_fault_is_named_with_its_place(tables, table, cells, words):
    setup = tables()
    setup[table][1] |= cells
    with pytest.raises(InputError) as caught:
        Game.new("mas-arena", setup)
    assert words in str(caught.value)
    assert table in str(caught.value)
    assert "row 2" in str(caught.value)


def test_two_areas_cannot_share_a_name(arena):
    with pytest.raises(InputError, match="two areas"):
        arena(areas=["Pit", "pit"])


@pytest.mark.parametrize("players", [1, 9])
def test_the_shipped_setup_seats_two_to_eight(players):
    with pytest.raises(InputError, match="2 to 8"):
        Game.new("mas-arena", players=players)


def test_a_setup_as_people_type_it_is_the_same_game(tables):
    clean, typed = tables(), tables()
    typed["players"][0] |= {"hp": "300", "properties": " blade ", "Guard Seconds": 6}
    typed["skills"][4] |= {"owner": "ANA", "kind": "Strong Move", "damage": "100"}
    first, second = (Game.new("mas-arena", setup, seed=1).view("gm") for setup in (clean, typed))
    assert first == second
    assert len(first["areas"]) == 4


def test_shipped_characters_fit_into_the_gms_areas():
    view = Game.new("mas-arena", {"areas": [{"name": "Up"}, {"name": "Down"}]}).view("gm")
    assert {player["area"] for player in view["players"]} == {"Up", "Down"}


def test_eight_characters_use_every_property_kind_and_effect():
    setup = shipped_setup(Arena)
    owners = [skill.owner for skill in setup.skills]
    assert len(setup.players) == 8
    assert all(owners.count(player.name) >= 6 for player in setup.players)
    for rows in (setup.players, setup.skills):
        assert {name for row in rows for name in row.properties} == {move for move, _ in CHART}
    kinds = {"primary", "secondary", "unique", "skill", "strong", "active", "passive"}
    assert {skill.kind for skill in setup.skills} == kinds
    verbs = {e.verb.name for row in setup.skills for e in LANGUAGE.read(row.effect).effects}
    assert verbs >= {"heal", "hurt", "steal", "inflict", "dealt", "taken", "absorb", "pierce"}


def test_the_template_starts_the_shipped_game(tmp_path):
    run("template", "mas-arena", tmp_path / "arena.toml")
    own, shipped = (Game.new("mas-arena", s, seed=1) for s in (tmp_path / "arena.toml", None))
    assert own.view("gm") == shipped.view("gm")


def test_editing_hp_puts_a_player_out_and_back_in(arena):
    bout = arena(3)
    bout.set("Bo", hp=0)
    assert bout.game.waiting_on == ["Ana", "Cy"]
    bout.set("Bo", hp=5, area="east")
    assert (bout["Bo"]["out"], bout["Bo"]["area"]) == (False, "East")


def test_a_duel_ends_when_an_edit_puts_a_duellist_out(arena):
    bout = arena(3)
    bout.chapter(Ana="duel Bo")
    bout.set("Bo", hp=0)
    assert (bout.view["duels"], bout.view["chapter"]) == ([], 2)


def test_an_edited_skill_is_the_one_that_is_used(arena):
    bout = arena()
    bout.set("Ana", **{"skills.Punch.damage": 70})
    bout.chapter(Ana="punch")
    assert bout["Bo"]["hp"] == 230


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("Ana.hp", "301", "301 HP of 300"),
        ("Ana.hp", "-1", "will not do"),
        ("Ana.vp", "101", "101 VP of 100"),
        ("Ana.area", "Moon", "not an area"),
        ("Ana.properties", "Ice", "not a property"),
        ("Ana.overdrive_vp", "5", "only while Overdrive is on"),
        ("Ana.ap.Zap", "3", "3 AP of 2"),
        ("Ana.skills.Zap.name", "Zip", "fixed"),
        ("Ana.skills.Zap.damage", "2d6 +", "damage"),
        ("Ana.revealed", "Nonesuch", "no skill"),
        ("areas", "[]", "not an area"),
        ("areas", "North, North", "twice"),
    ],
)
def test_an_edit_that_cannot_stand_changes_nothing(arena, path, value, words):
    game = arena().game
    before = game.snapshot()
    with pytest.raises(InputError, match=words):
        game.edit(path, value)
    assert game.snapshot() == before


def test_an_update_changes_what_differs_and_leaves_the_rest(arena, tables):
    bout = arena(areas=["Pit"])
    bout.set("Ana", hp=200, dodge_units=3, **{"ap.Zap": 1})
    bout.act("Ana", "reveal jab")
    bout.act("gm", "replace Ana Anna")
    changed = tables(Ana={"hp": 350, "properties": "Fire"}, skills=[{"name": "Ray", "damage": 7}])
    changed["skills"][2] |= {"ap": 5}
    del changed["skills"][1]
    bout.revise(changed | {"areas": [{"name": "Pit"}], "options": {"penalties": 1}})
    anna = bout["Anna"]
    assert (anna["hp"], anna["properties"], anna["dodge_units"]) == (250, ["Fire"], 3)
    assert (anna["ap"]["Zap"], anna["revealed"]) == (4, [])
    bout.act("Anna", "ray")
    assert "penalties 1 of 1" in bout.act("gm", "advance")


@pytest.mark.parametrize(
    ("count", "area", "words"),
    [(4, "Pit", "Di cannot join"), (2, "Pit", "Cy.? must stay"), (3, "Moon", "areas")],
)
def test_an_update_that_cannot_stand_is_refused(arena, tables, count, area, words):
    with pytest.raises(Refused, match=words):
        arena(3, areas=["Pit"]).revise(tables(count) | {"areas": [{"name": area}]})


def test_an_update_cannot_take_away_a_skill_that_is_posted(arena, tables):
    bout, changed = arena(areas=["Pit"]), tables() | {"areas": [{"name": "Pit"}]}
    bout.act("Ana", "punch")
    del changed["skills"][0]
    with pytest.raises(Refused, match="has posted Punch"):
        bout.revise(changed)
    assert "Punch" in [skill["name"] for skill in bout["Ana"]["skills"]]
