"""The sign-up for a game. It is kept in a file, so that it outlasts a restart."""

import re
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel

from rulewright import GM, Game, InputError, Refused, SavedGame, Text, fold
from rulewright.tables import tables_of

from .drawing import messages, plain
from .notes import Errand, Notes, desk_at, players_by_account
from .planning import tell_the_story

_MOST_LISTED = 15
_LONGEST_NAME = 32
_HOW_TO_PLAY = (
    "Post your actions here. Send secret ones to the bot by direct message, or use /act. "
    "If your direct messages are closed, /mail shows what the bot has for you."
)


def lobby_folder(folder: Path) -> Path:
    """It may hold a setup with secrets in it."""
    (hidden := folder / ".sign-ups").mkdir(mode=0o700, exist_ok=True)
    return hidden


class Lobby(BaseModel):
    channel: int
    gm: int
    title: str
    """The ruleset's id."""
    setup: Path | None = None
    house_rules: list[str] = []
    options: dict[str, str] = {}
    save: Path | None = None
    """A game that was started elsewhere, and is to be played here."""
    seats: list[str] = []
    """Those that the GM has named. If there are none, there is a seat for each who joins."""
    joined: dict[int, str] = {}
    message: int = 0

    @classmethod
    def of(cls, folder: Path, channel: int) -> Self | None:
        file = lobby_folder(folder) / f"{channel}.json"
        return cls.model_validate_json(file.read_bytes()) if file.exists() else None

    def keep(self, folder: Path) -> None:
        draft = lobby_folder(folder) / f"{self.channel}.new"
        draft.write_text(self.model_dump_json(), "utf-8")
        draft.replace(draft.with_suffix(".json"))

    def discard(self, folder: Path) -> None:
        for file in lobby_folder(folder).glob(f"{self.channel}.*"):
            file.unlink()

    def find_seats(self) -> None:
        """Raises if the GM's choices do not make a game."""
        if self.save:
            with SavedGame.open(self.save) as saved:
                self.seats, self.joined = saved.game.players, players_by_account(saved.game)
            return
        game = self._game(self.setup, None)
        if self.setup and game.players != Game.new(self.title).players:
            self.seats, self.joined = game.players, players_by_account(game)

    def join(self, account: int, wish: str, *, insists: bool = False) -> None:
        if account == self.gm:
            raise Refused("The GM sees every secret, and so cannot play.")
        taken = {fold(name) for other, name in self.joined.items() if other != account}
        name = " ".join(wish.split())[:_LONGEST_NAME]
        if self.seats:
            free = [seat for seat in self.seats if fold(seat) not in taken]
            wanted = [seat for seat in free if fold(seat) == fold(wish)]
            if not (wanted if insists else free):
                raise Refused("That seat is not free." if insists else "Every seat is taken.")
            name = (wanted or free)[0]
        elif fold(name) in (*taken, GM, ""):
            raise Refused("That name is taken. Join with /join and another name.")
        self.joined[account] = name

    def text(self) -> str:
        accounts = {name: account for account, name in self.joined.items()}
        names = self.seats or list(accounts)
        lines = [f"## A game of {self.title}", f"<@{self.gm}> is the GM. Press Join to play."]
        for name in names[:_MOST_LISTED]:
            holder = f"<@{accounts[name]}>" if name in accounts else "free"
            lines.append(f"- {plain(name[:_LONGEST_NAME])[0]}: {holder}")
        if len(names) > _MOST_LISTED:
            lines.append(f"{len(self.joined)} have joined in all.")
        advice = "To choose your seat" if self.seats else "To play under another name"
        return "\n".join([*lines, f"-# {advice}, use /join."])

    def begin(self, folder: Path, name: str, notes: Notes, now: datetime) -> Path:
        """Makes the save, or takes on the one that exists, and queues its first messages."""
        if not self.joined:
            raise Refused("Nobody has joined yet.")
        path, opening = self.save, []
        if path is None:
            path = _free_path(folder, name)
            with SavedGame.create(path, self._seated_game(now)) as saved:
                promise = f"Dice commitment, to check after the game: {saved.start.commitment}"
                opening = messages([Text(promise, "quiet")])
        with desk_at(path, notes) as desk:
            if self.save:
                for account, seat in self.joined.items() - desk.players().items():
                    desk.saved.act(GM, f"alias {seat} {account}")
                tell_the_story(desk, quietly=True)
            seating = [f"- {plain(seat)[0]}: <@{each}>" for each, seat in desk.players().items()]
            lists = ["\n".join(seating[at : at + 8]) for at in range(0, len(seating), 8)]
            desk.queue(Errand(parts=[f"## The game begins\n{_HOW_TO_PLAY}", *lists, *opening]))
        self.discard(folder)
        return path

    def _seated_game(self, now: datetime) -> Game:
        """Players keep their own names where the ruleset needs no more of them than a name."""
        game = self._game(self.setup, None if self.seats else len(self.joined))
        assert game.setup
        tables = tables_of(game.setup)
        rows = tables["players"]
        if not self.seats and all(set(row) <= {"name", "aliases"} for row in rows):
            own = [{"name": name, "aliases": [str(each)]} for each, name in self.joined.items()]
            with suppress(InputError):  # Other tables may refer to the shipped players.
                return self._game(tables | {"players": own}, None, now)
        seats = self.joined.values() if self.seats else game.players
        accounts = dict(zip(seats, map(str, self.joined), strict=False))
        for row in rows:
            others = [alias for alias in row.get("aliases", []) if not alias.isdecimal()]
            row["aliases"] = [*others, accounts[row["name"]]] if row["name"] in accounts else others
        return self._game(tables, None, now)

    def _game(self, setup: Any, players: int | None, at: datetime | None = None) -> Game:
        return Game.new(self.title, setup, players, None, self.house_rules, self.options, at)


def _free_path(folder: Path, channel_name: str) -> Path:
    stem = re.sub(r"[^\w-]", "", channel_name)[:40] or "game"
    paths = (folder / f"{stem}-{number}.game" for number in count(1))
    return next(path for path in paths if not path.exists())
