"""Bringing a game to the place that a test is about."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime, timedelta
from typing import Any

from pydantic_core import to_jsonable_python

from ..dice import Entered
from ..game.edit import with_texts
from ..game.game import Game
from ..game.rules import Rules, RulesetLike
from ..kernel.table import Table
from ..setup.load import SetupLike, load_setup

START = datetime(2027, 1, 4, tzinfo=UTC)
_BY_CHANCE = Table.face


def time_of(step: int) -> datetime:
    """A test's game takes one action an hour, whenever the test is run."""
    return START + timedelta(hours=step)


def parts_of(action: str) -> tuple[str, str]:
    name, colon, words = action.partition(": ")
    if not colon:
        raise ValueError(f'"{action}" does not say who acts. Write it like "Ana: {action}".')
    return name, words


def position(
    ruleset: RulesetLike,
    *actions: str,
    values: Mapping[str, Any] | None = None,
    setup: SetupLike = None,
    players: int | Sequence[str] | None = None,
    house_rules: Iterable[object] = (),
    options: Mapping[str, Any] | None = None,
    seed: int = 0,
) -> Game:
    """A new game with `values` set, such as `{"hp.Bo": 1}`, then `actions` such as `"Ana: roll"`.

    `players` is how many play, or their names.
    """
    if isinstance(players, Sequence):
        setup, players = _renamed(ruleset, setup, players), None
    game = Game.new(ruleset, setup, players, seed, house_rules, options, at=START)

    def as_seat(text: str) -> str:
        return game.seat(text) if text in game.players else text

    # An edit is tried out on a copy of the game, which must not use up forced dice.
    with _faces_from(_BY_CHANCE):
        for path, value in (values or {}).items():
            game.edit(path, json.dumps(with_texts(to_jsonable_python(value), as_seat)), at=START)
    for step, action in enumerate(actions):
        game.act(*parts_of(action), at=time_of(step))
    return game


def _renamed(ruleset: RulesetLike, setup: SetupLike, names: Sequence[str]) -> SetupLike:
    seated = load_setup(Rules.choose(ruleset).ruleset, setup, len(names))
    rows = zip(seated.players, names, strict=True)
    players = tuple(row.model_copy(update={"name": name}) for row, name in rows)
    return seated.model_copy(update={"players": players})


@contextmanager
def forced_dice(*faces: int) -> Iterator[None]:
    """Inside it, the next dice of any game show these faces. Every one must be used.

    A `table.pick` is a die too: 1 is the first choice. After the last face, chance is back.
    """
    entered, left = Entered(faces), iter(faces)

    def face(table: Table, sides: int) -> int:
        return _BY_CHANCE(table, sides) if next(left, None) is None else entered.face(sides)

    with _faces_from(face):
        yield
    entered.finish()


def _faces_from(face: Callable[[Table, int], int]) -> AbstractContextManager[object]:
    from unittest.mock import patch

    return patch.object(Table, "face", face)
