"""The interface that every game implements."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypeVar

from ..blocks import Block, Report
from . import setup
from .action import Action
from .damage import Damage
from .errors import NotYet, Refused
from .post import Found, Post, Visit
from .seats import Seat, Viewer
from .table import Table

State = TypeVar("State")

Bot: TypeAlias = Callable[[Any, Seat, Sequence[Action], Random], Action]
"""Given a seat's view, the seat, its moves and a source of chance, it chooses a move."""


class Fixed:
    """A base for content in a state, such as a card. It never changes, so copies share it."""

    __slots__ = ()

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Ruleset(ABC, Generic[State]):
    """The rules of one game. The first line of a subclass's docstring describes it in `list`.

    The state is plain dataclasses, changed in place. It is saved as the type that `start` says
    it returns. One instance serves every game, so it keeps nothing on itself.
    """

    Setup: ClassVar[type[setup.Setup]] = setup.Setup
    actions: ClassVar[Sequence[type[Action]]]

    @abstractmethod
    def start(self, setup: Any, table: Table) -> State:
        """The first state. The setup's players are in `table.seats`, in order."""

    @abstractmethod
    def waiting_on(self, state: State) -> Sequence[Seat]:
        """The seats that owe an action; the GM's when only `advance` is left."""

    @abstractmethod
    def moves(self, state: State, seat: Seat) -> Iterable[Action]:
        """The legal actions, or a fair finite choice of them."""

    @abstractmethod
    def apply(self, state: State, seat: Seat, action: Any, table: Table) -> None:
        """Carries out an action that has passed `check`."""

    @abstractmethod
    def view(self, state: State, seat: Viewer) -> Any:
        """A dataclass or dict, built up from what that seat may know."""

    @abstractmethod
    def outcome(self, state: State) -> Sequence[str] | None:
        """The winners (none, for a draw), or None while the game runs."""

    # The rest is optional.

    content: ClassVar[Path | None] = None
    """A TOML setup that ships with the ruleset."""
    hooks: ClassVar[Sequence[object]] = ()
    """Modules or objects that hold the ruleset's own hook implementations."""
    rounds: ClassVar[Collection[str]] = ()
    """The kinds of turn that open a round. Posts from before the round are late."""
    moves_obey_hooks: ClassVar[bool | Collection[type[Action]]] = False
    """`moves` lists nothing that the ruleset's own `check_action` refuses, so none is asked.

    It may also be the kinds of action of which that is true.
    """
    state_version: ClassVar[int] = 1
    """Goes up when the saved state changes shape: see `migrate`."""

    def check(self, state: State, seat: Seat, action: Any) -> None:
        """Raises `Refused` with a reason that a player understands. Changes nothing.

        By default, an action must be among `moves`.
        """
        moves = list(self.moves(state, seat))
        if not moves and seat not in self.waiting_on(state):
            raise NotYet(f"It is not {seat}'s turn.")
        if action not in moves:
            raise Refused(f'{seat} cannot "{action}" now.')

    def check_time(self, state: State, seat: Seat, action: Any, table: Table) -> None:
        """Raises `Refused` if `table.now` is too late for an action. It comes before `check`."""
        return

    def land(self, state: State, damage: Damage, table: Table) -> None:
        """Changes the target of a hit or a healing whose class has no `land` of its own.

        With this, the damage of a house rule lands, and the GM has `hurt` and `heal`.
        """
        return

    def follow_up(self, state: State, table: Table) -> None:
        """Ends a step in which `land` was called: sees to deaths, wins and whose turn it is."""
        return

    def guess(self, state: State, seat: Viewer, rng: Random) -> State | None:
        """A new state, with all that the seat cannot see dealt again. None: nothing is secret."""
        return None

    def seems_waiting_on(self, state: State, viewer: Viewer) -> Sequence[Seat]:
        """What a viewer other than the GM is told, where `waiting_on` is itself a secret."""
        return self.waiting_on(state)

    def show(self, view: Any) -> Sequence[Block] | None:
        """How to draw a view. None draws its fields as grids."""
        return None

    def phrasebook(self) -> type | None:
        """A subclass of `toolkit.reading.Phrasebook`: how this game's posts are written."""
        return None

    def read_post(self, state: State, post: Post) -> Iterable[Found] | None:
        """What a post does; raises `Unclear` or `Refused`. None leaves it to the reader."""
        return None

    def attendance(
        self, state: State, visits: Sequence[Visit]
    ) -> Iterable[tuple[Action, datetime]] | None:
        """For rules about who has posted when, talk included: the GM's actions that note it down.

        It is asked after each public `read`, and a visit may come again: leave out what the state
        already knows. None: the game has no such rules.
        """
        return None

    def deadline(self, state: State) -> datetime | None:
        """When the GM should `advance`, if the rules say. Everybody may know it."""
        return None

    def away(self, state: State, now: datetime) -> Iterable[Seat]:
        """The seats whose players are known to be away, and are not to be reminded."""
        return ()

    def targets(self, state: State) -> Iterable[str] | Mapping[str, str]:
        """What a `Target` may name besides the players: enemies in sight, say. Names, or to ids."""
        return ()

    def reserved_names(self, state: State) -> Iterable[str]:
        """The names that no player may take. By default, those of the `targets`, in full."""
        targets = self.targets(state)
        if not isinstance(targets, Mapping):
            return targets
        longest = {targets[name]: name for name in sorted(targets, key=len)}
        return [*longest, *longest.values()]

    def side(self, state: State, seat: Seat) -> str:
        """Whom a seat's win counts for: its name in `outcome`."""
        return seat

    def traits(self, state: State, seat: Seat) -> Iterable[str]:
        """What a seat was dealt, such as a role. `simulate` reports what each does for a win."""
        return ()

    def bots(self) -> Mapping[str, Bot]:
        """The ruleset's own bots, by name. `play` uses the first."""
        return {}

    def replaced(self, state: State, seat: Seat, table: Table) -> None:
        """A new player has taken the seat. Clears what belonged to the person and not the seat."""
        return

    def edited(self, state: State, table: Table) -> None:
        """The GM has changed one value. Raises `Refused` if it cannot stand, or follows it up."""
        return

    def revise(self, state: State, old: Any, new: Any, table: Table) -> None:
        """Takes a changed setup into a running game, or raises `Refused`."""
        raise Refused("This ruleset cannot take a changed setup into a running game.")

    def migrate(self, state: Any, version: int) -> Any:
        """A state that was saved as JSON under `version`, as JSON for the next version."""
        raise NotImplementedError(f"no migration from state version {version}")

    def migrate_setup(self, tables: dict[str, Any], version: int) -> dict[str, Any]:
        """The same for a saved setup, which leaves out the options that the GM did not set."""
        return tables

    def tools(self) -> Sequence[Callable[..., Report]]:
        """Calculators, each run as `rulewright RULESET NAME`."""
        return ()
