from collections import Counter
from fractions import Fraction
from math import sqrt

import icepool
import pytest

from rulewright import dice
from rulewright.testing import run
from rulewright_d6_legends import DieCode


def tool(*words):
    return run("d6-legends", *words, "--format", "json").json


@pytest.mark.parametrize(
    ("code", "faces", "total", "critical"),
    [
        ("3D+2", "6,2,5,3", 18, "success"),
        ("3D+2", "1,2,5", 5, "failure"),
        ("3D+2", "5,6,1", 14, None),
        ("2D", "6,3,6,6,1", 22, "success"),
        ("1D", "1", 1, "failure"),
        ("1D", "6,2", 8, "success"),
        ("3d6 + 3", "2,2,2", 9, None),
        ("2D+2+4+4", "2,3", 15, None),
        ("2D+1 (+3)", "2,3", 9, None),
    ],
)
def test_real_dice(code, faces, total, critical):
    rolled = tool("roll", code, "--dice", faces)
    assert (rolled["total"], rolled["critical"]) == (total, critical)


def test_drop_takes_the_one_out_as_well_as_the_highest():
    assert tool("roll", "3D+2", "--dice", "1,2,5", "--wild-one", "drop")["total"] == 4


@pytest.mark.parametrize(
    ("code", "mean", "needed", "chance"),
    [
        ("1D", 4.033333, 7, 0.166667),
        ("3D+2", 12.287963, 15, 0.308642),
        ("3D+2", 12.287963, "moderate", 0.308642),
        ("4D+1", 14.706944, 10, 0.824074),
        ("5D", 17.159234, 20, 0.338252),
        ("7D+9", 33.106618, 35, 0.419132),
    ],
)
def test_known_odds_with_the_one_dropped(code, mean, needed, chance):
    # A 1 that stays in comes up once in six rolls, and adds one.
    assert tool("odds", code)["mean"] == pytest.approx(mean + 1 / 6, abs=1e-6)
    odds = tool("odds", code, "--at-least", needed, "--wild-one", "drop")
    assert (odds["mean"], odds["chance"]) == pytest.approx((mean, chance), abs=1e-6)


@pytest.mark.parametrize("wild_one", ["drop", "keep"])
@pytest.mark.parametrize("count", range(1, 13))
def test_the_odds_are_icepools(count, wild_one):
    d6, others = icepool.d6, count - 1
    failure = d6.pool(others).lowest(others - 1).sum() if others > 1 else icepool.Die([0])
    usual = others @ d6
    oracle = icepool.Die(
        [
            failure + (wild_one == "keep"),
            *(usual + face for face in range(2, 6)),
            usual + 6 + d6.explode(depth=20),
        ]
    )
    for pips in range(3):
        ours = dice.odds(DieCode.read(f"{count}D+{pips}", wild_one))
        for total in {*oracle.outcomes(), *(total - pips for total in ours)}:
            theirs = Fraction(oracle.quantity(total), oracle.denominator())
            # Both cut the endless tail of sixes, in different places.
            assert abs(ours[total + pips] - theirs) <= (0 if total < 60 else 1e-12)


@pytest.mark.parametrize("count", range(1, 13))
def test_the_roller_has_the_frequencies_of_the_odds(count):
    rolls, source = 4000, dice.Seeded(count)
    for pips in range(3):
        code = DieCode.read(f"{count}D+{pips}")
        seen = Counter(dice.roll(code, source=source).total for _ in range(rolls))
        odds, so_far = dice.odds(code), 0
        for total in range(max(seen) + 1):
            so_far += seen[total]
            # Kolmogorov and Smirnov's bound, which chance passes once in a thousand codes.
            assert abs(so_far / rolls - odds.at_most(total)) < 1.95 / sqrt(rolls)


def test_equal_codes_win_and_lose_alike():
    contest = tool("odds", "3D", "--vs", "3D")
    assert contest["win"] == contest["lose"] == pytest.approx((1 - contest["tie"]) / 2)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["roll", "3X"], "not a die code"),
        (["roll", "0D+2"], "no die to roll"),
        (["odds", "5000D"], "100 at most"),
        (["roll", "3D", "--dice", "6,2,5"], "Not enough dice"),
        (["roll", "1D", "--dice", "2,2"], "Too many dice"),
        (["odds", "3D", "--at-least", "Modrate"], 'Did you mean "Moderate"'),
    ],
)
def test_bad_calls(words, said):
    assert said in run("d6-legends", *words, code=2).err
