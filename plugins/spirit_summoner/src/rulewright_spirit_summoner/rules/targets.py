"""Whom an attack or an effect can reach."""

from collections.abc import Sequence

from ..language import aimed_at
from ..state import HOST, Body, Piece, Player, State
from .stage import CardStage

Words = tuple[str | None, str | None]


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
    if state.host:
        bodies.append(state.host)
    return _targetable(state, bodies)


def effect_targets(state: State, player: Player, cell: str) -> Sequence[Body | None]:
    """Harm is for the other boards and help for one's own; the Host may get either (6.1).

    Effects that name no `target` have the one choice None.
    """
    effects = aimed_at("target", cell)
    if not effects:
        return [None]
    hostile = any(effect.hostile for effect in effects)
    bodies: list[Body] = []
    for side in state.alive:
        if (side is not player) == hostile:
            bodies += side.bodies
    if state.host:
        bodies.append(state.host)
    stage = CardStage(state)
    for effect in effects:
        bodies = [body for body in bodies if stage.reaches(effect, body)]
    return _targetable(state, bodies) if hostile else bodies


def _targetable(state: State, bodies: list[Body]) -> list[Body]:
    stage = CardStage(state)
    if not stage.heeds("cannot be targeted"):
        return bodies
    return [body for body in bodies if not stage.modifiers(body, "cannot be targeted")]
