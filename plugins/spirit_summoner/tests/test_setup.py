"""Cards as rows: faults, the shipped set, and changes to a running game."""

from collections import Counter
from itertools import permutations

import pytest

from rulewright import Game, InputError, Refused, dice, load_setup, shipped_setup
from rulewright.testing import run
from rulewright_spirit_summoner import SpiritSummoner

SHIPPED = shipped_setup(SpiritSummoner).cards
ITEM = {"name": "New", "kind": "active item"}
HERO = {"name": "New", "kind": "character", "hp": 9}


def test_an_unknown_effect_is_refused_with_its_row(tmp_path):
    rows = [("Fine", "heal self 2"), ("Odd", "heal self 2; explode target 3")]
    text = "".join(
        f'[[cards]]\nname = "{n}"\nkind = "active item"\nactive = "{e}"\n' for n, e in rows
    )
    (tmp_path / "set.toml").write_text(f'extend = ["cards"]\n{text}')
    error = run(
        "new", "spirit-summoner", tmp_path / "g", "--setup", tmp_path / "set.toml", code=2
    ).err
    assert all(part in error for part in ("set.toml", "row 2", "active", "explode"))
    assert not (tmp_path / "g").exists()


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        (ITEM, "needs this"),
        (ITEM | {"active": "hurt taget 2"}, '"taget"'),
        (ITEM | {"active": "hurt target"}, "needs an amount"),
        (ITEM | {"active": "hurt target lots"}, "lots"),
        (ITEM | {"active": "inflict dooom"}, "no status"),
        (ITEM | {"active": "draw 2 itme"}, 'Did you mean "item"'),
        (ITEM | {"active": "summon Wick Mth"}, 'Did you mean "Wick Moth"'),
        (ITEM | {"active": "destroy host"}, "can never land"),
        (ITEM | {"active": "smash target; hurt target 1"}, "can never land"),
        (ITEM | {"active": "draw", "hp": 3}, "cannot have this"),
        (ITEM | {"active": "draw", "name": "host"}, "name is taken"),
        (HERO | {"kind": "charcter"}, 'Did you mean "character"'),
        (HERO | {"effect": "draw"}, "go together"),
        (HERO | {"when": "played", "effect": "hurt foe 1"}, "no `foe`"),
        (HERO | {"overdrive": "restore self"}, "an assist or an item can"),
        (HERO | {"kind": "assist", "becomes": "Cinder Fx"}, 'Did you mean "Cinder Fox"'),
    ],
)
def test_a_faulty_row_is_named(row, fault):
    with pytest.raises(InputError, match=f"(?s)row 1.*{fault}"):
        Game.new("spirit-summoner", {"extend": ["cards"], "cards": [row]})


def test_a_row_as_people_type_it_is_the_same_card(cards):
    def card(row):
        return Game.new("spirit-summoner", {"cards": [*cards, row]}).state.cards["New"]

    clean = HERO | {"kind": "character/assist", "when": "turn ends", "effect": "draw; heal self 2"}
    typed = {"Name": " New", "Kind": "Character / Assist", "HP": "9", "Active": ""}
    typed |= {"When": "Turn_Ends", "Effect": "Draw\nHEAL  Self 2;"}
    assert str(card(typed)) == str(card(clean))


def test_a_card_with_a_shipped_name_takes_its_place():
    row = ITEM | {"name": "whetstone", "active": "draw"}
    cards = Game.new("spirit-summoner", {"extend": ["cards"], "cards": [row]}).state.cards
    assert (len(cards), cards["whetstone"].active) == (len(SHIPPED), "draw")
    with pytest.raises(InputError, match=r"row 2.*name is taken"):
        Game.new("spirit-summoner", {"extend": ["cards"], "cards": [row, row]})


def test_a_set_needs_a_host_and_enough_characters():
    with pytest.raises(InputError, match=r"(?s)Character deck needs 4.*Host deck needs 1"):
        Game.new("spirit-summoner", {"cards": [HERO]})


@pytest.mark.parametrize("count", [1, 7])
def test_the_game_is_for_two_to_six(count):
    with pytest.raises(InputError, match="2 to 6"):
        Game.new("spirit-summoner", players=count)
    with pytest.raises(InputError, match="2 to 6"):
        Game.new("spirit-summoner", {"players": [{"name": f"P{n}"} for n in range(count)]})


def test_the_shipped_set_has_its_numbers():
    assert Counter(row.kind for row in SHIPPED) == {
        "character": 16,
        "character/assist": 8,
        "assist": 12,
        "active item": 9,
        "passive item": 9,
        "host": 6,
    }


def merits(row):
    """A card as numbers of which more is better. Harm to its own side counts against it."""
    found = {"hp": row.hp, "attack": row.attack, "uses": row.uses or 99}
    cells = {"overdrive": row.overdrive, "active": row.active, "passive": row.passive}
    for cue, cell in (cells | {row.when: row.effect}).items():
        for verb, *rest in (clause.split() for clause in cell.split(";") if clause):
            sized = rest and rest[-1][0].isdigit()
            amount = dice.odds(rest.pop()).mean if sized else 1
            costs = (
                row.kind != "host" and verb == "hurt" and rest[0] in ("self", "active", "player")
            )
            found[cue, verb, *rest] = -amount if costs else amount
    return found


def test_no_shipped_card_is_a_better_copy_of_another():
    for one, other in permutations(SHIPPED, 2):
        if one.kind.split("/")[0] == other.kind.split("/")[0]:
            mine, theirs = merits(one), merits(other)
            edge = any(mine.get(key, 0) > theirs.get(key, 0) for key in mine | theirs)
            assert edge, f"{other.name} has all that {one.name} has"


def revise(game, **tables):
    old = game.setup
    new = load_setup(game.ruleset, old.model_dump(exclude_unset=True) | tables)
    game.table.begin_step(None, None)
    game.ruleset.revise(game.state, old, new, game.table)


def test_a_changed_setup_reprints_cards_in_play_and_keeps_their_wounds(lay, cards):
    game = lay(Ana="Knight Sling")
    game.act("Ana", "tap Sling on Bo Ogre")
    changes = {"Ogre": {"hp": 25, "attack": 6}, "Knight": {"overdrive": "hurt target 9"}}
    rows = [row | changes.get(row["name"], {}) for row in cards if row["name"] != "Tea"]
    game.edit("decks.fusion.cards", '["Tea"]')
    revise(game, cards=[*rows, ITEM | {"active": "draw"}], options={"hp": 40, "order": "best"})
    game.act("Ana", "overdrive on Bo")
    ogre, bo = game.card("Bo", "Ogre"), game.player("Bo")
    assert (ogre["hp"], ogre["attack"], bo["hp"], bo["order"]) == (23, 6, 31, "best")
    assert game.view("gm")["decks"]["fusion"]["order"] == ["New"]


def test_a_changed_setup_may_name_a_replacement_and_list_the_players_in_any_order(lay):
    game = lay()
    game.act("gm", "replace Bo Kit")
    revise(game, players=[{"name": "kit", "order": "dodge"}, {"name": "Ana"}])
    assert [game.player(name)["order"] for name in ("Ana", "Kit")] == ["ask", "dodge"]


def test_a_changed_setup_cannot_take_away_a_card_in_play_or_a_player(lay, cards):
    game = lay(Ana="Knight Sling")
    before = game.snapshot()
    with pytest.raises(Refused, match="Sling is in a hand or in play"):
        revise(game, cards=[row for row in cards if row["name"] != "Sling"])
    with pytest.raises(Refused, match="cannot join"):
        revise(game, players=[{"name": "Ana"}, {"name": "Cy"}])
    assert game.snapshot() == before


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("players.Ana.hand", "Knigt", 'Did you mean "Knight"'),
        ("players.Ana.hp", "51", "maximum of 50"),
        ("players.Ana.active.face", "Sling", "does not fit"),
        ("up", "Zed", "not in the game"),
        ("cards.Knight.overdrive", "explode", "not an effect"),
    ],
)
def test_an_edit_that_cannot_stand_is_refused(lay, path, value, reason):
    with pytest.raises(InputError, match=reason):
        lay().edit(path, value)
