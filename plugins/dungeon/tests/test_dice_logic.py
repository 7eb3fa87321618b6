"""Stats and Dice-Logic (Handbook 4.1 and 4.2)."""

import re
from fractions import Fraction

import pytest

from rulewright.testing import run

TABLE = [
    (5, False, Fraction(40, 3), Fraction(1, 15)),
    (10, False, 18, Fraction(2, 5)),
    (10, True, Fraction(256, 15), Fraction(1, 3)),
]
LADDER = [
    {"at_least": 20, "text": "{name} soars."},
    {"text": "Ouch.", "effect": "hurt self 30"},
    {"at_least": 12, "text": "{name} scrapes by."},
]


def totals(told):
    return [int(total) for total in re.findall(r"roll for .* (-?\d+)$", told, re.M)]


@pytest.mark.parametrize(("stat", "alone", "mean", "chance"), TABLE)
def test_the_calculator(stat, alone, mean, chance):
    call = ["dungeon", "check", "--stat", stat, *["--no-companion"] * alone, "--format", "json"]
    twenty, natural = (run(*call, "--at-least", least).json for least in (20, 25))
    assert (twenty["mean"], twenty["chance"]) == (float(mean), float(chance))
    assert natural["chance"] == 1 / 15
    assert f"mean {mean} " in run(*call[:-2]).out


@pytest.mark.parametrize(("stat", "alone", "mean", "chance"), TABLE)
def test_the_fifteen_faces_of_a_real_check_give_the_same_table(dungeon, stat, alone, mean, chance):
    party = dungeon()
    party.set("Ant", hp=0 if alone else 100)
    name = {5: "charisma", 10: "strength"}[stat]
    results = [totals(party.act("gm", f"check Ana {name}", [face]))[0] for face in range(1, 16)]
    assert Fraction(sum(results), 15) == mean
    assert Fraction(sum(result >= 20 for result in results), 15) == chance
    assert results.count(25) == 1


@pytest.mark.parametrize(
    "words",
    [
        "stats 5 10 6 9 7 8",
        "stats agi 10, dex 9, cha 8, int 7, con 6, str 5",
        "stats Agility Dexterity Charisma Intelligence Constitution Strength",
    ],
)
def test_a_player_shares_out_the_stats_before_the_party_sets_out(dungeon, words):
    party = dungeon(2, stats="")
    party.act("Ana", "stats 10 9 8 7 6 5")
    party.act("Ana", words)
    assert (party.view["phase"], party.game.waiting_on) == ("stats", ["Bo"])
    assert list(party["Ana"]["stats"].values()) == [5, 10, 6, 9, 7, 8]
    assert "Floor 1: Hall" in party.act("gm", "advance")
    assert sorted(party["Bo"]["stats"].values()) == [5, 6, 7, 8, 9, 10]
    assert "fixed" in party.refusal("Ana", words)


@pytest.mark.parametrize(
    ("values", "why"),
    [
        ("10 10 8 7 6 5", "once each"),
        ("11 9 8 7 6 5", "once each"),
        ("10 9 8", "six stats"),
        ("str 10 str 9 con 8 dex 7 int 6 cha 5", "six stats"),
        ("luck 10", "not a stat"),
    ],
)
def test_the_stats_take_five_to_ten_once_each(dungeon, values, why):
    assert why in dungeon(stats="").refusal("Ana", f"stats {values}")


@pytest.mark.parametrize(
    ("trap", "dice", "total"),
    [
        ({}, [7], 7),
        ({"stat": "Agility"}, [7], 16),
        ({"stat": "cha, con"}, [7], 15),
        ({"dice": "2d6 + 1", "stat": "Charisma"}, [6, 6], 18),
        ({"stat": "Charisma"}, [15], 25),
        ({}, [15], 25),
        ({"dice": "1d15 + 4", "stat": "Strength"}, [15], 25),
        ({"dice": "2d15"}, [2, 15], 25),
        ({"dice": "1d20"}, [15], 15),
        ({"dice": "1d15 + 1d20"}, [1, 15], 16),
    ],
)
def test_an_event_names_its_dice_and_stat_and_a_natural_15_is_25(event, trap, dice, total):
    assert totals(event(trap=trap).act("Ana", "roll", dice)) == [total]


def test_a_player_chooses_among_the_stats_that_an_event_allows(event):
    party = event(trap={"stat": "Agility, Charisma"})
    assert "Agility or Charisma" in party.refusal("Ana", "roll strength")
    assert totals(party.act("Ana", "roll cha", [7])) == [12]


@pytest.mark.parametrize(
    ("face", "words", "hp"),
    [(10, "Ana soars.", 300), (9, "scrapes", 300), (2, "scrapes", 300), (1, "Ana: Ouch.", 270)],
)
def test_the_higher_the_result_the_better_the_event_goes(event, face, words, hp):
    party = event(bands=LADDER, trap={"stat": "Strength"})
    assert words in party.act("Ana", "roll", [face])
    assert party["Ana"]["hp"] == hp


def test_saved_values_are_a_random_order_with_no_ties(dungeon):
    runs = [dungeon(4, seed=seed) for seed in range(6)]
    assert all(sorted(h["saved"] for h in each.view["players"]) == [1, 2, 3, 4] for each in runs)
    assert len({tuple(each.by_saved) for each in runs}) > 2


def test_players_roll_from_the_lowest_saved_value_and_the_enemy_after_them(event):
    bands = [{"at_least": 0, "text": "{name} wins."}, {"text": "{name} loses."}]
    party = event(3, bands, trap={"against": "Ogre", "stat": "Strength"})
    low, middle, high = party.by_saved
    assert party.view["ticker"] == [low, middle, high, "Ogre"]
    assert f"It is {low}'s roll" in party.refusal(high, "roll")
    assert "only in a fight" in party.refusal(high, f"swap {low}")
    party.act(low, "roll", [2])
    party.act(middle, "roll", [2])
    told = party.act(high, "roll", [14, 7, 8, 15])
    assert totals(told) == [24, 12, 13, 25]
    assert re.findall(r"(\w+) (wins|loses)", told) == [
        (low, "wins"),
        (middle, "loses"),
        (high, "loses"),
    ]


def test_without_a_companion_rolls_are_one_lower_and_those_against_one_higher(event):
    party = event(trap={"against": "Ogre", "stat": "Strength"}, ability="aid 3")
    party.set("Ant", hp=0)
    assert totals(party.act("Ana", "roll", [7, 7])) == [7 + 10 - 1, 7 + 5 + 1]


@pytest.mark.parametrize(
    ("ability", "results"),
    [
        ("aid 2", [14, 7]),
        ("aid 3 strength", [15, 7]),
        ("aid 3 agility", [12, 7]),
        ("steady 6", [16, 7]),
        ("hinder 3", [12, 4]),
    ],
)
def test_a_companion_has_an_ability_for_dice_logic(event, ability, results):
    party = event(trap={"against": "Ogre", "stat": "Strength"}, ability=ability)
    assert totals(party.act("Ana", "roll", [2, 2])) == results


def test_a_ward_softens_an_event_whose_dice_are_no_check(event):
    party = event(bands=[{"effect": "hurt self 10 * 1d15"}], ability="ward 40")
    assert "Trap hurts Ana for 90" in party.act("Ana", "roll", [1, 15])


def test_the_best_in_the_stat_or_one_at_random_may_be_called(dungeon, event):
    floors = [{"name": "Pit", "events": "Trap"}]
    trap = {"name": "Trap", "stat": "Charisma", "who": "Best"}
    party = dungeon(2, floors, events=[trap], stats="")
    party.act("Ana", "stats 10 9 8 7 6 5")
    party.act("Bo", "stats 5 6 7 8 9 10")
    assert party.view["ticker"] == ["Bo"]
    called = {tuple(event(2, trap={"who": "random"}, seed=n).view["ticker"]) for n in range(8)}
    assert called == {("Ana",), ("Bo",)}


def test_only_an_optional_event_can_be_passed(event):
    assert "Ana rolls 1d15" in event().refusal("Ana", "pass")
    party = event(bands=LADDER, trap={"optional": True})
    party.act("Ana", "pass")
    assert (party.view["floor"], party["Ana"]["hp"]) == ("Hall", 300)


@pytest.mark.parametrize(
    ("effect", "hp"),
    [("hurt party 10", [290, 290, 100]), ("hurt companion 10", [300, 300, 90])],
)
def test_a_band_may_touch_the_party_or_the_companion(event, effect, hp):
    party = event(2, [{"effect": effect}])
    roller = party.by_saved[0]
    party.act(roller, "roll")
    assert [party[name]["hp"] for name in ("Ana", "Bo", party[roller]["companion"])] == hp


@pytest.mark.parametrize(
    ("effect", "enemies"),
    [
        ("ambush imp", ["Imp A", "Ogre", "Imp B"]),
        ("rout Imp; rout Imp", ["Ogre"]),
        ("rout Imp; rout Ogre", []),
    ],
)
def test_a_band_may_change_the_floors_fight(event, effect, enemies):
    party = event(bands=[{"effect": effect}], enemies="Imp, Ogre")
    party.act("Ana", "roll")
    assert [enemy["name"] for enemy in party.view["enemies"]] == enemies


def test_a_band_may_give_dp(event):
    party = event(bands=[{"effect": "train 25"}])
    party.act("Ana", "roll")
    assert party["Ana"]["dp"] == 25


def test_the_gm_calls_for_a_check_that_is_not_on_the_map(fight):
    party = fight(2)
    low, high = party.by_saved
    told = party.act("gm", "check dexterity dice 2d6 need 12", [2, 3, 2, 2])
    assert f"{low} passes the check.\n{high} fails the check." in told
    assert totals(party.act("gm", "check Bo against Ogre", [9, 3])) == [9, 8]
    assert party.game.waiting_on == [high]
    assert "GM" in party.refusal("Ana", "check Bo")
    assert "only dice and numbers" in party.refusal("gm", "check dice luck")


def test_a_plain_roll_takes_the_stat_that_adds_most_with_the_companions_aid(event):
    party = event(trap={"stat": "Agility, Dexterity"}, ability="aid 3 dexterity")
    assert totals(party.act("Ana", "roll", [1])) == [1 + 7 + 3]


def test_a_player_cannot_learn_an_enemys_name_from_the_gms_verb(dungeon):
    party = dungeon()
    assert "Ogre" not in party.refusal("Ana", "check against Og")
