import pytest

from rulewright import Advance, Game, InputError, Refused, load_setup
from rulewright.testing import run


@pytest.mark.parametrize(
    ("sheet", "dice"),
    [
        ({}, 3),
        ({"knowledge": "3D+2", "skills": "Appraisal +2, Bargain +2, Business +2"}, 3),
        ({"knowledge": "4D"}, 4),
        ({"knowledge": "4D", "skills": "Appraisal +3, Bargain +7, Business +2"}, 7),
    ],
)
def test_wages_are_plain_dice(ana, sheet, dice):
    game = ana(**sheet)
    game.act("gm", "payday", dice=[6] * dice)
    game.act("gm", "payday", day=7, dice=[1] * dice)
    assert game.sheet()["credits"] == 700 * dice


def test_payday_runs_once_a_week(ana):
    game = ana()
    game.act("gm", "payday", day=1, dice=[1, 2, 3])
    assert "due on Monday 2027-01-11" in game.act("gm", "payday", day=6)
    assert game.sheet()["credits"] == 600


def test_awards(mush):
    game = mush({"Ana": {}, "Bo": {}})
    assert "Bo: +5 XP (for the heist), balance 5." in game.act(
        "gm", "award Ana, Bo 5 xp for the heist"
    )
    for words in ("medal", "3 paragon", "2 Renegade", "-1 xp"):
        game.act("gm", f"award Ana {words}")
    assert [game.sheet()[key] for key in ("xp", "medals", "paragon", "renegade")] == [4, 1, 3, 2]
    assert "Ana has 4 XP" in game.refused("gm", "award Bo, Ana -5 xp")
    assert "amount comes first" in game.refused("gm", "award Ana xp 5")
    assert "for the GM" in game.refused("Ana", "award Ana 5 xp")


def test_gear_is_bought_and_refunded(ana):
    game = ana(credits=1200)
    game.act("Ana", "buy light armour")
    assert (game.sheet()["credits"], game.sheet()["damage_resistance"]) == (200, 4)
    assert "costs 800 credits, and Ana has 200" in game.refused("Ana", "buy Heavy Pistol")
    game.act("gm", "refund Ana Light Armour")
    assert (game.sheet()["credits"], game.sheet()["gear"]) == (1200, [])


def test_characters_join_and_retire(ana):
    game = ana()
    game.act("gm", "join Kit Voss: Asari, Dex 3D+1, Dodge +4, Repair: APC +2, Pull +2, xp 3")
    kit = game.sheet("Kit Voss")
    assert kit["rolls"] == {"Dodge": "3D+1+4", "Repair: APC": "2D+2", "Pull": "1D+2"}
    assert kit["xp"] == 3
    assert "already means" in game.refused("gm", "join ana: Human")
    game.act("gm", "retire Ana")
    assert "Ana" not in game.act("gm", "payday")
    assert "retired" in game.refused("Ana", "roll Dodge")
    assert game.game.outcome is None
    game.act("gm", "reinstate Ana")
    assert "Ana" in game.act("gm", "payday", day=7)


def test_the_gear_that_join_names_is_paid_for(ana):
    game = ana()
    assert "400,000 credits, and the sheet has 0" in game.refused("gm", "join Kit: Human, Corvette")
    assert "not for sale" in game.refused("gm", "join Kit: Human, Turret Gun")
    game.act("gm", "join Kit: Human, SMG, Light Armour, credits 3000")
    assert game.sheet("Kit")["credits"] == 3000 - 1500 - 1000
    free = ana({"free_gear": True})
    free.act("gm", "join Kit: Human, Corvette")
    assert free.sheet("Kit")["gear"] == ["Corvette"]


def test_nobody_joins_under_the_name_of_a_foe(ana):
    game = ana()
    game.act("gm", "fight Ana vs Raider")
    for name in ("Corsair", "raider 1", "Raider 7"):
        assert "Choose another name" in game.refused("gm", f"join {name}: Human")


def test_an_edited_balance_goes_into_the_ledger(ana):
    game = ana().game
    assert "-150 XP (edited by staff), balance 50" in game.edit("Ana.xp", "50")[-1].text
    game.edit("Ana.attributes.Dexterity", "3D+1")
    assert game.view()["players"][0]["ranged_defense"] == 10
    for path, value in [("Ana.xp", "-1"), ("Ana.gear", "Spoon"), ("Ana.attributes.Biotic", "x")]:
        with pytest.raises(InputError):
            game.edit(path, value)


def test_a_changed_setup_adds_characters_and_lists(ana):
    mush = ana(gear="Shotgun")
    game, old = mush.game, mush.game.setup
    row = {"name": "Ana", "veteran": True, "xp": 200, "gear": "Shotgun"}

    def revise(**tables):
        game.ruleset.revise(game.state, old, load_setup(game.ruleset, tables), game.table)

    mush.cost("Swim")
    with pytest.raises(Refused, match="with -3 XP"):
        revise(players=[row | {"xp": 0}])
    row |= {"skills": "Swim +2", "xp": 100, "gear": "SMG"}
    with pytest.raises(Refused, match='"Shotgun" is not'):
        revise(players=[], weapons=[], vehicles=[], foes=[])
    cooking = {"name": "Cooking", "attribute": "Knowledge"}
    revise(
        players=[row, {"name": "Bo", "skills": "Cooking +2"}], skills=[cooking], extend=["skills"]
    )
    assert (mush.sheet("Bo")["rolls"], mush.cost("Cooking")) == ({"Cooking": "2D+2"}, 3)
    corrected = {"skills": {"Swim": 3, "Cooking": 1}, "xp": 94, "gear": ["SMG"]}
    assert {key: mush.sheet()[key] for key in corrected} == corrected


def test_a_changed_row_may_name_the_replacement(ana):
    game = ana().game
    game.act("gm", "replace Ana Kit")
    new = load_setup(game.ruleset, {"players": [{"name": "Kit", "veteran": True, "xp": 150}]})
    game.ruleset.revise(game.state, game.setup, new, game.table)
    assert [(sheet["name"], sheet["xp"]) for sheet in game.view()["players"]] == [("Kit", 150)]


def test_games_on_one_setup_share_no_sheet():
    first, second = (Game.new("d6-legends", seed=1) for _ in range(2))
    before = second.snapshot()
    first.act("gm", "award Ilsa 6 xp")
    first.act("Ilsa", "request Dodge")
    assert second.snapshot() == before == Game.new("d6-legends", seed=1).snapshot()


def test_the_log_is_the_ledger_and_undo_takes_a_line_back(tmp_path):
    save = tmp_path / "mush.game"
    run("new", "d6-legends", save, "--at", "2027-01-04")
    run("act", save, "gm", "award Pell, Ilsa 9 xp", "--at", "2027-01-04")
    run("act", save, "Pell", "request Dodge", "--at", "2027-01-05")
    early = run("act", save, "Pell", "request Dodge", "--at", "2027-01-06", code=1)
    assert "Monday 2027-01-11" in early.err
    run("act", save, "gm", "refund Pell Dodge")
    run("undo", save)
    lines = run("log", save, "--kind", "ledger", "--about", "Pell", "--format", "json").json
    assert [line["text"] for line in lines["events"]] == [
        "2027-01-04 Pell: +500 credits (opening balance), balance 500.",
        "2027-01-04 Pell: +9 XP (award), balance 9.",
        "2027-01-05 Pell: -5 XP (Dodge +5), balance 4.",
    ]


def test_an_action_of_another_ruleset_is_refused_and_not_passed_over(ana):
    with pytest.raises(Refused, match="another ruleset"):
        ana().game.act("gm", Advance())
