"""Kuhn poker: a ruleset with a secret, and so with `guess`."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

from rulewright import GM, Action, InputError, Refused, Ruleset, Seat, Table, Viewer

CARDS = ("Jack", "Queen", "King")


class Pass(Action):
    """Check, or fold to a bet."""


class Bet(Action):
    """Bet, or call a bet."""


CHOICES = [Pass(), Bet()]


@dataclass(slots=True)
class State:
    seats: list[Seat]
    deck: list[int]
    """Each player's card, and then the one left over."""
    calls: list[str]

    @property
    def up(self) -> Seat:
        return self.seats[len(self.calls) % 2]


class KuhnPoker(Ruleset[State]):
    """Kuhn poker: three cards, two players and one bet."""

    actions = (Pass, Bet)
    content = Path(__file__).with_name("setup.toml")

    def start(self, setup: object, table: Table) -> State:
        seats, deck = table.seats, [0, 1, 2]
        if len(seats) != 2:
            raise InputError("Kuhn poker is for two players.")
        table.shuffle(deck)
        return State(seats, deck, [])

    def waiting_on(self, state: State) -> list[Seat]:
        return [state.up]

    def moves(self, state: State, seat: Seat) -> list[Action]:
        return CHOICES if seat == state.up else []

    def check(self, state: State, seat: Seat, action: Action) -> None:
        if seat != state.up:
            raise Refused(f"It is {state.up}'s turn.", public=True)

    def apply(self, state: State, seat: Seat, action: Action, table: Table) -> None:
        state.calls.append(action.verb)

    def view(self, state: State, seat: Viewer) -> object:
        hands = zip(state.seats, state.deck, strict=False)
        cards = {holder: CARDS[card] for holder, card in hands if seat in (holder, GM)}
        return {"calls": state.calls, "cards": cards}

    def outcome(self, state: State) -> list[Seat] | None:
        calls = state.calls
        if len(calls) < 2 or calls == ["pass", "bet"]:
            return None
        if calls[-1] != calls[-2]:  # A fold.
            return [state.up]
        return [state.seats[0 if state.deck[0] > state.deck[1] else 1]]

    def guess(self, state: State, seat: Viewer, rng: Random) -> State:
        deck = list(state.deck)
        holders = [*state.seats, GM]
        hidden = [place for place in range(3) if seat not in (holders[place], GM)]
        for place, card in zip(hidden, rng.sample(hidden, len(hidden)), strict=True):
            deck[place] = state.deck[card]
        return State(state.seats, deck, list(state.calls))
