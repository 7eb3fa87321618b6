"""Each of the book's 34 roles (Handbook 3.2). Five townies, Uma to Yul, fill each game."""

import pytest

from rulewright import Game, InputError

BOOK = """absorber actor arsonist assassin bodyguard cop cult_leader cultist deflector detective
    developer doctor dreamer executioner framer godfather inquisitor jailkeeper janitor jester king
    mafioso mayor multiple_user_personality ninja roleblocker serial_killer survivor flying_pumpkin
    townie unjester vengeful vigilante werewolf""".split()


def test_the_books_roles_are_shipped():
    assert {role.name for role in Game.new("mafia").setup.roles} >= set(BOOK)
    assert len(BOOK) == 34


def test_a_townie_has_nothing_to_do_at_night(town):
    game = town(Mo="mafioso")
    game.act("gm", "advance")
    assert list(map(str, game.game.moves("Uma"))) == ["pass"]
    assert not game.refusal("Uma", "kill Vic").public


def test_a_cop_learns_who_is_mafia(town):
    game = town(Ana="cop", Bo="cop", Mo="mafioso", Sam="serial_killer")
    game.night(Ana="investigate Mo", Bo="investigate Sam")
    assert "Mo is Mafia" in game.told("Ana")
    assert "Sam is not Mafia" in game.told("Bo")
    assert "Mafia" not in game.told("Uma")


def test_a_detective_learns_who_has_ever_tried_to_kill(town):
    game = town(Ana="detective", Vi="vigilante", Doc="doctor", Mo="mafioso")
    game.night(Vi="shoot Uma", Doc="protect Uma", Ana="inspect Mo")
    assert "Mo has never tried to kill" in game.told("Ana")
    game.night(Ana="inspect Vi")
    assert "Vi has tried to kill" in game.told("Ana")


def test_a_doctor_saves_another_but_not_themselves(town):
    game = town(Doc="doctor", Mo="mafioso")
    assert game.night(Doc="protect Uma", Mo="kill Uma") == []
    game.act("gm", "advance")
    assert "is you" in game.refusal("Doc", "protect Doc").reason


def test_a_bodyguard_dies_in_the_targets_place(town):
    assert town(Bo="bodyguard", Mo="mafioso").night(Bo="guard Uma", Mo="kill Uma") == ["Bo"]


def test_a_jailkeeper_blocks_and_stops_every_kill(town):
    game = town(Jo="jailkeeper", Ana="cop", Mo="mafioso", Sam="serial_killer")
    assert game.night(Jo="jail Ana", Ana="investigate Mo", Mo="kill Ana", Sam="stab Ana") == []
    assert "no result" in game.told("Ana")


def test_a_roleblocker_stops_a_kill(town):
    assert town(Rob="roleblocker", Mo="mafioso").night(Rob="block Mo", Mo="kill Uma") == []


def test_a_deflector_sends_a_kill_back(town):
    game = town(Dee="deflector", Mo="mafioso")
    assert game.night(Dee="deflect Uma Mo", Mo="kill Uma") == ["Mo"]
    assert game.winners == ["town"]


def test_a_vigilante_shoots(town):
    assert town(Vi="vigilante", Mo="mafioso").night(Vi="shoot Wes") == ["Wes"]


def test_the_vengeful_avenge_once_and_only_when_condemned(town):
    game = town(Val="vengeful", Mo="mafioso")
    assert not game.refusal("Val", "avenge Uma").public
    game.condemn("Val")
    assert game.game.waiting_on == ["Val"]
    assert game.game.seems_waiting_on() == ["gm"]
    game.act("Val", "avenge Uma")
    game.refusal("Val", "avenge Vic")
    game.act("gm", "advance")
    assert game.view["alive"] == ["Mo", "Vic", "Wes", "Xia", "Yul"]


def test_a_mayor_has_two_votes_once_revealed(town):
    game = town(May="mayor", Mo="mafioso")
    for voter in ("May", "Uma", "Vic"):
        game.act(voter, "vote Mo")
    assert game.view["phase"] == "day"
    game.act("May", "reveal")
    assert game.view["condemned"] == "Mo"  # 2 + 1 + 1 of the 4 needed


@pytest.mark.parametrize("role", ["king", "Queen"])
def test_a_king_decrees_once(town, role):
    game = town(Kit=role, Mo="mafioso")
    game.act("Kit", "decree Uma")
    assert game.view["condemned"] == "Uma"
    game.night()
    assert "Uma" not in game.view["alive"]
    assert "no use" in game.refusal("Kit", "decree Mo").reason


def test_an_executioner_needs_half_the_votes(town):
    game = town(Eve="executioner", Mo="mafioso")
    game.act("Uma", "vote Mo")
    assert "need 2 votes" in game.refusal("Eve", "execute Mo").reason
    game.act("Vic", "vote Mo")
    game.act("Eve", "execute Mo")
    assert (game.view["phase"], game.view["condemned"]) == ("post-trial", "Mo")


def test_an_actor_casts_only_the_deciding_vote(town):
    game = town(Al="actor", Mo="mafioso")
    assert game.act("Al", "vote Mo") == ""
    for voter in ("Uma", "Vic", "Wes"):
        game.act(voter, "vote Mo")
    assert list(game.view["votes"]) == ["Uma", "Vic", "Wes"]
    game.act("Al", "vote Mo")
    assert game.view["condemned"] == "Mo"


def test_a_dreamer_dreams_true_unless_visited(town):
    game = town(Dru="dreamer", Doc="doctor", Mo="mafioso")
    game.night(dice=[1])
    dream = game.told("Dru").partition("among ")[2].partition(".")[0]
    assert "Mo" in dream
    assert len(dream.replace(" and", ",").split(", ")) == 3
    game.night(dice=[2], Mo="kill Uma")
    assert game.game.view("Dru")["you"]["results"][-1].split()[-3] in (
        "Doc",
        "Vic",
        "Wes",
        "Xia",
        "Yul",
    )
    game.night(Doc="protect Dru")
    assert "dream" not in game.told("Dru")


def test_an_absorber_keeps_personal_abilities_and_uses_one_a_night(town):
    game = town(Abe="absorber", Doc="doctor", Ana="cop", Mo="mafioso")
    game.night(Doc="protect Abe", Ana="investigate Abe", Mo="kill Abe")
    game.act("gm", "advance")
    assert {move.verb for move in game.game.moves("Abe")} == {"protect", "investigate", "pass"}
    assert game.night(Abe="protect Uma; investigate Mo", Mo="kill Uma") == ["Uma"]
    assert "Mo is Mafia" in game.told("Abe")


def test_a_developer_gains_a_trait_each_night(town):
    spy = {"name": "spy", "abilities": "watch"}
    dev = {"name": "dev", "abilities": "protect", "develops": "unwatched, unblockable"}
    game = town(
        roles=[spy, dev], Di="dev", Dev="developer", Sy="spy", Rob="roleblocker", Mo="mafioso"
    )
    game.night(Di="protect Uma", Sy="watch Uma")
    assert "Uma was visited by Di" in game.told("Sy")
    assert game.night(Di="protect Uma", Sy="watch Uma", Mo="kill Vic") == ["Vic"]
    assert "Uma was visited by nobody" in game.told("Sy")
    assert game.night(Di="protect Uma", Rob="block Di", Mo="kill Uma") == []
    assert game.night(Mo="kill Dev") == []
    assert game.night(Mo="kill Dev") == ["Dev"]


def test_each_personality_comes_once(town):
    game = town(Pat="multiple_user_personality", Mo="mafioso")
    assert game.night(dice=[3], Pat="use Uma") == ["Uma"]  # investigate, protect, SHOOT, nothing
    assert game.night(dice=[2], Pat="use Vic", Mo="kill Vic") == []
    game.night(dice=[1], Pat="use Mo")
    assert "Mo is Mafia" in game.told("Pat")
    assert game.night(Pat="use Vic", Mo="kill Vic") == ["Vic"]
    game.act("gm", "advance")
    assert "no use" in game.refusal("Pat", "use Mo").reason


@pytest.mark.parametrize(("face", "dead"), [(25, []), (26, ["Pip"])])
def test_a_flying_pumpkin_survives_a_quarter_of_kills(town, face, dead):
    assert town(Pip="flying_pumpkin", Mo="mafioso").night(dice=[face], Mo="kill Pip") == dead


@pytest.mark.parametrize(
    ("aim", "target", "dice", "dies"),
    [
        (False, "Mo", [75], True),
        (False, "Mo", [76], False),
        (True, "Mo", None, True),
        (True, "Uma", [25], True),
        (True, "Uma", [26], False),
    ],
)
def test_a_flying_pumpkin_shoots(town, aim, target, dice, dies):
    game = town(Pip="flying_pumpkin", Mo="mafioso")
    game.night(Pip="aim" if aim else "pass")
    assert game.night(dice=dice, Pip=f"shoot {target}") == [target] * dies


def test_the_mafia_know_each_other_and_make_one_kill_never_on_a_member(town):
    game = town(Mo="mafioso", Rob={"role": "roleblocker", "alignment": "mafia"})
    assert "On your side: Rob" in game.game.events[0].text_for("Mo")
    game.act("gm", "advance")
    assert "on your side" in game.refusal("Mo", "kill Rob").reason
    assert game.night(Mo="kill Uma", Rob="kill Vic") == ["Vic"]


def test_a_godfather_appears_innocent_and_a_framed_townie_guilty(town):
    game = town(Ana="cop", Bo="cop", Don="godfather", Fay="framer")
    game.night(Ana="investigate Don", Bo="investigate Uma", Fay="frame Uma")
    assert "Don is not Mafia" in game.told("Ana")
    assert "Uma is Mafia" in game.told("Bo")
    game.night(Bo="investigate Uma")
    assert "Uma is not Mafia" in game.told("Bo")


def test_a_janitor_hides_a_role_and_learns_it(town):
    game = town(Ana="cop", Jan="janitor")
    assert game.night(Jan="clean Ana; kill Ana") == ["Ana"]
    assert "Cop" not in game.told(None)
    assert game.view["roles"] == {}
    assert "Ana was: Cop" in game.told("Jan")


def test_no_ability_sees_a_ninja(town):
    roles = [{"name": "tracker", "abilities": "track"}, {"name": "watcher", "abilities": "watch"}]
    game = town(roles=roles, Tam="tracker", Wat="watcher", Det="detective", Nin="ninja")
    game.night(Nin="kill Uma", Tam="track Nin", Wat="watch Uma", Det="inspect Nin")
    assert "Nin visited nobody" in game.told("Tam")
    assert "Uma was visited by nobody" in game.told("Wat")
    assert "never tried" in game.told("Det")


def test_an_assassin_strikes_once_even_when_condemned(town):
    game = town(Ash="assassin", Mo="mafioso")
    game.condemn("Ash")
    game.act("Ash", "assassinate Uma")
    assert "Uma" not in game.view["alive"]
    game.refusal("Ash", "assassinate Vic")
    game.act("gm", "advance")
    assert "Ash" not in game.view["alive"]


def test_a_serial_killer_wins_alone_and_not_with_another(town):
    game = town(1, Sam="serial_killer", Sid="serial_killer")
    game.night(Sam="stab Uma")
    assert game.winners is None
    game.night(Sam="stab Sid")
    assert game.winners == ["serial_killer"]


def test_an_arsonist_burns_the_primed_through_any_protection(town):
    game = town(Ari="arsonist", Doc="doctor", Jo="jailkeeper")
    game.night(Ari="prime Uma")
    game.night(Ari="prime Vic")
    assert game.night(Ari="ignite", Doc="protect Uma", Jo="jail Vic") == ["Uma", "Vic"]


def test_werewolves_have_their_own_kill(town):
    game = town(3, Wil="werewolf", Wyn="werewolf", Mo="mafioso")
    assert game.night(Wil="maul Mo", Mo="kill Uma") == ["Mo", "Uma"]
    assert game.winners == ["werewolves"]


def test_a_cult_leader_recruits_only_town_and_a_cultist_knows_the_cult(town):
    game = town(Lee="cult_leader", Cal="cultist", Mo="mafioso")
    game.night(Lee="recruit Mo")
    assert game.side("Mo") == "mafia"
    game.night(Lee="recruit Uma")
    assert game.side("Uma") == "cult"
    assert game.game.view("Cal")["you"]["mates"] == ["Lee", "Uma"]
    game.act("gm", "advance")
    assert list(map(str, game.game.moves("Cal"))) == ["pass"]


def test_an_inquisitor_kills_or_converts(town):
    game = town(3, Inq="inquisitor", Doc="doctor")
    assert game.night(Inq="purge Uma", Doc="protect Uma") == []
    assert game.side("Uma") == "inquisitor"
    assert game.night(Inq="purge Vic") == ["Vic"]
    assert game.winners == ["inquisitor"]


def test_a_jester_wins_by_execution_and_the_game_goes_on(town):
    game = town(Jes="jester", Un="unjester", Mo="mafioso")
    game.execute("Jes")
    assert game.winners is None
    game.night()
    game.execute("Mo")
    assert game.winners == ["town", "jester"]


def test_an_unjester_wins_by_being_killed_at_night(town):
    game = town(Jes="jester", Un="unjester", Mo="mafioso", Vi="vigilante")
    game.night(Mo="kill Un", Vi="shoot Jes")
    game.execute("Mo")
    assert game.winners == ["town", "unjester"]


def test_a_survivor_wins_with_whoever_wins(town):
    game = town(1, Sue="survivor", Mo="mafioso")
    game.night(Mo="kill Uma")
    assert game.winners == ["mafia", "survivor"]


def test_a_gm_adds_an_odd_night_two_shot_tracker(town):
    tracker = {"name": "Tracker", "abilities": "track", "nights": "odd", "shots": 2}
    game = town(9, roles=[tracker], Tam="tracker", Mo="mafioso")
    assert "Uses left: 2. Only on odd nights" in game.game.events[0].text_for("Tam")
    game.night(Tam="track Mo", Mo="kill Uma")
    assert "Mo visited Uma" in game.told("Tam")
    game.act("gm", "advance")
    assert "odd nights" in game.refusal("Tam", "track Mo").reason
    game.night()
    game.night(Tam="track Mo", Mo="kill Vic")
    game.night()
    game.act("gm", "advance")
    assert "no use" in game.refusal("Tam", "track Mo").reason


def test_any_role_can_be_barred_from_one_target_twice_running(town):
    game = town(Doc={"role": "doctor", "repeat_target": False}, Mo="mafioso")
    game.night(Doc="protect Uma")
    game.act("gm", "advance")
    assert "last night" in game.refusal("Doc", "protect Uma").reason
    game.night()
    assert game.night(Doc="protect Uma", Mo="kill Uma") == []


def dealt(setup=None, **choices):
    return Game.new("mafia", setup, seed=1, **choices).view("gm")["roles"]


@pytest.mark.parametrize("players", range(5, 26))
def test_a_default_deck_has_a_mafia_well_short_of_half(players):
    sides = [card["side"] for card in dealt(players=players).values()]
    assert len(sides) == players
    assert 0 < sides.count("mafia") < players / 3
    assert sides.count("town") > players / 2


def test_chosen_roles_and_sides_come_out_of_the_deck():
    rows = [{"name": "A", "role": "Godfather"}, {"name": "B", "alignment": "Mafia"}]
    roles = dealt({"players": rows + [{"name": name} for name in "CDEFG"]})
    assert [name for name, card in roles.items() if card["side"] == "mafia"] == ["A", "B"]


def test_a_deck_alone_says_how_many_play():
    roles = dealt({"deck": [{"role": "townie", "count": 2}, "Serial Killer"]})
    assert sorted(card["role"] for card in roles.values()) == ["serial_killer", "townie", "townie"]


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ({"players": [{"name": "A", "role": "docter"}]}, 'Did you mean "doctor"'),
        ({"players": [{"name": "A"}]}, "only for 5 to 25"),
        ({"players": [{"name": "A"}], "deck": ["cop", "cop"]}, "it has 2 cards"),
        ({"roles": [{"name": "x", "abilities": "trak"}]}, 'Did you mean "track"'),
        ({"roles": [{"name": "x", "side": "pirates"}]}, "is not a side"),
    ],
)
def test_a_bad_setup_is_explained(setup, message):
    with pytest.raises(InputError, match=message):
        dealt(setup)


def test_a_role_of_the_gms_takes_the_place_of_the_shipped_one(town):
    roles = town(Mo="mafioso", roles=[{"Name": "Serial Killer", "shots": 1}]).game.setup.roles
    assert [role.shots for role in roles if role.name == "serial_killer"] == [1]


def test_a_role_may_be_given_its_forum_name(town):
    game = town(Ana="Vanilla Townie", Bo="Goon", Cy="VT", Di="SK")
    roles = game.game.view("gm")["roles"]
    named = [roles[name]["role"] for name in ("Ana", "Bo", "Cy", "Di")]
    assert named == ["townie", "mafioso", "townie", "serial_killer"]
