"""Going through a thread in order: each new post is applied, refused, or put before the GM."""

from collections.abc import Callable, Sequence

from ..kernel.errors import Refused, Unclear
from ..kernel.event import Message
from ..kernel.post import Aside, Post, Remark, Understood
from ..kernel.seats import EVERYONE, GM
from ..posts.post import ThreadPost
from ..save.saved import SavedGame
from ..save.seen import Fate, Seen, Sighting, remember, seen_posts
from ..toolkit.reading import Item, read_post
from .attendance import Attendance
from .authors import seats_of
from .repeats import Repeat, find_repeats
from .result import Finding, Reading, Verdict
from .seated import Seated, seated, when, with_names


def apply_thread(
    saved: SavedGame,
    thread: Sequence[Sequence[ThreadPost]],
    *,
    private: bool,
    progress: Callable[[int], object] = lambda posts: None,
) -> Reading:
    """One command, for a thread in parts. If it holds nothing new, nothing is written."""
    reader = _Reader(saved, thread, private)
    for part in thread:
        reader.read(part, progress)
    return reader.finish()


class _Reader:
    def __init__(
        self, saved: SavedGame, thread: Sequence[Sequence[ThreadPost]], private: bool
    ) -> None:
        self.saved, self.game, self.private = saved, saved.game, private
        self.result = Reading()
        people = (who for part in thread for p in part for who in (p.person, *p.mentions))
        self.seats = seats_of(people, self.game.roster)
        self.attendance = Attendance(saved, private=private)
        self.seen = seen_posts(saved.db)
        self.kept: list[Seen] = []
        # The latest that each seat has had applied: in the other channel, and in this part.
        elsewhere = (old.post for old in self.seen if old.applied and old.private != private)
        self.last_elsewhere = {post.seat: post.time for post in elsewhere}
        self.last_here: dict[str, int] = {}

    def read(self, part: Sequence[ThreadPost], progress: Callable[[int], object]) -> None:
        posts: list[Seated] = []
        for raw in part:
            if (seat := self.seats.get(raw.person)) is None:
                self.result.strangers[str(raw.person)] += 1
            elif seat == GM:
                self.attendance.note(seated(raw, seat, 0, self.game))
            else:
                posts.append(seated(raw, seat, len(posts), self.game))
            progress(1)
        repeats = find_repeats([post.sighting for post in posts], self.seen + self.kept)
        self.last_here = {
            repeat.of.post.seat: position
            for position, repeat in sorted(repeats.items())
            if repeat.of.applied
        }
        for post in posts:
            if repeat := repeats.get(post.position):
                self.repeated(post, repeat)
            else:
                self.new(post)

    def finish(self) -> Reading:
        remember(self.saved.db, self.kept)
        if self.attendance.write() or self.kept:
            self.saved.finish("read", f"read: {len(self.result.of('applied'))} applied")
        return self.result

    def repeated(self, post: Seated, repeat: Repeat) -> None:
        self.attendance.note(post, changed=repeat.how == "edited")
        if repeat.how == "edited":
            was = "applied" if repeat.of.applied else "refused"
            self.note(post, "edited", f"It has changed since it was {was}, and is left alone.")
        elif repeat.how == "doubtful":
            self.note(
                post,
                "unclear",
                f"This may be the post of {when(repeat.of.post.time)} again, in another time zone."
                " Set the option timezone to the export's zone; or if it is new, use act.",
            )
        elif repeat.of.fate is Fate.IN_PART and not (self.late(post) or self.overtaken(post)):
            self.try_again(post, repeat.of.post)
        else:
            self.result.read_before += 1

    def try_again(self, post: Seated, known_as: Sighting) -> None:
        found = self.found_in(post)
        for doubt in (doubts := [item for item in found if isinstance(item, Unclear)]):
            self.turn_down(post, doubt)
        if not doubts:
            self.apply(post, found)
            self.keep(known_as, Fate.APPLIED)

    def new(self, post: Seated) -> None:
        found = self.found_in(post)
        changed = self.attendance.was_other_talk(post)
        self.attendance.note(post, changed=changed, talk=not found)
        if not found:
            self.result.talk += 1
        elif changed:
            self.note(post, "edited", "It was only talk when it was read, and is left alone.")
        elif not self.held_back(post, found) and (fate := self.apply(post, found)) is not None:
            self.keep(post.sighting, fate)

    def found_in(self, post: Seated) -> list[Item]:
        roster, (_, seat, _, time, _) = self.game.roster, post.sighting
        lines = with_names(post, self.seats, roster) if post.raw.mentions else post.lines
        return read_post(
            self.game, Post(seat, time, lines, self.private, roster, post.raw.unstyled)
        )

    def held_back(self, post: Seated, found: list[Item]) -> bool:
        """Lists a post that is late, or that would undo what its author has said since."""
        if opening := self.late(post):
            self.note(post, "late", f"It is late: this round opened at {opening} (see --at).")
            return True
        actions = (item.action for item in found if isinstance(item, Understood))
        if self.overtaken(post) and not all(action.timeless for action in actions):
            seat = post.sighting.seat
            reason = f"A later post by {seat} is already applied. If this one counts too, use act."
            self.note(post, "unclear", reason)
            return True
        return False

    def late(self, post: Seated) -> str:
        """When the round opened, if the post is from before that."""
        opened = self.game.table.record.round_opened
        if opened and post.latest < opened:
            return when(opened.astimezone(post.sighting.time.tzinfo))
        return ""

    def overtaken(self, post: Seated) -> bool:
        elsewhere = self.last_elsewhere.get(post.sighting.seat)
        here = self.last_here.get(post.sighting.seat, -1)
        return post.position < here or bool(elsewhere and post.latest < elsewhere)

    def apply(self, post: Seated, found: list[Item]) -> Fate | None:
        """A refused post is not tried again. An unclear one is, and so has no fate yet."""
        remarks = [item for item in found if isinstance(item, Remark)]
        if len(remarks) == len(found):
            self.game.table.begin_step(post.sighting.time, None)
            self.record(post, "", remarks)
            return Fate.REFUSED
        done = refused = unclear = False
        for item in found:
            if isinstance(item, Aside):
                self.attendance.note_down(item.action, post.sighting.time)
            if isinstance(item, Remark | Aside):
                continue
            refusal = item if isinstance(item, Refused) else self.take(post, item, remarks)
            if refusal is None:
                done, remarks = True, []
                continue
            self.turn_down(post, refusal)
            if isinstance(refusal, Unclear) and not (done or refused):
                return None
            # What a ruleset has called unclear in reading, it can read again.
            unclear |= refusal is item and isinstance(item, Unclear)
            refused = True
        return Fate.REFUSED if not done else Fate.IN_PART if unclear else Fate.APPLIED

    def take(self, post: Seated, item: Understood, remarks: list[Remark]) -> Refused | None:
        action, how = item.action, item.how
        seat, time = post.sighting.seat, post.sighting.time
        if action.secret and not self.private:
            return Refused("That counts only in a private channel.", public=True)
        try:
            self.game.step(*self.game.check(seat, action, time), time)
        except Refused as refusal:
            return refusal
        # An action that the rules tell of only in private must not be listed in public.
        told = self.game.table.told
        public = not told or any(to is EVERYONE for _, to in told)
        words = str(action)
        self.record(post, words, remarks)
        self.note(post, "applied", words, public, how=how)
        return None

    def record(self, post: Seated, action: str, remarks: list[Remark]) -> None:
        seat = post.sighting.seat
        for remark in remarks:
            self.game.table.tell(Message(remark.text), to=seat if remark.to_author else GM)
            self.note(post, "remark", remark.text, public=False)
        self.saved.record(seat, action)

    def turn_down(self, post: Seated, refusal: Refused) -> None:
        if isinstance(refusal, Unclear):
            self.note(post, "unclear", refusal.reason, refusal.public, refusal.line)
            return
        self.note(post, "refused", refusal.reason, refusal.public)
        if self.private or not refusal.public:
            text = f"Your post of {when(post.sighting.time)} was refused. {refusal.reason}"
            self.saved.outbox.add_refusal(post.sighting.seat, text, self.saved.command)

    def keep(self, post: Sighting, fate: Fate) -> None:
        self.kept.append(Seen(post, self.saved.command, self.private, fate))

    def note(
        self,
        post: Seated,
        verdict: Verdict,
        words: str,
        public: bool = True,
        line: str = "",
        how: str = "",
    ) -> None:
        seat, time = post.sighting.seat, post.sighting.time
        finding = Finding(verdict, seat, time, post.raw.place, words, public, line, how)
        self.result.findings.append(finding)
