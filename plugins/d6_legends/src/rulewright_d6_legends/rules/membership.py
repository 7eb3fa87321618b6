"""Characters joining, changing and leaving."""

import re
from copy import copy
from dataclasses import fields
from typing import Any

from pydantic import ValidationError

from rulewright import EVERYONE, MOST_PLAYERS, Message, Names, Refused, Seat, Table, Unclear, fold

from ..sheets.catalogue import Catalogue, without_marks
from ..sheets.creation import review, sheet_from
from ..sheets.rows import PlayerRow
from ..sheets.sheet import Sheet
from ..sheets.traits import rated
from ..state import ACCOUNTS, Character, State
from .ledger import in_play, reconcile

# Items are parted by commas, or just follow one another after a rating.
_BETWEEN_ITEMS = re.compile(r"[,;\n]|(?:(?<=[\s+]\d)|(?<=[\s+]\d\d)|(?<=\d[dD]))\s+(?=[^\W\d]{2})")


def row_in(words: str, book: Catalogue) -> PlayerRow:
    """A sheet on one line: `Kit: Human, Dexterity 3D+1, Dodge +4, Repair: APC +2, xp 5`."""
    name, *rest = re.split("[:,]", words, maxsplit=1)
    if not (name.strip() and rest):
        raise Unclear("Give a name and a sheet. Write: join Kit: Human, Dexterity 3D, Dodge +4")
    cells: dict[str, Any] = {"name": name}
    for item in filter(None, map(str.strip, _BETWEEN_ITEMS.split(rest[0]))):
        label, rating = rated(without_marks(item))
        column = _column_for(item, label, book)
        if column in ("skills", "talents", "gear"):
            cells.setdefault(column, []).append(item)
        elif column in cells:
            raise Unclear(f'"{item}": the sheet gives its {column} twice. Keep one.')
        else:
            cells[column] = item if column == "species" else rating or column == "veteran" or item
    try:
        return PlayerRow.model_validate(cells)
    except ValidationError as error:
        problem = error.errors()[0]
        reason = problem.get("ctx", {}).get("error", f"{problem['msg']}.")
        raise Unclear(f"{name}'s {problem['loc'][0]}: {reason}") from None


def check_join(state: State, row: PlayerRow, table: Table) -> None:
    table.roster.check_free(row.name)
    if len(state.active) >= MOST_PLAYERS:
        raise Refused(f"A game has {MOST_PLAYERS} characters at most. Retire one.", public=True)
    if breaches := review(row, state.catalogue)[1]:
        rules = "".join(f"\n  - {breach.rule}" for breach in breaches)
        raise Refused(f"{row.name} cannot be approved:{rules}", public=True)


def join(state: State, words: str, table: Table) -> None:
    row = row_in(words, state.catalogue)
    admit(state, table.seat(row.name), row, sheet_from(row, state.catalogue)[0], table)


def admit(state: State, seat: Seat, row: PlayerRow, sheet: Sheet, table: Table) -> None:
    parts = {part.name: copy(getattr(sheet, part.name)) for part in fields(Sheet)}
    balances = {str(account): getattr(row, account) for account in ACCOUNTS}
    character = state.players[seat] = Character(**parts, **balances)
    table.tell(Message(f"{seat} ({sheet.species}) is approved."), to=EVERYONE)
    reconcile(seat, character, "opening balance", table)


def check_not_fighting(state: State, seat: Seat) -> None:
    in_play(state, seat)
    if fight := state.fight_of(seat):
        raise Refused(
            f'{seat} is in {fight.title}. Finish it, or "end {fight.number}".', public=True
        )


def retire(state: State, seat: Seat, table: Table) -> None:
    state.players[seat].retired = True
    table.tell(Message(f"{seat} retires."), to=EVERYONE)


def _column_for(item: str, label: str, book: Catalogue) -> str:
    """What is misspelt goes where it seems to belong, to be listed with the other faults."""
    if fold(label) in ("veteran", *ACCOUNTS):
        return fold(label)
    things = Names(
        dict.fromkeys(book.species, "species") | dict.fromkeys(book.gear_spellings, "gear")
    )
    if found := things.exact(item):
        return found[0]
    try:
        trait = book.trait(label)
    except Unclear:
        return things.near(item) or "skills"
    return {"attribute": trait.name.lower(), "talent": "talents"}.get(trait.kind, "skills")
