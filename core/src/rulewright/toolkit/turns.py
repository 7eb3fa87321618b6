"""Rounds, phases, turn order and reactions, among players and the characters that the GM runs.

A character is a text: a player's seat, or the name of somebody whom the GM runs.
"""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Protocol, TypeVar

from ..kernel.action import Action, Advance, Bare, Pick
from ..kernel.errors import NotYet, Refused
from ..kernel.event import Heading, Message
from ..kernel.names import listed
from ..kernel.seats import EVERYONE, GM, Seat
from ..kernel.table import Table
from .declared import DeclaredRuleset

ROUND, TURN = "round", "turn"
_MOST_LISTED = 12


@dataclass(slots=True)
class Turns:
    """Where a game is in its round. A `TurnRuleset` keeps one in its state, as `turns`."""

    players: list[Seat]
    round: int = 0
    phase: str = ""
    to_act: list[str] = field(default_factory=list)
    """Who has yet to act in this phase."""
    begun: list[str] = field(default_factory=list)
    """Whose turns have begun and not ended."""
    asked: list[str] = field(default_factory=list)
    """Who has yet to react."""
    paused: bool = False

    def ask(self, *characters: str) -> None:
        """Pauses the turn until each of these has reacted. Then `resume` is called."""
        self.asked += characters
        self.paused = True


class Order(Action):
    """Act for a character that the GM runs. A subclass narrows `action` to what they can do."""

    by = "gm"
    verb_optional = True
    character: Annotated[str | None, Pick("character", targets=True), Bare()] = None
    action: Action


class HasTurns(Protocol):
    turns: Turns


State = TypeVar("State", bound=HasTurns)


class TurnRuleset(DeclaredRuleset[State]):
    """It has `waiting_on`, `moves`, `check` and `apply` already. `start` ends with `carry_on`."""

    rounds = (ROUND,)
    phases: ClassVar[Sequence[str]] = ("actions",)
    """The parts of a round. Each is also a kind of turn."""
    in_any_order: ClassVar[Collection[str]] = ()
    """The phases in which nobody has to wait for another."""

    @abstractmethod
    def standing(self, state: State) -> Collection[str]:
        """The characters who can still act."""

    @abstractmethod
    def choices(self, state: State, character: str) -> Iterable[Action]:
        """All that a character could do, if it were their turn."""

    @abstractmethod
    def perform(self, state: State, character: str, action: Any, table: Table) -> None:
        """Carries out a choice or a reaction. It may call `state.turns.ask`."""

    def order(self, state: State, phase: str, table: Table) -> Iterable[str]:
        """Who acts in a phase that now begins. By default, all who are standing."""
        return self.standing(state)

    def reactions(self, state: State, character: str) -> Iterable[Action]:
        """The answers of a character who has been asked to react."""
        return ()

    def resume(self, state: State, table: Table) -> None:
        """Finishes a paused turn, once all have reacted."""

    def script(self, state: State, character: str, choices: list[Action], table: Table) -> Action:
        """What `advance` does for a character. By default, their first choice."""
        return choices[0]

    def runner(self, state: State, character: str) -> Seat:
        """The seat that acts for a character."""
        return Seat(character) if character in state.turns.players else GM

    def up(self, state: State) -> list[str]:
        """The characters who may act or react now."""
        turns = state.turns
        if turns.asked:
            return turns.asked[:1]
        return list(turns.to_act) if turns.phase in self.in_any_order else turns.to_act[:1]

    def carry_on(self, state: State, table: Table) -> None:
        """Ends and begins turns, phases and rounds, until somebody has to act."""
        turns = state.turns
        while self.outcome(state) is None:
            standing = self.standing(state)
            turns.asked = [each for each in turns.asked if each in standing]
            turns.to_act = [each for each in turns.to_act if each in standing]
            if turns.asked:
                return
            if turns.paused:
                turns.paused = False
                self.resume(state, table)
            elif done := [each for each in turns.begun if each not in turns.to_act]:
                turns.begun.remove(done[0])
                table.end_turn(TURN, turns.round, Seat(done[0]))
            elif due := [each for each in self.up(state) if each not in turns.begun]:
                turns.begun.append(due[0])
                table.turn(TURN, turns.round, Seat(due[0]))
            elif turns.to_act:
                return
            else:
                self._next_phase(state, table)

    # The members of `Ruleset`.

    def waiting_on(self, state: State) -> list[Seat]:
        return list(dict.fromkeys(self.runner(state, each) for each in self.up(state)))

    def moves(self, state: State, seat: Seat) -> list[Action]:
        theirs = self._up_for(state, seat)
        if seat != GM:
            return self._open_to(state, theirs[0]) if theirs else []
        orders = [
            kind(character=character, action=action)
            for kind in self.actions
            if issubclass(kind, Order)
            for character in theirs
            for action in self._open_to(state, character)
        ]
        return [Advance(), *orders]

    def check(self, state: State, seat: Seat, action: Action) -> None:
        if isinstance(action, Advance):
            return
        character, deed = self._deed(state, seat, action)
        if character is None:
            raise Refused("There is nobody left for you to act for.")
        is_up = character in self.up(state)
        if is_up and deed in self._open_to(state, character):
            return
        if is_up and not state.turns.asked:
            raise Refused(self._advice(state, character, deed))
        # A choice keeps until its turn comes. A reaction to a roll not yet made does not.
        if deed in self.choices(state, character):
            doing = "react" if state.turns.asked else "act"
            raise NotYet(f"{listed(self.up(state))} must {doing} first.", public=True)
        raise Refused(self._advice(state, character, deed))

    def apply(self, state: State, seat: Seat, action: Action, table: Table) -> None:
        if not isinstance(action, Advance):
            character, deed = self._deed(state, seat, action)
            assert character
            self._act(state, character, deed, table, posted=deed is action)
            return
        self._follow_script(state, self.up(state)[0], table)
        played_in = state.turns.round
        while self.outcome(state) is None and state.turns.round == played_in:
            if not (theirs := self._up_for(state, GM)):
                break
            self._follow_script(state, theirs[0], table)

    def targets(self, state: State) -> list[str]:
        return [each for each in self.standing(state) if each not in state.turns.players]

    def follow_up(self, state: State, table: Table) -> None:
        self.carry_on(state, table)

    def edited(self, state: State, table: Table) -> None:
        super().edited(state, table)
        self.carry_on(state, table)

    def _up_for(self, state: State, seat: Seat) -> list[str]:
        return [each for each in self.up(state) if self.runner(state, each) == seat]

    def _open_to(self, state: State, character: str) -> list[Action]:
        listing = self.reactions if state.turns.asked else self.choices
        return list(listing(state, character))

    def _deed(self, state: State, seat: Seat, action: Action) -> tuple[str | None, Action]:
        """Whom a seat's action is for, and what they are to do."""
        candidates = (*self.up(state), *state.turns.to_act, *self.standing(state))
        character = next((each for each in candidates if self.runner(state, each) == seat), None)
        if isinstance(action, Order):
            return action.character or character, action.action
        return character, action

    def _advice(self, state: State, character: str, deed: Action) -> str:
        choices = self._open_to(state, character) if character in self.up(state) else []
        refusal = f'{character} cannot "{deed}" now.'
        if not 0 < len(choices) <= _MOST_LISTED:
            return refusal
        return f"{refusal} Choose from {listed([str(choice) for choice in choices], 'or')}."

    def _follow_script(self, state: State, character: str, table: Table) -> None:
        allowed = [
            each for each in self._open_to(state, character) if table.allows(character, each)
        ]
        deed = self.script(state, character, allowed, table) if allowed else None
        self._act(state, character, deed, table, posted=False)

    def _act(
        self, state: State, character: str, deed: Action | None, table: Table, *, posted: bool
    ) -> None:
        """The core takes a `posted` action through the action hooks. Any other goes here."""
        (state.turns.asked or state.turns.to_act).remove(character)
        if deed is None:
            table.tell(Message(f"{character} can do nothing."), to=EVERYONE)
        elif posted:
            self.perform(state, character, deed, table)
        else:
            table.attempt(character, deed, lambda: self.perform(state, character, deed, table))
        self.carry_on(state, table)

    def _next_phase(self, state: State, table: Table) -> None:
        turns, phases = state.turns, self.phases
        table.trigger("A phase in which nobody acts")
        if turns.round:
            table.end_turn(turns.phase, turns.round)
        if turns.round and turns.phase != phases[-1]:
            turns.phase = phases[phases.index(turns.phase) + 1]
        else:
            turns.round, turns.phase = turns.round + 1, phases[0]
            table.turn(ROUND, turns.round)
            table.tell(Heading(f"Round {turns.round}"), to=EVERYONE)
        table.turn(turns.phase, turns.round)
        turns.to_act = list(self.order(state, turns.phase, table))
