"""How a view is drawn."""

from collections.abc import Iterator

from rulewright import GM, Block, Lineup, Meter, Panel, StatBlock, Text

from .views import Dossier, Face, View

_TITLES = {"free": "Chapter {} is open", "duels": "Chapter {}: duels", "over": "After chapter {}"}


def show_view(view: View) -> Iterator[Block]:
    if prompt := prompt_for(view):
        yield Text(prompt, "prompt")
    yield from show_board(view)
    yield from show_sheets(view, [*view.players, *view.creatures])


def show_board(view: View, *, together: bool = False) -> Iterator[Block]:
    """With `together`, the players are all on one side."""
    place = {area: number for number, area in enumerate(view.areas)}
    faces = sorted([*view.players, *view.creatures], key=lambda face: (face.out, place[face.area]))
    yield Lineup(
        [stat_block(view, face, together=together) for face in faces],
        _TITLES[view.phase].format(view.chapter),
    )
    if len(view.areas) > 1:
        yield Text(f"The ring: {' – '.join(view.areas)} – back to {view.areas[0]}")
    for duel in view.duels:
        who = " v ".join(duel.players)
        yield Text(f"{duel.kind}, {who}: turn {duel.turn} of {duel.length} is {duel.up}'s.")
        yield from (Text(f"Hanging: {attack}", "item") for attack in duel.hanging)
    yield from (Text(f"{name}: {words}", "quiet") for name, words in view.statuses.items())


def show_sheets(view: View, faces: list[Face]) -> Iterator[Panel]:
    for face in faces:
        if isinstance(face, Dossier) and not face.out:
            blocks = list(face.blocks("Skills"))
            if face.plan:
                blocks.append(Text(f"Posted: {face.plan}"))
            yours = face.name == view.you
            yield Panel(f"{face.name}'s sheet", blocks, yours=yours, folded=not yours)


def stat_block(view: View, face: Face, *, together: bool) -> StatBlock:
    meters = [Meter("HP", face.hp, face.max_hp)]
    if isinstance(face, Dossier) and face.max_vp:
        meters.append(Meter("VP", face.vp, face.max_vp))
    tags = ["away"] if face.away else []
    if face.penalties:
        tags.append(f"penalties {face.penalties}")
    where = "out" if face.out else face.area
    owner = face.master or face.name
    is_player = any(player.name == owner for player in view.players)
    is_neutral = not together and view.you in (None, GM)
    is_friend = is_player if together else owner == view.you
    return StatBlock(
        face.name,
        meters,
        "neutral" if is_neutral else "friend" if is_friend else "foe",
        about=f"{where}, with {face.master}" if face.master else where,
        tags=[*tags, *face.statuses],
        notes=[f"Has shown: {part}" for part in face.revealed],
        up=any(duel.up == face.name for duel in view.duels),
        fallen=face.out,
    )


def prompt_for(view: View) -> str:
    me = next((face for face in view.players if face.name == view.you), None)
    if not isinstance(me, Dossier) or me.out or not view.owes:
        return ""
    if view.phase == "duels":
        return "It is your turn in the duel: use a skill, or block, dodge or regen."
    return f"Post your action for chapter {view.chapter}: use a skill, or block, dodge or regen."
