"""Abilities that players invent, each written as a GM would, with its numbers worked by hand.

Everybody has 300 HP, 100 VP and the property Blade. A Punch does 40 in six seconds, and a Jab 20 in
three. `Trick` is Ana's skill under test, and takes six seconds unless it says otherwise.
"""

import pytest


def passive(arena, cell, count=2):
    return arena(count, Ana={"passive": cell})


def overdriven(arena, cell):
    """Ana's cap of 200 VP gives her 30 Overdrive VP, which lasts three chapters."""
    return arena(Ana={"overdrive": cell, "vp": 200})


# Plain.


def test_sixty_damage(trick):
    bout = trick(damage=60)
    bout.chapter(Ana="trick")
    assert bout.hp("Bo") == [240]


def test_everyone_in_the_area_with_recoil(trick):
    who = {"Bo": {"hp": 400}, "Cy": {"hp": 400}, "Di": {"area": "East"}}
    bout = trick("hits everyone in the area; 50 recoil", 4, damage=300, who=who)
    bout.chapter(Ana="trick", Cy="block")
    assert bout.hp("Ana", "Bo", "Cy", "Di") == [250, 100, 250, 300]


@pytest.mark.parametrize(("theirs", "left", "mine"), [(100, 70, 40), (12, 0, 22)])
def test_stealing_vp_takes_no_more_than_there_is(trick, theirs, left, mine):
    bout = trick("steal 30 VP")
    bout.set("Ana", vp=10)
    bout.set("Bo", vp=theirs)
    bout.chapter(Ana="trick")
    assert (bout["Bo"]["vp"], bout["Ana"]["vp"]) == (left + 25, mine + 25)


@pytest.mark.parametrize(
    "cells", [{"effect": "hits 3 times", "damage": 25}, {"effect": "three hits of 25"}]
)
def test_three_hits_are_each_dodged_by_themselves(trick, cells):
    bout = trick(**cells)
    bout.chapter(Ana="trick", Bo="dodge", dice=[10, 90, 10])
    assert bout.hp("Bo") == [250]


def test_a_shot_at_any_area(trick):
    bout = trick("range any area", damage=30, who={"Bo": {"area": "South"}})
    assert "Bo is in South" in bout.refusal("Ana", "punch Bo").reason
    bout.chapter(Ana="trick Bo")
    assert bout.hp("Bo") == [270]


def test_a_jump_to_any_area(trick):
    bout = trick("jump to any area")
    assert "cannot reach South" in bout.refusal("Ana", "block move South").reason
    bout.chapter(Ana="trick move South")
    assert bout["Ana"]["area"] == "South"


# Amounts.


def test_forty_and_a_fifth_of_missing_hp(trick):
    bout = trick(damage="40 + a fifth of my missing HP")
    bout.set("Ana", hp=150)
    bout.chapter(Ana="trick")
    assert bout.hp("Bo") == [300 - 70]


@pytest.mark.parametrize(("before", "after"), [(90, 60), (89, 29)])
def test_doubled_if_the_target_is_under_thirty_percent(trick, before, after):
    bout = trick("double damage if the target is under 30% HP", damage=30)
    bout.set("Bo", hp=before)
    bout.chapter(Ana="trick")
    assert bout.hp("Bo") == [after]


def test_the_damage_taken_last_chapter(trick):
    bout = trick(damage="damage taken last chapter")
    bout.chapter(Bo="punch")
    bout.chapter(Ana="trick", Bo="jab")
    assert bout.hp("Bo") == [260]
    bout.chapter(Ana="trick")
    assert bout.hp("Bo") == [240]


def test_healing_half_of_the_damage_dealt(trick):
    bout = trick("heal half of the damage dealt", damage=80)
    bout.set("Ana", hp=100)
    bout.chapter(Ana="trick", Bo="block")
    assert bout.hp("Ana", "Bo") == [120, 260]


def test_hp_goes_back_to_what_it_was_a_chapter_ago(trick):
    bout = trick("set my HP to what it was a chapter ago")
    bout.chapter(Bo="jab")
    bout.chapter(Bo="punch")
    bout.chapter(Ana="trick")
    assert bout.hp("Ana") == [280]


# Counters.


@pytest.mark.parametrize(
    "cells",
    [
        {"damage": 20, "effect": "+40 damage per charge; spend all charges"},
        {"damage": "20 + 40 per charge", "effect": "spend all charges"},
    ],
)
def test_charges_are_gained_and_spent(trick, cells):
    bout = trick(**cells, others=[{"name": "Gather", "effect": "gain 1 charge"}])
    bout.chapter(Ana="gather")
    bout.chapter(Ana="gather")
    assert bout["Ana"]["counters"] == {"charge": 2}
    bout.chapter(Ana="trick")
    assert bout.hp("Bo") == [200]
    bout.chapter(Ana="trick")
    assert bout.hp("Bo") == [180]


# Statuses.


def test_poison_of_fifteen_for_three_chapters(trick):
    bout = trick("poison 15 for 3")
    bout.chapter(Ana="trick")
    assert bout.game.view(None)["players"][1]["statuses"] == ["poison 15 (2 chapters)"]
    for _ in range(3):
        bout.chapter()
    assert bout.hp("Bo") == [255]


def test_a_status_given_again_starts_again_and_does_not_stack(trick):
    bout = trick("poison 15 for 2")
    for post in ("trick", "trick", "nothing", "nothing"):
        bout.chapter(Ana=post)
    assert bout.hp("Bo") == [255]


@pytest.mark.parametrize(("die", "stunned"), [(71, True), (70, False)])
def test_a_chance_to_stun_takes_the_next_chapter(trick, die, stunned):
    bout = trick("30% chance to stun", damage=10)
    bout.chapter(Ana="trick", dice=[die])
    assert ("Bo" not in bout.game.waiting_on) == stunned
    if stunned:
        assert "cannot act" in bout.refusal("Bo", "punch").reason
        bout.chapter()
        assert bout["Bo"]["penalties"] == 0
    bout.chapter(Bo="punch")
    assert bout.hp("Ana") == [260]


def test_the_last_skill_is_sealed_for_two_chapters(trick):
    bout = trick("seal the target's last skill for 2")
    bout.chapter(Ana="trick", Bo="jab")
    for _ in range(2):
        assert "sealed" in bout.refusal("Bo", "jab").reason
        bout.chapter(Bo="punch")
    bout.chapter(Bo="jab")
    assert bout.hp("Ana") == [300 - 20 - 80 - 20]


def test_a_wall_absorbs_the_next_hundred(trick):
    bout = trick("absorb the next 100 damage", seconds=1)
    bout.chapter(Ana="trick", Bo="punch")
    bout.chapter(Bo="punch")
    assert bout.hp("Ana") == [300]
    bout.chapter(Bo="punch")
    assert bout.hp("Ana") == [280]


def test_a_stance_holds_until_it_is_switched_off(trick):
    bout = trick("+20% damage dealt and taken until switched off")
    bout.chapter(Ana="trick")
    bout.chapter()
    bout.chapter(Ana="punch", Bo="punch")
    assert bout.hp("Ana", "Bo") == [252, 252]
    bout.chapter(Ana="trick")
    bout.chapter(Ana="punch", Bo="punch")
    assert bout.hp("Ana", "Bo") == [212, 212]


def test_a_form_has_other_properties_and_one_more_skill(trick):
    statuses = [{"name": "Dragon", "effect": "become Fire", "lasts": 3}]
    breath = {"name": "Breath", "damage": 70, "effect": "only while Dragon"}
    splash = {"owner": "Bo", "name": "Splash", "damage": 100, "properties": "Water"}
    bout = trick("become Dragon", more={"statuses": statuses}, others=[breath, splash])
    assert "only while" in bout.refusal("Ana", "breath").reason
    bout.chapter(Ana="trick")
    bout.chapter(Ana="breath", Bo="splash")
    assert bout.hp("Ana", "Bo") == [170, 230]
    bout.chapter()
    bout.chapter(Ana="breath")
    assert "only while" in bout.refusal("Ana", "breath").reason


# Time.


def test_damage_two_chapters_later(trick):
    bout = trick("hurt target 120 two chapters later")
    bout.chapter(Ana="trick")
    bout.chapter()
    assert bout.hp("Bo") == [300]
    bout.chapter()
    assert bout.hp("Bo") == [180]


def test_a_delay_puts_off_the_action_that_is_under_way_or_else_the_next(trick):
    bout = trick("delay the target's next action by five seconds", seconds=4)
    assert "11 s: Bo's Punch hits" in bout.chapter(Ana="trick", Bo="punch")
    bout.chapter(Ana="trick", Bo="jab")
    assert "8 s: Bo's Jab hits" in bout.chapter(Ana="block", Bo="jab")
    assert "3 s: Bo's Jab hits" in bout.chapter(Bo="jab")


@pytest.mark.parametrize(
    ("post", "left"), [("cut", [300, 240]), ("wait 1 cut", [260, 300]), ("punch", [260, 300])]
)
def test_a_parry_cancels_and_returns_a_blade_hit_for_six_seconds(trick, post, left):
    cut = {"owner": "Bo", "name": "Cut", "damage": 40, "properties": "Blade"}
    cell = "for six seconds, when hit by Blade or Blunt: cancel the hit and reflect 150%"
    bout = trick(cell, kind="active", others=[cut])
    bout.chapter(Ana="active trick jab" if "wait" in post else "active trick nothing", Bo=post)
    assert bout.hp("Ana", "Bo") == [left[0], left[1] - (20 if "wait" in post else 0)]


# Things.


def test_a_summoned_creature_has_its_own_hp_and_attack(trick):
    creatures = [{"name": "Wolf", "hp": 60, "damage": 25}]
    bout = trick("summon Wolf", more={"creatures": creatures})
    assert "Ana summons Wolf in North" in bout.chapter(Ana="trick")
    bout.chapter(Bo="punch Wolf")
    assert bout.hp("Ana", "Bo", "Wolf") == [300, 275, 20]
    bout.chapter(Bo="jab Wolf")
    assert (bout.hp("Bo"), bout.view["creatures"]) == ([275], [])
    assert bout.game.outcome is None


def test_a_hidden_mine_waits_for_the_next_to_enter(trick):
    bout = trick("trap: hurt 80", 3, who={"Bo": {"area": "East"}, "Cy": {"area": "East"}})
    bout.chapter(Ana="trick")
    for viewer in (None, "Bo"):
        assert "80" not in str(bout.game.view(viewer)["players"][0])
    for mover, area in (("Ana", "South"), ("Bo", "North"), ("Cy", "North")):
        bout.game.edit("areas", "North, East, West, South")
        bout.chapter(**{mover: f"nothing move {area}"})
    assert bout.hp("Ana", "Bo", "Cy") == [300, 220, 300]


# Passives.


def test_attackers_take_ten(arena):
    bout = passive(arena, "attackers take 10")
    bout.chapter(Bo="punch")
    assert bout.hp("Ana", "Bo") == [260, 290]


@pytest.mark.parametrize(("own", "left"), [(75, 260), (74, 248)])
def test_more_damage_under_a_quarter_hp(arena, own, left):
    bout = passive(arena, "+30% damage while under a quarter HP")
    bout.set("Ana", hp=own)
    bout.chapter(Ana="punch")
    assert bout.hp("Bo") == [left]


@pytest.mark.parametrize(("die", "left"), [(36, 300), (35, 260)])
def test_a_dodge_at_sixty_five_percent(arena, die, left):
    bout = passive(arena, "dodge at 65%")
    bout.chapter(Ana="dodge", Bo="punch", dice=[die])
    assert bout.hp("Ana") == [left]


def test_less_from_a_skill_that_has_hit_before(arena):
    bout = passive(arena, "take 25% less damage from a skill that has hit before")
    for post in ("punch", "jab", "punch"):
        bout.chapter(Bo=post)
    assert bout.hp("Ana") == [300 - 40 - 20 - 30]


def test_fifty_hp_whenever_anybody_falls(arena):
    bout = passive(arena, "heal 50 whenever anybody falls", 3)
    bout.set("Ana", hp=100)
    bout.set("Cy", hp=10)
    bout.chapter(Bo="punch Cy")
    assert bout.hp("Ana") == [150]
    bout.set("Ana", hp=10)
    bout.chapter(Bo="punch Ana")
    assert bout.game.winners == ["Bo"]


def test_rising_once(arena):
    bout = passive(arena, "rise once at 20% HP")
    bout.set("Ana", hp=10)
    bout.chapter(Bo="punch")
    assert bout.hp("Ana") == [60]
    bout.chapter(Bo="comet")
    assert bout.game.winners == ["Bo"]


# In Overdrive.


def test_half_time_for_each_action(arena):
    bout = overdriven(arena, "half time for each action")
    assert "6 s: Ana's Punch" in bout.chapter(Ana="punch")
    told = bout.chapter(Ana="overdrive punch then punch")
    assert "3 s: Ana's Punch" in told and "6 s: Ana's Punch" in told


def test_half_vp_costs(arena):
    bout = overdriven(arena, "half VP costs")
    bout.set("Ana", vp=0)
    bout.chapter(Ana="overdrive zap then zap")
    # The two Zaps cost 15 each, which is just the 30 Overdrive VP. Each does 50 × 1.03.
    assert bout.hp("Bo") == [300 - 52 - 52]


def test_attacks_cannot_be_dodged(arena):
    bout = overdriven(arena, "attacks cannot be dodged")
    bout.set("Bo", dodge_units=100)
    bout.chapter(Ana="overdrive punch", Bo="dodge")
    assert bout.hp("Bo") == [259]


def test_a_quarter_of_damage_heals(arena):
    bout = overdriven(arena, "a quarter of damage dealt heals me")
    bout.set("Ana", hp=200)
    bout.chapter(Ana="overdrive punch")
    assert bout.hp("Ana") == [210]


def test_forty_hp_each_chapter_while_it_lasts(arena):
    bout = overdriven(arena, "heal 40 each chapter")
    bout.set("Ana", hp=100, vp=80, max_vp=80)  # 35% of 80 is 28 Overdrive VP: three chapters.
    bout.chapter(Ana="overdrive nothing")
    for _ in range(3):
        bout.chapter()
    assert bout.hp("Ana") == [220]


def test_surviving_one_killing_hit(arena):
    bout = overdriven(arena, "survive one killing hit at 1 HP")
    bout.set("Ana", hp=50)
    bout.chapter(Ana="overdrive nothing", Bo="punch")
    bout.chapter(Bo="punch")
    assert bout.hp("Ana") == [1]
    bout.chapter(Bo="jab")
    assert bout.game.winners == ["Bo"]


# Words that could be taken in another way.


@pytest.mark.parametrize("status", ["bleed", "poison"])
def test_a_status_stacks_as_often_as_its_cell_says(trick, status):
    bout = trick(f"{status} 10 for 3, stacks up to 3 times")
    for _ in range(4):
        bout.chapter(Ana="trick")
    assert bout.hp("Bo") == [300 - 10 - 20 - 30 - 30]


def test_two_stacks_of_bleed_each_do_the_usual_amount(trick):
    bout = trick("inflict 2 stacks of bleed")
    bout.chapter(Ana="trick")
    assert bout.hp("Bo") == [300 - 2 * 15]


def test_a_poison_of_ten_each_chapter_is_given_once(trick):
    bout = trick("poison 10 each chapter for 3")
    bout.chapter(Ana="trick")
    for _ in range(4):
        bout.chapter()
    assert bout.hp("Bo") == [270]


def test_a_ban_on_healing_counts_the_chapter_in_which_it_is_given(trick):
    bout = trick("target cannot be healed for 2", damage=100)
    bout.chapter(Ana="trick")
    bout.chapter(Bo="mend")
    assert bout.hp("Bo") == [200]
    bout.chapter(Bo="mend")
    assert bout.hp("Bo") == [230]


def test_the_poison_that_ends_is_the_one_that_was_asked_about(trick):
    bout = trick("if target is poisoned: triple damage and remove the poison", damage=40)
    bout.act("gm", "inflict Ana poison 10")
    bout.act("gm", "inflict Bo poison 10")
    bout.chapter(Ana="trick")
    assert bout.hp("Ana", "Bo") == [290, 180]


def test_the_marks_that_are_cleared_are_the_targets(trick):
    cell = "give target 1 mark; if target has 2 marks: hurt target 50 and clear the marks"
    bout = trick(cell, damage=10)
    for _ in range(3):
        bout.chapter(Ana="trick")
    assert bout.hp("Bo") == [300 - 10 - 60 - 10]


def test_less_damage_from_attacks_is_damage_taken(arena):
    bout = passive(arena, "25% less damage from attacks")
    bout.chapter(Ana="punch", Bo="punch")
    assert bout.hp("Ana", "Bo") == [270, 260]


def test_actions_that_are_two_seconds_faster_take_four(arena):
    bout = passive(arena, "my actions are 2 seconds faster")
    assert "4 s: Ana's Punch" in bout.chapter(Ana="punch")


def test_the_gm_is_told_that_a_stun_has_no_amount(arena):
    assert "inflict stun for 2" in arena().refusal("gm", "inflict Bo stun 2").reason


def test_the_working_names_its_values_in_words(trick):
    bout = trick(damage="a quarter of target hp + 10 per previous use, up to 60")
    story = bout.chapter(Ana="trick", reader="gm")
    assert "(the target's HP (300) / 4) + 10 × the earlier uses of this skill (0)" in story
    assert "at most 60) = 60" in story
