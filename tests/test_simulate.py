"""Balance by simulation."""

from collections import Counter
from fractions import Fraction
from math import sqrt

import pytest

from rulewright import shipped_setup
from rulewright.builtin.simulation.batch import Experiment
from rulewright.builtin.simulation.figures import Share, outliers
from rulewright.builtin.simulation.run import simulate
from rulewright.builtin.simulation.tally import Tally
from rulewright.testing import check_ruleset, run
from rulewright_mas_arena import Arena
from rulewright_tic_tac_toe import TicTacToe


def simulated(*words, code=0):
    report = run("simulate", *words, "--format", "json", code=code).json
    del report["seconds"]
    return report


def near(count, games, chance):
    return abs(count / games - chance) < 4 * sqrt(chance * (1 - chance) / games)


@pytest.mark.parametrize("ruleset", ["tic-tac-toe", "kuhn-poker"])
def test_the_examples_conform(ruleset):
    check_ruleset(ruleset, seeds=range(10))


def test_random_tic_tac_toe_gives_the_known_shares():
    report = simulated("tic-tac-toe", "--games", 10_000)
    assert (report["games"], report["unfinished"]) == (10_000, 0)
    assert near(report["wins"]["X"], 10_000, Fraction(737, 1260))
    assert near(report["wins"]["O"], 10_000, Fraction(121, 420))
    assert near(report["draws"], 10_000, Fraction(8, 63))


def test_random_kuhn_poker_gives_the_share_worked_out_by_hand():
    # First wins a fold (1/4), and half of the showdowns (5/8).
    assert near(simulated("kuhn-poker", "--games", 5000)["wins"]["First"], 5000, Fraction(9, 16))


def test_an_interval_is_wilsons():
    # Newcombe (1998) gives 0.2553 to 0.3662 for 81 of 263.
    assert Share("", 81, 263, 0).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_search_does_not_lose_at_tic_tac_toe_to_random():
    report = simulated("tic-tac-toe", "--games", 10, "--bot", "search", "--bot", "random")
    wins = {bot["name"]: bot["wins"] for bot in report["by_bot"]}
    assert wins["random"] == 0
    assert wins["search"] > 5


def test_the_result_is_the_same_for_any_number_of_workers():
    from distributed import LocalCluster

    words = ["mas-arena", "--players", 3, "--games", 20]
    alone = simulated(*words)
    assert simulated(*words, "--jobs", 2) == alone
    where = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    with LocalCluster(n_workers=2, processes=False, **where) as cluster:
        assert simulated(*words, "--cluster", cluster.scheduler_address) == alone


@pytest.mark.parametrize("skill", ["Spade Cut", "Small Print"])
def test_a_skill_ten_times_too_strong_is_named_first(skill):
    [damage] = [row.damage for row in shipped_setup(Arena).skills if row.name == skill]
    sweep = f"skills.{skill}.damage={10 * int(damage)}"
    assert simulated("mas-arena", "--games", 80, "--sweep", sweep)["outliers"][0].startswith(skill)


def test_variants_are_played_on_the_same_seeds(arena, tmp_path):
    words = ["mas-arena", "--setup", arena.setup, "--games", 20]
    (tmp_path / "same.toml").write_bytes(arena.setup.read_bytes())
    others = ["--versus", tmp_path / "same.toml", "--versus-rule", "first-blood"]
    base, same, ruled = simulated(*words, *others)["variants"]
    assert base | {"label": "same.toml"} == same
    assert ruled["steps"] != base["steps"]


def test_a_sweep_tries_each_value(arena):
    words = ["mas-arena", "--setup", arena.setup, "--games", 20, "--sweep"]
    weak, strong = simulated(*words, "players.Big Mo.hp=1..9001:9000")["variants"]
    assert strong["label"] == "players.Big Mo.hp = 9001"
    assert weak["wins"]["Big Mo"] < 10 < strong["wins"]["Big Mo"]
    assert [len(v["wins"]) for v in simulated(*words, "players=2..4")["variants"]] == [2, 3, 4]
    assert '"hp"?' in run("simulate", *words, "players.Dan.hpp=1,2", code=2).err
    assert '"hp"' in run("simulate", *words, "players.Dan.hp=-5,2", code=2).err


def test_a_game_that_raises_is_reported_with_the_seed_that_replays_it(monkeypatch):
    apply = TicTacToe.apply

    def faulty(self, state, seat, action, table):
        if not state.board and action.square == 5:
            raise KeyError("centre")
        apply(self, state, seat, action, table)

    monkeypatch.setattr(TicTacToe, "apply", faulty)
    report = simulated("tic-tac-toe", "--games", 100, code=2)
    assert report["unfinished"] + report["draws"] + sum(report["wins"].values()) == 100
    with pytest.raises(KeyError, match="centre"):
        run(
            "simulate",
            "tic-tac-toe",
            "--games",
            1,
            "--seed",
            report["failures"][0]["seed"],
            "--debug",
        )


def test_an_interrupt_keeps_the_games_played_so_far():
    calls = iter(range(1, 100))

    def progress(games):
        if next(calls) == 7:
            raise KeyboardInterrupt

    [tally] = simulate([Experiment("", "tic-tac-toe", {})], range(100), progress=progress)
    assert tally.games == 7


def test_an_unknown_bot_is_named():
    assert '"search"?' in run("simulate", "tic-tac-toe", "--bot", "serch", code=2).err


def test_the_report_is_also_a_page_that_replaces_only_an_earlier_one(tmp_path):
    page = tmp_path / "balance.html"
    for games in (30, 40):
        run("simulate", "tic-tac-toe", "--games", games, "--report", page)
        assert f"{games} games" in page.read_text("utf-8")
    page.write_text("my own page")
    assert "left alone" in run("simulate", "tic-tac-toe", "--report", page, code=2).err
    assert page.read_text() == "my own page"


@pytest.mark.parametrize("ruleset", ["mafia", "spirit-summoner", "d6-legends", "dungeon", "spx"])
def test_a_sides_wins_are_the_same_in_both_places(ruleset):
    report = simulated(ruleset, "--games", 4)
    for side in report["by_side"]:
        assert report["wins"][side["name"]] == side["wins"]


@pytest.mark.parametrize(
    ("won", "finding"),
    [
        ({"Party": 198}, "Party wins 99% of the games, so the end is hardly in doubt."),
        ({"Party": 2}, "Party wins 1% of the games, so the end is hardly in doubt."),
        ({"Town": 198, "Mafia": 2}, "Town wins 99%, where a fair share is 50%."),
        ({"Party": 140}, None),
        ({"Town": 104, "Mafia": 96}, None),
    ],
)
def test_a_lopsided_game_stands_out(won, finding):
    tally = Tally(games=200, lengths=Counter({10: 200}))
    for side, wins in won.items():
        tally.played["side", side], tally.won["side", side] = 200, wins
    assert next(outliers(tally), None) == finding


def test_a_report_replaces_only_an_untouched_report(tmp_path):
    page = tmp_path / "balance.html"
    for _ in range(2):
        run("simulate", "tic-tac-toe", "--games", 5, "--report", page)
    page.write_bytes(mine := page.read_bytes() + b"My notes")
    run("simulate", "tic-tac-toe", "--games", 5, "--report", page, code=2)
    assert page.read_bytes() == mine
