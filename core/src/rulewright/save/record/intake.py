"""Adding a thread's new posts to the record. Nothing is played here."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime, tzinfo
from functools import cached_property

from ...kernel.names import fold
from ...posts.post import Person
from ..store import Store
from ..times import MINUTE, moment_of, when
from .authors import (
    Authors,
    known_accounts,
    mentions_in,
    note_accounts,
    with_aliases,
    with_replaced,
)
from .inputs import Input, Inputs, Place, Ruling, Words
from .repeats import REACH, Fingerprint, How, find_repeats
from .spool import Parsed, Spool, digest_of

_LIST = "(SELECT value FROM json_each(?))"
_NUDGE = 1e-6
"""Between the ranks of posts that go before one that is in the record already."""


class Intake:
    def __init__(self, store: Store, inputs: Inputs, until: datetime | None, rewrite: bool) -> None:
        self.store, self.inputs, self.game = store, inputs, store.game
        self.until, self.rewrite = until, rewrite
        self.first: Place | None = None
        """The earliest place at which the record has changed."""
        self.reopened: set[int] = set()
        """The keys of old posts that are to be treated as new."""
        self.read_before = self.left_for_later = 0
        self.unused_zone: tzinfo | None = None
        """One that a page states, if its posts were given another."""
        self._roster = with_aliases(self.game.roster, inputs, self.game.roster)
        self._authors = Authors(self._roster, known_accounts(store))
        self._matched: set[int] = set()
        self._first_of_file = 0

    def take(self, spool: Spool) -> None:
        last_file = None
        for file, posts in spool.batches():
            if file != last_file:
                last_file, self._first_of_file, self._matched = file, self.inputs.next_key(), set()
            people = {post.words.author for post in posts}
            people.update(p for post in posts if post.words.about for p in post.words.mentions)
            if note_accounts(self.store, people):
                self._authors = Authors(self._roster, known_accounts(self.store))
            for post in posts:
                if post.deleted:
                    self._deleted(post)
            items = [self._input(post) for post in posts if not post.deleted]
            wanted = [item for item in items if self.until is None or item.time <= self.until]
            self.left_for_later += len(items) - len(wanted)
            added = self._batch(wanted) if wanted else []
            if spool.fits_in_memory:
                self.inputs.keep_at_hand(added)

    def _input(self, post: Parsed) -> Input:
        time = self._in_its_stated_zone(post) if post.stated_zone else post.time
        return Input(
            "post",
            self.game.zoned(time) or time,
            zoned=time.tzinfo is not None,
            seat=self._authors.seat_of(post.words.author),
            post=post.words,
            site_id=post.site_id,
            digest=post.digest,
        )

    def _in_its_stated_zone(self, post: Parsed) -> datetime:
        """It keeps no zone where the game's own is the safer."""
        stated, time = post.stated_zone, post.time
        if stated is None or time.tzinfo:
            return time
        if not stated.is_exact and self.game.table.record.options.timezone != "UTC":
            return time
        if not self._thread_has_had_no_zone:
            return time.replace(tzinfo=stated.zone)
        in_the_games_zone = self.game.zoned(time) or time
        if stated.is_exact and in_the_games_zone.utcoffset() != stated.zone.utcoffset(time):
            self.unused_zone = stated.zone
        return time

    @cached_property
    def _thread_has_had_no_zone(self) -> bool:
        """New posts must stay in order with the old, and with times that the GM took from those."""
        latest = self.inputs.select(
            "live AND site_id IS NOT NULL AND json_extract(body, '$[2].private') IS NULL"
            " ORDER BY moment DESC LIMIT 1"
        )
        return any(not item.zoned for item in latest)

    def _batch(self, items: list[Input]) -> list[Input]:
        """Adds those that are new, and returns them."""
        items = self._not_plainly_read(self._each_id_once(items))
        if not items:
            return []
        known = self._candidates(items)
        repeats = (
            find_repeats([*map(self._marks, items)], [*map(self._marks, known)]) if known else {}
        )
        twins: dict[int, Input] = {}
        for position, (number, how) in repeats.items():
            self._matched.add(known[number].key)
            if self._is_repeat(items[position], known[number], how):
                twins[position] = known[number]
        self._clear_doubts(twins.values())
        _rank(items, twins, known)
        self.read_before += len(twins)
        new = [item for position, item in enumerate(items) if position not in twins]
        self._add(new)
        return new

    def _each_id_once(self, items: list[Input]) -> list[Input]:
        """A post may be pinned to the top of every page."""
        firsts = {item.site_id or number: item for number, item in reversed([*enumerate(items)])}
        return [item for n, item in enumerate(items) if firsts[item.site_id or n] is item]

    def _not_plainly_read(self, items: list[Input]) -> list[Input]:
        """Most of a thread that is read again has the same ids and words, and needs no more."""
        rows = self.store.db.execute(
            f"SELECT site_id, digest FROM inputs WHERE site_id IN {_LIST} AND live"
            " AND status IN ('applied', 'talk', 'stranger')",
            (json.dumps([item.site_id for item in items if item.site_id]),),
        )
        known = set() if self.rewrite else set(rows)
        rest = [
            item
            for item in items
            if (item.site_id, item.digest) not in known
            or {"private", "edited"} & {*_post(item).about}
        ]
        self.read_before += len(items) - len(rest)
        return rest

    def _candidates(self, items: Sequence[Input]) -> list[Input]:
        """The posts of the record that these may repeat: by id, by words or by time."""
        ids = [item.site_id for item in items if item.site_id]
        moments = [moment_of(item.time) for item in items]
        first, last, reach = min(moments), max(moments), REACH * 1_000_000
        # Two posts with ids are the same only by those. But one may share a moment with another.
        unknown = "AND site_id IS NULL" if len(ids) == len(items) else ""
        found = self.inputs.select(f"site_id IN {_LIST} AND live", json.dumps(ids))
        found += self.inputs.select(
            "live AND moment IN (?, ?) AND kind = 'post' AND key < ?",
            first,
            last,
            self._first_of_file,
        )
        found += self.inputs.select(
            "id IN (SELECT id FROM inputs WHERE live AND moment BETWEEN ? AND ? AND kind = 'post'"
            f" {unknown} AND (digest IN {_LIST} OR moment / {MINUTE} IN {_LIST})) AND key < ?",
            *(first - reach, last + reach),
            json.dumps([item.digest for item in items]),
            json.dumps([moment // MINUTE for moment in moments]),
            self._first_of_file,
        )
        by_key = {old.key: old for old in found if old.site_id or old.key not in self._matched}
        return [by_key[key] for key in sorted(by_key)]

    def _marks(self, item: Input) -> Fingerprint:
        post = _post(item)
        author = item.seat if item.verdict.status == "sealed" else self._who(post.author)
        relative = "relative_day" in post.about
        return Fingerprint(
            *(item.site_id, author or "", item.digest or "", item.time, item.zoned),
            *(item.private, post.about.get("channel", ""), relative, item.command),
        )

    def _who(self, person: Person) -> str:
        """The seat, since one format has a user name where another has a nickname."""
        seat = self._authors.seat_of(person)
        return seat or self._roster.players.same(person.name) or fold(str(person))

    def _is_repeat(self, item: Input, old: Input, how: How) -> bool:
        """If it is only like the old post, it is held back for the GM."""
        earlier = f"post {old.number}" if old.number else f"the post of {when(old.time)}"
        if how == "doubtful":
            reason = f"It may be {earlier} again, in another channel or timezone."
            item.ruling = Ruling("repeat", reason)
            return False
        if how == "edited" and _without_mentions(_post(item)) != _without_mentions(_post(old)):
            original = (old.ruling and old.ruling.original) or old.key
            item.ruling = Ruling("edited", f"It is {earlier} with other words.", (), original)
            item.time, item.zoned = old.time, old.zoned
            return False
        return self._read_again(item, old)

    def _read_again(self, item: Input, old: Input) -> bool:
        """A second reading may tell more of a post than the first did."""
        about, status = _post(old).about, old.verdict.status
        if status == "sealed":
            lacked_privacy = item.private and not old.private and about["was"] != "applied"
            if lacked_privacy:
                about["private"] = True
                self.inputs.change(old)
            return not lacked_privacy
        if item.private != old.private and status in ("refused", "unclear", "unread", "talk"):
            about["private"] = item.private
            old.number = self.inputs.new_number(private=item.private)
        elif self.rewrite and old.ruling and old.ruling.kind == "late":
            old.ruling = None
        elif "edited" in _post(item).about and "edited" not in about:
            about["edited"] = True
            self.inputs.change(old)
            self._changed_at(old)
            return True
        else:
            return True
        self._reopen(old)
        return True

    def _reopen(self, old: Input) -> None:
        self.inputs.change(old)
        self.reopened.add(old.key)
        self.read_before -= 1
        self._changed_at(old)

    def _clear_doubts(self, twins: Iterable[Input]) -> None:
        """A post is no repeat of an earlier one, if one file has them both."""
        seen = set()
        for old in sorted(twins, key=lambda old: old.key):
            if old.ruling and old.ruling.kind == "repeat" and (old.seat, old.digest) in seen:
                old.ruling = None
                self._reopen(old)
            seen.add((old.seat, old.digest))

    def _deleted(self, post: Parsed) -> None:
        versions = self.inputs.select("site_id = ? AND live ORDER BY key", post.site_id)
        if versions and all(old.digest for old in versions):
            old = versions[0]
            ruling = Ruling("deleted", f"Post {old.number or ''} was deleted.", (), old.key)
            words = _post(old)._replace(lines=())
            gone = Input("post", old.time, old.zoned, old.seat, post=words, site_id=old.site_id)
            gone.ruling = ruling
            self._add([gone])

    def _add(self, items: list[Input]) -> None:
        for item in items:
            item.number = self.inputs.new_number(private=item.private)
        self.inputs.add(items)
        if items:
            self._changed_at(min(items, key=lambda item: (item.time, item.rank)))

    def _changed_at(self, item: Input) -> None:
        self.first = min(self.first or item.place, item.place)


def _post(item: Input) -> Words:
    assert item.post is not None
    return item.post


def _without_mentions(post: Words) -> str:
    """An export shows the nickname of the day in a mention, and a new one is no edit."""
    accounts = {mention: f"@{person.account}" for mention, person in mentions_in(post)}
    return digest_of(with_replaced(post.lines, accounts))


def _rank(items: list[Input], twins: dict[int, Input], known: list[Input]) -> None:
    """Keeps the thread's order among the posts of one moment, when the later were read first."""
    numbered: dict[datetime, list[Input]] = {}
    for old in known:
        if old.site_id and old.site_id.isdecimal():
            numbered.setdefault(old.time, []).append(old)
    if not known:
        return
    following: Input | None = None
    for position in reversed(range(len(items))):
        item = items[position]
        if position in twins:
            following = twins[position]
            continue
        later = [following] if following and following.time == item.time else []
        if item.site_id and item.site_id.isdecimal() and not item.ruling:
            alike = numbered.get(item.time, ())
            later += [old for old in alike if int(old.site_id or 0) > int(item.site_id)]
        if later:
            item.rank = min(old.rank for old in later) - _NUDGE
            following = item
