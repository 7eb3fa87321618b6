"""The inputs of the record: each post, action, edit and update, with what became of it."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, NamedTuple, TypeAlias

from ...kernel.post import Line, Span, Style
from ...kernel.seats import Seat
from ...posts.post import Person
from ...report.posts import PostStatus
from ..store import Store
from ..times import moment_of, time_from_text, time_to_text

Place: TypeAlias = tuple[int, float]
"""Where an input stands in the record: its moment, and its rank among those of that moment."""
START: Place = (-(2**63), 0)

UNSETTLED = "live AND status NOT IN ('applied', 'talk', 'stranger', 'dealt_with', 'sealed')"
_PAGE = 2000
_STYLES = [Style(value) for value in range(32)]
_COLUMNS = (
    "id, command, key, number, kind, moment, rank, time, zoned, seat, site_id, digest, body,"
    " ruling, status, verdict"
)
_VALUES = ", ".join("?" for _ in _COLUMNS.split(","))
_INSERT = f"INSERT INTO inputs ({_COLUMNS}) VALUES ({_VALUES})"
_REPLACE = f"REPLACE INTO inputs ({_COLUMNS}) VALUES ({_VALUES})"
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Words(NamedTuple):
    """What a post is, apart from its time."""

    author: Person
    lines: tuple[Line, ...]
    about: dict[str, Any]
    """Those of these that apply: private, edited, unstyled, relative_day, ambiguous_date, place,
    link, channel, mentions and goes_on, as in a `ThreadPost`. For a post of save format 1, `was` is
    what became of it."""

    @property
    def text(self) -> str:
        return "\n".join("".join(span.text for span in line.spans) for line in self.lines)

    @property
    def mentions(self) -> list[Person]:
        return [Person(*person) for person in self.about.get("mentions", ())]


class Ruling(NamedTuple):
    """What overrides the plain reading of an input. It outlasts every later read."""

    kind: PostStatus
    """`applied` and `dealt_with` are the GM's. Any other holds a post back for the GM."""
    reason: str = ""
    actions: Sequence[tuple[Seat, str]] = ()
    original: int | None = None
    """The key of the post that this one changes."""

    @property
    def is_the_gms(self) -> bool:
        return self.kind in ("applied", "dealt_with")


class Made(NamedTuple):
    """A step that an input has given."""

    seat: Seat
    action: str
    how: str = ""
    public: bool = True
    aside: bool = False


class Verdict(NamedTuple):
    status: PostStatus
    reason: str = ""
    public: bool = True
    """Whether the reason and the guess may be shown to all."""
    guess: tuple[str, ...] = ()
    line: str = ""
    made: tuple[Made, ...] = ()
    remarks: tuple[str, ...] = ()


TALK = Verdict("talk")
STRANGER = Verdict("stranger")


@dataclass(slots=True)
class Input:
    kind: Literal["post", "act", "alias", "edit", "update", "reminder"]
    time: datetime
    zoned: bool
    """Whether its zone was given. If not, it has the game's, and follows a change of that."""
    seat: Seat | None
    words: Sequence[str] = ()
    """For an act, the action. For an alias, that and the two names. For an edit, its path, value
    and reason. For an update, the id of its setup. For a reminder, its text."""
    dice: list[int] | None = None
    post: Words | None = None
    site_id: str | None = None
    digest: str | None = None
    ruling: Ruling | None = None
    verdict: Verdict = TALK
    number: int | None = None
    """What the GM calls it by. Every post has one, and so has whatever else needs a ruling."""
    key: int = 0
    rank: float = 0
    row: int = 0
    command: int = 0
    """The one that wrote its row."""

    @property
    def place(self) -> Place:
        return moment_of(self.time), self.rank

    @property
    def private(self) -> bool:
        return self.post is None or bool(self.post.about.get("private"))


class Inputs:
    """The table of them."""

    def __init__(self, store: Store) -> None:
        self.store, self.db = store, store.db
        self._last_numbers: dict[bool, int] = {}
        self._at_hand: dict[int, Words | None] = {}

    def next_key(self) -> int:
        key: int = self.db.execute("SELECT ifnull(max(id), 0) + 1 FROM inputs").fetchone()[0]
        return key

    def add(self, items: Sequence[Input]) -> None:
        """Gives each its key. One with no rank comes after all that share its moment."""
        for key, item in enumerate(items, self.next_key()):
            item.key = item.row = key
            item.rank = item.rank or key
            item.command = self.store.command
        self.db.executemany(_INSERT, [_row(item) for item in items])

    def keep_at_hand(self, items: Iterable[Input]) -> None:
        """Posts that are about to be played. Decoding them again would take a tenth of a read."""
        self._at_hand.update((item.key, item.post) for item in items)

    def change(self, item: Input) -> None:
        """Saves a changed input, in a new row unless this command wrote the old one."""
        if item.command != self.store.command:
            self.store.retire("inputs", [item.row])
            item.row, item.command = self.next_key(), self.store.command
        self.db.execute(_REPLACE, _row(item))

    def change_verdict(self, item: Input) -> None:
        """Saves an input of which only the verdict has changed."""
        if item.command != self.store.command:
            self.change(item)
        else:
            query = "UPDATE inputs SET status = ?, verdict = ? WHERE id = ?"
            self.db.execute(query, (item.verdict.status, _details(item.verdict), item.row))

    def select(self, where: str, *values: object) -> list[Input]:
        query = f"SELECT {_COLUMNS} FROM inputs WHERE {where}"
        return [_input(row, self._at_hand) for row in self.db.execute(query, values)]

    def by_key(self, key: int) -> Input:
        found = self.select("id = ? AND live", key)
        return (found or self.select("key = ? AND key != id AND live", key))[0]

    def after(self, place: Place, where: str = "1") -> Iterator[Input]:
        """Those in force, in order. They are fetched by the page, so they may be changed."""
        which = (
            f"live AND (moment, rank) > (?, ?) AND ({where}) ORDER BY moment, rank LIMIT {_PAGE}"
        )
        while page := self.select(which, *place):
            place = page[-1].place
            yield from page
            if len(page) < _PAGE:
                return

    def newest(self) -> tuple[datetime, bool] | None:
        """The time of the last input, and whether its zone was given."""
        query = "SELECT time, zoned FROM inputs WHERE live ORDER BY moment DESC, rank DESC LIMIT 1"
        row = self.db.execute(query).fetchone()
        return (time_from_text(row[0]), bool(row[1])) if row else None

    def new_number(self, *, private: bool) -> int:
        """Public posts are 1 to 999, then 2000 to 2999, and so on; the rest have the others.

        So a gap in the public numbers never shows that something was sent in private.
        """
        last = self._last_numbers.get(private) or self._last_number(private)
        number = last + 1 if (last + 1) % 1000 else last + 1001
        self._last_numbers[private] = number
        return number

    def _last_number(self, private: bool) -> int:
        query = "SELECT max(number) FROM inputs WHERE number IS NOT NULL AND number < ?"
        (last,) = self.db.execute(query, (2**62,)).fetchone()
        while last and last // 1000 % 2 != private:
            (last,) = self.db.execute(query, (last // 1000 * 1000,)).fetchone()
        return last or (1000 if private else 0)


def _row(item: Input) -> tuple[Any, ...]:
    return (
        item.row,
        item.command,
        item.key,
        item.number,
        item.kind,
        moment_of(item.time),
        item.rank,
        time_to_text(item.time),
        int(item.zoned),
        item.seat,
        item.site_id,
        item.digest,
        _encode(_body(item)),
        item.ruling and _encode(item.ruling),
        item.verdict.status,
        _details(item.verdict),
    )


def _details(verdict: Verdict) -> str | None:
    return None if verdict is TALK or verdict is STRANGER else _encode(verdict[1:])


def _body(item: Input) -> Iterable[Any]:
    if item.post is None:
        return item.words, item.dice
    author, lines, about = item.post
    return author if any(author[1:]) else author[:1], [line.spans for line in lines], about


def _words(body: str) -> Words:
    author, spans, about = json.loads(body)
    lines = [Line(tuple([Span(text, _STYLES[style]) for text, style in s])) for s in spans]
    return Words(Person(*author), tuple(lines), about)


def _input(row: Sequence[Any], at_hand: dict[int, Words | None]) -> Input:
    id_, command, key, number, kind, _, rank, time, zoned, seat, site_id, digest = row[:12]
    body, ruling, status, verdict = row[12:]
    item = Input(kind, time_from_text(time), bool(zoned), seat, site_id=site_id, digest=digest)
    item.row, item.command, item.key, item.number, item.rank = id_, command, key, number, rank
    if kind == "post":
        item.post = at_hand.get(key) or _words(body)
    else:
        item.words, item.dice = json.loads(body)
    if ruling:
        item.ruling = Ruling(*json.loads(ruling))
    if verdict:
        reason, public, guess, line, made, remarks = json.loads(verdict)
        steps = tuple(Made(*step) for step in made)
        item.verdict = Verdict(status, reason, public, tuple(guess), line, steps, tuple(remarks))
    elif status != "talk":
        item.verdict = Verdict(status)
    return item
