"""What each seat may know."""

from dataclasses import dataclass
from typing import Any, Literal

from rulewright import GM, Seat, Viewer
from rulewright_mas_arena import Fighter, Sheet, describe, describe_skill, sheet_fields, statuses_of

from .notation.abilities import ability_in
from .notation.stats import StatName
from .rules.dice_logic import call_for
from .rules.order import ticker, waiting_on
from .state import Ally, Companion, Enemy, Floor, Hero, State


@dataclass(kw_only=True)
class Face:
    """What everyone knows of a fighter."""

    name: Seat
    hp: int
    max_hp: int
    guards: list[str]
    statuses: list[str]


@dataclass(kw_only=True)
class HeroFace(Face):
    blacked_out: bool
    saved: int
    stats: dict[StatName, int]
    blessed: list[StatName]
    companion: str | None
    revealed: list[str]


@dataclass(kw_only=True)
class HeroSheet(Sheet, HeroFace):
    """What the player and the GM know."""


@dataclass(kw_only=True)
class EnemySheet(Sheet, Face):
    """What the GM knows."""

    script: tuple[str, ...]


@dataclass(kw_only=True)
class CompanionFace(Face):
    owner: Seat
    keeper: Seat
    ability: str
    skills: list[str]
    """As the GM wrote them."""
    descriptions: list[str]
    """The same, in plain words."""


@dataclass(slots=True)
class FloorView:
    name: str
    status: Literal["here", "reached", "exit", "hidden"]
    note: str
    exits: list[str]


@dataclass(slots=True)
class EventView:
    name: str
    text: str
    call: str


@dataclass(slots=True, kw_only=True)
class View:
    phase: str
    floor: str
    depth: int
    map: list[FloorView]
    players: list[HeroFace]
    companions: list[CompanionFace]
    enemies: list[Face]
    event: EventView | None
    round: int | None
    ticker: list[str]
    offers: dict[Seat, Seat]
    falling: list[Seat]
    votes: dict[Seat, str]
    checkpoint: str | None
    retries: int
    up: list[Seat]
    """Who owes an action."""
    you: Viewer


def view_of(state: State, viewer: Viewer) -> View:
    event = None
    if (trial := state.trial) and trial.waiting:
        scene = state.events[trial.event]
        event = EventView(trial.event, scene.text, call_for(scene, trial.waiting))
    return View(
        phase=state.phase,
        floor=state.floor,
        depth=len(state.path),
        map=_map(state, viewer),
        players=[_hero(state, hero, viewer) for hero in state.players.values()],
        companions=[
            *(_companion(state, companion) for companion in state.companions.values()),
            *(_ally(state, ally) for ally in state.allies.values()),
        ],
        enemies=[_enemy(state, enemy, viewer) for enemy in state.enemies.values()],
        event=event,
        round=state.fight.round if state.fight else None,
        ticker=ticker(state),
        offers=dict(state.fight.offers) if state.fight else {},
        falling=list(state.falling),
        votes=dict(state.votes),
        checkpoint=state.camp.floor if state.camp else None,
        retries=max(0, state.options.retries - state.returns),
        up=[] if state.phase in ("won", "lost") else list(waiting_on(state)),
        you=viewer,
    )


def _map(state: State, viewer: Viewer) -> list[FloorView]:
    """Players see the floors that they have reached, and the exits from the one they are on."""
    reached = dict.fromkeys([*state.path, *state.abandoned])
    known = {**reached, **dict.fromkeys(state.exits)}
    floors = []
    for name, floor in state.floors.items():
        if name == state.floor or name in state.exits:
            shown = (
                FloorView(name, "here", "", [])
                if name in state.path
                else FloorView(name, "exit", floor.hint, [])
            )
        elif name in reached or viewer == GM:
            shown = FloorView(name, "reached" if name in reached else "hidden", "", [])
        else:
            continue
        if viewer == GM:
            shown.note, shown.exits = _contents(floor), list(floor.exits)
        elif name in reached:
            shown.exits = [way for way in floor.exits if way in known]
        floors.append(shown)
    return floors


def _contents(floor: Floor) -> str:
    fight = f"fight: {', '.join(floor.enemies)}" if floor.enemies else ""
    checkpoint = "checkpoint" if floor.checkpoint else ""
    return "; ".join(filter(None, [", ".join(floor.events), fight, checkpoint]))


def _face(state: State, fighter: Fighter) -> dict[str, Any]:
    guards = list(state.fight.guards.get(fighter.id, ())) if state.fight else []
    return {
        "name": fighter.id,
        "hp": fighter.hp,
        "max_hp": fighter.max_hp,
        "guards": guards,
        "statuses": statuses_of(state, fighter, None),
    }


def _hero(state: State, hero: Hero, viewer: Viewer) -> HeroFace:
    face = _face(state, hero)
    face.update(
        blacked_out=hero.blacked_out,
        saved=hero.saved,
        stats=dict(hero.stats),
        blessed=list(hero.blessed),
        companion=hero.companion if state.companion_of(hero) else None,
        revealed=[describe(hero, part) for part in hero.revealed],
    )
    return (
        HeroSheet(**face, **sheet_fields(state, hero, viewer))
        if viewer in (hero.id, GM)
        else HeroFace(**face)
    )


def _companion(state: State, companion: Companion) -> CompanionFace:
    return CompanionFace(
        **_face(state, companion),
        owner=companion.owner,
        keeper=companion.keeper,
        ability=ability_in(companion.ability).words(),
        skills=[describe_skill(skill, None) for skill in companion.skills.values()],
        descriptions=[describe(companion, name) for name in companion.skills],
    )


def _ally(state: State, ally: Ally) -> CompanionFace:
    return CompanionFace(
        **_face(state, ally),
        owner=ally.master,
        keeper=ally.master,
        ability="summoned",
        skills=[],
        descriptions=[],
    )


def _enemy(state: State, enemy: Enemy, viewer: Viewer) -> Face:
    if viewer != GM:
        return Face(**_face(state, enemy))
    script = enemy.script[enemy.line :] + enemy.script[: enemy.line]
    return EnemySheet(**_face(state, enemy), **sheet_fields(state, enemy, GM), script=script)
