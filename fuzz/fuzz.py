"""Coverage-guided fuzzing of the parsers. It needs atheris, and is not part of CI.

Run: python fuzz/fuzz.py dice|actions|effects|posts [SECONDS]

Any error but a refusal is a finding, and so is an input that takes seconds. Each kind of finding
is printed once, with its input.
"""

import sys
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path
from random import Random

import atheris

PACKAGES = ["rulewright", *(p.name for p in Path(__file__).parents[1].glob("plugins/*/src/rule*"))]
with atheris.instrument_imports(include=PACKAGES):
    from rulewright import Game, InputError, Refused, SavedGame, dice, load_setup
    from rulewright.dice.budget import Budget
    from rulewright.plugins.discovery import RULESETS, installed
    from rulewright.posts.thread import read_threads
    from rulewright.setup.load import tables_of

    GAMES = [Game.new(ruleset, seed=1) for ruleset in installed(RULESETS)]
    for game in GAMES:
        with suppress(Exception):  # This only imports what reading posts needs.
            game.ruleset.read_post(game.state, None)

SLOW_SECONDS = 3
FOLDER = Path(tempfile.mkdtemp())


def played(game, steps):
    rng, game.steps_played = Random(1), steps
    for _ in range(steps):
        if waiting := game.waiting_on:
            game.act(waiting[0], rng.choice(game.moves(waiting[0])))
    return game


POSITIONS = [played(game.copy(), steps) for game in GAMES for steps in (0, 9, 30)]
POSITIONS = [game for game in POSITIONS if game.waiting_on]


def some_moves(game):
    moves = game.moves(game.waiting_on[0])
    return [str(move) for move in moves[:: len(moves) // 6 + 1]]


def try_dice(number, text):
    rolled = dice.roll(text, source=dice.Seeded(number))
    rolled.text()
    with Budget(0.05):
        odds = dice.odds(text)
    assert not odds.exact or odds[rolled.total] > 0, "a roll that its odds do not allow"


def dice_seeds():
    texts = ["4d6kh3+2", "(2d8+4)/2", "3d6!>4", "5d10>=7f1", "2d20kl1 [x]", "4dF", "d%", "8d6ro<3"]
    return [
        (0, text) for text in [*texts, "3d6mi2ma5", "{1d6,2d4}kh1", "(1d4)d6", "2d6!!", "-d4*3"]
    ]


def try_actions(number, text):
    game = POSITIONS[number // 2 % len(POSITIONS)]
    seat, action = game.check("gm" if number % 2 else game.waiting_on[0], text)
    after = game.copy()
    after.step(seat, action)
    assert all(news.text_for("gm") is not None for news in after.events)
    after.restore(after.snapshot())


def actions_seeds():
    for number, game in enumerate(POSITIONS):
        yield from ((2 * number, move) for move in some_moves(game))
        for kind in game.rules.actions:
            yield 2 * number + (kind.by == "gm"), f"{kind.verb} {game.players[0]} 2"


SETUPS = [(game.ruleset, tables_of(game.setup)) for game in GAMES]
CELLS = {
    (number, table, column): (row, value)
    for number, (_, tables) in enumerate(SETUPS)
    for table, rows in tables.items()
    if isinstance(rows, list)
    for row, cells in enumerate(rows)
    for column, value in cells.items()
    if isinstance(value, str) and column not in ("name", "text", "about", "description")
}
"""One text cell of each column of each shipped setup: effects, dice, conditions and names."""


def try_effects(number, text):
    (which, table, column), (row, _) = list(CELLS.items())[number % len(CELLS)]
    ruleset, tables = SETUPS[which]
    rows = [*tables[table]]
    rows[row] = rows[row] | {column: text}
    played(Game.new(ruleset, load_setup(ruleset, tables | {table: rows}), seed=1), 30)


def effects_seeds():
    for number, (which, table, column) in enumerate(CELLS):
        values = [row.get(column) for row in SETUPS[which][1][table]]
        yield from ((number, value) for value in values[:40:4] if isinstance(value, str))


def try_posts(number, text):
    save = FOLDER / f"{number % len(POSITIONS)}.game"
    if not save.exists():
        game = POSITIONS[number % len(POSITIONS)]
        with SavedGame.create(save, Game.new(game.rules.plugin.id, seed=1)) as saved:
            played(saved.game, game.steps_played)
    (FOLDER / "thread").write_text(text, "utf-8")
    thread = read_threads([FOLDER / "thread"], None)
    with SavedGame.open(save, write=True) as saved:
        saved.read(*thread, private=number > 127, dry_run=True).report("gm")


THREADS = [
    "[2099-01-04 18:02] WHO\n> quoted\n**WHAT** ||x|| ~~y~~\n",
    "[2099-01-04 18:02] WHO\n[quote=a]x[/quote][b]Vote: WHO[/b]\n+roll WHAT\n",
    "[2099-01-04 18:02] WHO\n**Ding**\nWHAT (0-3)\n  WHO\nMove to WHO\n",
    "WHO — 14/01/2099 18:02\nWHAT\n",
    'AuthorID,Author,Date,Content\n"1","WHO","2099-01-04T18:02:00+00:00","**WHAT**"\n',
    '{"messages": [{"id": "1", "type": "Default", "timestamp": "2099-01-04T18:02:00+00:00", '
    '"content": "**WHAT**", "author": {"id": "1", "name": "WHO"}, "mentions": []}]}',
    '<div id="p1" class="post"><p class="author">by <strong>WHO</strong> » Sun Jan 04, 2099 6:02 '
    'pm</p><div class="content"><blockquote>x</blockquote><b>WHAT</b><br></div></div>',
    '<article class="message" data-author="WHO" data-content="post-1"><time datetime="2099-01-04T'
    '18:02:00+0000"></time><div class="bbWrapper"><b>WHAT</b></div></article>',
]


def posts_seeds():
    for number, game in enumerate(POSITIONS):
        for thread, move in zip(THREADS, some_moves(game) * len(THREADS), strict=False):
            yield number, thread.replace("WHO", game.waiting_on[0]).replace("WHAT", move)


def main(target, seconds="600"):
    attempt, found = globals()[f"try_{target}"], set()
    corpus = FOLDER / "corpus"
    corpus.mkdir()
    for count, (number, text) in enumerate(globals()[f"{target}_seeds"]()):
        (corpus / str(count)).write_bytes(bytes([number % 256]) + text.encode())

    def one(data):
        number, text = int.from_bytes(data[:1]), data[1:].decode(errors="ignore")
        began, kind = time.process_time(), ""
        try:
            with suppress(Refused, InputError, dice.DiceError):
                attempt(number, text)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            kind = f"{type(error).__name__} at {place.filename}:{place.lineno}"
        if time.process_time() - began > SLOW_SECONDS:
            kind = f"slow, from {text[:4]!r}"
        if kind and kind not in found:
            found.add(kind)
            print(f"FINDING {kind}: {number}, {text!r}", flush=True)

    flags = [f"-max_total_time={seconds}", "-max_len=600", f"-artifact_prefix={FOLDER}/"]
    atheris.Setup([sys.argv[0], *flags, "-timeout=120", str(corpus)], one)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
