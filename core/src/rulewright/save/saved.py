"""The one door to a saved game."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from ..game.game import Game
from ..kernel.action import Action
from ..kernel.errors import InputError, Refused, Unclear
from ..kernel.names import listed
from ..kernel.seats import GM
from ..posts.post import ThreadPost
from ..report.audit import Findings
from ..report.done import Done, NeedsRewrite, Reading, Undone
from ..report.looks import Inbox, Letter, Log, Moves, Outbox, Status
from ..report.story import entry_blocks
from ..setup.changes import changes
from ..setup.load import SetupLike, load_setup
from . import file, outbox, undo
from .chronicle import Chronicle
from .record import inbox
from .record.inputs import Input, Inputs
from .steps import log_of, mark_of
from .store import Store

if TYPE_CHECKING:
    from .record.record import Record

_D = TypeVar("_D", bound=Done)
FilePath = str | PathLike[str]


class SavedGame:
    """Each method is whole or not at all, and is on disk when it returns.

    No lock is held between two calls, so a program may keep a save open while others use it.
    A method that changes the game takes `dry_run`, which saves nothing, and `rewrite`, without
    which it raises `NeedsRewrite` if it would change what players have been told.
    """

    start: Done
    """After `create`: what happened at the start, and the commitment."""

    def __init__(self, store: Store, *, write: bool) -> None:
        self._store, self._write = store, write
        self._open = True

    @classmethod
    @contextmanager
    def open(cls, path: FilePath, *, write: bool = False) -> Iterator[Self]:
        with cls._opened(Path(path), None, write) as saved:
            yield saved

    @classmethod
    @contextmanager
    def create(cls, path: FilePath, game: Game) -> Iterator[Self]:
        """Saves a game that has just been started. An existing file is never overwritten."""
        from .starting import write_new_game

        promise, segment = write_new_game(Path(path), game)
        told = game.table.told
        with cls._opened(Path(path), game, write=True) as saved:
            game.table.told = told
            store = saved._store
            saved.start = Done(position=store.position, segments=[segment], commitment=promise)
            saved.start.messages_waiting = not outbox.is_empty(store)
            yield saved

    @classmethod
    @contextmanager
    def _opened(cls, path: Path, game: Game | None, write: bool) -> Iterator[Self]:
        with closing(Store(path, file.connect(path), game)) as store:
            saved = cls(store, write=write)
            saved.game.keeper = saved
            try:
                yield saved
            finally:
                saved._open = False
                store.position.let_go()
                store.game.keeper = None

    @property
    def game(self) -> Game:
        """The game as it stands. While the save is open, its `act` and `edit` are the save's."""
        if self._open:
            with self._store.transaction():
                pass
        return self._store.game

    @property
    def path(self) -> Path:
        return self._store.path

    # Changing the game.

    def act(
        self,
        name: str,
        action: Action | str,
        *,
        at: datetime | None = None,
        dice: Sequence[int] | None = None,
        rewrite: bool = False,
        dry_run: bool = False,
        send_refusal: bool = True,
    ) -> Done:
        """One action, for a player or `gm`.

        A private reason for refusing it goes to that player's outbox, unless `send_refusal` is
        off because they are shown the refusal itself.
        """
        try:
            with self._command(Done, "act", rewrite, dry_run) as (record, done):
                record.act(name, str(action), at, None if dice is None else list(dice))
        except Refused as refusal:
            private = not (refusal.public or isinstance(refusal, Unclear | NeedsRewrite))
            if private and send_refusal and not dry_run and (seat := self.game.seat(name)) != GM:
                letter = outbox.plain_letter("refusal", seat, f'"{action}" was refused. {refusal}')
                with self.transaction():
                    outbox.add(self._store, seat, letter, undoable=False)
            raise
        return done

    def read(
        self,
        *files: Iterable[ThreadPost],
        private: bool = False,
        until: datetime | None = None,
        rewrite: bool = False,
        dry_run: bool = False,
    ) -> Reading:
        """Puts a thread's new posts in the record. Its files may overlap, and be in any order."""
        from .record.spool import Spool

        with Spool() as spool:
            spool.fill(files, private=private)
            with self._command(Reading, "read", rewrite, dry_run) as (record, done):
                done.private = private
                record.read(spool, until)
        return done

    def rule(
        self,
        numbers: int | Sequence[int],
        meant: str | Sequence[str] = (),
        *,
        accept: bool = False,
        ignore: bool = False,
        rewrite: bool = False,
        dry_run: bool = False,
    ) -> Done:
        """Says what a post meant: these actions, its guess (`accept`), or nothing (`ignore`)."""
        actions = [meant] if isinstance(meant, str) else list(meant)
        if [bool(actions), accept, ignore].count(True) != 1:
            raise InputError("A ruling is one of these: what the post meant, accept, or ignore.")
        with self._command(Done, "rule", rewrite, dry_run) as (record, done):
            record.rule(
                [numbers] if isinstance(numbers, int) else numbers, None if accept else actions
            )
        return done

    def edit(
        self,
        path: str,
        value: str,
        why: str = "",
        *,
        at: datetime | None = None,
        rewrite: bool = False,
        dry_run: bool = False,
    ) -> Done:
        """Overrides one value, such as `players.Dan.hp`."""
        with self._command(Done, "edit", rewrite, dry_run) as (record, done):
            record.summary = f"edit {path} {value}"
            record.put(Input("edit", datetime.now(UTC), True, GM, [path, str(value), why]), at)
        return done

    def update(
        self,
        setup: SetupLike,
        *,
        at: datetime | None = None,
        rewrite: bool = False,
        dry_run: bool = False,
    ) -> Done:
        """Takes in a changed setup: a file, or its tables. What it leaves out stays as it is."""
        store = self._store
        with store.transaction():
            in_force = store.setup_id(store.snapshot)
            old = store.setup(in_force)
        new = load_setup(store.game.ruleset, setup, running=old)
        with self._command(Done, "update", rewrite, dry_run) as (record, done):
            if store.setup_id(store.snapshot) != in_force:
                raise InputError("Another command has just changed the setup. Try again.")
            done.changes = changes(old, new)
            if done.changes:
                record.update(new, at)
        return done

    def undo(self, count: int = 1) -> Undone:
        """Takes back the last commands. A whole read is one, and so is a whole rewrite."""
        with self.transaction():
            commands = undo.undo(self._store, count)
            done = Undone(
                position=self._store.position, how="undone", commands=[*commands.values()]
            )
            if told := outbox.already_told(self._store, commands):
                advice = "Tell them that it is taken back."
                done.notes.append(
                    f"Messages about this were already sent to {listed(told)}. {advice}"
                )
            return done

    def redo(self, count: int = 1) -> Undone:
        with self.transaction():
            commands = undo.redo(self._store, count)
            return Undone(
                position=self._store.position, how="redone", commands=[*commands.values()]
            )

    @contextmanager
    def _command(
        self, kind: type[_D], name: str, rewrite: bool, dry_run: bool
    ) -> Iterator[tuple["Record", _D]]:
        from .record.record import Record  # A command that only looks need not wait for it.

        store = self._store
        self._check_writable()
        with store.transaction(write=True, keep=not dry_run):
            store.begin_command()
            done = kind(position=store.position)
            record = Record(store, done, rewrite=rewrite)
            store.game.keeper = None
            try:
                yield record, done
            finally:
                store.game.keeper = self
            if record.summary:
                store.end_command(name, record.summary, rewrite=done.rewritten)
            done.messages_waiting = not dry_run and not outbox.is_empty(store)
            if dry_run:
                done.notes.append("Dry run: nothing was saved.")

    def transaction(self) -> AbstractContextManager[None]:
        """Makes several calls whole or not at all. No other program can change the save in it."""
        self._check_writable()
        return self._store.transaction(write=True)

    def _check_writable(self) -> None:
        if not self._write:
            raise InputError(f"{self.path} is open for reading. Open it with write=True.")

    # Looking. A viewer is a player's name, `gm`, or None for the public.

    def status(self, viewer: str | None = None) -> Status:
        with self._store.transaction():
            reminders = inbox.reminders_for(Inputs(self._store), self._store.game)
            return Status(position=self._store.position, viewer=viewer, reminders=reminders)

    def log(
        self,
        viewer: str | None = None,
        *,
        since: int | None = None,
        kind: str | None = None,
        about: str | None = None,
    ) -> Log:
        """The events after the viewer's step `since`, of one `kind`, or `about` one player."""
        with self._store.transaction():
            game = self._store.game
            named = game.seat(about) if about else ""
            log = log_of(self._store, game.viewer(viewer), since)
            log = [
                item for item in log if kind in (None, item.entry.kind) and named in item.entry.text
            ]
            return Log(position=self._store.position, viewer=viewer, events=log)

    def moves(self, name: str) -> Moves:
        with self._store.transaction():
            moves = self._store.game.moves(name)
            return Moves(position=self._store.position, viewer=name, moves=moves)

    def inbox(self, viewer: str | None = None, *, everything: bool = False) -> Inbox:
        """What waits for the GM. With `everything`, this round's other posts as well."""
        with self._store.transaction():
            game, inputs = self._store.game, Inputs(self._store)
            items = (
                inbox.with_this_round(inputs, game) if everything else inbox.waiting(inputs, game)
            )
            return Inbox(
                position=self._store.position,
                viewer=viewer,
                posts=[inbox.as_post(item, game) for item in items],
                early=[inbox.as_post(item, game) for item in inbox.early(inputs)],
            )

    def outbox(self, *, sent: bool = False) -> Outbox:
        """The private messages that have yet to be sent; or those that have been."""
        with self._store.transaction():
            game, letters = self._store.game, []
            for id_, seat, entry in outbox.messages(self._store, sent=sent):
                to, text = game.roster.named(seat), game.roster.named(entry.read_by(seat))
                letters.append(Letter(id_, seat, to, text, [*entry_blocks(game, entry, seat)]))
            return Outbox(position=self._store.position, letters=letters)

    def mark_sent(self, ids: int | Iterable[int]) -> None:
        with self.transaction():
            outbox.mark_sent(self._store, [ids] if isinstance(ids, int) else ids)

    def mark(self, viewer: str | None = None) -> str:
        """A short text that changes when, and only when, what the viewer can see has changed."""
        with self._store.transaction():
            return mark_of(self._store, self._store.game.viewer(viewer))

    def turn(self, name: str) -> str:
        """A short text that changes when this player or `gm` acts, and when a round opens.

        A front end sends it with a form. If it differs when the form comes back, the move has
        been made already, or was meant for an earlier round.
        """
        with self._store.transaction():
            query = "SELECT total(seat = ?), count(openings) FROM steps WHERE live"
            moves, rounds = self._store.db.execute(query, (self._store.game.seat(name),)).fetchone()
        return f"{rounds}.{moves:.0f}"

    def chronicle(self, viewer: str | None = None, *, most_steps: int | None = None) -> Chronicle:
        """The whole game as the viewer knows it, or just its last steps."""
        with self._store.transaction():
            return Chronicle(self._store, self._store.game.viewer(viewer), most_steps)

    # A front end's own data. It is saved with the game, and undo leaves it alone.

    def recall(self, key: str, default: Any = None) -> Any:
        with self._store.transaction():
            query = "SELECT value FROM memory WHERE key = ?"
            row = self._store.db.execute(query, (key,)).fetchone()
        return json.loads(row[0]) if row else default

    def remember(self, key: str, value: Any) -> None:
        """Keeps a JSON value. None forgets it."""
        with self.transaction():
            self._store.db.execute("DELETE FROM memory WHERE key = ?", (key,))
            if value is not None:
                self._store.db.execute("INSERT INTO memory VALUES (?, ?)", (key, json.dumps(value)))

    # Checks and copies.

    def verify(self, commitment: str | None = None) -> Findings:
        """Plays the whole game again. `commitment` is the one that the players were given."""
        from .audit.verify import verify

        with self._store.transaction():
            return verify(self._store, commitment)

    def backup(self, path: FilePath) -> None:
        """Writes a whole copy to a new file, even while another program is changing the save."""
        with self._store.transaction(), file.new_file(Path(path)) as copy:
            self._store.file.backup(copy)

    def handout(self, path: FilePath) -> None:
        """Writes a copy for the players to verify. It shows every secret, and the dice to come."""
        from .audit.handout import make_handout

        with self._store.transaction(), closing(file.in_memory(self._store.db)) as copy:
            make_handout(copy)
            with file.new_file(Path(path)) as written:
                copy.backup(written)
