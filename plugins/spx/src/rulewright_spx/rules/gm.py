"""The GM's verbs."""

from collections.abc import Callable
from typing import Any

from rulewright import GM, Action, Advance, Message, Refused, Seat, Table
from rulewright.toolkit.effects import Cure, Inflict, apply_order
from rulewright.toolkit.effects import check_order as check_gm_order

from ..actions import (
    Attack,
    Dismiss,
    End,
    Fight,
    Give,
    Order,
    Rest,
    Shift,
    Shop,
    Stock,
    Summon,
    Take,
    Use,
    Wake,
)
from ..choices import ALL, SPAWNED
from ..describe import describe_thing
from ..events import say
from ..gear import Thing
from ..setup.catalogue import check_pieces
from ..setup.recruits import METERS
from ..setup.rows import FightRow
from ..setup.spawn import DISK_POUNDS, check_crowd, common_enemies
from ..setup.weight import check_weight
from ..sheets import Character, Enemy, same_side
from ..state import CAMP, State
from ..vocabulary import spaced
from . import campaign, trade, turns
from .attacks import absence
from .deeds import DEEDS
from .effects import Effects
from .inventory import check_parting, part_with, trial


def check_advance(state: State, action: Advance) -> None:
    if state.battle:
        if not state.battle.opening and state.battle.last is None:
            raise Refused("Every player may act already.")
    elif state.stage >= len(state.catalogue.fights):
        raise Refused("The campaign has no more fights. Start one with fight, or say: end won.")


def advance(state: State, action: Advance, table: Table) -> None:
    """The campaign's next fight. In a fight, it stops waiting for whoever is absent."""
    fight = state.battle
    if fight is None:
        campaign.begin_fight(state, state.catalogue.fights[state.stage], table, of_campaign=True)
    elif fight.opening:
        say(table, f"{fight.opening.pop(0)} misses the opening round.")
    else:
        say(table, f"The others are slow, so {fight.last} may act again.")
        fight.last = None


def check_fight(state: State, action: Fight) -> None:
    check_crowd(len(state.enemies) + (len(action.enemies) or 1) * (action.count or 1))
    if not action.enemies:
        common_enemies(state.catalogue)
    if action.far and not action.high:
        raise Refused("far describes the high ground. Give its height in feet too: high 6 far.")


def fight(state: State, action: Fight, table: Table) -> None:
    """With names, `count` is how many of each. Those who join a fight are idle at first."""
    plan = FightRow(
        name="A fight",
        enemies=action.enemies * (action.count or 1),
        level=action.level,
        high_ground=action.high,
        far=action.far,
    )
    if state.battle is None:
        campaign.begin_fight(state, plan, table, of_campaign=False, count=action.count)
        return
    Effects(state, table).introduce(campaign.muster(state, plan, table, action.count))
    if action.high:
        ground = {"high_ground": action.high, "far": action.far}
        state.battle.plan = state.battle.plan.model_copy(update=ground)


def check_order(state: State, action: Order) -> None:
    foe, deed = _standing(state, action.enemy), action.deed
    if isinstance(deed, Use) and deed.what not in foe.skills:
        raise Refused(
            f"{foe.name} does not know {deed.what}: {', '.join(foe.skills) or 'no skills'}."
        )
    if isinstance(deed, Attack) and same_side(foe, state.fighter(deed.target)):
        raise Refused(f"{deed.target} is on {foe.name}'s own side.")
    if isinstance(deed, Shift):
        DEEDS[Shift].check(state, foe, deed)


def order(state: State, action: Order, table: Table) -> None:
    state.fight.orders[action.enemy] = action.deed
    table.tell(Message(f"{action.enemy} will next: {action.deed}."), to=GM)


def check_wake(state: State, action: Wake) -> None:
    if _standing(state, action.enemy).in_party:
        raise Refused(f"{action.enemy} fights for the party, and acts when its owner does.")
    if action.target and not state.players[action.target].fighting:
        raise Refused(f"{action.target} {absence(state.players[action.target])}.")


def wake(state: State, action: Wake, table: Table) -> None:
    target = state.players[action.target] if action.target else None
    turns.wake(Effects(state, table), state.enemies[action.enemy], target)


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


def check_summon(state: State, action: Summon) -> None:
    if not state.battle:
        raise Refused(f"There is no fight to join. Start one: fight {action.creature}")
    check_crowd(len(state.enemies) + len(state.allies) + action.count)


def summon(state: State, action: Summon, table: Table) -> None:
    row = state.catalogue.bestiary[action.creature]
    Effects(state, table).bring_in(row, action.count, action.for_)


def check_effect(state: State, action: Inflict | Cure) -> None:
    check_gm_order(Effects(state), action)


def apply_effect(state: State, action: Inflict | Cure, table: Table) -> None:
    apply_order(Effects(state, table), action)


def check_dismiss(state: State, action: Dismiss) -> None:
    player = state.players.get(Seat(action.name))
    if player is None:
        _standing(state, action.name)
    elif player.away:
        raise Refused(f"{player.name} is sitting out already.")
    elif all(other.away or other.dead for other in state.players.values() if other is not player):
        raise Refused(f"{player.name} is the last of the party.")


def dismiss(state: State, action: Dismiss, table: Table) -> None:
    fighter = state.fighter(action.name)
    fighter.retreated = bool(state.battle)
    state.break_tags(fighter)
    if isinstance(fighter, Character):
        fighter.away = True
        say(table, f"{fighter.name} sits out, until they rejoin.")
    else:
        say(table, f"{fighter.name} leaves the fight.")


def check_rest(state: State, action: Rest) -> None:
    if state.battle:
        raise Refused("The party rests between fights. In one, use heal.")


def rest(state: State, action: Rest, table: Table) -> None:
    say(table, "The party rests.")
    for player in state.players.values():
        if not player.dead:
            campaign.rest(player, action.percent, table)


def check_end(state: State, action: End) -> None:
    if state.battle and action.result:
        raise Refused("Call off the fight first: end.")
    if not state.battle and not action.result:
        raise Refused("There is no fight to call off. To end the game: end won, or end lost.")


def end(state: State, action: End, table: Table) -> None:
    if state.battle:
        say(table, "The fight is called off.")
        campaign.make_camp(state, table)
    else:
        table.end_turn(CAMP, state.fights)
        state.winner = "party" if action.result == "won" else "enemy"
        say(table, f"The campaign is {action.result}.")


def _always(state: State, action: Action) -> None:
    return


def _standing(state: State, name: str) -> Enemy:
    foe = state.enemies.get(name) or state.allies.get(name)
    if foe is None:
        raise Refused(f"{name} is not in a fight.")
    if not foe.fighting:
        raise Refused(f"{name} {absence(foe)}.")
    return foe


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


VERBS: dict[
    type[Action], tuple[Callable[[State, Any], None], Callable[[State, Any, Table], None]]
] = {
    Advance: (check_advance, advance),
    Fight: (check_fight, fight),
    Order: (check_order, order),
    Wake: (check_wake, wake),
    Give: (check_give, give),
    Take: (check_take, take),
    Stock: (_always, trade.stock),
    Shop: (_always, trade.shop),
    Summon: (check_summon, summon),
    Inflict: (check_effect, apply_effect),
    Cure: (check_effect, apply_effect),
    Dismiss: (check_dismiss, dismiss),
    Rest: (check_rest, rest),
    End: (check_end, end),
}
