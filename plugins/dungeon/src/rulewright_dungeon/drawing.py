"""A view, drawn: what to post, the party and its enemies, the map, and the sheets."""

from collections.abc import Iterator

from rulewright import Block, Graph, Lineup, Meter, Panel, StatBlock, Text, listed

from .notation.stats import EXAMPLE
from .views import CompanionFace, EnemySheet, Face, FloorView, HeroFace, HeroSheet, View


def show_view(view: View) -> Iterator[Block]:
    if to_do := _to_do(view):
        yield Text(to_do, "prompt" if view.you in view.up else "plain")
    yield from (Text(f"{seat} has voted for {floor}.") for seat, floor in view.votes.items())
    yield from (Text(f"{seat} would swap places with {to}.") for seat, to in view.offers.items())
    if view.enemies:
        enemies = [_enemy(view, enemy) for enemy in view.enemies]
        yield Lineup(enemies, f"The enemy, round {view.round}")
    yield Lineup([_hero(view, hero) for hero in view.players], "The party")
    if companions := [_companion(each) for each in view.companions if each.hp]:
        yield Lineup(companions, "Companions")
    if len(view.ticker) > 1:
        yield Text(f"Ticker: {' → '.join(view.ticker)}")
    nodes = [(f.name, f.status in ("here", "reached"), _beside(view, f)) for f in view.map]
    edges = [(floor.name, way) for floor in view.map for way in floor.exits]
    yield Graph(nodes, edges, f"Floor {view.depth}: {view.floor}")
    yield from _sheets(view)


def _to_do(view: View) -> str:
    if view.falling:
        return (
            f"{listed(view.falling)}: post sacrifice, to give up your companion for a second life, "
            "or blackout, to leave it with another player."
        )
    if view.phase == "stats":
        return f"Share out 5 to 10 among your stats, as in: {EXAMPLE}"
    if view.phase == "checkpoint":
        return "Post revive NAME, or pass."
    if view.phase == "fork":
        return f"Vote for {listed([f.name for f in view.map if f.status == 'exit'], 'or')}."
    if view.event:
        return f"{view.event.name}: {view.event.call}"
    if view.enemies and view.you in view.up:
        return "It is your turn: use a skill, or block, dodge or regen."
    return ""


def _stat_block(face: Face) -> StatBlock:
    tags = [f"{guard}s" for guard in face.guards] + face.statuses
    meters = [Meter("HP", face.hp, face.max_hp)]
    if isinstance(face, HeroSheet) and face.max_vp:
        meters.append(Meter("VP", face.vp, face.max_vp))
    return StatBlock(face.name, meters, "friend", tags=tags)


def _hero(view: View, hero: HeroFace) -> StatBlock:
    block = _stat_block(hero)
    stats: list[tuple[str, str | int]] = [
        (stat[:3].upper(), f"{value}+1" if stat in hero.blessed else value)
        for stat, value in hero.stats.items()
    ]
    return block._replace(
        tags=["blacked out"] if hero.blacked_out else block.tags,
        stats=[*stats, ("saved", hero.saved)],
        notes=[f"Has shown: {part}" for part in hero.revealed],
        up=hero.name in view.up,
        fallen=hero.blacked_out,
    )


def _companion(companion: CompanionFace) -> StatBlock:
    at_home = companion.keeper == companion.owner
    about = f"with {companion.keeper}" + (f": {companion.ability}" if at_home else "")
    return _stat_block(companion)._replace(about=about)


def _enemy(view: View, enemy: Face) -> StatBlock:
    return _stat_block(enemy)._replace(side="foe", key=f"{enemy.name}, {view.floor}")


def _beside(view: View, floor: FloorView) -> str:
    notes = ["you are here"] if floor.status == "here" else []
    if floor.name == view.checkpoint:
        notes.append(f"checkpoint, returns left: {view.retries}")
    return "; ".join(filter(None, [*notes, floor.note]))


def _sheets(view: View) -> Iterator[Panel]:
    for each in (*view.players, *view.enemies):
        if isinstance(each, HeroSheet | EnemySheet):
            blocks = list(each.blocks("Skills"))
            if isinstance(each, EnemySheet):
                blocks.append(Text(f"Its script, from its next turn on: {', '.join(each.script)}."))
            yours = each.name == view.you
            yield Panel(f"{each.name}'s sheet", blocks, yours=yours, folded=not yours)
