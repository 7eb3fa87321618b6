import pytest

from rulewright import hook


def test_skill_points_never_make_a_die(ana):
    assert ana(technical="2D+1", skills="Demolitions +3").sheet()["rolls"] == {
        "Demolitions": "2D+1+3"
    }
    assert ana(technical="2D+3", skills="Demolitions +3").sheet()["rolls"] == {
        "Demolitions": "3D+3"
    }


def test_the_mechanic_is_better_with_an_apc(ana):
    game = ana(
        technical="3D",
        skills="Repair +3",
        specializations="Repair: APC Mechanic (specialization) +2",
    )
    assert "3D+3 (wild 2, 2, 2) = 9" in game.act("Ana", "roll repair", dice=[2, 2, 2])
    assert "3D+3+2 (wild 2, 2, 2) = 11" in game.act("Ana", "roll Repair: APC", dice=[2, 2, 2])


def test_a_specialization_with_and_without_its_skill(ana):
    game = ana(
        technical="2D+2",
        skills="demolitions +4",
        specializations="demolitions: vehicles +4, vehicle repair: ground vehicles +4",
    )
    assert "2D+2+4+4 (wild 2, 3) = 15" in game.act("Ana", "roll demolitions: vehicles", dice=[2, 3])
    assert "= 11" in game.act("Ana", "roll vehicle repair: ground vehicles", dice=[2, 3])
    assert "(untrained): 2D+2 (wild 2, 3) = 7" in game.act(
        "Ana", "roll vehicle repair", dice=[2, 3]
    )


@pytest.mark.parametrize(
    ("difficulty", "needed"),
    {
        "very easy": 5,
        "easy": 10,
        "moderate": 15,
        "difficult": 20,
        "very difficult": 25,
        "heroic": 30,
        "legendary": 31,
        "12": 12,
    }.items(),
)
def test_a_roll_succeeds_when_it_reaches_the_difficulty(ana, difficulty, needed):
    game = ana()
    assert "succeeds" in game.act(
        "Ana", f"roll Dodge plus {needed - 4} vs {difficulty}", dice=[2, 2]
    )
    assert "fails" in game.act("Ana", f"roll Dodge plus {needed - 5} vs {difficulty}", dice=[2, 2])


def test_the_result_gives_the_chance_and_the_wild_die(ana):
    told = ana(dexterity="3D+2").act("Ana", "roll Dex vs 15", dice=[1, 2, 5])
    assert "Ana fails: 5 against 15 (Moderate; chance 30.9%). Critical Failure" in told


def test_the_option_drops_the_one(ana):
    assert "gets 4" in ana({"wild_one": "drop"}).act("gm", "roll 3D+2", dice=[1, 2, 5])


def test_opposed_rolls(mush):
    game = mush({"Ana": {"skills": "Con +3"}, "Bo": {"skills": "Search +1"}})
    assert "Ana beats Bo, 8 to 7" in game.act("Ana", "roll Con vs Bo Search", dice=[2, 3, 3, 3])
    assert "Ana ties with Bo, 8 to 8" in game.act("Ana", "roll Con vs Bo", dice=[2, 3, 4, 4])
    assert "Corsair beats Ana, 9 to 8" in game.act(
        "Ana", "roll Con vs Corsair", dice=[2, 3, 4, 4, 1]
    )
    assert "own roll" in game.refused("Ana", "roll Con vs Ana")


def test_a_medal_adds_fifteen_to_one_roll(ana):
    game = ana(medals=1)
    assert "gets 20" in game.act("Ana", "roll Dodge medal", dice=[2, 3])
    assert "gets 5" in game.act("Ana", "roll Dodge", dice=[2, 3])
    assert "no medal" in game.refused("Ana", "roll Dodge medal")


def test_a_ready_medal_is_not_spent_on_wages(ana):
    game = ana(medals=1)
    game.act("Ana", "medal")
    assert "+600 credits" in game.act("gm", "payday", dice=[2, 2, 2])
    assert "gets 20" in game.act("Ana", "roll Dodge", dice=[2, 3])


def test_a_house_rule_sees_the_medal(mush):
    class Doubled:
        @hook
        def before_roll(self, roll):
            roll.bonuses *= 2

    game = mush({"Ana": {"medals": 1}}, house_rules=[Doubled])
    assert "gets 35" in game.act("Ana", "roll Dodge medal", dice=[2, 3])


@pytest.mark.parametrize(
    ("name", "words", "said"),
    [
        ("Ana", "roll Dogde", 'Did you mean "Dodge"'),
        ("Ana", "roll Biotic", "no dice"),
        ("Ana", "roll Throw", "does not have the talent"),
        ("gm", "roll Dodge", "no sheet"),
        ("gm", "roll 3D vs Ana", "Say what Ana rolls"),
    ],
)
def test_rolls_that_cannot_be_made(ana, name, words, said):
    assert said in ana().refused(name, words)


def test_dice_are_added_to_a_roll_or_taken_from_it(ana):
    mush = ana(dexterity="3D+1", skills="Dodge +5")
    assert "gets 20" in mush.act("Ana", "roll Dodge dice 1", dice=[2, 3, 4, 5])
    assert "gets 11" in mush.act("Ana", "roll Dodge dice -1", dice=[2, 3])
    assert "would be 0D" in mush.refused("Ana", "roll Dodge dice -3")
