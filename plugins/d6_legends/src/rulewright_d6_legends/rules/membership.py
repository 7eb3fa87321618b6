"""Characters joining, changing and leaving."""

import re
from collections.abc import Iterator
from copy import copy
from dataclasses import fields
from typing import Any

from pydantic import ValidationError

from rulewright import MOST_PLAYERS, Names, Seat, Table, Unclear, fold

from ..actions import Join, Reinstate, Retire
from ..events import announce, refused
from ..sheets.catalogue import Catalogue, names_a_foe, without_marks
from ..sheets.creation import review, sheet_from
from ..sheets.rows import PlayerRow
from ..sheets.sheet import Sheet
from ..sheets.traits import rated
from ..state import ACCOUNTS, Character, State
from .ledger import in_play, post, reconcile


def _items_in(words: str) -> list[str]:
    """Items are parted by commas, or just follow one another, as in `Dex 3D Dodge +4`."""
    items = []
    for part in re.split(r"[,;\n]", words):
        item: list[str] = []
        for word in part.split():
            if item and _ends_in_a_rating(item[-1]) and word[:2].isalpha() and len(word) > 1:
                items.append(" ".join(item))
                item = []
            item.append(word)
        items += [" ".join(item)] if item else []
    return items


def _ends_in_a_rating(word: str) -> bool:
    """Such as `3D`, `3D+1`, `+4` or `900`, and not the `M8` in the name of a gun."""
    last = word.rpartition("+")[2]
    return last.isdecimal() or (last[:-1].isdecimal() and last[-1] in "dD")


def row_in(words: str, book: Catalogue) -> PlayerRow:
    """A sheet on one line: `Kit: Human, Dexterity 3D+1, Dodge +4, Repair: APC +2, xp 5`."""
    name, *rest = re.split("[:,]", words, maxsplit=1)
    if not (name.strip() and rest):
        raise Unclear("Give a name and a sheet. Write: join Kit: Human, Dexterity 3D, Dodge +4")
    cells: dict[str, Any] = {"name": name}
    for item in _items_in(rest[0]):
        label, rating = rated(without_marks(item))
        column = _column_for(item, label, book)
        if column in ("skills", "talents", "gear"):
            cells.setdefault(column, []).append(item)
        elif column in cells:
            raise Unclear(f'"{item}": the sheet gives its {column} twice. Keep one.')
        elif column == "veteran":
            cells[column] = rating or True
        else:
            cells[column] = item if column == "species" else rating or item
    try:
        return PlayerRow.model_validate(cells)
    except ValidationError as error:
        problem = error.errors()[0]
        reason = problem.get("ctx", {}).get("error", f"{problem['msg']}.")
        raise Unclear(f"{name}'s {problem['loc'][0]}: {reason}") from None


def check_join(state: State, row: PlayerRow, table: Table) -> None:
    table.roster.check_free(row.name)
    if len(state.active) >= MOST_PLAYERS:
        raise refused(f"A game has {MOST_PLAYERS} characters at most. Retire one.")
    if names_a_foe(row.name, state.foes):
        raise refused(f'"{row.name}" is the name of a foe. Choose another name.')
    sheet, breaches = review(row, state.catalogue)
    broken = [breach.rule for breach in breaches]
    if not state.catalogue.options.free_gear:
        broken += _unpaid_gear(row, sheet, state.catalogue)
    if broken:
        rules = "".join(f"\n  - {rule}" for rule in broken)
        raise refused(f"{row.name} cannot be approved:{rules}")


def _unpaid_gear(row: PlayerRow, sheet: Sheet, book: Catalogue) -> Iterator[str]:
    for gear in sheet.gear:
        if book.gear[gear].price is None:
            yield f'{gear} is not for sale. Leave it out, and then "give {row.name} {gear}".'
    if (cost := book.worth(sheet.gear)) > row.credits:
        yield (
            f"The gear costs {cost:,} credits, and the sheet has {row.credits:,}. Write "
            f'"credits {cost}" in it, or leave the gear out and "give" it afterwards.'
        )


def join(state: State, gm: Seat, action: Join, table: Table) -> None:
    """The gear on the sheet is bought with the credits on it."""
    book = state.catalogue
    row = row_in(action.sheet, book)
    seat = table.seat(row.name)
    admit(state, seat, row, sheet_from(row, book)[0], table)
    if not book.options.free_gear:
        character = state.players[seat]
        for gear in character.gear:
            price = character.paid[gear] = book.worth([gear])
            post(seat, character, "credits", -price, gear, table)


def admit(state: State, seat: Seat, row: PlayerRow, sheet: Sheet, table: Table) -> None:
    parts = {part.name: copy(getattr(sheet, part.name)) for part in fields(Sheet)}
    balances = {str(account): getattr(row, account) for account in ACCOUNTS}
    character = state.players[seat] = Character(**parts, **balances)
    announce(f"{seat} ({sheet.species}) is approved.", table)
    reconcile(seat, character, "opening balance", table)


def check_not_fighting(state: State, seat: Seat) -> None:
    in_play(state, seat)
    if fight := state.fight_of(seat):
        raise refused(f'{seat} is in {fight.title}. Finish it, or "end {fight.number}".')


def check_retire(state: State, gm: Seat, action: Retire) -> None:
    check_not_fighting(state, action.name)


def retire(state: State, gm: Seat, action: Retire, table: Table) -> None:
    state.players[action.name].retired = True
    announce(f"{action.name} retires.", table)


def check_reinstate(state: State, gm: Seat, action: Reinstate) -> None:
    if not state.players[action.name].retired:
        raise refused(f"{action.name} has not retired.")


def reinstate(state: State, gm: Seat, action: Reinstate, table: Table) -> None:
    state.players[action.name].retired = False
    announce(f"{action.name} is back in play.", table)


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
