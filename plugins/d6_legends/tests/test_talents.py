"""Talents and statuses in the shared language of effects."""

import pytest

from rulewright import InputError

FOURS = [4] * 4
"""Ana's roll of Biotic 4D+1, which is 17 and always succeeds here."""


@pytest.fixture
def duel(mush):
    """Ana has one talent. Bo has 26 hit points, and Damage Resistance 2 + 2 of armour."""

    def start(effects, **tables):
        trick = {"name": "Trick", "kind": "biotic", "effects": effects, "cooldown": 0}
        ana = {"perception": "3D", "biotic": "4D", "talents": "Trick"}
        sheets = {"Ana": ana, "Bo": {"gear": "Light Armour, SMG"}}
        game = mush(sheets, talents=[trick], extend=["talents"], **tables)
        game.act("gm", "fight Ana vs Bo distance 2")
        return game

    return start


@pytest.mark.parametrize(
    ("effects", "faces", "hp"),
    [
        ("damage 2D+1", [3, 5], 26 - (9 - 4)),
        ("Damage 2d6 (+3)", [6, 3, 2], 26 - (14 - 4)),
        ("damage 2D piercing", [1, 5], 26),
        ("damage 2D piercing / stun", [3, 5], 26 - (8 - 2)),
        (["damage 2D", "resist 3"], [3, 5], 26 - (8 - 4)),
        ("hurt target 10; if target hp below 80%: hurt target 6", [], 26 - 6 - 2),
    ],
)
def test_a_talent_hits_through_damage_resistance(duel, effects, faces, hp):
    game = duel(effects)
    game.act("Ana", "use Trick on Bo", dice=FOURS + faces)
    assert game.sheet("Bo")["hp"] == hp


def test_poison_passes_armour_at_the_end_of_each_round(duel):
    game = duel("poison 3 for 2")
    game.act("Ana", "use Trick on Bo", dice=FOURS)
    seen = []
    for name in ("Bo", "Ana") * 3:
        game.act(name, "pass")
        seen.append(game.sheet("Bo")["hp"])
    assert seen == [23, 23, 20, 20, 20, 20]


def test_poison_can_win_a_fight(duel):
    game = duel("poison 30")
    game.act("Ana", "use Trick on Bo", dice=FOURS)
    assert "Left standing: Ana" in game.act("Bo", "pass")


def test_a_stun_beside_an_expose_still_takes_only_one_turn(duel):
    game = duel("stun, expose 2")
    game.act("Ana", "use Trick on Bo", dice=FOURS)
    game.act("Ana", "pass")
    assert game.game.waiting_on == ["Bo"]


def test_a_talent_that_is_used_again_renews_its_effect(duel):
    game = duel("shield 5")
    game.act("Ana", "use Trick", dice=FOURS)
    game.act("Bo", "pass")
    game.act("Ana", "use Trick", dice=FOURS)
    assert game.game.view()["fights"][0]["fighters"][0]["resistance"] == 2 + 5


def test_a_talent_with_only_a_trigger_is_always_on(duel):
    game = duel("attackers take 5")
    assert "always on" in game.refused("Ana", "use Trick")
    game.act("Ana", "pass")
    game.act("Bo", "attack Ana", dice=[5, 5, 2, 2, 2, 2])
    assert (game.sheet("Ana")["hp"], game.sheet("Bo")["hp"]) == (26 - 6, 26 - 5)


def test_the_staff_inflict_a_status_of_the_setup_and_cure_it(duel):
    game = duel("stun", statuses=[{"name": "pinned", "effect": "cannot move; -2 attack rolls"}])
    game.act("gm", "inflict Ana pinned")
    assert "cannot move" in game.refused("Ana", "move Bo away")
    assert not [move for move in game.game.moves("Ana") if "move" in str(move)]
    assert "Miss: 4" in game.act("Ana", "attack Bo", dice=[3, 3])
    game.act("gm", "cure Ana pinned")
    game.act("Bo", "pass")
    game.act("Ana", "move Bo away")


def test_a_summoned_foe_fights_on_its_summoners_side(duel):
    game = duel("summon Corsair")
    assert "Ana summons Corsair 1" in game.act("Ana", "use Trick", dice=FOURS)
    game.act("Bo", "pass")
    assert "Heavy Pistol on Bo" in game.act("gm", "advance")


def test_the_staff_bring_foes_and_characters_into_a_running_fight(mush):
    game = mush({"Ana": {}, "Bo": {}})
    game.act("gm", "fight Ana vs Raider")
    game.act("gm", "summon 2 Raiders")
    game.act("gm", "summon Bo")
    game.act("gm", "summon Corsair beside Ana")
    sides = {each["name"]: each["side"] for each in game.game.view()["fights"][0]["fighters"]}
    assert sides == {"Raider 1": 1, "Ana": 0, "Raider 2": 1, "Raider 3": 1, "Bo": 0, "Corsair 1": 0}
    assert "Say whose side" in game.refused("gm", "summon Raider")


def test_a_talent_says_what_it_does_in_plain_words(duel):
    (trick,) = duel("shield 5; initiative 2").game.view("Ana")["players"][0]["possessions"]
    assert "The target has 5 more Damage Resistance for 2 rounds." in trick["text"]
    assert "Always: You have 2 more Initiative." in trick["text"]


@pytest.mark.parametrize(
    ("effects", "said"),
    [("explode", '"explode"'), ("bonus 2 Dodeg", "Dodge"), ("summon Corsiar", "Corsair")],
)
def test_a_faulty_cell_is_refused_with_its_place(duel, effects, said):
    with pytest.raises(InputError, match=f'(?s)Trick.*"effects".*{said}'):
        duel(effects)
