"""Balances: awards and wages. `post` is the only way in which one changes."""

from collections.abc import Iterable

from rulewright import EVERYONE, Seat, Table, Unclear

from ..actions import ALL, Award, Payday
from ..events import Ledger, announce, in_units, refused
from ..sheets.sheet import wage_dice
from ..state import ACCOUNTS, Account, Character, State
from .weeks import WEEK, spoken, today, week_of

CREDITS_A_POINT = 100


def post(
    seat: Seat, sheet: Character, account: Account, amount: int, why: str, table: Table
) -> None:
    balance = sheet.booked[account] = sheet.booked.get(account, 0) + amount
    setattr(sheet, account, balance)
    table.tell(Ledger(today(table), seat, account, amount, balance, why), to=EVERYONE)


def reconcile(seat: Seat, sheet: Character, why: str, table: Table) -> None:
    """Enters in the ledger any balance that was written straight on the sheet."""
    for account in ACCOUNTS:
        if difference := getattr(sheet, account) - sheet.booked.get(account, 0):
            post(seat, sheet, account, difference, why, table)


def in_play(state: State, seat: Seat) -> Character:
    if state.players[seat].retired:
        raise refused(f"{seat} has retired.")
    return state.players[seat]


def spelt_out(state: State, names: Iterable[str]) -> list[str]:
    """Each name once, with every character in play in the place of `all`."""
    found: list[str] = []
    for name in names:
        found += state.active if name == ALL else [name]
    if not found:
        raise refused("No character is in play.")
    return list(dict.fromkeys(found))


def characters(state: State, names: Iterable[str]) -> list[Seat]:
    return [Seat(name) for name in spelt_out(state, names)]


def check_award(state: State, gm: Seat, award: Award) -> None:
    if award.amount == 1 and award.why.lstrip("+-")[:1].isdigit():
        raise Unclear(f"The amount comes first. Write: award NAME 5 {award.account} WHY")
    if not award.amount:
        raise refused("An award of 0 changes nothing. Give an amount.")
    for seat in characters(state, award.names):
        if (balance := getattr(in_play(state, seat), award.account)) + award.amount < 0:
            has = f"{seat} has {in_units(balance, award.account)}"
            raise refused(f"{has}, and so cannot lose {-award.amount:,}.")


def give_award(state: State, gm: Seat, award: Award, table: Table) -> None:
    for seat in characters(state, award.names):
        post(seat, state.players[seat], award.account, award.amount, award.why or "award", table)


def pay_wages(state: State, gm: Seat, payday: Payday, table: Table) -> None:
    """Once a week, on plain dice (Credits)."""
    day, book = today(table), state.catalogue
    if state.last_payday and day < (due := week_of(state.last_payday, book) + WEEK):
        paid = f"Wages were paid on {state.last_payday}. The next are due on {spoken(due)}."
        announce(paid, table)
        return
    state.last_payday = day
    announce(f"Payday for the week of {spoken(week_of(day, book))}.", table)
    for seat, sheet in state.active.items():
        dice = wage_dice(sheet)
        total = max(0, table.roll(f"{dice}d6", "wages", kind="chance", by=seat).total)
        wage = total * CREDITS_A_POINT
        post(seat, sheet, "credits", wage, f"wages, {dice}D × {CREDITS_A_POINT}", table)
