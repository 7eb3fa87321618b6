import json
from string import ascii_uppercase

from rulewright import Game
from rulewright.testing import check_ruleset, run
from rulewright_spx.setup import examples


def test_conformance():
    check_ruleset("spx", seeds=[1, 2])


def test_conformance_with_no_campaign():
    check_ruleset("spx", setup={"fights": []}, players=6, seeds=[1])


def test_bots_play_the_campaign_to_either_end():
    ends = [run("play", "spx", "--seed", n, "--format", "json").json["outcome"] for n in range(6)]
    assert {end["winners"][0] for end in ends} == {"party", "enemy"}


def test_the_last_fight_wins_and_two_defeats_lose(bout):
    won, lost = (
        bout(ogre={"health": 1}, fights=[{"name": "Only", "enemies": "Ogre"}], start=None)
        for _ in range(2)
    )
    won.act("gm", "advance")
    won.act("Ana", "attack Ogre")
    assert won.game.outcome.winners == ["party"]
    for _ in range(2):
        assert lost.game.outcome is None
        lost.act("gm", "advance")
        lost.act("Ana", "retreat")
        lost.act("Bo", "retreat")
    assert lost.game.outcome.winners == ["enemy"]


def test_an_enemys_numbers_are_for_the_gm():
    ogre = {"name": "Ogre", "health": 98760, "dexterity": 4321, "armor": "Hide", "skills": "Rime"}
    setup = {
        "players": [{"name": "Ana", "weapon": "Thornwood Bow", "quickness": 9000}],
        "enemies": [ogre | {"strength": 86}],
        "armors": [{"name": "Hide", "piercing": 37}],
    }
    game = Game.new("spx", setup, seed=1)
    events = game.act("gm", "fight Ogre") + game.act("gm", "order Ogre attack Ana")
    events += game.act("Ana", "attack Ogre", dice=[100, 50])
    for viewer in None, "Ana", "gm":
        shown = json.dumps([game.view(viewer), [event.text_for(viewer) for event in events]])
        for secret in "98760", "4321", "37%", "Rime", "Hide", "4938", "86 (strength)":
            assert (secret in shown) == (viewer == "gm"), (viewer, secret)


def every_example():
    """A setup in which both sides have each cell of the sheet of effects to copy."""
    cells = {column: [cell for _, cell in rows] for column, rows in examples.EXAMPLES.items()}
    kinds = [("support", cell) for cell in cells[examples.SUPPORT]]
    kinds += [("melee", cell) for cell in cells[examples.ATTACK]]
    skills = [
        {"name": f"Art {letter}", "kind": kind, "effect": cell, "energy": 3}
        for letter, (kind, cell) in zip(ascii_uppercase, kinds, strict=False)
    ]
    items, mods = (
        [
            {"name": f"{noun} {letter}", key: cell}
            for letter, cell in zip("ABCD", each, strict=False)
        ]
        for noun, key, each in (
            ("Flask", "effects", cells[examples.ITEM]),
            ("Rune", "effect", cells[examples.MOD]),
        )
    )
    sheet = {"weapon": "Runic", "skills": [skill["name"] for skill in skills]}
    sheets = [sheet | {"passive": cell} for cell in cells[examples.PASSIVE]]
    pack = {"items": [item["name"] for item in items]}
    return {
        "skills": skills,
        "items": items,
        "mods": [mod | {"on": "weapon"} for mod in mods],
        "weapons": [{"name": "Runic", "kind": "Swords", "mods": [mod["name"] for mod in mods]}],
        "players": [
            row | pack | {"name": f"Hero {n}"} for n, row in zip("WXYZ", sheets, strict=True)
        ],
        "enemies": [row | {"name": f"Foe {n}"} for n, row in zip("WXYZ", sheets, strict=True)],
        "fights": [{"name": "Mirror", "enemies": "Foe W, Foe X, Foe Y, Foe Z"}],
    }


def test_conformance_with_every_example_effect():
    check_ruleset("spx", setup=every_example(), seeds=[1])
