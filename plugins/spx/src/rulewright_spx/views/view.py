"""What each seat may know. Characters' sheets are open; enemies' are not."""

from dataclasses import dataclass
from math import ceil

from rulewright import GM, Seat, Viewer

from .. import describe
from ..describe import Data
from ..gear import Pack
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
    loot: list[Data]
    locked_chest: bool
    waiting_on: list[Seat]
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
        players=[_player(state, player) for player in state.players.values()],
        enemies=[_enemy(state, foe, viewer) for foe in state.enemies.values()],
        loot=_contents(state, state.loot),
        locked_chest=bool(state.chest),
        waiting_on=[] if state.winner else waiting_on(state),
        shop=prices(state) if state.shop_open and not (fight or state.winner) else {},
    )


def _visible(fighter: Fighter) -> Data:
    conditions = {name: condition.left for name, condition in fighter.conditions.items()}
    return {
        "place": fighter.place,
        "conditions": conditions,
        "knocked_out": not fighter.health and not fighter.dead,
        "dead": fighter.dead,
        "retreated": fighter.retreated,
        "shifted": fighter.shifted,
    }


def _player(state: State, player: Character) -> Data:
    return {
        **describe.fighter_data(player, state.catalogue),
        **_visible(player),
        **{meter: getattr(player, meter) for meter in METERS},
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
        **_visible(foe),
    }
    if viewer != GM:
        return face
    order = state.fight.orders.get(foe.name)
    return face | describe.enemy_data(foe, state.catalogue) | {"order": order and str(order)}


def _contents(state: State, pack: Pack) -> list[Data]:
    counts = [*((piece, 1) for piece in pack.gear), *pack.items.items()]
    return [describe.thing_data(thing, state.catalogue) | {"count": n} for thing, n in counts]
