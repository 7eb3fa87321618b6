"""A practice game that calls every hook, so that a house rule can be tested with nothing else."""

from copy import deepcopy
from dataclasses import dataclass
from random import Random

from ..kernel.action import Action
from ..kernel.damage import Damage
from ..kernel.errors import Refused
from ..kernel.ruleset import Ruleset
from ..kernel.seats import EVERYONE, GM, Seat, Viewer
from ..kernel.setup import PlayerRow, Setup
from ..kernel.table import Table

HP = 20
ROUNDS = 20
NUMBERS = range(1000, 10000)


class Punch(Action):
    """Hit somebody for 1d6."""

    target: Seat


class Rest(Action):
    """Heal 1."""


@dataclass(slots=True)
class State:
    hp: dict[Seat, int]
    lockers: dict[Seat, int]
    """Each player's secret number. It does nothing, but a house rule must not give it away."""
    turn: int = 0


class SparringSetup(Setup):
    players: tuple[PlayerRow, ...] = tuple(PlayerRow(name=name) for name in ("Ana", "Bo", "Cy"))


class Sparring(Ruleset[State]):
    """Ana, Bo and Cy punch or rest in turn, until one falls or twenty rounds have passed."""

    Setup = SparringSetup
    actions = (Punch, Rest)
    rounds = ("round",)

    def start(self, setup: SparringSetup, table: Table) -> State:
        table.turn("round", 1)
        lockers = {seat: table.pick(NUMBERS) for seat in table.seats}
        return State(dict.fromkeys(table.seats, HP), lockers)

    def waiting_on(self, state: State) -> list[Seat]:
        return [list(state.hp)[state.turn % len(state.hp)]]

    def moves(self, state: State, seat: Seat) -> list[Action]:
        if seat not in self.waiting_on(state):
            return []
        return [*(Punch(target=other) for other in state.hp if other != seat), Rest()]

    def check(self, state: State, seat: Seat, action: Action) -> None:
        if action not in self.moves(state, seat):
            raise Refused(f"{seat} must wait their turn, then rest or hit another.", public=True)

    def apply(self, state: State, seat: Seat, action: Action, table: Table) -> None:
        if isinstance(action, Punch):
            base = table.roll("1d6", "a punch", kind="damage", by=seat, to=EVERYONE).total
            table.damage(Damage(source=seat, target=action.target, base=base), to=EVERYONE)
        else:
            table.damage(Damage(source=seat, target=seat, base=1, healing=True), to=EVERYONE)
        state.turn += 1
        rounds, into_the_next = divmod(state.turn, len(state.hp))
        if not into_the_next:
            table.end_turn("round", rounds)
            table.turn("round", rounds + 1)

    def land(self, state: State, damage: Damage, table: Table) -> None:
        state.hp[Seat(damage.target)] += damage.amount if damage.healing else -damage.amount

    def view(self, state: State, seat: Viewer) -> dict[str, object]:
        known = {owner: number for owner, number in state.lockers.items() if seat in (owner, GM)}
        return {"hp": state.hp, "lockers": known}

    def outcome(self, state: State) -> list[Seat] | None:
        if min(state.hp.values()) > 0 and state.turn < ROUNDS * len(state.hp):
            return None
        return [seat for seat, hp in state.hp.items() if hp == max(state.hp.values())]

    def guess(self, state: State, seat: Viewer, rng: Random) -> State:
        guess = deepcopy(state)
        guess.lockers |= {o: rng.choice(NUMBERS) for o in state.hp if seat not in (o, GM)}
        return guess
