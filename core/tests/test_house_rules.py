"""A house rule's own options and verbs, and the rulesets that it fits."""

from random import Random

import pytest
from pydantic import Field

import rulewright_karma
from rulewright import (
    EVERYONE,
    Action,
    Damage,
    Game,
    InputError,
    Refused,
    Row,
    SavedGame,
    Seat,
    Verb,
    hook,
)
from rulewright.testing import Sparring, position, run


class Throw(Verb):
    """Throw a bottle, once in a game."""

    target: Seat

    @classmethod
    def moves(cls, table, seat):
        return [cls(target=other) for other in table.seats if other != seat]

    def check(self, table, seat):
        if seat in table.memory("bottles"):
            raise Refused(f"{seat} has no bottle left.")

    def carry_out(self, table, seat):
        table.memory("bottles")[seat] = True
        weight = table.options(Bottles.Options).weight
        table.damage(Damage(source=seat, target=self.target, base=weight), to=EVERYONE)


class Bottles:
    actions = (Throw,)

    class Options(Row):
        weight: int = Field(default=3, ge=1)


@pytest.mark.parametrize(
    ("given", "weight"),
    [
        ({}, 3),
        ({"options": {"bottles.weight": "7"}}, 7),
        ({"setup": {"Bottles": {"weight": 5}}}, 5),
    ],
)
def test_a_verb_uses_its_rules_option_even_after_saving(given, weight):
    game = Game.new(Sparring, house_rules=[Bottles], **given)
    game.restore(game.snapshot())
    game.act("Bo", "throw Cy")
    assert game.view()["hp"]["Cy"] == 20 - weight
    assert game.waiting_on == ["Ana"]


def test_a_verb_is_listed_just_while_its_check_accepts_it():
    game = position(Sparring, house_rules=[Bottles])
    assert list(map(str, game.moves("Bo"))) == ["throw Ana", "throw Cy"]
    game.act("Bo", game.moves("Bo")[0])
    assert game.moves("Bo") == []
    with pytest.raises(Refused, match="Bo has no bottle left"):
        game.act("Bo", "throw Cy")


def test_another_rule_can_forbid_a_verb():
    class Bouncer:
        @hook
        def check_action(self, action):
            if action.verb == "throw":
                raise Refused("Not in here.")

    with pytest.raises(Refused, match="Not in here"):
        position(Sparring, "Bo: throw Cy", house_rules=[Bottles, Bouncer])


@pytest.mark.parametrize(
    ("options", "fault"),
    [({"bottles.weight": 0}, "0 will not do"), ({"bottles.wieght": 2}, 'Did you mean "weight"')],
)
def test_a_bad_option_is_refused(options, fault):
    with pytest.raises(InputError, match=fault):
        Game.new(Sparring, house_rules=[Bottles], options=options)


def test_a_plain_action_goes_to_the_ruleset():
    class Nap(Action):
        pass

    class Naps:
        actions = (Nap,)

    with pytest.raises(Refused, match="must wait their turn"):
        position(Sparring, "Ana: nap", house_rules=[Naps])


def test_a_verb_that_the_game_has_already_is_refused():
    class Rest(Throw):
        pass

    class Rests:
        actions = (Rest,)

    with pytest.raises(InputError, match='adds the verb "rest", which this game has already'):
        Game.new(Sparring, house_rules=[Rests])


def test_a_rule_is_refused_where_it_does_not_fit():
    class Cards(Bottles):
        fits = ("oh_hell", "kuhn-poker")

    assert Game.new("oh-hell", house_rules=[Cards]).waiting_on == ["Ana"]
    with pytest.raises(InputError, match="is for kuhn-poker and oh-hell, not for tic-tac-toe"):
        Game.new("tic-tac-toe", house_rules=[Cards])


@pytest.mark.parametrize("words", ["replace Ana cave troll", "alias Ana Cave-Troll"])
def test_a_player_cannot_take_an_enemys_name(words):
    class Cave(Sparring):
        def targets(self, state):
            return {"Cave Troll": "troll 1", "Troll": "troll 1"}

    game = position(Cave)
    with pytest.raises(Refused, match="already means Cave Troll"):
        game.act("gm", words)
    game.act("gm", "replace Ana Troll")
    assert game.players[0] == "Troll"


def test_a_listed_move_is_checked_again_once_the_game_has_moved_on():
    game = position(Sparring)
    punch = game.moves("Ana")[0]
    with pytest.raises(Refused):
        game.act("Cy", punch)
    game.act("Ana", punch)
    with pytest.raises(Refused, match="must wait their turn"):
        game.act("Ana", punch)


def test_a_random_move_is_never_one_that_a_rule_forbids():
    game, rng = position(Sparring, house_rules=["truce"]), Random(0)
    assert {game.random_move(game.seat("Ana"), rng).verb for _ in range(20)} == {"rest"}


def test_an_option_is_saved_updated_and_verified(tmp_path):
    def bonus_after_a_one(saved):
        saved.act(saved.game.waiting_on[0], "attack Troll", dice=[1])
        return saved.game.table.options(rulewright_karma.Options).bonus

    game = Game.new("toll-bridge", house_rules=["karma"], options={"karma.bonus": 5})
    with SavedGame.create(tmp_path / "a.game", game):
        pass
    with SavedGame.open(tmp_path / "a.game", write=True) as saved:
        assert bonus_after_a_one(saved) == 5
        saved.update({"karma": {"bonus": 7}})
        assert bonus_after_a_one(saved) == 7
    run("verify", tmp_path / "a.game")
