"""What the bot keeps in a save. It is written in the same transaction as the game."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import BaseModel

from rulewright import GM, Game, InputError, SavedGame

KEY = "discord"
_SHORTEST_ACCOUNT_ID = 15


class Errand(BaseModel):
    """Something that Discord has yet to be sent. It is kept until that has been done."""

    number: int = 0
    to: int | None = None
    """An account, for a direct message. None is the game's channel."""
    parts: list[str] = []
    emoji: str = ""
    """A reaction, in place of a message."""
    about: int | None = None
    """The post that it answers or reacts to."""
    pings: list[int] = []
    buttons: list[str] = []
    letters: list[int] = []
    """The messages of the outbox that it carries."""
    is_board: bool = False


class Source(BaseModel):
    """How far the game's channel, or a player's direct messages, have been read."""

    last_post: int = 0
    last_edit: float = 0
    actions: list[int] = []
    """The posts that were more than talk, and whose deletion the GM should hear of."""


class Notes(BaseModel):
    channel: int
    gm: int
    began: int
    """A Discord id from when the bot took the game on. Older posts are not read."""
    file: str = ""
    sources: dict[int, Source] = {}
    direct_channels: dict[int, int] = {}
    """By account."""

    errands: list[Errand] = []
    errands_made: int = 0
    last_sent: dict[int, int] = {}
    """For each channel, the last message that an errand is known to have put there."""

    step: int = 0
    told: list[str] = []
    """A digest of each of the last public steps that the channel has been told of."""
    board_message: int | None = None
    board: list[str] = []
    due_from: dict[str, list[str]] = {}
    """Under the time at which this round opened, the players who know that it is their move."""
    gm_knows: list[str] = []
    """What the GM has been told of and is still so, such as a post in the inbox."""
    closed: list[int] = []
    """The accounts to which the last direct message failed."""


class Desk:
    """An open save, with the bot's notes on it."""

    def __init__(self, saved: SavedGame, notes: Notes) -> None:
        self.saved, self.notes = saved, notes

    def players(self) -> dict[int, str]:
        return players_by_account(self.saved.game)

    def name_of(self, account: int) -> str | None:
        """A player's name, `gm`, or None for a stranger."""
        return GM if account == self.notes.gm else self.players().get(account)

    def accounts(self) -> dict[str, int]:
        return {name: account for account, name in self.players().items()} | {GM: self.notes.gm}

    def queue(self, errand: Errand) -> None:
        self.notes.errands_made += 1
        errand.number = self.notes.errands_made
        self.notes.errands.append(errand)

    def done(self, errand: Errand) -> None:
        self.notes.errands = [each for each in self.notes.errands if each.number != errand.number]
        if errand.letters:
            self.saved.mark_sent(errand.letters)


def players_by_account(game: Game) -> dict[int, str]:
    """A seat is bound to an account by an alias, so `replace` unbinds it, whoever runs that."""
    return {
        int(alias): holder.name
        for seat, holder in game.roster.holders.items()
        for alias in holder.aliases
        if seat != GM and alias.isdecimal() and len(alias) >= _SHORTEST_ACCOUNT_ID
    }


def notes_in(saved: SavedGame) -> Notes | None:
    kept = saved.recall(KEY)
    return Notes.model_validate(kept) if kept else None


@contextmanager
def desk_at(path: Path, new: Notes | None = None) -> Iterator[Desk]:
    """All that is done at it is whole or not at all."""
    with SavedGame.open(path, write=True) as saved, saved.transaction():
        if not (notes := new or notes_in(saved)):
            raise InputError("The bot no longer runs this game.")
        notes.file = path.name
        before = None if new else notes.model_dump(mode="json")
        yield Desk(saved, notes)
        if (after := notes.model_dump(mode="json")) != before:
            saved.remember(KEY, after)
