import pytest


@pytest.mark.parametrize("condition", ["poisoned", "burning"])
def test_damage_ticks_three_times_whatever_the_armor(bout, condition):
    fight = bout(disk={"fire": 100, "blunt": 100})
    fight.afflict("Ana", condition)
    fight.act("Ana", "pass")
    assert fight["Ana"].health == 95
    fight.act("Bo", "pass")
    assert fight["Ana"].health == 95
    fight.act("Ana", "attack Ogre")  # One action by her, and the reply on her.
    assert (fight["Ana"].health, fight["Ana"].conditions) == (85, {})


def test_malaise(bout):
    fight = bout({"energy": 40})
    fight.afflict("Ana", "malaise")
    fight.act("Ana", "pass")
    assert (fight["Ana"].energy, fight["Ana"].health) == (57, 100)


def test_the_numbers_are_data(bout):
    fight = bout(conditions=[{"name": "Poisoned", "drains": "health", "percent": 12}])
    fight.afflict("Ana", "poisoned")
    fight.act("Ana", "pass")
    assert fight["Ana"].health == 88


@pytest.mark.parametrize("race", ["vamp", "were", "fey"])
def test_burning_vamps_and_weres_cannot_be_healed(bout, race):
    ana = {"race": race, "items": "Vita capsule", "quickness": 100}
    fight = bout(ana, blade={"mods": "Vamp weapon"})
    fight["Ana"].health = 50
    fight.afflict("Ana", "burning")
    if race != "fey":
        assert f"burning {race}" in fight.refusal("Ana", "use Vita capsule")
    fight.act("gm", "order Ogre pass")
    fight.act("Ana", "attack Ogre")
    assert fight["Ana"].health == 50 - 5 + 20 * (race == "fey")


def test_the_frozen_pass_and_are_answered(bout):
    fight = bout()
    fight.afflict("Ana", "frozen")
    fight.tag("Ogre", "Ana")
    assert list(map(str, fight.game.moves("Ana"))) == ["pass"]
    assert "frozen for 3 more actions" in fight.refusal("Ana", "attack Ogre")
    fight.act("Bo", "pass")
    assert fight.game.waiting_on == ["Ana", "Bo"]
    fight.act("Ana", "pass")
    assert (fight["Ana"].health, fight["Ana"].conditions["frozen"].left) == (90, 1)


def test_fire_or_an_item_thaws(bout):
    for kind, taken in ("fire", 10), ("cutting", 0):
        fight = bout(blade={"type": kind})
        fight.afflict("Ogre", "frozen")
        fight.act("Ana", "attack Ogre")
        assert fight["Ana"].health == 100 - taken
    fight = bout(bo={"items": "Thaw salts"})
    fight.afflict("Ana", "frozen")
    fight.act("Bo", "use Thaw salts on Ana")
    assert not fight["Ana"].conditions


def test_the_blinded_act_only_on_themselves(bout):
    fight = bout({"skills": "Mend"})
    fight["Ana"].health = 50
    fight.afflict("Ana", "blinded")
    assert "blinded" in fight.refusal("Ana", "attack Ogre")
    fight["Bo"].health = 50
    assert "blinded" in fight.refusal("Ana", "use Mend on Bo")
    fight.act("Ana", "use Mend on me")
    assert fight["Ana"].health == 78
    fight.afflict("Ogre", "blinded")
    fight.act("Bo", "attack Ogre")
    assert (fight["Ana"].health, fight["Bo"].health) == (78, 50)


def test_the_snared_fight_where_they_stand(bout):
    fight = bout({"jump": 50})
    fight.afflict("Ana", "snared")
    for words in "move back", "jump", "retreat":
        assert "snared" in fight.refusal("Ana", words)
    assert "Ana hits" in fight.act("Ana", "attack Ogre")


def test_the_knocked_out_wait_for_revive_dust(bout):
    fight = bout(bo={"items": "Revive dust, Vita capsule"})
    fight["Ana"].health = 10
    assert "Ana is knocked out" in fight.act("Ana", "attack Ogre")
    assert "knocked out" in fight.refusal("Ana", "pass")
    assert "revived first" in fight.refusal("Bo", "use Vita capsule on Ana")
    fight.act("Bo", "use Revive dust on Ana")
    assert (fight["Ana"].health, fight.game.waiting_on) == (25, ["Ana"])


def test_death_is_for_good(bout):
    fight = bout({"race": "demon"}, {"items": "Revive dust"}, {"skills": "Daybreak"})
    fight["Ana"].health, fight["Ogre"].attributes["quickness"] = 10, 100
    fight.act("gm", "order Ogre use Daybreak on Ana")
    assert "Ana dies" in fight.act("Ana", "attack Ogre")
    assert "Ana is dead" in fight.refusal("Bo", "use Revive dust on Ana")
    fight.act("gm", "end")
    assert (fight["Ana"].dead, fight["Ana"].health) == (True, 0)


@pytest.mark.parametrize(
    ("words", "energy"), [("cast Cinder Lance on Ana", 13), ("attack Ana with Bomb", 20)]
)
def test_fire_frees_a_frozen_friend_and_does_no_harm(bout, words, energy):
    fight = bout(bo={"skills": "Cinder Lance, Rime", "items": "Bomb"})
    assert "not an enemy" in fight.refusal("Bo", words)
    fight.afflict("Ana", "frozen")
    assert "not an enemy" in fight.refusal("Bo", "cast Rime on Ana")
    fight.act("Bo", words)
    assert (fight["Ana"].conditions, fight["Ana"].health, fight["Bo"].energy) == ({}, 100, energy)


def test_an_option_keeps_fire_from_friends(bout):
    fight = bout(bo={"skills": "Cinder Lance"}, options={"thaw_friends": False})
    fight.afflict("Ana", "frozen")
    assert "not an enemy" in fight.refusal("Bo", "cast Cinder Lance on Ana")
