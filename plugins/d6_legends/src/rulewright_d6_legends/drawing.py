"""How a view is drawn."""

from collections.abc import Iterator

from rulewright import Bars, Block, Grid, Text

from .events import UNITS, in_units
from .sheets import sheet as sheets
from .state import ACCOUNTS
from .views import FighterView, SheetView, View


def show_view(view: View) -> Iterator[Block]:
    if own := next((sheet for sheet in view.players if sheet.name == view.you), None):
        yield from show_sheet(own)
    elif view.players:
        rows = [
            [s.name, s.species, f"{s.hp}/{s.hit_points}", *(getattr(s, a) for a in ACCOUNTS)]
            for s in view.players
        ]
        units = (unit[0].upper() + unit[1:] for unit in UNITS.values())
        yield Grid(("Name", "Species", "HP", *units), rows, "Characters")
    if view.retired and not own:
        yield Text(f"Retired: {', '.join(view.retired)}")
    yield Text(f"Last payday: {view.last_payday or 'none yet'}")
    if view.scenes:
        yield Text(f"Mission: {view.scenes_won} of {view.scenes} scenes won")
    for fight in view.fights:
        title = f"{fight.title}, round {fight.round}: {fight.up} is up"
        yield Bars(list(map(_bar, fight.fighters)), title)


def show_sheet(sheet: SheetView) -> Iterator[Block]:
    yield Text(f"{sheet.name} ({sheet.species})", "heading")
    yield Text(", ".join(f"{name} {code}" for name, code in sheet.attributes.items()))
    points = sheet.skills | sheet.specializations | sheet.talents
    if rows := [[name, f"+{points[name]}", code] for name, code in sheet.rolls.items()]:
        yield Grid(("Trained", "Points", "Roll"), rows)
    limits = ", ".join(f"{limit} {kind}" for kind, limit in sheet.talent_limits.items())
    defenses = (f"{kind} {getattr(sheet, f'{kind.lower()}_defense')}" for kind in sheets.DEFENSES)
    lines = [
        f"Talents (up to {limits}): {', '.join(sheet.talents) or 'none'}",
        f"Gear: {', '.join(sheet.gear) or 'none'}",
        f"Defense: {', '.join(defenses)}",
        f"Hit Points {sheet.hp}/{sheet.hit_points}, Damage Resistance {sheet.damage_resistance}, "
        f"melee damage {sheet.melee_damage}, Initiative {sheet.initiative}, Move {sheet.move} m",
        ", ".join(in_units(getattr(sheet, account), account) for account in ACCOUNTS)
        + f"; wages {sheet.wage_dice}D × 100",
    ]
    yield from map(Text, lines)


def _bar(fighter: FighterView) -> tuple[str, int, int, str]:
    craft = [f"{fighter.vehicle} hull {fighter.hull}"] * bool(fighter.vehicle)
    where = (
        f"at {fighter.position} m\t{', '.join(craft + fighter.notes)}" if fighter.hp else "out\t"
    )
    after = f"{fighter.hp}/{fighter.hit_points}\tside {'AB'[fighter.side]}\t{where}"
    return fighter.name, fighter.hp, fighter.hit_points, after
