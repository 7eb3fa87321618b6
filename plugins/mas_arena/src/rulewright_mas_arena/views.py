"""What each seat may know."""

from dataclasses import dataclass
from typing import Any

from rulewright import GM, Seat, Viewer

from .combat.publicity import Sheet, sheet_fields, statuses_of
from .combat.stage import FightStage
from .combat.wording import describe
from .rules.standing import owes_a_post
from .state import Duel, Player, State


@dataclass(kw_only=True)
class Face:
    """What everyone knows of a player."""

    name: Seat
    area: str
    hp: int
    max_hp: int
    out: bool
    away: bool
    penalties: int
    revealed: list[str]
    statuses: list[str]
    master: Seat | None
    """Whose creature it is."""


@dataclass(kw_only=True)
class Dossier(Sheet, Face):
    """What the player and the GM know."""

    colour: float
    plan: str | None


@dataclass(slots=True)
class DuelView:
    kind: str
    players: list[Seat]
    turn: int
    length: int
    up: Seat
    hanging: list[str]


@dataclass(slots=True)
class View:
    chapter: int
    phase: str
    areas: list[str]
    players: list[Face]
    duels: list[DuelView]
    creatures: list[Face]
    statuses: dict[str, str]
    """What each status on the board does."""
    you: Viewer
    owes: bool
    """The game waits for the viewer."""


def view_of(state: State, viewer: Viewer) -> View:
    return View(**view_fields(state, viewer))


def view_fields(state: State, viewer: Viewer) -> dict[str, Any]:
    everybody = state.players.values()
    me = state.players.get(viewer) if viewer else None
    return {
        "chapter": state.chapter,
        "phase": "over" if state.over else state.phase,
        "areas": list(state.areas),
        "players": [face_of(state, each, viewer) for each in everybody if not each.creature],
        "duels": list(map(_duel, state.duels)),
        "creatures": [face_of(state, each, viewer) for each in state.standing if each.creature],
        "statuses": _glossary(state, viewer),
        "you": viewer,
        "owes": bool(me and not state.over and owes_a_post(state, me)),
    }


def _glossary(state: State, viewer: Viewer) -> dict[str, str]:
    stage = FightStage(state)
    held = (held for player in state.standing for held in player.load.held if held.kind == "status")
    seen = [stage.status(each.name) for each in held if viewer == GM or not each.hidden]
    return {status.name: stage.language.describe_status(status) for status in seen if status}


def face_of(state: State, player: Player, viewer: Viewer) -> Face:
    face: dict[str, Any] = {
        "name": player.id,
        "area": player.area,
        "hp": player.hp,
        "max_hp": player.max_hp,
        "out": player.id in state.out,
        "away": player.away,
        "penalties": player.penalties,
        "revealed": [describe(player, part) for part in player.revealed],
        "statuses": statuses_of(state, player, viewer) if player.load.held else [],
        "master": state.master_of(player.id),
    }
    if viewer not in (player.id, GM):
        return Face(**face)
    plan = state.plans.get(player.id)
    posted = str(plan) if plan else None
    return Dossier(
        **face, **sheet_fields(state, player, viewer), colour=round(player.colour, 1), plan=posted
    )


def _duel(duel: Duel) -> DuelView:
    hanging = [f"{a.source}'s {a.skill.name} on {a.target}" for a in duel.hanging]
    return DuelView(duel.title, list(duel.order), duel.turn, duel.length, duel.up, hanging)
