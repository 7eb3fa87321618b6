"""What each seat may know, built up from nothing."""

from dataclasses import dataclass
from datetime import datetime

from rulewright import GM, Seat, Viewer

from .rules.conduct import Duties, duties
from .rules.day import deadline, holding_up, majority
from .rules.orders import for_faction
from .rules.roles import role_message, role_name, title
from .rules.sides import mates
from .state import DAY, FACTION_KILLS, OVER, Card, Count, Order, Phase, Player, State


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


@dataclass(slots=True)
class View:
    phase: Phase
    day: int
    alive: list[Seat]
    votes: dict[Seat, str]
    condemned: Seat | None
    needed: int
    deadline: datetime | None
    timezone: str
    counts: list[Count]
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
    cleaned = player.death and player.death.cleaned
    return state.phase == OVER or (not cleaned and not player.alive)


def sees_order(state: State, viewer: Viewer, order: Order) -> bool:
    if viewer in (GM, order.actor):
        return True
    side = state.card(viewer).side if viewer else ""
    return for_faction(order) and order.verb == FACTION_KILLS.get(side)


def view_of(state: State, viewer: Viewer) -> View:
    players = state.players.items()
    return View(
        phase=state.phase,
        day=state.day,
        alive=state.living,
        votes=dict(state.votes),
        condemned=state.condemned,
        needed=majority(state),
        deadline=deadline(state) if state.phase == DAY else None,
        timezone=state.limits.timezone,
        counts=list(state.counts),
        late=list(state.late),
        in_doubt=holding_up(state),
        double_votes=[seat for seat, p in players if p.weight > 1],
        extend=list(state.extenders),
        extended=state.extended,
        vla=[seat for seat, p in players if p.conduct.away_since and p.alive],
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
    return (
        f"killed on night {day}" if how == "killed at night" else f"{how.split()[0]} on day {day}"
    )


def _known(card: Card, *, with_side: bool) -> Known:
    """A player who reveals a role does not show a side: they may have been recruited."""
    if with_side:
        return Known(card.role, card.side, title(card))
    return Known(card.role, "", role_name(card.role))


def _own(state: State, seat: Seat) -> Own:
    card, past = state.card(seat), state.players[seat].past
    message = role_message(state, seat)
    return Own(card.role, card.side, message, mates(state, seat), [*past.results], {**past.checks})
