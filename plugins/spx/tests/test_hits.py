import pytest

from rulewright import Game, Term, hook
from rulewright.testing import run

TABLE = [
    ("melee", 35, 16, 50, 21),
    ("melee", 35, 16, 0, 43),
    ("ranged", 20, 13, 40, 19),
    ("unarmed", 0, 15, 10, 13),
    ("spell", 30, 21, 30, 28),
    ("unarmed", 0, 0, 0, 0),
    ("melee", 35, 16, 100, 0),
]


@pytest.mark.parametrize(("kind", "base", "attribute", "armor", "damage"), TABLE)
def test_the_calculator(kind, base, attribute, armor, damage):
    options = ["--kind", kind, "--attribute", attribute, "--armor", armor]
    result = run("spx", "damage", *options, *["--base", base] * bool(base), "--format", "json").json
    assert (result["damage"], result["extra_energy"]) == (damage, 4 * (kind == "spell"))


@pytest.mark.parametrize(("kind", "base", "attribute", "armor", "damage"), TABLE)
def test_the_same_in_a_fight(bout, kind, base, attribute, armor, damage):
    stat = {"ranged": "aim", "spell": "spirit"}.get(kind, "strength")
    fight = bout(
        {stat: attribute, "skills": "Bolt"},
        blade={
            "kind": "Bows" if kind == "ranged" else "Swords",
            "damage": base or 5,
            "type": "blood",
        },
        hide={"blunt" if kind == "unarmed" else "blood": armor, "holy": 77},
        skills=[{"name": "Bolt", "power": base, "type": "blood", "energy": 5}],
    )
    words = {"spell": "cast Bolt on Ogre", "unarmed": "attack Ogre with fists"}
    fight.act("Ana", words.get(kind, "attack Ogre"))
    assert fight["Ogre"].health == 100 - damage
    assert fight["Ana"].energy == (20 - 5 - 4 if kind == "spell" else 20)


def test_a_plain_spell_has_no_spirit_in_it(bout):
    fight = bout({"spirit": 21, "skills": "Arc Lash 2"})
    fight.act("Ana", "use Arc Lash on Ogre plain")
    assert (fight["Ogre"].health, fight["Ana"].energy) == (100 - 35, 20 - 6)
    fight["Ana"].energy = 9
    fight.act("Bo", "pass")
    assert "costs 10 energy, and Ana has 9" in fight.refusal("Ana", "use Arc Lash on Ogre")


@pytest.mark.parametrize(
    ("options", "miss", "critical"),
    [
        ("--quickness 30 --dexterity 18", 0, 12),
        ("--quickness 18 --dexterity 30", 12, 0),
        ("--quickness 18 --dexterity 18", 0, 0),
        ("--quickness 500 --dexterity 0", 0, 100),
        ("--quickness 0 --dexterity 500", 100, 0),
        ("--quickness 18 --dexterity 30 --ranged", 0, 0),
        ("--quickness 30 --dexterity 18 --miss 5", 5, 12),
    ],
)
def test_chances(options, miss, critical):
    result = run("spx", "hit", *options.split(), "--format", "json").json
    assert result == {"miss": miss, "critical": critical}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("damage --kind psychic --attribute 1", "not a kind of attack"),
        ("damage --kind melee --attribute 1 --armor 101", "--armor is from 0 to 100"),
        ("hit --quickness -1 --dexterity 0", "--quickness"),
        ("spawn dragon", "not a thing to spawn"),
        ("spawn weapon --quality epic", "Legendary"),
        ("spawn enemy --level 0", "--level"),
    ],
)
def test_a_wrong_call_names_its_cause(call, cause):
    assert cause in run("spx", *call.split(), code=2).err


@pytest.mark.parametrize(
    ("quickness", "dexterity", "face", "told"),
    [(0, 12, 12, "misses"), (0, 12, 13, "hits"), (12, 0, 88, "hits"), (12, 0, 89, "lands a crit")],
)
def test_the_d100(bout, quickness, dexterity, face, told):
    fight = bout({"quickness": quickness}, ogre={"dexterity": dexterity})
    assert f"Ana {told}" in fight.act("Ana", "attack Ogre", dice=[face, 50])


def test_a_bow_misses_only_by_its_own_percent(bout):
    for face, told in (5, "misses"), (6, "hits"):
        fight = bout(ogre={"dexterity": 100}, blade={"kind": "bow", "miss": 5})
        assert f"Ana {told}" in fight.act("Ana", "attack Ogre", dice=[face, 50])


@pytest.mark.parametrize(("factor", "damage"), [(1, 30), (1.5, 45)])
def test_a_critical_multiplies_only_by_the_option(bout, factor, damage):
    fight = bout({"quickness": 100}, options={"critical_factor": factor})
    fight.act("Ana", "attack Ogre")
    assert fight["Ogre"].health == 100 - damage


@pytest.mark.parametrize(
    "kind", "fire ice lightning earth shadow blunt cutting piercing blood holy".split()
)
def test_each_type_has_its_own_armor(bout, kind):
    fight = bout(blade={"type": kind}, hide={kind: 40})
    fight.act("Ana", "attack Ogre")
    assert fight["Ogre"].health == 100 - 18


def test_the_hit_points_bonus_adds_to_armor(bout):
    fight = bout({"hit_points": 500, "resistances": "blunt 10"}, disk={"blunt": 20})
    fight.act("Ana", "attack Ogre")
    assert fight["Ana"].health == 2600 - 7


def test_house_rules_see_rolls_and_damage():
    class Doom:
        @hook
        def after_roll(self, roll):
            return 100

        @hook
        def adjust_damage(self, damage):
            return Term.times(2, "doom")

    setup = {"players": [{"name": "Ana", "weapon": "Katana", "quickness": 5}]}
    game = Game.new("spx", setup | {"enemies": [{"name": "Ogre"}]}, house_rules=[Doom])
    game.act("gm", "fight Ogre")
    told = [event.text for event in game.act("Ana", "attack Ogre")]
    assert "Ana lands a critical on Ogre with Katana: 70 blood damage." in told


@pytest.mark.parametrize(("strength", "damage"), [(15, 7), (0, 1)])
def test_an_option_halves_bare_hands(bout, strength, damage):
    fight = bout({"strength": strength}, options={"bare_hands": "half"})
    fight.act("Ana", "attack Ogre with fists")
    assert fight["Ogre"].health == 100 - damage
    options = "--kind", "unarmed", "--attribute", strength, "--half", "--format", "json"
    assert run("spx", "damage", *options).json["damage"] == damage


@pytest.mark.parametrize(
    ("training", "per_rank", "miss"),
    [([], 5, 20), ("Bows", 5, 15), ("bow 3", 5, 5), ("Guns", 5, 20), ("Bows", 0, 20)],
)
def test_training_with_a_kind_of_weapon_lowers_its_misses(bout, training, per_rank, miss):
    for face in miss, miss + 1:
        bow, options = {"kind": "Bows", "miss": 20}, {"specialisation": per_rank}
        fight = bout({"training": training}, blade=bow, options=options)
        fight.act("gm", "order Ogre pass")
        assert ("misses" in fight.act("Ana", "attack Ogre", dice=[face])) == (face == miss)


def test_a_skill_point_buys_training_with_a_kind(bout):
    camp = bout(bo={"skill_points": 1, "training": "Bows"}, start=None)
    assert "Bo has Bows at rank 2" in camp.act("Bo", "learn Bows")
    options = "--quickness 0 --dexterity 0 --miss 12 --training 2 --format json"
    assert run("spx", "hit", *options.split()).json["miss"] == 2
