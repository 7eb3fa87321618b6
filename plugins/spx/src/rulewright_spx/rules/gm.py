"""The GM's verbs."""

from collections.abc import Callable
from typing import Any, NamedTuple

from rulewright import GM, Action, Advance, Message, Refused, Seat, Table
from rulewright.toolkit.effects import Cure, Inflict, apply_order, check_order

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
from ..events import say
from ..setup.rows import FightRow
from ..setup.spawn import check_crowd, common_enemies
from ..sheets import Character, Enemy, same_side
from ..state import CAMP, State
from . import campaign, gifts, trade, turns
from .attacks import absence
from .deeds import DEEDS
from .effects import Effects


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


def check_enemy_order(state: State, action: Order) -> None:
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


def check_summon(state: State, action: Summon) -> None:
    if not state.battle:
        raise Refused(f"There is no fight to join. Start one: fight {action.creature}")
    check_crowd(len(state.enemies) + len(state.allies) + action.count)


def summon(state: State, action: Summon, table: Table) -> None:
    row = state.catalogue.bestiary[action.creature]
    Effects(state, table).bring_in(row, action.count, action.for_)


def check_effect(state: State, action: Inflict | Cure) -> None:
    check_order(Effects(state), action)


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


class GmVerb(NamedTuple):
    check: Callable[[State, Any], None]
    carry_out: Callable[[State, Any, Table], None]


VERBS: dict[type[Action], GmVerb] = {
    Advance: GmVerb(check_advance, advance),
    Fight: GmVerb(check_fight, fight),
    Order: GmVerb(check_enemy_order, order),
    Wake: GmVerb(check_wake, wake),
    Give: GmVerb(gifts.check_give, gifts.give),
    Take: GmVerb(gifts.check_take, gifts.take),
    Stock: GmVerb(_always, trade.stock),
    Shop: GmVerb(_always, trade.shop),
    Summon: GmVerb(check_summon, summon),
    Inflict: GmVerb(check_effect, apply_effect),
    Cure: GmVerb(check_effect, apply_effect),
    Dismiss: GmVerb(check_dismiss, dismiss),
    Rest: GmVerb(check_rest, rest),
    End: GmVerb(check_end, end),
}
