"""Creatures, which effects and the GM bring into a fight. They follow a script, and cannot win."""

from rulewright import EVERYONE, Message, Refused, Seat, Table

from ..actions import Part, Summon
from ..combat.script import follow
from ..combat.stage import FightStage
from ..state import State


def check_summon(state: State, order: Summon) -> None:
    if order.for_ and (order.for_ in state.out or order.for_ not in state.players):
        raise Refused(f"{order.for_} is not in the fight.")


def apply_summon(state: State, order: Summon, table: Table) -> None:
    """It comes to its master, or else to where most players are."""
    master = order.for_ and Seat(order.for_)
    areas = [player.area for player in state.seated]
    usual = state.players[master].area if master else max(areas, key=areas.count)
    state.summon(order.creature, master or None, order.in_ or usual, None, table)
    FightStage(state, table).begin_new_passives()


def creature_actions(state: State, table: Table) -> dict[Seat, list[Part]]:
    actions = {}
    for creature in state.standing:
        if mind := creature.creature:
            foes = [state.players[seat] for seat in state.foes(creature.id)]
            action, mind.line = follow(mind.script, mind.line, creature, foes, mind.aim, table)
            actions[creature.id] = [Part(action=action)]
    return actions


def dismiss_creatures(state: State, table: Table) -> None:
    """As a chapter ends: those who have fallen, lost their master or served their time are gone."""
    for creature in [player for player in state.players.values() if player.creature]:
        mind = creature.creature
        assert mind
        is_due = mind.until is not None and mind.until <= state.chapter
        if creature.id in state.out:
            del state.out[creature.id]
        elif is_due or (
            mind.master and (mind.master in state.out or mind.master not in state.players)
        ):
            table.tell(Message(f"{creature.id} leaves."), to=EVERYONE)
        else:
            continue
        del state.players[creature.id]
