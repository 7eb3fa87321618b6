"""Recognising the posts that are in the record already, in whatever format or zone they came."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from datetime import datetime
from typing import Literal, NamedTuple, TypeAlias

_MINUTE = 60
_HOUR = 60 * _MINUTE
_DAY = 24 * _HOUR
_ZONE_STEP = 15 * _MINUTE
_FARTHEST_ZONE = 14 * _HOUR
REACH = _DAY + _MINUTE
"""In seconds. No two copies of a post are farther apart."""

How: TypeAlias = Literal["same", "edited", "doubtful"]


class Fingerprint(NamedTuple):
    """What a post is known by."""

    id: str | None
    author: str
    digest: str
    time: datetime
    zoned: bool
    """Whether the thread gave the zone. If not, `time` has the game's."""
    private: bool
    channel: str
    """Empty, if its file names none."""
    relative_day: bool
    command: int = 0
    """For a post of the record, the read that brought it."""


def find_repeats(
    posts: Sequence[Fingerprint], known: Sequence[Fingerprint]
) -> dict[int, tuple[int, How]]:
    """For each post that is not new, by its position: the position of the one that it repeats."""
    matcher = _Matcher(posts, known)
    matcher.by_id()
    matcher.by_words()
    matcher.by_time()
    return matcher.repeats


class _Matcher:
    """Each post is matched once, so repeats within one file stay different posts."""

    def __init__(self, posts: Sequence[Fingerprint], known: Sequence[Fingerprint]) -> None:
        self.posts = dict(enumerate(posts))
        self.known = dict(enumerate(known))
        self.repeats: dict[int, tuple[int, How]] = {}
        self.shifts: dict[int, int] = {}
        """For each earlier read, how far this thread's clock is from its clock."""

    def by_id(self) -> None:
        versions = defaultdict(list)
        for number, old in self.known.items():
            versions[old.id].append(number)
        for position, post in list(self.posts.items()):
            numbers = versions.pop(post.id, []) if post.id else []
            same = [n for n in numbers if self.known[n].digest == post.digest]
            edited = [n for n in numbers if self.known[n].author == post.author]
            if same or edited:
                self.pair(position, (same or edited)[-1], "same" if same else "edited")
                for number in numbers:
                    self.known.pop(number, None)

    def by_words(self) -> None:
        """The same author, words and time.

        A thread that gives no zone may be in any. So the shift that matches most of an earlier
        read's posts is taken. Unless that is none, it needs more evidence to be sure.
        """
        pairs = list(self.candidates(lambda post: (post.author, post.digest)))
        votes: defaultdict[int, Counter[int]] = defaultdict(Counter)
        for position, number, shift in pairs:
            if _may_be_shifted(self.posts[position], self.known[number], shift):
                votes[self.known[number].command][shift] += 1
        for command, counts in votes.items():
            self.shifts[command] = max(counts, key=lambda shift: (counts[shift], -abs(shift)))
        for position, number, shift in sorted(pairs, key=lambda pair: pair[2] != 0):
            if self.free(position, number) and shift in (0, self.shift_of(number)):
                new, old = self.posts[position], self.known[number]
                borne_out = votes[old.command][shift] > 1 or _same_clock_face(new, old)
                at_one_time = shift == 0 or (new.zoned != old.zoned and borne_out)
                if at_one_time and _may_share_a_channel(new, old):
                    self.pair(position, number, "same")
                elif _may_be_shifted(new, old, shift):
                    self.pair(position, number, "doubtful")

    def by_time(self) -> None:
        """The same author, channel and time with other words, where the old words are gone."""
        for position, number, shift in list(self.candidates(lambda p: (p.author, p.private))):
            at_one_time = self.free(position, number) and shift == self.shift_of(number)
            if at_one_time and _may_share_a_channel(self.posts[position], self.known[number]):
                self.pair(position, number, "edited")

    def candidates(self, key: Callable[[Fingerprint], Hashable]) -> Iterator[tuple[int, int, int]]:
        """Pairs with one key whose times are a whole zone apart, or none, and how far that is."""
        timelines: defaultdict[Hashable, list[tuple[float, int]]] = defaultdict(list)
        all_have_ids = all(post.id for post in self.posts.values())
        for number, old in self.known.items():
            if not (all_have_ids and old.id):
                timelines[key(old)].append((old.time.timestamp(), number))
        for timeline in timelines.values():
            timeline.sort()
        if not timelines:
            return
        for position, post in self.posts.items():
            timeline, time = timelines.get(key(post), []), post.time.timestamp()
            first = bisect_left(timeline, (time - REACH, 0))
            last = bisect_right(timeline, (time + REACH, 0))
            for old_time, number in timeline[first:last]:
                old = self.known[number]
                shift = round((time - old_time) / _ZONE_STEP) * _ZONE_STEP
                precision = 1 if post.time.second and old.time.second else _MINUTE
                if abs(time - old_time - shift) < precision and not (post.id and old.id):
                    yield position, number, shift

    def free(self, position: int, number: int) -> bool:
        return position in self.posts and number in self.known

    def shift_of(self, number: int) -> int:
        return self.shifts.get(self.known[number].command, 0)

    def pair(self, position: int, number: int, how: How) -> None:
        del self.posts[position], self.known[number]
        self.repeats[position] = number, how


def _may_be_shifted(new: Fingerprint, old: Fingerprint, shift: int) -> bool:
    """Whether two copies of one post could be so many seconds apart."""
    if abs(shift) == _DAY:
        return new.relative_day or old.relative_day
    if abs(shift) > _FARTHEST_ZONE or (new.zoned and old.zoned):
        return shift == 0
    return new.zoned or old.zoned or shift % (_HOUR // 2) == 0


def _may_share_a_channel(new: Fingerprint, old: Fingerprint) -> bool:
    return new.channel == old.channel or not new.channel or not old.channel


def _same_clock_face(new: Fingerprint, old: Fingerprint) -> bool:
    apart = new.time.replace(tzinfo=None) - old.time.replace(tzinfo=None)
    return abs(apart.total_seconds()) < _MINUTE
