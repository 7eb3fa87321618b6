"""A view as a post: the vote count first, ready to paste."""

from collections.abc import Iterator, Sequence
from zoneinfo import ZoneInfo

from rulewright import (
    Block,
    Grid,
    Lineup,
    Panel,
    Series,
    StatBlock,
    Text,
    Voter,
    Votes,
    Wagon,
    listed,
)

from .abilities import Avenge
from .rules.clock import in_words
from .rules.conduct import Duties
from .rules.day import held_up, verdict_in_words
from .state import ABSTAIN, DAY, NIGHT, OVER, CountedVoter, CountedWagon, FinalCount
from .views import Own, View

WAGONS_CHARTED = 12


def show_view(view: View) -> Iterator[Block]:
    if view.you and (prompt := _prompt(view, view.you)):
        yield Text(prompt, "prompt")
    if view.phase in (NIGHT, OVER):
        yield Text(f"Night {view.day}" if view.phase == NIGHT else "The end", "heading")
        yield Lineup([StatBlock(seat) for seat in view.alive], f"Alive ({len(view.alive)})")
        yield from _deadline(view)
    else:
        yield from _vote_count(view)
    yield from _line("V/LA", view.vla)
    yield from _line("Penalties", [f"{seat} ({n})" for seat, n in view.penalties.items()])
    if len(view.counts) > 1:
        yield _chart(view)
    if view.dead:
        yield Lineup(list(_the_dead(view)), f"Dead ({len(view.dead)})")
    if known := [(seat, view.roles[seat].title) for seat in view.alive if seat in view.roles]:
        yield Grid(("Player", "Role"), known, "Roles")
    if view.you:
        results = [Text(result, "item") for result in view.you.results]
        yield Panel("For you only", [Text(view.you.message), *results, *_tonight(view)], yours=True)
    else:
        yield from _tonight(view)
    if view.duties:
        yield from _duties(view.duties, view.timezone)
    night_has_come = view.phase in (NIGHT, OVER)
    if past := [c for c in view.final_counts if c.day < view.day or night_has_come]:
        blocks = [block for count in past for block in _final_count(count)]
        yield Panel("Past days", blocks, folded=True)


def _the_dead(view: View) -> Iterator[StatBlock]:
    for seat, fate in view.dead.items():
        role = view.roles[seat].title if seat in view.roles else "role unknown"
        yield StatBlock(seat, about=f"{role}, {fate}", fallen=True)


def _prompt(view: View, you: Own) -> str:
    if you.name not in view.alive:
        return "" if view.phase == OVER else "You are dead. You may watch, but not post."
    if you.passed:
        return ""
    if view.phase == DAY:
        return "" if you.name in view.votes else "Vote for a player to execute, or abstain."
    verbs = [verb for verb in you.abilities if verb != Avenge.verb or view.condemned == you.name]
    if not verbs or any(order.verb in verbs for order in view.orders):
        return ""
    return f"Choose your action: {listed([*verbs, 'pass'], 'or')}."


def _vote_count(view: View) -> Iterator[Block]:
    """The longest wagon comes first, and each has its voters in the order in which they joined."""
    running = view.phase == DAY
    needed = view.needed if view.majority else 0
    wagons = [_wagon(wagon, needed if running else 0) for wagon in view.wagons]
    title = f"Day {view.day}: {'vote count' if running else 'final count'}"
    yield Votes(wagons, title, needed, view.not_voting)
    if view.majority or view.at_deadline == "nobody":
        when = "" if view.majority else " at the deadline"
        yield Text(f"With {len(view.alive)} alive, it takes {view.needed} votes to execute{when}.")
    if view.in_doubt:
        yield Text(held_up(view.in_doubt), "strong")
    if not running:
        yield Text(f"{view.condemned or 'Nobody'} is condemned. No vote can change.", "strong")
        return
    if view.at_deadline == "plurality":
        yield Text("At the deadline, whoever has the most votes is executed.")
    yield from _deadline(view)
    if not view.extended:
        yield from _line(f"Asking to extend ({len(view.extend)} of {view.needed})", view.extend)


def _deadline(view: View) -> Iterator[Block]:
    if view.deadline:
        extended = " (extended)" if view.extended else ""
        yield Text(f"Deadline: {in_words(view.deadline, view.timezone)}{extended}")


def _final_count(count: FinalCount) -> Iterator[Block]:
    wagons = [_wagon(wagon, 0) for wagon in count.wagons]
    yield Votes(wagons, f"Day {count.day}: final count", not_voting=count.not_voting)
    yield Text(verdict_in_words(count.condemned, count.decided_by))


def _wagon(wagon: CountedWagon, needed: int) -> Wagon:
    """`E-1` is how hosts mark a player who is one vote from execution."""
    voters = [Voter(voter.name, _note(voter), voter.link) for voter in wagon.voters]
    if wagon.target == ABSTAIN:
        return Wagon("Abstain", wagon.votes, voters)
    note = "E-1" if wagon.votes == needed - 1 else ""
    return Wagon(wagon.target, wagon.votes, voters, note)


def _note(voter: CountedVoter) -> str:
    notes = [f"×{voter.weight}"] if voter.weight != 1 else []
    return " ".join([*notes, "(late)"] if voter.late else notes)


def _chart(view: View) -> Series:
    """The wagons that have stood highest."""
    peaks: dict[str, int] = {}
    for count in view.counts:
        for target, votes in count.votes.items():
            peaks[target] = max(votes, peaks.get(target, 0))
    highest = sorted(peaks, key=peaks.__getitem__, reverse=True)[:WAGONS_CHARTED]
    lines = [(target, [count.votes.get(target, 0) for count in view.counts]) for target in highest]
    ticks = [f"{count.time.astimezone(ZoneInfo(view.timezone)):%a %H:%M}" for count in view.counts]
    return Series(f"Wagons over day {view.day}", lines, ticks, stepped=True)


def _tonight(view: View) -> Iterator[Block]:
    return _line("Tonight", [f"{order.actor} will {order.words}" for order in view.orders])


def _duties(duties: Duties, zone: str) -> Iterator[Block]:
    edits = [
        f"{seat} ({in_words(t, zone)})" for seat, times in duties.edited.items() for t in times
    ]
    dead = [f"{seat} ({count})" for seat, count in duties.dead_posting.items()]
    lines = [
        *_line(f"Due a ping ({duties.ping_hours} hours silent)", duties.ping),
        *_line(f"Due a penalty ({duties.penalty_hours} hours silent)", duties.penalty),
        *_line("Edited posts", edits),
        *_line("Posts by the dead after their Bah", dead),
    ]
    if lines:
        yield Text(f"To follow up, as of {in_words(duties.as_of, zone)}", "strong")
        yield from lines


def _line(label: str, items: Sequence[str]) -> Iterator[Block]:
    if items:
        yield Text(f"{label}: {', '.join(items)}")
