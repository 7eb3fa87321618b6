"""Whether a house rule would do what it says: games are played under one that watches.

A ruleset promises more by using more. One with `land` must let damage from anywhere land, and must
take its enemies and the parts of its turns through the action hooks. One whose rolls have a `kind`
must let a bonus help whoever rolls.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import get_args

from ..game.game import Game
from ..kernel.action import Action, inner_actions
from ..kernel.damage import Damage
from ..kernel.errors import Refused
from ..kernel.hooks import hook
from ..kernel.roll import Roll, RollKind
from ..kernel.seats import EVERYONE, Seat
from ..kernel.table import Table
from ..kernel.turn import Turn
from .failure import Failure, Remedy, need
from .positions import time_of

_STEPS = 300
_PROOFS = 5
"""Something that has gone wrong so often, and never right, is no accident."""
_BONUS, _BONUS_TRIES = 3, 24
_BLOW_EVERY, _STEPS_AFTER_BLOW, _DEADLY = 25, 8, 10**6


class Witness:
    """A house rule that notes what the hooks hear. It adds a bonus or a blow when it is told to."""

    def __init__(self) -> None:
        self.heard: list[Roll | Damage] = []
        """In this step."""
        self.open_turns: list[Turn] = []
        self.checked: set[str] = set()
        self.done: set[str] = set()
        self.bonus_at: int | None = None
        """The place in `heard` of the roll that gets a bonus."""
        self.blow: Damage | None = None
        """It is dealt when the next action has been carried out."""

    @hook
    def before_roll(self, roll: Roll) -> None:
        need(
            roll.kind in (None, *get_args(RollKind)),
            f'"{roll.kind}" is not a kind of roll',
            Remedy.ROLL_KIND,
        )
        if self.bonus_at == len(self.heard):
            roll.add(_BONUS, "the kit")
        self.heard.append(roll)

    @hook
    def after_damage(self, damage: Damage) -> None:
        self.heard.append(damage)

    @hook
    def check_action(self, seat: Seat) -> None:
        self.checked.add(seat)

    @hook
    def after_action(self, table: Table, seat: Seat, action: Action) -> None:
        if seat in table.roster.holders:
            self.done.add(action.verb)
        blow, self.blow = self.blow, None
        if blow:
            table.damage(blow, to=EVERYONE)

    @hook
    def turn_started(self, turn: Turn) -> None:
        self.open_turns.append(turn)

    @hook
    def turn_ended(self, table: Table, turn: Turn) -> None:
        if turn in self.open_turns:
            self.open_turns.remove(turn)
        elif table.wiring.land:
            fault = f"{turn.kind} {turn.number} ends, but has not begun or has ended already"
            raise Failure(fault, Remedy.TURN)


class HookTrial:
    """One random game under a `Witness`."""

    def __init__(self, start: Callable[[Witness], Game], seed: int) -> None:
        self.start, self.rng, self.witness = start, Random(seed), Witness()
        self.actions: list[str] = []
        self.posted_parts: list[str] = []
        self.attackers: Counter[str] = Counter()
        self.tries: Counter[str] = Counter()
        self.helped: set[str] = set()
        self.hindered: Counter[str] = Counter()
        self.landed: list[bool] = []

    def play(self) -> None:
        game = self.game = self.start(self.witness)
        while game.outcome is None and len(self.actions) < _STEPS:
            if game.table.wiring.land and len(self.actions) % _BLOW_EVERY == 0:
                self._try_blows()
            before, (seat, action) = game.copy(), self._random_move(game)
            self.actions.append(game.named(f"{seat}: {action}"))
            turns = list(self.witness.open_turns)
            heard = self._step(game, seat, action)
            self._note_actors(action, heard)
            self._try_bonuses(before, turns, seat, action, heard)
        self._check_actions()
        for sort, count in self.hindered.items():
            fault = f"a bonus on {sort} only ever hinders whoever rolls"
            need(count < _PROOFS or sort in self.helped, fault, Remedy.BONUS)
        fault = "damage from a house rule changes nothing"
        need(not self.landed or any(self.landed), fault, Remedy.LAND)

    def _random_move(self, game: Game) -> tuple[Seat, Action]:
        need(game.waiting_on, "after damage from a house rule, nobody is up", Remedy.FOLLOW_UP)
        name = self.rng.choice(game.waiting_on)
        moves = game.legal(game.seat(name), time_of(len(self.actions)))
        need(moves, f"after damage from a house rule, {name} has no move", Remedy.FOLLOW_UP)
        return game.seat(name), self.rng.choice(moves)

    def _step(self, game: Game, seat: Seat, action: Action) -> list[Roll | Damage]:
        self.witness.heard = []
        game.step(seat, action, time_of(len(self.actions) - 1))
        return self.witness.heard

    # Actions.

    def _note_actors(self, action: Action, heard: list[Roll | Damage]) -> None:
        self.posted_parts += [part.verb for part in inner_actions(action) if part.verb]
        for each in heard:
            if isinstance(each, Roll) and each.kind == "attack" and each.by:
                self.attackers[each.by] += 1
            elif isinstance(each, Damage) and each.source and self.game.table.wiring.land:
                self.attackers[each.source] += 1

    def _check_actions(self) -> None:
        seats, witness = self.game.roster.holders, self.witness
        enemies = [name for name in self.attackers.elements() if name not in seats]
        if len(enemies) >= _PROOFS and witness.checked <= seats.keys():
            fault = f"{enemies[0]} attacks, but no action of theirs reaches the action hooks"
            raise Failure(self.game.named(fault), Remedy.ATTEMPT)
        parts = self.posted_parts
        if self.game.table.wiring.land and len(parts) >= _PROOFS and witness.done.isdisjoint(parts):
            fault = f'"{parts[0]}" is a part of a turn, and never reaches `after_action`'
            raise Failure(fault, Remedy.ATTEMPT)

    # Rolls.

    def _try_bonuses(
        self,
        before: Game,
        turns: list[Turn],
        seat: Seat,
        action: Action,
        heard: list[Roll | Damage],
    ) -> None:
        """Takes the step again with the same dice, and with a bonus on one roll."""
        witness, open_now = self.witness, self.witness.open_turns
        for place, roll in enumerate(heard):
            if not isinstance(roll, Roll) or roll.kind not in _GAINS or not roll.by:
                continue
            sort = f'the {roll.kind} roll for "{re.sub(_NAMES_AND_NUMBERS, "…", roll.purpose)}"'
            if sort in self.helped or self.tries[sort] >= _BONUS_TRIES:
                continue
            self.tries[sort] += 1
            witness.bonus_at, witness.open_turns = place, list(turns)
            again = self._step(before.copy(), seat, action)
            witness.bonus_at, witness.open_turns = None, open_now
            gain = _gain(roll, again[place + 1 :]) - _gain(roll, heard[place + 1 :])
            if gain > 0:
                self.helped.add(sort)
            elif gain < 0:
                self.hindered[sort] += 1

    # Damage.

    def _try_blows(self) -> None:
        """In copies of the game, a hook deals a deadly blow to a player, and to somebody else."""
        witness, open_now = self.witness, self.witness.open_turns
        checked, done = set(witness.checked), set(witness.done)
        for target in self._some_targets():
            move, spared, struck = self._random_move(self.game), self.game.copy(), self.game.copy()
            witness.open_turns = list(open_now)
            self._step(spared, *move)
            witness.open_turns = list(open_now)
            witness.blow = Damage(source=None, target=target, base=_DEADLY)
            with suppress(Refused):  # `land` may say that this target cannot be hurt now.
                self._step(struck, *move)
                self.landed.append(struck.snapshot()["state"] != spared.snapshot()["state"])
                fault = struck.named(f"a house rule's deadly blow to {target} is not followed up")
                need(
                    self._is_settled(struck) or not self._is_settled(spared),
                    fault,
                    Remedy.FOLLOW_UP,
                )
                for _ in range(_STEPS_AFTER_BLOW):
                    if struck.outcome is None:
                        self._step(struck, *self._random_move(struck))
        witness.open_turns, witness.checked, witness.done = open_now, checked, done

    def _some_targets(self) -> Iterator[str]:
        targets = self.game.ruleset.targets(self.game.state)
        others = list(targets.values() if isinstance(targets, Mapping) else targets)
        for group in (self.game.table.seats, others):
            if group:
                yield self.rng.choice(group)

    def _is_settled(self, game: Game) -> bool:
        """Whether `edited`, which sees to deaths too, finds nothing left to do."""
        edited, open_now = game.copy(), list(self.witness.open_turns)
        if edited.outcome is None:
            edited.ruleset.edited(edited.state, edited.table)
        self.witness.open_turns = open_now
        return bool(edited.snapshot()["state"] == game.snapshot()["state"])


_NAMES_AND_NUMBERS = "\ufdd0.*?\ufdd1|[0-9]+"
_GAINS = ("attack", "damage", "healing", "defence")
"""The kinds of roll whose gain shows in the damage that follows."""


def _gain(roll: Roll, later: list[Roll | Damage]) -> int:
    """What came of a roll for whoever made it, before their next of its kind."""
    for each in later:
        if isinstance(each, Roll):
            if (each.kind, each.by) == (roll.kind, roll.by):
                break
        elif roll.kind == "defence":
            if each.target == roll.by and not each.healing:
                return -each.amount
        elif each.source == roll.by and each.healing == (roll.kind == "healing"):
            return each.amount
    return 0
