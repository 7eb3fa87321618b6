"""A view as a post: the vote count first, ready to paste."""

from collections.abc import Iterator
from zoneinfo import ZoneInfo

from rulewright import Block, Grid, Seat, Series, Text

from .rules.conduct import PENALTY_HOURS, PING_HOURS, Duties
from .rules.day import held_up, in_words
from .state import ABSTAIN, DAY, NIGHT, OVER
from .views import View


def show_view(view: View) -> Iterator[Block]:
    if view.phase in (NIGHT, OVER):
        yield Text(f"Night {view.day}" if view.phase == NIGHT else "The end", "heading")
        yield Text(f"Alive ({len(view.alive)}): {', '.join(view.alive) or 'nobody'}")
    else:
        yield from _vote_count(view)
    yield from _line("V/LA", list(view.vla))
    yield from _line("Penalties", [f"{seat} ({n})" for seat, n in view.penalties.items()])
    if len(view.counts) > 1:
        yield _wagons(view)
    if view.dead:
        yield Text(f"Dead ({len(view.dead)})", "strong")
    for seat, fate in view.dead.items():
        role = view.roles[seat].title if seat in view.roles else "role unknown"
        yield Text(f"{seat}, {role}, {fate}", "item")
    if known := [(seat, view.roles[seat].title) for seat in view.alive if seat in view.roles]:
        yield Grid(("Player", "Role"), known, "Roles")
    if view.you:
        yield Text("For you only", "heading")
        yield Text("\n".join([view.you.message, *view.you.results]))
    yield from _line(
        "Tonight", [f"{o.actor} will {' '.join([o.verb, *o.targets])}" for o in view.orders]
    )
    if view.duties:
        yield from _duties(view.duties, view.timezone)


def _vote_count(view: View) -> Iterator[Block]:
    """The longest wagon comes first, and each has its voters in the order in which they joined."""
    yield Text(f"Day {view.day}: {'vote count' if view.phase == DAY else 'final count'}", "heading")
    wagons: dict[str, list[Seat]] = {}
    for voter, target in view.votes.items():
        wagons.setdefault(target, []).append(voter)
    sizes = {t: len(vs) + sum(v in view.double_votes for v in vs) for t, vs in wagons.items()}
    for target in sorted(wagons, key=lambda target: -sizes[target]):
        name = "Abstain" if target == ABSTAIN else target
        voters = ", ".join(_voter(view, voter) for voter in wagons[target])
        yield Text(f"{name} ({sizes[target]}): {voters}", "item")
    if idle := [seat for seat in view.alive if seat not in view.votes]:
        yield Text(f"Not voting ({len(idle)}): {', '.join(idle)}", "item")
    yield Text(f"With {len(view.alive)} alive, it takes {view.needed} votes to execute.")
    if view.in_doubt:
        yield Text(held_up(view.in_doubt), "strong")
    if view.deadline is None:
        yield Text(f"{view.condemned or 'Nobody'} is condemned. No vote can change.", "strong")
        return
    yield Text(f"Deadline: {in_words(view.deadline, view.timezone)}{' (extended)' * view.extended}")
    if not view.extended:
        yield from _line(f"Asking to extend ({len(view.extend)} of {view.needed})", [*view.extend])


def _wagons(view: View) -> Series:
    targets = dict.fromkeys(target for count in view.counts for target in count.votes)
    lines = [(target, [count.votes.get(target, 0) for count in view.counts]) for target in targets]
    ticks = [f"{count.time.astimezone(ZoneInfo(view.timezone)):%a %H:%M}" for count in view.counts]
    return Series(f"Wagons over day {view.day}", lines, ticks, stepped=True)


def _voter(view: View, seat: Seat) -> str:
    return f"{seat}{' ×2' * (seat in view.double_votes)}{' (late)' * (seat in view.late)}"


def _duties(duties: Duties, zone: str) -> Iterator[Block]:
    edits = [
        f"{seat} ({in_words(t, zone)})" for seat, times in duties.edited.items() for t in times
    ]
    dead = [f"{seat} ({count})" for seat, count in duties.dead_posting.items()]
    lines = [
        *_line(f"Due a ping ({PING_HOURS} hours silent)", [*duties.ping]),
        *_line(f"Due a penalty ({PENALTY_HOURS} hours silent)", [*duties.penalty]),
        *_line("Edited posts", edits),
        *_line("Posts by the dead after their Bah", dead),
    ]
    if lines:
        yield Text(f"To follow up, as of {in_words(duties.as_of, zone)}", "strong")
        yield from lines


def _line(label: str, items: list[str]) -> Iterator[Block]:
    if items:
        yield Text(f"{label}: {', '.join(items)}")
