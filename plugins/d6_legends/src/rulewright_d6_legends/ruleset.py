"""D6 Legends' members of `Ruleset`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from rulewright import (
    GM,
    Action,
    Block,
    Bot,
    Damage,
    Report,
    Ruleset,
    Seat,
    Table,
    Viewer,
)
from rulewright.toolkit.effects import Cure, Inflict, apply_order, check_order
from rulewright.toolkit.moves import move

from . import migration
from .actions import (
    Advance,
    Award,
    Buy,
    Cancel,
    End,
    Give,
    Heal,
    Hurt,
    Join,
    Medal,
    Order,
    Pay,
    Payday,
    Refund,
    Reinstate,
    Request,
    Retire,
    Roll,
    RollCode,
    RollFor,
    Sell,
    Start,
    Summon,
    Take,
    Turn,
    Unvote,
    Vote,
)
from .drawing import show_view
from .moves import downtime, turns
from .rules import (
    advancement,
    fights,
    health,
    hooks,
    ledger,
    membership,
    mission,
    rolls,
    trade,
    votes,
)
from .rules.deeds import Acting
from .rules.stage import FightStage
from .setup import consistency, revision, tables
from .sheets.rows import MOST_FOES
from .state import FOES, SQUAD, State
from .views import View, view_of


class Legends(Ruleset[State]):
    """D6 Legends: the Wild Die, sheets, XP, wages and fights for a MUSH."""

    Setup: ClassVar[type[tables.Draft]] = tables.Setup
    actions = (
        *(Roll, RollCode, Medal, Request, Cancel, Vote, Unvote, Buy, Sell, Pay, Give, Turn),
        *(RollFor, Join, Retire, Reinstate, Award, Payday, Refund, Take, Hurt, Heal, Inflict, Cure),
        *(Start, Summon, Order, Advance, End),
    )
    content = Path(__file__).parent / "setup" / "legends.toml"
    hooks = (hooks,)
    moves_obey_hooks = (Turn, Advance)
    state_version = 2

    def start(self, setup: tables.Setup, table: Table) -> State:
        return revision.first_state(setup, table)

    def waiting_on(self, state: State) -> list[Seat]:
        if mission.scene_is_due(state):
            return [GM] if mission.squad(state) else []
        up = (GM if f.fighters[f.up].foe else Seat(f.up) for f in state.fights)
        return list(dict.fromkeys(up))

    def moves(self, state: State, seat: Seat) -> Iterable[Action]:
        if seat == GM:
            if state.fights:
                several = len(state.fights) > 1
                due = (fight for fight in state.fights if fight.fighters[fight.up].foe)
                return [move(Advance, fight=fight.number if several else None) for fight in due]
            return [move(Advance)] if self.waiting_on(state) else [Payday()]
        if fight := state.fight_of(seat):
            return turns(state, fight) if fight.up == seat else ()
        return () if state.players[seat].retired else downtime(state, seat)

    def check(self, state: State, seat: Seat, action: Action) -> None:
        if seat != GM:
            ledger.in_play(state, seat)
        match action:
            case Turn():
                _check_turn(state, seat, action)
            case Advance(fight=None) if mission.scene_is_due(state):
                mission.check_scene(state)
            case Advance(fight=number) | End(fight=number):
                fights.fight_numbered(state, number)
            case Order(name=name, turn=turn):
                _check_turn(state, name, turn)
            case Start():
                fights.check_start(state, action)
            case Roll():
                rolls.check_roll(state, seat, action)
            case Medal():
                rolls.check_medal(state, seat)
            case Request(what=what):
                advancement.check_request(state, seat, what)
            case Refund(name=name, what=what):
                advancement.check_refund(state, name, what)
            case RollFor():
                rolls.check_roll(state, seat, action.as_roll)
            case Buy():
                trade.check_buy(state, seat, action)
            case Sell():
                trade.check_sell(state, seat, action)
            case Pay():
                trade.check_pay(state, seat, action)
            case Give():
                trade.check_give(state, seat, action)
            case Take():
                trade.check_take(state, action)
            case Reinstate(name=name):
                membership.check_retired(state, name)
            case Award():
                ledger.check_award(state, action)
            case Retire(name=name):
                membership.check_not_fighting(state, name)
            case Hurt() | Heal():
                health.check_dose(state, action)
            case Inflict() | Cure():
                check_order(FightStage(state), action)
            case Summon():
                fights.check_summon(state, action)

    def apply(self, state: State, seat: Seat, action: Action, table: Table) -> None:
        match action:
            case Turn():
                _take_turn(state, seat, action, table)
            case Advance() if mission.scene_is_due(state):
                mission.open_scene(state, table)
            case Advance(fight=number):
                fights.play_foes(state, fights.fight_numbered(state, number), table)
            case End(fight=number):
                fights.stop(state, fights.fight_numbered(state, number), table)
            case Order(name=name, turn=turn):
                _take_turn(state, name, turn, table)
            case Start(distance=distance, aboard=aboard):
                fights.open_fight(state, action.sides, distance, aboard, table)
            case Roll():
                rolls.make_roll(state, seat, action, table)
            case Medal():
                rolls.ready_medal(state, seat, table)
            case Request(what=what):
                advancement.grant(state, seat, what, table)
            case Refund(name=name, what=what):
                advancement.refund(state, name, what, table)
            case RollFor():
                rolls.make_roll(state, seat, action.as_roll, table)
            case Cancel(what=what):
                advancement.cancel(state, seat, what, table)
            case Vote():
                votes.cast_vote(state, seat, action, table)
            case Unvote(name=name):
                votes.take_back_vote(state, seat, name, table)
            case Buy():
                trade.buy_gear(state, seat, action, table)
            case Sell():
                trade.sell_gear(state, seat, action, table)
            case Pay():
                trade.make_payment(state, seat, action, table)
            case Give():
                trade.give_gear(state, seat, action, table)
            case Take():
                trade.take_gear(state, action, table)
            case Reinstate(name=name):
                membership.reinstate(state, name, table)
            case Award():
                ledger.give_award(state, action, table)
            case Payday():
                ledger.pay_wages(state, table)
            case Join(sheet=words):
                membership.join(state, words, table)
            case Retire(name=name):
                membership.retire(state, name, table)
            case Hurt() | Heal():
                health.give_dose(state, action, table)
            case Inflict() | Cure():
                apply_order(FightStage(state, table), action)
                self.follow_up(state, table)
            case Summon():
                fights.bring_in(state, action, table)

    def land(self, state: State, damage: Damage, table: Table) -> None:
        health.land(state, damage)

    def follow_up(self, state: State, table: Table) -> None:
        for fight in list(state.fights):
            fights.follow_up(state, fight, table)

    def view(self, state: State, seat: Viewer) -> View:
        return view_of(state, seat)

    def outcome(self, state: State) -> list[str] | None:
        return [state.winner] if state.winner else None

    def show(self, view: View) -> list[Block]:
        return list(show_view(view))

    def phrasebook(self) -> type:
        from .posts import Posts

        return Posts

    def targets(self, state: State) -> list[str]:
        return [name for fight in state.fights for name in fight.foes]

    def reserved_names(self, state: State) -> list[str]:
        """Each kind of foe, and all that a fight may call them: `Raider 1`, `Raider 2`."""
        numbered = [f"{foe} {n}" for foe in state.foes for n in range(1, MOST_FOES + 1)]
        return [*state.foes, *numbered, *self.targets(state)]

    def side(self, state: State, seat: Seat) -> str:
        return FOES if seat == GM else SQUAD

    def traits(self, state: State, seat: Seat) -> list[str]:
        return [state.players[seat].species] if seat in state.players else []

    def bots(self) -> Mapping[str, Bot]:
        from .bots import tactician

        return {"tactician": tactician}

    def revise(self, state: State, old: tables.Setup, new: tables.Setup, table: Table) -> None:
        revision.revise(state, old, new, table)

    def edited(self, state: State, table: Table) -> None:
        consistency.follow_edit(state, table)

    def migrate(self, state: Any, version: int) -> Any:
        return migration.newer_state(state)

    def migrate_setup(self, tables: Any, version: int) -> Any:
        return migration.newer_setup(tables)

    def tools(self) -> Sequence[Callable[..., Report]]:
        from .tools import cost, odds, roll, sheet_checker

        return roll, odds, sheet_checker(_Drafts()), cost


class _Drafts(Legends):
    """For `sheet`, which lists the faults of a sheet and does not stop at them."""

    Setup = tables.Draft


def _check_turn(state: State, name: str, turn: Turn) -> None:
    Acting(state, fights.fight_to_play(state, name), turn.deeds).check()
    if turn.medal:
        rolls.check_medal(state, Seat(name))


def _take_turn(state: State, name: str, turn: Turn, table: Table) -> None:
    if turn.medal:
        state.players[Seat(name)].medal_ready = True
    fights.take_turn(state, fights.fight_to_play(state, name), turn.deeds, table)
