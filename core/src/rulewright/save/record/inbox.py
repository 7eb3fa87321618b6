"""What waits for the GM."""

import re

from ...game.game import Game
from ...kernel.seats import GM, Seat
from ...report.looks import reminders
from ...report.posts import SavedPost, Taken
from ..times import moment_of
from .inputs import START, UNSETTLED, Input, Inputs

_RECENT = 2000
"""So many posts are looked through for those who have talked and not acted."""


def waiting(inputs: Inputs, game: Game) -> list[Input]:
    """A refused post, or private talk, waits only for as long as it could still matter."""
    since = _round_began(game)
    found = inputs.select(
        f"{UNSETTLED} AND status != 'early'"
        " AND (status NOT IN ('refused', 'unread') OR moment >= ?) ORDER BY moment, rank",
        since,
    )
    # With no rounds to end it, a refusal would come back whenever its author is up.
    owing = _owing(game) if game.ruleset.rounds else set()
    return [item for item in found if item.seat in owing or not _has_posted_again(inputs, item)]


def _owing(game: Game) -> set[Seat]:
    return set() if game.outcome else set(game.ruleset.waiting_on(game.state)) - {GM}


def _has_posted_again(inputs: Inputs, item: Input) -> bool:
    query = "live AND (moment, rank) > (?, ?) AND seat = ? AND status = 'applied' LIMIT 1"
    return item.verdict.status == "refused" and bool(inputs.select(query, *item.place, item.seat))


def early(inputs: Inputs) -> list[Input]:
    return inputs.select(f"{UNSETTLED} AND status = 'early' ORDER BY moment, rank")


def with_this_round(inputs: Inputs, game: Game) -> list[Input]:
    """What waits, and the latest posts since the round opened, whatever became of them."""
    recent = inputs.select(
        "live AND moment >= ? AND number IS NOT NULL AND status != 'early'"
        " ORDER BY moment DESC, rank DESC LIMIT ?",
        *(_round_began(game), _RECENT),
    )
    by_key = {item.key: item for item in (*recent, *waiting(inputs, game))}
    return sorted(by_key.values(), key=lambda item: item.place)


def reminders_for(inputs: Inputs, game: Game) -> list[str]:
    """What the GM should know before resolving a round."""
    return reminders(len(waiting(inputs, game)), game.named(_only_talked(inputs, game)))


def _only_talked(inputs: Inputs, game: Game) -> list[Seat]:
    """Those who owe an action, and whose last post of this round held none that was taken."""
    owing = _owing(game)
    if not owing:
        return []
    latest: dict[Seat, str] = {}
    for seat, status in inputs.db.execute(
        "SELECT seat, status FROM inputs WHERE live AND moment >= ?"
        " ORDER BY moment DESC, rank DESC LIMIT ?",
        (_round_began(game), _RECENT),
    ):
        latest.setdefault(seat, status)
    acted = ("applied", "sealed", "early")
    return [s for s in game.table.seats if s in owing and latest.get(s, "applied") not in acted]


def _round_began(game: Game) -> int:
    opened = game.table.record.round_opened
    return moment_of(opened) if opened else START[0]


def as_post(item: Input, game: Game) -> SavedPost:
    """An input as its readers get it, with names for seats."""
    named, verdict, post = game.roster.named, item.verdict, item.post
    return SavedPost(
        number=item.number or 0,
        author=named(item.seat or (str(post.author) if post else GM)),
        time=item.time,
        text=post.text if post else named(_typed(item)),
        private=item.private,
        secret=_looks_secret(item, game),
        status=verdict.status,
        reason=named(verdict.reason),
        public=verdict.public,
        guess=[named(action) for action in verdict.guess],
        line=named(verdict.line),
        taken=[Taken(named(s.action), named(s.how), s.public) for s in verdict.made if not s.aside],
        remarks=[named(remark) for remark in verdict.remarks],
        id=item.site_id,
        place=post.about.get("place", "") if post else "",
        link=post.about.get("link", "") if post else "",
    )


def _looks_secret(item: Input, game: Game) -> bool:
    if item.private or item.post is None or item.verdict.status in ("applied", "talk"):
        return False
    words = re.findall(r"\w+", " ".join([item.post.text, *item.verdict.guess]).lower())
    return any(kind.secret and kind.verb in words for kind in game.rules.actions)


def _typed(item: Input) -> str:
    if item.kind == "edit":
        return " ".join(["edit", *item.words[:2]])
    return "update" if item.kind == "update" else item.words[0]
