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
