import pytest

from rulewright import EVERYONE, Damage, Game, NotYet, Refused, hook
from rulewright.testing import check_ruleset, run

# Bo's defenses: Ranged 6 + 3, Melee 6 + 2, Brawling 6 + 1, Vehicle 6 + 4, Starship 6 + 5.
BO = {
    "skills": "Dodge +3, Melee +2, Brawling +1, Rover Operation +4, Pilot +5",
    "gear": "Light Armour, Scout Rover, Interceptor",
}
ANA = {
    "dexterity": "3D",
    "perception": "3D",
    "biotic": "4D",
    "skills": "Lift +3, Medicine +2",
    "talents": "Barrier +2, Stasis, Warp, Pull, Field Dressing",
    "gear": "SMG, Combat Knife, Gun Truck, Corvette",
}


@pytest.fixture
def duel(mush):
    def start(manner="distance 2", **ana):
        game = mush({"Bo": BO, "Ana": ANA | ana})
        assert "Ana (9), Bo (6)" in game.act("gm", f"fight Bo vs Ana {manner}")
        return game

    return start


@pytest.mark.parametrize(
    ("manner", "words", "miss", "hit", "hp"),
    [
        ("distance 30", "attack Bo", [2, 3, 3], [3, 3, 3, 2, 3, 4, 5], 26 - (14 - 4)),
        ("distance 2", "attack Bo with Combat Knife", [3, 4], [4, 4, 2, 3], 26 - (5 + 3 - 4)),
        ("distance 2", "attack Bo with Unarmed", [3, 3], [3, 4], 26),
    ],
)
def test_an_attack_hits_when_it_reaches_the_matching_defense(duel, manner, words, miss, hit, hp):
    assert "Miss" in duel(manner).act("Ana", words, dice=miss)
    game = duel(manner)
    assert "Hit" in game.act("Ana", words, dice=hit)
    assert game.sheet("Bo")["hp"] == hp


def test_each_extra_action_costs_a_die_on_all(duel):
    game = duel()
    assert "no die" in game.refused("Ana", ", ".join(["attack Bo"] * 4))
    assert game.act("Ana", "attack Bo, attack Bo", dice=[2, 2, 2, 2]).count(": 2D (") == 2


def test_a_move_is_ten_metres_and_an_action(duel):
    game = duel("distance 40")
    assert "40 m away, and SMG reaches 30" in game.refused("Ana", "attack Bo")
    assert "Ana's turn" in game.refused("Bo", "pass")
    assert "Miss: 4" in game.act("Ana", "move Bo, attack Bo", dice=[2, 2])
    assert "40 m from Ana" in game.act("Bo", "move Ana away")


def test_a_specialization_and_a_medal_help_an_attack(duel):
    game = duel(specializations="Ranged: SMG +2", medals=1)
    assert "Hit: 23" in game.act("Ana", "attack Bo medal", dice=[2] * 7)
    assert game.sheet("Bo")["hp"] == 26 - (8 - 4)


def test_a_talent_cools_down_for_two_rounds(duel):
    game = duel()
    game.act("Ana", "use Warp on Bo", dice=[2] * 9)
    assert game.sheet("Bo")["hp"] == 26 - (10 - 2)  # It pierces the armour.
    for _ in range(2):
        game.act("Bo", "pass")
        assert "in round 4" in game.refused("Ana", "use Warp on Bo")
        game.act("Ana", "pass")
    game.act("gm", "advance")
    assert "cooling" in game.refused("Ana", "use Warp on Bo, use Warp on Bo")
    game.act("Ana", "use Warp on Bo")


def test_stun_takes_one_turn(duel):
    game = duel()
    assert "Bo is stunned, and loses a turn" in game.act("Ana", "use Stasis on Bo", dice=[2] * 4)
    game.act("Ana", "pass")
    assert game.game.waiting_on == ["Bo"]


@pytest.mark.parametrize(
    ("words", "name", "look", "during", "after"),
    [
        ("use Barrier", "Ana", lambda fighter: fighter["resistance"], 8, 2),
        ("use Pull on Bo", "Bo", lambda fighter: fighter["defenses"]["Ranged"], 4, 9),
    ],
)
def test_an_effect_lasts_through_the_next_round(duel, words, name, look, during, after):
    game = duel()
    game.act("Ana", words, dice=[2] * 4)
    seen = []
    for _ in range(3):
        game.act("gm", "advance")
        seen += [look(f) for f in game.game.view()["fights"][0]["fighters"] if f["name"] == name]
    assert seen == [during, during, after]


def test_healing_stops_at_full_hit_points(duel):
    game = duel()
    game.game.edit("fights.0.fighters.Ana.hp", "20")
    assert "healed for 6, and has 26" in game.act("Ana", "use Field Dressing", dice=[4] * 6)


def test_at_no_hit_points_a_character_is_out_until_healed(duel):
    game = duel()
    assert "is out" in game.act("Ana", "attack Bo", dice=[5, 5, 5, 6, 6, 6, 6, 6, 2])
    assert (game.game.view()["fights"], game.game.outcome) == ([], None)
    assert "is out" in game.refused("gm", "fight Ana vs Bo")
    assert "Bo has 5 hit points" in game.act("gm", "heal Bo by 5")
    assert "Bo has 26 hit points" in game.act("gm", "heal Bo")


@pytest.mark.parametrize(
    ("craft", "dice", "defense", "fate"),
    [
        ("vehicle", [5, 5, *[6] * 6, 5], "Vehicle Defense 10", "Bo is on foot"),
        ("starship", [5, 6, *[6] * 9, 5], "Starship Defense 11", "Bo is out"),
    ],
)
def test_a_craft_has_its_own_defense_and_hull(duel, craft, dice, defense, fate):
    told = duel(f"aboard {craft}").act("Ana", "attack Bo", dice=dice)
    assert f"against {defense}" in told
    assert "is wrecked" in told
    assert fate in told


def test_staff_run_several_fights_and_the_foes_in_them(mush):
    game = mush({"Ana": {}, "Bo": {"strength": "4D", "skills": "Dodge +18"}})
    game.act("gm", "fight Ana vs Raider")
    assert "Raider 2 (10)" in game.act("gm", "fight Bo vs Raider")
    assert "Say which fight" in game.refused("gm", "advance")
    assert "not in Fight 1" in game.refused("gm", "order Raider 1 attack Bo")
    assert "Fight 1" in game.refused("gm", "retire Ana")
    game.act("gm", "order Raider 1 move Ana")
    assert "Assault Rifle on Bo" in game.act("gm", "advance 2")
    game.act("gm", "end 1")
    assert [fight["number"] for fight in game.game.view()["fights"]] == [2]


def test_a_scene_that_drags_on_is_lost():
    game = Game.new("d6-legends", seed=1, options={"scene_rounds": 1})
    while not game.outcome:
        game.act("gm", "advance")
    assert game.outcome.winners == ["Foes"]


def test_bots_play_the_mission_to_an_end():
    played = run("play", "d6-legends", "--seed", 1, "--format", "json").json
    assert played["outcome"]["winners"] in (["Squad"], ["Foes"])


@pytest.mark.parametrize("players", [1, 6, 8])
def test_conformance(players):
    check_ruleset("d6-legends", players=players, seeds=[players])


def test_foes_come_in_numbers(ana):
    game = ana()
    game.act("gm", "fight Ana vs 2 raiders, Raider Captain")
    names = {fighter["name"] for fighter in game.game.view()["fights"][0]["fighters"]}
    assert names == {"Ana", "Raider 1", "Raider 2", "Raider Captain 1"}


class NoAttacks:
    @hook
    def check_action(self, action):
        if action.verb == "attack":
            raise Refused("There is a truce.", public=True)


def test_a_house_rule_that_refuses_attacks_stops_players_and_foes(mush):
    game = mush({"Ana": ANA}, house_rules=[NoAttacks])
    game.act("gm", "fight Ana vs Raider")
    told = game.act("gm", "advance")
    assert "There is a truce" in told
    assert "roll for" not in told
    assert "truce" in game.refused("Ana", "move Raider 1, attack Raider 1")


def test_an_attack_is_lost_if_the_move_before_it_is_forbidden(mush):
    class Rooted:
        @hook
        def check_action(self, action):
            if action.verb == "move":
                raise Refused("Nobody moves.")

    game = mush({"Ana": {}}, house_rules=[Rooted])
    game.act("gm", "fight Ana vs Raider distance 65")
    assert "Raider 1's action is lost" in game.act("gm", "advance")


def test_damage_from_a_hook_lands_and_can_win_a_fight(mush):
    class Thorns:
        @hook
        def after_damage(self, table, damage):
            if damage.source:
                table.damage(Damage(source=None, target=damage.source, base=99), to=EVERYONE)

    game = mush({"Ana": ANA, "Bo": BO}, house_rules=[Thorns])
    game.act("gm", "fight Ana vs Bo")
    told = game.act("Ana", "attack Bo, attack Bo", dice=[5, 5, 2, 2, 2, 2])
    assert "Ana is out." in told
    assert "Left standing: Bo" in told


def test_the_staff_hurt_and_heal_in_a_fight_and_out_of_one(mush):
    game = mush({"Ana": ANA, "Bo": BO, "Cy": {}})
    assert "Bo takes 15 damage: the roof falls in." in game.act(
        "gm", "hurt Bo 15 the roof falls in"
    )
    game.act("gm", "hurt all 2D", dice=[6, 1, 2])
    game.act("gm", "heal Ana, Bo 2d6", dice=[6, 1])
    assert [game.sheet(name)["hp"] for name in ("Ana", "Bo", "Cy")] == [24, 9, 17]
    assert "no space" in game.refused("gm", "hurt Bo 2d6 + 1")
    assert "not an amount" in game.refused("gm", "hurt Bo 2x")
    game.act("gm", "fight Ana, Cy vs Bo")
    game.act("gm", "hurt Ana 24")
    assert game.game.waiting_on == ["Cy"]
    assert "Left standing: Cy" in game.act("gm", "hurt Bo 9")


def test_every_turn_ends_once_though_two_fights_run_at_once(mush):
    open_turns = []

    class Clock:
        @hook
        def turn_started(self, turn):
            open_turns.append(turn)

        @hook
        def turn_ended(self, turn):
            open_turns.remove(turn)

    game = mush({"Ana": {"skills": "Dodge +18"}, "Bo": {}}, house_rules=[Clock])
    game.act("gm", "fight Ana vs Raider distance 500")
    game.act("gm", "fight Bo vs Raider")
    game.act("gm", "advance 1")
    game.act("Ana", "pass")
    assert len(open_turns) == 4
    game.act("gm", "end 1")
    game.act("gm", "hurt Raider 2 50")
    assert open_turns == []


def test_a_turn_that_is_posted_early_can_wait(duel):
    with pytest.raises(NotYet):
        duel().act("Bo", "attack Ana")


def test_a_replacement_cannot_take_the_name_of_a_foe(ana):
    for name in ("Raider", "raider 3"):
        assert "Choose another name" in ana().refused("gm", f"replace Ana {name}")
