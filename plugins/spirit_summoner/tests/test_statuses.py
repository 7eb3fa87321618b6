"""The shared language on cards: statuses, passives with triggers, summons and plain words."""

import pytest

from rulewright import Game, Refused
from rulewright.testing import run


def item(cell, column="active"):
    return {"name": "Wand", "kind": f"{column} item", column: cell}


def test_poison_hurts_at_the_end_of_its_bearers_own_turns(lay):
    game = lay(item("poison 3 for 2"), Ana="Knight Wand")
    game.act("Ana", "tap Wand on Bo Ogre")
    seen = []
    for name in ("Ana", "Bo") * 3:
        game.miss(name)
        seen.append(game.hp("Bo", "Ogre"))
    assert seen == [30, 27, 27, 24, 24, 24]


def test_a_stunned_character_neither_strikes_back_nor_attacks(lay):
    game = lay(item("stun"), Ana="Knight Wand")
    with pytest.raises(Refused, match="must end with a battle"):
        game.act("Ana", "pass")
    game.act("Ana", "tap Wand on Bo Ogre")
    game.act("Ana", "attack Bo Ogre", dice=[1])
    game.act("Bo", "dodge", dice=[15])
    with pytest.raises(Refused, match="write: pass"):
        game.act("Bo", "attack Host")
    game.act("Bo", "pass")
    game.miss("Ana")
    assert "attack Host" in game.options("Bo")


def test_a_boost_that_is_gained_in_defence_ends_with_that_turn(lay):
    hero = {"name": "Hero", "kind": "character", "hp": 20, "attack": 1}
    game = lay(hero | {"when": "dodges", "effect": "boost self 3"}, Bo="Hero")
    game.act("Ana", "attack Bo Hero", dice=[1])
    game.act("Bo", "dodge", dice=[15, 15])
    game.act("Ana", "dodge", dice=[1])
    assert (game.hp("Ana", "Knight"), game.card("Bo", "Hero")["attack"]) == (20 - 4, 1)


def test_a_bonus_with_a_duration_outlasts_the_turn(lay):
    game = lay(item("active gains +2 attack for 2"), Ana="Knight Wand")
    game.act("Ana", "tap Wand")
    seen = []
    for name in ("Ana", "Bo", "Ana"):
        game.miss(name)
        seen.append(game.card("Ana", "Knight")["attack"])
    assert seen == [9, 9, 7]


def test_a_passive_may_have_a_trigger_that_fells_the_attacker(lay):
    urchin = {"name": "Urchin", "kind": "character", "hp": 9, "passive": "attackers take 20"}
    game = lay(urchin, Ana="Knight Squire", Bo="Urchin")
    game.act("Ana", "attack Bo Urchin", dice=[15])
    game.act("Bo", "dodge", dice=[1])
    assert (game.hp("Bo", "Urchin"), game.options("Ana")) == (2, ["promote Squire"])


def test_a_card_rises_once(lay):
    bird = {"name": "Bird", "kind": "character", "hp": 10, "passive": "rise once at 20% hp"}
    game = lay(bird, Bo="Bird")
    game.act("gm", "hurt Bird 10")
    assert game.hp("Bo", "Bird") == 2
    game.act("gm", "hurt Bird 10")
    assert game.card("Bo", "Bird") is None


def test_a_summoned_card_leaves_nothing_in_the_discards(lay):
    game = lay(item("summon Squire"), Ana="Knight Wand")
    game.act("Ana", "tap Wand")
    game.act("gm", "summon Wasp for Ana")
    with pytest.raises(Refused, match="no empty slot"):
        game.act("gm", "summon Wasp for Ana")
    assert [piece["name"] for piece in game.player("Ana")["assists"]] == ["Squire", "Wasp"]
    game.act("gm", "hurt Squire 6")
    assert game.view()["decks"]["fusion"]["discards"] == 0


def test_the_gm_inflicts_and_cures_on_a_card(lay):
    game = lay(Ana="Ogre", Bo="Ogre")
    game.act("gm", "inflict Ana's Ogre poison 2 for 3")
    game.miss("Ana")
    game.act("gm", "cure Ana active poison")
    game.miss("Bo")
    game.miss("Ana")
    assert (game.hp("Ana", "Ogre"), game.hp("Bo", "Ogre")) == (28, 30)


def test_a_hidden_effect_shows_only_to_its_giver(lay):
    game = lay(item("secretly, 1 turn later: hurt target 5"), Ana="Knight Wand")
    game.act("Ana", "tap Wand on Bo Ogre")
    shown = [game.view(name)["players"][1]["active"]["effects"] for name in ("Ana", "Bo", None)]
    assert [bool(effects) for effects in shown] == [True, False, False]


def test_a_card_says_what_it_does_in_plain_words():
    cards = Game.new("spirit-summoner").state.cards
    assert "Your active character adds 3 to attack rolls." in str(cards["Hawk Feather"])
    assert "When this card takes battle damage: The attacker takes 1" in str(cards["Thorn Widow"])


def test_the_calculator_lists_every_card_in_plain_words():
    listed = run("spirit-summoner", "cards", "--format", "json").json["cards"]
    assert "adds 3 to attack rolls" in listed["Hawk Feather"]
