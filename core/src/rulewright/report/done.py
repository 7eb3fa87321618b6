"""What a command has done to a game."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from ..blocks import Block, Report, Text
from ..game.news import LogEntry
from ..kernel.errors import Refused
from ..kernel.names import counted
from ..kernel.seats import GM, Seat, Viewer
from ..setup.changes import Change
from .board import board, standing, whats_next
from .position import Result
from .posts import PostStatus, SavedPost, byline, post_data, quote, sentence
from .story import Logged, StepCounts, story, story_data, warning_for

MOST_LISTED = 30
"""Of the posts that were not applied for one reason. JSON and the inbox have them all."""

_SECTIONS: dict[str, tuple[str, tuple[PostStatus, ...]]] = {
    "Refused": ("refused", ("refused",)),
    "No longer fits": ("refused", ("unfit",)),
    "Late, and not applied": ("refused", ("late",)),
    "Unclear, and not applied": ("unclear", ("unclear", "unread")),
    "Changed since it was read": ("unclear", ("edited", "deleted")),
    "Held back for the GM": ("unclear", ("repeat", "acted", "proxy")),
    "Kept for its author's turn": ("early", ("early",)),
    "Set aside": ("set_aside", ("dealt_with",)),
}
"""Each heading, with its key in JSON and the posts that go under it."""


class Segment(NamedTuple):
    """Steps that were played one after another."""

    counts_before: dict[str, int]
    steps: list[tuple[list[LogEntry], bool]]
    """Each step's events, and whether they are news."""


class ChangedStep(NamedTuple):
    """A later step that was played again, and came out otherwise."""

    seat: Seat
    time: datetime
    action: str
    lost: list[LogEntry]
    gained: list[LogEntry]
    now: list[LogEntry]
    """All that the step tells now."""


@dataclass(kw_only=True)
class Done(Result):
    segments: list[Segment] = field(default_factory=list)
    posts: list[SavedPost] = field(default_factory=list)
    """The posts that are new, or now come out otherwise. Talk is left out."""
    settled: list[SavedPost] = field(default_factory=list)
    """The waiting post that an action stands for."""
    differences: list[ChangedStep] = field(default_factory=list)
    opened_round: bool = False
    rewritten: bool = False
    """It has changed what players were told, and they have corrections in the outbox."""
    reminders: list[str] = field(default_factory=list)
    """What waits for the GM. It is a part of the GM's own report."""
    changes: list[Change] | None = None
    """For an update, what differs in the setup."""
    commitment: str = ""
    """For a new game."""
    recorded: str = ""
    """An action of which the public was told nothing."""
    messages_waiting: bool = False

    def events(self, viewer: str | None = None) -> list[Logged]:
        """What a player, `gm` or the public (None) saw of it."""
        seat, log = self.game.viewer(viewer or self.viewer), list[Logged]()
        for before, steps in self.segments:
            counts = StepCounts(before)
            for entries, is_news in steps:
                if not self.commitment:
                    counts.count(entries)
                if is_news:
                    log += (Logged(counts.of(seat), e) for e in entries if e.seen_by(seat))
        return log

    def _report(self, viewer: Viewer) -> Report:
        game, name, log = self.game, self.game.named(viewer), self.events(viewer)
        lead = [*self._setup_changes(viewer), *self._post_blocks(name)]
        # A list of the actions taken makes the routine events needless.
        # After a rewrite, the changed steps are told again in full, ready to post.
        told = log if self.rewritten else self._of_new_steps(log)
        told = [item for item in told if not (lead and item.entry.routine)]
        blocks = [*warning_for(viewer), *lead]
        blocks += story(game, told[1:] if self.changes and viewer == GM else told, viewer)
        blocks += self._difference_blocks(
            viewer, "Corrections" if self.rewritten else "Later steps that have changed"
        )
        if self.commitment or self.opened_round or self.rewritten or (log and game.outcome):
            blocks += board(game, viewer)
        blocks.append(whats_next(game, viewer))
        if viewer == GM:
            blocks += (Text(game.roster.named(line), "quiet") for line in self.reminders)
        data = self._post_data(name) | standing(game, viewer)
        data |= {"step": self.position.counts.of(viewer), "events": story_data(game, log, viewer)}
        data |= self._difference_data(viewer)
        if self.changes is not None and viewer == GM:
            data["changes"] = [change._asdict() for change in self.changes]
        if self.commitment:
            words = f"Dice commitment, to check after the game: {self.commitment}"
            blocks.append(Text(words, "quiet"))
            data["commitment"] = self.commitment
        return Report(blocks, data)

    def _withheld(self, viewer: Viewer) -> list[str]:
        lines = [f"This settles post {post.number}: {quote(post.text)}" for post in self.settled]
        if viewer == GM:
            return lines
        name, log = self.game.named(viewer), self.events(GM)
        if self.recorded and not self.events(viewer):
            lines.append(f"Recorded in private: {self.recorded}")
        lines += (e.text for _, e, _ in log if e.text.startswith("Edited ") and e.to == (GM,))
        secrets = [change.words for change in self.changes or ()]
        for post in self.posts:
            shown = post.actions_for(name)
            secrets += (f"{byline(post)}: {one.action}" for one in post.taken if one not in shown)
            secrets += (f"{byline(post)}: {remark}" for remark in post.remarks)
            if post.reason and not post.is_open_to(name):
                secrets.append(sentence(post, GM))
        for difference in self.differences:
            entries = [*difference.lost, *difference.gained]
            if _texts(entries, GM) != _texts(entries, viewer):
                secrets.append(_in_words(difference, GM))
        return [*lines, *(f"For the GM: {secret}" for secret in secrets), *self.reminders]

    def _setup_changes(self, viewer: Viewer) -> Iterator[Block]:
        if self.changes == []:
            yield Text("Nothing differs.")
        elif self.changes and viewer == GM:
            yield from (Text(change.words, "item") for change in self.changes)

    # Posts.

    def _post_blocks(self, name: str | None) -> Iterator[Block]:
        applied = [
            f"{byline(post)}: {action}{f' ({how})' if how else ''}"
            for post in self.posts
            for action, how, _ in post.actions_for(name)
        ]
        yield from _section("Applied", applied, len(applied))
        for heading, (_, statuses) in _SECTIONS.items():
            posts = self._posts_with(statuses, name)
            lines = [sentence(post, name) for post in posts[-MOST_LISTED:]]
            yield from _section(heading, lines, len(posts))
        remarks = [f"{byline(p)}: {remark}" for p in self.posts for remark in p.remarks]
        yield from _section("Passed on", remarks, len(remarks) if name == GM else 0)

    def _posts_with(self, statuses: tuple[PostStatus, ...], name: str | None) -> list[SavedPost]:
        return [post for post in self.posts if post.status in statuses and post.is_known_to(name)]

    def _post_data(self, name: str | None) -> dict[str, object]:
        rows = self._post_rows(name)
        return {key: found for key, found in rows.items() if found}

    def _post_rows(self, name: str | None) -> dict[str, list[dict[str, object]]]:
        rows: dict[str, list[dict[str, object]]] = {"applied": [], "remarks": []}
        for post in self.posts:
            for action, how, _ in post.actions_for(name):
                read_as = {"read_as": how} if how else {}
                row = {"kind": "applied", "action": action, "guess": []}
                rows["applied"].append({**post_data(post, name), **row, **read_as})
            for remark in post.remarks if name == GM else ():
                rows["remarks"].append(post_data(post, name) | {"kind": "remark", "text": remark})
        for key, statuses in _SECTIONS.values():
            found = [post_data(post, name) for post in self._posts_with(statuses, name)]
            rows[key] = rows.get(key, []) + found
        rows["settled"] = [post_data(post, name) for post in self.settled if name == GM]
        return rows

    # Later steps that came out otherwise.

    def _of_new_steps(self, log: list[Logged]) -> list[Logged]:
        retold = {id(entry) for difference in self.differences for entry in difference.now}
        return [item for item in log if id(item.entry) not in retold]

    def _difference_blocks(self, viewer: Viewer, heading: str) -> Iterator[Block]:
        visible = (
            one
            for one in self.differences
            if _texts(one.lost, viewer) != _texts(one.gained, viewer)
        )
        lines = [self.game.roster.named(_in_words(one, viewer)) for one in visible]
        yield from _section(heading, lines, len(lines))

    def _difference_data(self, viewer: Viewer) -> dict[str, object]:
        rows = [
            {"time": one.time.isoformat(), "was": was, "now": now}
            | ({"author": one.seat, "action": one.action} if viewer == GM else {})
            for one in self.differences
            for was, now in [(_texts(one.lost, viewer), _texts(one.gained, viewer))]
            if was != now or viewer == GM
        ]
        return {"changed": self.game.named(rows)} if rows else {}


@dataclass(kw_only=True)
class Reading(Done):
    """What came of reading a thread."""

    talk: int = 0
    strangers: Counter[str] = field(default_factory=Counter)
    read_before: int = 0
    left_for_later: int = 0
    private: bool = False

    def _post_blocks(self, name: str | None) -> Iterator[Block]:
        yield from list(super()._post_blocks(name)) or [Text("No new actions.", "strong")]
        counts = self._counts(name)
        strangers = ", ".join(f"{who} ({posts})" for who, posts in self.strangers.most_common())
        skipped = [
            f"{counts[key]} {words}"
            for key, words in _SKIPPED.items()
            if counts[key] and (not self.private or name == GM)
        ]
        if counts["strangers"]:
            skipped.append(f"not playing: {strangers}")
        if skipped:
            yield Text(f"Posts skipped: {'; '.join(skipped)}", "quiet")

    def _post_data(self, name: str | None) -> dict[str, object]:
        return {**self._post_rows(name), **self._counts(name)}

    def _counts(self, name: str | None) -> dict[str, object]:
        if self.private and name != GM:
            return {"strangers": {}, **dict.fromkeys(_SKIPPED, 0)}
        # A post whose action is secret passes for talk, so that the counts do not betray it.
        unlisted = [p for p in self.posts if p.status == "applied" and not p.actions_for(name)]
        return {
            "strangers": dict(self.strangers),
            "talk": self.talk + (0 if name == GM else sum(not p.private for p in unlisted)),
            "read_before": self.read_before,
            "left_for_later": self.left_for_later,
        }


_SKIPPED = {"read_before": "read before", "talk": "of talk", "left_for_later": "after --until"}


@dataclass(kw_only=True)
class Preview(Result):
    """What a command would change, if it were allowed to rewrite."""

    done: Done

    def _report(self, viewer: Viewer) -> Report:
        news = story(self.game, self.done._of_new_steps(self.done.events(viewer)), viewer)
        blocks = [*warning_for(viewer), Text("With a rewrite, this would happen", "strong"), *news]
        blocks += self.done._difference_blocks(viewer, "Later steps that would change")
        events = story_data(self.game, self.done.events(viewer), viewer)
        data = {"needs_rewrite": True, "events": events, **self.done._difference_data(viewer)}
        return Report(blocks, data, ok=False)

    def _withheld(self, viewer: Viewer) -> list[str]:
        return self.done._withheld(viewer)


class NeedsRewrite(Refused):
    """A command would change what players have been told. Nothing has changed."""

    def __init__(self, what: str, done: Done) -> None:
        super().__init__(
            f"That would change {what}. To go ahead and send the players a correction, "
            "run it again with --rewrite."
        )
        self.preview = Preview(position=done.position, done=done)


@dataclass(kw_only=True)
class Undone(Result):
    """What came of `undo` or `redo`. Which commands they were may be secret."""

    how: str
    commands: list[str]

    def _report(self, viewer: Viewer) -> Report:
        count, game = len(self.commands), self.game
        blocks = [Text(f"{counted(count, 'command')} {self.how}."), whats_next(game, None)]
        step = self.position.counts.of(viewer)
        return Report(blocks, {self.how: count, "step": step, **standing(game, None)})

    def _withheld(self, viewer: Viewer) -> list[str]:
        return [f"{self.how.capitalize()}: {summary}" for summary in self.commands]


def _section(heading: str, lines: list[str], count: int) -> Iterator[Block]:
    if count:
        yield Text(f"{heading}: {count}", "strong")
        yield from (Text(line, "item") for line in lines)


def _texts(entries: list[LogEntry], viewer: Viewer) -> list[str]:
    return [e.read_by(viewer) for e in entries if e.seen_by(viewer) and e.kind != "action"]


def _in_words(difference: ChangedStep, viewer: Viewer) -> str:
    """Only the GM is told whose step it is."""
    was, now = (" ".join(_texts(side, viewer)) for side in (difference.lost, difference.gained))
    step = f"{difference.time:%d %b %H:%M}"
    if viewer == GM:
        step += f", {difference.seat}: {difference.action}"
    if was and now:
        return f'{step}: "{was}" is now "{now}"'
    return f'{step}: "{was}" no longer holds.' if was else f'{step}: now also "{now}"'
