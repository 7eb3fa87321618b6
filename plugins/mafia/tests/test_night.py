"""The classic tangles, and what must hold of every night."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

BUSY_ROLES = """cop detective doctor bodyguard jailkeeper roleblocker roleblocker deflector
    deflector vigilante dreamer absorber multiple_user_personality flying_pumpkin framer janitor
    serial_killer arsonist werewolf cult_leader inquisitor rolecop tracker watcher strongman
    bulletproof commuter commuter backup lover lover friendly_neighbour joat""".split()


def test_two_blockers_on_each_other_are_both_blocked(town):
    game = town(Rob="roleblocker", Mo={"role": "roleblocker", "alignment": "mafia"})
    assert game.night(Rob="block Mo", Mo="block Rob; kill Uma") == []
    assert "in a loop" in game.told("gm")


def test_a_blocked_blocker_blocks_nobody(town):
    game = town(Ra="roleblocker", Rob="roleblocker", Mo="mafioso")
    assert game.night(Rob="block Mo", Ra="block Rob", Mo="kill Uma") == ["Uma"]


def test_a_blocked_doctor_saves_nobody(town):
    game = town(Rob="roleblocker", Doc="doctor", Mo="mafioso")
    assert game.night(Rob="block Doc", Doc="protect Uma", Mo="kill Uma") == ["Uma"]
    assert "Doc, protect Uma: blocked by Rob." in game.told("gm")
    assert "block" not in game.told("Doc")


def test_a_kill_deflected_onto_a_guarded_player_kills_the_guard(town):
    game = town(Dee="deflector", Bo="bodyguard", Mo="mafioso")
    assert game.night(Dee="deflect Uma Vic", Bo="guard Vic", Mo="kill Uma") == ["Bo"]
    assert "deflected to Vic by Dee; Bo dies in the place of Vic" in game.told("gm")


def test_a_block_is_deflected_too(town):
    game = town(Dee="deflector", Rob="roleblocker", Mo="mafioso")
    assert game.night(Dee="deflect Vic Mo", Rob="block Vic", Mo="kill Uma") == []


def test_a_blocked_deflector_moves_nothing(town):
    game = town(Dee="deflector", Rob="roleblocker", Mo="mafioso")
    assert game.night(Dee="deflect Uma Vic", Rob="block Dee", Mo="kill Uma") == ["Uma"]


def test_a_deflected_investigation_does_not_betray_the_deflection(town):
    game = town(Dee="deflector", Ana="cop", Mo="mafioso")
    game.night(Dee="deflect Uma Mo", Ana="investigate Uma")
    assert "Uma is Mafia" in game.told("Ana")


def test_a_jailed_killer_kills_nobody(town):
    assert town(Jo="jailkeeper", Mo="mafioso").night(Jo="jail Mo", Mo="kill Uma") == []


@pytest.mark.parametrize(("second", "dead"), [("pass", ["Uma"]), ("protect Uma", [])])
def test_one_protection_stops_one_of_two_kills(town, second, dead):
    game = town(Doc="doctor", Di="doctor", Mo="mafioso", Sam="serial_killer")
    assert game.night(Doc="protect Uma", Di=second, Mo="kill Uma", Sam="stab Uma") == dead


def test_a_recruit_who_dies_the_same_night_dies_as_town(town):
    game = town(Lee="cult_leader", Mo="mafioso")
    game.night(Lee="recruit Uma", Mo="kill Uma")
    assert "Uma is killed at night. Role: Townie (town)." in game.told(None)
    assert game.game.view("Lee")["you"]["mates"] == []


def test_a_player_who_dies_tonight_still_acts(town):
    game = town(0, Vi="vigilante", Mo="mafioso")
    assert game.night(Vi="shoot Mo", Mo="kill Vi") == ["Vi", "Mo"]
    assert game.winners == []


def test_an_order_can_be_replaced_or_taken_back(town):
    game = town(Vi="vigilante", Mo="mafioso")
    assert game.night(Mo="kill Uma; kill Vic", Vi="shoot Wes; pass") == ["Vic"]


def test_three_days_and_nights_with_no_death_are_a_draw(town):
    game = town(Mo="mafioso")
    game.night(Mo="kill Uma")
    game.night()
    game.night()
    assert game.winners is None
    game.night()
    assert (game.winners, game.view["phase"]) == ([], "over")


def test_in_public_the_night_waits_on_all_the_living(town):
    game = town(1, Ana="cop", Mo="mafioso")
    game.act("gm", "advance")
    assert game.act("Ana", "investigate Mo") == ""
    assert game.game.waiting_on == ["Mo"]
    assert game.game.seems_waiting_on() == game.game.seems_waiting_on("Mo") == ["Ana", "Mo", "Uma"]
    assert game.game.seems_waiting_on("Ana") == ["Mo", "Uma"]


@settings(max_examples=60)
@given(st.permutations(BUSY_ROLES), st.integers(0, 10**6), st.booleans())
def test_any_order_of_the_same_actions_gives_the_same_dawn(town, roles, seed, block_first):
    rng, cast = Random(seed), dict(zip("ABCDEFGHIJ", roles, strict=False))
    options = {"block_before_jail": block_first}
    first, second = (town(0, seed=seed, options=options, **cast) for _ in range(2))
    for game in (first, second):
        game.act("gm", "advance")
    orders = [(name, rng.choice(first.game.moves(name))) for name in cast]
    # Of two members' choices for one faction's kill, the later rightly counts.
    orders = list(
        {move.verb if move.verb == "kill" else n: (n, move) for n, move in orders}.values()
    )
    for game, sequence in [(first, orders), (second, rng.sample(orders, len(orders)))]:
        for name, move in sequence:
            game.act(name, move)
        game.act("gm", "advance")
    assert first.told("gm") == second.told("gm")
    assert first.game.snapshot() == second.game.snapshot()
