"""House rules and the GM's own hand, and actions that come too early."""

import pytest

from rulewright import EVERYONE, Damage, Game, NotYet, Refused, hook


class NoBashing:
    @hook
    def check_action(self, action):
        if getattr(action, "skill", "") == "Bash" or action.verb == "roll":
            raise Refused("Not today.")


class Ledger:
    """Keeps the turns that are open."""

    @hook
    def turn_started(self, table, turn):
        table.memory("ledger")[turn.kind] = turn.number

    @hook
    def turn_ended(self, table, turn):
        assert table.memory("ledger").pop(turn.kind) == turn.number


def test_an_enemy_does_not_use_what_a_rule_forbids(fight):
    run = fight(enemies="Ogre", house_rules=[NoBashing])
    assert "Ogre regens." in run.act("Ana", "nothing")
    assert run["Ana"]["hp"] == 300


def test_advance_moves_on_where_a_rule_forbids_the_roll(event):
    run = event(house_rules=[NoBashing])
    assert "Ana leaves it alone." in run.act("gm", "advance")


def test_a_hooks_damage_wins_a_fight(fight):
    class Thorns:
        @hook
        def after_action(self, table, seat, action):
            if seat == "Imp":
                table.damage(Damage(source=None, target="Imp", base=40), to=EVERYONE)

    run = fight(enemies="Imp", house_rules=[Thorns])
    assert "Imp is defeated!\nThe fight is won." in run.act("Ana", "nothing")


def test_the_gm_fells_a_player_and_heals_them_again(fight):
    run = fight(2)
    assert "Ana falls" in run.act("gm", "hurt Ana 999 the roof falls in")
    assert "Ana wakes, at 15 HP." in run.act("gm", "heal Ana 15")
    run.act("gm", "heal Ana 999")
    assert run["Ana"]["hp"] == 300


def test_every_turn_ends_at_a_fork_and_on_the_way_back_to_a_checkpoint(dungeon):
    floors = [
        {"name": "Camp", "checkpoint": True, "exits": "Pit, Hall"},
        {"name": "Pit", "enemies": "Dummy", "exits": "Hall"},
        {"name": "Hall", "events": "Door"},
    ]
    run = dungeon(1, floors, house_rules=[Ledger])
    run.act("Ana", "vote Pit")
    run.skip()
    assert run.game.table.memory("ledger") == {"floor": 2, "round": 1}
    run.black_out("Ana")
    assert run.game.table.memory("ledger") == {"fork": 1}


def test_a_turn_that_is_only_early_may_wait(fight):
    run = fight(2)
    last = run.by_saved[0]
    with pytest.raises(NotYet):
        run.game.act(last, "punch Dummy")
    with pytest.raises(Refused, match="cannot be healed") as caught:
        run.game.act(last, "mend Dummy")
    assert not isinstance(caught.value, NotYet)


def test_a_roll_waits_for_its_turn_but_not_for_the_next_event(event):
    run = event(2)
    first, last = run.by_saved
    with pytest.raises(NotYet):
        run.game.act(last, "roll")
    run.act(first, "roll")
    with pytest.raises(Refused) as caught:
        run.game.act(first, "roll")
    assert not isinstance(caught.value, NotYet)


def test_a_player_cannot_take_the_name_of_an_enemy_to_come(event):
    assert "already means Ogre" in event().refusal("gm", "replace Ana Ogre")


def test_an_attack_on_an_enemy_who_has_fallen_goes_to_the_next(fight):
    run = fight(2, enemies="Imp, Imp, Dummy")
    last, first = run.by_saved
    run.act(first, "punch Imp A", dice=[1])
    assert "Punch hits Imp B for 40" in run.act(last, "punch Imp A")


def test_the_name_of_a_kind_means_the_only_one_that_is_left(fight):
    run = fight(1, enemies="Imp, Imp")
    run.act("gm", "hurt Imp A 40")
    assert "Imp B is defeated!" in run.act("Ana", "punch Imp")


def test_the_gm_brings_enemies_into_a_fight(fight):
    run = fight(1, enemies="Imp")
    assert "Imp B joins the fight!" in run.act("gm", "summon Imp")
    assert "Ogre joins the fight!" in run.act("gm", "summon Ogre")
    assert run.view["ticker"] == ["Ana", "Imp", "Imp B", "Ogre"]


def test_an_enemy_is_not_summoned_where_it_would_be_lost(dungeon):
    floors = [{"name": "Gate", "exits": "Pit, Hall"}, {"name": "Pit", "exits": "Hall"}]
    run = dungeon(1, [*floors, {"name": "Hall", "events": "Door"}])
    assert "only during a floor's events or its fight" in run.refusal("gm", "summon Imp")


def test_a_stunned_player_is_offered_only_what_they_can_do(fight):
    run = fight()
    run.act("gm", "inflict Ana stun for 1")
    assert {str(move) for move in run.game.moves("Ana")} <= {"nothing", "overdrive"}
    run.act("Ana", "nothing")
    assert "block" in map(str, run.game.moves("Ana"))


def test_the_shipped_boss_brings_the_wasp_that_it_summons(dungeon):
    run = dungeon(1, [{"name": "Office", "enemies": "Postmaster General"}], hp=9000)
    run.skip(4)
    assert [enemy["name"] for enemy in run.view["enemies"]] == ["Postmaster General", "Paper Wasp"]
    run.skip(5)
    assert len(run.view["enemies"]) == 2


def test_a_player_summons_an_ally_for_some_rounds(fight):
    run = fight(skills=[{"name": "Call", "effect": "summon Imp for 2"}])
    assert "Allied Imp joins the party" in run.act("Ana", "call", [1])
    assert run["Allied Imp"]["hp"] == 40
    assert "Allied Imp is gone" in run.act("Ana", "nothing", [1])
    run.act("Ana", "nothing")
    assert run["Dummy"]["hp"] == 5000 - 2 * 20


def test_an_enemy_may_attack_an_ally(fight):
    run = fight(enemies="Imp", skills=[{"name": "Call", "effect": "summon Dummy"}])
    run.act("Ana", "call", [1])
    run.game.edit("fight.allies.Allied Dummy.hp", "5")
    assert "Allied Dummy is gone" in run.act("Ana", "nothing", [1])


@pytest.mark.parametrize(("written_for", "hp"), [(1, 5000), (2, 2500 + 500)])
def test_an_enemy_may_be_tougher_against_a_small_party(tables, written_for, hp):
    setup = tables(1, [{"name": "Pit", "enemies": "Dummy"}])
    setup["enemies"][0]["small_party"] = 20
    game = Game.new("dungeon", setup, seed=1, options={"written_for": written_for})
    assert game.view()["enemies"][0]["max_hp"] == hp
