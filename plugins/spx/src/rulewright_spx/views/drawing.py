"""How a view is drawn."""

from collections.abc import Iterator

from rulewright import GM, Bars, Block, Grid, Text, listed

from .. import describe
from ..describe import Data
from ..setup.recruits import METERS
from ..vocabulary import spaced
from .view import View


def show_view(view: View) -> Iterator[Block]:
    """In a fight, the field and the viewer's own sheet. Between fights, every sheet."""
    progress = f": {view.fights_won} of {view.fights_in_campaign} won" * bool(
        view.fights_in_campaign
    )
    title = view.fight or ("The end" if view.phase == "over" else "Between fights") + progress
    yield Bars(list(map(_bar, view.players)), title)
    if view.enemies:
        yield Grid(("Enemy", "Where", "State", "Tag"), list(map(_enemy_row, view.enemies)))
    for foe in view.enemies:
        if "attributes" in foe:
            yield from describe.card(describe.enemy_words(foe))
        elif foe["wounds"] != "down":
            arms = f"{foe['race']} with {foe['wields'] or 'bare hands'}"
            yield Text(f"{foe['name']}: {arms}; {describe.body_words(foe)}.", "item")
    if view.high_ground:
        where = "a run away" if view.far else "close by"
        yield Text(f"High ground: {view.high_ground} ft up, {where}.")
    if view.opening:
        yield Text(f"Still to open: {listed(view.opening)}.")
    for sheet in view.players:
        own = view.viewer in (GM, sheet["name"])
        if own or (view.phase == "camp" and view.viewer is None and not sheet["dead"]):
            yield from describe.card(_sheet_words(sheet))
    if view.loot or view.locked_chest:
        yield from describe.card(
            ["Loot", *map(_counted, view.loot), *["A locked chest."] * view.locked_chest]
        )


def _notes(fighter: Data) -> list[str]:
    flags = ("dead", "knocked_out", "retreated", "shifted")
    conditions = (f"{name} {left}" for name, left in fighter["conditions"].items())
    return [*(spaced(flag) for flag in flags if fighter[flag]), *conditions]


def _bar(sheet: Data) -> tuple[str, int, int, str]:
    meters = f"{sheet['health']}/{sheet['max_health']}\t{sheet['energy']}/{sheet['max_energy']} EN"
    after = f"{meters}\t{', '.join([sheet['place'], *_notes(sheet)])}"
    return sheet["name"], sheet["health"], sheet["max_health"], after


def _enemy_row(foe: Data) -> list[str]:
    notes = [foe["wounds"]] * (foe["wounds"] != "down") + _notes(foe)
    return [foe["name"], foe["place"], ", ".join(notes), foe["tag"] or "-"]


def _sheet_words(sheet: Data) -> list[str]:
    meters = ", ".join(f"{spaced(meter)} {sheet[meter]}" for meter in METERS)
    items = [
        item["name"] + f" ×{item['count']}" * (item["count"] > 1)
        for item in sheet["pack"]
        if item["item"] == "support"
    ]
    lines = [
        f"{sheet['name']}: {sheet['race']}, {sheet['row']} row",
        *describe.fighter_words(sheet),
    ]
    if sheet["resistances"] or sheet["resistance_points"]:
        chosen = describe.percents(sheet["resistances"])
        lines.append(f"From Hit Points: {chosen}; {sheet['resistance_points']}% to choose.")
    lines += [f"Spare: {_counted(item)}" for item in sheet["pack"] if item["item"] != "support"]
    lines += [f"Items: {', '.join(items)}."] * bool(items)
    lines += [f"Trained with {listed(sheet['training'])}."] * bool(sheet["training"])
    weight = f"Carries {sheet['load']:g} of {sheet['carry']} lb, and can lift {sheet['lift']} lb."
    return [*lines, weight, f"{meters.capitalize()}."]


def _counted(item: Data) -> str:
    return (f"{item['count']} × " if item["count"] > 1 else "") + describe.thing_words(item)
