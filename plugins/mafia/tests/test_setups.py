"""Matrix6 and NewD3. What each variant holds is worked out here from the wiki's two grids."""

from collections import Counter

import pytest

from rulewright import Game, InputError
from rulewright.testing import check_ruleset

MATRIX6 = [
    ["Jailkeeper (town)", "Townie (town)", "Mafioso (Mafia)"],
    ["Roleblocker (Mafia)", "Cop (town)", "Doctor (town)"],
    ["1-shot Bulletproof (town)", "Mafioso (Mafia)", "Tracker (town)"],
]
NEWD3_MAFIA = ["Roleblocker", "Rolecop", "Mafioso"]
NEWD3_TOWN = [
    ["Cop, Doctor", "Tracker, Friendly Neighbour", "Cop, Townie"],
    ["Jailkeeper, Tracker", "Jailkeeper, Friendly Neighbour", "Jailkeeper, Townie"],
    ["Mason, Mason", "Tracker, Doctor", "Mason, Mason"],
]
DRAWN = {
    **{("matrix6", str(n + 1)): row for n, row in enumerate(MATRIX6)},
    **{("matrix6", name): [row[n] for row in MATRIX6] for n, name in enumerate("ABC")},
    **{
        ("newd3", f"{name}{number}"): [
            f"{NEWD3_MAFIA[n]} (Mafia)",
            *(f"{role} (town)" for role in row[n].split(", ")),
        ]
        for n, name in enumerate("ABC")
        for number, row in enumerate(NEWD3_TOWN, 1)
    },
}


def titles(game):
    return Counter(card["title"] for card in game.view("gm")["roles"].values())


@pytest.mark.parametrize(("setup", "variant"), DRAWN)
def test_each_variant_is_the_wikis_and_plays_to_an_end(setup, variant):
    options = {"setup": setup, "variant": variant}
    expected = Counter([*DRAWN[setup, variant], "Mafioso (Mafia)", *["Townie (town)"] * 5])
    assert titles(Game.new("mafia", options=options)) == expected
    check_ruleset("mafia", options=options, seeds=[0])


@pytest.mark.parametrize(("name", "variants"), [("NewD3", 9), ("Matrix 6", 6)])
def test_the_dice_draw_the_variant_in_secret(name, variants):
    setup = Game.new("mafia", options={"setup": name}).setup
    games = [Game.new("mafia", setup, seed=seed) for seed in range(80)]
    assert len({game.events[0].text_for("gm") for game in games}) == variants
    assert games[0].events[0].text_for("Ana") is None


def test_the_variant_holds_a_role_that_the_host_has_chosen():
    players = [{"name": "A", "role": "Town Mason"}, *({"name": name} for name in "BCDEFGHI")]
    for seed in range(5):
        game = Game.new("mafia", {"players": players}, seed=seed, options={"setup": "newd3"})
        assert titles(game)["Mason (town)"] == 2


@pytest.mark.parametrize(
    ("options", "block", "dead"),
    [
        ({}, "Jo", []),
        ({"setup": "newd3"}, "Jo", ["Uma"]),
        ({"block_before_jail": True}, "Jo", ["Uma"]),
        ({"setup": "matrix6", "block_before_jail": False}, "Jo", []),
        ({"setup": "newd3"}, "Vic", []),
    ],
)
def test_the_roleblocker_goes_before_the_jailkeeper_whom_they_target(town, options, block, dead):
    game = town(options=options, Jo="jailkeeper", Rob="Mafia Roleblocker", Mo="goon", Tam="tracker")
    assert game.night(Jo="jail Rob", Rob=f"block {block}; kill Uma") == dead


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"options": {"setup": "newd4"}}, 'Did you mean "NewD3"'),
        ({"options": {"setup": "newd3", "variant": "D1"}}, "is not a variant"),
        ({"options": {"variant": "A1"}}, "needs the option setup"),
        ({"options": {"setup": "newd3"}, "players": 7}, "is for 9 players"),
        ({"options": {"setup": "newd3"}, "setup": {"deck": ["cop"] * 9}}, "the place of a deck"),
    ],
)
def test_a_setup_that_does_not_fit_is_explained(choices, message):
    with pytest.raises(InputError, match=message):
        Game.new("mafia", **choices)


def test_every_option_at_once_plays_to_an_end():
    options = {"setup": "newd3", "majority": False, "ties": "random", "flips": False}
    check_ruleset("mafia", options=options | {"night_start": True, "night_hours": 24}, seeds=[1])
