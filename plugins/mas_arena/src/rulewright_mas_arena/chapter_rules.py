"""The members of `Ruleset` that the Arena and Raid Boss share: all that a posted chapter needs."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import TypeVar

from rulewright import (
    EVERYONE,
    GM,
    Action,
    Message,
    Post,
    Refused,
    Remark,
    Report,
    Ruleset,
    Seat,
    Table,
)

from .actions import Away, Back, Pardon, Penalty, Plan
from .combat.actions import Reveal
from .combat.publicity import check_reveal, reveal
from .events import Posted
from .rules.plans import amended, check_plan
from .rules.standing import penalise
from .state import State

_S = TypeVar("_S", bound=State)


class ChapterRules(Ruleset[_S]):
    @abstractmethod
    def carry_on(self, state: _S, table: Table) -> None:
        """Follows up whatever has just changed, until somebody has to act."""

    def waiting_on(self, state: _S) -> list[Seat]:
        if state.duels:
            return [fight.up for fight in state.duels]
        plans = state.plans
        return [
            player.id
            for player in state.seated
            if not (player.away or (player.id in plans and plans[player.id].first))
        ] or [GM]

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
            case Away() | Back():
                state.players[seat].away = isinstance(action, Away)
                table.tell(Message(f"{seat} is {action.verb}."), to=EVERYONE)
        self.carry_on(state, table)

    def targets(self, state: _S) -> dict[str, str]:
        return {}

    def read_post(self, state: _S, post: Post) -> list[Action | Remark]:
        from .posts import read_post

        timed, away = state.phase == "free", state.players[post.seat].away
        return read_post(post, state, self.targets(state), state.areas, timed=timed, away=away)

    def edited(self, state: _S, table: Table) -> None:
        from .setup.consistency import check_state

        check_state(state)
        self.carry_on(state, table)

    def tools(self) -> Sequence[Callable[..., Report]]:
        from .tools import matchup

        return (matchup,)
