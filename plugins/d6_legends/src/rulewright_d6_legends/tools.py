"""Calculators, which need no game."""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, cast

from rulewright import (
    Block,
    Grid,
    InputError,
    Names,
    Report,
    Ruleset,
    Text,
    counted,
    dice,
    load_setup,
)

from .drawing import show_sheet
from .events import CRITICALS
from .rules.advancement import step_cost
from .rules.rolls import MEDAL
from .setup.tables import Draft
from .sheets.codes import DIFFICULTIES, DieCode, WildOne, as_code, critical, percent, pips_in
from .sheets.creation import CAP, points_spent, review
from .sheets.rows import PlayerRow
from .sheets.traits import KINDS, Kind, level_in, written
from .views import possessions, sheet_view

_Code = Annotated[str, "A die code, such as 3D+2."]
_Medal = Annotated[bool, "Spend a medal, for +15."]
_WildOne = Annotated[str, "keep or drop: whether an opening 1 stays in the total."]
_KINDS: dict[str, str] = {kind: kind for kind in KINDS} | {"specialisation": "specialization"}


def roll(
    code: _Code,
    *,
    dice_: Annotated[str | None, "Real faces: the Wild Die, the others, then its rerolls."] = None,
    seed: Annotated[int | None, "The same seed gives the same roll."] = None,
    vs: Annotated[str | None, "A number, or a difficulty such as Moderate."] = None,
    medal: _Medal = False,
    wild_one: _WildOne = "keep",
) -> Report:
    """Roll a die code, with the Wild Die.

    Example: rulewright d6-legends roll 3D+2 --vs Moderate
    """
    entered = None if dice_ is None else dice.Entered(dice.read_faces(dice_))
    result = dice.roll(_code(code, medal, wild_one), source=entered or dice.Seeded(seed))
    if entered:
        entered.finish()
    wild = critical(result.faces)
    data: dict[str, object] = {"total": result.total, "critical": wild, "dice": result.faces}
    verdict = ""
    if vs is not None:
        data["success"] = result.total >= (needed := _needed(vs))
        verdict = f" It {'succeeds' if data['success'] else 'fails'} against {needed}."
    return Report([Text(f"{result}.{verdict}{CRITICALS[wild]}")], data)


def odds(
    code: _Code,
    *,
    at_least: Annotated[str | None, "A number, or a difficulty such as Moderate."] = None,
    vs: Annotated[str | None, "The die code of an opposed roll."] = None,
    medal: _Medal = False,
    wild_one: _WildOne = "keep",
) -> Report:
    """The exact odds of a die code: at each difficulty, at one number, or against another code.

    Example: rulewright d6-legends odds 3D+2 --at-least 15
    """
    own = _code(code, medal, wild_one)
    totals = dice.odds(own)
    chances = {name: totals.at_least(needed) for name, needed in DIFFICULTIES.items()}
    blocks: list[Block] = [Text(f"{own} averages {float(totals.mean):.2f}.")]
    data: dict[str, object] = {"mean": float(totals.mean), "chance": None}
    data["difficulties"] = {name: float(share) for name, share in chances.items()}
    if at_least is not None:
        data["chance"] = float(share := totals.at_least(needed := _needed(at_least)))
        blocks.append(Text(f"At least {needed}: {percent(share)}", "strong"))
    if vs is not None:
        other = _code(vs, False, wild_one)
        contest = totals.versus(dice.odds(other))._asdict()
        data |= {end: float(share) for end, share in contest.items()}
        ends = ", ".join(f"{end} {percent(share)}" for end, share in contest.items())
        blocks.append(Text(f"Against {other}: {ends}", "strong"))
    if at_least is None and vs is None:
        rows = [[name, str(DIFFICULTIES[name]), percent(share)] for name, share in chances.items()]
        blocks.append(Grid(("Difficulty", "Needs", "Chance"), rows))
    return Report(blocks, data)


def sheet_checker(drafts: Ruleset[Any]) -> Callable[..., Report]:
    """The calculator `sheet`, for a ruleset whose setup is a `Draft`."""

    def sheet(file: Annotated[Path, "A setup with [[players]] rows: see `template`."]) -> Report:
        """Check sheets against every creation rule, and print them with their derived values.

        Example: rulewright d6-legends sheet setup.toml
        """
        return _checked_sheets(cast(Draft, load_setup(drafts, file)))

    return sheet


def _checked_sheets(draft: Draft) -> Report:
    book, blocks, sheets = draft.catalogue, list[Block](), []
    for row in draft.players:
        checked, breaches = review(row, book)
        view, faults = sheet_view(row.name, checked, book, row), [b.rule for b in breaches]
        view.possessions = possessions(checked, book)
        unspent_pips = pips_in(book.options.attribute_dice) - sum(checked.attributes.values())
        unspent_points = book.options.points - points_spent(checked)
        blocks.append(Text(f"{view.name} ({view.species})", "heading"))
        blocks += [*show_sheet(view), *_verdict(row, faults, unspent_pips, unspent_points)]
        if worth := book.worth(checked.gear):
            blocks.append(Text(f"Approving this row also grants gear worth {worth:,} credits."))
        sheets.append(asdict(view) | {"faults": faults})
    sound = not any(checked["faults"] for checked in sheets)
    return Report(blocks or [Text("There is no sheet.")], {"sheets": sheets, "ok": sound}, ok=sound)


def cost(
    kind: Annotated[str, "attribute, skill, specialization or talent."],
    *,
    from_: Annotated[str, "The level now, such as 2D or +5. 0 is for something new."] = "0",
    to: Annotated[str | None, "The level wanted: by default, one step up."] = None,
    attribute: Annotated[str | None, "For a new skill: its attribute, such as 3D."] = None,
) -> Report:
    """The XP and the weeks that it takes to get from one level to another.

    Example: rulewright d6-legends cost attribute --from 2D --to 3D
    """
    what = cast(Kind, Names(_KINDS).find(kind, "kind"))
    if what == "skill" and "d" in from_.lower() and attribute is None:
        # An untrained skill is its attribute, so "--from 3D --to +1" is a new skill.
        from_, attribute = "0", from_
    start = level_in(what, from_)
    end = start + 1 if to is None else level_in(what, to)
    if what == "attribute" and start < pips_in("1D"):
        raise InputError("Give --from, of 1D or more: XP cannot buy an attribute's first die.")
    if what == "skill" and not start and attribute is None:
        raise InputError("A new skill's cost depends on its attribute. Add, say, --attribute 3D.")
    if end < start:
        raise InputError(f"--to {written(what, end)} is below --from {written(what, start)}.")
    if what != "attribute" and end > CAP:
        raise InputError(f"A {what} may be +{CAP} at most, not +{end}.")
    attribute_dice = pips_in(attribute or "0") // pips_in("1D")
    xp = sum(step_cost(what, level, attribute_dice) for level in range(start, end))
    weeks = counted(end - start, "week")
    words = f"{what.title()} {written(what, start)} → {written(what, end)}: {xp} XP, {weeks}."
    return Report([Text(words)], {"xp": xp, "weeks": end - start})


def _code(text: str, medal: bool, wild_one: str) -> DieCode:
    rule = cast(WildOne, Names(["drop", "keep"]).find(wild_one, "choice for --wild-one"))
    code = DieCode.read(text)
    return DieCode(code.count, (*code.adds, MEDAL) if medal else code.adds, rule)


def _needed(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        return DIFFICULTIES[Names(list(DIFFICULTIES)).find(text, "difficulty or a number")]


def _verdict(row: PlayerRow, faults: list[str], pips: int, points: int) -> Iterator[Block]:
    broken = f"cannot be approved: {counted(len(faults), 'fault')}"
    yield Text(f"{row.name} {broken if faults else 'can be approved'}.", "strong")
    yield from (Text(fault, "item") for fault in faults)
    unspent = []
    if pips > 0:
        unspent.append(f"{as_code(pips)} of attributes")
    if points > 0:
        unspent.append(f"{points} of the points")
    if unspent and not row.veteran:
        yield Text(f"Still unspent: {' and '.join(unspent)}.")
