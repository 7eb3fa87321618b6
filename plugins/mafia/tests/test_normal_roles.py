"""The roles that MafiaScum's normal games add to the book's, and roles as hosts write them."""

import pytest

from rulewright import Game, InputError, Unclear


def test_masons_know_each_other_to_be_town(town):
    game = town(Ana="Town Mason", Bo="Town Mason", Mo="mafioso")
    assert "fellow masons, who are town.\nYour fellow mason: Bo." in game.told("Ana")
    assert "mason" not in game.told("Uma")


def test_neighbours_know_their_own_group_and_not_its_sides(town):
    east = {"role": "Town Neighbor", "group": "east"}
    game = town(Ana="Neighbour", Mo="Mafia Neighbor", Cy=east, Di=east)
    assert "Your neighbour: Mo." in game.told("Ana")
    assert "Mafia" not in game.told("Ana")
    assert "Your neighbour: Di." in game.told("Cy")


def test_a_friendly_neighbour_is_known_to_be_town_unless_blocked(town):
    game = town(Fay="Town Friendly Neighbor", Rob="Mafia Roleblocker")
    game.night(Fay="befriend Uma")
    assert "Fay visits you, and you learn their side: town." in game.told("Uma")
    game.night(Fay="befriend Vic", Rob="block Fay")
    assert "Fay" not in game.told("Vic")


@pytest.mark.parametrize(
    ("role", "found"),
    [
        ("VT", "Vanilla"),
        ("Goon", "Vanilla"),
        ("Mafia Roleblocker", "Roleblocker"),
        ("Town 1-shot Bulletproof", "1-shot Bulletproof"),
    ],
)
def test_a_rolecop_learns_a_role_and_no_side(town, role, found):
    game = town(Ana="Mafia Role Cop", Bo=role)
    game.night(Ana="rolecop Bo")
    assert f"Night 1: Bo has the role {found}." in game.told("Ana")


def test_a_tracker_and_a_watcher_see_visits(town):
    game = town(Tam="tracker", Wat="watcher", Doc="doctor", Rob="Mafia Roleblocker")
    game.night(Tam="track Rob", Wat="watch Uma", Doc="protect Uma", Rob="block Vic; kill Uma")
    assert "Rob visited Uma and Vic." in game.told("Tam")
    assert "Uma was visited by Doc and Rob." in game.told("Wat")


def test_a_miller_appears_to_be_mafia_and_is_town(town):
    game = town(Ana="cop", Mil="miller", Mo="mafioso")
    game.night(Ana="investigate Mil", Mo="kill Mil")
    assert "Mil is Mafia" in game.told("Ana")
    assert "Role: Miller (town)" in game.told(None)


def test_only_a_commute_stops_a_strongman(town):
    cast = {"Doc": "doctor", "Jo": "jailkeeper", "Bo": "bodyguard", "Bea": "bulletproof"}
    game = town(Stu="strongman", Com="commuter", **cast)
    assert game.night(Doc="protect Bea", Bo="guard Bea", Jo="jail Stu", Stu="kill Bea") == ["Bea"]
    assert game.night(Jo="jail Uma", Stu="kill Uma") == ["Uma"]
    assert game.night(Com="commute", Stu="kill Com") == []


def test_a_one_shot_strongman_spends_it_on_the_first_kill_that_they_make(town):
    game = town(Stu="Mafia 1-shot Strongman", Mo="mafioso", Doc="doctor")
    assert game.night(Doc="protect Uma", Stu="kill Uma by Mo") == []
    assert game.night(Doc="protect Uma", Stu="kill Uma") == ["Uma"]
    assert game.night(Doc="protect Vic", Stu="kill Vic") == []


@pytest.mark.parametrize(
    ("role", "deaths"),
    [
        ("Bulletproof", [[], []]),
        ("Town 1-shot Bulletproof", [[], ["Bea"]]),
        ("1-Shot Bulletproof Townie", [[], ["Bea"]]),
        ({"role": "bulletproof", "shots": 1}, [[], ["Bea"]]),
        ("Odd-night Bulletproof", [[], ["Bea"]]),
    ],
)
def test_the_bulletproof_survive_kills_even_when_blocked(town, role, deaths):
    game = town(Bea=role, Rob="Mafia Roleblocker")
    message = game.game.view("Bea")["you"]["message"]
    assert [game.night(Rob="block Bea; kill Bea") for _ in range(2)] == deaths
    assert game.game.view("Bea")["you"]["message"] == message


def test_an_innocent_child_is_announced(town):
    game = town(Ivy="Town Innocent Child", Mo="mafioso")
    assert "Ivy is confirmed: Innocent Child (town)." in game.told(None)
    assert list(game.view["roles"]) == ["Ivy"]


def test_a_jack_of_all_trades_uses_each_ability_once_and_one_a_night(town):
    game = town(Jo="Town JOAT", Mo="mafioso")
    assert game.night(Jo="shoot Wes; protect Uma", Mo="kill Uma") == []
    game.act("gm", "advance")
    verbs = {move.verb for move in game.game.moves("Jo")}
    assert verbs == {"investigate", "block", "shoot", "pass"}


def test_a_host_chooses_a_jacks_trades(town):
    game = town(Jo="Mafia Jack-of-all-trades (Tracker, 2-shot Roleblocker)")
    game.night(Jo="track Uma")
    game.night(Jo="block Uma; kill Vic")
    game.act("gm", "advance")
    assert {move.verb for move in game.game.moves("Jo")} == {"block", "kill", "pass"}


def test_nothing_reaches_a_commuter(town):
    game = town(Com="commuter", Ana="cop", Tam="tracker", Rob="Mafia Roleblocker")
    orders = {"Ana": "investigate Com", "Tam": "track Rob", "Rob": "block Com; kill Com"}
    assert game.night(Com="commute", **orders) == []
    assert "no result" in game.told("Ana")
    assert "Rob visited Com" in game.told("Tam")
    assert game.night(Rob="kill Com") == ["Com"]


def test_a_backup_waits_for_its_own_role(town):
    game = town(Bea="Town Backup Cop", Ana="cop", Doc="doctor", Mo="mafioso")
    game.night(Mo="kill Doc")
    game.act("gm", "advance")
    assert "cannot" in game.refusal("Bea", "investigate Mo").reason
    game.night(Mo="kill Ana")
    assert "You have inherited" in game.told("Bea")
    game.night(Bea="investigate Mo")
    assert "Mo is Mafia" in game.told("Bea")


def test_a_universal_backup_takes_the_first_powers_of_its_side(town):
    cast = {"Vi": "1-shot Vigilante", "Ana": "cop", "Rob": "Mafia Roleblocker", "Mo": "mafioso"}
    game = town(Bea="Universal Backup", **cast)
    game.execute("Rob")
    game.night(Vi="shoot Uma")
    game.execute("Vi")
    game.night(Mo="kill Ana")
    assert game.night(Bea="shoot Vic") == ["Vic"]
    game.act("gm", "advance")
    assert list(map(str, game.game.moves("Bea"))) == ["pass"]


def test_lovers_die_together_by_night_and_by_day(town):
    by_night, by_day = (town(Ro="Town Lover", Ju="Town Lover", Mo="mafioso") for _ in range(2))
    assert "Your lover: Ju." in by_night.told("Ro")
    assert by_night.night(Mo="kill Ju") == ["Ro", "Ju"]
    assert "Ju is dead of grief. Role: Lover (town)." in by_day.execute("Ro")


def test_the_mafia_name_who_makes_the_kill(town):
    game = town(Hal="goon", Ivy="Mafia Roleblocker", Dee="jailkeeper", Tam="tracker")
    assert game.night(Hal="kill Uma by Ivy", Ivy="pass", Dee="jail Hal", Tam="track Ivy") == ["Uma"]
    assert "Ivy visited Uma" in game.told("Tam")
    assert game.night(Hal="kill Vic by Ivy", Dee="jail Ivy") == []
    assert game.night(Hal="kill Vic by Ivy; pass") == []
    game.act("gm", "advance")
    assert "not on your side" in game.refusal("Hal", "kill Vic by Dee").reason


def test_another_word_for_ones_own_ability_gives_the_gm_a_guess(town):
    game = town(Vi="vigilante", Ro="Mafia Rolecop", Doc="doctor")
    game.act("gm", "advance")
    assert game.game.named(game.refusal("Vi", "kill Uma").guess) == ["shoot Uma"]
    assert game.game.named(game.refusal("Ro", "investigate Uma").guess) == ["rolecop Uma"]
    assert not isinstance(game.refusal("Doc", "kill Uma"), Unclear)


def test_a_player_is_told_when_a_death_voids_their_order(town):
    game = town(Hal="goon", Ivy="goon")
    game.act("gm", "advance")
    game.act("Hal", "kill Uma by Ivy")
    game.act("gm", "remove Ivy")
    assert "Send another" in game.told("Hal")
    assert game.game.waiting_on == ["Hal"]


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("Town Cop", "Cop (town)"),
        ("mafia roleblocker", "Roleblocker (Mafia)"),
        ("Town Vanilla", "Townie (town)"),
        ("Mafia Vanilla", "Mafioso (Mafia)"),
        ("Mafia", "Mafioso (Mafia)"),
        ("Town Odd-Night Doctor Neighbor", "Odd-Night Doctor Neighbor (town)"),
        ("Vigilante (two shot)", "Vigilante Two shot (town)"),
        ("Mafia Goon Ninja", "Ninja (Mafia)"),
        ("1-shot Bulletproof Serial Killer", "1-shot Bulletproof Serial Killer (neutral)"),
        ("Werewolf Roleblocker", "Werewolf Roleblocker (werewolves)"),
    ],
)
def test_a_role_is_taken_as_hosts_write_it(town, written, title):
    assert town(Ana=written, Mo="mafioso").game.view("gm")["roles"]["Ana"]["title"] == title


@pytest.mark.parametrize(
    ("written", "nights"),
    [
        ("Odd-night Vigilante", [1, 3]),
        ("Even night Vig", [2, 4]),
        ("2x Vigilante", [1, 2]),
        ("Night 3 Vigilante", [3]),
        ("Novice 2-shot Vigilante", [2, 3]),
        ("Non-consecutive Night Vigilante", [1, 3]),
        ("1-shot Bulletproof Vigilante", [1, 2, 3, 4]),
    ],
)
def test_a_modifier_limits_the_role_that_follows_it(town, written, nights):
    game, used = town(Vi=written, Mo="mafioso", **dict.fromkeys("ABCDEFGH", "VT")), []
    for night, (shot, killed) in enumerate(["AB", "CD", "EF", "GH"], 1):
        game.act("gm", "advance")
        if "Vi" in game.game.waiting_on:
            game.act("Vi", f"shoot {shot}")
            used.append(night)
        game.night(Mo=f"kill {killed}")
    assert used == nights


def test_an_indecisive_doctor_changes_target(town):
    game = town(Doc="Indecisive Doctor", Mo="mafioso")
    game.night(Doc="protect Uma")
    game.act("gm", "advance")
    assert "last night" in game.refusal("Doc", "protect Uma").reason


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("Town Docter", 'Did you mean "doctor"'),
        ("Town Loyal Cop", '"Loyal" is not a role, a side or a modifier'),
        ("1-shot Miller", "has no ability for shots or nights to limit"),
        ("Odd-night", "is not a role"),
        ("(((", "is not a role"),
        ("Mafia Mason", "masons know each other to be town"),
    ],
)
def test_a_role_that_cannot_be_read_is_explained(town, written, message):
    with pytest.raises(InputError, match=message):
        town(Ana=written)


def test_a_hosts_own_message_is_followed_by_the_verbs_and_the_partners():
    deck = [{"role": "goon", "count": 2, "message": "Welcome to the family."}, *["VT"] * 3]
    game = Game.new("mafia", {"deck": deck}, seed=1)
    one, other = (n for n, card in game.view("gm")["roles"].items() if card["side"] == "mafia")
    assert game.view(one)["you"]["message"].splitlines() == [
        "Welcome to the family.",
        'To act, write: "kill TARGET [by PLAYER]"',
        f"On your side: {other}.",
    ]
