"""A round comes out the same in whatever order and batches the GM enters it."""

import os
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from rulewright import GM, Game, InputError, NeedsRewrite, Refused, SavedGame, Table, ThreadPost

SHIPPED = ["d6-legends", "dungeon", "mafia", "mas-arena", "raid-boss", "spirit-summoner", "spx"]
ROUNDS = int(os.environ.get("RULEWRIGHT_GAMES", 4))
START = datetime(2027, 1, 4, 9, tzinfo=UTC)
MOST_ENTRIES = 8


@pytest.fixture(autouse=True)
def forced_dice(monkeypatch):
    monkeypatch.setattr(Table, "face", lambda table, sides: sides // 2 + 1)


def written_round(saved, rng):
    """Plays a round in order. Returns its entries: posts, and the GM's timed commands."""
    game, entries, nicknames = saved.game, [], {}
    for number in range(MOST_ENTRIES):
        time = START + timedelta(minutes=7 * (number + 1))
        names = [
            name for name in game.waiting_on or game.players if name != GM and game.moves(name)
        ]
        if not names:
            break
        name = rng.choice(names)
        if number == 3:
            entry = (GM, f"replace {name} Newcomer", time)
        elif rng.random() < 0.25:
            entry = (name, str(rng.choice(game.moves(name))), time)
        else:
            if not nicknames and name != "Newcomer":
                nicknames[name] = "Nickname"
                entries.append((GM, f"alias {name} Nickname", None))
                enter(saved, entries[-1:])
            move = rng.choice(game.moves(name))
            post = ThreadPost(nicknames.get(name, name), time, f"**{move}**")
            entry = (post, move.secret)
        entries.append(entry)
        enter(saved, [entry])
    return entries


def enter(saved, entries):
    if isinstance(entries[0][0], ThreadPost):
        for private in (False, True):
            saved.read([post for post, secret in entries if secret == private], private=private)
        return
    ((name, words, time),) = entries
    saved.act(name, words, at=time)


def shuffled_commands(entries, rng):
    """Each command by itself, and the posts in batches that overlap."""
    posts = [entry for entry in entries if isinstance(entry[0], ThreadPost)]
    batches = [[post] for post in posts if rng.random() < 0.5]
    batches += [[post for post in posts if rng.random() < 0.5] for _ in range(2)]
    batches += [[entry] for entry in entries if entry not in posts]
    rng.shuffle(batches)
    return [*filter(None, batches), *([posts] if posts else [])]


def enter_when_possible(saved, commands):
    """A GM types a refused command again later, and agrees to a rewrite that it asks for."""
    for _ in range(len(commands) ** 2):
        if not commands:
            break
        batch = commands.pop(0)
        try:
            enter(saved, batch)
        except NeedsRewrite:
            saved.act(*batch[0][:2], at=batch[0][2], rewrite=True)
        except (Refused, InputError):
            commands.append(batch)
    return commands


def actions(saved):
    log = saved.log(GM, kind="action").events
    taken = (saved.game.named(item.entry.text) for item in log if not item.taken_back)
    return [text for text in taken if not text.startswith("gm: ")]


@pytest.mark.parametrize("ruleset", SHIPPED)
@pytest.mark.parametrize("seed", range(ROUNDS))
def test_any_order_gives_the_same_game_or_the_difference_waits(ruleset, seed, tmp_path):
    rng = Random(seed)
    with (
        SavedGame.create(tmp_path / "a", Game.new(ruleset, seed=seed, at=START)) as in_order,
        SavedGame.create(tmp_path / "b", Game.new(ruleset, seed=seed, at=START)) as shuffled,
    ):
        entries = written_round(in_order, rng)
        left = enter_when_possible(shuffled, shuffled_commands(entries, rng))
        posts = [entry[0] for entry in entries if isinstance(entry[0], ThreadPost)]
        held = [
            post for post in shuffled.inbox().posts if post.status not in ("unclear", "refused")
        ]
        assert len(actions(shuffled)) <= len(actions(in_order)), "a post was applied twice"
        if held or left:
            assert shuffled.inbox().posts, "something was lost in silence"
            # Taking what waits must then give the game that was entered in order.
            for _ in posts:
                for post in shuffled.inbox().posts:
                    if post.status == "late" or (post.status == "acted" and post.guess):
                        shuffled.rule(post.number, accept=True, rewrite=True)
                        break
                left = enter_when_possible(shuffled, left)
        assert (actions(shuffled), left) == (actions(in_order), [])
        assert shuffled.game.view(GM) == in_order.game.view(GM)
        assert shuffled.verify().ok
