"""Between fights: the shop, gifts and points. And fights for a party of any size."""

import pytest

from rulewright import Game


def test_buying_and_selling(bout):
    camp = bout({"credits": 100}, start=None)
    assert "buys Vita capsule ×2 for 40 credits, and has 60" in camp.act(
        "Ana", "buy 2 Vita capsules"
    )
    assert "would cost 66 credits, and Ana has 60" in camp.refusal("Ana", "buy Sword")
    assert "not for sale" in camp.refusal("Ana", "buy Snuffer")
    camp.act("Ana", "sell Vita capsule")
    camp.act("Ana", "sell Blade")  # It has no price, so it is worth 3 × 30 damage.
    ana = camp["Ana"]
    assert (ana.credits, ana.pack.items, ana.weapon) == (60 + 10 + 45, {"Vita capsule": 1}, None)
    assert "has 1 Vita capsule, not 2" in camp.refusal("Ana", "sell 2 Vita capsules")


def test_nobody_buys_more_than_they_can_carry(bout):
    camp = bout({"credits": 1000}, start=None)
    assert "would carry 62 lb" in camp.refusal("Ana", "buy 4 Hammers")


def test_the_gm_keeps_the_shop(bout):
    camp = bout({"credits": 100, "items": "Key"}, items=[{"name": "Key"}], start=None)
    assert "pay nothing" in camp.refusal("Ana", "sell Key")
    camp.act("gm", "stock Tallow Cleaver 90")
    camp.act("gm", "stock Thaw salts 0")
    camp.act("Ana", "buy Tallow Cleaver")
    assert "not for sale" in camp.refusal("Ana", "buy Thaw salts")
    camp.act("gm", "shop closed")
    assert "closed" in camp.refusal("Ana", "sell Blade")
    camp.act("gm", "shop open")
    camp.act("gm", "fight Ogre")
    assert "between fights" in camp.refusal("Ana", "sell Blade")


@pytest.mark.parametrize("start", [None, ""], ids=["in camp", "in a fight"])
def test_giving_takes_one_action(bout, start):
    game = bout({"credits": 30, "items": "Vita capsule x3"}, start=start)
    game.act("Ana", "give Bo 20 credits")
    game.act("Ana", "give Bo 2 Vita capsules")
    assert (game["Ana"].credits, game["Ana"].pack.items) == (10, {"Vita capsule": 1})
    assert (game["Bo"].credits, game["Bo"].pack.items) == (20, {"Vita capsule": 2})
    assert "has 10 credits, not 11" in game.refusal("Ana", "give Bo 11 credits")
    assert "Katana" in game.refusal("Ana", "give Bo Katana")
    assert "Only the GM" in game.refusal("Ana", "give Bo Blade level 9")


def test_a_gift_must_be_one_that_the_receiver_can_carry(bout):
    camp = bout({"strength": 9, "items": "Anvil"}, items=[{"name": "Anvil", "weight": 49}])
    assert "Bo would carry 51 lb" in camp.refusal("Ana", "give Bo Anvil")


def test_several_attributes_in_one_action(bout):
    camp = bout({"attribute_points": 6}, start=None)
    assert "cannot spend 7" in camp.refusal("Ana", "raise strength 4, aim 3")
    camp.act("Ana", "raise strength 3, hp 2 and dex")
    ana = camp["Ana"]
    assert (ana.stat("strength"), ana.health, ana.stat("dexterity")) == (3, 110, 1)
    assert ana.attribute_points == 0


@pytest.mark.parametrize("words", ["attack Ogre", "attack Ogre 2", "use Rime on Ogre 1", "pass"])
def test_an_attack_after_the_fight_is_told_that_it_is_over(bout, words):
    camp = bout({"skills": "Rime"}, start="count 2")
    camp.act("gm", "end")
    assert "The fight is over" in camp.refusal("Ana", words)


@pytest.mark.parametrize(
    ("size", "scaling", "health"),
    [
        (4, True, [100] * 2),
        (8, True, [100] * 4),
        (3, True, [75] * 2),
        (1, True, [35]),
        (8, False, [100] * 2),
    ],
)
def test_a_fight_written_for_four_scales_with_the_party(size, scaling, health):
    setup = {
        "options": {"scaling": scaling},
        "enemies": [{"name": "Ogre"}],
        "fights": [{"name": "Two Ogres", "enemies": "Ogre x2", "party": 4}],
    }
    game = Game.new("spx", setup, players=size, seed=1)
    game.act("gm", "advance")
    assert [foe.health for foe in game.state.enemies.values()] == health


def test_a_boss_comes_once_and_a_spawned_party_matches_yours():
    setup = {"fights": [{"name": "End", "enemies": "Ash Hound, The Lamp Eater", "party": 4}]}
    game = Game.new("spx", setup, players=8, seed=1)
    game.act("gm", "advance")
    assert [foe.boss for foe in game.state.enemies.values()] == [True, False, False, False]
    game.act("gm", "end")
    game.act("gm", "fight")
    assert len(game.state.enemies) in (7, 8)


def test_the_gm_rewards_everyone_and_lets_them_rest(bout):
    camp = bout(start=None)
    camp.act("gm", "give all 50 credits")
    camp.act("gm", "give everyone 1 skill point")
    camp["Ana"].health, camp["Bo"].energy = 10, 0
    camp.act("gm", "rest 25")
    assert (camp["Ana"].health, camp["Bo"].energy) == (35, 5)
    camp.act("gm", "rest")
    assert [(p.credits, p.skill_points, p.health) for p in (camp["Ana"], camp["Bo"])] == [
        (50, 1, 100)
    ] * 2


def test_a_player_who_is_away_holds_nobody_up_and_earns_nothing(bout):
    game = bout(bo={"attribute_points": 1}, start=None)
    game.act("gm", "dismiss Bo")
    assert game.game.waiting_on == ["gm"]
    assert "last of the party" in game.refusal("gm", "dismiss Ana")
    assert "The opening round: Ana, Ogre." in game.act("gm", "fight Ogre")
    assert "The fight is won" in game.act("gm", "dismiss Ogre")
    assert (game["Ana"].training_points, game["Bo"].training_points) == (1, 0)
    game.act("Bo", "rejoin")
    assert game.game.waiting_on == ["Ana", "Bo"]
