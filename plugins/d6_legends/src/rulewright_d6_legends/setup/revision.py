"""Taking in a setup, or a changed one."""

from copy import deepcopy
from functools import lru_cache

from rulewright import Refused, Seat, Table

from ..events import in_units
from ..rules.ledger import reconcile
from ..rules.membership import admit
from ..sheets.catalogue import Catalogue
from ..sheets.creation import sheet_from
from ..sheets.rows import PlayerRow
from ..sheets.sheet import Sheet
from ..sheets.traits import KINDS
from ..state import ACCOUNTS, Character, State
from .consistency import check_state
from .tables import Setup


@lru_cache(maxsize=8)
def _read(setup: Setup) -> tuple[Catalogue, dict[str, Sheet], list[Sheet]]:
    """The lists, the foes and the characters. Every game on this setup shares them."""
    book = setup.catalogue()
    foes = {row.name: sheet_from(row, book)[0] for row in setup.foes}
    return book, foes, [sheet_from(row, book)[0] for row in setup.players]


def first_state(setup: Setup, table: Table) -> State:
    book, foes, sheets = _read(setup)
    state = State(book, dict(foes), [*setup.mission])
    for seat, row, sheet in zip(table.seats, setup.players, sheets, strict=True):
        admit(state, seat, row, sheet, table)
    return state


def revise(state: State, old: Setup, new: Setup, table: Table) -> None:
    """The lists are replaced, new rows are approved, and a changed row corrects its sheet."""
    (book, foes, sheets), seats = _read(new), table.roster.players
    old_rows = zip(old.players, _read(old)[2], strict=True)
    before = {seats.same(row.name): (row, sheet) for row, sheet in old_rows}
    players, newcomers = deepcopy(state.players), []
    for row, sheet in zip(new.players, sheets, strict=True):
        if (seat := Seat(seats.same(row.name) or "")) not in players:
            newcomers.append((row, sheet))
        elif seat not in before:
            raise Refused(f"{row.name} has already joined. Take out that row, or rename it.")
        else:
            old_row, old_sheet = before[seat]
            _correct(players[seat], old_sheet, sheet)
            _correct_balances(seat, players[seat], old_row, row)
    check_state(State(book, foes, [*new.mission], players, state.fights))
    state.catalogue, state.foes, state.mission = book, dict(foes), [*new.mission]
    state.players = players
    for seat, character in players.items():
        reconcile(seat, character, "opening balance corrected", table)
    for row, sheet in newcomers:
        seat = table.roster.holder_of(row.name) or table.seat(row.name, row.aliases)
        admit(state, seat, row, sheet, table)


def _correct(sheet: Sheet, was: Sheet, now: Sheet) -> None:
    """Only the difference is taken, so all that has been bought since is kept."""
    if now.species != was.species:
        sheet.species = now.species
    for kind in KINDS:
        levels, old, new = (each.levels(kind) for each in (sheet, was, now))
        for name in old | new:
            levels[name] = max(0, levels.get(name, 0) + new.get(name, 0) - old.get(name, 0))
            if not levels[name] and kind != "attribute":
                del levels[name]
    kept = [name for name in sheet.gear if name in now.gear or name not in was.gear]
    sheet.gear = kept + [name for name in now.gear if name not in (*was.gear, *kept)]


def _correct_balances(seat: Seat, sheet: Character, was: PlayerRow, now: PlayerRow) -> None:
    for account in ACCOUNTS:
        balance = getattr(sheet, account) + getattr(now, account) - getattr(was, account)
        if balance < 0:
            raise Refused(f"That would leave {seat} with {in_units(balance, account)}.")
        setattr(sheet, account, balance)
