"""Files and folders as one thread, with each file's format told from its content."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, tzinfo
from functools import partial
from itertools import groupby
from pathlib import Path

from ..files import MB, read_text
from ..kernel.errors import InputError
from . import copied, discord_csv, typed
from .discord_json import PIECE, read_discord_json
from .forum import read_forum
from .html import read_html, words_in
from .post import ThreadPost

MOST_MB = 200
MOST_CHARACTERS = 100_000
_LARGE_MB = 20
_JSON = re.compile(r'\s*\{\s*["}]')
_SAVED_BESIDE_A_PAGE = frozenset(".css .js .png .jpg .jpeg .gif .svg .webp .ico .db .ini".split())


def read_threads(
    paths: Iterable[Path | str], day_first: bool | None = None, zone: tzinfo = UTC
) -> list[list[ThreadPost]]:
    """The thread in parts, which may overlap. No post with an id is twice in one part."""
    files: list[list[ThreadPost]] = []
    for path in map(Path, paths):
        found = filter(None, (_read_file(file, day_first, zone) for file in _files_in(path)))
        files += sorted(found, key=lambda posts: _end_of(posts, zone))
    if all(posts[0].markup is read_html for posts in files):
        # A shell puts page10 before page2.
        files.sort(key=lambda posts: _end_of(posts, zone))
    parts: list[list[ThreadPost]] = []
    for have_ids, run in groupby(files, key=lambda posts: all(post.id for post in posts)):
        together = list(run)
        parts += [_joined(together)] if have_ids else together
    return parts


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = [
        file
        for file in sorted(path.iterdir())
        if file.is_file() and file.name[0] != "." and file.suffix not in _SAVED_BESIDE_A_PAGE
    ]
    if not files:
        raise InputError(f"{path}: this folder is empty. Save the thread's pages in it.")
    return files


def _end_of(posts: list[ThreadPost], zone: tzinfo) -> tuple[int, datetime]:
    """Where a file stands in the thread. Its first post may be pinned to every page."""
    last = posts[-1]
    number = int(last.id) if last.markup is read_html and last.id else 0
    return number, last.time.replace(tzinfo=last.time.tzinfo or zone)


def _joined(files: list[list[ThreadPost]]) -> list[ThreadPost]:
    """Of two copies of a post the first is kept, with what either says of an edit."""
    joined: dict[str | None, ThreadPost] = {}
    for post in (post for posts in files for post in posts):
        first = joined.setdefault(post.id, post)
        if post.edited and not first.edited:
            joined[post.id] = first._replace(edited=True)
    return list(joined.values())


def _read_file(path: Path, day_first: bool | None, zone: tzinfo) -> list[ThreadPost]:
    if _is_large_json(path):
        with path.open(encoding="utf-8-sig") as file:
            posts = read_discord_json(iter(partial(file.read, PIECE), ""), str(path))
    else:
        posts = _read_whole(path, day_first, zone)
    for post in posts:
        if len(post.text) > MOST_CHARACTERS:
            _check_length(post)
    return posts


def _is_large_json(path: Path) -> bool:
    """It is read in pieces, as one emoji makes a whole text four times its size in memory."""
    try:
        if not _LARGE_MB * MB < path.stat().st_size <= MOST_MB * MB:
            return False
        with path.open(encoding="utf-8-sig") as file:
            return bool(_JSON.match(file.read(PIECE)))
    except (OSError, UnicodeError):
        return False


def _read_whole(path: Path, day_first: bool | None, zone: tzinfo) -> list[ThreadPost]:
    text = read_text(path, "thread", MOST_MB)
    piped = str(path) == "-"
    name = "standard input" if piped else str(path)
    if _JSON.match(text):
        return read_discord_json(iter([text]), name)
    if re.match(r"\s*<[!?a-zA-Z]", text):
        return read_forum(text, name, day_first)
    if discord_csv.HEADER.match(text):
        return discord_csv.read_discord_csv(text, name, day_first)
    if _is_copied(text):
        saved = datetime.now(zone) if piped else datetime.fromtimestamp(path.stat().st_mtime, zone)
        return copied.read_copied(text, name, day_first, saved.date())
    return typed.read_typed(text, name, day_first)


def _is_copied(text: str) -> bool:
    """A post may quote a header of the other kind, so the first one decides."""
    first_typed = next(typed.headers_in(text), None)
    return any(copied.headers_in(text[: first_typed.start()] if first_typed else text))


def _check_length(post: ThreadPost) -> None:
    """A forum's own tags do not count, unless they are ten times the limit."""
    length = len(post.text)
    if post.markup is read_html and length <= 10 * MOST_CHARACTERS:
        length = len(words_in(post.text))
    if length > MOST_CHARACTERS:
        raise InputError(
            f"{post.place}: the post by {post.author} has {length:,} characters, "
            f"and the limit is {MOST_CHARACTERS:,}. Shorten it in the file."
        )
