"""The members of `Ruleset` that the Arena and Raid Boss share: all that a posted chapter needs."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any, TypeVar

from rulewright import (
    EVERYONE,
    GM,
    Action,
    Damage,
    Message,
    Refused,
    Report,
    Ruleset,
    Seat,
    Table,
)
from rulewright.toolkit.effects import Cure, Inflict, apply_order, check_order

from .actions import Away, Back, Pardon, Penalty, Plan, Summon
from .combat.actions import Reveal
from .combat.publicity import check_reveal, reveal
from .combat.stage import FightStage
from .events import Posted
from .rules.creatures import apply_summon, check_summon
from .rules.plans import amended, check_plan
from .rules.standing import owes_a_post, penalise
from .state import State

_S = TypeVar("_S", bound=State)

SHARED_ACTIONS = (Penalty, Pardon, Inflict, Cure, Summon, Reveal, Away, Back, Plan)


class ChapterRules(Ruleset[_S]):
    state_version = 2

    @abstractmethod
    def carry_on(self, state: _S, table: Table) -> None:
        """Follows up whatever has just changed, until somebody has to act."""

    def waiting_on(self, state: _S) -> list[Seat]:
        if state.duels:
            return [fight.up for fight in state.duels]
        return [player.id for player in state.seated if owes_a_post(state, player)] or [GM]

    def check(self, state: _S, seat: Seat, action: Action) -> None:
        match action:
            case Plan() | Away() | Back() if seat in state.out:
                raise Refused(f"{seat} is out.", public=True)
            case Plan():
                check_plan(state, seat, action)
            case Pardon(player=player) if not state.players[player].penalties:
                raise Refused(f"{player} has no penalty.", public=True)
            case Reveal(part=part):
                check_reveal(state.players[seat], part)
            case Inflict() | Cure():
                check_order(FightStage(state), action)
            case Summon():
                check_summon(state, action)

    def apply(self, state: _S, seat: Seat, action: Action, table: Table) -> None:
        match action:
            case Plan():
                state.players[seat].away = False
                state.plans[seat] = amended(state, seat, action)
                table.tell(Posted(seat, state.plans[seat]), to=EVERYONE)
                return
            case Penalty(player=player):
                penalise(state, state.players[player], +1, "gets a penalty", table)
            case Pardon(player=player):
                penalise(state, state.players[player], -1, "has a penalty lifted", table)
            case Reveal(part=part):
                reveal(state.players[seat], part, table)
            case Inflict() | Cure():
                apply_order(FightStage(state, table), action)
            case Summon():
                apply_summon(state, action, table)
            case Away() | Back():
                state.players[seat].away = isinstance(action, Away)
                table.tell(Message(f"{seat} is {action.verb}."), to=EVERYONE)
        self.carry_on(state, table)

    def land(self, state: _S, damage: Damage, table: Table) -> None:
        FightStage(state, table).land_plain(damage)

    def follow_up(self, state: _S, table: Table) -> None:
        self.carry_on(state, table)

    def away(self, state: _S, now: datetime) -> list[Seat]:
        return [player.id for player in state.seated if player.away]

    def replaced(self, state: _S, seat: Seat, table: Table) -> None:
        state.players[seat].away = False

    def targets(self, state: _S) -> dict[str, str]:
        return {each.id: each.id for each in state.players.values() if each.creature}

    def reserved_names(self, state: _S) -> list[str]:
        return [*super().reserved_names(state), *state.creatures]

    def migrate(self, state: Any, version: int) -> Any:
        from .combat.older import with_loads

        # A guard lasts as long as its sheet says, since `longest_guard` is 0 where it is not given.
        return with_loads(state) | {"resolving": state.get("phase") == "duels"}

    def migrate_setup(self, tables: dict[str, Any], version: int) -> dict[str, Any]:
        return tables | {"options": {"longest_guard": 0, **tables.get("options", {})}}

    def phrasebook(self) -> type:
        from .posts import Posts

        return Posts

    def edited(self, state: _S, table: Table) -> None:
        from .setup.consistency import check_state

        check_state(state)
        self.carry_on(state, table)

    def tools(self) -> Sequence[Callable[..., Report]]:
        from .tools import matchup

        return (matchup,)
