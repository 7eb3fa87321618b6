"""Taking in a setup, or a changed one."""

from copy import deepcopy

from rulewright import Refused, Seat, Table
from rulewright.toolkit.revising import take_changes

from ..events import in_units
from ..rules.ledger import reconcile
from ..rules.membership import admit
from ..sheets.rows import PlayerRow
from ..state import ACCOUNTS, Character, State
from .consistency import check_state
from .tables import Setup


def first_state(setup: Setup, table: Table) -> State:
    state = State(setup.catalogue, dict(setup.foe_sheets), [*setup.mission])
    for seat, row, sheet in zip(table.seats, setup.players, setup.player_sheets, strict=True):
        admit(state, seat, row, sheet, table)
    return state


def revise(state: State, old: Setup, new: Setup, table: Table) -> None:
    """The lists are replaced, new rows are approved, and a changed row corrects its sheet."""
    book, foes, seats = new.catalogue, new.foe_sheets, table.roster.players
    old_rows = zip(old.players, old.player_sheets, strict=True)
    before = {seats.same(row.name): (row, sheet) for row, sheet in old_rows}
    players, newcomers = deepcopy(state.players), []
    for row, sheet in zip(new.players, new.player_sheets, strict=True):
        if (seat := Seat(seats.same(row.name) or "")) not in players:
            newcomers.append((row, sheet))
        elif seat not in before:
            raise Refused(f"{row.name} has already joined. Take out that row, or rename it.")
        else:
            old_row, old_sheet = before[seat]
            take_changes(players[seat], old_sheet, sheet)
            players[seat].gear = list(dict.fromkeys(players[seat].gear))
            _correct_balances(seat, players[seat], old_row, row)
    check_state(State(book, foes, [*new.mission], players, state.fights))
    state.catalogue, state.foes, state.mission = book, dict(foes), [*new.mission]
    state.players, state.heeded = players, None
    for seat, character in players.items():
        reconcile(seat, character, "opening balance corrected", table)
    for row, sheet in newcomers:
        seat = table.roster.holder_of(row.name) or table.seat(row.name, row.aliases)
        admit(state, seat, row, sheet, table)


def _correct_balances(seat: Seat, sheet: Character, was: PlayerRow, now: PlayerRow) -> None:
    for account in ACCOUNTS:
        balance = getattr(sheet, account) + getattr(now, account) - getattr(was, account)
        if balance < 0:
            raise Refused(f"That would leave {seat} with {in_units(balance, account)}.")
        setattr(sheet, account, balance)
