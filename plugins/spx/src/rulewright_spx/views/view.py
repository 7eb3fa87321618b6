"""What each seat may know. Characters' sheets are open; enemies' are not."""

from dataclasses import dataclass
from math import ceil

from rulewright import GM, Seat, Viewer
from rulewright.toolkit.effects import Held

from .. import describe
from ..actions import Use
from ..describe import Data
from ..gear import Pack
from ..moves import moves
from ..rules.scene import Scene
from ..rules.trade import prices
from ..rules.turns import waiting_on
from ..setup.recruits import METERS, resistance_left
from ..setup.weight import load
from ..sheets import Character, Enemy, Fighter
from ..state import State

WOUNDS = ("down", "badly hurt", "hurt", "scratched", "unhurt")


@dataclass(slots=True)
class View:
    viewer: Viewer
    phase: str
    fight: str | None
    fights_won: int
    fights_in_campaign: int
    defeats: int
    opening: list[str]
    high_ground: int
    far: bool
    players: list[Data]
    enemies: list[Data]
    allies: list[Data]
    loot: list[Data]
    locked_chest: bool
    waiting_on: list[Seat]
    usable: list[str]
    """The skills and items that the viewer can use now."""
    shop: dict[str, int]
    """What is for sale now, with its price."""


def wounds(foe: Fighter) -> str:
    """All that players are told of an enemy's health: which third of it is left."""
    if foe.health >= foe.max_health:
        return WOUNDS[-1]
    return WOUNDS[ceil(3 * foe.health / foe.max_health)]


def view_of(state: State, viewer: Viewer) -> View:
    fight = state.battle
    return View(
        viewer=viewer,
        phase="over" if state.winner else "fight" if fight else "camp",
        fight=fight.plan.name if fight else None,
        fights_won=state.stage,
        fights_in_campaign=len(state.catalogue.fights),
        defeats=state.defeats,
        opening=list(fight.opening) if fight else [],
        high_ground=fight.plan.high_ground if fight else 0,
        far=fight.plan.far if fight else False,
        players=[_player(state, player, viewer) for player in state.players.values()],
        enemies=[_enemy(state, foe, viewer) for foe in state.enemies.values()],
        allies=[_enemy(state, ally, viewer) for ally in state.allies.values()],
        loot=_contents(state, state.loot),
        locked_chest=bool(state.chest),
        waiting_on=[] if state.winner else waiting_on(state),
        usable=_usable(state, viewer),
        shop=dict(prices(state)) if state.shop_open and not (fight or state.winner) else {},
    )


def _usable(state: State, viewer: Viewer) -> list[str]:
    if viewer is None or viewer == GM or state.winner:
        return []
    return list(dict.fromkeys(m.what for m in moves(state, viewer) if isinstance(m, Use)))


def _visible(state: State, fighter: Fighter, viewer: Viewer) -> Data:
    scene = Scene(state)
    known = fighter.load.known_to(viewer)
    conditions = {held.name: held.left for held in known if held.kind == "status"}
    is_open = viewer == GM or isinstance(fighter, Character)
    return {
        "place": fighter.place,
        "conditions": conditions,
        "effects": [_lasting(scene, fighter, held, in_full=is_open) for held in known],
        "counters": dict(fighter.load.counters) if is_open else {},
        "knocked_out": not fighter.health and not fighter.dead,
        "dead": fighter.dead,
        "retreated": fighter.retreated,
        "shifted": fighter.shifted,
    }


def _lasting(scene: Scene, fighter: Fighter, held: Held, *, in_full: bool) -> Data:
    """What it does to a creature is left out for players, as its amounts may be secret."""
    tag = held.name if held.stacks == 1 else f"{held.name} ×{held.stacks}"
    if scene.is_condition(held):
        does = describe.condition_words(scene.state.catalogue.conditions[held.name], held.amount)
    else:
        does = scene.explain(held, me=fighter.name)
    return {"name": tag, "left": held.left, "does": does if in_full else ""}


def _player(state: State, player: Character, viewer: Viewer) -> Data:
    return {
        **describe.fighter_data(player, state.catalogue),
        **_visible(state, player, viewer),
        **{meter: getattr(player, meter) for meter in METERS},
        "cooldowns": dict(player.cooldowns),
        "away": player.away,
        "lift": player.lift,
        "carry": player.carry,
        "load": load(player, state.catalogue),
        "resistances": dict(player.resistances),
        "resistance_points": resistance_left(player),
        "training": list(player.training),
        "specialisations": dict(player.specialisations),
        "pack": _contents(state, player.pack),
    }


def _enemy(state: State, foe: Enemy, viewer: Viewer) -> Data:
    face = {
        "name": foe.name,
        "race": foe.race,
        "key": f"{foe.name} in fight {state.fights}",
        "wounds": wounds(foe),
        "wields": foe.weapon and foe.weapon.name,
        "tag": foe.tag,
        **describe.body_data(foe),
        **_visible(state, foe, viewer),
    }
    if viewer != GM:
        return face
    order = state.fight.orders.get(foe.name)
    return face | describe.enemy_data(foe, state.catalogue) | {"order": order and str(order)}


def _contents(state: State, pack: Pack) -> list[Data]:
    counts = [*((piece, 1) for piece in pack.gear), *pack.items.items()]
    return [describe.thing_data(thing, state.catalogue) | {"count": n} for thing, n in counts]
