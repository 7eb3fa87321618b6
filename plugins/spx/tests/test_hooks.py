"""A house rule does here just what it says."""

import pytest

from rulewright import EVERYONE, Damage, NotYet, Refused, hook

IMP = {"name": "Imp", "weapon": "Wand"}


class Diary:
    def __init__(self):
        self.actions, self.turns, self.kinds = [], [], []

    @hook
    def after_action(self, table, seat, action):
        self.actions.append((table.roster.named(seat), action.verb))

    @hook
    def turn_started(self, turn):
        self.turns.append(turn)

    @hook
    def turn_ended(self, turn):
        self.turns.remove(turn)

    @hook
    def before_roll(self, roll):
        self.kinds.append(roll.kind)


class PeacefulOgre:
    @hook
    def check_action(self, seat, action):
        if seat == "Ogre" and action.verb == "attack":
            raise Refused("It has sworn off that.")


class Lucky:
    @hook
    def before_roll(self, roll):
        roll.add(3, "luck")


class Thorns:
    @hook
    def after_damage(self, table, damage):
        if damage.source == "Ogre":
            table.damage(Damage(source=damage.target, target="Ogre", base=70), to=EVERYONE)


def test_an_enemys_moves_and_attacks_pass_the_action_hooks(bout):
    diary = Diary()
    fight = bout({"row": "back"}, house_rules=[diary])
    fight.act("Bo", "attack Ogre")
    assert diary.actions[1:] == [("Ogre", "move"), ("Ogre", "attack"), ("Bo", "attack")]


@pytest.mark.parametrize(
    ("words", "dice"), [("attack Ogre", None), ("retreat", None), ("jump", [1])]
)
def test_a_hook_stops_every_kind_of_attack_by_an_enemy(bout, words, dice):
    fight = bout({"jump": 5}, ogre={"speed": 4}, house_rules=[PeacefulOgre()])
    fight.tag("Ogre", "Ana")
    fight.act("Ana", words, dice)
    assert fight["Ana"].health == 100


def test_an_enemy_does_what_is_left_to_it(bout):
    fight = bout(ogre={"skills": "Arc Lash"}, house_rules=[PeacefulOgre()])
    assert "Ogre hits Ana with Arc Lash" in fight.act("Ana", "attack Ogre")


def test_a_bonus_helps_whoever_rolls(bout):
    diary = Diary()
    rules = [Lucky(), diary]
    fight = bout({"jump": 5}, more=[IMP], options={"answer_chance": 50}, house_rules=rules)
    fight.tag("Imp", "Ana")
    assert "Imp hits Bo" in fight.act("Bo", "attack Imp", dice=[50, 53, 50])
    assert "hits" not in fight.act("Ana", "jump", dice=[48])
    assert diary.kinds == ["attack", "chance", "attack", "defence"]


def test_damage_from_a_hook_lands_and_wins_the_fight(bout):
    fight = bout(house_rules=[Thorns()])
    told = fight.act("Ana", "attack Ogre")  # 30 from the Blade, and 70 from the thorns.
    assert told.count("Ogre is knocked out") == 1
    assert "The fight is won" in told


def test_the_gm_hurts_and_heals(bout):
    fight = bout(disk={"blunt": 50})
    fight.tag("Ogre", "Ana")
    fight.act("gm", "hurt Ana 15 the roof falls in")
    assert fight["Ana"].health == 85
    assert "Ana is knocked out" in fight.act("gm", "hurt Ana 200")
    assert (fight["Ogre"].tag, fight.game.waiting_on) == (None, ["Bo"])
    assert "knocked out" not in fight.act("gm", "hurt Ana 5")
    fight.act("gm", "heal Ana 2d6", dice=[3, 4])
    assert (fight["Ana"].health, fight.game.waiting_on) == (7, ["Ana", "Bo"])
    assert "The fight is won" in fight.act("gm", "hurt Ogre 100")


def test_the_opening_round_goes_on_when_the_gm_fells_whoever_is_next(bout):
    fight = bout({"quickness": 9}, {"quickness": 5}, start=None)
    fight.act("gm", "fight Ogre")
    fight.act("gm", "hurt Ana 100")
    assert fight.game.waiting_on == ["Bo"]


def test_every_turn_ends(bout):
    diary = Diary()
    fight = bout(house_rules=[diary])
    fight.act("Ana", "attack Ogre")
    fight.act("gm", "end")
    fight.act("gm", "end won")
    assert diary.turns == []


def test_an_action_before_its_turn_is_only_too_early(bout):
    fight = bout({"quickness": 9}, {"quickness": 5}, start=None)
    fight.act("gm", "fight Ogre")
    with pytest.raises(NotYet):
        fight.game.act("Bo", "attack Ogre")
    fight.act("Ana", "pass")
    fight.act("Bo", "pass")
    with pytest.raises(NotYet):
        fight.game.act("Bo", "attack Ogre")
