"""A cell does what its plain words say, or else it is refused.

Everybody has 300 HP and 100 VP. A Punch does 40 in six seconds, and a Jab 20 in three. Each
chapter gives 25 VP back.
"""

import pytest

from rulewright import InputError

CLONE = {"creatures": [{"name": "Clone", "hp": 1, "passive": "protect master"}]}


def bos(effect, **cells):
    return {"owner": "Bo", "name": "Spell", "effect": effect} | cells


# Amounts.


def test_a_share_of_hp_is_paid_in_hp(trick):
    bout = trick("lose 10% of max hp", damage=50)
    bout.chapter(Ana="trick")
    assert (*bout.hp("Ana", "Bo"), bout["Ana"]["vp"]) == (270, 250, 100)


@pytest.mark.parametrize(
    ("damage", "effect", "dealt"),
    [
        ("25% of target hp, up to 60", "", 60),
        ("25% of target hp (max 90)", "", 75),
        ("1% of target hp, at least 10", "", 10),
        ("10 + half of (target hp - 100)", "", 110),
        (50, "triple damage; deal at most 120 damage", 120),
        (0, "spend all vp; +1.5 damage per vp spent", 150),
        (50, "double damage if hp below 30% or vp at least 100", 100),
        (50, "double damage unless hp below 30% or vp at least 100", 50),
    ],
)
def test_bounds_and_bonuses(trick, damage, effect, dealt):
    bout = trick(effect, damage=damage)
    bout.chapter(Ana="trick")
    assert bout.hp("Bo") == [300 - dealt]


@pytest.mark.parametrize(
    "condition", ["this is the last ap", "ap is 1", "you have 1 ap left", "you have no ap"]
)
def test_the_last_use_does_triple(trick, condition):
    bout = trick(f"triple damage if {condition}", damage=20, ap=2)
    bout.chapter(Ana="trick")
    bout.chapter(Ana="trick")
    assert bout.hp("Bo") == [300 - 20 - 60]


def test_with_no_hit_the_damage_is_what_the_cell_has_dealt(trick):
    bout = trick("hurt everyone else 30; heal half of the damage", 3)
    bout.set("Ana", hp=100)
    bout.chapter(Ana="trick")
    assert bout.hp("Ana", "Bo", "Cy") == [130, 270, 270]


def test_a_poison_that_rises_starts_low_again_after_a_cure(trick):
    bout = trick("poison 10, rising by 10, for 3")
    bout.chapter(Ana="trick")
    bout.chapter()
    bout.act("gm", "cure Bo poison")
    bout.chapter(Ana="trick")
    for _ in range(3):
        bout.chapter()
    assert bout.hp("Bo") == [300 - (10 + 20) - (10 + 20 + 30)]


@pytest.mark.parametrize(("cure", "lost"), [(True, 1 + 100), (False, 1 + 10)])
def test_a_status_ends_either_by_running_out_or_by_a_cure(arena, cure, lost):
    cell = "when it ends: hurt self 1; when it runs out: hurt self 10; when cured: hurt self 100"
    bout = arena(more={"statuses": [{"name": "Doom", "effect": cell, "lasts": 1}]})
    bout.act("gm", "inflict Bo Doom")
    if cure:
        bout.act("gm", "cure Bo Doom")
    bout.chapter()
    assert bout.hp("Bo") == [300 - lost]


# Chances.


def test_a_chance_to_miss_is_rolled_at_each_attack(trick):
    bout = trick("target has a 40% chance to miss for 3")
    bout.chapter(Ana="trick")
    assert "Bo's Punch misses Ana" in bout.chapter(Bo="punch", dice=[61])
    bout.chapter(Bo="punch", dice=[60])
    assert bout.hp("Ana") == [260]


def test_an_attack_with_no_damage_can_miss_too(trick):
    bout = trick("hurt target 30")
    bout.act("gm", "inflict Ana blind")
    bout.chapter(Ana="trick", dice=[90])
    assert bout.hp("Bo") == [300]


@pytest.mark.parametrize(
    ("cell", "dice", "left"),
    [
        ("each foe has a 50% chance to take 30 damage", [90, 10], [270, 300]),
        ("50% chance to hurt all foes 30", [90], [270, 270]),
    ],
)
def test_a_chance_for_a_group(trick, cell, dice, left):
    bout = trick(cell, 3)
    bout.chapter(Ana="trick", dice=dice)
    assert bout.hp("Bo", "Cy") == left


def test_two_random_foes_are_two_different_ones(trick):
    bout = trick("hits 2 random foes", 4, damage=30)
    bout.chapter(Ana="trick")
    assert sorted(bout.hp("Bo", "Cy", "Di")) == [270, 270, 300]


# Defences.


@pytest.mark.parametrize(
    ("cell", "lost"),
    [
        ("invulnerable", 0),
        ("when damaged: cancel the damage", 0),
        ("take half damage", 20 + 30),
        ("take at most 25 damage", 25 + 25),
        ("take half damage from attacks", 20 + 60),
        ("when hit: take half damage", 20 + 60),
        ("shield self 50", 20 + 60),
        ("cancel hits", 60),
    ],
)
def test_a_defence_meets_all_damage_unless_it_speaks_of_hits(arena, cell, lost):
    bout = arena(Ana={"passive": cell}, skills=[bos("hurt target 60")])
    bout.chapter(Bo="punch")
    bout.chapter(Bo="spell")
    assert bout.hp("Ana") == [300 - lost]


def test_the_invulnerable_pay_their_own_costs_and_no_others(trick):
    bout = trick(
        "recoil 10",
        others=[bos("ignores shields", damage=50)],
        who={"Ana": {"passive": "invulnerable"}},
    )
    bout.chapter(Ana="trick", Bo="spell")
    assert bout.hp("Ana") == [290]


@pytest.mark.parametrize(
    "cell", ["redirect 50% damage to vp", "half of damage taken comes off vp instead of hp"]
)
@pytest.mark.parametrize(("vp", "hp"), [(50, 280), (5, 265)])
def test_vp_takes_its_share_as_far_as_it_goes(arena, cell, vp, hp):
    bout = arena(Ana={"passive": cell})
    bout.set("Ana", vp=vp)
    bout.act("gm", "hurt Ana 40")
    assert (bout["Ana"]["hp"], bout["Ana"]["vp"]) == (hp, max(0, vp - 20))


def test_the_rest_of_a_sentence_follows_the_hit_that_it_cancels(arena):
    cell = "when hit: 50% chance to cancel the hit and heal half of the damage"
    bout = arena(Ana={"passive": cell})
    bout.set("Ana", hp=100)
    bout.chapter(Bo="punch", dice=[90])
    assert bout.hp("Ana") == [120]
    bout.chapter(Bo="punch", dice=[10])
    assert bout.hp("Ana") == [80]


def test_a_counter_waits_for_the_hit(trick):
    bout = trick("cancel the next hit and strike the attacker 30")
    bout.chapter(Ana="trick")
    assert bout.hp("Bo") == [300]
    bout.chapter(Bo="punch")
    bout.chapter(Bo="punch")
    assert bout.hp("Ana", "Bo") == [260, 270]


def test_whoever_takes_a_whole_hit_takes_what_comes_with_it(trick):
    bout = trick("summon Clone", more=CLONE, others=[bos("poison 10", damage=50)])
    bout.chapter(Ana="trick")
    assert "Clone steps in for Ana" in bout.chapter(Bo="spell Ana")
    assert bout.hp("Ana") == [300]
    bout.chapter(Bo="spell Ana")
    assert bout.hp("Ana") == [300 - 50 - 10]


def test_a_trigger_may_be_one_of_two(arena):
    bout = arena(Ana={"passive": "when you block or dodge: hurt attacker 7"})
    bout.chapter(Ana="block", Bo="punch")
    bout.chapter(Ana="dodge", Bo="punch", dice=[90])
    assert bout.hp("Ana", "Bo") == [280, 286]


# Time.


@pytest.mark.parametrize(("dodged", "dealt"), [(False, 60), (True, 40)])
def test_a_bonus_for_the_next_attack_is_held_once_and_spent_by_a_dodge(trick, dodged, dealt):
    bout = trick("next attack deals 50% more damage")
    bout.chapter(Ana="trick")
    bout.chapter(Ana="trick")
    if dodged:
        bout.chapter(Ana="punch", Bo="dodge", dice=[90])
    bout.chapter(Ana="punch")
    assert bout.hp("Bo") == [300 - dealt]


def test_a_creature_for_three_chapters_acts_three_times(trick):
    totem = {"name": "Totem", "hp": 60, "passive": "each chapter: heal master 25"}
    bout = trick("summon Totem for 3", more={"creatures": [totem]})
    bout.set("Ana", hp=100)
    bout.chapter(Ana="trick")
    for _ in range(5):
        bout.chapter()
    assert bout.hp("Ana") == [175]


@pytest.mark.parametrize(("posts", "left"), [({"Bo": "punch"}, 300), ({"Bo": "regen"}, 200)])
def test_damage_breaks_a_long_cast(trick, posts, left):
    bout = trick("fails if damaged while casting", damage=100, seconds=15)
    bout.chapter(Ana="trick", **posts)
    assert bout.hp("Bo") == [left]


def test_damage_before_a_cast_does_not_break_it(trick):
    bout = trick("fails if damaged while casting", damage=100, seconds=15)
    bout.chapter(Ana="trick wait 4", Bo="jab")
    assert bout.hp("Ana", "Bo") == [280, 200]


def test_a_skill_for_once_in_a_game(trick):
    bout = trick("once per game", damage=10)
    bout.chapter(Ana="trick")
    assert "can be used only" in bout.refusal("Ana", "trick").reason


def test_a_skill_that_asks_something_of_its_target(trick):
    bout = trick("only if target hp below 50%", damage=10)
    assert "fizzles" in bout.chapter(Ana="trick")
    bout.set("Bo", hp=100)
    bout.chapter(Ana="trick")
    assert bout.hp("Bo") == [90]


def test_attacks_that_poison(arena):
    bout = arena(Ana={"passive": "my attacks inflict poison 5"})
    bout.chapter(Ana="punch")
    assert bout.hp("Ana", "Bo") == [300, 255]


def test_stealing_a_buff_leaves_the_others(trick):
    bout = trick("steal a buff")
    bout.act("gm", "inflict Bo +50% damage for 5")
    bout.act("gm", "inflict Bo +10 damage for 5")
    bout.chapter(Ana="trick")
    bout.chapter(Ana="punch", Bo="punch")
    assert bout.hp("Ana", "Bo") == [250, 240]


# Strikes, counters and whom.


@pytest.mark.parametrize(
    ("cell", "dice", "left"),
    [
        ("strike 50", [10], 250),
        ("strike 50", [90], 300),
        ("strike 50; cannot be dodged", [], 250),
        ("strike 50; poison 5", [10], 245),
        ("strike 50; poison 5", [90], 300),
    ],
)
def test_a_strike_is_dodged_with_one_roll(trick, cell, dice, left):
    bout = trick(cell)
    bout.chapter(Ana="trick", Bo="dodge", dice=dice)
    assert bout.hp("Bo") == [left]


def test_a_reload_goes_by_the_bullets_that_there_were(trick):
    cell = "if you have no bullets: deal no damage and gain 2 bullets; otherwise spend 1 bullet"
    bout, left = trick(cell, damage=50), []
    for _ in range(5):
        bout.chapter(Ana="trick")
        left += bout.hp("Bo")
    assert left == [300, 250, 200, 200, 150]


@pytest.mark.parametrize("who", ["", "target is "])
def test_while_asks_about_whoever_bears_the_effect(trick, who):
    bout = trick(f"target takes double damage from attacks while {who}rooted for 5")
    bout.chapter(Ana="trick")
    bout.chapter(Ana="punch")
    bout.act("gm", "inflict Bo root")
    bout.chapter(Ana="punch")
    assert bout.hp("Bo") == [300 - 40 - 80]


def test_a_taunt_holds_an_area_attack_too(trick):
    sweep = bos("hits everyone in the area", damage=50)
    bout = trick("target can only attack me for 1", 3, others=[sweep])
    bout.chapter(Ana="trick Bo")
    bout.chapter(Bo="spell")
    assert bout.hp("Ana", "Bo", "Cy") == [250, 300, 300]


@pytest.mark.parametrize(
    ("damage", "effect", "left"),
    [
        (80, "hurt everyone but the target 40", [300, 220, 260]),
        ("30 + 25 per other character in the area", "", [300, 220, 300]),
        (10, "hurt everyone here including me 25", [275, 265, 275]),
    ],
)
def test_everybody_in_the_area(trick, damage, effect, left):
    bout = trick(effect, 3, damage=damage)
    bout.chapter(Ana="trick Bo")
    assert bout.hp("Ana", "Bo", "Cy") == left


@pytest.mark.parametrize(("post", "lost"), [("nothing", 100), ("regen", 50), ("block", 25)])
def test_a_guard_and_a_rest_are_acts(trick, post, lost):
    bout = trick("double damage if target has not acted", damage=50)
    bout.chapter(Ana="trick", Bo=post)
    assert bout.hp("Bo") == [300 - lost]


def test_with_resistances_ignored_a_weakness_counts_in_full(trick):
    cell, who = "ignores resistances and immunities", {"Bo": {"properties": ["Water", "Earth"]}}
    bout = trick(cell, damage=100, properties=["Fire"], who=who)
    bout.chapter(Ana="trick")
    assert bout.hp("Bo") == [170]


def test_all_skills_regain_ap(trick):
    bout = trick("all my skills regain 1 ap")
    bout.chapter(Ana="comet")
    bout.chapter(Ana="trick")
    assert bout["Ana"]["ap"]["Comet"] == 1


# Places.


def test_a_random_neighbouring_area_is_either_of_the_two(arena):
    steps = set()
    for seed in range(8):
        gust = {"name": "Gust", "effect": "push the target to a random neighbouring area"}
        bout = arena(skills=[gust], seed=seed)
        ring = list(bout.game.state.areas)
        bout.chapter(Ana="gust")
        steps.add((ring.index(bout["Bo"]["area"]) - ring.index(bout["Ana"]["area"])) % 4)
    assert steps == {1, 3}


def test_sending_to_an_area_by_its_name(trick):
    bout = trick("send target to South")
    bout.chapter(Ana="trick Bo")
    assert bout["Bo"]["area"] == "South"


# What the sheet says, and what is refused.


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("taunt for 2", "Your attacks go to Ana."),
        ("for 3, when target moves: hurt target 20", "When you move, you take 20 damage."),
        (
            "target has a 40% chance to miss for 2",
            "With a 40% chance each time, your attack misses.",
        ),
        ("target takes +50% damage from the next hit", "You take 50% more damage on the next hit."),
    ],
)
def test_a_victim_is_told_in_their_own_person(trick, cell, said):
    bout = trick(cell)
    bout.chapter(Ana="trick")
    assert said in " ".join(bout.game.view("Bo")["players"][1]["lasting"])


@pytest.mark.parametrize(
    ("cells", "advice"),
    [
        ({"effect": "target can only move for 2"}, "Say what they cannot do"),
        ({"effect": "gain 1 spare ap"}, "not understood"),
        ({"effect": "lose 30"}, "whether it is HP or VP"),
        ({"effect": "hurt target 50; double damage if alone"}, 'in the column "damage"'),
        ({"effect": "+20% damage for 3; when it ends: hurt self 9"}, "in a row of statuses"),
        ({"effect": "hurt target 10, rising by 5"}, "needs an amount that lasts"),
        ({"effect": "roll 1d6: on 6 stun"}, "1 in 6 chance"),
        ({"effect": "20% chance to stun", "kind": "passive"}, "begin with a trigger"),
        ({"effect": "+5% damage each chapter", "kind": "passive"}, "whether this adds up"),
    ],
)
def test_what_would_do_something_else_is_refused(trick, cells, advice):
    with pytest.raises(InputError, match=advice):
        trick(**cells)
