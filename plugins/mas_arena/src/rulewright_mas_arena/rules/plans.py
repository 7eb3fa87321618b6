"""What a player may post."""

from functools import partial

from rulewright import NotYet, Refused, Seat, listed

from ..actions import Challenge, Escape, Part, Plan
from ..combat.actions import Block, Dodge, Use
from ..combat.battlefield import neighbours
from ..combat.choices import cannot_afford, check_step, reaches_far, uses_in
from ..combat.means import skill_of
from ..combat.overdrive import check_overdrive
from ..combat.sheets import Skill
from ..combat.stage import FightStage
from ..state import Player, State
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
    if why := cannot_afford(state, player, parts, overdrive=plan.overdrive):
        raise Refused(why)


def check_part(state: State, player: Player, part: Part) -> None:
    action = part.action
    if state.phase == "free" and not 0 <= part.wait <= LONGEST_WAIT:
        raise Refused(f"A wait is 0 to {LONGEST_WAIT} seconds, not {part.wait}.", public=True)
    if isinstance(action, Block | Dodge) and action.seconds is not None:
        _check_guard(state, player, action.seconds)
    check_step(state, player, part, partial(_check_aim, state, player))
    if isinstance(action, Challenge):
        if action.target in state.players and state.players[action.target].creature:
            raise Refused("A creature cannot be challenged to a duel.", public=True)
        _check_reach(state, player, action.target)


def _check_guard(state: State, player: Player, seconds: int) -> None:
    longest = state.options.longest_guard
    if seconds == player.guard_seconds or 0 < seconds <= longest:
        return
    if longest:
        raise Refused(
            f"A block or a dodge lasts 1 to {longest} seconds, not {seconds}.", public=True
        )
    raise Refused(
        f"In this game {player.id}'s block or dodge lasts {player.guard_seconds} seconds."
    )


def _check_aim(state: State, player: Player, skill: Skill, target: Seat) -> None:
    if skill.says("revive") and target in state.out and state.phase == "free":
        return
    is_in = target in state.players and target not in state.out
    if is_in and state.phase == "free" and reaches_far(state, player, Use(skill=skill.name)):
        return
    _check_reach(state, player, target)


def _check_duel_turn(state: State, seat: Seat, plan: Plan) -> None:
    duel = state.duel_of(seat)
    if duel is None:
        reason = f"Duels are being fought. {seat} can post when the next chapter begins."
        raise NotYet(reason, public=True)
    if duel.up != seat:
        raise NotYet(f"It is {duel.up}'s turn in this duel.", public=True)
    if plan.overdrive and state.players[seat].overdrive != "on":
        reason = "Overdrive is declared in a chapter's action, not in a duel."
    elif plan.first is None or plan.then or plan.move:
        reason = "A turn in a duel is one action, with no movement."
    elif isinstance(plan.first.action, Challenge | Escape):
        reason = f"{seat} is in a duel already, and it runs to its end."
    else:
        return
    raise Refused(reason, public=True)


def _check_chapter(state: State, player: Player, plan: Plan) -> None:
    check_overdrive(
        state, player, declared=plan.overdrive, second=bool(plan.then), spend=plan.spend
    )
    if plan.then and not plan.first:
        raise Refused("A second action needs a first.", public=True)
    if plan.move in (None, player.area):
        return
    stage, near = FightStage(state), neighbours(state.areas, player.area)
    stage.forbid(player, "cannot move", "cannot act")
    skills = [skill_of(player, use.skill) for use in uses_in(plan.parts)]
    can_leap = any(skill.says("leap") for skill in skills) or stage.has(player, "leap")
    if plan.move not in near and not can_leap:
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
