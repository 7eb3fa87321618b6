"""The example's rules, and with them the toolkit's turns, reactions and orders."""

from datetime import UTC, datetime, timedelta

import pytest

from rulewright import Game, NotYet, Refused, SavedGame, ThreadPost, hook
from rulewright.testing import check_ruleset, forced_dice, position, run

MISS = [1]


def start(*house_rules):
    with forced_dice(2, 3):  # The Troll is weak to fire, and the Goblin to salt.
        return position("toll-bridge", house_rules=house_rules)


def at_the_trolls_turn(*house_rules):
    game = start(*house_rules)
    game.act("Bo", "attack Troll", dice=MISS)
    game.act("Ana", "attack Troll", dice=MISS)
    return game


def fighter(game, name, viewer=None):
    return game.view(viewer)["fighters"][name]


def test_it_conforms():
    check_ruleset("toll-bridge")


def test_a_weakness_doubles_the_damage_and_is_secret_until_then():
    game = start()
    game.act("Ana", "attack Troll with salt", dice=[8, 3])
    assert (fighter(game, "Troll")["weak to"], fighter(game, "Troll", "gm")["weak to"]) == (
        None,
        "fire",
    )
    game.act("Bo", "attack Troll with fire", dice=[8, 4])
    assert fighter(game, "Troll") == {"hp": 30 - 3 - 8, "max_hp": 30, "luck": 0, "weak to": "fire"}


@pytest.mark.parametrize(
    ("answer", "dice", "hp", "luck"),
    [("parry", [12], 20, 1), ("parry", [11, 2, 3], 15, 1), ("endure", [2, 3], 15, 2)],
)
def test_a_player_reacts_after_the_roll(answer, dice, hp, luck):
    game = at_the_trolls_turn()
    game.act("gm", "Troll attack Ana", dice=[12])
    assert game.waiting_on == ["Ana"]
    game.act("Ana", answer, dice=dice)
    assert (fighter(game, "Ana")["hp"], fighter(game, "Ana")["luck"]) == (hp, luck)
    assert (game.view()["up"], game.waiting_on) == (["Goblin"], ["gm"])


def test_an_early_choice_keeps_and_an_early_reaction_does_not():
    game = at_the_trolls_turn()
    for name, words in (("Ana", "attack Troll"), ("gm", "Goblin attack Bo")):
        with pytest.raises(NotYet, match="Troll must act first"):
            game.act(name, words)
    with pytest.raises(Refused) as caught:
        game.act("Ana", "parry")
    assert not isinstance(caught.value, NotYet)


def test_advance_plays_every_enemy_and_each_passes_the_hooks():
    class Pacifism:
        @hook
        def check_action(self, seat, action):
            if seat == "Troll":
                raise Refused("Trolls have given that up.")

    game = at_the_trolls_turn(Pacifism)
    events = game.act("gm", "advance", dice=MISS)
    assert [event.text for event in events if event.kind == "message"] == [
        "Troll can do nothing.",
        "Goblin misses.",
    ]
    assert (game.view()["round"], game.waiting_on) == (2, ["Ana", "Bo"])


def test_an_enemy_who_falls_to_the_gm_loses_the_turn():
    game = at_the_trolls_turn()
    game.act("gm", "hurt Troll 30 the bridge gives way")
    assert game.view()["up"] == ["Goblin"]
    game.act("gm", "hurt Goblin 12")
    assert game.winners == ["Ana", "Bo"]


def test_it_gets_posts_updates_and_a_board(tmp_path):
    save, setup = tmp_path / "bridge.game", tmp_path / "setup.toml"
    run("new", "toll-bridge", save, "--at", "2027-01-04T18:00")
    run("act", save, "gm", "hurt Troll 5", "--at", "2027-01-04T18:01")
    setup.write_text('enemies = [{name = "Troll", hp = 40}, {name = "Goblin", hp = 12}]')
    run("update", save, setup, "--at", "2027-01-04T18:02")
    board = run("status", save).out
    assert "35/40" in board
    assert len(board.splitlines()) < 20
    run(
        "read", save, "-", stdin="[2027-01-04 18:05] Bo\nFor the ferryman!\nattack Goblin with fire"
    )
    assert run("status", save, "--format", "json").json["waiting_on"] == ["Ana"]


def test_an_early_post_waits_through_its_authors_reaction(tmp_path):
    soon = datetime(2027, 1, 4, 18, tzinfo=UTC)
    game = Game.new("toll-bridge", players=1, at=soon)
    with SavedGame.create(tmp_path / "bridge.game", game) as saved:
        saved.act("Ana", "attack Troll", dice=MISS, at=soon + timedelta(minutes=1))
        saved.read([ThreadPost("Ana", soon + timedelta(minutes=2), "attack Goblin")])
        saved.act("gm", "Troll attack Ana", dice=[20], at=soon + timedelta(minutes=3))
        saved.act("Ana", "parry", dice=[20], at=soon + timedelta(minutes=4))
        saved.act("gm", "Goblin attack Ana", dice=MISS, at=soon + timedelta(minutes=5))
        assert (saved.game.view()["round"], saved.game.waiting_on) == (2, ["gm"])
