"""The language of effects by itself: what it reads, what it refuses, and what it says back."""

from random import Random

import pytest

from rulewright import Unclear
from rulewright.toolkit.effects import Entry, Language, StatusRow, Verb

LANGUAGE = Language(
    meters={"hp": Entry("hp", "HP"), "mana": Entry("mana|mp", "mana")},
    tags={"Fire": Entry("fire", "Fire")},
    verbs=[Verb("push", "push|shove", "{who} {is} pushed", hostile=True)],
    shorthands={"ward {who} {number}": "{who} absorb {number}"},
)


@pytest.mark.parametrize(
    "cells",
    [
        (
            "hurt target 20",
            "deal 20 damage to the target",
            "Target takes 20 dmg",
            "hurt the foe for 20",
        ),
        ("poison 15 for 3", "inflict poison 15 for three rounds", "for 3 turns, poison 15"),
        ("when hit: heal 5", "heal 5 whenever you are hit", "If hit, heal 5 HP."),
        ("+25% damage for 2", "deal 25% more damage for 2 rounds", "increase damage by 25% for 2"),
        ("double damage", "x2 damage", "+100% damage", "200% damage"),
        ("30% chance to stun", "stun with a 30% chance", "stun 30% of the time"),
        ("+5 damage against foes below half hp", "deal 5 extra damage to enemies under half HP"),
        ("cannot be blocked", "ignore the target's block", "pierce"),
        ("ward self 10", "self absorbs the next 10 damage"),
        ("in 2 rounds: push", "shove two turns later"),
        ("poison 10 for 3", "poison 10 each round for 3"),
        ("bleed 10 for 3, stacks up to 3 times", "bleed 10 for 3, max 3 stacks"),
        ("take 10 less damage from Fire", "-10 damage from Fire", "resist Fire 10"),
        ("take 30% less damage", "30% damage reduction"),
        ("+10% damage for 2", "gain 10% damage for 2"),
        ("target receives 50% less healing for 2", "halve healing on target for 2"),
        ("stun target; hurt self 20", "stun the target and take 20 damage"),
        ("cannot act for 3 until damaged", "cannot act for 3 or until damaged"),
        ("take at most 90 damage from a single hit", "take no more than 90 damage per hit"),
        ("cure", "remove all bad statuses"),
    ],
)
def test_other_words_and_another_order_mean_the_same(cells):
    assert len({LANGUAGE.describe(cell) for cell in cells}) == 1


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("heal 20%", "You regain 20% of your full HP."),
        ("drain 10", "The target loses 10 mana."),
        ("take 100% less damage for 2", "You take 100% less damage for 2 rounds."),
        ("absorb 100", "A barrier on you absorbs the next 100 damage."),
        (
            "when hit by Fire: hurt attacker 2d6",
            "When you are hit by Fire, the attacker takes 2d6 damage.",
        ),
        ("burn 5 for 2", "The target is given burn (5 damage each round) for 2 rounds."),
        (
            "stun for 2; cure poison",
            "The target is stunned for 2 rounds. You are no longer poisoned.",
        ),
        ("inflict 2 stacks of bleed", "The target is given 2 stacks of bleed."),
        ("next round: heal 9", "At the end of the next round, you regain 9 HP."),
        ("target loses all marks", "The target loses all of their marks."),
        ("hurt 5 per charge", "The target takes 5 damage for each charge that you have."),
    ],
)
def test_a_cell_describes_itself_with_its_units(cell, said):
    assert LANGUAGE.describe(cell) == said


@pytest.mark.parametrize(
    ("cell", "advice"),
    [
        ("hael self 20", '"hael" is not an effect. Did you mean "heal"?'),
        ("hurt target", "needs an amount, such as 20"),
        ("lifesteal 25", '"25" needs its unit'),
        ("130% chance to stun", '"130" is no chance'),
        ("when hit", "does not say what happens"),
        ("stun for 0", '"0" is no duration'),
        ("heal 60 over 3 rounds", '"over" does not say how much comes in each round'),
        ("reduce damage by 30%", "dealt or taken"),
        ("Fire deals 10 less damage", "dealt or taken"),
        ("+50% damage from Fire", "dealt or taken"),
        ("when hit: heal 5 each round for 3", '"each round" cannot follow another trigger'),
        ("when you kill: +10% damage for good, up to 30%", '"up to 30" has nothing to count'),
        ("poison 10, rising by 10, up to 30", '"up to" cannot stop what is rising'),
        ("poison 10, up to 3 times", '"3 times" is not clear of a status'),
        ("hurt 5 101 times", '"101" is too many'),
        ("hurt " + "(" * 50 + "5" + ")" * 50 + " per charge", "limited to 20 brackets"),
        ("heal 1 " * 200, "limited to 200 words"),
    ],
)
def test_a_wrong_cell_is_refused_with_the_word_at_fault(cell, advice):
    with pytest.raises(Unclear) as caught:
        LANGUAGE.read(cell)
    assert advice in caught.value.reason


def test_names_that_nothing_in_the_setup_has_are_faults_with_their_place():
    cells = ["inflict Hexx", "hurt 5 per charg", "gain 1 charge", "inflict Hex", "heal 1 if wet"]
    placed = [(("skills", row, "effect"), cell) for row, cell in enumerate(cells)]
    faults = list(LANGUAGE.faults(placed, [StatusRow(name="Hex", effect="cannot move")]))
    assert [fault.place[1] for fault in faults] == [0, 1, 4]
    assert 'Did you mean "Hex"?' in faults[0].message
    assert 'Did you mean "charge"?' in faults[1].message


@pytest.mark.parametrize(
    ("cell", "advice"),
    [
        ("stun 2", '"stun" takes no amount, such as 2'),
        ("blind 30% for 2", '"blind" takes no amount'),
        ("inflict 2 stacks of poison", '"poison" cannot be held 2 times'),
        ("burn 10", '"burn" has a row in which its amount means something else'),
    ],
)
def test_a_number_that_a_status_would_not_use_as_written_is_a_fault(cell, advice):
    rows = [StatusRow(name="burn", effect="each round: lose amount mana")]
    [fault] = LANGUAGE.faults([(("skills", 0, "effect"), cell)], rows)
    assert advice in fault.message


def test_any_jumble_of_words_is_read_and_described_or_else_refused():
    words = (
        "when if while unless hit by Fire target self foes , : ; and or for 3 0 20% 2d6 half x2 "
        'hp max missing damage take deal heal hurt gain poison per charge next once chance to " '
        "below each round until otherwise note absorb cannot move steal set later é ² 1.5 times "
        "up + - * / ( ) { }"
    ).split()
    rng, read = Random(1), 0
    for _ in range(1500):
        cell = " ".join(rng.choices(words, k=rng.randint(1, 7)))
        try:
            LANGUAGE.read(cell)
        except ValueError:
            continue
        read += 1
        assert LANGUAGE.describe(cell) or not LANGUAGE.read(cell).rules
    assert read > 50
