"""Games that differ only in what a seat cannot know look the same to that seat."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright import shipped_setup
from rulewright.testing import check_ruleset
from rulewright_mafia import Mafia

HIDDEN = {"Bo": "mafioso", "Cy": "doctor", "Dee": "framer", "Eli": "roleblocker", "Fay": "jester"}
FORMATS = ("text", "markdown", "bbcode", "json")


def seen_by_ana(forum, rng):
    """All that Ana and the public are shown of a day and a night, and of Ana's mistakes."""
    posts = [("Bo", "**Vote: Cy**"), ("Cy", "**Kill: Bo**"), ("Dee", "**Decree: Bo**")]
    shown = [forum.read(forum.typed(*posts), "--as", "Ana")]
    for row in (*shown[0]["applied"], *shown[0]["refused"]):
        del row["place"]
    shown.append(forum.act("gm", "advance", hours=1).out)
    for name in rng.sample(list(HIDDEN), 3):
        moves = forum.run("moves", "--as", name, "--format", "json").json["moves"]
        assert (
            forum.act(name, rng.choice(moves), hours=rng.randint(2, 9)).out
            == forum.act("Gus", "pass", hours=2).out
        )
    for words in ("kill Bo", "kill Dee", "protect Cy", "investigate Ana", "vote Bo"):
        refusal = forum.run("act", "Ana", words, code=1)
        shown.append((refusal.out, refusal.err.splitlines()[0]))
    for output in FORMATS:
        for command in ("status", "log", "moves"):
            shown.append(forum.run(command, "--as", "Ana", "--format", output).out)
        shown += [forum.run(command, "--format", output).out for command in ("status", "log")]
    outbox = forum.run("outbox", "--format", "json").json["outbox"]
    return shown, [box for box in outbox if box["to"] == "Ana"]


@settings(max_examples=4)
@given(roles=st.permutations(list(HIDDEN.values())), seed=st.integers(0, 99))
def test_hidden_roles_and_orders_change_nothing_that_a_seat_is_shown(
    forum_in, tmp_path_factory, roles, seed
):
    def play(hidden, rng):
        cast = {"Ana": "cop", **dict(zip(HIDDEN, hidden, strict=True)), "Gus": "townie"}
        rows = [{"name": name, "role": role} for name, role in cast.items()]
        return seen_by_ana(forum_in(tmp_path_factory.mktemp("secret"), rows), rng)

    assert play(HIDDEN.values(), Random(100)) == play(roles, Random(seed))


@pytest.mark.parametrize("start", range(4))
def test_conformance(start):
    """Between them, the four games hold every role."""
    deck = [role.name for role in shipped_setup(Mafia).roles[start::4]]
    deck += [role for role in deck if role in ("mason", "neighbour", "lover")]
    check_ruleset("mafia", setup={"deck": deck}, seeds=[start])


def test_a_cleaned_mayor_shows_no_side(town):
    game = town(May="mayor", Jan="janitor", Cal="cult_leader")
    game.act("May", "reveal")
    game.night(Cal="recruit May")
    assert game.night(Jan="kill May; clean May") == ["May"]
    assert game.view["roles"]["May"] == {"role": "mayor", "side": "", "title": "Mayor"}


def test_a_guess_deals_again_within_what_the_seat_knows(town):
    game = town(Ana="cop", Mo="mafioso", Max="mafioso")
    game.night(Ana="investigate Mo")

    def mafias(viewer):
        deals = (game.game.guess(viewer, Random(n)).view("gm")["roles"] for n in range(12))
        return {
            frozenset(n for n, card in roles.items() if card["side"] == "mafia") for roles in deals
        }

    assert mafias("Max") == {frozenset({"Mo", "Max"})}
    assert len(mafias("Ana")) > 2
    assert all("Mo" in mafia and "Ana" not in mafia for mafia in mafias("Ana"))
