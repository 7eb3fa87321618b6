"""Each verb, with the rule that checks it and the rule that carries it out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rulewright import Action, Seat, Table
from rulewright.toolkit.effects import Cure, Inflict

from .. import actions
from ..state import State
from . import advancement, fights, health, ledger, membership, mission, rolls, trade, votes

_A = TypeVar("_A", bound=Action)


@dataclass(frozen=True)
class VerbRules(Generic[_A]):
    kind: type[_A]
    check: Callable[[State, Seat, _A], None] | None
    """A check that needs the date or the roster is not here, but in `hooks.check_action`."""
    apply: Callable[[State, Seat, _A, Table], None]


_ALL = (
    VerbRules(actions.Roll, rolls.check_roll, rolls.make_roll),
    VerbRules(actions.RollCode, rolls.check_roll, rolls.make_roll),
    VerbRules(actions.Medal, rolls.check_medal, rolls.ready_medal),
    VerbRules(actions.Request, advancement.check_request, advancement.grant),
    VerbRules(actions.Cancel, None, advancement.cancel),
    VerbRules(actions.Vote, None, votes.cast_vote),
    VerbRules(actions.Unvote, None, votes.take_back_vote),
    VerbRules(actions.Buy, trade.check_buy, trade.buy_gear),
    VerbRules(actions.Sell, trade.check_sell, trade.sell_gear),
    VerbRules(actions.Pay, trade.check_pay, trade.make_payment),
    VerbRules(actions.Give, trade.check_give, trade.give_gear),
    VerbRules(actions.Turn, fights.check_turn, fights.take_turn),
    VerbRules(actions.RollFor, rolls.check_roll, rolls.make_roll),
    VerbRules(actions.Join, None, membership.join),
    VerbRules(actions.Retire, membership.check_retire, membership.retire),
    VerbRules(actions.Reinstate, membership.check_reinstate, membership.reinstate),
    VerbRules(actions.Award, ledger.check_award, ledger.give_award),
    VerbRules(actions.Payday, None, ledger.pay_wages),
    VerbRules(actions.Refund, advancement.check_refund, advancement.give_refund),
    VerbRules(actions.Take, trade.check_take, trade.take_gear),
    VerbRules(actions.Hurt, health.check_dose, health.give_dose),
    VerbRules(actions.Heal, health.check_dose, health.give_dose),
    VerbRules(Inflict, fights.check_status, fights.change_status),
    VerbRules(Cure, fights.check_status, fights.change_status),
    VerbRules(actions.Start, fights.check_start, fights.start_fight),
    VerbRules(actions.Summon, fights.check_summon, fights.bring_in),
    VerbRules(actions.Order, fights.check_turn, fights.take_turn),
    VerbRules(actions.Advance, mission.check_advance, mission.advance),
    VerbRules(actions.End, fights.check_end, fights.end_fight),
)
VERBS: dict[type[Action], VerbRules[Any]] = {rules.kind: rules for rules in _ALL}
