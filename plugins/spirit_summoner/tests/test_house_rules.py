"""What a house rule and the GM's own hand can do."""

import pytest

from rulewright import EVERYONE, Damage, NotYet, Refused, hook


def test_the_host_strikes_back_and_defends_under_its_own_verbs(lay):
    heard = []

    class Listener:
        @hook
        def after_action(self, seat, action):
            heard.append((seat, action.verb))

    game = lay(house_rules=[Listener])
    heard.clear()
    game.act("Ana", "attack Host", dice=[1, 15, 1])
    assert heard[:2] == [("Host", "dodge"), ("Host", "attack")]


def test_a_forbidden_defence_gives_way_to_the_other(lay):
    class NoDodging:
        @hook
        def check_action(self, seat, action):
            if action.verb == "dodge" or (seat, action.verb) == ("Host", "attack"):
                raise Refused("Not today.")

    game = lay(house_rules=[NoDodging])
    game.act("Ana", "attack Host", dice=[1, 15])
    assert (game.hp("Host"), game.waiting_on) == (25 - 3, ["Bo"])


def test_damage_from_a_hook_lands_on_a_card_and_defeats_it(lay):
    class Echo:
        @hook
        def after_damage(self, table, damage):
            if damage.source:
                table.damage(Damage(source=None, target=damage.target, base=28), to=EVERYONE)

    game = lay(Ana="Knight Sling", Bo="Ogre Squire", house_rules=[Echo])
    events = game.act("Ana", "tap Sling on Bo Ogre")
    assert [event.kind for event in events].count("defeated") == 1
    assert game.options("Bo") == ["promote Squire"]


def test_the_gm_hurts_and_heals_a_player_and_can_end_the_game(lay):
    game = lay()
    game.act("gm", "hurt Bo 15 the roof falls in")
    game.act("gm", "heal Bo 2d6", dice=[2, 3])
    game.act("gm", "hurt Host 25")
    assert (game.hp("Bo"), game.view()["hosts_fallen"]) == (40, 1)
    game.act("gm", "hurt Bo 40")
    assert game.outcome.winners == ["Ana"]


def test_a_turn_that_is_posted_early_can_wait_and_a_defence_cannot(lay):
    with pytest.raises(NotYet):
        lay().act("Bo", "attack Ana")
    with pytest.raises(Refused) as refusal:
        lay().act("Bo", "block")
    assert not isinstance(refusal.value, NotYet)
