"""How a view is drawn: what you must do, the fights, your own sheet, and then everybody else."""

from collections.abc import Iterator

from rulewright import Block, Card, Cards, Grid, Lineup, Meter, Panel, StatBlock, Text, listed

from .events import in_units
from .sheets.sheet import DEFENSES
from .state import ACCOUNTS
from .views import FighterView, FightView, PossessionView, SheetView, View

LONGEST_OPEN_LIST = 8
"""A longer list of characters is folded away."""


def show_view(view: View) -> Iterator[Block]:
    if view.prompt:
        yield Text(view.prompt, "prompt")
    if view.scenes:
        yield Text(f"Mission: {view.scenes_won} of {view.scenes} scenes won")
    for fight in view.fights:
        yield _fight(fight, view.you)
    if own := next((sheet for sheet in view.players if sheet.name == view.you), None):
        yield Panel(f"{own.name} ({own.species})", list(show_sheet(own)), yours=True)
    fighting = {fighter.name for fight in view.fights for fighter in fight.fighters}
    others = [_character(sheet, sheet.name in fighting) for sheet in view.players if sheet != own]
    if own and others:
        yield Panel("The other characters", [Lineup(others)], folded=True)
    elif fighting or len(others) > LONGEST_OPEN_LIST:
        yield Panel(f"Characters ({len(others)})", [Lineup(others)], folded=True)
    elif others:
        yield Lineup(others, "Characters")
    if view.retired:
        yield Text(f"Retired: {listed(view.retired)}", "quiet")
    yield Text(f"Last payday: {view.last_payday or 'none yet'}", "quiet")


def show_sheet(sheet: SheetView) -> Iterator[Block]:
    attributes = list(sheet.attributes.items())
    defenses = (f"{kind} {getattr(sheet, f'{kind.lower()}_defense')}" for kind in DEFENSES)
    notes = [
        f"Defense: {', '.join(defenses)}.",
        f"Hit Points {sheet.hp}/{sheet.hit_points}, "
        f"Damage Resistance {sheet.damage_resistance}, melee damage {sheet.melee_damage}, "
        f"Initiative {sheet.initiative}, Move {sheet.move} m.",
        f"{_balances(sheet)}. Wages are {sheet.wage_dice}D × 100.",
        *sheet.notes,
    ]
    meter = Meter("HP", sheet.hp, sheet.hit_points)
    yield Lineup([StatBlock(sheet.name, [meter], "friend", stats=attributes, notes=notes)])
    points = sheet.skills | sheet.specializations | sheet.talents
    if rows := [[name, f"+{points[name]}", code] for name, code in sheet.rolls.items()]:
        yield Grid(("Trained", "Points", "Roll"), rows)
    limits = ", ".join(f"{limit} {kind}" for kind, limit in sheet.talent_limits.items())
    talents = [_card(each) for each in sheet.possessions if each.name in sheet.talents]
    gear = [_card(each) for each in sheet.possessions if each.name not in sheet.talents]
    title = f"Talents (up to {limits})"
    yield Cards(talents, title) if talents else Text(f"{title}: none")
    yield Cards(gear, "Gear") if gear else Text("Gear: none")


def _card(thing: PossessionView) -> Card:
    stats = [("Roll", thing.roll)] if thing.roll else []
    return Card(thing.name, thing.text, thing.kind, stats=stats, state=thing.state, note=thing.note)


def _balances(sheet: SheetView) -> str:
    """XP and credits, and any other balance that is not nothing."""
    return ", ".join(
        in_units(getattr(sheet, account), account)
        for account in ACCOUNTS
        if account in ("xp", "credits") or getattr(sheet, account)
    )


def _character(sheet: SheetView, fighting: bool) -> StatBlock:
    """The hit points of somebody in a fight are shown there."""
    meters = [] if fighting else [Meter("HP", sheet.hp, sheet.hit_points)]
    about = f"{sheet.species}, {_balances(sheet)}"
    return StatBlock(sheet.name, meters, "friend", about, fallen=not sheet.hp)


def _fight(fight: FightView, you: str | None) -> Lineup:
    """Your side is the friendly one. For an onlooker, it is the side of the first character."""
    yours = [fighter.side for fighter in fight.fighters if fighter.name == you]
    characters = [fighter.side for fighter in fight.fighters if not fighter.is_foe]
    friends = [*yours, *characters, 0][0]
    members = [_fighter(fight, fighter, friends) for fighter in fight.fighters]
    return Lineup(members, f"{fight.title}, round {fight.round}: {fight.up} is up")


def _fighter(fight: FightView, fighter: FighterView, friends: int) -> StatBlock:
    meters = [Meter("HP", fighter.hp, fighter.hit_points)]
    about = f"at {fighter.position} m, Defense {fighter.defenses['Ranged']}"
    if fighter.vehicle:
        meters.append(Meter("Hull", fighter.hull, fighter.full_hull))
        about += f", in {fighter.vehicle}"
    return StatBlock(
        fighter.name,
        meters,
        "friend" if fighter.side == friends else "foe",
        about if fighter.hp else "",
        tags=fighter.notes if fighter.hp else (),
        up=fighter.name == fight.up,
        fallen=not fighter.hp,
        # The Raider 1 of one fight is not the Raider 1 of the next.
        key=f"{fighter.name} (fight {fight.number})" if fighter.is_foe else "",
    )
