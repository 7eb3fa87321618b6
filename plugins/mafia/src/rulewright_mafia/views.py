"""What each seat may know, built up from nothing."""

from dataclasses import dataclass
from datetime import datetime

from rulewright import GM, Seat, Viewer

from .rules.clock import deadline
from .rules.conduct import Duties, duties, on_vla
from .rules.count import majority, not_voting, todays_final_count, wagons
from .rules.day import holding_up
from .rules.deaths import role_was_shown
from .rules.orders import usable
from .rules.roles import role_message, role_name, title
from .rules.sides import mates, partners
from .state import (
    OVER,
    POST_TRIAL,
    Count,
    CountedWagon,
    FinalCount,
    Order,
    Phase,
    Player,
    RoleCard,
    State,
)
from .traits import Trait


@dataclass(slots=True)
class Known:
    """A role that the viewer knows."""

    role: str
    side: str
    title: str


@dataclass(slots=True)
class Own:
    role: str
    side: str
    message: str
    mates: list[Seat]
    results: list[str]
    checks: dict[Seat, bool]
    name: Seat
    masons: list[Seat]
    abilities: list[str]
    """The verbs of those that can be used just now."""
    passed: bool


@dataclass(slots=True)
class View:
    phase: Phase
    day: int
    alive: list[Seat]
    votes: dict[Seat, str]
    wagons: list[CountedWagon]
    not_voting: list[Seat]
    condemned: Seat | None
    needed: int
    majority: bool
    """Whether `needed` votes end the day at once."""
    at_deadline: str
    deadline: datetime | None
    timezone: str
    counts: list[Count]
    final_counts: list[FinalCount]
    late: list[Seat]
    in_doubt: list[Seat]
    """Those whose unclear vote holds up a majority."""
    double_votes: list[Seat]
    extend: list[Seat]
    extended: bool
    vla: list[Seat]
    penalties: dict[Seat, int]
    dead: dict[Seat, str]
    """How and when each died."""
    roles: dict[Seat, Known]
    orders: list[Order]
    you: Own | None
    duties: Duties | None


def role_is_public(state: State, player: Player) -> bool:
    return player.revealed or _side_is_public(state, player)


def _side_is_public(state: State, player: Player) -> bool:
    return state.phase == OVER or role_was_shown(state, player)


def sees_order(state: State, viewer: Viewer, order: Order) -> bool:
    if viewer in (GM, order.actor):
        return True
    return viewer is not None and order.verb == state.card(viewer).faction_kill


def view_of(state: State, viewer: Viewer) -> View:
    players = state.players.items()
    final = todays_final_count(state) if state.phase == POST_TRIAL else None
    return View(
        phase=state.phase,
        day=state.day,
        alive=state.living,
        votes=dict(state.votes),
        wagons=list(final.wagons) if final else wagons(state),
        not_voting=list(final.not_voting) if final else not_voting(state),
        condemned=state.condemned,
        needed=majority(state),
        majority=state.limits.majority,
        at_deadline=state.limits.at_deadline,
        deadline=deadline(state),
        timezone=state.limits.timezone,
        counts=list(state.counts),
        final_counts=list(state.final_counts),
        late=list(state.late),
        in_doubt=holding_up(state),
        double_votes=[seat for seat, p in players if p.weight > 1],
        extend=list(state.extenders),
        extended=state.extended,
        vla=on_vla(state),
        penalties={seat: p.conduct.penalties for seat, p in players if p.conduct.penalties},
        dead={seat: _fate(p) for seat, p in players if not p.alive},
        roles={
            seat: _known(p.card, with_side=viewer == GM or _side_is_public(state, p))
            for seat, p in players
            if viewer == GM or role_is_public(state, p)
        },
        orders=[order for order in state.orders if sees_order(state, viewer, order)],
        you=_own(state, viewer) if viewer and viewer != GM else None,
        duties=duties(state) if viewer == GM else None,
    )


def _fate(player: Player) -> str:
    if player.death is None:
        return "dead"
    how, day = player.death.how, player.death.day
    if how == "killed at night":
        return f"killed on night {day}"
    return f"{how.removesuffix(' by day')} on day {day}"


def _known(card: RoleCard, *, with_side: bool) -> Known:
    """A player who reveals a role does not show a side: they may have been recruited."""
    if with_side:
        return Known(card.role, card.side, title(card))
    return Known(card.role, "", role_name(card))


def _own(state: State, seat: Seat) -> Own:
    player = state.players[seat]
    return Own(
        role=player.card.role,
        side=player.card.side,
        message=role_message(state, seat),
        mates=mates(state, seat),
        results=list(player.past.results),
        checks=dict(player.past.checks),
        name=seat,
        masons=partners(state, seat, Trait.MASON),
        abilities=[kind.verb for kind in usable(state, seat)] if player.alive else [],
        passed=seat in state.done,
    )
