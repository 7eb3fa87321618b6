"""How a view is drawn: what the viewer must do, the field, their own sheet, and the rest."""

from collections.abc import Iterator

from rulewright import (
    GM,
    Block,
    Card,
    Cards,
    Lineup,
    Meter,
    Panel,
    StatBlock,
    Text,
    counted,
    listed,
)

from .. import describe
from ..describe import Data
from ..setup.recruits import METERS
from ..vocabulary import spaced
from .view import WOUNDS, View

_PLACES = {
    "party back": "party's back row",
    "middle": "front row",
    "enemy back": "enemy's back row",
}


def show_view(view: View) -> Iterator[Block]:
    own = next((sheet for sheet in view.players if sheet["name"] == view.viewer), None)
    if prompt := _prompt(view, own):
        yield Text(prompt, "prompt")
    party = [_friend(view, sheet) for sheet in view.players]
    party += [_foe(ally)._replace(side="friend") for ally in view.allies]
    yield Lineup(party, _title(view))
    if view.enemies:
        yield Lineup([_foe(foe) for foe in view.enemies], "Enemies")
    if view.high_ground:
        where = "a run away" if view.far else "close by"
        yield Text(f"High ground: {view.high_ground} ft up, {where}.")
    if view.opening:
        yield Text(f"Still to open: {listed(view.opening)}.")
    if own:
        yield Panel("Your sheet", list(_own_sheet(own, view.usable)), yours=True)
    if view.loot or view.locked_chest:
        chest = [Card("A locked chest", "Lock picks open it.")] if view.locked_chest else []
        yield Cards([*map(_thing_card, view.loot), *chest], "Loot")
    if view.shop:
        wares = ", ".join(f"{name} {price}" for name, price in view.shop.items())
        yield Panel("The shop's prices, in credits", [Text(f"{wares}.")], folded=True)
    yield from _other_sheets(view)


def _title(view: View) -> str:
    if view.fight:
        return view.fight
    title = "The end" if view.phase == "over" else "Between fights"
    if view.fights_in_campaign:
        return f"{title}: {view.fights_won} of {view.fights_in_campaign} won"
    return title


def _prompt(view: View, own: Data | None) -> str:
    if view.viewer == GM and view.waiting_on == [GM]:
        has_more = view.fights_won < view.fights_in_campaign
        return f"The party is ready. Start a fight with: {'advance' if has_more else 'fight'}"
    if own is None or view.phase == "over" or own["dead"]:
        return ""
    if own["knocked_out"]:
        return "You are knocked out, until somebody revives you."
    if own["retreated"] or own["away"]:
        return "You are sitting out, and may rejoin."
    if own["name"] not in view.waiting_on:
        return ""
    if view.fight:
        return "It is your turn: attack, or use a skill or an item. One move is free."
    return "Spend your points, loot and shop. Then say that you are ready."


def _tags(fighter: Data) -> list[str]:
    flags = ("dead", "knocked_out", "retreated", "away", "shifted")
    lasting = (f"{held['name']} {held['left'] or ''}".strip() for held in fighter["effects"])
    counters = (f"{spaced(name)} ×{count}" for name, count in fighter["counters"].items())
    return [
        *(spaced(flag) for flag in flags if fighter.get(flag)),
        *dict.fromkeys(lasting),
        *counters,
    ]


def _meters(sheet: Data) -> list[Meter]:
    return [
        Meter("HP", sheet["health"], sheet["max_health"]),
        Meter("EN", sheet["energy"], sheet["max_energy"]),
    ]


def _friend(view: View, sheet: Data) -> StatBlock:
    return StatBlock(
        sheet["name"],
        _meters(sheet),
        side="friend",
        about=f"{sheet['race']}, {_PLACES[sheet['place']]}",
        tags=_tags(sheet),
        up=sheet["name"] in view.waiting_on,
        fallen=not sheet["health"],
    )


def _foe(foe: Data) -> StatBlock:
    """Players see which third of its health is left, and the GM sees its meters."""
    looks = Meter("HP", min(3, WOUNDS.index(foe["wounds"])), 3, words=foe["wounds"])
    standing = foe["wounds"] != "down"
    notes = (
        [f"Has {foe['wields'] or 'bare hands'}; {describe.body_words(foe)}."] if standing else []
    )
    if foe.get("order"):
        notes.append(f"Will next: {foe['order']}.")
    tags = [f"tags {foe['tag']}"] if foe["tag"] else []
    return StatBlock(
        foe["name"],
        _meters(foe) if "health" in foe else [looks],
        side="foe",
        about=f"{foe['race']}, {_PLACES[foe['place']]}",
        tags=tags + _tags(foe),
        notes=notes,
        fallen=not standing,
        key=foe["key"],
    )


def _own_sheet(sheet: Data, usable: list[str]) -> Iterator[Block]:
    stats = [(spaced(name).capitalize(), points) for name, points in sheet["attributes"].items()]
    notes = [f"{describe.body_words(sheet)}.", *_standing_words(sheet)]
    if sheet["passive"]:
        notes.append(sheet["passive"])
    notes += [f"{held['name']}: {held['does']}" for held in sheet["effects"] if held["does"]]
    yield Lineup([StatBlock(sheet["name"], side="friend", stats=stats, notes=notes)])
    skills = [_skill_card(skill, sheet) for skill in sheet["skills"]]
    items = [_thing_card(item) for item in sheet["pack"] if item["item"] == "support"]
    worn = [_thing_card(sheet[slot], "in use") for slot in ("weapon", "armor") if sheet[slot]]
    spares = [_thing_card(item) for item in sheet["pack"] if item["item"] != "support"]
    for title, cards in ("Skills", skills), ("Items", items), ("Gear", worn + spares):
        if cards:
            marked = [c._replace(state="playable") if c.name in usable else c for c in cards]
            yield Cards(marked, title)


def _skill_card(skill: Data, sheet: Data) -> Card:
    why_not = "too little energy" if skill["energy"] > sheet["energy"] else ""
    if wait := sheet["cooldowns"].get(skill["name"]):
        why_not = f"ready in {counted(wait, 'turn')}"
    return Card(
        skill["name"],
        skill["does"],
        kind=f"{skill['kind']}, rank {skill['rank']}",
        cost="" if skill["kind"] == "passive" else f"{skill['energy']} energy",
        state="spent" if why_not else "plain",
        note=why_not,
    )


def _thing_card(item: Data, note: str = "") -> Card:
    count = item.get("count", 1)
    kind = "item" if item["item"] == "support" else f"{item['quality']} {item['item']}"
    return Card(
        item["name"],
        describe.gear_card(item),
        kind=f"{kind}, {item['weight']:g} lb",
        note=f"×{count}" if count > 1 else note,
    )


def _other_sheets(view: View) -> Iterator[Block]:
    """The GM has them all. The public board has the characters' between fights."""
    if view.viewer == GM:
        for foe in (*view.enemies, *view.allies):
            yield _folded(describe.enemy_words(foe))
    if view.viewer == GM or (view.viewer is None and view.phase == "camp"):
        for sheet in view.players:
            if view.viewer == GM or not sheet["dead"]:
                yield _folded(_sheet_words(sheet))


def _folded(lines: list[str]) -> Panel:
    return Panel(lines[0], [Text(line, "item") for line in lines[1:]], folded=True)


def _sheet_words(sheet: Data) -> list[str]:
    lines = [f"{sheet['name']}: {sheet['race']}, {sheet['row']} row"]
    lines += describe.fighter_words(sheet)
    items = []
    for item in sheet["pack"]:
        if item["item"] != "support":
            lines.append(f"Spare: {describe.thing_words(item)}")
        else:
            items.append(f"{item['name']} ×{item['count']}" if item["count"] > 1 else item["name"])
    if items:
        lines.append(f"Items: {', '.join(items)}.")
    return lines + _standing_words(sheet)


def _standing_words(sheet: Data) -> list[str]:
    """What only a character has: resistances, training, a load, credits and points."""
    lines = []
    if sheet["resistances"] or sheet["resistance_points"]:
        chosen = describe.percents(sheet["resistances"])
        lines.append(f"From Hit Points: {chosen}; {sheet['resistance_points']}% to choose.")
    kinds = [f"{kind} (rank {rank})" for kind, rank in sheet["specialisations"].items()]
    if training := sheet["training"] + kinds:
        lines.append(f"Trained with {listed(training)}.")
    meters = ", ".join(f"{spaced(meter)} {sheet[meter]}" for meter in METERS)
    weight = f"Carries {sheet['load']:g} of {sheet['carry']} lb, and can lift {sheet['lift']} lb."
    return [*lines, weight, f"{meters.capitalize()}."]
