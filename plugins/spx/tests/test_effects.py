"""What players invent, each in one cell. The fighters are those of `Bout`, in conftest.py."""

import pytest

from rulewright import Game, InputError
from rulewright_spx.language import LANGUAGE

IMP = {"name": "Imp", "weapon": "Wand"}
TROLL = {"name": "Troll"}
WOLF = {"name": "Wolf", "weapon": "Club", "health": 30, "spawns": False}


@pytest.fixture
def trick(bout):
    """A fight in which Ana knows one skill, Trick."""

    def start(effect="", ana=(), more=(), tables=(), **columns):
        skills = [{"name": "Trick", "effect": effect, **columns}]
        return bout({"skills": "Trick", **dict(ana)}, more=more, skills=skills, **dict(tables))

    return start


def health(fight, *names):
    return tuple(fight[name].health for name in names)


@pytest.mark.parametrize(
    "cell",
    [
        "+10 strength for 2",
        "gain 10 strength for 2 turns",
        "+5 damage for 2",
        "give target +10 str for 2",
    ],
)
def test_a_buff_lasts_for_its_bearers_own_turns(trick, cell):
    fight = trick(cell, energy=5)
    fight["Ogre"].base_health = fight["Ogre"].health = 500
    fight.act("Ana", "use Trick")
    for _ in range(3):
        fight.again("Ana", "attack Ogre")
    assert (fight["Ogre"].health, fight["Ana"].energy) == (500 - 35 - 35 - 30, 15)


def test_a_buff_goes_on_the_friend_who_is_named(trick):
    fight = trick("+50% damage for 1")
    assert "other side" in fight.refusal("Ana", "use Trick on Ogre")
    fight.act("Ana", "use Trick on Bo")
    fight.act("Bo", "attack Ogre")  # The Bow's 17, and half again, rounded down.
    fight.act("Ana", "attack Ogre")
    assert fight["Ogre"].health == 100 - 25 - 30


def test_a_debuff_that_names_nobody_goes_on_an_enemy(trick):
    fight = trick("-50% damage for 1")
    fight.act("Ana", "use Trick on Ogre")
    fight.again("Ana", "pass")
    assert fight["Ana"].health == 100 - 5 - 10


@pytest.mark.parametrize(
    "columns",
    [
        {"power": 20, "type": "fire", "targets": "row"},
        {"effect": "deal 20 fire damage to the whole row"},
    ],
)
def test_a_spell_hits_a_whole_row(trick, columns):
    fight = trick(more=[TROLL, IMP], tables={"hide": {"fire": 50}}, **columns)
    fight.act("Ana", "cast Trick on Ogre")
    assert health(fight, "Ogre", "Troll", "Imp") == (90, 80, 100)
    assert [bool(fight[name].tag) for name in ("Ogre", "Troll", "Imp")] == [True, True, False]


@pytest.mark.parametrize(
    ("cell", "words", "left"),
    [
        ("deal 30 fire damage to the row", "use Grenade on Troll", (85, 70, 100)),
        ("hurt all enemies 30 fire", "use Grenade", (85, 70, 70)),
        ("30 fire damage to the back row", "use Grenade", (100, 100, 70)),
        ("hurt target 30", "use Grenade on Ogre", (70, 100, 100)),
    ],
)
def test_a_grenade(bout, cell, words, left):
    grenade = [{"name": "Grenade", "effects": cell}]
    fight = bout({"items": "Grenade"}, hide={"fire": 50}, more=[TROLL, IMP], items=grenade)
    fight.act("Ana", words)
    assert (health(fight, "Ogre", "Troll", "Imp"), fight["Ana"].pack.items) == (left, {})


def test_a_mod_of_ten_more_damage_counts_before_armor_and_only_for_its_weapon(bout):
    mods = [{"name": "Honed", "on": "weapon", "effect": "+10 damage"}]
    ana = {"strength": 4, "skills": "Arc Lash"}
    fight = bout(ana, blade={"mods": "Honed"}, hide={"cutting": 50}, mods=mods)
    assert "21 cutting damage" in fight.act("Ana", "attack Ogre")  # (30 + 2 + 10) × 0.5
    assert "4 blunt damage" in fight.again("Ana", "attack Ogre with fists")
    assert "30 lightning damage" in fight.again("Ana", "cast Arc Lash on Ogre")


def test_a_mod_may_come_in_sizes(bout):
    mods = [{"name": "Honed", "on": "weapon", "effect": "+amount damage", "least": 1, "most": 9}]
    fight = bout(blade={"mods": "Honed 7"}, mods=mods)
    assert "37 cutting damage" in fight.act("Ana", "attack Ogre")


@pytest.mark.parametrize(
    "columns",
    [{"power": 20, "type": "fire"}, {"effect": "hurt target 20 fire"}, {"effect": "thaw"}],
)
def test_a_fire_spell_thaws_a_frozen_friend(trick, columns):
    fight = trick(**columns)
    fight.afflict("Bo", "frozen")
    fight.act("Ana", "cast Trick on Bo")
    assert (fight["Bo"].conditions, fight["Bo"].health) == ({}, 100)


@pytest.mark.parametrize(
    ("effect", "ana", "ogre"),
    [
        ("double damage if target hp below 50%", 40, 70),
        ("double damage if my hp is at most half", 40, 40),
        ("heal half of the damage dealt", 55, 70),
        ("stun", 50, 70),
        ("recoil 5", 35, 70),
        ("strike target 5 twice", 40, 60),
        ("poison 8 for 2", 40, 62),
        ("+10 damage against humans", 40, 60),
    ],
)
def test_an_attack_with_more_to_it(trick, effect, ana, ogre):
    """Ana begins at 50 health. The Blade does 30, and the reply 10."""
    fight = trick(effect, kind="melee")
    fight["Ana"].health = 50
    fight.act("Ana", "use Trick on Ogre")
    assert health(fight, "Ana", "Ogre") == (ana, ogre)


@pytest.mark.parametrize(
    ("passive", "ana", "ogre"),
    [
        ("when hit: hurt attacker 5", 90, 65),
        ("take 50% less blunt damage", 95, 70),
        ("+30% armor", 93, 70),
        ("+30% fire armor", 90, 70),
        ("+100% dodge chance", 100, 70),
        ("absorb 4", 94, 70),
        ("+20 max hp", 110, 70),
        ("+8 strength", 90, 66),
        ("+100% critical chance; on critical: hurt target 9", 90, 61),
        ("each turn: hurt all enemies 3", 90, 67),
    ],
)
def test_a_passive(bout, passive, ana, ogre):
    fight = bout({"passive": passive})
    fight.act("Ana", "attack Ogre")
    assert health(fight, "Ana", "Ogre") == (ana, ogre)


def test_a_skill_that_ignores_armor(trick):
    fight = trick("ignore armor", kind="melee", tables={"hide": {"cutting": 90}})
    assert "30 cutting damage" in fight.act("Ana", "use Trick on Ogre")


def test_rising_again_once(bout):
    fight = bout({"passive": "rise with 20% hp once"})
    fight.act("gm", "hurt Ana 500")
    assert fight["Ana"].health == 20
    assert "knocked out" in fight.act("gm", "hurt Ana 500")


def test_a_heal_for_the_whole_party(trick):
    fight = trick(kind="heal", power=10, targets="all", ana={"spirit": 4})
    fight["Bo"].health = 50
    fight.act("Ana", "use Trick")
    fight["Ana"].health = 50
    fight.again("Ana", "use Trick")
    assert health(fight, "Ana", "Bo") == (62, 74)


def test_regeneration_on_a_friend(trick):
    fight = trick("heal 10 each turn for 2")
    fight["Bo"].health = 50
    fight.act("Ana", "use Trick on Bo")
    for _ in range(3):
        fight.again("Bo", "pass")
    assert fight["Bo"].health == 70


def test_a_taunt_a_push_and_another_action(trick):
    fight = trick("taunt; push target; act again")
    fight.tag("Ogre", "Bo")
    fight.act("Ana", "use Trick on Ogre")
    assert (fight["Ogre"].tag, fight["Ogre"].place) == (fight.game.seat("Ana"), "enemy back")
    assert (fight["Ana"].health, fight.game.waiting_on) == (100, ["Ana", "Bo"])


def test_a_cooldown(trick):
    fight = trick(kind="melee", power=1, cooldown=2)
    fight.act("Ana", "use Trick on Ogre")
    for _ in range(2):
        fight.act("Bo", "pass")
        assert "ready again after" in fight.refusal("Ana", "use Trick on Ogre")
        fight.act("Ana", "pass")
    assert "31 cutting" in fight.again("Ana", "use Trick on Ogre")


def test_a_summoned_creature_fights_after_its_owner_until_its_time_is_up(trick):
    fight = trick("summon Wolf for 2", more=[WOLF], tables={"start": None})
    assert "in a fight" in fight.refusal("Ana", "use Trick")
    fight.act("gm", "fight Ogre")
    fight.game.state.battle.opening.clear()
    assert "Wolf hits Ogre with Club: 10" in fight.act("Ana", "use Trick")
    assert "leaves the fight" in fight.again("Ana", "pass")
    fight.again("Ana", "pass")
    assert fight["Ogre"].health == 80


def test_an_enemy_summons_help_that_gives_no_reward(bout):
    howl = [{"name": "Howl", "effect": "summon 2 Wolf"}]
    fight = bout(ogre={"skills": "Howl"}, more=[WOLF], skills=howl, start=None)
    fight.act("gm", "fight Ogre")
    fight.act("gm", "order Ogre use Howl")
    assert "Enter Wolf 1 and Wolf 2" in fight.act("gm", "wake Ogre")
    for name in "Ogre", "Wolf 1", "Wolf 2":
        fight.act("gm", f"hurt {name} 100")
    assert fight["Ana"].credits == 5


def test_the_gm_brings_in_a_creature_on_either_side(bout):
    fight = bout(more=[WOLF], start=None)
    fight.act("gm", "fight Ogre")
    fight.act("gm", "summon Wolf")
    assert "on Bo's side" in fight.act("gm", "summon Wolf for Bo")
    view = fight.game.view()
    assert [[one["name"] for one in view[side]] for side in ("enemies", "allies")] == [
        ["Ogre", "Wolf"],
        ["Wolf 2"],
    ]


def test_a_status_of_the_setups_own(trick):
    statuses = [{"name": "Rage", "effect": "+20% damage; take 50% more damage", "lasts": 1}]
    fight = trick("gain Rage", tables={"statuses": statuses})
    fight.tag("Ogre", "Ana")
    fight.act("Ana", "use Trick")
    fight.again("Ana", "attack Ogre")
    assert health(fight, "Ana", "Ogre") == (100 - 15 - 10, 100 - 36)


def test_the_gm_inflicts_and_cures(bout):
    fight = bout()
    assert "Ana is poisoned for 5 actions" in fight.act("gm", "inflict Ana poison for 5")
    fight.act("gm", "inflict Bo +10 aim for 2")
    fight.act("Ana", "pass")
    assert "no longer poisoned" in fight.act("gm", "cure Ana poison")
    fight.act("Bo", "attack Ogre")
    assert health(fight, "Ogre") == (100 - 27,)
    assert fight["Ana"].health == 100 - 5 - 10


def test_a_note_is_for_the_gm(trick):
    fight = trick("note the target drops its weapon")
    events = fight.game.act("Ana", "use Trick on Ogre")
    (note,) = (event for event in events if "drops" in event.text_for("gm"))
    assert "on Ogre" in note.text_for("gm") and not note.text_for(None)


def test_an_enemys_passive_is_secret_until_it_acts(bout):
    fight = bout(ogre={"passive": "when hit: hurt attacker 4321"})
    assert "4321" not in str(fight.game.view("Ana"))
    assert "4321" in str(fight.game.view("gm"))


def test_an_endless_chain_stops_at_the_limit(bout):
    echo = "when damaged: heal 5; when healed: hurt self 5"
    with pytest.raises(InputError, match="limit"):
        bout({"passive": echo}).act("Ana", "attack Ogre")


def test_everything_says_what_it_does():
    sheets = {sheet["name"]: sheet for sheet in Game.new("spx").view()["players"]}
    does = {item["name"]: item["does"] for item in sheets["Oriel"]["pack"]}
    assert does["Spirit dust bomb"] == "The target gains 10% of their full energy."
    assert sheets["Ysolde"]["weapon"]["does"] == [
        "Weapon of poison: When you land a critical, the target is poisoned."
    ]


@pytest.mark.parametrize(
    ("tables", "reason"),
    [
        ({"skills": [{"name": "Odd", "effect": "+10 strenght"}]}, "strenght"),
        ({"skills": [{"name": "Odd"}]}, "needs a power"),
        ({"items": [{"name": "Odd", "effects": "summon Dragon"}]}, "Dragon"),
        ({"mods": [{"name": "Odd", "on": "armor", "effect": "kill demon"}]}, "armors can have"),
    ],
)
def test_a_wrong_cell_is_refused_with_its_place(tables, reason):
    with pytest.raises(InputError, match=rf"(?s)row 1 \(Odd\).*{reason}"):
        Game.new("spx", tables)


def test_a_short_form_may_abbreviate_its_word(bout):
    tonic = [{"name": "Tonic", "effects": "restore h 20% / chip quick 2"}]
    camp = bout({"items": "Tonic", "hit_points": 20}, items=tonic, start=None)
    camp["Ana"].health = 1
    camp.act("Ana", "use Tonic")
    assert (camp["Ana"].health, camp["Ana"].stat("quickness")) == (41, 2)


def test_a_mine_waits_in_secret_for_a_foe(trick):
    fight = trick("when a foe enters: hurt them 30, once, hidden", more=[IMP])
    assert "30" not in fight.act("Ana", "use Trick")
    fight.act("Bo", "move front")
    fight.act("gm", "inflict Imp pull")
    assert health(fight, "Bo", "Imp") == (100, 70)


def test_the_gms_own_row_displaces_a_shipped_one_of_another_table(bout):
    weapons = [{"name": "Grenade", "kind": "Bombs", "damage": 40}]
    setup = {"players": [{"name": "Ana", "weapon": "Grenade"}], "weapons": weapons}
    assert Game.new("spx", setup).view()["players"][0]["weapon"]["damage"] == 40


def test_a_spell_for_the_front_row_reaches_no_other(trick):
    fight = trick(more=[IMP, TROLL], power=20, targets="front row")
    assert "is for the front row" in fight.refusal("Ana", "use Trick on Imp")
    assert not any("Trick" in str(m) and "Imp" in str(m) for m in fight.game.moves("Ana"))
    fight.act("Ana", "use Trick on Ogre")
    assert health(fight, "Ogre", "Troll", "Imp") == (80, 80, 100)


def test_a_duration_in_actions_counts_those_by_and_on_its_bearer(trick):
    fight = trick("target takes 50% more damage for 4 actions")  # The Ogre answers each.
    fight["Ogre"].base_health = fight["Ogre"].health = 500
    fight.act("Ana", "use Trick on Ogre")
    for _ in range(3):
        fight.again("Ana", "attack Ogre")
    assert fight["Ogre"].health == 500 - 45 - 45 - 30


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("inflict blinded for 2", "The target is blinded for 2 actions."),
        ("poison 5 for 3", "The target is given poison (5 damage each action) for 3 actions."),
        ("inflict enraged for 2", "The target is enraged for 2 turns."),
        ("when hit in melee: heal 5", "When you are hit by melee, you regain 5 health."),
    ],
)
def test_a_card_counts_the_books_statuses_in_actions_and_others_in_turns(cell, said):
    assert LANGUAGE.describe(cell) == said
