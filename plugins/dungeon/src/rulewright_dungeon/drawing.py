"""A view, drawn: the map, the party, and what to post."""

from collections.abc import Iterator

from rulewright import Bars, Block, Graph, Grid, Text, listed

from .notation.stats import EXAMPLE, STATS
from .views import CompanionFace, EnemySheet, Face, FloorView, HeroSheet, View


def show_view(view: View) -> Iterator[Block]:
    nodes = [(f.name, f.status in ("here", "reached"), _beside(view, f)) for f in view.map]
    edges = [(floor.name, way) for floor in view.map for way in floor.exits]
    yield Graph(nodes, edges, f"Floor {view.depth}: {view.floor}")
    companions = {companion.owner: companion for companion in view.companions}
    rows = []
    for hero in view.players:
        rows.append(_bar(hero, "blacked out" if hero.blacked_out else ""))
        rows += _companion_bar(companions[hero.name])
    yield Bars(rows, "The party")
    if view.enemies:
        yield Bars([_bar(enemy, "") for enemy in view.enemies], f"The enemy, round {view.round}")
    elif view.phase in ("stats", "event") and any(hero.stats for hero in view.players):
        yield _stats(view)
    for hero in view.players:
        yield from (Text(f"{hero.name} has shown: {part}", "item") for part in hero.revealed)
    for each in (*view.players, *view.enemies):
        if isinstance(each, HeroSheet | EnemySheet):
            yield from each.blocks(f"{each.name}'s sheet")
        if isinstance(each, EnemySheet):
            yield Text(f"Its script, from its next turn on: {', '.join(each.script)}.")
    yield from map(Text, _to_do(view))
    if len(view.ticker) > 1:
        yield Text(f"Ticker: {' → '.join(view.ticker)}")


def _beside(view: View, floor: FloorView) -> str:
    camp = f"checkpoint, returns left: {view.retries}" * (floor.name == view.checkpoint)
    return "; ".join(filter(None, ["you are here" * (floor.status == "here"), camp, floor.note]))


def _bar(face: Face, note: str) -> tuple[str, int, int, str]:
    notes = ", ".join(filter(None, [note, *(f"{guard}s" for guard in face.guards)]))
    return face.name, face.hp, face.max_hp, f"{face.hp}/{face.max_hp}\t{notes}"


def _companion_bar(companion: CompanionFace) -> Iterator[tuple[str, int, int, str]]:
    at_home = companion.keeper == companion.owner
    if companion.hp:
        name, *rest = _bar(companion, companion.ability if at_home else f"with {companion.keeper}")
        yield f"└ {name}", companion.hp, companion.max_hp, str(rest[-1])


def _stats(view: View) -> Grid:
    rows: list[list[str | int]] = [
        [
            hero.name,
            *(f"{v}{'+1' * (s in hero.blessed)}" for s, v in hero.stats.items()),
            hero.saved,
        ]
        for hero in view.players
        if hero.stats
    ]
    return Grid(("", *(stat[:3] for stat in STATS), "Saved"), rows, "Stats")


def _to_do(view: View) -> Iterator[str]:
    if view.falling:
        yield f"{listed(view.falling)}: post sacrifice or blackout."
    elif view.phase == "stats":
        yield f"Share out 5 to 10 among your stats, as in: {EXAMPLE}"
    elif view.phase == "checkpoint":
        yield "Post revive NAME, or pass."
    elif view.phase == "fork":
        yield f"Vote for {listed([f.name for f in view.map if f.status == 'exit'], 'or')}."
        yield from (f"{seat} has voted for {floor}." for seat, floor in view.votes.items())
    elif view.event:
        yield f"{view.event.name}: {view.event.call}"
    yield from (f"{seat} would swap places with {other}." for seat, other in view.offers.items())
