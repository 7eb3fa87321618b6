"""One game under test, beside a twin that is saved and loaded at every step."""

import json
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from random import Random
from typing import Any

from ..bots import ask
from ..game.game import Game
from ..kernel.action import Action
from ..kernel.errors import Refused
from ..kernel.event import Event
from ..kernel.seats import GM
from .differences import differences
from .failure import Failure, Remedy, need
from .hidden import check_hidden
from .leaks import Leaks, Past
from .members import check_drawing, check_reading
from .positions import parts_of, time_of
from .purity import without_random, without_the_clock
from .secrecy import Secrets, check_refusal, check_shown, check_told

_MOVES_PROBED = 3


@dataclass
class Case:
    """What the trials of one check have in common."""

    start: Callable[[int], Game]
    """A new game with that seed."""
    secrets: Secrets | None
    reveals: Collection[str]
    tried: list[str] = field(default_factory=list)
    """Actions that were legal for somebody once, to try where they may not be."""


class GameTrial:
    def __init__(self, case: Case, seed: int, leaks: Leaks) -> None:
        self.case, self.seed, self.leaks, self.rng = case, seed, leaks, Random(seed)
        self.actions: list[str] = []
        self.earlier: Any = None
        """The snapshot before the last step."""
        self.kept: tuple[Game, Any] | None = None

    @property
    def now(self) -> datetime:
        return time_of(len(self.actions))

    def begin(self) -> None:
        with without_random():
            self.game = self.case.start(self.seed)
            with without_the_clock():
                self.twin = self.case.start(self.seed)
            self._check_twin()

    def moves(self, name: str) -> list[Action]:
        return self.game.legal(self.game.seat(name), self.now)

    def words(self, move: Action) -> str:
        return self.game.roster.named(str(move))

    def step(self, name: str, words: str) -> None:
        """Raises `Refused`, with nothing changed, for an action that is not legal now."""
        at = self.now
        with without_random():
            seat, action = self.game.check(name, words, at)
            self.actions.append(f"{name}: {words}")
            self.earlier = self.snapshot
            try:
                self.game.step(seat, action, at)
            except Refused as late:
                raise Failure(f"`apply` refuses, too late: {late}", Remedy.LATE) from late
            with without_the_clock():
                try:
                    self.twin.act(name, action, at=at)
                except Refused as refusal:
                    fault = f"the same game, saved and loaded, refuses the last action: {refusal}"
                    raise Failure(fault, Remedy.REPLAY) from None
            self._check_twin()

    def inspect(self, name: str | None, viewer: str | None) -> list[Action]:
        """Checks what `name` may do and what `viewer` is shown, and returns the moves."""
        with without_random():
            moves = self._check_moves(name) if name else []
            self._check_secrecy(name, viewer)
        self._need_unchanged("`check`, `moves`, `view` or `guess`")
        return moves

    def inspect_closely(self, viewers: int) -> None:
        """The same for several seats, with the optional members, and with an eye on the clock."""
        game = self.game
        names: Sequence[str | None] = game.waiting_on or (None,)
        everyone = [None, *self.rng.sample(game.players, len(game.players))]
        for turn in range(viewers):
            name, viewer = names[turn % len(names)], everyone[turn % len(everyone)]
            moves = self.inspect(name, viewer)
        with without_random(), without_the_clock():
            check_drawing(game, viewer)
            for waiting in game.waiting_on[:1]:
                self.moves(waiting)
        for loss in differences(game.view(GM), self.twin.view(GM)):
            raise Failure(f"the view does not survive saving: {loss}", Remedy.REPLAY)
        if name:
            self._check_bots(name)
            if name != GM:  # The GM's posts are never read.
                with without_random():
                    check_reading(game, name, self.words(moves[0]), self.now)
            self._need_unchanged("`show`, `read_post` or a bot")
        self.check_guess_apart()

    def check_guess_apart(self) -> None:
        """The guess that was kept last time must not have moved on with the game."""
        if self.kept:
            guess, before = self.kept
            for change in differences(before, guess.snapshot()):
                fault = f"a guess shares a part of the state, and changed with it: {change}"
                raise Failure(self.game.named(fault), Remedy.SHARED)
        guess = self.game.guess(None, Random(self.seed))
        self.kept = guess, guess.snapshot()

    def _need_unchanged(self, suspects: str) -> None:
        for change in differences(self.snapshot, _snapshot(self.game)):
            fault = f"{suspects} has changed the state: {change}"
            raise Failure(self.game.named(fault), Remedy.READ_ONLY)

    def _check_moves(self, name: str) -> list[Action]:
        game, at, moves = self.game, self.now, self.moves(name)
        need(moves, f"the game waits on {name}, who has no move", Remedy.STUCK)
        moves += game.house_moves(game.seat(name), at)
        for kind in set(map(type, moves)).difference(game.rules.actions):
            raise Failure(f"`moves` lists a `{kind.__name__}`, which has no verb", Remedy.UNLISTED)
        for move in moves:
            self._need_legal(
                name, move.with_seats(game.roster.named), f"{name} is offered", Remedy.MOVES
            )
        for move in self.rng.sample(moves, min(len(moves), _MOVES_PROBED)):
            words = self.words(move)
            try:
                read = game.check(name, words, at)[1]
            except Refused as refusal:
                raise Failure(f'"{words}" cannot be typed: {refusal}', Remedy.WORDS) from None
            if read != move:
                raise Failure(game.named(f'"{words}" is read as {read!r}'), Remedy.WORDS)
            self.case.tried.append(words)
        return moves

    def _check_bots(self, name: str) -> None:
        game, seat = self.game, self.game.seat(name)
        for label, bot in game.ruleset.bots().items():
            with without_random():
                move = ask(bot, game, seat, self.rng)
            need(isinstance(move, Action), f'the bot "{label}" returns {move!r}', Remedy.BOT)
            self._need_legal(name, move, f'the bot "{label}" chooses', Remedy.BOT)

    def _need_legal(self, name: str, move: Action, how: str, remedy: Remedy) -> None:
        try:
            self.game.check(name, move, self.now)
        except Refused as refusal:
            fault = f'{how} "{self.words(move)}", which is refused: {refusal}'
            raise Failure(fault, remedy) from None

    def _check_twin(self) -> None:
        game, twin = self.game, self.twin
        for event, _ in game.table.told:
            if not isinstance(event, Event):
                raise Failure(game.named(f"{event!r} is told, and is no Event"), Remedy.EVENT)
        self.snapshot, saved = _snapshot(game), _snapshot(twin)
        first = self.snapshot | {"events": list(map(repr, game.events))}
        for difference in differences(first, saved | {"events": list(map(repr, twin.events))}):
            fault = f"the same seed and actions went another way: {difference}"
            raise Failure(game.named(fault), Remedy.REPLAY)
        twin.restore(json.loads(json.dumps(saved)))
        for loss in differences(game.state, twin.state):
            raise Failure(game.named(f"the state does not survive saving: {loss}"), Remedy.SAVING)
        for loss in differences(game.table.record.memory, twin.table.record.memory, ("memory",)):
            need(not loss.first, f"a memory does not survive saving: {loss}", Remedy.MEMORY)
        if self.case.secrets:
            check_told(game, self.case.secrets)

    def _check_secrecy(self, name: str | None, viewer: str | None) -> None:
        game, secrets, tried = self.game, self.case.secrets, self.case.tried
        state = game.ruleset.guess(game.state, game.viewer(viewer), self.rng)
        if state is None:
            for difference in differences(game.view(None), game.view(GM)):
                fault = f"the GM sees more than the public, so the game needs `guess`: {difference}"
                raise Failure(fault, Remedy.NO_GUESS)
            guess = game
        else:
            guess = Game(game.rules, game.seed, state, game.table.record.copy(), game.roster)
        check_shown(game, guess, viewer, self.now, secrets)
        check_hidden(game, viewer, self.earlier)
        for words in self.rng.sample(tried, min(len(tried), _MOVES_PROBED)):
            prober = self.rng.choice([name or GM, self.rng.choice(game.players or [GM])])
            check_refusal(game, guess, prober, words, self.now, secrets)
        if guess is not game and secrets is None:
            self.leaks.check(game, self.snapshot["state"], guess, viewer, self._past(viewer))

    def _past(self, viewer: str | None) -> Past:
        if not self.actions:
            return Past([(self.case.start(self.rng.getrandbits(32)) for _ in count())], dict)
        ways = [self._steps_again(viewer, same) for same in (True, False)]
        return Past(ways, lambda: self._before().view(viewer))

    def _before(self) -> Game:
        rules = self.game.rules
        return Game(rules, self.game.seed, *rules.load(self.earlier))

    def _steps_again(self, viewer: str | None, same: bool) -> Iterator[Game]:
        """The last step from guesses at the state before it: the same action, or its like."""
        before, at = self._before(), time_of(len(self.actions) - 1)
        name, words = parts_of(self.actions[-1])
        seat, action = before.check(name, words, at)
        while True:
            world = before.guess(viewer, self.rng)
            like = [move for move in world.legal(seat, at) if type(move) is type(action)]
            if not like or (same and action not in like):
                return
            world.step(seat, action if same else self.rng.choice(like), at)
            yield world


def _snapshot(game: Game) -> dict[str, Any]:
    """A house rule that only looks at its memory leaves an empty slot, which is no change."""
    snapshot = game.snapshot()
    record = snapshot["record"]
    record["memory"] = {owner: slot for owner, slot in record["memory"].items() if slot}
    return snapshot
