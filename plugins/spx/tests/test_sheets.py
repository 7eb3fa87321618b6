import pytest

from rulewright import Game, InputError
from rulewright.testing import run


def test_derived_values(bout):
    ana = {"hit_points": 7, "energy": 3, "strength": 6, "speed": 11, "jump": 14}
    sheet = bout(ana).game.view()["players"][0]
    derived = [sheet[key] for key in "max_health max_energy lift carry mph jump_inches".split()]
    assert derived == [135, 23, 160, 80, 17, 26]


def test_rewards_go_to_those_present(bout):
    fight = bout(ogre={"health": 1, "boss": True, "attribute_points": 3, "skill_points": 1})
    fight.act("Bo", "retreat")
    fight.act("Ana", "attack Ogre")
    ana, bo = fight["Ana"], fight["Bo"]
    assert (ana.attribute_points, ana.training_points, ana.skill_points) == (8, 1, 1)
    assert (bo.attribute_points, bo.training_points, bo.skill_points) == (0, 0, 0)


def test_the_knocked_out_are_rewarded_and_come_round(bout):
    fight = bout(ogre={"health": 1})
    fight.game.edit("Bo.health", "0")
    fight.act("Ana", "attack Ogre")
    assert (fight["Bo"].attribute_points, fight["Bo"].health) == (5, 50)


def test_spending(bout):
    ana = {"hit_points": 48, "attribute_points": 5, "training_points": 9, "skills": "Mend"}
    fight = bout(ana, start=None)
    assert "has 48, which buy 0%" in fight.refusal("Ana", "resist fire")
    assert "5 attribute points, and cannot spend 6" in fight.refusal("Ana", "raise hp 6")
    assert "no skill point" in fight.refusal("Ana", "learn Mend")
    for words in "raise hit points 2", "resist ice", "train", "learn Mend":
        fight.act("Ana", words)
    ana = fight["Ana"]
    assert (ana.health, ana.resistances, ana.skills) == (350, {"cold": 1}, {"Mend": 2})
    assert "costs 5 training points, and Ana has 4" in fight.refusal("Ana", "train")
    fight.act("gm", "fight Ogre")
    assert "between fights" in fight.refusal("Ana", "raise aim")


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"ana": {"items": "Rail Maul x3"}}, "would carry 72 lb, and can carry 50 lb"),
        ({"ana": {"race": "dwarf"}}, '"dwarf" is not a race'),
        ({"ana": {"weapon": "Katanna"}}, 'Did you mean "Katana"'),
        ({"ana": {"skills": "Total Eclipse"}}, "a boss's skill"),
        ({"ana": {"strength": -1}}, "strength"),
        ({"ana": {"hit_points": 99, "resistances": "fire 2"}}, "99, which buy 1%, not 2%"),
        ({"ana": {"hit_points": 2000, "resistances": "fire 31"}}, "30% against fire at most"),
        ({"disk": {"mods": "Were armor"}}, "Only a were"),
        ({"disk": {"mods": "Enhanced 6 aim"}}, "1 to 5, not 6"),
        ({"disk": {"fire": 101}}, "100"),
        ({"blade": {"mods": "Healing"}}, "for armors, not for weapons"),
        ({"blade": {"mods": "Fey killer, fey killer"}}, "twice"),
        ({"blade": {"mods": "Fey killer", "quality": "legendary"}}, "3 or 4 mods, and this has 1"),
        ({"blade": {"damage": 4}}, "5"),
        ({"mods": [{"name": "Odd", "on": "weapon", "effect": "inflict woe"}]}, "is no status"),
        ({"fights": [{"name": "One", "enemies": "Orge x2"}]}, 'Did you mean "Ogre"'),
    ],
)
def test_a_wrong_sheet_is_refused(bout, parts, message):
    with pytest.raises(InputError, match=message):
        bout(**parts)


def test_a_sheet_as_people_type_it():
    clean = {"name": "Ana", "race": "vamp", "hit_points": 5, "weapon": "Katana", "row": "back"}
    typed = {
        "Name": " Ana",
        "Race": "Vampire",
        "Hit Points": "5",
        "Weapon": "katana",
        "Row": "Back",
    }
    clean["items"], typed["Items"] = ["Vita capsule x2", "Knife"], "2 vita capsules; knife"
    first, second = (Game.new("spx", {"players": [row]}).view() for row in (clean, typed))
    assert first == second


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("Ana.health", "101", "maximum of 100"),
        ("Ana.race", "elf", "not a race"),
        ("Ogre.tag", "Zed", "not a player"),
        ("catalogue.skills.Rime.inflicts", "woe", "not a condition"),
    ],
)
def test_a_wrong_edit_is_refused(bout, path, value, message):
    with pytest.raises(InputError, match=message):
        bout().game.edit(path, value)


def test_an_update_keeps_what_was_earned(tmp_path):
    game, setup = tmp_path / "g", tmp_path / "party.toml"
    setup.write_text('[[players]]\nname = "Ana"\naim = 1\nattribute_points = 2\nweapon = "Bow"')
    run("new", "spx", game, "--setup", setup)
    run("act", game, "Ana", "raise aim 2")
    more = '\n[[players]]\nname = "Bo"\n[[enemies]]\nname = "Ogre"'
    setup.write_text(setup.read_text().replace("aim = 1", "aim = 5").replace("Bow", "Gun") + more)
    run("update", game, setup)
    run("act", game, "gm", "fight Ogre")
    ana, bo = run("status", game, "--format", "json").json["view"]["players"]
    assert (ana["attributes"]["aim"], ana["weapon"]["name"], bo["name"]) == (7, "Gun", "Bo")
