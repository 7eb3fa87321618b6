"""What a player may post."""

from rulewright import Refused, Seat, listed

from ..actions import Challenge, Escape, Part, Plan
from ..combat.choices import cannot_afford, check_step
from ..combat.overdrive import check_overdrive
from ..state import Player, State
from .areas import neighbours
from .timeline import LONGEST_WAIT


def amended(state: State, seat: Seat, plan: Plan) -> Plan:
    """A post with an action replaces an earlier one with an action. Otherwise the two add up."""
    old = state.plans.get(seat)
    if old is None or (old.first and plan.first):
        return plan
    return Plan(**{field: getattr(plan, field) or value for field, value in vars(old).items()})


def check_plan(state: State, seat: Seat, plan: Plan) -> None:
    player = state.players[seat]
    if state.phase == "duels":
        _check_duel_turn(state, seat, plan)
    else:
        plan = amended(state, seat, plan)
        _check_chapter(state, player, plan)
    parts = plan.parts
    for part in parts:
        check_part(state, player, part)
    if why := cannot_afford(player, parts, overdrive=plan.overdrive):
        raise Refused(why)


def check_part(state: State, player: Player, part: Part) -> None:
    if state.phase == "free" and not 0 <= part.wait <= LONGEST_WAIT:
        raise Refused(f"A wait is 0 to {LONGEST_WAIT} seconds, not {part.wait}.", public=True)
    check_step(state, player, part, lambda skill, target: _check_reach(state, player, target))
    if isinstance(part.action, Challenge):
        _check_reach(state, player, part.action.target)


def _check_duel_turn(state: State, seat: Seat, plan: Plan) -> None:
    duel = state.duel_of(seat)
    if duel is None:
        reason = f"Duels are being fought. {seat} can post when the next chapter begins."
    elif duel.up != seat:
        reason = f"It is {duel.up}'s turn in this duel."
    elif plan.overdrive and state.players[seat].overdrive != "on":
        reason = "Overdrive is declared in a chapter's action, not in a duel."
    elif plan.first is None or plan.then or plan.move:
        reason = "A turn in a duel is one action, with no movement."
    elif isinstance(plan.first.action, Challenge | Escape):
        reason = f"{seat} is in a duel already, and it runs to its end."
    else:
        return
    raise Refused(reason, public=True)


def _check_chapter(state: State, player: Player, plan: Plan) -> None:
    check_overdrive(player, declared=plan.overdrive, second=bool(plan.then), spend=plan.spend)
    if plan.then and not plan.first:
        raise Refused("A second action needs a first.", public=True)
    near = neighbours(state.areas, player.area) if plan.move else []
    if plan.move not in (None, player.area, *near):
        raise Refused(
            f"{player.id} cannot reach {plan.move}: {player.area} is next to "
            f"{listed(near) or 'nothing'}.",
            public=True,
        )


def _check_reach(state: State, player: Player, target: Seat) -> None:
    if target == player.id:
        reason = f"{target} cannot duel themselves."
    elif target in state.out or target not in state.players:
        reason = f"{target} is not in the fight."
    elif target in state.within_reach(player.id):
        return
    elif state.phase == "duels":
        reason = f"{target} is not in this duel."
    else:
        reason = f"{target} is in {state.players[target].area} and {player.id} in {player.area}."
        reason += " Movement comes after the actions."
    raise Refused(reason, public=True)
