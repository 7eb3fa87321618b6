"""Posts, and what became of them."""

from datetime import datetime
from typing import Literal, NamedTuple, TypeAlias

from ..kernel.seats import GM

PostStatus: TypeAlias = Literal[
    "applied",
    "talk",
    "stranger",  # Its author had no seat.
    "early",  # It waits for its author's turn.
    "dealt_with",  # The GM has set it aside, or something else stands in its place.
    "sealed",  # It is from save format 1.
    # The rest wait in the inbox.
    "unclear",
    "refused",
    "unread",  # A private message in which no action was found.
    "unfit",  # It had been applied or kept for a turn, and no longer fits.
    "late",
    "edited",
    "deleted",
    "repeat",  # It may be a post that was read before.
    "acted",  # It may be an action that the GM has entered.
    "proxy",
    "reminder",
]
_LONGEST_QUOTE = 200
ONLY_IN_PRIVATE = "That counts only in a private channel."


class Taken(NamedTuple):
    """An action that a post has given."""

    action: str
    how: str
    """How loose words were read as the action."""
    public: bool


class SavedPost(NamedTuple):
    """A post in the record, or anything else that waits for the GM. Its seats are names."""

    number: int
    author: str
    time: datetime
    text: str
    private: bool
    """It is from a private channel, or is no post."""
    secret: bool
    """It was read as public, but looks like a secret action: its channel may be a private one."""
    status: PostStatus
    reason: str
    public: bool
    """Whether the reason and the guess may be shown to all who can see the post."""
    guess: list[str]
    line: str
    """The line at fault."""
    taken: list[Taken]
    remarks: list[str]
    id: str | None
    """Its site's id for it."""
    place: str
    link: str

    def is_known_to(self, name: str | None) -> bool:
        """Whether a player, `gm` or the public (None) may know that there is such a post."""
        if self.status == "reminder":
            return name == GM
        return not self.private or name in (GM, self.author)

    def is_open_to(self, name: str | None) -> bool:
        """Whether they may also know its reason and its guess."""
        insider = name in (GM, self.author)
        return self.is_known_to(name) and ((self.public and not self.secret) or insider)

    def number_for(self, name: str | None) -> int | None:
        """A private post's number would tell a player how many others have been sent."""
        return self.number if name == GM or not self.private else None

    def text_for(self, name: str | None) -> str:
        """A report does not repeat words in public that the rules treat as a secret."""
        quotable = self.is_open_to(None) and not self.remarks
        return self.text if quotable or name in (GM, self.author) else ""

    def actions_for(self, name: str | None) -> list[Taken]:
        """Those of its actions that they may know of."""
        insider = name in (GM, self.author)
        return [one for one in self.taken if insider or (one.public and not self.private)]


def byline(post: SavedPost) -> str:
    return f"{post.author}, {post.time:%d %b %H:%M}"


def _reason(post: SavedPost, name: str | None) -> str:
    if post.is_open_to(name) or post.reason == ONLY_IN_PRIVATE:
        return post.reason
    return "The reason is private."


def _line(post: SavedPost, name: str | None) -> str:
    return post.line if not post.secret or name in (GM, post.author) else ""


def quote(text: str) -> str:
    """On one line, and cut short if it is long."""
    words = " ".join(text.split())
    if len(words) > _LONGEST_QUOTE:
        words = words[: _LONGEST_QUOTE - 1] + "…"
    return f'"{words}"' if words else ""


def sentence(post: SavedPost, name: str | None) -> str:
    """A post that was not applied: its number, its words, why, and the guess."""
    is_open = post.is_open_to(name)
    parts = [quote(_line(post, name) or post.text_for(name)), _reason(post, name)]
    if post.guess and is_open:
        parts.append(f"{'Kept' if post.status == 'early' else 'Guess'}: {'; '.join(post.guess)}")
    lead = f"Post {post.number}, " if post.number_for(name) else ""
    return f"{lead}{byline(post)}: {' '.join(filter(None, parts))}"


def post_data(post: SavedPost, name: str | None) -> dict[str, object]:
    is_open = post.is_open_to(name)
    data: dict[str, object] = {
        "number": post.number_for(name),
        "author": post.author,
        "kind": post.status,
        "time": post.time.isoformat(),
        "place": post.place,
        "text": post.text_for(name),
        "guess": post.guess if is_open else [],
    }
    if post.reason:
        data["reason"] = _reason(post, name)
    if line := _line(post, name):
        data["line"] = line
    return data
