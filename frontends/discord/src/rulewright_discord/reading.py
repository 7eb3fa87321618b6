"""Discord's messages as posts, and the answer that each gets."""

import logging
from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

import discord

from rulewright import GM, Block, Done, Person, SavedPost, Text, ThreadPost

from .drawing import messages, plain
from .notes import Desk, Errand, Source

APPLIED, KEPT, FOR_THE_GM = "✅", "⏳", "📥"
_WRITTEN_BY_PEOPLE = (discord.MessageType.default, discord.MessageType.reply)
_LONGEST_QUOTE = 300
_log = logging.getLogger(__name__)


class Deletion(NamedTuple):
    id: int
    channel: int


def is_a_post(message: discord.Message) -> bool:
    """A person wrote it, under their own account or through a proxy."""
    is_proxied = message.webhook_id is not None and message.interaction_metadata is None
    return message.type in _WRITTEN_BY_PEOPLE and (is_proxied or not message.author.bot)


def is_news(message: discord.Message, source: Source) -> bool:
    is_edited = message.edited_at and message.edited_at.timestamp() >= source.last_edit
    return message.id > source.last_post or bool(is_edited)


def take(desk: Desk, message: discord.Message, *, in_many_games: bool = False) -> None:
    """Reads a post that is new or edited, and queues the answer to it."""
    source = desk.notes.sources.setdefault(message.channel.id, Source())
    source.last_post = max(source.last_post, message.id)
    if message.edited_at:
        source.last_edit = max(source.last_edit, message.edited_at.timestamp())
    private = message.channel.id != desk.notes.channel
    if not (post := _post_of(desk, message)):
        return
    if private and in_many_games:
        advice = f"You are in more than one game. For <#{desk.notes.channel}>, use /act there."
        desk.queue(Errand(to=message.author.id, parts=[advice]))
        return
    try:
        done = desk.saved.read([post], private=private)
    except Exception:
        # A fault in a ruleset must not stop every later post from being read.
        _log.exception("A post could not be read: %s", message.jump_url)
        problem = f"A post could not be read, so please enter it with /act: {message.jump_url}"
        desk.queue(Errand(to=desk.notes.gm, parts=[problem]))
        return
    if any(each.id == post.id for each in done.posts) and message.id not in source.actions:
        source.actions.append(message.id)
    answer(desk, done)


def take_deletion(desk: Desk, deletion: Deletion) -> None:
    source = desk.notes.sources.get(deletion.channel)
    if source and deletion.id in source.actions:
        source.actions.remove(deletion.id)
        time = discord.utils.snowflake_time(deletion.id)
        gone = ThreadPost("", time, "", str(deletion.id), deleted=True)
        desk.saved.read([gone], private=deletion.channel != desk.notes.channel)


def _post_of(desk: Desk, message: discord.Message) -> ThreadPost | None:
    """Nothing for a stranger's. Only the account counts, since anyone can take a name."""
    if message.webhook_id:
        author = Person(message.author.name, is_bot=True, is_proxy=True)
        if desk.saved.game.roster.holder_of(author.name) == GM:
            return None
    elif name := desk.name_of(message.author.id):
        author = Person(name, account=str(message.author.id))
    else:
        return None
    text = message.content
    for user in message.mentions:
        text = text.replace(f"<@{user.id}>", f"@{user.name}")
    return ThreadPost(
        author,
        message.created_at,
        text,
        str(message.id),
        mentions=[Person(user.name, account=str(user.id)) for user in message.mentions],
        edited=message.edited_at is not None,
        link=message.jump_url if message.guild else "",
    )


def answer(desk: Desk, done: Done) -> None:
    """Queues what the authors are shown of each post that has just been judged."""
    accounts = desk.accounts()
    for post in done.posts:
        author = accounts.get(post.author)
        if post.id and post.id.isdecimal() and (author or not post.private):
            for errand in _answers(post, author, desk.notes.channel):
                desk.queue(errand)
        for remark in post.remarks:
            desk.queue(Errand(to=desk.notes.gm, parts=plain(f"{post.author}: {remark}")))


def _answers(post: SavedPost, author: int | None, channel: int) -> Iterator[Errand]:
    """The channel is shown only what the record says that the public may know."""
    reader = post.author if post.private else None
    to, about = author if post.private else None, int(post.id or 0)
    if post.status == "applied":
        if post.actions_for(reader):
            yield Errand(to=to, about=about, emoji=APPLIED)
    elif post.status in ("unclear", "unread"):
        why = messages(_why(post))
        confirm = buttons_for(post, channel)[:1] if post.guess else []
        if post.is_open_to(reader):
            yield Errand(to=to, about=about, parts=why, buttons=confirm)
        elif author:
            yield Errand(to=author, parts=why, buttons=confirm)
    elif post.status == "refused":
        # A reason that is private, or is for a private post, is in the outbox already.
        if post.is_open_to(None):
            yield Errand(about=about, parts=messages(_why(post)))
    elif post.status not in ("deleted", "dealt_with") and post.is_open_to(reader):
        yield Errand(to=to, about=about, emoji=KEPT if post.status == "early" else FOR_THE_GM)


def _why(post: SavedPost) -> list[Block]:
    guess = [Text(f"Did you mean: {'; '.join(post.guess)}", "strong")] if post.guess else []
    return [Text(f"Not applied. {post.reason}"), *guess]


def for_the_gm(post: SavedPost) -> list[Block]:
    words = " ".join(post.text.split())[:_LONGEST_QUOTE]
    guess = [Text(f"Guess: {'; '.join(post.guess)}", "strong")] if post.guess else []
    heading = Text(f"Post {post.number} by {post.author} waits for you", "strong")
    return [heading, Text(f'"{words}"' if words else ""), Text(post.reason), *guess]


def seal_of(post: SavedPost) -> str:
    """It changes with the post, so an old button cannot confirm what its reader never saw.

    It leaves out the post's number, which would show how many private messages have been sent.
    """
    seen = post.id, post.time, post.status, post.text, post.guess
    return sha256(repr(seen).encode()).hexdigest()[:12]


def buttons_for(post: SavedPost, channel: int) -> list[str]:
    can_be_accepted = post.guess or post.status in ("edited", "deleted")
    rulings = ["accept", "ignore"] if can_be_accepted else ["ignore"]
    return [f"{ruling}:{channel}:{seal_of(post)}" for ruling in rulings]
