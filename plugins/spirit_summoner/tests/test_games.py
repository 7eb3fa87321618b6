"""Whole games: they end, lose no card, use every card and keep their secrets."""

import json
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright import Game, Refused, Roll, shipped_setup
from rulewright.testing import check_ruleset, run
from rulewright_spirit_summoner import SpiritSummoner

ID = "spirit-summoner"
SHIPPED = shipped_setup(SpiritSummoner).cards


@pytest.mark.parametrize("players", [2, 6])
def test_conformance(players):
    setup = {"options": {"hp": 20, "hosts": 2}}
    check_ruleset(ID, setup=setup, players=players, seeds=[players])


def test_play_runs_to_an_end():
    assert "Game over" in run("play", ID, "--players", 2, "--seed", 1).out


def test_bots_finish_with_two_to_six_players_and_both_endings_occur(play_out):
    endings = set()
    for seed, players in enumerate((2, 3, 4, 5, 6, 4, 5, 6), start=2):
        *_, game = play_out(players, seed=seed, bot=True)
        by_hosts = game.view()["hosts_fallen"] == 3
        assert by_hosts or len(game.outcome.winners) == 1
        endings.add(by_hosts)
    assert endings == {True, False}


def census(state):
    copies = [copy for player in state.players.values() for copy in player.hand + player.due]
    copies += [piece.copy for piece in state.pieces if not piece.copy.token]
    counts = Counter((copy.deck, copy.name) for copy in copies)
    for name, deck in state.decks.items():
        counts.update((name, card) for card in deck.cards + deck.discards)
    return dict(counts)


@settings(max_examples=5)
@given(players=st.integers(2, 6), seed=st.integers(0, 2**32))
def test_no_card_is_ever_lost_or_doubled(play_out, players, seed):
    own = {row.name: row.kind.split("/")[0].split()[-1] for row in SHIPPED}
    every = {(deck, name): 1 for name, deck in own.items()}
    every |= {("fusion", name): 1 for name, deck in own.items() if deck != "host"}
    for step, game in enumerate(play_out(players, seed)):
        assert census(game.state) == every
        if step % 25 == 0:
            assert census(game.guess("Ana", Random(step)).state) == every


def test_every_shipped_card_is_played_and_each_of_its_abilities_does_something(play_out):
    idle = {(row.name, "played") for row in SHIPPED}
    idle |= {(row.name, "passive") for row in SHIPPED if row.passive}
    idle |= {(r.name, cell) for r in SHIPPED for cell in (r.overdrive, r.active, r.effect) if cell}
    for seed in range(60):
        for game in play_out(4, seed):
            events = [event for event, _ in game.table.told]
            for event, after in zip(events, [*events[1:], None], strict=False):
                if event.kind in ("played", "host_rose"):
                    idle.discard((event.card.name, "played"))
                elif event.kind == "activated" and after and after.log_kind in RESULTS:
                    idle.discard((event.card, event.effects))
                elif isinstance(event, Roll):
                    idle -= {(label, "passive") for _, label in event.bonuses}
                elif event.kind == "hit":
                    idle -= {(term.label, "passive") for term in event.terms}
        if not idle:
            break
    assert not idle


RESULTS = {"hit", "affected", "drew", "defeated", "roll", "message", "played"}


def test_just_the_listed_moves_pass_the_check(play_out):
    tried = {}
    for step, game in enumerate(play_out(3, seed=1)):
        for seat in game.table.seats:
            legal = game.legal(seat)
            tried |= dict.fromkeys(move for move in legal if move.verb != "order")
            for move in tried if step % 10 == 0 and not game.outcome else ():
                try:
                    game.check(seat, move)
                except Refused:
                    assert move not in legal
                else:
                    assert move in legal


def test_a_guess_keeps_what_an_empty_board_has_shown(lay):
    for hand, waiting in [("Knight Tea", ["Bo"]), ("Tea Tea", ["Ana"])]:
        game = lay(Bo=f"Ogre | {hand}")
        game.edit("decks.fusion.cards", "Charm, Ogre, Monk, Sling")
        game.edit("players.Bo.active.hp", "0")
        guesses = [game.guess("Ana", Random(seed)) for seed in range(12)]
        assert all(guess.waiting_on == waiting for guess in guesses)
        assert len({tuple(guess.player("Bo")["hand"]) for guess in guesses}) > 1


def test_a_guess_owes_nothing_to_the_true_hands_and_order(lay):
    def guessed(hand, deck):
        game = lay(Bo=f"Ogre | {hand}")
        game.edit("decks.fusion.cards", deck)
        return game.guess("Ana", Random(1)).snapshot()

    assert guessed("Tea Monk", "Sling, Nun, Wasp") == guessed("Wasp Sling", "Monk, Tea, Nun")


@pytest.fixture
def saved(tmp_path):
    """A saved game of cards that are all alike, at Ana's first turn."""

    def new(extra=""):
        rows = [f'name = "Ogre"\nkind = "character"\nhp = 30\nattack = 4\ncopies = 12\n{extra}']
        rows += ['name = "Idol"\nkind = "host"\nhp = 25']
        (tmp_path / "set.toml").write_text("".join(f"[[cards]]\n{row}\n" for row in rows))
        path = tmp_path / "game"
        options = ["--players", 2, "--seed", 1, "--set", "draw_lots=false"]
        run("new", ID, path, "--setup", tmp_path / "set.toml", *options)
        run("act", path, "Ana", "play Ogre")
        run("act", path, "Bo", "play Ogre")
        return path

    return new


def test_an_endless_chain_leaves_the_save_as_it_was(saved):
    path = saved('when = "damaged"\neffect = "heal self 1; hurt foe 1"')
    run("act", path, "Ana", "attack Bo Ogre", "--dice", 15)
    before = path.read_bytes()
    assert "1,000" in run("act", path, "Bo", "dodge", code=2).err
    assert path.read_bytes() == before


def test_no_command_format_or_refusal_shows_a_hand_or_a_deck_to_another_seat(tmp_path):
    path = tmp_path / "game"
    shown = [run("new", ID, path, "--players", 2, "--seed", 3).out]
    twin, rng = Game.new(ID, players=2, seed=3), Random(1)
    while twin.view()["turn"] < 3:
        name = twin.waiting_on[0]
        move = rng.choice([move for move in twin.moves(name) if move.verb != "order"])
        twin.act(name, move)
        shown.append(run("act", path, name, move).out)
    hand = twin.view("Bo")["players"][1]["hand"]
    top = twin.view("gm")["decks"]["fusion"]["order"][:5]
    for card in hand:
        shown.append(run("act", path, "Bo", "use", card, code=1).out)
    shown += run("act", path, "Ana", "play", "zzz", code=None)[1:]
    for form in ("text", "markdown", "json"):
        for command in ("status", "log"):
            shown += run(command, path, "--format", form)[1:]
            shown += run(command, path, "--format", form, "--as", "Ana")[1:]
        shown += run("moves", path, "--format", form, "--as", "Ana")[1:]
    # Another copy of a card may have been played, or be named on an assist.
    known = json.dumps(twin.view("Ana")) + str([d.discards for d in twin.state.decks.values()])
    secrets = [card for card in hand + top if card not in known]
    assert set(secrets) & set(hand)
    assert not [card for card in secrets if card in " ".join(" ".join(shown).split())]
    own = " ".join(run("status", path, "--as", "Bo").out.split())
    assert all(card in own for card in hand)


def test_a_refusal_does_not_tell_whether_a_card_is_held(lay):
    for words in ("play Ogre", "play Tea", "use Wasp", "tap Tea", "switch Nun"):
        with pytest.raises(Refused) as refusal:
            lay(Ana="Knight | Ogre Wasp").act("Ana", words)
        assert not refusal.value.public


def test_the_hand_of_a_player_who_is_out_stays_secret(lay):
    game = lay(Bo="Ogre | Tea", Cy="Ogre")
    events = game.edit("players.Bo.hp", "0")
    assert "Tea" not in json.dumps([game.view("Ana"), [event.text_for("Ana") for event in events]])


def test_a_thread_plays_a_battle(saved, tmp_path):
    path = saved()
    thread = "[2099-01-04 10:00] Ana\n**Attack Bo's Ogre**\n\n[2099-01-04 10:05] Bo\nHa! I block.\n"
    (tmp_path / "thread.txt").write_text(thread)
    applied = run("read", path, tmp_path / "thread.txt", "--format", "json").json["applied"]
    assert [post["action"] for post in applied] == ["attack Bo Ogre", "block"]


RECALL = {"name": "Recall", "kind": "active item", "active": "return target"}
PICK = {"name": "Pick", "kind": "active item", "active": "steal target"}


def test_a_card_that_all_saw_return_to_a_hand_stays_known_until_it_is_played(lay):
    game = lay(RECALL, Ana="Knight Recall", Bo="Ogre Sling | Sling Monk")
    game.act("Ana", "tap Recall on Bo Sling")
    assert game.view("Ana")["players"][1]["seen"] == ["Sling"]
    for seed in range(10):
        assert "Sling" in game.guess("Ana", Random(seed)).player("Bo")["hand"]
    game.miss("Ana")
    game.act("Bo", "play Sling")
    assert game.view("Ana")["players"][1]["seen"] == []
    assert "Sling" in game.player("Bo")["hand"]


def test_onlookers_cannot_tell_whether_a_theft_took_the_known_card(lay):
    game = lay(RECALL, PICK, Ana="Knight Recall Pick", Bo="Ogre Sling | Monk", Cy="Ogre")
    game.act("Ana", "tap Recall on Bo Sling")
    game.edit("spent", "[]")
    game.act("Ana", "tap Pick on Bo")
    assert [player["seen"] for player in game.view("Cy")["players"]] == [[], [], []]


def test_a_turn_that_is_posted_early_waits_through_its_authors_defence(saved, tmp_path):
    path = saved()
    posts = [("Bo", "attack Host"), ("Ana", "attack Bo Ogre"), ("Bo", "block"), ("Ana", "block")]
    thread = "".join(f"[2099-01-04 10:0{n}] {who}\n{said}\n" for n, (who, said) in enumerate(posts))
    (tmp_path / "thread.txt").write_text(thread)
    assert "Bo's Ogre attacks the Host" in run("read", path, tmp_path / "thread.txt").out
