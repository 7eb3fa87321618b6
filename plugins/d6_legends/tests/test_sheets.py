import json

import pytest

from rulewright import InputError
from rulewright.testing import run

EXAMPLE = {
    "dexterity": "3D+1",
    "strength": "2D+2",
    "mechanical": "2D+1",
    "perception": "3D+1",
    "skills": "Dodge +5, Melee +4, Lift +3, Pilot +2",
}
FIVE_FAULTS = {
    "dexterity": "5D",
    "strength": "4D",
    "mechanical": "4D",
    "skills": "Dodge +10, Ranged +9",
    "specializations": "Ranged: SMG +1, Ranged: Rifle +1, Ranged: Pistol +1",
}
THE_FIVE = [
    "Dexterity is 5D, and Human allows 2D to 4D.",
    "3 specializations, and a character may only ever have 2.",
    "Dodge +10, and a new character's skill may be +9 at most.",
    "The attributes come to 19D, and the budget is 18D.",
    "Skills, specializations and talents cost 22 points, and the budget is 21.",
]


@pytest.fixture
def checked(tmp_path):
    def check(**cells):
        path = tmp_path / "sheet.toml"
        lines = (f"{column} = {json.dumps(cell)}" for column, cell in cells.items())
        path.write_text("\n".join(['[[players]]\nname = "Kit"', *lines]))
        result = run("d6-legends", "sheet", path, "--format", "json", code=None)
        (sheet,) = result.json["sheets"]
        assert result.code == bool(sheet["faults"])
        return sheet

    return check


def test_the_derived_values(checked):
    expected = {
        "ranged_defense": 15,
        "melee_defense": 12,
        "brawling_defense": 8,
        "vehicle_defense": 7,
        "starship_defense": 9,
        "damage_resistance": 2,
        "melee_damage": 3,
        "initiative": 10,
        "hit_points": 26,
        "move": 10,
        "faults": [],
    }
    sheet = checked(**EXAMPLE)
    assert {key: sheet[key] for key in expected} == expected
    assert sheet["talent_limits"]["combat"] == 6


def test_an_option_adds_the_pips_to_hit_points(ana):
    assert ana({"hit_point_pips": True}, **EXAMPLE).sheet()["hit_points"] == 28


def test_the_best_armour_and_talents_count(checked):
    sheet = checked(
        dexterity="3D",
        strength="3D",
        talents="Thick Hide, Quick Draw",
        gear="Light Armour, Heavy Armour",
    )
    assert (sheet["damage_resistance"], sheet["initiative"]) == (3 + 6 + 2, 6 + 3)


def test_talent_limits_pool_the_pips(checked):
    limits = checked(biotic="3D+2", technical="3D+1", mechanical="2D+1")["talent_limits"]
    assert (limits["biotic"], limits["tech"]) == (3, 5)


@pytest.mark.parametrize(("perception", "technical"), [("1D", "3D"), ("1D+2", "2D+1")])
def test_the_last_four_dice_split_either_way(mush, perception, technical):
    sheet = {"dexterity": 4, "strength": 4, "mechanical": 3, "knowledge": 3, "veteran": False}
    sheet |= {"perception": perception, "technical": technical}
    species = [{"name": "Human", "perception": "1D to 4D"}]
    mush({"Ana": sheet}, species=species)
    with pytest.raises(InputError, match=r"come to 18D\+1"):
        mush({"Ana": sheet | {"knowledge": "3D+1"}}, species=species)


def test_technical_3d1_and_knowledge_3d_train_seven_skills(checked):
    seven = (
        "Demolitions 1, Electronics 1, Engineering 1, Medicine 1, Repair 1, Security 1, Computer 1"
    )
    assert checked(technical="3D+1", knowledge="3D", skills=seven)["faults"] == []
    (fault,) = checked(technical="3D+1", knowledge="3D", skills=f"{seven}, Vehicle Repair 1")[
        "faults"
    ]
    assert fault == "8 trained Technical skills, and Technical 3D+1 and 3 Knowledge dice allow 7."


def test_the_caps_on_a_skill_and_its_specialization_are_separate(checked):
    assert checked(skills="Repair +9", specializations="Repair: APC +10")["faults"] == []


def test_an_asari_begins_with_a_biotic_die(checked):
    assert checked(species="asari")["attributes"]["Biotic"] == "1D"


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        ({"specializations": "Repair: APC +11"}, "+10 at most"),
        ({"biotic": "1D", "talents": "Pull +7"}, "+6 at most"),
        ({"biotic": "1D+2", "talents": "Pull, Throw"}, "2 biotic talents, and the limit is 1"),
        ({"talents": "Steady Aim", "skills": "Ranged +3"}, "needs Ranged +4"),
        ({"species": "Asari", "biotic": "0D"}, "Asari allows 1D to 5D"),
        ({"biotic": "0D+2"}, "1D at least"),
        ({"skills": "Dogde +2"}, 'Did you mean "Dodge"'),
        ({"skills": "Dodge +2, dodge +1"}, "twice"),
        ({"skills": "Dodge"}, "no points"),
        ({"skills": "Dodge 4D"}, "in points"),
        ({"skills": "Overload +1"}, "among the talents"),
        ({"species": "Humna"}, 'Did you mean "Human"'),
        ({"veteran": True, "skills": "Dodge +19"}, "+18 at most"),
    ],
)
def test_one_fault(checked, cells, said):
    (fault,) = checked(**cells)["faults"]
    assert said in fault


def test_five_faults_are_all_listed_wherever_the_sheet_comes_in(checked, mush, ana):
    assert checked(**FIVE_FAULTS)["faults"] == THE_FIVE
    with pytest.raises(InputError) as error:
        mush({"Kit": FIVE_FAULTS | {"veteran": False}})
    lists = ", ".join([FIVE_FAULTS["skills"], FIVE_FAULTS["specializations"]])
    refusal = ana().refused("gm", f"join Kit: Dex 5D Str 4D Mech 4D, {lists}")
    assert all(fault in said for fault in THE_FIVE for said in (str(error.value), refusal))


def test_a_sheet_as_people_type_it(ana):
    typed = ana(
        attributes={"Dex": "3d + 1", "STR": "2D6+2", "Mechanical": "2d+1", "per": "3D+1"},
        skills={"dodge": 5, "MELEE": "+4", "Lift": 3, "pilot": 2},
        Specialisations=["ranged (SMG) 2"],
    )
    assert typed.sheet() == ana(**EXAMPLE, specializations="Ranged: SMG +2").sheet()


@pytest.mark.parametrize(
    ("tables", "said"),
    [
        ({"talents": [{"name": "Zap", "kind": "tech", "requires": "Dogde +2"}]}, "Dodge"),
        ({"weapons": [{"name": "Dodge"}]}, "already in the skills"),
        ({"mission": [{"name": "Raid", "foes": "2 Raidr"}]}, 'Did you mean "Raider"'),
    ],
)
def test_faults_in_the_lists(mush, tables, said):
    with pytest.raises(InputError, match=said):
        mush({}, **tables)


def test_a_file_may_be_one_bare_sheet(tmp_path):
    path = tmp_path / "kit.toml"
    path.write_text('name = "Kit"\nstrength = "3D"\n[skills]\nDodge = 10')
    printed = run("d6-legends", "sheet", path, code=1).out
    assert "Hit Points 29/29" in printed
    assert THE_FIVE[2] in printed


def test_a_typed_sheet_gets_a_suggestion_for_each_slip(ana):
    refusal = ana().refused("gm", "join Kit: Humna, Dogde +2, Shotgn")
    assert all(f'Did you mean "{name}"' in refusal for name in ("Human", "Dodge", "Shotgun"))
