import pytest

from rulewright.testing import run

IMP = {"name": "Imp", "weapon": "Wand"}


def test_the_opening_round_goes_by_quickness(bout):
    fight = bout({"quickness": 1}, {"quickness": 9}, {"quickness": 5}, start=None)
    assert "The opening round: Bo, Ogre, Ana." in fight.act("gm", "fight Ogre")
    assert "it is Bo's turn" in fight.refusal("Ana", "attack Ogre")
    assert "Ogre tags Ana" in fight.act("Bo", "pass")
    assert (fight["Ana"].health, fight.game.waiting_on) == (90, ["Ana"])


def test_never_two_in_a_row_while_another_can_act(bout):
    fight = bout()
    fight.act("Ana", "pass")
    assert "Wait for Bo" in fight.refusal("Ana", "attack Ogre")
    fight.act("Ana", "move back")
    fight.act("gm", "advance")
    fight.act("Ana", "pass")
    fight.act("Bo", "retreat")
    fight.act("Ana", "pass")
    assert fight.game.waiting_on == ["Ana"]


def test_an_enemy_replies_only_to_its_tag(bout):
    fight = bout(more=[IMP])
    assert "Ogre tags Ana" in fight.act("Ana", "attack Ogre")
    assert "Ogre hits" not in fight.act("Bo", "attack Ogre")
    fight.act("Ana", "pass")
    assert (fight["Ana"].health, fight["Imp"].tag) == (80, None)


def test_replies_go_by_quickness(bout):
    fight = bout(more=[IMP])
    fight["Imp"].attributes["quickness"] = 1
    fight.tag("Imp", "Ana")
    told = fight.act("Ana", "attack Ogre", dice=[50, 50, 50])
    assert told.index("Imp hits") < told.index("Ogre hits")


@pytest.mark.parametrize(("dice", "health"), [([50, 50, 50], 87), ([50, 51], 100)])
def test_an_enemy_may_answer_another_attacker(bout, dice, health):
    fight = bout(more=[IMP], options={"answer_chance": 50})
    fight.tag("Imp", "Ana")
    fight.act("Bo", "attack Imp", dice=dice)
    assert (fight["Bo"].health, fight["Imp"].tag) == (health, fight.game.seat("Ana"))


def test_the_gm_wakes_and_orders(bout):
    fight = bout(ogre={"skills": "Arc Lash"})
    assert fight.act("gm", "order Ogre use Arc Lash on Bo") == ""
    fight.act("gm", "wake Ogre")
    assert (fight["Bo"].health, fight["Ogre"].tag) == (70, fight.game.seat("Bo"))
    assert "does not know" in fight.refusal("gm", "order Ogre use Rime on Bo")


def test_the_gm_adds_to_a_fight(bout):
    fight = bout()
    assert "Enter Ogre 2 and Ogre 3." in fight.act("gm", "fight Ogre count 2 level 6")
    assert fight["Ogre 3"].health == 200


def test_reach(bout):
    fight = bout(more=[IMP])
    assert "must get close" in fight.refusal("Ana", "attack Imp")
    assert "Ogre bars the way" in fight.refusal("Ana", "move across")
    assert "must get close" in fight.refusal("Bo", "attack Ogre with fists")
    fight.act("Bo", "move front")
    assert "does not work at melee range" in fight.refusal("Bo", "attack Ogre")
    assert "moved once" in fight.refusal("Bo", "move back")
    assert "Bo hits Imp" in fight.act("Bo", "attack Imp")


def test_the_front_row_shields_the_back(bout):
    fight = bout()
    fight.act("Bo", "attack Ogre")
    assert (fight["Ana"].health, fight["Bo"].health) == (90, 100)
    fight.act("Ana", "retreat")
    fight.act("Bo", "attack Ogre")
    assert (fight["Ogre"].place, fight["Bo"].health) == ("party back", 90)


@pytest.mark.parametrize(
    ("jump", "dice", "health"), [(25, [50, 1], 90), (25, [51], 100), (30, None, 100)]
)
def test_jumping_a_row(bout, jump, dice, health):
    fight = bout({"jump": jump}, ogre={"height": 72}, more=[IMP])
    assert ("clean" in fight.act("Ana", "jump", dice=dice)) == (jump == 30)
    assert (fight["Ana"].health, fight["Ana"].place) == (health, "enemy back")
    assert "Imp hits Ana with bare hands" in fight.act("Ana", "attack Imp")


def test_a_jump_must_be_the_higher(bout):
    fight = bout({"jump": 9}, ogre={"jump": 5})
    assert "Ana jumps 1 ft 2 in, and Ogre 1 ft 2 in" in fight.refusal("Ana", "jump over Ogre")


def test_staying_by_a_body(bout):
    fight = bout(ogre={"health": 30}, more=[IMP, {"name": "Troll"}])
    assert "not just felled" in fight.refusal("Ana", "stay")
    fight.act("Ana", "attack Ogre")
    assert fight["Ana"].place == "middle"
    fight.act("Ana", "stay")
    assert "Ana hits Imp" in fight.again("Ana", "attack Imp")


@pytest.mark.parametrize(
    ("ana", "ogre", "ground", "words", "health", "away"),
    [
        pytest.param({"speed": 4}, {}, "", "retreat", 100, True, id="faster"),
        pytest.param({}, {"speed": 3}, "", "retreat", 100, True, id="as fast"),
        pytest.param({}, {"speed": 4}, "", "retreat", 90, True, id="free attack"),
        pytest.param({}, {"speed": 4, "follows": True}, "", "retreat", 100, False, id="pursuit"),
        pytest.param({"jump": 20}, {"speed": 4}, "high 4", "retreat high", 100, True, id="up"),
        pytest.param({"jump": 20}, {"speed": 4}, "high 4 far", "retreat high", 90, True, id="far"),
        pytest.param({"jump": 20}, {}, "high 4 far", "retreat high", 100, True, id="far and fast"),
    ],
)
def test_retreat(bout, ana, ogre, ground, words, health, away):
    fight = bout(ana, ogre=ogre, start=ground)
    fight.tag("Ogre", "Ana")
    fight.act("Ana", words)
    assert (fight["Ana"].health, fight["Ana"].retreated) == (health, away)
    assert (fight["Ogre"].tag is None) == away


def test_the_gm_chooses_pursuit(bout):
    fight = bout(ogre={"speed": 4})
    fight.tag("Ogre", "Ana")
    fight.act("gm", "order Ogre follow")
    assert "follows" in fight.act("Ana", "retreat")


@pytest.mark.parametrize(
    ("ground", "jump", "reason"),
    [
        ("", 0, "no high ground"),
        ("high 5", 0, "5 ft up, and Ana jumps 4 ft 2 in"),
        ("high 4", 20, "higher than"),
    ],
)
def test_high_ground_out_of_reach(bout, ground, jump, reason):
    fight = bout({"jump": 20}, ogre={"jump": jump}, start=ground)
    fight.tag("Ogre", "Ana")
    assert reason in fight.refusal("Ana", "retreat high")


def test_one_who_has_retreated_may_rejoin(bout):
    fight = bout()
    fight.act("Ana", "retreat")
    fight.act("Bo", "pass")
    assert "rejoin" in fight.refusal("Ana", "attack Ogre")
    fight.act("Ana", "rejoin")
    assert (fight["Ana"].fighting, fight["Ana"].place) == (True, "party back")


def test_players_see_their_side_of_the_working(bout):
    fight = bout(ana={"strength": 16}, disk={"blunt": 20}, hide={"cutting": 50})
    told = fight.act("Ana", "attack Ogre")
    assert "19 cutting damage. [30 + 8 (strength), before armor]" in told
    assert "8 blunt damage, 92 left. [? × 0.8 (20% armor)]" in told


def test_a_skill_needs_no_verb_and_is_not_wasted_on_the_unhurt(bout):
    fight = bout(ana={"skills": "Mend"})
    assert "Bo has full health" in fight.refusal("Ana", "mend Bo")
    fight["Bo"].health = 99
    assert "Bo regains 1 health" in fight.act("Ana", "mend Bo")


def test_a_fights_story_is_told_in_its_own_round(tmp_path):
    game, page = tmp_path / "a.game", tmp_path / "a.html"
    run("new", "spx", game)
    run("act", game, "gm", "advance")
    run("export", game, page)
    rounds = [
        part.partition("</details>")[0] for part in page.read_text("utf-8").split("<summary>")
    ]
    assert [part[:7] for part in rounds[1:] if "Enter Ash Hound" in part] == ["Fight 1"]
