"""Tic-tac-toe: a ruleset with no dice and no secrets."""

from dataclasses import dataclass
from pathlib import Path

from rulewright import Action, Grid, InputError, Refused, Ruleset, Seat, Table, Viewer

ROWS = [(1, 2, 3), (4, 5, 6), (7, 8, 9)]
LINES = [*ROWS, (1, 4, 7), (2, 5, 8), (3, 6, 9), (1, 5, 9), (3, 5, 7)]
THROUGH = {square: [line for line in LINES if square in line] for square in range(1, 10)}


class Mark(Action):
    """Mark a square, from 1 to 9."""

    square: int


MARKS = {square: Mark(square=square) for square in range(1, 10)}


@dataclass(slots=True)
class State:
    up: Seat
    other: Seat
    board: dict[int, Seat]
    winner: Seat | None = None


class TicTacToe(Ruleset[State]):
    """Tic-tac-toe: three in a row wins."""

    actions = (Mark,)
    content = Path(__file__).with_name("setup.toml")

    def start(self, setup: object, table: Table) -> State:
        seats = table.seats
        if len(seats) != 2:
            raise InputError("Tic-tac-toe is for two players.")
        return State(seats[0], seats[1], {})

    def waiting_on(self, state: State) -> list[Seat]:
        return [state.up]

    def moves(self, state: State, seat: Seat) -> list[Mark]:
        if seat != state.up:
            return []
        return [mark for square, mark in MARKS.items() if square not in state.board]

    def check(self, state: State, seat: Seat, action: Mark) -> None:
        if seat != state.up:
            raise Refused(f"It is {state.up}'s turn.", public=True)
        if action.square in state.board or not 1 <= action.square <= 9:
            raise Refused("Choose an empty square, from 1 to 9.", public=True)

    def apply(self, state: State, seat: Seat, action: Mark, table: Table) -> None:
        state.board[action.square] = seat
        owner = state.board.get
        for a, b, c in THROUGH[action.square]:
            if owner(a) == seat and owner(b) == seat and owner(c) == seat:
                state.winner = seat
        state.up, state.other = state.other, state.up

    def view(self, state: State, seat: Viewer) -> list[list[str]]:
        return [[state.board.get(square, str(square)) for square in row] for row in ROWS]

    def show(self, view: list[list[str]]) -> list[Grid]:
        return [Grid((), view)]

    def outcome(self, state: State) -> list[Seat] | None:
        if state.winner:
            return [state.winner]
        return [] if len(state.board) == 9 else None
