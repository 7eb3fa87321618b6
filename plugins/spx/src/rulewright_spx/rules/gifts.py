"""What the GM gives to characters, and takes from them."""

from rulewright import Refused, Table

from ..actions import (
    Give,
    Take,
)
from ..choices import ALL, SPAWNED
from ..describe import describe_thing
from ..events import say
from ..gear import Thing
from ..setup.catalogue import check_pieces
from ..setup.recruits import METERS
from ..setup.spawn import DISK_POUNDS
from ..setup.weight import check_weight
from ..sheets import Character
from ..state import State
from ..vocabulary import spaced
from . import campaign
from .inventory import check_parting, part_with, trial


def check_give(state: State, action: Give) -> None:
    if action.thing not in SPAWNED and (action.level or action.quality):
        raise Refused("level and quality are for a spawned piece: give NAME weapon level 3.")
    if action.thing in METERS:
        return
    for after in map(trial, _receivers(state, action)):
        if action.thing in state.catalogue.items:
            after.pack.add(action.thing, action.count)
        else:
            check_pieces(action.count)
            for _ in range(action.count):
                after.pack.add(_heaviest(state, action))
        check_weight(after, state.catalogue)


def give(state: State, action: Give, table: Table) -> None:
    for player in _receivers(state, action):
        _give_to(state, player, action, table)


def check_take(state: State, action: Take) -> None:
    player = state.players[action.player]
    if action.thing not in METERS:
        check_parting(state, player, action.thing, action.count)
    elif (has := getattr(player, action.thing)) < action.count:
        raise Refused(f"{player.name} has {has} {spaced(action.thing)}, not {action.count}.")


def take(state: State, action: Take, table: Table) -> None:
    player, name = state.players[action.player], action.thing
    if name in METERS:
        setattr(player, name, getattr(player, name) - action.count)
    else:
        for _ in range(action.count):
            part_with(player, name)
    say(table, f"{player.name} gives up {action.count} {spaced(name)}.")


def _receivers(state: State, action: Give) -> list[Character]:
    if action.player == ALL:
        return [player for player in state.players.values() if not (player.dead or player.away)]
    return [state.players[action.player]]


def _give_to(state: State, player: Character, action: Give, table: Table) -> None:
    name = action.thing
    if name in METERS:
        setattr(player, name, getattr(player, name) + action.count)
    elif name in state.catalogue.items:
        player.pack.add(name, action.count)
    else:
        for _ in range(action.count):
            piece = _gift(state, action, table)
            player.pack.add(piece)
            say(table, f"{player.name} gets {describe_thing(piece, state.catalogue)}")
        return
    say(table, f"{player.name} gets {action.count} {spaced(name)}.")


def _heaviest(state: State, action: Give) -> Thing:
    """The most that a gift can weigh, since a spawned one is not drawn until it is given."""
    catalogue, name = state.catalogue, action.thing
    if name in SPAWNED:
        piece = catalogue.weapon(max(catalogue.kinds.values(), key=lambda kind: kind.weight).name)
        piece.weight = piece.weight if name == "weapon" else DISK_POUNDS
        return piece
    if name in catalogue.things:
        return catalogue.thing(name)
    if state.loot.count(name) < action.count * len(_receivers(state, action)):
        raise Refused(f"{name} is one of a kind: have its holder drop it first.")
    return state.loot.find(name)


def _gift(state: State, action: Give, table: Table) -> Thing:
    if action.thing in SPAWNED:
        source = campaign.spawner(state, action.level, table)
        piece = (source.weapon if action.thing == "weapon" else source.armor)(action.quality)
        campaign.name_apart(state, piece)
        return piece
    if action.thing in state.catalogue.things:
        return state.catalogue.thing(action.thing)
    return state.loot.remove(action.thing)
