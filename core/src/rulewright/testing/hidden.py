"""What the effects call secret must not show, whether or not `guess` deals it again.

That is each `Held` that is `hidden`, and each `Passive` that is `secret`.
"""

import json
from dataclasses import fields, is_dataclass
from typing import Any

from ..game.edit import with_texts
from ..game.game import Game
from ..kernel.damage import Damage
from ..kernel.seats import GM, may_see
from ..toolkit.effects import EffectHooks, Held, Stage
from .differences import differences
from .failure import Failure, Remedy, need

_IDLE_RULE = "when healed: note nothing"
"""Added to a passive, it changes its words and none of its numbers."""


def check_hidden(game: Game, viewer: str | None, earlier: dict[str, Any] | None) -> None:
    """`earlier` is the game's snapshot before the last step."""
    stage = _stage_of(game)
    if stage is None or viewer == GM:
        return
    if hidden := [held for held in _all_held(stage) if not held.is_known_to(game.viewer(viewer))]:
        _need_same_view(game, _without_hidden(game, viewer), viewer, "a hidden effect")
        if earlier:
            _need_untold(game, hidden, viewer, earlier)
    if _secret_bearers(game, stage, viewer):
        _need_same_view(game, _with_other_passives(game, viewer), viewer, "a secret passive")


def _stage_of(game: Game) -> Stage[Any] | None:
    """The ruleset lists its `EffectHooks`, or keeps them in a module or an object that it lists."""
    for holder in game.ruleset.hooks:
        for hooks in (holder, *getattr(holder, "__dict__", {}).values()):
            if isinstance(hooks, EffectHooks):
                return hooks.stage(game.state, game.table)
    return None


def _copy(game: Game) -> tuple[Game, Stage[Any]]:
    other = game.copy()
    stage = _stage_of(other)
    assert stage
    return other, stage


def _all_held(stage: Stage[Any]) -> list[Held]:
    return [held for body in stage.bodies() for held in stage.load(body).held]


def _without_hidden(game: Game, viewer: str | None) -> Game:
    other, stage = _copy(game)
    for load in map(stage.load, stage.bodies()):
        load.held = load.known_to(game.viewer(viewer))
    return other


def _secret_bearers(game: Game, stage: Stage[Any], viewer: str | None) -> list[Any]:
    """The bodies with a passive that the viewer may not know."""
    return [
        body
        for body in stage.bodies()
        if is_dataclass(body)
        and not may_see(game.viewer(viewer), stage.audience(body))
        and any(passive.secret for passive in stage.passives(body))
    ]


def _with_other_passives(game: Game, viewer: str | None) -> Game:
    """A copy in which those passives have other words and names, on their bearers' own sheets.

    A name that is in the state twice is kept, since it may point to the row of a table.
    """
    other, stage = _copy(game)
    saved = json.dumps(game.snapshot())
    for body in _secret_bearers(other, stage, viewer):
        secrets = [passive for passive in stage.passives(body) if passive.secret]
        changes = {cell: f"{cell}; {_IDLE_RULE}" for _, cell, _ in secrets if cell}
        for name, _, _ in secrets:
            if saved.count(json.dumps(name)) == 1:
                changes[name] = f"Other {name}"
        _reword(body, changes)
    return other


def _reword(body: Any, changes: dict[str, str]) -> None:
    for field in fields(body):
        value = getattr(body, field.name)
        setattr(body, field.name, with_texts(value, lambda text: changes.get(text, text)))


def _need_same_view(game: Game, other: Game, viewer: str | None, what: str) -> None:
    for difference in differences(game.view(viewer), other.view(viewer)):
        fault = f"the view of {viewer or 'the public'} shows {what}: {difference}"
        raise Failure(fault, Remedy.HIDDEN)


def _need_untold(
    game: Game, hidden: list[Held], viewer: str | None, earlier: dict[str, Any]
) -> None:
    """The step that gives a hidden status does not name it, unless it acts at once."""
    _, stage = _copy(Game(game.rules, game.seed, *game.rules.load(earlier)))
    known = {held.name for held in _all_held(stage)}
    known |= {news.event.cause for news in game.events if isinstance(news.event, Damage)}
    told = " ".join(news.text_for(viewer) or "" for news in game.events)
    for held in hidden:
        status = stage.status(held.name) if held.kind == "status" else None
        if status and status.hidden and held.name not in known:
            fault = f'an event shows the hidden status "{held.name}" to {viewer or "the public"}'
            need(held.name not in told, fault, Remedy.HIDDEN)
