"""Handbook 6.3, standing orders, and the calculator."""

from fractions import Fraction
from itertools import product

import pytest

from rulewright import Refused, Term, hook
from rulewright.testing import run


def test_the_attacker_rolls_1d15_first_and_the_defender_chooses_knowing_the_roll(lay):
    game = lay()
    game.act("Ana", "attack Bo Ogre", dice=[11])
    *_, roll, asked = (event.text_for("Bo") for event in game.events)
    assert "1d15" in roll
    assert asked == "Bo must defend (block needs 8, dodge needs 12)."
    assert (game.view("Bo")["battle"]["roll"], game.hp("Bo", "Ogre")) == (11, 30)
    assert (game.waiting_on, game.options("Bo")) == (["Bo"], ["block", "dodge"])
    with pytest.raises(Refused, match="Bo must defend"):
        game.act("Ana", "block")


def test_the_defender_rolls_1d15_after_choosing(lay):
    game = lay()
    game.act("Ana", "attack Bo Ogre")
    game.act("Bo", "block")
    assert [sides for sides, *_ in game.table.drawn] == [15, 15]  # And the strike back's.
    assert game.events[0].text.startswith("Bo's roll for block")


@pytest.mark.parametrize(
    ("attack", "defence", "roll", "damage"),
    [
        (9, "block", 6, 3),  # Two thirds exactly; 4 of the 7 are stopped.
        (9, "block", 5, 7),
        (10, "block", 7, 3),
        (10, "block", 6, 7),  # 6 is less than 6⅔.
        (9, "dodge", 10, 0),
        (9, "dodge", 9, 7),  # A tie is not higher.
        (15, "dodge", 15, 7),
    ],
)
def test_a_block_halves_a_dodge_stops_all_and_a_failure_takes_all(
    lay, attack, defence, roll, damage
):
    game = lay()
    game.act("Ana", "attack Bo Ogre", dice=[attack])
    game.act("Bo", defence, dice=[roll, 1])
    assert game.hp("Bo", "Ogre") == 30 - damage


@pytest.mark.parametrize(("defence", "chance"), [("block", "31/45"), ("dodge", "7/15")])
def test_the_chances_over_all_225_pairs_of_rolls(lay, defence, chance):
    game, held = lay(), 0
    for attack in range(1, 16):
        attacked = game.copy()
        attacked.act("Ana", "attack Bo", dice=[attack])
        for roll in range(1, 16):
            trial = attacked.copy()
            trial.act("Bo", defence, dice=[roll, 1])
            held += trial.state.players[trial.seat("Bo")].hp > 50 - 7
    assert Fraction(held, 225) == Fraction(chance)


@pytest.mark.parametrize(("target", "back"), [("Bo Ogre", 4), ("Bo Monk", 3), ("Bo", 4 + 3 + 2)])
def test_the_defender_strikes_back_and_a_player_with_the_whole_boards_attack(lay, target, back):
    game = lay(Bo="Ogre Monk Squire")
    game.act("Ana", f"attack {target}", dice=[1])
    game.act("Bo", "dodge", dice=[2, 12])
    assert game.options("Ana") == ["block", "dodge"]
    game.act("Ana", "dodge", dice=[12])
    assert (game.hp("Ana", "Knight"), game.hp("Ana")) == (20 - back, 50)
    assert (game.view()["battle"], game.view()["up"]) == (None, "Bo")


def test_an_elimination_ends_the_battle_at_once(lay):
    game = lay(Bo="Ogre Squire")
    game.act("Ana", "attack Bo Squire", dice=[15])
    game.act("Bo", "dodge", dice=[1])
    assert (game.card("Bo", "Squire"), game.view()["up"]) == (None, "Bo")


def test_a_player_with_an_empty_board_defends_but_does_not_strike_back(lay):
    game = lay()
    game.edit("players.Bo.active.hp", "0")
    game.act("Ana", "attack Bo", dice=[3])
    game.act("Bo", "block", dice=[2])
    assert (game.hp("Bo"), game.view()["turn"]) == (47, 3)


# Against 7, at a roll of 7: a block expects 7 − 4 × 11/15 = 61/15, and a dodge 7 × 7/15 = 49/15.
# At 11: a block 7 − 4 × 8/15 = 73/15, and a dodge 7 × 11/15 = 77/15.
BEST = [(7, "dodge"), (11, "block")]


@pytest.mark.parametrize(("roll", "defence"), BEST)
def test_the_host_takes_the_defence_with_less_expected_damage_and_strikes_back(lay, roll, defence):
    game = lay()
    game.act("Ana", "attack Host", dice=[roll, 15, 15])
    game.act("Ana", "block", dice=[1])
    assert game.hp("Host") == {"dodge": 25, "block": 22}[defence]
    assert game.hp("Ana", "Knight") == 20 - 6


@pytest.mark.parametrize(
    ("order", "roll", "defence"),
    [("block", 1, "block"), ("dodge", 14, "dodge"), *(("best", *case) for case in BEST)],
)
def test_a_standing_order_defends_without_a_wait(lay, order, roll, defence):
    game = lay()
    game.act("Bo", f"order {order}")
    game.act("Ana", "attack Bo", dice=[roll, 15, 1])
    assert (game.hp("Bo"), game.waiting_on) == ({"dodge": 50, "block": 47}[defence], ["Ana"])


def test_an_order_answers_a_waiting_attack_and_can_be_withdrawn(lay):
    game = lay(options={"order": "best"})
    game.act("Bo", "order ask")
    game.act("Ana", "attack Bo", dice=[3])
    assert game.waiting_on == ["Bo"]
    game.act("Bo", "order block", dice=[2, 1, 15])
    assert (game.hp("Bo"), game.view()["turn"]) == (47, 2)


def test_house_rules_see_the_rolls_and_the_damage(lay):
    class Fierce:
        @hook
        def before_roll(self, roll):
            roll.add(5 * (roll.purpose == "attack"), "fierce")

        @hook
        def adjust_damage(self):
            return Term.times(2, "fierce")

    game = lay(house_rules=[Fierce])
    game.act("Ana", "attack Bo", dice=[5])
    game.act("Bo", "dodge", dice=[10, 1])
    assert game.hp("Bo") == 50 - 14


def calculate(*words):
    return run("spirit-summoner", "battle", *words, "--format", "json").json


def test_the_calculator_gives_the_two_chances_exactly():
    result = calculate("--attack", 7)
    assert (result["block"]["chance"], result["dodge"]["chance"]) == ("31/45", "7/15")
    assert result["block"]["expected_damage"] == pytest.approx(7 - 4 * 31 / 45)
    assert result["dodge"]["expected_damage"] == pytest.approx(7 * 8 / 15)


@pytest.mark.parametrize(("attack", "roll"), list(product([7, 8], [1, 9, 10, 15])))
def test_the_calculator_agrees_with_counting_the_faces(attack, roll):
    result = calculate("--attack", attack, "--roll", roll)
    blocks = sum(3 * face >= 2 * roll for face in range(1, 16))
    dodges = sum(face > roll for face in range(1, 16))
    for defence, faces, stopped in [("block", blocks, 4), ("dodge", dodges, attack)]:
        assert Fraction(result[defence]["chance"]) == Fraction(faces, 15)
        assert result[defence]["expected_damage"] == pytest.approx(attack - stopped * faces / 15)


@pytest.mark.parametrize("words", ["--attack -1", "--attack 7 --roll 0", "--attack 7 --roll 16"])
def test_the_calculator_names_a_bad_number(words):
    assert (
        " ".join(words.split()[-2:]) in run("spirit-summoner", "battle", *words.split(), code=2).err
    )


def test_a_battle_ends_when_one_of_its_sides_leaves_its_slot(lay):
    wind = {"name": "Wind", "kind": "passive item", "when": "dodges", "effect": "return active"}
    game = lay(wind, Bo="Ogre Squire Wind")
    game.act("Ana", "attack Bo Squire", dice=[1])
    game.act("Bo", "dodge", dice=[15])
    game.act("Bo", "promote Squire")
    assert (game.view()["turn"], game.hp("Ana", "Knight")) == (2, 20)
