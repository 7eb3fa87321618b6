"""Writing a game that has just been started into a new file."""

import json
import secrets
from pathlib import Path

from ..game.game import Game
from ..kernel.errors import InputError
from ..kernel.seats import GM
from ..report.done import Segment
from . import file, outbox
from .commitment import commitment
from .record.inputs import Input, Inputs, Verdict
from .record.telling import remind
from .steps import Step, snapshot_of, write_step
from .store import Store

_FIRST = 1
"""The id of the first command, and of its stretch and its setup."""


def write_new_game(path: Path, game: Game) -> tuple[str, Segment]:
    """Returns the commitment, and what happened at the start."""
    if game.setup is None or game.has_moved or game.keeper or not isinstance(game.seed, bytes):
        raise InputError(
            "Only a game that `Game.new` has just started, with a number or nothing for its seed, "
            "can be saved. Create the save first, and then play through it."
        )
    rules, step = game.rules, Step.just_made(game, "new", GM, "new")
    plugins = (rules.plugin, *rules.house_rules)
    with file.new_file(path) as db:
        db.execute("BEGIN IMMEDIATE")
        file.make_tables(db)
        db.execute(
            "INSERT INTO game VALUES (?, ?, ?, ?, ?, '', ?, ?)",
            (
                rules.plugin.id,
                json.dumps([rule.id for rule in rules.house_rules]),
                ", ".join(f"{plugin.package} {plugin.version}" for plugin in plugins),
                game.seed,
                secrets.token_bytes(32),
                game.ruleset.state_version,
                json.dumps(snapshot_of(game, {}, _FIRST, {})),
            ),
        )
        store = Store(path, db, game)
        store.command, store.rules = _FIRST, rules
        store.add_setup(game.setup)
        promise = commitment(db)
        db.execute("UPDATE game SET commitment = ?", (promise,))
        db.execute("INSERT INTO stretches (command, patch) VALUES (?, '[]')", (_FIRST,))
        write_step(store, step, _FIRST, 0)
        inputs = Inputs(store)
        inputs.add([Input("act", step.time, True, GM, ["new"], verdict=Verdict("sealed"))])
        for seat, letter in outbox.letters_in(step.entries):
            outbox.add(store, seat, letter)
        remind(inputs, [step], [], step.entries)
        store.end_command("new", "new")
        db.execute("COMMIT")
    return promise, Segment({}, [(step.entries, True)])
