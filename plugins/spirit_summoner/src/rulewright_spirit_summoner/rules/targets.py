"""Whom an attack or an effect can reach."""

from collections.abc import Sequence
from functools import cache

from ..effects import Aimed, Destroy, Passive, Restore, Sort, Who, aimed_at, passives_in
from ..state import HOST, Body, Piece, Player, State

Words = tuple[str | None, str | None]
_CONDITIONAL = (Destroy, Restore)
"""The effects of which `reaches` asks more than the slot."""


def words_for(body: Body | None) -> Words:
    """The `target` and the `card` of an action that is aimed at a body."""
    if isinstance(body, Piece):
        return (body.owner, body.name) if body.owner else (HOST, None)
    return body.owner if body else None, None


def battle_targets(state: State, player: Player) -> list[Body]:
    """An opponent's active character, an assist, the opponent, or the Host (Handbook 6.2)."""
    bodies: list[Body] = []
    for other in state.players.values():
        if other.hp and other is not player:
            bodies += (*other.fighters, other)
    return [*bodies, state.host] if state.host else bodies


def effect_targets(state: State, player: Player, cell: str) -> Sequence[Body | None]:
    """Harm is for the other boards and help for one's own; the Host may get either (6.1).

    Effects that name no `target` have the one choice None.
    """
    effects = aimed_at("target", cell)
    if not effects:
        return [None]
    hostile, sorts = _aim(cell)
    bodies: list[Body] = []
    for side in state.players.values():
        if side.hp and (side is not player) == hostile:
            bodies += [side.active] if side.active and "active" in sorts else ()
            bodies += side.assists if "assist" in sorts else ()
            bodies += side.items if "item" in sorts else ()
            bodies += [side] if "player" in sorts else ()
    bodies += [state.host] if state.host and "host" in sorts else ()
    for effect in effects:
        if type(effect) in _CONDITIONAL:
            bodies = [body for body in bodies if reaches(state, effect, body)]
    return bodies


@cache
def _aim(cell: str) -> tuple[bool, frozenset[Sort]]:
    """Whether the effects on a `target` are harmful, and what all of them can land on."""
    effects = aimed_at("target", cell)
    sorts = frozenset.intersection(*(effect.lands_on for effect in effects))
    return any(effect.hostile for effect in effects), sorts


def reaches(state: State, effect: Aimed, body: Body) -> bool:
    if _sort(state, body) not in effect.lands_on:
        return False
    if type(effect) is Destroy:
        return effect.upto is None or body.hp <= effect.upto
    if type(effect) is Restore and isinstance(body, Piece):
        return bool(state.cards[body.face].overdrive) and not body.overdrive
    return True


def meant_by(
    state: State, who: Who, piece: Piece, player: Player, other: Body | None = None
) -> Sequence[Body | None]:
    """The bodies that a word such as `allies` means, on `piece` acting for `player`."""
    match who:
        case "self":
            return [player if state.cards[piece.face].is_item else piece]
        case "active":
            return [player.active]
        case "allies":
            return player.fighters
        case "player":
            return [player]
        case "target" | "foe":
            return [other]
        case "foes":
            return [each.active for each in state.alive if each is not player]
        case "opponents":
            return [each for each in state.alive if each is not player]
        case "host":
            return [state.host]


def passives(state: State, body: Body, kind: type[Passive]) -> list[tuple[int, str]]:
    """Each amount of this kind that holds for a body, with the card that it comes from."""
    player, found = state.players[body.owner or state.up], []
    for piece in player.board if body.owner else [state.host]:
        if piece and (cell := state.cards[piece.face].passive):
            for passive in passives_in(cell):
                if type(passive) is kind and body in meant_by(state, passive.who, piece, player):
                    found.append((passive.amount, piece.name))
    return found


def _sort(state: State, body: Body) -> Sort:
    if isinstance(body, Player):
        return "player"
    if body.owner is None:
        return "host"
    if state.cards[body.face].is_item:
        return "item"
    return "active" if state.players[body.owner].active is body else "assist"
