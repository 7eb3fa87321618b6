"""The results of looking at a game: its board, log, moves, inbox and outbox."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ..blocks import Block, Report, Text
from ..kernel.action import Action
from ..kernel.errors import InputError
from ..kernel.names import counted, listed
from ..kernel.seats import GM, Seat, Viewer
from .board import board, standing, whats_next
from .position import Result
from .posts import SavedPost, byline, post_data, sentence
from .story import Logged, story, story_data, warning_for


@dataclass(kw_only=True)
class Status(Result):
    reminders: list[str]
    """What waits for the GM."""

    def _report(self, viewer: Viewer) -> Report:
        game = self.game
        blocks = [*warning_for(viewer), *board(game, viewer), whats_next(game, viewer)]
        data = {
            "ruleset": game.rules.plugin.id,
            "house_rules": [rule.id for rule in game.rules.house_rules],
            "step": self.position.counts.of(viewer),
            **standing(game, viewer),
            "view": game.view(viewer),
        }
        if viewer == GM:
            blocks += (Text(line, "quiet") for line in self.reminders)
        return Report(blocks, data)


def reminders(waiting: int, only_talked: list[str]) -> list[str]:
    lines = []
    if waiting:
        wait = "waits" if waiting == 1 else "wait"
        lines.append(f"{counted(waiting, 'post')} {wait} for the GM in the inbox.")
    if only_talked:
        lines.append(f"Posted in this round without acting: {listed(only_talked)}.")
    return lines


@dataclass(kw_only=True)
class OneViewers(Result):
    """It was gathered for one viewer, so it is drawn for no other."""

    def report(self, viewer: str | None = None) -> Report:
        if viewer and self.game.viewer(viewer) != self.game.viewer(self.viewer):
            raise InputError(f"This is not {viewer}'s. Ask the save for theirs.")
        return super().report()


@dataclass(kw_only=True)
class Log(OneViewers):
    events: list[Logged]

    def blocks_of(self, events: Iterable[Logged]) -> list[Block]:
        """Some of its events, drawn without the numbers of their steps."""
        return story(self.game, events, self.game.viewer(self.viewer))

    def _report(self, viewer: Viewer) -> Report:
        blocks = story(self.game, self.events, viewer, numbered=True)
        blocks = blocks or [Text("There are no such events.")]
        data = {"events": story_data(self.game, self.events, viewer)}
        return Report([*warning_for(viewer), *blocks], data)


@dataclass(kw_only=True)
class Moves(OneViewers):
    moves: list[Action]

    def _report(self, viewer: Viewer) -> Report:
        moves = [str(move) for move in self.moves]
        listing = Text("\n".join(moves), "code") if moves else Text("Nothing, just now.")
        return Report([listing], {"moves": moves})


@dataclass(kw_only=True)
class Inbox(Result):
    posts: list[SavedPost]
    """What waits for the GM; or, if all were asked for, every recent post of this round."""
    early: list[SavedPost]
    """The posts that wait for their author's turn, and need no ruling."""

    def _report(self, viewer: Viewer) -> Report:
        name = self.game.named(viewer)
        posts = [post for post in self.posts if post.is_known_to(name)]
        blocks: list[Block] = [Text(_inbox_line(post, name), "item") for post in posts]
        nothing = "Nothing waits for the GM." if viewer == GM else "No public post waits."
        blocks = [Text(f"Inbox: {len(posts)}", "strong"), *blocks] if posts else [Text(nothing)]
        if early := [post for post in self.early if post.is_known_to(name)]:
            blocks.append(Text(f"Kept for a turn, and needing no ruling: {len(early)}", "strong"))
            blocks += (Text(sentence(post, name), "item") for post in early)
        data = {"inbox": [post_data(post, name) for post in posts]}
        return Report([*warning_for(viewer), *blocks], data)

    def _withheld(self, viewer: Viewer) -> list[str]:
        name = self.game.named(viewer)
        hidden = (post for post in (*self.posts, *self.early) if not post.is_open_to(name))
        return [f"For the GM: {_inbox_line(post, GM)}" for post in hidden]


def _inbox_line(post: SavedPost, name: str | None) -> str:
    if post.status == "reminder":
        return f"Note {post.number}, {post.time:%d %b %H:%M}: {post.text}"
    if post.status not in ("applied", "talk", "stranger"):
        return sentence(post, name)
    taken = "; ".join(one.action for one in post.actions_for(name))
    fate = "Its author is not playing." if post.status == "stranger" else "No action."
    words = " ".join(post.text_for(name).split())[:80]
    return f'Post {post.number}, {byline(post)}: "{words}" {f"Applied: {taken}" if taken else fate}'


class Letter(NamedTuple):
    """One private message."""

    id: int
    seat: Seat
    to: str
    """The name of whoever holds the seat."""
    text: str
    blocks: list[Block]


@dataclass(kw_only=True)
class Outbox(Result):
    """Its report holds every player's messages, unless it is drawn for one player."""

    letters: list[Letter]

    def _report(self, viewer: Viewer) -> Report:
        by_player: dict[str, list[Letter]] = {}
        for letter in self.letters:
            if viewer in (None, GM, letter.seat):
                by_player.setdefault(letter.to, []).append(letter)
        blocks: list[Block] = []
        for name, letters in by_player.items():
            blocks.append(Text(f"To {name}", "message"))
            blocks += (block for letter in letters for block in letter.blocks)
        data = [
            {"to": name, "messages": [letter.text for letter in letters]}
            for name, letters in by_player.items()
        ]
        return Report(blocks or [Text("There are no such messages.")], {"outbox": data})
